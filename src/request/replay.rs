//! The question of `replay`.

use serde::Deserialize;

use super::filter::Filter;
use super::values::{texts, words};
use crate::Game;
use crate::error::{Error, ensure, error};
use crate::files::FileHand;
use crate::history::{self, Record, Session, Tournament};
use crate::report::{HandRow, ReplayReport, SessionReport};
use crate::text::quote;

#[cfg(feature = "cli")]
const FILTERS: &str = "Filters, which combine";

/// Which hands and players to report on.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    test,
    derive(ts_rs::TS),
    ts(rename = "ReplayRequest", rename_all = "camelCase", optional_fields)
)]
pub struct Replay {
    /// Only this player, and only their hands. By default it is the files' owner, or everyone if
    /// they have none
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    pub player: Option<String>,
    /// Another name of that player, as on another site. It may be given many times
    #[cfg_attr(feature = "cli", arg(long, value_name = "NAME"))]
    #[serde(deserialize_with = "texts")]
    #[cfg_attr(test, ts(type = "string | readonly string[]"))]
    pub alias: Vec<String>,
    /// Every player, not only the files' owner
    #[cfg_attr(feature = "cli", arg(long))]
    pub all_players: bool,
    /// Only the hands with this id
    #[cfg_attr(feature = "cli", arg(long, value_name = "ID"))]
    pub hand: Option<String>,
    /// From this date or time on, by the site's clock, as in 2026-03-14
    #[cfg_attr(feature = "cli", arg(long, help_heading = FILTERS, value_name = "DATE"))]
    pub since: Option<String>,
    /// Up to the end of this date or time
    #[cfg_attr(feature = "cli", arg(long, help_heading = FILTERS, value_name = "DATE"))]
    pub until: Option<String>,
    /// From these sites, as in GGPoker,WPN
    #[cfg_attr(feature = "cli", arg(long, help_heading = FILTERS, value_name = "SITES"))]
    #[serde(deserialize_with = "texts")]
    #[cfg_attr(test, ts(type = "string | readonly string[]"))]
    pub site: Vec<String>,
    /// At these blinds, as in 0.05/0.1, or these big blinds
    #[cfg_attr(feature = "cli", arg(long, help_heading = FILTERS, value_name = "BLINDS"))]
    #[serde(deserialize_with = "words")]
    #[cfg_attr(test, ts(type = "string | number | readonly (string | number)[]"))]
    pub stakes: Vec<String>,
    /// Of this game
    #[cfg_attr(feature = "cli", arg(long, help_heading = FILTERS, value_name = "GAME"))]
    pub game: Option<Game>,
    /// From cash or tournament tables
    #[cfg_attr(feature = "cli", arg(long, help_heading = FILTERS, value_name = "FORMAT"))]
    pub format: Option<String>,
    /// With this many players dealt in, as in 6, 2-3 or 7+
    #[cfg_attr(feature = "cli", arg(long, help_heading = FILTERS, value_name = "PLAYERS"))]
    #[serde(deserialize_with = "words")]
    #[cfg_attr(test, ts(type = "string | number | readonly (string | number)[]"))]
    pub table_size: Vec<String>,
    /// Of these kinds before the flop: walk, limped, raised (once), 3-bet or 4-bet (and more)
    #[cfg_attr(feature = "cli", arg(long, help_heading = FILTERS, value_name = "KINDS"))]
    #[serde(deserialize_with = "texts")]
    #[cfg_attr(test, ts(type = "string | readonly string[]"))]
    pub pot: Vec<String>,
    /// With the player in these positions: EP, HJ, CO, BTN, SB or BB
    #[cfg_attr(feature = "cli", arg(long, help_heading = FILTERS, value_name = "SEATS"))]
    #[serde(deserialize_with = "texts")]
    #[cfg_attr(test, ts(type = "string | readonly string[]"))]
    pub position: Vec<String>,
    /// With the player's cards in this range. It is hold'em's, unless the game is given
    #[cfg_attr(feature = "cli", arg(long, help_heading = FILTERS, value_name = "RANGE"))]
    pub hole_cards: Option<String>,
    /// With this effective stack for the player, in big blinds, as in 20-40 or 150+
    #[cfg_attr(feature = "cli", arg(long, help_heading = FILTERS, value_name = "BB"))]
    #[serde(deserialize_with = "words")]
    #[cfg_attr(test, ts(type = "string | number | readonly (string | number)[]"))]
    pub depth: Vec<String>,
    /// Where the player saw the flop, or did not
    #[cfg_attr(feature = "cli", arg(long, help_heading = FILTERS, value_name = "no", num_args = 0..=1, require_equals = true, default_missing_value = "yes", value_parser = clap::builder::BoolishValueParser::new(), hide_possible_values = true))]
    pub saw_flop: Option<bool>,
    /// Where the player went to a showdown, or did not
    #[cfg_attr(feature = "cli", arg(long, help_heading = FILTERS, value_name = "no", num_args = 0..=1, require_equals = true, default_missing_value = "yes", value_parser = clap::builder::BoolishValueParser::new(), hide_possible_values = true))]
    pub showdown: Option<bool>,
}

/// The totals of the hands read so far.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Audit {
    pub(super) request: Replay,
    filter: Filter,
    /// The players' results.
    pub session: Session,
    /// The numbers of hands that are valid, skipped and invalid.
    pub counts: [u64; 3],
    /// The number of valid hands that the request asks for.
    wanted: u64,
    /// The tournaments that it asks for.
    pub tournaments: Vec<Tournament>,
    /// The names asked for that have not been met.
    missing: Vec<String>,
    /// What the user should know of the request itself.
    notes: Vec<String>,
}

impl Replay {
    /// Checks the request, and starts its totals.
    pub fn start(&self) -> Result<Audit, Error> {
        ensure!(self.player.is_none() || !self.all_players, Value "player", "give at most one of --player and --all-players");
        ensure!(self.alias.is_empty() || self.player.is_some(), Value "alias", "--alias needs --player, for the name to total under");
        let session = match &self.player {
            Some(_) => Session::of_person(self.names()),
            None if self.all_players => Session::new(),
            None => Session::of_owners(),
        };
        let (mut notes, missing) = (Vec::new(), self.names().cloned().collect());
        let filter = Filter::new(self, &mut notes)?;
        let (counts, wanted, tournaments) = Default::default();
        Ok(Audit {
            request: self.clone(),
            filter,
            session,
            counts,
            wanted,
            tournaments,
            missing,
            notes,
        })
    }

    fn names(&self) -> impl Iterator<Item = &String> {
        self.player.iter().chain(&self.alias)
    }
}

impl Audit {
    /// Whether the request asks for this hand. One that is not valid cannot be filtered, and nobody can
    /// tell whose an unreadable one was, so those are wanted.
    pub fn wants(&self, hand: &FileHand) -> bool {
        self.request.hand.as_ref().is_none_or(|id| hand.has_id(id))
            && match hand.valid() {
                Some((record, replay)) => self.seats(record, replay).next().is_some(),
                None => hand.record().is_none_or(|record| self.session.includes(record)),
            }
    }

    /// As [`wants`](Self::wants), and does the slow part of totalling the hand, which any thread may do.
    pub fn prepare(&self, hand: &FileHand) -> bool {
        let is_wanted = self.wants(hand);
        if let Some((_, replay)) = hand.valid().filter(|it| is_wanted && it.1.has_all_in()) {
            // A replay keeps the equities of its all-in.
            replay.adjusted_net();
        }
        is_wanted
    }

    /// The seats of a valid hand that the request asks for: the player's, the owner's or else all, if they
    /// pass the filters.
    pub fn seats(&self, record: &Record, replay: &history::Replay) -> impl Iterator<Item = usize> {
        let seats = match self.session.subject(record) {
            _ if !self.filter.admits_hand(record, replay) => 0..0,
            Some(seat) => seat..seat + 1,
            None if self.request.player.is_some() => 0..0,
            None => 0..replay.net.len(),
        };
        seats.filter(move |&seat| self.filter.admits_seat(record, replay, seat))
    }

    /// A hand's report, with its streets if it was asked for by its id.
    pub fn report(&self, hand: &FileHand) -> ReplayReport {
        let valid = hand.valid().filter(|_| self.request.hand.is_some());
        hand.report()
            .with_rounds(&valid.map(|(record, replay)| replay.rounds(record)).unwrap_or_default())
    }

    /// A hand as one flat row, with the part in it of the player asked for, or else of its owner.
    pub fn row(&self, hand: &FileHand) -> HandRow {
        let owner = |record: &Record| record.source.as_ref()?.owner;
        HandRow::new(hand, hand.record().and_then(|it| self.session.subject(it).or(owner(it))))
    }

    /// Counts a hand, and if `is_totalled`, adds its results.
    pub fn add(&mut self, hand: &FileHand, is_totalled: bool) {
        match &hand.outcome {
            Ok((record, replay)) => {
                self.counts[0] += u64::from(!record.is_copy());
                self.wanted += u64::from(!record.is_copy() && self.wants(hand));
                self.meet(record);
                if is_totalled && self.filter.admits_hand(record, replay) {
                    let is_wanted = |seat| self.filter.admits_seat(record, replay, seat);
                    self.session.add_seats(record, replay, is_wanted);
                }
            }
            Err(error) => self.counts[if error.is_skipped() { 1 } else { 2 }] += 1,
        }
    }

    /// Notes which of the names asked for are in a hand.
    pub(super) fn meet(&mut self, record: &Record) {
        self.missing.retain(|name| record.seat_of(name).is_none());
    }

    /// Keeps and totals those that the request asks for. One with no known player counts for any.
    pub fn add_tournaments(&mut self, tournaments: Vec<Tournament>) {
        if self.filter.is_for_hands && !tournaments.is_empty() {
            self.notes.push(
                "the tournaments are left out, as their summaries cannot pass a filter on the play"
                    .into(),
            );
        }
        for tournament in tournaments {
            let player = tournament.player.as_ref();
            self.missing.retain(|name| Some(name) != player);
            let is_theirs = self.request.player.is_none()
                || player.is_none_or(|player| self.request.names().any(|name| name == player));
            if is_theirs
                && self.request.hand.is_none()
                && self.filter.admits_tournament(&tournament)
            {
                self.session.add_tournament(&tournament);
                self.tournaments.push(tournament);
            }
        }
    }

    /// The number of valid hands that pass the filters, if there are any filters.
    pub fn matching(&self) -> Option<u64> {
        self.filter.is_set.then_some(self.wanted)
    }

    /// What the user should know, once every hand is read.
    pub fn notes(&self) -> Vec<String> {
        [self.notes.clone(), self.session.notes()].concat()
    }

    /// An error if, with every hand read, a name asked for was in none.
    pub fn check(&self) -> Result<(), Error> {
        let Some(name) = self.missing.first() else { return Ok(()) };
        let field = if self.request.player.as_ref() == Some(name) { "player" } else { "alias" };
        Err(error!(Value, "--{field}: no valid hand has a player called {}", quote(name)).on(field))
    }

    /// The report of the totals.
    pub fn totals(&self) -> SessionReport {
        SessionReport::new(&self.session)
            .with_counts(self.counts)
            .with_chosen(self.matching(), &self.tournaments)
    }
}

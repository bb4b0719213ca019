//! The question of `replay`.

use serde::Deserialize;

use crate::error::{Error, ensure};
use crate::files::FileHand;
use crate::history::Session;
use crate::report::{ReplayReport, SessionReport};
use crate::text::quote;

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
    /// Every player, not only the files' owner
    #[cfg_attr(feature = "cli", arg(long))]
    pub all_players: bool,
    /// Only the hands with this id, street by street
    #[cfg_attr(feature = "cli", arg(long, value_name = "ID"))]
    pub hand: Option<String>,
}

/// The totals of the hands read so far.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Audit {
    request: Replay,
    /// The players' results.
    pub session: Session,
    /// The numbers of hands that are valid, skipped and invalid.
    pub counts: [u64; 3],
    /// The number of valid hands that the request asks for.
    wanted: u64,
}

impl Replay {
    /// Checks the request, and starts its totals.
    pub fn start(&self) -> Result<Audit, Error> {
        let chosen = [self.player.is_some(), self.all_players, self.hand.is_some()];
        ensure!(chosen.into_iter().filter(|&it| it).count() < 2, Value "player", "give at most one of --player, --all-players and --hand");
        let session = match &self.player {
            Some(name) => Session::of_player(name),
            None if self.all_players => Session::new(),
            None => Session::of_owners(),
        };
        Ok(Audit { request: self.clone(), session, counts: [0; 3], wanted: 0 })
    }
}

impl Audit {
    /// Whether the request asks for this hand.
    pub fn wants(&self, hand: &FileHand) -> bool {
        match &self.request.hand {
            Some(id) => hand.has_id(id),
            // Nobody can tell whose an unreadable hand was, so it is wanted whatever the player.
            None => hand.record().is_none_or(|record| self.session.includes(record)),
        }
    }

    /// A hand's report, with its streets if it was asked for by its id.
    pub fn report(&self, hand: &FileHand) -> ReplayReport {
        let valid = hand.valid().filter(|_| self.request.hand.is_some());
        hand.report()
            .with_rounds(&valid.map(|(record, replay)| replay.rounds(record)).unwrap_or_default())
    }

    /// Counts a hand, and if `is_totalled`, adds its results.
    pub fn add(&mut self, hand: &FileHand, is_totalled: bool) {
        match &hand.outcome {
            Ok((record, replay)) => {
                self.counts[0] += u64::from(!record.is_copy());
                self.wanted += u64::from(self.wants(hand));
                if is_totalled {
                    self.session.add(record, replay);
                }
            }
            Err(error) => self.counts[if error.is_skipped() { 1 } else { 2 }] += 1,
        }
    }

    /// An error if, with every hand read, the player asked for was in none.
    pub fn check(&self) -> Result<(), Error> {
        let missing = self.request.player.as_deref().filter(|_| self.wanted == 0);
        ensure!(missing.is_none(), Value "player", "--player: no valid hand has a player called {}", quote(missing.unwrap_or_default()));
        Ok(())
    }

    /// The report of the totals.
    pub fn totals(&self) -> SessionReport {
        SessionReport::new(&self.session).with_counts(self.counts)
    }
}

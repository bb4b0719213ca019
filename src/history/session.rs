//! Each player's totals over many hands, separately for each currency.

use std::borrow::Cow;
use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::totals::CountedSeat;
use super::tournament::Ledger;
use super::{Occurrence, PlayerTotals, Record, Replay, Site, Source, Tournament, TournamentTotals};
use crate::betting::{NO_NAMES, player_name};

/// The totals of many hands, by currency and player, and of tournaments.
///
/// Chips are never added to money. They count as the currency `tournament chips`, `play money` or
/// `PokerNow chips`, or as plain `chips` in a hand from no site.
///
/// Seats of one hand are never one player. A seat with no name is `p1`, `p2` and so on, and seats
/// that share a name are `Bob (p1)` and `Bob (p2)`. On PokerNow a player is known by the id
/// after the `@`, and shown by their latest name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Session {
    by_currency: BTreeMap<String, Table>,
    counted: Counted,
    tournaments: Ledger,
}

/// The players of one currency.
#[derive(Clone, Debug, Default, PartialEq)]
struct Table {
    players: BTreeMap<Identity, Player>,
    hands_with_no_owner: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
enum Identity {
    Name(String),
    /// PokerNow's id.
    Id(String),
    /// A name in a hand from no site, which is never taken for an owner's.
    Stranger(String),
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Player {
    /// The latest name, and the time of the hand that it comes from.
    name: String,
    named_at: Option<i64>,
    totals: PlayerTotals,
}

#[derive(Clone, Debug, Default, PartialEq)]
enum Counted {
    #[default]
    Everyone,
    Owners,
    /// One person, by all of their names.
    Player(Vec<String>),
}

impl Session {
    /// An empty session that counts every player.
    pub fn new() -> Self {
        Self::default()
    }

    /// An empty session that counts only a hand's owner, or every player if it has none.
    pub fn of_owners() -> Self {
        Self { counted: Counted::Owners, ..Self::default() }
    }

    /// An empty session that counts only this player. A PokerNow name may be any that they have had,
    /// with or without its ` @ id`, or the id alone.
    pub fn of_player(name: impl Into<String>) -> Self {
        Self::of_person([name])
    }

    /// An empty session that totals all these names as one player, who is shown by the first. If several
    /// are in one hand, the hand's owner counts, or else the earliest name.
    pub fn of_person(names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let names = names.into_iter().map(Into::into).collect();
        Self { counted: Counted::Player(names), ..Self::default() }
    }

    /// Whether the hand has a player who is counted.
    pub fn includes(&self, record: &Record) -> bool {
        !matches!(self.counted, Counted::Player(_)) || self.subject(record).is_some()
    }

    /// The seat of the one player whom the hand counts for. With none, it counts for all or for nobody.
    pub(crate) fn subject(&self, record: &Record) -> Option<usize> {
        let owner = record.source.as_ref().and_then(|source| source.owner);
        match &self.counted {
            Counted::Everyone => None,
            Counted::Owners => owner,
            Counted::Player(names) => {
                let mut seats = names.iter().filter_map(|name| record.seat_of(name));
                seats.clone().find(|&seat| Some(seat) == owner).or_else(|| seats.next())
            }
        }
    }

    /// Counts a hand, given its own replay. A [copy](Record::is_copy) counts only for its owner.
    pub fn add(&mut self, record: &Record, replay: &Replay) {
        self.add_seats(record, replay, |_| true);
    }

    /// As [`add`](Self::add), but for no seat that is not `wanted`.
    pub fn add_seats(&mut self, record: &Record, replay: &Replay, wanted: impl Fn(usize) -> bool) {
        let source = record.source.as_ref();
        let owner = source.and_then(|source| source.owner);
        let occurrence = source.map_or(Occurrence::First, |source| source.occurrence);
        let (chosen, person) = match &self.counted {
            Counted::Player(names) => {
                (self.subject(record), names.first().filter(|_| names.len() > 1))
            }
            _ => (owner, None),
        };
        let mut is_first_seat = true;
        for (seat, label) in labels(record).iter().enumerate().take(replay.net.len()) {
            let id = pokernow_id(record, seat).filter(|_| person.is_none());
            let is_chosen = chosen == Some(seat);
            // Some players are counted in case a later hand shows that they are wanted.
            let may_be_chosen = is_chosen
                || match self.counted {
                    Counted::Player(_) => id.is_some(),
                    _ => source.is_some() && owner.is_none(),
                };
            let is_counted = may_be_chosen
                || match self.counted {
                    Counted::Everyone => true,
                    Counted::Owners => owner.is_none(),
                    Counted::Player(_) => false,
                };
            if !is_counted || !wanted(seat) {
                continue;
            }
            let identity = match id {
                Some(id) => Identity::Id(id.into()),
                None if source.is_none() && self.counted == Counted::Owners => {
                    Identity::Stranger(label.clone())
                }
                None => Identity::Name(person.unwrap_or(label).clone()),
            };
            let table = self.by_currency.entry(record.unit().into()).or_default();
            table.hands_with_no_owner += u64::from(is_first_seat && owner.is_none());
            is_first_seat = false;
            let player = table.players.entry(identity).or_default();
            let time = id.and(source).and_then(Source::timestamp);
            if player.name.is_empty() || time > player.named_at {
                player.name = person.or(aliases(record, seat).last()).unwrap_or(label).clone();
                player.named_at = time;
            }
            player.totals.is_chosen |= is_chosen;

            // What the first copy did not count for this one's owner.
            let (in_totals, in_breakdown) = match (occurrence, &self.counted) {
                (Occurrence::First, _) => (true, may_be_chosen),
                (Occurrence::NewOwner { was_counted: false }, Counted::Owners) => (true, true),
                (Occurrence::NewOwner { was_counted: false }, Counted::Everyone) => {
                    (false, is_chosen)
                }
                _ => (false, false),
            };
            let counted = CountedSeat::new(record, replay, seat);
            if in_totals {
                player.totals.add(&counted);
            }
            if in_breakdown {
                player.totals.add_to_breakdown(&counted);
            }
        }
    }

    /// Counts a tournament, whoever played it.
    pub fn add_tournament(&mut self, tournament: &Tournament) {
        self.tournaments.add(tournament);
    }

    /// The tournaments' totals in each [unit](Tournament::unit), in alphabetical order.
    pub fn tournaments(&self) -> impl Iterator<Item = (&str, &TournamentTotals)> {
        self.tournaments.by_unit.iter().map(|(unit, totals)| (unit.as_str(), totals))
    }

    /// Whether no hand has been counted.
    pub fn is_empty(&self) -> bool {
        self.units().next().is_none()
    }

    /// The [units](Record::unit) of the hands, which are currencies or kinds of chips, in alphabetical order.
    pub fn units(&self) -> impl Iterator<Item = &str> {
        let is_named = matches!(self.counted, Counted::Player(_));
        let tables =
            self.by_currency.iter().filter(move |(_, table)| !is_named || table.has_chosen());
        tables.map(|(unit, _)| unit.as_str())
    }

    /// The players in one currency, the biggest winner first. In a session
    /// [`of_owners`](Self::of_owners) they are the owners, if that currency has any.
    pub fn players(&self, currency: &str) -> Vec<(&str, &PlayerTotals)> {
        let Some(table) = self.by_currency.get(currency) else { return Vec::new() };
        let has_everyone = match self.counted {
            Counted::Everyone => true,
            Counted::Owners => !table.has_chosen(),
            Counted::Player(_) => false,
        };
        let players = table.players.values().filter(|it| has_everyone || it.totals.is_chosen);
        let mut players: Vec<_> = players.map(|it| (it.name.as_str(), &it.totals)).collect();
        players.sort_by_key(|&(name, totals)| (Reverse(totals.recorded.net), name));
        players
    }

    /// A note for each currency whose [`players`](Self::players) leave out hands that have no owner,
    /// and for what the tournaments' totals leave out.
    pub fn notes(&self) -> Vec<String> {
        let tables = self.by_currency.iter().filter(|(_, table)| {
            self.counted == Counted::Owners && table.hands_with_no_owner > 0 && table.has_chosen()
        });
        let note = |(unit, table): (&String, &Table)| {
            format!(
                "{} hand(s) in {unit} have no known owner, so their players are not shown: \
                 see them with --all-players or --player",
                table.hands_with_no_owner
            )
        };
        tables.map(note).chain(self.tournaments.notes()).collect()
    }
}

impl Table {
    fn has_chosen(&self) -> bool {
        self.players.values().any(|player| player.totals.is_chosen)
    }
}

impl Record {
    /// The seat of the player with this name, as [`Session::of_player`] takes one.
    pub fn seat_of(&self, name: &str) -> Option<usize> {
        labels(self).iter().enumerate().position(|(seat, label)| is_called(self, seat, label, name))
    }

    /// What the hand's amounts are in: its currency, or a kind of chips. See [`Session`].
    pub fn unit(&self) -> &str {
        self.currency.as_deref().unwrap_or(match &self.source {
            None => "chips",
            Some(source) if source.tournament.is_some() => "tournament chips",
            Some(source) if source.site == Site::PokerNow => "PokerNow chips",
            Some(_) => "play money",
        })
    }
}

/// Every name that this seat's player has in a PokerNow log, if the log has several.
fn aliases(record: &Record, seat: usize) -> &[String] {
    record.source.as_ref().and_then(|source| source.aliases.get(seat)).map_or(&[], Vec::as_slice)
}

fn pokernow_id(record: &Record, seat: usize) -> Option<&str> {
    record.source.as_ref().filter(|source| source.site == Site::PokerNow)?;
    let latest = aliases(record, seat).last().or(record.players.get(seat))?;
    Some(latest.rsplit_once(" @ ")?.1)
}

fn is_called(record: &Record, seat: usize, label: &str, name: &str) -> bool {
    let has_id = pokernow_id(record, seat).is_some();
    let is_part =
        |own: &str| own.rsplit_once(" @ ").is_some_and(|(own, id)| name == own || name == id);
    let mut names = record.players.get(seat).into_iter().chain(aliases(record, seat));
    name == label || names.any(|own| own == name || has_id && is_part(own))
}

/// A different name for each seat.
fn labels(record: &Record) -> Cow<'_, [String]> {
    let names = &record.players;
    let is_own =
        |(seat, name): (usize, &String)| !name.trim().is_empty() && !names[..seat].contains(name);
    if names.len() == record.seats() && names.iter().enumerate().all(is_own) {
        return names.into();
    }
    let seats = 0..record.seats();
    let mut labels: Vec<String> =
        seats.clone().map(|seat| player_name(seat, &record.players)).collect();
    // A name with a seat added may be another seat's own, so look again until none is shared.
    while let Some(seat) = seats.clone().find(|&seat| labels[..seat].contains(&labels[seat])) {
        let shared = labels[seat].clone();
        for (seat, label) in labels.iter_mut().enumerate().filter(|(_, label)| **label == shared) {
            *label = format!("{shared} ({})", player_name(seat, NO_NAMES));
        }
    }
    labels.into()
}

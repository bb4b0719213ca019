//! One replayed hand: the JSON of `replay`.

use serde::{Serialize, Serializer};

use crate::Game;
use crate::betting::Chips;
use crate::history::{PlayedAction, Record, RecordError, RecordErrorKind, Replay, Round, Source};

/// An equity's share of a pot seldom ends, and this is well below any table's smallest chip.
pub(super) const ADJUSTED_PLACES: u32 = 4;

/// A hand's result, or why it has none, ready to serialise.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReplayReport {
    #[cfg_attr(test, ts(type = "\"hand\""))]
    kind: &'static str,
    file: String,
    hand: u64,
    #[serde(flatten)]
    outcome: Outcome,
    id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    line: Option<u64>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(tag = "status", rename_all = "lowercase")]
#[cfg_attr(test, derive(ts_rs::TS))]
enum Outcome {
    Ok(Box<Hand>),
    Skipped {
        reason: String,
    },
    Invalid {
        reason: String,
        /// The option that may put it right.
        #[serde(skip_serializing_if = "Option::is_none")]
        #[cfg_attr(test, ts(optional))]
        field: Option<&'static str>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ValidHand"))]
struct Hand {
    players: Vec<String>,
    /// On PokerNow, if some player has another name in the same log.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    latest_names: Vec<String>,
    currency: Option<String>,
    unit: String,
    finishing_stacks: Vec<Option<Chips>>,
    net: Vec<Chips>,
    adjusted_net: Vec<Chips>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    notes: Vec<String>,
    recorded_net: Vec<Chips>,
    adjusted_recorded_net: Vec<Chips>,
    cash_outs: Vec<Chips>,
    #[serde(default, skip_serializing_if = "are_zeros")]
    side_payments: Vec<Chips>,
    pot: Chips,
    rake: Option<Chips>,
    site: Option<&'static str>,
    tournament: Option<String>,
    time: Option<String>,
    time_zone: Option<String>,
    game: Game,
    limit: &'static str,
    stakes: [Chips; 2],
    owner: Option<usize>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    copy: bool,
    positions: Vec<String>,
    starting_stacks: Vec<Option<Chips>>,
    hole_cards: Vec<String>,
    board: String,
    other_boards: Vec<String>,
    actions: Vec<Action>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    streets: Vec<Street>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PlayedAction"))]
pub(super) struct Action {
    street: String,
    seat: usize,
    action: String,
    amount: Chips,
    to: Chips,
    pot: Chips,
    all_in: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "HandStreet"))]
struct Street {
    street: String,
    board: String,
    pot: Chips,
    /// By seat.
    equity: Vec<Option<f64>>,
    against_random: bool,
}

impl ReplayReport {
    /// The report of a valid hand, which has this number in this file.
    pub fn new(file: &str, hand: u64, record: &Record, replay: &Replay) -> Self {
        let rounded = |all: Vec<Chips>| all.iter().map(|net| net.round(ADJUSTED_PLACES)).collect();
        let (source, seats) = (record.source.as_ref(), 0..replay.net.len());
        let outcome = Outcome::Ok(Box::new(Hand {
            players: record.players.clone(),
            latest_names: source.map(Source::latest_names).unwrap_or_default(),
            currency: record.currency.clone(),
            unit: record.unit().into(),
            finishing_stacks: replay.finishing_stacks.clone(),
            net: replay.net.clone(),
            adjusted_net: rounded(replay.adjusted_net()),
            notes: replay.notes.clone(),
            recorded_net: replay.recorded_net.clone(),
            adjusted_recorded_net: rounded(replay.adjusted_recorded_net()),
            cash_outs: replay.cash_outs.clone(),
            side_payments: replay.side_payments.clone(),
            pot: replay.pot,
            rake: replay.rake,
            site: source.map(|source| source.site.name()),
            tournament: source.and_then(|source| source.tournament.clone()),
            time: source.and_then(|source| source.time()),
            time_zone: source.and_then(|source| source.time_zone.clone()),
            game: record.game,
            limit: record.setup().limit().kind().name(),
            stakes: [record.small_blind(), record.big_blind],
            owner: source.and_then(|source| source.owner),
            copy: record.is_copy(),
            positions: seats.clone().map(|seat| record.position(seat).to_string()).collect(),
            starting_stacks: record.setup().starting_stacks().to_vec(),
            hole_cards: seats.map(|seat| record.hole_cards(seat).to_string()).collect(),
            board: record.board().to_string(),
            other_boards: record.other_boards().iter().map(ToString::to_string).collect(),
            actions: replay.actions.iter().map(Action::new).collect(),
            streets: Vec::new(),
        }));
        let id = source.map(|source| source.id.clone());
        Self { kind: "hand", file: file.into(), hand, outcome, id, line: None }
    }

    /// The report of a hand that is skipped or invalid.
    pub fn of_error(file: &str, hand: u64, error: &RecordError) -> Self {
        let reason = error.to_string();
        let outcome = if error.is_skipped() {
            Outcome::Skipped { reason }
        } else {
            let is_undecodable = matches!(error.kind(), RecordErrorKind::Undecodable { .. });
            Outcome::Invalid { reason, field: is_undecodable.then_some("encoding") }
        };
        Self {
            kind: "hand",
            file: file.into(),
            hand,
            outcome,
            id: error.id().map(Into::into),
            line: None,
        }
    }

    /// Adds each street's pot and equities to the report of a valid hand.
    #[must_use]
    pub fn with_rounds(mut self, rounds: &[Round]) -> Self {
        if let Outcome::Ok(hand) = &mut self.outcome {
            hand.streets = rounds.iter().map(|round| Street::new(round, hand.net.len())).collect();
        }
        self
    }
}

#[cfg(feature = "files")]
impl crate::files::FileHand {
    /// Its report, valid or not.
    pub fn report(&self) -> ReplayReport {
        let report = match &self.outcome {
            Ok((record, replay)) => ReplayReport::new(&self.file, self.text.number, record, replay),
            Err(error) => ReplayReport::of_error(&self.file, self.text.number, error),
        };
        ReplayReport { line: Some(self.text.line), ..report }
    }
}

fn are_zeros(amounts: &[Chips]) -> bool {
    amounts.iter().all(|&amount| amount == Chips::ZERO)
}

impl Action {
    fn new(action: &PlayedAction) -> Self {
        let &PlayedAction { street, seat, kind, amount, to, pot, is_all_in: all_in, .. } = action;
        Self { street: street.to_string(), seat, action: kind.to_string(), amount, to, pot, all_in }
    }
}

/// As an entry of a hand's `actions`.
impl Serialize for PlayedAction {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        Action::new(self).serialize(serializer)
    }
}

impl Street {
    fn new(round: &Round, seats: usize) -> Self {
        let equity = |seat| Some(round.equities.iter().find(|&&(its, _)| its == seat)?.1);
        Self {
            street: round.street.to_string(),
            board: round.board.to_string(),
            pot: round.pot,
            equity: (0..seats).map(equity).collect(),
            against_random: round.is_against_random,
        }
    }
}

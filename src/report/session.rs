//! A session's totals: what `replay` shows in its tables and its graph.

use indexmap::IndexMap;
use serde::Serialize;

use super::as_text::map;
use super::replay::ADJUSTED_PLACES;
use super::tournament::{Totals, TournamentReport};
use crate::betting::Chips;
use crate::history::{BigPot, Frequency, PlayerTotals, Results, Session, Statistics, Tournament};
use crate::range::HandClass;

/// A [`Session`], ready to serialise. Its amounts are after rake and cash-outs.
///
/// ```
/// use riverrank::{history::{Record, Session}, report::SessionReport};
///
/// let record = Record::from_phh(r#"
///     variant = "NT"
///     antes = [0, 0]
///     blinds_or_straddles = [1, 2]
///     min_bet = 2
///     starting_stacks = [50, 80]
///     actions = ["d dh p1 ????", "d dh p2 ????", "p2 cbr 6", "p1 f"]
/// "#)?;
/// let mut session = Session::new();
/// session.add(&record, &record.verify()?);
/// let json = serde_json::to_value(SessionReport::new(&session))?;
/// assert_eq!(json["players"][0]["bb_per_100"], 100.0);
/// assert_eq!(json["players"][1]["graph"]["net"], serde_json::json!([0.0, -2.0]));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct SessionReport {
    /// Numbers of hands.
    valid: u64,
    skipped: u64,
    invalid: u64,
    /// The valid hands that pass the filters, if there are filters.
    matching: Option<u64>,
    /// By currency, and in each the biggest winner first.
    players: Vec<Player>,
    /// By currency.
    tournament_totals: Vec<Totals>,
    tournaments: Vec<TournamentReport>,
}

impl SessionReport {
    /// The report of the hands counted so far.
    pub fn new(session: &Session) -> Self {
        let players = session.units().flat_map(|currency| {
            let players = session.players(currency).into_iter();
            players.map(move |(name, totals)| Player::new(name, currency, totals))
        });
        let tournament_totals = session.tournaments().map(Totals::new).collect();
        let (valid, skipped, invalid, matching, tournaments) = Default::default();
        Self {
            valid,
            skipped,
            invalid,
            matching,
            players: players.collect(),
            tournament_totals,
            tournaments,
        }
    }

    /// Adds the number of hands that passed some filters, and each tournament that did.
    #[must_use]
    pub fn with_chosen(self, matching: Option<u64>, tournaments: &[Tournament]) -> Self {
        Self {
            matching,
            tournaments: tournaments.iter().map(TournamentReport::new).collect(),
            ..self
        }
    }

    /// Adds the numbers of hands that were valid, skipped and invalid.
    #[must_use]
    pub fn with_counts(self, [valid, skipped, invalid]: [u64; 3]) -> Self {
        Self { valid, skipped, invalid, ..self }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PlayerTotals"))]
struct Player {
    name: String,
    unit: String,
    #[serde(flatten)]
    results: ResultFields,
    #[serde(flatten)]
    tendencies: Tendencies,
    graph: Graph,
    by_position: IndexMap<String, InPosition>,
    by_stakes: IndexMap<String, ResultFields>,
    /// By class of starting hand, in hold'em.
    by_hand: IndexMap<String, ResultFields>,
    biggest_pots: Vec<PotFields>,
}

impl Player {
    fn new(name: &str, currency: &str, totals: &PlayerTotals) -> Self {
        let positions = totals.by_position().into_iter().zip(totals.statistics_by_position());
        let by_position = positions.map(|((position, results), (_, statistics))| {
            let tendencies = Tendencies::new(statistics);
            (position, InPosition { results: ResultFields::new(results), tendencies })
        });
        let by_hand = HandClass::all().filter_map(|class| Some((class, totals.with_hand(class)?)));
        Self {
            name: name.into(),
            unit: currency.into(),
            results: ResultFields::new(&totals.recorded),
            tendencies: Tendencies::new(&totals.statistics),
            graph: Graph::new(totals),
            by_position: map(by_position),
            by_hand: named(by_hand.collect()),
            by_stakes: named(totals.by_stakes()),
            biggest_pots: totals.biggest_pots().iter().map(PotFields::new).collect(),
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PositionTotals"))]
struct InPosition {
    #[serde(flatten)]
    results: ResultFields,
    #[serde(flatten)]
    tendencies: Tendencies,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Tendencies {
    statistics: IndexMap<String, FrequencyFields>,
    aggression: Aggression,
}

/// Bets and raises after the flop, calls, and their ratio.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Aggression {
    bets: u64,
    calls: u64,
    factor: Option<f64>,
}

impl Tendencies {
    fn new(statistics: &Statistics) -> Self {
        let frequencies = statistics.frequencies().into_iter();
        let aggression = statistics.aggression;
        Self {
            statistics: map(frequencies.map(|(name, _, its)| (name, FrequencyFields::new(its)))),
            aggression: Aggression {
                bets: aggression.bets,
                calls: aggression.calls,
                factor: aggression.factor(),
            },
        }
    }
}

fn named(parts: Vec<(impl ToString, &Results)>) -> IndexMap<String, ResultFields> {
    map(parts.into_iter().map(|(name, results)| (name, ResultFields::new(results))))
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Results"))]
struct ResultFields {
    hands: u64,
    net: Chips,
    adjusted_net: Chips,
    rake: Chips,
    bb_per_100: f64,
    adjusted_bb_per_100: f64,
    /// The 95% interval of the win rate is this much either side of it.
    bb_per_100_margin: Option<f64>,
    adjusted_bb_per_100_margin: Option<f64>,
    /// The part of `net` from hands in which the player went to a showdown.
    showdown_net: Chips,
}

impl ResultFields {
    fn new(results: &Results) -> Self {
        Self {
            hands: results.hands,
            net: results.net,
            adjusted_net: results.adjusted_net.round(ADJUSTED_PLACES),
            rake: results.rake.round(ADJUSTED_PLACES),
            bb_per_100: results.bb_per_100(),
            adjusted_bb_per_100: results.adjusted_bb_per_100(),
            bb_per_100_margin: results.bb_per_100_margin(),
            adjusted_bb_per_100_margin: results.adjusted_bb_per_100_margin(),
            showdown_net: results.showdown_net,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Frequency"))]
struct FrequencyFields {
    times: u64,
    chances: u64,
    share: Option<f64>,
}

impl FrequencyFields {
    fn new(frequency: Frequency) -> Self {
        Self { times: frequency.times, chances: frequency.chances, share: frequency.share() }
    }
}

/// The running results after these numbers of hands.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct Graph {
    hands: Vec<u64>,
    net: Vec<f32>,
    adjusted_net: Vec<f32>,
    showdown_net: Vec<f32>,
    non_showdown_net: Vec<f32>,
}

impl Graph {
    fn new(totals: &PlayerTotals) -> Self {
        let mut points = totals.curve();
        points.dedup_by_key(|&mut (hands, _)| hands);
        let columns = points.into_iter().map(|(hands, [net, adjusted, showdown])| {
            (hands, net, adjusted, showdown, net - showdown)
        });
        let (hands, net, adjusted_net, showdown_net, non_showdown_net) = columns.collect();
        Self { hands, net, adjusted_net, showdown_net, non_showdown_net }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "BigPot"))]
struct PotFields {
    id: Option<String>,
    hole_cards: String,
    board: String,
    pot: Chips,
    net: Chips,
}

impl PotFields {
    fn new(hand: &BigPot) -> Self {
        let (hole_cards, board) = (hand.hole_cards.to_string(), hand.board.to_string());
        Self { id: hand.id.clone(), hole_cards, board, pot: hand.pot, net: hand.net }
    }
}

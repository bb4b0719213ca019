//! A session's totals: what `replay` shows in its tables and its graph.

use indexmap::IndexMap;
use serde::Serialize;

use super::as_text::map;
use super::replay::ADJUSTED_PLACES;
use crate::betting::Chips;
use crate::history::{BigPot, Frequency, PlayerTotals, Results, Session, Statistics};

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
    /// By currency, and in each the biggest winner first.
    players: Vec<Player>,
}

impl SessionReport {
    /// The report of the hands counted so far.
    pub fn new(session: &Session) -> Self {
        let players = session.units().flat_map(|currency| {
            let players = session.players(currency).into_iter();
            players.map(move |(name, totals)| Player::new(name, currency, totals))
        });
        Self { valid: 0, skipped: 0, invalid: 0, players: players.collect() }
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
    statistics: IndexMap<String, FrequencyFields>,
    graph: Graph,
    by_position: IndexMap<String, ResultFields>,
    by_stakes: IndexMap<String, ResultFields>,
    biggest_pots: Vec<PotFields>,
}

impl Player {
    fn new(name: &str, currency: &str, totals: &PlayerTotals) -> Self {
        let Statistics { vpip, pfr, three_bet, went_to_showdown, won_at_showdown } =
            totals.statistics;
        let statistics = [
            ("vpip", vpip),
            ("pfr", pfr),
            ("three_bet", three_bet),
            ("went_to_showdown", went_to_showdown),
            ("won_at_showdown", won_at_showdown),
        ];
        Self {
            name: name.into(),
            unit: currency.into(),
            results: ResultFields::new(&totals.recorded),
            statistics: map(statistics.map(|(name, its)| (name, FrequencyFields::new(its)))),
            graph: Graph::new(totals),
            by_position: named(totals.by_position()),
            by_stakes: named(totals.by_stakes()),
            biggest_pots: totals.biggest_pots().iter().map(PotFields::new).collect(),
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
}

impl Graph {
    fn new(totals: &PlayerTotals) -> Self {
        let mut points = totals.curve();
        points.dedup_by_key(|&mut (hands, _)| hands);
        let columns = points.into_iter().map(|(hands, at)| (hands, at.net, at.adjusted_net));
        let (hands, net, adjusted_net) = columns.collect();
        Self { hands, net, adjusted_net }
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

//! One player's totals in one currency.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::curve::{Curve, Point};
use super::{DealtCards, Position, Record, Replay, Source, Statistics};
use crate::betting::Chips;

/// The number of biggest pots that are kept.
const BIG_POTS: usize = 5;

/// One player's results in one currency.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct PlayerTotals {
    /// What they really won, after rake and cash-outs.
    pub recorded: Results,
    /// How they play.
    pub statistics: Statistics,
    /// The most decimal places in any hand's pot or result, even if the totals have fewer.
    places: u32,
    curve: Curve,
    /// Whether the player owns some of the hands, or is the one that the session counts.
    pub(super) is_chosen: bool,
    /// Only for those who may be chosen, as there may be millions of others.
    breakdown: Option<Box<Breakdown>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Breakdown {
    by_position: BTreeMap<Position, Results>,
    by_stakes: BTreeMap<String, Results>,
    biggest_pots: Vec<BigPot>,
}

/// What a player really won over some hands, after rake and cash-outs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Results {
    /// The number of hands.
    pub hands: u64,
    /// The sum of [`Replay::recorded_net`].
    pub net: Chips,
    /// The sum of [`Replay::adjusted_recorded_net`].
    pub adjusted_net: Chips,
    /// The sum of [`Replay::rake_paid`].
    pub rake: Chips,
    big_blinds: f64,
    adjusted_big_blinds: f64,
}

/// A hand in which a player won or lost much.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BigPot {
    /// The site's id for the hand.
    pub id: Option<String>,
    /// The pot, before rake.
    pub pot: Chips,
    /// What the player really won or lost.
    pub net: Chips,
    /// The player's cards.
    pub hole_cards: DealtCards,
    /// The board, on its first run.
    pub board: DealtCards,
}

/// A hand, with the results that are worked out once for all its seats.
pub(super) struct CountedHand<'a> {
    record: &'a Record,
    replay: &'a Replay,
    adjusted_recorded_net: Vec<Chips>,
    timestamp: Option<i64>,
}

impl<'a> CountedHand<'a> {
    pub fn new(record: &'a Record, replay: &'a Replay) -> Self {
        let timestamp = record.source.as_ref().and_then(Source::timestamp);
        Self { record, replay, adjusted_recorded_net: replay.adjusted_recorded_net(), timestamp }
    }
}

impl Results {
    /// The win rate in big blinds for 100 hands, with each hand in its own big blind.
    pub fn bb_per_100(&self) -> f64 {
        100.0 * self.big_blinds / self.hands as f64
    }

    /// The same for the adjusted result.
    pub fn adjusted_bb_per_100(&self) -> f64 {
        100.0 * self.adjusted_big_blinds / self.hands as f64
    }

    fn add(&mut self, hand: &CountedHand<'_>, seat: usize) {
        let (net, adjusted_net) =
            (hand.replay.recorded_net[seat], hand.adjusted_recorded_net[seat]);
        self.hands += 1;
        self.net += net;
        self.adjusted_net += adjusted_net;
        self.rake += hand.replay.rake_paid(seat);
        self.big_blinds += net.to_f64() / hand.record.big_blind.to_f64();
        self.adjusted_big_blinds += adjusted_net.to_f64() / hand.record.big_blind.to_f64();
    }
}

impl PlayerTotals {
    /// Whether the player owns some of the hands, or is the one that the session counts. Only then
    /// are there results by position and by stakes, and biggest pots.
    #[doc(hidden)]
    pub fn has_breakdown(&self) -> bool {
        self.is_chosen
    }

    fn breakdown(&self) -> Option<&Breakdown> {
        self.breakdown.as_deref().filter(|_| self.is_chosen)
    }

    /// The results in each position played.
    pub fn by_position(&self) -> Vec<(Position, &Results)> {
        let positions = self.breakdown().into_iter().flat_map(|breakdown| &breakdown.by_position);
        positions.map(|(&position, results)| (position, results)).collect()
    }

    /// The results at each of the [`Record::stakes`], the most played first.
    pub fn by_stakes(&self) -> Vec<(&str, &Results)> {
        let stakes = self.breakdown().into_iter().flat_map(|breakdown| &breakdown.by_stakes);
        let mut stakes: Vec<_> = stakes.map(|(name, results)| (name.as_str(), results)).collect();
        stakes.sort_by_key(|(_, results)| Reverse(results.hands));
        stakes
    }

    /// The five hands in which the player won or lost the most, the biggest first.
    pub fn biggest_pots(&self) -> &[BigPot] {
        self.breakdown().map_or(&[], |breakdown| &breakdown.biggest_pots)
    }

    /// How many decimal places line up these players' amounts in a column: none if all are whole,
    /// and otherwise two, or as many more as an actual result has.
    #[doc(hidden)]
    pub fn decimal_places<'a>(players: impl IntoIterator<Item = &'a Self>) -> usize {
        let places = |totals: &Self| match totals.places {
            0 if totals.recorded.adjusted_net.to_integer().is_some() => 0,
            places => places.max(2),
        };
        players.into_iter().map(places).max().unwrap_or(0) as usize
    }

    /// The hands played, and the running result by then, after rake and cash-outs.
    #[cfg(any(feature = "serde", feature = "svg"))]
    pub(crate) fn curve(&self) -> Vec<(u64, Point)> {
        self.curve.points()
    }

    pub(super) fn add(&mut self, hand: &CountedHand<'_>, seat: usize) {
        let CountedHand { record, replay, .. } = *hand;
        self.recorded.add(hand, seat);
        for amount in [replay.pot, replay.net[seat]] {
            while amount.round(self.places) != amount {
                self.places += 1;
            }
        }
        let others = [replay.recorded_net[seat], replay.rake_paid(seat)];
        self.places = self.places.max(others.iter().any(|it| it.to_integer().is_none()).into());
        self.statistics.add(record, replay, seat);
        let point = Point {
            net: replay.recorded_net[seat].to_f64() as f32,
            adjusted_net: hand.adjusted_recorded_net[seat].to_f64() as f32,
        };
        self.curve.add(hand.timestamp, point);
    }

    pub(super) fn add_to_breakdown(&mut self, hand: &CountedHand<'_>, seat: usize) {
        self.breakdown.get_or_insert_default().add(hand, seat);
    }
}

impl Breakdown {
    fn add(&mut self, hand: &CountedHand<'_>, seat: usize) {
        let CountedHand { record, replay, .. } = *hand;
        self.by_position.entry(record.position(seat)).or_default().add(hand, seat);
        self.by_stakes.entry(record.stakes()).or_default().add(hand, seat);
        let net = replay.recorded_net[seat];
        let place = self.biggest_pots.partition_point(|bigger| bigger.net.abs() >= net.abs());
        if place < BIG_POTS && net != Chips::ZERO {
            let id = record.source.as_ref().map(|source| source.id.clone());
            let (hole_cards, board) = (record.hole_cards(seat), record.board());
            self.biggest_pots.insert(place, BigPot { id, pot: replay.pot, net, hole_cards, board });
            self.biggest_pots.truncate(BIG_POTS);
        }
    }
}

//! One player's totals in one currency.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::curve::Curve;
use super::source::Stakes;
use super::{DealtCards, Position, Record, Replay, Source, Statistics};
use crate::Game;
use crate::betting::Chips;
use crate::range::HandClass;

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
    by_position: BTreeMap<Position, (Results, Statistics)>,
    by_stakes: FxHashMap<Stakes, (String, Results)>,
    by_hand: BTreeMap<u8, Results>,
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
    /// The part of `net` that is from hands in which the player went to a showdown.
    pub showdown_net: Chips,
    big_blinds: Sums,
    adjusted_big_blinds: Sums,
}

/// The sum of some results, and of their squares.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Sums(f64, f64);

impl Sums {
    fn add(&mut self, result: f64) {
        *self = Self(self.0 + result, self.1 + result * result);
    }

    /// Half the width of Student's 95% interval for the mean of this many results.
    fn margin(self, count: u64) -> Option<f64> {
        let (count, freedom) = (count as f64, count.checked_sub(1)? as f64);
        // The quantile, from a table and then by its Cornish-Fisher series. Both are within 0.1%.
        let quantile = match freedom as usize {
            0 => return None,
            few @ 1..=5 => [12.706, 4.303, 3.182, 2.776, 2.571][few - 1],
            _ => 1.96 + (2.372 + (2.823 + 2.556 / freedom) / freedom) / freedom,
        };
        let variance = (self.1 - self.0 * self.0 / count).max(0.0) / freedom;
        Some(quantile * (variance / count).sqrt())
    }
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

/// One seat's part in a hand.
pub(super) struct CountedSeat<'a> {
    record: &'a Record,
    replay: &'a Replay,
    seat: usize,
    /// Of this hand alone.
    results: Results,
    statistics: Statistics,
}

impl<'a> CountedSeat<'a> {
    pub fn new(record: &'a Record, replay: &'a Replay, seat: usize) -> Self {
        let net = replay.recorded_net[seat];
        let adjusted_net =
            if replay.has_all_in() { replay.adjusted_recorded_net()[seat] } else { net };
        let big_blinds = |net: Chips| Sums(net.to_f64() / record.big_blind.to_f64(), 0.0);
        let results = Results {
            hands: 1,
            net,
            adjusted_net,
            rake: replay.rake_paid(seat),
            showdown_net: if replay.went_to_showdown(seat) { net } else { Chips::ZERO },
            big_blinds: big_blinds(net),
            adjusted_big_blinds: big_blinds(adjusted_net),
        };
        Self { record, replay, seat, results, statistics: Statistics::of(record, replay, seat) }
    }
}

impl Results {
    /// The win rate in big blinds for 100 hands, with each hand in its own big blind.
    pub fn bb_per_100(&self) -> f64 {
        100.0 * self.big_blinds.0 / self.hands as f64
    }

    /// The same for the adjusted result.
    pub fn adjusted_bb_per_100(&self) -> f64 {
        100.0 * self.adjusted_big_blinds.0 / self.hands as f64
    }

    /// The 95% interval of the win rate is this much either side of it. One hand gives none.
    pub fn bb_per_100_margin(&self) -> Option<f64> {
        Some(100.0 * self.big_blinds.margin(self.hands)?)
    }

    /// The same for the adjusted result.
    pub fn adjusted_bb_per_100_margin(&self) -> Option<f64> {
        Some(100.0 * self.adjusted_big_blinds.margin(self.hands)?)
    }

    /// All that was won, with each hand in its own big blind.
    pub fn big_blinds(&self) -> f64 {
        self.big_blinds.0
    }

    fn add(&mut self, other: &Self) {
        self.hands += other.hands;
        self.net += other.net;
        self.adjusted_net += other.adjusted_net;
        self.rake += other.rake;
        self.showdown_net += other.showdown_net;
        self.big_blinds.add(other.big_blinds.0);
        self.adjusted_big_blinds.add(other.adjusted_big_blinds.0);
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
        positions.map(|(&position, (results, _))| (position, results)).collect()
    }

    /// How they play in each position.
    pub fn statistics_by_position(&self) -> Vec<(Position, &Statistics)> {
        let positions = self.breakdown().into_iter().flat_map(|breakdown| &breakdown.by_position);
        positions.map(|(&position, (_, statistics))| (position, statistics)).collect()
    }

    /// The results in hold'em with this class of starting hand, if they are known to have had it.
    pub fn with_hand(&self, class: HandClass) -> Option<&Results> {
        self.breakdown()?.by_hand.get(&class.index())
    }

    /// For a 13 × 13 grid: the big blinds won with a class, as text, and as a shade from 0 to 1. The shade
    /// goes by the square root, so that aces do not wash out the rest.
    #[doc(hidden)]
    pub fn grid_cells(&self) -> impl Fn(HandClass) -> Option<(String, f64)> {
        let won = |class| self.with_hand(class).map(Results::big_blinds);
        let most =
            HandClass::all().filter_map(won).fold(f64::MIN_POSITIVE, |most, it| it.abs().max(most));
        move |class| {
            let won = won(class)?;
            let text = if won.abs() < 9999.5 {
                format!("{:+}", won.round() as i64)
            } else {
                format!("{:+.0}k", won / 1000.0)
            };
            Some((text, 0.5 + won.signum() * (won.abs() / most).sqrt() / 2.0))
        }
    }

    /// The results at each of the [`Record::stakes`], the most played first.
    pub fn by_stakes(&self) -> Vec<(&str, &Results)> {
        let stakes = self.breakdown().into_iter().flat_map(|breakdown| &breakdown.by_stakes);
        let mut stakes: Vec<_> =
            stakes.map(|(_, (name, results))| (name.as_str(), results)).collect();
        stakes.sort_by_key(|&(name, results)| (Reverse(results.hands), name));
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
    pub(crate) fn curve(&self) -> Vec<(u64, super::curve::Point)> {
        self.curve.points()
    }

    pub(super) fn add(&mut self, counted: &CountedSeat<'_>) {
        let CountedSeat { record, replay, seat, ref results, .. } = *counted;
        self.recorded.add(results);
        for amount in [replay.pot, replay.net[seat]] {
            while amount.round(self.places) != amount {
                self.places += 1;
            }
        }
        if self.places == 0
            && [results.net, results.rake].iter().any(|it| it.to_integer().is_none())
        {
            self.places = 1;
        }
        self.statistics.add(&counted.statistics);
        let point = [results.net, results.adjusted_net, results.showdown_net];
        let timestamp = record.source.as_ref().and_then(Source::timestamp);
        self.curve.add(timestamp, point.map(|amount| amount.to_f64() as f32));
    }

    pub(super) fn add_to_breakdown(&mut self, counted: &CountedSeat<'_>) {
        self.breakdown.get_or_insert_default().add(counted);
    }
}

impl Breakdown {
    fn add(&mut self, counted: &CountedSeat<'_>) {
        let CountedSeat { record, replay, seat, ref results, .. } = *counted;
        let (in_position, statistics) = self.by_position.entry(record.position(seat)).or_default();
        in_position.add(results);
        statistics.add(&counted.statistics);
        let named = || (record.stakes(), Results::default());
        self.by_stakes.entry(Stakes::of(record)).or_insert_with(named).1.add(results);
        let class = HandClass::of(record.hole_cards(seat).known());
        if let Some(class) = class.filter(|_| record.game == Game::Holdem) {
            self.by_hand.entry(class.index()).or_default().add(results);
        }
        let net = results.net;
        let place = self.biggest_pots.partition_point(|bigger| bigger.net.abs() >= net.abs());
        if place < BIG_POTS && net != Chips::ZERO {
            let id = record.source.as_ref().map(|source| source.id.clone());
            let (hole_cards, board) = (record.hole_cards(seat), record.board());
            self.biggest_pots.insert(place, BigPot { id, pot: replay.pot, net, hole_cards, board });
            self.biggest_pots.truncate(BIG_POTS);
        }
    }
}

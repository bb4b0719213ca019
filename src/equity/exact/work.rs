//! Estimates an exact run from its size, so that the choice of method never depends on the clock.

use rand_xoshiro::Xoshiro256PlusPlus;
use rand_xoshiro::rand_core::{Rng, SeedableRng};

use super::groups::{Class, live_suits};
use super::shape::Shape;
use crate::equity::table::{Combo, Seat, Table};
use crate::{CardSet, Suit};

/// Nanoseconds on the benchmarks' machine.
const PER_GROUP: f64 = 30.0;
const PER_DEALABLE_GROUP: f64 = 2000.0;
const PER_MATCHUP: f64 = 10.0;
const PER_LIVE_SUIT: f64 = 5.0;
const PER_MULTISET_AND_SEAT: f64 = 4.0;
const PER_CASE: f64 = 500.0;
const PER_SET: f64 = 1.5;

/// An Omaha hand is the best of many, and its class has more hands to list.
const OMAHA_COST: f64 = 3.0;

pub struct Work {
    pub deals: f64,
    pub seconds: f64,
}

impl Work {
    pub fn of(table: &Table) -> Self {
        let (seats, suits) = (table.seats.len() as f64, live_suits(table));
        let mut rest = table.deck.len()
            - table
                .seats
                .iter()
                .filter(|seat| seat.combos().is_some())
                .map(Seat::size)
                .sum::<usize>();
        let mut matchups = count_matchups(table);
        for seat in table.seats.iter().filter(|seat| seat.combos().is_none()) {
            matchups *= choose(rest, seat.size());
            rest -= seat.size();
        }

        let (mut groups, mut cases_in_group) =
            (1.0, suits.iter().filter(|suit| suit.0 == suit.1).count() as f64);
        for seat in &table.seats {
            let classes = Class::of_seat(table, seat);
            groups *= classes.len() as f64;
            cases_in_group *= if seat.combos().is_some() {
                mean_suit_patterns(table, &classes)
            } else {
                0.9 * f64::from(1 << seat.size())
            };
        }
        let dealable = groups.min(matchups);
        let cases = (dealable * cases_in_group).min(matchups * suits.len() as f64);

        let shape = Shape::get(table.to_come(), table.tables.rules.lowest_rank);
        // More players have more kinds of outcome, and each eight of those take a pass.
        let passes = (seats - 1.0).powi(2).min(shape.keys.len() as f64 / 8.0).max(1.0);
        let per_question = dealable * shape.keys.len() as f64 * seats * PER_MULTISET_AND_SEAT
            + cases * (PER_CASE + shape.set_count() as f64 * passes * PER_SET);
        let nanoseconds = if table.game.is_omaha() { OMAHA_COST } else { 1.0 }
            * (groups * PER_GROUP
                + dealable * PER_DEALABLE_GROUP
                + matchups * (PER_MATCHUP + suits.len() as f64 * PER_LIVE_SUIT)
                + per_question * if table.categories { 1.0 + seats / 2.0 } else { 1.0 });
        Self { deals: matchups * choose(rest, table.to_come()), seconds: nanoseconds / 1e9 }
    }
}

fn choose(from: usize, count: usize) -> f64 {
    (0..count).map(|taken| (from - taken) as f64 / (taken + 1) as f64).product()
}

/// The mean number of ways in which a class's hands can meet one suit.
fn mean_suit_patterns(table: &Table, classes: &[Class]) -> f64 {
    let patterns = |class: &Class| {
        let combos = class.combos(table.deck);
        let seen = combos.iter().flat_map(|combo| Suit::ALL.map(|suit| class.slots(combo.0, suit)));
        f64::from(seen.fold(0u64, |seen, slots| seen | 1 << slots).count_ones())
    };
    classes.iter().map(patterns).sum::<f64>() / classes.len() as f64
}

/// About how many ways the seats with ranges can be dealt: the mean, over some random deals, of
/// the product of the choices met on the way. A small bound is as good as an estimate.
fn count_matchups(table: &Table) -> f64 {
    const PROBES: usize = 200;
    let mut ranges: Vec<&[Combo]> = table.seats.iter().filter_map(Seat::combos).collect();
    ranges.sort_by_key(|range| range.len());
    let bound = ranges.iter().map(|range| range.len() as f64).product();
    if bound < 1e5 {
        return bound;
    }
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(0);
    let probe = |_| {
        let (mut used, mut ways) = (CardSet::EMPTY, 1.0);
        for range in &ranges {
            let free: Vec<&Combo> =
                range.iter().filter(|combo| (combo.0 & used).is_empty()).collect();
            // A dead end was work too, so it counts for the deals begun.
            let Some(at) = rng.next_u64().checked_rem(free.len() as u64) else { break };
            (used, ways) = (used | free[at as usize].0, ways * free.len() as f64);
        }
        ways
    };
    (0..PROBES).map(probe).sum::<f64>() / PROBES as f64
}

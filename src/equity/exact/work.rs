//! Estimates an exact run from its size, so that the choice of method never depends on the clock.

use super::groups::RankClass;
use super::matchups::live_suits;
use super::offsuit::LANES;
use super::runouts::Runouts;
use crate::equity::checked::CheckedSpot;
use crate::equity::seat::{Combo, Seat};
use crate::game::HandRule;
use crate::range::omaha::OmahaRange;
use crate::rng::Rng;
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

/// About this share of a random seat's suit patterns occur, as a pair cannot be suited.
const SUIT_PATTERNS_SEEN: f64 = 0.9;

/// An Omaha range's suit patterns are counted in this many of its classes, as all would be slow.
const OMAHA_CLASSES_TRIED: usize = 32;

const NANOSECONDS_PER_SECOND: f64 = 1e9;

pub struct Work {
    pub deals: f64,
    pub seconds: f64,
}

impl Work {
    pub fn of(spot: &CheckedSpot) -> Self {
        let (seats, suits) = (spot.seats.len() as f64, live_suits(spot));
        let mut rest = spot.deck.len()
            - spot
                .seats
                .iter()
                .filter(|seat| !seat.is_random())
                .map(Seat::hand_size)
                .sum::<usize>();
        let mut matchups = count_matchups(spot) * count_omaha_matchups(spot);
        for seat in spot.seats.iter().filter(|seat| seat.is_random()) {
            matchups *= choose(rest, seat.hand_size());
            rest -= seat.hand_size();
        }

        let (mut groups, mut cases_in_group) =
            (1.0, suits.iter().filter(|suit| suit.suit == suit.representative).count() as f64);
        for seat in &spot.seats {
            let classes = RankClass::of_seat(spot, seat);
            groups *= classes.len() as f64;
            cases_in_group *= match seat {
                Seat::Combos(_) => mean_suit_patterns(spot, classes.iter()),
                Seat::Random(size) => SUIT_PATTERNS_SEEN * f64::from(1 << size),
                Seat::Drawing(..) => unreachable!("a game with no board has an engine of its own"),
                Seat::Omaha(_) => {
                    let step = classes.len().div_ceil(OMAHA_CLASSES_TRIED);
                    mean_suit_patterns(spot, classes.iter().step_by(step))
                }
            };
        }
        let dealable = groups.min(matchups);
        let cases = (dealable * cases_in_group).min(matchups * suits.len() as f64);

        let runouts = Runouts::get(spot.to_come(), spot.tables.rules.lowest_rank);
        // More players have more outcomes, and each `LANES` of those take a pass.
        let passes = (seats - 1.0).powi(2).min(runouts.keys.len() as f64 / LANES as f64).max(1.0);
        let per_question = dealable * runouts.keys.len() as f64 * seats * PER_MULTISET_AND_SEAT
            + cases * (PER_CASE + runouts.set_count() as f64 * passes * PER_SET);
        let game_cost = match spot.game.rules().hand_rule {
            HandRule::AnyFive | HandRule::OwnCards(..) => 1.0,
            HandRule::TwoPlusThree => OMAHA_COST,
        };
        let nanoseconds = game_cost
            * (groups * PER_GROUP
                + dealable * PER_DEALABLE_GROUP
                + matchups * (PER_MATCHUP + suits.len() as f64 * PER_LIVE_SUIT)
                + per_question * if spot.categories { 1.0 + seats / 2.0 } else { 1.0 });
        Self {
            deals: matchups * choose(rest, spot.to_come()),
            seconds: nanoseconds / NANOSECONDS_PER_SECOND,
        }
    }
}

pub fn choose(from: usize, count: usize) -> f64 {
    (0..count).map(|taken| (from - taken) as f64 / (taken + 1) as f64).product()
}

/// The mean number of ways in which a class's hands can meet one suit.
fn mean_suit_patterns<'a>(
    spot: &CheckedSpot,
    classes: impl ExactSizeIterator<Item = &'a RankClass>,
) -> f64 {
    let count = classes.len() as f64;
    let patterns = |class: &RankClass| {
        let combos = class.combos(spot.deck);
        let seen = combos
            .iter()
            .flat_map(|combo| Suit::ALL.map(|suit| class.suited_cards(combo.cards, suit)));
        f64::from(seen.fold(0u64, |seen, pattern| seen | 1 << pattern).count_ones())
    };
    classes.map(patterns).sum::<f64>() / count
}

/// At most how many ways the seats with Omaha ranges can be dealt. Hands that clash are counted,
/// as the engine has to try them too.
fn count_omaha_matchups(spot: &CheckedSpot) -> f64 {
    let ranges = spot.seats.iter().filter_map(Seat::omaha_range);
    ranges.map(OmahaRange::len).map(|hands| hands as f64).product()
}

/// About how many ways the seats with listed hands can be dealt, by Knuth's estimate of a search tree:
/// the mean, over some random deals, of the product of the choices met on the way.
fn count_matchups(spot: &CheckedSpot) -> f64 {
    const PROBES: usize = 200;
    /// So few match-ups take about a millisecond, and their upper bound is estimate enough.
    const FEW: f64 = 1e5;
    let mut ranges: Vec<&[Combo]> = spot.seats.iter().filter_map(Seat::combos).collect();
    ranges.sort_by_key(|range| range.len());
    let bound = ranges.iter().map(|range| range.len() as f64).product();
    if bound < FEW {
        return bound;
    }
    let mut rng = Rng::new(0, 0);
    let probe = |_| {
        let (mut used, mut ways) = (CardSet::EMPTY, 1.0);
        for range in &ranges {
            let free: Vec<&Combo> = range.iter().filter(|combo| combo.avoids(used)).collect();
            // A dead end was work too, so it counts for the deals begun.
            let Some(at) = rng.bits().checked_rem(free.len() as u64) else { break };
            (used, ways) = (used | free[at as usize].cards, ways * free.len() as f64);
        }
        ways
    };
    (0..PROBES).map(probe).sum::<f64>() / PROBES as f64
}

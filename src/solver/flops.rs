//! The histogram of every flop, counted by ranks first and corrected for flushes after.
//!
//! To rank both hands on each turn and river of all 17,296 flops would take 68 million look-ups. But
//! without a flush only ranks matter, and three cards have just 455 multisets of ranks. So for each
//! multiset we rank the 13 × 13 turns and rivers once, and sum them into a [`Row`]: the wins and
//! losses after each rank of turn. At most one suit can make a flush on a board, so each suit then
//! adds a correction of its own, which depends only on the flop's ranks in that suit.
//!
//! For example, AhKh against QsQd on any 9-7-2, with a jack on the turn, wins 6 rivers by ranks alone:
//! three aces and three kings. If the 7 and the 2 are hearts, the correction for hearts turns 9 more
//! from losses into wins.

use std::array::from_fn;
use std::hint::black_box;

use rustc_hash::FxHashMap;

use super::showdown::{BINS, Histogram, Matchup, Outcomes, bin};
use crate::cpu::Backend;
use crate::eval::keys::{multiset_number, rank_key};
use crate::eval::tables::STANDARD;
use crate::{CardSet, Rank, Suit};

const RANKS: usize = 13;

/// A number for each rank of the turn card, padded to fill a vector register.
type Row = [i16; 16];

/// Wins and losses share one number, `wins + 256 × losses`, so that one addition counts both.
const WIN: i16 = 1;
const LOSS: i16 = 256;

/// All the flops of a match-up.
#[derive(Debug, PartialEq)]
pub(super) struct Flops {
    /// Each distinct histogram, in order, with its number of flops.
    pub histograms: Vec<(Histogram, u32)>,
    pub outcomes: Outcomes,
}

impl Flops {
    pub fn new(matchup: &Matchup, backend: Backend) -> Self {
        let (suits, strengths) =
            (Suit::ALL.map(|suit| Flushes::new(matchup, suit)), by_turn(matchup));
        let (mut counts, mut patterns) = (Counts::default(), FxHashMap::default());
        for high in 0..RANKS {
            for middle in 0..=high {
                for low in 0..=middle {
                    let ranks = [low, middle, high].map(|rank| Rank::ALL[rank]);
                    // Ranks that have the same suits left, and pair alike, have the same flops.
                    let left = ranks.map(|rank| matchup.deck.of_rank(rank).0 >> rank.index());
                    let flops = patterns.entry((left, low == middle, middle == high));
                    let flops =
                        flops.or_insert_with(|| distinct_flops(matchup.deck, &suits, ranks));
                    backend.run(
                        #[inline(always)]
                        || {
                            counts.add_flops(
                                &ByRanks::new(matchup, &strengths, ranks),
                                &suits,
                                flops,
                            )
                        },
                    );
                }
            }
        }
        let mut histograms: Vec<(Histogram, u32)> = counts.flops.into_iter().collect();
        // Similar histograms are then solved side by side, and share their empty bins.
        histograms.sort_unstable();
        Self { histograms, outcomes: counts.outcomes }
    }
}

/// The suits of a flop that can still make a flush, in order. Each is the first suit like it, and a bit
/// for each of the three cards that has it.
type SuitPattern = Vec<(usize, usize)>;

#[derive(Default)]
struct Counts {
    flops: FxHashMap<Histogram, u32>,
    outcomes: Outcomes,
}

impl Counts {
    /// Counts every flop of some ranks, given how many have each pattern of suits.
    #[inline(always)]
    fn add_flops(&mut self, by_ranks: &ByRanks, suits: &[Flushes], flops: &[(SuitPattern, u32)]) {
        let mut corrections = [[None; 1 << 3]; 4];
        // Wins and losses by the turn's rank: at most 64 flops × 4 turns × 44 rivers.
        let mut totals = [[0; 16]; 2];
        for (pattern, flops) in flops {
            let histogram = &mut [0; BINS];
            let (mut offsuit_turns, mut offsuit_counts) = (by_ranks.outcomes, by_ranks.cards_left);
            for &(suit, places) in pattern {
                let known = &mut corrections[suit][places];
                let correction: &Correction = match known {
                    Some(correction) => correction,
                    None => known.insert(by_ranks.correction(&suits[suit], places)),
                };
                offsuit_turns = add(offsuit_turns, correction.offsuit_turn);
                offsuit_counts = subtract(offsuit_counts, correction.cards_left);
            }
            add_turns(histogram, &mut totals, *flops, offsuit_turns, offsuit_counts);
            for correction in
                pattern.iter().filter_map(|&(suit, places)| corrections[suit][places].as_ref())
            {
                let turns =
                    add(subtract(offsuit_turns, correction.offsuit_turn), correction.suited_turn);
                add_turns(histogram, &mut totals, *flops, turns, correction.cards_left);
            }
            *self.flops.entry(*histogram).or_default() += flops;
        }
        let [wins, losses] = totals.map(|row| row.iter().map(|&it| it as u32).sum::<u32>());
        self.outcomes.wins += wins;
        self.outcomes.losses += losses;
    }
}

/// Adds `counts` turn cards of each rank, whose rivers have these outcomes.
#[inline(always)]
fn add_turns(
    histogram: &mut Histogram,
    totals: &mut [Row; 2],
    flops: u32,
    outcomes: Row,
    counts: Row,
) {
    // A turn that cannot be dealt has outcomes that mean nothing.
    let outcomes: Row = from_fn(|rank| if counts[rank] > 0 { outcomes[rank] } else { 0 });
    let (wins, losses): (Row, Row) =
        (from_fn(|at| outcomes[at] & (LOSS - 1)), from_fn(|at| outcomes[at] >> LOSS.ilog2()));
    let weights = multiply(counts, [flops as i16; 16]);
    *totals = [add(totals[0], multiply(wins, weights)), add(totals[1], multiply(losses, weights))];
    // Turns often share a bin, and an addition in memory would wait for the one before. So each adds
    // a whole histogram: a window that slides over zeros with the count among them.
    static SPIKES: [u8; 1024 + BINS] = {
        let (mut spikes, mut count) = ([0; 1024 + BINS], 1);
        while count <= 4 {
            spikes[count * 2 * BINS + BINS] = count as u8;
            count += 1;
        }
        spikes
    };
    let start =
        |at: usize| counts[at] * 2 * BINS as i16 + (BINS - bin(0)) as i16 + losses[at] - wins[at];
    let starts: Row = from_fn(start);
    // Read from memory, these cost less than taken out of a vector one by one.
    for &start in &black_box(&starts)[..RANKS] {
        let spike = &SPIKES[start as usize % 1024..][..BINS];
        (0..BINS).for_each(|at| histogram[at] = histogram[at].wrapping_add(spike[at]));
    }
}

/// The patterns of the flops of these ranks, which are in rising order, with the number that has each.
fn distinct_flops(
    deck: CardSet,
    suits: &[Flushes; 4],
    ranks: [Rank; 3],
) -> Vec<(SuitPattern, u32)> {
    let known = |suit: usize| (suits[suit].held, suits[suit].in_deck);
    let first_alike: [usize; 4] =
        from_fn(|suit| (0..suit).find(|&it| known(it) == known(suit)).unwrap_or(suit));
    let (mut flops, mut pattern) = (Vec::<(SuitPattern, u32)>::new(), SuitPattern::new());
    let cards = |at: usize| deck.of_rank(ranks[at]).unordered();
    for first in cards(0) {
        for second in cards(1).filter(|&second| second > first) {
            for third in cards(2).filter(|&third| third > second) {
                let mut places = [0usize; 4];
                for (at, card) in [first, second, third].into_iter().enumerate() {
                    // Cards of one rank share the first one's bit.
                    places[card.suit() as usize] |=
                        1 << ranks[..at].partition_point(|&it| it < card.rank());
                }
                let matters =
                    |&suit: &usize| suits[suit].is_possible(places[suit].count_ones() + 2);
                pattern.clear();
                pattern
                    .extend((0..4).filter(matters).map(|suit| (first_alike[suit], places[suit])));
                pattern.sort_unstable();
                match flops.iter_mut().find(|(other, _)| *other == pattern) {
                    Some((_, count)) => *count += 1,
                    None => flops.push((pattern.clone(), 1)),
                }
            }
        }
    }
    flops
}

/// For each four ranks, by their [`multiset_number`]: Alice's strengths and Bob's without a flush,
/// after each rank of a fifth card.
fn by_turn(matchup: &Matchup) -> Vec<[Row; 2]> {
    let keys: [u32; RANKS] = from_fn(|rank| rank_key(rank as u8));
    let mut rows = Vec::with_capacity(multiset_number(&[RANKS as u8 - 1; 4]) + 1);
    for d in 0..RANKS {
        for (c, b) in (0..=d).flat_map(|c| (0..=c).map(move |b| (c, b))) {
            for a in 0..=b {
                let mut both = [[0; 16]; 2];
                for (row, hole) in both.iter_mut().zip(matchup.holes) {
                    let key = hole.key.rank_key() + keys[a] + keys[b] + keys[c] + keys[d];
                    row.iter_mut()
                        .zip(keys)
                        .for_each(|(it, turn)| *it = STANDARD.non_flush(key + turn) as i16);
                }
                rows.push(both);
            }
        }
    }
    rows
}

/// The turns and rivers of a flop's ranks, if nobody could make a flush.
struct ByRanks {
    ranks: [Rank; 3],
    /// Alice's strength and Bob's, by the river's rank and then the turn's.
    strengths: [[Row; 2]; RANKS],
    /// The cards of each rank that may still come.
    cards_left: Row,
    /// The outcomes of all the rivers.
    outcomes: Row,
}

/// What one suit's flushes change in [`ByRanks::outcomes`].
#[derive(Clone, Copy)]
struct Correction {
    /// If the turn is of that suit.
    suited_turn: Row,
    /// If it is of any other.
    offsuit_turn: Row,
    /// 1 for each rank that may still come in that suit.
    cards_left: Row,
}

impl ByRanks {
    #[inline(always)]
    fn new(matchup: &Matchup, by_turn: &[[Row; 2]], ranks: [Rank; 3]) -> Self {
        let mut cards_left = [0; 16];
        for rank in Rank::ALL {
            cards_left[rank as usize] = matchup.deck.of_rank(rank).len() as i16;
        }
        ranks.iter().for_each(|&rank| cards_left[rank as usize] -= 1);

        let [a, b, c] = ranks.map(Rank::index);
        let mut strengths = [[[0; 16]; 2]; RANKS];
        for (river, row) in (0..).zip(&mut strengths) {
            *row = by_turn[multiset_number(&[
                a.min(river),
                river.clamp(a, b),
                river.clamp(b, c),
                c.max(river),
            ])];
        }
        let mut outcomes = [0; 16];
        for (river, &strengths) in strengths.iter().enumerate() {
            outcomes = add(outcomes, multiply(outcome(strengths), after_turn(cards_left, river)));
        }
        Self { ranks, strengths, cards_left, outcomes }
    }

    /// The correction for a suit that the flop's cards have at these `places`, a bit for each.
    #[inline(always)]
    fn correction(&self, flushes: &Flushes, places: usize) -> Correction {
        let on_flop: u16 =
            (0..3).map(|at| ((places >> at & 1) as u16) << self.ranks[at].index()).sum();
        let suited: Row = from_fn(|rank| ((flushes.in_deck & !on_flop) >> rank & 1) as i16);
        let offsuit = subtract(self.cards_left, suited);
        let (mut suited_turn, mut offsuit_turn) = ([0; 16], [0; 16]);
        let with_turn = flushes.with_next(on_flop);
        let with_neither = flushes.on(on_flop).map(|flush| [flush; 16]);
        for (river, &strengths) in self.strengths.iter().enumerate() {
            let with_both = flushes.with_next(on_flop | 1 << river);
            let both = multiply(change(strengths, with_both), after_turn(suited, river));
            suited_turn = add(suited_turn, both);
            if flushes.is_possible(on_flop.count_ones() + 1) {
                let with_river = with_turn.map(|flush| [flush[river]; 16]);
                let turn_only = multiply(change(strengths, with_turn), [offsuit[river]; 16]);
                let river_only = multiply(change(strengths, with_river), [suited[river]; 16]);
                suited_turn = add(suited_turn, turn_only);
                offsuit_turn = add(offsuit_turn, river_only);
            }
            if flushes.is_possible(on_flop.count_ones()) {
                let neither = multiply(change(strengths, with_neither), after_turn(offsuit, river));
                offsuit_turn = add(offsuit_turn, neither);
            }
        }
        Correction { suited_turn, offsuit_turn, cards_left: suited }
    }
}

/// Both players' flushes in one suit. A strength of 0 is no flush.
struct Flushes {
    /// A bit for each rank of this suit in Alice's hand and in Bob's, and for each in the deck.
    held: [u16; 2],
    in_deck: u16,
    /// The fewest cards of this suit that the board needs, to give someone a flush.
    needed: u32,
    /// The flushes after each rank of one more card, for each set of ranks that is that close.
    with_next: Vec<[Row; 2]>,
    /// A set's place in `with_next`, by its bits. Place 0 has no flushes.
    places: Vec<u16>,
}

impl Flushes {
    fn new(matchup: &Matchup, suit: Suit) -> Self {
        let held = matchup.holes.map(|hole| hole.set.ranks_in(suit));
        let mut flushes = Self {
            held,
            in_deck: matchup.deck.ranks_in(suit),
            needed: 5 - held[0].count_ones().max(held[1].count_ones()),
            with_next: vec![[[0; 16]; 2]],
            places: vec![0; 1 << RANKS],
        };
        flushes.add_sets(0, 0);
        flushes
    }

    /// Fills in `ranks`, and each set of at most four that adds ranks from `lowest` up.
    fn add_sets(&mut self, ranks: u16, lowest: usize) {
        if self.is_possible(ranks.count_ones() + 1) {
            self.places[usize::from(ranks)] = self.with_next.len() as u16;
            let mut rows = [[0; 16]; 2];
            for (row, held) in rows.iter_mut().zip(self.held) {
                // With one more card these are still too few, so the row stays 0.
                let next = if (held | ranks).count_ones() < 4 { 0 } else { RANKS };
                (0..next)
                    .for_each(|next| row[next] = STANDARD.flush(held | ranks | 1 << next) as i16);
            }
            self.with_next.push(rows);
        }
        for rank in lowest..RANKS {
            if ranks.count_ones() < 4 && self.in_deck >> rank & 1 == 1 {
                self.add_sets(ranks | 1 << rank, rank + 1);
            }
        }
    }

    #[inline(always)]
    fn is_possible(&self, cards_on_board: u32) -> bool {
        cards_on_board >= self.needed
    }

    #[inline(always)]
    fn on(&self, ranks: u16) -> [i16; 2] {
        self.held.map(|held| STANDARD.flush(held | ranks) as i16)
    }

    #[inline(always)]
    fn with_next(&self, ranks: u16) -> [Row; 2] {
        self.with_next[usize::from(self.places[usize::from(ranks)])]
    }
}

/// A win, a loss or 0, from Alice's strengths and Bob's.
#[inline(always)]
fn outcome([alice, bob]: [Row; 2]) -> Row {
    let mut row = [0; 16];
    for at in 0..16 {
        let lead = alice[at].wrapping_sub(bob[at]);
        row[at] = lead.clamp(0, WIN) | lead >> 15 & LOSS;
    }
    row
}

/// How the outcome changes once each player takes the better of their ranks and their flush.
#[inline(always)]
fn change(by_ranks: [Row; 2], flushes: [Row; 2]) -> Row {
    let alice = from_fn(|at| by_ranks[0][at].max(flushes[0][at]));
    let bob = from_fn(|at| by_ranks[1][at].max(flushes[1][at]));
    subtract(outcome([alice, bob]), outcome(by_ranks))
}

/// How many of `cards` can come as this rank of river: one fewer where the turn took one of them.
#[inline(always)]
fn after_turn(cards: Row, river: usize) -> Row {
    /// A 1 in the middle, for a window to slide over.
    const UNIT: [i16; 32] = {
        let mut unit = [0; 32];
        unit[16] = 1;
        unit
    };
    let taken = &UNIT[16 - river..][..16];
    from_fn(|turn| cards[river] - taken[turn])
}

// The lanes of turns that cannot be dealt hold anything, so these wrap.

#[inline(always)]
fn add(a: Row, b: Row) -> Row {
    from_fn(|at| a[at].wrapping_add(b[at]))
}

#[inline(always)]
fn subtract(a: Row, b: Row) -> Row {
    from_fn(|at| a[at].wrapping_sub(b[at]))
}

#[inline(always)]
fn multiply(a: Row, b: Row) -> Row {
    from_fn(|at| a[at].wrapping_mul(b[at]))
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;
    use crate::{Card, eval::hand_key::KeyedCards};

    fn one_flop_at_a_time(matchup: &Matchup) -> Flops {
        let (mut histograms, mut outcomes) = (BTreeMap::new(), Outcomes::default());
        let cards: Vec<Card> = matchup.deck.iter().collect();
        for third in 0..cards.len() {
            for second in 0..third {
                for first in 0..second {
                    let flop = [first, second, third].map(|at| cards[at]).into_iter().collect();
                    *histograms.entry(matchup.histogram(flop)).or_default() += 1;
                    let Outcomes { wins, losses } = matchup.outcomes(KeyedCards::of(flop));
                    (outcomes.wins, outcomes.losses) =
                        (outcomes.wins + wins, outcomes.losses + losses);
                }
            }
        }
        Flops { histograms: histograms.into_iter().collect(), outcomes }
    }

    #[test]
    fn every_back_end_finds_the_histograms_of_a_plain_walk() {
        let mut rng = fastrand::Rng::with_seed(3);
        for round in 0..60 {
            // A few ranks or a few suits make quads and flushes common, and the plain walk short.
            let keeps = |card: &Card| match round % 3 {
                0 => card.rank() >= Rank::Eight,
                1 => card.suit() >= Suit::Hearts,
                _ => true,
            };
            let mut cards: Vec<Card> = Card::ALL.into_iter().filter(keeps).collect();
            rng.shuffle(&mut cards);
            let set = |cards: &[Card]| cards.iter().copied().collect::<CardSet>();
            let matchup = Matchup {
                holes: [&cards[..2], &cards[2..4]].map(|hole| KeyedCards::of(set(hole))),
                deck: set(&cards[4..9 + round / 4]),
            };
            let expected = one_flop_at_a_time(&matchup);
            for backend in Backend::available() {
                assert!(Flops::new(&matchup, backend) == expected, "{cards:?} on {backend:?}");
            }
        }
    }
}

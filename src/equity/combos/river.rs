//! Every combo's showdown on one complete board, by a sweep in order of strength.
//!
//! Going up through the strengths, keep the opposing weight passed so far: in all, and for each
//! card. A combo beats that total, less the totals of its own two cards, since an opponent cannot
//! hold those. The one opposing combo that has both cards is taken off twice, so it is added back
//! (inclusion-exclusion). The work is linear in the combos, where comparing all pairs is quadratic.
//!
//! A board gives only about a hundred distinct strengths, or *levels*, so the combos are not sorted.
//! Each adds its weight to its level's row, and a prefix sum over the rows gives the running totals.
//!
//! # Example
//!
//! The opponent holds QhJh, KsQd or AsAd, weakest first, each with weight 1. AhQh is above the first
//! two, so its row has 2 in all, 0 for Ah and 1 for Qh. It beats 2 − 0 − 1 = 1 combo, which is KsQd.

use std::hint::select_unpredictable;

use super::street::{LiveCombo, Street};
use crate::eval::keys::{RANK_PAIRS, rank_key, rank_pair};
use crate::{Card, CardSet, Suit};

/// A power of two above every strength, so that an index needs no bounds check.
const STRENGTHS: usize = 1 << 13;

/// The strength of a combo that has a card of the runout.
const BLOCKED: u16 = 0;

/// Blocked combos have this level. Its row and the one below are kept at 0, so they beat nothing.
const BLOCKED_LEVEL: u8 = 1;

const ROW_LEN: usize = (Card::ALL.len() + 1).next_multiple_of(8);

/// The opposing weight up to some level: by card, and then in all, padded to whole cache lines.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Row([i64; ROW_LEN]);

impl Row {
    pub const ZERO: Self = Self([0; ROW_LEN]);
    const TOTAL: usize = Card::ALL.len();

    #[inline(always)]
    pub fn add(&mut self, combo: &LiveCombo, weight: i64) {
        self.0[usize::from(combo.high)] += weight;
        self.0[usize::from(combo.low)] += weight;
        self.0[Self::TOTAL] += weight;
    }

    #[inline(always)]
    pub fn without_cards_of(&self, combo: &LiveCombo) -> i64 {
        self.0[Self::TOTAL] - self.0[usize::from(combo.high)] - self.0[usize::from(combo.low)]
    }

    /// No combo leaves less than this.
    pub fn least_without_two_cards(&self) -> i64 {
        self.0[Self::TOTAL] - 2 * self.0[..Self::TOTAL].iter().copied().fold(0, i64::max)
    }
}

/// Opposing weights for one combo. Both are 0 if the runout blocks it.
pub(super) struct Showdown {
    pub beaten: i64,
    /// The weight tied, less the opponent's weight of this very combo. That is the same on every
    /// board, so the caller adds it back.
    pub tied_less_own: i64,
}

/// The result of a sweep.
pub(super) struct Showdowns<'a> {
    /// One for each combo.
    levels: &'a [u16],
    rows: &'a [Row],
}

impl Showdowns<'_> {
    /// The showdown of the `combo` at this `place` in the list swept.
    #[inline(always)]
    pub fn get(&self, place: usize, combo: &LiveCombo) -> Showdown {
        let level = usize::from(self.levels[place]);
        let up_to_level = self.rows[level].without_cards_of(combo);
        let beaten = self.rows[level - 1].without_cards_of(combo);
        Showdown { beaten, tied_less_own: up_to_level - beaten }
    }

    /// All the weight that a combo faces, less the opponent's weight of this very combo.
    #[inline(always)]
    pub fn faced_less_own(&self, combo: &LiveCombo) -> i64 {
        self.rows[self.rows.len() - 1].without_cards_of(combo)
    }
}

/// The sweep's memory, which serves one board after another.
pub(super) struct River {
    /// For each combo its strength, which `sum_rows` replaces with its level.
    by_combo: Vec<u16>,
    /// By strength; 0 for one that no combo has. There are at most 91 strengths without a flush and
    /// 45 with one, so a level fits a byte.
    levels: Box<[u8; STRENGTHS]>,
    /// The strengths that have a level, weakest first.
    distinct: Vec<u16>,
    /// By level.
    rows: Vec<Row>,
}

impl Default for River {
    fn default() -> Self {
        let levels = Box::new([0; STRENGTHS]);
        Self { by_combo: Vec::new(), levels, distinct: Vec::new(), rows: Vec::new() }
    }
}

impl River {
    /// Sweeps the board that `runout` completes, against `combos` with these `weights`.
    #[inline(always)]
    pub fn sweep(
        &mut self,
        street: &Street,
        runout: CardSet,
        combos: &[LiveCombo],
        weights: &[i64],
    ) -> Showdowns<'_> {
        self.find_strengths(street, runout, combos);
        self.find_levels();
        self.sum_rows(combos, weights);
        Showdowns { levels: &self.by_combo[..combos.len()], rows: &self.rows }
    }

    #[inline(always)]
    fn find_strengths(&mut self, street: &Street, runout: CardSet, combos: &[LiveCombo]) {
        let (tables, board) = (*street.tables, street.board | runout);
        let key: u32 = board.unordered().map(|card| rank_key(card.rank().index())).sum();
        let mut by_ranks = [0; RANK_PAIRS.next_power_of_two()];
        for high in tables.rules.lowest_rank..13 {
            for low in tables.rules.lowest_rank..=high {
                by_ranks[rank_pair(high, low)] =
                    tables.non_flush(key + rank_key(high) + rank_key(low));
            }
        }
        // Only a suit with three cards on the board makes flushes. If none has, any suit will do.
        let suit = board.suits_with(3).first().unwrap_or(Suit::Clubs);
        self.by_combo.resize(combos.len(), BLOCKED);
        for (strength, combo) in self.by_combo.iter_mut().zip(combos) {
            let flush = tables.flush((board | combo.cards).ranks_in(suit));
            let best = flush.max(by_ranks[usize::from(combo.ranks) % by_ranks.len()]);
            *strength = select_unpredictable(combo.cards.is_disjoint(runout), best, BLOCKED);
        }
    }

    #[inline(always)]
    fn find_levels(&mut self) {
        let levels = &mut *self.levels;
        self.distinct.drain(..).for_each(|strength| levels[usize::from(strength)] = 0);
        levels[usize::from(BLOCKED)] = BLOCKED_LEVEL;
        for &strength in &self.by_combo {
            let level = &mut levels[usize::from(strength) % STRENGTHS];
            if *level == 0 {
                // Any level marks it as seen, until the true one is known.
                *level = BLOCKED_LEVEL;
                self.distinct.push(strength);
            }
        }
        self.distinct.sort_unstable();
        for (&strength, level) in self.distinct.iter().zip(BLOCKED_LEVEL + 1..) {
            levels[usize::from(strength)] = level;
        }
    }

    #[inline(always)]
    fn sum_rows(&mut self, combos: &[LiveCombo], weights: &[i64]) {
        let first_live = usize::from(BLOCKED_LEVEL) + 1;
        self.rows.clear();
        self.rows.resize(first_live + self.distinct.len(), Row::ZERO);
        let (levels, rows) = (&*self.levels, self.rows.as_mut_slice());
        let (weights, by_combo) = (&weights[..combos.len()], &mut self.by_combo[..combos.len()]);
        for (at, &combo) in combos.iter().enumerate() {
            let (weight, level) = (weights[at], levels[usize::from(by_combo[at]) % STRENGTHS]);
            by_combo[at] = level.into();
            rows[usize::from(level)].add(&combo, weight);
        }
        rows[usize::from(BLOCKED_LEVEL)] = Row::ZERO;
        let mut running = Row::ZERO.0;
        for row in &mut rows[first_live..] {
            for (weight, running) in row.0.iter_mut().zip(&mut running) {
                *running += *weight;
                *weight = *running;
            }
        }
    }
}

//! Keeps one seat's regrets and average strategy, for the decisions on one board.
//!
//! A decision with n actions has, for each block of hands, n regrets. Then it has, for each block,
//! the average strategy as n − 1 *cumulative shares*: 0.2, 0.5 and 0.3 are kept as 0.2 and 0.7.
//!
//! In 16-bit storage a number x is kept as sixteen bits of the float x + 2:
//!
//! ```text
//! x + 2              0 10 eeeeee mmmmmmmmmm mmmmmm mmmmmmm
//! a regret                ^^^^^^ ^^^^^^^^^^                  up to 2⁶⁵, to one part in 1,000
//! a share                        ^^^^^^^^^^ ^^^^^^           to one part in 32,768
//! ```
//!
//! A *dither* is added before the other bits are dropped. It varies from one iteration to the next,
//! so that changes too small for the last bit add up, and are not lost.

use std::array::from_fn;
use std::ops::Range;

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use crate::cpu::{Baseline, Floats, Halves, LANES, Lanes, fetch};
use crate::tree::Tree;

/// The lowest of the float's bits that 16-bit storage keeps.
pub(super) const REGRET: u32 = 13;
pub(super) const SHARE: u32 = 7;

/// The power of two that brings payoffs with this `spread` to about 2²⁸, so that regrets fit the 2⁶⁵ of
/// 16-bit storage. Over 1,326 opposing hands an iteration adds under 2⁴⁰ to a regret. A sum of floats stops
/// growing at 2²⁴ times what is added, since that is then rounded away. So no regret passes 2⁶⁴.
pub(crate) fn payoff_scale(spread: f64) -> f64 {
    const EXPONENT_BITS: u64 = 0x7FF << 52;
    f64::from(1 << 28) / f64::from_bits(spread.to_bits() & EXPONENT_BITS)
}

/// A stored number for each hand of a block. `kind` is [`REGRET`] or [`SHARE`].
pub(super) trait Block: Pod {
    fn get<F: Floats>(self, floats: F, kind: u32) -> F::Vector;

    /// Numbers below 0 become 0.
    fn new<F: Floats>(floats: F, numbers: F::Vector, kind: u32, dither: u16) -> Self;

    /// Regrets, of which those below `least` become that. In 16 bits it is always 0.
    #[inline(always)]
    fn regrets<F: Floats>(floats: F, numbers: F::Vector, _least: f32, dither: u16) -> Self {
        Self::new(floats, numbers, REGRET, dither)
    }

    /// The positive part of regrets that were read from this kind of block.
    #[inline(always)]
    fn positive<F: Floats>(_: F, regrets: F::Vector) -> F::Vector {
        regrets
    }
}

impl Block for Lanes {
    #[inline(always)]
    fn get<F: Floats>(self, floats: F, _: u32) -> F::Vector {
        floats.vector(self)
    }

    #[inline(always)]
    fn new<F: Floats>(floats: F, numbers: F::Vector, _: u32, _: u16) -> Self {
        floats.lanes(floats.larger(numbers, floats.all(0.0)))
    }

    #[inline(always)]
    fn regrets<F: Floats>(floats: F, numbers: F::Vector, least: f32, _: u16) -> Self {
        floats.lanes(floats.larger(numbers, floats.all(least)))
    }

    #[inline(always)]
    fn positive<F: Floats>(floats: F, regrets: F::Vector) -> F::Vector {
        floats.larger(regrets, floats.all(0.0))
    }
}

impl Block for Halves {
    #[inline(always)]
    fn get<F: Floats>(self, floats: F, kind: u32) -> F::Vector {
        floats.widen(self, kind) - floats.all(2.0)
    }

    #[inline(always)]
    fn new<F: Floats>(floats: F, numbers: F::Vector, kind: u32, dither: u16) -> Self {
        let raised = floats.larger(numbers + floats.all(2.0), floats.all(2.0));
        floats.narrow(raised, kind, u32::from(dither) >> (16 - kind))
    }
}

#[derive(Default)]
pub(crate) struct Storage {
    blocks: Vec<Lanes>,
    /// The rows that it holds, as the tree numbers them.
    rows: Range<usize>,
    pub hands: usize,
    pub is_16_bit: bool,
}

impl Storage {
    /// Storage for these decisions' rows, which must follow one another. Every action is equally likely.
    pub fn new(decisions: &[Range<usize>], hands: usize, is_16_bit: bool) -> Self {
        let rows = decisions.first().zip(decisions.last()).map_or(0..0, |(a, z)| a.start..z.end);
        let length = Self::bytes(rows.len(), hands, is_16_bit).div_ceil(size_of::<Lanes>() as u64);
        let mut storage =
            Self { blocks: vec![Lanes::ZERO; length as usize], rows, hands, is_16_bit };
        for rows in decisions {
            let actions = rows.len().div_ceil(2);
            for action in 1..actions {
                let shares = Lanes([action as f32 / actions as f32; LANES]);
                storage.set_row(rows, actions + action - 1, |_| shares);
            }
        }
        storage
    }

    /// Each seat's storage for a tree of one street.
    pub fn for_seats<const SEATS: usize>(tree: &Tree, hands: usize) -> [Self; SEATS] {
        let decisions = tree.decisions(0).swap_remove(0);
        from_fn(|seat| {
            let rows = decisions.iter().filter_map(|node| node.rows()).filter(|it| it.0 == seat);
            Self::new(&rows.map(|it| it.1).collect::<Vec<_>>(), hands, false)
        })
    }

    pub fn bytes(rows: usize, hands: usize, is_16_bit: bool) -> u64 {
        rows as u64 * hands.next_multiple_of(LANES) as u64 * if is_16_bit { 2 } else { 4 }
    }

    /// A copy of some decisions, in either precision.
    pub fn copy(&self, decisions: &[Range<usize>], is_16_bit: bool) -> Self {
        let mut copy = Self::new(decisions, self.hands, is_16_bit);
        for (rows, row) in each_row(decisions) {
            copy.set_row(rows, row, |block| self.get(rows, row, block));
        }
        copy
    }

    #[inline(always)]
    pub fn width(&self) -> usize {
        self.hands.div_ceil(LANES)
    }

    pub fn part(&mut self) -> Part<'_> {
        let (first_row, width, is_16_bit) = (self.rows.start, self.width(), self.is_16_bit);
        Part { blocks: cast_slice_mut(&mut self.blocks), first_row, width, is_16_bit }
    }

    /// Where one block of a decision's `row` is, and its kind. The regrets' rows come first.
    #[inline]
    fn place(&self, rows: &Range<usize>, row: usize, block: usize) -> (usize, u32) {
        let (actions, first) =
            (rows.len().div_ceil(2), (rows.start - self.rows.start) * self.width());
        match row.checked_sub(actions) {
            None => (first + block * actions + row, REGRET),
            Some(row) => (first + self.width() * actions + block * (actions - 1) + row, SHARE),
        }
    }

    pub fn get(&self, rows: &Range<usize>, row: usize, block: usize) -> Lanes {
        let (at, kind) = self.place(rows, row, block);
        match self.is_16_bit {
            true => cast_slice::<_, Halves>(&self.blocks)[at].get(Baseline, kind),
            false => self.blocks[at],
        }
    }

    #[inline]
    pub fn set_row(&mut self, rows: &Range<usize>, row: usize, numbers: impl Fn(usize) -> Lanes) {
        /// The dither that rounds to the nearest.
        const HALF: u16 = 1 << 15;
        for block in 0..self.width() {
            let (at, kind) = self.place(rows, row, block);
            match self.is_16_bit {
                true => {
                    cast_slice_mut(&mut self.blocks)[at] =
                        Halves::new(Baseline, numbers(block), kind, HALF)
                }
                false => self.blocks[at] = numbers(block),
            }
        }
    }

    /// Sets the average strategy in proportion to each hand's and action's `weight`. A hand that has
    /// none takes the actions equally often.
    pub fn set_strategy(&mut self, rows: &Range<usize>, weight: impl Fn(usize, usize) -> f32) {
        const NONE: f64 = 1e-30;
        let (actions, hands) = (rows.len().div_ceil(2), self.hands);
        let total = |hand, actions| (0..actions).map(|it| f64::from(weight(hand, it))).sum::<f64>();
        for passed in 1..actions {
            let share = |hand: usize| match hand < hands && total(hand, actions) >= NONE {
                true => (total(hand, passed) / total(hand, actions)) as f32,
                false => passed as f32 / actions as f32,
            };
            self.set_row(rows, actions + passed - 1, |block| {
                Lanes(from_fn(|it| share(block * LANES + it)))
            });
        }
    }

    /// Visits the little-endian bytes of the numbers, to read or to write: by decision, then by row,
    /// then by hand. Without its regrets, a solve can be read but cannot go on.
    pub fn for_each_part(
        &mut self,
        decisions: &[Range<usize>],
        with_regrets: bool,
        mut visit: impl FnMut(&mut [u8]),
    ) {
        let size = if self.is_16_bit { 2 } else { 4 };
        let swap = |bytes: &mut [u8]| {
            bytes.chunks_mut(size).filter(|_| cfg!(target_endian = "big")).for_each(<[_]>::reverse);
        };
        for (rows, row) in
            each_row(decisions).filter(|(rows, row)| with_regrets || *row > rows.len() / 2)
        {
            for block in 0..self.width() {
                let (at, hands) =
                    (self.place(rows, row, block).0, LANES.min(self.hands - block * LANES));
                let bytes =
                    &mut cast_slice_mut(&mut self.blocks)[at * LANES * size..][..hands * size];
                swap(bytes);
                visit(bytes);
                swap(bytes);
            }
        }
    }

    /// Whether every number is one that a solve could have made. In 16 bits no number does any harm.
    pub fn is_valid(&self, decisions: &[Range<usize>]) -> bool {
        let is_valid = |(rows, row): (&Range<usize>, usize)| {
            let most = if self.place(rows, row, 0).1 == SHARE { 1.001 } else { 1e30 };
            (0..self.width())
                .flat_map(|block| self.get(rows, row, block).0)
                .all(|it| (0.0..=most).contains(&it))
        };
        self.is_16_bit || each_row(decisions).all(is_valid)
    }
}

/// The rows of a [`Storage`] from one on, which a traversal has to itself.
pub(crate) struct Part<'a> {
    blocks: &'a mut [Halves],
    first_row: usize,
    pub(super) width: usize,
    pub(super) is_16_bit: bool,
}

impl<'a> Part<'a> {
    #[inline(always)]
    fn start_of(&self, row: usize) -> usize {
        (row - self.first_row) * self.width * if self.is_16_bit { 1 } else { 2 }
    }

    /// The regrets and the cumulative shares of the decision that has these rows.
    #[inline(always)]
    pub(super) fn decision<B: Block>(&mut self, rows: &Range<usize>) -> (&mut [B], &mut [B]) {
        let blocks = self.start_of(rows.start)..self.start_of(rows.end);
        cast_slice_mut(&mut self.blocks[blocks]).split_at_mut(rows.len().div_ceil(2) * self.width)
    }

    /// Asks for some rows to be brought into the cache.
    #[inline(always)]
    pub(super) fn fetch(&self, rows: Range<usize>) {
        let blocks = &self.blocks[self.start_of(rows.start)..self.start_of(rows.end)];
        blocks.iter().step_by(2).for_each(fetch);
    }

    pub(super) fn reborrow(&mut self) -> Part<'_> {
        Part { blocks: self.blocks, ..*self }
    }

    /// Gives up the rows from this one on, or none.
    pub(super) fn split_off(&mut self, row: Option<usize>) -> Self {
        let at = row.map_or(self.blocks.len(), |row| self.start_of(row));
        let blocks = self.blocks.split_off_mut(at..).expect("the row is in this part");
        Self { blocks, first_row: row.unwrap_or_default(), ..*self }
    }
}

fn each_row(decisions: &[Range<usize>]) -> impl Iterator<Item = (&Range<usize>, usize)> {
    decisions.iter().flat_map(|rows| (0..rows.len()).map(move |row| (rows, row)))
}

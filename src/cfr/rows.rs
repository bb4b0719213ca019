//! The working memory of a traversal: rows of reach probabilities and of values.
//!
//! A row is used again as soon as it is free, as a compiler reuses registers, so the rows stay few
//! enough for the cache however large the tree is.

use std::cell::{Cell, RefCell};

use crate::cpu::{LANES, Lanes};
use crate::range::Range;

/// The widest row, which has every combo.
const MAX_WIDTH: usize = Range::COMBO_COUNT.div_ceil(LANES);

/// A number for each hand, in *blocks* of [`LANES`] hands. Its *width* is the number of blocks.
#[derive(Clone, Copy, PartialEq)]
pub(crate) struct Row(u32);

impl Row {
    /// It is always 0.
    pub const ZERO: Self = Self(0);
}

/// Cells let a step hold several rows, and write to any of them.
#[derive(Default)]
pub(crate) struct Rows {
    blocks: Vec<Cell<Lanes>>,
    /// By its first block, whether nothing has been added to a row yet. That spares clearing it.
    is_blank: Vec<Cell<bool>>,
    width: usize,
    used: usize,
    free: Vec<Row>,
}

impl Rows {
    /// Runs `work` with rows that this thread has used before, if it has any.
    pub fn with_spare<R>(work: impl FnOnce(&mut Self) -> R) -> R {
        thread_local!(static ROWS: RefCell<Vec<Rows>> = const { RefCell::new(Vec::new()) });
        with_spare(&ROWS, work)
    }

    /// Frees every row, for rows of at most this many hands.
    pub fn reset(&mut self, hands: usize) {
        (self.width, self.used) = (hands.div_ceil(LANES).max(1), MAX_WIDTH);
        self.free.clear();
    }

    /// A blank row.
    #[inline]
    pub fn take(&mut self) -> Row {
        let row = self.free.pop().unwrap_or_else(|| {
            self.used += self.width;
            let length = self.blocks.len().max(self.used);
            self.blocks.resize(length, Cell::new(Lanes::ZERO));
            self.is_blank.resize(length, Cell::new(true));
            Row((self.used - self.width) as u32)
        });
        self.is_blank[row.0 as usize].set(true);
        row
    }

    /// A row with these numbers.
    pub fn with(&mut self, numbers: &[f32]) -> Row {
        let row = self.take();
        for (block, part) in self.blocks(row, self.width).iter().zip(numbers.chunks(LANES)) {
            let mut lanes = Lanes::ZERO;
            lanes.0[..part.len()].copy_from_slice(part);
            block.set(lanes);
        }
        row
    }

    /// Adds numbers, in whole blocks, to a row of values.
    pub fn add(&self, row: Row, numbers: &[f32]) {
        let blocks = numbers.as_chunks().0;
        let [so_far, out] = self.sum(row, blocks.len());
        for (at, &block) in blocks.iter().enumerate() {
            out[at].set(so_far[at].get() + Lanes(block));
        }
    }

    pub fn release(&mut self, rows: impl IntoIterator<Item = Row>) {
        self.free.extend(rows);
    }

    /// A row of reach, to read or to overwrite.
    #[inline(always)]
    pub fn blocks(&self, row: Row, width: usize) -> &[Cell<Lanes>] {
        &self.blocks[row.0 as usize..][..width]
    }

    /// A row of values, to read.
    #[inline(always)]
    pub fn values(&self, row: Row, width: usize) -> &[Cell<Lanes>] {
        self.blocks(if self.is_blank[row.0 as usize].get() { Row::ZERO } else { row }, width)
    }

    /// A row of values to add to: the blocks to read, and those to write the sums in.
    #[inline(always)]
    pub fn sum(&self, row: Row, width: usize) -> [&[Cell<Lanes>]; 2] {
        let so_far = self.values(row, width);
        self.is_blank[row.0 as usize].set(false);
        [so_far, self.blocks(row, width)]
    }

    /// The numbers of some blocks, in order.
    pub fn numbers(blocks: &[Cell<Lanes>]) -> Vec<f32> {
        blocks.iter().map(|block| block.get().0).collect::<Vec<_>>().into_flattened()
    }
}

/// Runs `work` with some of this thread's spare memory, which it keeps for the next call.
pub(crate) fn with_spare<T: Default, R>(
    spare: &'static std::thread::LocalKey<RefCell<Vec<T>>>,
    work: impl FnOnce(&mut T) -> R,
) -> R {
    let mut memory = spare.with_borrow_mut(Vec::pop).unwrap_or_default();
    let result = work(&mut memory);
    spare.with_borrow_mut(|spare| spare.push(memory));
    result
}

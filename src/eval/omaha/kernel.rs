//! Omaha's batch kernel. For a block of hands at once, vector code sorts the cards, checks them, finds
//! each hand's row and pairs in the table of `high.rs`, and lists the hands that have a flush. That
//! leaves scalar code little but the reads.

use core::array::from_fn;

use super::batch::set;
use super::high::{self, ROW_TERMS, twos};
use crate::cpu::{Kernel, MAX_BYTES, Simd};
use crate::eval::batch::columns::{
    self, CHUNK, FlushList, Numbers, Transposer, WideTable, add_wide,
};
use crate::eval::keys::{NO_CARD, OMAHA_ROW_BYTES, STRENGTH_BITS};
use crate::{Card, Strength};

pub(in crate::eval) const TERMS: [WideTable; 5] = [
    WideTable::new(ROW_TERMS[0]),
    WideTable::new(ROW_TERMS[1]),
    WideTable::new(ROW_TERMS[2]),
    WideTable::new(ROW_TERMS[3]),
    WideTable::new(ROW_TERMS[4]),
];

/// Ranks whole blocks up to the first with a bad hand. Its output is the number of hands ranked.
pub(super) struct Batch<'a, const N: usize, const B: usize> {
    pub holes: &'a [[Card; N]],
    pub boards: &'a [[Card; B]],
    pub strengths: &'a mut [Strength],
}

impl<const N: usize, const B: usize> Kernel for Batch<'_, N, B> {
    type Output = usize;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> usize {
        let Self { holes, boards, strengths } = self;
        let transposers = (Transposer::<S, N>::new(simd), Transposer::<S, B>::new(simd));
        let mut flushes = FlushList::EMPTY;
        let mut done = 0;
        loop {
            let start = done;
            while done - start < CHUNK && done + S::BYTES <= strengths.len() {
                let mut hole = transposers.0.columns(&holes[done..]);
                let mut board = transposers.1.columns(&boards[done..]);
                columns::sort(simd, &mut hole);
                columns::sort(simd, &mut board);
                if has_repeat(simd, &hole, &board) {
                    break;
                }
                flushes.add::<S>(done - start, flush_hands(simd, &hole, &board));
                let best = without_flushes(simd, &hole, &board);
                for (strength, best) in strengths[done..][..S::BYTES].iter_mut().zip(best) {
                    *strength = Strength::from_table(best as u16);
                }
                done += S::BYTES;
            }
            for at in flushes.take().map(|place| start + place) {
                let (hole, board) = (set(&holes[at]), set(&boards[at]));
                strengths[at] =
                    Strength::from_table(high::or_flush(strengths[at].get(), hole, board));
            }
            if done - start < CHUNK {
                return done;
            }
        }
    }
}

#[inline(always)]
fn has_repeat<S: Simd>(simd: S, sorted_hole: &[S::Vector], sorted_board: &[S::Vector]) -> bool {
    let mut repeats =
        simd.or(columns::repeats(simd, sorted_hole), columns::repeats(simd, sorted_board));
    for &held in sorted_hole {
        for &shared in sorted_board {
            repeats = simd.or(repeats, simd.equal(held, shared));
        }
    }
    simd.top_bits(repeats) != 0
}

/// A bit for each hand that has two cards of a suit of which the board has three.
#[inline(always)]
pub(crate) fn flush_hands<S: Simd>(simd: S, hole: &[S::Vector], board: &[S::Vector]) -> u64 {
    let (held, shared) =
        (columns::suit_counts(simd, hole, 2), columns::suit_counts(simd, board, 3));
    columns::reached(simd, simd.or(simd.and(held[0], shared[0]), simd.and(held[1], shared[1])))
}

/// The strength of each hand of a block, without a flush. The columns must be sorted.
#[inline(always)]
pub(crate) fn without_flushes<S: Simd, const N: usize, const B: usize>(
    simd: S,
    hole: &[S::Vector; N],
    board: &[S::Vector; B],
) -> [u32; MAX_BYTES] {
    let mut row = [simd.splat(0); 2];
    for (place, terms) in TERMS.iter().enumerate() {
        let cards = if place < B { board[place] } else { simd.splat(4 * NO_CARD) };
        row = add_wide(simd, row, terms.by_rank(simd, cards));
    }
    let (mut numbers, mut best) = (Numbers::default(), [0; MAX_BYTES]);
    numbers.set(simd, row);
    // Each step is a loop over the hands, so that all but the reads themselves are vector work.
    let starts = numbers.in_order().map(|row| u32::from(row) * OMAHA_ROW_BYTES as u32);
    for &[low, high] in twos(N) {
        // A pair's number is that of a sorted list of two ranks.
        let pair = simd.add(simd.quarter(hole[low]), simd.by_rank(TERMS[1].low, hole[high]));
        numbers.set(simd, simd.zip_bytes(pair, simd.splat(0)));
        let first_bits = numbers.in_order().map(|pair| u32::from(pair) * STRENGTH_BITS as u32);
        let mut words: [u32; MAX_BYTES] = from_fn(|hand| starts[hand] + first_bits[hand] / 8);
        // SAFETY: no rank is above an ace but `NO_CARD`, which has rows of its own. So the row and the
        // pair exist, and each row has room to read its last pair as four bytes.
        unsafe { simd.gather(&high::TABLE, &mut words) };
        for hand in 0..S::BYTES {
            let strength = words[hand] >> (first_bits[hand] % 8) & ((1 << STRENGTH_BITS) - 1);
            best[hand] = strength.max(best[hand]);
        }
    }
    best
}

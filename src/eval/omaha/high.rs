//! Omaha's high hand: the best of every two hole cards with every three of the board's.
//!
//! Without a flush only ranks matter. One table has a row for each board's ranks, and in it, for each
//! of the 91 pairs of hole ranks, the best hand with any three of the board. So four hole cards are the
//! greatest of six reads from one row. A flush is tried apart, in the one suit that can make it.
//!
//! For example, in the row of K-Q-8-4-3, A-K-K-2 is at its best at the pair K-K.
//!
//! A strength is packed into 13 bits, so a row is under three cache lines, and the rivers take 928 KB.

use crate::eval::keys::{NO_CARD, OMAHA_ROW_BYTES, STRENGTH_BITS, multiset_term, rank_pair};
use crate::eval::tables::STANDARD;
use crate::{Card, CardSet};

/// A flop or a turn has [`NO_CARD`] for the ranks that it lacks, so their rows come last.
const ROWS: usize = multiset_term(4, NO_CARD + 1);

pub(super) static TABLE: [u8; ROWS * OMAHA_ROW_BYTES] =
    *include_bytes!(concat!(env!("OUT_DIR"), "/omaha.bin"));

/// What each rank adds to its row's number, by its place among the sorted five.
pub(in crate::eval) const ROW_TERMS: [[u16; 16]; 5] = {
    let mut terms = [[0; 16]; 5];
    let mut at = 0;
    while at < 5 * 16 {
        terms[at / 16][at % 16] = multiset_term(at / 16, (at % 16) as u8) as u16;
        at += 1;
    }
    terms
};

/// Each choice of two of `cards` places, at most six.
#[inline(always)]
pub(super) const fn twos(cards: usize) -> &'static [[usize; 2]] {
    #[rustfmt::skip]
    const TWOS: &[[usize; 2]] = &[
        [0, 1], [0, 2], [1, 2], [0, 3], [1, 3], [2, 3], [0, 4], [1, 4], [2, 4], [3, 4],
        [0, 5], [1, 5], [2, 5], [3, 5], [4, 5],
    ];
    TWOS.split_at(cards * cards.saturating_sub(1) / 2).0
}

/// Two hole ranks, as the first bit of their strength in a row.
#[derive(Clone, Copy)]
pub(crate) struct Pair(u16);

/// By two ranks in either order.
static PAIRS: [[Pair; 16]; 16] = {
    let mut pairs = [[Pair(0); 16]; 16];
    let mut at = 0;
    while at < 13 * 13 {
        pairs[at / 13][at % 13] =
            Pair((rank_pair((at / 13) as u8, (at % 13) as u8) * STRENGTH_BITS) as u16);
        at += 1;
    }
    pairs
};

/// Each two of these ranks.
#[inline(always)]
pub(crate) fn pairs(ranks: &[u8]) -> impl Iterator<Item = Pair> {
    let rank = |at: usize| usize::from(ranks[at] % 16);
    twos(ranks.len()).iter().map(move |&[a, b]| PAIRS[rank(a)][rank(b)])
}

#[inline(always)]
fn read(row: &[u8; OMAHA_ROW_BYTES], Pair(first_bit): Pair) -> i32 {
    // SAFETY: every `Pair` comes from `PAIRS`, and a row has room to read the last of those as four
    // bytes. An array of bytes needs no alignment.
    let word = u32::from_le_bytes(unsafe { *row.as_ptr().add(usize::from(first_bit / 8)).cast() });
    (word >> (first_bit % 8)) as i32 & ((1 << STRENGTH_BITS) - 1)
}

/// The row of one board.
#[derive(Clone, Copy)]
pub(crate) struct Row(&'static [u8; OMAHA_ROW_BYTES]);

impl Row {
    /// The row of three to five ranks, lowest first.
    #[inline(always)]
    pub fn of(sorted: &[u8]) -> Self {
        let term = |place: usize| {
            ROW_TERMS[place][usize::from(sorted.get(place).unwrap_or(&NO_CARD) % 16)]
        };
        Self(&TABLE.as_chunks().0[usize::from((0..5).map(term).sum::<u16>())])
    }

    /// The best hand without a flush that any of these pairs of hole ranks makes.
    #[inline(always)]
    pub fn best(self, pairs: impl Iterator<Item = Pair>) -> u16 {
        // A greater of two floats needs no branch. Those of these bits are in the same order.
        const TWO: i32 = 2f32.to_bits() as i32;
        let strengths = pairs.map(|pair| f32::from_bits((read(self.0, pair) | TWO) as u32));
        strengths.fold(0.0, |best, next| if best > next { best } else { next }).to_bits() as u16
    }

    /// The row of three to five cards.
    #[inline(always)]
    pub fn of_board(board: CardSet) -> Self {
        #[inline(always)]
        fn sorted<const B: usize>(board: CardSet) -> [u8; B] {
            // An insertion sort with no branch.
            let mut ranks = board.rank_list::<B>();
            for round in 1..B {
                for at in (1..B).rev().filter(|&at| at <= round) {
                    (ranks[at - 1], ranks[at]) =
                        (ranks[at - 1].min(ranks[at]), ranks[at - 1].max(ranks[at]));
                }
            }
            ranks
        }
        match board.len() {
            3 => Self::of(&sorted::<3>(board)),
            4 => Self::of(&sorted::<4>(board)),
            _ => Self::of(&sorted::<5>(board)),
        }
    }

    /// The strength of four to six hole cards on `board`, whose row this is.
    #[inline(always)]
    pub fn strength(self, hole: CardSet, board: CardSet) -> u16 {
        let by_ranks = match hole.len() {
            4 => self.best(pairs(&hole.rank_list::<4>())),
            5 => self.best(pairs(&hole.rank_list::<5>())),
            _ => self.best(pairs(&hole.rank_list::<6>())),
        };
        or_flush(by_ranks, hole, board)
    }
}

/// The strength of four to six hole cards on a board of three to five, all distinct.
#[inline(always)]
pub(super) fn strength(hole: CardSet, board: CardSet) -> u16 {
    Row::of_board(board).strength(hole, board)
}

/// One board's best hand without a flush, for each two hole ranks.
pub(super) struct SharedBoard {
    cards: CardSet,
    /// A greater of two floats needs no branch, and these hold any strength exactly.
    by_ranks: [[f32; 16]; 16],
}

impl SharedBoard {
    pub fn new(board: CardSet) -> Self {
        let (row, mut by_ranks) = (Row::of_board(board), [[0.0; 16]; 16]);
        #[allow(clippy::needless_range_loop, reason = "it fills a symmetric matrix")]
        for high in 0..13 {
            for low in 0..=high {
                let best = row.best(pairs(&[low as u8, high as u8])).into();
                (by_ranks[low][high], by_ranks[high][low]) = (best, best);
            }
        }
        Self { cards: board, by_ranks }
    }

    #[inline(always)]
    pub fn strength<const N: usize>(&self, hole: &[Card; N]) -> u16 {
        let rank = |at: usize| usize::from(hole[at].index() / 4 % 16);
        let strengths = twos(N).iter().map(|&[a, b]| self.by_ranks[rank(a)][rank(b)]);
        let best = strengths.fold(0.0, |best, next| if best > next { best } else { next });
        or_flush(best as u16, hole.iter().copied().collect(), self.cards)
    }
}

/// The greater of `strength` and any flush.
#[inline(always)]
pub(crate) fn or_flush(strength: u16, hole: CardSet, board: CardSet) -> u16 {
    let Some(suit) = (hole.suits_with(2) & board.suits_with(3)).first() else { return strength };
    strength.max(flush(hole.ranks_in(suit), board.ranks_in(suit)))
}

/// The best flush from the ranks of one suit that are held and on the board, or 0.
#[inline(always)]
pub(crate) fn flush(held: u16, on_board: u16) -> u16 {
    let ace_low_too = (held | on_board) << 1 | (held | on_board) >> 12;
    if (1..5).fold(ace_low_too, |run, step| run & ace_low_too >> step) != 0 {
        return best_of_all_flushes(held, on_board);
    }
    // With no five in a row there is no straight flush, and the highest cards are the best.
    STANDARD.flush(highest(held, 2, 6) | highest(on_board, 3, 5))
}

fn best_of_all_flushes(held: u16, on_board: u16) -> u16 {
    let with_board = |two: u64| {
        super::subsets(on_board.into(), 3).map(move |three| STANDARD.flush((two | three) as u16))
    };
    super::subsets(held.into(), 2).flat_map(with_board).fold(0, u16::max)
}

/// The highest `keep` of at most `most` bits, or all of them if there are fewer. It has no branch.
#[inline(always)]
fn highest(bits: u16, keep: u32, most: u32) -> u16 {
    let count = bits.count_ones();
    (keep..most).fold(bits, |rest, size| rest & (rest - u16::from(count > size)))
}

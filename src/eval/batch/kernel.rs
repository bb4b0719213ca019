//! The batch kernel: a sorting network, and the combinatorial number system as a perfect hash.
//!
//! For a block of 16, 32 or 64 hands at once:
//!
//! 1. Transpose them into columns, and sort each hand's cards. A repeat is now next to its twin.
//! 2. With ranks r₀ ≤ r₁ ≤ …, the sum of C(rᵢ + i, i + 1) numbers the multisets of ranks without a
//!    gap. Each term is a 16-entry table, so it takes one byte shuffle for each of its two bytes.
//! 3. Read each strength from one table, at that index. The reads are scalar and run a block behind,
//!    so that the scalar and vector units are busy together.
//! 4. Count the suits, and list the 3% of hands that have a flush. They are fixed afterwards, which
//!    costs less than to collect every hand's flush in vectors.
//!
//! For example, 2-2-3-5-A has the ranks 0, 0, 1, 3 and 12, and the index
//! C(0, 1) + C(1, 2) + C(3, 3) + C(6, 4) + C(16, 5) = 0 + 0 + 1 + 15 + 4368.

use super::columns::{self, BITS, CHUNK, FlushList, Numbers, Transposer, WideTable, add_wide};
use crate::CardSet;
use crate::cpu::{Kernel, MAX_BYTES, Simd};
use crate::eval::keys::multiset_term;
use crate::eval::tables::Tables;
use crate::eval::{hand_key::KeyedCards, rules::Lowball};

/// How far ahead of the work the input is fetched, in bytes. The CPU's own prefetcher loses track
/// of it among the table's cache misses.
const PREFETCH_DISTANCE: usize = 2048;

/// The terms of the index, by a card's place in its sorted hand and then its rank.
pub(crate) const fn index_terms(lowest_rank: u8) -> [WideTable; 7] {
    let mut terms = [WideTable::new([0; 16]); 7];
    let mut place = 0;
    while place < 7 {
        let (mut by_rank, mut rank) = ([0; 16], lowest_rank);
        while rank < 13 {
            by_rank[rank as usize] = multiset_term(place, rank - lowest_rank) as u16;
            rank += 1;
        }
        terms[place] = WideTable::new(by_rank);
        place += 1;
    }
    terms
}

/// Ranks whole blocks up to the first with a bad hand. Its output is the number of hands ranked.
///
/// The hands are bytes, which it checks, so that another language's array can be ranked in place.
pub(super) struct Batch<'a, const N: usize> {
    pub tables: &'static Tables,
    pub hands: &'a [[u8; N]],
    pub strengths: &'a mut [u16],
}

impl<const N: usize> Kernel for Batch<'_, N> {
    type Output = usize;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> usize {
        let transposer = Transposer::<S, N>::new(simd);
        let (tables, mut flushes) = (self.tables, FlushList::EMPTY);
        let mut done = 0;
        for (hands, strengths) in self.hands.chunks(CHUNK).zip(self.strengths.chunks_mut(CHUNK)) {
            let mut indices = Indices::<N>::new(tables);
            // The first block has none behind it, so its reads go to waste.
            let mut behind = &mut [0; MAX_BYTES][..S::BYTES];
            let mut ranked = 0;
            let blocks = hands.chunks_exact(S::BYTES).zip(strengths.chunks_exact_mut(S::BYTES));
            for (block, strengths) in blocks {
                for line in (0..S::BYTES * N).step_by(64) {
                    simd.prefetch(
                        block.as_ptr().cast::<u8>().wrapping_add(PREFETCH_DISTANCE + line),
                    );
                }
                // The reads are spread among the vector steps, in the order that timed best.
                indices.read_lane::<S>(2, behind);
                let mut cards = transposer.columns_of_numbers(block.as_flattened());
                indices.read_lane::<S>(3, behind);
                columns::sort(simd, &mut cards);
                if has_bad_hand(simd, tables, &cards) {
                    break;
                }
                indices.read_lane::<S>(0, behind);
                if tables.rules.lowball != Some(Lowball::AceToFive) {
                    flushes.add::<S>(ranked, flush_hands(simd, &cards));
                }
                indices.read_lane::<S>(1, behind);
                indices.set(simd, &cards);
                behind = strengths;
                ranked += S::BYTES;
            }
            indices.read::<S>(behind);
            let cards =
                |place: usize| hands[place].iter().fold(0, |set, &it| set | BITS[usize::from(it)]);
            if tables.rules.lowball.is_some() {
                flushes
                    .take()
                    .for_each(|at| strengths[at] = tables.best(KeyedCards::of(CardSet(cards(at)))));
            }
            for place in flushes.take() {
                // The other suits are too short to have a strength.
                let in_suit = |suit: u32| tables.flush((cards(place) >> (16 * suit)) as u16);
                strengths[place] = in_suit(0) | in_suit(1) | in_suit(2) | in_suit(3);
            }
            done += ranked;
            if ranked < CHUNK {
                break;
            }
        }
        done
    }
}

/// Whether any sorted hand repeats a card, or has one that the deck lacks.
#[inline(always)]
fn has_bad_hand<S: Simd>(simd: S, tables: &Tables, sorted: &[S::Vector]) -> bool {
    // A card below the deck makes this negative.
    let lowest = simd.add(sorted[0], simd.splat((4 * tables.rules.lowest_rank).wrapping_neg()));
    simd.top_bits(simd.or(columns::bad_hands(simd, sorted), lowest)) != 0
}

/// A bit for each hand that has five cards of one suit.
#[inline(always)]
pub(crate) fn flush_hands<S: Simd>(simd: S, cards: &[S::Vector]) -> u64 {
    let [first, second] = columns::suit_counts(simd, cards, 5);
    columns::reached(simd, simd.or(first, second))
}

/// A block's places in the table of `N` sorted ranks. Every one is within that table.
#[derive(Clone, Copy)]
pub(crate) struct Indices<const N: usize> {
    table: &'static [u16],
    terms: &'static [WideTable; 7],
    indices: Numbers,
}

impl<const N: usize> Indices<N> {
    #[inline(always)]
    pub fn new(tables: &'static Tables) -> Self {
        assert!(!tables.by_sorted_ranks[N - 5].is_empty(), "badugi has a kernel of its own");
        Self {
            table: tables.by_sorted_ranks[N - 5],
            terms: tables.index_terms,
            indices: Numbers::default(),
        }
    }

    #[inline(always)]
    pub fn set<S: Simd>(&mut self, simd: S, sorted: &[S::Vector; N]) {
        let terms = self.terms;
        // The first two terms add up within a byte.
        let first = simd.by_rank(terms[0].low, sorted[0]);
        let second = simd.by_rank(terms[1].low, sorted[1]);
        let mut sum = simd.zip_bytes(simd.add(first, second), simd.splat(0));
        for place in 2..N {
            sum = add_wide(simd, sum, terms[place].by_rank(simd, sorted[place]));
        }
        self.indices.set(simd, sum);
    }

    /// The strength that one of the block's hands has without a flush.
    #[inline(always)]
    fn strength(&self, hand: usize) -> u16 {
        // SAFETY: whatever the cards, no term is greater than an ace's, and the table runs up to the
        // sum of those.
        unsafe { *self.table.get_unchecked(self.indices.get(hand)) }
    }

    /// Reads the 16 hands of one lane, if the vector has that lane. A loop this short is unrolled,
    /// which turns each index's address into a constant.
    #[inline(always)]
    fn read_lane<S: Simd>(&self, lane: usize, out: &mut [u16]) {
        #[allow(clippy::needless_range_loop, reason = "it indexes the block too")]
        for hand in 16 * lane..S::BYTES.min(16 * lane + 16) {
            out[hand] = self.strength(hand);
        }
    }

    #[inline(always)]
    pub fn read<S: Simd>(&self, out: &mut [u16]) {
        self.read_lane::<S>(0, out);
        self.read_lane::<S>(1, out);
        self.read_lane::<S>(2, out);
        self.read_lane::<S>(3, out);
    }
}

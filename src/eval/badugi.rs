//! Badugi: the most cards with no rank or suit twice, and then the lowest.
//!
//! With four cards sorted, all that matters is their ranks and which of them share a suit. That is
//! 1,820 lists of ranks times 15 patterns of suits, so a hand is one read. For example, 2s 2h 3h As and
//! 2c 2d 3d Ac have one entry: the two cards A-2.

use super::batch::columns::{self, Numbers, Transposer, WideTable, add_wide};
use super::keys::{FOUR_RANKS, SUIT_PATTERNS};
use super::omaha::{high::ROW_TERMS, subsets};
use crate::cpu::{Kernel, Simd};
use crate::{Card, CardSet, Suit};

pub(super) mod generated {
    include!(concat!(env!("OUT_DIR"), "/badugi.rs"));
}

/// The strength of one to four cards.
#[inline]
pub(super) fn strength(cards: CardSet) -> u16 {
    if cards.len() < 4 {
        let all_play = |it: &CardSet| Suit::ALL.iter().all(|&suit| it.of_suit(suit).len() < 2);
        let choices = (1..4).flat_map(|size| subsets(cards.0, size)).map(CardSet).filter(all_play);
        return choices.map(|it| generated::BY_RANKS[usize::from(it.ranks())]).fold(0, u16::max);
    }
    let mut each = cards.unordered().map(Card::index);
    let mut sorted = [0; 4].map(|_| each.next().unwrap_or_default());
    for [low, high] in [[0, 2], [1, 3], [0, 1], [2, 3], [1, 2]] {
        (sorted[low], sorted[high]) =
            (sorted[low].min(sorted[high]), sorted[low].max(sorted[high]));
    }
    let ranks: u16 = (0..4).map(|at| ROW_TERMS[at][usize::from(sorted[at] / 4)]).sum();
    let suits: u8 = (1..4).map(|at| ((sorted[at] ^ sorted[0]) % 4) << (2 * at - 2)).sum();
    generated::BY_PATTERN
        [usize::from(SUIT_PATTERNS[usize::from(suits)]) * FOUR_RANKS + usize::from(ranks)]
}

/// Ranks whole blocks up to the first with a bad hand. Its output is the number of hands ranked.
pub(super) struct Batch<'a> {
    pub hands: &'a [[u8; 4]],
    pub strengths: &'a mut [u16],
}

impl Kernel for Batch<'_> {
    type Output = usize;

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) -> usize {
        let starts = WideTable::new(core::array::from_fn(|it| (it * FOUR_RANKS) as u16));
        let patterns = core::array::from_fn(|part| SUIT_PATTERNS.as_chunks().0[part]);
        let (transposer, mut indices, mut done) =
            (Transposer::<S, 4>::new(simd), Numbers::default(), 0);
        let blocks =
            self.hands.chunks_exact(S::BYTES).zip(self.strengths.chunks_exact_mut(S::BYTES));
        for (block, strengths) in blocks {
            let mut cards = transposer.columns_of_numbers(block.as_flattened());
            columns::sort(simd, &mut cards);
            if simd.top_bits(columns::bad_hands(simd, &cards)) != 0 {
                break;
            }
            // Each later card's suit and the first's make four bits, which look up their XOR.
            const XORS: [u8; 16] = [0, 1, 2, 3, 1, 0, 3, 2, 2, 3, 0, 1, 3, 2, 1, 0];
            let first = simd.shuffle_low_bits(
                simd.broadcast(core::array::from_fn(|it| it as u8 % 4 * 4)),
                cards[0],
            );
            let mut suits = simd.splat(0);
            for (at, &later) in cards[1..].iter().enumerate() {
                let both = simd.or(first, simd.and(later, simd.splat(3)));
                suits = simd
                    .or(suits, simd.shuffle(simd.broadcast(XORS.map(|it| it << (2 * at))), both));
            }
            let pattern = simd.look_up(&patterns, suits);
            let mut sum = simd.zip_bytes(
                simd.shuffle(simd.broadcast(starts.low), pattern),
                simd.shuffle(simd.broadcast(starts.high), pattern),
            );
            for (terms, cards) in super::omaha::kernel::TERMS.iter().zip(cards) {
                sum = add_wide(simd, sum, terms.by_rank(simd, cards));
            }
            indices.set(simd, sum);
            for (hand, strength) in strengths.iter_mut().enumerate() {
                *strength = generated::BY_PATTERN[indices.get(hand)];
            }
            done += S::BYTES;
        }
        done
    }
}

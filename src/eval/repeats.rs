//! Finds out whether one hand repeats a card.

use crate::Card;

/// Whether two of five to eight cards are the same.
#[inline(always)]
pub(super) fn has_repeat<const N: usize>(cards: &[Card; N]) -> bool {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    // SAFETY: the `cfg` above says that every CPU of this target has SSE2.
    return unsafe { sse2::has_repeat(cards) };
    #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
    portable(cards)
}

/// A sum of bits differs from their union exactly when one comes twice.
#[cfg(any(test, not(all(target_arch = "x86_64", target_feature = "sse2"))))]
#[inline(always)]
fn portable<const N: usize>(cards: &[Card; N]) -> bool {
    let bits = cards.map(|card| 1u64 << card.index());
    bits.iter().sum::<u64>() != bits.iter().fold(0, |union, bit| union | bit)
}

#[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
mod sse2 {
    use core::arch::x86_64::*;

    use crate::Card;

    /// Lays the first four and the last four cards in a ring of eight bytes, and compares the
    /// ring with itself turned by one, two, three and four places.
    #[inline]
    #[target_feature(enable = "sse2")]
    pub fn has_repeat<const N: usize>(cards: &[Card; N]) -> bool {
        let four = |from: usize| {
            _mm_cvtsi32_si128(i32::from_le_bytes([0, 1, 2, 3].map(|at| cards[from + at].index())))
        };
        let ring = _mm_unpacklo_epi32(four(0), four(N - 4));
        let twice = _mm_unpacklo_epi64(ring, ring);
        let by_0_and_2 = _mm_shufflehi_epi16::<0b00_11_10_01>(twice);
        let by_3 = _mm_shuffle_epi32::<0b01_00_01_00>(_mm_srli_si128::<3>(twice));
        let by_4 = _mm_shuffle_epi32::<0b00_01_00_01>(ring);
        let odd = _mm_movemask_epi8(_mm_cmpeq_epi8(by_0_and_2, by_3));
        let even = _mm_movemask_epi8(_mm_cmpeq_epi8(by_0_and_2, by_4));
        odd != const { self_matches(N, 3) } || even != const { self_matches(N, 4) }
    }

    /// The lanes in which a card meets itself, as the two fours overlap.
    const fn self_matches(cards: usize, turn: usize) -> i32 {
        let in_ring = [0, 1, 2, 3, cards - 4, cards - 3, cards - 2, cards - 1];
        let (mut lanes, mut lane) = (0, 0);
        while lane < 16 {
            if in_ring[(lane + lane / 8 * 2) % 8] == in_ring[(lane + turn) % 8] {
                lanes |= 1 << lane;
            }
            lane += 1;
        }
        lanes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check<const N: usize>() {
        let distinct: [Card; N] = core::array::from_fn(|at| Card::ALL[7 * at]);
        assert!(!has_repeat(&distinct) && !portable(&distinct));
        for first in 0..N {
            for second in 0..first {
                let mut cards = distinct;
                cards[first] = cards[second];
                assert!(has_repeat(&cards) && portable(&cards), "{cards:?}");
            }
        }
    }

    #[test]
    fn a_repeat_is_found_in_any_two_places() {
        check::<5>();
        check::<6>();
        check::<7>();
    }
}

//! Finds out whether one hand repeats a card.

use crate::Card;

/// Whether two of five to eight cards are the same.
#[inline(always)]
pub(super) fn has_repeat<const N: usize>(cards: &[Card; N]) -> bool {
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    return sse2::has_repeat(cards);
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
    use core::arch::asm;

    use crate::Card;

    /// Lays the first four and the last four cards in a ring of eight bytes, and compares the
    /// ring with itself turned by one, two, three and four places.
    ///
    /// Given intrinsics, the compiler rebuilds the loads and shuffles at three times the cost.
    #[inline(always)]
    pub fn has_repeat<const N: usize>(cards: &[Card; N]) -> bool {
        const { assert!(4 <= N && N <= 8) };
        let matches: i32;
        // SAFETY: this target has SSE2, and both four-byte loads lie within `cards`.
        unsafe {
            asm!(
                "movd {ring}, [{cards}]",
                "movd {by_3}, [{cards} + {last_four}]",
                "punpckldq {ring}, {by_3}",
                "pshufd {by_3}, {ring}, 0x44",
                "pshufhw {by_0_and_2}, {by_3}, 0x39",
                "psrldq {by_3}, 3",
                "punpcklqdq {by_3}, {by_3}",
                "pshufd {ring}, {ring}, 0x11",
                "pcmpeqb {by_3}, {by_0_and_2}",
                "pcmpeqb {ring}, {by_0_and_2}",
                "por {ring}, {by_3}",
                "pmovmskb {matches:e}, {ring}",
                cards = in(reg) cards,
                last_four = const N - 4,
                ring = out(xmm_reg) _,
                by_3 = out(xmm_reg) _,
                by_0_and_2 = out(xmm_reg) _,
                matches = lateout(reg) matches,
                options(pure, readonly, nostack, preserves_flags),
            );
        }
        // A card that meets itself hides its lane, but it is in the ring twice, and meets the rest.
        matches != const { self_matches(N, 3) | self_matches(N, 4) }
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

//! One hand's cards in two words, in which it is checked for a repeat.

use crate::Card;

/// The first four cards and the last four of five to eight, a byte each. The two may overlap.
#[derive(Clone, Copy)]
pub(super) struct Packed<const N: usize>([u32; 2]);

impl<const N: usize> Packed<N> {
    #[inline(always)]
    pub fn new(cards: &[Card; N]) -> Self {
        const { assert!(4 < N && N <= 8) };
        Self([0, N - 4].map(|from| {
            // SAFETY: a card is one byte, and the four from `from` on lie within `cards`.
            u32::from_le(unsafe { cards.as_ptr().add(from).cast::<u32>().read_unaligned() })
        }))
    }

    /// The cards' numbers.
    #[cfg(any(test, not(all(target_arch = "x86_64", target_feature = "sse2"))))]
    #[inline(always)]
    pub fn indices(self) -> [u8; N] {
        let [first, last] = self.0;
        core::array::from_fn(
            |at| if at < 4 { first >> (8 * at) } else { last >> (8 * (at + 4 - N)) } as u8,
        )
    }

    /// Adding to every byte at once sets its top bit just if it is at least `index`.
    #[inline(always)]
    pub fn has_card_below(self, index: u8) -> bool {
        let [first, last] = self.0.map(|word| word + u32::from(0x80 - index) * 0x0101_0101);
        index > 0 && !(first & last) & 0x8080_8080 != 0
    }

    #[inline(always)]
    pub fn has_repeat(self) -> bool {
        #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
        return self.has_repeat_sse2();
        #[cfg(not(all(target_arch = "x86_64", target_feature = "sse2")))]
        self.has_repeat_portable()
    }

    /// A sum of bits differs from their union exactly when one comes twice.
    #[cfg(any(test, not(all(target_arch = "x86_64", target_feature = "sse2"))))]
    #[inline(always)]
    fn has_repeat_portable(self) -> bool {
        let bits = self.indices().map(|index| 1u64 << index);
        bits.iter().sum::<u64>() != bits.iter().fold(0, |union, bit| union | bit)
    }

    /// Lays the eight bytes in a ring, and compares it with itself turned by one to four places.
    /// Given intrinsics, the compiler rebuilds these shuffles at twice the cost. With the portable
    /// form, a run of single calls takes twice as long.
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    #[inline(always)]
    fn has_repeat_sse2(self) -> bool {
        let matches: i32;
        // SAFETY: this target has SSE2, and the code touches only its own registers.
        unsafe {
            core::arch::asm!(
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
                ring = inout(xmm_reg) self.0[0] => _,
                by_3 = inout(xmm_reg) self.0[1] => _,
                by_0_and_2 = out(xmm_reg) _,
                matches = lateout(reg) matches,
                options(pure, nomem, nostack, preserves_flags),
            );
        }
        // Where the fours overlap a card meets itself, and hides that lane. But it is in the ring
        // twice, so it still meets every other card.
        matches
            != const {
                let ring = [0, 1, 2, 3, N - 4, N - 3, N - 2, N - 1];
                let (mut lanes, mut lane) = (0, 0);
                while lane < 16 {
                    let card = ring[(lane + lane / 8 * 2) % 8];
                    if card == ring[(lane + 3) % 8] || card == ring[(lane + 4) % 8] {
                        lanes |= 1 << lane;
                    }
                    lane += 1;
                }
                lanes
            }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn check<const N: usize>() {
        let has_repeat = |cards: &[Card; N]| {
            [Packed::new(cards).has_repeat(), Packed::new(cards).has_repeat_portable()]
        };
        let distinct: [Card; N] = core::array::from_fn(|at| Card::ALL[7 * at]);
        assert_eq!(Packed::new(&distinct).indices(), distinct.map(Card::index));
        assert_eq!(has_repeat(&distinct), [false; 2]);
        for first in 0..N {
            for second in 0..first {
                let mut cards = distinct;
                cards[first] = cards[second];
                assert_eq!(has_repeat(&cards), [true; 2], "{cards:?}");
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

//! Deals many hands side by side, so that keeping their cards distinct is vector work.
//!
//! A deal's card `i` is first a number below `deck − i`: its place among the cards not yet dealt.
//! To turn these into places in the whole deck takes only comparisons, and so no shuffled deck in
//! memory for each draw to wait on.

use super::dice::{Dice, take_below};

pub(super) const LANES: usize = 64;

/// Row `i` has card `i` of each deal.
pub(super) type Rows = [[u8; LANES]];

/// Fills the rows after the first `given` with places in a deck of `size` cards. In each lane they
/// are uniform among the places that differ from each other, and from the given ones.
#[inline(always)]
pub(super) fn deal(rows: &mut Rows, given: usize, size: usize, dice: &mut Dice) {
    for first in 0..given {
        let (earlier, later) = rows[..given].split_at_mut(first + 1);
        for row in later {
            *row = std::array::from_fn(|lane| {
                row[lane] - u8::from(row[lane] as i8 > earlier[first][lane] as i8)
            });
        }
    }
    for (dealt, row) in rows.iter_mut().enumerate().skip(given) {
        for five in row[..60].as_chunks_mut::<5>().0 {
            let mut bits = dice.bits();
            five.iter_mut().for_each(|place| *place = take_below(&mut bits, size - dealt) as u8);
        }
        let mut bits = dice.bits();
        row[60..].iter_mut().for_each(|place| *place = take_below(&mut bits, size - dealt) as u8);
    }
    for first in (0..rows.len()).rev() {
        let (earlier, later) = rows.split_at_mut(first + 1);
        let earlier = earlier[first];
        for row in later {
            *row = std::array::from_fn(|lane| {
                row[lane].wrapping_add(u8::from(row[lane] as i8 >= earlier[lane] as i8))
            });
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashMap;

    use super::*;
    use crate::cpu;

    #[test]
    fn every_order_of_the_other_cards_is_equally_likely_on_every_back_end() {
        for back_end in cpu::back_ends() {
            let (mut dice, mut counts) = (Dice::new(1, 0), HashMap::new());
            for _ in 0..1500 {
                let mut rows = [[4; LANES], [1; LANES], [0; LANES], [0; LANES], [0; LANES]];
                cpu::vectorised(
                    back_end,
                    #[inline(always)]
                    || deal(&mut rows, 2, 6, &mut dice),
                );
                (0..LANES)
                    .for_each(|lane| *counts.entry(rows.map(|row| row[lane])).or_insert(0) += 1);
            }
            assert_eq!(counts.len(), 4 * 3 * 2);
            for (cards, count) in counts {
                assert!(
                    cards[..2] == [4, 1]
                        && (1..5).all(|at| cards[at] < 6 && !cards[..at].contains(&cards[at]))
                );
                assert!((3750..4250).contains(&count), "{cards:?} came {count} times");
            }
        }
    }
}

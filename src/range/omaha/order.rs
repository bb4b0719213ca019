//! The order behind percentages: four-card hands by their equity against a random hand.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use crate::{Card, CardSet, Suit};

/// One hand of each class, best first, as `examples/omaha_order.rs` writes them.
static ORDER: &[u8] = include_bytes!("../../../data/omaha-order.bin");
const BYTES_PER_HAND: usize = 3;
const BITS_PER_CARD: usize = 6;

pub(super) const HOLE_CARDS: usize = 4;
const ALL_HANDS: f64 = 270_725.0;

/// The ranks held in each suit, sorted, which is the same for hands that differ only by permutation
/// suits.
type Class = [u16; 4];

fn class(hand: CardSet) -> Class {
    let mut class = Suit::ALL.map(|suit| hand.ranks_in(suit));
    class.sort_unstable();
    class
}

/// The number of hands in a class: the distinct orders of its four suits.
fn size(class: Class) -> usize {
    let orders = |suits: usize| (1..=suits).product::<usize>();
    orders(class.len()) / class.chunk_by(u16::eq).map(|run| orders(run.len())).product::<usize>()
}

/// Where the middle of a four-card hand's class lies among all hands, in percent from the best. So
/// a class is within a percentage if more than half of its hands are.
pub(super) fn percentile(hand: CardSet) -> f64 {
    static PERCENTILES: LazyLock<FxHashMap<Class, f64>> = LazyLock::new(|| {
        let mut better_hands = 0.0;
        let entry = |&[low, middle, high]: &[u8; BYTES_PER_HAND]| {
            let packed = u32::from_le_bytes([low, middle, high, 0]) as usize;
            let card = |at| Card::ALL[(packed >> (at * BITS_PER_CARD)) % (1 << BITS_PER_CARD)];
            let class = class((0..HOLE_CARDS).map(card).collect());
            let hands = size(class) as f64;
            better_hands += hands;
            (class, 100.0 * (better_hands - hands / 2.0) / ALL_HANDS)
        };
        ORDER.as_chunks().0.iter().map(entry).collect()
    });
    PERCENTILES[&class(hand)]
}

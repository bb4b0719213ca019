//! An additive hand key: one word that sums up a hand, and grows by one addition a card.
//!
//! Each card has a fixed number, and a hand's key is the sum of its cards' numbers plus a constant.
//! The word is really several counters side by side, which one addition updates together:
//!
//! ```text
//! bit 63   60 59   56 55    48 47  44 43  40 39  36 35  32 31                 0
//!     | size  | size  | unused |  s   |  h   |  d   |  c   |      rank key      |
//!     from 11  from 1           the cards of each suit, from 3   see `keys.rs`
//! ```
//!
//! Each counter starts where the card that matters flips its top bit, so a test is one `AND`:
//!
//! - A suit counts from 3, so its fifth card makes 8: a flush.
//! - The lower size counts from 1, so the seventh card makes 8: the hand is full.
//! - The upper size counts from 11, so the fifth card wraps it to 0: there are enough cards to rank.
//!
//! For example, the top half of the key of `As Ks Qs Js 2d` is `0x06_00_7343`: five cards, of which
//! four are spades and one a diamond. `Ts` makes it `0x17_00_8343`, and the 8 is the flush.

use super::keys;
use crate::{Card, CardSet, Suit};

/// The additive key of up to seven cards.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct HandKey(u64);

const SUITS_SHIFT: usize = 32;
/// One in each suit's counter.
const EACH_SUIT: u64 = 0x1111 << SUITS_SHIFT;
const SUIT_START: u64 = 8 - 5;
const FLUSH_BITS: u64 = 8 * EACH_SUIT;

const LOWER_SIZE: u64 = 1 << 56;
const UPPER_SIZE: u64 = 1 << 60;
const SEVEN_CARDS: u64 = 8 * LOWER_SIZE;
const FEWER_THAN_FIVE: u64 = 8 * UPPER_SIZE;

/// What each card adds. Any byte is in bounds, which saves a check.
static STEPS: [u64; 256] = added_to(0);

/// The key of each card alone, which saves an addition.
static ALONE: [u64; 256] = added_to(HandKey::EMPTY.0);

/// What two cards add, by their bytes. Only 21 KB of it is ever read.
static PAIR_STEPS: [u64; 52 * 256] = {
    let (single, mut steps, mut at) = (added_to(0), [0; 52 * 256], 0);
    while at < steps.len() {
        steps[at] = single[at / 256] + single[at % 256];
        at += 1;
    }
    steps
};

const fn added_to(start: u64) -> [u64; 256] {
    let mut steps = [start; 256];
    let mut index = 0;
    while index < 52 {
        let suit_count = 1 << (SUITS_SHIFT + index % 4 * 4);
        steps[index] +=
            keys::rank_key(index as u8 / 4) as u64 | suit_count | LOWER_SIZE | UPPER_SIZE;
        index += 1;
    }
    steps
}

impl HandKey {
    pub const EMPTY: Self = Self(11 * UPPER_SIZE + LOWER_SIZE + SUIT_START * EACH_SUIT);

    /// The key of some cards, two at a time.
    #[inline(always)]
    pub fn of<const N: usize>(cards: &[Card; N]) -> Self {
        let (pairs, odd) = Card::indices(cards).as_chunks();
        let start = odd.first().map_or(Self::EMPTY.0, |&last| ALONE[usize::from(last)]);
        // SAFETY: neither byte is above 51, and the table runs up to two of those.
        let step =
            |&pair| unsafe { *PAIR_STEPS.get_unchecked(usize::from(u16::from_le_bytes(pair))) };
        Self(pairs.iter().map(step).fold(start, u64::wrapping_add))
    }

    #[inline(always)]
    pub fn with(self, card: Card) -> Self {
        Self(self.0.wrapping_add(STEPS[usize::from(card.index())]))
    }

    #[inline(always)]
    pub fn join(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0.wrapping_sub(Self::EMPTY.0)))
    }

    /// The part that indexes the tables.
    #[inline(always)]
    pub const fn rank_key(self) -> u32 {
        self.0 as u32
    }

    #[inline(always)]
    pub const fn len(self) -> usize {
        ((self.rank_key() >> 16) / keys::ROWS_PER_SIZE) as usize
    }

    /// The number of cards of one suit.
    #[inline(always)]
    pub const fn suited(self, suit: Suit) -> usize {
        (self.0 >> (SUITS_SHIFT + 4 * suit as usize) & 15) as usize - SUIT_START as usize
    }

    #[inline(always)]
    pub const fn is_full(self) -> bool {
        self.0 & SEVEN_CARDS != 0
    }

    /// Whether these are five cards or more without a flush: one test for the common case.
    #[inline(always)]
    pub fn is_non_flush_hand(self) -> bool {
        self.0 & (FLUSH_BITS | FEWER_THAN_FIVE) == 0
    }

    #[inline(always)]
    pub fn has_flush(self) -> bool {
        self.0 & FLUSH_BITS != 0
    }

    /// The first suit of which there are at least `count` cards, at most five.
    #[inline(always)]
    pub fn suit_with(self, count: usize) -> Option<Suit> {
        let suits = (self.0 + (5 - count as u64) * EACH_SUIT) & FLUSH_BITS;
        Suit::from_index((suits >> SUITS_SHIFT).trailing_zeros() as u8 / 4)
    }

    /// The rank bits of the flush suit among `cards`, which this key sums and which have a flush.
    #[inline(always)]
    pub fn flush_ranks(self, cards: CardSet) -> u16 {
        // The bit is number 35 + 4 × suit, so four times that, masked, is 16 × suit.
        let suit_bit = (self.0 & FLUSH_BITS).trailing_zeros();
        (cards.0 >> ((suit_bit * 4) & 48)) as u16
    }
}

/// Some cards with their key, for code that knows them to be distinct and so checks nothing.
#[derive(Clone, Copy)]
pub(crate) struct KeyedCards {
    pub set: CardSet,
    pub key: HandKey,
}

impl KeyedCards {
    pub const EMPTY: Self = Self { set: CardSet::EMPTY, key: HandKey::EMPTY };

    #[inline(always)]
    pub fn of(set: CardSet) -> Self {
        Self { set, key: set.unordered().fold(HandKey::EMPTY, HandKey::with) }
    }

    #[inline(always)]
    pub fn with(self, card: Card) -> Self {
        Self { set: self.set | card.into(), key: self.key.with(card) }
    }

    #[inline(always)]
    pub fn join(self, other: Self) -> Self {
        Self { set: self.set | other.set, key: self.key.join(other.key) }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_counters_are_where_the_diagram_says() {
        let top_half = |text: &str| KeyedCards::of(text.parse().unwrap()).key.0 >> 32;
        assert_eq!(top_half("As Ks Qs Js 2d"), 0x0600_7343);
        assert_eq!(top_half("As Ks Qs Js 2d Ts"), 0x1700_8343);
    }
}

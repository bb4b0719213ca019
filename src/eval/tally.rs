//! The one-word summary of a hand, which grows by one addition a card.

use super::keys;
use crate::{Card, CardSet, Suit};

/// The rank key in the low half, then four bits for each suit's count, and two counts of all the
/// cards in the top byte. Each count starts where the card that matters flips its top bit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Tally(u64);

const SUITS_SHIFT: usize = 32;
const FLUSH_BITS: u64 = 0x8888 << SUITS_SHIFT;
const SEVEN_CARDS: u64 = 1 << 59;
const FEWER_THAN_FIVE: u64 = 1 << 63;

/// What each card adds. Any byte is in bounds, which spares a check.
static STEPS: [u64; 256] = added_to(0);

/// The tally of each card alone, which spares an addition.
static ALONE: [u64; 256] = added_to(Tally::EMPTY.0);

const fn added_to(start: u64) -> [u64; 256] {
    let mut steps = [start; 256];
    let mut index = 0;
    while index < 52 {
        let suit_count = 1 << (SUITS_SHIFT + index % 4 * 4);
        steps[index] += keys::rank_key(index as u8 / 4) as u64 | suit_count | 0x11 << 56;
        index += 1;
    }
    steps
}

impl Tally {
    pub const EMPTY: Self = Self(0xB1 << 56 | 0x3333 << SUITS_SHIFT);

    /// The tally of the cards with these numbers.
    #[inline(always)]
    pub fn of<const N: usize>(indices: [u8; N]) -> Self {
        let add = |sum: u64, &index: &u8| sum.wrapping_add(STEPS[usize::from(index)]);
        Self(indices[1..].iter().fold(ALONE[usize::from(indices[0])], add))
    }

    #[inline(always)]
    pub fn with(self, card: Card) -> Self {
        Self(self.0.wrapping_add(STEPS[usize::from(card.index())]))
    }

    #[inline(always)]
    pub fn join(self, other: Self) -> Self {
        Self(self.0.wrapping_add(other.0.wrapping_sub(Self::EMPTY.0)))
    }

    #[inline(always)]
    pub const fn key(self) -> u32 {
        self.0 as u32
    }

    #[inline(always)]
    pub const fn len(self) -> usize {
        ((self.key() >> 16) / keys::ROWS_PER_SIZE) as usize
    }

    #[inline(always)]
    pub const fn suited(self, suit: Suit) -> usize {
        (self.0 >> (SUITS_SHIFT + 4 * suit as usize) & 15) as usize - 3
    }

    #[inline(always)]
    pub const fn is_full(self) -> bool {
        self.0 & SEVEN_CARDS != 0
    }

    /// Whether these are five cards or more without a flush: one test for the common case.
    #[inline(always)]
    pub fn is_unsuited_hand(self) -> bool {
        self.0 & (FLUSH_BITS | FEWER_THAN_FIVE) == 0
    }

    #[inline(always)]
    pub fn has_flush(self) -> bool {
        self.0 & FLUSH_BITS != 0
    }

    /// Whether `more` cards, at most four, could make a flush of this hand of at most seven.
    #[inline(always)]
    pub fn could_flush_with(self, more: u64) -> bool {
        Self(self.0 + ((0x1111 * more) << SUITS_SHIFT)).has_flush()
    }

    /// All the cards of each suit in which these, `other` and `more` cards come to between five
    /// and twelve.
    #[inline(always)]
    pub fn suits_reaching_five(self, other: Self, more: usize) -> CardSet {
        // The keys are left out: those of eight cards would carry into the count of clubs.
        let counts =
            (self.0 >> SUITS_SHIFT) + (other.0 >> SUITS_SHIFT) - 0x3333 + 0x1111 * more as u64;
        // Two steps spread the four bits to the foot of each suit's sixteen.
        let bits = (counts >> 3) & 0x1111;
        let halves = (bits | bits << 24) & 0x0000_0011_0000_0011;
        let feet = (halves | halves << 12) & 0x0001_0001_0001_0001;
        CardSet(feet * 0x1FFF)
    }

    /// The rank bits of the flush suit among `cards`, which this tally sums and which have a flush.
    #[inline(always)]
    pub fn flush_ranks(self, cards: CardSet) -> u16 {
        let suit_bit = (self.0 & FLUSH_BITS).trailing_zeros();
        (cards.0 >> ((suit_bit * 4) & 48)) as u16
    }
}

/// Some cards with their tally, for code that knows them to be distinct and so checks nothing.
#[derive(Clone, Copy)]
pub(crate) struct Cards {
    pub set: CardSet,
    pub tally: Tally,
}

impl Cards {
    pub const EMPTY: Self = Self { set: CardSet::EMPTY, tally: Tally::EMPTY };

    #[inline(always)]
    pub fn of(set: CardSet) -> Self {
        Self { set, tally: set.unordered().fold(Tally::EMPTY, Tally::with) }
    }

    #[inline(always)]
    pub fn with(self, card: Card) -> Self {
        Self { set: self.set | card.into(), tally: self.tally.with(card) }
    }

    #[inline(always)]
    pub fn join(self, other: Self) -> Self {
        Self { set: self.set | other.set, tally: self.tally.join(other.tally) }
    }
}

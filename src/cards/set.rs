//! A set of cards in one word.

use core::ops::{BitAnd, BitOr, Not, Sub};
use core::{fmt, iter, str::FromStr};

use super::{Card, CardError, Rank, Suit, parse_cards};

/// A set of cards. It prints highest first, and parses from any card text without a repeat.
///
/// ```
/// use riverrank::CardSet;
///
/// let board: CardSet = "2h 7h 9c".parse()?;
/// assert_eq!(board.to_string(), "9c7h2h");
/// assert_eq!((!board).len(), 49);
/// assert!("2h 2h".parse::<CardSet>().is_err());
/// # Ok::<(), riverrank::CardError>(())
/// ```
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
// Sixteen bits for each suit, so that a flush's ranks are one shift away.
pub struct CardSet(pub(crate) u64);

const EVERY_SUIT: u64 = 0x0001_0001_0001_0001;
const EVERY_RANK: u64 = 0x1FFF;

/// Each card's bit. Any byte is in bounds, which spares a check.
static BITS: [u64; 256] = {
    let mut bits = [0; 256];
    let mut index = 0;
    while index < 52 {
        bits[index] = 1 << (index % 4 * 16 + index / 4);
        index += 1;
    }
    bits
};

impl CardSet {
    /// No cards.
    pub const EMPTY: Self = Self(0);

    /// All 52 cards.
    pub const DECK: Self = Self::from_rank_up(0);

    /// The set of these cards, or an error that names one that appears twice.
    pub fn distinct(cards: impl IntoIterator<Item = Card>) -> Result<Self, CardError> {
        cards.into_iter().try_fold(Self::EMPTY, Self::with_new)
    }

    /// The number of cards.
    #[inline]
    pub const fn len(self) -> usize {
        self.0.count_ones() as usize
    }

    /// Whether there are no cards.
    #[inline]
    pub const fn is_empty(self) -> bool {
        self.0 == 0
    }

    /// Whether `card` is in the set.
    #[inline]
    pub fn contains(self, card: Card) -> bool {
        !(self & card.into()).is_empty()
    }

    /// The cards, highest first.
    pub fn iter(self) -> impl Iterator<Item = Card> + Clone {
        let mut rest = self;
        iter::from_fn(move || {
            let rank = Rank::ALL[rest.ranks().checked_ilog2()? as usize];
            let suit = Suit::ALL[(rest.of_rank(rank).0.ilog2() / 16) as usize];
            let card = Card::new(rank, suit);
            rest = rest - card.into();
            Some(card)
        })
    }

    /// The cards, suit by suit, which is quicker.
    #[inline(always)]
    pub(crate) fn unordered(self) -> impl Iterator<Item = Card> + Clone {
        let mut rest = self.0;
        iter::from_fn(move || {
            let bit = core::num::NonZeroU64::new(rest)?.trailing_zeros() as u8;
            rest &= rest - 1;
            Card::from_index(bit % 16 * 4 + bit / 16)
        })
    }

    /// The cards of one rank.
    #[inline]
    pub(crate) const fn of_rank(self, rank: Rank) -> Self {
        Self(self.0 & EVERY_SUIT << rank.index())
    }

    /// The cards of one suit.
    #[inline]
    pub(crate) const fn of_suit(self, suit: Suit) -> Self {
        Self(self.0 & EVERY_RANK << (16 * suit.index()))
    }

    /// A bit for each rank held in `suit`.
    #[inline]
    pub(crate) const fn ranks_in(self, suit: Suit) -> u16 {
        (self.0 >> (16 * suit.index())) as u16
    }

    /// A bit for each rank held in any suit.
    #[inline]
    pub(crate) const fn ranks(self) -> u16 {
        let halves = self.0 | self.0 >> 32;
        (halves | halves >> 16) as u16
    }

    pub(crate) const fn from_rank_up(lowest_rank: u8) -> Self {
        Self((EVERY_RANK >> lowest_rank << lowest_rank) * EVERY_SUIT)
    }

    fn with_new(self, card: Card) -> Result<Self, CardError> {
        if self.contains(card) { Err(CardError::Repeated(card)) } else { Ok(self | card.into()) }
    }
}

impl From<Card> for CardSet {
    #[inline]
    fn from(card: Card) -> Self {
        Self(BITS[usize::from(card.index())])
    }
}

impl FromIterator<Card> for CardSet {
    /// A card that comes twice is in the set once; [`CardSet::distinct`] refuses it.
    #[inline]
    fn from_iter<I: IntoIterator<Item = Card>>(cards: I) -> Self {
        cards.into_iter().fold(Self::EMPTY, |set, card| set | card.into())
    }
}

impl BitOr for CardSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl BitAnd for CardSet {
    type Output = Self;

    #[inline]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl Sub for CardSet {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }
}

impl Not for CardSet {
    type Output = Self;

    /// The rest of the 52 cards.
    #[inline]
    fn not(self) -> Self {
        Self::DECK - self
    }
}

impl FromStr for CardSet {
    type Err = CardError;

    fn from_str(text: &str) -> Result<Self, CardError> {
        parse_cards(text).try_fold(Self::EMPTY, |set, card| set.with_new(card?))
    }
}

impl fmt::Display for CardSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.iter().try_for_each(|card| write!(f, "{card}"))
    }
}

impl fmt::Debug for CardSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

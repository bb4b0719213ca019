//! Ranks one hand: all at once, or grown a card at a time.

use core::{fmt, marker::PhantomData, str::FromStr};

use super::{Ranking, Standard, Strength, hand_key::HandKey, packed::Packed};
use crate::{Card, CardError, CardSet};

/// Why some cards have no strength.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum HandError {
    /// The text is not cards, or a card appears twice.
    Card(CardError),
    /// A hand has five to seven cards, and this is the number given.
    Size(usize),
    /// A player holds the wrong number of cards for the game.
    HoleCards {
        /// The number held.
        found: usize,
        /// Whether the game is Omaha, which takes 4, 5 or 6. The others take 2.
        omaha: bool,
    },
    /// A board has three to five cards, and this is the number given.
    BoardSize(usize),
    /// The game's deck does not have this card.
    NotInDeck(Card),
    /// Two Omaha players hold different numbers of cards.
    UnevenHands {
        /// The number that this player holds.
        found: usize,
        /// The number that the first player holds.
        first: usize,
    },
    /// The game has no board, but one was given or is needed.
    NoBoard,
    /// The game ranks another number of cards.
    Count {
        /// The number given.
        found: usize,
        /// The fewest that it ranks.
        fewest: usize,
        /// The most.
        most: usize,
    },
}

impl From<CardError> for HandError {
    fn from(error: CardError) -> Self {
        Self::Card(error)
    }
}

impl fmt::Display for HandError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Card(error) => error.fmt(f),
            Self::Size(found) => write!(f, "a hand has 5 to 7 cards, not {found}"),
            Self::HoleCards { found, omaha: true } => {
                write!(f, "an Omaha player holds 4, 5 or 6 cards, not {found}")
            }
            Self::HoleCards { found, omaha: false } => {
                write!(f, "a player holds 2 cards, not {found}")
            }
            Self::BoardSize(found) => write!(f, "a board has 3, 4 or 5 cards, not {found}"),
            Self::NotInDeck(card) => {
                write!(f, "{card} is not in a short deck, which runs from six to ace")
            }
            Self::NoBoard => f.write_str("the stud and draw games have no board"),
            Self::Count { found, fewest, most } if fewest == most => {
                write!(f, "a hand of this game has {most} cards, not {found}")
            }
            Self::Count { found, fewest, most } => {
                write!(f, "a hand of this game has {fewest} to {most} cards, not {found}")
            }
            Self::UnevenHands { found, first } => write!(
                f,
                "this is {found} cards, but the first hand is {first}: all must hold the same number"
            ),
        }
    }
}

impl core::error::Error for HandError {}

/// Up to seven distinct cards, kept in the form that the tables need.
///
/// It is two words and `Copy`, and a card joins by one addition: sum a board once, and share it.
///
/// ```
/// use riverrank::Hand;
///
/// let board: Hand = "Qd Jd 9d Kc 6d".parse()?;
/// let hand = board.join("Qc 7d".parse()?)?;
/// assert_eq!(hand.strength()?.to_string(), "flush, queen high");
/// assert_eq!(format!("{:?}", hand.best_five()?), "[Qd, Jd, 9d, 7d, 6d]");
/// assert!(board.with("Kc".parse()?).is_err());
/// # Ok::<(), riverrank::HandError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
// `key` always sums exactly `cards`, which are at most seven and all in the ranking's deck.
pub struct Hand<R: Ranking = Standard> {
    key: HandKey,
    cards: CardSet,
    ranking: PhantomData<R>,
}

impl Hand {
    /// A hand with no cards. Other rankings have `default`.
    #[inline]
    pub fn new() -> Self {
        Self::default()
    }
}

impl<R: Ranking> Hand<R> {
    /// This hand and one more card. A repeat or an eighth card is an error.
    #[inline(always)]
    pub fn with(self, card: Card) -> Result<Self, HandError> {
        if self.key.is_full() {
            return Err(HandError::Size(8));
        }
        if R::TABLES.rules.lowest_rank > card.index() / 4 {
            return Err(HandError::NotInDeck(card));
        }
        if self.cards.contains(card) {
            return Err(CardError::Repeated(card).into());
        }
        Ok(Self { key: self.key.with(card), cards: self.cards | card.into(), ..self })
    }

    /// The cards of both hands, such as a board and a player's own, by one addition.
    #[inline]
    pub fn join(self, other: Self) -> Result<Self, HandError> {
        if let Some(card) = (self.cards & other.cards).iter().next() {
            return Err(CardError::Repeated(card).into());
        }
        if self.len() + other.len() > 7 {
            return Err(HandError::Size(self.len() + other.len()));
        }
        Ok(Self { key: self.key.join(other.key), cards: self.cards | other.cards, ..self })
    }

    /// As [`join`](Self::join), but with no check, for inner loops that cannot deal a card twice.
    ///
    /// ```
    /// use riverrank::Hand;
    ///
    /// let board: Hand = "Qs Js Ts 2d 2c".parse()?;
    /// let deck = (!board.cards()).iter().map(|card| Hand::try_from([card]));
    /// let deck: Vec<Hand> = deck.collect::<Result<_, _>>()?;
    /// // SAFETY: the deck's cards are distinct and not on the board, and these make seven.
    /// let hand = unsafe { board.join_unchecked(deck[0]).join_unchecked(deck[4]) };
    /// assert_eq!(hand.strength()?.to_string(), "straight flush, ace high");
    /// # Ok::<(), riverrank::HandError>(())
    /// ```
    ///
    /// # Safety
    ///
    /// The hands must share no card, and have at most seven together. Otherwise
    /// [`strength`](Self::strength) may read outside its tables.
    #[inline(always)]
    pub unsafe fn join_unchecked(self, other: Self) -> Self {
        debug_assert!(self.join(other).is_ok());
        Self { key: self.key.join(other.key), cards: self.cards | other.cards, ..self }
    }

    /// The cards.
    #[inline]
    pub fn cards(self) -> CardSet {
        self.cards
    }

    #[inline(always)]
    pub(super) fn key(self) -> HandKey {
        self.key
    }

    /// The number of cards.
    #[inline(always)]
    pub fn len(self) -> usize {
        self.key.len()
    }

    /// Whether there are no cards.
    #[inline]
    pub fn is_empty(self) -> bool {
        self.cards.is_empty()
    }

    /// The strength of the best five cards. Fewer than five are an error.
    #[inline(always)]
    pub fn strength(self) -> Result<Strength<R>, HandError> {
        if self.key.is_non_flush_hand() {
            // SAFETY: there are at least five cards, and a hand's cards are distinct, in the
            // deck, and at most seven.
            return Ok(Strength::from_table(unsafe {
                R::TABLES.non_flush_unchecked(self.key.rank_key())
            }));
        }
        rarely();
        if !self.key.has_flush() {
            return Err(HandError::Size(self.len()));
        }
        Ok(Strength::from_table(R::TABLES.flush(self.key.flush_ranks(self.cards))))
    }

    /// The five cards that play, in the order of [`Strength::ranks`]. Where either of two suits
    /// would do, spades come before hearts, diamonds and clubs.
    pub fn best_five(self) -> Result<[Card; 5], HandError> {
        Ok(self.strength()?.pick_five(self.cards))
    }
}

impl<R: Ranking> Default for Hand<R> {
    #[inline]
    fn default() -> Self {
        Self { key: HandKey::EMPTY, cards: CardSet::EMPTY, ranking: PhantomData }
    }
}

impl<R: Ranking> TryFrom<CardSet> for Hand<R> {
    type Error = HandError;

    fn try_from(cards: CardSet) -> Result<Self, HandError> {
        match cards.len() {
            0..=7 => cards.unordered().try_fold(Self::default(), Self::with),
            size => Err(HandError::Size(size)),
        }
    }
}

impl<R: Ranking> TryFrom<&[Card]> for Hand<R> {
    type Error = HandError;

    /// A repeated card is an error, and so are more than seven.
    fn try_from(cards: &[Card]) -> Result<Self, HandError> {
        match cards.len() {
            0..=7 => cards.iter().copied().try_fold(Self::default(), Self::with),
            size => Err(HandError::Size(size)),
        }
    }
}

impl<R: Ranking, const N: usize> TryFrom<[Card; N]> for Hand<R> {
    type Error = HandError;

    fn try_from(cards: [Card; N]) -> Result<Self, HandError> {
        cards.as_slice().try_into()
    }
}

impl<R: Ranking> FromStr for Hand<R> {
    type Err = HandError;

    fn from_str(text: &str) -> Result<Self, HandError> {
        text.parse::<CardSet>()?.try_into()
    }
}

impl<R: Ranking> fmt::Display for Hand<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.cards.fmt(f)
    }
}

impl<R: Ranking> fmt::Debug for Hand<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Hand({self})")
    }
}

/// The strength of five, six or seven distinct cards.
///
/// ```
/// let cards = [51, 0, 5, 10, 15].map(|index| riverrank::Card::ALL[index]);
/// assert_eq!(riverrank::evaluate(&cards)?.to_string(), "straight, five high");
/// # Ok::<(), riverrank::HandError>(())
/// ```
#[inline(always)]
pub fn evaluate(cards: &[Card]) -> Result<Strength, HandError> {
    evaluate_as(cards)
}

#[inline(always)]
pub(super) fn evaluate_as<R: Ranking>(cards: &[Card]) -> Result<Strength<R>, HandError> {
    match cards.len() {
        5 => evaluate_sized::<R, 5>(&cards[..5]),
        6 => evaluate_sized::<R, 6>(&cards[..6]),
        7 => evaluate_sized::<R, 7>(&cards[..7]),
        size => Err(HandError::Size(size)),
    }
}

#[inline(always)]
fn evaluate_sized<R: Ranking, const N: usize>(cards: &[Card]) -> Result<Strength<R>, HandError> {
    const { assert!(5 <= N && N <= 7) };
    let cards: &[Card; N] = cards.try_into().map_err(|_| HandError::Size(cards.len()))?;
    let packed = Packed::new(cards);
    if packed.has_card_below(4 * R::TABLES.rules.lowest_rank) {
        return Err(HandError::NotInDeck(lowest_card(cards)));
    }
    let key = HandKey::of(cards);
    // Tested first, so that a mispredicted flush is found out sooner.
    if key.has_flush() {
        rarely();
        // Hidden from the optimiser, so that the common case need not keep the cards in registers.
        let cards = core::hint::black_box(cards);
        if !packed.has_repeat() {
            let ranks = key.flush_ranks(cards.iter().copied().collect());
            return Ok(Strength::from_table(R::TABLES.flush(ranks)));
        }
    } else if !packed.has_repeat() {
        // SAFETY: these are five to seven cards, just found distinct and in the deck.
        return Ok(Strength::from_table(unsafe { R::TABLES.non_flush_unchecked(key.rank_key()) }));
    }
    Err(CardError::Repeated(first_repeat(cards)).into())
}

/// Tells the compiler that the path which calls it is seldom taken.
#[cold]
#[inline(always)]
fn rarely() {}

#[cold]
fn lowest_card(cards: &[Card]) -> Card {
    cards.iter().copied().fold(cards[0], Card::min)
}

#[cold]
fn first_repeat(cards: &[Card]) -> Card {
    cards[(0..cards.len()).find(|&at| cards[..at].contains(&cards[at])).unwrap_or(0)]
}

//! Hands of one to four cards, such as a stud player's up cards.

use core::cmp::{Ordering, Reverse};
use core::fmt;

use super::Game;
use crate::eval::keys::{NO_CARD, ace_low, multiset_number};
use crate::eval::{rules::Lowball, strength::describe};
use crate::{Card, CardSet, Category, HandError};

include!(concat!(env!("OUT_DIR"), "/partial.rs"));

/// One to four cards, from [`Game::evaluate_partial`]. It prints as its description.
///
/// There are no straights or flushes, and a missing card is lower than any other. These hands have a
/// scale of their own, so they cannot be compared with a [`MadeHand`](super::MadeHand).
#[derive(Clone, Copy, Debug)]
pub struct PartialHand {
    game: Game,
    number: u16,
    cards: [Card; 4],
    size: usize,
}

impl Game {
    /// Whether a hand of this many cards, with no board, is one for [`evaluate_partial`](Self::evaluate_partial)
    /// alone. None is in badugi, whose own scale has them, or in Omaha, which needs a board.
    pub fn is_partial(self, cards: usize) -> bool {
        (1..=4).contains(&cards) && !self.is_omaha() && self.check_size(cards, 0).is_err()
    }

    /// Ranks one to four cards. In razz and deuce-to-seven the order is reversed.
    ///
    /// ```
    /// let rank = |cards: &str| riverrank::Game::Stud.evaluate_partial(cards.parse()?);
    /// assert!(rank("KsKh2c")?.number() > rank("KdKc")?.number());
    /// # Ok::<(), riverrank::HandError>(())
    /// ```
    pub fn evaluate_partial(self, hand: CardSet) -> Result<PartialHand, HandError> {
        let (size, lowball) = (hand.len(), self.tables().rules.lowball);
        self.check_deck(hand)?;
        if !(1..=4).contains(&size) {
            return Err(HandError::Count { found: size, fewest: 1, most: 4 });
        }
        let is_ace_low = matches!(lowball, Some(Lowball::AceToFive | Lowball::Badugi));
        let place = |card: Card| {
            if is_ace_low { ace_low(card.rank().index()) } else { card.rank().index() }
        };
        let (mut cards, mut places) = ([Card::ALL[0]; 4], [NO_CARD; 4]);
        for (at, card) in hand.iter().enumerate() {
            (cards[at], places[at]) = (card, place(card));
        }
        cards[..size]
            .sort_unstable_by_key(|&it| Reverse((hand.of_rank(it.rank()).len(), place(it), it)));
        places.sort_unstable();
        let high = STRENGTHS[multiset_number(&places)];
        let number = match lowball {
            None => high,
            Some(Lowball::Badugi) => self.evaluate(hand, CardSet::EMPTY)?.number(),
            Some(_) => STRENGTHS.len() as u16 + 1 - high,
        };
        Ok(PartialHand { game: self, number, cards, size })
    }
}

impl PartialHand {
    /// The game whose rules made it.
    pub fn game(&self) -> Game {
        self.game
    }

    /// A number from 1 to 2,379, and greater wins. It means nothing beside a full hand's strength.
    pub fn number(&self) -> u16 {
        self.number
    }

    /// How the hands compare, unless they are of different games.
    pub fn compare(&self, other: &Self) -> Option<Ordering> {
        (self.game == other.game).then(|| self.number.cmp(&other.number))
    }

    /// The cards, in the order that breaks ties.
    pub fn cards(&self) -> &[Card] {
        &self.cards[..self.size]
    }

    /// The kind of hand.
    pub fn category(&self) -> Category {
        let mut groups = self.cards().chunk_by(|a, b| a.rank() == b.rank()).map(<[_]>::len);
        match (groups.next(), groups.next()) {
            (Some(4), _) => Category::FourOfAKind,
            (Some(3), _) => Category::ThreeOfAKind,
            (Some(2), Some(2)) => Category::TwoPair,
            (Some(2), _) => Category::Pair,
            _ => Category::HighCard,
        }
    }
}

impl fmt::Display for PartialHand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.game.tables().rules.lowball {
            Some(Lowball::Badugi) => self.game.description(self.number).fmt(f),
            _ => describe(self.category(), [0, 1, 2, 3, 3].map(|at| self.cards[at].rank()), f),
        }
    }
}

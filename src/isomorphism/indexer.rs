//! Waugh's hand indexing (Kevin Waugh, "A Fast and Optimal Hand Isomorphism Algorithm", 2013).
//!
//! Each suit's cards are reduced to a shape and an index (`suit.rs`). Sorting the four suits then
//! forgets their names. The sorted shapes choose a block of class numbers, and the sorted indices a
//! number within it (`configuration.rs`).
//!
//! For example, one round of two cards has two blocks. Suited hands have the shapes 0, 0, 0, 2 and
//! are the C(13, 2) = 78 classes from 0. The others have 0, 0, 1, 1, and are the 91 multisets of two
//! ranks. `4h3c` has the indices 1 and 2, so its class is 78 + C(1, 1) + C(2 + 1, 2) = 82.

use std::fmt;

use rustc_hash::FxHashMap;

use super::IndexerError;
use super::configuration::{self, Configuration};
use super::suit::{SUITS, Shape, SuitHand, SuitIndexer};
use crate::{Card, CardSet, Game};

/// The ways to rename four suits. No class has more hands than this.
const SUIT_PERMUTATIONS: u128 = 24;

/// Numbers the classes of hands that are dealt in some rounds, from 0 and without gaps.
///
/// The numbers are the same in every release, so they may be stored.
#[derive(Clone)]
pub struct Indexer {
    game: Game,
    rounds: Vec<usize>,
    hand_size: usize,
    class_count: u64,
    suits: SuitIndexer,
    /// In the order of their classes.
    configurations: Vec<Configuration>,
    /// Each configuration's position in that list, by the [`packed`] form of its shapes.
    by_shapes: FxHashMap<u64, usize>,
}

impl Indexer {
    /// The indexer for these numbers of cards in each round: `[2, 3, 1, 1]` is a hold'em river.
    ///
    /// # Errors
    ///
    /// If there is no round, a round is empty, they deal more than 52 cards, or the count of classes
    /// does not fit a `u64`.
    pub fn new(rounds: &[usize]) -> Result<Self, IndexerError> {
        Self::for_game(Game::Holdem, rounds)
    }

    /// The same for a game's deck, such as short deck's 36 cards.
    pub fn for_game(game: Game, rounds: &[usize]) -> Result<Self, IndexerError> {
        check_rounds(rounds, game.deck().len())?;
        let suits = SuitIndexer::new(rounds, game.deck().len() / SUITS)?;
        let (configurations, class_count) = configuration::list(&suits)?;
        let keys = configurations.iter().map(|configuration| packed(configuration.shapes));
        let by_shapes = keys.zip(0..).collect();
        let (rounds, hand_size) = (rounds.to_vec(), rounds.iter().sum());
        Ok(Self { game, rounds, hand_size, class_count, suits, configurations, by_shapes })
    }

    /// The number of cards in each round.
    pub fn rounds(&self) -> &[usize] {
        &self.rounds
    }

    /// The number of classes.
    pub fn class_count(&self) -> u64 {
        self.class_count
    }

    /// The class of a hand, which is the first round's cards, then the second's, and so on.
    ///
    /// # Errors
    ///
    /// If the hand has the wrong number of cards, or one appears twice.
    pub fn index(&self, hand: &[Card]) -> Result<u64, IndexerError> {
        if hand.len() != self.hand_size {
            return Err(IndexerError::HandSize { expected: self.hand_size, found: hand.len() });
        }
        self.game
            .check_deck(CardSet::distinct(hand.iter().copied())?)
            .map_err(IndexerError::Deck)?;
        let suits = sorted(self.suits.split(hand));
        let position = self.by_shapes[&packed(suits.map(SuitHand::shape))];
        Ok(self.configurations[position].class_of(suits))
    }

    /// The canonical hand of a class, round by round, with each round's cards highest first.
    ///
    /// # Errors
    ///
    /// If `index` is not below [`class_count`](Self::class_count).
    pub fn hand(&self, index: u64) -> Result<Vec<Card>, IndexerError> {
        if index >= self.class_count {
            return Err(IndexerError::NoSuchClass { index, class_count: self.class_count });
        }
        let next = self.configurations.partition_point(|other| other.first_class <= index);
        Ok(self.suits.join(self.configurations[next - 1].suits_of(index, &self.suits)))
    }
}

impl fmt::Debug for Indexer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Indexer({:?})", self.rounds)
    }
}

/// Refuses bad rounds before any table is built, which also bounds the tables' size.
fn check_rounds(rounds: &[usize], deck: usize) -> Result<(), IndexerError> {
    if rounds.is_empty() {
        return Err(IndexerError::NoRounds);
    }
    if let Some(position) = rounds.iter().position(|&cards| cards == 0) {
        return Err(IndexerError::EmptyRound(position));
    }
    let mut cards_left = deck;
    let mut hands = 1_u128;
    for &cards in rounds {
        cards_left = cards_left.checked_sub(cards).ok_or(IndexerError::TooManyCards)?;
        let choices = (1..=cards as u128).fold(1, |ways, k| ways * (cards_left as u128 + k) / k);
        hands = hands.saturating_mul(choices);
    }
    u64::try_from(hands / SUIT_PERMUTATIONS).map(drop).map_err(|_| IndexerError::TooManyClasses)
}

/// A sorting network, which has no branches to mispredict.
#[inline]
fn sorted([a, b, c, d]: [SuitHand; SUITS]) -> [SuitHand; SUITS] {
    let order = |x: SuitHand, y: SuitHand| (x.min(y), x.max(y));
    let ((a, b), (c, d)) = (order(a, b), order(c, d));
    let ((a, c), (b, d)) = (order(a, c), order(b, d));
    let (b, c) = order(b, c);
    [a, b, c, d]
}

/// Four shapes in one word, which hashes in one step.
#[inline]
fn packed(shapes: [Shape; SUITS]) -> u64 {
    shapes.into_iter().fold(0, |word, shape| word << Shape::BITS | u64::from(shape))
}

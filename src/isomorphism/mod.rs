//! Suit isomorphism: hands that differ only by renaming suits, and by order within a round, share
//! a class.
//!
//! ```
//! use riverrank::{Card, isomorphism::Indexer, parse_cards};
//!
//! let cards = |text| parse_cards(text).collect::<Result<Vec<Card>, _>>();
//! let indexer = Indexer::new(&[2, 3])?;
//! assert_eq!(indexer.class_count(), 1_286_792);
//!
//! let class = indexer.index(&cards("AhKh Qh7c2d")?)?;
//! assert_eq!(indexer.index(&cards("KsAs 2c7dQs")?)?, class);
//! assert_eq!(indexer.index(&indexer.hand(class)?)?, class);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod colex;
mod configuration;
mod indexer;
mod suit;

pub use crate::cards::permutation::SuitPermutation;
use crate::{Card, CardError, CardSet, Game, HandError};
pub use indexer::Indexer;

/// Why a list of rounds has no indexer, a hand no class, or a number no hand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum IndexerError {
    /// The list of rounds is empty.
    #[error("there are no rounds: give the number of cards in each, such as 2, 3, 1, 1")]
    NoRounds,
    /// The round at this position, counted from 0, has no cards.
    #[error("round {} has no cards: each needs at least one", .0 + 1)]
    EmptyRound(usize),
    /// The rounds deal more cards than the deck has.
    #[error("the rounds deal more than the deck's cards")]
    TooManyCards,
    /// The number of classes does not fit a `u64`.
    #[error("the rounds have too many classes to number in 64 bits: use fewer cards or rounds")]
    TooManyClasses,
    /// A hand does not have the cards of all the rounds.
    #[error("the rounds deal {expected} cards, but the hand has {found}")]
    HandSize {
        /// The sum of the rounds.
        expected: usize,
        /// The number of cards given.
        found: usize,
    },
    /// A card appears twice.
    #[error(transparent)]
    Card(#[from] CardError),
    /// A card is not in the game's deck.
    #[error(transparent)]
    Deck(HandError),
    /// A number is not below the count of classes.
    #[error("there is no class {index}: the {class_count} classes are numbered from 0")]
    NoSuchClass {
        /// The number given.
        index: u64,
        /// The count of classes.
        class_count: u64,
    },
}

/// One flop that stands for all those of its class.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Flop {
    /// The three cards.
    pub cards: CardSet,
    /// How many of the 22,100 flops are in the class: 4, 12 or 24.
    pub weight: u32,
}

/// The 1,755 strategically different flops, in the order of `Indexer::new(&[3])`.
///
/// ```
/// let flops = riverrank::isomorphism::flops();
/// assert_eq!((flops.len(), flops.iter().map(|flop| flop.weight).sum()), (1755, 22_100_u32));
/// ```
pub fn flops() -> Vec<Flop> {
    flops_of(Game::Holdem)
}

/// The same from any game's deck. Short deck has 573.
pub fn flops_of(game: Game) -> Vec<Flop> {
    count_flops(game).expect("three different cards are a hand of one round of three")
}

/// The permutation that makes a `board`, in the order dealt, and a `hand` canonical. Either may be empty.
///
/// The flop becomes one of [`flops`], whatever follows it. So a table that is kept by flop serves every board.
///
/// ```
/// use riverrank::{Card, isomorphism, parse_cards};
///
/// let board = parse_cards("Kd7d2h").collect::<Result<Vec<Card>, _>>()?;
/// let suits = isomorphism::canonical(&board, "AdQs".parse()?)?;
/// assert_eq!(suits.apply("Kd7d2h".parse()?).to_string(), "Ks7s2h");
/// assert_eq!(suits.apply("AdQs".parse()?).to_string(), "AsQd");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn canonical(board: &[Card], hand: CardSet) -> Result<SuitPermutation, HandError> {
    if !matches!(board.len(), 0 | 3..=5) {
        return Err(HandError::BoardSize(board.len()));
    }
    CardSet::distinct(board.iter().copied().chain(hand))?;
    let (flop, later) = board.split_at(board.len().min(3));
    let rounds =
        [flop.iter().copied().collect()].into_iter().chain(later.iter().map(|&card| card.into()));
    Ok(SuitPermutation::canonical(&Vec::from_iter(rounds.chain([hand]))))
}

fn count_flops(game: Game) -> Result<Vec<Flop>, IndexerError> {
    let (indexer, deck) = (Indexer::for_game(game, &[3])?, Vec::from_iter(game.deck()));
    let unweighted =
        |class| Ok(Flop { cards: CardSet::from_iter(indexer.hand(class)?), weight: 0 });
    let mut flops =
        (0..indexer.class_count()).map(unweighted).collect::<Result<Vec<_>, IndexerError>>()?;
    for high in 0..deck.len() {
        for middle in 0..high {
            for low in 0..middle {
                let class = indexer.index(&[high, middle, low].map(|card| deck[card]))?;
                flops[class as usize].weight += 1;
            }
        }
    }
    Ok(flops)
}

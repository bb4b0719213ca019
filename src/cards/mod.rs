//! Cards, sets of cards, a shuffled deck, and the one parser of card text.

mod card;
#[cfg(feature = "solvers")]
mod deck;
mod parse;
#[cfg(feature = "solvers")]
pub(crate) mod permutation;
mod set;

pub use card::{Card, Rank, Suit};
#[cfg(feature = "solvers")]
pub use deck::Deck;
pub use parse::{CardError, parse_cards};
pub use set::{CardSet, CardSetIter};

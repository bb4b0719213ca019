//! Cards, sets of cards, and the one parser of card text.

mod card;
mod parse;
mod set;

pub use card::{Card, Rank, Suit};
pub use parse::{CardError, parse_cards};
pub use set::CardSet;

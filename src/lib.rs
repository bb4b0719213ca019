//! Fast poker arithmetic, on a lookup-table hand evaluator whose tables are made at build time.
//!
//! ```
//! use riverrank::{Category, Hand};
//!
//! let board: Hand = "9c 9d 4c 4d Ks".parse()?;
//! let nines = board.with("9h".parse()?)?.with("2s".parse()?)?.strength()?;
//! let aces = board.with("Ah".parse()?)?.with("As".parse()?)?.strength()?;
//! assert!(nines > aces);
//! assert_eq!(nines.category(), Category::FullHouse);
//! assert_eq!(nines.to_string(), "full house, nines over fours");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | to | start at |
//! |---|---|
//! | rank a hold'em hand | [`evaluate`], [`Hand`], [`evaluate_batch`], [`evaluate_batch_on_board`] |
//! | rank a hand of another game | [`omaha`], [`ShortDeck`], or [`Game`], which has stud, lowball and badugi too |
//! | find an equity | `equity::Spot`, with `range::Range` |
//! | find every combo's equity at once | `equity::AllCombos`, `equity::Spot::combo_equities` |
//! | see how a range hits a board | `range::board::Board` |
//! | number hands up to their suits | `isomorphism::Indexer` |
//! | solve hold'em with ranges and hidden cards | `postflop::Spot`, `push_fold::Spot` |
//! | value chips in a tournament | `tournament::Tournament` |
//! | solve a spot on many flops | `flops::subset`, `request::Flops` |
//! | solve face-up hold'em exactly | `solver::Spot` |
//! | deal and play a whole hand | `history::DealtHand` |
//! | play a real hand from a solution | `bot` |
//! | run a hand's betting, or replay one | `betting::Table`, `history::Record` |
//! | read a folder of hand histories | `files::HandFiles` |
//! | grade a player's decisions | `review::Review` |
//! | play Air Poker | `air_poker::BestHands` |
//! | use the tables elsewhere | `export::export` |
//!
//! | feature | adds |
//! |---|---|
//! | none | cards and the evaluator: `no_std`, no allocation, no start-up work |
//! | `solvers` | ranges, equity, the betting engine and the solvers |
//! | `std` | hand histories, their review, and exports too |
//! | `serde` | `report`: the results that every front end serialises |
//! | `files` | `files`, for text files and folders of hand histories, and `request` |
//! | `svg` | `picture`: heat maps and graphs |
//! | `cli` (default) | the `riverrank` program |
//!
//! What is hidden from these pages serves only the project's own front ends, and may change.

#![cfg_attr(not(any(feature = "solvers", test)), no_std)]
// Some private helpers serve only the modules of a later feature.
#![cfg_attr(not(feature = "std"), allow(dead_code, unused_imports))]

mod cards;
mod cpu;
mod eval;
mod game;
mod short_text;

#[cfg(feature = "solvers")]
pub mod air_poker;
#[cfg(feature = "solvers")]
pub mod betting;
#[cfg(feature = "std")]
pub mod bot;
#[cfg(feature = "solvers")]
mod cfr;
#[cfg(feature = "solvers")]
pub mod equity;
#[cfg(feature = "solvers")]
mod error;
#[cfg(feature = "std")]
pub mod export;
#[cfg(feature = "files")]
pub mod files;
#[cfg(feature = "solvers")]
pub mod flops;
#[cfg(feature = "std")]
pub mod history;
#[cfg(feature = "solvers")]
pub mod isomorphism;
#[cfg(feature = "svg")]
pub mod picture;
#[cfg(feature = "solvers")]
pub mod postflop;
#[cfg(feature = "solvers")]
pub mod preflop;
#[cfg(feature = "solvers")]
mod progress;
#[cfg(feature = "solvers")]
pub mod push_fold;
#[cfg(feature = "solvers")]
pub mod range;
#[cfg(feature = "serde")]
pub mod report;
#[cfg(feature = "files")]
pub mod request;
#[cfg(feature = "std")]
pub mod review;
#[cfg(feature = "solvers")]
mod rng;
#[cfg(feature = "solvers")]
mod saved;
#[cfg(feature = "solvers")]
pub mod solver;
#[cfg(feature = "system")]
#[doc(hidden)]
pub mod system;
#[cfg(feature = "solvers")]
#[doc(hidden)]
pub mod text;
#[cfg(feature = "solvers")]
pub mod tournament;
#[cfg(feature = "solvers")]
mod tree;

#[cfg(feature = "solvers")]
pub use cards::Deck;
pub use cards::{Card, CardError, CardSet, CardSetIter, Rank, Suit, parse_cards};
pub use cpu::backend;
#[cfg(feature = "solvers")]
pub use error::{Error, ErrorKind};
pub use eval::{
    BatchError, Category, Hand, HandError, Pattern, Ranking, ShortDeck, ShortDeckTrips, Standard,
    Strength, evaluate, evaluate_batch, evaluate_batch_on_board, omaha,
};
#[cfg(feature = "solvers")]
pub use game::{CardRows, Winners};
pub use game::{Game, MadeHand, ParseGameError, PartialHand};
#[cfg(feature = "solvers")]
pub use progress::Progress;

/// An exact fraction in lowest terms.
#[cfg(feature = "solvers")]
pub type Fraction = num_rational::Ratio<i128>;

#[cfg(all(doctest, feature = "std"))]
#[doc = include_str!("../docs/write-a-bot.md")]
struct Guide;

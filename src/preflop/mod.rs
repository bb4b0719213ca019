//! Solves no-limit hold'em before the flop, for two to nine players, for chips or for prizes.
//!
//! ```
//! use riverrank::preflop::Spot;
//!
//! let solution = Spot::new([100.0; 3]).solve()?;
//! let defence = solution.decision(&"BTN raise, BB".parse()?)?;
//! assert_eq!(defence.actions[1].to_string(), "call");
//! assert_eq!(defence.range(0).class_weight("72o".parse()?), 1.0);
//!
//! // The same line goes on to the postflop solver.
//! let spot = solution.flop(&"BTN raise, BB call".parse()?)?.spot("Ks7h2d".parse()?);
//! assert_eq!(spot.pot.to_string(), "5.5");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Suits are alike before the flop, so a strategy is over the 169 classes of hand. The method is the CFR of
//! [`postflop`](crate::postflop). No flop is played: a model says what each is worth.
//!
//! | file | job |
//! |---|---|
//! | `spot`, `seating`, `lock` | the question; the last two serve [`push_fold`](crate::push_fold) too |
//! | `sizes`, `actions` | the sizes of raises, and the actions that the tree keeps |
//! | `classes`, `removal` | the classes' equities, and card removal |
//! | `flop_model` | each hand's share of a pot that sees a flop |
//! | `terminal` | what the end of a line pays |
//! | `model` | the game that CFR plays |
//! | `solver` | the iterations, and the rounding of their result |
//! | `played` | solves from each point at which a real line leaves the tree |
//! | `solution`, `decision`, `flop`, `file` | the answer, its parts, and its file |

mod actions;
pub(crate) mod classes;
mod decision;
mod file;
mod flop;
#[doc(hidden)]
pub mod flop_model;
mod lock;
mod model;
mod played;
mod removal;
mod seating;
mod sizes;
mod solution;
mod solver;
mod spot;
mod terminal;

pub use crate::betting::Action;
pub use crate::tree::Line;
pub use decision::{Decision, HandStrategy};
pub use flop::Flop;
pub use lock::Lock;
pub(crate) use seating::{MAX_STACK, SEATS, SMALL_BLIND, Seating, check_ante};
pub use sizes::Sizes;
pub use solution::Solution;
pub use spot::{Limps, Spot};
#[cfg(feature = "std")]
pub(crate) use {
    played::{Reached, Subgames},
    seating::has_position,
    spot::MAX_EFFECTIVE_STACK,
};

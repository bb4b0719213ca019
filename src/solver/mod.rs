//! The exact solver for face-up, heads-up hold'em.
//!
//! Alice and Bob see each other's cards. Each has put an ante in the pot, has a stack behind, and
//! plays for the most chips at the end. Alice acts first in every round, and values are hers.
//!
//! The method is backward induction. `showdown` and `flops` count how the cards can fall, `round`
//! solves one betting round, and `streets` runs it from the river back.
//!
//! ```
//! use riverrank::{Fraction, solver::Spot};
//!
//! let solution = Spot::new("AcQd".parse()?, "KhJh".parse()?, 10, 10).solve()?;
//! assert_eq!(solution.value(), Fraction::new(557_855, 23_782));
//! assert_eq!(solution.showdown().boards(), 1_712_304);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod action;
mod betting;
mod flops;
mod position;
mod round;
mod showdown;
mod solution;
mod spot;
mod state;
mod streets;

pub use crate::betting::Action;
pub use action::{ActionRun, ActionValue, Decision, Player};
pub use betting::Betting;
pub use position::{Next, Position};
pub use showdown::Showdown;
pub use solution::Solution;
pub use spot::Spot;

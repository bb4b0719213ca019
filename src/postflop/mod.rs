//! Solves heads-up play from a flop, a turn or a river, with ranges and hidden cards.
//!
//! The result is an approximate equilibrium with a stated bound on its error. For the exact
//! solution of two face-up hands, see [`solver`](crate::solver).
//!
//! ```
//! use riverrank::postflop::{Solver, Spot};
//!
//! // The nuts or nothing, against a hand that beats only a bluff.
//! let mut spot = Spot::new("AA,33".parse()?, "KK".parse()?, "Qs9h7d4c2s".parse()?, 100, 100);
//! spot.bets = vec!["100%".parse()?];
//! let mut solver = Solver::new(spot, 1 << 30)?;
//! let status = solver.solve(0.001);
//! assert!(status.exploitability <= 0.1);
//! assert!(status.bracket.is_some_and(|[low, high]| low <= 75.0 && 75.0 <= high));
//!
//! let facing_a_bet = solver.decision(&"bet 100".parse()?)?;
//! assert_eq!(facing_a_bet.actions[1].to_string(), "call");
//! assert!((facing_a_bet.shares[1] - 0.5).abs() < 0.01);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # Reading the source
//!
//! A `spot` becomes a `model`: the game tree, the tree of `runout`s, the payoffs and the locks. CFR
//! plays it one `board` at a time, with a `sweep` for the folds and showdowns, and keeps `strategies`
//! for each. The `solver` iterates and measures the whole spot, which is one `subgame`. `browse` finds the `arrival` at
//! any other, may `resolve` it, and makes a `decision` of it, or an overview of the `next_cards`. `one_hand` values a hand
//! that is outside the range.
//!
//! `locks` that start from the equilibrium are written over it by a `walk` of every decision. So is the best response to
//! a frozen player, whose gain is the `leak`.

mod arrival;
mod board;
mod browse;
mod decision;
mod file;
mod leak;
mod locks;
mod model;
mod next_cards;
mod one_hand;
mod resolve;
mod run;
mod runout;
mod solver;
mod spot;
mod strategies;
mod subgame;
mod sweep;
mod walk;

pub use crate::betting::Action;
pub use crate::cfr::Update;
pub use crate::tree::{Line, Lock, Player, Sizes};
pub use decision::{ComboStrategy, Decision, GroupStrategy};
pub use leak::{Change, Leak};
pub use next_cards::{CardFigures, NextCards};
pub use run::Run;
pub use solver::{Next, Solver, Status};
pub use spot::Spot;
#[cfg(feature = "files")]
pub(crate) use {spot::dealt_weight, strategies::check_memory};

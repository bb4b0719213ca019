//! Push or fold: each of two to nine players in turn goes all in or folds, for chips or for prizes.
//!
//! ```
//! use riverrank::{push_fold::Spot, tournament::Tournament};
//!
//! let mut spot = Spot::new([20.0, 10.0, 3.0]);
//! spot.tournament = Some(Tournament::new([65.0, 35.0]));
//! let solution = spot.solve()?;
//! // The middle stack waits for the short one to bust.
//! assert!(solution.decision(&"all in".parse()?)?.share < 0.1);
//!
//! let heads_up = riverrank::push_fold::solve(10.0, 0.0)?;
//! assert_eq!(format!("{:.4}", heads_up.value), "-0.0454");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Suits are alike before the flop, so the 169 classes of hand lose nothing. The method is the CFR of
//! [`postflop`](crate::postflop), and only the values of the terminals differ.
//!
//! | file | job |
//! |---|---|
//! | `spot` | the question |
//! | `model` | the game that CFR plays |
//! | `outcomes` | what a terminal pays, for each order of the hands |
//! | `matchups` | a terminal's values heads-up, from exact equities |
//! | `sample`, `deal` | a terminal's values at a larger table, from random deals |
//! | `solver` | the iterations, and the rounding of their result |
//! | `measure` | EVs, and what a best response gains |
//! | `solution` | the answer |

mod deal;
mod matchups;
mod measure;
mod model;
mod outcomes;
mod sample;
mod solution;
mod solver;
mod spot;

use crate::error::{Error, ensure};
pub use crate::preflop::Lock;
use crate::preflop::classes::{ByClass, CLASSES, PADDED, WIDTH, range};
use crate::preflop::{MAX_STACK, SEATS, check_ante};
use crate::progress::{Progress, UNWATCHED};
use crate::range::Range;
pub use solution::{Decision, HandGains, Solution};
pub use spot::Spot;

/// The two strategies of a heads-up game with equal stacks. A weight is how often a hand pushes or calls.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Equilibrium {
    /// Each player's big blinds before posting.
    pub stack: f64,
    /// Each player's ante, in big blinds.
    pub ante: f64,
    /// The small blind's mean gain, in big blinds.
    pub value: f64,
    /// The mean of what each player would gain by a best response. The true value is within twice
    /// this of `value`.
    pub exploitability: f64,
    /// The small blind's all-in hands.
    pub push: Range,
    /// The big blind's calling hands.
    pub call: Range,
}

impl Equilibrium {
    /// The pushing range and the calling one, each with its share of all hands.
    #[doc(hidden)]
    pub fn ranges(&self) -> [(&Range, f64); 2] {
        [&self.push, &self.call]
            .map(|range| (range, range.total_weight() / Range::COMBO_COUNT as f64))
    }
}

/// Solves the heads-up game for chips, to within 0.0001 big blinds.
pub fn solve(stack: f64, ante: f64) -> Result<Equilibrium, Error> {
    solve_with(stack, ante, UNWATCHED)
}

/// As [`solve`], with a callback that follows the equities, which are most of the work.
pub fn solve_with(stack: f64, ante: f64, progress: Progress<'_>) -> Result<Equilibrium, Error> {
    check_ante(ante, "ante")?;
    ensure!((1.0 + ante..=MAX_STACK).contains(&stack), Value "stack", "the stack must cover the ante and the big blind, and be at most {MAX_STACK} big blinds");
    let Solution { ev, gain, decisions, .. } =
        Spot { ante, ..Spot::new([stack; 2]) }.solve_with(progress)?;
    let mut ranges = decisions.into_iter().map(|decision| decision.range);
    // A big blind that is all in from posting has no decision.
    let [push, call] = [(); 2].map(|()| ranges.next().unwrap_or_else(|| range(|_| 1.0)));
    let (value, exploitability) = ((ev[0] * 1e7).round() / 1e7 + 0.0, (gain[0] + gain[1]) / 2.0);
    Ok(Equilibrium { stack, ante, value, exploitability, push, call })
}

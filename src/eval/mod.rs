//! The hand evaluator.

#[cfg(target_arch = "x86_64")]
mod avx2;
mod batch;
mod completions;
mod hand;
pub(crate) mod keys;
mod packed;
mod pattern;
mod ranking;
pub(crate) mod rules;
mod strength;
pub(crate) mod tables;
pub(crate) mod tally;

pub use batch::{BatchError, evaluate_batch};
pub use hand::{Hand, HandError, evaluate};
pub use pattern::Pattern;
pub use ranking::{Ranking, Standard};
pub use rules::Category;
pub use strength::Strength;

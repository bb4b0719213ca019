//! The equities of all two-card combos at once.
//!
//! Two algorithms do the heads-up work. After the flop, [`sweep`] runs a [`river`] sweep for each
//! runout, in time linear in the combos. [`matchups`] finds every combo against every other on any
//! board, by counting ranks first; it serves the [`matrix`] and all questions before the flop.

mod all_combos;
mod by_combo;
mod hand_strength;
pub(super) mod heads_up;
mod matchups;
mod matrix;
mod parallel;
mod river;
mod street;
mod sweep;

pub use all_combos::AllCombos;
pub use by_combo::{ComboEquities, ComboEquity};
pub use hand_strength::HandStrength;
pub use matrix::ClassMatrix;

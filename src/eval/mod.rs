//! The hand evaluator: two table reads for a hand without a flush, and one for a hand with.
//!
//! Of five to seven cards, a flush cannot come with a full house or quads. So a hand's strength
//! depends either on the ranks in its flush suit or, with no flush, on its ranks alone. `build.rs`
//! ranks every such pattern by the plain rules (`codegen/score.rs`) and stores the answers.
//!
//! To rank a hand:
//!
//! 1. Add up one number for each card. The sum counts the suits and hashes the ranks (`hand_key.rs`).
//! 2. If a suit has five cards, read `flushes[a bit for each rank in that suit]`.
//! 3. Otherwise look the hash up in the perfect-hash table (`keys.rs`, `tables.rs`).
//!
//! For example, `As Ks Qs Js Ts 2d` has five spades, and `flushes[0b1_1111_0000_0000]` is 7462.
//! `hand.rs` takes these steps for one hand, and `batch` for many at once.

mod badugi;
pub(crate) mod batch;
mod completions;
mod hand;
pub(crate) mod hand_key;
pub(crate) mod keys;
#[cfg(feature = "solvers")]
pub(crate) mod multisets;
pub mod omaha;
mod packed;
mod pattern;
mod ranking;
pub(crate) mod rules;
pub(crate) mod strength;
pub(crate) mod tables;

pub use batch::{BatchError, evaluate_batch, evaluate_batch_on_board};
pub use hand::{Hand, HandError, evaluate};
pub use pattern::Pattern;
pub use ranking::{Ranking, ShortDeck, ShortDeckTrips, Standard};
pub use rules::Category;
pub use strength::Strength;

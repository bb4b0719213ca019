//! Hand histories in the PHH format: read them, check them, and settle them.
//!
//! ```
//! use riverrank::history::Record;
//!
//! let record: Record = r#"
//!     variant = "NT"
//!     antes = [0, 0]
//!     blinds_or_straddles = [0.5, 1]
//!     min_bet = 1
//!     starting_stacks = [50, 80]
//!     actions = ["d dh p1 ????", "d dh p2 ????", "p2 cbr 3", "p1 f"]
//! "#.parse()?;
//! assert_eq!(record.replay()?.net[1], 1.into());
//! # Ok::<(), riverrank::history::HistoryError>(())
//! ```

mod play;
mod reconstruct;
mod record;
mod replay;
mod split;

pub use reconstruct::reconstruct;
pub use record::Record;
pub use replay::Replay;
pub use split::{HandText, Splitter};

use crate::betting::ReconstructError;

/// Why a hand has no result.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum HistoryError {
    /// The text is not a PHH hand.
    #[error("{0}")]
    Unreadable(String),
    /// The hand breaks a rule, or its recorded stacks are not its result.
    #[error("{0}")]
    Invalid(String),
    /// Nothing is wrong, but the game is not one of ours, or the winner cannot be known.
    #[error("{0}")]
    Skipped(String),
    /// No legal play completes the hand.
    #[error(transparent)]
    Reconstruct(#[from] ReconstructError),
}

//! The results that every front end shows. Each serialises to the JSON of one of the program's
//! commands, which the manual describes.
//!
//! ```
//! use riverrank::{equity::Spot, report::EquityReport};
//!
//! let equity = Spot::new(["AdAh", "AcAs"]).calculate()?;
//! let json = serde_json::to_value(EquityReport::new(&equity))?;
//! assert_eq!(json["players"][0]["fraction"], "1/2");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Cards, sets of cards, games, ranges and classes of hand serialise as their text, and read back from it.

mod air_poker;
mod as_text;
mod canonical;
mod equity;
mod flops;
mod hand;
mod icm;
mod partial;
mod postflop;
mod preflop;
mod push_fold;
mod range;
mod replay;
mod review;
#[cfg(feature = "files")]
mod rows;
mod session;
mod solve;
mod tournament;
#[cfg(test)]
pub(crate) mod typescript;
mod view;

pub use air_poker::{AirPokerReport, TargetReport};
pub use canonical::CanonicalReport;
pub use equity::EquityReport;
pub use flops::{FlopReport, FlopRow, FlopsReport, MeansReport, TextureReport};
#[cfg(test)]
pub(crate) use hand::Fields as HandFields;
pub use hand::HandReport;
pub use icm::IcmReport;
pub use partial::PartialHandReport;
pub use postflop::{ActionShare, NextCardsReport, NextReport, PostflopReport, StatusReport};
pub use preflop::{FlopStartReport, PreflopDecision, PreflopReport};
pub use push_fold::{PushFoldReport, PushFoldTableReport};
pub use range::{AnyRangeReport, OmahaRangeReport, RangeGroup, RangeReport};
pub use replay::ReplayReport;
pub use review::{DecisionReport, ReviewReport};
#[cfg(feature = "files")]
pub use rows::{ActionRow, HandRow, SeatRow};
pub use session::SessionReport;
pub use solve::{PositionReport, SolveReport};
pub use tournament::TournamentReport;
pub use view::{Choice, ViewReport};

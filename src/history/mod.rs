//! Hand histories: read them or build them, check them, settle them, and total them.
//!
//! A [`Record`] is a hand's setup and its typed [`Event`]s. It comes from a poker site's file or
//! from PHH, through a [`Reader`]; from [`Record::new`]; or from playing a [`DealtHand`].
//!
//! ```
//! use riverrank::history::Record;
//!
//! let record = Record::from_phh(r#"
//!     variant = "NT"
//!     antes = [0, 0]
//!     blinds_or_straddles = [0.5, 1]
//!     min_bet = 1
//!     starting_stacks = [50, 80]
//!     actions = ["d dh p1 ????", "d dh p2 ????", "p2 cbr 3", "p1 f"]
//! "#)?;
//! assert_eq!(record.verify()?.net[1], 1.into());
//! # Ok::<(), riverrank::history::RecordError>(())
//! ```

mod all_in;
mod audit;
mod cards;
mod compare;
mod curve;
mod dealt_hand;
mod error;
mod event;
mod hand_text;
mod phh;
mod play;
mod played_action;
mod position;
mod reader;
mod reconstruct;
mod record;
mod replay;
mod rounds;
mod search;
mod seen;
mod session;
mod sites;
mod source;
mod statistics;
mod time_zone;
mod totals;
mod tournament;
mod view;

pub use compare::StackDifference;
pub use dealt_hand::DealtHand;
pub use error::{RecordError, RecordErrorKind};
pub use event::{DealtCards, Event};
pub use hand_text::HandText;
#[cfg(feature = "files")]
pub(crate) use hand_text::{DAMAGE, ENCODING_OPTION};
pub use phh::reconstruct;
pub use played_action::{ActionKind, PlayedAction};
pub use position::Position;
pub use reader::Reader;
pub use record::Record;
pub use replay::Replay;
pub use rounds::Round;
pub use seen::{Occurrence, SeenHands};
pub use session::Session;
pub use source::{Site, Source};
pub use statistics::{Aggression, Frequency, PotKind, Statistics};
pub use totals::{BigPot, PlayerTotals, Results};
pub use tournament::{Tournament, TournamentResults, TournamentTotals};
pub use view::{Snapshot, View};

//! A betting engine for two to ten players. It deals in chips, and needs cards only to settle.
//!
//! Seats count from 0, clockwise from the one after the button, so the last seat has the button.
//!
//! ```
//! use riverrank::betting::{Action, Limit, Next, Setup, Table};
//!
//! let setup = Setup::new([200, 200, 50], Limit::NoLimit { min_bet: 2.into() }).blinds([1, 2]);
//! let mut table = Table::new(&setup)?;
//! assert_eq!(table.awaits(), Next::Act(2));
//! assert!(table.act(2, Action::RaiseTo(3.into())).is_err());
//! table.act(2, Action::RaiseTo(6.into()))?;
//! table.act(0, Action::Fold)?;
//! table.act(1, Action::CheckOrCall)?;
//! assert_eq!(table.pot(), 13.into());
//! # Ok::<(), riverrank::betting::BettingError>(())
//! ```

mod action;
mod chips;
mod error;
mod limit;
mod pots;
mod raises;
mod reconstruct;
mod setup;
mod showdown;
mod table;

pub use action::{Action, Next, Step, Street};
pub(crate) use action::{NO_NAMES, player_name};
pub use chips::Chips;
pub use error::BettingError;
pub use limit::{Limit, LimitKind};
pub use pots::Pot;
pub use raises::Legal;
pub use reconstruct::ReconstructError;
pub(crate) use setup::HouseRules;
pub use setup::{RaiseRule, Setup};
pub(crate) use showdown::FULL_BOARD;
pub use showdown::ShowdownError;
pub use table::Table;

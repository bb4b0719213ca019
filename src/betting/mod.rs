//! A betting engine for two to ten players. It deals in chips, and knows nothing of cards.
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
//! assert_eq!(table.pots()[0].amount, 13.into());
//! # Ok::<(), riverrank::betting::BettingError>(())
//! ```

mod chips;
mod error;
mod pots;
mod reconstruct;
mod setup;
mod table;

pub use chips::{Chips, ParseChipsError};
pub use error::BettingError;
pub use pots::Pot;
pub use reconstruct::{ReconstructError, Step};
pub use setup::{Limit, RaiseRule, Setup};
pub use table::{Action, Legal, Next, Street, Table};

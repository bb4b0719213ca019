//! Equity: each player's expected share of the pot, for hands and ranges, exact or sampled.
//!
//! It is the mean over all deals in which no card appears twice, each weighted by the product of
//! its players' weights. The work runs on the current `rayon` pool, whose size changes no result.
//!
//! ```
//! use riverrank::equity::Spot;
//!
//! let equity = Spot::new(["AsTh", "random"]).board("AhKdJc".parse()?).calculate()?;
//! assert!(equity.exact);
//! assert_eq!((equity.deals, equity.players[0].wins), (1_070_190, Some(896_263)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// A `Spot` is checked (`checked`), given a method (`calculate`), and then counted (`exact`) or
// sampled (`sample`). Both engines add up `outcome::Totals`, from which `result` makes an `Equity`.
// `combos` finds every combo's equity at once, and counts a heads-up spot where that is cheaper.
// `drawing` counts the games that have no board. `batch` runs many spots, the smallest by `hand_against_hand`.

mod batch;
mod calculate;
mod checked;
mod combos;
mod dealable;
mod drawing;
mod error;
mod exact;
mod hand_against_hand;
mod outcome;
mod outs;
mod pot_odds;
mod result;
mod sample;
mod seat;
mod showdown;
mod spot;

pub use combos::{AllCombos, ClassMatrix, ComboEquities, ComboEquity, HandStrength};
pub use error::EquityError;
pub use pot_odds::PotOdds;
pub use result::{Equity, PlayerEquity};
pub use spot::{Holding, Method, Spot};

/// The most players in one spot.
const MAX_PLAYERS: usize = 10;

//! The price of a call, and what it is worth.

use crate::error::{Error, ensure};

/// Far above any real pot, and low enough that whole amounts add exactly.
const MAX_AMOUNT: f64 = 1e15;

/// A bet to call, with no more betting to come.
///
/// ```
/// use riverrank::equity::PotOdds;
///
/// // A bet of 50 into 100 makes the pot 150.
/// let odds = PotOdds::new(150.0, 50.0)?;
/// assert_eq!((odds.equity_needed(), odds.ev(0.5)), (0.25, 50.0));
/// # Ok::<(), riverrank::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct PotOdds {
    pot: f64,
    call: f64,
}

impl PotOdds {
    /// The `pot` is all that the caller can win: it **includes the bet** that they face, and not
    /// their `call`.
    pub fn new(pot: f64, call: f64) -> Result<Self, Error> {
        let is_valid = |amount: f64| amount > 0.0 && amount <= MAX_AMOUNT;
        ensure!(is_valid(pot), Value "pot", "the pot must be above 0 and at most 10^15, not {pot:?}");
        ensure!(is_valid(call), Value "call", "the call must be above 0 and at most 10^15, not {call:?}");
        ensure!(pot >= call, Value "pot", "the pot includes the bet, so it cannot be less than the call: after a bet of {call} into {pot}, the pot is {}", pot + call);
        Ok(Self { pot, call })
    }

    /// The pot, with the bet and without the call.
    pub fn pot(self) -> f64 {
        self.pot
    }

    /// The amount to call.
    pub fn call(self) -> f64 {
        self.call
    }

    /// The equity at which calling and folding are worth the same: `call / (pot + call)`.
    pub fn equity_needed(self) -> f64 {
        self.call / (self.pot + self.call)
    }

    /// What calling with this `equity` gains over folding: `equity × (pot + call) − call`.
    pub fn ev(self, equity: f64) -> f64 {
        equity * (self.pot + self.call) - self.call
    }

    /// The standard error of [`ev`](Self::ev), given that of a sampled equity.
    pub fn ev_error(self, std_error: f64) -> f64 {
        std_error * (self.pot + self.call)
    }
}

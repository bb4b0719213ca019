//! Exact amounts.

use std::ops::{Add, AddAssign, Neg, Sub, SubAssign};
use std::{fmt, iter::Sum, str::FromStr};

use rust_decimal::Decimal;

use crate::Fraction;

const PLACES: u32 = 9;
const WHOLE: i128 = 10i128.pow(PLACES);
const LIMIT: i128 = 10i128.pow(18);

/// An exact amount of chips or money, to nine decimal places. Text may give up to 10¹⁸.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Chips(i128);

/// This text is not an amount.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "{0:?} is not an amount: write a number such as 12.50, up to 10^18 and to at most 9 decimals"
)]
pub struct ParseChipsError(String);

impl Chips {
    /// Nothing.
    pub const ZERO: Self = Self(0);

    /// The nearest float, for statistics and pictures.
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / WHOLE as f64
    }

    /// Rounded to this many decimal places, with halves away from zero.
    pub fn round(self, places: u32) -> Self {
        let step = 10i128.pow(PLACES.saturating_sub(places));
        Self((self.0 + self.0.signum() * (step / 2)) / step * step)
    }

    /// Reads a figure that is only to be compared, and may carry a float's noise.
    pub(crate) fn parse_rounding(text: &str) -> Result<Self, ParseChipsError> {
        decimal(text)
            .and_then(|number| Self::from_decimal(number.round_dp(PLACES)))
            .ok_or_else(|| ParseChipsError(text.into()))
    }

    fn from_decimal(number: Decimal) -> Option<Self> {
        let number = number.normalize();
        let amount =
            number.mantissa().checked_mul(10i128.pow(PLACES.checked_sub(number.scale())?))?;
        (amount.abs() <= LIMIT * WHOLE).then_some(Self(amount))
    }

    /// The coin that this amount is counted in: a whole chip, a cent, or less if need be.
    pub(super) fn coin(self) -> Self {
        let coins = [PLACES, 7, 6, 5, 4, 3, 2, 1].into_iter().map(|power| 10i128.pow(power));
        Self(coins.into_iter().find(|coin| self.0 % coin == 0).unwrap_or(1))
    }

    /// One of `parts` equal parts, rounded down to whole coins.
    pub(super) fn part(self, parts: usize, coin: Self) -> Self {
        Self(self.0 / coin.0 / parts as i128 * coin.0)
    }

    /// A share of this amount, from 0 to 1, to the nearest place below.
    pub(crate) fn share(self, share: Fraction) -> Self {
        let (top, bottom) = (*share.numer(), *share.denom());
        Self(self.0 / bottom * top + self.0 % bottom * top / bottom)
    }
}

fn decimal(text: &str) -> Option<Decimal> {
    let number = if text.contains(['e', 'E']) {
        Decimal::from_scientific(text)
    } else {
        Decimal::from_str_exact(text)
    };
    number.ok()
}

impl FromStr for Chips {
    type Err = ParseChipsError;

    fn from_str(text: &str) -> Result<Self, ParseChipsError> {
        decimal(text.trim())
            .and_then(Self::from_decimal)
            .ok_or_else(|| ParseChipsError(text.chars().take(60).collect()))
    }
}

impl From<u32> for Chips {
    fn from(whole: u32) -> Self {
        Self(i128::from(whole) * WHOLE)
    }
}

impl fmt::Display for Chips {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let digits = format!("{}.{:09}", self.0.abs() / WHOLE, self.0.abs() % WHOLE);
        f.pad_integral(self.0 >= 0, "", digits.trim_end_matches('0').trim_end_matches('.'))
    }
}

impl fmt::Debug for Chips {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Add for Chips {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0)
    }
}

impl Sub for Chips {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self(self.0 - other.0)
    }
}

impl Neg for Chips {
    type Output = Self;

    fn neg(self) -> Self {
        Self(-self.0)
    }
}

impl AddAssign for Chips {
    fn add_assign(&mut self, other: Self) {
        self.0 += other.0;
    }
}

impl SubAssign for Chips {
    fn sub_assign(&mut self, other: Self) {
        self.0 -= other.0;
    }
}

impl Sum for Chips {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self::ZERO, Add::add)
    }
}

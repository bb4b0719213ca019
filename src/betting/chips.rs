//! Exact amounts, in fixed-point arithmetic: 12.5 is stored as 12,500,000,000 billionths.

use std::ops::{Add, AddAssign, Div, DivAssign, Mul, MulAssign, Neg, Sub, SubAssign};
use std::{fmt, iter::Sum, str::FromStr};

use rust_decimal::Decimal;

use crate::Fraction;
use crate::error::{Error, error, quoted};

const PLACES: u32 = 9;
const WHOLE: i128 = 10i128.pow(PLACES);
const POWERS: [u32; 10] =
    [1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000, 1_000_000_000];
/// The largest amount that can be made, in billionths. It leaves room to add up 10¹¹ of them.
const LIMIT: u128 = 10u128.pow(18 + PLACES);
const OVERFLOW: &str = "overflow in arithmetic on Chips";

/// An exact amount of chips or money, to nine decimal places and up to 10¹⁸.
///
/// Sums and products may pass that limit. The operators panic only beyond about 10²⁹.
///
/// ```
/// use riverrank::betting::Chips;
///
/// let pot: Chips = "12.50".parse()?;
/// assert_eq!(Some(pot * 3 / 4), Chips::from_decimal(9375, 3));
/// assert_eq!(format!("{pot} {pot:+8.2}"), "12.5   +12.50");
/// # Ok::<(), riverrank::Error>(())
/// ```
///
/// # Panics
///
/// As with [`Duration`](std::time::Duration), an operator that overflows or divides by zero panics
/// in every build. [`checked_mul`](Self::checked_mul) and [`checked_div`](Self::checked_div) do not.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Chips(i128);

fn not_an_amount(text: &str) -> Error {
    let advice = "write a number such as 12.50, up to 10^18 and to at most 9 decimals";
    error!(Value, "{} is not an amount: {advice}", quoted(text))
}

impl Chips {
    /// Nothing.
    pub const ZERO: Self = Self(0);

    /// The largest amount that can be made.
    pub(crate) const MAX: Self = Self(LIMIT as i128);

    /// This many whole chips, unless that is more than 10¹⁸.
    pub fn from_integer(whole: impl Into<i128>) -> Option<Self> {
        Self::from_decimal(whole.into(), 0)
    }

    /// The number of chips, if it is whole.
    pub fn to_integer(self) -> Option<i128> {
        self.to_decimal(0)
    }

    /// `digits` with this many decimal places, so 1250 cents are `from_decimal(1250, 2)`.
    /// It is `None` past 10¹⁸, or if the amount needs more than nine places.
    #[inline]
    pub fn from_decimal(digits: i128, places: u32) -> Option<Self> {
        if let (Ok(small), Some(power)) = (i64::try_from(digits), PLACES.checked_sub(places)) {
            return Self::within_limit(i128::from(small) * i128::from(POWERS[power as usize]));
        }
        Self::within_limit(rescale(digits, places, PLACES)?)
    }

    /// The digits with this many decimal places, so `to_decimal(2)` counts cents.
    /// It is `None` if the amount needs more places, or if the digits do not fit.
    pub fn to_decimal(self, places: u32) -> Option<i128> {
        rescale(self.0, PLACES, places)
    }

    /// The float as it prints, rounded to nine places. It is `None` for NaN, and past 10¹⁸.
    pub fn from_f64(amount: f64) -> Option<Self> {
        Self::rounded_from(Decimal::from_str(&amount.to_string()).ok()?)
    }

    /// The nearest float, for statistics and pictures.
    pub fn to_f64(self) -> f64 {
        self.0 as f64 / WHOLE as f64
    }

    /// Rounded to this many decimal places, with halves away from zero.
    #[must_use]
    pub fn round(self, places: u32) -> Self {
        let step = 10i128.pow(PLACES.saturating_sub(places));
        Self((self + Self(self.0.signum() * (step / 2))).0 / step * step)
    }

    /// The amount without its sign.
    #[must_use]
    pub fn abs(self) -> Self {
        self.max(-self)
    }

    /// The product, unless it is more than 10¹⁸.
    pub fn checked_mul(self, times: u32) -> Option<Self> {
        Self::within_limit(self.0.checked_mul(times.into())?)
    }

    /// The quotient, rounded toward zero at the ninth place, unless `parts` is 0.
    pub fn checked_div(self, parts: u32) -> Option<Self> {
        self.0.checked_div(parts.into()).map(Self)
    }

    /// Reads an amount that a program wrote, rounding a float's noise or a long decimal.
    pub(crate) fn parse_rounding(text: &str) -> Result<Self, Error> {
        if let Ok(whole) = text.parse::<u32>() {
            return Ok(whole.into());
        }
        let amount = match exact_decimal(text) {
            Some(number) => Self::rounded_from(number),
            None => match Decimal::from_str(text) {
                Ok(number) => Self::rounded_from(number),
                // An exponent below -28 is beyond `Decimal`.
                Err(_) => text.parse().ok().and_then(Self::from_f64),
            },
        };
        amount.ok_or_else(|| not_an_amount(text))
    }

    fn rounded_from(number: Decimal) -> Option<Self> {
        let number = number.round_dp(PLACES);
        Self::from_decimal(number.mantissa(), number.scale())
    }

    fn within_limit(billionths: i128) -> Option<Self> {
        (billionths.unsigned_abs() <= LIMIT).then_some(Self(billionths))
    }

    /// The unit that this amount is counted in: a whole chip, a cent, or less if need be.
    pub(crate) fn unit(self) -> Self {
        let billionths = self.billionths();
        let units = [9, 7, 6, 5, 4, 3, 2, 1].map(|power| u64::from(POWERS[power]));
        Self(units.into_iter().find(|&unit| billionths.is_multiple_of(unit)).unwrap_or(1).into())
    }

    /// The part after the decimal point. Dividing 64 bits by a constant is a multiplication, and 128 a call.
    fn billionths(self) -> u64 {
        let size = self.0.unsigned_abs();
        u64::try_from(size).map_or_else(|_| (size % WHOLE as u128) as u64, |it| it % WHOLE as u64)
    }

    /// The greatest common divisor, by Euclid's algorithm: the largest chip that can pay both.
    pub(crate) fn gcd(self, other: Self) -> Self {
        if other == Self::ZERO { self.abs() } else { other.gcd(Self(self.0 % other.0)) }
    }

    /// One of `parts` equal parts, rounded down to whole units.
    pub(super) fn part(self, parts: usize, unit: Self) -> Self {
        Self(self.0 / unit.0 / parts as i128 * unit.0)
    }

    /// This amount times `factor / divisor`, to the nearest whole `unit`, with halves up. It is `None`
    /// if that overflows.
    pub(crate) fn scaled(self, factor: Self, divisor: u32, unit: Self) -> Option<Self> {
        let step = unit.0 * WHOLE * i128::from(divisor);
        Some(Self(self.0.checked_mul(factor.0)?.checked_add(step / 2)? / step * unit.0))
    }

    /// This amount times `part / whole`, to a float's precision. It is exact for all or nothing.
    pub(crate) fn pro_rata(self, part: Self, whole: Self) -> Self {
        if part >= whole {
            return self;
        }
        Self((self.0 as f64 * (part.0 as f64 / whole.0 as f64)).round() as i128)
    }

    /// A share of this amount, from 0 to 1, rounded down at the ninth place.
    pub(crate) fn share(self, share: Fraction) -> Self {
        let (top, bottom) = (*share.numer(), *share.denom());
        Self(self.0 / bottom * top + self.0 % bottom * top / bottom)
    }
}

/// The same number with another count of decimal places, if that is exact and fits.
fn rescale(digits: i128, from_places: u32, to_places: u32) -> Option<i128> {
    if digits == 0 {
        return Some(0);
    }
    let factor = 10i128.checked_pow(from_places.abs_diff(to_places))?;
    if to_places >= from_places {
        digits.checked_mul(factor)
    } else {
        (digits % factor == 0).then(|| digits / factor)
    }
}

fn exact_decimal(text: &str) -> Option<Decimal> {
    let number = if text.contains(['e', 'E']) {
        Decimal::from_scientific(text)
    } else {
        Decimal::from_str_exact(text)
    };
    number.ok()
}

impl FromStr for Chips {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        exact_decimal(text.trim())
            .and_then(|number| Self::from_decimal(number.mantissa(), number.scale()))
            .ok_or_else(|| not_an_amount(text))
    }
}

impl From<u32> for Chips {
    fn from(whole: u32) -> Self {
        Self(i128::from(whole) * WHOLE)
    }
}

/// With no precision, the fewest decimals that are exact. With one, rounded as by [`Chips::round`].
impl fmt::Display for Chips {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let shown = f.precision().map_or(*self, |places| self.round(places as u32)).0;
        let (whole, billionths) = ((shown / WHOLE).abs(), (shown % WHOLE).abs());
        let decimals = format!("{billionths:09}");
        let decimals = decimals.trim_end_matches('0');
        let digits = match f.precision().unwrap_or(decimals.len()) {
            0 => whole.to_string(),
            places => format!("{whole}.{decimals:0<places$}"),
        };
        f.pad_integral(shown >= 0, "", &digits)
    }
}

impl fmt::Debug for Chips {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// An exact JSON number: an integer, a float that prints as this amount, or else the bare digits.
#[cfg(feature = "serde")]
impl serde::Serialize for Chips {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if let Some(whole) = self.to_integer() {
            return match i64::try_from(whole) {
                Ok(small) => serializer.serialize_i64(small),
                Err(_) => serializer.serialize_i128(whole),
            };
        }
        let digits = self.to_string();
        match digits.parse::<f64>() {
            Ok(float) if float.to_string() == digits => serializer.serialize_f64(float),
            _ => serde_json::value::RawValue::from_string(digits)
                .map_err(serde::ser::Error::custom)?
                .serialize(serializer),
        }
    }
}

impl Add for Chips {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0.checked_add(other.0).expect(OVERFLOW))
    }
}

impl Sub for Chips {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.checked_sub(other.0).expect(OVERFLOW))
    }
}

impl Neg for Chips {
    type Output = Self;

    #[inline]
    fn neg(self) -> Self {
        Self::ZERO - self
    }
}

impl Mul<u32> for Chips {
    type Output = Self;

    fn mul(self, times: u32) -> Self {
        self.checked_mul(times).expect(OVERFLOW)
    }
}

/// Rounds toward zero at the ninth place.
impl Div<u32> for Chips {
    type Output = Self;

    fn div(self, parts: u32) -> Self {
        self.checked_div(parts).expect("Chips divided by zero")
    }
}

impl AddAssign for Chips {
    #[inline]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl SubAssign for Chips {
    #[inline]
    fn sub_assign(&mut self, other: Self) {
        *self = *self - other;
    }
}

impl MulAssign<u32> for Chips {
    fn mul_assign(&mut self, times: u32) {
        *self = *self * times;
    }
}

impl DivAssign<u32> for Chips {
    fn div_assign(&mut self, parts: u32) {
        *self = *self / parts;
    }
}

impl Sum for Chips {
    fn sum<I: Iterator<Item = Self>>(amounts: I) -> Self {
        amounts.fold(Self::ZERO, Add::add)
    }
}

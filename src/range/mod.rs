//! Ranges of two-card hands, with weights.
//!
//! ```
//! use riverrank::range::Range;
//!
//! let range: Range = "AA, KK QQ; AKs:0.5".parse()?;
//! assert_eq!((range.len(), range.to_string().as_str()), (22, "QQ+,AKs:0.5"));
//! # Ok::<(), riverrank::range::RangeError>(())
//! ```

mod class;
mod parse;
mod print;
mod term;

use std::fmt;

use crate::CardSet;
pub use class::HandClass;
pub use parse::RangeError;

const COMBOS: usize = 52 * 51 / 2;

/// A weight from 0 to 1 for each of the 1,326 two-card combinations.
///
/// It parses from the usual range text, and prints in a short form that reads back the same.
#[derive(Clone, PartialEq)]
pub struct Range(Box<[f64]>);

impl Range {
    /// The number of combinations with a weight above 0.
    pub fn len(&self) -> usize {
        self.0.iter().filter(|&&weight| weight > 0.0).count()
    }

    /// Whether no combination has a weight above 0.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The weight of a combination. Anything but two cards has none.
    pub fn weight(&self, combo: CardSet) -> f64 {
        index(combo).map_or(0.0, |index| self.0[index])
    }

    /// Each combination with a weight above 0, and that weight.
    pub fn combos(&self) -> impl Iterator<Item = (CardSet, f64)> {
        let cards = &crate::Card::ALL;
        (1..52).flat_map(move |high| {
            let row = self.0[high * (high - 1) / 2..][..high].iter().zip(cards);
            row.filter(|entry| *entry.0 > 0.0)
                .map(move |(&weight, &low)| (CardSet::from(cards[high]) | low.into(), weight))
        })
    }

    /// The range with these weights. Of two for one combination, the later counts.
    pub fn from_combos(
        combos: impl IntoIterator<Item = (CardSet, f64)>,
    ) -> Result<Self, RangeError> {
        let mut range = Self::empty();
        for (combo, weight) in combos {
            let fault = |cause: &str| RangeError::new(&format!("{combo}:{weight}"), cause);
            let index = index(combo).ok_or_else(|| fault("a combination has two cards"))?;
            if !(0.0..=1.0).contains(&weight) {
                return Err(fault("a weight is from 0 to 1"));
            }
            range.0[index] = weight;
        }
        Ok(range)
    }

    fn empty() -> Self {
        Self(vec![0.0; COMBOS].into())
    }

    fn set(&mut self, combo: CardSet, weight: f64) {
        index(combo).into_iter().for_each(|index| self.0[index] = weight);
    }
}

fn index(combo: CardSet) -> Option<usize> {
    let mut cards = combo.unordered().map(|card| usize::from(card.index()));
    let (first, second) = (cards.next()?, cards.next()?);
    let (low, high) = (first.min(second), first.max(second));
    cards.next().is_none().then(|| high * (high - 1) / 2 + low)
}

impl fmt::Debug for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Range({self})")
    }
}

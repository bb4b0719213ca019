//! Ranges of two-card hands, with weights.
//!
//! ```
//! use riverrank::range::Range;
//!
//! let range: Range = "AA, KK QQ; AKs:0.5".parse()?;
//! assert_eq!((range.len(), range.to_string().as_str()), (22, "QQ+,AKs:0.5"));
//! # Ok::<(), riverrank::range::RangeError>(())
//! ```

pub mod board;
mod class;
mod error;
mod list;
pub mod omaha;
mod parse;
mod print;
mod sample;
mod set_operations;
mod solver_files;
mod term;
mod tokens;
mod weight;
mod weights;

use std::fmt;

use crate::{Card, CardSet};
pub use class::HandClass;
pub use error::{RangeError, RangeErrorKind};
pub use parse::Parsed;

const COMBOS: usize = 52 * 51 / 2;

/// A weight from 0 to 1 for each of the 1,326 two-card combinations.
///
/// It parses from the usual range text, and prints in a short form that reads back the same.
/// The default range is empty.
#[derive(Clone, PartialEq)]
pub struct Range {
    /// Indexed by [`combo_index`].
    weights: Box<[f64]>,
}

impl Range {
    /// The number of combinations with a weight above 0.
    pub fn len(&self) -> usize {
        self.weights.iter().filter(|&&weight| weight > 0.0).count()
    }

    /// Whether no combination has a weight above 0.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Whether a combination has a weight above 0.
    pub fn contains(&self, combo: CardSet) -> bool {
        self.weight(combo) > 0.0
    }

    /// The weight of a combination. Anything but two cards has none.
    pub fn weight(&self, combo: CardSet) -> f64 {
        index_of(combo).map_or(0.0, |index| self.weights[index])
    }

    /// The sum of the weights: the number of combinations, where one of weight 0.5 counts as half.
    pub fn total_weight(&self) -> f64 {
        self.weights.iter().fold(0.0, |sum, weight| sum + weight)
    }

    /// The mean weight of a class's combinations.
    pub fn class_weight(&self, class: HandClass) -> f64 {
        // Summing equal weights would add rounding error.
        self.uniform_weight(class).unwrap_or_else(|| {
            class.combos().map(|combo| self.weight(combo)).sum::<f64>() / class.combo_count() as f64
        })
    }

    /// The 13×13 grid: all 169 classes, row by row from `AA`, each with its mean weight.
    ///
    /// ```
    /// let range: riverrank::range::Range = "AA, AhKh".parse()?;
    /// let weights: Vec<f64> = range.grid().map(|(_, weight)| weight).collect();
    /// assert_eq!((&weights[..3], range.total_weight()), (&[1.0, 0.25, 0.0][..], 7.0));
    /// # Ok::<(), riverrank::range::RangeError>(())
    /// ```
    pub fn grid(&self) -> impl Iterator<Item = (HandClass, f64)> {
        HandClass::all().map(|class| (class, self.class_weight(class)))
    }

    /// Each combination with a weight above 0, and that weight.
    pub fn combos(&self) -> impl Iterator<Item = (CardSet, f64)> {
        let cards = &Card::ALL;
        (1..cards.len()).flat_map(move |high| {
            let row = self.weights[high * (high - 1) / 2..][..high].iter().zip(cards);
            row.filter(|&(&weight, _)| weight > 0.0)
                .map(move |(&weight, &low)| (CardSet::from(cards[high]) | low.into(), weight))
        })
    }

    /// The range with these weights. Of two for one combination, the later counts.
    ///
    /// # Errors
    ///
    /// If a combination is not two cards, or a weight is not from 0 to 1. A weight that differs
    /// from 1 only by rounding error is 1.
    pub fn from_combos(
        combos: impl IntoIterator<Item = (CardSet, f64)>,
    ) -> Result<Self, RangeError> {
        let mut range = Self::default();
        for (combo, weight) in combos {
            let error = |kind: RangeErrorKind, message| {
                kind.because(message).about(&format!("{combo}:{weight}"))
            };
            let index = index_of(combo)
                .ok_or_else(|| error(RangeErrorKind::Hand, "a combination has two cards"))?;
            range.weights[index] = weight::checked(weight)
                .ok_or_else(|| error(RangeErrorKind::Weight, "a weight is from 0 to 1"))?;
        }
        Ok(range)
    }

    /// The weight that all of a class's combinations have, if they have one.
    fn uniform_weight(&self, class: HandClass) -> Option<f64> {
        let mut weights = class.combos().map(|combo| self.weight(combo));
        weights.next().filter(|&first| weights.all(|weight| weight == first))
    }

    fn set(&mut self, hands: term::Hands, weight: f64) {
        hands.for_each(|first, second| self.weights[combo_index(first, second)] = weight);
    }
}

impl Default for Range {
    fn default() -> Self {
        Self { weights: vec![0.0; COMBOS].into() }
    }
}

/// The range of these classes, each at full weight.
impl FromIterator<HandClass> for Range {
    fn from_iter<I: IntoIterator<Item = HandClass>>(classes: I) -> Self {
        let mut range = Self::default();
        classes.into_iter().for_each(|class| range.set(class.into(), 1.0));
        range
    }
}

impl fmt::Debug for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Range({self})")
    }
}

/// Numbers two different cards in PioSOLVER's order: `2d2c` is 0, `2h2c` is 1 and `2h2d` is 2.
fn combo_index(first: Card, second: Card) -> usize {
    let (first, second) = (usize::from(first.index()), usize::from(second.index()));
    let (low, high) = (first.min(second), first.max(second));
    high * (high - 1) / 2 + low
}

fn index_of(combo: CardSet) -> Option<usize> {
    let mut cards = combo.unordered();
    let index = combo_index(cards.next()?, cards.next()?);
    cards.next().is_none().then_some(index)
}

/// Every combination, in the order of [`combo_index`].
fn all_combos() -> impl Iterator<Item = CardSet> {
    let with_lower_cards = |high: Card| {
        let lower = Card::ALL.into_iter().take(high.index().into());
        lower.map(move |low| CardSet::from(high) | low.into())
    };
    Card::ALL.into_iter().flat_map(with_lower_cards)
}

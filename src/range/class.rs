//! The 169 kinds of starting hand.

use std::fmt;

use crate::{Card, CardSet, Rank, Suit};

/// A cell of the usual 13×13 grid: a pair such as `QQ`, or two ranks suited (`AKs`) or not (`AKo`).
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct HandClass {
    pub(super) high: Rank,
    pub(super) low: Rank,
    pub(super) suited: bool,
}

impl HandClass {
    /// The class at this row and column. It is suited if the row has the higher rank.
    pub fn at(row: Rank, column: Rank) -> Self {
        Self { high: row.max(column), low: row.min(column), suited: row > column }
    }

    /// All 169, row by row from `AA`.
    pub fn all() -> impl Iterator<Item = Self> {
        let ranks = || Rank::ALL.into_iter().rev();
        ranks().flat_map(move |row| ranks().map(move |column| Self::at(row, column)))
    }

    /// Its 6, 4 or 12 combinations.
    pub fn combos(self) -> impl Iterator<Item = CardSet> + Clone {
        let suits = || Suit::ALL.into_iter().rev();
        let pairs = suits().flat_map(move |first| suits().map(move |second| (first, second)));
        pairs
            .filter(move |(first, second)| {
                if self.high == self.low {
                    first > second
                } else {
                    (first == second) == self.suited
                }
            })
            .map(move |(first, second)| {
                CardSet::from(Card::new(self.high, first)) | Card::new(self.low, second).into()
            })
    }
}

impl fmt::Display for HandClass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let suffix = if self.high == self.low {
            ""
        } else if self.suited {
            "s"
        } else {
            "o"
        };
        f.pad(&format!("{}{}{suffix}", self.high, self.low))
    }
}

impl fmt::Debug for HandClass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

//! Card removal between ranges.
//!
//! Hands are dealt together only if no two share a card. Here each *pair* of seats is taken exactly, and the pairs
//! are taken to be independent: the first order of a cluster expansion. So a seat that folds, and thus seldom has
//! an ace, makes an ace likelier for each of the others. It makes one likelier on the board too.

use std::array::from_fn;

use super::classes::{
    ByClass, CHANCES, CLASSES, OPPOSING_HANDS, PADDED, RANKS, by_class, quick_mean,
};

/// An opponent's range, as each class meets it.
pub struct Opposing {
    pub reach: ByClass,
    /// Its share of all hands.
    pub share: f32,
    /// For each class, the chance of a hand of the range among those that it leaves.
    pub chance: ByClass,
}

impl Opposing {
    /// By inclusion and exclusion: all the combos, less those with either card, plus the one with both.
    /// Aces leave 6 − 3 − 3 + 1 of the 6 combos of aces.
    #[inline(always)]
    pub fn new(reach: ByClass) -> Self {
        // A card is in a quarter of a class's combos. For a pair it is half, and it is met in both a row and a column.
        let with_a_card: ByClass =
            by_class(|it| reach[it] * (CHANCES[it] * (1326.0 / 4.0 / OPPOSING_HANDS)));
        let (grid, mut by_card) = (with_a_card.as_chunks::<RANKS>().0, [0.0; RANKS]);
        for (rank, row) in grid[..RANKS].iter().enumerate() {
            for (other, sum) in by_card.iter_mut().enumerate() {
                *sum += row[other] + grid[other][rank];
            }
        }
        // A rank has four cards, and a combo two.
        let (total, mut chance) = (2.0 * by_card.iter().sum::<f32>(), [0.0; PADDED]);
        for (row, chances) in chance.as_chunks_mut::<RANKS>().0.iter_mut().enumerate() {
            *chances = from_fn(|column| total - by_card[row] - by_card[column]);
        }
        chance = by_class(|class| chance[class] + reach[class] * (1.0 / OPPOSING_HANDS));
        let share = total * (OPPOSING_HANDS / 1326.0);
        chance[CLASSES..].fill(share);
        Self { reach, share, chance }
    }
}

/// All of one seat's opponents, in the pot or folded.
pub struct Opponents {
    /// For each class, how much likelier their ranges make it than it would be alone.
    likelihood: ByClass,
    /// The chance that they all have hands of their ranges.
    chance: f32,
}

impl Opponents {
    /// There are none if a range is too slight to count, or to divide by.
    #[inline(always)]
    pub fn new<'a>(ranges: impl Iterator<Item = &'a Opposing>) -> Option<Self> {
        const SLIGHT: f32 = 1e-18;
        let (mut likelihood, mut chance) = ([1.0; PADDED], 1.0);
        for range in ranges {
            chance *= quick_mean(|class| range.reach[class] * likelihood[class]);
            if range.share < SLIGHT || chance < SLIGHT * SLIGHT {
                return None;
            }
            let scale = 1.0 / range.share;
            likelihood = by_class(|class| likelihood[class] * (range.chance[class] * scale));
        }
        Some(Self { likelihood, chance })
    }

    /// The chance that they all have hands of their ranges, when the seat has this class.
    #[inline(always)]
    pub fn chance(&self, class: usize) -> f32 {
        self.chance * self.likelihood[class]
    }

    /// What each class gains in equity against one of them, because the others' cards cannot come on the board.
    /// `given` is that one's range, given the rest.
    #[inline(always)]
    pub fn board_effect(&self, range: &Opposing, given: &Opposing) -> ByClass {
        /// A dead card makes a hand with its rank a quarter less likely, and costs it 3 to 5 points of equity.
        const EQUITY_PER_LIKELIHOOD: f32 = 0.18;
        let likelihood = by_class(|class| self.likelihood[class] / range.chance[class]);
        let opposing = quick_mean(|class| given.reach[class] * likelihood[class]) / given.share;
        let scale = EQUITY_PER_LIKELIHOOD / opposing;
        by_class(|class| (likelihood[class] - opposing) * scale)
    }

    /// The range of one of them, as the others' cards leave it, in no particular scale.
    #[inline(always)]
    pub fn given_the_rest(&self, range: &Opposing) -> Opposing {
        Opposing::new(by_class(|class| {
            range.reach[class] / range.chance[class] * self.likelihood[class]
        }))
    }
}

//! The strength of a hand, and how to say it.

use core::{fmt, marker::PhantomData};

use super::{Category, Ranking, Standard};
use crate::{Card, CardSet, Rank, short_text::pad};

/// The strength of the best five cards in a hand: a number from 1 to 7,462, or to 1,404 in
/// short deck.
///
/// The greater value wins, and equal values split the pot. Suits never break a tie. It prints as
/// its description.
///
/// ```
/// let hand: riverrank::Hand = "As Ks Qs Js Ts".parse()?;
/// let strength = hand.strength()?;
/// assert_eq!((strength.get(), strength.cactus_kev()), (7462, 1));
/// assert_eq!(strength.to_string(), "straight flush, ace high");
/// # Ok::<(), riverrank::HandError>(())
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[repr(transparent)]
pub struct Strength<R: Ranking = Standard>(u16, PhantomData<R>);

impl Strength {
    /// The weakest hand: 7-5-4-3-2 of mixed suits.
    pub const MIN: Self = Self::from_table(1);

    /// The strongest hand: a royal flush.
    pub const MAX: Self = Self::from_table(7462);

    /// The strength with this number, if there is one.
    pub fn new(number: u16) -> Option<Self> {
        Standard::strength(number)
    }

    /// The number on Cactus Kev's scale, where **lower** wins: 1 is a royal flush.
    #[inline]
    pub const fn cactus_kev(self) -> u16 {
        Self::MAX.0 + 1 - self.0
    }
}

impl<R: Ranking> Strength<R> {
    #[inline(always)]
    pub(crate) const fn from_table(number: u16) -> Self {
        Self(number, PhantomData)
    }

    /// The same memory as bare numbers, in which only this ranking's strengths may be written.
    pub(super) fn numbers_mut(strengths: &mut [Self]) -> &mut [u16] {
        // SAFETY: a strength is a transparent `u16`, and no unchecked read relies on its value.
        unsafe { core::slice::from_raw_parts_mut(strengths.as_mut_ptr().cast(), strengths.len()) }
    }

    /// The number: greater wins. It is the same in every release, so it may be stored.
    #[inline(always)]
    pub const fn get(self) -> u16 {
        self.0
    }

    /// The kind of hand.
    #[inline]
    pub fn category(self) -> Category {
        R::TABLES.category(self.0)
    }

    /// The five ranks in the order that breaks ties: 9-9-9-4-4, or 5-4-3-2-A.
    pub fn ranks(self) -> [Rank; 5] {
        R::TABLES.ranks(self.0)
    }

    /// The five of `cards` that make this strength, which must be the strength of `cards`.
    pub(crate) fn pick_five(self, cards: CardSet) -> [Card; 5] {
        R::TABLES.best_five(self.0, cards)
    }
}

impl<R: Ranking> Default for Strength<R> {
    /// The weakest hand.
    fn default() -> Self {
        Self::from_table(1)
    }
}

impl<R: Ranking> fmt::Debug for Strength<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Strength({}: {self})", self.0)
    }
}

impl<R: Ranking> fmt::Display for Strength<R> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        describe(self.category(), self.ranks(), f)
    }
}

pub(crate) fn describe(
    category: Category,
    ranks: [Rank; 5],
    f: &mut fmt::Formatter<'_>,
) -> fmt::Result {
    let [first, _, third, fourth, _] = ranks.map(|rank| NAMES[rank as usize]);
    let ((one, many), (_, second_pair), (_, pair_in_full_house)) = (first, third, fourth);
    match category {
        Category::HighCard => pad(f, format_args!("{category}, {one}")),
        Category::Pair | Category::ThreeOfAKind | Category::FourOfAKind => {
            pad(f, format_args!("{category}, {many}"))
        }
        Category::TwoPair => pad(f, format_args!("{category}, {many} and {second_pair}")),
        Category::FullHouse => pad(f, format_args!("{category}, {many} over {pair_in_full_house}")),
        Category::Straight | Category::Flush | Category::StraightFlush => {
            pad(f, format_args!("{category}, {one} high"))
        }
    }
}

/// Each rank's singular and plural.
pub(crate) const NAMES: [(&str, &str); 13] = [
    ("two", "twos"),
    ("three", "threes"),
    ("four", "fours"),
    ("five", "fives"),
    ("six", "sixes"),
    ("seven", "sevens"),
    ("eight", "eights"),
    ("nine", "nines"),
    ("ten", "tens"),
    ("jack", "jacks"),
    ("queen", "queens"),
    ("king", "kings"),
    ("ace", "aces"),
];

impl Category {
    pub(crate) const fn name(self) -> &'static str {
        const NAMES: [&str; 9] = [
            "high card",
            "pair",
            "two pair",
            "three of a kind",
            "straight",
            "flush",
            "full house",
            "four of a kind",
            "straight flush",
        ];
        NAMES[self as usize]
    }
}

impl fmt::Display for Category {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

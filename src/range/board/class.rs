//! The made classes and the draws: their names and their order.

use std::fmt;

use crate::{Category, Game};

/// What the hole cards have made on a board. A hand has exactly one class: the first that fits.
///
/// The first five need that category as the hand's best, and a better hand than the board alone
/// has. A kicker to four of a kind on the board does not count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum MadeClass {
    /// A straight flush.
    StraightFlush,
    /// Four of a kind.
    FourOfAKind,
    /// A full house.
    FullHouse,
    /// A flush.
    Flush,
    /// A straight.
    Straight,
    /// A pocket pair that matches the board.
    Set,
    /// A hole card that matches a pair on the board.
    Trips,
    /// Two hole cards of different ranks that each match the board.
    TwoPair,
    /// A pocket pair above the whole board.
    Overpair,
    /// A hole card that matches the board's highest rank.
    TopPair,
    /// A pocket pair between the board's two highest ranks.
    Underpair,
    /// A hole card that matches the board's second rank.
    SecondPair,
    /// Any other pair that uses a hole card.
    WeakPair,
    /// An ace in the hand.
    AceHigh,
    /// The rest.
    Nothing,
}

impl MadeClass {
    /// Every class, strongest first as hold'em orders them.
    pub const ALL: &'static [Self] = &[
        Self::StraightFlush,
        Self::FourOfAKind,
        Self::FullHouse,
        Self::Flush,
        Self::Straight,
        Self::Set,
        Self::Trips,
        Self::TwoPair,
        Self::Overpair,
        Self::TopPair,
        Self::Underpair,
        Self::SecondPair,
        Self::WeakPair,
        Self::AceHigh,
        Self::Nothing,
    ];

    /// Every class, strongest first in `game`: in short deck, a flush is above a full house.
    pub fn strongest_first(game: Game) -> Vec<Self> {
        let mut classes = Self::ALL.to_vec();
        classes.sort_by_key(|class| class.weakness(game));
        classes
    }

    /// A key that is greater for a weaker class.
    pub(super) fn weakness(self, game: Game) -> impl Ord {
        (std::cmp::Reverse(category_order(game, self.category())), self as u8)
    }

    /// The name on the command line and in JSON, such as `top pair`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::StraightFlush => "straight flush",
            Self::FourOfAKind => "four of a kind",
            Self::FullHouse => "full house",
            Self::Flush => "flush",
            Self::Straight => "straight",
            Self::Set => "set",
            Self::Trips => "trips",
            Self::TwoPair => "two pair",
            Self::Overpair => "overpair",
            Self::TopPair => "top pair",
            Self::Underpair => "underpair",
            Self::SecondPair => "second pair",
            Self::WeakPair => "weak pair",
            Self::AceHigh => "ace high",
            Self::Nothing => "nothing",
        }
    }

    /// The category that the hole cards take part in.
    fn category(self) -> Category {
        match self {
            Self::StraightFlush => Category::StraightFlush,
            Self::FourOfAKind => Category::FourOfAKind,
            Self::FullHouse => Category::FullHouse,
            Self::Flush => Category::Flush,
            Self::Straight => Category::Straight,
            Self::Set | Self::Trips => Category::ThreeOfAKind,
            Self::TwoPair => Category::TwoPair,
            Self::Overpair | Self::TopPair | Self::Underpair => Category::Pair,
            Self::SecondPair | Self::WeakPair => Category::Pair,
            Self::AceHigh | Self::Nothing => Category::HighCard,
        }
    }
}

/// A key that is greater for the category that wins in `game`.
pub(super) fn category_order(game: Game, category: Category) -> impl Ord {
    game.tables().rules.order.iter().position(|&other| other == category)
}

impl fmt::Display for MadeClass {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A way to improve on a flop or a turn. A hand has any number of them.
///
/// A straight or flush draw counts only if it uses a hole card, and the hand is not already that
/// strong. In Omaha it must use two.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Draw {
    /// Exactly four cards of a suit.
    FlushDraw,
    /// A flush draw that holds the best card of its suit that is not on the board.
    NutFlushDraw,
    /// Two or more ranks complete a straight, so a double gutshot is one too.
    OpenEnded,
    /// Exactly one rank completes a straight.
    Gutshot,
    /// A flush draw with an open-ended draw or a gutshot.
    ComboDraw,
    /// Both cards are above the board, and the made class is ace high or nothing.
    Overcards,
    /// On the flop, two suited hole cards and exactly one card of that suit on the board.
    BackdoorFlushDraw,
    /// In Omaha, nine outs or more complete a straight.
    Wrap,
    /// A wrap with thirteen outs or more.
    BigWrap,
    /// In Omaha, a straight draw whose every out gives the highest straight that the board allows.
    NutStraightDraw,
}

impl Draw {
    /// Every draw.
    pub const ALL: &'static [Self] = &[
        Self::FlushDraw,
        Self::NutFlushDraw,
        Self::OpenEnded,
        Self::Gutshot,
        Self::ComboDraw,
        Self::Overcards,
        Self::BackdoorFlushDraw,
        Self::Wrap,
        Self::BigWrap,
        Self::NutStraightDraw,
    ];

    /// The name on the command line and in JSON, such as `flush draw`.
    pub const fn name(self) -> &'static str {
        match self {
            Self::FlushDraw => "flush draw",
            Self::NutFlushDraw => "nut flush draw",
            Self::OpenEnded => "open-ended",
            Self::Gutshot => "gutshot",
            Self::ComboDraw => "combo draw",
            Self::Overcards => "overcards",
            Self::BackdoorFlushDraw => "backdoor flush draw",
            Self::Wrap => "wrap",
            Self::BigWrap => "big wrap",
            Self::NutStraightDraw => "nut straight draw",
        }
    }
}

impl fmt::Display for Draw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// A set of draws.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub struct Draws {
    /// A bit for each draw, at its position in [`Draw::ALL`].
    bits: u16,
}

impl Draws {
    /// Whether `draw` is in the set.
    pub fn contains(self, draw: Draw) -> bool {
        self.bits & 1 << draw as u16 != 0
    }

    /// Whether there are no draws.
    pub fn is_empty(self) -> bool {
        self.bits == 0
    }

    /// The draws, in the order of [`Draw::ALL`].
    pub fn iter(self) -> impl Iterator<Item = Draw> {
        Draw::ALL.iter().copied().filter(move |&draw| self.contains(draw))
    }
}

impl Draws {
    pub(super) fn those(candidates: impl IntoIterator<Item = (Draw, bool)>) -> Self {
        candidates.into_iter().filter_map(|(draw, applies)| applies.then_some(draw)).collect()
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self { bits: self.bits | other.bits }
    }
}

impl FromIterator<Draw> for Draws {
    fn from_iter<I: IntoIterator<Item = Draw>>(draws: I) -> Self {
        Self { bits: draws.into_iter().fold(0, |bits, draw| bits | 1 << draw as u16) }
    }
}

impl fmt::Debug for Draws {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

/// How the hole cards hit a board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Hit {
    /// What they have made.
    pub made: MadeClass,
    /// What they are drawing to. On a river it is empty.
    pub draws: Draws,
}

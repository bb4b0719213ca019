//! What sets one ranking of hands apart from another. `build.rs` and the library both read it.

/// The kind of a five-card hand.
///
/// Categories have no order of their own, since games differ on it: compare strengths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Category {
    /// Five ranks that make nothing else.
    HighCard,
    /// Two cards of one rank.
    Pair,
    /// Two pairs of different ranks.
    TwoPair,
    /// Three cards of one rank.
    ThreeOfAKind,
    /// Five ranks in a row.
    Straight,
    /// Five cards of one suit.
    Flush,
    /// Three cards of one rank and two of another.
    FullHouse,
    /// Four cards of one rank.
    FourOfAKind,
    /// Five ranks in a row, in one suit.
    StraightFlush,
}

impl Category {
    /// Every category, weakest first as hold'em orders them.
    pub const ALL: [Self; 9] = [
        Self::HighCard,
        Self::Pair,
        Self::TwoPair,
        Self::ThreeOfAKind,
        Self::Straight,
        Self::Flush,
        Self::FullHouse,
        Self::FourOfAKind,
        Self::StraightFlush,
    ];
}

/// A deck, and an order of the categories.
#[derive(Clone, Copy)]
pub struct Rules {
    /// The deck runs from this rank (0 is the deuce) to the ace, which also plays just below it.
    pub lowest_rank: u8,
    /// Weakest first.
    pub order: [Category; 9],
}

pub const STANDARD: Rules = Rules { lowest_rank: 0, order: Category::ALL };

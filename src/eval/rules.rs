//! The decks and the orders of hands. `build.rs` and the library both read it.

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

    /// Its place in [`ALL`](Self::ALL), from 0 for a high card to 8: an index for tables of counts.
    #[inline]
    pub const fn index(self) -> u8 {
        self as u8
    }

    /// The category with this [`index`](Self::index).
    pub const fn from_index(index: u8) -> Option<Self> {
        if index < 9 { Some(Self::ALL[index as usize]) } else { None }
    }
}

/// A deck, and an order of the categories.
#[derive(Clone, Copy)]
pub struct Rules {
    /// The deck runs from this rank (0 is the deuce) to the ace, which also plays just below it.
    pub lowest_rank: u8,
    /// Weakest first.
    pub order: [Category; 9],
    /// How the lowest hand is found, if that wins.
    pub lowball: Option<Lowball>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Lowball {
    /// Aces are low, and straights and flushes do not count.
    AceToFive,
    /// Aces are high, and straights and flushes count.
    DeuceToSeven,
    /// The most cards with no rank or suit twice, and then the lowest. Aces are low.
    Badugi,
}

pub const STANDARD: Rules = Rules { lowest_rank: 0, order: Category::ALL, lowball: None };

pub const SHORT_DECK: Rules =
    Rules { lowest_rank: 4, ..STANDARD }.swapping(Category::Flush, Category::FullHouse);

pub const SHORT_DECK_TRIPS: Rules = SHORT_DECK.swapping(Category::ThreeOfAKind, Category::Straight);

impl Rules {
    pub const fn low(lowball: Lowball) -> Self {
        let (mut order, mut place) = (Category::ALL, 0);
        while place < 9 {
            order[place] = Category::ALL[8 - place];
            place += 1;
        }
        Self { lowest_rank: 0, order, lowball: Some(lowball) }
    }

    /// Exchanges two categories that are still in their usual places.
    const fn swapping(mut self, a: Category, b: Category) -> Self {
        self.order.swap(a as usize, b as usize);
        self
    }
}

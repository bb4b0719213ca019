//! The kinds of flop that players tell apart.

use std::fmt;

use crate::{CardSet, Rank, Suit};

/// A kind of flop. Each flop has four: by its high card, its pairs, its suits and its straights.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Texture {
    /// Its highest card is this rank, from the ten up.
    High(Rank),
    /// Its highest card is a nine or lower.
    Low,
    /// It has three ranks.
    Unpaired,
    /// It has a pair, or three of a kind.
    Paired,
    /// It has three suits.
    Rainbow,
    /// It has two.
    TwoTone,
    /// It has one.
    Monotone,
    /// Some hand makes a straight on it.
    Connected,
    /// None does.
    Disconnected,
}

impl Texture {
    /// All of them.
    pub const ALL: [Self; 13] = {
        use {Rank::*, Texture::*};
        [
            High(Ace),
            High(King),
            High(Queen),
            High(Jack),
            High(Ten),
            Low,
            Unpaired,
            Paired,
            Rainbow,
            TwoTone,
            Monotone,
            Connected,
            Disconnected,
        ]
    };

    /// Whether a flop is of this kind.
    pub fn describes(self, flop: CardSet) -> bool {
        let (ranks, high) = (flop.ranks(), flop.iter().map(|card| card.rank()).max());
        let suits = Suit::ALL.into_iter().filter(|&suit| !flop.of_suit(suit).is_empty()).count();
        let with_low_ace = ranks << 1 | ranks >> Rank::Ace.index();
        let is_connected =
            (0..10).any(|lowest| (with_low_ace >> lowest & 0b11111).count_ones() == 3);
        match self {
            Self::High(rank) => high == Some(rank),
            Self::Low => high < Some(Rank::Ten),
            Self::Unpaired => ranks.count_ones() == 3,
            Self::Paired => ranks.count_ones() < 3,
            Self::Rainbow => suits == 3,
            Self::TwoTone => suits == 2,
            Self::Monotone => suits == 1,
            Self::Connected => is_connected,
            Self::Disconnected => !is_connected,
        }
    }
}

impl fmt::Display for Texture {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::High(rank) => return f.pad(&format!("{rank} high")),
            Self::Low => "9 high or less",
            Self::Unpaired => "unpaired",
            Self::Paired => "paired",
            Self::Rainbow => "rainbow",
            Self::TwoTone => "two-tone",
            Self::Monotone => "monotone",
            Self::Connected => "connected",
            Self::Disconnected => "disconnected",
        })
    }
}

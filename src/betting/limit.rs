//! The betting limits, and the rule for a legal size.

use std::fmt;

use super::{Chips, Street};

/// How much may be bet.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// Up to all in.
    NoLimit {
        /// The smallest bet.
        min_bet: Chips,
    },
    /// Up to a call, and then the whole pot with that call in it.
    PotLimit {
        /// The smallest bet.
        min_bet: Chips,
    },
    /// One size on each street.
    FixedLimit {
        /// The size before and on the flop.
        small_bet: Chips,
        /// The size on the turn and the river.
        big_bet: Chips,
        /// The most bets and raises on a street, of which a big blind is the first.
        cap: Option<u32>,
    },
}

/// A [`Limit`] without its amounts. It prints and parses as `no-limit`, `pot-limit` or `fixed-limit`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum LimitKind {
    NoLimit,
    PotLimit,
    FixedLimit,
}

impl LimitKind {
    /// The name that it prints as.
    pub const fn name(self) -> &'static str {
        ["no-limit", "pot-limit", "fixed-limit"][self as usize]
    }

    /// The kind with this name.
    pub fn from_name(name: &str) -> Option<Self> {
        [Self::NoLimit, Self::PotLimit, Self::FixedLimit].into_iter().find(|it| it.name() == name)
    }

    /// The limit with this smallest bet. Only fixed-limit has a `big_bet` and a `cap`.
    pub fn with(self, min_bet: Chips, big_bet: Chips, cap: Option<u32>) -> Limit {
        match self {
            Self::NoLimit => Limit::NoLimit { min_bet },
            Self::PotLimit => Limit::PotLimit { min_bet },
            Self::FixedLimit => Limit::FixedLimit { small_bet: min_bet, big_bet, cap },
        }
    }

    /// The rule for a legal size: the least and the most to raise to over `bet`, for a player with
    /// chips enough. `pot` includes their call.
    pub(crate) fn raise_bounds<T>(self, bet: T, full_raise: T, pot: T) -> (T, Option<T>)
    where
        T: Copy + Ord + std::ops::Add<Output = T>,
    {
        let largest_raise = match self {
            Self::NoLimit => None,
            Self::PotLimit => Some(full_raise.max(pot)),
            Self::FixedLimit => Some(full_raise),
        };
        (bet + full_raise, largest_raise.map(|raise| bet + raise))
    }
}

impl Limit {
    /// Which of the three it is.
    pub fn kind(self) -> LimitKind {
        match self {
            Self::NoLimit { .. } => LimitKind::NoLimit,
            Self::PotLimit { .. } => LimitKind::PotLimit,
            Self::FixedLimit { .. } => LimitKind::FixedLimit,
        }
    }

    /// The size of a full bet on this street.
    pub(crate) fn bet_size(self, street: Street) -> Chips {
        match self {
            Self::NoLimit { min_bet } | Self::PotLimit { min_bet } => min_bet,
            Self::FixedLimit { small_bet, .. } if street <= Street::Flop => small_bet,
            Self::FixedLimit { big_bet, .. } => big_bet,
        }
    }
}

impl fmt::Display for Limit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match self {
            Self::NoLimit { min_bet } => format!("no-limit, minimum bet {min_bet}"),
            Self::PotLimit { min_bet } => format!("pot-limit, minimum bet {min_bet}"),
            Self::FixedLimit { small_bet, big_bet, cap } => {
                let cap = cap.map(|cap| format!(", cap {cap}")).unwrap_or_default();
                format!("fixed-limit {small_bet}/{big_bet}{cap}")
            }
        })
    }
}

//! The betting structures: which raises are legal, and when a round ends.
//!
//! A player's *investment* is what they have put in beyond the ante, from 0 to the stack.

use std::fmt;
use std::ops::{Range, RangeInclusive};

use super::Spot;
use crate::betting::{Chips, Limit, LimitKind};
use crate::error::{Error, ensure, quoted};

/// A betting structure. Under each of them a player may always fold.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Betting {
    /// Any raise is legal, and only Bob's check or call ends a round.
    Contest,
    /// A raise is at least the amount to call. All in is always allowed.
    NoLimit {
        /// The smallest bet or raise.
        min_bet: u32,
    },
    /// As no-limit, up to the size of the pot or the smallest raise, whichever is more.
    PotLimit {
        /// The smallest bet or raise.
        min_bet: u32,
    },
    /// Every bet and raise has one size, or is all in for less.
    FixedLimit {
        /// The size before and on the flop. It doubles on the turn and the river.
        min_bet: u32,
        /// The most bets and raises in a round, from 1 to 100.
        cap: u32,
    },
}

impl Betting {
    /// The names that structures print as.
    pub const NAMES: &'static [&'static str] = &["contest", "no-limit", "pot-limit", "fixed-limit"];

    /// The structure with this name, with a `min_bet` of 1 and a `cap` of 4 unless they are given.
    /// To give one that the structure does not use is an error.
    pub fn from_options(name: &str, min_bet: Option<u32>, cap: Option<u32>) -> Result<Self, Error> {
        let (kind, names) = (LimitKind::from_name(name), Self::NAMES.join(", "));
        ensure!(Self::NAMES.contains(&name), Value "betting", "{} is not a betting structure: use one of {names}", quoted(name));
        ensure!(cap.is_none() || kind == Some(LimitKind::FixedLimit), Value "cap", "--cap applies only to fixed-limit betting");
        ensure!(min_bet.is_none() || kind.is_some(), Value "min_bet", "--min-bet does not apply to contest betting, where any bet is legal");
        let min_bet = min_bet.unwrap_or(1);
        Ok(match kind {
            None => Self::Contest,
            Some(LimitKind::NoLimit) => Self::NoLimit { min_bet },
            Some(LimitKind::PotLimit) => Self::PotLimit { min_bet },
            Some(LimitKind::FixedLimit) => Self::FixedLimit { min_bet, cap: cap.unwrap_or(4) },
        })
    }

    /// The same structure for the betting engine, which does not play [`Contest`](Self::Contest).
    pub fn limit(self) -> Option<Limit> {
        let cap = if let Self::FixedLimit { cap, .. } = self { Some(cap) } else { None };
        let min_bet = Chips::from(self.min_bet());
        (self != Self::Contest).then(|| self.kind().with(min_bet, min_bet * 2, cap))
    }

    fn kind(self) -> LimitKind {
        match self {
            Self::Contest | Self::NoLimit { .. } => LimitKind::NoLimit,
            Self::PotLimit { .. } => LimitKind::PotLimit,
            Self::FixedLimit { .. } => LimitKind::FixedLimit,
        }
    }

    /// The largest stack that the solver takes. Under no-limit and pot-limit rules, the work
    /// may grow with its square.
    pub const fn max_stack(self) -> u32 {
        match self {
            Self::Contest | Self::FixedLimit { .. } => 50_000,
            Self::NoLimit { .. } | Self::PotLimit { .. } => 5_000,
        }
    }

    pub(super) const fn min_bet(self) -> u32 {
        match self {
            Self::Contest => 1,
            Self::NoLimit { min_bet }
            | Self::PotLimit { min_bet }
            | Self::FixedLimit { min_bet, .. } => min_bet,
        }
    }
}

impl fmt::Display for Betting {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(if *self == Self::Contest { "contest" } else { self.kind().name() })
    }
}

/// A structure, as it applies to one street.
///
/// All that a round's history leaves behind, besides the investments, is which raises are still legal.
/// That is its *level*. Level 0 has none, and each higher one makes more legal, as its [`Raises`]
/// describes. In no-limit with a stack of 10, level 1 allows only all in, level 2 also a raise by 9,
/// level 3 also by 8, and so on. In fixed-limit the level is the number of raises left under the cap.
#[derive(Clone, Copy, Debug)]
pub(super) struct RoundRules {
    betting: Betting,
    pub ante: usize,
    pub stack: usize,
    min_bet: usize,
}

/// The raises of one level.
pub(super) struct Raises {
    /// The investments over which they are legal.
    pub over: Range<usize>,
    /// They add this much, or go all in if that is less.
    pub step: usize,
    /// Whether every larger raise is legal too.
    pub or_more: bool,
    /// Whether they count toward a cap, and so are answered at the level below. If not, they are
    /// answered at this level, and the raises of the level below stay legal.
    pub capped: bool,
}

impl RoundRules {
    pub fn new(spot: &Spot, board_size: usize) -> Self {
        let doubled = matches!(spot.betting, Betting::FixedLimit { .. }) && board_size > 3;
        let min_bet =
            (spot.betting.min_bet().min(spot.stack.max(1)) as usize) << usize::from(doubled);
        Self {
            betting: spot.betting,
            ante: spot.ante as usize,
            stack: spot.stack as usize,
            min_bet,
        }
    }

    /// Whether Bob acts again after Alice calls.
    pub fn bob_has_last_word(&self) -> bool {
        self.betting == Betting::Contest
    }

    /// The level of a player who has `to_call` to pay after `raises` bets and raises.
    pub fn level(&self, to_call: usize, raises: usize) -> usize {
        match self.betting {
            Betting::Contest => 1,
            Betting::FixedLimit { cap, .. } => (cap as usize).saturating_sub(raises),
            _ => (self.stack + 1).saturating_sub(self.min_bet.max(to_call)),
        }
    }

    pub fn raises(&self, level: usize) -> Raises {
        let everywhere =
            Raises { over: 0..self.stack, step: self.min_bet, or_more: false, capped: false };
        match self.betting {
            Betting::Contest => Raises { or_more: true, ..everywhere },
            Betting::FixedLimit { .. } => Raises { capped: true, ..everywhere },
            _ => {
                // Level 1 has every all-in, so the later ones can leave them out.
                let step = self.stack + 1 - level;
                let end = if level == 1 { self.stack } else { self.stack - step };
                let too_large = |investment: usize| {
                    (investment + step).min(self.stack)
                        > *self.bounds(investment, self.min_bet).end()
                };
                // The pot grows with the investment, so the investments that are too small come first.
                let (mut start, mut allowed) = (0, end);
                while start < allowed {
                    let middle = (start + allowed) / 2;
                    if too_large(middle) { start = middle + 1 } else { allowed = middle }
                }
                Raises { over: start..end, step, ..everywhere }
            }
        }
    }

    /// The investments that a player may raise to, over the opponent's `investment`.
    pub fn legal(
        &self,
        investment: usize,
        to_call: usize,
        raises: usize,
    ) -> Option<RangeInclusive<usize>> {
        let full_raise = match self.betting {
            Betting::Contest | Betting::FixedLimit { .. } => self.min_bet,
            _ => self.min_bet.max(to_call),
        };
        let open = investment < self.stack && self.level(to_call, raises) > 0;
        open.then(|| self.bounds(investment, full_raise))
    }

    fn bounds(&self, investment: usize, full_raise: usize) -> RangeInclusive<usize> {
        let pot = 2 * (self.ante + investment);
        let (least, most) = self.betting.kind().raise_bounds(investment, full_raise, pot);
        least.min(self.stack)..=most.map_or(self.stack, |most| most.min(self.stack))
    }
}

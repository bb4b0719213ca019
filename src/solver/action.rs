//! What a player can do, and what each choice is worth.

use std::fmt;

use crate::Fraction;
use crate::betting::Action;

/// One of the two players.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// She acts first in every round, and values are hers.
    Alice,
    /// He plays to make Alice's value small.
    Bob,
}

impl Player {
    /// The other player.
    pub const fn opponent(self) -> Self {
        match self {
            Self::Alice => Self::Bob,
            Self::Bob => Self::Alice,
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Alice => "Alice",
            Self::Bob => "Bob",
        })
    }
}

/// One action, or a run of bets or raises of every size from one amount to another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct ActionRun {
    /// The smallest of them.
    pub first: Action,
    /// The largest of them.
    pub last: Action,
}

impl ActionRun {
    pub(super) fn only(action: Action) -> Self {
        Self { first: action, last: action }
    }

    /// Whether `action` is one of these.
    pub fn contains(self, action: Action) -> bool {
        action.name() == self.first.name()
            && (self.first.amount()..=self.last.amount()).contains(&action.amount())
    }
}

impl fmt::Display for ActionRun {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.last.amount() {
            Some(last) if self.first != self.last => f.pad(&format!("{}–{last}", self.first)),
            _ => self.first.fmt(f),
        }
    }
}

/// A player's choice, with the exact value of every legal action.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Decision {
    /// Whose choice it is.
    pub to_act: Player,
    /// The best action. Of equally good ones it is the first in `actions`.
    pub best: Action,
    /// Alice's value after the best action.
    pub value: Fraction,
    /// The check or call, then bets or raises from the smallest up, then the fold, each with
    /// Alice's value after it. Neighbouring sizes of equal value are one run.
    pub actions: Vec<ActionValue>,
}

/// Some actions, and what each of them is worth.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct ActionValue {
    /// One action, or neighbouring sizes of a bet or raise.
    pub run: ActionRun,
    /// Alice's value after any of them.
    pub value: Fraction,
}

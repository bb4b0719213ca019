//! Streets, actions and turns, and the words for them.

use std::{fmt, str::FromStr};

use super::{Chips, Table};
use crate::error::{Error, error, quoted};

/// A betting round.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Street {
    /// Before any board cards.
    Preflop,
    /// After three.
    Flop,
    /// After four.
    Turn,
    /// After five.
    River,
}

impl Street {
    /// Every street, in order.
    pub const ALL: [Self; 4] = [Self::Preflop, Self::Flop, Self::Turn, Self::River];

    /// The number of board cards that start this street.
    pub(crate) fn new_cards(self) -> usize {
        match self {
            Self::Preflop => 0,
            Self::Flop => 3,
            Self::Turn | Self::River => 1,
        }
    }

    fn name(self) -> &'static str {
        ["preflop", "flop", "turn", "river"][self as usize]
    }
}

impl fmt::Display for Street {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// Reads a street's name in either case, and `pre-flop`.
impl FromStr for Street {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let name = text.trim().to_ascii_lowercase().replace("pre-", "pre");
        let street = Self::ALL.into_iter().find(|street| street.name() == name);
        let advice = "use preflop, flop, turn or river";
        street.ok_or_else(|| error!(Value, "{} is not a street: {advice}", quoted(text)))
    }
}

/// A player's action. An amount is all that the player has then put in on this street.
///
/// It prints and parses as `fold`, `check`, `call`, `bet 20` or `raise to 50`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Action {
    /// Give up the hand.
    Fold,
    /// Pass, with nothing to call.
    Check,
    /// Match the bet, or go all in for less.
    Call,
    /// Whichever of those two applies.
    CheckOrCall,
    /// Put in the first chips of this street.
    Bet(Chips),
    /// Lift the street's bet to this amount. At a [`Table`] it may also be the first bet.
    RaiseTo(Chips),
}

impl Action {
    /// The amount of a bet or a raise.
    pub fn amount(self) -> Option<Chips> {
        match self {
            Self::Bet(to) | Self::RaiseTo(to) => Some(to),
            _ => None,
        }
    }

    /// The action without its amount, such as `call` or `raise`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Fold => "fold",
            Self::Check => "check",
            Self::Call => "call",
            Self::CheckOrCall => "check or call",
            Self::Bet(_) => "bet",
            Self::RaiseTo(_) => "raise",
        }
    }

    /// What `action` is for the player to act at `table`, if there is one: a check or a call, a bet
    /// or a raise.
    pub fn from_betting(action: Self, table: &Table) -> Option<Self> {
        Some(action.facing(table.current_bet(), table.legal_actions()?.to_call))
    }

    /// The form that records hold, as PHH does: a check is a call, and a bet is a raise.
    #[cfg(feature = "std")]
    pub(crate) fn recorded(self) -> Self {
        match self {
            Self::Check | Self::Call => Self::CheckOrCall,
            Self::Bet(to) => Self::RaiseTo(to),
            other => other,
        }
    }

    /// Its exact name, for a player who owes `to_call` of the street's `bet`.
    pub(crate) fn facing(self, bet: Chips, to_call: Chips) -> Self {
        match self.amount() {
            Some(to) if bet == Chips::ZERO => Self::Bet(to),
            Some(to) => Self::RaiseTo(to),
            None if self == Self::Fold => self,
            None if to_call == Chips::ZERO => Self::Check,
            None => Self::Call,
        }
    }
}

impl fmt::Display for Action {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bet(to) => f.pad(&format!("bet {to}")),
            Self::RaiseTo(to) => f.pad(&format!("raise to {to}")),
            _ => f.pad(self.name()),
        }
    }
}

impl FromStr for Action {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let action = match text.to_lowercase().split_whitespace().collect::<Vec<_>>()[..] {
            ["fold" | "folds"] => Some(Self::Fold),
            ["check" | "checks"] => Some(Self::Check),
            ["call" | "calls"] => Some(Self::Call),
            ["check", "or", "call"] => Some(Self::CheckOrCall),
            ["bet" | "bets", to] | ["bet" | "bets", "to", to] => to.parse().ok().map(Self::Bet),
            // Without "to", it could be the amount added.
            ["raise" | "raises", "to", to] => to.parse().ok().map(Self::RaiseTo),
            _ => None,
        };
        let advice = "write check, call, fold, bet N or raise to N";
        action.ok_or_else(|| error!(Action, "{} is not an action: {advice}", quoted(text)))
    }
}

/// One thing that happens at a table. It prints as `p1: raise to 6` or `deal the flop`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Step {
    /// This seat takes this action.
    Act(usize, Action),
    /// This street is dealt.
    Deal(Street),
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&match *self {
            Self::Act(seat, action) => format!("{}: {action}", player_name(seat, NO_NAMES)),
            Self::Deal(street) => format!("deal the {street}"),
        })
    }
}

/// What a table waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Next {
    /// This seat's action.
    Act(usize),
    /// This street's cards.
    Deal(Street),
    /// Nothing: one player is left, or the hands are shown down.
    End,
}

impl Next {
    pub(crate) fn with_names(self, names: &[impl AsRef<str>]) -> String {
        match self {
            Self::Act(seat) => format!("{} is to act", player_name(seat, names)),
            Self::Deal(street) => format!("the {street} is to be dealt"),
            Self::End => "the betting is over".into(),
        }
    }
}

impl fmt::Display for Next {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.with_names(NO_NAMES))
    }
}

pub(crate) const NO_NAMES: &[&str] = &[];

/// A seat's name, or `p1`, `p2` and so on if it has none.
pub(crate) fn player_name(seat: usize, names: &[impl AsRef<str>]) -> String {
    let name = names.get(seat).map(AsRef::as_ref).filter(|name| !name.trim().is_empty());
    name.map_or_else(|| format!("p{}", seat.saturating_add(1)), Into::into)
}

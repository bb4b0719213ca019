//! An action with the amounts that the betting engine found for it.

use std::fmt;

use crate::betting::{Action, Chips, Street, Table};

/// A forced bet or a player's action, as it was played.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct PlayedAction {
    /// The betting round.
    pub street: Street,
    /// The seat that acts.
    pub seat: usize,
    /// What it does.
    pub kind: ActionKind,
    /// What it adds to the pot.
    pub amount: Chips,
    /// The seat's whole bet on this street, afterwards.
    pub to: Chips,
    /// The pot afterwards, with any bet that is not yet called.
    pub pot: Chips,
    /// Whether it puts in the last chips that the seat may bet.
    pub is_all_in: bool,
    /// Whether the seat could have raised, with an opponent left to answer.
    pub(super) could_raise: bool,
}

/// The kinds of [`PlayedAction`]. Each prints as its name, such as `ante` or `raise`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum ActionKind {
    /// An ante or a dead blind.
    Ante,
    /// A live blind or a straddle.
    Blind,
    /// The player's own choice, by its exact name.
    Chosen(Action),
}

impl ActionKind {
    /// Whether it is an ante or a blind.
    pub fn is_forced(self) -> bool {
        matches!(self, Self::Ante | Self::Blind)
    }

    /// Whether it is a fold.
    pub fn is_fold(self) -> bool {
        self == Self::Chosen(Action::Fold)
    }

    /// Whether it is a bet or a raise.
    pub fn is_raise(self) -> bool {
        matches!(self, Self::Chosen(action) if action.amount().is_some())
    }
}

impl fmt::Display for ActionKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Ante => "ante",
            Self::Blind => "blind",
            Self::Chosen(action) => action.name(),
        })
    }
}

impl PlayedAction {
    /// The antes and then the blinds, at a table where nobody has acted, with room for `more` actions.
    pub(super) fn forced_bets(table: &Table, more: usize) -> Vec<Self> {
        let invested = table.invested();
        let (seats, mut played) = (invested.len(), Vec::with_capacity(2 + more));
        let mut pot = table.pot() - invested.iter().copied().sum();
        for kind in [ActionKind::Ante, ActionKind::Blind] {
            let is_blind = kind == ActionKind::Blind;
            for seat in (0..seats).map(|seat| if is_blind && seats == 2 { 1 - seat } else { seat })
            {
                let (blind, stack) = table.bet_and_stack(seat);
                let (amount, to) =
                    if is_blind { (blind, blind) } else { (invested[seat] - blind, Chips::ZERO) };
                if amount > Chips::ZERO {
                    pot += amount;
                    let is_all_in = stack == Some(Chips::ZERO) && to == blind;
                    let (street, could_raise) = (Street::Preflop, false);
                    played.push(Self {
                        street,
                        seat,
                        kind,
                        amount,
                        to,
                        pot,
                        is_all_in,
                        could_raise,
                    });
                }
            }
        }
        played
    }

    /// What this action would be, if the seat took it now.
    pub(super) fn new(table: &Table, seat: usize, action: Action) -> Self {
        let (bet, stack) = table.bet_and_stack(seat);
        let owed = if table.is_betting_over() { Chips::ZERO } else { table.current_bet() - bet };
        let action = action.facing(table.current_bet(), owed);
        let amount = match action {
            Action::Call => stack.map_or(owed, |stack| stack.min(owed)),
            _ => action.amount().map_or(Chips::ZERO, |to| to - bet),
        };
        Self {
            street: table.street(),
            seat,
            kind: ActionKind::Chosen(action),
            amount,
            to: bet + amount,
            pot: table.pot() + amount,
            is_all_in: amount > Chips::ZERO && stack == Some(amount),
            could_raise: table.may_be_raised_by(seat),
        }
    }
}

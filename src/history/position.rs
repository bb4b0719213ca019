//! Where a seat is, from the button and the blinds.

use std::fmt;

use super::Record;
use crate::betting::Chips;

/// A place at the table, in the order of acting before the flop. It prints as `EP`, `HJ` and so on.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Position {
    /// Any seat before the hijack: with six players, under the gun.
    Early,
    /// Two before the button.
    Hijack,
    /// One before the button.
    Cutoff,
    /// The button, which with two players also posts the small blind.
    Button,
    /// The small blind.
    SmallBlind,
    /// The big blind.
    BigBlind,
}

impl Position {
    /// All of them, in order.
    pub const ALL: [Self; 6] =
        [Self::Early, Self::Hijack, Self::Cutoff, Self::Button, Self::SmallBlind, Self::BigBlind];
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["EP", "HJ", "CO", "BTN", "SB", "BB"][*self as usize])
    }
}

impl Record {
    /// This seat's effective stack in big blinds: its own at the start, or the largest other if that is less.
    /// It is infinite where the stacks are not known.
    pub fn stack_depth(&self, seat: usize) -> f64 {
        let stacks = self.setup.starting_stacks().iter();
        let stacks = stacks.map(|stack| stack.map_or(f64::INFINITY, Chips::to_f64)).enumerate();
        let others = stacks.clone().filter(|it| it.0 != seat).fold(0.0, |most, it| it.1.max(most));
        let own = stacks.filter(|it| it.0 == seat).fold(others, |least, it| it.1.min(least));
        // Without rounding, 7 over 0.07 would be under 100.
        (own / self.big_blind.to_f64() * 1e6).round() / 1e6
    }

    /// This seat's position.
    pub fn position(&self, seat: usize) -> Position {
        let is_big_blind = |blind: &_| *blind == self.big_blind;
        let big_blind = match self.setup.blind_amounts() {
            [_, _] => Some(0),
            [_, second, ..] if is_big_blind(second) => Some(1),
            // A bomb pot.
            blinds if self.source.is_some() && blinds.iter().all(|&it| it == Chips::ZERO) => {
                Some(1)
            }
            blinds => blinds.iter().position(is_big_blind),
        };
        // In short deck the only blind is the button's.
        let big_blind = big_blind.filter(|&at| at + 1 < self.seats());
        match self.seats().saturating_sub(seat + 1) {
            _ if big_blind == Some(seat) => Position::BigBlind,
            _ if big_blind == Some(seat + 1) => Position::SmallBlind,
            0 => Position::Button,
            1 => Position::Cutoff,
            2 => Position::Hijack,
            _ => Position::Early,
        }
    }
}

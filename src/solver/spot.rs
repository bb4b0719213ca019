//! The question put to the solver, and its limits.

use super::{Betting, Solution};
use crate::CardSet;
use crate::cpu::Backend;
use crate::error::{Error, ensure};
use crate::progress::{Progress, UNWATCHED};

/// With the largest stack, a flop's values just fit in 32 bits: 1,050,000 × 45 × 44.
const MAX_ANTE: u32 = 1_000_000;
const MAX_CAP: u32 = 100;

/// Two hands, the chips, and the rules: all that the solver needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Spot {
    pub(super) hands: [CardSet; 2],
    pub(super) board: CardSet,
    pub(super) dead: CardSet,
    pub(super) ante: u32,
    pub(super) stack: u32,
    pub(super) betting: Betting,
}

impl Spot {
    /// A game from before the flop under [`Betting::Contest`]. Each player has put in `ante`, and
    /// has `stack` left.
    pub fn new(alice: CardSet, bob: CardSet, ante: u32, stack: u32) -> Self {
        let none = CardSet::EMPTY;
        Self {
            hands: [alice, bob],
            board: none,
            dead: none,
            ante,
            stack,
            betting: Betting::Contest,
        }
    }

    /// Starts play with the betting round on these three, four or five cards.
    pub fn board(self, board: CardSet) -> Self {
        Self { board, ..self }
    }

    /// Takes these cards out of the deck.
    pub fn dead(self, dead: CardSet) -> Self {
        Self { dead, ..self }
    }

    /// Sets the betting structure.
    pub fn betting(self, betting: Betting) -> Self {
        Self { betting, ..self }
    }

    /// Solves the game. A long solve runs on the current `rayon` pool.
    pub fn solve(&self) -> Result<Solution, Error> {
        self.solve_with(UNWATCHED)
    }

    /// Solves the game, and reports to a callback that can cancel it.
    pub fn solve_with(&self, progress: Progress<'_>) -> Result<Solution, Error> {
        self.check()?;
        Ok(Solution::new(*self, Backend::detect(), progress)?)
    }

    /// Finds any fault in the spot, without solving it.
    pub fn check(&self) -> Result<(), Error> {
        let Self { hands, board, dead, ante, stack, betting } = *self;
        for hand in hands {
            ensure!(
                hand.len() == 2,
                Cards,
                "a player holds 2 cards, not {}: \"{hand}\"",
                hand.len()
            );
        }
        CardSet::distinct([hands[0], hands[1], board, dead].into_iter().flat_map(CardSet::iter))?;
        let (size, deepest) = (board.len(), betting.max_stack());
        ensure!(matches!(size, 0 | 3..=5), Cards "board", "a board has 3, 4 or 5 cards, not {size}");
        ensure!(self.deck().len() >= 5, Value "dead", "the dead cards leave too few to finish the board");
        ensure!(ante <= MAX_ANTE, Value "ante", "an ante of {ante} is past the limit of {MAX_ANTE}: count in larger chips");
        ensure!(stack <= deepest, Value "stack", "a stack of {stack} is past the limit of {deepest} under {betting} rules: count in larger chips");
        ensure!(betting.min_bet() > 0, Value "min_bet", "the smallest bet must be at least 1");
        if let Betting::FixedLimit { cap, .. } = betting {
            ensure!((1..=MAX_CAP).contains(&cap), Value "cap", "the cap is from 1 to {MAX_CAP} bets and raises a round, not {cap}");
        }
        Ok(())
    }

    /// Whether play starts on a flop or a turn, so that one card comes next.
    #[cfg(feature = "serde")]
    pub(crate) fn has_next_card(&self) -> bool {
        matches!(self.board.len(), 3 | 4)
    }

    /// The cards that are on the board or may come.
    pub(super) fn deck(&self) -> CardSet {
        !(self.hands[0] | self.hands[1] | self.dead)
    }
}

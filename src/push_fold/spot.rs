//! The question: a table, its forced bets and what it plays for.

use super::{Lock, Solution, solver};
use crate::CardSet;
use crate::error::{Error, ensure};
use crate::preflop::Seating;
use crate::progress::{Progress, UNWATCHED};
use crate::tournament::Tournament;
use crate::tree::{Line, Tree, seat_names};

/// A table of push or fold. Amounts are in big blinds. Make one with [`Spot::new`], and then set any
/// other fields.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spot {
    /// Before posting, from the first to act to the big blind.
    pub stacks: Vec<f64>,
    /// What each player posts, before the blinds.
    pub ante: f64,
    /// What the big blind posts for the table, after the blind.
    pub big_blind_ante: f64,
    /// Without one, play is for chips.
    pub tournament: Option<Tournament>,
    /// Fixed strategies. Where two cover one hand at one decision, the later counts.
    pub locks: Vec<Lock>,
    /// The solve ends when no seat can gain this much. It starts as 0.005. In a tournament a big blind
    /// counts as its share of what the table still plays for, or as 1% of the pool if that is less.
    pub target: f64,
}

impl Spot {
    /// A table that plays for chips, with no antes or locks.
    pub fn new(stacks: impl IntoIterator<Item = f64>) -> Self {
        let (stacks, locks) = (stacks.into_iter().collect(), Vec::new());
        Self { stacks, ante: 0.0, big_blind_ante: 0.0, tournament: None, locks, target: 0.005 }
    }

    /// Finds every seat's strategy. It works on the current `rayon` pool, whose size changes nothing.
    pub fn solve(&self) -> Result<Solution, Error> {
        self.solve_with(UNWATCHED)
    }

    /// As [`solve`](Self::solve). If the callback stops it, the result has the strategies so far, or
    /// is an error if there are none.
    pub fn solve_with(&self, progress: Progress<'_>) -> Result<Solution, Error> {
        solver::solve(self, progress)
    }

    /// The seat that acts after a line such as `fold, all in`. This is quick, so it can check a line
    /// before the solve.
    pub fn to_act(&self, line: &Line) -> Result<usize, Error> {
        Ok(self.tree()?.decision(line, CardSet::EMPTY)?.1)
    }

    /// Each seat's position, such as `BTN`.
    pub fn names(&self) -> Vec<String> {
        seat_names(self.stacks.len())
    }

    /// The table in words, such as `Stacks 8,15,6, ante 0.125, for chips`.
    pub fn describe(&self) -> String {
        self.seating().describe()
    }

    pub(super) fn seating(&self) -> Seating<'_> {
        let Self { ante, big_blind_ante, .. } = *self;
        let (stacks, tournament) = (&self.stacks[..], self.tournament.as_ref());
        Seating {
            stacks,
            small_blind: crate::preflop::SMALL_BLIND,
            ante,
            big_blind_ante,
            straddle: 0.0,
            tournament,
        }
    }

    /// Checks all but the tournament and the locks. Each decision's actions are a fold and an all-in.
    pub(super) fn tree(&self) -> Result<Tree, Error> {
        let tree = self.seating().push_or_fold()?;
        ensure!(self.target > 0.0, Value "target", "the target is a number of big blinds above 0");
        Ok(tree)
    }
}

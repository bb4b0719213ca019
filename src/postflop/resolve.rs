//! Solves a subgame with strategies of its own.

use std::cell::Cell;

use super::Solver;
use super::board::Board;
use super::subgame::Subgame;
use crate::cfr::{Run, Solve};
use crate::progress::Progress;

pub(super) struct Resolve<'a> {
    pub board: Board<'a>,
    pub subgame: &'a Subgame,
    pub iterations: u32,
    pub exploitability: Cell<Option<f64>>,
}

impl Resolve<'_> {
    /// Solves to this share of the subgame's pot, and gives the exploitability.
    pub fn finish(mut self, target: f64, progress: Progress<'_>) -> f64 {
        let run = Run::new(&self, target * self.subgame.pot, Solver::MAX_ITERATIONS);
        run.finish(&mut self, |it| progress(it.done));
        self.exploitability()
    }
}

impl Solve for Resolve<'_> {
    fn iterations(&self) -> u32 {
        self.iterations
    }

    fn iterate(&mut self) {
        self.subgame.iterate(self.board, self.iterations);
        (self.iterations, self.exploitability) = (self.iterations + 1, None.into());
    }

    fn exploitability(&self) -> f64 {
        let found =
            self.exploitability.get().unwrap_or_else(|| self.subgame.best_responses(self.board).1);
        self.exploitability.set(Some(found));
        found
    }
}

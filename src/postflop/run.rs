//! Solves an iteration at a time. With a shift or a freeze, it goes on from the equilibrium to the locks.

use std::ops::ControlFlow;

use super::{Solver, Status, Update};
use crate::cfr;

/// [`Solver::solve_with`] in steps, for a caller such as an event loop, which cannot wait for the
/// whole. The result is the same, and the solver can be read between steps.
///
/// ```
/// use riverrank::postflop::{Run, Solver, Spot};
///
/// let spot = Spot::new("AA,33".parse()?, "KK".parse()?, "Qs9h7d4c2s".parse()?, 100, 100);
/// let mut solver = Solver::new(spot.clone(), 1 << 30)?;
/// let mut run = Run::new(&solver, 0.001, Solver::MAX_ITERATIONS);
/// while run.step(&mut solver).is_continue() {}
/// assert_eq!(solver.status(), Solver::new(spot, 1 << 30)?.solve(0.001));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Run {
    run: cfr::Run,
    target: f64,
    iterations: u32,
    /// The share of the work that went to the equilibrium from which the locks start.
    done_before: f64,
}

impl Run {
    /// A run to this share of the pot, of at most this many more `iterations`.
    pub fn new(solver: &Solver, target: f64, iterations: u32) -> Self {
        Self {
            run: cfr::Run::new(solver, target * solver.whole.pot, iterations),
            target,
            iterations,
            done_before: 0.0,
        }
    }

    /// Does one iteration, except the first time, and measures the result if that is due. It breaks
    /// with the status once the run is over.
    pub fn step(&mut self, solver: &mut Solver) -> ControlFlow<Status, Update> {
        if !solver.has_rivers() || solver.leak.is_some() {
            let is_met = solver.exploitability_of_solve() <= self.target * solver.whole.pot;
            if is_met || self.iterations == 0 || solver.check_room_for_rivers().is_err() {
                solver.aim_at(self.target);
                return ControlFlow::Break(solver.status());
            }
            solver.start_again();
            *self = Self::new(solver, self.target, self.iterations);
        }
        solver.aim_at(self.target);
        let mut step = self.run.step(solver);
        if step.is_break()
            && solver.awaits_equilibrium
            && (solver.iterations > 0 || self.iterations > 0)
        {
            solver.apply_locks();
            if solver.leak.is_none() {
                *self =
                    Self { done_before: 0.5, ..Self::new(solver, self.target, self.iterations) };
                step = self.run.step(solver);
            }
        }
        let has_another_solve = solver.awaits_equilibrium && !solver.spot().freeze;
        let part = if has_another_solve { 0.5 } else { 1.0 - self.done_before };
        step.map_continue(|it| Update { done: self.done_before + part * it.done, ..it })
            .map_break(|()| solver.status())
    }
}

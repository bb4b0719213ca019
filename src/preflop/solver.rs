//! Iterates until no seat can gain the target, and rounds the strategies.

use std::cell::{Cell, OnceCell, RefCell};

use super::classes::{self, CLASSES};
use super::flop_model::FlopModel;
use super::model::Model;
use super::solution::scaled;
use super::{SEATS, Solution, Spot};
use crate::cfr::{self, Iteration, Mode, Pass, Run, Solve, Storage};
use crate::cpu::Backend;
use crate::error::Error;
use crate::progress::{Cancelled, Progress};

/// Rare decisions count for little in a gain, so there are at least this many iterations. With three players
/// or more a target may be out of reach, so there is a most too.
const MIN_ITERATIONS: u32 = 120;
const MAX_ITERATIONS: u32 = 3_000;

/// A share is kept in this many parts.
pub(super) const PARTS: u16 = 1000;

/// By node, by class and then by action, the parts of a hand that take it.
pub(super) type Strategies = Vec<Vec<u16>>;

pub(super) fn solve(spot: &Spot, progress: Progress<'_>) -> Result<Solution, Error> {
    const FIRST_PART: f64 = 0.4;
    let tree = spot.tree()?;
    let model = Model::new(FlopModel::fitted(&|_| progress(0.0))?, spot, tree)?;
    let mut solver = Solver::new(model);
    let is_stopped = Cell::new(false);
    let watch = |done: f64| {
        let flow = progress(done);
        is_stopped.set(flow.is_break());
        flow
    };
    watch(0.0).continue_value().ok_or(Cancelled)?;
    while solver.iterations < MIN_ITERATIONS && !is_stopped.get() {
        solver.iterate();
        let _ = watch(FIRST_PART * f64::from(solver.iterations) / f64::from(MIN_ITERATIONS));
    }
    if !is_stopped.get() {
        let run = Run::new(&solver, spot.target, MAX_ITERATIONS - MIN_ITERATIONS);
        run.finish(&mut solver, |it| watch(FIRST_PART + (1.0 - FIRST_PART) * it.done));
    }
    let measured = solver.measured.take().unwrap_or_else(|| solver.measure());
    Ok(Solution::new(solver.model, measured, solver.iterations))
}

/// Runs a fixed number of iterations. A small tree gets more, as they cost little.
pub(super) fn solve_quickly(model: Model, progress: Progress<'_>) -> Result<Solution, Error> {
    const SMALL_TREE: usize = 100;
    let iterations = MIN_ITERATIONS * if model.tree.nodes.len() < SMALL_TREE { 2 } else { 1 };
    let mut solver = Solver::new(model);
    for done in 0..iterations {
        progress(f64::from(done) / f64::from(iterations)).continue_value().ok_or(Cancelled)?;
        solver.iterate();
    }
    let measured = solver.measure();
    Ok(Solution::new(solver.model, measured, iterations))
}

/// Strategies, and each seat's EV and gain by a best response, in the model's unit.
pub(super) struct Measured {
    pub strategies: Strategies,
    /// The same strategies, for traversals.
    pub storage: [Storage; SEATS],
    pub ev: Vec<f64>,
    pub gain: Vec<f64>,
}

impl Measured {
    pub fn new(model: &Model, strategies: Strategies) -> Self {
        let mut storage = Storage::for_seats(&model.tree, CLASSES);
        for (node, seat, rows) in model.decisions() {
            let (parts, actions) = (&strategies[node], rows.len().div_ceil(2));
            storage[seat].set_strategy(&rows, |class, it| parts[class * actions + it].into());
        }
        let mut mean = |traverser: usize, mode: Mode| {
            let values = traverse(model, &mut storage, traverser, mode);
            classes::mean(|class| values[class].into())
        };
        let ev: Vec<f64> = (0..model.seats()).map(|seat| mean(seat, Mode::Average)).collect();
        let gain =
            (0..model.seats()).map(|it| (mean(it, Mode::BestResponse) - ev[it]).max(0.0)).collect();
        Self { strategies, storage, ev, gain }
    }

    pub fn most_gain(&self) -> f64 {
        self.gain.iter().copied().fold(0.0, f64::max)
    }
}

/// Each class's value, at the start of the hand.
fn traverse(
    model: &Model,
    storage: &mut [Storage; SEATS],
    traverser: usize,
    mode: Mode,
) -> Vec<f32> {
    let pass = Pass { traverser, mode, backend: Backend::detect() };
    let reach = scaled(&model.ranges);
    cfr::values(model, storage, pass, 0..1, &reach).swap_remove(0)
}

struct Solver {
    model: Model,
    storage: RefCell<[Storage; SEATS]>,
    iterations: u32,
    /// The strategies as they stand, once they are measured.
    measured: OnceCell<Measured>,
}

impl Solver {
    fn new(model: Model) -> Self {
        let storage = Storage::for_seats(&model.tree, CLASSES).into();
        Self { model, storage, iterations: 0, measured: OnceCell::new() }
    }

    fn measure(&self) -> Measured {
        // A small share is what is left of early play, and dropping it makes a range both plainer and better.
        // Less is dropped as the iterations grow, so that this cannot keep a target out of reach.
        let least = (4.0 / f64::from(self.iterations)).min(0.03);
        let (mut storage, mut strategies) =
            (self.storage.borrow_mut(), vec![Vec::new(); self.model.tree.nodes.len()]);
        for (node, seat, rows) in self.model.decisions() {
            let fixed = self.model.fixed.get(&node);
            for (class, mut shares) in storage[seat].strategy(&rows, None).into_iter().enumerate() {
                shares.iter_mut().filter(|share| **share < least).for_each(|share| *share = 0.0);
                let shares = fixed.and_then(|fixed| fixed[class].as_ref()).unwrap_or(&shares);
                // Rounding the running sum keeps the total whole.
                let (scale, mut sum, mut passed) =
                    (f64::from(PARTS) / shares.iter().sum::<f64>(), 0.0, 0);
                for share in shares {
                    sum += share;
                    let parts = (sum * scale + 0.5) as u16 - passed;
                    strategies[node].push(parts);
                    passed += parts;
                }
            }
        }
        Measured::new(&self.model, strategies)
    }
}

impl Solve for Solver {
    fn iterations(&self) -> u32 {
        self.iterations
    }

    fn iterate(&mut self) {
        self.measured.take();
        let mode = Mode::Update(Iteration::before_the_flop(self.iterations));
        for traverser in 0..self.model.seats() {
            traverse(&self.model, self.storage.get_mut(), traverser, mode);
        }
        self.iterations += 1;
    }

    fn exploitability(&self) -> f64 {
        self.measured.get_or_init(|| self.measure()).most_gain()
    }
}

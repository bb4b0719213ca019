//! Iterates until no seat can gain the target.
//!
//! Sampling, not CFR, limits the accuracy: the gain falls about as the deals so far grow. Each iteration
//! has more deals than the one before, and counts in proportion to them.

use std::cell::{Cell, OnceCell, RefCell};

use super::deal::Board;
use super::measure::{self, Gains};
use super::model::{Model, Strategies, Valuation};
use super::{CLASSES, SEATS, Solution, Spot};
use crate::cfr::{self, Iteration, Mode, Pass, Run, Solve, Storage};
use crate::cpu::Backend;
use crate::error::Error;
use crate::progress::Progress;

/// With exact equities the target is at most this, so that mixed hands have their true weights.
const EXACT_TARGET: f64 = 1e-9;

/// The fewest iterations, which keep a small table's ranges steady, and the most.
const MIN_ITERATIONS: u32 = 60;
const MAX_ITERATIONS: u32 = 2_000;

/// What each iteration adds to [`Valuation::effort`], and the most that it gets to.
const EFFORT_STEP: f64 = 160.0;
const MAX_EFFORT: f64 = 60_000.0;

/// [`Valuation::least_effort`].
pub(super) const LEAST_EFFORT: f64 = 0.01;

/// A measurement has this share of the effort of all the iterations.
const MEASURED_SHARE: f64 = 0.4;

/// The deals that share a board, at a decision that play always reaches.
const DEALS_A_BOARD: f64 = 6.0;

pub(super) fn solve(spot: &Spot, progress: Progress<'_>) -> Result<Solution, Error> {
    let model = Model::new(spot, progress)?;
    let (storage, measured) = (Storage::for_seats(&model.tree, CLASSES).into(), OnceCell::new());
    let mut solver = Solver { model, storage, iterations: 0, effort: 0.0, measured };
    let is_exact = solver.model.matchups.is_some();
    let (target, is_stopped) =
        (spot.target.min(if is_exact { EXACT_TARGET } else { 1.0 }), Cell::new(false));
    // An exact solve takes no time, once it has the equities.
    let watch = |done: f64| {
        let flow = if is_exact { std::ops::ControlFlow::Continue(()) } else { progress(done) };
        is_stopped.set(flow.is_break());
        flow
    };
    const FIRST_PART: f64 = 0.2;
    while solver.iterations < MIN_ITERATIONS && !is_stopped.get() {
        solver.iterate();
        let _ = watch(FIRST_PART * f64::from(solver.iterations) / f64::from(MIN_ITERATIONS));
    }
    if !is_stopped.get() {
        let run = Run::new(&solver, target, MAX_ITERATIONS - MIN_ITERATIONS);
        run.finish(&mut solver, |it| watch(FIRST_PART + (1.0 - FIRST_PART) * it.done * it.done));
    }
    let strategies = solver.strategies(true);
    let gains = match solver.measured.take() {
        Some(gains) if !is_exact => gains,
        // Someone who has stopped the solve will not wait for a close measurement.
        _ => Gains::new(&solver.model, &strategies, solver.effort.min(MAX_EFFORT), 0),
    };
    let means = measure::means(&solver.model, &strategies);
    Ok(Solution::new(solver.model, strategies, solver.iterations, gains, means))
}

struct Solver {
    model: Model,
    storage: RefCell<[Storage; SEATS]>,
    iterations: u32,
    /// That of all the iterations.
    effort: f64,
    /// The strategies as they stand, once they are measured.
    measured: OnceCell<Gains>,
}

/// The boards for a valuation with this effort.
pub(super) fn boards(model: &Model, seed: u64, effort: f64) -> Vec<Board> {
    let count = if model.matchups.is_some() { 0.0 } else { (effort / DEALS_A_BOARD).ceil() };
    Board::random(seed, count as usize)
}

impl Solver {
    /// The average strategies. A share near 0 or 1 is what is left of early play and of noise, so
    /// rounding it makes a range both plainer and better.
    fn strategies(&self, is_rounded: bool) -> Strategies {
        // How near is near, and the steps from 0 to 1 that other shares are rounded to. Sampled shares
        // are rounded less as the iterations grow, so that rounding cannot keep a target out of reach.
        let (near, steps) = match self.model.matchups {
            Some(_) => (0.002, 1e4),
            None => ((30.0 / f64::from(self.iterations)).min(0.4), 20.0),
        };
        let rounded = |share: f64| match share {
            _ if !is_rounded => share,
            _ if share.min(1.0 - share) < near => share.round(),
            _ => (share * steps).round() / steps,
        };
        let mut storage = self.storage.borrow_mut();
        let strategies = self.model.choices.iter().map(|choice| {
            let (seat, rows) = self.model.tree.nodes[choice.node].rows().expect("a decision");
            let classes = storage[seat].strategy(&rows, None).into_iter().zip(&choice.locked);
            classes.map(|(shares, locked)| locked.unwrap_or(rounded(shares[1]))).collect()
        });
        strategies.collect()
    }
}

impl Solve for Solver {
    fn iterations(&self) -> u32 {
        self.iterations
    }

    fn iterate(&mut self) {
        let (model, seed) = (&self.model, u64::from(self.iterations));
        let effort = (EFFORT_STEP * f64::from(self.iterations + 1)).min(MAX_EFFORT);
        let (boards, least_effort) = (&boards(model, seed, effort), LEAST_EFFORT);
        let game = Valuation {
            model,
            boards,
            seed,
            effort,
            least_effort,
            weight: effort,
            only_counts: false,
        };
        let mode = Mode::Update(match model.matchups {
            Some(_) => Iteration::after(self.iterations),
            None => Iteration::sampled(self.iterations),
        });
        let (backend, reach) = (Backend::detect(), [(); SEATS].map(|()| vec![1.0; CLASSES]));
        for traverser in 0..model.seats() {
            cfr::values(
                &game,
                self.storage.get_mut(),
                Pass { traverser, mode, backend },
                0..1,
                &reach,
            );
        }
        (self.iterations, self.effort) = (self.iterations + 1, self.effort + effort);
        self.measured.take();
    }

    fn exploitability(&self) -> f64 {
        let gains = self.measured.get_or_init(|| {
            let strategies = self.strategies(self.model.matchups.is_none());
            Gains::new(&self.model, &strategies, MEASURED_SHARE * self.effort, self.iterations)
        });
        gains.most_where_free()
    }
}

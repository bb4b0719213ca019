//! Takes a solve to its target a step at a time, and decides when to measure it.
//!
//! A measurement costs about one iteration, so there are few. The exploitability falls about as a
//! power of the iterations, and the next measurement is planned for when that meets the target.

use std::ops::ControlFlow;

/// The iterations before a new solve's first measurement, and the fewest between two.
const FIRST_GAP: u32 = 16;
const MIN_GAP: u32 = 3;

/// A forecast is trusted up to this many times the iterations so far.
const MAX_GROWTH: f64 = 3.0;

/// Strategies that iterations improve.
pub(crate) trait Solve {
    /// How many have been run.
    fn iterations(&self) -> u32;

    fn iterate(&mut self);

    /// What a best response gains: the figure that the target is for.
    fn exploitability(&self) -> f64;
}

/// The progress of a solve.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(all(test, feature = "serde"), derive(ts_rs::TS), ts(rename = "SolveProgress"))]
#[non_exhaustive]
pub struct Update {
    /// All that have been run.
    pub iterations: u32,
    /// In chips, when it was last measured.
    pub exploitability: f64,
    /// An estimate of the share of the work that is done, from 0 to 1.
    pub done: f64,
}

#[derive(Debug)]
pub(crate) struct Run {
    target: f64,
    /// The iterations at the start, at the next measurement, and at most.
    first: u32,
    next_measurement: u32,
    last: u32,
    /// At the last measurement, if there has been one.
    exploitability: Option<f64>,
    /// The iterations that the target is likely to take.
    expected: f64,
}

impl Run {
    /// A run of at most this many more `iterations`.
    pub fn new(solve: &impl Solve, target: f64, iterations: u32) -> Self {
        let (first, exploitability) = (solve.iterations(), None);
        let last = first.saturating_add(iterations);
        Self { target, first, next_measurement: first, last, exploitability, expected: 0.0 }
    }

    /// Does one iteration, except the first time, and measures the result if that is due. It breaks
    /// once the run is over.
    pub fn step(&mut self, solve: &mut impl Solve) -> ControlFlow<(), Update> {
        if solve.iterations() < self.next_measurement {
            solve.iterate();
        }
        let (iterations, first) = (solve.iterations(), f64::from(self.first));
        let exploitability = match self.exploitability {
            Some(known) if iterations < self.next_measurement => known,
            _ => self.plan(iterations, solve.exploitability())?,
        };
        let done = (f64::from(iterations) - first) / (self.expected - first).max(1.0);
        ControlFlow::Continue(Update { iterations, exploitability, done: done.clamp(0.0, 1.0) })
    }

    /// Takes steps until the run is over, or `watch` stops it.
    pub fn finish(
        mut self,
        solve: &mut impl Solve,
        mut watch: impl FnMut(Update) -> ControlFlow<()>,
    ) {
        while self.step(solve).continue_value().is_some_and(|it| watch(it).is_continue()) {}
    }

    /// Plans the next measurement from this one, unless the run is over.
    fn plan(&mut self, iterations: u32, exploitability: f64) -> ControlFlow<(), f64> {
        if exploitability <= self.target || iterations >= self.last {
            return ControlFlow::Break(());
        }
        // The power is about −2. Square roots are the same on every machine, as other powers are not.
        let (so_far, factor) =
            (f64::from(iterations.max(MIN_GAP)), exploitability / self.target.max(0.0));
        self.expected = (so_far * factor.sqrt()).min(self.last.into());
        // It is better to measure twice than to overshoot, so the plan is for a power of −8/3.
        let planned = (so_far * (factor * factor.sqrt()).sqrt().sqrt())
            .min(MAX_GROWTH * so_far)
            .ceil() as u32;
        let gap = if iterations == 0 { FIRST_GAP } else { MIN_GAP.max(iterations / 16) };
        self.next_measurement = planned.max(iterations.saturating_add(gap)).min(self.last);
        ControlFlow::Continue(*self.exploitability.insert(exploitability))
    }
}

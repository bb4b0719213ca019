//! Reports on long work, and lets the caller stop it.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

/// A callback for long work. It gets the share done so far, from 0 to 1, and returns
/// [`ControlFlow::Break`] to stop the work. Any of the working threads may call it.
pub type Progress<'a> = &'a (dyn Fn(f64) -> ControlFlow<()> + Sync);

/// The callback of a caller who gave none.
pub(crate) const UNWATCHED: Progress<'static> = &|_| ControlFlow::Continue(());

/// The callback asked to stop.
#[derive(Debug, thiserror::Error)]
#[error("the work was cancelled")]
pub(crate) struct Cancelled;

/// Counts the steps that several threads finish.
pub(crate) struct Meter<'a> {
    progress: Progress<'a>,
    steps: f64,
    done: AtomicU64,
    stopped: AtomicBool,
}

impl<'a> Meter<'a> {
    pub fn new(progress: Progress<'a>, steps: f64) -> Self {
        Self { progress, steps, done: AtomicU64::new(0), stopped: AtomicBool::new(false) }
    }

    /// Once the callback has asked to stop, this fails on every thread.
    pub fn advance(&self, steps: u64) -> Result<(), Cancelled> {
        let done = self.done.fetch_add(steps, Relaxed) + steps;
        if self.stopped.load(Relaxed)
            || (self.progress)((done as f64 / self.steps).min(1.0)).is_break()
        {
            self.stopped.store(true, Relaxed);
            return Err(Cancelled);
        }
        Ok(())
    }
}

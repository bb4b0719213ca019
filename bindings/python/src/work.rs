//! Runs long work without the GIL, and stops it on Ctrl-C.

use std::cell::Cell;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;
use std::{mem, process};

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use pyo3::types::PyBool;
use rayon::{ThreadPool, ThreadPoolBuilder};
use riverrank::Progress;

use crate::convert::{self, Object};
use crate::errors::raise;

const BETWEEN_SIGNALS: Duration = Duration::from_millis(20);

/// The most threads to use, or `None` for all cores.
#[derive(Clone, Copy, Default, PartialEq)]
pub struct Threads(Option<usize>);

impl<'py> FromPyObject<'_, 'py> for Threads {
    type Error = PyErr;

    fn extract(threads: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let threads: Option<Object<'_>> = threads.extract()?;
        convert::optional("threads", &threads, 1..=256).map(Self)
    }
}

/// The workers of one Python thread, kept for its next call.
struct Workers {
    pool: mem::ManuallyDrop<Option<ThreadPool>>,
    threads: Threads,
    process: u32,
}

impl Drop for Workers {
    fn drop(&mut self) {
        // In a forked process the threads are gone, and their locks may be held for ever.
        if self.process == process::id() {
            self.pool.take();
        }
    }
}

thread_local! {
    static IDLE: Cell<Option<Workers>> = const { Cell::new(None) };
}

/// Python sees signals only on its main thread, so the caller's thread waits here while the work
/// runs on a pool.
pub fn run<T: Send>(
    py: Python<'_>,
    threads: Threads,
    work: impl FnOnce(Progress<'_>) -> T + Send,
) -> PyResult<T> {
    run_watched(py, threads, None, work)
}

/// As [`run`]. Meanwhile `watch` is called with the share that is done, and stops the work by returning False.
pub fn run_watched<T: Send>(
    py: Python<'_>,
    threads: Threads,
    watch: Option<Py<PyAny>>,
    work: impl FnOnce(Progress<'_>) -> T + Send,
) -> PyResult<T> {
    let idle = IDLE.take().filter(|idle| (idle.threads, idle.process) == (threads, process::id()));
    let pool = match idle.and_then(|mut idle| idle.pool.take()) {
        Some(pool) => pool,
        None => ThreadPoolBuilder::new()
            .num_threads(threads.0.unwrap_or(0))
            .build()
            .map_err(raise::<PyRuntimeError>)?,
    };
    let (stop, done) = (AtomicBool::new(false), AtomicU64::new(0));
    let progress = |share: f64| {
        done.store(share.to_bits(), Relaxed);
        if stop.load(Relaxed) { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let check = |py: Python<'_>| {
        if let Some(watch) = watch.as_ref().filter(|_| !stop.load(Relaxed)) {
            let answer = watch.call1(py, (f64::from_bits(done.load(Relaxed)),))?;
            stop.store(answer.is(PyBool::new(py, false)), Relaxed);
        }
        py.check_signals()
    };
    let result = py.detach(|| {
        pool.in_place_scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            // Once the wait has been interrupted, nobody wants the result.
            scope.spawn(move |_| drop(sender.send(work(&progress))));
            loop {
                match receiver.recv_timeout(BETWEEN_SIGNALS) {
                    Err(RecvTimeoutError::Timeout) => {
                        Python::attach(check).inspect_err(|_| stop.store(true, Relaxed))?
                    }
                    result => return result.map_err(raise::<PyRuntimeError>),
                }
            }
        })
    });
    let pool = mem::ManuallyDrop::new(Some(pool));
    IDLE.set(Some(Workers { pool, threads, process: process::id() }));
    result
}

//! Runs long work without the GIL, and stops it on Ctrl-C.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use riverrank::Progress;

/// Python sees signals only on its main thread, so that thread waits here and the work runs on a
/// pool. The pool is new each time, since a shared one would be dead in a forked process.
pub fn run<T: Send>(
    py: Python<'_>,
    threads: Option<usize>,
    work: impl FnOnce(Progress<'_>) -> T + Send,
) -> PyResult<T> {
    let failed = |error: &dyn std::error::Error| PyRuntimeError::new_err(error.to_string());
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(threads.unwrap_or(0))
        .build()
        .map_err(|error| failed(&error))?;
    let stop = &AtomicBool::new(false);
    py.detach(|| {
        pool.in_place_scope(|scope| {
            let (sender, receiver) = mpsc::channel();
            // Once the wait has been interrupted, nobody wants the result.
            scope.spawn(move |_| {
                drop(sender.send(work(&|_| {
                    if stop.load(Relaxed) {
                        ControlFlow::Break(())
                    } else {
                        ControlFlow::Continue(())
                    }
                })))
            });
            loop {
                match receiver.recv_timeout(Duration::from_millis(20)) {
                    Err(RecvTimeoutError::Timeout) => Python::attach(|py| py.check_signals())
                        .inspect_err(|_| stop.store(true, Relaxed))?,
                    result => return result.map_err(|error| failed(&error)),
                }
            }
        })
    })
}

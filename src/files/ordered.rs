//! A pipeline whose middle stage runs on several threads, while the first and the last keep their order.
//!
//! Each thread takes an item through all three stages, so the item's memory stays in one core's cache
//! and is freed by the thread that took it. A ticket says whose turn it is at the last stage.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::thread;

/// A thread with this many items that wait for their turn starts no more.
const MAX_WAITING: usize = 8;

/// The turn once the pipeline has failed. Every ticket is past it.
const STOPPED: u64 = u64::MAX;

/// Calls `finish(work(item))` for each item of `next`, in order, until `finish` fails.
pub fn run<I, T, E: Send>(
    threads: usize,
    next: impl FnMut() -> Option<I> + Send,
    work: impl Fn(I) -> T + Sync,
    finish: impl FnMut(T) -> Result<(), E> + Send,
) -> Result<(), E> {
    let (first, last) = (Mutex::new((next, 0)), Mutex::new(finish));
    let turns = Turns::default();
    let start = || {
        let (next, tickets) = &mut *locked(&first);
        let item = next()?;
        *tickets += 1;
        Some((*tickets - 1, item))
    };
    let take_turns = || {
        let (mut waiting, mut has_more) = (VecDeque::new(), true);
        while turns.now.load(Relaxed) != STOPPED {
            let is_due =
                waiting.front().is_some_and(|it: &(u64, T)| it.0 == turns.now.load(Relaxed));
            if has_more && !is_due && waiting.len() < MAX_WAITING {
                let started = start();
                has_more = started.is_some();
                waiting.extend(started.map(|(ticket, item)| (ticket, work(item))));
            } else if let Some((_, done)) = waiting.pop_front().filter(|it| turns.wait_for(it.0)) {
                locked(&last)(done).inspect_err(|_| turns.set(|_| STOPPED))?;
                turns.set(|now| now.saturating_add(1));
            } else {
                break;
            }
        }
        Ok(())
    };
    let worker = || {
        let _guard = StopOnPanic(&turns);
        take_turns()
    };
    if threads == 1 {
        return worker();
    }
    thread::scope(|scope| {
        // If the system gives fewer threads, those that there are do all the work.
        let spawn = |_| thread::Builder::new().spawn_scoped(scope, worker).ok();
        let others: Vec<_> = (1..threads).filter_map(spawn).collect();
        let own = worker();
        let others = others
            .into_iter()
            .map(|it| it.join().unwrap_or_else(|it| std::panic::resume_unwind(it)));
        others.fold(own, Result::and)
    })
}

/// A panic has already stopped the pipeline, and reaches the caller from its own thread.
fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Default)]
struct Turns {
    /// It changes only under the lock.
    now: AtomicU64,
    lock: Mutex<()>,
    has_changed: Condvar,
}

impl Turns {
    fn set(&self, change: impl FnOnce(u64) -> u64) {
        let _lock = locked(&self.lock);
        self.now.store(change(self.now.load(Relaxed)), Relaxed);
        self.has_changed.notify_all();
    }

    /// Whether this ticket's turn comes.
    fn wait_for(&self, ticket: u64) -> bool {
        drop(self.has_changed.wait_while(locked(&self.lock), |()| self.now.load(Relaxed) < ticket));
        self.now.load(Relaxed) == ticket
    }
}

struct StopOnPanic<'a>(&'a Turns);

impl Drop for StopOnPanic<'_> {
    fn drop(&mut self) {
        if thread::panicking() {
            self.0.set(|_| STOPPED);
        }
    }
}

#[test]
#[cfg(not(target_family = "wasm"))]
fn items_finish_in_order_until_one_fails() {
    for (threads, failing) in [(1, 500), (2, 500), (5, 500), (5, 77), (1, 0)] {
        let (mut items, mut finished) = (0..300u64, Vec::new());
        let work = |item| {
            thread::sleep(std::time::Duration::from_micros(item * 37 % 200));
            item
        };
        let finish = |item| {
            finished.push(item);
            if item == failing { Err(item) } else { Ok(()) }
        };
        assert_eq!(
            run(threads, || items.next(), work, finish).err(),
            (failing < 300).then_some(failing)
        );
        assert_eq!(finished, Vec::from_iter(0..=failing.min(299)));
    }
}

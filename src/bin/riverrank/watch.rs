//! Shows the progress of long work on a terminal.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, OnceLock};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use riverrank::Progress;

const STEPS: u64 = 1000;
const QUIET_FOR: Duration = Duration::from_secs(1);

/// A bar that appears once the work has taken a second, and is cleared when it is dropped.
pub struct Bar {
    started: Instant,
    shown: OnceLock<ProgressBar>,
}

impl Bar {
    pub fn new() -> Self {
        Self { started: Instant::now(), shown: OnceLock::new() }
    }

    pub fn show(&self, label: &str, done: f64) {
        if self.started.elapsed() > QUIET_FOR {
            let bar = self.shown.get_or_init(|| {
                let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%");
                ProgressBar::new(STEPS).with_style(style.unwrap_or(ProgressStyle::default_bar()))
            });
            if bar.message() != label {
                bar.set_message(label.to_string());
            }
            bar.set_position((done * STEPS as f64) as u64);
        }
    }
}

impl Drop for Bar {
    fn drop(&mut self) {
        self.shown.get().inspect(|bar| bar.finish_and_clear());
    }
}

static UNINTERRUPTED: Mutex<()> = Mutex::new(());

/// Runs `work`, for which even a second Ctrl-C waits.
pub fn uninterrupted<T>(work: impl FnOnce() -> T) -> T {
    let _held = UNINTERRUPTED.lock();
    work()
}

/// Catches Ctrl-C, SIGTERM and SIGHUP, and returns a test for whether one has come. A second one ends the program.
pub fn catch_interrupt() -> impl Fn() -> bool + Sync {
    static STOP: AtomicBool = AtomicBool::new(false);
    static CAUGHT: std::sync::Once = std::sync::Once::new();
    CAUGHT.call_once(|| {
        #[cfg(unix)]
        // SAFETY: ignoring a signal installs no code.
        let ignore_hang_up = || unsafe { libc::signal(libc::SIGHUP, libc::SIG_IGN) };
        #[cfg(unix)]
        let is_under_nohup = ignore_hang_up() == libc::SIG_IGN;
        // Without a handler Ctrl-C still ends the program, only with no result.
        let _ = ctrlc::set_handler(|| {
            if STOP.swap(true, Relaxed) {
                let _held = UNINTERRUPTED.lock();
                std::process::exit(130);
            }
        });
        #[cfg(unix)]
        is_under_nohup.then(ignore_hang_up);
    });
    || STOP.load(Relaxed)
}

/// Runs `work` with a callback that draws a bar.
pub fn labelled<T>(label: &str, work: impl FnOnce(Progress<'_>) -> T) -> T {
    let bar = Bar::new();
    work(&|done| {
        bar.show(label, done);
        ControlFlow::Continue(())
    })
}

/// As [`labelled`], but Ctrl-C asks the work to stop.
pub fn until_interrupted<T>(label: &str, work: impl FnOnce(Progress<'_>) -> T) -> T {
    let is_interrupted = catch_interrupt();
    labelled(label, |show| {
        work(&|done| if is_interrupted() { ControlFlow::Break(()) } else { show(done) })
    })
}

//! The postflop solver, whose results are the command's JSON.

use std::fs::File;
use std::io::{self, Read};
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};
use std::time::{Duration, Instant};

use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyBool;
use riverrank::postflop::{self, Line};
use riverrank::range::Range;
use riverrank::report::{Choice, NextCardsReport, NextReport, PostflopReport, StatusReport};
use riverrank::{Error, ErrorKind, Progress, request, system};

use crate::amounts::Amount;
use crate::cards::Cards;
use crate::convert::{self, Object};
use crate::errors::{exception, noting};
use crate::requests::{self, Keywords};
use crate::view::View;
use crate::work::{self, Threads};

/// Ten terabytes. A greater number was surely meant as bytes.
const MOST_MEGABYTES: u64 = 10_000_000;

/// How long a solve runs between two calls of its `progress`.
const SLICE: Duration = Duration::from_millis(25);

type NameAndAmount = (&'static str, Option<Amount>);

pub fn memory(megabytes: &Option<Object<'_>>) -> PyResult<u64> {
    let megabytes = convert::optional("memory", megabytes, 0..=MOST_MEGABYTES)?;
    Ok(megabytes.map_or_else(system::default_memory, |megabytes| megabytes * 1_000_000))
}

pub fn open(path: &Path) -> PyResult<File> {
    File::open(path).map_err(|error| exception(Error::unreadable(path.display(), &error)))
}

/// Writes a file whole, or not at all.
pub fn write(path: &Path, save: impl FnOnce(&mut File) -> io::Result<()>) -> Result<(), Error> {
    system::write_whole(path, save).map_err(|error| {
        Error::new(
            ErrorKind::File(error.kind()),
            format!("cannot write {}: {error}", path.display()),
        )
    })
}

/// Threads take turns at it. A solve lets go between slices, so that it can be read meanwhile.
#[pyclass(frozen, module = "riverrank._native")]
pub struct Solver(Mutex<postflop::Solver>);

impl Solver {
    fn make(
        py: Python<'_>,
        make: impl FnOnce() -> Result<postflop::Solver, Error> + Send,
    ) -> PyResult<Self> {
        Ok(Self(work::run(py, Threads::default(), |_| make())?.map_err(exception)?.into()))
    }

    fn read(py: Python<'_>, name: &str, input: impl Read + Send, memory: u64) -> PyResult<Self> {
        Self::make(py, || postflop::Solver::load(input, memory).map_err(|error| error.at(name)))
    }

    /// Waits for the lock, and does the work, without the GIL.
    fn with<T: Send>(
        &self,
        py: Python<'_>,
        threads: Threads,
        work: impl FnOnce(&mut postflop::Solver, Progress<'_>) -> Result<T, Error> + Send,
    ) -> PyResult<T> {
        let locked =
            |it: Progress<'_>| work(&mut self.0.lock().unwrap_or_else(PoisonError::into_inner), it);
        work::run(py, threads, locked)?.map_err(exception)
    }
}

#[pymethods]
impl Solver {
    #[new]
    fn new(spot: &Keywords<'_>, memory_limit: Option<Object<'_>>) -> PyResult<Self> {
        let (py, request) = (spot.py(), requests::read::<request::Postflop>(spot)?);
        let (spot, memory) = (noting(py, |notes| request.spot(notes))?, memory(&memory_limit)?);
        Self::make(py, || postflop::Solver::new(spot, memory))
    }

    /// The spot that starts at the end of a line, not yet solved.
    fn starting_at(
        &self,
        line: &str,
        changes: &Keywords<'_>,
        memory_limit: Option<Object<'_>>,
        threads: Threads,
    ) -> PyResult<Self> {
        let (py, changes, mut notes) =
            (changes.py(), requests::read::<request::SolveFrom>(changes)?, Vec::new());
        let spot =
            self.with(py, threads, |solver, _| changes.spot(solver, &line.parse()?, &mut notes))?;
        let (spot, memory) = (requests::with_notes(py, Ok(spot), notes)?, memory(&memory_limit)?);
        Self::make(py, || postflop::Solver::new(spot, memory))
    }

    /// The locks of a file, each as text.
    #[staticmethod]
    fn read_locks(py: Python<'_>, path: PathBuf, game: &str) -> PyResult<Vec<String>> {
        let (game, decoding) = (convert::game(game)?, Default::default());
        let locks = noting(py, |notes| {
            request::read_locks(&format!("@{}", path.display()), game, decoding, notes)
        })?;
        Ok(locks.iter().map(ToString::to_string).collect())
    }

    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf, memory_limit: Option<Object<'_>>) -> PyResult<Self> {
        Self::read(py, &path.display().to_string(), open(&path)?, memory(&memory_limit)?)
    }

    #[staticmethod]
    fn from_bytes(py: Python<'_>, bytes: &[u8]) -> PyResult<Self> {
        Self::read(py, "the pickle", bytes, system::default_memory())
    }

    fn save(&self, py: Python<'_>, path: PathBuf, rivers: bool, threads: Threads) -> PyResult<()> {
        self.with(py, threads, |solver, _| {
            write(&path, |file| if rivers { solver.save_all(file) } else { solver.save(file) })
        })
    }

    fn to_bytes(&self, py: Python<'_>, threads: Threads) -> PyResult<Vec<u8>> {
        let mut bytes = Vec::new();
        self.with(py, threads, |solver, _| Ok(solver.save_all(&mut bytes)))??;
        Ok(bytes)
    }

    fn solve(
        &self,
        accuracy: &Keywords<'_>,
        progress: Option<Object<'_>>,
        threads: Threads,
    ) -> PyResult<()> {
        let (py, accuracy) = (accuracy.py(), requests::read::<request::Accuracy>(accuracy)?);
        let mut run = self.with(py, threads, |solver, _| accuracy.run(solver))?;
        let is_stopped = |figures: (u32, f64)| match &progress {
            Some(progress) => progress.call1(figures).map(|it| it.is(PyBool::new(py, false))),
            None => Ok(false),
        };
        loop {
            let slice = self.with(py, threads, |solver, _| {
                let (start, mut step) = (Instant::now(), run.step(solver));
                while step.is_continue() && start.elapsed() < SLICE {
                    step = run.step(solver);
                }
                Ok(step.map_break(|status| (status, accuracy.note(solver))))
            })?;
            match slice {
                ControlFlow::Continue(it) if is_stopped((it.iterations, it.exploitability))? => {
                    return Ok(());
                }
                ControlFlow::Continue(_) => py.check_signals()?,
                ControlFlow::Break((status, note)) => {
                    is_stopped((status.iterations, status.exploitability))?;
                    return noting(py, |notes| {
                        notes.extend(note);
                        Ok(())
                    });
                }
            }
        }
    }

    fn status<'py>(&self, py: Python<'py>, threads: Threads) -> PyResult<Object<'py>> {
        convert::report_with_chips(
            py,
            &self.with(py, threads, |solver, _| Ok(StatusReport::new(solver)))?,
        )
    }

    /// The line as the library writes it, and the report of its decision.
    fn decision<'py>(
        &self,
        py: Python<'py>,
        line: &str,
        hand: Option<Cards>,
        as_solved: bool,
        threads: Threads,
    ) -> PyResult<(String, Object<'py>)> {
        let line: Line = line.parse().map_err(exception)?;
        let report = self.with(py, threads, |solver, progress| {
            PostflopReport::of(solver, &line, hand.map(|it| it.0), as_solved, progress)
        })?;
        Ok((line.to_string(), convert::report_with_chips(py, &report)?))
    }

    fn next_cards<'py>(
        &self,
        py: Python<'py>,
        line: &str,
        as_solved: bool,
        threads: Threads,
    ) -> PyResult<Object<'py>> {
        let report = self.with(py, threads, |solver, progress| {
            Ok(NextCardsReport::new(
                solver,
                solver.next_cards(&line.parse()?, as_solved, progress)?,
            ))
        })?;
        convert::report_with_chips(py, &report)
    }

    fn act<'py>(
        &self,
        view: PyRef<'py, View>,
        solve_again: bool,
        threads: Threads,
    ) -> PyResult<Object<'py>> {
        let (py, view) = (view.py(), view.get());
        let mix = self.with(py, threads, |solver, progress| {
            if solve_again { solver.act_solving_again(view, progress) } else { solver.act(view) }
        })?;
        convert::report_with_chips(py, &Choice::all(mix))
    }

    fn next<'py>(&self, py: Python<'py>, line: &str, threads: Threads) -> PyResult<Object<'py>> {
        let next = self.with(py, threads, |solver, _| solver.next(&line.parse()?))?;
        convert::report(py, &NextReport::new(&next))
    }

    /// The actions, and how often each of the 1,326 combos takes each in turn.
    fn strategy<'py>(
        &self,
        py: Python<'py>,
        line: &str,
        threads: Threads,
    ) -> PyResult<(Vec<NameAndAmount>, Bound<'py, PyArray1<f64>>)> {
        let line: Line = line.parse().map_err(exception)?;
        let (actions, strategies) =
            self.with(py, threads, |it, _| Ok((it.actions(&line)?, it.strategies(&line)?)))?;
        let mut rows = vec![f64::NAN; Range::COMBO_COUNT * actions.len()];
        for (row, shares) in
            strategies.iter().filter_map(|it| Some((Range::combo_index(it.0)?, &it.1)))
        {
            rows[row * actions.len()..][..actions.len()].copy_from_slice(shares);
        }
        let actions = actions.iter().map(|action| (action.name(), action.amount().map(Amount)));
        Ok((actions.collect(), PyArray1::from_vec(py, rows)))
    }
}

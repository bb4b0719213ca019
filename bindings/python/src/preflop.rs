//! The preflop solver, whose results are the command's JSON.

use std::io::Read;
use std::path::PathBuf;

use pyo3::prelude::*;
use riverrank::preflop::Solution;
use riverrank::report::{Choice, FlopStartReport, PreflopDecision, PreflopReport};
use riverrank::{Error, request};
use serde::Serialize;

use crate::convert::{self, Object};
use crate::errors::{exception, noting};
use crate::postflop::{open, write};
use crate::range::Range;
use crate::requests::{self, Keywords};
use crate::view::View;
use crate::work::{self, Threads};

#[pyclass(frozen, module = "riverrank._native")]
pub struct PreflopSolution(Solution);

impl PreflopSolution {
    fn read(py: Python<'_>, name: &str, input: impl Read + Send) -> PyResult<Self> {
        let loaded = work::run(py, Threads::default(), |_| Solution::load(input))?;
        loaded.map(Self).map_err(|error| exception(error.at(name)))
    }

    fn report<'py, T: Serialize + Send>(
        &self,
        py: Python<'py>,
        work: impl FnOnce(&Solution) -> Result<T, Error> + Send,
    ) -> PyResult<Object<'py>> {
        convert::report(
            py,
            &work::run(py, Threads::default(), |_| work(&self.0))?.map_err(exception)?,
        )
    }
}

#[pymethods]
impl PreflopSolution {
    #[new]
    fn new(keywords: &Keywords<'_>, progress: Option<Py<PyAny>>) -> PyResult<Self> {
        let (py, request) = (keywords.py(), requests::read::<request::Preflop>(keywords)?);
        let (spot, threads) =
            (noting(py, |notes| request.spot(notes))?, requests::threads(keywords)?);
        let solved = work::run_watched(py, threads, progress, |it| spot.solve_with(it))?;
        noting(py, |notes| solved.inspect(|solution| notes.extend(solution.note()))).map(Self)
    }

    #[staticmethod]
    fn played<'py>(keywords: &Keywords<'py>, line: &str) -> PyResult<Object<'py>> {
        let (py, request) = (keywords.py(), requests::read::<request::Preflop>(keywords)?);
        let (spot, threads) =
            (noting(py, |notes| request.spot(notes))?, requests::threads(keywords)?);
        let decision = work::run(py, threads, |it| spot.played(&line.parse()?, it))?;
        convert::report(py, &PreflopDecision::new(decision.map_err(exception)?))
    }

    #[staticmethod]
    fn load(py: Python<'_>, path: PathBuf) -> PyResult<Self> {
        Self::read(py, &path.display().to_string(), open(&path)?)
    }

    #[staticmethod]
    fn from_bytes(py: Python<'_>, bytes: &[u8]) -> PyResult<Self> {
        Self::read(py, "the pickle", bytes)
    }

    fn save(&self, py: Python<'_>, path: PathBuf) -> PyResult<()> {
        py.detach(|| write(&path, |file| self.0.save(file))).map_err(exception)
    }

    fn to_bytes(&self) -> PyResult<Vec<u8>> {
        let mut bytes = Vec::new();
        Ok(self.0.save(&mut bytes).map(|()| bytes)?)
    }

    /// The report with no decisions.
    fn summary<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.report(py, |it| Ok(PreflopReport::new(it, [])))
    }

    fn decision<'py>(&self, py: Python<'py>, line: &str) -> PyResult<Object<'py>> {
        self.report(py, |it| it.decision(&line.parse()?).map(PreflopDecision::new))
    }

    fn decisions<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        self.report(py, |it| Ok(it.decisions().map(PreflopDecision::new).collect::<Vec<_>>()))
    }

    fn range<'py>(&self, py: Python<'py>, seat: &str, line: Option<&str>) -> PyResult<Object<'py>> {
        self.report(py, |it| match line {
            Some(line) => it.range(&line.parse()?, it.spot().seat(seat)?),
            None => it.opening_range(it.spot().seat(seat)?),
        })
    }

    fn act<'py>(&self, view: PyRef<'py, View>, solve_again: bool) -> PyResult<Object<'py>> {
        let (py, view) = (view.py(), view.get());
        let mix = work::run(py, Threads::default(), |progress| {
            if solve_again { self.0.act_solving_again(view, progress) } else { self.0.act(view) }
        })?;
        convert::report_with_chips(py, &Choice::all(mix.map_err(exception)?))
    }

    fn ranges(&self, view: PyRef<'_, View>) -> PyResult<Vec<Range>> {
        let (py, view) = (view.py(), view.get());
        let ranges = work::run(py, Threads::default(), |_| self.0.ranges(view))?;
        Ok(ranges.map_err(exception)?.into_iter().map(Range).collect())
    }

    fn flop<'py>(&self, py: Python<'py>, line: &str) -> PyResult<Object<'py>> {
        self.report(py, |it| it.flop(&line.parse()?).map(FlopStartReport::new))
    }
}

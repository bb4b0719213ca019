//! One spot on many flops.

use std::path::PathBuf;

use pyo3::prelude::*;
use riverrank::flops::{FlopResult, Folder, Study};
use riverrank::request::{Accuracy, Flops, Postflop};

use crate::convert::{self, Object};
use crate::errors::{Error, exception, noting, raise};
use crate::postflop::memory;
use crate::requests::{Keywords, read};
use crate::work::{self, Threads};

#[pyfunction]
pub fn flop_subset<'py>(keywords: &Keywords<'py>) -> PyResult<Object<'py>> {
    convert::report(keywords.py(), &read::<Flops>(keywords)?.list().map_err(exception)?)
}

#[pyclass(module = "riverrank._native")]
pub struct FlopStudy {
    study: Study,
    folder: Option<Folder>,
    memory: u64,
    threads: Threads,
}

#[pymethods]
impl FlopStudy {
    #[new]
    fn new(
        requests: [Keywords<'_>; 3],
        dir: Option<PathBuf>,
        memory_limit: Option<Object<'_>>,
        threads: Threads,
    ) -> PyResult<Self> {
        let ([spot, accuracy, flops], memory) = (&requests, memory(&memory_limit)?);
        let (py, flops) = (spot.py(), read::<Flops>(flops)?);
        let (spot, accuracy) = (read::<Postflop>(spot)?, read::<Accuracy>(accuracy)?);
        let (opened, found) = work::run(py, threads, |progress| {
            let mut notes = Vec::new();
            let opened = flops.study(&spot, &accuracy, &mut notes).and_then(|mut study| {
                let folder = dir.map(|path| Folder::open(&path, &study)).transpose()?;
                folder
                    .iter()
                    .try_for_each(|it| it.resume(&mut study, memory, progress, &mut notes))?;
                Ok(Self { study, folder, memory, threads })
            });
            (opened, notes)
        })?;
        noting(py, |notes| {
            *notes = found;
            opened
        })
    }

    fn remaining(&self) -> Vec<String> {
        self.study.remaining().iter().map(ToString::to_string).collect()
    }

    /// Solves the remaining flops here, and gives all the results as JSON.
    fn run(&mut self, py: Python<'_>) -> PyResult<String> {
        let Self { study, folder, memory, threads } = self;
        work::run(py, *threads, |progress| {
            study.run(*memory, progress, |result, solver| {
                folder.iter().try_for_each(|it| it.keep(result, Some(solver)))
            })
        })?
        .map_err(exception)?;
        serde_json::to_string(&Vec::from_iter(study.results())).map_err(raise::<Error>)
    }

    /// Takes what `run` gave on another machine.
    fn add(&mut self, results: &str) -> PyResult<()> {
        for result in serde_json::from_str::<Vec<FlopResult>>(results).map_err(raise::<Error>)? {
            self.folder.iter().try_for_each(|it| it.keep(&result, None)).map_err(exception)?;
            self.study.add(result);
        }
        Ok(())
    }

    fn report<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let (report, found) = work::run(py, self.threads, |_| {
            let mut notes = Vec::new();
            (self.study.report(&mut notes), notes)
        })?;
        let report = noting(py, |notes| {
            *notes = found;
            report
        })?;
        convert::report_with_chips(py, &report)
    }
}

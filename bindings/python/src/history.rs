//! Hand histories, whose reports are the JSON of `replay`.

use std::io;
use std::path::PathBuf;
use std::sync::Mutex;

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use riverrank::files::{self, Decoding, Found, TextFile};
use riverrank::history;
use riverrank::report::ReplayReport;

use crate::convert::{self, Object};
use crate::errors::{Error, exception, raise};

pub fn decoding(encoding: Option<&str>) -> PyResult<Decoding> {
    let decoding = encoding.map_or(Ok(Decoding::default()), str::parse).map_err(exception)?;
    Ok(decoding.option_name("encoding=..."))
}

/// A hand as it was written down. Python's `Record` holds one, to write it as PHH.
#[pyclass(frozen, module = "riverrank._native")]
pub struct Record(history::Record);

#[pymethods]
impl Record {
    fn to_phh(&self) -> PyResult<String> {
        self.0.to_phh().map_err(raise::<Error>)
    }

    #[staticmethod]
    fn from_phh<'py>(py: Python<'py>, text: &str) -> PyResult<Object<'py>> {
        of_no_file(py, history::Record::from_phh(text).map_err(raise::<Error>)?)
    }
}

/// Python's `Record` of a hand that comes from no file.
pub fn of_no_file(py: Python<'_>, record: history::Record) -> PyResult<Object<'_>> {
    let report = match record.verify() {
        Ok(replay) => ReplayReport::new("", 1, &record, &replay),
        Err(error) => ReplayReport::of_error("", 1, &error),
    };
    let arguments = (convert::report_with_chips(py, &report)?, Record(record));
    py.import("riverrank._history")?.call_method1("Record", arguments)
}

#[pyclass(module = "riverrank._native")]
pub struct HandFiles(Mutex<files::HandFiles>);

#[pymethods]
impl HandFiles {
    #[new]
    fn new(py: Python<'_>, paths: Vec<PathBuf>, encoding: Option<&str>) -> PyResult<Self> {
        let decoding = decoding(encoding)?;
        for path in paths.iter().filter(|path| path.as_os_str() != "-") {
            path.metadata()
                .map_err(|it| exception(riverrank::Error::unreadable(path.display(), &it)))?;
        }
        Ok(Self(Mutex::new(py.detach(|| files::HandFiles::find(&paths, decoding)))))
    }

    /// One file that is in memory.
    #[staticmethod]
    fn of_bytes(name: &str, bytes: Vec<u8>, encoding: Option<&str>) -> PyResult<Self> {
        let file = TextFile::new(name, io::Cursor::new(bytes), decoding(encoding)?);
        Ok(Self(Mutex::new(files::HandFiles::new([file]))))
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    /// A note's text, an exception, or a hand's JSON text and its record.
    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        let files = self.0.get_mut().map_err(raise::<Error>)?;
        let Some(found) = py.detach(|| files.next()) else { return Ok(None) };
        Some(match found {
            Found::Note(note) => note.into_bound_py_any(py),
            Found::Error(error) => exception(error).into_bound_py_any(py),
            Found::Hand(hand) => {
                let json = py.detach(|| serde_json::to_string(&hand.report()));
                let record = hand.outcome.ok().map(|(record, _)| Record(record));
                (json.map_err(raise::<Error>)?, record).into_bound_py_any(py)
            }
        })
        .transpose()
    }
}

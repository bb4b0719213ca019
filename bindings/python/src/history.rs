//! Hand histories, whose reports are the JSON of `replay`.

use std::convert::Infallible;
use std::iter::zip;
use std::path::PathBuf;
use std::sync::Mutex;
use std::{io, mem};

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use riverrank::files::{self, Decoding, FileHand, Found, TextFile};
use riverrank::report::{ActionRow, HandRow, ReplayReport, SeatRow};
use riverrank::request::{Audit, Replay, Review};
use riverrank::text::rename_flags;
use riverrank::{betting::Action, history};

use crate::amounts::Amount;
use crate::convert::{self, Object};
use crate::errors::{Error, exception, noting, raise};
use crate::postflop;
use crate::requests::{self, Keywords};
use crate::view::{Origin, View};
use crate::work::{self, Threads};

/// A view, and the name and the amount of the action that was taken.
type Decision = (Py<View>, &'static str, Option<Amount>);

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

    /// The view at each decision, and the action that was taken.
    fn decisions<'py>(&self, py: Python<'py>) -> PyResult<Vec<Decision>> {
        let decision = |(before, action): (history::Snapshot, Action)| {
            let seat = before.turn().map_or(0, |it| it.seat());
            Ok((
                View::of(py, before, seat, Origin::Recorded)?,
                action.name(),
                action.amount().map(Amount),
            ))
        };
        self.0.decisions().map_err(raise::<Error>)?.into_iter().map(decision).collect()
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

/// One pass through some files.
#[pyclass(module = "riverrank._native")]
pub struct HandFiles {
    files: Mutex<files::HandFiles>,
    audit: Audit,
}

#[derive(FromPyObject)]
enum Input {
    /// A file's name and its contents.
    Bytes(String, Vec<u8>),
    Paths(Vec<PathBuf>),
}

/// The JSON text of each table's rows, each with a comma after it.
type Rows = [Vec<u8>; 3];

fn rows(audit: &Audit, hand: &FileHand) -> Rows {
    fn json(rows: &[impl serde::Serialize]) -> Vec<u8> {
        let mut text = Vec::new();
        for row in rows {
            serde_json::to_writer(&mut text, row).expect("a row is a list of plain values");
            text.push(b',');
        }
        text
    }
    [json(&[audit.row(hand)]), json(&SeatRow::all(hand)), json(&ActionRow::all(hand))]
}

fn message<H>(py: Python<'_>, found: Found<H>) -> PyResult<Object<'_>> {
    match found {
        Found::Note(note) => rename_flags(&note, str::to_owned).into_bound_py_any(py),
        Found::Error(error) => exception(error).into_bound_py_any(py),
        Found::Hand(_) => Ok(py.None().into_bound(py)),
    }
}

/// Reads on all threads. It gives the notes and exceptions, and the tournaments.
fn read<T: Send>(
    py: Python<'_>,
    files: files::HandFiles,
    threads: Threads,
    prepare: impl Fn(&FileHand) -> T + Send + Sync,
    mut take: impl FnMut(&FileHand, T) + Send,
) -> PyResult<(Vec<Object<'_>>, Vec<history::Tournament>)> {
    let mut messages = Vec::new();
    let take = |found: Found<(FileHand, T)>| {
        match found {
            Found::Hand((hand, prepared)) => take(&hand, prepared),
            other => messages.push(other),
        }
        Ok::<_, Infallible>(())
    };
    let Ok(tournaments) = work::run(py, threads, |it| files.read_in_parallel(it, prepare, take))?;
    Ok((messages.into_iter().map(|it| message(py, it)).collect::<PyResult<_>>()?, tournaments))
}

impl HandFiles {
    fn take_files(&mut self) -> PyResult<files::HandFiles> {
        Ok(mem::replace(self.files.get_mut().map_err(raise::<Error>)?, files::HandFiles::new([])))
    }
}

#[pymethods]
impl HandFiles {
    #[classattr]
    const COLUMNS: [&[&str]; 3] = [HandRow::COLUMNS, SeatRow::COLUMNS, ActionRow::COLUMNS];

    #[new]
    fn new(input: Input, encoding: Option<&str>, request: &Keywords<'_>) -> PyResult<Self> {
        let audit = requests::read::<Replay>(request)?.start().map_err(exception)?;
        let decoding = decoding(encoding)?;
        let files = match input {
            Input::Bytes(name, bytes) => {
                files::HandFiles::new([TextFile::new(name, io::Cursor::new(bytes), decoding)])
            }
            Input::Paths(paths) => {
                for path in paths.iter().filter(|path| path.as_os_str() != "-") {
                    let unreadable = |it| riverrank::Error::unreadable(path.display(), &it);
                    path.metadata().map_err(|it| exception(unreadable(it)))?;
                }
                request.py().detach(|| files::HandFiles::find(&paths, decoding))
            }
        };
        Ok(Self { files: Mutex::new(files), audit })
    }

    fn __iter__(this: PyRef<'_, Self>) -> PyRef<'_, Self> {
        this
    }

    /// A note's text, an exception, or a hand's JSON text and its record. One that is not wanted is None.
    fn __next__<'py>(&mut self, py: Python<'py>) -> PyResult<Option<Object<'py>>> {
        let (files, audit) = (self.files.get_mut().map_err(raise::<Error>)?, &mut self.audit);
        let Some(found) = py.detach(|| files.next()) else {
            audit.add_tournaments(files.tournaments());
            return Ok(None);
        };
        if let Found::Hand(hand) = &found {
            audit.add(hand, false);
        }
        Some(match found {
            Found::Hand(hand) if audit.wants(&hand) => {
                let json = py.detach(|| serde_json::to_string(&audit.report(&hand)));
                let record = hand.outcome.ok().map(|(record, _)| Record(record));
                (json.map_err(raise::<Error>)?, record).into_bound_py_any(py)
            }
            other => message(py, other),
        })
        .transpose()
    }

    /// Reads all the hands, and either totals them or gives their rows. It also gives the notes and exceptions.
    fn read_all<'py>(
        &mut self,
        py: Python<'py>,
        wants_rows: bool,
        threads: Threads,
    ) -> PyResult<(Vec<Object<'py>>, Rows)> {
        let (files, empty, mut tables) = (self.take_files()?, self.audit.clone(), Rows::default());
        let prepare = |hand: &FileHand| {
            if empty.prepare(hand) && wants_rows { rows(&empty, hand) } else { Rows::default() }
        };
        let (messages, tournaments) = read(py, files, threads, prepare, |hand, rows| {
            self.audit.add(hand, !wants_rows);
            zip(&mut tables, rows).for_each(|(table, rows)| table.extend(rows));
        })?;
        self.audit.add_tournaments(tournaments);
        Ok((messages, tables))
    }

    /// Reads all the hands, and judges them. It gives the notes and exceptions, and the report unless nothing was read.
    fn review<'py>(
        &mut self,
        request: &Keywords<'py>,
        memory: Option<Object<'py>>,
        progress: Option<Py<PyAny>>,
    ) -> PyResult<(Vec<Object<'py>>, Option<Object<'py>>)> {
        let (py, threads) = (request.py(), requests::threads(request)?);
        let started = requests::read::<Review>(request)?
            .start(self.audit.clone(), postflop::memory(&memory)?);
        let (mut reviewer, files) = (started.map_err(exception)?, self.take_files()?);
        let messages = read(py, files, threads, |_| (), |hand, ()| reviewer.add(hand))?.0;
        self.audit = reviewer.audit.clone();
        if self.audit.counts == [0; 3] {
            return Ok((messages, None));
        }
        noting(py, |notes| reviewer.check(notes))?;
        let report = work::run_watched(py, threads, progress, |it| reviewer.run(it))?;
        Ok((messages, Some(convert::report(py, &report.map_err(exception)?)?)))
    }

    /// The numbers of hands that are valid, skipped and invalid, and of tournaments.
    fn counts(&self) -> ([u64; 3], usize) {
        (self.audit.counts, self.audit.tournaments.len())
    }

    /// Once all is read, gives the last notes, and then the totals or the request's error.
    fn finish<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        noting(py, |notes| {
            notes.extend(self.audit.notes());
            self.audit.check()
        })?;
        convert::report_with_chips(py, &self.audit.totals())
    }
}

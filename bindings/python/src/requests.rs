//! Fills in the library's requests from keyword arguments, and answers those that keep no state.

use std::collections::BTreeMap;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyList, PyString};
use riverrank::report::CanonicalReport;
use riverrank::request::{self, Value};

use crate::cards::{CardList, Cards};
use crate::convert::{self, Object};
use crate::errors::{Error, about, exception, noting, raise, wrong_type};
use crate::range_forms::hands;
use crate::work::{self, Threads};

pub type Keywords<'py> = Bound<'py, PyDict>;

/// The request that has these fields. One that is None takes its default.
pub fn read<T: serde::de::DeserializeOwned>(keywords: &Keywords<'_>) -> PyResult<T> {
    let game = keywords.get_item("game")?.map(|game| convert::game(game.extract()?)).transpose()?;
    let mut fields = BTreeMap::new();
    for (name, given) in keywords.iter().filter(|(_, given)| !given.is_none()) {
        let name: String = name.extract()?;
        let value = match name.as_str() {
            "threads" => continue,
            "oop" | "ip" | "range" | "against" => hands(&given, game.unwrap_or_default())
                .and_then(|hands| serde_value::to_value(hands).map_err(raise::<Error>)),
            "alice" | "bob" | "cards" | "board" | "dead" | "gone" => given
                .extract()
                .map(|CardList(cards)| Value::String(request::Cards(cards).to_string())),
            _ => value(&given),
        };
        fields.insert(name.clone(), value.map_err(|error| about(keywords.py(), name, error))?);
    }
    request::read(fields).map_err(exception)
}

fn value(given: &Object<'_>) -> PyResult<Value> {
    if let Ok(list) = given.cast::<PyList>() {
        return list.iter().map(|item| value(&item)).collect::<PyResult<_>>().map(Value::Seq);
    } else if given.is_instance_of::<PyString>() {
        return given.extract().map(Value::String);
    }
    let whole = || given.extract().map(Value::U64).or_else(|_| given.extract().map(Value::I64));
    let number = given.extract().map(Value::Bool).or_else(|_| whole());
    number
        .or_else(|_| given.extract().map(Value::F64))
        .map_err(|_| wrong_type("it is a number, text or a list", given))
}

pub fn threads(keywords: &Keywords<'_>) -> PyResult<Threads> {
    keywords.get_item("threads")?.map_or(Ok(Threads::default()), |it| it.extract())
}

#[pyfunction]
pub fn describe_range<'py>(keywords: &Keywords<'py>) -> PyResult<Object<'py>> {
    let (py, request) = (keywords.py(), read::<request::DescribeRange>(keywords)?);
    convert::report(py, &noting(py, |notes| py.detach(|| request.run(notes)))?)
}

#[pyfunction]
pub fn canonical(py: Python<'_>, board: CardList, hand: Cards) -> PyResult<Object<'_>> {
    convert::report(py, &CanonicalReport::new(&board.0, hand.0).map_err(exception)?)
}

#[pyfunction]
pub fn solve<'py>(keywords: &Keywords<'py>) -> PyResult<Object<'py>> {
    let (py, request) = (keywords.py(), read::<request::Solve>(keywords)?);
    convert::report(
        py,
        &work::run(py, threads(keywords)?, |it| request.run(it))?.map_err(exception)?,
    )
}

#[pyfunction]
pub fn push_fold<'py>(keywords: &Keywords<'py>) -> PyResult<Object<'py>> {
    let (py, request) = (keywords.py(), read::<request::PushFold>(keywords)?);
    let (answer, notes) = work::run(py, threads(keywords)?, |progress| {
        let mut notes = Vec::new();
        (request.run(&mut notes, progress), notes)
    })?;
    convert::report(py, &with_notes(py, answer, notes)?)
}

#[pyfunction]
pub fn icm<'py>(keywords: &Keywords<'py>) -> PyResult<Object<'py>> {
    let (py, request) = (keywords.py(), read::<request::Icm>(keywords)?);
    let (report, notes) = work::run(py, threads(keywords)?, |_| {
        let mut notes = Vec::new();
        (request.run(&mut notes), notes)
    })?;
    convert::report(py, &with_notes(py, report, notes)?)
}

pub fn with_notes<T>(
    py: Python<'_>,
    result: Result<T, riverrank::Error>,
    notes: Vec<String>,
) -> PyResult<T> {
    noting(py, |all| {
        all.extend(notes);
        result
    })
}

#[pyfunction]
pub fn air_poker<'py>(keywords: &Keywords<'py>) -> PyResult<Object<'py>> {
    convert::report(keywords.py(), &read::<request::AirPoker>(keywords)?.run())
}

#[pyfunction]
pub fn air_poker_hands<'py>(keywords: &Keywords<'py>) -> PyResult<Object<'py>> {
    convert::report(keywords.py(), &read::<request::AirPoker>(keywords)?.every_sum())
}

#[pyfunction]
pub fn evaluate_partial<'py>(keywords: &Keywords<'py>) -> PyResult<Object<'py>> {
    let report = read::<request::Evaluate>(keywords)?.run_partial();
    convert::report(keywords.py(), &report.map_err(exception)?)
}

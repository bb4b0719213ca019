//! `equity`, whose result is a dict with the fields of the command's JSON.

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyString};
use riverrank::equity::{Equity, Holding, Method, PlayerEquity, Spot};

use crate::convert::{self, Cards, fraction, value_error};
use crate::work;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Options {
    game: String,
    exact: bool,
    samples: Option<u64>,
    error: Option<f64>,
    seed: u64,
    categories: bool,
    by_card: bool,
    by_hand: bool,
    threads: Option<usize>,
}

#[pyfunction]
pub fn equity<'py>(
    py: Python<'py>,
    players: Vec<Bound<'py, PyAny>>,
    board: Cards,
    dead: Cards,
    options: Options,
) -> PyResult<Bound<'py, PyDict>> {
    let holding = |player: &Bound<'_, PyAny>| match player.cast::<PyString>() {
        Ok(text) => Ok(Holding::from(text.to_str()?)),
        Err(_) => Ok(player.extract::<Cards>()?.0.into()),
    };
    let method = match (options.exact, options.samples, options.error) {
        (false, None, None) => Method::Auto,
        (true, None, None) => Method::Exact,
        (false, Some(samples), None) => Method::Samples(samples),
        (false, None, Some(error)) => Method::StdError(error),
        _ => return Err(value_error("give at most one of exact, samples and error")),
    };
    let spot = Spot::new(players.iter().map(holding).collect::<PyResult<Vec<_>>>()?)
        .game(convert::game(&options.game)?)
        .board(board.0)
        .dead(dead.0)
        .method(method)
        .seed(options.seed)
        .categories(options.categories)
        .by_card(options.by_card)
        .by_hand(options.by_hand);
    to_dict(
        py,
        &work::run(py, options.threads, |progress| spot.calculate_with(progress))?
            .map_err(value_error)?,
    )
}

fn to_dict<'py>(py: Python<'py>, equity: &Equity) -> PyResult<Bound<'py, PyDict>> {
    let dict = PyDict::new(py);
    dict.set_item("exact", equity.exact)?;
    dict.set_item("deals", equity.deals)?;
    dict.set_item(
        "players",
        equity
            .players
            .iter()
            .map(|player| player_to_dict(py, player))
            .collect::<PyResult<Vec<_>>>()?,
    )?;
    dict.set_item("by_card", parts(py, &equity.by_card)?)?;
    dict.set_item("by_hand", parts(py, &equity.by_hand)?)?;
    Ok(dict)
}

fn parts<'py>(
    py: Python<'py>,
    parts: &[(impl ToString, Equity)],
) -> PyResult<Vec<(String, Bound<'py, PyDict>)>> {
    parts.iter().map(|(key, equity)| Ok((key.to_string(), to_dict(py, equity)?))).collect()
}

fn player_to_dict<'py>(py: Python<'py>, player: &PlayerEquity) -> PyResult<Bound<'py, PyDict>> {
    let shares = [
        ("equity", Some(player.equity)),
        ("std_error", player.std_error),
        ("win", Some(player.win)),
        ("tie", Some(player.tie)),
        ("scoop", player.high.and(Some(player.win))),
        ("high", player.high),
        ("low", player.low),
    ];
    let dict = shares.into_py_dict(py)?;
    dict.set_item("fraction", player.fraction.map(|value| fraction(py, value)).transpose()?)?;
    dict.set_item("wins", player.wins)?;
    dict.set_item("ties", player.ties)?;
    dict.set_item(
        "categories",
        player
            .categories
            .iter()
            .map(|(category, share)| (category.to_string(), share))
            .into_py_dict(py)?,
    )?;
    Ok(dict)
}

//! `solve`, whose result is a dict with the fields of the command's JSON.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use riverrank::solver::{Betting, Spot};

use crate::convert::{Cards, fraction, value_error};
use crate::work;

#[derive(FromPyObject)]
#[pyo3(from_item_all)]
pub struct Options {
    ante: u32,
    stack: u32,
    betting: String,
    min_bet: Option<u32>,
    cap: Option<u32>,
    after: Vec<String>,
    by_card: bool,
    threads: Option<usize>,
}

#[pyfunction]
pub fn solve(
    py: Python<'_>,
    alice: Cards,
    bob: Cards,
    board: Cards,
    dead: Cards,
    options: Options,
) -> PyResult<Bound<'_, PyDict>> {
    let betting = Betting::from_options(&options.betting, options.min_bet, options.cap)
        .map_err(value_error)?;
    let spot = Spot::new(alice.0, bob.0, options.ante, options.stack)
        .board(board.0)
        .dead(dead.0)
        .betting(betting);
    if options.by_card && !matches!(board.0.len(), 3 | 4) {
        return Err(value_error("by_card needs a board of 3 or 4 cards"));
    }
    let solution = work::run(py, options.threads, |progress| spot.solve_with(progress))?
        .map_err(value_error)?;
    let mut position = solution.start();
    for action in &options.after {
        position = position.act(action.parse().map_err(value_error)?).map_err(value_error)?;
    }
    let (decision, by_card) = py.detach(|| {
        (position.decision(), if options.by_card { position.value_by_card() } else { Vec::new() })
    });
    let decision =
        decision.ok_or_else(|| value_error("after ends the round, and leaves nobody to act"))?;

    let (dict, showdown) = (PyDict::new(py), solution.showdown());
    let actions = decision.actions.iter().map(|listed| {
        Ok((
            listed.run.first.name(),
            listed.run.first.amount(),
            listed.run.last.amount(),
            fraction(py, listed.value)?,
        ))
    });
    dict.set_item("value", fraction(py, decision.value)?)?;
    dict.set_item("check_down_value", fraction(py, position.check_down_value())?)?;
    dict.set_item("showdown", (showdown.wins, showdown.ties, showdown.losses))?;
    dict.set_item("to_act", decision.to_act.to_string().to_lowercase())?;
    dict.set_item("best", (decision.best.name(), decision.best.amount()))?;
    dict.set_item("actions", actions.collect::<PyResult<Vec<_>>>()?)?;
    dict.set_item(
        "by_card",
        by_card
            .into_iter()
            .map(|(card, value)| Ok((card.to_string(), fraction(py, value)?)))
            .collect::<PyResult<Vec<_>>>()?,
    )?;
    Ok(dict)
}

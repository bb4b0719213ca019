//! The positions of a solved game of face-up hold'em.

use std::sync::Arc;

use pyo3::prelude::*;
use riverrank::CardSet;
use riverrank::report::PositionReport;
use riverrank::request::Solve;
use riverrank::solver::{self, Action, Solution};

use crate::cards::Cards;
use crate::convert::{self, Object};
use crate::errors::exception;
use crate::{requests, work};

#[derive(Clone, Copy)]
enum Step {
    Act(Action),
    Deal(CardSet),
}

/// The library's position borrows its solution, so this keeps the steps that lead to it.
#[pyclass(frozen, module = "riverrank._native")]
pub struct Position {
    solution: Arc<Solution>,
    steps: Vec<Step>,
}

impl Position {
    fn get(&self) -> PyResult<solver::Position<'_>> {
        let end = self.steps.iter().try_fold(self.solution.start(), |position, step| match *step {
            Step::Act(action) => position.act(action),
            Step::Deal(cards) => position.deal(cards),
        });
        end.map_err(exception)
    }

    fn then(&self, step: Step) -> PyResult<Self> {
        let next =
            Self { solution: self.solution.clone(), steps: [&self.steps[..], &[step]].concat() };
        next.get()?;
        Ok(next)
    }
}

#[pymethods]
impl Position {
    #[new]
    fn new(keywords: &requests::Keywords<'_>) -> PyResult<Self> {
        let spot = requests::read::<Solve>(keywords)?.spot().map_err(exception)?;
        let solution =
            work::run(keywords.py(), requests::threads(keywords)?, |it| spot.solve_with(it))?;
        Ok(Self { solution: solution.map_err(exception)?.into(), steps: Vec::new() })
    }

    fn act(&self, action: &str) -> PyResult<Self> {
        self.then(Step::Act(self.get()?.parse_action(action).map_err(exception)?))
    }

    fn deal(&self, cards: Cards) -> PyResult<Self> {
        self.then(Step::Deal(cards.0))
    }

    fn report<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        convert::report(py, &PositionReport::new(&self.get()?))
    }
}

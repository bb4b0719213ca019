//! `evaluate`, and its result.

use std::cmp::Ordering;

use pyo3::basic::CompareOp;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::IntoPyDict;
use riverrank::report::HandReport;
use riverrank::{Card, CardSet, Game, Hand};

use crate::cards::{Cards, run_together};
use crate::convert::{self, Object};
use crate::errors::{CardError, raise};

/// A ranked hand. Hands of one game compare by their high strength, which `int()` gives.
#[pyclass(frozen, module = "riverrank")]
pub struct MadeHand {
    game: Game,
    hole: CardSet,
    board: CardSet,
    /// The strength: greater wins.
    #[pyo3(get)]
    strength: u16,
}

/// Ranks cards given as text, or as a list of card texts or of numbers from 0 to 51.
///
/// With the board there are five to seven cards, or in badugi one to four. In Omaha, `cards` are the hole cards alone.
#[pyfunction]
#[pyo3(signature = (cards, *, board = None, game = None))]
pub fn evaluate(cards: Cards, board: Option<Cards>, game: Option<&str>) -> PyResult<MadeHand> {
    let (hole, board) = (cards.0, board.map_or(CardSet::EMPTY, |board| board.0));
    let game = game.map_or(Ok(Game::Holdem), convert::game)?;
    // The best five are found only if they are asked for.
    let strength = if game == Game::Holdem && board.is_empty() {
        Hand::try_from(hole)
            .and_then(Hand::strength)
            .map(|strength: riverrank::Strength| strength.get())
    } else {
        game.evaluate(hole, board).map(|hand| hand.number())
    };
    Ok(MadeHand { game, hole, board, strength: strength.map_err(raise::<CardError>)? })
}

impl MadeHand {
    fn details(&self) -> PyResult<riverrank::MadeHand> {
        self.game.evaluate(self.hole, self.board).map_err(raise::<CardError>)
    }

    fn report(&self) -> PyResult<HandReport> {
        let cards: Vec<Card> = self.hole.iter().collect();
        HandReport::new(self.game, &cards, self.board).map_err(raise::<CardError>)
    }
}

#[pymethods]
impl MadeHand {
    /// The number on Cactus Kev's scale, where lower wins. Short deck and the low games have none.
    #[getter]
    fn cactus_kev(&self) -> PyResult<Option<u16>> {
        Ok(self.details()?.cactus_kev())
    }

    /// The kind of hand, such as "full house".
    #[getter]
    fn category(&self) -> PyResult<String> {
        Ok(self.details()?.category_name().to_string())
    }

    /// The hand in words, such as "full house, nines over fours".
    #[getter]
    fn description(&self) -> PyResult<String> {
        Ok(self.details()?.to_string())
    }

    /// The best five cards, such as "AsKsQsJsTs". In badugi, those that play.
    #[getter]
    fn best(&self) -> PyResult<String> {
        Ok(run_together(self.details()?.cards()))
    }

    /// In hi-lo, the low from 1 to 56, if there is one. Greater wins.
    #[getter]
    fn low(&self) -> PyResult<Option<u8>> {
        Ok(self.details()?.low().map(|low| low.0.get()))
    }

    /// The five cards of the low, if there is one.
    #[getter]
    fn best_low(&self) -> PyResult<Option<String>> {
        Ok(self.details()?.low().map(|low| run_together(&low.1)))
    }

    /// For two hole cards on a flop or a turn, their class, such as "top pair".
    #[getter]
    fn made(&self) -> PyResult<Option<&'static str>> {
        Ok(self.report()?.hit.map(|hit| hit.made.name()))
    }

    /// For two hole cards on a flop or a turn, their draws, such as "flush draw".
    #[getter]
    fn draws(&self) -> PyResult<Option<Vec<&'static str>>> {
        Ok(self.report()?.hit.map(|hit| hit.draws.iter().map(|draw| draw.name()).collect()))
    }

    /// The JSON of `riverrank eval`, with the cards highest first.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        convert::report(py, &self.report()?)
    }

    fn __richcmp__(&self, other: &Self, op: CompareOp) -> PyResult<bool> {
        match op {
            _ if self.game == other.game => Ok(op.matches(self.strength.cmp(&other.strength))),
            CompareOp::Eq | CompareOp::Ne => Ok(op.matches(Ordering::Less)),
            _ => Err(PyTypeError::new_err(format!(
                "a hand of {} cannot be compared with one of {}",
                self.game, other.game
            ))),
        }
    }

    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyAny>, (String,))> {
        let keywords = [("board", self.board.to_string()), ("game", self.game.to_string())]
            .into_py_dict(py)?;
        let evaluate = py.import("riverrank")?.getattr("evaluate")?;
        Ok((
            py.import("functools")?.call_method("partial", (evaluate,), Some(&keywords))?,
            (self.hole.to_string(),),
        ))
    }

    fn __hash__(&self) -> u64 {
        self.strength.into()
    }

    fn __int__(&self) -> u16 {
        self.strength
    }

    fn __str__(&self) -> PyResult<String> {
        self.description()
    }

    fn __repr__(&self) -> PyResult<String> {
        Ok(format!("<MadeHand {}: {}>", self.best()?, self.description()?))
    }
}

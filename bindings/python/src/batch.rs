//! `evaluate_batch` and `equity_batch`, on rows of bytes. The Python side has already narrowed and flattened them.

use numpy::{PyArray1, PyReadonlyArray2, PyReadwriteArray1, PyUntypedArrayMethods};
use pyo3::prelude::*;
use riverrank::request::EquityBatch;
use riverrank::{BatchError, CardRows, Category};

use crate::errors::{CardError, Error, raise};
use crate::requests::{self, Keywords};
use crate::{convert, work};

const BETWEEN_SIGNALS: usize = 1 << 21;

/// Fills `results`. At a bad hand it gives the row and the cause, which Python words by its shape.
#[pyfunction]
pub fn evaluate_batch(
    py: Python<'_>,
    hands: PyReadonlyArray2<'_, u8>,
    boards: PyReadonlyArray2<'_, u8>,
    game: &str,
    low: bool,
    mut results: PyReadwriteArray1<'_, u16>,
) -> PyResult<Option<(usize, String)>> {
    let game = convert::game(game)?;
    if low && !game.has_low() {
        return Err(raise::<Error>(format!(
            "{game} has no lows: use the game omaha-hi-lo or stud-hi-lo"
        )));
    }
    let (count, results) = (hands.shape()[0], results.as_slice_mut()?);
    // An empty batch still has its sizes checked.
    for first in (0..count.max(1)).step_by(BETWEEN_SIGNALS) {
        let part = first..count.min(first + BETWEEN_SIGNALS);
        let board_part = if boards.shape()[0] == 1 { 0..1 } else { part.clone() };
        let (hands, boards) = (rows(&hands, &part)?, rows(&boards, &board_part)?);
        let results = &mut results[part];
        let outcome = py.detach(|| match low {
            true => game.evaluate_low_rows(hands, boards, results),
            false => game.evaluate_rows(hands, boards, results),
        });
        match outcome {
            Ok(()) => py.check_signals()?,
            Err(BatchError::Hand { index, error }) => {
                return Ok(Some((first + index, error.to_string())));
            }
            Err(BatchError::NotACard { index }) => {
                return Ok(Some((first + index, "the cards' numbers run from 0 to 51".into())));
            }
            Err(error) => return Err(raise::<CardError>(error)),
        }
    }
    Ok(None)
}

/// The equities of rows of `players` hands.
#[pyfunction]
pub fn equity_batch<'py>(
    hands: PyReadonlyArray2<'py, u8>,
    players: usize,
    boards: PyReadonlyArray2<'py, u8>,
    keywords: &Keywords<'py>,
) -> PyResult<Bound<'py, PyArray1<f64>>> {
    let (py, request, mut notes) =
        (keywords.py(), requests::read::<EquityBatch>(keywords)?, Vec::new());
    let (hands, boards) =
        (rows(&hands, &(0..hands.shape()[0]))?, rows(&boards, &(0..boards.shape()[0]))?);
    let equities = work::run(py, requests::threads(keywords)?, |it| {
        request.run(hands, players, boards, &mut notes, it)
    })?;
    Ok(PyArray1::from_vec(py, requests::with_notes(py, equities, notes)?))
}

fn rows<'a>(
    array: &'a PyReadonlyArray2<'_, u8>,
    part: &std::ops::Range<usize>,
) -> PyResult<CardRows<'a>> {
    let width = array.shape()[1];
    Ok(CardRows { numbers: &array.as_slice()?[part.start * width..part.end * width], width })
}

#[pyfunction]
pub fn category_names() -> [String; 9] {
    Category::ALL.map(|category| category.to_string())
}

/// The category of each of the game's strengths, from 1 up.
#[pyfunction]
pub fn categories_by_strength<'py>(
    py: Python<'py>,
    game: &str,
) -> PyResult<Bound<'py, PyArray1<u8>>> {
    let game = convert::game(game)?;
    let categories = (1..).map_while(|strength| game.category(strength));
    Ok(PyArray1::from_iter(py, categories.map(|category| category as u8)))
}

//! Results for all 1,326 combos at once, as flat arrays that Python shapes.

use numpy::PyArray1;
use pyo3::prelude::*;
use riverrank::Game;
use riverrank::equity::AllCombos;
use riverrank::range::HandClass;

use crate::cards::Cards;
use crate::convert::{self, Object};
use crate::errors::exception;
use crate::range::Range;
use crate::range_forms;
use crate::work::{self, Threads};

type Array<'py, T = f64> = Bound<'py, PyArray1<T>>;

pub struct Street(Cards, Cards, Game, Threads);

// A derived reader would wrap each error in words of its own.
impl<'py> FromPyObject<'_, 'py> for Street {
    type Error = PyErr;

    fn extract(street: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let (board, dead, game, threads): (_, _, Object<'_>, _) = street.extract()?;
        Ok(Self(board, dead, convert::game(game.extract()?)?, threads))
    }
}

impl Street {
    fn run<T: Send>(
        &self,
        py: Python<'_>,
        find: impl FnOnce(AllCombos<'_>) -> Result<T, riverrank::Error> + Send,
    ) -> PyResult<T> {
        let &Self(Cards(board), Cards(dead), game, threads) = self;
        let combos = || AllCombos::new().game(game).board(board).dead(dead);
        // A river is one runout, which takes less time than waking another thread would.
        let result = match board.len() {
            5 => py.detach(|| find(combos())),
            _ => work::run(py, threads, |progress| find(combos().progress(progress)))?,
        };
        result.map_err(exception)
    }
}

#[pyfunction]
pub fn combo_equities<'py>(street: Street, opponent: Object<'py>) -> PyResult<Array<'py>> {
    let py = opponent.py();
    let read;
    let opponent = match opponent.cast_exact::<Range>() {
        Ok(range) => &range.get().0,
        Err(_) => {
            read = range_forms::read(&opponent, street.2)?;
            &read
        }
    };
    Ok(PyArray1::from_vec(py, street.run(py, |combos| combos.equities(opponent))?))
}

#[pyfunction]
pub fn equity_matrix(py: Python<'_>, street: Street) -> PyResult<Array<'_>> {
    Ok(PyArray1::from_vec(py, street.run(py, |combos| combos.matrix())?))
}

/// The equities, and the numbers of match-ups.
#[pyfunction]
pub fn class_matrix(py: Python<'_>, street: Street) -> PyResult<(Array<'_>, Array<'_, i64>)> {
    let matrix = street.run(py, |combos| combos.class_matrix())?;
    let cells =
        || HandClass::all().flat_map(|row| HandClass::all().map(move |column| (row, column)));
    let equities = cells().map(|(row, column)| matrix.equity(row, column).unwrap_or(f64::NAN));
    let matchups = cells().map(|(row, column)| matrix.matchups(row, column).into());
    Ok((PyArray1::from_iter(py, equities), PyArray1::from_iter(py, matchups)))
}

/// For each combo its mean, its mean square, and then its histogram.
#[pyfunction]
pub fn hand_strengths<'py>(
    street: Street,
    bins: Object<'py>,
    against: Option<Object<'py>>,
) -> PyResult<Array<'py>> {
    let (py, bins) = (bins.py(), convert::whole("bins", &bins, 1..=256)?);
    let mut rows = Vec::new();
    let against = against.map(|it| range_forms::read(&it, street.2)).transpose()?;
    let find = |combos: AllCombos<'_>| match &against {
        Some(range) => combos.hand_strengths_against(range, bins),
        None => combos.hand_strengths(bins),
    };
    for strength in street.run(py, find)? {
        match strength {
            Some(it) => rows.extend([it.mean, it.mean_square].into_iter().chain(it.histogram)),
            None => rows.resize(rows.len() + 2 + bins, f64::NAN),
        }
    }
    Ok(PyArray1::from_vec(py, rows))
}

//! Suit isomorphism, on rows that the Python side has narrowed and flattened.

use numpy::{PyReadonlyArray1, PyReadwriteArray1};
use pyo3::prelude::*;
use riverrank::Card;
use riverrank::isomorphism;

use crate::convert::{self, Object};
use crate::errors::{Error, raise};

const BETWEEN_SIGNALS: usize = 1 << 16;

/// The first bad row and the cause, which Python words by the array's shape.
type Fault = Option<(usize, String)>;

#[pyclass(frozen, module = "riverrank._native")]
pub struct Indexer(isomorphism::Indexer);

#[pymethods]
impl Indexer {
    #[new]
    fn new(rounds: Vec<Object<'_>>, game: &str) -> PyResult<Self> {
        let rounds = rounds.iter().map(|cards| convert::whole("a round", cards, 1..=52));
        let rounds: Vec<usize> = rounds.collect::<PyResult<_>>()?;
        isomorphism::Indexer::for_game(convert::game(game)?, &rounds)
            .map(Self)
            .map_err(raise::<Error>)
    }

    #[getter]
    fn class_count(&self) -> u64 {
        self.0.class_count()
    }

    fn index(
        &self,
        py: Python<'_>,
        hands: PyReadonlyArray1<'_, u8>,
        mut indices: PyReadwriteArray1<'_, u64>,
    ) -> PyResult<Fault> {
        let mut cards = vec![Card::ALL[0]; self.hand_size()];
        let rows = hands.as_slice()?.chunks_exact(cards.len()).zip(indices.as_slice_mut()?);
        each_row(py, rows, |(numbers, index)| {
            for (card, &number) in cards.iter_mut().zip(numbers) {
                *card = Card::from_index(number).ok_or("the cards' numbers run from 0 to 51")?;
            }
            *index = self.0.index(&cards).map_err(|error| error.to_string())?;
            Ok(())
        })
    }

    fn hand(
        &self,
        py: Python<'_>,
        indices: PyReadonlyArray1<'_, u64>,
        mut hands: PyReadwriteArray1<'_, u8>,
    ) -> PyResult<Fault> {
        let rows = hands.as_slice_mut()?.chunks_exact_mut(self.hand_size());
        each_row(py, rows.zip(indices.as_slice()?), |(numbers, &index)| {
            let cards = self.0.hand(index).map_err(|error| error.to_string())?;
            numbers.iter_mut().zip(cards).for_each(|(number, card)| *number = card.index());
            Ok(())
        })
    }
}

impl Indexer {
    fn hand_size(&self) -> usize {
        self.0.rounds().iter().sum()
    }
}

fn each_row<T>(
    py: Python<'_>,
    rows: impl ExactSizeIterator<Item = T> + Send,
    mut work: impl FnMut(T) -> Result<(), String> + Send,
) -> PyResult<Fault> {
    let mut rows = rows.enumerate();
    while rows.len() > 0 {
        let mut part = rows.by_ref().take(BETWEEN_SIGNALS);
        let fault = py.detach(|| part.find_map(|(at, row)| Some((at, work(row).err()?))));
        if fault.is_some() {
            return Ok(fault);
        }
        py.check_signals()?;
    }
    Ok(None)
}

#[pyfunction]
pub fn flops(game: &str) -> PyResult<Vec<(String, u32)>> {
    let flops = isomorphism::flops_of(convert::game(game)?);
    Ok(flops.iter().map(|flop| (flop.cards.to_string(), flop.weight)).collect())
}

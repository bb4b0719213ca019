//! `evaluate_batch`, on bytes. The Python side has already narrowed any other type.

use numpy::{PyArray1, PyArrayMethods, PyReadonlyArray2, PyUntypedArrayMethods};
use pyo3::prelude::*;
use riverrank::{
    BatchError, Card, Game, HandError, Ranking, ShortDeck, ShortDeckTrips, Standard, Strength,
};

use crate::convert::{self, value_error};

/// Hands are checked and ranked this many at a time, within the cache. As another thread could
/// write to the array meanwhile, the evaluator reads only these checked cards.
const STRETCH: usize = 2048;
const BETWEEN_SIGNALS: usize = 1 << 22;

type Rank = fn(&[u8], &mut [u16], usize) -> Result<(), String>;

#[pyfunction]
pub fn evaluate_batch<'py>(
    py: Python<'py>,
    hands: PyReadonlyArray2<'py, u8>,
    game: &str,
) -> PyResult<Bound<'py, PyArray1<u16>>> {
    let (count, size) = (hands.shape()[0], hands.shape()[1]);
    let by_size = match convert::game(game)? {
        Game::Holdem => by_size::<Standard>(),
        Game::ShortDeck => by_size::<ShortDeck>(),
        Game::ShortDeckTrips => by_size::<ShortDeckTrips>(),
        game => return Err(value_error(format!("{game} has no batch form: use evaluate"))),
    };
    let rank =
        by_size.get(size.wrapping_sub(5)).ok_or_else(|| value_error(HandError::Size(size)))?;
    let strengths = PyArray1::zeros(py, count, false);
    let mut output = strengths.readwrite();
    let parts = hands
        .as_slice()?
        .chunks(BETWEEN_SIGNALS * size)
        .zip(output.as_slice_mut()?.chunks_mut(BETWEEN_SIGNALS));
    for (part, (hands, strengths)) in parts.enumerate() {
        py.detach(|| rank(hands, strengths, part * BETWEEN_SIGNALS)).map_err(value_error)?;
        py.check_signals()?;
    }
    Ok(strengths)
}

fn by_size<R: Ranking>() -> [Rank; 3] {
    [rank::<R, 5>, rank::<R, 6>, rank::<R, 7>]
}

fn rank<R: Ranking, const N: usize>(
    numbers: &[u8],
    output: &mut [u16],
    mut row: usize,
) -> Result<(), String> {
    let mut hands = vec![[Card::ALL[0]; N]; STRETCH.min(output.len())];
    let mut strengths = vec![Strength::<R>::default(); hands.len()];
    for (numbers, output) in numbers.chunks(STRETCH * N).zip(output.chunks_mut(STRETCH)) {
        let mut highest = 0;
        for (card, &number) in hands.as_flattened_mut().iter_mut().zip(numbers) {
            *card = Card::from_index(number.min(51)).unwrap_or(Card::ALL[0]);
            highest = number.max(highest);
        }
        let not_a_card =
            (highest > 51).then(|| numbers.iter().position(|&number| number > 51).unwrap_or(0) / N);
        let good = not_a_card.unwrap_or(output.len());
        match (R::evaluate_batch(&hands[..good], &mut strengths[..good]), not_a_card) {
            (Err(BatchError::Hand { index, error }), _) => {
                return Err(format!("row {}: {error}", row + index));
            }
            (Err(error), _) => return Err(error.to_string()),
            (Ok(()), Some(index)) => {
                return Err(format!("row {}: the cards' numbers run from 0 to 51", row + index));
            }
            (Ok(()), None) => output
                .iter_mut()
                .zip(&strengths)
                .for_each(|(number, strength)| *number = strength.get()),
        }
        row += STRETCH;
    }
    Ok(())
}

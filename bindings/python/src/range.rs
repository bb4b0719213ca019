//! `Range`.

use std::hash::{DefaultHasher, Hash, Hasher};

use numpy::PyArray1;
use pyo3::prelude::*;
use pyo3::types::PyList;
use riverrank::range::{self, HandClass};
use riverrank::report::RangeReport;
use riverrank::{CardSet, Game};

use crate::cards::Cards;
use crate::convert::{self, Object};
use crate::errors::{CardError, Error, exception, noting, raise};
use crate::range_forms::{of_file, read};

/// A weight from 0 to 1 for each of the 1,326 two-card hands, or combos.
///
/// `hands` is range text such as "QQ+,AKs:0.5", a dict from hands or range text to weights, a list of
/// hands or ranges, 1,326 weights in the order of `COMBOS`, or the `Path` of a range file. Weights may have any
/// scale: if the largest is above 1, all are divided by it.
#[pyclass(frozen, eq, module = "riverrank")]
#[derive(PartialEq)]
pub struct Range(pub range::Range);

#[pymethods]
impl Range {
    #[new]
    #[pyo3(signature = (hands = None, *, game = "holdem", encoding = None))]
    fn new(hands: Option<Object<'_>>, game: &str, encoding: Option<&str>) -> PyResult<Self> {
        let game = convert::game(game)?;
        Ok(Self(match (hands, encoding) {
            (Some(path), Some(_)) if path.hasattr("__fspath__")? => {
                let file = of_file(&path, encoding)?;
                noting(path.py(), |notes| file.range(game, notes))?
            }
            (_, Some(_)) => return Err(raise::<Error>("encoding is for the Path of a range file")),
            (Some(hands), None) => read(&hands, game)?,
            (None, None) => range::Range::default(),
        }))
    }

    /// The 1,326 weights, in the order of `COMBOS`.
    #[getter]
    fn weights<'py>(&self, py: Python<'py>) -> Bound<'py, PyArray1<f64>> {
        PyArray1::from_slice(py, self.0.weights())
    }

    /// Each combo with a weight above 0, such as "AsKs", and that weight.
    fn items(&self) -> Vec<(String, f64)> {
        self.0.combos().map(|(combo, weight)| (combo.to_string(), weight)).collect()
    }

    /// The combos that hold none of these cards.
    fn without_cards(&self, cards: Cards) -> Self {
        Self(self.0.without_cards(cards.0))
    }

    /// Some combos, each drawn afresh by its weight from those with no `dead` card. The `seed` is random if left out.
    #[pyo3(signature = (count = None, *, dead = Cards(CardSet::EMPTY), seed = None))]
    fn sample(
        &self,
        py: Python<'_>,
        count: Option<Object<'_>>,
        dead: Cards,
        seed: Option<Object<'_>>,
    ) -> PyResult<Vec<String>> {
        let count = convert::optional("count", &count, 0..=usize::MAX)?.unwrap_or(1);
        let combos =
            self.0.sample_of(count, dead.0, convert::seed(py, &seed)?).map_err(exception)?;
        Ok(combos.iter().map(ToString::to_string).collect())
    }

    /// The JSON of `riverrank range`.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        convert::report(py, &RangeReport::new(&self.0))
    }

    fn __len__(&self) -> usize {
        self.0.len()
    }

    fn __iter__<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        let combos: Vec<_> = self.0.combos().map(|(combo, _)| combo.to_string()).collect();
        Ok(PyList::new(py, combos)?.try_iter()?.into_any())
    }

    /// The weight of a combo, or the mean weight of a class such as "AKs".
    fn __getitem__(&self, hand: Object<'_>) -> PyResult<f64> {
        match hand.extract::<&str>().ok().and_then(|text| text.parse().ok()) {
            Some(class) => Ok(self.0.class_weight(class)),
            None => Ok(self.0.weights()[combo_index(hand.extract()?)?]),
        }
    }

    fn __contains__(&self, hand: Object<'_>) -> PyResult<bool> {
        Ok(self.__getitem__(hand)? > 0.0)
    }

    fn __or__(&self, other: Object<'_>) -> PyResult<Self> {
        Ok(Self(self.0.union(&read(&other, Game::Holdem)?)))
    }

    fn __and__(&self, other: Object<'_>) -> PyResult<Self> {
        Ok(Self(self.0.intersection(&read(&other, Game::Holdem)?)))
    }

    fn __sub__(&self, other: Object<'_>) -> PyResult<Self> {
        Ok(Self(self.0.difference(&read(&other, Game::Holdem)?)))
    }

    fn __ror__(&self, other: Object<'_>) -> PyResult<Self> {
        self.__or__(other)
    }

    fn __rand__(&self, other: Object<'_>) -> PyResult<Self> {
        self.__and__(other)
    }

    fn __rsub__(&self, other: Object<'_>) -> PyResult<Self> {
        Ok(Self(read(&other, Game::Holdem)?.difference(&self.0)))
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.0.combos().for_each(|(combo, weight)| (combo, weight.to_bits()).hash(&mut hasher));
        hasher.finish()
    }

    fn __str__(&self) -> String {
        self.0.to_string()
    }

    fn __repr__(&self) -> String {
        if self.0.is_empty() { "Range()".into() } else { format!("Range('{}')", self.0) }
    }

    fn __getnewargs__(&self) -> (Vec<f64>,) {
        (self.0.weights().to_vec(),)
    }
}

/// The place of two cards in `COMBOS`, and so in every array of 1,326. It is PioSOLVER's order.
#[pyfunction]
pub fn combo_index(cards: Cards) -> PyResult<usize> {
    let message = || format!("a combo is 2 cards, not {}", cards.0.len());
    range::Range::combo_index(cards.0).ok_or_else(|| raise::<CardError>(message()))
}

#[pyfunction]
pub fn combo_names() -> Vec<String> {
    (0..).map_while(range::Range::combo_at).map(|combo| combo.to_string()).collect()
}

#[pyfunction]
pub fn class_names() -> Vec<String> {
    HandClass::all().map(|class| class.to_string()).collect()
}

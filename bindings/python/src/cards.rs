//! Cards as arguments, their text, and the deck.

use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyInt, PyList, PyString};
pub use riverrank::text::run_together;
use riverrank::{Card, CardSet};

use crate::convert::{self, Object};
use crate::errors::{CardError, raise};

/// Distinct cards, from text or from a sequence of card texts or numbers.
#[derive(Clone, Copy, Default)]
pub struct Cards(pub CardSet);

/// The same, in their order.
#[derive(Default)]
pub struct CardList(pub Vec<Card>);

impl<'py> FromPyObject<'_, 'py> for Cards {
    type Error = PyErr;

    fn extract(cards: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        read(&cards, drop).map(Self)
    }
}

impl<'py> FromPyObject<'_, 'py> for CardList {
    type Error = PyErr;

    fn extract(cards: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let mut list = Vec::new();
        read(&cards, |card| list.push(card)).map(|_| Self(list))
    }
}

/// Gives each card to `take`, and returns them all.
#[inline]
fn read(cards: &Object<'_>, mut take: impl FnMut(Card)) -> PyResult<CardSet> {
    let mut set = CardSet::EMPTY;
    let mut add = |card| {
        take(card);
        if set.insert(card) { Ok(()) } else { Err(riverrank::CardError::Repeated(card)) }
    };
    let mut add_item = |item: Object<'_>| add(card(&item)?).map_err(raise::<CardError>);
    if let Ok(list) = cards.cast_exact::<PyList>() {
        list.iter().try_for_each(add_item)?;
    } else if let Ok(text) = cards.cast::<PyString>() {
        let text = text.to_str()?;
        let added = riverrank::parse_cards(text).try_for_each(|card| add(card?));
        added.map_err(|error| raise::<CardError>(format!("{text:?}: {error}")))?;
    } else if let (Ok(mut items), true) = (cards.try_iter(), convert::is_sequence(cards)?) {
        items.try_for_each(|item| add_item(item?))?;
    } else if !cards.is_none() {
        return Err(PyTypeError::new_err("cards are text, or a list of card texts or numbers"));
    }
    Ok(set)
}

fn card(item: &Object<'_>) -> PyResult<Card> {
    if !item.is_exact_instance_of::<PyInt>() {
        if let Ok(text) = item.cast::<PyString>() {
            let text = text.to_str()?;
            return text.parse().map_err(|error| raise::<CardError>(format!("{text:?}: {error}")));
        }
        if item.is_instance_of::<PyBool>() || !item.hasattr("__index__")? {
            return Err(PyTypeError::new_err(format!(
                "{item:?} is not a card: use text such as \"As\", or a number"
            )));
        }
    }
    let message = || format!("{item} is not a card: the numbers run from 0 to 51");
    item.extract().ok().and_then(Card::from_index).ok_or_else(|| raise::<CardError>(message()))
}

/// A `Vec<u8>` would become `bytes`.
fn numbers(cards: impl IntoIterator<Item = Card>) -> Vec<u16> {
    cards.into_iter().map(|card| card.index().into()).collect()
}

/// The cards' numbers, in their order: 4 * rank + suit, from 0 (2c) to 51 (As).
#[pyfunction]
pub fn parse_cards(cards: CardList) -> Vec<u16> {
    numbers(cards.0)
}

/// The cards as text, in their order, such as "AsKd".
#[pyfunction]
pub fn format_cards(cards: CardList) -> String {
    run_together(&cards.0)
}

/// A game's cards, less any `dead` ones, in a random order.
///
/// A seed gives the same order on every machine. It is not secure enough to deal for money.
#[pyclass(module = "riverrank")]
pub struct Deck {
    deck: riverrank::Deck,
    all: CardSet,
    /// The seed, which is random if none was given.
    #[pyo3(get)]
    seed: u64,
}

#[pymethods]
impl Deck {
    #[new]
    #[pyo3(signature = (seed = None, game = "holdem", dead = Cards::default()))]
    fn new(py: Python<'_>, seed: Option<Object<'_>>, game: &str, dead: Cards) -> PyResult<Self> {
        let (all, seed) = (convert::game(game)?.deck() - dead.0, convert::seed(py, &seed)?);
        Ok(Self { deck: riverrank::Deck::new(all, seed), all, seed })
    }

    /// Takes the next cards, as a list of numbers. If too few are left, it takes none.
    fn deal(&mut self, count: Object<'_>) -> PyResult<Vec<u16>> {
        let (count, left) = (convert::whole("count", &count, 0..=52)?, self.__len__());
        if count > left {
            return Err(raise::<CardError>(format!("the deck has {left} card(s), not {count}")));
        }
        Ok(numbers((0..count).filter_map(|_| self.deck.deal())))
    }

    /// The numbers of the cards not yet dealt, highest first.
    #[getter]
    fn remaining(&self) -> Vec<u16> {
        numbers(self.deck.remaining())
    }

    fn __len__(&self) -> usize {
        self.deck.remaining().len()
    }

    fn __repr__(&self) -> String {
        format!("<Deck of {} cards, seed {}>", self.__len__(), self.seed)
    }

    fn __getnewargs__(&self) -> (u64, &str, String) {
        (self.seed, "holdem", (!self.all).to_string())
    }

    /// The number of cards dealt.
    fn __getstate__(&self) -> (usize,) {
        (self.all.len() - self.__len__(),)
    }

    fn __setstate__(&mut self, state: (Object<'_>,)) -> PyResult<()> {
        self.deal(state.0).map(drop)
    }
}

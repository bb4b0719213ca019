//! The many ways to write a player or a range.

use std::path::PathBuf;

use numpy::{PyArray1, PyArrayMethods};
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyMapping, PySequence, PyString};
use riverrank::files::TextFile;
use riverrank::request::{self, Hands};
use riverrank::{Card, Game, range};

use crate::cards::CardList;
use crate::convert::{self, Object};
use crate::errors::{RangeError, exception, noting, raise, wrong_type};
use crate::history::decoding;
use crate::range::Range;

/// A longer list of numbers is no hand of any game, so it is taken for weights.
const MOST_CARDS: usize = 7;

/// A player of `equity`, in any game.
pub fn player(player: &Object<'_>, game: Game) -> PyResult<Hands> {
    if !player.is_instance_of::<PyString>() && is_rows(player)? {
        return Err(PyTypeError::new_err(
            "rows of cards would count as one range: for that, pass Range(rows); \
             for each row's own equity, make a call for each",
        ));
    }
    hands(player, game)
}

/// Whether it is an array of hands, or a list of nothing but lists of card numbers.
fn is_rows(player: &Object<'_>) -> PyResult<bool> {
    let is_numbers = |row: Object<'_>| {
        !row.is_instance_of::<PyString>()
            && row.len().is_ok()
            && row.get_item(0).is_ok_and(|card| card.hasattr("__index__").unwrap_or(false))
    };
    match player.cast::<PySequence>() {
        Ok(rows) => Ok(rows.len()? > 0 && rows.try_iter()?.all(|row| row.is_ok_and(is_numbers))),
        Err(_) => player.getattr_opt("ndim")?.map_or(Ok(false), |ndim| ndim.gt(1)),
    }
}

pub fn read(given: &Object<'_>, game: Game) -> PyResult<range::Range> {
    let hands = hands(given, game)?;
    noting(given.py(), |notes| hands.range(game, notes))
}

/// A hand, or anything that makes a [`Range`].
pub fn hands(hands: &Object<'_>, game: Game) -> PyResult<Hands> {
    if let Ok(text) = hands.cast::<PyString>() {
        return Ok(Hands::Text(text.to_str()?.into()));
    }
    if let Ok(list) = hands.cast_exact::<PyList>() {
        return of_list(list, game);
    }
    if let Ok(range) = hands.cast_exact::<Range>() {
        return Ok(Hands::Weights(range.get().0.weights().into()));
    }
    if let Ok(array) = hands.cast_exact::<PyArray1<f64>>()
        && let Ok(weights) = array.try_readonly()?.as_slice()
    {
        return Ok(Hands::Weights(weights.into()));
    }
    if hands.hasattr("__fspath__")? {
        return of_file(hands, None);
    }
    if is_mapping(hands)? {
        return of_pairs(&hands.call_method0("items")?, game);
    }
    match hands.try_iter() {
        Ok(items) if convert::is_sequence(hands)? => {
            of_list(&PyList::new(hands.py(), items.collect::<PyResult<Vec<_>>>()?)?, game)
        }
        _ => Err(wrong_type("a hand or a range is text, a list, a dict or a Range", hands)),
    }
}

/// The first item says what a list is of.
fn of_list(list: &Bound<'_, PyList>, game: Game) -> PyResult<Hands> {
    let Ok(first) = list.get_item(0) else { return Ok(Hands::default()) };
    let text = first.cast::<PyString>().ok().map(|text| text.to_str()).transpose()?;
    let is_card_or_weight = match text {
        Some(text) => text.parse::<Card>().is_ok(),
        // The first test spares the commonest case an exception, which is slow.
        None => first.is_exact_instance_of::<PyInt>() || first.try_iter().is_err(),
    };
    if is_card_or_weight && text.is_none() && list.len() > MOST_CARDS {
        list.iter().map(|it| weight(&it)).collect::<PyResult<_>>().map(Hands::Weights)
    } else if is_card_or_weight {
        Ok(Hands::Hand(request::Cards(list.extract::<CardList>()?.0)))
    } else if first.extract::<(String, f64)>().is_ok_and(|(it, _)| it.parse::<Card>().is_err()) {
        of_pairs(list, game)
    } else {
        let add = |all: range::Range, item: Object<'_>| match item.hasattr("keys")? {
            // Each would be scaled by itself, which would lose the weights between them.
            true => Err(wrong_type("a list of ranges takes text, cards or a Range", &item)),
            false => Ok(all.union(&read(&item, game)?)),
        };
        list.iter().try_fold(range::Range::default(), add).map(of_range)
    }
}

/// A pandas `Series` is one too, if it is indexed by text.
fn is_mapping(hands: &Object<'_>) -> PyResult<bool> {
    if hands.is_instance_of::<PyMapping>() {
        return Ok(true);
    }
    if !(hands.hasattr("keys")? && convert::is_sequence(hands)?) {
        return Ok(false);
    }
    let keys: Vec<_> = hands.call_method0("keys")?.try_iter()?.collect::<PyResult<_>>()?;
    if keys.first().is_some_and(|key| key.is_instance_of::<PyString>()) {
        return Ok(true);
    }
    let is_in_place = |(place, key): (usize, &Object<'_>)| key.eq(place).unwrap_or(false);
    if keys.len() > MOST_CARDS && !keys.iter().enumerate().all(is_in_place) {
        return Err(raise::<RangeError>("a Series of weights is indexed by hands, or from 0 up"));
    }
    Ok(false)
}

/// From pairs of hands and their weight.
fn of_pairs(pairs: &Object<'_>, game: Game) -> PyResult<Hands> {
    let part = |pair: PyResult<Object<'_>>| {
        let (hands, scale): (Object<'_>, Object<'_>) = pair?.extract()?;
        Ok((read(&hands, game)?, weight(&scale)?))
    };
    let parts: Vec<_> = pairs.try_iter()?.map(part).collect::<PyResult<_>>()?;
    range::Range::from_parts(parts).map(of_range).map_err(raise::<RangeError>)
}

fn weight(number: &Object<'_>) -> PyResult<f64> {
    number.extract().map_err(|_| wrong_type("a weight is a number", number))
}

pub fn of_file(path: &Object<'_>, encoding: Option<&str>) -> PyResult<Hands> {
    let mut file =
        TextFile::open(&path.extract::<PathBuf>()?, decoding(encoding)?).map_err(exception)?;
    Ok(Hands::File(file.name().into(), file.whole().map_err(exception)?))
}

fn of_range(range: range::Range) -> Hands {
    Hands::Weights(range.weights().into())
}

//! Converts chips. Whole amounts are `int`, and the others `float`.

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyInt, PySet, PyString};
use riverrank::betting::Chips;

use crate::convert::{self, Object};
use crate::errors::{Error, raise, wrong_type};

#[derive(Clone, Copy, PartialEq)]
pub struct Amount(pub Chips);

impl<'py> FromPyObject<'_, 'py> for Amount {
    type Error = PyErr;

    fn extract(amount: Borrowed<'_, 'py, PyAny>) -> PyResult<Self> {
        let chips = if amount.is_exact_instance_of::<PyInt>() {
            amount.extract::<i64>().ok().and_then(Chips::from_integer)
        } else if let Ok(text) = amount.cast::<PyString>() {
            return text.to_str()?.parse().map(Self).map_err(raise::<Error>);
        } else if let (Ok(float), false) = (amount.extract(), amount.is_instance_of::<PyBool>()) {
            // A `Decimal` or a NumPy number prints its own digits, which a float may not have.
            amount.str()?.to_str()?.parse().ok().or_else(|| Chips::from_f64(float))
        } else {
            return Err(wrong_type("an amount of chips is a number", &amount));
        };
        let message =
            || format!("{} is not an amount of chips, of which the most is 10^18", *amount);
        chips.map(Self).ok_or_else(|| raise::<Error>(message()))
    }
}

impl<'py> IntoPyObject<'py> for Amount {
    type Target = PyAny;
    type Output = Object<'py>;
    type Error = PyErr;

    fn into_pyobject(self, py: Python<'py>) -> PyResult<Object<'py>> {
        match self.0.to_integer().map(|whole| (whole, i64::try_from(whole))) {
            Some((_, Ok(small))) => small.into_bound_py_any(py),
            Some((large, Err(_))) => large.into_bound_py_any(py),
            None => self.0.to_f64().into_bound_py_any(py),
        }
    }
}

pub fn amounts(chips: impl IntoIterator<Item = Chips>) -> Vec<Amount> {
    chips.into_iter().map(Amount).collect()
}

/// The amounts of the list that this argument is.
pub fn list(name: &str, list: &Object<'_>) -> PyResult<Vec<Chips>> {
    match list.try_iter() {
        Ok(items)
            if !(list.is_instance_of::<PyString>() || list.is_instance_of::<PySet>())
                && convert::is_sequence(list)? =>
        {
            items.map(|item| Ok(item?.extract::<Amount>()?.0)).collect()
        }
        _ => Err(wrong_type(format!("{name} is a list of amounts"), list)),
    }
}

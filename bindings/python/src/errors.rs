//! Raises the exceptions and warnings of `_errors.py`.

use std::fmt::Display;
use std::io;

use pyo3::PyTypeInfo;
use pyo3::exceptions::PyTypeError;
use pyo3::prelude::*;
use riverrank::{ErrorKind, text::rename_flags};

pyo3::import_exception!(riverrank._errors, Error);
pyo3::import_exception!(riverrank._errors, ActionError);
pyo3::import_exception!(riverrank._errors, BoundsError);
pyo3::import_exception!(riverrank._errors, CardError);
pyo3::import_exception!(riverrank._errors, FileError);
pyo3::import_exception!(riverrank._errors, MemoryLimitError);
pyo3::import_exception!(riverrank._errors, MissingFileError);
pyo3::import_exception!(riverrank._errors, RangeError);

/// An exception of this class, with the library's message.
pub fn raise<Class: PyTypeInfo>(error: impl Display) -> PyErr {
    PyErr::new::<Class, _>(error.to_string())
}

/// Says what was expected in place of `value`.
pub fn wrong_type(expected: impl Display, value: &Bound<'_, PyAny>) -> PyErr {
    let kind = value.get_type().name().map(|name| name.to_string()).unwrap_or_default();
    PyTypeError::new_err(format!("{expected}, not {kind}"))
}

/// The exception for one of the library's errors, with options named by their keywords.
pub fn exception(error: impl Into<riverrank::Error>) -> PyErr {
    let error = error.into();
    let message = rename_flags(&error.to_string(), str::to_owned);
    let exception = match *error.kind() {
        ErrorKind::Type => PyTypeError::new_err(message),
        ErrorKind::Bounds => BoundsError::new_err(message),
        ErrorKind::Cards => CardError::new_err(message),
        ErrorKind::Range => RangeError::new_err(message),
        ErrorKind::Action => ActionError::new_err(message),
        ErrorKind::File(io::ErrorKind::NotFound) => MissingFileError::new_err(message),
        ErrorKind::File(_) | ErrorKind::Encoding(_) => FileError::new_err(message),
        ErrorKind::Memory(bytes) => MemoryLimitError::new_err((message, bytes.div_ceil(1_000_000))),
        _ => Error::new_err(message),
    };
    Python::attach(|py| with_field(py, exception, error.field()))
}

fn with_field(py: Python<'_>, exception: PyErr, field: Option<&str>) -> PyErr {
    exception.value(py).setattr("field", field).err().unwrap_or(exception)
}

/// Starts the message with the name of the argument at fault.
pub fn about(py: Python<'_>, name: impl Display, error: PyErr) -> PyErr {
    if !error.is_instance_of::<Error>(py) && !error.is_instance_of::<PyTypeError>(py) {
        return error;
    }
    let named = PyErr::from_type(error.get_type(py), format!("{name}: {}", error.value(py)));
    with_field(py, named, Some(&name.to_string()))
}

/// Runs `work`, and gives the notes that it leaves as warnings.
pub fn noting<T>(
    py: Python<'_>,
    work: impl FnOnce(&mut Vec<String>) -> Result<T, riverrank::Error>,
) -> PyResult<T> {
    let mut notes = Vec::new();
    let result = work(&mut notes);
    for note in notes {
        py.import("riverrank._errors")?
            .call_method1("note", (rename_flags(&note, str::to_owned),))?;
    }
    result.map_err(exception)
}

//! Reads a request from plain data, with errors in our own words that name their field.

use std::fmt::Display;

use serde::de::{self, DeserializeOwned, Expected, Unexpected};
pub use serde_value::Value;

use crate::error::{Error, ErrorKind, error};
use crate::text::{joined, quote};

/// Reads a request from anything that serialises as its fields, such as a [`Value`] or parsed JSON.
pub fn read<T: DeserializeOwned>(fields: impl serde::Serialize) -> Result<T, Error> {
    let value = serde_value::to_value(fields).map_err(|error| error!(Type, "{error}"))?;
    serde_path_to_error::deserialize(serde_value::ValueDeserializer::<Error>::new(value)).map_err(
        |error| {
            let field = error.path().iter().next().map(ToString::to_string);
            match (error.into_inner(), field) {
                (error, Some(field)) if error.field().is_none() => {
                    let message = error.about(&field);
                    Error::new(
                        message.kind().clone(),
                        message.to_string().replacen(": it must", " must", 1),
                    )
                    .on(&field)
                }
                (error, _) => error,
            }
        },
    )
}

fn flag(field: &str) -> String {
    format!("--{}", field.replace('_', "-"))
}

fn mismatch(found: Unexpected<'_>, expected: &dyn Expected) -> Error {
    let whole = |most: u64| format!("a whole number from 0 to {most}");
    let expected = match expected.to_string().as_str() {
        "u8" => whole(u8::MAX.into()),
        "u32" => whole(u32::MAX.into()),
        "u64" | "usize" => "a whole number from 0 up".into(),
        "i64" => "a whole number of up to 18 digits".into(),
        "f64" => "a number".into(),
        "a boolean" => "true or false".into(),
        "a string" => "text".into(),
        "a sequence" => "a list".into(),
        other => other.to_string(),
    };
    let (found, is_number) = match found {
        Unexpected::Signed(number) => (number.to_string(), true),
        Unexpected::Unsigned(number) => (number.to_string(), true),
        Unexpected::Float(number) => (format!("{number:?}"), true),
        Unexpected::Str(text) => (quote(text), false),
        Unexpected::Bool(flag) => (flag.to_string(), false),
        Unexpected::Seq => ("a list".into(), false),
        Unexpected::Map => ("names with values".into(), false),
        _ => ("nothing".into(), false),
    };
    let kind = if is_number && expected.starts_with("a whole") {
        ErrorKind::Bounds
    } else {
        ErrorKind::Type
    };
    Error::new(kind, format!("it must be {expected}, not {found}"))
}

impl de::Error for Error {
    fn custom<T: Display>(message: T) -> Self {
        Self::new(ErrorKind::Value, message)
    }

    fn invalid_type(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        mismatch(found, expected)
    }

    fn invalid_value(found: Unexpected<'_>, expected: &dyn Expected) -> Self {
        mismatch(found, expected)
    }

    fn unknown_field(field: &str, known: &'static [&'static str]) -> Self {
        let known = joined(known.iter().map(|field| flag(field)), ", ");
        error!(Type, "{} is not an option: use {known}", flag(field)).on(field)
    }

    fn missing_field(field: &'static str) -> Self {
        error!(Type, "the option {} is required", flag(field)).on(field)
    }
}

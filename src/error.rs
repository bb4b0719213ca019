//! The error of a question that cannot be answered.

use std::{fmt, io};

use crate::betting::BettingError;
use crate::progress::Cancelled;
use crate::range::RangeError;
use crate::{CardError, HandError, ParseGameError};

/// A message quotes no more of a caller's text than this, so that it fits a line or two.
pub(crate) const QUOTED_CHARS: usize = 60;

/// Why a question was refused. The message names the cause, and says what would be right.
///
/// ```
/// use riverrank::{ErrorKind, push_fold};
///
/// let error = push_fold::solve(10.0, -1.0).unwrap_err();
/// assert_eq!((error.kind(), error.field()), (&ErrorKind::Value, Some("ante")));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    kind: ErrorKind,
    field: Option<Box<str>>,
    message: Box<str>,
}

/// The causes of an [`Error`] that a caller may handle differently.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorKind {
    /// An option is unknown or missing, or has a value of the wrong type.
    Type,
    /// A number is one that its option cannot hold.
    Bounds,
    /// A value means nothing, is past a limit, or conflicts with another.
    Value,
    /// Cards are unreadable, repeated, not in the deck, or the wrong number.
    Cards,
    /// A range has no meaning or more than one, or cannot be dealt.
    Range,
    /// An action or a line of play is unreadable, illegal or out of turn.
    Action,
    /// A file cannot be read or written. If it is damaged, the cause is `InvalidData`.
    File(io::ErrorKind),
    /// The file with this name has bytes that are not valid text, so another encoding may help.
    Encoding(Box<str>),
    /// The work does not fit in memory. It would with this many bytes.
    Memory(u64),
    /// The progress callback asked to stop.
    Cancelled,
}

impl Error {
    /// An error that is about no field in particular.
    pub fn new(kind: ErrorKind, message: impl fmt::Display) -> Self {
        Self { kind, field: None, message: message.to_string().into() }
    }

    /// The kind of cause.
    pub fn kind(&self) -> &ErrorKind {
        &self.kind
    }

    /// The field of the request that is at fault, such as `rake_cap`.
    pub fn field(&self) -> Option<&str> {
        self.field.as_deref()
    }

    /// The same error, about this field.
    #[must_use]
    pub fn on(self, field: &str) -> Self {
        Self { field: Some(field.into()), ..self }
    }

    /// The same error, with a message that starts with the `place` of the fault.
    #[must_use]
    pub fn at(self, place: impl fmt::Display) -> Self {
        Self { message: format!("{place}: {}", self.message).into(), ..self }
    }

    /// The same error, about this field, with a message that starts with its flag.
    #[must_use]
    pub fn about(self, field: &str) -> Self {
        self.at(format!("--{}", field.replace('_', "-"))).on(field)
    }

    /// The error for a file, called `name`, that the system cannot read.
    pub fn unreadable(name: impl fmt::Display, error: &io::Error) -> Self {
        Self::new(ErrorKind::File(error.kind()), format!("cannot read {name}: {error}"))
    }
}

macro_rules! from {
    ($($error:ty => $kind:ident),*) => {$(
        impl From<$error> for Error {
            fn from(error: $error) -> Self {
                Self::new(ErrorKind::$kind, error)
            }
        }
    )*};
}

from!(CardError => Cards, HandError => Cards, RangeError => Range, BettingError => Action);
from!(ParseGameError => Value, Cancelled => Cancelled);

/// `error!(Kind, "format", …)`, or `error!(Kind "field", "format", …)`.
macro_rules! error {
    ($kind:ident $($field:literal)?, $($message:tt)+) => {
        $crate::Error::new($crate::ErrorKind::$kind, format!($($message)+))$(.on($field))?
    };
}

/// Returns an [`error!`] unless the condition holds.
macro_rules! ensure {
    ($holds:expr, $($error:tt)+) => {
        match $holds {
            true => {}
            false => return Err($crate::error::error!($($error)+)),
        }
    };
}

pub(crate) use {ensure, error};

/// A caller's text in quotes, cut short if it is long.
pub(crate) fn quoted(text: &str) -> String {
    format!("{:?}", text.trim().chars().take(QUOTED_CHARS).collect::<String>())
}

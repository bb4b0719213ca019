//! Why range text was refused, and where.

use std::ops;

/// Byte offsets into the text that was parsed.
pub(super) type Span = ops::Range<usize>;

/// Some range text has no meaning, or more than one. The message says what to write instead.
///
/// ```
/// use riverrank::range::{Range, RangeErrorKind};
///
/// let text = "QQ+, T9s+";
/// let error = text.parse::<Range>().unwrap_err();
/// assert_eq!((error.kind(), &text[error.span()]), (RangeErrorKind::Ambiguous, "T9s+"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{quoted:?}: {message}")]
pub struct RangeError {
    kind: RangeErrorKind,
    quoted: String,
    message: String,
    span: Span,
    line: usize,
}

/// The cause of a [`RangeError`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum RangeErrorKind {
    /// The text is in no known notation.
    Syntax,
    /// The text has two meanings, as `T9s+` and `AKs:50` do.
    Ambiguous,
    /// A weight or a percentage is not a number, is out of bounds, or is given twice.
    Weight,
    /// A hand is not two different cards.
    Hand,
    /// The game has no such card, or no such notation.
    NotInGame,
    /// The text has no terms.
    Empty,
    /// An Omaha range is past a limit on its length, its nesting or the work to match it.
    Limit,
}

impl RangeError {
    /// The cause.
    pub fn kind(&self) -> RangeErrorKind {
        self.kind
    }

    /// The bytes of the parsed text that are wrong. It is `0..0` if no text was parsed.
    pub fn span(&self) -> ops::Range<usize> {
        self.span.clone()
    }

    /// The line on which the span starts, from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

/// An error whose place in the text is not known yet.
pub(super) struct Problem {
    kind: RangeErrorKind,
    message: String,
}

impl RangeErrorKind {
    pub(super) fn because(self, message: impl Into<String>) -> Problem {
        Problem { kind: self, message: message.into() }
    }
}

impl Problem {
    pub fn at(self, text: &str, span: Span) -> RangeError {
        let line = 1 + text[..span.start].matches('\n').count();
        let error = self.about(text[span.clone()].trim());
        RangeError { span, line, ..error }
    }

    /// The error for a value that did not come from text.
    pub fn about(self, value: &str) -> RangeError {
        let quoted = value.chars().take(crate::error::QUOTED_CHARS).collect();
        RangeError { kind: self.kind, quoted, message: self.message, span: 0..0, line: 1 }
    }
}

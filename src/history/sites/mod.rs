//! Poker sites' hand histories. This module only turns text into records.
//!
//! Each line becomes a typed [`Entry`](entry::Entry), and a [`Builder`] makes a record of the entries. The text
//! sites share one reader, `header` and `lines`, and each one's file holds its [`Dialect`]. PokerNow
//! writes CSV, and has a reader of its own.

mod amount;
mod builder;
mod dialect;
mod entry;
mod ggpoker;
mod header;
mod lines;
mod player;
pub(super) mod pokernow;
mod pokerstars;
mod posts;
mod recognise;
mod script;
mod variant;
mod winamax;

pub(super) use header::id;
pub(super) use recognise::{SUMMARY, Start, cut_header, is_hand_line, is_summary_line, last_start};

use super::RecordErrorKind::{Cancelled, CutOff, Unreadable};
use super::record::{Place, Quote};
use super::{Record, RecordError, RecordErrorKind, Site};
use builder::Builder;
use dialect::{DIALECTS, Dialect};

/// A line of a file, with its number.
#[derive(Clone, Copy)]
struct Line<'a> {
    number: u64,
    text: &'a str,
}

impl Line<'_> {
    fn quote(self) -> Quote {
        Quote { place: Place::Line(self.number), text: self.text.into() }
    }

    fn error(self, kind: impl Into<RecordErrorKind>) -> RecordError {
        RecordError::from(kind.into()).quoting(self.quote())
    }

    fn unreadable(self, cause: impl Into<String>) -> RecordError {
        let cause = amount::past_limit(self.text).unwrap_or_else(|| cause.into());
        self.error(Unreadable(cause))
    }
}

/// Reads a text site's hand that starts on this line of its file.
pub(super) fn read(site: Site, text: &str, first_line: u64) -> Result<Record, RecordError> {
    let lines =
        (first_line..).zip(text.lines()).map(|(number, text)| Line { number, text: text.trim() });
    let lines: Vec<Line<'_>> = lines.filter(|line| !line.text.is_empty()).collect();
    let Some((&first, rest)) = lines.split_first() else { return Err(CutOff.into()) };
    let read = || {
        if rest.iter().any(|line| line.text == "Hand cancelled") {
            return Err(Cancelled.into());
        }
        // The total is the last line that the audit needs. It is whole if another follows it.
        if !rest.iter().rev().skip(1).any(|line| line.text.starts_with("Total pot")) {
            return Err(CutOff.into());
        }
        let dialect =
            DIALECTS.iter().find(|it| it.site == site).expect("only they start such hands");
        let mut hand = Builder::new(dialect, header::read(dialect, first)?);
        lines::read(&mut hand, rest)?;
        hand.finish()
    };
    read().map_err(|error: RecordError| error.with_id(header::id(first.text)))
}

//! Poker sites' hand histories. This module only turns text into records.
//!
//! Each line becomes a typed [`Entry`](entry::Entry), and a [`Builder`] makes a record of the entries. The sites
//! that write as PokerStars does share one reader, `header` and `lines`, and each one's file holds its [`Dialect`].
//! The others have readers of their own.

mod amount;
mod builder;
mod coinpoker;
mod dialect;
mod entry;
mod ggpoker;
mod header;
mod ignition;
pub(super) mod ipoker;
mod lines;
mod open_hand_history;
mod partypoker;
mod player;
pub(super) mod pokernow;
mod pokerstars;
mod posts;
mod recognise;
mod script;
pub(super) mod summary;
mod variant;
mod winamax;
mod wpn;

#[cfg(feature = "files")]
pub(super) use recognise::has_cards_at_end;
pub(super) use recognise::{
    Start, cut_header, is_foreign, is_hand_line, is_ordinary, is_summary_line, last_start,
    starts_summary, without_padding,
};

use smallvec::SmallVec;

use super::RecordErrorKind::{Cancelled, CutOff, Unreadable};
use super::record::{Place, Quote};
use super::search::Search;
use super::{Record, RecordError, RecordErrorKind, Site};
use builder::Builder;
use dialect::{DIALECTS, Dialect, Uncalled};
use header::Header;
use recognise::SUMMARY;

/// Room for most hands, so that a list seldom moves as it grows.
const USUAL_LINES: usize = 64;
const USUAL_EVENTS: usize = 24;

/// Something for each seat, which takes no allocation.
type BySeat<T> = SmallVec<[T; 10]>;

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

/// A hand's id, or as much of it as its text has.
pub(super) fn id(site: Site, text: &str) -> &str {
    let after = |label: &str| {
        let rest = text.split_once(label)?.1.trim_start_matches([' ', ':', '"']);
        rest.split(|it: char| !it.is_ascii_alphanumeric() && it != '-').next()
    };
    match site {
        Site::PartyPoker | Site::Poker888 => after("or Game "),
        Site::Wpn if text.starts_with(wpn::START) => after("Game ID"),
        Site::IPoker => after("gamecode="),
        Site::OpenHandHistory => after("\"game_number\""),
        _ => Some(header::id(text)),
    }
    .unwrap_or_default()
}

/// Reads a hand that starts on this line of its file.
pub(super) fn read(site: Site, text: &str, first_line: u64) -> Result<Record, RecordError> {
    let (mut lines, mut start) = (SmallVec::<[Line<'_>; USUAL_LINES]>::new(), 0);
    let ends = memchr::memchr_iter(b'\n', text.as_bytes()).chain([text.len()]);
    for (number, end) in (first_line..).zip(ends) {
        let text = text[start..end].trimmed();
        if !text.is_empty() {
            lines.push(Line { number, text });
        }
        start = end + 1;
    }
    let Some((&first, rest)) = lines.split_first() else { return Err(CutOff.into()) };
    let id = id(site, text);
    let record = match site {
        Site::PartyPoker | Site::Poker888 => partypoker::read(site, id, rest),
        Site::Wpn => wpn::read(id, first, rest),
        Site::Ignition => ignition::read(first, rest),
        Site::CoinPoker => coinpoker::read(first, rest),
        Site::OpenHandHistory => open_hand_history::read(text, first),
        _ => {
            let dialect =
                DIALECTS.iter().find(|it| it.site == site).expect("only they start such hands");
            read_shared(dialect, || header::read(dialect, first), rest).and_then(Builder::finish)
        }
    };
    record.map_err(|error| error.with_id(id))
}

/// Reads the lines after a header, as PokerStars writes them.
fn read_shared<'a>(
    dialect: &'static Dialect,
    header: impl FnOnce() -> Result<Header, RecordError>,
    lines: &[Line<'a>],
) -> Result<Builder<'a>, RecordError> {
    if lines.iter().any(|line| line.text == "Hand cancelled") {
        return Err(Cancelled.into());
    }
    // The total is the last line that the audit needs. It is whole if another follows it.
    if !lines.iter().rev().skip(1).any(|line| line.text.starts_with("Total pot")) {
        return Err(CutOff.into());
    }
    let mut hand = Builder::new(dialect, header()?);
    lines::read(&mut hand, lines).map(|()| hand)
}

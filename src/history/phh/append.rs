//! Adds the missing actions to a PHH hand, and leaves the rest of its text as it is.

use toml::de::DeTable;

use super::write::action;
use crate::betting::{Chips, Street};
use crate::history::RecordErrorKind::Inexpressible;
use crate::history::{Event, Record, RecordError};

/// Every way to bring the PHH hand in `text` to `seat`'s turn on `street`, with these stacks.
///
/// See [`Table::reconstruct`](crate::betting::Table::reconstruct) for where its actions must stop.
/// Each answer is the whole text, with `??` for unknown cards, and has been played and read back.
pub fn reconstruct(
    text: &str,
    seat: usize,
    street: Street,
    stacks: &[Chips],
) -> Result<Vec<String>, RecordError> {
    let known = Record::from_phh(text)?;
    let write = |completed: Record| {
        append(text, &completed.events()[known.events().len()..])
            .filter(|text| Record::from_phh(text).as_ref() == Ok(&completed))
            .ok_or_else(|| Inexpressible("the completed hand: it does not read back".into()).into())
    };
    known.reconstruct(seat, street, stacks)?.into_iter().map(write).collect()
}

/// Appends to the list of actions, on one line or many as that list is.
fn append(text: &str, events: &[Event]) -> Option<String> {
    let document = DeTable::parse(text).ok()?;
    let list = document.get_ref().get("actions")?;
    let (open, close) = (list.span().start, list.span().end - 1);
    let last_end = list.get_ref().as_array()?.last().map_or(open + 1, |last| last.span().end);
    let tail = &text[last_end..close];
    let has_comma = tail.lines().any(|line| line.trim_start().starts_with(','));
    let needs_separator = last_end > open + 1 && !events.is_empty();
    let comma = if needs_separator && !has_comma { "," } else { "" };
    let actions: Vec<String> = events.iter().map(action).collect();
    let added = if tail.contains('\n') {
        actions.iter().map(|action| format!("  {action},\n")).collect()
    } else if needs_separator {
        format!(" {}", actions.join(", "))
    } else {
        actions.join(", ")
    };
    Some([&text[..last_end], comma, tail.trim_end_matches(' '), &added, &text[close..]].concat())
}

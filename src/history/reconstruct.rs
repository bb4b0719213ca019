//! Adds the missing actions to a PHH hand, and leaves the rest of its text as it is.

use toml::de::DeTable;

use super::play::Play;
use super::{HistoryError, Record};
use crate::betting::{Action, Chips, Next, Step, Street};

/// Every way to bring the PHH hand in `text` to `seat`'s turn on `street`, with these stacks.
///
/// See [`Table::reconstruct`](crate::betting::Table::reconstruct) for where its actions must stop.
/// Each answer is the whole text, with `??` for unknown cards, and has been read back and played.
pub fn reconstruct(
    text: &str,
    seat: usize,
    street: Street,
    stacks: &[Chips],
) -> Result<Vec<String>, HistoryError> {
    let record: Record = text.parse()?;
    let play = Play::of(&record)?;
    let hole_size = play
        .holes
        .iter()
        .map(|hole| hole.count)
        .fold(record.game.rules().hole_cards[0], usize::max);
    let undealt = (1..).zip(&play.holes).filter(|(_, hole)| hole.count == 0);
    let deals: Vec<String> =
        undealt.map(|(player, _)| format!("d dh p{player} {}", "??".repeat(hole_size))).collect();

    let write = |steps: Vec<Step>| {
        let actions: Vec<String> =
            deals.iter().cloned().chain(steps.into_iter().map(notation)).collect();
        let completed = with_actions(text, &actions).unwrap_or_default();
        let table = Play::of(&completed.parse()?)?.table;
        let fits = (table.awaits(), table.street()) == (Next::Act(seat), street)
            && table.stacks().into_iter().flatten().eq(stacks.iter().copied());
        fits.then_some(completed).ok_or_else(|| {
            HistoryError::Invalid("the completed hand does not replay to these stacks".into())
        })
    };
    play.table.reconstruct(seat, street, stacks)?.into_iter().map(write).collect()
}

fn notation(step: Step) -> String {
    match step {
        Step::Deal(Street::Flop) => "d db ??????".into(),
        Step::Deal(_) => "d db ??".into(),
        Step::Act(seat, Action::Fold) => format!("p{} f", seat + 1),
        Step::Act(seat, Action::CheckOrCall) => format!("p{} cc", seat + 1),
        Step::Act(seat, Action::RaiseTo(to)) => format!("p{} cbr {to}", seat + 1),
    }
}

/// Appends to the list of actions, on one line or many as that list is.
fn with_actions(text: &str, actions: &[String]) -> Option<String> {
    let document = DeTable::parse(text).ok()?;
    let list = document.get_ref().get("actions")?;
    let (open, close) = (list.span().start, list.span().end - 1);
    let last_end = list.get_ref().as_array()?.last().map_or(open + 1, |last| last.span().end);
    let tail = &text[last_end..close];
    let has_comma = tail.lines().any(|line| line.trim_start().starts_with(','));
    let comma = if last_end == open + 1 || has_comma || actions.is_empty() { "" } else { "," };
    let quoted: Vec<String> = actions.iter().map(|action| format!("\"{action}\"")).collect();
    let added = if tail.contains('\n') {
        quoted.iter().map(|action| format!("  {action},\n")).collect()
    } else if last_end == open + 1 || actions.is_empty() {
        quoted.join(", ")
    } else {
        format!(" {}", quoted.join(", "))
    };
    Some([&text[..last_end], comma, tail.trim_end_matches(' '), &added, &text[close..]].concat())
}

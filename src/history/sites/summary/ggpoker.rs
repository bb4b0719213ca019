//! GGPoker's summaries, in which one amount has both the prize and the bounties.
//!
//! ```text
//! Tournament #72, Late Bounty $11, Hold'em No Limit
//! Buy-in: $5+$1+$5
//! Tournament started 2026/05/02 20:00:00
//! 7th : Hero, $53
//! You finished the tournament in 7th place.
//! You made 1 re-entries and received a total of $53.
//! ```

use super::{Chips, RecordError, Summary, Value, number};

pub(super) fn read(summary: &mut Summary<'_>) -> Result<(), RecordError> {
    summary.pay_entry("Buy-in:")?;
    let rest_of = |words: &str| {
        summary.lines.iter().find_map(|&line| Some((line.text.split_once(words)?.1, line)))
    };
    if let Some((count, line)) = rest_of("You made ").or(rest_of("You have re-entered ")) {
        let count = number(count).ok_or_else(|| line.unreadable("this is not a count"))?;
        summary.paid[0].1 = count.saturating_add(1);
    }
    let advance =
        rest_of("advanced to ").and_then(|(text, line)| Some((text.split_once(" with ")?.1, line)));
    let listed = rest_of(" : Hero, ").map(|(text, line)| Value::read(text, line)).transpose()?;
    let mut won = Vec::new();
    for (text, line) in rest_of("received a total of ").into_iter().chain(advance) {
        let values = Value::read_parts(text, line)?;
        if matches!((&values[..], &listed), ([Value::Money(_, total)], Some(Value::Money(_, part))) if total < part)
        {
            return Err(line.unreadable("this total is less than the prize above it"));
        }
        won.extend(values.into_iter().map(|it| (it, false)));
    }
    won.dedup();
    let has_bounty =
        summary.after("Buy-in:").is_some_and(|(parts, _)| parts.split('+').count() > 2);
    let has_money = won.iter().any(|it| matches!(it.0, Value::Money(_, sum) if sum > Chips::ZERO));
    let place = summary.after("You finished the tournament in ").and_then(|it| number(it.0));
    let tournament = &mut summary.tournament;
    (tournament.player, tournament.place) = (Some("Hero".into()), place);
    tournament.bounties = tournament.bounties.filter(|_| !(has_bounty && has_money));
    summary.won = (!won.is_empty()).then_some(won);
    Ok(())
}

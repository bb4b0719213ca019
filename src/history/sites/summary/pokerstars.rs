//! PokerStars' summaries. They do not name their owner, whose place gives their row.
//!
//! ```text
//! PokerStars Tournament #71, No Limit Hold'em
//! Buy-In: $5.00/$5.00/$1.00 USD
//! Tournament started 2026/05/02 20:00:00 ET
//!   1: Alice [2] (Peru), $20.00 (100%)
//! You finished in 1st place.
//! You made 1 re-entries for a total of $11.00.
//! You collected 2 bounties for a total of USD 10.00.
//! ```

use super::{Line, RecordError, Summary, Value, number};

const QUALIFIED: &str = "(qualified for the target tournament)";

struct Row<'a> {
    place: u32,
    name: &'a str,
    prize: &'a str,
    line: Line<'a>,
}

impl<'a> Row<'a> {
    fn read(line: Line<'a>) -> Option<Self> {
        let (place, rest) = line.text.split_once(": ")?;
        let (player, prize) = rest.rsplit_once("),")?;
        let (name, _country) = player.rsplit_once(" (")?;
        let entry = name.strip_suffix(']').and_then(|name| name.rsplit_once(" ["));
        let name = entry.filter(|(_, entry)| entry.parse::<u8>().is_ok()).map_or(name, |it| it.0);
        Some(Self { place: place.parse().ok()?, name, prize: prize.trim(), line })
    }
}

pub(super) fn read(summary: &mut Summary<'_>) -> Result<(), RecordError> {
    summary.pay_entry("Buy-In:")?;
    let total = |(text, line): (&str, Line<'_>)| {
        let total = text.split_once("for a total of ");
        Value::read(total.ok_or_else(|| line.unreadable("this line has no total"))?.1, line)
    };
    for line in summary.each_after("You made ") {
        summary.paid.push((total(line)?, 1));
    }
    let Some((place, line)) = summary.after("You finished in ") else { return Ok(()) };
    let place = number(place).ok_or_else(|| line.unreadable("this is not a place"))?;
    let rows: Vec<_> = summary.lines.iter().copied().filter_map(Row::read).collect();
    let mut tied = rows.iter().filter(|row| row.place == place);
    let own = tied.next().ok_or_else(|| line.unreadable("no player's row has this place"))?;
    if tied.clone().any(|row| row.prize != own.prize) {
        return Err(line.unreadable("several players have this place, with different prizes"));
    }
    let entries = rows.iter().filter(|row| row.name == own.name);
    summary.tournament.player = tied.next().is_none().then(|| own.name.into());
    if entries.clone().any(|row| row.prize == "still playing") {
        return Ok(());
    }

    let target = summary
        .after("Target Tournament")
        .and_then(|(text, line)| Value::read(text.split_once("Buy-In:")?.1, line).ok());
    let mut won = Vec::new();
    for row in entries {
        let has_qualified = row.prize.ends_with(QUALIFIED);
        let prizes = Value::read_parts(row.prize.trim_end_matches(QUALIFIED), row.line)?;
        // Beside a seat, the target's buy-in is only what the seat is worth.
        let prizes = prizes.into_iter().filter(|it| !has_qualified || Some(it) != target.as_ref());
        won.extend(prizes.map(|it| (it, false)));
        won.extend(
            has_qualified.then(|| (Value::Other("a seat in the target tournament".into()), false)),
        );
    }
    for line in summary.each_after("You collected ") {
        won.push((total(line)?, true));
    }
    (summary.tournament.place, summary.won) = (Some(place), Some(won));
    Ok(())
}

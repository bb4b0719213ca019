//! Winamax's summaries, which have a block for each entry.
//!
//! ```text
//! Winamax Poker - Tournament summary : Soir (KO)(73)
//! Player : Alice
//! Buy-In : 4.50€ + 4.50€ + 1€
//! Tournament started 2026/05/02 20:00:00 UTC
//! You finished in 7th place
//! You won 21€ + Bounty 6.75€
//! ```

use super::{RecordError, Summary, Tournament, Value, number};

pub const START: &str = "Winamax Poker - Tournament summary";

pub(super) fn read(summary: &mut Summary<'_>) -> Result<(), RecordError> {
    let header = summary.lines[0];
    let title = header.text[START.len()..].trim_start_matches([' ', ':']);
    let id = title.rmatch_indices('(').find_map(|(at, _)| {
        let (id, _) = title[at + 1..].split_once(')')?;
        id.parse::<u64>().is_ok().then(|| (title[..at].trim(), id))
    });
    let (name, id) = id.ok_or_else(|| header.unreadable("this title has no tournament number"))?;
    (summary.tournament.name, summary.tournament.id) = (name.into(), id.into());
    summary.tournament.player = summary.after("Player :").map(|(name, _)| name.into());
    summary.tournament.entrants = summary.after("Registered players :").and_then(|it| number(it.0));

    summary.pay_entry("Buy-In :")?;
    for (count, cost) in [("Your rebuys :", "Rebuy cost :"), ("Your addons :", "Addon cost :")] {
        let Some((count, line)) = summary.after(count).filter(|it| it.0 != "0") else { continue };
        let paid = summary.value_after(cost)?.zip(number(count));
        summary.paid.push(paid.ok_or_else(|| line.unreadable("the cost of these is not known"))?);
    }
    let Some((place, _)) = summary.after("You finished in ") else { return Ok(()) };
    let mut won = Vec::new();
    for (prizes, line) in summary.each_after("You won") {
        // An amount ends with its sign.
        if prizes.is_empty()
            || prizes.ends_with(['+', '.'])
            || prizes.ends_with("Bounty")
            || prizes.ends_with(char::is_numeric)
                && summary.is_for_money()
                && !prizes.contains("Ticket")
        {
            return Err(line.unreadable("this line is cut off or damaged"));
        }
        for prize in prizes.split(" + ") {
            let bounty = prize.strip_prefix("Bounty ");
            won.push((Value::read(bounty.unwrap_or(prize), line)?, bounty.is_some()));
        }
    }
    (summary.tournament.place, summary.won) = (number(place), Some(won));
    Ok(())
}

/// Adds a re-entry to the entries before it. The last has the place.
pub fn add_entry(all: &mut Tournament, last: &Tournament) {
    all.buy_in += last.buy_in;
    all.prize = all.prize.zip(last.prize).map(|(earlier, last)| earlier + last);
    all.bounties = all.bounties.zip(last.bounties).map(|(earlier, last)| earlier + last);
    all.other_prize = last.other_prize.clone().or(all.other_prize.take());
    (all.place, all.entrants) = (last.place, last.entrants);
}

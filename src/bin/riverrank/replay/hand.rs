//! `riverrank replay --hand`: one hand, street by street.

use std::io::{self, Write};

use anyhow::{Result, ensure};
use riverrank::betting::{Action, Chips};
use riverrank::files::FileHand;
use riverrank::history::{ActionKind, DealtCards, PlayedAction, Record, Replay, Round};
use riverrank::request::Audit;

use crate::failure::Failed;
use crate::histories::{Histories, tell};
use crate::output::{Output, percent, plain, quote};
use crate::table::Table;

/// Shows every hand with this id. There may be several, as PokerNow and PHH number each file from 1.
pub fn run(
    histories: &Histories,
    audit: &Audit,
    id: &str,
    is_json: bool,
    out: &mut Output,
) -> Result<()> {
    let (mut found, mut rejected) = (0, 0);
    let is_wanted = |hand: &FileHand| audit.wants(hand);
    let (_, unreadable) = histories.read(histories.files(), is_wanted, |hand, is_wanted| {
        if !is_wanted {
            return Ok(());
        }
        found += 1;
        if is_json {
            out.json(&audit.report(hand))?;
        }
        match &hand.outcome {
            Ok(_) if is_json => {}
            Ok((record, replay)) => {
                write!(out, "{}", if found - rejected > 1 { "\n" } else { "" })?;
                writeln!(
                    out,
                    "{}",
                    plain(&format!("Hand {} in {}, line {}", hand.id(), hand.file, hand.text.line))
                )?;
                write(record, replay, &replay.rounds(record), out)?;
            }
            Err(error) => {
                rejected += 1;
                tell(
                    hand,
                    if error.is_skipped() { "skipped" } else { "invalid" },
                    &error.to_string(),
                );
            }
        }
        Ok(())
    })?;
    unreadable.check()?;
    ensure!(found > 0, "--hand: no hand has the id {}", quote(id));
    ensure!(rejected == 0, Failed(format!("{rejected} hand(s) with this id cannot be shown")));
    Ok(())
}

fn write(record: &Record, replay: &Replay, rounds: &[Round], out: &mut Output) -> io::Result<()> {
    let mut heading = vec![format!("{} in {}", record.stakes(), record.unit())];
    if let Some(source) = &record.source {
        heading.insert(0, source.site.to_string());
        let zone = source.time_zone.as_deref().unwrap_or_default();
        heading.extend(source.time().map(|time| format!("{} {zone}", time.replace('T', " "))));
    }
    writeln!(out, "{}", plain(heading.join(", ").trim_end()))?;

    let stacks = record.setup().starting_stacks().iter().flatten();
    let mut amounts = stacks.chain(replay.actions.iter().map(|action| &action.amount));
    let places = if amounts.all(|amount| amount.to_integer().is_some()) { 0 } else { 2 };
    let money = |amount: Chips| {
        if amount.round(places) == amount {
            format!("{amount:.*}", places as usize)
        } else {
            amount.to_string()
        }
    };
    for round in rounds {
        let street = round.street.to_string().to_uppercase();
        let cards = format!("{street} {}", spaced(&round.board));
        writeln!(out, "\n{}, pot {}", cards.trim_end(), money(round.pot))?;
        let mut table = Table::new("<<<");
        let against = if round.is_against_random { " against a random hand" } else { "" };
        for &(seat, equity) in &round.equities {
            let holding = format!(
                "has {}: {} equity{against}",
                spaced(&record.hole_cards(seat)),
                percent(equity)
            );
            table.row(["", &record.players[seat], &holding]);
        }
        for action in &round.actions {
            table.row(["", &record.players[action.seat], &describe(action, money)]);
        }
        table.write(out)?;
    }
    for board in record.other_boards() {
        writeln!(out, "\nRUN AGAIN {}", spaced(&board))?;
    }

    let rake = replay.rake.map(|rake| format!(", rake {}", money(rake))).unwrap_or_default();
    writeln!(out, "\nFinal pot {}{rake}", money(replay.pot))?;
    for (amounts, what) in
        [(&replay.cash_outs, "for a cash-out"), (&replay.side_payments, "outside the pot")]
    {
        for (name, &amount) in record.players.iter().zip(amounts).filter(|it| *it.1 != Chips::ZERO)
        {
            let verb = if amount > Chips::ZERO { "gets" } else { "pays" };
            writeln!(out, "{} {verb} {} {what}", plain(name), money(amount.abs()))?;
        }
    }
    let mut table = Table::new("<<<>>>");
    table.row(["Player", "Seat", "Cards", "Stack", "Net", "Adjusted"]);
    let adjusted = replay.adjusted_recorded_net();
    let signed =
        |amount: Chips| format!("{}{}", if amount > Chips::ZERO { "+" } else { "" }, money(amount));
    for (seat, stack) in record.setup().starting_stacks().iter().enumerate() {
        let hole = record.hole_cards(seat);
        table.row([
            record.players[seat].clone(),
            record.position(seat).to_string(),
            if hole.known().is_empty() { String::new() } else { spaced(&hole) },
            stack.map_or("unknown".into(), money),
            signed(replay.recorded_net[seat]),
            signed(adjusted[seat].round(places)),
        ]);
    }
    table.write(out)
}

fn describe(action: &PlayedAction, money: impl Fn(Chips) -> String) -> String {
    let text = match action.kind {
        ActionKind::Ante => format!("posts {}, dead", money(action.amount)),
        ActionKind::Blind => format!("posts {}", money(action.amount)),
        ActionKind::Chosen(Action::RaiseTo(to)) => format!("raises to {}", money(to)),
        kind if action.amount > Chips::ZERO => format!("{kind}s {}", money(action.amount)),
        kind => format!("{kind}s"),
    };
    text + if action.is_all_in { ", all in" } else { "" }
}

pub fn spaced(cards: &DealtCards) -> String {
    let cards = cards.iter().map(|card| card.map_or("??".into(), |card| card.to_string()));
    cards.collect::<Vec<_>>().join(" ")
}

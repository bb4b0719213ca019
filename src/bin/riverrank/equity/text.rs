//! An equity, laid out for a person.

use std::io::Write;

use anyhow::Result;
use riverrank::equity::{Equity, PlayerEquity, PotOdds};

use super::{Args, combos};
use crate::grid::{self, Cell};
use crate::output::{Output, grouped, percent, plain, shorten};
use crate::table::Table;
use riverrank::request::EquityAnswer;
use riverrank::text::shade;

/// The most letters of a player's text that label a row, and a column.
const ROW_LABEL: usize = 30;
const COLUMN_LABEL: usize = 12;

/// This many outs fit in a line of 80 letters, after the longest label.
const OUTS_PER_LINE: usize = 14;

/// The players' names, cut short. If any label in the output is cut, all are numbered.
fn labels(args: &Args, letters: usize) -> Vec<String> {
    let names = args.names();
    let shortest = if args.request.categories { COLUMN_LABEL } else { ROW_LABEL };
    let numbered = names.iter().any(|name| name.chars().count() > shortest);
    let label = |(number, name): (usize, &String)| match numbered {
        true => shorten(&format!("{number}: {name}"), letters),
        false => name.clone(),
    };
    (1..).zip(&names).map(label).collect()
}

pub fn write(args: &Args, answer: &EquityAnswer, out: &mut Output) -> Result<()> {
    let equity = &answer.equity;
    let names = labels(args, ROW_LABEL);
    let mut table = Table::new("<>>>>>");
    let hi_lo = ["Player", "Equity", "Scoop", "Part", "Best high", "Best low"];
    table.row(if args.request.game.has_low() {
        &hi_lo[..]
    } else {
        &["Player", "Equity", "Win", "Tie"]
    });
    for (name, player) in names.iter().zip(&equity.players) {
        let shares = [player.equity, player.win, player.tie]
            .into_iter()
            .chain(player.high)
            .chain(player.low);
        table.row([name.clone()].into_iter().chain(shares.map(percent)));
    }
    table.write(out)?;
    writeln!(out, "\n{}", method(equity))?;
    if let Some(odds) = answer.odds {
        writeln!(out, "\n{}", call(odds, &names[0], &equity.players[0]))?;
    }
    if let Some(equities) = answer.combos.as_ref().filter(|_| args.request.by_combo) {
        combos::write(&names[0], equities, out)?;
    }

    if args.request.categories {
        let mut table = Table::new(&format!("<{}", ">".repeat(names.len())));
        table.row(["Ends with".into()].into_iter().chain(labels(args, COLUMN_LABEL)));
        for (at, (category, _)) in equity.players[0].categories.iter().enumerate().rev() {
            let shares = equity.players.iter().map(|player| percent(player.categories[at].1));
            table.row([category.to_string()].into_iter().chain(shares));
        }
        writeln!(out)?;
        table.write(out)?;
    }
    if !equity.by_card.is_empty() {
        writeln!(out, "\nOuts: the next cards that make a player the favourite")?;
        outs(equity, &names).write(out)?;
        // Heads-up, the second grid would only mirror the first.
        for (seat, name) in
            names.iter().enumerate().filter(|(seat, _)| *seat == 0 || names.len() > 2)
        {
            writeln!(
                out,
                "\nEquity of {} after each next card, in percent{}",
                plain(name),
                part_error(&equity.by_card)
            )?;
            grid::by_card(out, |card| cell(&equity.by_card, card, seat))?;
        }
    }
    if args.request.by_hand && !equity.by_hand.is_empty() {
        writeln!(
            out,
            "\nMean equity of each class of {}, in percent{}",
            plain(&names[0]),
            part_error(&equity.by_hand)
        )?;
        grid::by_hand(out, |class| cell(&equity.by_hand, class, 0))?;
    }
    if let (Some(equities), Some(share)) = (answer.combos.as_ref(), args.request.above) {
        let (range, error) = (equities.above(share), combos::error(equities));
        if range.is_empty() {
            writeln!(out, "\nNo combo has more than {} equity{error}.", percent(share))?;
        } else {
            writeln!(out, "\nCombos above {}{error}\n{range}", percent(share))?;
        }
    }
    Ok(())
}

fn call(odds: PotOdds, name: &str, caller: &PlayerEquity) -> String {
    // Two decimals for chips, and more for stakes so small that those would show too little.
    let places = (2.0 - odds.call().log10().floor()).clamp(2.0, 10.0) as usize;
    let in_brackets = |error| format!(" (standard error {:.places$})", odds.ev_error(error));
    format!(
        "Calling {} to win {}, the bet included, needs {} equity.\nThe EV of calling with {} is {:+.places$}{}.",
        odds.call(),
        odds.pot(),
        percent(odds.equity_needed()),
        plain(name),
        odds.ev(caller.equity),
        caller.std_error.map(in_brackets).unwrap_or_default()
    )
}

fn outs(equity: &Equity, names: &[String]) -> Table {
    let mut table = Table::new("<><");
    for (seat, name) in names.iter().enumerate() {
        let outs = equity.outs(seat).unwrap_or_default();
        let cards: Vec<String> = outs.iter().map(|card| card.to_string()).collect();
        let mut lines = cards.chunks(OUTS_PER_LINE).map(|cards| cards.join(" "));
        table.row([name.clone(), outs.len().to_string(), lines.next().unwrap_or_default()]);
        lines.for_each(|line| table.row(["", "", &line]));
    }
    table
}

fn method(equity: &Equity) -> String {
    match equity.largest_error() {
        None => format!(
            "Exact, over {} deal{}.",
            grouped(equity.deals),
            if equity.deals == 1 { "" } else { "s" }
        ),
        Some(error) => format!(
            "Sampled, from {} deals. The standard error is at most {:.4}%.",
            grouped(equity.deals),
            100.0 * error
        ),
    }
}

fn part_error<K>(parts: &[(K, Equity)]) -> String {
    let error = parts.iter().filter_map(|(_, part)| part.largest_error()).reduce(f64::max);
    error.map(|error| format!(" (standard error up to {:.2})", 100.0 * error)).unwrap_or_default()
}

fn cell<K: PartialEq>(parts: &[(K, Equity)], key: K, seat: usize) -> Cell {
    let (_, part) = parts.iter().find(|(other, _)| *other == key)?;
    let share = part.players[seat].equity;
    Some((format!("{:.1}", 100.0 * share), shade(share, part.players.len())))
}

//! `CoinPoker Hand #1: NLH (₮0.05/₮0.10) 2026/01/02 03:04:05 CET`

use std::iter::zip;

use super::amount::amount;
use super::lines::seat_line;
use super::{Dialect, Line, Site, header, read_shared};
use crate::betting::Chips;
use crate::history::RecordErrorKind::Money;
use crate::history::audit::Statement;
use crate::history::{Record, RecordError, Replay};

pub const DIALECT: Dialect = Dialect::usual(Site::CoinPoker, "CoinPoker Hand #");

pub fn read(first: Line<'_>, rest: &[Line<'_>]) -> Result<Record, RecordError> {
    let mut hand = read_shared(&DIALECT, || header::read(&DIALECT, first), rest)?;
    if hand.header.source.tournament.is_none() {
        hand.header.currency.get_or_insert_with(|| "USDT".into());
    }
    for &line in rest.iter().filter(|line| line.text.contains(" won (")) {
        let seat =
            seat_line(line.text).and_then(|(number, rest)| hand.player_in_seat(number, rest));
        let Some((player, rest)) = seat else { continue };
        let counted = hand.players()[player].collected();
        if counted == Chips::ZERO {
            return Err(line.unreadable("no earlier line says what this player collected"));
        }
        // The summary may give only one pot, but never more than is collected, even in a cash-out.
        let parts = rest.split(" won (").skip(1).filter_map(|it| amount(it.split_once(')')?.0));
        if let Some(stated) = parts.max().filter(|&stated| stated > counted) {
            return Err(line.error(Money { what: "what is won", stated, counted }));
        }
    }
    let mut record = hand.finish()?;
    let Some(mut statement) = record.statement.take() else { return Ok(record) };
    let paid_out = statement.total.as_ref().map_or(Chips::ZERO, |total| total.pot - total.fees);
    let unpaid = |it: &Statement| paid_out - it.seats.iter().map(|seat| seat.collected).sum();
    let splash = record.setup.house.money;
    // A cash-out has no line. After an all-in, it is the difference between what is collected and what is won.
    let is_paid_out = [Chips::ZERO, splash].contains(&unpaid(&statement));
    let is_possible = statement.seats.iter().all(|seat| seat.collected <= paid_out);
    let all_in = (!is_paid_out && is_possible)
        .then(|| record.verify().ok())
        .flatten()
        .filter(Replay::has_all_in);
    if all_in.is_some() || unpaid(&statement) >= splash {
        let collected: Vec<Chips> = statement.seats.iter().map(|seat| seat.collected).collect();
        pay_splash(&mut statement, splash, all_in.as_ref().map_or(&collected, |it| &it.payouts));
    }
    if let Some(replay) = all_in {
        let mut left = (paid_out, replay.pot);
        for (seat, &won) in
            zip(&mut statement.seats, &replay.payouts).filter(|it| *it.1 > Chips::ZERO)
        {
            let share = left.0.pro_rata(won, left.1).round(2);
            left = (left.0 - share, left.1 - won);
            (seat.cash_out, seat.collected) = (seat.collected - share, share);
        }
        for (seat, _) in
            zip(&mut statement.seats, &replay.payouts).filter(|it| *it.1 == Chips::ZERO)
        {
            seat.cash_out = std::mem::take(&mut seat.collected);
        }
    }
    record.statement = Some(statement);
    Ok(record)
}

/// A splash is not among what is collected. It goes with the main pot, whose winners paid the least.
fn pay_splash(statement: &mut Statement, mut splash: Chips, won: &[Chips]) {
    let kept = |paid: Chips, returned: Option<Chips>| paid - returned.unwrap_or_default();
    let mut winners: Vec<_> =
        zip(&mut statement.seats, won).filter(|it| *it.1 > Chips::ZERO).map(|it| it.0).collect();
    let least = winners.iter().map(|it| kept(it.paid, it.returned)).min();
    winners.retain(|it| Some(kept(it.paid, it.returned)) == least);
    for (left, winner) in zip((1..=winners.len() as u32).rev(), winners) {
        let share = (splash / left).round(2);
        (winner.collected, splash) = (winner.collected + share, splash - share);
    }
}

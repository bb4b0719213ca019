//! The Winning Poker Network. Since 2019 it writes much as PokerStars does, under one of these:
//!
//! ```text
//! Hand #1 - Holdem(No Limit) - $0.05/$0.10 - 2026/01/02 03:04:05 UTC
//! Game Hand #1 - Tournament #2 - Holdem(No Limit) - Level 9 (25.00/50.00)- 2026/01/02 03:04:05 UTC
//! ```
//!
//! Before that a hand ran from `Game started at:` to `Game ended at:`, with lines of its own.

use super::amount::{amount, bracketed_cards, local_stakes};
use super::entry::{Entry, Post};
use super::header::{clock, currency};
use super::lines::{read_dealer_line, seat_line};
use super::variant::Variant;
use super::{Builder, Dialect, Header, Line, Site, Uncalled, read_shared};
use crate::betting::{Chips, LimitKind};
use crate::history::RecordErrorKind::{Cancelled, CutOff};
use crate::history::audit::Total;
use crate::history::search::Search;
use crate::history::{DealtCards, Record, RecordError};

pub const START: &str = "Game started at: ";
pub const END: &str = "Game ended at: ";
const TIME: [&str; 1] = ["%Y/%m/%d %H:%M:%S"];

const DIALECT: Dialect = Dialect {
    after_stack: ")",
    marks_absent_seats: false,
    is_total_after_rake: true,
    uncalled: Uncalled::Either { is_usually_collected: false },
    ..Dialect::usual(Site::Wpn, "")
};

/// Where a hand starts on this line.
pub fn start(line: &str) -> Option<usize> {
    let number = line.strip_prefix("Game ").unwrap_or(line).strip_prefix("Hand #");
    let is_header =
        number.is_some_and(|it| it.trim_start_matches(char::is_numeric).starts_with(" - "));
    if is_header { Some(0) } else { line.find_last(START) }
}

pub fn read(id: &str, first: Line<'_>, rest: &[Line<'_>]) -> Result<Record, RecordError> {
    if !first.text.starts_with(START) {
        return read_current(id, first, rest);
    }
    let record = read_old(id, first, rest, None)?;
    // Omaha is pot-limit, unless a bet says otherwise.
    let is_over_pot =
        record.setup.limit().kind() == LimitKind::PotLimit && record.verify().is_err();
    let no_limit =
        is_over_pot.then(|| read_old(id, first, rest, Some(LimitKind::NoLimit)).ok()).flatten();
    Ok(no_limit.filter(|it| it.verify().is_ok()).unwrap_or(record))
}

fn read_current(id: &str, first: Line<'_>, lines: &[Line<'_>]) -> Result<Record, RecordError> {
    let header = || {
        let parts: Vec<&str> = first.text.split("- ").map(str::trim).collect();
        let unknown = || first.unreadable("the header has no game, stakes and time");
        let [_, .., game, stakes, time] = parts[..] else { return Err(unknown()) };
        let mut header =
            Header::new(Site::Wpn, id, Variant::read(game).map_err(|it| first.error(it))?);
        header.source.tournament =
            parts.iter().find_map(|it| Some(it.split_once("Tournament #")?.1.into()));
        header.currency = currency(stakes);
        let (clock, zone) = clock(&TIME, time).ok_or_else(unknown)?;
        (header.source.clock, header.source.time_zone) = (Some(clock), Some(zone.trim().into()));
        header.set_stakes(stakes.rsplit('(').next().and_then(local_stakes).ok_or_else(unknown)?);
        Ok(header)
    };
    let mut hand = read_shared(&DIALECT, header, lines)?;
    if hand.players().iter().all(|player| player.collected() == Chips::ZERO) {
        for &line in lines {
            let seat =
                seat_line(line.text).and_then(|(number, rest)| hand.player_in_seat(number, rest));
            let won = |rest: &str| amount(rest.split_once(" and won ")?.1.split(' ').next()?);
            if let Some((player, won)) = seat.and_then(|(player, rest)| Some((player, won(rest)?)))
            {
                hand.add(player, Entry::Collect(won), line)?;
            }
        }
    }
    // The summary of a hand that is run twice can be wrong.
    if hand.runs() > 1 {
        hand.total = None;
        hand.expect_unstated_rake();
    }
    hand.finish()
}

/// `Game ID: 1 0.50/1 Alforsite (JP) (Omaha)` gives no limit and no currency.
fn old_header(
    id: &str,
    first: Line<'_>,
    lines: &[Line<'_>],
    limit: Option<LimitKind>,
) -> Result<Header, RecordError> {
    let line = lines[0];
    let unknown = || line.unreadable("the header has no stakes and game");
    let (rest, game) = line.text.rsplit_once('(').ok_or_else(unknown)?;
    let mut words = rest.splitn(5, ' ').skip(3);
    let (stakes, table) = (
        words.next().and_then(local_stakes).ok_or_else(unknown)?,
        words.next().unwrap_or_default().trim(),
    );
    let usual = if game.starts_with("Omaha") { "PL" } else { "NL" };
    let mut variant = Variant::read(&format!("{game} {usual}")).map_err(|kind| line.error(kind))?;
    // In fixed-limit the stakes are the bets, so the small blind is less than the smaller, and the big one no more.
    let blind = |name: &str| lines.iter().find_map(|line| amount(line.text.rsplit_once(name)?.1));
    let is_fixed = stakes[0] < stakes[1]
        && blind(" has big blind ") == Some(stakes[0])
        && blind(" has small blind ") < Some(stakes[0]);
    variant.betting =
        if is_fixed { LimitKind::FixedLimit } else { limit.unwrap_or(variant.betting) };
    let mut header = Header::new(Site::Wpn, id, variant);
    header.set_stakes(stakes);
    let tournament =
        table.rsplit_once(", Table ").map(|it| it.0).or(table.is_empty().then_some(table));
    header.source.tournament =
        tournament.map(|name| if name.is_empty() { "unnamed" } else { name }.into());
    header.currency = (tournament.is_none() && !table.starts_with("PM")).then(|| "USD".into());
    header.source.clock = Some(
        clock(&TIME, &first.text[START.len()..])
            .ok_or_else(|| first.unreadable("this is not a time"))?
            .0,
    );
    Ok(header)
}

fn read_old(
    id: &str,
    first: Line<'_>,
    lines: &[Line<'_>],
    limit: Option<LimitKind>,
) -> Result<Record, RecordError> {
    let end = lines.iter().position(|line| line.text.starts_with(END.trim())).ok_or(CutOff)?;
    let deal =
        lines[..end].iter().find(|line| line.text.contains(" received ")).ok_or(Cancelled)?;
    let mut hand = Builder::new(&DIALECT, old_header(id, first, lines, limit)?);
    for &line in &lines[1..end] {
        let text = line.text.trim_start_matches('*');
        if let Some(text) = text.strip_prefix("Player ") {
            let entries = hand
                .players_at_start_of(text)
                .find_map(|(player, rest)| Some((player, old_entries(rest.strip_prefix(' ')?)?)));
            match entries {
                Some((player, entries)) => {
                    entries.into_iter().try_for_each(|entry| match entry {
                        Entry::Adds(chips) if line.number < deal.number => {
                            hand.add(player, Entry::Post(hand.post_due(player), chips), line)
                        }
                        entry => hand.add(player, entry, line),
                    })?
                }
                // A blank name is that of a player who was never listed.
                None if text.starts_with(' ') && !text.contains('(') => {}
                None => read_dealer_line(&mut hand, Line { text, ..line })?,
            }
        } else if let Some((number, rest)) = seat_line(text) {
            let seat = rest
                .rsplit_once(" (")
                .and_then(|(name, stack)| Some((name, amount(stack.trim_end_matches('.'))?)));
            let (name, stack) =
                seat.ok_or_else(|| line.unreadable("this is not a seat with a stack"))?;
            hand.seat(number, name, stack, true);
        } else if let Some(number) =
            text.strip_prefix("Seat ").and_then(|it| it.strip_suffix(" is the button"))
        {
            hand.button = number.parse().ok();
        } else if let Some((back, name)) =
            text.strip_prefix("Uncalled bet ").and_then(|it| it.split_once(" returned to "))
        {
            let entry = hand.named(name).zip(amount(back));
            let (player, back) = entry.ok_or_else(|| line.unreadable("this player has no seat"))?;
            hand.add(player, Entry::Return(back), line)?;
        } else if let Some(figures) = text.strip_prefix("Pot: ") {
            let figures: Option<Vec<Chips>> =
                figures.split(". ").map(|it| amount(it.rsplit(' ').next()?)).collect();
            let figures =
                figures.ok_or_else(|| line.unreadable("this is not a pot and its rake"))?;
            // In 2014 a jackpot table could take a fee without stating it.
            let is_jackpot =
                figures.len() < 3 && ["JP", "Beast"].iter().any(|it| lines[0].text.contains(it));
            let fee = if is_jackpot { Chips::from(1) / 4 } else { Chips::ZERO };
            let total = Total::new(
                figures[0],
                figures[1..].iter().copied().sum::<Chips>() + fee,
                line.quote(),
            );
            hand.total = Some(Total { rounding: fee, tax: fee, ..total });
        } else if let Some((board, _)) = text.strip_prefix("Board:").and_then(bracketed_cards) {
            hand.check_board(&board, line)?;
        } else {
            read_dealer_line(&mut hand, line)?;
        }
    }
    hand.finish()
}

/// Reads what follows a player's name.
fn old_entries(text: &str) -> Option<Vec<Entry>> {
    if let Some((before, money)) = text.rsplit_once("Bets: ") {
        let cards = before.rfind('[').and_then(|at| bracketed_cards(&before[at..])).map(|it| it.0);
        let shown = cards.map(if before.starts_with("shows") { Entry::Show } else { Entry::Muck });
        let won = amount(money.split_once("Collects: ")?.1.split(". ").next()?)?;
        return Some(
            shown.into_iter().chain((won > Chips::ZERO).then_some(Entry::Collect(won))).collect(),
        );
    }
    let (verb, rest) = text.split_once(['(', '[']).unwrap_or((text, ""));
    let chips = || amount(rest.split(')').next()?);
    Some(vec![match verb.trim() {
        "has small blind" => Entry::Post(Post::SmallBlind, chips()?),
        "has big blind" => Entry::Post(Post::BigBlind, chips()?),
        "ante" | "posts ante" => Entry::Post(Post::Ante, chips()?),
        "posts" if rest.ends_with("as a dead bet") => Entry::Post(Post::Dead, chips()?),
        "posts" => Entry::Post(Post::Newcomer, chips()?),
        "straddle" => Entry::Post(Post::Straddle, chips()?),
        "received a card." | "received card." => Entry::Reveals(DealtCards::default()),
        "received a card:" | "received card:" => {
            Entry::Holds(bracketed_cards(&text[verb.len()..])?.0)
        }
        "folds" => Entry::Fold(DealtCards::default()),
        "checks" => Entry::Call(Chips::ZERO),
        "calls" => Entry::Call(chips()?),
        "bets" | "raises" | "allin" => Entry::Adds(chips()?),
        "caps" => Entry::Caps(chips()?),
        _ => return None,
    }])
}

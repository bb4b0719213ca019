//! The lines after the header, which the text sites write nearly alike.
//!
//! A name may hold any character, so the seats are read first. Each later line is then tried against
//! the names that it starts with, the longest first.

use super::amount::{amount, bracketed_cards};
use super::builder::Builder;
use super::entry::{Entry, Post};
use super::{Line, SUMMARY};
use crate::betting::Chips;
use crate::history::audit::Total;
use crate::history::search::Search;
use crate::history::{DealtCards, RecordError, Site};

/// A line with one of these moves no chips at the table, whoever it is about. Prizes, bounties and
/// re-buys are outside the hand.
const NOTICES: [&str; 28] = [
    " said, \"",
    " joins the table",
    " leaves the table",
    " sits out",
    " is sitting out",
    " is connected",
    " is disconnected",
    " has timed out",
    " has returned",
    " has disconnected",
    " has reconnected",
    " was removed from the table",
    " will be allowed to play",
    " doesn't show hand",
    " denies big blind",
    " seconds left to act",
    " has requested TIME",
    " finished the tournament",
    " wins the tournament",
    " wins an entry to",
    " for eliminating ",
    " for splitting the elimination of ",
    " re-buys and receives ",
    " takes the add-on",
    "Hand was run ",
    "Main pot ",
    "Side pot(",
    " waits for big blind",
];

const POSTS: [(&str, Post); 14] = [
    ("the ante ", Post::Ante),
    ("ante ", Post::Ante),
    ("small blind ", Post::SmallBlind),
    ("big blind ", Post::BigBlind),
    ("button blind ", Post::BigBlind),
    ("small & big blinds ", Post::BothBlinds),
    ("missed blind ", Post::Dead),
    ("dead blind ", Post::Dead),
    ("straddle ", Post::Straddle),
    ("the small blind ", Post::SmallBlind),
    ("the big blind ", Post::BigBlind),
    ("auto big blind ", Post::Newcomer),
    ("dead ", Post::BothBlinds),
    ("", Post::Newcomer),
];

/// How a line begins that adds the house's money to the pot.
const HOUSE_MONEY: [&str; 4] =
    ["Cash Drop to Pot", "Escape to Pot", "Hold-up to Pot", "SPLASH dropped"];

/// The words before an amount that the house pays or, if false, charges.
const CASH_OUTS: [(&str, bool); 4] = [
    ("Receives Cashout ", true),
    ("Pays Cashout Risk ", false),
    (" compensation of all-in insurance ", true),
    (" premium of all-in insurance ", false),
];

/// The same, as the summary repeats them.
const STATED_CASH_OUTS: [(&str, bool); 3] =
    [("EV Cashout (", true), ("Cashout Risk (", false), ("AII Premium (", false)];

/// The words before a street's name, for each run of the board.
const RUNS: [&str; 3] = ["FIRST ", "SECOND ", "THIRD "];

pub fn read<'a>(hand: &mut Builder<'a>, lines: &[Line<'a>]) -> Result<(), RecordError> {
    let mut rest = lines;
    // A player may be called `Seat 1`, so an action can look like a seat.
    while let [line, later @ ..] = rest
        && (seat_line(line.text).is_some()
            || rest.len() == lines.len()
                && (line.text.starts_with("Table") || line.text.ends_with(" is the button")))
    {
        if read_seating(hand, *line).is_none() {
            player_entry(hand, line.text)
                .ok_or_else(|| line.unreadable("this is not a seat with a stack"))?;
            break;
        }
        rest = later;
    }
    let (play, summary) =
        rest.split_at(rest.iter().position(|line| line.text == SUMMARY).unwrap_or(rest.len()));
    for &line in play {
        match player_entry(hand, line.text) {
            Some((player, entry)) => hand.add(player, entry, line)?,
            None => read_dealer_line(hand, line)?,
        }
    }
    (1..)
        .zip(summary)
        .try_for_each(|(count, &line)| read_summary(hand, line, count == summary.len()))
}

/// The number after `Seat`, and the rest of the line.
pub fn seat_line(text: &str) -> Option<(u32, &str)> {
    let text = text.strip_prefix("Seat ")?;
    if let [digit @ b'0'..=b'9', b':', b' ', ..] = text.as_bytes() {
        return Some(((digit - b'0').into(), &text[3..]));
    }
    let (number, rest) = text.around_first(": ")?;
    Some((number.parse().ok()?, rest))
}

fn read_seating<'a>(hand: &mut Builder<'a>, line: Line<'a>) -> Option<()> {
    let Some((number, rest)) = seat_line(line.text) else {
        let button = line
            .text
            .around_last("Seat #")
            .and_then(|(_, rest)| rest.split(' ').next()?.parse().ok());
        hand.button = button;
        if line.text.has("(real money)") && hand.header.source.tournament.is_none() {
            hand.header.currency.get_or_insert_with(|| "EUR".into());
        }
        if let Some(rest) = line.text.strip_prefix("Tournament '") {
            hand.header.source.tournament = rest.rsplit('\'').nth(1).map(Into::into);
            hand.header.currency = None;
        }
        return Some(());
    };
    if rest.ends_with(" will be allowed to play after the button") {
        return Some(());
    }
    let (before, after) = match rest.strip_suffix(" in chips)") {
        Some(before) if hand.dialect.after_stack == " in chips" => (before, ")"),
        _ => rest.around_last(hand.dialect.after_stack)?,
    };
    let (name, stack) = before.around_last(" (")?;
    // Winamax gives no stack for a player who is not dealt in, and puts a bounty after a comma.
    if !stack.is_empty() {
        let stack = amount(stack).or_else(|| amount(stack.around_first(", ")?.0))?;
        let may_be_out = !hand.dialect.marks_absent_seats
            || after.has("sitting out")
            || after.has("out of hand");
        hand.seat(number, name, stack, may_be_out);
    }
    Some(())
}

fn player_entry(hand: &Builder<'_>, text: &str) -> Option<(usize, Entry)> {
    let by_player = hand.players_at_start_of(text).find_map(|(player, rest)| {
        Some((player, action(rest.strip_prefix(": ").or_else(|| rest.strip_prefix(' '))?)?))
    });
    by_player.or_else(|| {
        if let Some(dealt) = text.strip_prefix("Dealt to ") {
            return hand.players_at_start_of(dealt).find_map(|(player, rest)| {
                let cards =
                    if rest.is_empty() { DealtCards::default() } else { bracketed_cards(rest)?.0 };
                // On WPN, one card each is the draw for the button.
                let is_draw = cards.len() == 1 && hand.dialect.site == Site::Wpn;
                Some((player, if is_draw { Entry::Notice } else { Entry::Holds(cards) }))
            });
        }
        let (returned, name) = text.strip_prefix("Uncalled bet ")?.around_first(" returned to ")?;
        let (player, _) = hand.players_at_start_of(name).find(|(_, rest)| rest.is_empty())?;
        Some((player, Entry::Return(amount(returned)?)))
    })
}

/// Reads what follows a player's name.
fn action(text: &str) -> Option<Entry> {
    // Most lines of most hands.
    if text == "folds" {
        return Some(Entry::Fold(DealtCards::default()));
    }
    let text = text.strip_suffix(" and is all-in").unwrap_or(text);
    let text = text
        .strip_suffix(" cap")
        .and_then(|text| text.split(" and has reached ").next())
        .unwrap_or(text);
    let (verb, rest) = text.around_first(" ").unwrap_or((text, ""));
    Some(match (verb, rest) {
        ("folds", _) => Entry::Fold(bracketed_cards(rest)?.0),
        ("checks", "") => Entry::Call(Chips::ZERO),
        ("calls", _) => Entry::Call(amount(rest)?),
        ("bets", _) => Entry::Bet(amount(rest)?),
        ("ALLIN", _) => Entry::Adds(amount(rest)?),
        ("caps", _) => Entry::Caps(amount(rest)?),
        ("RETURN", _) => Entry::Return(amount(rest)?),
        ("raises", _) => {
            let (by, to) = rest.around_first("to ")?;
            Entry::RaiseTo(amount(to)?, amount(by))
        }
        ("shows", _) => Entry::Show(bracketed_cards(rest)?.0),
        ("mucks", "hand") | ("Bet", "& Muck folds") => Entry::Muck(DealtCards::default()),
        ("Bet", _) => Entry::Bet(amount(rest.strip_prefix("& Muck ")?)?),
        ("posts", _) => post(rest)?,
        ("straddle" | "STRADDLE", _) => Entry::Post(Post::Straddle, amount(rest)?),
        ("collected", _) => Entry::Collect(amount(rest.around_first(" from ")?.0)?),
        ("Chooses", "to EV Cashout") => Entry::Insures,
        ("get", _) if rest.starts_with("an all-in insurance") => Entry::Insures,
        ("Receives" | "Pays" | "get" | "pay", _) => Entry::CashOut(signed_after(text, &CASH_OUTS)?),
        ("cashed", _) => Entry::CashOutForPot(amount(
            rest.strip_prefix("out the hand for ")?.split('|').next()?,
        )?),
        ("said,", _) => Entry::Notice,
        _ => return None,
    })
}

/// The amount after one of these phrases, with the sign that the phrase gives it.
fn signed_after(text: &str, phrases: &[(&str, bool)]) -> Option<Chips> {
    phrases.iter().find_map(|&(words, is_paid)| {
        let amount = amount(text.around_first(words)?.1.around_first(")")?.0)?;
        Some(if is_paid { amount } else { -amount })
    })
}

fn post(text: &str) -> Option<Entry> {
    let (post, rest) =
        POSTS.iter().find_map(|&(words, post)| Some((post, text.strip_prefix(words)?)))?;
    Some(match rest.strip_suffix(" out of position") {
        Some(rest) if post == Post::BigBlind => Entry::Post(Post::Newcomer, amount(rest)?),
        Some(rest) => Entry::Post(Post::Dead, amount(rest)?),
        None => Entry::Post(post, amount(rest)?),
    })
}

pub fn read_dealer_line<'a>(hand: &mut Builder<'a>, line: Line<'a>) -> Result<(), RecordError> {
    let heading = line.text.strip_prefix("*** ").and_then(|rest| rest.around_first(" ***"));
    if let Some((name, cards)) = heading.filter(|(_, cards)| !cards.is_empty()) {
        let run = RUNS
            .iter()
            .position(|run| name.starts_with(run))
            .unwrap_or(name.ends_with(" 2").into());
        let cards = cards.trim_start_matches(':');
        // The turn and the river repeat the earlier cards, in brackets of their own.
        let (first, rest) =
            bracketed_cards(cards).ok_or_else(|| line.unreadable("these are not cards"))?;
        return match bracketed_cards(rest) {
            Some((new, _)) => hand.deal(run, &first, new, line),
            None => hand.deal(run, &DealtCards::default(), first, line),
        };
    }
    let added = HOUSE_MONEY.iter().find_map(|words| line.text.strip_prefix(words));
    if let Some(money) =
        added.and_then(|rest| amount(rest.trim_start().trim_start_matches(": total ")))
    {
        hand.house_money += money;
        return Ok(());
    }
    skip(hand, line)
}

fn read_summary<'a>(
    hand: &mut Builder<'a>,
    line: Line<'a>,
    is_last: bool,
) -> Result<(), RecordError> {
    if let Some(figures) = line.text.strip_prefix("Total pot") {
        let figures = figures.trim_start_matches(':');
        hand.total = Some(
            total(figures, line)
                .ok_or_else(|| line.unreadable("this is not a pot and its rake"))?,
        );
    } else if let Some((number, rest)) = seat_line(line.text) {
        // Mucked cards are only here, and at times shown ones. The money repeats earlier lines.
        let Some((player, rest)) = hand.player_in_seat(number, rest) else { return Ok(()) };
        let seated = hand.player(player);
        seated.is_summarised = !is_last;
        // Few lines tell of cards or a cash-out.
        if memchr::memchr3(b'[', b'C', b'A', rest.as_bytes()).is_none() && !rest.has("cashed out") {
            return Ok(());
        }
        let stated = STATED_CASH_OUTS.iter().filter_map(|it| signed_after(rest, &[*it]));
        if let Some(stated) = stated.reduce(|sum, amount| sum + amount) {
            seated.check_cash_out(stated, line)?;
        }
        if rest.has("cashed out") && !seated.gives_up_pot() {
            return Err(line.unreadable("no earlier line says what this cash-out paid"));
        }
        let cards_after = |word| Some(bracketed_cards(rest.around_first(word)?.1)?.0);
        if let Some(entry) = cards_after(" showed")
            .map(Entry::Show)
            .or_else(|| cards_after(" mucked").map(Entry::Muck))
        {
            hand.add(player, entry, line)?;
        }
    } else if let Some((board, _)) = line
        .text
        .strip_prefix("Board")
        .and_then(|rest| bracketed_cards(rest.trim_start_matches(':')))
    {
        hand.check_board(&board, line)?;
    } else if !super::is_summary_line(line.text) {
        skip(hand, line)?;
    }
    Ok(())
}

/// Reads `$10 Main pot $6. Side pot $3.50. | Rake $0.50 | Jackpot $0` or `17.68k | No rake`.
fn total(text: &str, line: Line<'_>) -> Option<Total> {
    let mut parts = text.split(['|']).map(str::trimmed);
    let pot = parts.next()?.split(' ').next()?;
    let (pot, rounding) = match pot.trim_end_matches('€').strip_suffix('k') {
        Some(thousands) => {
            let places = thousands.around_first(".").map_or(0, |(_, decimals)| decimals.len());
            (
                amount(thousands)?.checked_mul(1000)?,
                Chips::from_decimal(1000, places.try_into().ok()?)?,
            )
        }
        None => (amount(pot)?, Chips::ZERO),
    };
    let mut total = Total { rounding, ..Total::new(pot, Chips::ZERO, line.quote()) };
    for part in parts.filter(|&part| part != "No rake") {
        let (name, fee) = part.around_last(" ")?;
        let fee = amount(fee)?;
        total.fees += fee;
        total.tax += if name == "Tax" { fee } else { Chips::ZERO };
    }
    Some(total)
}

/// Passes over a line that is a known notice or has no figure. Any other could move chips.
pub fn skip(hand: &Builder<'_>, line: Line<'_>) -> Result<(), RecordError> {
    let named = hand.players_at_start_of(line.text).next();
    let rest = named.map_or(line.text, |(_, rest)| rest);
    if !rest.bytes().any(|it| it.is_ascii_digit()) || NOTICES.iter().any(|it| rest.has(it)) {
        return Ok(());
    }
    let is_action = rest.around_first(": ").is_some_and(|(_, rest)| action(rest).is_some());
    Err(line.unreadable(if is_action {
        "this player has no seat"
    } else {
        "this line is not known, and could move chips"
    }))
}

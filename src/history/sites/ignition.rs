//! `Ignition Hand #1 TBL#2 HOLDEM No Limit - 2026-01-02 03:04:05`, or the same from Bovada or Bodog.
//!
//! A player's name is their position, and the owner's has `[ME]` after it. Here the owner is `Hero`, so that their
//! hands add up.

use super::amount::{amount, bracketed_cards, cards};
use super::entry::{Entry, Post};
use super::header::{self, clock, currency};
use super::lines::{read_dealer_line, seat_line};
use super::variant::Variant;
use super::{Builder, Dialect, Header, Line, SUMMARY, Site, Uncalled};
use crate::betting::Chips;
use crate::history::RecordErrorKind::{CutOff, Money};
use crate::history::audit::{Rake, Total};
use crate::history::{DealtCards, Record, RecordError};

const DIALECT: Dialect = Dialect {
    uncalled: Uncalled::Either { is_usually_collected: true },
    ..Dialect::usual(Site::Ignition, "")
};

/// The positions are numbered from the small blind, and this is the last.
const DEALER: u32 = 99;

/// How lines begin that move no chips in the hand, though they have a figure.
const NOTICES: [&str; 11] = [
    "set dealer",
    "table deposit",
    "rebuyin",
    "double rebuys",
    "addon",
    "ranking",
    "prize",
    "bounty prize",
    "draw for dealer",
    "info",
    "showdown",
];

pub fn read(first: Line<'_>, lines: &[Line<'_>]) -> Result<Record, RecordError> {
    let end = lines.iter().position(|line| line.text == SUMMARY).ok_or(CutOff)?;
    let mut hand = Builder::new(&DIALECT, read_header(first)?);
    hand.button = Some(DEALER);
    hand.expect_unstated_rake();
    let mut is_dealt = false;
    // In 2014 and 2015 a line could be written three or four times over.
    for &line in lines[..end]
        .chunk_by(|a, b| a.text == b.text)
        .flat_map(|it| if it.len() > 2 { &it[..1] } else { it })
    {
        is_dealt |= line.text == "*** HOLE CARDS ***";
        if let Some((_, rest)) = seat_line(line.text) {
            let seat = rest.strip_suffix(" in chips)").and_then(|it| it.rsplit_once(" ("));
            let seat =
                seat.and_then(|(name, stack)| Some((name, position(name)?, stack, amount(stack)?)));
            let (name, number, text, stack) =
                seat.ok_or_else(|| line.unreadable("this is not a position with a stack"))?;
            hand.header.currency =
                currency(text).filter(|_| hand.header.source.tournament.is_none());
            hand.seat(
                number,
                if name.ends_with("[ME]") { "Hero" } else { name.trim() },
                stack,
                true,
            );
        } else if let Some((player, text)) = line
            .text
            .split_once(": ")
            .and_then(|(name, text)| Some((seated(&hand, name)?, text.trim())))
        {
            let entry = entry(&hand, player, text, is_dealt);
            hand.add(
                player,
                entry.ok_or_else(|| {
                    line.unreadable("this line is not known, and could move chips")
                })?,
                line,
            )?;
        } else if let Some(street) = ["Card dealt to table", "Card to the table"]
            .iter()
            .find_map(|it| line.text.strip_prefix(it))
        {
            let (cards, _) =
                bracketed_cards(street).ok_or_else(|| line.unreadable("these are not cards"))?;
            hand.deal(0, &DealtCards::default(), cards, line)?;
        } else if !is_notice(line.text.rsplit(": ").next().unwrap_or_default())
            && !line.text.contains("Info:")
        {
            read_dealer_line(&mut hand, line)?;
        }
    }
    lines[end..].iter().try_for_each(|&line| read_summary(&mut hand, line))?;
    hand.finish()
}

fn read_header(line: Line<'_>) -> Result<Header, RecordError> {
    let unknown = || line.unreadable("the header has no game and time");
    let (title, time) = line.text.rsplit_once(" - ").ok_or_else(unknown)?;
    let game = title
        .split(' ')
        .find(|word| ["HOLDEM", "OMAHA", "7CARD"].iter().any(|it| word.starts_with(it)))
        .ok_or_else(unknown)?;
    let game = game.replace("ZonePoker", "").replace("7CARD", "Stud");
    let low = if title.contains(" HiLo") { "hi lo" } else { "" };
    // A tournament may have its speed in place of the limit.
    let limit = ["No Limit", "Pot Limit", "Fixed Limit"].into_iter().find(|it| title.contains(it));
    let limit = limit.unwrap_or(if game.starts_with("OMAHA") { "PL" } else { "NL" });
    let variant =
        Variant::read(&format!("{game} {low} {limit}")).map_err(|kind| line.error(kind))?;
    let mut header = Header::new(Site::Ignition, header::id(line.text), variant);
    let (clock, zone) = clock(&["%Y-%m-%d %H:%M:%S"], time).ok_or_else(unknown)?;
    header.source.clock = Some(clock);
    header.source.time_zone = Some(zone.trim().into()).filter(|_| !zone.trim().is_empty());
    header.source.tournament =
        title.split_once("Tournament #").and_then(|it| it.1.split(' ').next()).map(Into::into);
    Ok(header)
}

fn position(name: &str) -> Option<u32> {
    match name.trim().trim_end_matches("[ME]").trim() {
        "Small Blind" => Some(1),
        "Big Blind" => Some(2),
        "UTG" => Some(3),
        "Dealer" => Some(DEALER),
        later => Some(3 + u32::from(later.strip_prefix("UTG+")?.parse::<u8>().ok()?)),
    }
}

fn seated(hand: &Builder<'_>, name: &str) -> Option<usize> {
    let number = position(name)?;
    hand.players().iter().position(|player| player.number == number)
}

fn is_notice(text: &str) -> bool {
    NOTICES
        .iter()
        .any(|it| text.get(..it.len()).is_some_and(|start| start.eq_ignore_ascii_case(it)))
}

/// Reads what follows a player's name.
fn entry(hand: &Builder<'_>, player: usize, text: &str, is_dealt: bool) -> Option<Entry> {
    let (verb, rest) = text
        .split_at(text.find(|it: char| it.is_numeric() || "[$".contains(it)).unwrap_or(text.len()));
    let (verb, chips, cards) =
        (verb.trim().to_lowercase(), || amount(rest), || Some(bracketed_cards(rest)?.0));
    let starts = |words: &[&str]| words.iter().any(|it| verb.starts_with(it));
    let seat = &hand.players()[player];
    Some(match () {
        () if starts(&["small blind", "ante/small blind"]) => {
            Entry::Post(Post::SmallBlind, chips()?)
        }
        () if starts(&["big blind"]) => Entry::Post(Post::BigBlind, chips()?),
        () if starts(&["ante chip"]) => Entry::Post(Post::Ante, chips()?),
        () if starts(&["posts dead chip"]) => Entry::Post(Post::BothBlinds, chips()?),
        () if starts(&["posts chip"]) => Entry::Post(Post::Newcomer, chips()?),
        () if starts(&["all-in"]) && !is_dealt => {
            let is_ante =
                !hand.has_posted(Some(player), Post::Ante) && hand.has_posted(None, Post::Ante);
            let is_small = seat.number == 1 || seat.number == DEALER && hand.players().len() == 2;
            let blind = if is_small {
                Some(Post::SmallBlind)
            } else {
                (seat.number == 2).then_some(Post::BigBlind)
            };
            Entry::Post(blind.filter(|_| !is_ante).unwrap_or(Post::Ante), chips()?)
        }
        () if starts(&["card dealt to a spot"]) && seat.name == "Hero" => Entry::Holds(cards()?),
        () if starts(&["card dealt to a spot", "does not show"]) => {
            Entry::Reveals(cards().unwrap_or_default())
        }
        () if starts(&["mucks"]) => Entry::Muck(cards().unwrap_or_default()),
        () if starts(&["fold"]) => Entry::Fold(DealtCards::default()),
        () if starts(&["check"]) => Entry::Call(Chips::ZERO),
        () if starts(&["call"]) => Entry::Call(chips()?),
        // Until August 2012 a raise had only its total.
        () if starts(&["raise", "all-in(raise"]) => {
            Entry::RaiseTo(amount(rest.rsplit(" to ").next()?)?, None)
        }
        () if starts(&["bet", "all-in"]) => Entry::Adds(chips()?),
        () if starts(&["return uncalled"]) => Entry::Return(chips()?),
        () if starts(&["hand result"]) => Entry::Collect(chips()?),
        () if rest.is_empty() || is_notice(text) => Entry::Notice,
        () => return None,
    })
}

/// The player whose position starts a line of the summary, and the rest of it.
fn summarised<'a>(hand: &Builder<'_>, line: &'a str) -> Option<(usize, &'a str)> {
    let (_, text) = line.strip_prefix("Seat")?.split_once(": ")?;
    let words = if text.contains(" Blind") { 2 } else { 1 };
    let (name, rest) = text.split_at(text.split_inclusive(' ').take(words).map(str::len).sum());
    Some((seated(hand, name)?, rest))
}

fn read_summary<'a>(hand: &mut Builder<'a>, line: Line<'a>) -> Result<(), RecordError> {
    if let Some(figures) = line.text.strip_prefix("Total Pot") {
        let (pot, rake) =
            figures.split_once("| Rake").map_or((figures, None), |it| (it.0, Some(it.1)));
        let figures = amount(pot).zip(rake.map_or(Some(Chips::ZERO), amount));
        let (pot, fees) =
            figures.ok_or_else(|| line.unreadable("this is not a pot and its rake"))?;
        hand.total = Some(Total::new(pot, fees, line.quote()));
        hand.rake = rake.map_or(hand.rake, |_| Rake::Stated);
    } else if let Some((board, _)) = line.text.strip_prefix("Board").and_then(bracketed_cards) {
        hand.check_board(&board, line)?;
        hand.unmarked_board = (hand.runs() == 0).then_some((board, line));
    } else if let Some((player, rest)) = summarised(hand, line.text) {
        // The rake is only what the winners are short by, so a lost line of winnings could pass for it.
        let counted = hand.players()[player].collected();
        if let Some(stated) = rest
            .split(' ')
            .next()
            .and_then(amount)
            .filter(|&it| it > counted && rest.contains("with"))
        {
            return Err(line.error(Money { what: "what is won", stated, counted }));
        }
        // The hole cards come before the best five.
        if let Some(hole) = rest.rsplit_once('[').and_then(|it| cards(it.1.split_once('-')?.0)) {
            hand.add(player, Entry::Show(hole), line)?;
        }
    }
    Ok(())
}

//! The line of a hand's game, stakes and time. These are partypoker's, and then 888poker's:
//!
//! ```text
//! $0.05/$0.10 USD NL Texas Hold'em - Sunday, January 05, 19:24:07 EST 2014
//! NL Texas Hold'em $6 USD Buy-in Trny: 61 Level: 5  Blinds(100/200) - Tuesday, June 14, 20:15:42 CEST 2011
//! 0.25/0.50 Texas Holdem Game Table (NL) - Sat Mar 14 14:02:11 EDT 2026
//! $0.05/$0.10 Blinds No Limit Holdem - *** 06 01 2014 08:35:17
//! ```

use super::super::amount::local_stakes;
use super::super::header::{clock, currency};
use super::super::variant::Variant;
use super::super::{Header, Line, Site};
use crate::betting::{Chips, LimitKind};
use crate::history::RecordError;

/// Words of a header that say nothing of the game.
const FILLERS: [&str; 9] = [
    "Blinds",
    "Tourney",
    "Game",
    "Table",
    "fastforward",
    "FastForward",
    "Fastforward",
    "Buy-in",
    "Freeroll",
];

/// `lines` start with the one after the hand's id.
pub fn read(site: Site, id: &str, lines: &[Line<'_>]) -> Result<Header, RecordError> {
    let line = lines[0];
    let (title, time) = line.text.rsplit_once(" - ").unwrap_or((line.text, ""));
    let game = ["Trny:", "(MTT", "(SNG", "(STT", "(Buyin"]
        .iter()
        .fold(title, |it, end| it.split(end).next().unwrap_or(it));
    let is_amount = |word: &str| {
        word.contains(['$', '€', '£'])
            || word.contains(char::is_numeric)
                && !game.contains(&format!("{word} Card"))
                && word != "6+"
    };
    let is_code = |word: &str| word.len() == 3 && word.bytes().all(|it| it.is_ascii_uppercase());
    let words: Vec<&str> = game
        .split(' ')
        .filter(|it| !is_amount(it) && !is_code(it) && !FILLERS.contains(it))
        .collect();
    let name = words.join(" ");
    // An old fixed-limit hand names no limit.
    let variant = Variant::read(&name)
        .or_else(|error| Variant::read(&format!("{name} FL")).map_err(|_| line.error(error)))?;
    let mut header = Header::new(site, id, variant);

    let number = |text: &str| {
        ["Trny:", "Tournament #"].iter().find_map(|it| {
            text.split_once(it)?.1.trim_start().split([' ', ')']).next().map(String::from)
        })
    };
    let table = lines.get(1).map_or("", |line| line.text);
    header.source.tournament =
        number(title).or(number(table).filter(|_| table.starts_with("Tournament #")));
    let is_money = header.source.tournament.is_none()
        && !["(Play Money)", "Practice Play"].iter().any(|it| table.contains(it));
    let seat = lines.iter().find_map(|line| line.text.strip_prefix("Seat ")?.rsplit_once('('));
    let code = seat.and_then(|it| it.1.split([' ', ')']).find(|word| is_code(word)));
    let sign = currency(title).or(seat.and_then(|it| currency(it.1)));
    header.currency = sign.or(code.map(Into::into)).filter(|_| is_money);
    // Other stakes may be wrong, or be the buy-in, so they are left to the posts.
    if site == Site::PartyPoker && variant.betting == LimitKind::FixedLimit {
        let stakes = level(lines, "Stakes").or(title.split(' ').next().and_then(local_stakes));
        header.big_bet = stakes.map(|stakes| stakes[1]);
    }

    let time = time.trim_start_matches(['*', ' ']);
    // partypoker starts with the day of the week. The zone, if there is one, comes between the time and the year.
    let mut words: Vec<&str> =
        time.split_whitespace().skip(usize::from(site == Site::PartyPoker)).collect();
    let zone = words
        .len()
        .checked_sub(2)
        .filter(|&at| !words[at].contains(char::is_numeric))
        .map(|at| words.remove(at));
    let formats = ["%d %m %Y %H:%M:%S", "%B %d, %H:%M:%S %Y", "%b %d %H:%M:%S %Y"];
    header.source.clock = clock(&formats, &words.join(" ")).map(|it| it.0);
    header.source.time_zone = zone.map(Into::into);
    Ok(header)
}

/// A tournament's `Blinds(20/40)` or `Blinds-Antes(400/800 -25)`. The one under the seats counts.
pub fn level(lines: &[Line<'_>], label: &str) -> Option<[Chips; 2]> {
    lines.iter().rev().find_map(|line| {
        let is_level = line.text.starts_with(label) || line.text.contains("Trny:");
        let (_, figures) = line.text.split_once(label).filter(|_| is_level)?.1.split_once('(')?;
        local_stakes(figures.split([')', '-']).next()?)
    })
}

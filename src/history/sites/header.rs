//! The first line of a hand: its id, game, stakes and time. Each site's file has an example.

use jiff::civil::DateTime;
use jiff::fmt::strtime::BrokenDownTime;

use super::amount::{CURRENCIES, amount};
use super::variant::Variant;
use super::{Dialect, Line};
use crate::betting::{Chips, LimitKind};
use crate::history::search::Search;
use crate::history::{RecordError, RecordErrorKind, Site, Source};

/// What is known of a hand before its seats.
pub struct Header {
    pub source: Source,
    pub variant: Variant,
    pub currency: Option<String>,
    /// The big blind, if the header can be trusted for it.
    pub big_blind: Option<Chips>,
    /// In fixed-limit, the bet on the turn and the river, if the header gives it.
    pub big_bet: Option<Chips>,
    pub cap: Option<Chips>,
}

impl Header {
    /// A header that leaves the stakes to the posts.
    pub fn new(site: Site, id: &str, variant: Variant) -> Self {
        Self {
            source: Source::new(site, id),
            variant,
            currency: None,
            big_blind: None,
            big_bet: None,
            cap: None,
        }
    }

    /// Sets stakes that can be trusted. In fixed-limit they are the two bets, of which the smaller is the big blind.
    pub fn set_stakes(&mut self, [smaller, larger]: [Chips; 2]) {
        let is_fixed = self.variant.betting == LimitKind::FixedLimit;
        let (small_blind, big_blind) =
            if is_fixed { (smaller / 2, smaller) } else { (smaller, larger) };
        (self.source.small_blind, self.big_blind, self.big_bet) =
            (small_blind, Some(big_blind), Some(larger));
    }
}

/// The time at the start of a text in the first of these formats that fits, and the rest of the text.
pub fn clock<'a>(formats: &[&str], text: &'a str) -> Option<(DateTime, &'a str)> {
    formats.iter().find_map(|format| {
        let (clock, length) = BrokenDownTime::parse_prefix(format, text).ok()?;
        Some((clock.to_datetime().ok()?, text.get(length..)?))
    })
}

/// The hand's id, or as much of it as there is.
pub fn id(text: &str) -> &str {
    let header = text.around_first("\n").map_or(text, |it| it.0.trim_end_matches('\r'));
    after_id_label(header).split([':', ' ']).next().unwrap_or_default()
}

/// A Winamax tournament's name, which may hold a `#`, comes before the id.
fn after_id_label(header: &str) -> &str {
    header
        .around_last("HandId: #")
        .or_else(|| header.around_first("#"))
        .map_or("", |(_, rest)| rest)
}

pub fn read(dialect: &Dialect, line: Line<'_>) -> Result<Header, RecordError> {
    let id = id(line.text);
    let rest = &after_id_label(line.text)[id.len()..];
    let (rest, clock, time_zone) =
        split_time(rest).ok_or_else(|| line.unreadable("the header has no valid time"))?;
    let (name, stakes) =
        split_stakes(rest).ok_or_else(|| line.unreadable("the header has no stakes"))?;
    // A mixed game has this hand's game in the brackets: `HORSE (Hold'em Limit, $1/$2)`.
    let (name, stakes) = stakes.around_last(", ").unwrap_or((name, stakes));
    let variant = variant(dialect, name).map_err(|kind| line.error(kind))?;
    let tournament = tournament(line.text);

    // The stakes are `sb/bb`, Winamax's `ante/sb/bb`, or short deck's one blind, and then any words.
    let figures =
        stakes.trim_start_matches("Button Blind ").split([' ', '(']).next().unwrap_or_default();
    // CoinPoker puts an ante last.
    let antes = if dialect.site == Site::CoinPoker {
        figures.matches('/').count().saturating_sub(1)
    } else {
        0
    };
    let mut figures = figures.rsplit('/').skip(antes).map(amount);
    let (larger, smaller) =
        match (figures.next().flatten(), figures.next().unwrap_or(Some(Chips::ZERO))) {
            (Some(larger), Some(smaller)) => (larger, smaller),
            _ => return Err(line.unreadable(format!("{stakes:?} are not stakes"))),
        };
    let mut header = Header::new(dialect.site, id, variant);
    header.set_stakes([smaller, larger]);
    header.big_blind =
        header.big_blind.filter(|_| (dialect.has_true_blinds)(variant.game, tournament.is_some()));
    if stakes.has("Cap") {
        header.cap = stakes.split(" - ").find_map(|part| amount(part.trim().strip_suffix("Cap")?));
    }
    header.currency = currency(stakes).filter(|_| tournament.is_none());
    header.source = Source { tournament, time_zone, clock: Some(clock), ..header.source };
    Ok(header)
}

/// The text before the time, the time and its zone. PokerStars may give a local time and then
/// `[… ET]`. That one is taken, as it is the same in every player's file.
fn split_time<'a>(text: &'a str) -> Option<(&'a str, DateTime, Option<String>)> {
    // CoinPoker has no dash before the time.
    let after_stakes = || text.find_last(") ").map(|at| (&text[..=at], &text[at + 2..]));
    let read = |(before, times): (&'a str, &'a str)| {
        Some((before, clock(&["%Y/%m/%d %H:%M:%S"], times.rsplit('[').next()?)?))
    };
    let (before, (clock, zone)) =
        text.around_last(" - ").and_then(read).or_else(|| read(after_stakes()?)).or_else(|| {
            // Before 2009 a dash stood between the date and the time.
            let (before, _) = text.around_last(" - ")?;
            Some((
                before,
                clock(&["%Y/%m/%d - %H:%M:%S"], &text[before.find_last(" - ")? + " - ".len()..])?,
            ))
        })?;
    let zone = zone.trim_matches([' ', '(', ')', ']']);
    Some((before, clock, (!zone.is_empty()).then(|| zone.into())))
}

/// The text before the last brackets, and what is in them. GGPoker nests the ante: `(10/20(3))`.
fn split_stakes(text: &str) -> Option<(&str, &str)> {
    let (text, _) = text.around_last(")")?;
    let outer = text.strip_suffix(')').and_then(|text| text.rfind('(')).unwrap_or(text.len());
    let open = text[..outer].rfind('(')?;
    Some((&text[..open], &text[open + 1..]))
}

/// Reads the game, from among a tournament's number, name, price and level.
fn variant(dialect: &Dialect, text: &str) -> Result<Variant, RecordErrorKind> {
    // A home game's club is in braces.
    let text = text.rsplit('}').next().unwrap_or(text).trim_matches([':', ' ', '-']);
    let Some((_, title)) = text.around_first("Tournament #") else { return Variant::read(text) };
    let title = title.around_first(", ").map_or(title, |(_, title)| title);
    let title = title.around_last(" - ").map_or(title, |(title, _level)| title);
    // A mixed game has this hand's in brackets, and nothing after them.
    let mixed = title.strip_suffix(')').and_then(|mixed| mixed.around_first(" ("));
    Variant::read_ending(title, dialect.may_precede_game)
        .or_else(|error| mixed.map_or(Err(error), |(_, name)| Variant::read(name)))
}

fn tournament(header: &str) -> Option<String> {
    let (_, rest) = header.around_first("Tournament ")?;
    let name = match rest.strip_prefix('#') {
        Some(number) => number.split(',').next(),
        None => rest.strip_prefix('"')?.split("\" buyIn").next(),
    };
    name.map(Into::into)
}

pub fn currency(stakes: &str) -> Option<String> {
    // The sign `$` is shared, so a code comes first.
    let code = ["USD", "CAD", "AUD"].into_iter().find(|code| stakes.ends_with(code));
    code.or_else(|| {
        CURRENCIES.iter().find(|(sign, _)| stakes.contains(*sign)).map(|&(_, code)| code)
    })
    .map(Into::into)
}

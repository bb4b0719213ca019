//! Tournament summaries. Each site's file has an example, and reads what only that site writes.

mod ggpoker;
mod pokerstars;
mod winamax;

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};
use std::mem;

use super::amount::{CURRENCIES, amount, local_amount};
use super::{Line, header};
use crate::betting::Chips;
use crate::history::RecordErrorKind::{Undecodable, Unreadable};
use crate::history::hand_text::DAMAGE;
use crate::history::search::Search;
use crate::history::{RecordError, Site, Tournament};

/// PokerStars lists every entrant, and this is room for a million.
const MAX_BYTES: usize = 1 << 26;

const CODES: [&str; 7] = ["USD", "EUR", "GBP", "CAD", "AUD", "INR", "CNY"];

/// The byte at which a summary starts on this line, and its site.
pub fn start(line: &str) -> Option<(usize, Site)> {
    if let Some(at) = line.find_last(winamax::START) {
        return Some((at, Site::Winamax));
    }
    let (before, after) = line.around_last(NUMBER)?;
    after.around_first(", ")?.0.parse::<u64>().ok()?;
    match before.strip_suffix("PokerStars ") {
        Some(before) => Some((before.len(), Site::PokerStars)),
        // In a hand's header a space comes first.
        None => (before.trim().is_empty() || !before.ends_with(' '))
            .then_some((before.len(), Site::GGPoker)),
    }
}

const NUMBER: &str = "Tournament #";

/// How a line begins that every summary has.
pub const STARTED: &str = "Tournament started ";

/// The lines of one summary.
#[derive(Clone, Debug)]
pub struct Text {
    site: Site,
    first_line: u64,
    text: String,
}

impl Text {
    pub fn new(site: Site, first_line: u64, header: &str) -> Self {
        Self { site, first_line, text: format!("{header}\n") }
    }

    pub fn push(&mut self, line: &str) {
        if self.text.len() <= MAX_BYTES {
            self.text.extend([line, "\n"]);
        }
    }

    fn read(&self, encoding_option: &'static str) -> Result<Tournament, RecordError> {
        let lines = (self.first_line..).zip(self.text.lines());
        let lines = lines.map(|(number, text)| Line { number, text: text.trim() });
        let lines: Vec<_> =
            lines.filter(|line| !line.text.trim_matches(DAMAGE).is_empty()).collect();
        if let Some(line) = lines.iter().find(|line| line.text.contains(DAMAGE)) {
            return Err(Undecodable { line: line.number, option: encoding_option }.into());
        } else if self.text.len() > MAX_BYTES {
            return Err(Unreadable("a summary is longer than the limit of 64 MiB".into()).into());
        }
        // A figure that is cut short would still be a figure.
        let is_cut = |line: &Line<'_>| {
            !line.text.ends_with('.') && self.text.ends_with(&format!("{}\n", line.text))
        };
        let mut totals = lines[1..].iter().filter(|line| line.text.has(" a total of"));
        if let Some(line) = totals.find(|line| !line.text.starts_with("You ") || is_cut(line)) {
            return Err(line.unreadable("this line is cut off or damaged"));
        }
        let mut summary = Summary::new(self.site, &lines)?;
        match self.site {
            Site::PokerStars => pokerstars::read(&mut summary)?,
            Site::GGPoker => ggpoker::read(&mut summary)?,
            _ => winamax::read(&mut summary)?,
        }
        summary.finish()
    }
}

/// The summaries of one file, each with its text if it is one of Winamax's entries.
#[derive(Clone, Debug, Default)]
pub struct Summaries(Vec<(Result<Tournament, RecordError>, String)>);

impl Summaries {
    pub fn add(&mut self, text: &Text, encoding_option: &'static str) {
        let entry = if text.site == Site::Winamax { text.text.trim_end() } else { "" };
        self.0.push((text.read(encoding_option), entry.into()));
    }

    /// Adds up each Winamax tournament's entries. A text that another starts with is only a copy of that, or part of one.
    pub fn take(&mut self) -> Vec<Result<Tournament, RecordError>> {
        let (all, mut found) = (mem::take(&mut self.0), Vec::new());
        let mut texts: Vec<(&str, usize)> = all.iter().map(|it| it.1.as_str()).zip(0..).collect();
        texts.sort_by_key(|&(text, at)| (text, Reverse(at)));
        let copies =
            texts.windows(2).filter(|it| !it[0].0.is_empty() && it[1].0.starts_with(it[0].0));
        let (copies, mut first_entries) =
            (HashSet::<usize>::from_iter(copies.map(|it| it[0].1)), HashMap::new());
        for (_, (read, _)) in all.into_iter().enumerate().filter(|it| !copies.contains(&it.0)) {
            let entry = read.as_ref().ok().filter(|it| it.site == Site::Winamax);
            let first = entry.map(|it| {
                *first_entries.entry((it.id.clone(), it.player.clone())).or_insert(found.len())
            });
            match (entry, first.and_then(|at| found.get_mut(at))) {
                (Some(entry), Some(Ok(earlier))) => winamax::add_entry(earlier, entry),
                _ => found.push(read),
            }
        }
        found
    }
}

/// Something paid or won.
#[derive(Clone, PartialEq)]
enum Value {
    /// With no currency it is play money, or else part of a sum that names one.
    Money(Option<&'static str>, Chips),
    /// A ticket, points or chips, as the site words it.
    Other(String),
}

impl Value {
    /// Reads a prize that may have several parts, as in `$50 Entry + $7.50`. A share of the pool is left out.
    fn read_parts(text: &str, line: Line<'_>) -> Result<Vec<Self>, RecordError> {
        let parts = text.split(" + ").map(|part| {
            let share = part.trim().strip_suffix("%)").and_then(|it| it.rsplit_once('('));
            share.map_or(part, |it| it.0).trim()
        });
        parts.filter(|it| !it.is_empty()).map(|part| Self::read(part, line)).collect()
    }

    /// Reads `USD 1,500.00`, `$4.60/$0.40 USD`, `1.86€ + 0.14€` or `¥550 Entry`. Parts are added up.
    fn read(text: &str, line: Line<'_>) -> Result<Self, RecordError> {
        let text = text.trim().trim_end_matches('.');
        let code = CODES.into_iter().find(|code| text.contains(code));
        let figures = code.map_or(text.into(), |code| text.replace(code, ""));
        let has_word = figures.split(|it: char| !it.is_alphabetic()).any(|it| it.len() > 1);
        // `T$` and `C$` are the sites' own credits, which cannot be withdrawn.
        if text == "0 chips"
            || text.eq_ignore_ascii_case("free")
            || text.eq_ignore_ascii_case("freeroll")
        {
            return Ok(Self::Money(None, Chips::ZERO));
        } else if has_word || figures.contains("T$") || figures.contains("C$") {
            return Ok(Self::Other(text.into()));
        }
        let sign = CURRENCIES.iter().find(|(sign, _)| text.contains(*sign)).map(|it| it.1);
        let parts = figures.split(['+', '/']).map(|it| amount(it).or_else(|| local_amount(it)));
        let sum = parts.sum::<Option<Chips>>();
        sum.map(|sum| Self::Money(code.or(sign), sum))
            .ok_or_else(|| line.unreadable(format!("{text:?} is not an amount")))
    }
}

/// What is known of a tournament while its summary is read.
struct Summary<'a> {
    lines: &'a [Line<'a>],
    tournament: Tournament,
    /// Each with the number of times that it was paid. The first is the entry's price.
    paid: Vec<(Value, u32)>,
    /// Each with whether it is for bounties. It is `None` until there is a result.
    won: Option<Vec<(Value, bool)>>,
}

impl<'a> Summary<'a> {
    fn new(site: Site, lines: &'a [Line<'a>]) -> Result<Self, RecordError> {
        let title = lines[0].text.split_once(NUMBER).and_then(|(_, rest)| rest.split_once(", "));
        let (id, name) = title.unwrap_or_default();
        let tournament = Tournament {
            file: String::new(),
            line: lines[0].number,
            site,
            id: id.into(),
            name: name.into(),
            player: None,
            currency: None,
            entry_price: Chips::ZERO,
            buy_in: Chips::ZERO,
            place: None,
            entrants: None,
            prize: None,
            bounties: Some(Chips::ZERO),
            other_buy_in: None,
            other_prize: None,
            time_zone: None,
            clock: None,
        };
        let mut summary = Self { lines, tournament, paid: Vec::new(), won: None };
        if let Some((_, line)) = summary.each_after(STARTED).nth(1) {
            return Err(line.unreadable("this is from a summary that has lost its first line"));
        }
        let cut_off = || lines[0].unreadable("this summary has no line \"Tournament started\"");
        let (time, line) = summary.after(STARTED).ok_or_else(cut_off)?;
        // As in a hand, PokerStars' last time is its ET one.
        let time = time.rsplit('[').next().unwrap_or(time).trim_start_matches("- ");
        let (clock, zone) =
            header::clock(&["%Y/%m/%d %H:%M:%S", "%Y/%m/%d - %H:%M:%S", "%Y/%m/%d - %H:%M"], time)
                .ok_or_else(|| line.unreadable("this is not a valid time"))?;
        let zone = Some(zone.trim_matches([' ', '(', ')', ']'])).filter(|it| !it.is_empty());
        summary.tournament.time_zone = zone.map(Into::into);
        summary.tournament.clock = Some(clock);
        summary.tournament.entrants = lines.iter().find_map(|line| {
            let (count, word) = line.text.split_once(' ')?;
            number(count).filter(|_| word.eq_ignore_ascii_case("players"))
        });
        Ok(summary)
    }

    /// The rest of each line that starts with these words, in any case.
    fn each_after(
        &self,
        words: &'static str,
    ) -> impl Iterator<Item = (&'a str, Line<'a>)> + use<'a> {
        self.lines.iter().filter_map(move |&line| {
            let (start, rest) = line.text.split_at_checked(words.len())?;
            start.eq_ignore_ascii_case(words).then_some((rest.trim(), line))
        })
    }

    fn after(&self, words: &'static str) -> Option<(&'a str, Line<'a>)> {
        self.each_after(words).next()
    }

    fn value_after(&self, words: &'static str) -> Result<Option<Value>, RecordError> {
        self.after(words).map(|(text, line)| Value::read(text, line)).transpose()
    }

    fn is_for_money(&self) -> bool {
        self.paid.iter().any(|it| matches!(it.0, Value::Money(Some(_), _)))
    }

    /// Notes the price of an entry. Only a freeroll may have none.
    fn pay_entry(&mut self, words: &'static str) -> Result<(), RecordError> {
        let is_free = self.lines.iter().take(4).any(|line| line.text.contains("Freeroll"));
        let price = self.value_after(words)?.or(is_free.then_some(Value::Money(None, Chips::ZERO)));
        let price = price.ok_or_else(|| self.lines[0].unreadable("this summary has no buy-in"))?;
        self.paid.push((price, 1));
        Ok(())
    }

    /// Adds up the money that is in the currency of the buy-in, or failing that of the prizes.
    fn finish(self) -> Result<Tournament, RecordError> {
        let pool =
            ["Total Prize Pool:", "Prizepool :"].map(|it| self.value_after(it).ok().flatten());
        let Self { lines, mut tournament, paid, won } = self;
        let values = paid.iter().map(|it| &it.0).chain(won.iter().flatten().map(|it| &it.0));
        let currency = values.chain(pool.iter().flatten()).find_map(|value| match value {
            Value::Money(currency, _) => *currency,
            Value::Other(_) => None,
        });
        let money = |value: &Value, other: &mut Option<String>| {
            let text = match *value {
                // `$` is also the sign of the dollars that the buy-in names.
                Value::Money(Some("USD"), sum) if matches!(currency, Some("CAD" | "AUD")) => {
                    return sum;
                }
                Value::Money(Some(its), sum) if Some(its) != currency && sum > Chips::ZERO => {
                    format!("{sum} {its}")
                }
                Value::Money(_, sum) => return sum,
                Value::Other(ref text) => text.clone(),
            };
            *other = Some(other.take().into_iter().chain([text]).collect::<Vec<_>>().join(" + "));
            Chips::ZERO
        };
        for (index, (value, times)) in paid.iter().enumerate().filter(|(_, it)| it.1 > 0) {
            let price = money(value, &mut tournament.other_buy_in);
            tournament.entry_price += if index == 0 { price } else { Chips::ZERO };
            let too_large = || lines[0].unreadable("the buy-ins are too large");
            tournament.buy_in += price.checked_mul(*times).ok_or_else(too_large)?;
        }
        tournament.prize = won.as_ref().map(|_| Chips::ZERO);
        for (value, is_bounty) in won.iter().flatten() {
            let sum = money(value, &mut tournament.other_prize);
            tournament.prize = tournament.prize.map(|prize| prize + sum);
            tournament.bounties =
                tournament.bounties.map(|it| if *is_bounty { it + sum } else { it });
        }
        Ok(Tournament { currency: currency.map(Into::into), ..tournament })
    }
}

/// The whole number that a text starts with, as in `1,204` or `23th place`.
fn number(text: &str) -> Option<u32> {
    let digits = text.split(|it: char| !it.is_ascii_digit() && it != ',').next()?;
    digits.replace(',', "").parse().ok()
}

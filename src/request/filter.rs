//! Chooses hands, and seats in them, by `replay`'s filters.

use std::ops::RangeInclusive;

use jiff::civil::DateTime;

use super::{Hands, Replay as Request};
use crate::betting::Chips;
use crate::error::{Error, ErrorKind, ensure};
use crate::history::{Position, PotKind, Record, Replay, Site, Tournament};
use crate::range::Range;
use crate::range::omaha::OmahaRange;
use crate::text::{joined, quote};
use crate::{CardSet, Game};

/// What is left of a time that is written only in part.
const EARLIEST: &str = "0000-01-01T00:00:00";

/// A hand passes if it meets every condition. An empty list is no condition.
#[derive(Clone, Debug, Default)]
pub struct Filter {
    since: Option<String>,
    until: Option<String>,
    sites: Vec<Site>,
    /// The small blind, if it is given, and the big.
    stakes: Vec<(Option<Chips>, Chips)>,
    game: Option<Game>,
    is_tournament: Vec<bool>,
    table_sizes: Vec<RangeInclusive<f64>>,
    pots: Vec<PotKind>,
    positions: Vec<Position>,
    hole_cards: Option<HoleCards>,
    depths: Vec<RangeInclusive<f64>>,
    saw_flop: Option<bool>,
    showdown: Option<bool>,
    /// Whether there is any condition, and whether there is one that a summary cannot meet.
    pub is_set: bool,
    pub is_for_hands: bool,
}

#[derive(Clone, Debug)]
enum HoleCards {
    Two(Box<Range>),
    /// One for each size of hand that the text allows.
    Omaha(Vec<OmahaRange>),
}

impl Filter {
    pub fn new(request: &Request, notes: &mut Vec<String>) -> Result<Self, Error> {
        let site = |text: &str| {
            let alias = [
                ("gg", Site::GGPoker),
                ("stars", Site::PokerStars),
                ("acr", Site::Wpn),
                ("party", Site::PartyPoker),
                ("888", Site::Poker888),
                ("bovada", Site::Ignition),
                ("bodog", Site::Ignition),
                ("ohh", Site::OpenHandHistory),
            ];
            named(text, &Site::ALL, &alias)
        };
        let position = |text: &str| {
            named(text, &Position::ALL, &[("utg", Position::Early), ("bu", Position::Button)])
        };
        let format =
            |text: &str| named(text, &["cash", "tournament"], &[]).map(|it| it == "tournament");
        let mut filter = Self {
            since: each("since", request.since.as_slice(), time)?.pop(),
            until: each("until", request.until.as_slice(), time)?.pop(),
            sites: each("site", &listed(&request.site), site)?,
            stakes: each("stakes", &listed(&request.stakes), stakes)?,
            game: request.game,
            is_tournament: each("format", request.format.as_slice(), format)?,
            table_sizes: each("table_size", &listed(&request.table_size), span)?,
            pots: each("pot", &listed(&request.pot), |text| named(text, &PotKind::ALL, &[]))?,
            positions: each("position", &listed(&request.position), position)?,
            hole_cards: request
                .hole_cards
                .as_deref()
                .map(|text| HoleCards::new(text, request.game, notes))
                .transpose()?,
            depths: each("depth", &listed(&request.depth), span)?,
            saw_flop: request.saw_flop,
            showdown: request.showdown,
            ..Self::default()
        };
        if let (Some(since), Some(until)) = (&filter.since, &filter.until) {
            ensure!(is_by(since, until), Value "until", "--until is before --since");
        }
        // Comparing with a request that has only the other fields keeps this right when a filter is added.
        let Request { player, alias, all_players, hand, .. } = request.clone();
        let plain = Request { player, alias, all_players, hand, ..Request::default() };
        filter.is_set = *request != plain;
        let Request { since, until, site, format, .. } = request.clone();
        filter.is_for_hands = *request != Request { since, until, site, format, ..plain };
        Ok(filter)
    }

    /// Whether it meets the conditions that are on the whole hand.
    pub fn admits_hand(&self, record: &Record, replay: &Replay) -> bool {
        let source = record.source.as_ref();
        let is_at_stakes = |&(small, big): &(Option<Chips>, Chips)| {
            big == record.big_blind && small.is_none_or(|it| it == record.small_blind())
        };
        self.admits_time(|| source?.time())
            && any(&self.sites, |&site| source.is_some_and(|it| it.site == site))
            && any(&self.stakes, is_at_stakes)
            && self.game.is_none_or(|game| game == record.game)
            && any(&self.is_tournament, |&is| {
                is == source.is_some_and(|it| it.tournament.is_some())
            })
            && any(&self.table_sizes, |sizes| sizes.contains(&(replay.net.len() as f64)))
            && any(&self.pots, |&pot| pot == replay.pot_kind())
    }

    /// Whether it meets those that are on a player.
    pub fn admits_seat(&self, record: &Record, replay: &Replay, seat: usize) -> bool {
        let is_held = |range: &HoleCards| {
            let hole = record.hole_cards(seat);
            hole.known().len() == hole.len() && range.contains(hole.known())
        };
        any(&self.positions, |&position| position == record.position(seat))
            && any(&self.depths, |depths| depths.contains(&record.stack_depth(seat)))
            && self.saw_flop.is_none_or(|did| did == replay.saw_flop(seat))
            && self.showdown.is_none_or(|did| did == replay.went_to_showdown(seat))
            && self.hole_cards.as_ref().is_none_or(is_held)
    }

    pub fn admits_tournament(&self, tournament: &Tournament) -> bool {
        !self.is_for_hands
            && self.admits_time(|| tournament.time())
            && any(&self.sites, |&site| site == tournament.site)
            && any(&self.is_tournament, |&is| is)
    }

    fn admits_time(&self, time: impl Fn() -> Option<String>) -> bool {
        self.since.as_ref().is_none_or(|since| time().is_some_and(|time| time >= *since))
            && self
                .until
                .as_ref()
                .is_none_or(|until| time().is_some_and(|time| is_by(&time, until)))
    }
}

impl HoleCards {
    fn new(text: &str, game: Option<Game>, notes: &mut Vec<String>) -> Result<Self, Error> {
        let (hands, game) = (Hands::Text(text.into()), game.unwrap_or_default());
        let range = if game.is_omaha() {
            let smaller =
                [4, 5].into_iter().filter_map(|cards| OmahaRange::parse(text, cards).ok());
            hands.omaha_range(6, notes).map(|six| Self::Omaha(smaller.chain([six]).collect()))
        } else {
            hands.range(game, notes).map(|range| Self::Two(range.into()))
        };
        range.map_err(|error| error.about("hole_cards"))
    }

    fn contains(&self, hand: CardSet) -> bool {
        match self {
            Self::Two(range) => hand.len() == 2 && range.contains(hand),
            Self::Omaha(ranges) => {
                ranges.iter().any(|it| it.hole_cards() == hand.len() && it.weight(hand) > 0.0)
            }
        }
    }
}

fn any<T>(conditions: &[T], is_met: impl FnMut(&T) -> bool) -> bool {
    conditions.is_empty() || conditions.iter().any(is_met)
}

/// Whether a time is no later than the end of `until`, which may be a whole day or month.
fn is_by(time: &str, until: &str) -> bool {
    time.get(..until.len()).unwrap_or(time) <= until
}

fn listed(texts: &[String]) -> Vec<String> {
    texts.iter().flat_map(|text| text.split(',')).map(Into::into).collect()
}

/// Reads the texts of an option. An error from `read` says what to write.
fn each<T>(
    field: &str,
    texts: &[String],
    read: impl Fn(&str) -> Result<T, String>,
) -> Result<Vec<T>, Error> {
    let refusal = |text, advice| {
        Error::new(ErrorKind::Value, format!("{} is not known: write {advice}", quote(text)))
            .about(field)
    };
    texts.iter().map(|text| read(text.trim()).map_err(|advice| refusal(text, advice))).collect()
}

/// The one of `all` that prints as this text, whatever its case and punctuation.
fn named<T: Copy + ToString>(text: &str, all: &[T], aliases: &[(&str, T)]) -> Result<T, String> {
    let plain = |text: &str| text.to_lowercase().replace([' ', '-'], "");
    let names = all.iter().map(|&it| (plain(&it.to_string()), it));
    let mut names = names.chain(aliases.iter().map(|&(name, it)| (name.into(), it)));
    let found = names.find(|(name, _)| *name == plain(text));
    found.map(|it| it.1).ok_or_else(|| format!("one of {}", joined(all.iter().copied(), ", ")))
}

/// The start of a time as it prints, so that times compare as text.
fn time(text: &str) -> Result<String, String> {
    let time = text.replace('/', "-").replace(' ', "T");
    let is_valid = [4, 7, 10, 16, 19].contains(&time.len())
        && DateTime::strptime("%Y-%m-%dT%H:%M:%S", time.clone() + &EARLIEST[time.len()..])
            .is_ok_and(|it| it.to_string().starts_with(&time));
    is_valid
        .then_some(time)
        .ok_or("a date such as 2026-03-14 or 2026-03, or a time such as 2026-03-14T20:30".into())
}

fn stakes(text: &str) -> Result<(Option<Chips>, Chips), String> {
    let amount = |text: &str| {
        let amount = text.trim_matches(['$', '€', '£', '¥', '₹', '₮', ' ']).parse().ok();
        amount
            .filter(|&it| it >= Chips::ZERO)
            .ok_or("the blinds, as in 0.05/0.1, or the big blind alone")
    };
    Ok(match text.split_once('/') {
        Some((small, big)) => (Some(amount(small)?), amount(big)?),
        None => (None, amount(text)?),
    })
}

fn span(text: &str) -> Result<RangeInclusive<f64>, String> {
    let number =
        |text: &str| text.trim().parse::<f64>().ok().filter(|it| it.is_finite() && *it >= 0.0);
    let ends = match (text.strip_suffix('+'), text.split_once('-')) {
        (Some(least), _) => number(least).map(|least| (least, f64::INFINITY)),
        (_, Some((least, most))) => number(least).zip(number(most)),
        // A stack is seldom a whole number of big blinds.
        _ => number(text).map(|it| (it - 0.5, (it + 0.5).next_down())),
    };
    let ends = ends.filter(|(least, most)| least <= most).map(|(least, most)| least..=most);
    ends.ok_or("a number such as 6, or a span such as 2-6 or 7+".into())
}

//! Reads one hand's TOML. Amounts are taken from their text, never through a float.

use toml::de::{DeTable, DeValue};

use super::notation::read_event;
use super::{LimitKind, RAKE_KEY, STUD_AND_DRAW_VARIANTS, VARIANTS, source_keys};
use crate::Game;
use crate::betting::{Chips, Limit, Setup};
use crate::history::RecordErrorKind::{self, Unreadable, UnsupportedGame};
use crate::history::record::{Place, Quote};
use crate::history::{Record, RecordError, Site, Source};

impl Record {
    /// Reads the text of a `.phh` file. For a `.phhs` file, see [`Reader`](crate::history::Reader).
    ///
    /// Comments and descriptive keys are skipped. An action that cannot be read becomes an
    /// [`Event::Unreadable`](crate::history::Event::Unreadable), so that errors come in the hand's order.
    pub fn from_phh(text: &str) -> Result<Self, RecordError> {
        Ok(read(&parse_toml(text, 1)?)?)
    }
}

/// Parses text that starts on this line of its file.
pub(super) fn parse_toml(text: &str, first_line: u64) -> Result<DeTable<'_>, RecordErrorKind> {
    let document = DeTable::parse(text).map_err(|error| {
        let before = text.bytes().take(error.span().map_or(0, |span| span.start));
        let line = first_line + before.filter(|&byte| byte == b'\n').count() as u64;
        Unreadable(format!("line {line} is not TOML: {}", error.message()))
    })?;
    Ok(document.into_inner())
}

/// Reads the hand under a document's one heading, be that `[2]`, `[[2]]` or `[day.2]`.
pub(super) fn read_under_heading(document: &DeTable<'_>) -> Result<Record, RecordErrorKind> {
    if document.values().filter(|value| value.get_ref().is_table()).count() > 1 {
        return Err(Unreadable(
            "a table within the hand belongs to another: \
             head each hand with its own number, as in [2]"
                .into(),
        ));
    }
    read(find_hand(document).unwrap_or(document))
}

/// The outermost table that has a `variant`. The TOML parser limits how deep that can be.
fn find_hand<'a>(table: &'a DeTable<'a>) -> Option<&'a DeTable<'a>> {
    if table.contains_key("variant") {
        return Some(table);
    }
    table.values().find_map(|value| match value.get_ref() {
        DeValue::Array(tables) => find_hand(tables.first()?.get_ref().as_table()?),
        value => find_hand(value.as_table()?),
    })
}

pub(super) fn read(hand: &DeTable<'_>) -> Result<Record, RecordErrorKind> {
    let keys = Keys(hand);
    let (game, limit) = keys.variant()?;
    let stacks = keys.required("starting_stacks", |value| list(value, stack))?;
    let seats = stacks.len();
    let forced_bets = |key| keys.by_seat(key, seats, amount)?.ok_or_else(|| missing(key));
    let setup = Setup::new([0; 0], limit)
        .stacks(stacks)
        .antes(forced_bets("antes")?)
        .blinds(forced_bets("blinds_or_straddles")?)
        .ante_trimming(keys.optional("ante_trimming_status", boolean)?.unwrap_or(false));
    let mut record = Record::new(game, setup);
    if let Some(players) = keys.by_seat("players", seats, text)? {
        record.players = players;
    }
    record.currency = keys.optional("currency", text)?.or(keys.optional("currency_symbol", text)?);

    let actions = keys.required("actions", |value| list(value, text))?;
    let (events, quotes) = (1..)
        .zip(actions)
        .filter_map(|(number, text)| {
            Some((read_event(&text, seats)?, Some(Quote { place: Place::Action(number), text })))
        })
        .unzip();
    record = record.with_quoted_events(events, quotes);
    if let Some(stacks) = keys.by_seat("finishing_stacks", seats, stack)? {
        record = record.with_finishing_stacks(stacks);
    }
    // Winnings can only confirm a rake, so a list that is not one amount a seat spoils no hand.
    if let Ok(Some(winnings)) = keys.by_seat("winnings", seats, amount) {
        record = record.with_winnings(winnings);
    }
    if let Some(rake) = keys.optional(RAKE_KEY, amount)? {
        record = record.with_rake(rake);
    }
    keys.add_source(&mut record)?;
    Ok(record)
}

struct Keys<'a>(&'a DeTable<'a>);

/// Reads a value, or says what was expected.
trait Reader<T>: Fn(&DeValue<'_>) -> Result<T, String> {}

impl<T, F: Fn(&DeValue<'_>) -> Result<T, String>> Reader<T> for F {}

impl Keys<'_> {
    fn variant(&self) -> Result<(Game, Limit), RecordErrorKind> {
        let code = self.required("variant", text)?;
        let Some(&(_, game, betting)) = VARIANTS.iter().find(|(known, ..)| *known == code) else {
            return Err(if STUD_AND_DRAW_VARIANTS.contains(&code.as_str()) {
                UnsupportedGame(code)
            } else {
                Unreadable(format!("{code:?} is not a variant: use NT, FT, PO, FO/8 or NS"))
            });
        };
        let limit = match betting {
            LimitKind::NoLimit => Limit::NoLimit { min_bet: self.required("min_bet", amount)? },
            LimitKind::PotLimit => Limit::PotLimit { min_bet: self.required("min_bet", amount)? },
            LimitKind::FixedLimit => Limit::FixedLimit {
                small_bet: self.required("small_bet", amount)?,
                big_bet: self.required("big_bet", amount)?,
                cap: None,
            },
        };
        Ok((game, limit))
    }

    /// Reads what [`Record::to_phh`] keeps of a site's hand.
    fn add_source(&self, record: &mut Record) -> Result<(), RecordErrorKind> {
        let site = |value: &DeValue<'_>| {
            let site = Site::ALL.into_iter().find(|site| value.as_str() == Some(site.name()));
            Ok(site.ok_or("expected the name of a site that riverrank reads")?)
        };
        let Some(site) = self.optional(source_keys::SITE, site)? else { return Ok(()) };
        let time = |value: &DeValue<'_>| text(value)?.parse().map_err(|_| "expected a time".into());
        let owner = self.optional(source_keys::OWNER, text)?;
        record.big_blind = self.required(source_keys::BIG_BLIND, |value| {
            Some(amount(value)?)
                .filter(|&blind| blind > Chips::ZERO)
                .ok_or("expected more than 0".into())
        })?;
        let aliases =
            self.by_seat(source_keys::ALIASES, record.seats(), |names| list(names, text))?;
        record.source = Some(Source {
            tournament: self.optional("event", text)?,
            owner: record.players.iter().position(|name| Some(name) == owner.as_ref()),
            time_zone: self.optional("time_zone_abbreviation", text)?,
            clock: self.optional(source_keys::TIME, time)?,
            small_blind: self.required(source_keys::SMALL_BLIND, amount)?,
            aliases: aliases.unwrap_or_default(),
            ..Source::new(site, self.required("hand", text)?)
        });
        Ok(())
    }

    fn optional<T>(&self, key: &str, read: impl Reader<T>) -> Result<Option<T>, RecordErrorKind> {
        let value = self.0.get(key).map(|value| read(value.get_ref()));
        value.transpose().map_err(|cause| Unreadable(format!("{key}: {cause}")))
    }

    fn required<T>(&self, key: &str, read: impl Reader<T>) -> Result<T, RecordErrorKind> {
        self.optional(key, read)?.ok_or_else(|| missing(key))
    }

    fn by_seat<T>(
        &self,
        key: &str,
        seats: usize,
        read: impl Reader<T>,
    ) -> Result<Option<Vec<T>>, RecordErrorKind> {
        match self.optional(key, |value| list(value, &read))? {
            Some(list) if list.len() != seats => Err(Unreadable(format!(
                "{key} has {} entries, but starting_stacks has {seats}",
                list.len()
            ))),
            list => Ok(list),
        }
    }
}

fn missing(key: &str) -> RecordErrorKind {
    Unreadable(format!("the key {key} is missing"))
}

fn list<T>(value: &DeValue<'_>, read: impl Reader<T>) -> Result<Vec<T>, String> {
    let items = value.as_array().ok_or("expected a list in brackets")?;
    items.iter().map(|item| read(item.get_ref())).collect()
}

fn boolean(value: &DeValue<'_>) -> Result<bool, String> {
    Ok(value.as_bool().ok_or("expected true or false")?)
}

fn text(value: &DeValue<'_>) -> Result<String, String> {
    Ok(value.as_str().ok_or("expected text in quotes")?.into())
}

fn amount(value: &DeValue<'_>) -> Result<Chips, String> {
    Ok(stack(value)?.ok_or("only a stack may be inf")?)
}

/// An amount, or `None` for `inf`.
fn stack(value: &DeValue<'_>) -> Result<Option<Chips>, String> {
    let digits = match value {
        DeValue::Integer(number) if number.radix() == 10 => number.as_str(),
        DeValue::Float(number) => number.as_str(),
        _ => return Err("expected a decimal number".into()),
    };
    (!matches!(digits, "inf" | "+inf"))
        .then(|| Chips::parse_rounding(digits).map_err(|error| error.to_string()))
        .transpose()
}

//! Reads one hand's TOML. Amounts are taken from their text, never through a float.

use toml::de::{DeTable, DeValue};

use super::notation::read_event;
use super::plain::{self, Entries, Value};
use super::{LimitKind, RAKE_KEY, STUD_AND_DRAW_VARIANTS, VARIANTS, source_keys};
use crate::Game;
use crate::betting::{Chips, Limit, Setup};
use crate::history::RecordErrorKind::{self, Unreadable, UnsupportedGame};
use crate::history::record::{Place, QuotedEvents};
use crate::history::{Record, RecordError, Site, Source};

impl Record {
    /// Reads the text of a `.phh` file. For a `.phhs` file, see [`Reader`](crate::history::Reader).
    ///
    /// Comments and descriptive keys are skipped. An action that cannot be read becomes an
    /// [`Event::Unreadable`](crate::history::Event::Unreadable), so that errors come in the hand's order.
    pub fn from_phh(text: &str) -> Result<Self, RecordError> {
        Ok(read_text(text, 1, false, |cause| cause)?)
    }
}

/// Reads a hand that starts on this line of its file. `not_toml` may add to the error for text that is not TOML.
pub(super) fn read_text(
    text: &str,
    first_line: u64,
    has_heading: bool,
    not_toml: impl FnOnce(String) -> String,
) -> Result<Record, RecordErrorKind> {
    if let Some(entries) = plain::read(text, has_heading) {
        return read(entries);
    }
    let document = parse_toml(text, first_line).map_err(|cause| Unreadable(not_toml(cause)))?;
    if has_heading { read_under_heading(&document) } else { read(plain::entries(&document)) }
}

fn parse_toml(text: &str, first_line: u64) -> Result<DeTable<'_>, String> {
    let document = DeTable::parse(text).map_err(|error| {
        let before = text.bytes().take(error.span().map_or(0, |span| span.start));
        let line = first_line + before.filter(|&byte| byte == b'\n').count() as u64;
        format!("line {line} is not TOML: {}", error.message())
    })?;
    Ok(document.into_inner())
}

/// Reads the hand under a document's one heading, be that `[2]`, `[[2]]` or `[day.2]`.
fn read_under_heading(document: &DeTable<'_>) -> Result<Record, RecordErrorKind> {
    if document.values().filter(|value| value.get_ref().is_table()).count() > 1 {
        return Err(Unreadable(
            "a table within the hand belongs to another: \
             head each hand with its own number, as in [2]"
                .into(),
        ));
    }
    read(plain::entries(find_hand(document).unwrap_or(document)))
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

fn read(hand: Entries<'_>) -> Result<Record, RecordErrorKind> {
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
    let mut record = match keys.by_seat("players", seats, text)? {
        Some(players) => Record::of_players(game, setup, players),
        None => Record::new(game, setup),
    };
    record.currency = keys.optional("currency", text)?.or(keys.optional("currency_symbol", text)?);

    record = record.with_quoted(keys.required("actions", |value| events(value, seats))?);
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

struct Keys<'a>(Entries<'a>);

/// Reads a value, or says what was expected.
trait Reader<T>: Fn(&Value<'_>) -> Result<T, String> {}

impl<T, F: Fn(&Value<'_>) -> Result<T, String>> Reader<T> for F {}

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
        let site = |value: &Value<'_>| {
            let site = Site::ALL.into_iter().find(|site| *value == Value::Text(site.name()));
            Ok(site.ok_or("expected the name of a site that riverrank reads")?)
        };
        let Some(site) = self.optional(source_keys::SITE, site)? else { return Ok(()) };
        let time = |value: &Value<'_>| text(value)?.parse().map_err(|_| "expected a time".into());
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
        let value = self.0.iter().find(|it| it.0 == key).map(|(_, value)| read(value));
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

fn items<'a>(value: &'a Value<'_>) -> Result<&'a [Value<'a>], String> {
    if let Value::List(items) = value {
        Ok(items)
    } else {
        Err("expected a list in brackets".into())
    }
}

fn list<T>(value: &Value<'_>, read: impl Reader<T>) -> Result<Vec<T>, String> {
    let mut list = Vec::with_capacity(items(value)?.len());
    for item in items(value)? {
        list.push(read(item)?);
    }
    Ok(list)
}

fn events(value: &Value<'_>, seats: usize) -> Result<QuotedEvents, String> {
    let mut events = QuotedEvents::with_capacity(items(value)?.len());
    for (number, action) in (1..).zip(items(value)?) {
        let text = borrowed_text(action)?;
        if let Some(event) = read_event(text, seats) {
            events.push(event, Some((Place::Action(number), text)));
        }
    }
    Ok(events)
}

fn boolean(value: &Value<'_>) -> Result<bool, String> {
    if let Value::Boolean(truth) = *value {
        Ok(truth)
    } else {
        Err("expected true or false".into())
    }
}

fn borrowed_text<'a>(value: &Value<'a>) -> Result<&'a str, String> {
    if let Value::Text(text) = *value { Ok(text) } else { Err("expected text in quotes".into()) }
}

fn text(value: &Value<'_>) -> Result<String, String> {
    borrowed_text(value).map(Into::into)
}

fn amount(value: &Value<'_>) -> Result<Chips, String> {
    Ok(stack(value)?.ok_or("only a stack may be inf")?)
}

/// An amount, or `None` for `inf`.
fn stack(value: &Value<'_>) -> Result<Option<Chips>, String> {
    let Value::Number(digits) = *value else { return Err("expected a decimal number".into()) };
    (!matches!(digits, "inf" | "+inf"))
        .then(|| Chips::parse_rounding(digits).map_err(|error| error.to_string()))
        .transpose()
}

//! Reads one hand's TOML. Amounts are taken from their text, never through a float.

use std::str::FromStr;

use toml::de::{DeTable, DeValue};

use super::HistoryError::{self, Skipped, Unreadable};
use crate::Game;
use crate::betting::{Chips, Limit, ParseChipsError, Setup};

/// One hand as it was written down, not yet checked against the rules.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The game.
    pub game: Game,
    /// Each seat's name, or `p1`, `p2` and so on if none is given.
    pub players: Vec<String>,
    /// The `currency`, or else the `currency_symbol`.
    pub currency: Option<String>,
    /// The big blind; in a game without one, the largest forced bet or else the smallest bet.
    pub big_blind: Chips,
    pub(super) setup: Setup,
    pub(super) actions: Vec<String>,
    pub(super) finishing_stacks: Option<Vec<Option<Chips>>>,
}

impl FromStr for Record {
    type Err = HistoryError;

    /// Reads the text of a `.phh` file. For a `.phhs` file, see [`Splitter`](super::Splitter).
    fn from_str(text: &str) -> Result<Self, HistoryError> {
        Self::parse(text, false, 1)
    }
}

impl Record {
    pub(super) fn parse(
        text: &str,
        has_heading: bool,
        first_line: u64,
    ) -> Result<Self, HistoryError> {
        let document = DeTable::parse(text).map_err(|error| {
            let before =
                &text.as_bytes()[..error.span().map_or(0, |span| span.start).min(text.len())];
            let line = first_line + before.iter().filter(|&&byte| byte == b'\n').count() as u64;
            Unreadable(format!("line {line} is not TOML: {}", error.message()))
        })?;
        let tables = document
            .get_ref()
            .iter()
            .filter(|_| has_heading)
            .filter_map(|(_, value)| value.get_ref().as_table());
        let tables: Vec<&DeTable<'_>> = tables.collect();
        if tables.len() > 1 {
            return Err(Unreadable("a table within the hand belongs to another: head each hand with its own number, as in [2]".into()));
        }
        Keys(tables.first().copied().unwrap_or(document.get_ref())).record()
    }
}

struct Keys<'a>(&'a DeTable<'a>);

type Reader<T> = fn(&DeValue<'_>) -> Result<T, String>;

impl Keys<'_> {
    fn record(&self) -> Result<Record, HistoryError> {
        let variant = self.required("variant", text)?;
        let min_bet = || self.required("min_bet", amount);
        let fixed = || {
            Ok::<_, HistoryError>(Limit::FixedLimit {
                small_bet: self.required("small_bet", amount)?,
                big_bet: self.required("big_bet", amount)?,
                cap: None,
            })
        };
        let (game, limit) = match variant.as_str() {
            "NT" => (Game::Holdem, Limit::NoLimit { min_bet: min_bet()? }),
            "NS" => (Game::ShortDeck, Limit::NoLimit { min_bet: min_bet()? }),
            "PO" => (Game::Omaha, Limit::PotLimit { min_bet: min_bet()? }),
            "FT" => (Game::Holdem, fixed()?),
            "FO/8" => (Game::OmahaHiLo, fixed()?),
            "F7S" | "F7S/8" | "FR" | "N2L1D" | "F2L3D" | "FB" => {
                return Err(Skipped(format!("{variant} is a stud or draw game")));
            }
            _ => {
                return Err(Unreadable(format!(
                    "{variant:?} is not a variant: use NT, FT, PO, FO/8 or NS"
                )));
            }
        };
        let stacks = self
            .list("starting_stacks", |value| or_unknown(value, str::parse))?
            .ok_or_else(|| missing("starting_stacks"))?;
        let seats = stacks.len();
        let [antes, blinds] = ["antes", "blinds_or_straddles"]
            .map(|key| self.by_seat(key, seats, amount)?.ok_or_else(|| missing(key)));
        let (antes, blinds) = (antes?, blinds?);
        let smallest_bet =
            self.optional("min_bet", amount)?.or(self.optional("small_bet", amount)?);
        let big_blinds = [blinds.get(1).copied(), blinds.iter().copied().max(), smallest_bet];
        let trimming = self.optional("ante_trimming_status", |value| {
            value.as_bool().ok_or("expected true or false".into())
        })?;
        Ok(Record {
            game,
            players: self
                .by_seat("players", seats, text)?
                .unwrap_or_else(|| (1..=seats).map(|seat| format!("p{seat}")).collect()),
            currency: self.optional("currency", text)?.or(self.optional("currency_symbol", text)?),
            big_blind: big_blinds
                .into_iter()
                .flatten()
                .find(|&blind| blind > Chips::ZERO)
                .unwrap_or(1.into()),
            setup: Setup::new([0; 0], limit)
                .stacks(stacks)
                .antes(antes)
                .blinds(blinds)
                .ante_trimming(trimming.unwrap_or(false)),
            actions: self.list("actions", text)?.ok_or_else(|| missing("actions"))?,
            finishing_stacks: self.by_seat("finishing_stacks", seats, |value| {
                or_unknown(value, Chips::parse_rounding)
            })?,
        })
    }

    fn optional<T>(
        &self,
        key: &str,
        read: impl Fn(&DeValue<'_>) -> Result<T, String>,
    ) -> Result<Option<T>, HistoryError> {
        self.0
            .get(key)
            .map(|value| {
                read(value.get_ref()).map_err(|cause| Unreadable(format!("{key}: {cause}")))
            })
            .transpose()
    }

    fn required<T>(&self, key: &str, read: Reader<T>) -> Result<T, HistoryError> {
        self.optional(key, read)?.ok_or_else(|| missing(key))
    }

    fn list<T>(&self, key: &str, read: Reader<T>) -> Result<Option<Vec<T>>, HistoryError> {
        self.optional(key, |value| {
            value
                .as_array()
                .ok_or("expected a list in brackets")?
                .iter()
                .map(|item| read(item.get_ref()))
                .collect()
        })
    }

    fn by_seat<T>(
        &self,
        key: &str,
        seats: usize,
        read: Reader<T>,
    ) -> Result<Option<Vec<T>>, HistoryError> {
        match self.list(key, read)? {
            Some(list) if list.len() != seats => Err(Unreadable(format!(
                "{key} has {} entries, but starting_stacks has {seats}",
                list.len()
            ))),
            list => Ok(list),
        }
    }
}

fn missing(key: &str) -> HistoryError {
    Unreadable(format!("the key {key} is missing"))
}

fn text(value: &DeValue<'_>) -> Result<String, String> {
    value.as_str().map(Into::into).ok_or("expected text in quotes".into())
}

fn amount(value: &DeValue<'_>) -> Result<Chips, String> {
    or_unknown(value, str::parse)?.ok_or("only a stack may be inf".into())
}

fn or_unknown(
    value: &DeValue<'_>,
    parse: fn(&str) -> Result<Chips, ParseChipsError>,
) -> Result<Option<Chips>, String> {
    let digits = match value {
        DeValue::Integer(number) if number.radix() == 10 => number.as_str(),
        DeValue::Float(number) => number.as_str(),
        _ => return Err("expected a decimal number".into()),
    };
    (!matches!(digits, "inf" | "+inf"))
        .then(|| parse(digits).map_err(|error| error.to_string()))
        .transpose()
}

//! The kinds of value that several requests have, as users write them.

use std::num::{IntErrorKind, ParseIntError};
use std::{fmt, str::FromStr};

use serde::de::{Error as _, Unexpected};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Value;
use crate::betting::Chips;
use crate::error::{Error, ensure, error};
use crate::text::{quote, run_together};
use crate::{Card, CardSet, parse_cards};

/// Distinct cards in the order given: text such as `AsKd`, or a list of card texts or numbers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Cards(pub Vec<Card>);

impl Cards {
    /// The same cards, in no order.
    pub fn set(&self) -> CardSet {
        self.0.iter().copied().collect()
    }

    fn distinct(cards: Vec<Card>) -> Result<Self, Error> {
        CardSet::distinct(cards.iter().copied())?;
        Ok(Self(cards))
    }
}

impl FromStr for Cards {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let cards = parse_cards(text).collect::<Result<_, _>>().map_err(Error::from);
        cards.and_then(Self::distinct).map_err(|error| error.at(quote(text)))
    }
}

impl fmt::Display for Cards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&run_together(&self.0))
    }
}

impl<'de> Deserialize<'de> for Cards {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let card = |item: Value| match item {
            Value::String(text) => {
                text.parse().map_err(|it| D::Error::custom(format!("{}: {it}", quote(&text))))
            }
            other => {
                other.clone().deserialize_into().ok().and_then(Card::from_index).ok_or_else(|| {
                    D::Error::invalid_value(
                        unexpected(&other),
                        &"a whole number from 0 to 51, or a card's text",
                    )
                })
            }
        };
        match Value::deserialize(deserializer)? {
            Value::String(text) => text.parse().map_err(D::Error::custom),
            Value::Seq(items) => {
                Self::distinct(items.into_iter().map(card).collect::<Result<_, _>>()?)
                    .map_err(D::Error::custom)
            }
            other => Err(D::Error::invalid_type(
                unexpected(&other),
                &"text such as \"AsKd\", or a list of cards",
            )),
        }
    }
}

pub(super) fn unexpected(value: &Value) -> Unexpected<'_> {
    match *value {
        Value::Bool(flag) => Unexpected::Bool(flag),
        Value::U64(number) => Unexpected::Unsigned(number),
        Value::I64(number) => Unexpected::Signed(number),
        Value::F64(number) => Unexpected::Float(number),
        Value::String(ref text) => Unexpected::Str(text),
        Value::Seq(_) => Unexpected::Seq,
        Value::Map(_) => Unexpected::Map,
        _ => Unexpected::Unit,
    }
}

/// Reads a number, or its text, exactly.
impl<'de> Deserialize<'de> for Chips {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match Value::deserialize(deserializer)? {
            Value::U64(whole) => whole.to_string().parse().map_err(D::Error::custom),
            Value::I64(whole) => whole.to_string().parse().map_err(D::Error::custom),
            Value::F64(number) => {
                Self::parse_rounding(&number.to_string()).map_err(D::Error::custom)
            }
            other => Err(D::Error::invalid_type(unexpected(&other), &"a number")),
        }
    }
}

/// A share, written as a percentage. The sign is needed, since 0.05 could mean either 5% or 0.05%.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Percent(pub f64);

const PERCENT: &str = "a percentage with its sign, such as 5%";

impl Percent {
    /// Reads a percentage above 0, whose sign may be left out.
    pub fn target(text: &str) -> Result<Self, Error> {
        let share = format!("{}%", text.trim().trim_end_matches('%')).parse().ok();
        let share = share.filter(|it: &Self| it.0 >= f64::MIN_POSITIVE);
        share.ok_or_else(|| error!(Value "target", "{} is not a target: write a percentage above 0, such as 0.1%", quote(text)))
    }

    /// Reads `60%` or `0.6`, as a share from 0 to 1.
    pub fn or_share(text: &str) -> Result<f64, Error> {
        let share = text.trim().parse().ok().or(text.parse().ok().map(|Self(share)| share));
        let advice =
            "write an equity from 0% to 100% with its sign, as in 60%, or a share, as in 0.6";
        share.filter(|it| (0.0..=1.0).contains(it)).ok_or_else(|| error!(Value, "{advice}"))
    }
}

impl FromStr for Percent {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let digits = text.trim().strip_suffix('%').or((text.parse() == Ok(0.0)).then_some(text));
        // Moving the point in the text is exact, where dividing by 100 is not.
        let moved =
            |digits: &str| format!("{}e-2", digits.trim().parse::<f64>().ok()?).parse().ok();
        digits
            .and_then(moved)
            .map(Self)
            .ok_or_else(|| error!(Value, "{} is not {PERCENT}", quote(text)))
    }
}

impl fmt::Display for Percent {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scientific = format!("{:.12e}", 100.0 * self.0);
        write!(f, "{}%", scientific.parse().unwrap_or(f64::NAN))
    }
}

impl<'de> Deserialize<'de> for Percent {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let value = Value::deserialize(deserializer)?;
        let percent = value.clone().deserialize_into::<String>().ok().map(|text| text.parse());
        let wrong_type = || D::Error::invalid_type(unexpected(&value), &PERCENT);
        percent.ok_or_else(wrong_type)?.map_err(D::Error::custom)
    }
}

macro_rules! serialize_as_text {
    ($($name:ty),*) => {$(
        impl Serialize for $name {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }
    )*};
}

serialize_as_text!(Cards, Percent, crate::postflop::Sizes, crate::postflop::Lock);

/// One text, or a list of them.
pub(super) fn texts<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    let text = |value| match value {
        Value::String(text) => Ok(text),
        other => Err(D::Error::invalid_type(unexpected(&other), &"text, or a list of texts")),
    };
    match Value::deserialize(deserializer)? {
        Value::Seq(items) => items.into_iter().map(text).collect(),
        one => Ok(vec![text(one)?]),
    }
}

/// The same, where a number stands for its text.
pub(super) fn words<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<String>, D::Error> {
    let text = |value| match value {
        Value::String(text) => Ok(text),
        number => {
            Chips::deserialize(serde_value::ValueDeserializer::new(number)).map(|it| it.to_string())
        }
    };
    match Value::deserialize(deserializer)? {
        Value::Seq(items) => items.into_iter().map(text).collect(),
        one => Ok(vec![text(one)?]),
    }
}

/// What each of those texts says.
pub(super) fn each_parsed<'de, D: Deserializer<'de>, T: FromStr<Err = Error>>(
    deserializer: D,
) -> Result<Vec<T>, D::Error> {
    texts(deserializer)?.iter().map(|text| text.parse().map_err(D::Error::custom)).collect()
}

/// Reads a whole number from 0 up.
pub fn whole<T: FromStr<Err = ParseIntError>>(text: &str) -> Result<T, Error> {
    let (number, quoted) = (text.trim().parse(), quote(text));
    let is_large =
        number.as_ref().is_err_and(|it: &ParseIntError| *it.kind() == IntErrorKind::PosOverflow);
    ensure!(!is_large, Value, "{quoted} is too large");
    ensure!(
        !text.parse::<f64>().is_ok_and(|it| it < 0.0),
        Value,
        "{quoted} is negative: write a whole number from 0 up"
    );
    number.map_err(|_| {
        error!(Value, "{quoted} is not a whole number: write digits alone, such as 1000")
    })
}

/// Lists the games in the program's help and completions, and takes their aliases too.
#[cfg(feature = "cli")]
#[derive(Clone)]
#[doc(hidden)]
pub struct GameParser;

#[cfg(feature = "cli")]
const _: () = {
    use clap::builder::{PossibleValue, TypedValueParser, ValueParserFactory};

    use crate::Game;

    impl ValueParserFactory for Game {
        type Parser = GameParser;

        fn value_parser() -> GameParser {
            GameParser
        }
    }

    impl TypedValueParser for GameParser {
        type Value = Game;

        fn parse_ref(
            &self,
            command: &clap::Command,
            arg: Option<&clap::Arg>,
            text: &std::ffi::OsStr,
        ) -> Result<Game, clap::Error> {
            Game::from_str.parse_ref(command, arg, text)
        }

        fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
            Some(Box::new(Game::ALL.iter().map(|game| PossibleValue::new(game.name()))))
        }
    }
};

//! Lists of stacks and prizes, as people write them.
//!
//! A comma may separate amounts, as in `70,30`, or group digits, as in `$1,250.50`. Where anything else
//! separates the amounts, it groups digits. Otherwise it separates, unless it looks as if it groups.

use std::convert::Infallible;
use std::str::FromStr;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::Value;
use crate::betting::Chips;
use crate::error::{Error, ensure, error};
use crate::text::{joined, quote};

const CURRENCIES: [char; 6] = ['$', '€', '£', '¥', '₹', '₽'];

/// A list such as `70,30`, `$1,250.50 $800`, `12.5k, 9k` or `50%,30%,20%`, or one amount on each line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Amounts(pub String);

/// The numbers of a list.
pub(super) struct List {
    pub numbers: Vec<f64>,
    pub is_percent: bool,
}

impl Amounts {
    pub(super) fn of(numbers: &[f64]) -> Self {
        Self(joined(numbers, "; "))
    }

    /// Reads the list of this `field`. One such as `8,15,100` is ambiguous, unless the numbers between
    /// its commas are `sure` to be meant.
    pub(super) fn read(&self, field: &str, sure: impl Fn(&[f64]) -> bool) -> Result<List, Error> {
        self.list(sure).map_err(|error| error.about(field))
    }

    pub(super) fn list(&self, sure: impl Fn(&[f64]) -> bool) -> Result<List, Error> {
        let mut text = self.0.replace(" %", "%");
        let signs: Vec<char> = CURRENCIES.into_iter().filter(|&it| text.contains(it)).collect();
        ensure!(signs.len() < 2, Value, "it mixes the currencies {}", joined(&signs, " and "));
        for sign in signs {
            text = text
                .replace(&format!(",{sign}"), &format!(";{sign}"))
                .replace(&format!("{sign},"), &format!("{sign};"));
        }
        let text = text.replace(", ", ";");
        let items: Vec<Vec<&str>> =
            text.split([';', '"', '\n', '\r']).map(words).filter(|it| !it.is_empty()).collect();
        if let Some(pair) = items.iter().find(|it| it.len() == 2) {
            let is_table = items.len() > 1 && items.iter().all(|it| it.len() <= 2);
            ensure!(
                !is_table,
                Value,
                "{} is ambiguous: it may be two amounts, one with a space in it, or a place and an amount. Write each amount alone, on its own line",
                quote(&pair.join(" "))
            );
        }
        let words = match &items.concat()[..] {
            [] => return Err(error!(Value, "the list is empty")),
            &[word] if word.contains(',') => split_at_commas(word, sure)?,
            words => words.to_vec(),
        };
        let percents = words.iter().filter(|word| word.ends_with('%')).count();
        ensure!(
            [0, words.len()].contains(&percents),
            Value,
            "it mixes percentages and amounts: write all of them one way"
        );
        Ok(List {
            numbers: words.into_iter().map(amount).collect::<Result<_, _>>()?,
            is_percent: percents > 0,
        })
    }
}

fn words(text: &str) -> Vec<&str> {
    let words = text.split_whitespace().map(|word| word.trim_matches(','));
    words.filter(|word| !word.trim_matches(CURRENCIES).is_empty()).collect()
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// The amounts of a list that has only commas.
fn split_at_commas(text: &str, sure: impl Fn(&[f64]) -> bool) -> Result<Vec<&str>, Error> {
    let (parts, has_currency): (Vec<&str>, _) =
        (text.split(',').collect(), text.contains(CURRENCIES));
    let has_zeros = |part: &&str| part.starts_with('0') && digits(part) > 1;
    let may_group = |pair: &[&str]| {
        let before = pair[0].trim_start_matches(CURRENCIES);
        let is_short = digits(before) == before.len() && before.len() < 3;
        digits(pair[1]) == 3 && (is_short || has_currency || has_zeros(&pair[1]))
    };
    let is_money = has_currency && (parts[0].chars().count() <= 3 || parts.iter().any(has_zeros));
    if amount(text).is_ok() && (is_money || parts[1..].iter().all(has_zeros)) {
        return Ok(vec![text]);
    }
    let is_sure = || {
        parts
            .iter()
            .map(|part| amount(part))
            .collect::<Result<Vec<_>, _>>()
            .is_ok_and(|it| sure(&it))
    };
    match parts.windows(2).find(|pair| may_group(pair)) {
        Some(pair) if !is_sure() => Err(error!(
            Value,
            "{} is ambiguous: the comma in {} may separate two amounts, or group the digits of one. Put spaces between the amounts, or leave out the commas within them",
            quote(text),
            quote(&pair.join(","))
        )),
        _ => Ok(parts),
    }
}

fn amount(word: &str) -> Result<f64, Error> {
    let unknown =
        || error!(Value, "{} is not an amount such as 1250, $1,250.50, 12.5k or 50%", quote(word));
    let plain = word.replacen(CURRENCIES, "", 1).to_lowercase();
    let suffix = [("k", 3), ("m", 6), ("%", 0), ("bb", 0), ("", 0)];
    let (number, power) =
        suffix.iter().find_map(|it| Some((plain.strip_suffix(it.0)?, it.1))).ok_or_else(unknown)?;
    let (whole, fraction) = number
        .trim_start_matches('-')
        .split_once('.')
        .unwrap_or((number.trim_start_matches('-'), ""));
    let groups: Vec<&str> = whole.split(',').collect();
    let is_grouped =
        (1..=3).contains(&groups[0].len()) && groups[1..].iter().all(|it| it.len() == 3);
    let is_padded = groups[0].starts_with('0') && whole.len() > 1;
    let are_digits = groups.iter().chain([&fraction]).all(|it| digits(it) == it.len());
    if !are_digits || is_padded || (groups.len() > 1 && !is_grouped) {
        return Err(unknown());
    }
    // In much of the world, 1.500 is fifteen hundred.
    let may_group =
        is_grouped && groups.len() == 1 && whole != "0" && fraction.len() == 3 && number == plain;
    ensure!(
        !(may_group && (fraction.ends_with('0') || word.contains(CURRENCIES))),
        Value,
        "{} is ambiguous: write {whole}{fraction}, or a decimal with another number of places",
        quote(word)
    );
    format!("{}e{power}", number.replace(',', "")).parse().map_err(|_| unknown())
}

impl FromStr for Amounts {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(Self(text.into()))
    }
}

/// Reads text, a number, or a list of either.
impl<'de> Deserialize<'de> for Amounts {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let item = |value: Value| match value {
            Value::String(text) => Ok(text),
            other => {
                other.clone().deserialize_into::<f64>().map(|it| it.to_string()).map_err(|_| {
                    D::Error::invalid_type(
                        super::values::unexpected(&other),
                        &"a list of numbers, or its text",
                    )
                })
            }
        };
        match Value::deserialize(deserializer)? {
            Value::Seq(items) => {
                Ok(Self(items.into_iter().map(item).collect::<Result<Vec<_>, _>>()?.join("; ")))
            }
            one => item(one).map(Self),
        }
    }
}

impl Serialize for Amounts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&self.0)
    }
}

/// The stacks of two players: one amount for both, or one for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Stacks(pub [Chips; 2]);

impl FromStr for Stacks {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if !text.trim().contains([',', ' ', ';']) {
            return Ok(Self([text.parse()?; 2]));
        }
        let List { numbers, is_percent } = Amounts(text.into()).list(|_| false)?;
        ensure!(
            numbers.len() <= 2 && !is_percent,
            Value,
            "give one stack for both players, or OOP's and IP's, as in 600,2400"
        );
        let [oop, ip] =
            [0, numbers.len() - 1].map(|at| Chips::parse_rounding(&numbers[at].to_string()));
        Ok(Self([oop?, ip?]))
    }
}

impl<'de> Deserialize<'de> for Stacks {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let chips =
            |value| Chips::deserialize(serde_value::ValueDeserializer::<D::Error>::new(value));
        match Value::deserialize(deserializer)? {
            Value::Seq(items) => match <[Value; 2]>::try_from(items) {
                Ok([oop, ip]) => Ok(Self([chips(oop)?, chips(ip)?])),
                Err(_) => {
                    Err(D::Error::custom("give one stack for both players, or a list of two"))
                }
            },
            one => Ok(Self([chips(one)?; 2])),
        }
    }
}

impl Serialize for Stacks {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self.0 {
            [oop, ip] if oop == ip => oop.serialize(serializer),
            both => both.serialize(serializer),
        }
    }
}

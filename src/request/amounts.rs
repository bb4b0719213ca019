//! Lists of stacks and prizes, as people write them.
//!
//! A comma may separate amounts, as in `70,30`, or group digits, as in `$1,250.50`. Where anything else
//! separates the amounts, it groups digits. In a list with only commas, they separate unless one looks as
//! if it groups: it has three digits after it, and a currency sign, a leading zero or a short number
//! beside it. Such a list is one amount if nothing else makes sense, as for `10,000`, and otherwise an error.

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

/// What is known of a list's commas from the rest of the question.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Commas {
    /// The amounts are big blinds, which have no thousands.
    Separate,
    /// They separate if that gives this many amounts.
    SeparateInto(usize),
    Unknown,
    /// The amounts are likely to be large, so even `125,500` may be one.
    MayGroup,
}

impl Amounts {
    pub(super) fn of(numbers: &[f64]) -> Self {
        Self(joined(numbers, "; "))
    }

    pub(super) fn read(&self, commas: Commas) -> Result<List, Error> {
        let text = self.with_plain_separators(commas)?;
        let mut lines: Vec<&str> = text.lines().filter(|line| !words(line).is_empty()).collect();
        if lines.len() > 1 && lines[0].chars().all(|it| it.is_alphabetic() || " ;".contains(it)) {
            // It is a column's heading.
            lines.remove(0);
        }
        check_shape(&lines)?;
        let words = match &lines.into_iter().flat_map(words).collect::<Vec<_>>()[..] {
            [] => return Err(error!(Value, "the list is empty")),
            &[word] if word.contains(',') => split_at_commas(word, commas)?,
            words => words.to_vec(),
        };
        let percents = words.iter().filter(|word| word.ends_with('%')).count();
        ensure!(
            [0, words.len()].contains(&percents),
            Value,
            "it mixes percentages and amounts: write all of them one way"
        );
        let numbers: Vec<f64> = words.iter().map(|word| amount(word)).collect::<Result<_, _>>()?;
        let has_hundreds =
            numbers.iter().any(|&it| it.fract() == 0.0 && (100.0..1000.0).contains(&it));
        if let Some(word) = words
            .iter()
            .find(|it| commas != Commas::Separate && may_group_by_point(it, has_hundreds))
        {
            return Err(error!(
                Value,
                "{} is ambiguous: write {}, or a decimal with another number of places",
                quote(word),
                word.replace('.', "")
            ));
        }
        Ok(List { numbers, is_percent: percents > 0 })
    }

    /// The text with `;` for whatever surely separates amounts, spaces and line endings aside.
    fn with_plain_separators(&self, commas: Commas) -> Result<String, Error> {
        // A narrow no-break space only ever groups digits.
        let mut text = self.0.replace('\u{202F}', "").replace(" %", "%").replace(['"', '/'], ";");
        let signs: Vec<char> = CURRENCIES.into_iter().filter(|&it| text.contains(it)).collect();
        ensure!(signs.len() < 2, Value, "it mixes the currencies {}", joined(&signs, " and "));
        for sign in signs {
            text = text
                .replace(&format!(",{sign}"), &format!(";{sign}"))
                .replace(&format!("{sign},"), &format!("{sign};"));
        }
        ensure!(!text.contains(",,"), Value, "an amount is missing between two commas");
        Ok(text.replace(if commas == Commas::Separate { "," } else { ", " }, ";"))
    }
}

/// Refuses a table, and amounts whose digits may be grouped by spaces.
fn check_shape(lines: &[&str]) -> Result<(), Error> {
    /// With more on each line, it is a list that was wrapped.
    const COLUMNS: usize = 4;
    let advice = "Write each amount alone, on its own line";
    if let [first, _, ..] = lines {
        let columns = words(first).len();
        let is_table =
            (2..=COLUMNS).contains(&columns) && lines.iter().all(|it| words(it).len() == columns);
        ensure!(
            !is_table,
            Value,
            "{} is ambiguous: it may be {columns} amounts, or a row of a table, such as a place and an amount. {advice}",
            quote(&words(first).join(" "))
        );
    }
    let items: Vec<_> =
        lines.iter().flat_map(|it| it.split(';')).map(words).filter(|it| !it.is_empty()).collect();
    let is_spaced = |it: &&Vec<&str>| {
        items.len() > 1 && it.len() == 2 && it[0].len() <= 3 && digits(it[1]) == 3
    };
    let Some(item) = items.iter().find(is_spaced) else { return Ok(()) };
    Err(error!(
        Value,
        "{} is ambiguous: it may be two amounts, or one with a space in it. {advice}",
        quote(&item.join(" "))
    ))
}

/// In much of the world 1.500 is fifteen hundred. Three places are taken as decimals only with no hint
/// of that: a last zero, a currency, or other amounts that are in the hundreds.
fn may_group_by_point(word: &str, has_hundreds: bool) -> bool {
    let Some((whole, places)) = word.trim_matches(CURRENCIES).split_once('.') else { return false };
    let has_shape =
        (1..=3).contains(&whole.len()) && whole != "0" && places.len() == 3 && digits(places) == 3;
    has_shape && (places.ends_with('0') || word.contains(CURRENCIES) || has_hundreds)
}

fn words(text: &str) -> Vec<&str> {
    let words =
        text.split(|it: char| it.is_whitespace() || it == ';').map(|word| word.trim_matches(','));
    words.filter(|word| !word.trim_matches(CURRENCIES).is_empty()).collect()
}

fn digits(text: &str) -> usize {
    text.bytes().take_while(u8::is_ascii_digit).count()
}

/// The amounts of a list that has only commas.
fn split_at_commas(text: &str, commas: Commas) -> Result<Vec<&str>, Error> {
    let (parts, has_currency): (Vec<&str>, _) =
        (text.split(',').collect(), text.contains(CURRENCIES));
    let has_zeros = |part: &&str| part.starts_with('0') && digits(part) > 1;
    let is_short = |part: &str| {
        let number = part.trim_start_matches(CURRENCIES);
        digits(number) == number.len()
            && number.len() < if commas == Commas::MayGroup { 4 } else { 3 }
    };
    let may_group = |pair: &[&str]| {
        digits(pair[1]) == 3 && (is_short(pair[0]) || has_currency || has_zeros(&pair[1]))
    };
    // `$1,250,500` is one amount, but `$500,300,200` may be three prizes.
    let is_money = has_currency && (is_short(parts[0]) || parts.iter().any(has_zeros));
    if amount(text).is_ok() && (is_money || parts[1..].iter().all(has_zeros)) {
        return Ok(vec![text]);
    }
    match parts.windows(2).find(|pair| may_group(pair)) {
        Some(pair) if commas != Commas::SeparateInto(parts.len()) => Err(error!(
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
        if text.trim().parse::<f64>().is_ok() {
            return Ok(Self([text.parse()?; 2]));
        }
        let List { numbers, is_percent } = Amounts(text.into()).read(Commas::Unknown)?;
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

//! Splits range text into terms, and reads their weights. Nothing is dropped or guessed at.

use std::str::FromStr;

use super::{Range, term};
use crate::{CardError, CardSet};

/// Some range text has no meaning, or more than one. The message says what to write instead.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{term:?}: {cause}")]
pub struct RangeError {
    term: String,
    cause: String,
    line: usize,
}

impl RangeError {
    pub(super) fn new(term: &str, cause: impl Into<String>) -> Self {
        Self { term: term.chars().take(60).collect(), cause: cause.into(), line: 1 }
    }

    /// The line of the text that the fault is on, from 1.
    pub fn line(&self) -> usize {
        self.line
    }
}

impl FromStr for Range {
    type Err = RangeError;

    fn from_str(text: &str) -> Result<Self, RangeError> {
        Self::parse_in(text, CardSet::DECK)
    }
}

impl Range {
    /// Reads a range of hands from `deck`, which runs from some rank up to the ace.
    pub(crate) fn parse_in(text: &str, deck: CardSet) -> Result<Self, RangeError> {
        let mut reader = Reader { range: Self::empty(), deck, group: None, terms: 0 };
        let mut opened_on = 1;
        match text.parse::<CardSet>() {
            Ok(hand) if hand.len() == 2 => reader.term(&hand.to_string())?,
            Err(error @ CardError::Repeated(_)) if crate::parse_cards(text).count() == 2 => {
                return Err(RangeError::new(text.trim(), error.to_string()));
            }
            _ => {
                for (line, text) in (1..).zip(text.lines()) {
                    let was_open = reader.group.clone();
                    reader.line(text).map_err(|error| RangeError { line, ..error })?;
                    if reader.group != was_open {
                        opened_on = line;
                    }
                }
            }
        }
        match reader.group {
            Some((tag, _)) => Err(RangeError {
                line: opened_on,
                ..RangeError::new(&format!("[{tag}]"), format!("it is never closed: add [/{tag}]"))
            }),
            None if reader.terms == 0 => Err(RangeError::new(text.trim(), "the range is empty")),
            None => Ok(reader.range),
        }
    }
}

struct Reader {
    range: Range,
    deck: CardSet,
    /// The open `[50]`: its text and its weight.
    group: Option<(String, f64)>,
    terms: usize,
}

impl Reader {
    fn line(&mut self, line: &str) -> Result<(), RangeError> {
        let line = close_up(line);
        let mut rest = line.as_str();
        loop {
            rest = rest.trim_start_matches(is_separator);
            let end = match rest.chars().next() {
                None => return Ok(()),
                Some('[') => rest.find(']').map_or(rest.len(), |close| close + 1),
                Some(_) => {
                    rest.find(|letter| is_separator(letter) || letter == '[').unwrap_or(rest.len())
                }
            };
            let (token, after) = rest.split_at(end);
            refuse_decimal_comma(token, after)?;
            if token.starts_with('[') {
                self.tag(token)?
            } else {
                self.term(token)?
            }
            rest = after;
        }
    }

    fn tag(&mut self, token: &str) -> Result<(), RangeError> {
        let fault = |cause: &str| RangeError::new(token, cause);
        let inner = token[1..].strip_suffix(']').unwrap_or_default();
        let number = inner.strip_prefix('/').unwrap_or(inner);
        if number.trim_end_matches('%').parse::<f64>().is_err() {
            return Err(fault("brackets give a weight in percent, as in [50]AKs,AQs[/50]"));
        }
        let weight = weight('@', number).map_err(|cause| fault(&cause))?;
        match (token.starts_with("[/"), self.group.take()) {
            (false, None) => self.group = Some((number.into(), weight)),
            (true, Some((_, open))) if open == weight => {}
            (_, Some((tag, _))) => {
                return Err(fault(&format!("[{tag}] is still open: close it with [/{tag}]")));
            }
            (true, None) => return Err(fault("it closes a weight that was never opened")),
        }
        Ok(())
    }

    fn term(&mut self, token: &str) -> Result<(), RangeError> {
        let fault = |cause: String| RangeError::new(token, cause);
        let (hands, weight) = match (token.find([':', '@']), &self.group) {
            (None, group) => (token, group.as_ref().map_or(1.0, |group| group.1)),
            (Some(at), None) => (
                &token[..at],
                weight(char::from(token.as_bytes()[at]), &token[at + 1..]).map_err(fault)?,
            ),
            (Some(_), Some((tag, _))) => {
                return Err(fault(format!(
                    "it has its own weight within [{tag}]: keep one of the two"
                )));
            }
        };
        term::combos(hands, self.deck)
            .map_err(fault)?
            .into_iter()
            .for_each(|combo| self.range.set(combo, weight));
        self.terms += 1;
        Ok(())
    }
}

fn is_separator(letter: char) -> bool {
    letter.is_whitespace() || matches!(letter, ',' | ';' | '"' | '\'' | '“' | '”')
}

/// Takes out the spaces around the marks that join parts of a term.
fn close_up(line: &str) -> String {
    let (mut closed, mut after_lone_dash) = (String::with_capacity(line.len()), false);
    for word in line.replace(['–', '—'], "-").split_whitespace() {
        // A dash that leans one way, as in "AA -22", may be a minus, so it stays apart.
        let joins = closed.ends_with([':', '@'])
            || after_lone_dash
            || word == "-"
            || word.starts_with([':', '@', '%']);
        after_lone_dash = word == "-";
        if !joins {
            closed.push(' ');
        }
        closed.push_str(word);
    }
    closed
}

/// `AKs:0,75` could be a weight of three quarters, or no AKs and every 75; so could `AKs@37,55`.
fn refuse_decimal_comma(token: &str, after: &str) -> Result<(), RangeError> {
    let next = after
        .strip_prefix(',')
        .and_then(|after| after.split(is_separator).next())
        .unwrap_or_default();
    let digits = next.trim_end_matches('%');
    let is_digits = |text: &str| !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit());
    let is_pair = matches!(digits.as_bytes(), [first, second] if first == second);
    let in_doubt = token.ends_with(":0")
        || is_digits(token) && next.ends_with('%')
        || token
            .split_once('@')
            .is_some_and(|(_, number)| is_digits(number) && number != "100" && !is_pair);
    if in_doubt && is_digits(digits) {
        let cause = format!("write {token}.{next} for a decimal, or put a space after the comma");
        return Err(RangeError::new(&format!("{token},{next}"), cause));
    }
    Ok(())
}

/// Reads what follows `:` (a share) or `@` (a percentage).
fn weight(mark: char, text: &str) -> Result<f64, String> {
    let digits = text.strip_suffix('%').unwrap_or(text);
    let number =
        digits.parse::<f64>().ok().filter(|number| number.is_finite() && number.is_sign_positive());
    let number = number.ok_or("a weight is a number, as in AKs:0.5 or AKs@50")?;
    // Moving the point in the text is exact, where a division would leave 0.33299999999999996.
    let share = format!("{digits}e-2").parse().unwrap_or(number / 100.0);
    let marked_as_percent = digits != text;
    match mark {
        _ if number > 100.0 => Err("a weight is at most 1, or 100 in percent".into()),
        ':' if !marked_as_percent && number > 1.0 => {
            Err(format!("a weight after a colon is from 0 to 1: write :{share} or @{number}"))
        }
        ':' if !marked_as_percent => Ok(number),
        _ if !marked_as_percent && number > 0.0 && number <= 1.0 => Err(format!(
            "this weight is in percent, but looks like a share: write :{number} for a share, or :{number}% for a percentage"
        )),
        _ => Ok(share),
    }
}

//! Reads an Omaha range's text into expressions, by recursive descent.
//!
//! ```text
//! range  = chain ["@" weight] {"," chain ["@" weight]}
//! chain  = atom {":" atom | "!" atom | macro}
//! atom   = "(" chain {"," chain} ")" | macro | percentage | rows
//! ```
//!
//! A line break between two chains counts as a comma.

use std::ops;

use super::order;
use super::row::{self, ANY_RANK, Pattern, Row, Rows, SuitPattern};
use crate::CardSet;
use crate::range::error::{Problem, RangeError, RangeErrorKind::*};
use crate::range::weight::Number;

/// Far more than people write, and small enough to keep the parser's stack and memory small.
const MAX_BYTES: usize = 100_000;
const MAX_NESTING: usize = 32;

/// The percentages that are common weights, besides the multiples of five.
const THIRDS: [u8; 3] = [33, 66, 67];

/// Each macro for a whole hand, whether it keeps or removes the hands of its row, and that row.
const MACROS: [(&str, Filter, &str); 6] = [
    ("ds", Filter::Keep, "xxyy"),
    ("ss", Filter::Keep, "xxyz"),
    ("np", Filter::Remove, "RR"),
    ("op", Filter::Keep, "RRON"),
    ("tp", Filter::Keep, "RROO"),
    ("nt", Filter::Remove, "RRR"),
];

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Filter {
    Keep,
    Remove,
}

pub(super) enum Expression {
    /// Sorted, so that equal patterns are neighbours.
    Row(Row),
    Percentiles(ops::Range<f64>),
    Union(Vec<Expression>),
    /// Every hand, narrowed by each filter in turn.
    Chain(Vec<(Filter, Expression)>),
}

pub(super) struct Weighted {
    pub hands: Expression,
    pub weight: f64,
}

pub(super) fn read(text: &str, hole_cards: usize) -> Result<Vec<Weighted>, RangeError> {
    let at_whole = |problem: Problem| problem.at(text, 0..text.len());
    if text.len() > MAX_BYTES {
        let message = format!("an Omaha range has at most {MAX_BYTES} bytes: use wider patterns");
        return Err(at_whole(Limit.because(message)));
    }
    if text.trim().is_empty() {
        return Err(at_whole(Empty.because("write a range, such as AA, or * for every hand")));
    }
    match as_hand(text) {
        Some(hand) if hand.len() == hole_cards || !has_operator(text) => {
            let hands = rows(&hand.to_string(), hole_cards).map_err(at_whole)?;
            return Ok(vec![Weighted { hands, weight: 1.0 }]);
        }
        Some(hand) => {
            return Err(at_whole(Ambiguous.because(format!(
                "this may be one hand of {} cards, or several terms: write {hand} for the hand, or *:({}) for the terms",
                hand.len(),
                on_one_line(text)
            ))));
        }
        None => {}
    }
    let mut parser = Parser { text, at: 0, hole_cards, nesting: 0 };
    let parts = parser.list(|parser| {
        let hands = parser.chain()?;
        Ok(Weighted { hands, weight: parser.weight()? })
    })?;
    if parser.next_letter().is_some() {
        return Err(parser.unexpected());
    }
    Ok(parts)
}

/// The hand, if the text is four to six cards, however they are spelt or separated.
pub(crate) fn as_hand(text: &str) -> Option<CardSet> {
    let hand = text.parse::<CardSet>().ok()?;
    // "AsKs,QdJd" is four cards, but it is written as two terms.
    let is_list = text.contains([',', ';']) && text.parse::<crate::range::Range>().is_ok();
    (crate::Game::Omaha.hole_cards().contains(&hand.len()) && !is_list).then_some(hand)
}

/// Whether something between the cards of a hand has a meaning in a range too.
fn has_operator(cards: &str) -> bool {
    on_one_line(cards).contains([',', '-'])
}

/// The terms, separated by commas alone.
fn on_one_line(text: &str) -> String {
    let terms = text.split([',', '\n', '\r']).map(str::trim).filter(|term| !term.is_empty());
    terms.collect::<Vec<_>>().join(",")
}

/// A sentence for the user, if the text is only cards and may not mean what its writer expects.
///
/// Two cards are read as a range, and four to six as one hand, even with commas or dashes between
/// them. `hole_cards` is the size of a hand, if that is set.
///
/// ```
/// use riverrank::range::omaha::note;
///
/// assert!(note("AsAh-QsQh", None).is_some_and(|note| note.contains("one hand")));
/// assert_eq!(note("AsAhQsQh", None), None);
/// ```
pub fn note(text: &str, hole_cards: Option<usize>) -> Option<String> {
    let cards = text.parse::<CardSet>().ok()?;
    let is_range = |text: &str| read(text, *crate::Game::Omaha.hole_cards().start()).is_ok();
    if !has_operator(text) {
        let missing = hole_cards.unwrap_or(4).saturating_sub(cards.len());
        let (count, any) = (cards.len(), "*".repeat(missing));
        return (count >= 2 && missing > 0 && is_range(text)).then(|| format!(
            "{cards} is only {count} cards, so it is read as every Omaha hand that has them: write {cards}{any} for that, or all the cards of one hand"
        ));
    }
    let hand = as_hand(text).filter(|hand| hole_cards.is_none_or(|size| size == hand.len()))?;
    let range = format!("*:({})", on_one_line(text));
    is_range(&range).then(|| {
        format!("these cards are read as one hand: write {hand} for that, or {range} for a range")
    })
}

#[derive(Clone)]
struct Parser<'a> {
    text: &'a str,
    at: usize,
    hole_cards: usize,
    nesting: usize,
}

impl<'a> Parser<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    /// Skips white space, and looks at what follows.
    fn next_letter(&mut self) -> Option<char> {
        self.at = self.text.len() - self.rest().trim_start().len();
        self.rest().chars().next()
    }

    fn skip(&mut self, letter: char) -> bool {
        let is_next = self.next_letter() == Some(letter);
        self.at += usize::from(is_next);
        is_next
    }

    fn follows_line_break(&self) -> bool {
        let before = &self.text[..self.at];
        before[before.trim_end().len()..].contains(['\n', '\r'])
    }

    /// Items separated by commas or line breaks. A comma may follow the last.
    fn list<T>(
        &mut self,
        item: impl Fn(&mut Self) -> Result<T, RangeError>,
    ) -> Result<Vec<T>, RangeError> {
        let mut items = vec![item(self)?];
        while (self.skip(',') || self.follows_line_break())
            && !matches!(self.next_letter(), None | Some(')'))
        {
            items.push(item(self)?);
        }
        Ok(items)
    }

    fn chain(&mut self) -> Result<Expression, RangeError> {
        let mut filters = vec![(Filter::Keep, self.atom()?)];
        loop {
            self.refuse_weight_after_colon()?;
            let filter = if self.skip('!') {
                Filter::Remove
            } else if self.skip(':')
                || macro_at(self.rest()).is_some() && !self.follows_line_break()
            {
                Filter::Keep
            } else {
                return Ok(Expression::Chain(filters));
            };
            filters.push((filter, self.atom()?));
        }
    }

    /// Other tools write a weight as in `AA:75`. So a term may not end in a colon and a round
    /// number, though one such as `AA:22` may, as it is seldom a weight.
    fn refuse_weight_after_colon(&self) -> Result<(), RangeError> {
        let mut ahead = self.clone();
        if !ahead.skip(':') {
            return Ok(());
        }
        let start = ahead.at - 1;
        ahead.next_letter();
        let (word, end) = (ahead.word(), ahead.at);
        let is_last =
            matches!(ahead.next_letter(), None | Some(',' | ')')) || ahead.follows_line_break();
        let is_round =
            |percent: u8| percent <= 100 && percent.is_multiple_of(5) || THIRDS.contains(&percent);
        if !(is_last && word.parse().is_ok_and(is_round)) {
            return Ok(());
        }
        let problem = match row::read(word, self.hole_cards) {
            Ok(_) => Ambiguous.because(format!(
                "this may be a weight, or ranks: write @{word} for the weight, or :({word}) for hands that also have those ranks"
            )),
            Err(_) => Syntax.because(format!("a colon means and: write @{word} for a weight")),
        };
        Err(problem.at(self.text, start..end))
    }

    fn atom(&mut self) -> Result<Expression, RangeError> {
        self.next_letter();
        let start = self.at;
        let expression = if self.skip('(') {
            return self.parentheses(start);
        } else if let Some(name) = macro_at(self.rest()) {
            self.at += "$".len() + name.len();
            expand(name, self.hole_cards)
        } else {
            match self.word() {
                "" => return Err(self.missing_term()),
                word if word.starts_with(|first: char| first.is_ascii_digit() || first == '.')
                    && word.ends_with('%') =>
                {
                    percentiles(word, self.hole_cards)
                }
                word if ["random", "any"].iter().any(|all| word.eq_ignore_ascii_case(all)) => {
                    rows("*", self.hole_cards)
                }
                word => rows(word, self.hole_cards),
            }
        };
        expression.map_err(|problem| problem.at(self.text, start..self.at))
    }

    fn parentheses(&mut self, start: usize) -> Result<Expression, RangeError> {
        if self.nesting == MAX_NESTING {
            let message = format!("parentheses nest at most {MAX_NESTING} deep: remove some");
            return Err(Limit.because(message).at(self.text, start..self.at));
        }
        self.nesting += 1;
        let chains = self.list(Self::chain)?;
        self.nesting -= 1;
        match self.next_letter() {
            None => {
                Err(Syntax.because("this ( is never closed: add a )").at(self.text, start..self.at))
            }
            _ if self.skip(')') => Ok(Expression::Union(chains)),
            _ => Err(self.unexpected()),
        }
    }

    /// Takes the text up to the next operator, macro or white space that is outside brackets.
    fn word(&mut self) -> &'a str {
        let (rest, mut in_brackets) = (self.rest(), false);
        let ends_word = |&(at, letter): &(usize, char)| {
            in_brackets = letter == '[' || in_brackets && letter != ']';
            let is_operator = ",:!()@".contains(letter) || macro_at(&rest[at..]).is_some();
            !in_brackets && (is_operator || letter.is_whitespace())
        };
        let length = rest.char_indices().find(ends_word).map_or(rest.len(), |(at, _)| at);
        self.at += length;
        &rest[..length]
    }

    fn weight(&mut self) -> Result<f64, RangeError> {
        if !self.skip('@') {
            return Ok(1.0);
        }
        let start = self.at - 1;
        self.next_letter();
        let word = self.word();
        let weight = match Number::parse(word) {
            Ok(number) if number.could_be_a_fraction() => Err(Ambiguous.because(format!(
                "a weight is in percent, but this looks like a fraction: write @{word}% if it is meant, or as in @50 for one half"
            ))),
            number => number.and_then(Number::percent).map_err(|_| {
                Weight.because("a weight is a percentage from 0 to 100, as in AA@50")
            }),
        };
        weight.map_err(|problem| problem.at(self.text, start..self.at))
    }

    fn missing_term(&self) -> RangeError {
        let message = match self.rest().chars().next() {
            Some('!') => "! needs hands before it, as in *!AA or 20%!AA",
            _ => "a term is missing: write one such as AA, or * for every hand",
        };
        // With no text left, the operator that lacks a term is at fault.
        let start = if self.rest().is_empty() { self.text.trim_end().len() - 1 } else { self.at };
        Syntax.because(message).at(self.text, start..self.text.len())
    }

    /// The error for text that follows a whole term.
    fn unexpected(&mut self) -> RangeError {
        let start = self.at;
        let problem = match self.next_letter() {
            Some(')') => Syntax.because("this ) has no ( before it: remove it"),
            Some('@' | ':' | '!') => Weight.because(
                "a weight comes last, once, and outside parentheses, as in AA$ds@50 or (AA,KK)@50",
            ),
            _ => Syntax.because(
                "an operator is missing before this: write , for or, : for and, and no spaces within a term",
            ),
        };
        if self.word().is_empty() {
            self.at += 1;
        }
        problem.at(self.text, start..self.at)
    }
}

/// The name of the macro for a whole hand with which the text starts.
fn macro_at(text: &str) -> Option<&str> {
    let name = text.strip_prefix('$')?.get(..2)?;
    MACROS.iter().any(|(known, ..)| known.eq_ignore_ascii_case(name)).then_some(name)
}

fn expand(name: &str, hole_cards: usize) -> Result<Expression, Problem> {
    let named = MACROS.iter().filter(|(known, ..)| known.eq_ignore_ascii_case(name));
    let filters = named.map(|&(_, filter, row)| Ok((filter, rows(row, hole_cards)?)));
    filters.collect::<Result<_, _>>().map(Expression::Chain)
}

fn rows(term: &str, hole_cards: usize) -> Result<Expression, Problem> {
    let Rows { rows, suffix } = row::read(term, hole_cards)?;
    let wild = Pattern { rank: ANY_RANK, suit: SuitPattern::Any };
    let simplified = |mut row: Row| {
        row.retain(|&pattern| pattern != wild);
        // Named ranks come first, as they rule out the most hands.
        row.sort();
        Expression::Row(row)
    };
    let union = Expression::Union(rows.into_iter().map(simplified).collect());
    let Some(suffix) = suffix else { return Ok(union) };
    Ok(Expression::Chain(vec![(Filter::Keep, union), (Filter::Keep, expand(suffix, hole_cards)?)]))
}

/// Reads `15%`, or `5%-15%`, which is the hands in `15%` that are not in `5%`.
fn percentiles(term: &str, hole_cards: usize) -> Result<Expression, Problem> {
    if hole_cards != order::HOLE_CARDS {
        let message =
            "percentages follow the order of four-card hands: name the hands, as in AA,KK";
        return Err(NotInGame.because(message));
    }
    let percent = |text: &str| match text.strip_suffix('%').unwrap_or(text).parse::<f64>() {
        Ok(percent) if (0.0..=100.0).contains(&percent) => Ok(percent),
        _ => Err(Weight.because("a share of hands is from 0% to 100%, as in 15% or 5%-15%")),
    };
    let (from, to) = term.split_once('-').unwrap_or(("0", term));
    let (from, to) = (percent(from)?, percent(to)?);
    Ok(Expression::Percentiles(from.min(to)..from.max(to)))
}

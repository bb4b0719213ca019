//! Node locking: a strategy that the user fixes at one decision.

use std::{fmt, str::FromStr};

use super::Line;
use super::line::{Step, items};
use crate::error::{Error, ensure, error, quoted};
use crate::range::Range;
use crate::text::joined;

/// Percentages may miss 100 by this much, so that thirds can be written as 33.3%.
const SUM_TOLERANCE: f64 = 0.11;

/// A fixed strategy at one decision, for all of the player's combos or for some.
///
/// It is written `LINE => ACTIONS for RANGE`, as in `check, bet 73 => fold 25%, call 75% for QQ,JJ`.
/// Without a line it is at the first decision, and without a range it is for every combo. A single
/// action needs no percentage.
#[derive(Clone, Debug, PartialEq)]
pub struct Lock {
    pub(crate) line: Line,
    /// Each action with its percentage.
    pub(super) mix: Vec<(Step, f64)>,
    pub(crate) combos: Option<Range>,
}

impl Lock {
    /// The same lock for these combos alone, whatever their weights.
    #[must_use]
    pub fn only_for(self, combos: &Range) -> Self {
        let whole = Range::from_combos(combos.combos().map(|(combo, _)| (combo, 1.0)));
        Self { combos: Some(whole.expect("they came from a range")), ..self }
    }
}

impl FromStr for Lock {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (line, strategy) = text.split_once("=>").unwrap_or(("", text));
        let (actions, range) = match strategy.split_once(" for ") {
            Some((actions, range)) => (actions, Some(range)),
            None => (strategy, None),
        };
        // Alone, `bet 33%` can only be a size.
        let mix: Vec<(Step, f64)> = match actions.parse() {
            Ok(size @ Step::Sized(_, Some(_))) => vec![(size, 100.0)],
            _ => items(actions).map(with_percentage).collect::<Result<_, _>>()?,
        };
        let sum: f64 = mix.iter().map(|(_, percentage)| percentage).sum();
        let advice = "write a lock as \"check, bet 73 => fold 25%, call 75%\"";
        ensure!(
            (sum - 100.0).abs() <= SUM_TOLERANCE,
            Value,
            "{} is not a strategy whose shares add up to 100%: {advice}",
            quoted(actions)
        );
        Ok(Self { line: line.parse()?, mix, combos: range.map(combos).transpose()? })
    }
}

fn with_percentage(text: &str) -> Result<(Step, f64), Error> {
    let error = || {
        error!(
            Value,
            "{} is not an action with a share, such as call 75% or bet 73 25%",
            quoted(text)
        )
    };
    let (action, percentage) = match text.strip_suffix('%') {
        Some(rest) => rest.trim_end().rsplit_once(' ').ok_or_else(error)?,
        None => (text, "100"),
    };
    match (action.parse(), percentage.parse()) {
        (Ok(step), Ok(percentage @ 0.0..=100.0))
            if !matches!(step, Step::Deal(_) | Step::Seat(_) | Step::Versus(_)) =>
        {
            Ok((step, percentage))
        }
        _ => Err(error()),
    }
}

fn combos(text: &str) -> Result<Range, Error> {
    // The best 15% is another range in short deck, and this text does not say which game it is for.
    ensure!(
        !text.contains('%'),
        Value,
        "{} has a percentage: list the hands that are locked",
        quoted(text)
    );
    let range: Range = text.parse()?;
    let advice = "a combo is locked or not: give the shares to the actions";
    ensure!(
        range.combos().all(|(_, weight)| weight == 1.0),
        Value,
        "{} has weights, but {advice}",
        quoted(text)
    );
    Ok(range)
}

impl fmt::Display for Lock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if !self.line.0.is_empty() {
            write!(f, "{} => ", self.line)?;
        }
        let mix = self.mix.iter().map(|&(step, percentage)| match step {
            // `bet 100%` would read back as a size.
            Step::Sized(name, None) if self.mix.len() == 1 => name.into(),
            _ => format!("{step} {percentage}%"),
        });
        f.write_str(&joined(mix, ", "))?;
        self.combos.iter().try_for_each(|combos| write!(f, " for {combos}"))
    }
}

//! Node locking: the text of a strategy that the user fixes.

use std::{fmt, str::FromStr};

use super::Line;
use super::line::{Step, items};
use super::sizes::Scope;
use crate::error::{Error, ensure, error, quoted};
use crate::range::Range;
use crate::range::board::ClassFilter;
use crate::text::joined;

/// Percentages may miss 100 by this much, so that thirds can be written as 33.3%.
const SUM_TOLERANCE: f64 = 0.11;

/// A fixed strategy at some decisions, written `WHERE => PLAY for HANDS`.
///
/// | part | examples | if it is left out |
/// |---|---|---|
/// | where | `check, bet 73`; `check, check, *, bet`, with any card and any size; `ip river` | the first decision |
/// | play | `fold`; `fold 25%, call 75%`; `folds 15 points more` than at the equilibrium | |
/// | hands | `QQ,JJ:0.5`, where a weight locks that part of a hand; `second pair or worse` | every hand |
#[derive(Clone, Debug, PartialEq)]
pub struct Lock {
    pub(crate) place: Place,
    pub(crate) play: Play,
    pub(crate) hands: Hands,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Place {
    After(Line),
    /// Every decision of a player, a street or both, at which the play is legal.
    Throughout(Scope),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Play {
    /// Each action with its percentage.
    Mix(Vec<(Step, f64)>),
    /// An action, and the percentage points that its frequency gains. Below 0 it loses them.
    Shift(Step, f64),
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Hands {
    All,
    Range(Range),
    Classes(ClassFilter),
}

impl Lock {
    /// The same lock for these combos alone, whatever their weights.
    #[must_use]
    pub fn only_for(self, combos: &Range) -> Self {
        let whole = Range::from_combos(combos.combos().map(|(combo, _)| (combo, 1.0)));
        Self { hands: Hands::Range(whole.expect("they came from a range")), ..self }
    }

    /// The lines of a text that hold locks, each with its number. Blank ones, and comments after `#`, are skipped.
    pub fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
        let lines = text
            .trim_start_matches('\u{feff}')
            .lines()
            .map(|line| line.split('#').next().unwrap_or_default().trim());
        (1..).zip(lines).filter(|(_, line)| !line.is_empty())
    }

    pub(crate) fn line(&self) -> Option<&Line> {
        if let Place::After(line) = &self.place { Some(line) } else { None }
    }

    pub(crate) fn range(&self) -> Option<&Range> {
        if let Hands::Range(range) = &self.hands { Some(range) } else { None }
    }

    pub(crate) fn is_shift(&self) -> bool {
        matches!(self.play, Play::Shift(..))
    }
}

impl FromStr for Lock {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (place, strategy) = text.split_once("=>").unwrap_or(("", text));
        let (play, hands) = match strategy.split_once(" for ") {
            Some((play, hands)) => (play, hands.parse()?),
            None => (strategy, Hands::All),
        };
        let place = match place.parse::<Scope>() {
            Ok(scope) if scope != Scope::default() => Place::Throughout(scope),
            _ => Place::After(place.parse()?),
        };
        Ok(Self { place, play: play.parse()?, hands })
    }
}

impl FromStr for Play {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let lowercase = text.to_lowercase();
        let words: Vec<&str> = lowercase.split_whitespace().collect();
        if words.iter().any(|word| ["more", "less", "points"].contains(word)) {
            let advice = "write it in percentage points, up to 100, as in \"folds 15 points more\" or \"bets 10 points less\"";
            return shift(&words)
                .ok_or_else(|| error!(Value, "{} is not a shift: {advice}", quoted(text)));
        }
        // Alone, `bet 33%` can only be a size.
        let mix: Vec<(Step, f64)> = match text.parse() {
            Ok(size @ Step::Sized(_, Some(_))) => vec![(size, 100.0)],
            _ => items(text).map(with_percentage).collect::<Result<_, _>>()?,
        };
        let sum: f64 = mix.iter().map(|(_, percentage)| percentage).sum();
        let advice = "write a lock as \"check, bet 73 => fold 25%, call 75%\" or \"ip river => folds 15 points more\"";
        ensure!(
            (sum - 100.0).abs() <= SUM_TOLERANCE,
            Value,
            "{} is not a strategy whose shares add up to 100%: {advice}",
            quoted(text)
        );
        Ok(Self::Mix(mix))
    }
}

fn shift(words: &[&str]) -> Option<Play> {
    let [action @ .., points, "point" | "points", direction @ ("more" | "less")] = words else {
        return None;
    };
    let points = points.parse().ok().filter(|it| (0.0..=100.0).contains(it))?;
    let action = action.join(" ").parse().ok().filter(Step::is_action)?;
    Some(Play::Shift(action, if *direction == "more" { points } else { -points }))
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
    match (action.parse::<Step>(), percentage.parse()) {
        (Ok(step), Ok(percentage @ 0.0..=100.0)) if step.is_action() => Ok((step, percentage)),
        _ => Err(error()),
    }
}

impl FromStr for Hands {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if ClassFilter::is_meant_by(text) {
            return text.parse().map(Self::Classes);
        }
        // The best 15% is another range in short deck, and this text does not say which game it is for.
        let is_top_share = |term: &str| term.split(':').next().is_some_and(|it| it.contains('%'));
        ensure!(
            !text.split([',', ';', ' ']).any(is_top_share),
            Value,
            "{} has a percentage: list the hands that are locked",
            quoted(text)
        );
        Ok(Self::Range(text.parse()?))
    }
}

impl fmt::Display for Lock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.place {
            Place::After(line) if line.0.is_empty() => {}
            Place::After(line) => write!(f, "{line} => ")?,
            Place::Throughout(scope) => write!(f, "{scope} => ")?,
        }
        match &self.play {
            Play::Mix(mix) => {
                let shares = mix.iter().map(|&(step, percentage)| match step {
                    // `bet 100%` would read back as a size.
                    Step::Sized(name, None) if mix.len() == 1 => name.into(),
                    _ => format!("{step} {percentage}%"),
                });
                f.write_str(&joined(shares, ", "))?;
            }
            Play::Shift(step, points) => {
                let direction = if points.is_sign_negative() { "less" } else { "more" };
                write!(f, "{step} {} points {direction}", points.abs())?;
            }
        }
        match &self.hands {
            Hands::All => Ok(()),
            Hands::Range(range) => write!(f, " for {range}"),
            Hands::Classes(classes) => write!(f, " for {classes}"),
        }
    }
}

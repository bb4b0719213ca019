//! A range that the user fixes.

use std::{fmt, str::FromStr};

use super::model::{Choice, Model};
use crate::CardSet;
use crate::error::{Error, ensure, error, quoted};
use crate::range::{HandClass, Range};
use crate::tree;

/// A fixed strategy: `BB calls TT+,AQ+` for every all-in that a seat faces, or `BTN pushes 40%` for
/// when it is first in. The hands left out fold.
///
/// One decision is locked [as after the flop](crate::postflop::Lock): `fold, all in => call for QQ+`.
#[derive(Clone, Debug, PartialEq)]
pub struct Lock(Form);

#[derive(Clone, Debug, PartialEq)]
enum Form {
    Seat { name: String, is_call: bool, range: Range },
    Decision(tree::Lock),
}

impl FromStr for Lock {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text.contains("=>") {
            return Ok(Self(Form::Decision(text.parse()?)));
        }
        let advice =
            r#"write "BB calls TT+,AQ+", "BTN pushes 40%" or "fold, all in => call for QQ+""#;
        let unknown = || error!(Value, "{} is not a lock: {advice}", quoted(text));
        let (name, rest) = text.trim().split_once(' ').ok_or_else(unknown)?;
        let (verb, range) = rest.trim().split_once(' ').ok_or_else(unknown)?;
        let is_call = match verb.to_lowercase().as_str() {
            "calls" => true,
            "pushes" | "shoves" | "jams" => false,
            _ => return Err(unknown()),
        };
        let range = if range.trim() == "nothing" { Range::default() } else { range.parse()? };
        Ok(Self(Form::Seat { name: name.to_uppercase(), is_call, range }))
    }
}

impl fmt::Display for Lock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (name, verb, range) = match &self.0 {
            Form::Decision(lock) => return lock.fmt(f),
            Form::Seat { name, is_call: true, range } => (name, "calls", range),
            Form::Seat { name, range, .. } => (name, "pushes", range),
        };
        match range.is_empty() {
            true => write!(f, "{name} {verb} nothing"),
            false => write!(f, "{name} {verb} {range}"),
        }
    }
}

impl Lock {
    /// Fixes its hands in the model's decisions.
    pub(super) fn apply(&self, model: &mut Model) -> Result<(), Error> {
        match &self.0 {
            Form::Seat { name, is_call, range } => {
                let names = model.spot.names();
                // Heads-up, the small blind has the button.
                let button = (name == "BTN" && names.len() == 2).then_some(0);
                let seat = names.iter().position(|it| it == name).or(button);
                let seat = seat.ok_or(error!(
                    Value,
                    "{} is not a seat: they are {}",
                    quoted(name),
                    names.join(", ")
                ))?;
                let (shares, mut is_used) = (by_class(range)?, false);
                let is_named = |it: &&mut Choice| it.seat == seat && it.is_call == *is_call;
                for choice in model.choices.iter_mut().filter(is_named) {
                    (choice.locked, is_used) = (shares.iter().copied().map(Some).collect(), true);
                }
                ensure!(
                    is_used,
                    Value,
                    "{name} never {}",
                    if *is_call { "has a push to call" } else { "is first in" }
                );
            }
            Form::Decision(lock) => {
                let (path, _) = model.tree.decision(&lock.line, CardSet::EMPTY)?;
                let share = f64::from(model.tree.shares(lock, &path)?[1]);
                let hands = lock.combos.as_ref().map(by_class).transpose()?;
                let at = model.choice_at(path.node);
                for (class, locked) in model.choices[at].locked.iter_mut().enumerate() {
                    if hands.as_ref().is_none_or(|hands| hands[class] > 0.0) {
                        *locked = Some(share);
                    }
                }
            }
        }
        Ok(())
    }
}

fn by_class(range: &Range) -> Result<Vec<f64>, Error> {
    let weight = |class: HandClass| {
        let weights: Vec<f64> = class.combos().map(|combo| range.weight(combo)).collect();
        ensure!(
            weights.iter().all(|&it| it == weights[0]),
            Range,
            "it has only some suits of {class}, but before the flop all suits play alike"
        );
        Ok(weights[0])
    };
    HandClass::all().map(weight).collect()
}

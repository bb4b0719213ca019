//! A range that the user fixes.

use std::collections::BTreeMap;
use std::{fmt, str::FromStr};

use crate::CardSet;
use crate::betting::Action;
use crate::error::{Error, ensure, error, quoted};
use crate::range::{HandClass, Range};
use crate::tree::{self, Tree, find_seat};

/// A fixed strategy: `BTN opens 60%`, `SB limps 22+` or `BTN pushes 40%` for when a seat is first in, and in
/// push or fold `BB calls TT+,AQ+` for every all-in that it faces. The hands left out fold, unless an
/// earlier lock gives them another action.
///
/// Any one decision is locked [as after the flop](crate::postflop::Lock): `BTN raise, BB => call for QQ+`.
#[derive(Clone, Debug, PartialEq)]
pub struct Lock(Form);

#[derive(Clone, Debug, PartialEq)]
enum Form {
    Seat { name: String, verb: &'static str, range: Range },
    Decision(tree::Lock),
}

/// For each class, the shares of a decision's actions, if they are fixed.
pub(crate) type FixedShares = Vec<Option<Vec<f64>>>;

impl FromStr for Lock {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if text.contains("=>") {
            return Ok(Self(Form::Decision(text.parse()?)));
        }
        let advice = r#"write "BTN opens 60%", "BTN pushes 40%", "BB calls TT+,AQ+" or "BTN raise, BB => call for QQ+""#;
        let unknown = || error!(Value, "{} is not a lock: {advice}", quoted(text));
        let (name, rest) = text.trim().split_once(' ').ok_or_else(unknown)?;
        let (verb, range) = rest.trim().split_once(' ').ok_or_else(unknown)?;
        let verb = match verb.to_lowercase().as_str() {
            "calls" => "calls",
            "limps" => "limps",
            "opens" | "raises" => "opens",
            "pushes" | "shoves" | "jams" => "pushes",
            _ => return Err(unknown()),
        };
        let range = if range.trim() == "nothing" { Range::default() } else { range.parse()? };
        Ok(Self(Form::Seat { name: name.to_uppercase(), verb, range }))
    }
}

impl fmt::Display for Lock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Form::Decision(lock) => lock.fmt(f),
            Form::Seat { name, verb, range } if range.is_empty() => {
                write!(f, "{name} {verb} nothing")
            }
            Form::Seat { name, verb, range } => write!(f, "{name} {verb} {range}"),
        }
    }
}

impl Lock {
    /// What some locks fix together, by node.
    pub(crate) fn fixed(
        locks: &[Self],
        tree: &Tree,
    ) -> Result<BTreeMap<usize, FixedShares>, Error> {
        let mut fixed = BTreeMap::new();
        for (number, lock) in (1..).zip(locks) {
            lock.add_to(&mut fixed, tree)
                .map_err(|it| it.at(format!("lock {number}")).on("lock"))?;
        }
        Ok(fixed)
    }

    fn add_to(&self, fixed: &mut BTreeMap<usize, FixedShares>, tree: &Tree) -> Result<(), Error> {
        let free = || vec![None; HandClass::COUNT];
        let (name, verb, range) = match &self.0 {
            Form::Seat { name, verb, range } => (name, *verb, by_class(range)?),
            Form::Decision(lock) => {
                let is_plain = !lock.is_shift() && !matches!(lock.hands, tree::Hands::Classes(_));
                let line = lock.line().filter(|_| is_plain).ok_or(error!(
                    Value,
                    "before the flop a lock has a line, its actions and any range, as in \"BTN raise, BB => call for QQ+\""
                ))?;
                let (path, _) = tree.decision(line, CardSet::EMPTY)?;
                let shares: Vec<f64> =
                    tree.shares(lock, &path, line)?.into_iter().map(f64::from).collect();
                let hands = lock.range().map_or(Ok(vec![1.0; HandClass::COUNT]), by_class)?;
                let advice =
                    "before the flop a hand is locked or not: give the shares to the actions";
                ensure!(
                    hands.iter().all(|it| [0.0, 1.0].contains(it)),
                    Value,
                    "its range has weights, but {advice}"
                );
                let locked = fixed.entry(path.node).or_insert_with(free).iter_mut().zip(hands);
                locked.filter(|it| it.1 > 0.0).for_each(|it| *it.0 = Some(shares.clone()));
                return Ok(());
            }
        };
        let seat = find_seat(&tree.names, name)?;
        let mut fix = |node: usize, action: usize| {
            for (locked, weight) in fixed.entry(node).or_insert_with(free).iter_mut().zip(&range) {
                // The part of a hand that is not in the range keeps any other action that it has, and otherwise folds.
                let shares =
                    locked.get_or_insert_with(|| vec![0.0; tree.nodes[node].children.len()]);
                shares.iter_mut().for_each(|share| *share = share.min(1.0 - weight));
                shares[action] = *weight;
                shares[0] = (1.0 - shares[1..].iter().sum::<f64>()).max(0.0);
            }
        };
        let first_in = tree.decision(&name.parse()?, CardSet::EMPTY).ok().map(|it| it.0);
        if verb == "calls" {
            ensure!(
                tree.is_push_or_fold,
                Value,
                "{name} has many bets to call: name one, as in \"BTN raise, BB => call for 22+\""
            );
            let is_call = |&node: &usize| {
                tree.nodes[node].rows().is_some_and(|it| it.0 == seat)
                    && first_in.as_ref().is_none_or(|path| path.node != node)
            };
            let calls: Vec<usize> = (0..tree.nodes.len()).filter(is_call).collect();
            ensure!(!calls.is_empty(), Value, "{name} never has a push to call");
            calls.into_iter().for_each(|node| fix(node, 1));
            return Ok(());
        }
        let path = first_in.ok_or(error!(Value, "{name} never is first in"))?;
        let (bet, stack) = path.table.bet_and_stack(seat);
        let is_named = |action: Action| match verb {
            "limps" => action == Action::Call && !tree.is_push_or_fold,
            _ if tree.is_push_or_fold => action != Action::Fold,
            "opens" => action.amount().is_some(),
            _ => action.amount() == stack.map(|stack| bet + stack),
        };
        let advice = if verb == "limps" { "give --limps all" } else { "add allin to --open" };
        let action = tree.actions(path.node).into_iter().position(is_named);
        let action = action.ok_or(error!(Value, "in this tree {name} never {verb}: {advice}"))?;
        fix(path.node, action);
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

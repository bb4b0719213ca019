//! The answer: every decision's range, and how good they are.

use std::fmt;

use super::measure::{self, Gains};
use super::model::{Model, Strategies};
use super::{Spot, range};
use crate::CardSet;
use crate::error::{Error, ensure};
use crate::range::{HandClass, Range};
use crate::tree::Line;

/// Every seat's strategy. Figures go by seat, and are in big blinds, or in a tournament in prizes.
#[non_exhaustive]
pub struct Solution {
    /// The mean gain in the hand, or in a tournament the prize equity after it.
    pub ev: Vec<f64>,
    /// The largest standard error of those, which is 0 where they are exact.
    pub ev_error: f64,
    /// What a seat could add by changing only its own strategy, locked or not. The change is chosen on
    /// some deals and judged on others, so this errs low.
    pub gain: Vec<f64>,
    /// The same, chosen and judged on the same deals, so this errs high. The target is for this.
    pub gain_bound: Vec<f64>,
    /// [`Spot::target`], in the units of the gains.
    pub target: f64,
    /// Whether the solve ended while a seat could still gain more than that, within its locks.
    pub is_short_of_target: bool,
    /// The number that were run.
    pub iterations: u32,
    /// By seat, and then by the number of all-ins before. A seat that is all in from posting has none.
    pub decisions: Vec<Decision>,
    model: Model,
    strategies: Strategies,
}

/// What one seat does after one line of play.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    /// The actions so far, each `fold` or `all in`.
    pub after: Vec<&'static str>,
    /// The seat, from 0.
    pub to_act: usize,
    /// The seats that have pushed or called.
    pub against: Vec<usize>,
    /// The hands that go all in. A weight is how often.
    pub range: Range,
    /// Their share of all hands.
    pub share: f64,
}

/// What going all in gains over folding, at one decision.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HandGains {
    /// The decision.
    pub decision: Decision,
    /// How often play gets there.
    pub probability: f64,
    /// For each class that can be held there, in the order of the grid.
    pub gains: Vec<(HandClass, f64)>,
    /// The largest standard error of those.
    pub error: f64,
}

impl HandGains {
    /// The hands whose gain, measured this closely, clearly favours the action that the range never takes.
    pub fn misplaced(&self) -> Vec<HandClass> {
        let is_misplaced = |(class, gain): &&(HandClass, f64)| {
            gain.abs() > 3.0 * self.error
                && self.decision.range.class_weight(*class) == f64::from(*gain < 0.0)
        };
        self.gains.iter().filter(is_misplaced).map(|it| it.0).collect()
    }
}

impl Decision {
    /// The hands that fold.
    pub fn folds(&self) -> Range {
        range(|class| ((1.0 - self.range.class_weight(class)) * 1e6).round() / 1e6)
    }

    /// Who acts and against whom, such as `BTN pushes` or `BB calls BTN and SB`.
    pub fn describe(&self, spot: &Spot) -> String {
        let names = spot.names();
        let against: Vec<&str> = self.against.iter().map(|&seat| names[seat].as_str()).collect();
        let verb = match &against[..] {
            [] => "pushes".into(),
            [one] => format!("calls {one}"),
            [first @ .., last] => format!("calls {} and {last}", first.join(", ")),
        };
        format!("{} {verb}", names[self.to_act])
    }
}

impl Solution {
    pub(super) fn new(
        model: Model,
        strategies: Strategies,
        iterations: u32,
        gains: Gains,
        (mut ev, ev_error): (Vec<f64>, f64),
    ) -> Self {
        if model.spot.tournament.is_none() {
            ev.iter_mut().zip(&model.spot.stacks).for_each(|(ev, stack)| *ev -= stack);
        }
        let decisions = model.choices.iter().zip(&strategies).map(|(choice, shares)| {
            let (path, range) =
                (&model.paths[choice.node], range(|it| shares[usize::from(it.index())]));
            Decision {
                after: path.iter().map(|step| if step.1 { "all in" } else { "fold" }).collect(),
                to_act: choice.seat,
                against: path.iter().filter(|it| it.1).map(|it| model.choices[it.0].seat).collect(),
                share: range.total_weight() / Range::COMBO_COUNT as f64,
                range,
            }
        });
        let in_units = |gains: &[f64]| gains.iter().map(|gain| gain * model.unit).collect();
        Self {
            ev,
            ev_error,
            gain: in_units(&gains.held_out),
            gain_bound: in_units(&gains.in_sample),
            target: model.spot.target * model.unit,
            is_short_of_target: gains.most_where_free() > model.spot.target,
            iterations,
            decisions: decisions.collect(),
            model,
            strategies,
        }
    }

    /// The spot that was solved.
    pub fn spot(&self) -> &Spot {
        &self.model.spot
    }

    /// The decision after a line such as `fold, all in`.
    pub fn decision(&self, line: &Line) -> Result<&Decision, Error> {
        Ok(&self.decisions[self.place(line)?])
    }

    /// Each hand's gain at that decision. It takes new deals, so a hand whose gain is within the error
    /// of 0 may be on either side of the range.
    pub fn hand_gains(&self, line: &Line) -> Result<HandGains, Error> {
        let (at, Self { model, strategies, .. }) = (self.place(line)?, self);
        let (probability, found) = measure::hand_gains(model, strategies, &model.choices[at]);
        ensure!(
            probability > 0.0,
            Action,
            "play never gets here: no deal has hands that take these actions"
        );
        let classes = HandClass::all().zip(&found);
        Ok(HandGains {
            decision: self.decisions[at].clone(),
            probability: probability.min(1.0),
            gains: classes
                .filter_map(|(class, it)| Some((class, (*it)?[0] * model.unit)))
                .collect(),
            error: found.iter().flatten().map(|it| it[1] * model.unit).fold(0.0, f64::max),
        })
    }

    fn place(&self, line: &Line) -> Result<usize, Error> {
        Ok(self.model.choice_at(self.model.tree.decision(line, CardSet::EMPTY)?.0.node))
    }
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Solution");
        fields.field("spot", self.spot()).field("ev", &self.ev).finish_non_exhaustive()
    }
}

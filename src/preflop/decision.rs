//! The solution at one decision.

use super::classes::{self, CLASSES};
use super::{Action, Line};
use crate::betting::Chips;
use crate::range::{HandClass, Range};
use crate::text::joined;

/// What one seat does after one line of play. Amounts are in big blinds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Decision {
    /// The actions so far, each with its seat.
    pub after: Vec<(usize, Action)>,
    /// The seat, from 0.
    pub to_act: usize,
    /// With the bets so far, called or not.
    pub pot: Chips,
    /// Check or fold, then any call, and then the raises in rising order.
    pub actions: Vec<Action>,
    /// The one of them that puts in the whole stack.
    pub all_in: Option<Action>,
    /// For each action, its share of the hands that get here.
    pub shares: Vec<f64>,
    /// How often play gets here.
    pub probability: f64,
    /// The classes that get here, in the order of the grid.
    pub hands: Vec<HandStrategy>,
    pub(super) names: Vec<String>,
    pub(super) is_push_or_fold: bool,
}

/// What one class of hands does at a decision.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HandStrategy {
    /// The class.
    pub class: HandClass,
    /// How often it takes this line.
    pub weight: f64,
    /// How often it takes each action.
    pub strategy: Vec<f64>,
    /// The EV of each action, with the best play afterwards. They count from here on, so a fold is worth 0, but
    /// in a tournament they are prize equities. Only [`Solution::decision`](super::Solution::decision) gives them.
    pub action_evs: Vec<f64>,
}

impl Decision {
    /// The weight with which each hand gets here and takes the action at this place in `actions`.
    pub fn range(&self, action: usize) -> Range {
        self.range_of(|at| at == action)
    }

    /// The same for all the raises together.
    pub fn raising_range(&self) -> Range {
        self.range_of(|at| self.actions[at].amount().is_some())
    }

    fn range_of(&self, is_wanted: impl Fn(usize) -> bool) -> Range {
        let mut weights = [0.0; CLASSES];
        for hand in &self.hands {
            let shares = hand.strategy.iter().enumerate().filter(|it| is_wanted(it.0));
            weights[usize::from(hand.class.index())] =
                hand.weight * shares.map(|it| it.1).sum::<f64>();
        }
        rounded_range(&weights)
    }

    /// The line that leads here.
    pub fn line(&self) -> Line {
        self.after.iter().fold(Line::default(), |line, step| line.then(step.1))
    }

    /// An action as players name it, such as `limp`, `raise to 2.5` or `all in 20`.
    pub fn label(&self, action: Action) -> String {
        let is_raised = self.after.iter().any(|step| step.1.amount().is_some());
        match (action.amount(), self.all_in == Some(action)) {
            (Some(total), true) => format!("all in {total}"),
            (None, false) if action == Action::Call && !is_raised => "limp".into(),
            _ => action.to_string(),
        }
    }

    /// Who acts and where, such as `BB to act after "BTN raise to 2.5", pot 4`. Folds are left out.
    pub fn describe(&self) -> String {
        let steps = self.after.iter().filter(|step| step.1 != Action::Fold);
        let steps =
            joined(steps.map(|(seat, action)| format!("{} {action}", self.names[*seat])), ", ");
        let place = if steps.is_empty() { "first in".into() } else { format!("after \"{steps}\"") };
        format!("{} to act {place}, pot {}", self.names[self.to_act], self.pot)
    }

    /// What the tree leaves out here, that a player who faces a raise might want.
    pub fn note(&self) -> Option<&'static str> {
        let is_raised = self.after.iter().any(|step| step.1.amount().is_some());
        match self.actions[..] {
            [Action::Fold] => Some("the tree lets no fifth player in, so this fold is no advice"),
            [Action::Fold, raise, ..]
                if is_raised && raise != Action::Call && !self.is_push_or_fold =>
            {
                Some(
                    "the tree has no call here, so some hands that fold or raise would rather call",
                )
            }
            _ => None,
        }
    }

    /// What the seat would gain here, on average, if each hand took its best action.
    pub fn gain(&self) -> f64 {
        let weight = |hand: &HandStrategy| hand.weight * hand.class.combo_count() as f64;
        let gain = |hand: &HandStrategy| {
            let best = hand.action_evs.iter().copied().fold(f64::MIN, f64::max);
            hand.strategy
                .iter()
                .zip(&hand.action_evs)
                .map(|(share, ev)| share * (best - ev))
                .sum::<f64>()
        };
        let total: f64 = self.hands.iter().map(weight).sum();
        self.hands.iter().map(|hand| weight(hand) * gain(hand)).sum::<f64>() / total
    }
}

/// A range from its classes' weights, to six decimals.
pub(super) fn rounded_range(weights: &[f64]) -> Range {
    classes::range(|class| (weights[usize::from(class.index())] * 1e6).round() / 1e6)
}

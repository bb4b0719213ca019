//! An equilibrium of push or fold: the JSON of `push-fold`.

use indexmap::IndexMap;
use serde::Serialize;

use super::as_text::map;
use crate::push_fold::{Decision, Equilibrium, HandGains, Solution};
use crate::range::Range;

/// An [`Equilibrium`], ready to serialise.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PushFoldReport {
    value: f64,
    exploitability: f64,
    push: Strategy,
    call: Strategy,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PushFoldStrategy"))]
struct Strategy {
    share: f64,
    range: Range,
}

impl PushFoldReport {
    /// The report of an equilibrium.
    pub fn new(equilibrium: &Equilibrium) -> Self {
        let Equilibrium { value, exploitability, .. } = *equilibrium;
        let [push, call] =
            equilibrium.ranges().map(|(range, share)| Strategy { share, range: range.clone() });
        Self { value, exploitability, push, call }
    }
}

/// A [`Solution`], ready to serialise. Figures go by seat, in big blinds, or in a tournament in prizes.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PushFoldTableReport {
    /// The mean gain in the hand, or in a tournament the prize equity after it.
    ev: Vec<f64>,
    /// What a seat could add by changing only its own strategy, judged on other deals than it was chosen on.
    gain: Vec<f64>,
    /// The same, judged on the same deals, which errs high.
    gain_bound: Vec<f64>,
    /// The largest standard error of an EV.
    ev_error: f64,
    short_of_target: bool,
    /// The positions, such as "BTN".
    seats: Vec<String>,
    /// All of them, or the one that was asked for.
    decisions: Vec<DecisionReport>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PushFoldDecision", optional_fields))]
struct DecisionReport {
    #[cfg_attr(test, ts(type = r#"("fold" | "all in")[]"#))]
    after: Vec<&'static str>,
    to_act: usize,
    actions: [ActionRange; 2],
    /// For the decision that was asked for: how often play gets there.
    #[serde(skip_serializing_if = "Option::is_none")]
    probability: Option<f64>,
    /// What each class of hand gains there by an all-in over a fold.
    #[serde(skip_serializing_if = "Option::is_none")]
    hand_gains: Option<IndexMap<String, f64>>,
    /// The largest standard error of those.
    #[serde(skip_serializing_if = "Option::is_none")]
    hand_gain_error: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct ActionRange {
    #[cfg_attr(test, ts(type = r#""fold" | "all in""#))]
    action: &'static str,
    share: f64,
    range: Range,
}

impl PushFoldTableReport {
    /// The report of every decision, or else of the one that has these `hands`.
    pub fn new(solution: &Solution, hands: Option<&HandGains>) -> Self {
        let report = |decision: &Decision| DecisionReport {
            after: decision.after.clone(),
            to_act: decision.to_act,
            actions: [
                ActionRange {
                    action: "fold",
                    share: 1.0 - decision.share,
                    range: decision.folds(),
                },
                ActionRange {
                    action: "all in",
                    share: decision.share,
                    range: decision.range.clone(),
                },
            ],
            probability: hands.map(|hands| hands.probability),
            hand_gains: hands.map(|hands| map(hands.gains.iter().copied())),
            hand_gain_error: hands.map(|hands| hands.error),
        };
        let decisions =
            hands.map_or(&solution.decisions[..], |it| std::slice::from_ref(&it.decision));
        Self {
            ev: solution.ev.clone(),
            gain: solution.gain.clone(),
            gain_bound: solution.gain_bound.clone(),
            ev_error: solution.ev_error,
            short_of_target: solution.is_short_of_target,
            seats: solution.spot().names(),
            decisions: decisions.iter().map(report).collect(),
        }
    }
}

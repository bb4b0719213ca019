//! A solution before the flop: the JSON of `preflop`.

use indexmap::IndexMap;
use serde::Serialize;

use super::as_text::map;
use crate::preflop::{Action, Decision, Flop, Solution};
use crate::range::Range;

/// A [`Solution`], ready to serialise. Figures go by seat, in big blinds, or in a tournament in prizes.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PreflopReport {
    /// The mean gain in the hand, or in a tournament the prize equity after it.
    ev: Vec<f64>,
    /// What a seat could add within the model, by changing only its own strategy.
    gain: Vec<f64>,
    short_of_target: bool,
    iterations: u32,
    /// Whether some pots are valued by the model of a flop.
    uses_flop_model: bool,
    /// The positions, such as "BTN".
    seats: Vec<String>,
    /// The hands with which each seat raises when it is first in.
    openings: Vec<Opening>,
    /// The one that was asked for, or all that play can reach.
    decisions: Vec<PreflopDecision>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PreflopOpening"))]
struct Opening {
    seat: usize,
    share: f64,
    range: Range,
}

/// A [`Decision`], ready to serialise.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct PreflopDecision {
    /// The actions so far, such as "fold" and "raise to 2.5".
    after: Vec<String>,
    to_act: usize,
    pot: f64,
    /// How often play gets here.
    probability: f64,
    actions: Vec<ActionRange>,
    /// What the tree leaves out here, if a player might want it.
    #[serde(skip_serializing_if = "Option::is_none")]
    note: Option<&'static str>,
    /// For the decision that was asked for, each class of hand that gets here.
    #[serde(skip_serializing_if = "Option::is_none")]
    hands: Option<IndexMap<String, Hand>>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PreflopAction", optional_fields))]
struct ActionRange {
    #[cfg_attr(test, ts(type = r#""fold" | "check" | "call" | "raise""#))]
    action: &'static str,
    /// The total of a raise.
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<f64>,
    all_in: bool,
    /// Of the hands that get here.
    share: f64,
    /// The weight with which each hand gets here and takes it.
    range: Range,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PreflopHand"))]
struct Hand {
    weight: f64,
    /// By action.
    strategy: Vec<f64>,
    /// From here on, so a fold is worth 0, or in a tournament prize equities.
    action_evs: Vec<f64>,
}

impl PreflopReport {
    /// The report of a solution, with these of its decisions.
    pub fn new(solution: &Solution, decisions: impl IntoIterator<Item = Decision>) -> Self {
        let opening = |decision: Decision| {
            let range = decision.raising_range();
            Opening {
                seat: decision.to_act,
                share: range.total_weight() / Range::COMBO_COUNT as f64,
                range,
            }
        };
        Self {
            ev: solution.ev.clone(),
            gain: solution.gain.clone(),
            short_of_target: solution.is_short_of_target,
            iterations: solution.iterations,
            uses_flop_model: solution.uses_flop_model(),
            seats: solution.spot().names(),
            openings: solution.openings().into_iter().map(opening).collect(),
            decisions: decisions.into_iter().map(PreflopDecision::new).collect(),
        }
    }
}

impl PreflopDecision {
    /// The report of a decision.
    pub fn new(decision: Decision) -> Self {
        let action = |(at, &action): (usize, &Action)| ActionRange {
            action: action.name(),
            to: action.amount().map(|total| total.to_f64()),
            all_in: decision.all_in == Some(action),
            share: decision.shares[at],
            range: decision.range(at),
        };
        let (actions, note) =
            (decision.actions.iter().enumerate().map(action).collect(), decision.note());
        let hands = decision.hands.into_iter().filter(|it| !it.action_evs.is_empty()).map(|it| {
            (it.class, Hand { weight: it.weight, strategy: it.strategy, action_evs: it.action_evs })
        });
        Self {
            after: decision.after.iter().map(|step| step.1.to_string()).collect(),
            to_act: decision.to_act,
            pot: decision.pot.to_f64(),
            probability: decision.probability,
            actions,
            note,
            hands: Some(map(hands)).filter(|hands| !hands.is_empty()),
        }
    }
}

/// A [`Flop`], as the fields that a request of `postflop` takes from it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct FlopStartReport {
    oop: Range,
    ip: Range,
    pot: f64,
    stack: [f64; 2],
    #[serde(skip_serializing_if = "Option::is_none")]
    rake: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rake_cap: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    prizes: Option<Vec<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    others: Option<Vec<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bounties: Option<Vec<f64>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    progressive: Option<bool>,
}

impl FlopStartReport {
    /// The report of a flop.
    pub fn new(flop: Flop) -> Self {
        let ([oop, ip], tournament) = (flop.ranges, flop.tournament.as_ref());
        let list = |list: Option<&Vec<f64>>| list.filter(|list| !list.is_empty()).cloned();
        Self {
            oop,
            ip,
            pot: flop.pot.to_f64(),
            stack: flop.stacks.map(|stack| stack.to_f64()),
            rake: (flop.rake > 0.0).then(|| format!("{}%", (100.0 * flop.rake) as f32)),
            rake_cap: flop.rake_cap.filter(|_| flop.rake > 0.0),
            prizes: list(tournament.map(|it| &it.prizes)),
            others: list(tournament.map(|it| &it.others)),
            bounties: list(tournament.map(|it| &it.bounties)),
            progressive: tournament.map(|it| it.is_progressive).filter(|&it| it),
        }
    }
}

//! A review's decisions and totals: the JSON of `review`.

use indexmap::IndexMap;
use serde::Serialize;

use super::as_text::map;
use crate::betting::Action;
use crate::range::Range;
use crate::review::{Decision, Grade, Hand, Leak, Review};
use crate::text::run_together;

/// One [`Decision`], ready to serialise. Amounts are in big blinds.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ReviewedDecision"))]
pub struct DecisionReport {
    id: String,
    #[cfg_attr(test, ts(type = r#""preflop" | "flop" | "turn" | "river""#))]
    street: String,
    #[serde(flatten)]
    action: ActionFields,
    /// It is null if the decision is not judged, and there is then a `reason`.
    loss: Option<f64>,
    #[cfg_attr(
        test,
        ts(type = r#""best" | "good" | "inaccuracy" | "mistake" | "blunder" | null"#)
    )]
    grade: Option<String>,
    options: Vec<Choice>,
    /// A loss up to this may be only the solver's own error.
    error: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    reason: Option<String>,
    #[cfg_attr(test, ts(type = r#""chips" | "prizes" | null"#))]
    judged_in: Option<&'static str>,
    player: String,
    position: String,
    cards: String,
    /// As far as it was dealt by then.
    board: String,
    pot: f64,
    situation: String,
    file: Option<String>,
    line: Option<u64>,
    /// For a hand that was asked for by its id: by position, the player's first.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    ranges: Option<IndexMap<String, Range>>,
    /// For such a hand, the program's command that solves this spot.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    command: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ReviewedAction"))]
struct ActionFields {
    #[cfg_attr(test, ts(type = r#""fold" | "check" | "call" | "bet" | "raise""#))]
    action: &'static str,
    /// The total of a bet or a raise.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    to: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ReviewedOption"))]
struct Choice {
    #[serde(flatten)]
    action: ActionFields,
    share: f64,
    ev: f64,
}

fn action(action: Action) -> ActionFields {
    ActionFields { action: action.name(), to: action.amount().map(|it| it.to_f64()) }
}

/// Further decimals would be noise. Adding 0 turns −0 into 0.
fn rounded(figure: f64) -> f64 {
    (figure * 1e4).round() / 1e4 + 0.0
}

impl DecisionReport {
    /// The reports of a hand's decisions.
    pub fn all(hand: &Hand) -> impl Iterator<Item = Self> {
        hand.decisions.iter().map(|decision| Self::new(hand, decision))
    }

    fn new(hand: &Hand, decision: &Decision) -> Self {
        let (verdict, study) = (decision.verdict.as_ref().ok(), decision.study.as_ref());
        let options = verdict.into_iter().flat_map(|it| &it.options);
        Self {
            id: hand.id.clone(),
            street: decision.street.to_string(),
            action: action(decision.action),
            loss: verdict.map(|it| rounded(it.loss)),
            grade: verdict.map(|it| it.grade.to_string()),
            options: options
                .map(|it| Choice {
                    action: action(it.action),
                    share: rounded(it.share),
                    ev: rounded(it.ev),
                })
                .collect(),
            error: verdict.map(|it| rounded(it.error)),
            reason: decision.verdict.as_ref().err().cloned(),
            judged_in: verdict.map(|it| if it.is_for_prizes { "prizes" } else { "chips" }),
            player: hand.player.clone(),
            position: hand.position.clone(),
            cards: hand.cards.to_string(),
            board: run_together(hand.board_on(decision.street)),
            pot: rounded(decision.pot),
            situation: decision.situation.clone(),
            file: hand.place.as_ref().map(|it| it.0.clone()),
            line: hand.place.as_ref().map(|it| it.1),
            ranges: study.map(|it| map(it.ranges.iter().cloned())),
            command: study.map(|it| it.command.clone()),
        }
    }
}

/// A [`Review`], ready to serialise. Amounts are in big blinds, and the totals are of the play before the flop.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ReviewReport {
    /// Those in which something was judged, or there was nothing to decide.
    hands: u64,
    loss: f64,
    loss_per_100: Option<f64>,
    /// The part of the loss that may be only the solver's error.
    loss_within_error: f64,
    /// In the hands that were solved after the flop.
    postflop_loss: f64,
    grades: IndexMap<String, u64>,
    /// The costliest first.
    leaks: Vec<Described>,
    /// The ids of the hands with an inaccuracy or worse, the costliest first.
    worst_hands: Vec<String>,
    not_judged: Vec<NotJudged>,
    assumptions: Vec<String>,
    /// Whether the work was stopped before its end.
    stopped: bool,
    decisions: Vec<DecisionReport>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "DescribedLeak"))]
struct Described {
    /// Such as "BB against a BTN open: folds 71%, solver 58%".
    text: String,
    #[serde(flatten)]
    leak: Leak,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
struct NotJudged {
    preflop: bool,
    reason: String,
    count: u64,
}

impl ReviewReport {
    /// The report of the verdicts so far.
    pub fn new(review: &Review, stopped: bool) -> Self {
        let summary = review.summary();
        Self {
            hands: summary.hands,
            loss: summary.loss,
            loss_per_100: summary.per_100(summary.loss),
            loss_within_error: summary.loss_within_error,
            postflop_loss: summary.postflop_loss,
            grades: map(Grade::ALL.into_iter().zip(summary.grades)),
            leaks: summary
                .leaks
                .into_iter()
                .map(|leak| Described { text: leak.to_string(), leak })
                .collect(),
            worst_hands: summary
                .worst_hands
                .into_iter()
                .map(|at| review.hands[at].id.clone())
                .collect(),
            not_judged: summary
                .not_judged
                .into_iter()
                .map(|(preflop, reason, count)| NotJudged { preflop, reason, count })
                .collect(),
            assumptions: summary.assumptions,
            stopped,
            decisions: review.hands.iter().flat_map(DecisionReport::all).collect(),
        }
    }
}

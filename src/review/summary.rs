//! The totals of a review, and its leaks.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::fmt;

use super::{Decision, Grade, Hand, Review, Verdict};
use crate::betting::{Action, Street};
use crate::text::grouped;

const EXAMPLES: usize = 3;

/// The totals of a review. Amounts are in big blinds.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Summary {
    /// The hands in which something before the flop was judged, or there was nothing to decide.
    pub hands: u64,
    /// The decisions before the flop, judged or not.
    pub decisions: u64,
    /// How many of them have each [grade](Grade::ALL).
    pub grades: [u64; 5],
    /// The sum of their losses.
    pub loss: f64,
    /// The part of it that is from decisions graded good, and may be only the solver's error.
    pub loss_within_error: f64,
    /// The sum of the losses after the flop, in the hands that were solved.
    pub postflop_loss: f64,
    /// Before the flop, the costliest first.
    pub leaks: Vec<Leak>,
    /// The places in [`Review::hands`] of those with an inaccuracy or worse, the costliest first.
    pub worst_hands: Vec<usize>,
    /// For the decisions that are not judged: whether they are before the flop, each reason, and its count.
    pub not_judged: Vec<(bool, String, u64)>,
    /// What the verdicts rest on, in sentences.
    pub assumptions: Vec<String>,
}

/// An action that loses in a kind of spot. It prints as `BB against a BTN open: folds 71%, solver 58%`.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(all(test, feature = "serde"), derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Leak {
    /// The player's.
    pub position: String,
    /// What they faced.
    pub situation: String,
    /// `fold`, `check`, `limp`, `call` or `raise`.
    pub action: &'static str,
    /// The times that the player was in this spot.
    pub chances: u64,
    /// How often they took the action.
    pub share: f64,
    /// How often the solution takes it, with the hands that they were dealt.
    pub solver_share: f64,
    /// The times that it was an inaccuracy or worse.
    pub count: u64,
    /// All that it lost.
    pub loss: f64,
    /// The ids of the hands in which it lost most.
    pub examples: Vec<String>,
}

impl fmt::Display for Leak {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { position, situation, action, .. } = self;
        let [own, solver] = [self.share, self.solver_share].map(|it| 100.0 * it);
        write!(f, "{position} {situation}: {action}s {own:.0}%, solver {solver:.0}%")
    }
}

type Judged<'a> = (&'a Hand, &'a Decision, &'a Verdict);

impl Summary {
    pub(super) fn new(review: &Review) -> Self {
        let (mut summary, mut reasons) = (Self::default(), BTreeMap::<_, u64>::new());
        let mut spots = BTreeMap::<_, Vec<Judged<'_>>>::new();
        for (at, hand) in review.hands.iter().enumerate() {
            let first = hand.decisions.first();
            summary.hands +=
                u64::from(first.map_or(hand.forced.is_some(), |it| it.verdict.is_ok()));
            let has_fault =
                hand.decisions.iter().flat_map(|it| &it.verdict).any(|it| it.grade > Grade::Good);
            summary.worst_hands.extend(has_fault.then_some(at));
            for decision in &hand.decisions {
                let is_preflop = decision.street == Street::Preflop;
                summary.decisions += u64::from(is_preflop);
                match &decision.verdict {
                    Err(reason) => *reasons.entry((is_preflop, reason)).or_default() += 1,
                    Ok(verdict) if !is_preflop => summary.postflop_loss += verdict.loss,
                    Ok(verdict) => {
                        summary.grades[verdict.grade as usize] += 1;
                        summary.loss += verdict.loss;
                        summary.loss_within_error +=
                            if verdict.grade <= Grade::Good { verdict.loss } else { 0.0 };
                        spots
                            .entry((&hand.position, &decision.situation))
                            .or_default()
                            .push((hand, decision, verdict));
                    }
                }
            }
        }
        summary.worst_hands.sort_by(|&one, &other| {
            review.hands[other].loss().total_cmp(&review.hands[one].loss())
        });
        summary.leaks = spots.values().flat_map(|spot| leaks(spot)).collect();
        summary.leaks.sort_by(|one, other| other.loss.total_cmp(&one.loss));
        summary.not_judged = reasons
            .into_iter()
            .map(|((is_preflop, reason), count)| (is_preflop, reason.clone(), count))
            .collect();
        summary.not_judged.sort_by_key(|it| Reverse((it.0, it.2)));
        Self { assumptions: assumptions(review), ..summary }
    }

    /// The decisions before the flop that have a verdict.
    pub fn judged(&self) -> u64 {
        self.grades.iter().sum()
    }

    /// Some loss, for each 100 of the hands. There is none without hands.
    pub fn per_100(&self, loss: f64) -> Option<f64> {
        (self.hands > 0).then(|| 100.0 * loss / self.hands as f64)
    }
}

/// The actions that were an inaccuracy or worse, at least once, in one kind of spot.
fn leaks(spot: &[Judged<'_>]) -> Vec<Leak> {
    let ((hand, decision, _), chances) = (spot[0], spot.len() as f64);
    let kind = |action: Action| {
        if action == Action::Call && decision.is_unraised() { "limp" } else { action.name() }
    };
    let leak = |action: &'static str| {
        let mut taken = Vec::from_iter(
            spot.iter().filter(|it| kind(it.2.options[it.2.taken].action) == action),
        );
        taken.sort_by(|one, other| other.2.loss.total_cmp(&one.2.loss));
        let faults = taken.iter().filter(|it| it.2.grade > Grade::Good);
        let options =
            spot.iter().flat_map(|it| &it.2.options).filter(|it| kind(it.action) == action);
        Leak {
            position: hand.position.clone(),
            situation: decision.situation.clone(),
            action,
            chances: spot.len() as u64,
            share: taken.len() as f64 / chances,
            solver_share: options.map(|it| it.share).sum::<f64>() / chances,
            count: faults.clone().count() as u64,
            loss: taken.iter().map(|it| it.2.loss).sum(),
            examples: faults.take(EXAMPLES).map(|it| it.0.id.clone()).collect(),
        }
    };
    ["fold", "check", "limp", "call", "raise"]
        .into_iter()
        .map(leak)
        .filter(|it| it.count > 0)
        .collect()
}

fn assumptions(review: &Review) -> Vec<String> {
    let mut rakes = BTreeMap::<_, u64>::new();
    let (mut for_prizes, mut in_chips) = (0u64, 0u64);
    for hand in review.hands.iter().filter(|it| it.forced.is_some()) {
        let rake = review.rakes.at(&hand.stakes, &review.settings);
        let cap = rake.cap.map(|cap| format!(" up to {cap} big blinds")).unwrap_or_default();
        match hand.stakes.may_be_for_prizes() && review.settings.tournament.is_some() {
            true => for_prizes += 1,
            false if hand.stakes.is_tournament => in_chips += 1,
            false if rake.share == 0.0 => *rakes.entry("none".into()).or_default() += 1,
            false => {
                *rakes.entry(format!("{}%{cap}", (100.0 * rake.share) as f32)).or_default() += 1
            }
        }
    }
    let mut all = vec!["Each opponent is assumed to play the equilibrium. Against one who does not, another action may win more.".to_string()];
    let has_several = rakes.len() > 1;
    let rakes = rakes.into_iter().map(|(rake, hands)| {
        if has_several { format!("{rake} in {} hand(s)", grouped(hands)) } else { rake }
    });
    let rakes = Vec::from_iter(rakes).join("; ");
    all.extend(match rakes.as_str() {
        "" => None,
        "none" => Some("There is taken to be no rake.".into()),
        _ => Some(format!("The rake is taken to be {rakes}.")),
    });
    all.extend((in_chips > 0).then(|| {
        format!(
            "{} tournament hand(s) are judged in chips: give --prizes to judge by prize equity.",
            grouped(in_chips)
        )
    }));
    let unit = "counted in what a big blind is worth on average. Only the table and --others are taken to be left";
    all.extend(
        (for_prizes > 0).then(|| {
            format!("{} hand(s) are judged by prize equity, {unit}.", grouped(for_prizes))
        }),
    );
    all
}

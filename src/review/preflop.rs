//! Judges the decisions before the flop, a table and a first player in at a time.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::table::{self, Rounded};
use super::verdict::Solved;
use super::{Hand, Review, Study, Verdict};
use crate::betting::{Action, Street};
use crate::preflop::flop_model::FlopModel;
use crate::preflop::{Decision, Spot, Subgames, classes};
use crate::progress::{Cancelled, Meter};
use crate::range::{HandClass, Range};
use crate::text::joined;
use crate::{Error, ErrorKind, Progress};

/// The error to allow in a hand's EV, as a share of the pot after a call. The flop model's is 4.7% on average, so half as
/// much again leaves out few hands. An open sees a flop less often than not, and an all-in none. Three players on a flop
/// are not measured, but Pluribus disagrees with the model there by up to an eighth of the pot.
const MODEL_ERROR: f64 = 0.07;
const FIRST_IN_ERROR: f64 = 0.04;
const ALL_IN_ERROR: f64 = 0.01;
const MULTIWAY_ERROR: f64 = 0.12;

/// A range of fewer combos than this is what is left of rounding.
const FEWEST_COMBOS: f64 = 2.0;
const NOISE: &str = "the solver almost never gets here, so an opponent's range is only noise";

/// One of the player's decisions: the place of its hand, and its place there.
type Place = (usize, usize);
type Judged = (Place, Result<Verdict, String>, Option<Box<Study>>);

/// The decisions that can share solves, by their lines.
struct Group {
    spot: Spot,
    lines: BTreeMap<String, (Rounded, Vec<Place>)>,
}

pub(super) fn judge(review: &mut Review, progress: Progress<'_>) -> Result<(), Error> {
    let mut groups = BTreeMap::new();
    for (at, hand) in review.hands.iter_mut().enumerate().filter(|it| it.1.forced.is_some()) {
        for number in 0..hand.decisions.partition_point(|it| it.street == Street::Preflop) {
            match table::round(
                hand,
                hand.decisions[number].index,
                true,
                &review.settings,
                &review.rakes,
            ) {
                Err(reason) => hand.decisions[number].verdict = Err(reason),
                Ok(rounded) => {
                    let Rounded { spot, line, .. } = &rounded;
                    let folds =
                        line[..line.len() - 1].iter().take_while(|&&it| it == Action::Fold).count();
                    // The more players are behind the first one in, the larger the tree, and the sooner it must start.
                    let key = (std::cmp::Reverse(spot.stacks.len() - folds), table::flags(spot));
                    let group = groups
                        .entry(key)
                        .or_insert_with(|| Group { spot: spot.clone(), lines: BTreeMap::new() });
                    group
                        .lines
                        .entry(joined(line, ","))
                        .or_insert((rounded, Vec::new()))
                        .1
                        .push((at, number));
                }
            }
        }
    }
    if !groups.is_empty() {
        FlopModel::fitted(&|_| progress(0.0))?;
    }
    let steps = |behind: usize, group: &Group| (group.lines.len() * behind * behind) as f64;
    let meter = Meter::new(progress, groups.iter().map(|(key, group)| steps(key.0.0, group)).sum());
    let (hands, keeps_studies) = (&review.hands, review.settings.keeps_studies);
    let judged: Vec<Vec<Judged>> = groups
        .into_iter()
        .par_bridge()
        .map(|((behind, _), group)| {
            group.judge(hands, keeps_studies, &meter, behind.0.pow(2) as u64)
        })
        .collect();
    for ((at, number), verdict, study) in judged.into_iter().flatten() {
        let decision = &mut review.hands[at].decisions[number];
        (decision.verdict, decision.study) = (verdict, study);
    }
    Ok(meter.advance(0)?)
}

impl Group {
    /// The verdicts that are reached before the work is stopped. Each line counts as this many `steps`.
    fn judge(
        self,
        hands: &[Hand],
        keeps_studies: bool,
        meter: &Meter<'_>,
        steps: u64,
    ) -> Vec<Judged> {
        let (mut subgames, mut judged) = (Subgames::new(self.spot.clone()), Vec::new());
        let watch = |_| {
            meter.advance(0).map_or_else(
                |Cancelled| std::ops::ControlFlow::Break(()),
                std::ops::ControlFlow::Continue,
            )
        };
        let unit = prize_unit(&self.spot);
        for (rounded @ Rounded { line, .. }, places) in self.lines.values() {
            let (&taken, before) =
                line.split_last().expect("a line ends with the action that is judged");
            let solved = subgames
                .as_mut()
                .map_err(|it| it.clone())
                .and_then(|it| it.decision(before, taken, &watch));
            if solved.as_ref().is_err_and(|it| *it.kind() == ErrorKind::Cancelled) {
                break;
            }
            for &(at, number) in places {
                let (hand, index) = (&hands[at], hands[at].decisions[number].index);
                let (verdict, study) = match &solved {
                    Err(error) => (Err(error.to_string()), None),
                    Ok((decision, reach)) => {
                        let has_entered = |seat| decision.after.iter().any(|it| it.0 == seat);
                        let opponents =
                            hand.in_hand(index).filter(|&it| it != hand.seat && has_entered(it));
                        let combos = |seat: usize| {
                            Range::COMBO_COUNT as f64 * classes::mean(|it| reach[seat][it])
                        };
                        let verdict = match opponents.clone().any(|it| combos(it) < FEWEST_COMBOS) {
                            true => Err(NOISE.into()),
                            false => verdict(
                                hand,
                                index,
                                decision,
                                rounded,
                                opponents.clone().count(),
                                unit,
                            ),
                        };
                        let range = |seat: usize| {
                            classes::range(|it| {
                                (reach[seat][usize::from(it.index())] * 100.0).round() / 100.0
                            })
                        };
                        let ranges =
                            [hand.seat].into_iter().chain(opponents).map(|it| (it, range(it)));
                        let command = || command(&self.spot, decision, taken);
                        (
                            verdict,
                            keeps_studies.then(|| hand.study(index, ranges.collect(), command())),
                        )
                    }
                };
                judged.push(((at, number), verdict, study));
            }
            if meter.advance(steps).is_err() {
                break;
            }
        }
        judged
    }
}

/// What a big blind is worth on average, in a tournament.
fn prize_unit(spot: &Spot) -> Option<f64> {
    let prizes = spot.tournament.as_ref()?.payoff(&spot.stacks).ok()?;
    Some(prizes.at_stake() / spot.stacks.iter().sum::<f64>())
}

fn verdict(
    hand: &Hand,
    index: usize,
    decision: &Decision,
    &Rounded { ref line, price: [pot, to_call], .. }: &Rounded,
    opponents: usize,
    prize_unit: Option<f64>,
) -> Result<Verdict, String> {
    let class = HandClass::of(hand.combo()).ok_or("the player's cards are not known")?;
    let (own, act) = (&decision.hands[usize::from(class.index())], hand.actions[index]);
    let is_all_in =
        decision.all_in == Some(Action::Call) || decision.actions == [Action::Fold, Action::Call];
    let model = if is_all_in {
        ALL_IN_ERROR
    } else {
        [FIRST_IN_ERROR, MODEL_ERROR, MULTIWAY_ERROR][opponents.min(2)]
    };
    // Rounding has moved the pot odds. That moves a call's EV, and about as much again through the ranges.
    let rounding = if is_all_in { 1.0 } else { 2.0 }
        * (to_call / (pot + to_call) - real_odds(hand, index)).abs();
    let error = (model + rounding) * (pot + to_call) + decision.gain() / prize_unit.unwrap_or(1.0);
    let solved = Solved {
        actions: &decision.actions,
        strategy: &own.strategy,
        evs: &own.action_evs,
        reach: own.weight,
        prize_unit,
    };
    solved.verdict(line[line.len() - 1], error, act.pot)
}

/// The price of a call, over the pot that it could win.
fn real_odds(hand: &Hand, index: usize) -> f64 {
    let act = hand.actions[index];
    let most = hand.stacks[hand.seat];
    let over = |seat: usize| {
        let bets = hand.actions[..index]
            .iter()
            .filter(|it| it.seat == seat)
            .filter_map(|it| it.action.amount());
        bets.map(|to| to.to_f64() - most).fold(0.0, f64::max)
    };
    act.to_call / (act.pot + act.to_call - (0..hand.stacks.len()).map(over).sum::<f64>())
}

fn command(spot: &Spot, decision: &Decision, taken: Action) -> String {
    let (names, entries) =
        (spot.names(), decision.after.iter().copied().filter(|it| it.1 != Action::Fold));
    let steps = entries
        .chain([(decision.to_act, taken)])
        .map(|(seat, action)| format!("{} {action}", names[seat]));
    format!("riverrank preflop {} --played \"{}\"", table::flags(spot), joined(steps, ", "))
}

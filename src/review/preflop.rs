//! Judges the decisions before the flop, a table and a first player in at a time.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::table::{self, Rounded};
use super::verdict::Solved;
use super::{Hand, Review, Study, Verdict};
use crate::betting::{Action, Street};
use crate::preflop::flop_model::FlopModel;
use crate::preflop::{Decision, Reached, Spot, Subgames, classes};
use crate::progress::{Cancelled, Meter};
use crate::range::{HandClass, Range};
use crate::text::joined;
use crate::{Error, ErrorKind, Progress};

/// The error to allow in a hand's EV, as a share of the pot after a call. The flop model's is 4.7% on average, so half as
/// much again leaves out few hands. An open sees a flop less often than not, and an all-in none, though after a re-raise
/// its range rests on the model. Three players on a flop are not measured, but Pluribus disagrees with the model there by
/// up to an eighth of the pot.
const MODEL_ERROR: f64 = 0.07;
const FIRST_IN_ERROR: f64 = 0.04;
const PUSH_ERROR: f64 = 0.01;
const ALL_IN_ERROR: f64 = 0.04;
const MULTIWAY_ERROR: f64 = 0.12;

/// What is added where an opponent's range is largely supposed.
pub(super) const SUPPOSED_RANGE_ERROR: f64 = 0.12;

const CROWDED: &str = "three or more opponents are in, and the solver has no model of such a flop";

/// A range of fewer combos than this is what is left of rounding.
const FEWEST_COMBOS: f64 = 2.0;
const NOISE: &str = "the solver almost never gets here, so an opponent's range is only noise";

/// One of the player's decisions: the place of its hand, and its place there.
type Place = (usize, usize);
pub(super) type Judged = (Place, Result<Verdict, String>, Option<Box<Study>>);

/// The decisions that can share solves, by their lines.
struct Group {
    spot: Spot,
    lines: BTreeMap<String, (Rounded, Vec<Place>)>,
}

/// Judges every `parts`-th group from that of this `part`, and shows each one's verdicts to `keep`.
pub(super) fn judge(
    review: &mut Review,
    [part, parts]: [usize; 2],
    keep: &(dyn Fn(&[Judged]) + Sync),
    progress: Progress<'_>,
) -> Result<(), Error> {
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
    let is_own = |at: usize| at.checked_rem(parts) == Some(part);
    let groups =
        Vec::from_iter(groups.into_iter().enumerate().filter(|it| is_own(it.0)).map(|it| it.1));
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
        .inspect(|judged| keep(judged))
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
                    Ok(reached @ Reached { decision, reach, .. }) => {
                        let has_entered = |&seat: &usize| {
                            seat != hand.seat && decision.after.iter().any(|it| it.0 == seat)
                        };
                        let opponents = Vec::from_iter(hand.in_hand(index).filter(has_entered));
                        let verdict = verdict(hand, index, reached, rounded, &opponents, unit);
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

/// `opponents` are those who have come in, and have not folded.
fn verdict(
    hand: &Hand,
    index: usize,
    Reached { decision, reach, odd_raisers }: &Reached,
    &Rounded { ref line, price: [pot, to_call], .. }: &Rounded,
    opponents: &[usize],
    prize_unit: Option<f64>,
) -> Result<Verdict, String> {
    let class = HandClass::of(hand.combo()).ok_or("the player's cards are not known")?;
    let (own, act) = (&decision.hands[usize::from(class.index())], hand.actions[index]);
    let is_all_in =
        decision.all_in == Some(Action::Call) || decision.actions == [Action::Fold, Action::Call];
    let combos = |&seat: &usize| Range::COMBO_COUNT as f64 * classes::mean(|it| reach[seat][it]);
    if opponents.iter().any(|seat| combos(seat) < FEWEST_COMBOS) {
        return Err(NOISE.into());
    } else if opponents.len() > 2 && !is_all_in {
        return Err(CROWDED.into());
    }
    let model = match decision.after.iter().filter(|it| it.1.amount().is_some()).count() {
        0 | 1 if is_all_in => PUSH_ERROR,
        _ if is_all_in => ALL_IN_ERROR,
        _ => [FIRST_IN_ERROR, MODEL_ERROR, MULTIWAY_ERROR][opponents.len()],
    };
    let supposed = if opponents.iter().any(|it| odd_raisers.contains(it)) {
        SUPPOSED_RANGE_ERROR
    } else {
        0.0
    };
    let real_pot = pot_to_win(hand, index);
    // Rounding has moved the pot odds. That moves a call's EV, and about as much again through the ranges.
    let rounding = if is_all_in { 1.0 } else { 2.0 }
        * (to_call / (pot + to_call) - act.to_call / (real_pot + act.to_call)).abs();
    let error = (model + supposed + rounding) * (pot + to_call)
        + decision.gain() / prize_unit.unwrap_or(1.0);
    // The model can give a weak hand less than nothing of a three-way pot, but a call loses at most its price.
    let least = |action: Action| {
        if action == Action::Call && prize_unit.is_none() { -to_call } else { f64::MIN }
    };
    let evs = Vec::from_iter(
        own.action_evs.iter().zip(&decision.actions).map(|(ev, &it)| ev.max(least(it))),
    );
    let solved = Solved {
        actions: &decision.actions,
        strategy: &own.strategy,
        evs: &evs,
        reach: own.weight,
        prize_unit,
    };
    solved.verdict(line[line.len() - 1], error, real_pot)
}

/// The pot, less what the others have bet beyond the player's stack.
fn pot_to_win(hand: &Hand, index: usize) -> f64 {
    let paid = |seat: usize| hand.stacks[seat] - hand.behind(seat, index);
    let beyond = (0..hand.stacks.len()).map(|seat| (paid(seat) - hand.stacks[hand.seat]).max(0.0));
    hand.actions[index].pot - beyond.sum::<f64>()
}

fn command(spot: &Spot, decision: &Decision, taken: Action) -> String {
    let (names, entries) =
        (spot.names(), decision.after.iter().copied().filter(|it| it.1 != Action::Fold));
    let steps = entries
        .chain([(decision.to_act, taken)])
        .map(|(seat, action)| format!("{} {action}", names[seat]));
    format!("riverrank preflop {} --played \"{}\"", table::flags(spot), joined(steps, ", "))
}

//! The answer: every decision's strategy, and how good they are.

use std::array::from_fn;
use std::fmt;
use std::sync::Mutex;

use super::classes::{self, CLASSES};
use super::decision::rounded_range;
use super::model::Model;
use super::removal::{Opponents, Opposing};
use super::solver::{Measured, PARTS, Strategies};
use super::{Action, Decision, HandStrategy, Line, SEATS, Spot};
use crate::CardSet;
use crate::cfr::{self, Mode, Pass, Storage};
use crate::cpu::Backend;
use crate::error::{Error, error};
use crate::range::{HandClass, Range};
use crate::tree::Path;

/// Every seat's strategy. Figures go by seat, and are in big blinds, or in a tournament in prizes.
#[non_exhaustive]
pub struct Solution {
    /// The mean gain in the hand, or in a tournament the prize equity after it.
    pub ev: Vec<f64>,
    /// What a seat could add within the model, by changing only its own strategy where that is not locked.
    pub gain: Vec<f64>,
    /// [`Spot::target`], in the units of the gains.
    pub target: f64,
    /// Whether the solve ended while a seat could still gain more than that.
    pub is_short_of_target: bool,
    /// The number that were run.
    pub iterations: u32,
    pub(super) model: Model,
    pub(super) strategies: Strategies,
    storage: Mutex<[Storage; SEATS]>,
}

/// By seat and by class, how often a hand takes its actions on the way to a node.
pub(super) type Reach = Vec<Vec<f64>>;

impl Solution {
    pub(super) fn new(model: Model, measured: Measured, iterations: u32) -> Self {
        let (unit, is_for_prizes) = (model.unit, model.spot.tournament.is_some());
        let worth =
            |(ev, start): (&f64, &f64)| ev * unit + if is_for_prizes { *start } else { 0.0 };
        Self {
            ev: measured.ev.iter().zip(&model.start).map(worth).collect(),
            gain: measured.gain.iter().map(|gain| gain * unit).collect(),
            target: model.spot.target * unit,
            is_short_of_target: measured.most_gain() > model.spot.target,
            iterations,
            model,
            strategies: measured.strategies,
            storage: measured.storage.into(),
        }
    }

    /// The spot that was solved.
    pub fn spot(&self) -> &Spot {
        &self.model.spot
    }

    /// Whether no seat can gain this much, in the unit of [`Spot::target`].
    pub fn meets(&self, target: f64) -> bool {
        self.gain.iter().all(|&gain| gain <= target * self.model.unit)
    }

    /// What to tell a user whose solve ended short of its target.
    pub fn note(&self) -> Option<String> {
        let note = || format!("stopped after {} iterations, short of the target", self.iterations);
        self.is_short_of_target.then(note)
    }

    /// Whether some line sees a flop with chips behind, so that the figures rest on the model of one.
    pub fn uses_flop_model(&self) -> bool {
        self.model.has_flops()
    }

    /// The decision after a line such as `fold, raise` or `BTN raise, BB`, with each hand's EVs.
    pub fn decision(&self, line: &Line) -> Result<Decision, Error> {
        let mut decision = self.decision_for_all_hands(line)?;
        decision.hands.retain(|hand| hand.weight > 0.0);
        Ok(decision)
    }

    /// The same, with the classes that never get here too.
    pub(crate) fn decision_for_all_hands(&self, line: &Line) -> Result<Decision, Error> {
        let (path, seat) = self.model.tree.decision(line, CardSet::EMPTY)?;
        let reach = self.reach(&path)?;
        let (mut decision, scaled) = (self.decision_at(&path, &reach, true), scaled(&reach));
        let pass = Pass { traverser: seat, mode: Mode::BestResponse, backend: Backend::detect() };
        let (model, storage) = (&self.model, &mut *self.storage.lock().expect("nothing panics"));
        let actions = model.tree.nodes[path.node].children.clone();
        let is_for_chips = model.spot.tournament.is_none();
        let values = cfr::values(model, storage, pass, actions, &scaled);
        let arrival =
            arrival(scaled[..model.seats()].iter().map(|it| it.iter().map(|&it| it.into())), seat);
        let offset =
            if is_for_chips { path.table.invested()[seat].to_f64() } else { model.start[seat] };
        for hand in &mut decision.hands {
            let class = usize::from(hand.class.index());
            let ev = |(values, action): (&Vec<f32>, &Action)| match action {
                Action::Fold if is_for_chips => 0.0,
                _ => f64::from(values[class]) / arrival[class] * model.unit + offset,
            };
            hand.action_evs = values.iter().zip(&decision.actions).map(ev).collect();
        }
        Ok(decision)
    }

    /// The actions at the end of a line.
    #[cfg(feature = "std")]
    pub(crate) fn actions(&self, line: &Line) -> Result<Vec<Action>, Error> {
        Ok(self.model.tree.actions(self.model.tree.decision(line, CardSet::EMPTY)?.0.node))
    }

    /// The same, and what one class does there, with no EVs. It answers even after an action that is never taken.
    #[cfg(feature = "std")]
    pub(crate) fn strategy_of(
        &self,
        line: &Line,
        class: HandClass,
    ) -> Result<(Vec<Action>, HandStrategy), Error> {
        let ((path, seat), nodes) =
            (self.model.tree.decision(line, CardSet::EMPTY)?, &self.model.tree.nodes);
        let strategy = |node: usize| {
            let actions = nodes[node].children.len();
            Vec::from_iter(
                self.strategies[node][usize::from(class.index()) * actions..][..actions]
                    .iter()
                    .copied()
                    .map(share),
            )
        };
        let own = path
            .nodes
            .windows(2)
            .filter(|step| nodes[step[0]].rows().is_some_and(|it| it.0 == seat));
        let weight =
            own.map(|step| strategy(step[0])[step[1] - nodes[step[0]].children.start]).product();
        let hand =
            HandStrategy { class, weight, strategy: strategy(path.node), action_evs: Vec::new() };
        Ok((self.model.tree.actions(path.node), hand))
    }

    /// Every decision that play can reach, each before those that follow it. They have no EVs.
    pub fn decisions(&self) -> impl Iterator<Item = Decision> {
        let tree = &self.model.tree;
        let mut pending: Vec<_> =
            tree.decision(&Line::default(), CardSet::EMPTY).into_iter().map(|it| it.0).collect();
        std::iter::from_fn(move || {
            loop {
                let path = pending.pop()?;
                let Ok(reach) = self.reach(&path) else { continue };
                let children = tree.nodes[path.node].children.clone().rev();
                for child in children.filter(|&child| tree.nodes[child].rows().is_some()) {
                    pending.push(path.clone());
                    tree.go(pending.last_mut()?, child);
                }
                return Some(self.decision_at(&path, &reach, false));
            }
        })
    }

    /// Each seat's decision when the others before it have folded. They have no EVs.
    pub fn openings(&self) -> Vec<Decision> {
        let lines = std::iter::successors(Some(Line::default()), |it| Some(it.then(Action::Fold)));
        let opening = |line: Line| {
            let (path, _) = self.model.tree.decision(&line, CardSet::EMPTY).ok()?;
            Some(self.decision_at(&path, &self.reach(&path).ok()?, false))
        };
        lines.map_while(opening).collect()
    }

    /// The hands with which a seat raises when it is first in.
    pub fn opening_range(&self, seat: usize) -> Result<Range, Error> {
        let opening = self.openings().into_iter().find(|it| it.to_act == seat);
        let advice = "give a line, such as \"BTN raise, BB call\"";
        opening
            .map(|it| it.raising_range())
            .ok_or(error!(Action, "that seat is never first in: {advice}"))
    }

    /// The weight with which each of a seat's hands gets to the end of a line, which need not be a decision.
    pub fn range(&self, line: &Line, seat: usize) -> Result<Range, Error> {
        let reach = self.reach(&self.model.tree.follow(line, CardSet::EMPTY)?)?;
        let weights = reach.get(seat).ok_or(error!(Bounds, "there is no seat {seat}"))?;
        Ok(rounded_range(weights))
    }

    /// The actions along a path, each with its seat.
    pub(super) fn steps(&self, path: &Path) -> impl Iterator<Item = (usize, Action)> {
        let nodes = &self.model.tree.nodes;
        path.nodes
            .windows(2)
            .filter_map(|step| Some((nodes[step[0]].rows()?.0, nodes[step[1]].action)))
    }

    /// It is an error if some seat has no hand left.
    pub(super) fn reach(&self, path: &Path) -> Result<Reach, Error> {
        let (mut reach, tree) = (self.model.ranges.clone(), &self.model.tree);
        let mut line = Line::default();
        for (step, (seat, action)) in path.nodes.windows(2).zip(self.steps(path)) {
            let children = &tree.nodes[step[0]].children;
            let parts = self.strategies[step[0]]
                .chunks(children.len())
                .map(|it| it[step[1] - children.start]);
            reach[seat].iter_mut().zip(parts).for_each(|(reach, parts)| *reach *= share(parts));
            if reach[seat].iter().all(|&reach| reach == 0.0) {
                let place = if step[0] == 0 { tree.names[seat].clone() } else { line.to_string() };
                let advice = format!(
                    "to play against someone who does, give a lock such as \"{place} => {action} for 99-22\""
                );
                return Err(error!(
                    Action,
                    "{} never takes the action {action} {}: {advice}",
                    tree.names[seat],
                    line.end()
                ));
            }
            line = line.then(action);
        }
        Ok(reach)
    }

    fn decision_at(&self, path: &Path, reach: &Reach, has_all_hands: bool) -> Decision {
        let tree = &self.model.tree;
        let (to_act, _) = tree.nodes[path.node].rows().expect("it is a decision");
        let (actions, weights) = (tree.actions(path.node), &reach[to_act]);
        let parts: Vec<&[u16]> = self.strategies[path.node].chunks(actions.len()).collect();
        let hand = |((class, &weight), parts): ((HandClass, &f64), &&[u16])| {
            let strategy = parts.iter().copied().map(share).collect();
            (weight > 0.0 || has_all_hands).then_some(HandStrategy {
                class,
                weight,
                strategy,
                action_evs: Vec::new(),
            })
        };
        let taking = |at: usize| classes::mean(|class| weights[class] * share(parts[class][at]));
        let arrival = arrival(reach.iter().map(|it| it.iter().copied()), to_act);
        let (bet, stack) = path.table.bet_and_stack(to_act);
        let total = |action: &Action| match action {
            Action::Call => Some(path.table.current_bet()),
            _ => action.amount(),
        };
        Decision {
            after: self.steps(path).collect(),
            to_act,
            pot: path.table.pot(),
            all_in: actions.iter().copied().find(|it| total(it) >= stack.map(|stack| bet + stack)),
            shares: (0..actions.len())
                .map(|at| taking(at) / classes::mean(|it| weights[it]))
                .collect(),
            probability: classes::mean(|class| weights[class] * arrival[class]).min(1.0),
            hands: HandClass::all().zip(weights).zip(&parts).filter_map(hand).collect(),
            actions,
            names: tree.names.clone(),
            is_push_or_fold: tree.is_push_or_fold,
        }
    }
}

/// Each range with its largest weight made 1, which changes no EV, and keeps a rare line's products in bounds.
pub(super) fn scaled(reach: &Reach) -> [Vec<f32>; SEATS] {
    from_fn(|seat| {
        let weights = reach.get(seat).map_or(&[][..], Vec::as_slice);
        let largest = weights.iter().copied().fold(0.0, f64::max);
        weights.iter().map(|weight| (weight / largest) as f32).collect()
    })
}

pub(super) fn share(parts: u16) -> f64 {
    f64::from(parts) / f64::from(PARTS)
}

/// For each of a seat's classes, the chance that all the other seats have hands of their ranges.
fn arrival(reach: impl Iterator<Item = impl Iterator<Item = f64>>, seat: usize) -> Vec<f64> {
    let ranges = reach.enumerate().filter(|it| it.0 != seat);
    let ranges: Vec<_> = ranges
        .map(|(_, mut it)| Opposing::new(from_fn(|_| it.next().unwrap_or_default() as f32)))
        .collect();
    let opponents = Opponents::new(ranges.iter());
    (0..CLASSES).map(|class| opponents.as_ref().map_or(0.0, |it| it.chance(class).into())).collect()
}

impl fmt::Debug for Solution {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Solution");
        fields.field("spot", self.spot()).field("ev", &self.ev).finish_non_exhaustive()
    }
}

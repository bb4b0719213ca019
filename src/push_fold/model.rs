//! Push or fold as the game that CFR plays.
//!
//! A seat acts at most once, so each of its decisions stands alone. Its values there count from a
//! *baseline*, about what a fold is worth, and are given that play gets there. Regret matching ignores
//! both the shift and the scale, but sampling gets less noise, and rare decisions learn as others do.

use std::array::from_fn;
use std::collections::BTreeSet;

use super::deal::Board;
use super::matchups::Matchups;
use super::outcomes::Outcomes;
use super::{ByClass, CLASSES, Lock, PADDED, SEATS, Spot, WIDTH, deal, sample};
use crate::cfr::{Game, Locked, Pass, Rows, Visit};
use crate::error::Error;
use crate::progress::Progress;
use crate::tree::Tree;

/// Every hand takes both actions at least this often, so that a reply is learnt to each.
const TREMBLE: f32 = 1e-9;

pub(super) struct Model {
    pub spot: Spot,
    pub tree: Tree,
    pub outcomes: Outcomes,
    /// By seat, and then by the number of all-ins before.
    pub choices: Vec<Choice>,
    /// By node: the decisions on the way, as places in `choices`, and whether each went all in.
    pub paths: Vec<Vec<(usize, bool)>>,
    /// What a big blind is worth, as [`Spot::target`] counts it.
    pub unit: f64,
    /// Exact equities, where they are enough.
    pub matchups: Option<Matchups>,
    /// By terminal and by seat.
    stakes: Vec<[Stake; SEATS]>,
    locks: Vec<Locked>,
}

/// One decision.
pub(super) struct Choice {
    pub node: usize,
    pub seat: usize,
    /// By class, how often a lock has it go all in.
    pub locked: Vec<Option<f64>>,
}

/// By decision and by class, how often a hand goes all in.
pub(super) type Strategies = Vec<Vec<f64>>;

/// A seat's baseline at a terminal, and about how far its payoff there is from that, in mean stacks.
#[derive(Clone, Copy, Default)]
struct Stake {
    baseline: f64,
    spread: f64,
}

impl Model {
    pub fn new(spot: &Spot, progress: Progress<'_>) -> Result<Self, Error> {
        let (tree, seats) = (spot.tree()?, spot.stacks.len());
        let (unit, payoff) = spot.seating().payoff()?;
        let outcomes = Outcomes::new(&tree, seats, payoff);
        let (choices, paths) = choices(&tree);
        let (spot, matchups, stakes, locks) = (spot.clone(), None, Vec::new(), Vec::new());
        let mut model =
            Self { spot, tree, outcomes, choices, paths, unit, matchups, stakes, locks };
        for (node, hands) in Lock::fixed(&model.spot.locks, &model.tree)? {
            let at = model.choice_at(node);
            model.choices[at].locked = hands.into_iter().map(|shares| Some(shares?[1])).collect();
        }
        for Choice { node, locked, .. } in model.choices.iter().filter(|it| !it.locked.is_empty()) {
            let shares =
                locked.iter().flat_map(|share| share.map_or([0.0; 2], |it| [1.0 - it, it]));
            model.locks.push(Locked::new(
                *node,
                2,
                &Vec::from_iter(shares.map(|it| it as f32 + TREMBLE)),
            ));
        }
        model.locks.sort_by_key(|lock| lock.node);
        model.stakes = (0..model.tree.nodes.len()).map(|node| model.stakes_at(node)).collect();
        model.matchups = Matchups::new(&model, progress)?;
        Ok(model)
    }

    pub fn seats(&self) -> usize {
        self.spot.stacks.len()
    }

    /// The place in `choices` of the decision at this node.
    pub fn choice_at(&self, node: usize) -> usize {
        let child = self.tree.nodes[node].children.start;
        self.paths[child].last().expect("it is a decision").0
    }

    /// By seat and by class, how often a hand takes its action on the way to a node.
    pub fn reach(&self, strategies: &Strategies, node: usize) -> [Vec<f32>; SEATS] {
        let mut reach = from_fn(|_| vec![1.0; CLASSES]);
        for &(choice, is_all_in) in &self.paths[node] {
            let taken = |&share: &f64| if is_all_in { share } else { 1.0 - share } as f32;
            reach[self.choices[choice].seat] = strategies[choice].iter().map(taken).collect();
        }
        reach
    }

    fn stakes_at(&self, node: usize) -> [Stake; SEATS] {
        let mean_stack = self.unit * self.spot.stacks.iter().sum::<f64>() / self.seats() as f64;
        let payoffs = |node: usize, seat: usize| {
            let winners = self.outcomes.in_hand(node).iter();
            winners.map(move |&winner| self.outcomes.if_won_by(node, winner)[seat])
        };
        let mut stakes = [Stake::default(); SEATS];
        for &(choice, _) in
            self.paths[node].iter().filter(|_| self.tree.nodes[node].rows().is_none())
        {
            let Choice { seat, node: mut all_fold, .. } = self.choices[choice];
            while self.tree.nodes[all_fold].rows().is_some() {
                all_fold = self.tree.nodes[all_fold].children.start;
            }
            let folded: Vec<f64> = payoffs(all_fold, seat).collect();
            let baseline = folded.iter().sum::<f64>() / folded.len() as f64;
            let spread = payoffs(node, seat).map(|it| (it - baseline).abs()).fold(0.0, f64::max);
            stakes[seat] = Stake { baseline, spread: spread / mean_stack };
        }
        stakes
    }
}

/// [`Model::choices`] and [`Model::paths`].
fn choices(tree: &Tree) -> (Vec<Choice>, Vec<Vec<(usize, bool)>>) {
    let (mut choices, mut paths) = (Vec::new(), vec![Vec::new(); tree.nodes.len()]);
    // Parents come before their children in this order too, since the seats act in turn.
    let key = |node: usize, path: &[(usize, bool)]| {
        let all_ins = path.iter().filter(|step| step.1).count();
        let folds: Vec<bool> = path.iter().map(|step| !step.1).collect();
        tree.nodes[node].rows().map(|(seat, _)| (seat, all_ins, folds, node))
    };
    let mut pending: BTreeSet<_> = key(0, &[]).into_iter().collect();
    while let Some((seat, _, _, node)) = pending.pop_first() {
        for (child, is_all_in) in tree.nodes[node].children.clone().zip([false, true]) {
            paths[child] = [&paths[node][..], &[(choices.len(), is_all_in)]].concat();
            pending.extend(key(child, &paths[child]));
        }
        choices.push(Choice { node, seat, locked: vec![None; CLASSES] });
    }
    (choices, paths)
}

/// One valuation of the terminals.
#[derive(Clone, Copy)]
pub(super) struct Valuation<'a> {
    pub model: &'a Model,
    pub boards: &'a [Board],
    pub seed: u64,
    /// About the number of deals for a decision that play always reaches, and the least multiple
    /// of that for any decision.
    pub effort: f64,
    pub least_effort: f64,
    /// What the values are multiplied by.
    pub weight: f64,
    /// Whether every payoff is 1, so that a hand's value is the chance of holding it.
    pub only_counts: bool,
}

/// A terminal, as one seat comes to it.
pub(super) struct Leaf<'a> {
    pub valuation: Valuation<'a>,
    pub node: usize,
    pub seat: usize,
    pub spread: f64,
    baseline: f64,
    /// By seat. The own one is not used.
    pub reach: [ByClass; SEATS],
    /// The share of all hands in each `reach`, or 1 for the own seat.
    pub shares: [f64; SEATS],
}

impl Leaf<'_> {
    /// The seat's payoff over its baseline, in big blinds.
    #[inline]
    pub fn payoff(&self, strengths: &[u16; SEATS]) -> f32 {
        let Valuation { model, only_counts, .. } = self.valuation;
        let payoff = model.outcomes.payoffs(self.node, strengths)[self.seat];
        if only_counts { 1.0 } else { ((payoff - self.baseline) / model.unit) as f32 }
    }

    /// How often play gets to the seat's decision, card removal aside.
    pub fn arrival(&self) -> f64 {
        self.shares[..self.seat].iter().product()
    }
}

impl Game<SEATS> for Valuation<'_> {
    fn tree(&self) -> &Tree {
        &self.model.tree
    }

    fn hands(&self, _: usize) -> usize {
        CLASSES
    }

    fn locks(&self) -> &[Locked] {
        &self.model.locks
    }

    fn forks_at(&self, _: usize) -> bool {
        false
    }

    fn opponents_at(&self, _: usize) -> usize {
        self.model.seats() - 1
    }

    fn value_leaves(&self, pass: Pass, visits: &[Visit<SEATS>], rows: &Rows) {
        let (seat, mut leaves, mut outs) = (pass.traverser, Vec::new(), Vec::new());
        for visit in visits {
            let Stake { baseline, spread } = self.model.stakes[visit.node][seat];
            let spread = if self.only_counts { 1.0 } else { spread };
            if spread == 0.0 {
                continue;
            }
            let (mut reach, mut shares) = ([[0.0; PADDED]; SEATS], [1.0; SEATS]);
            for other in (0..self.model.seats()).filter(|&other| other != seat) {
                let blocks = rows.blocks(visit.reach[other].played, WIDTH);
                for (numbers, block) in reach[other].as_chunks_mut().0.iter_mut().zip(blocks) {
                    *numbers = block.get().0;
                }
                shares[other] = deal::share(&reach[other]);
            }
            if shares.iter().all(|&share| share > 0.0) {
                let node = visit.node;
                leaves.push(Leaf { valuation: *self, node, seat, spread, baseline, reach, shares });
                outs.push(visit.values);
            }
        }
        let values = match &self.model.matchups {
            Some(matchups) => leaves.iter().map(|it| matchups.values(pass.backend, it)).collect(),
            None => sample::values(pass.backend, &leaves),
        };
        outs.into_iter().zip(values).for_each(|(out, values)| rows.add(out, &values));
    }
}

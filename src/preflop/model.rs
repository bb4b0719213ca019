//! The betting before the flop, as the game that CFR plays.

use std::array::from_fn;
use std::collections::BTreeMap;

use super::classes::{CLASSES, PADDED, WIDTH, by_class};
use super::flop_model::FlopModel;
use super::lock::FixedShares;
use super::removal::{Opponents, Opposing};
use super::solution::Reach;
use super::terminal::{Stakes, Terminal};
use super::{Lock, SEATS, Spot};
use crate::betting::Action;
use crate::cfr::{Game, Locked, Pass, Row, Rows, Visit};
use crate::error::{Error, ensure};
use crate::tree::{Kind, Tree};

/// A locked hand takes every action at least this often, so that a reply is learnt to each.
const TREMBLE: f32 = 1e-9;

/// A larger tree would take over 2 GB.
const MAX_NODES: usize = 600_000;

pub(super) struct Model {
    pub spot: Spot,
    pub tree: Tree,
    /// What a big blind is worth, as [`Spot::target`] counts it. Values are in this unit, and count from `start`.
    pub unit: f64,
    /// What each seat is worth before posting.
    pub start: Vec<f64>,
    /// The weight with which each seat is dealt each class.
    pub ranges: Reach,
    /// By node.
    pub fixed: BTreeMap<usize, FixedShares>,
    flop_model: &'static FlopModel,
    nodes: Vec<Node>,
    locks: Vec<Locked>,
}

#[derive(Default)]
struct Node {
    terminal: Option<Box<Terminal>>,
    /// The seats whose traversals pass here.
    traversers: usize,
    is_fork: bool,
    /// After a fold that nothing later can make better or worse, its seat and payoff.
    fold: Option<(usize, f32)>,
}

impl Model {
    pub fn new(flop_model: &'static FlopModel, spot: &Spot, tree: Tree) -> Result<Self, Error> {
        ensure!(tree.nodes.len() <= MAX_NODES, Value "open", "the betting has over {MAX_NODES} nodes: use fewer sizes, limps or players");
        let (unit, payoff) = spot.seating().payoff()?;
        let (start, is_for_chips) =
            (payoff.worth(spot.stacks.clone(), &[]), spot.tournament.is_none());
        let stakes = Stakes { spot, flop_model, payoff: &*payoff, start: &start, unit };
        let mut nodes: Vec<Node> = tree.nodes.iter().map(|_| Node::default()).collect();
        let (mut raisers, forks) = (vec![None; nodes.len()], tree.forks());
        tree.replay(|node, parent, table| {
            let (action, actor) =
                (tree.nodes[node].action, tree.nodes[parent].rows().map(|it| it.0));
            raisers[node] = action.amount().and(actor).or(raisers[parent]);
            let folder = actor.filter(|_| action == Action::Fold && is_for_chips);
            nodes[node] = Node {
                terminal: tree.nodes[node]
                    .children
                    .is_empty()
                    .then(|| Terminal::new(&stakes, table, raisers[node]).into()),
                traversers: if is_for_chips { table.in_hand().count() } else { start.len() },
                is_fork: forks.contains(&node),
                fold: folder.map(|seat| (seat, -table.invested()[seat].to_f64() as f32)),
            };
        });

        let (fixed, mut locks) = (Lock::fixed(&spot.locks, &tree)?, Vec::new());
        for (&node, hands) in &fixed {
            let actions = tree.nodes[node].children.len();
            let share = |hand: &Option<Vec<f64>>, at: usize| {
                hand.as_ref().map_or(0.0, |it| it[at] as f32 + TREMBLE)
            };
            let shares = hands.iter().flat_map(|hand| (0..actions).map(move |at| share(hand, at)));
            locks.push(Locked::new(node, actions, &Vec::from_iter(shares)));
        }
        let ranges = vec![vec![1.0; CLASSES]; start.len()];
        Ok(Self { spot: spot.clone(), tree, unit, start, ranges, fixed, flop_model, nodes, locks })
    }

    pub fn seats(&self) -> usize {
        self.start.len()
    }

    /// Each decision's node, seat and rows of storage.
    pub fn decisions(&self) -> impl Iterator<Item = (usize, usize, std::ops::Range<usize>)> {
        let nodes = self.tree.nodes.iter().enumerate();
        nodes.filter_map(|(at, node)| node.rows().map(|(seat, rows)| (at, seat, rows)))
    }

    /// Whether some line ends on a flop with chips behind.
    pub fn has_flops(&self) -> bool {
        let is_showdown = |at: &usize| self.tree.nodes[*at].kind == Kind::Showdown;
        let mut terminals =
            (0..self.nodes.len()).filter(is_showdown).flat_map(|it| &self.nodes[it].terminal);
        terminals.any(|terminal| terminal.has_flop())
    }
}

impl Game<SEATS> for Model {
    fn tree(&self) -> &Tree {
        &self.tree
    }

    fn hands(&self, _: usize) -> usize {
        CLASSES
    }

    fn locks(&self) -> &[Locked] {
        &self.locks
    }

    fn forks_at(&self, node: usize) -> bool {
        self.nodes[node].is_fork
    }

    fn is_over_for(&self, _: usize, node: usize) -> bool {
        self.nodes[node].fold.is_some()
    }

    fn opponents_at(&self, node: usize) -> usize {
        self.nodes[node].traversers - 1
    }

    fn value_leaves(&self, pass: Pass, leaves: &[Visit<SEATS>], rows: &Rows) {
        let seat = pass.traverser;
        let others = || (0..self.seats()).filter(move |&other| other != seat);
        pass.backend.run(
            #[inline(always)]
            || {
                // Leaves that follow one another share most of their ranges.
                let mut ranges: [(Row, Option<Opposing>); SEATS] = from_fn(|_| (Row::ZERO, None));
                for leaf in leaves.iter().filter(|leaf| leaf.is_reached) {
                    for other in others() {
                        let row = leaf.reach[other].played;
                        if ranges[other].0 != row {
                            let mut reach = [0.0; PADDED];
                            for (numbers, block) in
                                reach.as_chunks_mut().0.iter_mut().zip(rows.blocks(row, WIDTH))
                            {
                                *numbers = block.get().0;
                            }
                            ranges[other] = (row, Some(Opposing::new(reach)));
                        }
                    }
                    let range = |seat: usize| ranges[seat].1.as_ref().expect("it is another seat");
                    let Some(opponents) = Opponents::new(others().map(range)) else { continue };
                    let mut values =
                        match &self.nodes[leaf.node] {
                            Node { fold: Some((folder, payoff)), .. } if *folder == seat => {
                                [*payoff; PADDED]
                            }
                            Node { terminal, .. } => terminal
                                .as_ref()
                                .expect("it is a leaf")
                                .values(self.flop_model, seat, &opponents, range),
                        };
                    values = by_class(|class| values[class] * opponents.chance(class));
                    rows.add(leaf.values, &values);
                }
            },
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cfr::{self, Iteration, Mode, Storage};
    use crate::cpu::Backend;
    use crate::progress::UNWATCHED;

    #[test]
    #[cfg_attr(not(target_arch = "x86_64"), ignore = "the equities take minutes under emulation")]
    fn every_back_end_gives_the_same_bits() {
        let spot = Spot::new([40.0, 9.0, 60.0]);
        let model =
            Model::new(FlopModel::fitted(UNWATCHED).unwrap(), &spot, spot.tree().unwrap()).unwrap();
        let values = |backend| {
            let mut storage = Storage::for_seats(&model.tree, CLASSES);
            let reach = [(); SEATS].map(|()| vec![1.0; CLASSES]);
            let pass = |at: u32| Pass {
                traverser: at as usize % 3,
                mode: Mode::Update(Iteration::before_the_flop(at / 3)),
                backend,
            };
            Vec::from_iter(
                (0..12).map(|at| cfr::values(&model, &mut storage, pass(at), 0..1, &reach)),
            )
        };
        assert!(Backend::available().all(|backend| values(backend) == values(Backend::Portable)));
    }
}

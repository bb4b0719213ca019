//! Walks the tree for one player, depth first.
//!
//! The *leaves*, which are terminals and chance nodes, wait until there are enough to fill a vector,
//! and the game values them together. So the traverser's decisions wait too, for the leaves below.
//!
//! Values are added straight to the row that wants them. Each action of the traverser has a row. An
//! opponent's actions share their decision's, since that strategy is already in the reach.
//!
//! A game may name subtrees as *forks*. They wait as leaves do, and are then walked on all threads.

use std::array::from_fn;
use std::cell::Cell;
use std::ops::Range;

use rayon::prelude::*;

use super::storage::Part;
use super::{Game, Locked, MAX_ACTIONS, Mode, Pass, Row, Rows, Storage, measure, update};
use crate::cpu::{Halves, LANES, Lanes};
use crate::tree::Kind;

/// A seat's reach probabilities, under the strategy that it is playing and under its average one.
/// Only an iteration uses the second.
#[derive(Clone, Copy)]
pub(crate) struct Reach {
    pub played: Row,
    pub average: Row,
}

impl Reach {
    pub const NONE: Self = Self { played: Row::ZERO, average: Row::ZERO };
}

/// A node, as a traversal comes to it.
#[derive(Clone, Copy)]
pub(crate) struct Visit<const SEATS: usize> {
    pub node: usize,
    /// By seat. The traverser's own is not used.
    pub reach: [Reach; SEATS],
    /// If an opponent has just acted, the node where they did, and their reach there. It is for the game,
    /// which may charge a bet to all the hands that faced it.
    pub node_before: usize,
    pub reach_before: Row,
    /// If no opposing hand gets here, what follows is worth nothing, and is skipped.
    pub is_reached: bool,
    /// Where its values are to be added.
    pub values: Row,
}

/// One decision, as `update` and `measure` need it.
pub(super) struct Decision<'a> {
    pub pass: Pass,
    pub storage: Part<'a>,
    pub stored_rows: Range<usize>,
    pub lock: Option<&'a Locked>,
    pub rows: &'a Rows,
}

/// Calls a function for the kind of storage, with a constant for the number of actions so that its
/// loops over them are unrolled. Past the common numbers, the constant is only a bound.
macro_rules! specialised {
    ($module:ident::$function:ident($decision:expr, $actions:expr $(, $argument:expr)*)) => {
        match ($decision, $actions) {
            (it, n) if it.storage.is_16_bit => specialised!($module::$function::<Halves>(it, n $(, $argument)*)),
            (it, n) => specialised!($module::$function::<Lanes>(it, n $(, $argument)*)),
        }
    };
    ($module:ident::$function:ident::<$block:ty>($decision:expr, $actions:expr $(, $argument:expr)*)) => {
        match $actions.len() {
            2 => $module::$function::<$block, 2>($decision, $actions $(, $argument)*),
            3 => $module::$function::<$block, 3>($decision, $actions $(, $argument)*),
            4 => $module::$function::<$block, 4>($decision, $actions $(, $argument)*),
            5 => $module::$function::<$block, 5>($decision, $actions $(, $argument)*),
            _ => $module::$function::<$block, MAX_ACTIONS>($decision, $actions $(, $argument)*),
        }
    };
}

/// The number of actions, which is a constant unless `N` is only the bound.
#[inline(always)]
pub(super) fn count<const N: usize, T>(actions: &[T]) -> usize {
    if N == MAX_ACTIONS { actions.len().min(N) } else { N }
}

/// A row for each action, cut to one width so that the compiler can drop the bounds checks.
#[inline(always)]
pub(super) fn by_action<'a, const N: usize, T: Copy>(
    actions: &[T],
    width: usize,
    row: impl Fn(T) -> &'a [Cell<Lanes>],
) -> [&'a [Cell<Lanes>]; N] {
    let mut rows = [&row(actions[0])[..width]; N];
    for action in 1..count::<N, T>(actions) {
        rows[action] = &row(actions[action])[..width];
    }
    rows
}

/// Adds the counterfactual values of each of the `roots` to its row. `storage` goes by seat.
pub(crate) fn traverse<const SEATS: usize>(
    game: &impl Game<SEATS>,
    storage: [Part<'_>; SEATS],
    pass: Pass,
    rows: &mut Rows,
    roots: &[Visit<SEATS>],
) {
    let (leaves, waiting) = (Vec::with_capacity(2 * LANES), Vec::with_capacity(2 * LANES));
    let (spent, forks) = (Vec::with_capacity(8 * LANES), Vec::new());
    let mut traversal =
        Traversal { game, storage, pass, rows, leaves, batch: 0, forks, waiting, spent };
    for (at, &root) in roots.iter().enumerate() {
        roots.get(at + 1).inspect(|next| traversal.fetch(next.node));
        traversal.visit(root);
    }
    traversal.flush();
}

/// The counterfactual values of each of some nodes, if each seat gets there with this `reach`.
pub(crate) fn values<const SEATS: usize>(
    game: &impl Game<SEATS>,
    storage: &mut [Storage; SEATS],
    pass: Pass,
    nodes: Range<usize>,
    reach: &[Vec<f32>; SEATS],
) -> Vec<Vec<f32>> {
    let reach = reach.each_ref().map(|it| [&it[..]; 2]);
    values_in(game, storage.each_mut().map(Storage::part), pass, nodes, reach)
}

/// As [`values`], with each seat's played reach and average reach.
fn values_in<const SEATS: usize>(
    game: &impl Game<SEATS>,
    storage: [Part<'_>; SEATS],
    pass: Pass,
    nodes: Range<usize>,
    reach: [[&[f32]; 2]; SEATS],
) -> Vec<Vec<f32>> {
    Rows::with_spare(|rows| {
        rows.reset((0..SEATS).map(|seat| game.hands(seat)).fold(0, usize::max));
        let reach = reach.map(|[played, average]| Reach {
            played: rows.with(played),
            average: rows.with(average),
        });
        let root = |node| Visit {
            node,
            reach,
            node_before: node,
            reach_before: Row::ZERO,
            values: rows.take(),
            is_reached: true,
        };
        let roots: Vec<_> = nodes.map(root).collect();
        let width = storage[pass.traverser].width;
        traverse(game, storage, pass, rows, &roots);
        roots.iter().map(|root| Rows::numbers(rows.values(root.values, width))).collect()
    })
}

struct Traversal<'a, 'b, G, const SEATS: usize> {
    game: &'a G,
    storage: [Part<'b>; SEATS],
    pass: Pass,
    rows: &'a mut Rows,
    /// Those that wait to be valued, and how many of them are not folds.
    leaves: Vec<Visit<SEATS>>,
    batch: usize,
    forks: Vec<Visit<SEATS>>,
    /// The traverser's decisions that wait only for those leaves: each one's node, its row of
    /// values and its actions' rows.
    waiting: Vec<(usize, Row, [Row; MAX_ACTIONS])>,
    /// Rows that only those leaves and decisions still need.
    spent: Vec<Row>,
}

impl<G: Game<SEATS>, const SEATS: usize> Traversal<'_, '_, G, SEATS> {
    #[inline(always)]
    fn visit(&mut self, visit: Visit<SEATS>) {
        match self.game.tree().nodes[visit.node].kind {
            Kind::Decision { .. } if !visit.is_reached => {}
            Kind::Decision { seat, .. } if seat == self.pass.traverser => self.visit_own(visit),
            Kind::Decision { seat, .. } => self.visit_opponent(visit, seat),
            kind => self.visit_leaf(visit, kind),
        }
    }

    #[inline(always)]
    fn visit_leaf(&mut self, visit: Visit<SEATS>, kind: Kind) {
        self.leaves.push(visit);
        self.batch += usize::from(kind != Kind::Fold);
        if self.batch == LANES {
            self.flush();
        }
    }

    #[inline(always)]
    fn visit_child(&mut self, visit: Visit<SEATS>) {
        if visit.is_reached && self.game.forks_at(visit.node) {
            self.forks.push(visit)
        } else {
            self.visit(visit)
        }
    }

    #[inline(never)]
    fn visit_own(&mut self, visit: Visit<SEATS>) {
        let children = self.game.tree().nodes[visit.node].children.clone();
        self.fetch(visit.node);
        children.clone().for_each(|node| self.fetch(node));
        let mut actions = [Row::ZERO; MAX_ACTIONS];
        for (values, node) in actions.iter_mut().zip(children.clone()) {
            *values = self.rows.take();
            let child = Visit { node, values: *values, ..visit };
            match self.game.is_over_for(self.pass.traverser, node) {
                true => self.visit_leaf(child, Kind::Fold),
                false => self.visit_child(child),
            }
        }
        self.waiting.push((visit.node, visit.values, actions));
        self.spent.extend(&actions[..children.len()]);
    }

    #[inline(never)]
    fn visit_opponent(&mut self, visit: Visit<SEATS>, seat: usize) {
        let (nodes, before) = (&self.game.tree().nodes, visit.reach[seat]);
        let children = nodes[visit.node].children.clone();
        let actions = &mut [Reach::NONE; MAX_ACTIONS][..children.len()];
        actions.fill_with(|| Reach { played: self.rows.take(), average: self.rows.take() });
        let (mode, mut are_reached) = (self.pass.mode, [true; MAX_ACTIONS]);
        let opponents = self.game.opponents_at(visit.node);
        let decision = self.decision(visit.node);
        match mode {
            Mode::Update(iteration) => {
                let iteration = iteration.shared_by(opponents);
                specialised!(update::divide_reach(
                    decision,
                    &*actions,
                    before,
                    iteration,
                    &mut are_reached
                ));
            }
            _ => specialised!(measure::divide_reach(decision, &*actions, before)),
        }
        for ((node, &after), is_reached) in children.zip(&*actions).zip(are_reached) {
            let mut child = Visit {
                node,
                node_before: visit.node,
                reach_before: before.played,
                is_reached,
                ..visit
            };
            child.reach[seat] = after;
            self.visit_child(child);
        }
        self.spent.extend(actions.iter().flat_map(|reach| [reach.average, reach.played]));
    }

    /// Values the leaves so far, and then the decisions that waited for them.
    #[inline(never)]
    fn flush(&mut self) {
        self.game.value_leaves(self.pass, &self.leaves, self.rows);
        if !self.forks.is_empty() {
            self.value_forks();
        }
        for at in 0..self.waiting.len() {
            let ((node, values, actions), mode) = (self.waiting[at], self.pass.mode);
            let actions = &actions[..self.game.tree().nodes[node].children.len()];
            let decision = self.decision(node);
            match mode {
                Mode::Update(iteration) => {
                    specialised!(update::add_regrets(decision, actions, values, iteration))
                }
                _ => specialised!(measure::add_values(decision, actions, values)),
            }
        }
        self.rows.release(self.spent.drain(..));
        self.leaves.clear();
        self.waiting.clear();
        self.batch = 0;
    }

    /// Each fork gets its own part of the storage, and their values are added in order. So the
    /// number of threads changes nothing.
    #[cold]
    fn value_forks(&mut self) {
        let (game, pass, rows) = (self.game, self.pass, &*self.rows);
        let mut rest = self.storage.each_mut().map(Part::reborrow);
        let job = |fork: &Visit<SEATS>| {
            let reach: [_; SEATS] = from_fn(|seat| {
                let Reach { played, average } = fork.reach[seat];
                [played, average].map(|row| Rows::numbers(rows.blocks(row, rest[seat].width)))
            });
            (
                fork.node,
                reach,
                from_fn(|seat| rest[seat].split_off(game.tree().first_row(fork.node, seat))),
            )
        };
        let jobs: Vec<_> = self.forks.iter().rev().map(job).collect();
        let values: Vec<_> = jobs
            .into_par_iter()
            .with_max_len(1)
            .map(|(node, reach, storage)| {
                let reach = reach.each_ref().map(|[played, average]| [&played[..], average]);
                values_in(game, storage, pass, node..node + 1, reach)
            })
            .collect();
        self.forks
            .drain(..)
            .rev()
            .zip(values)
            .for_each(|(fork, values)| rows.add(fork.values, &values[0]));
    }

    /// Asks the cache for what this traversal will read at a node.
    #[inline]
    fn fetch(&self, node: usize) {
        let Some((seat, rows)) = self.game.tree().nodes[node].rows() else { return };
        let average = rows.start + rows.len().div_ceil(2);
        self.storage[seat].fetch(match self.pass.mode {
            Mode::Update(_) if seat != self.pass.traverser => rows,
            Mode::Update(_) => rows.start..average,
            _ => average..rows.end,
        });
    }

    #[inline]
    fn decision(&mut self, node: usize) -> Decision<'_> {
        let (seat, stored_rows) = self.game.tree().nodes[node].rows().expect("it is a decision");
        let (storage, lock) = (self.storage[seat].reborrow(), Locked::at(self.game.locks(), node));
        Decision { pass: self.pass, storage, stored_rows, lock, rows: self.rows }
    }
}

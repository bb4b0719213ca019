//! One board, as the game that CFR plays: the values of its terminals, and of dealing the next card.
//!
//! Values count from a fold. They are the chips that a hand wins less those that it bets from there
//! on, so a fold is worth 0 to the player who makes it, and needs no work.
//!
//! A bet is paid for where it is answered. Say that the traverser bets 50 into 100, and that of an
//! opposing reach of 1, 0.4 folds and 0.6 calls. The fold and the bet's cost come to
//! 0.4 × 150 − 1 × 50 = 10. That *flat amount* is valued in one sweep with the call's showdown. A call
//! by the traverser has the flat amount −cost × reach.

use std::array::from_fn;
use std::cell::{Cell, RefCell};

use rayon::prelude::*;

use super::model::Model;
use super::runout::Runout;
use super::strategies::Strategies;
use super::sweep::{Columns, Double, NO_HAND, Stakes, to_columns};
use crate::cfr::{self, Game, Locked, Mode, Pass, Reach, Row, Rows, Storage, Visit, with_spare};
use crate::cpu::{Floats, LANES, Lanes, with_floats};
use crate::tree::{Kind, Tree};

/// The next cards go to the threads in groups of this many. Each group is summed by itself, and then
/// the groups in order, so the number of threads changes nothing.
const CARDS_IN_A_GROUP: usize = 4;

#[derive(Clone, Copy)]
pub(super) struct Board<'a> {
    pub model: &'a Model,
    pub runout: &'a Runout,
    pub strategies: &'a Strategies,
    pub rivers: Rivers,
    /// A player who may not leave their strategy, even for a best response.
    pub frozen: Option<usize>,
}

/// What a traversal does about the betting on rivers, which a saved file may leave out.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Rivers {
    Play,
    /// Plays it, and keeps what it is worth on each turn.
    Record,
    /// Has no strategies for it, and uses the values that were kept.
    Recall,
}

thread_local! {
    static COLUMNS: RefCell<Vec<[Box<Columns>; 3]>> = const { RefCell::new(Vec::new()) };
}

impl Game<2> for Board<'_> {
    fn tree(&self) -> &Tree {
        &self.model.tree
    }

    fn hands(&self, seat: usize) -> usize {
        self.runout.hands[seat].len()
    }

    fn locks(&self) -> &[Locked] {
        &self.runout.locks
    }

    fn forks_at(&self, node: usize) -> bool {
        self.model.forks.contains(&node)
    }

    fn value_leaves(&self, pass: Pass, leaves: &[Visit<2>], rows: &Rows) {
        let (own, opponent) = (pass.traverser, 1 - pass.traverser);
        let (width, amounts) = (self.runout.hands[opponent].width(), &self.model.amounts[own]);
        let mut flat = [rows.blocks(Row::ZERO, width); LANES];
        let (mut reach, mut half_pot, mut scale) = (flat, Lanes::ZERO, Lanes::ZERO);
        let mut ties = Lanes::ZERO;
        let mut lanes: Vec<&Visit<2>> = Vec::with_capacity(LANES);
        for (at, leaf) in leaves.iter().enumerate() {
            if self.tree().nodes[leaf.node].kind == Kind::Fold {
                continue;
            }
            let lane = lanes.len();
            reach[lane] = rows.blocks(leaf.reach[opponent].played, width);
            (flat[lane], scale.0[lane]) = (reach[lane], -amounts[leaf.node].cost);
            half_pot.0[lane] = amounts[leaf.node].win / 2.0;
            ties.0[lane] = self.model.tie(leaf.node, own);
            lanes.push(leaf);
            // An opponent's fold and call share their row of values. Nothing else reads the fold's reach,
            // so its row is reused for the flat amounts. The pot that it gives up is a negative cost.
            if let Some(fold) = leaves[..at].last().filter(|fold| fold.values == leaf.values) {
                (flat[lane], scale.0[lane]) =
                    (rows.blocks(fold.reach[opponent].played, width), 1.0);
                let (prize, cost) = (-amounts[fold.node].cost, amounts[fold.node_before].cost);
                with_floats!(pass.backend, |floats| {
                    for (fold, faced) in
                        flat[lane].iter().zip(rows.blocks(fold.reach_before, width))
                    {
                        let won = floats.load(fold) * floats.all(prize);
                        floats.store(fold, won - floats.load(faced) * floats.all(cost));
                    }
                });
            }
        }
        if lanes.is_empty() {
            return;
        }
        let next_street = (!self.runout.next.is_empty()).then(|| self.deal(pass, &lanes, rows));
        with_spare(&COLUMNS, |[reach_columns, flat_columns, values]| {
            let stakes = Stakes { reach: reach_columns, half_pot, flat: flat_columns, scale };
            with_floats!(pass.backend, |floats| {
                to_columns(floats, &reach, &stakes.reach.0);
                to_columns(floats, &flat, &stakes.flat.0);
                match pass.mode {
                    Mode::Update(_) => self.runout.sweep.run(floats, own, &stakes, values),
                    _ => self.runout.sweep.run(Double, own, &stakes, values),
                }
                if self.model.spot.tournament.is_some() && next_street.is_none() {
                    self.runout.sweep.add_ties(floats, own, stakes.reach, ties, values);
                }
                for (value, &later) in values.0.iter().zip(next_street.iter().flatten()) {
                    floats.store(value, floats.load(value) + floats.vector(later));
                }
                add_to_rows(floats, values, &lanes, rows, self.runout.hands[own].width());
            });
        });
    }
}

/// Transposes the columns of values, and adds each leaf's to its row.
#[inline(always)]
fn add_to_rows(
    floats: impl Floats,
    values: &Columns,
    leaves: &[&Visit<2>],
    rows: &Rows,
    width: usize,
) {
    for (quarter, leaves) in leaves.chunks(4).enumerate() {
        let mut sums = [[rows.blocks(Row::ZERO, width); 2]; 4];
        sums.iter_mut().zip(leaves).for_each(|(sum, leaf)| *sum = rows.sum(leaf.values, width));
        for (block, columns) in (0..width).zip(values.0.as_chunks::<LANES>().0) {
            let four = floats.columns(
                #[inline(always)]
                |hand| (&columns[hand]).into(),
                quarter,
            );
            for leaf in 0..4 {
                if leaf < leaves.len() {
                    let [so_far, out] = sums[leaf];
                    floats.store(&out[block], floats.load(&so_far[block]) + four[leaf]);
                }
            }
        }
    }
}

impl Board<'_> {
    /// The columns of values of some chance nodes: the mean over the next cards of what follows.
    fn deal(&self, pass: Pass, leaves: &[&Visit<2>], rows: &Rows) -> Vec<Lanes> {
        let (own, opponent) = (pass.traverser, 1 - pass.traverser);
        let width = self.runout.hands[opponent].width();
        let in_columns = |row: fn(Reach) -> Row| {
            let row =
                |lane: usize| leaves.get(lane).map_or(Row::ZERO, |it| row(it.reach[opponent]));
            let mut columns = vec![Lanes::ZERO; width * LANES];
            let cells = Cell::from_mut(&mut columns[..]).as_slice_of_cells();
            with_floats!(pass.backend, |floats| to_columns(
                floats,
                &from_fn(|it| rows.blocks(row(it), width)),
                cells
            ));
            columns
        };
        let mut reach = vec![in_columns(|it| it.played)];
        reach.extend(matches!(pass.mode, Mode::Update(_)).then(|| in_columns(|it| it.average)));

        let groups = self.runout.next.par_chunks(CARDS_IN_A_GROUP);
        let sum_of = |(runouts, strategies): (&[Runout], &[Strategies])| {
            let mut sums = vec![Lanes::ZERO; self.hands(own)];
            for (runout, strategies) in runouts.iter().zip(strategies) {
                let next = Board { runout, strategies, ..*self };
                Rows::with_spare(|rows| next.add_values(pass, leaves, &reach, rows, &mut sums));
            }
            sums
        };
        let groups: Vec<_> =
            groups.zip(self.strategies.next.par_chunks(CARDS_IN_A_GROUP)).map(sum_of).collect();
        // Whichever two hands are held, their four cards cannot come.
        let chance = 1.0 / (self.runout.deck.len() - 4) as f32;
        let mut means = vec![Lanes::ZERO; self.hands(own)];
        with_floats!(pass.backend, |floats| {
            for sums in &groups {
                for (mean, &sum) in means.iter_mut().zip(sums) {
                    *mean = floats
                        .lanes(floats.vector(*mean) + floats.vector(sum) * floats.all(chance));
                }
            }
        });
        if self.rivers != Rivers::Play && self.runout.board.len() == 4 {
            self.record_or_recall(pass, leaves, &mut means);
        }
        means
    }

    fn record_or_recall(&self, pass: Pass, leaves: &[&Visit<2>], columns: &mut [Lanes]) {
        let mut kept = self.strategies.river_values();
        for (lane, leaf) in
            leaves.iter().enumerate().filter(|it| self.tree().has_betting_after(it.1.node))
        {
            let key = (leaf.node, pass.traverser, matches!(pass.mode, Mode::BestResponse));
            if self.rivers == Rivers::Record {
                kept.insert(key, columns.iter().map(|column| column.0[lane]).collect());
            } else {
                columns
                    .iter_mut()
                    .zip(&kept[&key])
                    .for_each(|(column, &value)| column.0[lane] = value);
            }
        }
    }

    /// Plays on, on this board, from the chance nodes of the board before. The columns of `reach`
    /// (the played one, and in an iteration the average one) and of `sums` are of that board's hands.
    fn add_values(
        &self,
        pass: Pass,
        leaves: &[&Visit<2>],
        reach: &[Vec<Lanes>],
        rows: &mut Rows,
        sums: &mut [Lanes],
    ) {
        let [own, opposing] = [pass.traverser, 1 - pass.traverser].map(|it| &self.runout.hands[it]);
        rows.reset(own.len().max(opposing.len()));
        let lanes: [[Row; 3]; LANES] = from_fn(|_| from_fn(|_| rows.take()));
        with_floats!(pass.backend, |floats| {
            for (kind, columns) in reach.iter().enumerate() {
                for (quarter, lanes) in lanes.chunks(4).enumerate().take(leaves.len().div_ceil(4)) {
                    let out: [_; 4] = from_fn(|at| rows.blocks(lanes[at][kind], opposing.width()));
                    for (block, parents) in
                        opposing.parents.as_chunks::<LANES>().0.iter().enumerate()
                    {
                        let column = |hand: usize| {
                            columns.get(parents[hand].place()).unwrap_or(&Lanes::ZERO).into()
                        };
                        for (row, vector) in out.iter().zip(floats.columns(column, quarter)) {
                            floats.store(&row[block], vector);
                        }
                    }
                }
            }
        });
        let roots = leaves.iter().zip(lanes).map(|(&&leaf, [played, average, values])| {
            let node = self.tree().nodes[leaf.node].children.start;
            let is_recalled = self.rivers == Rivers::Recall
                && self.runout.next.is_empty()
                && self.tree().has_betting_after(leaf.node);
            let is_reached = leaf.is_reached && !is_recalled;
            Visit { node, reach: [Reach { played, average }; 2], values, is_reached, ..leaf }
        });
        cfr::traverse(
            self,
            self.strategies.storage().each_mut().map(Storage::part),
            pass,
            rows,
            &roots.filter(|it| it.is_reached).collect::<Vec<_>>(),
        );
        with_spare(&COLUMNS, |[.., values]| {
            values.at(NO_HAND).set(Lanes::ZERO);
            with_floats!(pass.backend, |floats| {
                to_columns(
                    floats,
                    &lanes.map(|[.., row]| rows.values(row, own.width())),
                    &values.0,
                );
                // A hand of the board before may stand for several here, so it has a list for each.
                for children in own.children.chunks(sums.len().max(1)) {
                    for (sum, &child) in sums.iter_mut().zip(children) {
                        *sum = floats.lanes(floats.vector(*sum) + floats.load(values.at(child)));
                    }
                }
            });
        });
    }
}

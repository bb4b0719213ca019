//! The best response of one hand, which need not be in the range, to the opponent's strategy.
//!
//! The opponent's reach goes down the tree as in CFR. With only one hand to value, a terminal is a dot product of that
//! reach with the opposing combos that the hand faces, beats and ties.

use rayon::prelude::*;

use super::board::Board;
use crate::CardSet;
use crate::cfr::{LEAST_REACH, Locked};
use crate::eval::hand_key::KeyedCards;
use crate::tree::Kind;

/// The hand on one board.
pub(super) struct OneHand<'a> {
    board: Board<'a>,
    seat: usize,
    /// For each opposing hand, how many of its combos share no card with ours, and how many of those lose, and tie.
    faced: Vec<f32>,
    beaten: Vec<f32>,
    tied: Vec<f32>,
    /// One for each card that can come.
    next: Vec<OneHand<'a>>,
}

impl<'a> OneHand<'a> {
    /// `hand` is in the suits of the board's runout.
    pub fn new(board: Board<'a>, seat: usize, hand: CardSet) -> Self {
        let runout = board.runout;
        let strength =
            |cards| board.model.spot.game.tables().strength(KeyedCards::of(runout.board | cards));
        let ([mut faced, mut beaten, mut tied], own) =
            ([0; 3].map(|_| vec![0.0; runout.hands[1 - seat].len()]), strength(hand));
        for (combo, at) in runout.index(1 - seat).combos().filter(|it| it.0.is_disjoint(hand)) {
            faced[at] += 1.0;
            beaten[at] += f32::from(own > strength(combo));
            tied[at] += f32::from(own == strength(combo));
        }
        let deal = |card: crate::Card| {
            let (place, permutation) = runout.after(card.into());
            let next = Board {
                runout: &runout.next[place],
                strategies: &board.strategies.next[place],
                ..board
            };
            Self::new(next, seat, permutation.apply(hand))
        };
        let next =
            (runout.deck - hand).iter().filter(|_| !runout.next.is_empty()).map(deal).collect();
        Self { board, seat, faced, beaten, tied, next }
    }

    /// The EV of each action at one of its decisions, unless it blocks all the opponent's `reach`.
    pub fn action_evs(&self, node: usize, reach: &[f32]) -> Option<Vec<f64>> {
        let (model, faced) = (self.board.model, dot(reach, &self.faced));
        let ev = |child| {
            self.value(child, reach) / (faced * model.scale) + model.offset(node, self.seat)
        };
        (faced > 0.0).then(|| model.tree.nodes[node].children.clone().map(ev).collect())
    }

    /// The counterfactual value of a node, with the cost of the action that leads to it.
    fn value(&self, node: usize, reach: &[f32]) -> f64 {
        let Board { model, runout, strategies, .. } = self.board;
        let (amounts, children) =
            (model.amounts[self.seat][node], model.tree.nodes[node].children.clone());
        let later = match model.tree.nodes[node].rows() {
            Some((seat, _)) if seat == self.seat => {
                children.map(|it| self.value(it, reach)).fold(f64::MIN, f64::max)
            }
            Some((seat, rows)) => {
                let shares =
                    strategies.storage()[seat].shares(&rows, Locked::at(&runout.locks, node));
                let after = |(action, child)| {
                    let taken = reach.iter().zip(shares.chunks(children.len()));
                    self.value(
                        child,
                        &Vec::from_iter(taken.map(|(reach, it): (_, &[f32])| {
                            f32::max(reach * it[action], LEAST_REACH)
                        })),
                    )
                };
                children.clone().enumerate().map(after).sum()
            }
            None if model.tree.nodes[node].kind == Kind::Chance => {
                let value = |next: &Self| {
                    next.value(
                        children.start,
                        &next.board.runout.hands[1 - self.seat].inherit(reach),
                    )
                };
                let values: Vec<f64> = self.next.par_iter().map(value).collect();
                values.iter().sum::<f64>() / (runout.deck.len() - 4) as f64
            }
            None => {
                let tie = amounts.win / 2.0 + model.tie(node, self.seat);
                f64::from(amounts.win) * dot(reach, &self.beaten)
                    + f64::from(tie) * dot(reach, &self.tied)
            }
        };
        later - f64::from(amounts.cost) * dot(reach, &self.faced)
    }
}

fn dot(reach: &[f32], combos: &[f32]) -> f64 {
    reach.iter().zip(combos).map(|(reach, combos)| f64::from(reach * combos)).sum()
}

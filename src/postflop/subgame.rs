//! Play from one decision on, with the ranges that arrive there. The whole spot is the subgame of
//! its first decision.

use std::ops;

use super::board::Board;
use super::runout::Runout;
use super::spot::{dealt_weight, scaled};
use crate::cfr::{self, Iteration, Mode, Pass};
use crate::range::Range;

pub(super) struct Subgame {
    pub node: usize,
    /// What the pot is worth, with the bets so far, called or not.
    pub pot: f64,
    /// Each player's reach probabilities, by hand.
    pub reach: [Vec<f32>; 2],
    /// What each hand's counterfactual value counts for in its player's EV.
    weights: [Vec<f64>; 2],
    /// The sum of each player's reach, over their combos.
    pub total_reach: [f64; 2],
}

impl Subgame {
    /// The ranges are in the suits of `runout`, and can be dealt together.
    pub fn new(runout: &Runout, node: usize, pot: f64, ranges: &[Range; 2]) -> Self {
        let dealt = dealt_weight(&ranges[0], &ranges[1]);
        let mut reach = runout.hands.each_ref().map(|hands| vec![0.0; hands.len()]);
        let weights = [0, 1].map(|player| {
            let (index, mut weights) = (runout.index(player), vec![0.0; reach[player].len()]);
            for (hand, weight) in
                ranges[player].combos().filter_map(|it| Some((index.of(it.0)?, it.1)))
            {
                reach[player][hand] = weight as f32;
                weights[hand] += weight / dealt;
            }
            weights
        });
        Self { node, pot, reach, weights, total_reach: ranges.each_ref().map(Range::total_weight) }
    }

    /// The same with each range's largest weight made 1, which changes no EV.
    pub fn normalised(runout: &Runout, node: usize, pot: f64, ranges: &[Range; 2]) -> Self {
        Self::new(runout, node, pot, &ranges.each_ref().map(scaled))
    }

    /// The counterfactual values, in chips, of its first node or of that node's children.
    pub fn values(
        &self,
        board: Board<'_>,
        traverser: usize,
        mode: Mode,
        nodes: ops::Range<usize>,
    ) -> Vec<Vec<f64>> {
        let pass = Pass { traverser, mode, backend: board.model.backend };
        let rows = cfr::values(&board, &mut board.strategies.storage(), pass, nodes, &self.reach);
        let in_chips =
            |row: Vec<f32>| row.into_iter().map(|it| f64::from(it) / board.model.scale).collect();
        rows.into_iter().map(in_chips).collect()
    }

    /// The iteration that follows this many.
    pub fn iterate(&self, board: Board<'_>, done: u32) {
        for player in 0..2 {
            self.values(
                board,
                player,
                Mode::Update(Iteration::after(done)),
                self.node..self.node + 1,
            );
        }
    }

    /// What a player wins from the pot, less what they bet from here on.
    pub fn ev(&self, board: Board<'_>, player: usize, mode: Mode) -> f64 {
        let values = self.values(board, player, mode, self.node..self.node + 1);
        let weighted =
            values[0].iter().zip(&self.weights[player]).map(|(value, weight)| value * weight);
        weighted.sum::<f64>() + board.model.offset(self.node, player)
    }

    /// Each player's EV under the average strategies.
    pub fn evs(&self, board: Board<'_>) -> [f64; 2] {
        let oop = self.ev(board, 0, Mode::Average);
        [
            oop,
            if board.model.spot.is_zero_sum() {
                self.pot - oop
            } else {
                self.ev(board, 1, Mode::Average)
            },
        ]
    }

    /// Each player's EV by a best response, and the exploitability.
    pub fn best_responses(&self, board: Board<'_>) -> ([f64; 2], f64) {
        let mode =
            |player| if board.frozen == Some(player) { Mode::Average } else { Mode::BestResponse };
        let best = [0, 1].map(|player| self.ev(board, player, mode(player)));
        let evs =
            if board.model.spot.is_zero_sum() { self.pot } else { self.evs(board).iter().sum() };
        // Rounding can put a best response a little below the strategy that it improves on.
        (best, ((best[0] + best[1] - evs) / 2.0).max(0.0))
    }
}

//! What the stacks at one table are worth, after a hand.

use std::sync::Mutex;

use rustc_hash::FxHashMap;

use super::{Field, Tournament};
use crate::error::Error;
use crate::tree::{Knockout, Payoff};

/// Play for a tournament's prizes.
pub(crate) struct Prizes {
    tournament: Tournament,
    /// The table's stacks before the hand, and the chips of all tables.
    start: Vec<f64>,
    chips: f64,
    pub pool: f64,
    others: Field,
    /// The equities of the stacks seen so far, by their bits. Many lines of play leave the same stacks.
    known: Mutex<FxHashMap<Vec<u64>, Vec<f64>>>,
}

impl Tournament {
    /// The payoff of a hand that starts with these stacks.
    pub(crate) fn payoff(&self, start: &[f64]) -> Result<Prizes, Error> {
        let (chips, seats) = (self.check(start)?, start.len());
        let shares: Vec<f64> = self.others.iter().map(|stack| stack / chips).collect();
        let others = Field::new(&shares, seats, self.remaining(seats));
        let (tournament, pool) = (self.clone(), self.pool(seats));
        Ok(Prizes { tournament, start: start.into(), chips, pool, others, known: Mutex::default() })
    }
}

impl Prizes {
    /// A smaller difference between two equities may be only rounding.
    pub fn precision(&self) -> f64 {
        1e-11 * self.pool
    }

    /// The table's equity, less the prizes that its players are sure of.
    pub fn at_stake(&self) -> f64 {
        let players = self.start.len() + self.tournament.others.len();
        let least = self.tournament.prizes.get(players - 1).copied().unwrap_or_default();
        self.worth(self.start.clone(), &[]).into_iter().map(|worth| worth - least).sum()
    }

    fn equities(&self, stacks: &[f64]) -> Vec<f64> {
        let key: Vec<u64> = stacks.iter().map(|stack| stack.to_bits()).collect();
        let known = self.known.lock().unwrap().get(&key).cloned();
        known.unwrap_or_else(|| {
            let shares: Vec<f64> = stacks.iter().map(|stack| stack / self.chips).collect();
            let equities = self.others.equities(&shares);
            self.known.lock().unwrap().insert(key, equities.clone());
            equities
        })
    }

    /// Those who bust in one hand finish in the order of their stacks at its start, and equal ones share.
    fn prize_for_busting(&self, seat: usize, stacks: &[f64]) -> f64 {
        let seats = || stacks.iter().zip(&self.start);
        let above = seats().filter(|(left, start)| **left > 0.0 || **start > self.start[seat]);
        let level = seats().filter(|(left, start)| **left == 0.0 && **start == self.start[seat]);
        let (above, level) = (self.tournament.others.len() + above.count(), level.count());
        self.tournament.prizes.iter().skip(above).take(level).sum::<f64>() / level as f64
    }
}

impl Payoff for Prizes {
    fn rake(&self, _: f64) -> f64 {
        0.0
    }

    fn worth(&self, stacks: Vec<f64>, knockouts: &[Knockout]) -> Vec<f64> {
        let Tournament { bounties, is_progressive, .. } = &self.tournament;
        let (mut worth, mut in_play) = (self.equities(&stacks), self.tournament.bounty_pool());
        for knockout in knockouts.iter().filter(|_| !bounties.is_empty()) {
            let paid = bounties[knockout.loser] * knockout.share;
            let paid = if *is_progressive { paid / 2.0 } else { paid };
            (worth[knockout.winner], in_play) = (worth[knockout.winner] + paid, in_play - paid);
        }
        for (seat, worth) in worth.iter_mut().enumerate() {
            *worth += match stacks[seat] {
                0.0 => self.prize_for_busting(seat, &stacks),
                stack => in_play * stack / self.chips,
            };
        }
        worth
    }
}

//! What chips are worth in a tournament: prize equity, bounties and bubble factors.
//!
//! ```
//! use riverrank::tournament::Tournament;
//!
//! let equities = Tournament::new([70.0, 30.0]).equities(&[5000.0, 3000.0, 2000.0])?;
//! assert_eq!(format!("{equities:.4?}"), "[45.1786, 32.2500, 22.5714]");
//! # Ok::<(), riverrank::Error>(())
//! ```
//!
//! The model is the independent chip model. [`push_fold`](crate::push_fold) and
//! [`postflop`](crate::postflop) take a [`Tournament`] too, and then play for its prizes.

mod icm;
mod payoff;

use rayon::prelude::*;

use crate::error::{Error, ensure, error};
use crate::text::joined;
use crate::tree::{Knockout, Payoff};
use icm::{Field, LEAST_SHARE};

const MAX_PLAYERS: usize = 10_000;
const MAX_AMOUNT: f64 = 1e15;

/// The prizes, and the players who are not at the table. Make one with [`Tournament::new`], and then
/// set any other fields. Each method takes the stacks at the table.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Tournament {
    /// From first place down. Any past the number of players have been paid already.
    pub prizes: Vec<f64>,
    /// The stacks at other tables.
    pub others: Vec<f64>,
    /// None, or one for each player, the table first. Those in play are valued in proportion to chips.
    pub bounties: Vec<f64>,
    /// Whether a knockout pays only half of the bounty, and adds the rest to the winner's own.
    pub is_progressive: bool,
}

impl Tournament {
    /// The most stacks that have [bubble factors](Self::bubble_factors).
    pub const TABLE: usize = 10;

    /// A final table with no bounties.
    pub fn new(prizes: impl IntoIterator<Item = f64>) -> Self {
        let (prizes, [others, bounties]) = (prizes.into_iter().collect(), Default::default());
        Self { prizes, others, bounties, is_progressive: false }
    }

    /// Each stack's mean winnings, bounties included. The error is under 10⁻⁹ of the pool.
    pub fn equities(&self, stacks: &[f64]) -> Result<Vec<f64>, Error> {
        let (total, bounties) = (self.check(stacks)?, self.bounty_pool());
        let shares: Vec<f64> = stacks.iter().chain(&self.others).map(|it| it / total).collect();
        let field = Field::new(&shares, 0, self.remaining(stacks.len()));
        Ok(shares[..stacks.len()].par_iter().map(|&it| field.equity(it) + it * bounties).collect())
    }

    /// What each stack gets if all take the last place's prize, and share the rest by their chips.
    pub fn chip_chop(&self, stacks: &[f64]) -> Result<Vec<f64>, Error> {
        let (total, players) = (self.check(stacks)?, stacks.len() + self.others.len());
        let least = self.prizes.get(players - 1).copied().unwrap_or_default();
        let rest = self.pool(stacks.len()) - least * players as f64;
        Ok(stacks.iter().map(|stack| least + rest * stack / total).collect())
    }

    /// For each player and each opponent: what the player loses by losing an all-in, over what they
    /// gain by winning it. There is none where nothing can be gained.
    pub fn bubble_factors(&self, stacks: &[f64]) -> Result<Vec<Vec<Option<f64>>>, Error> {
        ensure!(stacks.len() <= Self::TABLE, Value "stacks", "bubble factors are for a table of up to {} stacks", Self::TABLE);
        let payoff = self.payoff(stacks)?;
        let after_all_in = |winner: usize, loser: usize| {
            let (mut after, stake) = (stacks.to_vec(), stacks[winner].min(stacks[loser]));
            (after[winner], after[loser]) = (after[winner] + stake, after[loser] - stake);
            let knockout = (after[loser] == 0.0).then_some(Knockout { loser, winner, share: 1.0 });
            payoff.worth(after, knockout.as_slice())
        };
        let now = payoff.worth(stacks.to_vec(), &[]);
        let factor = |own: usize, other: usize| {
            let gain = after_all_in(own, other)[own] - now[own];
            let loss = now[own] - after_all_in(other, own)[own];
            (gain > payoff.precision()).then_some(loss / gain)
        };
        let row = |own| (0..stacks.len()).map(move |it| (it != own).then(|| factor(own, it))?);
        Ok((0..stacks.len()).map(|own| row(own).collect()).collect())
    }

    /// The prizes and bounties that are still to be won, if the table has this many `seats`.
    pub fn pool(&self, seats: usize) -> f64 {
        self.remaining(seats).iter().sum::<f64>() + self.bounty_pool()
    }

    /// In words, such as `prizes 50/30/20, 4 players left`.
    pub(crate) fn describe(&self, seats: usize) -> String {
        const LISTED: usize = 6;
        let mut parts = vec![match self.prizes.len() {
            0..=LISTED => format!("prizes {}", joined(&self.prizes, "/")),
            count => format!("{count} prizes"),
        }];
        parts.push(format!("{} players left", seats + self.others.len()));
        let kind = if self.is_progressive { "progressive bounties" } else { "bounties" };
        parts.extend((!self.bounties.is_empty()).then(|| kind.into()));
        parts.join(", ")
    }

    fn remaining(&self, seats: usize) -> &[f64] {
        &self.prizes[..self.prizes.len().min(seats + self.others.len())]
    }

    fn bounty_pool(&self) -> f64 {
        self.bounties.iter().sum()
    }

    /// Checks everything, and gives the number of chips in play.
    pub(crate) fn check(&self, stacks: &[f64]) -> Result<f64, Error> {
        let players = stacks.len() + self.others.len();
        ensure!(!stacks.is_empty() && (2..=MAX_PLAYERS).contains(&players), Value "stacks", "a tournament has from 2 to 10,000 players, not {players}");
        for (field, name, amounts) in [
            ("stacks", "stack", stacks),
            ("others", "other stack", &self.others),
            ("prizes", "prize", &self.prizes),
            ("bounties", "bounty", &self.bounties),
        ] {
            for (number, &amount) in (1..).zip(amounts) {
                let cause = match amount {
                    0.0 if name.ends_with("stack") => {
                        "a player with no chips is out, so leave them out"
                    }
                    0.0..=MAX_AMOUNT => continue,
                    _ => "an amount is from 0 to 10^15",
                };
                return Err(error!(Value, "{name} {number} is {amount}: {cause}").on(field));
            }
        }
        for (place, pair) in (2..).zip(self.prizes.windows(2)) {
            ensure!(pair[1] <= pair[0], Value "prizes", "prize {place} is {}, which is more than the {} before it: list them from first place down", pair[1], pair[0]);
        }
        ensure!(!self.prizes.is_empty() && self.pool(stacks.len()) > 0.0, Value "prizes", "there is no prize to play for");
        ensure!([0, players].contains(&self.bounties.len()), Value "bounties", "there are {} bounties for {players} players: give one for each, the table first", self.bounties.len());
        let all = || stacks.iter().chain(&self.others);
        let total: f64 = all().sum();
        ensure!(all().all(|stack| stack / total >= LEAST_SHARE), Value "stacks", "a stack has less than one part in 10^15 of the chips");
        Ok(total)
    }
}

//! What a terminal is worth.

use crate::betting::{Pot, Table};

/// What the players play for.
pub(crate) trait Payoff {
    /// The chips that the house takes from a pot of this size.
    fn rake(&self, pot: f64) -> f64;

    /// What each seat's chips are worth, if the hand leaves these stacks.
    fn worth(&self, stacks: Vec<f64>) -> Vec<f64>;
}

/// Play for chips, less a share of the pot up to a cap.
#[derive(Clone, Copy, Default)]
pub(crate) struct Rake {
    pub share: f64,
    pub cap: Option<f64>,
}

impl Payoff for Rake {
    fn rake(&self, pot: f64) -> f64 {
        (self.share * pot).min(self.cap.unwrap_or(f64::INFINITY))
    }

    fn worth(&self, stacks: Vec<f64>) -> Vec<f64> {
        stacks
    }
}

/// Each seat's payoff if the hand ends at `table`, and each of the `pots` goes to the seats in it that
/// have the greatest `strength`. They split it exactly, with no odd chips.
pub(crate) fn settle(
    table: &Table,
    pots: &[Pot],
    payoff: &dyn Payoff,
    strength: impl Fn(usize) -> u16,
) -> Vec<f64> {
    let total = table.pot().to_f64();
    let kept = 1.0 - payoff.rake(total) / total;
    let mut stacks: Vec<f64> = table.stacks().iter().flatten().map(|it| it.to_f64()).collect();
    for pot in pots {
        let best = pot.seats.iter().map(|&seat| strength(seat)).max();
        let winners = pot.seats.iter().filter(|&&seat| Some(strength(seat)) == best);
        let share = kept * pot.amount.to_f64() / winners.clone().count() as f64;
        winners.for_each(|&seat| stacks[seat] += share);
    }
    payoff.worth(stacks)
}

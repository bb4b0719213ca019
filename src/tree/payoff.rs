//! What a terminal is worth.

use crate::betting::{Pot, Table};

/// What the players play for.
pub(crate) trait Payoff: Send + Sync {
    /// The chips that the house takes from a pot of this size.
    fn rake(&self, pot: f64) -> f64;

    /// What each seat's chips are worth, if the hand leaves these stacks.
    fn worth(&self, stacks: Vec<f64>, knockouts: &[Knockout]) -> Vec<f64>;
}

/// A winner's share of the pot that held a loser's last chips.
#[derive(Clone, Copy)]
pub(crate) struct Knockout {
    pub loser: usize,
    pub winner: usize,
    pub share: f64,
}

/// Play for chips, less a share of the pot up to a cap.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Rake {
    pub share: f64,
    pub cap: Option<f64>,
}

impl Payoff for Rake {
    fn rake(&self, pot: f64) -> f64 {
        (self.share * pot).min(self.cap.unwrap_or(f64::INFINITY))
    }

    fn worth(&self, stacks: Vec<f64>, _: &[Knockout]) -> Vec<f64> {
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
    let winners = |pot: &Pot| -> Vec<usize> {
        let best = pot.seats.iter().map(|&seat| strength(seat)).max();
        pot.seats.iter().copied().filter(|&seat| Some(strength(seat)) == best).collect()
    };
    for pot in pots {
        let winners = winners(pot);
        let share = kept * pot.amount.to_f64() / winners.len() as f64;
        winners.into_iter().for_each(|seat| stacks[seat] += share);
    }
    let mut knockouts = Vec::new();
    for loser in (0..stacks.len()).filter(|&seat| stacks[seat] == 0.0) {
        let last_pot = pots.iter().rfind(|pot| pot.seats.contains(&loser));
        let winners = last_pot.map(winners).unwrap_or_default();
        let share = 1.0 / winners.len() as f64;
        knockouts.extend(winners.into_iter().map(|winner| Knockout { loser, winner, share }));
    }
    payoff.worth(stacks, &knockouts)
}

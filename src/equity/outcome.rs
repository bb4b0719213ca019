//! Who wins a deal, and how often each outcome occurs.

use std::collections::BTreeMap;
use std::ops::AddAssign;

use super::MAX_PLAYERS;

/// Every share of a pot among ten players, or of half a pot, is a whole number of these.
pub(super) const POT: u64 = 5040;

/// A bit for each seat that has the best hand, and for each that has the best low, if any has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Outcome {
    pub high: u16,
    pub low: u16,
}

impl Outcome {
    /// The seat's part of a [`POT`].
    pub fn share(self, seat: usize) -> u64 {
        let half =
            |seats: u16| POT / 2 * u64::from(seats >> seat & 1) / u64::from(seats.count_ones());
        half(self.high) + half(if self.low == 0 { self.high } else { self.low })
    }

    pub fn with_seats_swapped(self, [a, b]: [usize; 2]) -> Self {
        let swap = |seats: u16| {
            if (seats >> a ^ seats >> b) & 1 == 1 { seats ^ (1 << a | 1 << b) } else { seats }
        };
        Self { high: swap(self.high), low: swap(self.low) }
    }
}

/// The best of some strengths, and a bit for each seat that has it.
#[inline(always)]
pub(super) fn best_of(strengths: &[u16]) -> (u16, u16) {
    debug_assert!(strengths.len() <= MAX_PLAYERS);
    let best = strengths.iter().fold(0, |best, &strength| best.max(strength));
    (
        best,
        strengths.iter().rev().fold(0, |seats, &strength| seats << 1 | u16::from(strength == best)),
    )
}

/// A number of deals, and the sum of their weights. A correction may be negative.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Mass {
    pub count: i64,
    pub weight: f64,
}

impl Mass {
    pub fn of(count: u64) -> Self {
        Self { count: count as i64, weight: count as f64 }
    }

    pub fn times(self, boards: i64) -> Self {
        Self { count: self.count * boards, weight: self.weight * boards as f64 }
    }
}

impl AddAssign for Mass {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        self.count += other.count;
        self.weight += other.weight;
    }
}

/// How some deals came out.
#[derive(Clone, Debug, Default)]
pub(super) struct Totals {
    pub outcomes: BTreeMap<Outcome, Mass>,
    /// For each seat, the deals that it ends in each category.
    pub categories: [[Mass; 9]; MAX_PLAYERS],
}

impl Totals {
    pub fn add(&mut self, other: &Self) {
        for (&outcome, &mass) in &other.outcomes {
            *self.outcomes.entry(outcome).or_default() += mass;
        }
        let theirs = other.categories.as_flattened();
        self.categories
            .as_flattened_mut()
            .iter_mut()
            .zip(theirs)
            .for_each(|(mine, &theirs)| *mine += theirs);
    }

    /// The sum over all deals of `value`.
    pub fn sum(&self, value: impl Fn(Outcome) -> u64) -> (i128, f64) {
        self.outcomes.iter().fold((0, 0.0), |(count, weight), (&outcome, mass)| {
            let value = value(outcome);
            (
                count + i128::from(mass.count) * i128::from(value),
                weight + mass.weight * value as f64,
            )
        })
    }
}

//! What the equity engine finds.

use super::checked::CheckedSpot;
use super::outcome::{Outcome, POT, Sum, Totals, WeightedCount};
use crate::range::HandClass;
use crate::{Card, Category, Fraction};

/// Every player's equity.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Equity {
    /// Whether every deal was counted. If not, they were sampled.
    pub exact: bool,
    /// Whether a few sampled deals carry so much of the weight that the estimate may be further off
    /// than its standard error says. More samples may fix that. An exact result is never
    /// unreliable.
    pub unreliable: bool,
    /// The number of deals counted or sampled. A deal is a hand for each player, and a board.
    pub deals: u64,
    /// In the order given.
    pub players: Vec<PlayerEquity>,
    /// If asked for, the equities after each card that can come next, highest first. When sampled,
    /// each has about ten times the error of the whole.
    pub by_card: Vec<(Card, Equity)>,
    /// If asked for, the equities for each class in the first player's range, such as AQs: the
    /// mean over its combos. When sampled, each has about ten times the error of the whole.
    pub by_hand: Vec<(HandClass, Equity)>,
}

/// One player's equity. Shares are from 0 to 1.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct PlayerEquity {
    /// The expected share of the pot.
    pub equity: f64,
    /// The equity as a fraction, if it is exact and no range has weights.
    pub fraction: Option<Fraction>,
    /// The standard error of the equity, if it is sampled.
    pub std_error: Option<f64>,
    /// The share of deals in which the player takes the whole pot: in hi-lo, a scoop.
    pub win: f64,
    /// The share of deals in which the player takes a part of the pot.
    pub tie: f64,
    /// The number of deals behind `win`, if no range has weights.
    pub wins: Option<u64>,
    /// The number of deals behind `tie`, if no range has weights.
    pub ties: Option<u64>,
    /// In hi-lo, the share of deals in which the player has the best high hand, alone or not.
    pub high: Option<f64>,
    /// In hi-lo, the share of deals in which the player has the best low, alone or not.
    pub low: Option<f64>,
    /// If asked for, the share of deals that the player ends in each category, weakest first.
    pub categories: Vec<(Category, f64)>,
}

impl Equity {
    /// The largest of the players' standard errors, if the result is sampled.
    pub fn largest_error(&self) -> Option<f64> {
        self.players.iter().filter_map(|player| player.std_error).reduce(f64::max)
    }

    /// The result of `totals`, which are a sample if they come with each seat's standard error.
    pub(super) fn new(spot: &CheckedSpot, totals: &Totals, std_errors: Option<&[f64]>) -> Self {
        let all = totals.sum(|_| 1);
        let player = |seat: usize| {
            let share = |sum: Sum| match spot.weighted {
                // Corrections cancel in the weights only up to rounding.
                true if sum.unweighted > 0 => sum.weighted.max(0.0) / all.weighted,
                _ => sum.unweighted as f64 / all.unweighted as f64,
            };
            let count = |sum: Sum| (!spot.weighted).then_some(sum.unweighted as u64);
            let deals_with = |test: fn(u64) -> bool| {
                totals.sum(|outcome: Outcome| test(outcome.share(seat)).into())
            };
            let (wins, ties) =
                (deals_with(|share| share == POT), deals_with(|share| 0 < share && share < POT));
            let half = |seats: fn(Outcome) -> u16| {
                spot.game
                    .has_low()
                    .then(|| share(totals.sum(|outcome| (seats(outcome) >> seat & 1).into())))
            };
            let pots = totals.sum(|outcome| outcome.share(seat));
            let categories = spot
                .tables
                .rules
                .order
                .into_iter()
                .filter(|&it| spot.categories && !spot.tables.strengths_of(it).is_empty())
                .map(|category| {
                    let WeightedCount { count, weight } =
                        totals.categories[seat][category as usize];
                    (category, share(Sum { unweighted: count.into(), weighted: weight }))
                });
            let fraction = Fraction::new(pots.unweighted, all.unweighted * i128::from(POT));
            PlayerEquity {
                equity: if spot.weighted {
                    (share(pots) / POT as f64).min(1.0)
                } else {
                    *fraction.numer() as f64 / *fraction.denom() as f64
                },
                fraction: (std_errors.is_none() && !spot.weighted).then_some(fraction),
                std_error: std_errors.map(|errors| errors[seat]),
                win: share(wins).min(1.0),
                tie: share(ties).min(1.0),
                wins: count(wins),
                ties: count(ties),
                high: half(|outcome| outcome.high),
                low: half(|outcome| outcome.low),
                categories: categories.collect(),
            }
        };
        let players = (0..spot.seats.len()).map(player).collect();
        Self {
            exact: std_errors.is_none(),
            unreliable: false,
            deals: all.unweighted as u64,
            players,
            by_card: Vec::new(),
            by_hand: Vec::new(),
        }
    }
}

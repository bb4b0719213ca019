//! The exact equity of two wide ranges: a sum over the first one's [`Sweep`] records or, before the
//! flop, over the [`Matrix`].

use super::matrix::Matrix;
use super::street::{LiveCombo, Street, choose};
use super::sweep::Sweep;
use crate::cpu::Backend;
use crate::equity::checked::CheckedSpot;
use crate::equity::outcome::{Outcome, Totals, WeightedCount};
use crate::equity::seat::Seat;
use crate::equity::{Equity, EquityError};
use crate::eval::keys::{RANK_PAIRS, rank_pair};
use crate::progress::{Cancelled, Meter, Progress};
use crate::range::Range;

/// The sweep's nanoseconds on the benchmarks' machine.
const PER_SWEEP: f64 = 10_000.0;
const PER_RUNOUT: f64 = 1500.0;
const PER_RUNOUT_AND_COMBO: f64 = 5.0;

/// The same for counting by ranks, where a group is a pair of ranks for each player.
const PER_GROUP: f64 = 4000.0;
const PER_MATCHUP: f64 = 10.0;

/// The same before the flop: for each group, and for each two pairs of ranks in a suit of the matrix.
const PER_PREFLOP_GROUP: f64 = 100_000.0;
const PER_MATRIX_CELL: f64 = 30_000.0;
const PER_MATRIX: f64 = 2e7;

const NANOSECONDS_PER_SECOND: f64 = 1e9;

/// About how many seconds this takes, if it suits the spot and beats counting by ranks.
pub fn seconds_if_cheaper(spot: &CheckedSpot) -> Option<f64> {
    let [first, second] = spot.seats.as_slice() else { return None };
    if !spot.game.has_combos() || spot.categories {
        return None;
    }
    if spot.board.is_empty() {
        let [a, b] = [first, second].map(rank_pairs);
        // Each suit with a dead card may need a table of its own.
        let suits = (1 + spot.game.deck().len() - spot.deck.len()).min(4) as f64;
        let by_matrix = PER_MATRIX + suits * count(a | b).powi(2) * PER_MATRIX_CELL;
        return (by_matrix < count(a) * count(b) * PER_PREFLOP_GROUP)
            .then_some(by_matrix / NANOSECONDS_PER_SECOND);
    }
    let live = choose(spot.deck.len(), 2) as f64;
    let [first_combos, second_combos] =
        [first, second].map(|seat| seat.combos().map_or(live, |combos| combos.len() as f64));
    let by_ranks = count(rank_pairs(first)) * count(rank_pairs(second)) * PER_GROUP
        + first_combos * second_combos * PER_MATCHUP;
    let per_runout = PER_RUNOUT + (first_combos + second_combos).min(live) * PER_RUNOUT_AND_COMBO;
    let sweeps = if spot.weighted { 2.0 } else { 1.0 };
    let by_sweep = PER_SWEEP + sweeps * choose(spot.deck.len(), spot.to_come()) as f64 * per_runout;
    (by_sweep < by_ranks).then_some(by_sweep / NANOSECONDS_PER_SECOND)
}

fn count(bits: u128) -> f64 {
    bits.count_ones().into()
}

/// A bit for each pair of ranks that a seat may hold.
fn rank_pairs(seat: &Seat) -> u128 {
    let Some(combos) = seat.combos() else { return (1 << RANK_PAIRS) - 1 };
    let ranks = combos.iter().map(|combo| combo.cards.rank_list::<2>());
    ranks.fold(0u128, |seen, [a, b]| seen | 1 << rank_pair(a, b))
}

/// A seat's 1,326 weights.
pub(super) fn weights_of(seat: &Seat) -> Vec<f64> {
    let Some(combos) = seat.combos() else { return vec![1.0; Range::COMBO_COUNT] };
    let mut weights = vec![0.0; Range::COMBO_COUNT];
    for combo in combos {
        if let Some(index) = Range::combo_index(combo.cards) {
            weights[index] = combo.weight;
        }
    }
    weights
}

/// The equity of a spot of two players, or `None` if its weights lie too far apart for the sweep.
pub fn run(
    spot: &CheckedSpot,
    backend: Backend,
    progress: Progress<'_>,
) -> Option<Result<Equity, EquityError>> {
    let street = Street::of(spot);
    let [own, opponent] = [0, 1].map(|seat| weights_of(&spot.seats[seat]));
    let combos = street.combos(|index| own[index] > 0.0 || opponent[index] > 0.0);
    let totals = match spot.board.is_empty() {
        true => Matrix::new(&street, &combos, backend, progress)
            .map(|it| sum(&it, &combos, &own, &opponent)),
        false => {
            totals(spot, &Sweep::new(street, &combos, &opponent)?, &combos, &own, backend, progress)
        }
    };
    let Ok(totals) = totals else {
        return Some(Err(EquityError::Cancelled(None)));
    };
    totals.sum(|_| 1).weighted.is_normal().then(|| Ok(Equity::new(spot, &totals, None)))
}

/// The winners of a win, a loss and a tie.
const OUTCOMES: [Outcome; 3] =
    [Outcome { high: 1, low: 0 }, Outcome { high: 2, low: 0 }, Outcome { high: 3, low: 0 }];

fn sum(matrix: &Matrix<'_>, combos: &[LiveCombo], own: &[f64], opponent: &[f64]) -> Totals {
    let mut sums = [WeightedCount::default(); 3];
    for (first, weight) in
        combos.iter().map(|it| own[usize::from(it.index)]).enumerate().filter(|it| it.1 > 0.0)
    {
        let mut row = [WeightedCount::default(); 3];
        for (index, runouts) in matrix.results(first).filter(|it| opponent[it.0] > 0.0) {
            let matchup = WeightedCount { count: 1, weight: weight * opponent[index] };
            row.iter_mut().zip(runouts).for_each(|(sum, runouts)| *sum += matchup.times(runouts));
        }
        sums.iter_mut().zip(row).for_each(|(sum, row)| *sum += row);
    }
    Totals { outcomes: OUTCOMES.into_iter().zip(sums).collect(), ..Totals::default() }
}

fn totals(
    spot: &CheckedSpot,
    sweep: &Sweep<'_>,
    combos: &[LiveCombo],
    own: &[f64],
    backend: Backend,
    progress: Progress<'_>,
) -> Result<Totals, Cancelled> {
    let runouts = Street::of(spot).runouts();
    let meter = Meter::new(progress, (runouts.len() * if spot.weighted { 2 } else { 1 }) as f64);
    // For each combo of the first player: its weight, and what it beats, loses to and ties.
    let results = |sweep: &Sweep<'_>| -> Result<Vec<(f64, [i64; 3])>, Cancelled> {
        let weights = combos.iter().map(|combo| own[usize::from(combo.index)]);
        let records = weights.zip(sweep.run(&runouts, backend, &meter)?);
        let held = records.filter(|&(weight, _)| weight > 0.0).map(|(weight, record)| {
            (weight, [record.beaten, record.faced - record.beaten - record.tied, record.tied])
        });
        Ok(held.collect())
    };
    let counted = results(&sweep.unweighted())?;
    let weighted = spot.weighted.then(|| results(sweep)).transpose()?;
    let weighted = weighted.as_ref().unwrap_or(&counted);

    let mut totals = Totals::default();
    for (at, outcome) in OUTCOMES.into_iter().enumerate() {
        let count = counted.iter().map(|(_, deals)| deals[at]).sum();
        let weight = weighted.iter().map(|(weight, deals)| weight * deals[at] as f64).sum();
        totals.outcomes.insert(outcome, WeightedCount { count, weight });
    }
    Ok(totals)
}

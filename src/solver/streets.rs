//! Backward induction over the streets, from the showdown to the flop.
//!
//! When a betting round ends, both players have put in the same amount. So all that a round needs
//! from the future is, for each such *investment*, the value of ending there: the sum over the next
//! cards of the next round's value. We solve the river for its three margins, the turn for each
//! margin that occurs, and the flop for each distinct histogram, eight at a time in vector lanes.
//!
//! For example, with an ante of 10, a turn whose margin is −14 is worth −14 × 10 if nobody has put
//! in more, and −14 × 30 once both have put in 20. Values are sums over run-outs and not means, so
//! they stay whole numbers; divided by the 44 rivers, these are −3.2 and −9.5 chips.

use rayon::prelude::*;

use super::Spot;
use super::betting::{Raises, RoundRules};
use super::round::{LANES, Lanes, Round};
use super::showdown::{BINS, Histogram, MAX_MARGIN, Matchup, bin, histogram_of_margin};
use crate::CardSet;
use crate::cpu::Backend;
use crate::progress::{Cancelled, Meter, Progress};

/// Each worker has its own rounds in memory, so this bounds the memory on any number of cores.
const MAX_WORKERS: usize = 16;

/// Below this many steps of the dynamic program, waking other threads costs more than it saves.
const LONG_SOLVE: u64 = 2_000_000;

/// Summing a histogram's values costs about as much as this many levels of raises.
const LEVELS_A_SUM: u64 = 10;

/// For each [`bin`], the value at each investment. A margin that never occurs has an empty row.
type ValuesByMargin = Vec<Vec<i32>>;

/// What follows each betting round, at every investment.
#[derive(Debug, PartialEq)]
pub(super) struct Continuations {
    /// By the number of board cards still to come: the showdown, the river's round, the turn's.
    after: Vec<ValuesByMargin>,
    /// The value of the flop's round, summed over all flops.
    after_preflop: Vec<i64>,
}

impl Continuations {
    /// `flops` has each histogram that the flop may have, with its number of flops.
    pub fn new(
        spot: &Spot,
        flops: &[(Histogram, u32)],
        backend: Backend,
        progress: Progress<'_>,
    ) -> Result<Self, Cancelled> {
        let mut showdowns = vec![Vec::new(); BINS];
        for margin in [-1, 0, 1] {
            let totals = spot.ante as i32..=(spot.ante + spot.stack) as i32;
            showdowns[bin(margin)] = totals.map(|total| margin * total).collect();
        }
        let mut after = vec![showdowns];

        let occurs = |&margin: &i32| flops.iter().any(|(histogram, _)| histogram[bin(margin)] > 0);
        let turn_margins: Vec<i32> = (-MAX_MARGIN..=MAX_MARGIN).filter(occurs).collect();
        let meter = Meter::new(progress, (3 + turn_margins.len() + flops.len()) as f64);
        for (board_size, margins) in [(5, vec![-1, 0, 1]), (4, turn_margins)] {
            if board_size > spot.board.len() {
                let street = StreetSolver::new(spot, board_size, &after[5 - board_size], backend);
                after.push(street.solve_margins(&margins, &meter)?);
            }
        }
        let after_preflop = if spot.board.is_empty() {
            StreetSolver::new(spot, 3, &after[2], backend).sum_over_flops(flops, &meter)?
        } else {
            Vec::new()
        };
        Ok(Self { after, after_preflop })
    }

    /// The value of ending the round on `board` at each investment, summed over its run-outs.
    pub fn settled(&self, matchup: &Matchup, board: CardSet) -> Vec<i64> {
        if board.is_empty() {
            return self.after_preflop.clone();
        }
        let mut settled = vec![0; self.after[0][bin(0)].len()];
        for (count, row) in matchup.histogram(board).into_iter().zip(&self.after[5 - board.len()]) {
            for (sum, &value) in settled.iter_mut().zip(row).filter(|_| count > 0) {
                *sum += i64::from(count) * i64::from(value);
            }
        }
        settled
    }
}

/// The betting round of one street, ready to solve for any histogram.
struct StreetSolver<'a> {
    rules: RoundRules,
    levels: Vec<Raises>,
    runouts: i64,
    after: &'a ValuesByMargin,
    backend: Backend,
}

/// One worker's memory, which it uses again for each eight histograms.
struct Scratch {
    round: Round<Lanes>,
    values: Vec<Lanes>,
}

impl<'a> StreetSolver<'a> {
    fn new(spot: &Spot, board_size: usize, after: &'a ValuesByMargin, backend: Backend) -> Self {
        let rules = RoundRules::new(spot, board_size);
        let levels = (1..=rules.level(0, 0)).map(|level| rules.raises(level)).collect();
        Self { rules, levels, runouts: Matchup::new(spot).runouts(board_size), after, backend }
    }

    fn scratch(&self) -> Scratch {
        Scratch {
            round: Round::new(self.rules, self.runouts),
            values: vec![[0; LANES]; self.rules.stack + 1],
        }
    }

    /// The value at each investment of up to eight histograms, one in each lane.
    fn solve<'s>(
        &self,
        histograms: impl Iterator<Item = Histogram>,
        scratch: &'s mut Scratch,
    ) -> &'s [Lanes] {
        let (round, values) = (&mut scratch.round, scratch.values.as_mut_slice());
        let mut counts = [[0; LANES]; BINS];
        for (lane, histogram) in histograms.enumerate() {
            counts.iter_mut().zip(histogram).for_each(|(lanes, count)| lanes[lane] = count);
        }
        self.backend.run(
            #[inline(always)]
            || {
                values.fill([0; LANES]);
                let bins = counts.iter().zip(self.after);
                let mut bins = bins.filter(|(counts, _)| **counts != [0; LANES]);
                // Two bins at a time halve the passes over the sums.
                while let Some((first, first_row)) = bins.next() {
                    let (second, second_row) = bins.next().unwrap_or((&[0; LANES], first_row));
                    let (first, second) = (first.map(i32::from), second.map(i32::from));
                    for (sums, (&a, &b)) in values.iter_mut().zip(first_row.iter().zip(second_row))
                    {
                        *sums = std::array::from_fn(|it| sums[it] + first[it] * a + second[it] * b);
                    }
                }
                round.start(values);
                for raises in &self.levels {
                    round.climb(raises);
                }
                for (investment, value) in values.iter_mut().enumerate() {
                    *value = round.opening(investment);
                }
            },
        );
        values
    }

    /// The values of a turn or a river with each of these margins.
    fn solve_margins(
        &self,
        margins: &[i32],
        meter: &Meter<'_>,
    ) -> Result<ValuesByMargin, Cancelled> {
        let (mut rows, mut scratch) = (vec![Vec::new(); BINS], self.scratch());
        for margins in margins.chunks(LANES) {
            let values = self.solve(margins.iter().copied().map(histogram_of_margin), &mut scratch);
            for (lane, &margin) in margins.iter().enumerate() {
                rows[bin(margin)] = values.iter().map(|lanes| lanes[lane]).collect();
            }
            meter.advance(margins.len() as u64)?;
        }
        Ok(rows)
    }

    /// The value at each investment, summed over histograms that each stand for some flops.
    fn sum_over_flops(
        &self,
        flops: &[(Histogram, u32)],
        meter: &Meter<'_>,
    ) -> Result<Vec<i64>, Cancelled> {
        let investments = self.rules.stack + 1;
        let sum_part = |flops: &[(Histogram, u32)]| {
            let (mut sums, mut scratch) = (vec![0; investments], self.scratch());
            for flops in flops.chunks(LANES) {
                let values =
                    self.solve(flops.iter().map(|&(histogram, _)| histogram), &mut scratch);
                for (sum, lanes) in sums.iter_mut().zip(values) {
                    let weighted = lanes.iter().zip(flops);
                    *sum += weighted
                        .map(|(&value, &(_, count))| i64::from(value) * i64::from(count))
                        .sum::<i64>();
                }
                meter.advance(flops.len() as u64)?;
            }
            Ok(sums)
        };
        let steps_a_solve = investments as u64 * (self.levels.len() as u64 + LEVELS_A_SUM);
        if (flops.len() / LANES) as u64 * steps_a_solve < LONG_SOLVE {
            return sum_part(flops);
        }
        let part = flops.len().div_ceil(LANES * MAX_WORKERS) * LANES;
        let add = |a: Vec<i64>, b: Vec<i64>| Ok(a.iter().zip(b).map(|(a, b)| a + b).collect());
        flops.par_chunks(part).map(sum_part).try_reduce(|| vec![0; investments], add)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::progress::UNWATCHED;
    use crate::solver::{Betting, flops::Flops};

    #[test]
    fn every_back_end_gives_the_same_values() {
        let spot = Spot::new("AhKh".parse().unwrap(), "QsQd".parse().unwrap(), 3, 40);
        let flops = Flops::new(&Matchup::new(&spot), Backend::Portable).histograms;
        let (min_bet, cap) = (2, 3);
        for betting in
            [Betting::Contest, Betting::PotLimit { min_bet }, Betting::FixedLimit { min_bet, cap }]
        {
            let on =
                |backend| Continuations::new(&spot.betting(betting), &flops, backend, UNWATCHED);
            for backend in Backend::available() {
                assert!(
                    on(backend).unwrap() == on(Backend::Portable).unwrap(),
                    "{betting}, {backend:?}"
                );
            }
        }
    }
}

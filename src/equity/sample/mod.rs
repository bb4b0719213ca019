//! Sampled equity.
//!
//! Deals come in blocks, each with its own stream of random numbers. Blocks are added up in order,
//! and the run stops at the first that is enough, so the number of threads changes nothing.

mod batch;
mod block;
mod count;
mod dice;
mod ranges;

use rayon::prelude::*;

use super::outcome::POT;
use super::table::Table;
use super::{Equity, EquityError};
use crate::progress::Progress;
use block::Dealer;
use count::Sample;

/// Fewer deals than this may miss a rare outcome, and so understate the error.
const LEAST_DEALS: f64 = 200_000.0;

/// The most blocks for each thread between two calls of the progress callback.
const ROUND: usize = 32;

#[derive(Clone, Copy)]
pub(super) enum Until {
    Deals(u64),
    Error(f64),
}

impl Until {
    /// About how many deals the whole run needs.
    fn deals_needed(self, table: &Table, sample: &Sample) -> f64 {
        match self {
            Self::Deals(deals) => deals as f64,
            Self::Error(allowed) => {
                let error = std_errors(table, sample).into_iter().fold(0.0, f64::max);
                (sample.deals as f64 * (error / allowed).powi(2))
                    .max(LEAST_DEALS)
                    .max(3.0 / allowed)
            }
        }
    }
}

pub(super) fn run(
    table: &Table,
    until: Until,
    seed: u64,
    progress: Progress<'_>,
) -> Result<Equity, EquityError> {
    let dealer = Dealer::new(table, seed)?;
    let most = if let Until::Deals(deals) = until { deals } else { u64::MAX };
    let result =
        |sample: &Sample| Equity::new(table, &sample.totals, Some(&std_errors(table, sample)));
    let (mut sample, mut blocks, mut round) = (Sample::default(), 0, 1);
    loop {
        let room = most - sample.deals;
        let dealt: Vec<Sample> = (blocks..blocks + round)
            .into_par_iter()
            .map(|block| dealer.deal(block, room))
            .collect();
        for block in dealt {
            let room = most - sample.deals;
            sample.add(&if block.deals <= room { block } else { dealer.deal(blocks, room) });
            blocks += 1;
            if sample.deals as f64 >= until.deals_needed(table, &sample) {
                return Ok(result(&sample));
            }
        }
        let done = sample.deals as f64 / until.deals_needed(table, &sample);
        if progress(done).is_break() {
            return Err(EquityError::Cancelled(
                (sample.deals > 1).then(|| Box::new(result(&sample))),
            ));
        }
        round = ((blocks as f64 * (1.0 / done - 1.0)).ceil() as u64)
            .clamp(1, (ROUND * rayon::current_num_threads()) as u64);
    }
}

/// The standard error of a ratio of sums over independent clusters of deals. A cluster shares its
/// players' hands; it is one deal unless the ranges block each other heavily.
fn std_errors(table: &Table, sample: &Sample) -> Vec<f64> {
    let (deals, clusters) = (sample.deals as f64, sample.clusters as f64);
    let error = |seat: usize| {
        if sample.clusters < 2 {
            // A share lies between 0 and 1, so its spread is at most this.
            return 0.5;
        }
        let mean = sample.totals.sum(|outcome| outcome.share(seat)).0 as f64 / deals;
        let [shares_squared, shares_by_size] = sample.moments[seat].map(|moment| moment as f64);
        let squares = shares_squared - 2.0 * mean * shares_by_size
            + mean * mean * sample.sizes_squared as f64;
        let error = (squares.max(0.0) * clusters / (clusters - 1.0)).sqrt() / deals / POT as f64;
        // Deals that all came out alike prove no more than that the next may not.
        error.max(1.0 / deals)
    };
    (0..table.seats.len()).map(error).collect()
}

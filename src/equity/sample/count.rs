//! Counts how sampled deals come out, with the sums that their standard error needs.

use std::array::from_fn;

use rustc_hash::FxHashMap;

use super::batch::LANES;
use crate::equity::MAX_PLAYERS;
use crate::equity::outcome::{Mass, Outcome, Totals};
use crate::equity::table::Table;

#[derive(Default)]
pub(super) struct Sample {
    pub totals: Totals,
    pub deals: u64,
    pub clusters: u64,
    pub sizes_squared: u128,
    /// For each seat, the sums over clusters of its shares squared, and of its shares × the size.
    pub moments: [[u128; 2]; MAX_PLAYERS],
}

impl Sample {
    pub fn add(&mut self, other: &Self) {
        self.totals.add(&other.totals);
        self.deals += other.deals;
        self.clusters += other.clusters;
        self.sizes_squared += other.sizes_squared;
        self.moments
            .as_flattened_mut()
            .iter_mut()
            .zip(other.moments.as_flattened())
            .for_each(|(mine, theirs)| *mine += theirs);
    }

    /// Notes `count` clusters of `size` deals, in each of which the seats won these shares.
    fn add_clusters(&mut self, count: u64, size: u64, shares: &[u64; MAX_PLAYERS]) {
        self.clusters += count;
        self.sizes_squared += u128::from(count) * u128::from(size).pow(2);
        for (moments, &share) in self.moments.iter_mut().zip(shares) {
            moments[0] += u128::from(count) * u128::from(share).pow(2);
            moments[1] += u128::from(count) * u128::from(share) * u128::from(size);
        }
    }
}

pub(super) struct Counter<'a> {
    table: &'a Table,
    /// For the dealer to fill: each seat's strength in each lane.
    pub strengths: Vec<[u16; LANES]>,
    /// The same for lows, with 0 for none. Empty in a game without lows.
    pub lows: Vec<[u16; LANES]>,
    pub sample: Sample,
    /// The deals of a game without lows, and of one with them.
    by_winners: Vec<u32>,
    hi_lo: FxHashMap<Outcome, u32>,
    /// The size and the shares of the cluster that is still open.
    cluster: (u64, [u64; MAX_PLAYERS]),
}

impl<'a> Counter<'a> {
    pub fn new(table: &'a Table) -> Self {
        let seats = table.seats.len();
        Self {
            table,
            strengths: vec![[0; LANES]; seats],
            lows: vec![[0; LANES]; if table.game.has_low() { seats } else { 0 }],
            hi_lo: FxHashMap::default(),
            sample: Sample::default(),
            by_winners: vec![0; 1 << seats],
            cluster: Default::default(),
        }
    }

    /// Counts the first `lanes` deals. If they come in clusters, it is told which start one.
    #[inline(always)]
    pub fn count(&mut self, lanes: usize, starts_cluster: Option<&[bool; LANES]>) {
        let (highs, lows) = (winners(&self.strengths), winners(&self.lows));
        if self.lows.is_empty() {
            let by_winners = self.by_winners.as_mut_slice();
            highs[..lanes].iter().for_each(|&high| by_winners[usize::from(high)] += 1);
        } else {
            self.count_hi_lo(&highs[..lanes], &lows);
        }
        self.sample.deals += lanes as u64;
        for (counts, strengths) in self
            .sample
            .totals
            .categories
            .iter_mut()
            .zip(&self.strengths)
            .filter(|_| self.table.categories)
        {
            strengths[..lanes].iter().for_each(|&strength| {
                counts[self.table.tables.category(strength) as usize] += Mass::of(1)
            });
        }
        for (lane, &starts) in starts_cluster.into_iter().flatten().take(lanes).enumerate() {
            if starts {
                self.close_cluster();
            }
            let outcome = Outcome { high: highs[lane], low: lows[lane] };
            self.cluster.0 += 1;
            (0..self.strengths.len()).for_each(|seat| self.cluster.1[seat] += outcome.share(seat));
        }
    }

    #[inline(never)]
    fn count_hi_lo(&mut self, highs: &[u16], lows: &[u16]) {
        for (&high, &low) in highs.iter().zip(lows) {
            *self.hi_lo.entry(Outcome { high, low }).or_default() += 1;
        }
    }

    pub fn finish(mut self, clustered: bool) -> Sample {
        self.close_cluster();
        let without_lows = (0..).map(|high| Outcome { high, low: 0 }).zip(self.by_winners);
        for (outcome, count) in without_lows.chain(self.hi_lo).filter(|entry| entry.1 > 0) {
            self.sample.totals.outcomes.insert(outcome, Mass::of(count.into()));
            if !clustered {
                self.sample.add_clusters(count.into(), 1, &from_fn(|seat| outcome.share(seat)));
            }
        }
        self.sample
    }

    fn close_cluster(&mut self) {
        let (size, shares) = std::mem::take(&mut self.cluster);
        self.sample.add_clusters(u64::from(size > 0), size, &shares);
    }
}

/// For each lane, a bit for each seat that has the best strength, if that is above 0.
#[inline(always)]
fn winners(strengths: &[[u16; LANES]]) -> [u16; LANES] {
    let (mut best, mut winners) = ([1; LANES], [0; LANES]);
    for strengths in strengths {
        best = from_fn(|lane| strengths[lane].max(best[lane]));
    }
    for strengths in strengths.iter().rev() {
        winners = from_fn(|lane| winners[lane] << 1 | u16::from(strengths[lane] == best[lane]));
    }
    winners
}

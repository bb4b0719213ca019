//! Exact equity, by weighted enumeration of ranks with a correction for flushes.
//!
//! A *match-up* is a hand for each player, and a *runout* is the board cards still to come. Rather
//! than visit every runout of every match-up, this uses the fact that suits matter only to flushes:
//!
//! 1. Match-ups in which each player has the same ranks form a *group* ([`groups`]).
//! 2. A group's runouts are counted once, by their ranks, as if no flush were possible
//!    ([`by_rank`]).
//! 3. For each suit, the runouts that give someone a flush are moved from the outcome that step 2
//!    gave them to the true one ([`flushes`]). A board has three cards of at most one suit, so no
//!    runout moves twice.
//! 4. That correction depends only on which hole cards are of the suit, so a group has few distinct
//!    ones ([`matchups`]). Each is found once, and multiplied by how often it occurs.
//!
//! # Example
//!
//! AhKh against QsQd on 2h 7h 9c 3s has 44 rivers, but only 13 ranks. By ranks, ace-king wins on
//! the three aces and three kings: 6 rivers to 38. Only hearts can make a flush. Of the nine hearts
//! left, none is an ace or a king, so all nine were counted for the queens, and all nine move. The
//! result is 15 to 29.
//!
//! # Inlining
//!
//! The hot loops are inlined into one function, so that they are compiled for the back end chosen at
//! run time. WebAssembly has no such choice, and there they are kept apart: in one large function
//! V8 keeps their variables on the stack.

mod by_rank;
mod flushes;
mod groups;
mod matchups;
mod offsuit;
mod runouts;
mod strengths;
mod work;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::checked::CheckedSpot;
use super::outcome::{Totals, WeightedCount};
use super::{Equity, EquityError};
use crate::cpu::Backend;
use crate::progress::{Cancelled, Meter, Progress};
use by_rank::{Counts, Question, RankCounter};
use flushes::FlushCorrector;
use groups::Groups;
use matchups::{CountedCase, Matchups, SuitCase};
pub(super) use work::{Work, choose};

/// The groups are cut into at most this many chunks, whatever the number of threads, so that
/// weights are always added in the same order.
const MAX_CHUNKS: u64 = 256;

/// Fewer groups than this are not worth handing to another thread.
const MIN_GROUPS_PER_CHUNK: u64 = 4;

/// A task sets up its buffers once for this many chunks. More would balance the threads badly.
const MAX_CHUNKS_PER_TASK: usize = 4;

pub(super) fn run(
    spot: &CheckedSpot,
    backend: Backend,
    progress: Progress<'_>,
) -> Result<Equity, EquityError> {
    let groups = Groups::new(spot);
    let meter = Meter::new(progress, groups.len() as f64);
    let chunks = groups.len().div_ceil(MIN_GROUPS_PER_CHUNK).min(MAX_CHUNKS);
    let chunk = |worker: &mut Worker<'_>, chunk: u64| {
        let mut totals = Totals::default();
        for group in groups.len() * chunk / chunks..groups.len() * (chunk + 1) / chunks {
            backend.run(
                #[inline(always)]
                || worker.add_group(group, &mut totals, &meter),
            )?;
            meter.advance(1)?;
        }
        Ok(totals)
    };
    let worker = || Worker {
        spot,
        groups: &groups,
        by_rank: RankCounter::new(spot),
        flushes: FlushCorrector::new(spot),
        matchups: Default::default(),
        corrections: FxHashMap::default(),
    };
    let chunks: Result<Vec<Totals>, Cancelled> = match chunks {
        1 => chunk(&mut worker(), 0).map(|totals| vec![totals]),
        _ => (0..chunks as usize)
            .into_par_iter()
            .with_max_len(MAX_CHUNKS_PER_TASK)
            .map_init(worker, |worker, at| chunk(worker, at as u64))
            .collect(),
    };
    let mut totals = Totals::default();
    chunks.map_err(|_| EquityError::Cancelled(None))?.iter().for_each(|chunk| totals.add(chunk));
    let deals = totals.sum(|_| 1);
    if deals.unweighted == 0 || !deals.weighted.is_normal() {
        return Err(EquityError::NoDealFound);
    }
    Ok(Equity::new(spot, &totals, None))
}

struct Worker<'a> {
    spot: &'a CheckedSpot,
    groups: &'a Groups,
    by_rank: RankCounter<'a>,
    flushes: FlushCorrector<'a>,
    /// Those of a group, and of its mirror image.
    matchups: [Matchups; 2],
    corrections: FxHashMap<SuitCase, Counts>,
}

impl Worker<'_> {
    #[inline(always)]
    fn add_group(
        &mut self,
        index: u64,
        totals: &mut Totals,
        meter: &Meter<'_>,
    ) -> Result<(), Cancelled> {
        let Some(group) = self.groups.get(index) else { return Ok(()) };
        self.matchups[0].collect(self.spot, &group.classes, meter)?;
        self.matchups[1].collect(self.spot, group.mirror.as_deref().unwrap_or_default(), meter)?;
        if self.matchups.iter().all(|matchups| matchups.all.count == 0) {
            return Ok(());
        }
        self.by_rank.start_group(&group.classes);

        let swap = self.groups.mirrored_seats();
        let seats = (0..self.spot.seats.len()).filter(|_| self.spot.categories);
        for question in [Question::Pot].into_iter().chain(seats.map(Question::Category)) {
            let without_flushes = self.by_rank.count(question);
            self.flushes.reset(&self.by_rank);
            self.corrections.clear();
            for (matchups, mirrored) in self.matchups.iter().zip([false, true]) {
                let mut add = |counts: &Counts, matchups: WeightedCount| {
                    for &(outcome, runouts) in counts {
                        *match question {
                            Question::Pot if mirrored => {
                                totals.outcomes.entry(outcome.with_seats_swapped(swap)).or_default()
                            }
                            Question::Pot => totals.outcomes.entry(outcome).or_default(),
                            Question::Category(seat) => {
                                let swapped = swap.contains(&seat) && mirrored;
                                let seat = if swapped { swap[0] + swap[1] - seat } else { seat };
                                &mut totals.categories[seat][usize::from(outcome.high)]
                            }
                        } += matchups.times(runouts);
                    }
                };
                add(&without_flushes, matchups.all);
                for &CountedCase { case, occurrences } in &matchups.cases {
                    if !self.corrections.contains_key(&case) {
                        self.corrections
                            .insert(case, self.flushes.correct(&self.by_rank, question, case));
                    }
                    add(&self.corrections[&case], occurrences);
                }
            }
        }
        Ok(())
    }
}

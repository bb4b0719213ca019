//! Exact equity, by ranks first and suits after.
//!
//! Match-ups in which each player holds the same ranks form a *group*. A group's boards are counted
//! once, by rank multiset, as if no flush were possible. Then each suit corrects for the boards on
//! which it makes one. A correction depends only on who holds which ranks of that suit, so a
//! group has few distinct ones, however many match-ups it has. `docs/equity.md` has more.

mod boards;
mod groups;
mod seat;
mod shape;
mod work;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::outcome::{Mass, Totals};
use super::table::Table;
use super::{Equity, EquityError};
use crate::cpu::{self, Avx2};
use crate::progress::{Cancelled, Meter, Progress};
use boards::{Boards, Counts, Question};
use groups::{Groups, Matchups, SuitCase};
pub(super) use work::Work;

/// The work is cut into this many parts on any number of threads, so that weights add up alike.
const PARTS: u64 = 256;

pub(super) fn run(table: &Table, progress: Progress<'_>) -> Result<Equity, EquityError> {
    run_on(Avx2::detect(), table, progress)
}

fn run_on(
    avx2: Option<Avx2>,
    table: &Table,
    progress: Progress<'_>,
) -> Result<Equity, EquityError> {
    let groups = Groups::new(table);
    let meter = Meter::new(progress, groups.len() as f64);
    let parts = groups.len().div_ceil(4).min(PARTS);
    let part = |worker: &mut Worker<'_>, part: u64| {
        let mut totals = Totals::default();
        for group in groups.len() * part / parts..groups.len() * (part + 1) / parts {
            cpu::vectorised(
                avx2,
                #[inline(always)]
                || worker.add_group(group, &mut totals, &meter),
            )?;
            meter.advance(1)?;
        }
        Ok(totals)
    };
    let worker = || Worker {
        table,
        groups: &groups,
        boards: Boards::new(table),
        matchups: Default::default(),
        corrections: FxHashMap::default(),
    };
    let parts: Result<Vec<Totals>, Cancelled> = match parts {
        1 => part(&mut worker(), 0).map(|totals| vec![totals]),
        _ => (0..parts as usize)
            .into_par_iter()
            .with_max_len(4)
            .map_init(worker, |worker, at| part(worker, at as u64))
            .collect(),
    };
    let mut totals = Totals::default();
    parts.map_err(|_| EquityError::Cancelled(None))?.iter().for_each(|part| totals.add(part));
    match totals.sum(|_| 1) {
        (1.., weight) if weight.is_normal() => Ok(Equity::new(table, &totals, None)),
        _ => Err(EquityError::NoDealFound),
    }
}

struct Worker<'a> {
    table: &'a Table,
    groups: &'a Groups,
    boards: Boards<'a>,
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
        self.matchups[0].collect(self.table, &group.classes, meter)?;
        self.matchups[1].collect(self.table, group.mirror.as_deref().unwrap_or_default(), meter)?;
        if self.matchups.iter().all(|matchups| matchups.all.count == 0) {
            return Ok(());
        }
        self.boards.start_group(&group.classes);

        let swap = self.groups.mirrored_seats();
        let seats = (0..self.table.seats.len()).filter(|_| self.table.categories);
        for question in [Question::Pot].into_iter().chain(seats.map(Question::Category)) {
            let without_flushes = self.boards.count_without_flushes(question);
            self.corrections.clear();
            for (matchups, mirrored) in self.matchups.iter().zip([false, true]) {
                let mut add = |counts: &Counts, mass: Mass| {
                    for &(outcome, boards) in counts {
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
                        } += mass.times(boards);
                    }
                };
                add(&without_flushes, matchups.all);
                for &(case, mass) in &matchups.cases {
                    if !self.corrections.contains_key(&case) {
                        self.corrections
                            .insert(case, self.boards.correct_for_flushes(question, case));
                    }
                    add(&self.corrections[&case], mass);
                }
            }
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::equity::Spot;
    use crate::progress::UNWATCHED;

    #[test]
    fn every_back_end_counts_alike() {
        let table =
            Table::new(&Spot::new(["AK,55", "QJs,AK:0.5", "7h6h"]).categories(true)).unwrap();
        for back_end in cpu::back_ends() {
            assert_eq!(run_on(back_end, &table, UNWATCHED), run_on(None, &table, UNWATCHED));
        }
    }
}

//! Solves one spot on each of a list of flops, and keeps the figures of one decision.

use std::collections::HashMap;
use std::ops::ControlFlow;

use serde::{Deserialize, Serialize};

use super::{Texture, WeightedFlop};
use crate::error::{Error, ErrorKind, error};
use crate::postflop::{Action, Line, Solver, Spot, check_memory, dealt_weight};
use crate::progress::Cancelled;
use crate::report::{ActionShare, FlopReport, FlopRow, FlopsReport, MeansReport, TextureReport};
use crate::request::Accuracy;
use crate::text::joined;
use crate::{CardSet, Progress, Suit, equity};

/// A spot, its flops and their results so far, from [`request::Flops`](crate::request::Flops).
#[derive(Clone, Debug)]
pub struct Study {
    pub(super) spot: Spot,
    flops: Vec<WeightedFlop>,
    line: Line,
    accuracy: Accuracy,
    actions: Vec<Action>,
    /// The bytes that a flop of the largest kind takes.
    memory: u64,
    results: HashMap<CardSet, FlopResult>,
}

/// What a [`Study`] keeps of one flop. As JSON it can be stored, or sent from another machine.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
pub struct FlopResult {
    pub(super) flop: CardSet,
    /// A checksum of the spot on this flop.
    spot: u32,
    after: String,
    /// Of the whole solve, in chips.
    exploitability: f64,
    iterations: u32,
    /// Whether the decision missed the target only because the solution had no rivers.
    lacked_rivers: bool,
    /// Its weight is how often the hands can be dealt, and then get to the decision.
    row: FlopRow,
}

impl Study {
    pub(crate) fn new(
        spot: Spot,
        flops: Vec<WeightedFlop>,
        line: Line,
        accuracy: Accuracy,
    ) -> Result<Self, Error> {
        let (actions, memory, results) = Default::default();
        let study = Self { spot, flops, line, accuracy, actions, memory, results };
        // With more suits and more ranks, fewer cards are alike.
        let size = |flop: &CardSet| {
            (
                Suit::ALL.iter().filter(|&&it| !flop.of_suit(it).is_empty()).count(),
                flop.ranks().count_ones(),
            )
        };
        let largest = study.remaining().into_iter().max_by_key(size);
        let largest = largest.ok_or_else(|| {
            error!(Range, "the two ranges cannot be dealt together on any of the flops")
        })?;
        let (actions, memory) = Solver::preview(study.on(largest), &study.line)?;
        Ok(Self { actions, memory, ..study })
    }

    /// Those at the decision that is reported.
    pub fn actions(&self) -> &[Action] {
        &self.actions
    }

    pub(super) fn on(&self, flop: CardSet) -> Spot {
        let mut spot = self.spot.clone();
        (spot.board, spot.board_order) = (flop, flop.iter().collect());
        spot
    }

    /// The share of all pairs of hands, by weight, that can be dealt with this flop.
    fn dealt(&self, flop: CardSet) -> f64 {
        let [oop, ip] = &self.spot.ranges;
        dealt_weight(&oop.without_cards(flop), &ip.without_cards(flop))
            / (oop.total_weight() * ip.total_weight())
    }

    /// The flops that have no result yet, less any that leave no hands to deal.
    pub fn remaining(&self) -> Vec<CardSet> {
        let flops = self.flops.iter().map(|flop| flop.cards);
        flops.filter(|flop| !self.results.contains_key(flop) && self.dealt(*flop) > 0.0).collect()
    }

    /// The results so far, in no order.
    pub fn results(&self) -> impl Iterator<Item = &FlopResult> {
        self.results.values()
    }

    /// Takes a result that was found elsewhere, unless it is of another spot or decision, or is short of the target.
    pub fn add(&mut self, result: FlopResult) -> bool {
        let is_whole = result.row.actions.len() == self.actions.len() || result.row.weight == 0.0;
        let fits = is_whole
            && result.spot == checksum(&self.on(result.flop))
            && result.after == self.line.to_string()
            && self.is_accurate(result.exploitability, result.iterations);
        self.results.extend(fits.then_some((result.flop, result)));
        fits
    }

    pub(super) fn is_accurate(&self, exploitability: f64, iterations: u32) -> bool {
        self.meets_target(exploitability)
            || iterations >= self.accuracy.max_iterations.unwrap_or(Solver::MAX_ITERATIONS)
    }

    fn meets_target(&self, exploitability: f64) -> bool {
        exploitability
            <= self.accuracy.target().map_or(0.0, |it| it.0 * self.spot.pot.to_f64()) + 1e-9
    }

    /// Solves each remaining flop in at most `memory` bytes, and shows it to `keep`. After an error, the
    /// results so far are still here.
    pub fn run(
        &mut self,
        memory: u64,
        progress: Progress<'_>,
        mut keep: impl FnMut(&FlopResult, &Solver) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let flops = self.remaining();
        if !flops.is_empty() {
            check_memory(self.memory, 0, memory)?;
        }
        for (done, &flop) in flops.iter().enumerate() {
            let progress = |part: f64| progress((done as f64 + part) / flops.len() as f64);
            let mut solver = Solver::new(self.on(flop), memory).map_err(|error| error.at(flop))?;
            let mut run = self.accuracy.run(&solver)?;
            while let ControlFlow::Continue(update) = run.step(&mut solver) {
                progress(update.done).continue_value().ok_or(Cancelled)?;
            }
            let result = self.result_of(&solver, &|_| progress(1.0))?;
            keep(&result, &solver)?;
            self.results.insert(flop, result);
        }
        Ok(())
    }

    pub(super) fn result_of(
        &self,
        solver: &Solver,
        progress: Progress<'_>,
    ) -> Result<FlopResult, Error> {
        // JSON gives back so few digits exactly, so a study that resumes has the very same figures.
        let rounded = |number: f64| (number * 1e9).round() / 1e9;
        let (flop, status) = (solver.spot().board, solver.status());
        let (decision, target) =
            (solver.decision_with(&self.line, progress), self.accuracy.target()?.0);
        let is_short = decision.as_ref().is_ok_and(|at| at.exploitability > target * at.pot_worth);
        let row = match decision {
            Ok(at) => FlopRow {
                weight: self.dealt(flop) * at.probability,
                ev: at.ev.map(rounded),
                equity: at.equity.map(rounded),
                exploitability: rounded(at.exploitability),
                actions: ActionShare::all(&at)
                    .into_iter()
                    .map(|it| ActionShare {
                        share: rounded(it.share),
                        pot_share: it.pot_share.map(rounded),
                        ..it
                    })
                    .collect(),
            },
            // The line was checked, so play never gets there.
            Err(error) if *error.kind() == ErrorKind::Action => FlopRow::default(),
            Err(error) => return Err(error.at(flop)),
        };
        // A later decision may have been stopped while it was solved again, and is then not kept.
        if self.line != Line::default() {
            progress(1.0).continue_value().ok_or(Cancelled)?;
        }
        let row = FlopRow { weight: (row.weight * 1e15).round() / 1e15, ..row };
        Ok(FlopResult {
            flop,
            spot: checksum(solver.spot()),
            after: self.line.to_string(),
            lacked_rivers: is_short && !solver.has_rivers(),
            exploitability: rounded(status.exploitability),
            iterations: status.iterations,
            row,
        })
    }

    /// The report of the results so far.
    pub fn report(&self, notes: &mut Vec<String>) -> Result<FlopsReport, Error> {
        let weighted = |flop: &WeightedFlop| {
            let row =
                self.results.get(&flop.cards).map(|it| &it.row).filter(|row| row.weight > 0.0)?;
            Some(FlopReport {
                flop: flop.cards,
                row: FlopRow { weight: row.weight * flop.weight, ..row.clone() },
            })
        };
        let mut flops: Vec<FlopReport> = self.flops.iter().filter_map(weighted).collect();
        let total: f64 = flops.iter().map(|flop| flop.row.weight).sum();
        flops.iter_mut().for_each(|flop| flop.row.weight /= total);
        let row = FlopRow::mean(flops.iter().map(|flop| &flop.row));
        let row = row.ok_or_else(
            || error!(Action "after", "play never reaches this point, on any of the flops"),
        )?;
        self.add_notes(&flops, notes);

        let of_texture = |texture: Texture| {
            let rows = flops.iter().filter(|it| texture.describes(it.flop)).map(|it| &it.row);
            Some(TextureReport {
                texture: texture.to_string(),
                flops: rows.clone().count(),
                row: FlopRow::mean(rows)?,
            })
        };
        let (spot, is_start) = (&self.spot, self.line == Line::default());
        let over_all = || {
            equity::Spot::new(spot.ranges.clone())
                .game(spot.game)
                .method(equity::Method::Exact)
                .calculate()
                .ok()
        };
        let means = MeansReport {
            flop: (),
            decision: format!("{} to act {}", self.line.player_on_one_street(), self.line.end()),
            betting: format!(
                "Pot {}, stack {}: {}",
                spot.pot,
                spot.describe_stacks(),
                spot.describe_betting()
            ),
            equity_error: is_start
                .then(over_all)
                .flatten()
                .map(|all| row.equity[0] - all.players[0].equity),
            textures: Texture::ALL.into_iter().filter_map(of_texture).collect(),
            row: FlopRow { weight: 1.0, ..row },
        };
        Ok(FlopsReport { flops, means })
    }

    fn add_notes(&self, reported: &[FlopReport], notes: &mut Vec<String>) {
        let (remaining, all) = (self.remaining(), self.flops.len());
        if !remaining.is_empty() {
            notes.push(format!(
                "{} of the {all} flops are not solved, so the means are of the others alone",
                remaining.len()
            ));
        }
        let flops = self.flops.iter().map(|flop| flop.cards);
        let unreached: Vec<_> = flops
            .filter(|flop| !remaining.contains(flop) && reported.iter().all(|it| it.flop != *flop))
            .collect();
        if !unreached.is_empty() {
            notes.push(format!("no hands get to this decision on {}", joined(&unreached, ", ")));
        }
        let saved = self.results().filter(|it| it.lacked_rivers).count();
        if saved > 0 {
            notes.push(format!("on {saved} of the {all} flops this decision is within three times the target, and is shown as it was saved: without --dir it is solved to the target"));
        }
        let short = self.results().filter(|it| !self.meets_target(it.exploitability)).count();
        if short > 0 {
            notes.push(format!(
                "--max-iterations stopped {short} of the {all} flops short of the target"
            ));
        }
    }
}

fn checksum(spot: &Spot) -> u32 {
    crc32fast::hash(spot.as_fields().as_bytes())
}

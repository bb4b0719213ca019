//! Compares our result with a record's, which may rightly differ by odd chips and by a rake.

use super::replay::Recorded;
use super::{Event, Record, RecordErrorKind};
use crate::betting::{Chips, NO_NAMES, Table, player_name};

/// A difference that rounds to nothing at this many places comes from a writer's floats or thirds.
const NOISE_PLACES: u32 = 6;

/// With nothing to confirm it, winners may be short by at most the pot divided by this.
const UNCONFIRMED_RAKE_DIVISOR: u32 = 10;

/// A seat whose recorded finishing stack is not the one that we count.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct StackDifference {
    /// The seat.
    pub seat: usize,
    /// The stack in the record.
    pub recorded: Chips,
    /// The stack by our count.
    pub counted: Chips,
}

impl StackDifference {
    fn shortfall(&self) -> Chips {
        self.counted - self.recorded
    }
}

pub(super) fn describe(differences: &[StackDifference], names: &[impl AsRef<str>]) -> String {
    let clauses = differences.iter().map(|&StackDifference { seat, recorded, counted }| {
        format!("{} has {recorded}, not {counted}", player_name(seat, names))
    });
    clauses.collect::<Vec<_>>().join("; ")
}

fn is_noise(amount: Chips) -> bool {
    amount == Chips::ZERO || amount.round(NOISE_PLACES) == Chips::ZERO
}

pub(super) struct Comparison<'a> {
    record: &'a Record,
    table: &'a Table,
    payouts: &'a [Chips],
    differences: Vec<StackDifference>,
    /// Whether every seat has both a recorded and a counted stack.
    is_complete: bool,
}

impl<'a> Comparison<'a> {
    pub fn new(
        record: &'a Record,
        table: &'a Table,
        payouts: &'a [Chips],
        counted: &[Option<Chips>],
    ) -> Self {
        let stacks = record.finishing_stacks().unwrap_or_default().iter().zip(counted);
        let known = stacks.enumerate().filter_map(|(seat, (&recorded, &counted))| {
            Some(StackDifference { seat, recorded: recorded?, counted: counted? })
        });
        let is_complete = known.clone().count() == counted.len();
        let differences = known.filter(|difference| !is_noise(difference.shortfall())).collect();
        Self { record, table, payouts, differences, is_complete }
    }

    /// The record's own result, or an error if it cannot be this hand's.
    pub fn recorded(self) -> Result<Recorded, RecordErrorKind> {
        let rake = self.rake()?;
        let takings = self.winnings(rake);
        let paid_out = takings.iter().copied().sum();
        Ok(Recorded { takings, paid_out, rake, note: self.note(rake)? })
    }

    /// The rake that the record states, which must fit its other figures, or that its winnings show.
    fn rake(&self) -> Result<Option<Chips>, RecordErrorKind> {
        let confirmed = self.rake_in_winnings();
        let Some(stated) = self.record.rake() else { return Ok(confirmed) };
        let winnings_agree = self.record.winnings().is_none()
            || confirmed.is_some_and(|rake| is_noise(rake - stated));
        let stacks_agree = !self.is_complete || is_noise(self.shortfall() - stated);
        let fits_pot = (Chips::ZERO..=self.table.pot()).contains(&stated);
        let agrees = winnings_agree && stacks_agree && fits_pot;
        if agrees { Ok(Some(stated)) } else { Err(RecordErrorKind::Rake(stated)) }
    }

    /// What the record leaves each seat of the pots: by its stacks, or else its winnings or its rake.
    fn winnings(&self, rake: Option<Chips>) -> Vec<Chips> {
        let mut winnings = self.payouts.to_vec();
        let stated = self.record.winnings().filter(|_| self.rake_in_winnings().is_some());
        for (seat, won) in winnings.iter_mut().enumerate().filter(|_| !self.is_complete) {
            let rake_share = rake.unwrap_or_default().pro_rata(*won, self.table.pot());
            let taken = stated.map_or(rake_share, |stated| *won - stated[seat]);
            *won -= if is_noise(taken) { Chips::ZERO } else { taken };
        }
        for difference in &self.differences {
            winnings[difference.seat] = self.payouts[difference.seat] - difference.shortfall();
        }
        winnings
    }

    /// A note if the recorded stacks differ in a way that a card room may cause, or else an error.
    fn note(self, rake: Option<Chips>) -> Result<Option<String>, RecordErrorKind> {
        if self.differences.is_empty() {
            return Ok(None);
        }
        let gaps = || self.differences.iter().map(StackDifference::shortfall);
        let only_winners = self.differences.iter().all(|difference| self.wins(difference.seat));
        let (short, odd_chips) = (self.shortfall(), self.odd_chips());
        // Some logs give every odd unit of a pot to one player.
        let odd_units = self.table.pots().into_iter().map(|pot| pot.seats.len() as u32 - 1);
        let odd_units = self.table.unit().checked_mul(odd_units.sum()).unwrap_or_default();
        let most_rake = rake.unwrap_or(self.table.pot() / UNCONFIRMED_RAKE_DIVISOR);
        let is_odd_chip =
            is_noise(short) && gaps().all(|gap| gap.abs() < odd_chips || gap.abs() <= odd_units);
        let is_rake = short > Chips::ZERO
            && (short <= most_rake || is_noise(short - most_rake))
            && gaps().all(|gap| -gap < odd_chips);
        if !(only_winners && (is_odd_chip || is_rake)) {
            return Err(RecordErrorKind::FinishingStacks(self.differences));
        }
        if is_rake && self.record.rake().is_some() {
            return Ok(None);
        }
        let cause = if is_odd_chip {
            "splits an odd chip otherwise".into()
        } else if rake.is_some() {
            format!("is short by a rake of {short}")
        } else {
            format!("is short by what may be a rake of {short}")
        };
        Ok(Some(format!("the record {cause}: {}", describe(&self.differences, NO_NAMES))))
    }

    fn wins(&self, seat: usize) -> bool {
        self.payouts[seat] > Chips::ZERO
    }

    fn shortfall(&self) -> Chips {
        self.differences.iter().map(StackDifference::shortfall).sum()
    }

    /// The pot less the recorded winnings, if they go to our winners and fit the recorded stacks.
    ///
    /// Many logs have zeros here, which confirm nothing.
    fn rake_in_winnings(&self) -> Option<Chips> {
        let winnings = self.record.winnings()?;
        let (stacks, recorded) = (self.table.stacks(), self.record.finishing_stacks());
        let fits = |(seat, &won): (usize, &Chips)| {
            let ends = stacks[seat].zip(recorded.and_then(|recorded| recorded[seat]));
            let excess = won - self.payouts[seat];
            (if self.wins(seat) { won > Chips::ZERO } else { won == Chips::ZERO })
                && (excess <= Chips::ZERO || is_noise(excess) || excess < self.odd_chips())
                && ends.is_none_or(|(stack, recorded)| is_noise(stack + won - recorded))
        };
        let rake = self.table.pot() - winnings.iter().copied().sum();
        let rake = if is_noise(rake) { Chips::ZERO } else { rake };
        (rake >= Chips::ZERO && winnings.iter().enumerate().all(fits)).then_some(rake)
    }

    /// Odd chips move a winner's share by less than this: a chip for each other winner of a pot.
    fn odd_chips(&self) -> Chips {
        let halves = if self.record.game.has_low() { 2 } else { 1 };
        let other_winners = self.table.pots().into_iter().map(|pot| {
            pot.seats.into_iter().filter(|&seat| self.wins(seat)).skip(1).count() as u32
        });
        self.smallest_chip().checked_mul(halves * other_winners.sum::<u32>()).unwrap_or_default()
    }

    /// The table's smallest chip: the largest that can pay every amount in the record. If it can
    /// also pay our result then it was never odd, and only our own unit can have been.
    fn smallest_chip(&self) -> Chips {
        let raises = self.record.events().iter().filter_map(|event| match event {
            Event::Act(_, action) => action.amount(),
            _ => None,
        });
        let recorded = self.differences.iter().map(|difference| difference.recorded);
        let amounts = self.record.setup().amounts().chain(raises).chain(recorded);
        let chip = amounts.fold(Chips::ZERO, Chips::gcd);
        let was_odd = self.payouts.iter().any(|payout| payout.gcd(chip) != chip);
        if was_odd { chip.max(self.table.unit()) } else { self.table.unit() }
    }
}

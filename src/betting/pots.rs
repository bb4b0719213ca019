//! The main pot and the side pots, and how they are shared.

use std::iter;

use super::{BettingError, Chips, Next, Table};

/// Some chips, and the seats that may win them.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Pot {
    /// The chips.
    pub amount: Chips,
    /// In order from the button's left.
    pub seats: Vec<usize>,
}

impl Table {
    /// All the chips in the middle, with the bets of this street.
    pub fn pot(&self) -> Chips {
        self.seats.iter().map(|seat| seat.ante + seat.bets).sum::<Chips>() + self.house.money
    }

    /// The main pot, then the side pots. Only the all-in of a player still in the hand starts one.
    pub fn pots(&self) -> Vec<Pot> {
        let mut pots = Vec::new();
        let ante_cap =
            |seat: usize| self.seats[seat].ante_is_short.then_some(self.seats[seat].ante);
        self.add_layers(&mut pots, |seat| self.seats[seat].ante, ante_cap);
        let bet_cap = |seat: usize| (!self.seats[seat].can_act()).then_some(self.seats[seat].bets);
        self.add_layers(&mut pots, |seat| self.seats[seat].bets, bet_cap);
        if let Some(main) = pots.first_mut() {
            main.amount += self.house.money;
        }
        pots
    }

    /// Splits what each seat `paid` into pots, at the `cap` of each player who can win only so much
    /// of it. Payments of 10, 30 and 30, with a cap of 10, make pots of 30 and 40.
    fn add_layers(
        &self,
        pots: &mut Vec<Pot>,
        paid: impl Fn(usize) -> Chips,
        cap: impl Fn(usize) -> Option<Chips>,
    ) {
        let mut levels: Vec<Chips> = self.in_hand().filter_map(&cap).collect();
        levels.sort_unstable();
        let mut taken = Chips::ZERO;
        for level in levels.into_iter().map(Some).chain([None]) {
            let up_to_level = (0..self.seats.len())
                .map(|seat| level.map_or(paid(seat), |level| paid(seat).min(level)));
            let amount = up_to_level.sum::<Chips>() - taken;
            if amount == Chips::ZERO {
                continue;
            }
            taken += amount;
            let is_eligible =
                |&seat: &usize| cap(seat).is_none_or(|cap| level.is_some_and(|level| cap >= level));
            let seats: Vec<usize> = self.in_hand().filter(is_eligible).collect();
            match pots.last_mut() {
                // Folded players' chips above everyone's cap stay in the last pot.
                Some(last) if last.seats == seats || seats.is_empty() => last.amount += amount,
                None if seats.is_empty() => {
                    pots.push(Pot { amount, seats: self.in_hand().collect() })
                }
                _ => pots.push(Pot { amount, seats }),
            }
        }
    }

    /// What each seat takes from the pots, once the hand has ended.
    ///
    /// For each pot, `winners` gives the seats with the best hand, and those with the best low, if
    /// any. [`settle`](Self::settle) finds them from the cards.
    ///
    /// An odd chip between the halves goes to the high one. Within a half, odd chips go one each
    /// to the winners who have had the fewest in this hand, starting after the button.
    pub fn payouts(
        &self,
        mut winners: impl FnMut(&Pot) -> (Vec<usize>, Vec<usize>),
    ) -> Result<Vec<Chips>, BettingError> {
        if self.awaits() != Next::End {
            return Err(BettingError::OutOfTurn(self.awaits()));
        }
        self.share_pots(1, |pot, _| Ok(winners(pot)))
    }

    /// Each pot is split evenly among the `runs` of the board, with its odd chips on the first.
    /// `winners` is given the pot's part, and the number of the run from 0.
    pub(super) fn share_pots<E: From<BettingError>>(
        &self,
        runs: usize,
        mut winners: impl FnMut(&Pot, usize) -> Result<(Vec<usize>, Vec<usize>), E>,
    ) -> Result<Vec<Chips>, E> {
        let mut payouts = vec![Chips::ZERO; self.seats.len()];
        let mut in_hand = self.in_hand();
        if let (Some(winner), None) = (in_hand.next(), in_hand.next()) {
            payouts[winner] = self.pot();
            return Ok(payouts);
        }
        let mut odd_chips_won = vec![0; self.seats.len()];
        let parts = self.pots().into_iter().flat_map(|Pot { amount, seats }| {
            let each = amount.part(runs, self.unit);
            let first = (1..runs).fold(amount, |left, _| left - each);
            let amounts = iter::once(first).chain(iter::repeat(each));
            amounts.map(move |amount| Pot { amount, seats: seats.clone() }).zip(0..runs)
        });
        for (pot, run) in parts {
            if let [seat] = pot.seats[..] {
                payouts[seat] += pot.amount;
                continue;
            }
            let (high, low) = winners(&pot, run)?;
            if high.is_empty() || high.iter().chain(&low).any(|seat| !pot.seats.contains(seat)) {
                return Err(BettingError::Winners.into());
            }
            let low_half = if low.is_empty() { Chips::ZERO } else { pot.amount.part(2, self.unit) };
            for (half, mut seats) in [(pot.amount - low_half, high), (low_half, low)] {
                seats.sort_unstable_by_key(|&seat| (odd_chips_won[seat], seat));
                seats.dedup();
                let each = half.part(seats.len().max(1), self.unit);
                let mut remainder = seats.iter().fold(half, |left, _| left - each);
                for seat in seats {
                    let odd_chip = remainder.min(self.unit);
                    remainder -= odd_chip;
                    payouts[seat] += each + odd_chip;
                    odd_chips_won[seat] += u32::from(odd_chip > Chips::ZERO);
                }
            }
        }
        Ok(payouts)
    }

    /// The smallest unit that a pot is split into: 1, or a cent or less if any amount has decimals.
    pub(crate) fn unit(&self) -> Chips {
        self.unit
    }
}

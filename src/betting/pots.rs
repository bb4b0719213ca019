//! The main pot and the side pots, and how they are shared.

use super::{BettingError, Chips, Next, Table};

/// Some chips, and the seats that may win them.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pot {
    /// The chips.
    pub amount: Chips,
    /// In order from the button's left.
    pub seats: Vec<usize>,
}

impl Table {
    /// The main pot, then the side pots. Only the all-in of a player still in the hand starts one.
    pub fn pots(&self) -> Vec<Pot> {
        let mut pots = Vec::new();
        let ante_reach =
            |seat: usize| self.seats[seat].ante_is_short.then_some(self.seats[seat].ante);
        self.add_layers(&mut pots, |seat| self.seats[seat].ante, ante_reach);
        let bet_reach =
            |seat: usize| (!self.seats[seat].can_act()).then_some(self.seats[seat].bets);
        self.add_layers(&mut pots, |seat| self.seats[seat].bets, bet_reach);
        pots
    }

    /// Cuts what each seat `paid` at the `reach` of each player who can win only so much of it.
    fn add_layers(
        &self,
        pots: &mut Vec<Pot>,
        paid: impl Fn(usize) -> Chips,
        reach: impl Fn(usize) -> Option<Chips>,
    ) {
        let mut levels: Vec<Chips> = self.in_hand().filter_map(&reach).collect();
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
            let reaches = |&seat: &usize| {
                reach(seat).is_none_or(|reach| level.is_some_and(|level| reach >= level))
            };
            let seats: Vec<usize> = self.in_hand().filter(reaches).collect();
            match pots.last_mut() {
                // Folded players' chips past everyone's reach stay in the last pot.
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
    /// any. Odd chips go to the high half, and within a half to the first winner after the button.
    pub fn payouts(
        &self,
        mut winners: impl FnMut(&Pot) -> (Vec<usize>, Vec<usize>),
    ) -> Result<Vec<Chips>, BettingError> {
        if self.awaits() != Next::End {
            return Err(BettingError::OutOfTurn(self.awaits()));
        }
        let mut payouts = vec![Chips::ZERO; self.seats.len()];
        for pot in self.pots() {
            let (high, low) =
                if pot.seats.len() == 1 { (pot.seats.clone(), Vec::new()) } else { winners(&pot) };
            if high.is_empty() || high.iter().chain(&low).any(|seat| !pot.seats.contains(seat)) {
                return Err(BettingError::Winners);
            }
            let low_half = if low.is_empty() { Chips::ZERO } else { pot.amount.part(2, self.coin) };
            for (mut left, named) in [(pot.amount - low_half, high), (low_half, low)] {
                let seats: Vec<usize> =
                    pot.seats.iter().copied().filter(|seat| named.contains(seat)).collect();
                let Some((&first, others)) = seats.split_first() else { continue };
                let each = left.part(seats.len(), self.coin);
                for &seat in others {
                    payouts[seat] += each;
                    left -= each;
                }
                payouts[first] += left;
            }
        }
        Ok(payouts)
    }

    /// The smallest coin that a pot is split into: 1, or a cent or less if any amount has decimals.
    pub(crate) fn coin(&self) -> Chips {
        self.coin
    }
}

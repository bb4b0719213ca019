//! Who may raise, and by how much.

use super::table::Seat;
use super::{BettingError, Chips, Limit, Next, RaiseRule, Table};

/// What the player to act may do, besides fold.
///
/// Every amount from the least raise to the most is legal, except in fixed-limit. There the two
/// differ only after an all-in of less than half a bet: the least completes it, the most raises
/// it, and nothing between is legal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Legal {
    /// The cost of [`Action::CheckOrCall`](super::Action::CheckOrCall).
    pub to_call: Chips,
    /// The least amount to bet or raise to, or `None` if the player may not.
    pub min_raise_to: Option<Chips>,
    /// The most. It is also `None` if there is no limit and the stack is not known.
    pub max_raise_to: Option<Chips>,
}

#[derive(Clone, Copy)]
struct RaiseRange {
    least: Chips,
    most: Option<Chips>,
}

impl Table {
    /// What the player to act may do, if it is someone's turn.
    pub fn legal_actions(&self) -> Option<Legal> {
        let Next::Act(seat) = self.awaits() else { return None };
        let seat = &self.seats[seat];
        let range = self.raise_range(seat).ok();
        Some(Legal {
            to_call: seat.at_most_all_in(self.bet - seat.street_bet),
            min_raise_to: range.map(|range| range.least),
            max_raise_to: range.and_then(|range| range.most),
        })
    }

    /// Whether this seat may raise, and another could then put in more than the bet.
    pub(crate) fn may_be_raised_by(&self, seat: usize) -> bool {
        let has_more = |at: usize| all_in_amount(&self.seats[at]).is_none_or(|all| all > self.bet);
        self.raise_range(&self.seats[seat]).is_ok()
            && self.in_hand().any(|other| other != seat && has_more(other))
    }

    pub(super) fn check_raise(&self, seat: &Seat, to: Chips) -> Result<(), BettingError> {
        if to <= self.bet {
            return Err(BettingError::NotARaise(self.bet));
        }
        let RaiseRange { least, most } = self.raise_range(seat)?;
        let is_fixed = matches!(self.limit, Limit::FixedLimit { .. });
        let can_go_higher = |other: &&Seat| all_in_amount(other).is_none_or(|all_in| all_in > to);
        // The one who can is the raiser.
        let is_effective_all_in = self.house.has_effective_all_in
            && self.in_hand().map(|at| &self.seats[at]).filter(can_go_higher).count() == 1
            && all_in_amount(seat).is_none_or(|all_in| all_in > to);
        match most {
            _ if to < least && !is_effective_all_in => Err(BettingError::TooSmall(least)),
            Some(most) if to > most && Some(most) == all_in_amount(seat) => {
                Err(BettingError::OverStack(most))
            }
            Some(most) if to > most => Err(BettingError::OverLimit(most)),
            Some(most) if is_fixed && least < to && to < most => {
                Err(BettingError::CompleteOrRaise { complete: least, raise: most })
            }
            _ => Ok(()),
        }
    }

    /// What a player may raise to. Both the query and the action use this.
    fn raise_range(&self, seat: &Seat) -> Result<RaiseRange, BettingError> {
        let all_in = all_in_amount(seat);
        if let Some(all_in) = all_in.filter(|&all_in| all_in <= self.bet) {
            return Err(BettingError::OverStack(all_in));
        }
        let is_free = self.raise_rule == RaiseRule::Free;
        if !is_free && seat.acted_at.is_some_and(|then| !self.counts_as_full(self.bet - then)) {
            return Err(BettingError::NotReopened);
        }
        // TDA rule 54-B: before the flop, short and dead blinds count as full.
        let pot = || self.pot() + self.unposted_blinds + self.bet - seat.street_bet;
        let pot = if matches!(self.limit, Limit::PotLimit { .. }) { pot() } else { Chips::ZERO };
        let (full, most) = self.limit.kind().raise_bounds(self.bet, self.full_raise, pot);
        let least = match self.limit {
            Limit::FixedLimit { cap: Some(cap), .. } if self.raises >= cap => {
                return Err(BettingError::Capped(cap));
            }
            Limit::FixedLimit { .. } => self.raise_base() + self.full_raise,
            _ if is_free => self.bet + self.unit,
            _ => full,
        };
        Ok(RaiseRange {
            least: all_in.map_or(least, |all_in| all_in.min(least)),
            most: most.into_iter().chain(all_in).min(),
        })
    }

    /// TDA rule 47-B: in fixed-limit, half a bet counts as a full one, and less may be completed.
    fn has_half_bet_rule(&self) -> bool {
        matches!(self.limit, Limit::FixedLimit { .. }) && self.raise_rule == RaiseRule::Casino
    }

    /// Whether lifting the bet by this much counts as a full bet or raise.
    pub(super) fn counts_as_full(&self, increase: Chips) -> bool {
        let counted = if self.has_half_bet_rule() { increase + increase } else { increase };
        counted >= self.full_raise
    }

    /// The amount that the size of the next raise is measured from.
    pub(super) fn raise_base(&self) -> Chips {
        if self.has_half_bet_rule() { self.last_full_bet } else { self.bet }
    }
}

/// What this player's bet on the street would be with all their chips in.
fn all_in_amount(seat: &Seat) -> Option<Chips> {
    seat.stack().map(|stack| seat.street_bet + stack)
}

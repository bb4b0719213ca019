//! How a player plays: the statistics that trackers show.

use super::{Record, Replay};
use crate::betting::{Chips, Street};

/// How often something happened, out of the times that it could have.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Frequency {
    /// The times that it happened.
    pub times: u64,
    /// The times that it could have.
    pub chances: u64,
}

impl Frequency {
    /// From 0 to 1, unless there was no chance.
    pub fn share(self) -> Option<f64> {
        (self.chances > 0).then(|| self.times as f64 / self.chances as f64)
    }

    fn count(&mut self, could: bool, did: bool) {
        self.chances += u64::from(could);
        self.times += u64::from(could && did);
    }
}

/// One player's tendencies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statistics {
    /// VPIP: chose to put chips in before the flop, out of the hands with a turn to act there.
    pub vpip: Frequency,
    /// PFR: raised before the flop, out of the same hands.
    pub pfr: Frequency,
    /// Raised before the flop when facing exactly one raise, where a raise was legal and
    /// someone could have called it.
    pub three_bet: Frequency,
    /// WTSD: reached a showdown, out of the flops seen.
    pub went_to_showdown: Frequency,
    /// W$SD: won some of the pot, out of the showdowns.
    pub won_at_showdown: Frequency,
}

impl Statistics {
    pub(super) fn add(&mut self, record: &Record, replay: &Replay, seat: usize) {
        let (mut acted, mut paid, mut raised, mut raises) = (false, false, false, 0);
        let chosen = replay.actions.iter().filter(|action| !action.kind.is_forced());
        for action in chosen.take_while(|action| action.street == Street::Preflop) {
            let is_raise = action.kind.is_raise();
            if action.seat == seat {
                acted = true;
                paid |= action.amount > Chips::ZERO;
                raised |= is_raise;
                self.three_bet.count(raises == 1 && action.could_raise, is_raise);
            }
            raises += u32::from(is_raise);
        }
        self.vpip.count(acted, paid);
        self.pfr.count(acted, raised);

        let folds = replay.actions.iter().filter(|action| action.kind.is_fold());
        let folded_on = folds.clone().find(|fold| fold.seat == seat).map(|fold| fold.street);
        let saw_flop = folded_on != Some(Street::Preflop) && !record.board().is_empty();
        let showed_down = folded_on.is_none() && folds.count() + 1 < record.seats();
        self.went_to_showdown.count(saw_flop, showed_down);
        self.won_at_showdown.count(showed_down, replay.payouts[seat] > Chips::ZERO);
    }
}

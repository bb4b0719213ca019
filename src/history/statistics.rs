//! How a player plays: the statistics that trackers show.

use std::fmt;

use super::{ActionKind, PlayedAction, Position, Record, Replay};
use crate::betting::{Action, Chips, Street};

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

    pub(super) fn count(&mut self, could: bool, did: bool) {
        self.chances += u64::from(could);
        self.times += u64::from(could && did);
    }
}

/// How a player puts chips in after the flop.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Aggression {
    /// Their bets and raises.
    pub bets: u64,
    /// Their calls.
    pub calls: u64,
}

impl Aggression {
    /// The aggression factor: bets and raises over calls, unless there is no call.
    pub fn factor(self) -> Option<f64> {
        (self.calls > 0).then(|| self.bets as f64 / self.calls as f64)
    }
}

macro_rules! statistics {
    ($($(#[$doc:meta])+ $field:ident $label:literal,)+) => {
        /// One player's tendencies. There is a chance to bet or raise only where that is legal and
        /// someone could call.
        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
        #[non_exhaustive]
        pub struct Statistics {
            $($(#[$doc])+ pub $field: Frequency,)+
            /// Bets, raises and calls after the flop.
            pub aggression: Aggression,
        }

        impl Statistics {
            /// Each frequency, after its field's name and the label that trackers give it.
            pub fn frequencies(&self) -> Vec<(&'static str, &'static str, Frequency)> {
                vec![$((stringify!($field), $label, self.$field)),+]
            }

            pub(super) fn add(&mut self, other: &Self) {
                $(
                    self.$field.times += other.$field.times;
                    self.$field.chances += other.$field.chances;
                )+
                self.aggression.bets += other.aggression.bets;
                self.aggression.calls += other.aggression.calls;
            }
        }
    };
}

statistics! {
    /// Chose to put chips in before the flop, out of the hands with a turn to act there.
    vpip "VPIP",
    /// Raised before the flop, out of the same hands.
    pfr "PFR",
    /// Raised when all before had folded.
    raise_first_in "Raise first in",
    /// The same, from the cutoff, the button or the small blind.
    steal "Steal",
    /// Folded a blind to a steal that nobody had called or raised.
    fold_to_steal "Fold to steal",
    /// Raised before the flop when facing exactly one raise.
    three_bet "3-bet",
    /// Folded to a 3-bet, as the first raiser.
    fold_to_three_bet "Fold to 3-bet",
    /// Raised before the flop when facing exactly two raises.
    four_bet "4-bet",
    /// Bet the flop as the last raiser before it, when nobody had bet yet.
    continuation_bet "C-bet",
    /// Folded to such a bet that nobody had raised.
    fold_to_continuation_bet "Fold to c-bet",
    /// Bet the turn when nobody had yet, after a continuation bet that nobody raised.
    turn_continuation_bet "Turn c-bet",
    /// Folded to such a bet that nobody had raised.
    fold_to_turn_continuation_bet "Fold to turn c-bet",
    /// Raised after the flop, having checked on that street and then faced a bet.
    check_raise "Check-raise",
    /// Won some of the pot, out of the flops seen.
    won_when_saw_flop "WWSF",
    /// Reached a showdown, out of the flops seen.
    went_to_showdown "WTSD",
    /// Won some of the pot, out of the showdowns.
    won_at_showdown "W$SD",
}

impl Statistics {
    /// Of one seat in one hand.
    pub(super) fn of(record: &Record, replay: &Replay, seat: usize) -> Self {
        let mut its = Self::default();
        // The last to raise before the flop, for as long as they keep betting and are not raised.
        let mut leader = its.add_preflop(record, replay, seat);
        for street in [Street::Flop, Street::Turn, Street::River] {
            leader = its.add_postflop(replay, seat, street, leader);
        }
        let (saw_flop, showed_down) = (replay.saw_flop(seat), replay.went_to_showdown(seat));
        let won = replay.payouts[seat] > Chips::ZERO;
        its.won_when_saw_flop.count(saw_flop, won);
        its.went_to_showdown.count(saw_flop, showed_down);
        its.won_at_showdown.count(showed_down, won);
        its
    }

    /// Gives the last raiser.
    fn add_preflop(&mut self, record: &Record, replay: &Replay, seat: usize) -> Option<usize> {
        use Position::{BigBlind, Button, Cutoff, SmallBlind};
        let is_late = |seat| matches!(record.position(seat), Cutoff | Button | SmallBlind);
        let (mut acted, mut paid, mut raised) = (false, false, false);
        let (mut raises, mut opener, mut last_raiser) = (0, None, None);
        // The actions so far that are not folds.
        let mut entries = 0;
        for action in replay.choices(Street::Preflop) {
            let (is_raise, is_fold) = (action.kind.is_raise(), action.kind.is_fold());
            if action.seat == seat {
                (acted, raised) = (true, raised || is_raise);
                paid |= action.amount > Chips::ZERO;
                let could_open = entries == 0 && action.could_raise;
                self.raise_first_in.count(could_open, is_raise);
                self.steal.count(could_open && is_late(seat), is_raise);
                let faces_steal = entries == 1 && opener.is_some_and(is_late);
                let is_blind = || matches!(record.position(seat), SmallBlind | BigBlind);
                self.fold_to_steal.count(faces_steal && is_blind(), is_fold);
                self.three_bet.count(raises == 1 && action.could_raise, is_raise);
                self.fold_to_three_bet.count(raises == 2 && opener == Some(seat), is_fold);
                self.four_bet.count(raises == 2 && action.could_raise, is_raise);
            }
            entries += u32::from(!is_fold);
            if is_raise {
                (raises, last_raiser) = (raises + 1, Some(action.seat));
                opener = opener.or(last_raiser);
            }
        }
        self.vpip.count(acted, paid);
        self.pfr.count(acted, raised);
        last_raiser
    }

    /// Gives the `leader` back if they made the street's only bet.
    fn add_postflop(
        &mut self,
        replay: &Replay,
        seat: usize,
        street: Street,
        leader: Option<usize>,
    ) -> Option<usize> {
        let mut uncounted = [Frequency::default(); 2];
        let [continues, folds] = match street {
            Street::Flop => [&mut self.continuation_bet, &mut self.fold_to_continuation_bet],
            Street::Turn => {
                [&mut self.turn_continuation_bet, &mut self.fold_to_turn_continuation_bet]
            }
            _ => uncounted.each_mut(),
        };
        let (mut has_bet, mut is_continued, mut has_checked) = (false, false, false);
        for action in replay.choices(street) {
            let is_raise = action.kind.is_raise();
            if action.seat == seat {
                continues.count(leader == Some(seat) && !has_bet && action.could_raise, is_raise);
                folds.count(is_continued, action.kind.is_fold());
                self.check_raise.count(has_checked && action.could_raise, is_raise);
                has_checked = action.kind == ActionKind::Chosen(Action::Check);
                self.aggression.bets += u64::from(is_raise);
                self.aggression.calls += u64::from(!is_raise && action.amount > Chips::ZERO);
            }
            if is_raise {
                (is_continued, has_bet) = (!has_bet && leader == Some(action.seat), true);
            }
        }
        leader.filter(|_| is_continued)
    }
}

/// How far the betting went before the flop. It prints as `walk`, `limped`, `raised`, `3-bet` or `4-bet`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum PotKind {
    /// All folded to the big blind.
    Walk,
    /// Nobody raised. A bomb pot is one of these.
    Limped,
    /// There was one raise.
    Raised,
    /// There were two.
    ThreeBet,
    /// There were three or more.
    FourBet,
}

impl PotKind {
    /// All of them.
    pub const ALL: [Self; 5] =
        [Self::Walk, Self::Limped, Self::Raised, Self::ThreeBet, Self::FourBet];
}

impl fmt::Display for PotKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["walk", "limped", "raised", "3-bet", "4-bet"][*self as usize])
    }
}

impl Replay {
    /// How far the betting went before the flop.
    pub fn pot_kind(&self) -> PotKind {
        let preflop = || self.choices(Street::Preflop);
        match preflop().filter(|action| action.kind.is_raise()).count() {
            0 if !self.has_flop && preflop().all(|action| action.kind.is_fold()) => PotKind::Walk,
            raises => PotKind::ALL[raises.min(3) + 1],
        }
    }

    /// Whether a flop was dealt with this seat still in.
    pub fn saw_flop(&self, seat: usize) -> bool {
        self.has_flop
            && !self.choices(Street::Preflop).any(|it| it.seat == seat && it.kind.is_fold())
    }

    /// Whether this seat and another were still in at the end.
    pub fn went_to_showdown(&self, seat: usize) -> bool {
        let mut folds = self.actions.iter().filter(|action| action.kind.is_fold());
        folds.clone().count() + 1 < self.net.len() && folds.all(|fold| fold.seat != seat)
    }

    /// The players' own actions on a street.
    pub(crate) fn choices(&self, street: Street) -> impl Iterator<Item = &PlayedAction> {
        self.actions.iter().filter(move |it| it.street == street && !it.kind.is_forced())
    }
}

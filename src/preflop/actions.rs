//! The actions that the tree keeps, which are those of the solutions that regulars study.

use super::seating::has_position;
use super::sizes::Scope;
use super::{Limps, Sizes, Spot};
use crate::betting::{Action, Chips, Next, Step, Table};
use crate::tree::{Size, actions_with, find_seat};

/// The most players who see a flop with chips behind, and the most who put chips in by choice.
const MAX_TO_A_FLOP: usize = 3;
pub(super) const MAX_ENTRANTS: usize = 4;

/// A raise of this share of the stack or more is all in.
const COMMITTED: f64 = 0.4;

/// By default all in is a second size, when the stack is at most this many pots or this many big blinds.
const JAM_POTS: f64 = 10.0;
const JAM_BIG_BLINDS: f64 = 20.0;

/// The default multiples of the bet, from this stack up: in position and out of it, for an open, a 3-bet and
/// any later raise.
const DEFAULTS: [(f64, [[f64; 2]; 3]); 4] = [
    (70.0, [[2.5, 3.0], [3.0, 4.4], [2.2, 2.5]]),
    (45.0, [[2.3, 3.0], [3.0, 4.0], [2.2, 2.4]]),
    (25.0, [[2.1, 3.0], [2.8, 3.6], [2.1, 2.3]]),
    (0.0, [[2.0, 2.5], [2.5, 3.0], [2.0, 2.2]]),
];

/// With antes, an open in position is this much smaller.
const ANTE_DISCOUNT: f64 = 0.2;

/// One decision, and the play before it.
pub(super) struct Turn<'a> {
    pub spot: &'a Spot,
    pub names: &'a [String],
    pub table: &'a Table,
    pub steps: &'a [Step],
    pub most_entrants: usize,
}

impl Turn<'_> {
    pub fn actions(&self) -> Vec<Action> {
        let (Self { spot, table, .. }, seat, entrants) = (self, self.seat(), self.entrants());
        let mut actions = actions_with(table, &self.sizes(), 0.0);
        if actions[0] != Action::Fold {
            return actions;
        }
        let is_new = !entrants.contains(&seat);
        if is_new && entrants.len() >= self.most_entrants {
            let is_push_or_fold = entrants.iter().all(|&it| self.is_all_in(it));
            let all_in = actions_with(table, &[Size::AllIn], 0.0).pop().filter(|_| is_push_or_fold);
            return [Action::Fold].into_iter().chain(all_in).collect();
        }
        let is_in =
            |it: &usize| self.is_all_in(*it) || table.bet_and_stack(*it).0 == table.current_bet();
        let has_room = table.in_hand().filter(is_in).count() < MAX_TO_A_FLOP;
        let raiser = self.last(|action| action.amount().is_some());
        let may_call = match (raiser, spot.limps) {
            (None, Limps::All) => true,
            // The big blind faces a bet here only if there is a straddle.
            (None, Limps::SmallBlind) => seat + 2 >= spot.stacks.len(),
            (None, Limps::None) => false,
            // A 3-bet is called cold only if it is all in.
            (Some(raiser), _) => !is_new || self.raises() < 2 || self.is_all_in(raiser),
        };
        // Whoever cannot raise may always call.
        let can_raise = actions.iter().any(|action| action.amount().is_some());
        actions.retain(|&action| action != Action::Call || has_room && may_call || !can_raise);
        actions
    }

    pub fn seat(&self) -> usize {
        let Next::Act(seat) = self.table.awaits() else { unreachable!("it is a decision") };
        seat
    }

    /// The full raises so far.
    fn raises(&self) -> usize {
        self.table.raises() as usize - 1
    }

    fn is_all_in(&self, seat: usize) -> bool {
        self.table.bet_and_stack(seat).1 == Some(Chips::ZERO)
    }

    fn acts(&self) -> impl DoubleEndedIterator<Item = (usize, Action)> {
        self.steps.iter().filter_map(|step| match *step {
            Step::Act(seat, action) if action != Action::Fold => Some((seat, action)),
            _ => None,
        })
    }

    fn last(&self, is_wanted: impl Fn(Action) -> bool) -> Option<usize> {
        self.acts().rfind(|it| is_wanted(it.1)).map(|it| it.0)
    }

    /// Those who have put chips in by choice, even if they have since folded.
    pub fn entrants(&self) -> Vec<usize> {
        (0..self.names.len()).filter(|&seat| self.acts().any(|it| it.0 == seat)).collect()
    }

    fn sizes(&self) -> Vec<Size> {
        let (Self { spot, table, .. }, seat, seats) = (self, self.seat(), self.names.len());
        let last_blind = if spot.straddle > 0.0 { 0 } else { seats - 1 };
        let rival = self.last(|it| it.amount().is_some()).or(self.last(|_| true));
        let is_in_position = has_position(seats, seat, rival.unwrap_or(last_blind));
        let total = |seat: usize| {
            let (bet, stack) = table.bet_and_stack(seat);
            (bet + stack.unwrap_or_default()).to_f64()
        };
        let deepest = table.in_hand().filter(|&it| it != seat).map(total).fold(0.0, f64::max);
        let (stack, bet) = (total(seat).min(deepest), table.current_bet().to_f64());

        // Each caller adds the bet once more.
        let callers = self.acts().rev().take_while(|it| it.1 == Action::Call).count() as f64;
        let raise_to = |total: f64| match total + callers * bet {
            total if total >= COMMITTED * stack => Size::AllIn,
            total => Chips::from_f64(total).map_or(Size::AllIn, |it| Size::Chips(it.round(2))),
        };
        let times = |factor: f64| raise_to((10.0 * factor * bet).round() / 10.0);
        let applies = |list: &&Sizes| match list.scope {
            Scope::All => true,
            Scope::InPosition(is) => is == is_in_position,
            Scope::Seat(name) => find_seat(self.names, name).is_ok_and(|it| it == seat),
        };
        let lists = spot.size_lists().get(self.raises()).map_or(&[][..], |it| it.1);
        if let Some(scope) = lists.iter().filter(applies).map(|list| list.scope).max() {
            let size = |size: &Size| match size {
                Size::Chips(total) => raise_to(total.to_f64()),
                Size::Times(factor) => times(factor.to_f64()),
                _ => Size::AllIn,
            };
            return lists
                .iter()
                .filter(|it| it.scope == scope)
                .flat_map(|it| &it.sizes)
                .map(size)
                .collect();
        }
        let depth = stack / spot.straddle.max(1.0);
        let (_, factors) = DEFAULTS.into_iter().find(|it| depth >= it.0).unwrap_or_default();
        let mut factor = factors[self.raises().min(2)][usize::from(!is_in_position)];
        if self.raises() == 0 && is_in_position && spot.ante + spot.big_blind_ante > 0.0 {
            factor = (factor - ANTE_DISCOUNT).max(2.0);
        }
        let may_jam = depth <= JAM_BIG_BLINDS || stack <= JAM_POTS * table.pot().to_f64();
        [times(factor)].into_iter().chain(may_jam.then_some(Size::AllIn)).collect()
    }
}

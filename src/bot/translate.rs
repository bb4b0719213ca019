//! Action translation: between the bets of a real hand and those of a tree.

use super::{Move, factor};
use crate::betting::{Action, Chips, Next, Table};
use crate::tree::{Size, actions_with, pot_after_call};

/// A bet beyond a tree's sizes counts as the nearest, if the equities that a call of each needs are within this factor.
const MAX_ODDS_FACTOR: f64 = 1.15;

/// How often to treat a `bet` as the `smaller` of the two sizes that it lies between. All are shares of the pot.
///
/// It is the pseudo-harmonic mapping (Ganzfried and Sandholm, 2013), which is exact in a game where one player has the
/// nuts or nothing. Between a third of the pot and all of it, half the pot counts as the third two times in three.
///
/// ```
/// assert!((riverrank::bot::pseudo_harmonic(1.0 / 3.0, 1.0, 0.5) - 2.0 / 3.0).abs() < 1e-12);
/// ```
pub fn pseudo_harmonic(smaller: f64, larger: f64, bet: f64) -> f64 {
    ((larger - bet) * (1.0 + smaller) / ((larger - smaller) * (1.0 + bet))).clamp(0.0, 1.0)
}

/// The most that the player to act can bet on this street, and have called.
fn all_in(table: &Table) -> Chips {
    let Next::Act(seat) = table.awaits() else { return Chips::ZERO };
    let total = |seat| {
        let (bet, stack) = table.bet_and_stack(seat);
        bet + stack.unwrap_or_default()
    };
    table.in_hand().filter(|&it| it != seat).map(total).max().unwrap_or_default().min(total(seat))
}

/// What an action adds to a call, as a share of the pot after that call. Chips that cannot be called do not count.
fn pot_share(table: &Table, action: Action) -> f64 {
    let raise =
        action.amount().map_or(Chips::ZERO, |to| to.min(all_in(table)) - table.current_bet());
    raise.to_f64().max(0.0) / pot_after_call(table).to_f64()
}

fn is_all_in(table: &Table, action: Action) -> bool {
    action.amount().is_some_and(|to| to >= all_in(table))
}

/// The legal action `to` take at one table, that is like one `from` another: the same share of the pot, rounded to this
/// `unit`, or else all in.
pub(super) fn resize(action: Action, from: &Table, to: &Table, unit: Chips) -> Action {
    let total = to.current_bet().to_f64() + pot_share(from, action) * pot_after_call(to).to_f64();
    let units = Chips::from_f64((total / unit.to_f64()).round());
    let size = match units.and_then(|units| unit.scaled(units, 1, unit)) {
        _ if action.amount().is_none() => None,
        Some(total) if !is_all_in(from, action) => Some(Size::Chips(total)),
        _ => Some(Size::AllIn),
    };
    let legal = actions_with(to, size.as_slice(), 0.0);
    // The list is a check, or a fold and a call, and then any size.
    if action == Action::Fold { legal[0] } else { legal[legal.len() - 1] }
}

/// The one of a tree's `actions`, at its `table`, that a real move is.
pub(super) fn exact(real: &Move, table: &Table, actions: &[Action]) -> Option<Action> {
    let size = pot_share(&real.table, real.action);
    actions.iter().copied().find(|&it| match (it, real.action) {
        (Action::Fold, _) | (_, Action::Fold) => it == real.action,
        _ if size == 0.0 => it.amount().is_none(),
        _ => pot_share(&real.table, resize(it, table, &real.table, real.table.unit())) == size,
    })
}

/// The actions that stand for a real move, each with how often it does. There are none if the tree has nothing of its
/// kind, or it is far outside the tree's sizes. But if it `is_past`, on an earlier street, its price no longer matters: a
/// large one is then the largest size, and a small one lies between the smallest and a check or a call.
pub(super) fn translate(
    real: &Move,
    table: &Table,
    actions: &[Action],
    is_past: bool,
) -> Vec<(Action, f64)> {
    let size = pot_share(&real.table, real.action);
    if let found @ Some(_) = exact(real, table, actions) {
        return Vec::from_iter(found.map(|it| (it, 1.0)));
    } else if size > 0.0 && all_in(table) <= table.current_bet() {
        return vec![(Action::Call, 1.0)];
    } else if size == 0.0 || actions.iter().all(|it| it.amount().is_none()) {
        return Vec::new();
    }
    let sizes =
        actions.iter().filter(|it| it.amount().is_some() || is_past && **it != Action::Fold);
    let (smaller, larger): (Vec<_>, Vec<_>) =
        sizes.map(|&it| (it, pot_share(table, it))).partition(|it| it.1 <= size);
    match (smaller.last(), larger.first()) {
        (Some(&(smaller, low)), Some(&(larger, high))) => {
            let share = pseudo_harmonic(low, high, size);
            vec![(smaller, share), (larger, 1.0 - share)]
        }
        (one, other) => {
            let odds = |bet: f64| bet / (1.0 + 2.0 * bet);
            let nearest = one
                .or(other)
                .filter(|it| is_past || factor(odds(it.1), odds(size)) <= MAX_ODDS_FACTOR);
            Vec::from_iter(nearest.map(|it| (it.0, 1.0)))
        }
    }
}

/// The unit to which a real bet is rounded when it is added to a tree.
pub(super) fn fine_unit(table: &Table) -> Chips {
    table.unit().min(Chips::from(1) / 100)
}

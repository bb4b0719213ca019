//! A decision under the average strategy, or under a best response to the opponents'.

use std::ops::Range;

use super::storage::{Block, SHARE};
use super::traversal::{Decision, by_action, count};
use super::{Locked, MAX_ACTIONS, Mode, Reach, Row, Storage};
use crate::cpu::{Baseline, Floats, Halves, LANES, Lanes, with_floats};

/// The average strategy takes every action at least this often, unless it is locked. That changes no
/// value, and it gives a range to an action that is otherwise never taken.
const TREMBLE: f32 = 1e-8;

/// Products stop here, short of the subnormal floats, on which CPUs are slow.
pub(crate) const LEAST_REACH: f32 = 1e-29;

/// The average strategy of one block of hands, from the cumulative shares of all blocks.
#[inline(always)]
fn average_strategy<F: Floats, B: Block, const N: usize>(
    floats: F,
    stored: &[B],
    actions: usize,
    lock: Option<&Locked>,
    block: usize,
) -> [F::Vector; N] {
    let stored = &stored[block * (actions - 1)..][..actions - 1];
    let (mut strategy, mut passed) = ([floats.all(0.0); N], floats.all(0.0));
    for (action, share) in strategy[..actions].iter_mut().enumerate() {
        let mut cumulative = floats.all(1.0);
        if let Some(stored) = stored.get(action) {
            cumulative = stored.get(floats, SHARE);
        }
        (*share, passed) = (floats.larger(cumulative - passed, floats.all(TREMBLE)), cumulative);
    }
    if let Some(lock) = lock {
        lock.apply(floats, block, &mut strategy[..actions]);
    }
    strategy
}

/// At an opponent's decision, divides their reach among the `actions`.
pub(super) fn divide_reach<B: Block, const N: usize>(
    Decision { pass, mut storage, stored_rows, lock, rows }: Decision<'_>,
    actions: &[Reach],
    before: Reach,
) {
    with_floats!(pass.backend, |floats| {
        let (n, width) = (count::<N, _>(actions), storage.width);
        let after = by_action::<N, _>(actions, width, |it| rows.blocks(it.played, width));
        let (before, (_, stored)) =
            (rows.blocks(before.played, width), storage.decision(&stored_rows));
        for block in 0..width {
            let strategy = average_strategy::<_, B, N>(floats, stored, n, lock, block);
            for action in 0..n {
                let reach = floats.load(&before[block]) * strategy[action];
                floats.store(&after[action][block], floats.larger(reach, floats.all(LEAST_REACH)));
            }
        }
    })
}

/// At the traverser's decision, adds each hand's value to the row `out`.
pub(super) fn add_values<B: Block, const N: usize>(
    Decision { pass, mut storage, stored_rows, lock, rows }: Decision<'_>,
    actions: &[Row],
    out: Row,
) {
    with_floats!(pass.backend, |floats| {
        let (n, width) = (count::<N, _>(actions), storage.width);
        let values = by_action::<N, _>(actions, width, |row| rows.values(row, width));
        let ([so_far, out], (_, stored)) = (rows.sum(out, width), storage.decision(&stored_rows));
        for block in 0..width {
            let (mut value, mut strategy) = (floats.all(0.0), [floats.all(0.0); N]);
            if let Mode::BestResponse = pass.mode {
                value = floats.load(&values[0][block]);
                for row in &values[1..n] {
                    value = floats.larger(value, floats.load(&row[block]));
                }
                // Not even a best response may leave a lock.
                if let Some(lock) = lock {
                    value = value * floats.vector(lock.free[block]);
                    lock.apply(floats, block, &mut strategy[..n]);
                }
            } else {
                strategy = average_strategy::<_, B, N>(floats, stored, n, lock, block);
            }
            for action in 0..n {
                value = value + strategy[action] * floats.load(&values[action][block]);
            }
            floats.store(&out[block], floats.load(&so_far[block]) + value);
        }
    })
}

impl Storage {
    /// For each hand, how often it takes each action of the decision that has these rows.
    pub fn strategy(&mut self, rows: &Range<usize>, lock: Option<&Locked>) -> Vec<Vec<f64>> {
        let normalised = |shares: &[f32]| {
            let shares = shares.iter().copied().map(f64::from);
            let total: f64 = shares.clone().sum();
            shares.map(|share| share / total).collect()
        };
        self.shares(rows, lock).chunks(rows.len().div_ceil(2)).map(normalised).collect()
    }

    /// The same in one list, hand by hand. A hand's shares add up to 1 only within rounding.
    pub fn shares(&mut self, rows: &Range<usize>, lock: Option<&Locked>) -> Vec<f32> {
        let actions = rows.len().div_ceil(2);
        let mut hands = Vec::with_capacity(self.width() * LANES * actions);
        for block in 0..self.width() {
            let shares: [Lanes; MAX_ACTIONS] = match self.is_16_bit {
                true => average_strategy(
                    Baseline,
                    self.part().decision::<Halves>(rows).1,
                    actions,
                    lock,
                    block,
                ),
                false => average_strategy(
                    Baseline,
                    self.part().decision::<Lanes>(rows).1,
                    actions,
                    lock,
                    block,
                ),
            };
            for lane in 0..LANES {
                hands.extend(shares[..actions].iter().map(|it| it.0[lane]));
            }
        }
        hands.truncate(self.hands * actions);
        hands
    }
}

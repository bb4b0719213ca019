//! What an iteration does at a decision.

use super::storage::{Block, REGRET, SHARE};
use super::traversal::{Decision, by_action, count};
use super::{Locked, MAX_ACTIONS, Reach, Row};
use crate::cpu::{Floats, with_floats};

/// Regrets and reach probabilities below this count as 0, so that their reciprocals are finite.
const NEGLIGIBLE: f32 = 1e-20;

/// The constants of one iteration.
#[derive(Clone, Copy)]
pub(crate) struct Iteration {
    /// What the regrets are multiplied by, before the iteration adds to them.
    discount: f32,
    /// The iteration's weight in the average strategy, as a share of all the weights so far.
    step: f32,
    /// The least that a regret can be.
    least: f32,
    /// See [`storage`](super::storage).
    dither: u16,
}

impl Iteration {
    /// DCFR+ (Xu and others, 2024), after t iterations: regrets are kept by t² / (t² + 10). The weights grow
    /// as t⁴, so they add up to about t⁵ / 5, of which the newest is 5 / (t + 5).
    pub fn after(iterations: u32) -> Self {
        /// 2¹⁶ over the golden ratio, whose multiples spread evenly.
        const GOLDEN: u16 = 40_503;
        /// The larger it is, the longer early regrets go on being forgotten.
        const FORGETTING: f64 = 10.0;
        let done = f64::from(iterations);
        Self {
            discount: (done * done / (done * done + FORGETTING)) as f32,
            step: (5.0 / (done + 5.0)) as f32,
            least: 0.0,
            dither: (iterations as u16).wrapping_mul(GOLDEN),
        }
    }

    /// The same, with regrets kept by t√t / (t√t + 1) and weights that grow as t⁸. Before the flop, early strategies
    /// swing more widely, and this halves the gain after 100 iterations.
    pub fn before_the_flop(iterations: u32) -> Self {
        let done = iterations as f32;
        let (power, step) = (done * done.sqrt(), 9.0 / (done + 9.0));
        Self { discount: power / (power + 1.0), step, ..Self::after(iterations) }
    }

    /// For values that are sampled. Regrets may be negative, as in linear CFR: with a floor, noise would keep
    /// lifting those of bad actions.
    pub fn sampled(iterations: u32) -> Self {
        let done = iterations as f32;
        Self { discount: done / (done + 1.0), least: f32::MIN, ..Self::after(iterations) }
    }

    #[inline(always)]
    pub(super) fn shared_by(self, opponents: usize) -> Self {
        Self { step: self.step / opponents as f32, ..self }
    }
}

/// Regret matching for one block of hands: the current strategy is in proportion to the positive regrets, or
/// even if there are none. This returns the regrets and the strategy.
#[inline(always)]
fn regret_matching<F: Floats, B: Block, const N: usize>(
    floats: F,
    stored: &[B],
    lock: Option<&Locked>,
    block: usize,
) -> [[F::Vector; N]; 2] {
    let mut regrets = [stored[0].get(floats, REGRET); N];
    let mut strategy = [B::positive(floats, regrets[0]); N];
    let mut total = strategy[0];
    for action in 1..stored.len() {
        regrets[action] = stored[action].get(floats, REGRET);
        strategy[action] = B::positive(floats, regrets[action]);
        total = total + strategy[action];
    }
    // It is 1 for a hand with no regret, and 0 for the others.
    let even = floats.is_less(total, floats.all(NEGLIGIBLE));
    let scale = floats.all(1.0) / (total + even * floats.all(stored.len() as f32));
    for share in &mut strategy[..stored.len()] {
        *share = (*share + even) * scale;
    }
    if let Some(lock) = lock {
        lock.apply(floats, block, &mut strategy[..stored.len()]);
    }
    [regrets, strategy]
}

/// At the traverser's decision: adds each hand's value to the row `out`, and adds to each action's
/// regret what that action is worth beyond it.
pub(super) fn add_regrets<B: Block, const N: usize>(
    Decision { pass, mut storage, stored_rows, lock, rows }: Decision<'_>,
    actions: &[Row],
    out: Row,
    Iteration { discount, least, dither, .. }: Iteration,
) {
    with_floats!(pass.backend, |floats| {
        let (n, width) = (count::<N, _>(actions), storage.width);
        // Copies stay in registers, where what a closure borrows is loaded again after each store.
        let (discount, least, dither, lock) = (floats.all(discount), least, dither, lock);
        let values = by_action::<N, _>(actions, width, |row| rows.values(row, width));
        let ([so_far, out], (stored, _)) =
            (rows.sum(out, width), storage.decision::<B>(&stored_rows));
        for (block, stored) in (0..width).zip(stored.chunks_exact_mut(n)) {
            let [regrets, strategy] = regret_matching::<_, B, N>(floats, stored, lock, block);
            let mut value = strategy[0] * floats.load(&values[0][block]);
            for action in 1..n {
                value = value + strategy[action] * floats.load(&values[action][block]);
            }
            for action in 0..n {
                let gain = floats.load(&values[action][block]) - value;
                let regret = regrets[action] * discount + gain;
                stored[action] = B::regrets(floats, regret, least, dither);
            }
            floats.store(&out[block], floats.load(&so_far[block]) + value);
        }
    })
}

/// At an opponent's decision: divides their reach among the `actions`, and moves their average
/// strategy toward the current one. `are_reached` gets whether any hand takes each action.
///
/// The average weights each iteration by how often the hand got here. So a hand that has twice its
/// average reach takes a step twice as long, and one that has none stays as it is:
///
/// ```text
/// average += step × reach / average reach × (current − average)
/// ```
///
/// The average reach is how often the average strategy gets here. So it starts as the hand's weight, and
/// each action's is this decision's times its average share, just as the played reach uses the current one.
pub(super) fn divide_reach<B: Block, const N: usize>(
    Decision { pass, mut storage, stored_rows, lock, rows }: Decision<'_>,
    actions: &[Reach],
    before: Reach,
    Iteration { step, dither, .. }: Iteration,
    are_reached: &mut [bool; MAX_ACTIONS],
) {
    with_floats!(pass.backend, |floats| {
        let (n, width, zero) = (count::<N, _>(actions), storage.width, floats.all(0.0));
        let (step, dither, lock) = (floats.all(step), dither, lock);
        let played = by_action::<N, _>(actions, width, |it| rows.blocks(it.played, width));
        let average = by_action::<N, _>(actions, width, |it| rows.blocks(it.average, width));
        let before = [rows.blocks(before.played, width), rows.blocks(before.average, width)];
        let ((regrets, stored), mut totals) = (storage.decision::<B>(&stored_rows), [zero; N]);
        for (block, regrets) in (0..width).zip(regrets.chunks_exact(n)) {
            let reach = floats.load(&before[0][block]);
            // An average reach is read only where the played one is not 0.
            if floats.is_zero(reach) {
                for row in &played[..n] {
                    floats.store(&row[block], zero);
                }
                continue;
            }
            let [_, strategy] = regret_matching::<_, B, N>(floats, regrets, lock, block);
            let part = reach * step;
            let average_reach =
                floats.larger(floats.load(&before[1][block]), part + floats.all(NEGLIGIBLE));
            let (own_step, stored) =
                (part / average_reach, &mut stored[block * (n - 1)..][..n - 1]);
            let (mut current, mut passed) = (zero, zero);
            for action in 0..n {
                let (reach, mut cumulative) = (reach * strategy[action], floats.all(1.0));
                if let Some(stored) = stored.get_mut(action) {
                    current = current + strategy[action];
                    cumulative = stored.get(floats, SHARE);
                    cumulative = cumulative + own_step * (current - cumulative);
                    *stored = B::new(floats, cumulative, SHARE, dither);
                }
                floats.store(&played[action][block], reach);
                floats.store(&average[action][block], average_reach * (cumulative - passed));
                (totals[action], passed) = (totals[action] + reach, cumulative);
            }
        }
        for action in 0..n {
            are_reached[action] = !floats.is_zero(totals[action]);
        }
    })
}

//! The values of a heads-up terminal, from the exact equity of each class against each other.

use super::model::{Leaf, Model, Strategies};
use super::{ByClass, PADDED, SEATS};
use crate::cpu::Backend;
use crate::error::Error;
use crate::preflop::classes;
use crate::progress::Progress;
use crate::range::HandClass;

/// By the opposing class and the own one: the chance that they are dealt, and that times the own equity.
pub(super) struct Matchups(Vec<[ByClass; 2]>);

impl Matchups {
    /// There are none unless equities are enough: for two seats, when a tie is worth half of a win.
    pub fn new(model: &Model, progress: Progress<'_>) -> Result<Option<Self>, Error> {
        /// C(52, 2) × C(50, 2)
        const DEALS: f64 = 1326.0 * 1225.0;
        let is_linear = |node: usize| {
            let [first, second] = [0, 1].map(|winner| model.outcomes.if_won_by(node, winner));
            let tie = model.outcomes.payoffs(node, &[1; SEATS]);
            (0..2).all(|it| (first[it] + second[it] - 2.0 * tie[it]).abs() < 1e-8 * model.unit)
        };
        if model.seats() > 2 || !terminals(model).all(is_linear) {
            return Ok(None);
        }
        let classes = classes::matrix(progress)?;
        let rows = HandClass::all().map(|other| {
            let [mut chances, mut equities] = [[0.0; PADDED]; 2];
            for (at, own) in HandClass::all().enumerate() {
                let chance = f64::from(classes.matchups(own, other)) / DEALS;
                chances[at] = chance as f32;
                equities[at] = (chance * classes.equity(own, other).unwrap_or_default()) as f32;
            }
            [chances, equities]
        });
        Ok(Some(Self(rows.collect())))
    }

    pub fn values(&self, backend: Backend, leaf: &Leaf<'_>) -> ByClass {
        let scale = (1.0 / leaf.arrival()) as f32;
        let [win, lose] = [leaf.seat, 1 - leaf.seat]
            .map(|winner| scale * leaf.payoff(&std::array::from_fn(|it| u16::from(it == winner))));
        backend.run(
            #[inline(always)]
            || {
                let mut values: ByClass = [0.0; PADDED];
                for ([chances, equities], reach) in self.0.iter().zip(&leaf.reach[1 - leaf.seat]) {
                    let (lose, gain) = (reach * lose, reach * (win - lose));
                    for class in 0..values.len() {
                        values[class] += chances[class] * lose + equities[class] * gain;
                    }
                }
                values
            },
        )
    }

    /// What each seat ends with, on average.
    pub fn means(&self, model: &Model, strategies: &Strategies) -> Vec<f64> {
        let (mut means, mut total) = (vec![0.0; 2], 0.0);
        for node in terminals(model) {
            let [first, second, ..] = model.reach(strategies, node);
            let [mut dealt, mut won] = [0.0; 2];
            for ([chances, equities], &opposing) in self.0.iter().zip(&second) {
                for (class, &own) in first.iter().enumerate() {
                    let reach = f64::from(own) * f64::from(opposing);
                    dealt += reach * f64::from(chances[class]);
                    won += reach * f64::from(equities[class]);
                }
            }
            let [win, lose] = [0, 1].map(|winner| model.outcomes.if_won_by(node, winner));
            (0..2).for_each(|seat| means[seat] += won * win[seat] + (dealt - won) * lose[seat]);
            total += dealt;
        }
        // The chances are rounded, so they add up only nearly to 1.
        means.into_iter().map(|mean| mean / total).collect()
    }
}

fn terminals(model: &Model) -> impl Iterator<Item = usize> {
    (0..model.tree.nodes.len()).filter(|&node| model.tree.nodes[node].rows().is_none())
}

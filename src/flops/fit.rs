//! Chooses and weights a few flops so that their measures have the means of all flops.
//!
//! `examples/flop_measures.rs` makes the measures, and each has a mean of 0. For any choice of flops,
//! the weights are those of *ridge regression*: they bring the weighted measures nearest to 0, with a
//! penalty on large weights for all that the measures leave out. The flops are chosen by *forward
//! selection*, which adds the one that helps most, and are then improved by random swaps.
//!
//! For example, flops that move an equity by +6 and by −2 get about a quarter and three quarters.
//!
//! With z for a flop's measures, p for its share of all flops and λ for the penalty, let
//! A = I + Σ p z zᵀ / λ over those chosen. The last measure is the same for every flop, and only its
//! target t is not 0: that makes the weights add up to 1. The error is then tᵀ A⁻¹ t, and a flop's weight
//! is p zᵀ A⁻¹ t / λ. The Sherman-Morrison formula updates A⁻¹ as a flop comes or goes.

use std::array::from_fn;

use crate::rng::Rng;

/// For each measure, its unit as an `f32` and then an `i8` for each flop.
static MEASURES: &[u8] = include_bytes!("../../data/flop-measures.bin");

/// The measures in that file, and the one that is constant.
const SIZE: usize = 72 + 1;
type Vector = [f64; SIZE];

/// The constant measure, in points of equity. It is far above the others, so the weights add up to 1 first.
const CONSTANT: f64 = 30.0;

/// The variance that the measures leave out, times a typical flop's share.
const PENALTY: f64 = 0.1 / 1755.0;

const SWAPS: usize = 1500;
const MOST_IN_A_SWAP: u64 = 4;

/// No flop gets less than this share of the mean weight.
const LEAST_WEIGHT: f64 = 0.05;

#[derive(Clone)]
struct Choice<'a> {
    measures: &'a [Vector],
    shares: &'a [f64],
    chosen: Vec<usize>,
    /// A⁻¹.
    inverse: [Vector; SIZE],
    /// For each flop, zᵀ A⁻¹ t and zᵀ A⁻¹ z.
    products: Vec<(f64, f64)>,
}

/// Four running sums, which the compiler can keep in vectors.
fn dot(a: &Vector, b: &Vector) -> f64 {
    let mut sums = [0.0; 4];
    for (a, b) in a.as_chunks::<4>().0.iter().zip(b.as_chunks::<4>().0) {
        sums = from_fn(|at| sums[at] + a[at] * b[at]);
    }
    sums.iter().sum::<f64>() + a[SIZE - 1] * b[SIZE - 1]
}

impl Choice<'_> {
    /// Adds a flop to A if `sign` is 1, and takes it out if that is −1.
    fn update(&mut self, flop: usize, sign: f64) {
        let column: Vector = from_fn(|row| dot(&self.inverse[row], &self.measures[flop]));
        let scale = 1.0 / (sign * PENALTY / self.shares[flop] + dot(&column, &self.measures[flop]));
        for (row, own) in self.inverse.iter_mut().zip(column) {
            row.iter_mut().zip(column).for_each(|(it, other)| *it -= scale * own * other);
        }
        for ((with_target, with_itself), measures) in self.products.iter_mut().zip(self.measures) {
            let product = dot(measures, &column);
            *with_target -= scale * product * column[SIZE - 1] * CONSTANT;
            *with_itself -= scale * product * product;
        }
    }

    /// Adds the flop that lowers the error most with a positive weight, other than those `barred`.
    fn add_best(&mut self, barred: &[usize]) {
        let gain = |((pull, spread), share): (&(f64, f64), &f64)| {
            pull * pull.abs() / (PENALTY / share + spread)
        };
        let mut gains: Vec<f64> = self.products.iter().zip(self.shares).map(gain).collect();
        self.chosen.iter().chain(barred).for_each(|&flop| gains[flop] = f64::NEG_INFINITY);
        let best =
            (0..gains.len()).max_by(|&a, &b| gains[a].total_cmp(&gains[b])).unwrap_or_default();
        self.update(best, 1.0);
        self.chosen.push(best);
    }

    fn weights(&self) -> Vec<f64> {
        let weights =
            self.chosen.iter().map(|&flop| self.shares[flop] * self.products[flop].0 / PENALTY);
        let weights = weights.map(|weight| weight.max(LEAST_WEIGHT / self.chosen.len() as f64));
        let total: f64 = weights.clone().sum();
        weights.map(|weight| weight / total).collect()
    }

    /// The error with the weights as they would be given, none of them too small.
    fn error(&self) -> f64 {
        let (mut sums, mut penalty) = ([0.0; SIZE], 0.0);
        for (&flop, weight) in self.chosen.iter().zip(self.weights()) {
            sums = from_fn(|at| sums[at] + weight * self.measures[flop][at]);
            penalty += PENALTY * weight * weight / self.shares[flop];
        }
        sums[SIZE - 1] = 0.0;
        dot(&sums, &sums) + penalty
    }
}

/// The places of `size` flops, and their weights, given each flop's share of all.
pub(super) fn fit(shares: &[f64], size: usize) -> Vec<(usize, f64)> {
    let mut measures = vec![[CONSTANT; SIZE]; shares.len()];
    for (at, bytes) in MEASURES.chunks(4 + shares.len()).enumerate() {
        let (unit, numbers) = bytes.split_first_chunk().expect("each measure starts with its unit");
        let values =
            numbers.iter().map(|&it| f64::from(f32::from_le_bytes(*unit)) * f64::from(it as i8));
        // Rounding to bytes has moved the mean a little.
        let mean: f64 = values.clone().zip(shares).map(|(value, share)| value * share).sum();
        measures.iter_mut().zip(values).for_each(|(flop, value)| flop[at] = value - mean);
    }
    let inverse = from_fn(|row| from_fn(|column| f64::from(u8::from(row == column))));
    let products = measures.iter().map(|flop| (CONSTANT * CONSTANT, dot(flop, flop))).collect();
    let mut best = Choice { measures: &measures, shares, chosen: Vec::new(), inverse, products };
    (0..size).for_each(|_| best.add_best(&[]));

    let (mut rng, mut least) = (Rng::new(0, 0), best.error());
    for _ in (0..SWAPS).filter(|_| size < shares.len() / 2) {
        let (mut trial, mut removed) = (best.clone(), Vec::new());
        for _ in 0..=rng.bits() % MOST_IN_A_SWAP {
            let flop = trial.chosen.swap_remove((rng.bits() % trial.chosen.len() as u64) as usize);
            trial.update(flop, -1.0);
            removed.push(flop);
        }
        removed.iter().for_each(|_| trial.add_best(&removed[..1]));
        if trial.error() < least {
            (least, best) = (trial.error(), trial);
        }
    }
    best.chosen.iter().copied().zip(best.weights()).collect()
}

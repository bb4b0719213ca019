//! The independent chip model (Malmuth and Harville) for any field, as one integral.
//!
//! In the model a player wins with a chance in proportion to their stack, and each later place is drawn
//! in the same way from those left. The same order comes from a race: each player *arrives* after an
//! exponential time whose rate is their stack, and the first to arrive wins. So a player's equity is
//! the integral, over the time t, of the density of their arrival at t, times the mean prize for the
//! number of others who have arrived by then.
//!
//! Say that two others have arrived with chances 0.5 and 0.2. Their number has the generating function
//! (0.5 + 0.5z)(0.8 + 0.2z) = 0.4 + 0.5z + 0.1z², so prizes of 70 and 30 are worth 0.4 × 70 + 0.5 × 30.
//! The product is never multiplied out. It is kept as its values at a few roots of unity, where
//! leaving a player out is one division, and a discrete Fourier transform of the prizes gives the mean.
//!
//! The integral is the trapezoid rule after t = exp(v − exp(−v)), a double-exponential quadrature.

use std::f64::consts::TAU;

use num_complex::Complex64;
use rayon::prelude::*;

/// A chance below exp(−NEGLIGIBLE) counts as none.
const NEGLIGIBLE: f64 = 36.0;

/// The first v, at which t is negligible.
const START: f64 = -3.6;

/// The least share of the chips that is valued to full precision.
pub(super) const LEAST_SHARE: f64 = 1e-15;

/// Players whose stacks are fixed, and the prizes. Every stack is a share of all the chips.
pub(super) struct Field(Vec<Moment>);

/// One point of the quadrature.
#[derive(Clone, Default)]
struct Moment {
    time: f64,
    weight: f64,
    /// Roots of unity, each with the generating function there times the prizes' transform. The real
    /// parts of those add up to the mean prize.
    terms: Vec<(Complex64, Complex64)>,
}

impl Field {
    /// These `stacks`, with room for some more `seats`, whose stacks are given later.
    pub fn new(stacks: &[f64], seats: usize, prizes: &[f64]) -> Self {
        // The k-th arrival's time varies by one part in √k or more, and the steps must resolve that.
        let step = 0.6 / (prizes.len() as f64 + 8.0).sqrt();
        let least =
            stacks.iter().copied().fold(if seats > 0 { LEAST_SHARE } else { 1.0 }, f64::min);
        let point = |at: u32| {
            let v = START + step * f64::from(at);
            let (time, stretch) = (libm::exp(v - libm::exp(-v)), 1.0 + libm::exp(-v));
            (time, step * stretch * time)
        };
        let points: Vec<_> = (0..).map(point).take_while(|it| it.0 * least < NEGLIGIBLE).collect();
        let moment = |(time, weight)| Moment::new(time, weight, stacks, seats, prizes);
        Self(points.into_par_iter().filter_map(moment).collect())
    }

    /// The equity of the player of the field who has this stack, if it has no other seats.
    pub fn equity(&self, stack: f64) -> f64 {
        self.0.iter().map(|moment| moment.equity(stack, libm::exp(-stack * moment.time))).sum()
    }

    /// The equities of the seats. One with no chips takes no part, and gets 0.
    pub fn equities(&self, seats: &[f64]) -> Vec<f64> {
        let least = seats.iter().copied().filter(|&stack| stack > 0.0).fold(1.0, f64::min);
        let (mut equities, mut absences) = (vec![0.0; seats.len()], vec![0.0; seats.len()]);
        let mut all = Moment::default();
        for moment in self.0.iter().take_while(|moment| moment.time * least < NEGLIGIBLE) {
            all.terms.clone_from(&moment.terms);
            all.weight = moment.weight;
            for (absence, stack) in absences.iter_mut().zip(seats) {
                *absence = libm::exp(-stack * moment.time);
                all.add_player(*absence);
            }
            for (seat, equity) in equities.iter_mut().enumerate() {
                *equity += all.equity(seats[seat], absences[seat]);
            }
        }
        equities
    }
}

impl Moment {
    /// There is none if every prize has gone by then. An *absence* is the chance of not having arrived.
    fn new(time: f64, weight: f64, stacks: &[f64], seats: usize, prizes: &[f64]) -> Option<Self> {
        let absences: Vec<f64> = stacks.iter().map(|stack| libm::exp(-stack * time)).collect();
        let mean: f64 = absences.iter().map(|absence| 1.0 - absence).sum();
        let variance: f64 = absences.iter().map(|absence| absence * (1.0 - absence)).sum();
        // By Bernstein's inequality, the number of arrivals is all but surely in this window.
        let reach = 8.0 * variance.sqrt() + 14.0;
        let (first, last) = ((mean - reach) as usize, stacks.len().min((mean + reach) as usize));
        // With an odd length no root is −1, where a player's factor can be 0.
        let length = (last + seats + 1 - first) | 1;
        let prizes = prizes.get(first..).filter(|prizes| !prizes.is_empty())?;
        let roots = (0..=length / 2).map(|at| libm::sincos(TAU * at as f64 / length as f64));
        // The generating function is at most exp(−variance × (1 − cos)), so some twenty roots count.
        let roots = roots.take_while(|(_, cos)| variance * (1.0 - cos) < NEGLIGIBLE);
        let term = |(sin, cos): (f64, f64)| {
            let (root, window) = (Complex64::new(cos, sin), prizes.iter().take(length).rev());
            let sum = window.fold(Complex64::ZERO, |sum, prize| sum * root.conj() + prize);
            // Each root but 1 stands for its conjugate too.
            let count = if sin == 0.0 { 1.0 } else { 2.0 };
            (root, sum * root.conj().powu(first as u32) * count / length as f64)
        };
        let mut moment = Self { time, weight, terms: roots.map(term).collect() };
        absences.into_iter().for_each(|absence| moment.add_player(absence));
        Some(moment)
    }

    fn add_player(&mut self, absence: f64) {
        for (root, product) in &mut self.terms {
            *product *= *root * (1.0 - absence) + absence;
        }
    }

    /// This point's part of the equity of a player who has been added.
    fn equity(&self, stack: f64, absence: f64) -> f64 {
        let without = |&(root, product): &(Complex64, Complex64)| {
            (product / (root * (1.0 - absence) + absence)).re
        };
        self.weight * stack * absence * self.terms.iter().map(without).sum::<f64>()
    }
}

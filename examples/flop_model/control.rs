//! Estimates each class's *edge* over all flops, which is its EV less its equity, from a few solved ones.
//!
//! A few flops are a noisy sample, so a *control variate* takes most of the noise out. On any flop, a combo's edge
//! can be predicted from equities alone. That prediction is fitted to all the solves that are not held out, and
//! its mean is taken over many flops. A match-up's own solves have only to estimate what the prediction misses.
//!
//! The prediction is a mean over the opposing combos. Each term is a product of three: a function of the own combo's
//! equity against the opposing range, the same for the opposing combo, and a power of the one's lead over the other.
//! For combos h and o with equities s and t against the ranges, and a lead l of h over o:
//!
//! ```text
//! edge(h) = mean over o of  Σ c × (f(s) g(t) p(l) ∓ g(s) f(t) p(−l))
//! ```
//!
//! The minus makes one player's gain the other's loss. The plus does too, in terms whose sign is that of the position.

use std::array::from_fn;

use rayon::prelude::*;
use riverrank::equity::AllCombos;
use riverrank::range::{HandClass, Range};
use riverrank::{CardSet, flops};

use crate::least_squares::{LeastSquares, dot};
use crate::solves::{COMBOS, MatchUp};

const CLASSES: usize = HandClass::COUNT;
const COUNT: usize = Range::COMBO_COUNT;

/// The flops over which the mean is taken.
const FLOPS: usize = 200;

/// The functions of an equity are a constant, and a ramp from each of these up to 1.
const RAMPS: [f32; 6] = [0.0, 0.3, 0.5, 0.7, 0.85, 0.95];
const FUNCTIONS: usize = 1 + RAMPS.len();
const POWERS: usize = 4;
const RIDGE: f64 = 0.3;

/// By the own function, the opposing one and the power.
type Products = [[[f64; POWERS]; FUNCTIONS]; FUNCTIONS];

/// What is known of one class of one player.
#[derive(Clone, Copy, Default)]
pub struct Estimate {
    /// As a share of the pot.
    pub edge: f64,
    /// The same from each half of the solved flops.
    pub halves: [f64; 2],
    /// The number of flops on which it was solved.
    pub flops: u32,
}

/// One combo on one flop.
#[derive(Clone, Copy)]
struct Sample {
    /// The weight of the opposing combos that it leaves, and its equity against them.
    faced: f64,
    equity: f64,
    /// Those of its equity, and the mean of each opposing function times each power.
    functions: [f32; FUNCTIONS],
    means: [[f32; POWERS]; FUNCTIONS],
}

impl Sample {
    fn add_to(&self, sums: &mut Products, weight: f64) {
        for (sums, own) in sums.iter_mut().zip(self.functions).filter(|it| it.1 > 0.0) {
            let pairs = sums.as_flattened_mut().iter_mut().zip(self.means.as_flattened());
            pairs.for_each(|(sum, mean)| *sum += weight * f64::from(own * mean));
        }
    }

    fn terms(&self, match_up: &MatchUp, player: usize) -> Vec<f64> {
        let mut products = Products::default();
        self.add_to(&mut products, 1.0);
        terms(&products, match_up, player)
    }
}

/// Pairs the products so that one player's gain is the other's loss, and scales them by the depth of the stacks.
fn terms(products: &Products, match_up: &MatchUp, player: usize) -> Vec<f64> {
    let depth = |half: f64| match_up.stack_to_pot / (match_up.stack_to_pot + half);
    let (mut terms, position) = (Vec::new(), if player == 1 { 1.0 } else { -1.0 });
    for (own, other) in (0..FUNCTIONS).flat_map(|own| (0..=own).map(move |other| (own, other))) {
        for (power, product) in products[own][other].into_iter().enumerate() {
            let swapped = products[other][own][power] * if power % 2 == 0 { 1.0 } else { -1.0 };
            terms.extend([0.5, 3.0, 20.0].map(|it| depth(it) * (product - swapped)));
            terms.extend([1.0, 10.0].map(|it| position * depth(it) * (product + swapped)));
        }
    }
    terms
}

/// Each combo's lead over each other on one flop, from −1 to 1, or NaN if they cannot be dealt together.
struct Leads(Vec<f32>);

impl Leads {
    fn new(flop: CardSet) -> Self {
        let equities = AllCombos::new().board(flop).matrix().expect("it is a flop");
        Self(equities.into_iter().map(|equity| (2.0 * equity - 1.0) as f32).collect())
    }

    /// Adds the powers of each combo's lead over one opposing combo, times a weight.
    fn add<const N: usize>(&self, sums: &mut [[f32; COUNT]; N], other: usize, weight: f32) {
        for (combo, &deficit) in self.0[other * COUNT..][..COUNT].iter().enumerate() {
            let (weight, lead) = if deficit.is_nan() { (0.0, 0.0) } else { (weight, -deficit) };
            let powers = [1.0, lead, 1.0 - lead * lead, lead * (1.0 - lead * lead)];
            (0..N).for_each(|power| sums[power][combo] += weight * powers[power]);
        }
    }

    /// Each combo's equity against a range.
    fn equities(&self, range: &[(usize, f32)]) -> Vec<f32> {
        let mut sums = [[0.0; COUNT]; 2];
        range.iter().for_each(|&(other, weight)| self.add(&mut sums, other, weight));
        (0..COUNT).map(|combo| (1.0 + sums[1][combo] / sums[0][combo].max(1e-20)) / 2.0).collect()
    }

    /// Every combo of a player, when the two have these ranges.
    fn samples(&self, own: &[(usize, f32)], opposing: &[(usize, f32)]) -> Vec<Sample> {
        // A ramp's sum needs only two others, over the combos above its foot: with and without their equity.
        let (equities, mut others) = (self.equities(own), opposing.to_vec());
        others.sort_by(|a, b| equities[a.0].total_cmp(&equities[b.0]));
        let ([mut plain, mut scaled], mut ramps) = ([[[0.0; COUNT]; POWERS]; 2], Vec::new());
        for foot in RAMPS.into_iter().rev() {
            while let Some((other, weight)) =
                others.pop_if(|it| foot == 0.0 || equities[it.0] > foot)
            {
                self.add(&mut plain, other, weight);
                self.add(&mut scaled, other, weight * equities[other]);
            }
            let ramp = |at: usize| {
                (scaled[at / COUNT][at % COUNT] - foot * plain[at / COUNT][at % COUNT])
                    / (1.0 - foot)
            };
            ramps.insert(0, Vec::from_iter((0..POWERS * COUNT).map(ramp)));
        }
        ramps.insert(0, plain.concat());
        let sample = |combo: usize| {
            let faced = plain[0][combo].max(1e-20);
            let means: [[f32; POWERS]; FUNCTIONS] =
                from_fn(|at| from_fn(|power| ramps[at][power * COUNT + combo] / faced));
            let equity = (1.0 + means[0][1]) / 2.0;
            let ramp = |at: usize| (equity - RAMPS[at]).max(0.0) / (1.0 - RAMPS[at]);
            let functions = from_fn(|at| at.checked_sub(1).map_or(1.0, ramp));
            Sample { faced: faced.into(), equity: equity.into(), functions, means }
        };
        (0..COUNT).map(sample).collect()
    }
}

/// One combo's result in a solve.
struct Solved {
    player: usize,
    class: usize,
    flop: usize,
    sample: Sample,
    edge: f64,
    /// How often it is dealt, for a whole class, and its share of its player's deals on that flop.
    weight: f64,
    frequency: f64,
}

fn solved(match_up: &MatchUp) -> Vec<Solved> {
    let (chances, mut all) = ([0, 1].map(|player| match_up.chances(player)), Vec::new());
    for (flop, (cards, evs)) in match_up.flops.iter().enumerate() {
        let weight = |player: usize, class: usize| {
            f64::from(match_up.weights[player][class]) / chances[player][class]
        };
        let ranges = [0, 1].map(|player| {
            Vec::from_iter(
                evs[player].keys().map(|&combo| (combo, weight(player, COMBOS[combo].1) as f32)),
            )
        });
        let leads = Leads::new(cards.parse().expect("it is a flop"));
        for player in 0..2 {
            let samples = leads.samples(&ranges[player], &ranges[1 - player]);
            let samples: Vec<Sample> = evs[player].keys().map(|&combo| samples[combo]).collect();
            let total: f64 = samples
                .iter()
                .zip(&ranges[player])
                .map(|(it, own)| it.faced * f64::from(own.1))
                .sum();
            all.extend(samples.into_iter().zip(&evs[player]).map(|(sample, (&combo, &ev))| {
                let (class, edge) = (COMBOS[combo].1, f64::from(ev) / 1000.0 - sample.equity);
                let frequency = sample.faced * weight(player, class) / total;
                Solved {
                    player,
                    class,
                    flop,
                    edge,
                    weight: sample.faced / chances[player][class],
                    frequency,
                    sample,
                }
            }));
        }
    }
    all
}

/// By match-up, by player and by class.
pub fn estimates(match_ups: &[MatchUp]) -> Vec<[Vec<Estimate>; 2]> {
    let solves: Vec<Vec<Solved>> = match_ups.par_iter().map(solved).collect();
    let mut fit =
        LeastSquares::new(&vec![RIDGE; terms(&Products::default(), &match_ups[0], 0).len()]);
    for (match_up, solves) in match_ups.iter().zip(&solves).filter(|it| !it.0.is_held_out) {
        for it in solves {
            // Every combo counts for a little, and one that is often dealt for more. The mean weight is about 1.
            fit.add(&it.sample.terms(match_up, it.player), it.edge, 0.3 + 120.0 * it.frequency);
        }
    }
    let coefficients = fit.solve();

    let mut sums = vec![[[(0.0, Products::default()); CLASSES]; 2].map(Vec::from); match_ups.len()];
    for flop in flops::subset(FLOPS).expect("it is a size") {
        let live = || (0..COUNT).filter(|&combo| COMBOS[combo].0.is_disjoint(flop.cards));
        let leads = Leads::new(flop.cards);
        sums.par_iter_mut().zip(match_ups).for_each(|(sums, match_up)| {
            let ranges = match_up.weights.each_ref().map(|weights| {
                Vec::from_iter(
                    live().map(|it| (it, weights[COMBOS[it].1] as f32)).filter(|it| it.1 > 1.0),
                )
            });
            for (player, sums) in sums.iter_mut().enumerate() {
                let samples = leads.samples(&ranges[player], &ranges[1 - player]);
                for (combo, sample) in live().map(|combo| (combo, &samples[combo])) {
                    let (total, products) = &mut sums[COMBOS[combo].1];
                    *total += flop.weight * sample.faced;
                    sample.add_to(products, flop.weight * sample.faced);
                }
            }
        });
    }

    let estimate = |at: usize, player: usize, class: usize| {
        let (match_up, (total, products)) = (&match_ups[at], &sums[at][player][class]);
        let (mut missed, mut weights, mut flops) = ([0.0; 2], [1e-20; 2], Vec::new());
        for it in solves[at].iter().filter(|it| (it.player, it.class) == (player, class)) {
            let predicted = dot(&coefficients, &it.sample.terms(match_up, player));
            missed[it.flop % 2] += it.weight * (it.edge - predicted);
            weights[it.flop % 2] += it.weight;
            flops.push(it.flop);
        }
        flops.dedup();
        let predicted = dot(&coefficients, &terms(products, match_up, player)) / total;
        Estimate {
            edge: predicted + (missed[0] + missed[1]) / (weights[0] + weights[1]),
            halves: [0, 1].map(|half| predicted + missed[half] / weights[half]),
            flops: flops.len() as u32,
        }
    };
    let of_player =
        |at: usize, player: usize| (0..CLASSES).map(|class| estimate(at, player, class)).collect();
    (0..match_ups.len()).map(|at| [0, 1].map(|player| of_player(at, player))).collect()
}

//! The features that card abstraction uses: the distribution of each combo's final hand strength.
//!
//! Runouts that differ only by a permutation of suits are swept once, and counted as often as they
//! occur. That gives a combo the runouts of its renamed twins in place of some of its own, so the
//! twins' counts are pooled. Before the flop, 134,459 boards stand for all 2,598,960.

use super::parallel::{Counter, count};
use super::river::River;
use super::street::{LiveCombo, Street, choose};
use crate::CardSet;
use crate::cards::permutation::SuitPermutation;
use crate::cpu::Backend;
use crate::progress::{Cancelled, Meter, Progress};
use crate::range::Range;

/// Abstractions use about 50. Each thread holds a histogram for every combo.
pub(super) const MAX_BINS: usize = 256;

/// A combo's counts are the sum of its half pots, that of each times its hand strength, and then its histogram.
const SUMS: usize = 2;

/// The largest weight of a range, as an integer. The sums before the flop then take 58 bits.
const WHOLE: f64 = (1 << 20) as f64;

/// How a combo's *hand strength* is spread over the runouts. That is its equity on a complete board
/// against one random hand, or against a range. A runout counts by the weight of the opposing hands that it leaves.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HandStrength {
    /// The expected hand strength, `E[HS]`. It is the combo's equity.
    pub mean: f64,
    /// The mean of the square, `E[HS²]`, which is higher for a draw than for a made hand of the same
    /// equity.
    pub mean_square: f64,
    /// The share of runouts in each of some equal bins from 0 to 1. A bin includes its lower edge,
    /// and the last includes 1.
    pub histogram: Vec<f64>,
}

/// A runout, and the number of runouts that it stands for.
struct Runout {
    cards: CardSet,
    copies: i64,
}

struct Histograms<'a> {
    street: &'a Street,
    combos: &'a [LiveCombo],
    /// The opponent's, for each of the combos.
    weights: Vec<i64>,
    bins: usize,
    /// Against a random hand, the bin for each number of half pots won: two for a win and one for a tie.
    bin_of: Option<Vec<usize>>,
}

pub(super) fn hand_strengths(
    street: &Street,
    opponent: Option<&Range>,
    bins: usize,
    backend: Backend,
    progress: Progress<'_>,
) -> Result<Vec<Option<HandStrength>>, Cancelled> {
    let mut permutations = SuitPermutation::all_keeping([street.board, street.deck]);
    if let Some(range) = opponent {
        permutations.retain(|it| {
            range.combos().all(|(combo, weight)| range.weight(it.apply(combo)) == weight)
        });
    }
    let images =
        |cards: CardSet| permutations.iter().map(move |permutation| permutation.apply(cards));
    let mut runouts = street.runouts();
    runouts.retain(|&cards| images(cards).all(|image| image.0 >= cards.0));
    let with_copies = |cards: CardSet| {
        let unchanged = images(cards).filter(|&image| image == cards).count();
        Runout { cards, copies: (permutations.len() / unchanged) as i64 }
    };
    let runouts: Vec<Runout> = runouts.into_iter().map(with_copies).collect();

    let unseen = street.deck.len() - 2;
    let most = 2 * choose(unseen - street.to_come(), 2) as usize;
    let combos = street.combos(|_| true);
    let bin_of = (0..=most).map(|half_pots| (half_pots * bins / most).min(bins - 1));
    let weights = opponent.map_or(vec![1; combos.len()], |range| {
        let weights = combos.iter().map(|it| range.weight(it.cards));
        let largest = weights.clone().fold(0.0, f64::max);
        weights.map(|weight| (WHOLE * weight / largest).ceil() as i64).collect()
    });
    let counter = Histograms {
        street,
        combos: &combos,
        weights,
        bins,
        bin_of: opponent.is_none().then(|| bin_of.collect()),
    };
    let counts = count(&counter, &runouts, backend, &Meter::new(progress, runouts.len() as f64))?;

    // Against a random hand every runout has the same weight, and is counted as 1.
    let units = if opponent.is_none() { [most, most * most] } else { [2; 2] };
    let mut strengths = vec![None; Range::COMBO_COUNT];
    for combo in &combos {
        let mut pooled = vec![0; SUMS + bins];
        for index in images(combo.cards).filter_map(Range::combo_index) {
            let own = &counts[index * (SUMS + bins)..];
            pooled.iter_mut().zip(own).for_each(|(pooled, own)| *pooled += own);
        }
        let total: i64 = pooled[SUMS..].iter().sum();
        let mean = |sum: i64, unit: usize| sum as f64 / (total as f64 * unit as f64);
        strengths[usize::from(combo.index)] = (total > 0).then(|| HandStrength {
            mean: mean(pooled[0], units[0]),
            mean_square: mean(pooled[1], units[1]),
            histogram: pooled[SUMS..].iter().map(|&runouts| mean(runouts, 1)).collect(),
        });
    }
    Ok(strengths)
}

impl Counter for Histograms<'_> {
    type Task = Runout;
    type Scratch = River;

    const TASKS_PER_CHUNK: usize = 256;

    fn len(&self) -> usize {
        Range::COMBO_COUNT * (SUMS + self.bins)
    }

    #[inline(always)]
    fn add(&self, &Runout { cards, copies }: &Runout, river: &mut River, counts: &mut [i64]) {
        let showdowns = river.sweep(self.street, cards, self.combos, &self.weights);
        for (at, combo) in self.combos.iter().enumerate() {
            if combo.cards.is_disjoint(cards) {
                let showdown = showdowns.get(at, combo);
                let half_pots = 2 * showdown.beaten + showdown.tied_less_own + self.weights[at];
                let own = &mut counts[usize::from(combo.index) * (SUMS + self.bins)..];
                own[0] += copies * half_pots;
                if let Some(bin_of) = &self.bin_of {
                    own[1] += copies * half_pots * half_pots;
                    own[SUMS + bin_of[half_pots as usize]] += copies;
                } else if let faced @ 1.. = showdowns.faced_less_own(combo) + self.weights[at] {
                    let bin = (half_pots * self.bins as i64 / (2 * faced)) as usize;
                    own[1] += copies * ((half_pots * half_pots + faced) / (2 * faced));
                    own[SUMS + bin.min(self.bins - 1)] += copies * faced;
                }
            }
        }
    }
}

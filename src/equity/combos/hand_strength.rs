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

/// A combo's counts are the sum of its half pots, the sum of their squares, and then its histogram.
const SUMS: usize = 2;

/// How a combo's *hand strength* is spread over the runouts. That is its equity on a complete board
/// against one random hand.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct HandStrength {
    /// The expected hand strength, `E[HS]`. It is the combo's equity against a random hand.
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
    ones: Vec<i64>,
    bins: usize,
    /// By the half pots won against all opposing hands: two for a win and one for a tie.
    bin_of: Vec<usize>,
}

pub(super) fn hand_strengths(
    street: &Street,
    bins: usize,
    backend: Backend,
    progress: Progress<'_>,
) -> Result<Vec<Option<HandStrength>>, Cancelled> {
    let permutations = SuitPermutation::all_keeping([street.board, street.deck]);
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
    let bin_of = (0..=most).map(|half_pots| (half_pots * bins / most).min(bins - 1)).collect();
    let counter = Histograms { street, combos: &combos, ones: vec![1; combos.len()], bins, bin_of };
    let counts = count(&counter, &runouts, backend, &Meter::new(progress, runouts.len() as f64))?;

    let pooled_runouts = (permutations.len() as i64 * choose(unseen, street.to_come())) as f64;
    let mut strengths = vec![None; Range::COMBO_COUNT];
    for combo in &combos {
        let mut pooled = vec![0; SUMS + bins];
        for index in images(combo.cards).filter_map(Range::combo_index) {
            let own = &counts[index * (SUMS + bins)..];
            pooled.iter_mut().zip(own).for_each(|(pooled, own)| *pooled += own);
        }
        let mean = |sum: i64, unit: usize| sum as f64 / (pooled_runouts * unit as f64);
        strengths[usize::from(combo.index)] = Some(HandStrength {
            mean: mean(pooled[0], most),
            mean_square: mean(pooled[1], most * most),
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
        let showdowns = river.sweep(self.street, cards, self.combos, &self.ones);
        for (at, combo) in self.combos.iter().enumerate() {
            if combo.cards.is_disjoint(cards) {
                let showdown = showdowns.get(at, combo);
                let half_pots = 2 * showdown.beaten + showdown.tied_less_own + 1;
                let own = &mut counts[usize::from(combo.index) * (SUMS + self.bins)..];
                own[0] += copies * half_pots;
                own[1] += copies * half_pots * half_pots;
                own[SUMS + self.bin_of[half_pots as usize]] += copies;
            }
        }
    }
}

//! Measures strategies, on deals that played no part in finding them.
//!
//! A seat acts at most once, so its best response takes the better action at each decision. With sampled
//! values that choice is sometimes luck. Judged on the deals that it was chosen on, it seems to gain too
//! much; judged on others, too little. So the deals are split in halves, and both figures are given.

use rayon::prelude::*;

use super::deal::{self, CLASS, Dealer};
use super::model::{Choice, Model, Strategies, Valuation};
use super::solver::{LEAST_EFFORT, boards};
use super::{CLASSES, SEATS};
use crate::CardSet;
use crate::cfr::{self, Mode, Pass, Storage};
use crate::cpu::Backend;

/// The most effort in one round, which keeps its boards in the cache.
const ROUND: f64 = 20_000.0;

/// The seeds of iterations count up from 0, and these are far above them.
const GAIN_SEEDS: u64 = 1 << 62;
const HAND_SEEDS: u64 = 2 << 62;
const PLAY_SEED: u64 = 3 << 62;

/// What each seat would gain by a best response, in big blinds.
pub(super) struct Gains {
    /// Chosen on each half of the deals, and judged on the other.
    pub held_out: Vec<f64>,
    /// Chosen and judged on all of them.
    pub in_sample: Vec<f64>,
    /// The same, if it keeps to its locks.
    pub where_free: Vec<f64>,
}

impl Gains {
    pub fn new(model: &Model, strategies: &Strategies, effort: f64, seed: u32) -> Self {
        let rounds =
            if model.matchups.is_some() { 2 } else { 2 * (effort / ROUND / 2.0).ceil() as u64 };
        let (mut judge, effort) = (Judge::new(model, strategies), effort / rounds as f64);
        let mut halves = vec![[[0.0; 2]; CLASSES]; model.choices.len()];
        for round in 0..rounds {
            let seed = GAIN_SEEDS + (u64::from(seed) << 32) + round;
            let (boards, least_effort) = (&boards(model, seed, effort), LEAST_EFFORT);
            let game = Valuation {
                model,
                boards,
                seed,
                effort,
                least_effort,
                weight: 1.0,
                only_counts: false,
            };
            for (choice, halves) in model.choices.iter().zip(&mut halves) {
                let (arrival, [fold, all_in]) = judge.values(&game, choice);
                for (class, halves) in halves.iter_mut().enumerate() {
                    halves[round as usize % 2] +=
                        arrival * (all_in[class] - fold[class]) / rounds as f64;
                }
            }
        }
        let [mut held_out, mut in_sample, mut where_free] =
            [(); 3].map(|()| vec![0.0; model.seats()]);
        for ((choice, halves), shares) in model.choices.iter().zip(halves).zip(strategies) {
            for (class, [first, second]) in halves.into_iter().enumerate() {
                let gain = |chosen_on: f64, judged_on: f64| {
                    (f64::from(chosen_on > 0.0) - shares[class]) * judged_on
                };
                let best = gain(first + second, first + second);
                held_out[choice.seat] += gain(first, second) + gain(second, first);
                in_sample[choice.seat] += best;
                where_free[choice.seat] += if choice.locked[class].is_none() { best } else { 0.0 };
            }
        }
        held_out.iter_mut().for_each(|gain| *gain = gain.max(0.0));
        Self { held_out, in_sample, where_free }
    }

    pub fn most_where_free(&self) -> f64 {
        self.where_free.iter().copied().fold(0.0, f64::max)
    }
}

/// Finds the values of decisions under fixed strategies.
struct Judge<'a> {
    strategies: &'a Strategies,
    storage: [Storage; SEATS],
}

impl<'a> Judge<'a> {
    fn new(model: &Model, strategies: &'a Strategies) -> Self {
        let mut storage = Storage::for_seats(&model.tree, CLASSES);
        for (choice, shares) in model.choices.iter().zip(strategies) {
            let (seat, rows) = model.tree.nodes[choice.node].rows().expect("a decision");
            let weight =
                |class: usize, action: usize| [1.0 - shares[class], shares[class]][action] as f32;
            storage[seat].set_strategy(&rows, weight);
        }
        Self { strategies, storage }
    }

    /// [`Leaf::arrival`](super::model::Leaf::arrival), and each class's values of a fold and of an all-in.
    fn values(&mut self, game: &Valuation<'_>, choice: &Choice) -> (f64, [Vec<f64>; 2]) {
        let reach = game.model.reach(self.strategies, choice.node);
        let pass = Pass { traverser: choice.seat, mode: Mode::Average, backend: Backend::detect() };
        let actions = game.model.tree.nodes[choice.node].children.clone();
        let rows = cfr::values(game, &mut self.storage, pass, actions, &reach);
        let arrival = reach[..choice.seat].iter().map(|reach| deal::share(reach)).product();
        (arrival, [0, 1].map(|action| rows[action].iter().copied().map(f64::from).collect()))
    }
}

/// One decision, closely: how often play gets there, and each class's gain by an all-in over a fold,
/// in big blinds, with its standard error. A class that is never held there has none.
pub(super) fn hand_gains(
    model: &Model,
    strategies: &Strategies,
    choice: &Choice,
) -> (f64, Vec<Option<[f64; 2]>>) {
    const ROUNDS: u64 = 40;
    let (mut judge, mut probability, mut rounds) = (Judge::new(model, strategies), 0.0, Vec::new());
    for seed in HAND_SEEDS..HAND_SEEDS + ROUNDS {
        let (boards, effort) = (&boards(model, seed, ROUND), ROUND);
        let game = Valuation {
            model,
            boards,
            seed,
            effort,
            least_effort: 2.0,
            weight: 1.0,
            only_counts: false,
        };
        // However rare the decision is, it gets twice the effort for its values, and once for its hands.
        let (arrival, values) = judge.values(&game, choice);
        let counting = Valuation {
            only_counts: true,
            least_effort: 0.0,
            effort: ROUND / arrival.sqrt(),
            ..game
        };
        let (_, [held, _]) = judge.values(&counting, choice);
        probability += arrival * held.iter().sum::<f64>() / ROUNDS as f64;
        rounds.push((values, held));
    }
    let of_class = |class: usize| {
        let samples = || {
            rounds
                .iter()
                .map(move |([fold, all_in], held)| (all_in[class] - fold[class], held[class]))
        };
        let held: f64 = samples().map(|it| it.1).sum();
        let gain = samples().map(|it| it.0).sum::<f64>() / held;
        // The delta method, for a ratio of sums.
        let squares: f64 = samples().map(|(value, held)| (value - gain * held).powi(2)).sum();
        (held > 0.0).then(|| [gain, squares.sqrt() / held])
    };
    (probability, (0..CLASSES).map(of_class).collect())
}

/// What each seat ends with on average, and the largest standard error. Without exact equities this
/// plays whole hands, so that the seats' figures add up.
pub(super) fn means(model: &Model, strategies: &Strategies) -> (Vec<f64>, f64) {
    const JOBS: u64 = 64;
    const HANDS: usize = 1 << 16;
    if let Some(matchups) = &model.matchups {
        return (matchups.means(model, strategies), 0.0);
    }
    let (nodes, classes) = (&model.tree.nodes, &*CLASS);
    let choice = |node: usize| {
        nodes[node].rows().map(|(seat, _)| (seat, &strategies[model.choice_at(node)]))
    };
    let choices: Vec<_> = (0..nodes.len()).map(choice).collect();
    let play = |job| {
        let (mut dealer, mut sums) = (Dealer::new(PLAY_SEED, job), [0.0; SEATS]);
        for _ in 0..HANDS {
            dealer.gather();
            let holes: Vec<[_; 2]> =
                (0..model.seats()).map(|_| dealer.deal(CardSet::EMPTY)).collect();
            let (mut node, mut strengths) = (0, [0; SEATS]);
            while let Some((seat, shares)) = choices[node] {
                let is_all_in = dealer.rng.share() < shares[classes.of(holes[seat])];
                node = nodes[node].children.start + usize::from(is_all_in);
            }
            if let in_hand @ [_, _, ..] = model.outcomes.in_hand(node) {
                let board = deal::hand(dealer.deal::<5>(CardSet::EMPTY));
                in_hand
                    .iter()
                    .for_each(|&it| strengths[it] = deal::strength(board, deal::hand(holes[it])));
            }
            sums.iter_mut()
                .zip(model.outcomes.payoffs(node, &strengths))
                .for_each(|(sum, it)| *sum += it);
        }
        sums.map(|sum| sum / HANDS as f64)
    };
    let jobs: Vec<[f64; SEATS]> = (0..JOBS).into_par_iter().map(play).collect();
    let mean = |seat: usize| jobs.iter().map(|job| job[seat]).sum::<f64>() / JOBS as f64;
    let means: Vec<f64> = (0..model.seats()).map(mean).collect();
    let squares =
        |seat: usize| jobs.iter().map(|job| (job[seat] - means[seat]).powi(2)).sum::<f64>();
    let error =
        ((0..model.seats()).map(squares).fold(0.0, f64::max) / (JOBS * (JOBS - 1)) as f64).sqrt();
    (means, error)
}

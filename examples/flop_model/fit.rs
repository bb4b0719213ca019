//! Fits the coefficients to the classes' edges, and measures their errors.

use std::sync::LazyLock;

use riverrank::equity::{AllCombos, ClassMatrix, Method, Spot};
use riverrank::preflop::flop_model::FlopModel;
use riverrank::range::HandClass;

use crate::control::Estimate;
use crate::least_squares::LeastSquares;
use crate::solves::MatchUp;

/// The penalty on a coefficient's square: small for what a hand or position is worth at each depth, and large for
/// how that varies with the rest. These and the terms were chosen by cross-validation on the solved match-ups
/// that are not held out.
const RIDGE: [f64; 2] = [0.01, 0.3];

/// What all the classes count for equally, beside their frequencies. Those outside a range decide where it ends.
const EVEN_WEIGHT: f64 = 0.4;

/// What an error in a range's EV counts for, beside the errors in its hands'.
const RANGE_WEIGHT: f64 = 3.0;

static MATRIX: LazyLock<ClassMatrix> =
    LazyLock::new(|| AllCombos::new().class_matrix().expect("it has no input"));

/// A match-up, and both players' classes.
pub struct Measured<'a> {
    match_up: &'a MatchUp,
    hands: Vec<Hand>,
}

struct Hand {
    /// Its share of its player's deals.
    frequency: f64,
    /// Each deal: its chance, the class in position, the other, and the former's equity.
    deals: Vec<(f64, HandClass, HandClass, f64)>,
    /// The edge is that of the player in position, whoever has this class.
    estimate: Estimate,
}

impl<'a> Measured<'a> {
    pub fn new((match_up, estimates): (&'a MatchUp, &[Vec<Estimate>; 2])) -> Self {
        let mut hands = Vec::new();
        for (player, sign) in [(0, -1.0), (1, 1.0)] {
            let faced = |class: HandClass| {
                let opposing = HandClass::all().zip(&match_up.weights[1 - player]);
                opposing.map(move |(other, weight)| {
                    (other, f64::from(weight * MATRIX.matchups(class, other)))
                })
            };
            let totals: Vec<f64> =
                HandClass::all().map(|class| faced(class).map(|it| it.1).sum()).collect();
            let dealt = |at: usize| totals[at] * f64::from(match_up.weights[player][at]);
            let all: f64 = (0..HandClass::COUNT).map(dealt).sum();
            hands.extend(HandClass::all().zip(&estimates[player]).enumerate().map(
                |(at, (class, it))| {
                    let deal = |(other, weight): (HandClass, f64)| {
                        let (ip, oop) = if player == 1 { (class, other) } else { (other, class) };
                        (weight / totals[at], ip, oop, MATRIX.equity(ip, oop).unwrap_or_default())
                    };
                    let estimate = Estimate {
                        edge: sign * it.edge,
                        halves: it.halves.map(|it| sign * it),
                        ..*it
                    };
                    Hand {
                        frequency: dealt(at) / all,
                        deals: faced(class).map(deal).collect(),
                        estimate,
                    }
                },
            ));
        }
        Self { match_up, hands }
    }

    /// The squared error in a range's EV, and the mean of those in the hands'. The estimates are noisy too, so both
    /// come again as the product of the errors against two independent halves, in which the noise averages out.
    fn squared_errors(&self, model: &FlopModel) -> [f64; 4] {
        let (terms, mut of_range, mut of_hands) = (self.match_up.pot().terms(), [0.0; 3], [0.0; 2]);
        for Hand { frequency, deals, estimate } in &self.hands {
            let edges = deals
                .iter()
                .map(|&(chance, ip, oop, equity)| chance * (model.share(&terms, ip, oop) - equity));
            let edge: f64 = edges.sum();
            let errors =
                [estimate.edge, estimate.halves[0], estimate.halves[1]].map(|it| edge - it);
            of_range
                .iter_mut()
                .zip(errors)
                .for_each(|(sum, error)| *sum += frequency * error / 2.0);
            of_hands[0] += frequency * errors[0] * errors[0] / 2.0;
            of_hands[1] += frequency * errors[1] * errors[2] / 2.0;
        }
        [of_range[0] * of_range[0], of_hands[0], of_range[1] * of_range[2], of_hands[1]]
    }
}

/// The text of a [`FlopModel`].
pub fn coefficients(match_ups: &[Measured<'_>]) -> String {
    let match_ups: Vec<_> = match_ups.iter().filter(|it| !it.match_up.is_held_out).collect();
    let (model, columns) = (FlopModel::new(""), match_ups[0].match_up.pot().terms().len());
    let pairs = HandClass::all().flat_map(|ip| HandClass::all().map(move |oop| (ip, oop)));
    let groups: Vec<[Vec<f64>; 3]> = pairs.map(|(ip, oop)| model.hand_terms(ip, oop)).collect();
    let mut penalties = Vec::new();
    for (group, terms) in groups[0].iter().enumerate() {
        let is_main = |column: usize| group == 1 || group == 0 && column < columns / 2;
        penalties.extend(
            (0..terms.len() * columns).map(|at| RIDGE[usize::from(!is_main(at % columns))]),
        );
    }
    let (mut fit, hand_terms) =
        (LeastSquares::new(&penalties), Vec::from_iter(groups.iter().map(|it| it.concat())));
    for Measured { match_up, hands } in &match_ups {
        let (pot_terms, mut of_range, mut range_edge) =
            (match_up.pot().terms(), vec![0.0; penalties.len()], 0.0);
        for Hand { frequency, deals, estimate } in hands {
            let mut means = vec![0.0; hand_terms[0].len()];
            for (chance, ip, oop, _) in deals {
                let terms = &hand_terms
                    [usize::from(ip.index()) * HandClass::COUNT + usize::from(oop.index())];
                means.iter_mut().zip(terms).for_each(|(mean, term)| *mean += chance * term);
            }
            let terms: Vec<f64> =
                means.iter().flat_map(|a| pot_terms.iter().map(move |b| a * b)).collect();
            let solved = f64::from(1 + estimate.flops) / (1 + match_up.flops.len()) as f64;
            fit.add(
                &terms,
                estimate.edge,
                (frequency + EVEN_WEIGHT / HandClass::COUNT as f64) * solved,
            );
            of_range.iter_mut().zip(terms).for_each(|(sum, term)| *sum += frequency * term / 2.0);
            range_edge += frequency * estimate.edge / 2.0;
        }
        fit.add(&of_range, range_edge, RANGE_WEIGHT);
    }
    let line =
        |row: &[f64]| Vec::from_iter(row.iter().map(|it| format!("{it:.4}"))).join(" ") + "\n";
    let rows: String = fit.solve().chunks(columns).map(line).collect();
    let (count, growth, bonuses) = (match_ups.len(), growth(&match_ups), line(&multiway_bonuses()));
    format!(
        "# Made by examples/flop_model from {count} match-ups. FlopModel::new describes the lines.\n{growth:.3}\n{bonuses}{rows}"
    )
}

/// Each class's equity against two random hands, less what its equity against one suggests.
fn multiway_bonuses() -> Vec<f64> {
    let bonus = |class: HandClass| {
        let equity = |opponents: usize| {
            let hands = [vec![class.to_string()], vec!["random".into(); opponents]].concat();
            let spot =
                Spot::new(hands.iter().map(String::as_str)).method(Method::Samples(1_000_000));
            spot.calculate().expect("they are ranges").players[0].equity
        };
        equity(2) - 1.0 / (2.0 / equity(1) - 1.0)
    };
    HandClass::all().map(bonus).collect()
}

/// The growth that gives the rake that was taken. The model's rake is linear in it, up to the cap.
fn growth(match_ups: &[&Measured<'_>]) -> f64 {
    let mut fit = LeastSquares::new(&[1e-6]);
    for MatchUp { rake: [rate, cap, taken], stack_to_pot, .. } in
        match_ups.iter().map(|it| it.match_up)
    {
        if *taken > 0.0 {
            let most = (1.0 + 2.0 * stack_to_pot).min(cap / rate).max(1.0);
            fit.add(&[most.ln()], taken / rate.min(*cap) - 1.0, 1.0);
        }
    }
    fit.solve()[0]
}

/// The root mean squares, in percent of the pot.
pub fn print_errors(match_ups: &[Measured<'_>], model: &FlopModel) {
    println!("{:22}range    hand   without the noise   worst range", "");
    for (set, is_held_out) in [("fitted", false), ("held out", true)] {
        for (name, model) in [("model", model), ("equity", &FlopModel::new(""))] {
            let chosen = match_ups.iter().filter(|it| {
                it.match_up.is_held_out == is_held_out && !it.match_up.flops.is_empty()
            });
            let squares: Vec<[f64; 4]> = chosen.map(|it| it.squared_errors(model)).collect();
            let means = [0, 1, 2, 3]
                .map(|at| squares.iter().map(|it| it[at]).sum::<f64>() / squares.len() as f64);
            let worst = squares.iter().map(|it| it[0]).fold(0.0, f64::max);
            let figures: String = means
                .into_iter()
                .chain([worst])
                .map(|it| format!("{:8.2}", 100.0 * it.sqrt()))
                .collect();
            println!("{:3} {set:9} {name:7}{figures}", squares.len());
        }
    }
}

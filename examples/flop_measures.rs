//! Makes `data/flop-measures.bin`, to which the subsets of flops are fitted.
//!
//! `cargo run --release --example flop_measures` writes the file. Run again, with the file built in, it
//! also prints how the subsets do on other ranges.
//!
//! A flop's *measures* are how far it moves the equities of 2,500 random pairs of ranges, and its
//! texture. Each has a mean of 0 over all flops. The file keeps their 72 principal components.

use rayon::prelude::*;
use riverrank::equity::AllCombos;
use riverrank::flops::{self, Texture};
use riverrank::isomorphism::{self, Flop};
use riverrank::range::{HandClass, Range};

const COMPONENTS: usize = 72;
const RANGES: usize = 500;
const OPPONENTS: usize = 5;

/// Having a texture counts as much as moving one pair's equity by this many points.
const TEXTURE_WEIGHT: f64 = 40.0;

/// For each flop, a number for each measure.
type Measures = Vec<Vec<f64>>;

/// A weight for each class of hand: the best hands, less some of the very best, and with some gaps.
fn random_range(rng: &mut fastrand::Rng) -> Vec<f64> {
    let best = |percent: f64| format!("{percent:.1}%").parse::<Range>().expect("it is a range");
    let width = 3.0 + 97.0 * rng.f64().powi(3);
    let (outer, inner) = (best(width), best(1.0 + width * rng.f64() / 3.0));
    let (is_capped, gaps) = (rng.bool(), 0.5 * rng.f64().powi(2));
    let weight = |class| match outer.class_weight(class) {
        _ if is_capped && inner.class_weight(class) > 0.0 => 0.05 * outer.class_weight(class),
        weight => weight * if rng.f64() < gaps { 0.05 } else { 1.0 },
    };
    HandClass::all().map(weight).collect()
}

/// With eight running sums, which the compiler can keep in vectors.
fn dot(a: &[f64], b: &[f64]) -> f64 {
    let ((a, a_rest), (b, b_rest), mut sums) = (a.as_chunks::<8>(), b.as_chunks::<8>(), [0.0; 8]);
    for (a, b) in a.iter().zip(b) {
        sums = std::array::from_fn(|at| sums[at] + a[at] * b[at]);
    }
    a_rest.iter().zip(b_rest).map(|(a, b)| a * b).chain(sums).sum()
}

/// For each pair of ranges on a flop, the weight of its match-ups, and that times the first's equity.
fn totals(flop: &Flop, ranges: &[Vec<f64>]) -> Vec<[f64; 2]> {
    let matrix = AllCombos::new().board(flop.cards).class_matrix().expect("it is a flop");
    let table = |cell: &dyn Fn(HandClass, HandClass) -> f64| -> Vec<Vec<f64>> {
        HandClass::all().map(|own| HandClass::all().map(|it| cell(own, it)).collect()).collect()
    };
    let dealt = table(&|own, other| matrix.matchups(own, other).into());
    let won = table(&|own, other| {
        f64::from(matrix.matchups(own, other)) * 100.0 * matrix.equity(own, other).unwrap_or(0.0)
    });
    let mut totals = Vec::new();
    for (at, opponent) in ranges.iter().enumerate() {
        let by_class =
            [&dealt, &won].map(|rows| Vec::from_iter(rows.iter().map(|it| dot(it, opponent))));
        let others =
            (1..=OPPONENTS).map(|step| &ranges[at / RANGES * RANGES + (at + step) % RANGES]);
        totals.extend(others.map(|own| by_class.each_ref().map(|it| dot(own, it))));
    }
    totals
}

fn mean(flops: &[Flop], of: impl Fn(usize) -> f64) -> f64 {
    flops.iter().enumerate().map(|(at, flop)| f64::from(flop.weight) * of(at)).sum::<f64>()
        / 22_100.0
}

/// Takes out the direction in which the measures vary most, by power iteration, and gives each flop's
/// place along it.
fn take_component(flops: &[Flop], measures: &mut Measures) -> Vec<f64> {
    let mut direction = measures[900].clone();
    for _ in 0..12 {
        let mut next = vec![0.0; direction.len()];
        for (flop, row) in flops.iter().zip(&*measures) {
            let along = f64::from(flop.weight) * dot(row, &direction);
            next.iter_mut().zip(row).for_each(|(sum, measure)| *sum += along * measure);
        }
        let length = dot(&next, &next).sqrt();
        direction = next.iter().map(|it| it / length).collect();
    }
    let take = |row: &mut Vec<f64>| {
        let along = dot(row, &direction);
        row.iter_mut().zip(&direction).for_each(|(measure, part)| *measure -= along * part);
        along
    };
    measures.iter_mut().map(take).collect()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let (flops, mut rng) = (isomorphism::flops(), fastrand::Rng::with_seed(1755));
    // The second half of the ranges is only for the check.
    let ranges: Vec<_> = (0..2 * RANGES).map(|_| random_range(&mut rng)).collect();
    let totals: Vec<_> = flops.par_iter().map(|flop| totals(flop, &ranges)).collect();
    let (pairs, mut measures) = (RANGES * OPPONENTS, vec![Vec::new(); flops.len()]);
    let means = |pair: usize| [0, 1].map(|part| mean(&flops, |at| totals[at][pair][part]));
    for pair in 0..pairs {
        let [dealt, won] = means(pair);
        for (row, totals) in measures.iter_mut().zip(&totals) {
            row.push((totals[pair][1] - totals[pair][0] * won / dealt) / dealt);
        }
    }
    for texture in Texture::ALL {
        let has = |at: usize| f64::from(u8::from(texture.describes(flops[at].cards)));
        let share = mean(&flops, has);
        measures
            .iter_mut()
            .enumerate()
            .for_each(|(at, row)| row.push(TEXTURE_WEIGHT * (has(at) - share)));
    }

    let mut file = Vec::new();
    for _ in 0..COMPONENTS {
        let places = take_component(&flops, &mut measures);
        let unit = places.iter().fold(0.0, |most, place| place.abs().max(most)) / 127.0;
        file.extend(((unit / (pairs as f64).sqrt()) as f32).to_le_bytes());
        file.extend(places.iter().map(|place| (place / unit).round() as i8 as u8));
    }
    std::fs::write("data/flop-measures.bin", file)?;
    println!(
        "variance left out: {:.3}",
        mean(&flops, |at| dot(&measures[at], &measures[at])) / pairs as f64
    );

    for size in [10, 25, 50, 100, 200] {
        let place = |flop: &flops::WeightedFlop| flops.iter().position(|it| it.cards == flop.cards);
        let subset: Vec<_> =
            flops::subset(size)?.iter().filter_map(|it| Some((place(it)?, it.weight))).collect();
        let error = |pair: usize| {
            let sum = |part: usize| {
                subset.iter().map(|&(at, it)| it * totals[at][pair][part]).sum::<f64>()
            };
            let [dealt, won] = means(pair);
            (sum(1) / sum(0) - won / dealt).abs()
        };
        let errors: Vec<f64> = (pairs..2 * pairs).map(error).collect();
        let (typical, worst) = (
            (dot(&errors, &errors) / pairs as f64).sqrt(),
            errors.iter().copied().fold(0.0, f64::max),
        );
        println!("{size} flops: {typical:.3} points (root mean square), and at worst {worst:.3}");
        let over = [0.3, 0.5].map(|bound| errors.iter().filter(|&&error| error > bound).count());
        println!("  of {pairs}, over 0.3 and over 0.5: {over:?}");
    }
    Ok(())
}

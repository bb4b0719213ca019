//! The Rust side of the bindings' array calls. Their benchmarks read this output.

use std::hint::black_box;
use std::ops::ControlFlow::Continue;

use riverrank::equity::{AllCombos, Spot};
use riverrank::isomorphism::Indexer;
use riverrank::range::Range;
use riverrank::{
    Card, CardRows, CardSet, Strength, evaluate_batch, evaluate_batch_on_board, omaha,
};

use crate::race::best_times;
use crate::work;

fn time<T>(name: &str, mut work: impl FnMut() -> T) {
    let seconds = best_times(&mut [("", &mut || drop(black_box(work())))])[0];
    println!("  {name:<44}{:>12.5} ms", seconds * 1e3);
}

pub fn run() {
    let cards = |text: &str| text.parse::<CardSet>().unwrap();
    let mut strengths = vec![Strength::MIN; work::RANDOM_HANDS];
    let hands = work::random_hands::<7>();
    time("7-card hands", || evaluate_batch(&hands, &mut strengths).unwrap());
    assert!(strengths == work::by_pattern(&hands));

    // The board is the five lowest cards.
    let (holes, board) = (work::random_hands_from(5), Card::ALL[..5].iter().copied().collect());
    time("hands on one river", || evaluate_batch_on_board(&holes, board, &mut strengths).unwrap());
    let (holes, boards) = work::holes_and_boards(&work::random_hands());
    time("Omaha hands", || omaha::evaluate_batch(&holes, &boards, &mut strengths).unwrap());

    let indexer = Indexer::new(&[2, 3, 1, 1]).unwrap();
    let index = || hands.iter().map(|hand| indexer.index(hand).unwrap()).collect::<Vec<_>>();
    time("hands indexed", index);
    let classes = index();
    time("classes back to hands", || {
        classes.iter().for_each(|&class| drop(black_box(indexer.hand(class))))
    });

    let numbers = |at: std::ops::Range<usize>| -> Vec<u8> {
        hands[..20_000].iter().flat_map(|it| &it[at.clone()]).map(|card| card.index()).collect()
    };
    let (holes, flops) = (numbers(0..4), numbers(4..7));
    let (holes, flops) =
        (CardRows { numbers: &holes, width: 2 }, CardRows { numbers: &flops, width: 3 });
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    let nobody = Spot::new([CardSet::EMPTY; 0]);
    time("equities of two hands on a flop", || {
        pool.install(|| nobody.calculate_rows(holes, 2, flops, &|_| Continue(())).unwrap())
    });

    let weights: Vec<f64> = (0..Range::COMBO_COUNT).map(|at| (1 + at * 37 % 101) as f64).collect();
    let opponent = Range::from_weights(&weights).unwrap();
    let on = |board| AllCombos::new().board(cards(board));
    for (street, board) in [("river", "Kh7h2c9h4s"), ("turn", "Kh7h2c9h"), ("flop", "Kh7h2c")] {
        time(&format!("combo equities on a {street}"), || on(board).equities(&opponent).unwrap());
    }
    time("hand strengths on a flop", || on("Kh7h2c").hand_strengths(10).unwrap());
    time("the matrix on a turn", || on("Kh7h2c9h").matrix().unwrap());
    time("the matrix of classes", || AllCombos::new().class_matrix().unwrap());
}

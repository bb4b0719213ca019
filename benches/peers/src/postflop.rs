//! The postflop solver against `native-solver`, and against itself on more threads and more nodes.

use std::ops::ControlFlow;
use std::time::Instant;

use native_solver as native;
use riverrank::postflop::{Solver, Spot};
use riverrank::{Card, CardSet};

use crate::race::race;
use crate::work::on_threads;

/// The share of the pot to solve to.
const TARGET: f64 = 0.001;

const CALLER: &str = "99-22,AJs-A2s,KJs-K2s,Q2s+,J4s+,T6s+,96s+,85s+,74s+,63s+,53s+,43s,AJo-A2o,K8o+,Q9o+,J9o+,T8o+,98o,87o,76o";
const OPENER: &str =
    "22+,A2s+,K2s+,Q4s+,J6s+,T6s+,96s+,85s+,75s+,64s+,54s,A4o+,K8o+,Q9o+,J9o+,T8o+,98o";
const THREE_BETTOR: &str =
    "TT+,99:0.5,ATs+,A5s-A4s,KTs+,QJs,JTs:0.5,76s:0.25,65s:0.25,AQo+,KQo:0.5";
const THREE_BET_CALLER: &str = "AA:0.25,QQ:0.5,JJ-55,AQs-ATs,A5s:0.5,KTs+,QTs+,JTs,T9s,98s:0.75,87s:0.5,76s:0.5,AKo:0.25,AQo:0.75";

/// The peer has one list of shares of the pot for both bets and raises.
fn single_raised(board: &str, stack: u32, percentages: &[u32]) -> Spot {
    let (oop, ip) = (CALLER.parse().unwrap(), OPENER.parse().unwrap());
    let mut spot = Spot::new(oop, ip, board.parse().unwrap(), 550, stack);
    let sizes: Vec<String> = percentages.iter().map(|percent| format!("{percent}%")).collect();
    spot.bets = vec![sizes.join(",").parse().unwrap()];
    spot.raises.clone_from(&spot.bets);
    spot
}

fn trainer(spot: &Spot, percentages: &[u32]) -> native::Trainer {
    let card = |card: Card| card.to_string().parse::<native::Card>().unwrap();
    let cards = |set: CardSet| set.iter().map(card).collect::<Vec<_>>();
    let chips =
        |amount: riverrank::betting::Chips| native::Chips::from_f64(amount.to_f64()).unwrap();
    let config = native::GameConfig::new(cards(spot.board), chips(spot.pot), chips(spot.stacks[0]))
        .with_bet_sizes(percentages.iter().map(|&it| f64::from(it) / 100.0).collect::<Vec<_>>())
        .with_max_raises(100)
        .with_suit_isomorphism(true);
    let ranges = spot.ranges.each_ref().map(|range| {
        let combo = |(combo, weight)| native::Combo::new(cards(combo)[0], cards(combo)[1], weight);
        range.without_cards(spot.board).combos().map(combo).collect()
    });
    let options = native::TrainerOptions {
        algorithm: native::SolverAlgorithm::Dcfr,
        schedule: native::UpdateSchedule::Alternating,
        ..Default::default()
    };
    native::Trainer::new(native::build_tree(&config).unwrap(), ranges, options).unwrap()
}

fn solve(spot: &Spot) -> (Solver, u32) {
    let mut solver = Solver::new(spot.clone(), u64::MAX).unwrap();
    let status = solver.solve(TARGET);
    assert!(status.exploitability <= TARGET * spot.pot.to_f64());
    (solver, status.iterations)
}

/// Our time includes measuring the exploitability. The peer is told how many iterations it needs.
fn race_spot(board: &str, stack: u32, percentages: &[u32]) {
    let spot = single_raised(board, stack, percentages);
    let (mut peer, mut needed) = (trainer(&spot, percentages), 0);
    while peer.exploitability().total > TARGET * spot.pot.to_f64() {
        peer.train(10);
        needed += 10;
    }
    let (solver, iterations) = solve(&spot);
    // The peer's values count from an even split of the pot.
    let ([low, high], half) = (solver.status().bracket.unwrap(), spot.pot.to_f64() / 2.0);
    let theirs = peer.exploitability();
    assert!(low <= half + theirs.oop && half - theirs.ip <= high, "{low} {high} {theirs:?}");
    race(
        &format!("{board} to 0.1% of the pot"),
        &mut [
            (&format!("riverrank, {iterations} iterations"), &mut || drop(solve(&spot))),
            (&format!("native-solver, {needed} iterations"), &mut || {
                trainer(&spot, percentages).train(needed);
            }),
        ],
    );
}

fn time_flop() {
    let (oop, ip) = (THREE_BETTOR.parse().unwrap(), THREE_BET_CALLER.parse().unwrap());
    let mut spot = Spot::new(oop, ip, "Qs9h5h".parse().unwrap(), 220, 890);
    spot.bets = vec!["66%".parse().unwrap()];
    println!("Qs9h5h to 0.1% of the pot");
    let mut first = None;
    for threads in [1, 2] {
        let started = Instant::now();
        let (solver, iterations) = on_threads(threads, || solve(&spot));
        let (seconds, bits) =
            (started.elapsed().as_secs_f64(), if solver.is_16_bit() { 16 } else { 32 });
        let name = format!(
            "threads {threads}, {bits}-bit, {} MB, {iterations} iterations",
            solver.memory() / 1_000_000
        );
        println!(
            "  {name:<44}{:>12.3} ms{:>10.2}×",
            seconds * 1e3,
            *first.get_or_insert(seconds) / seconds
        );
    }
}

/// The same ranges on trees that grow about tenfold. The tables' memory measures the tree.
fn time_growth() {
    println!("an iteration on a turn, as the tree grows");
    for percentages in [&[66][..], &[40, 100], &[25, 50, 100]] {
        let mut solver =
            Solver::new(single_raised("Ks9h5d3c", 4750, percentages), u64::MAX).unwrap();
        let (mut last, mut best) = (Instant::now(), f64::INFINITY);
        solver.solve_with(0.0, 16, |update| {
            if update.iterations > 0 {
                best = best.min(last.elapsed().as_secs_f64());
            }
            last = Instant::now();
            ControlFlow::Continue(())
        });
        let megabytes = solver.memory() as f64 / 1e6;
        let name = format!("sizes {percentages:?}, {megabytes:.0} MB");
        println!("  {name:<44}{:>12.3} ms{:>10.3} ms/MB", best * 1e3, best * 1e3 / megabytes);
    }
}

pub fn run() {
    race_spot("Ks9h5d3c2s", 9750, &[33, 75, 150]);
    race_spot("Ks9h5d3c", 4750, &[66]);
    time_flop();
    time_growth();
}

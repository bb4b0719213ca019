//! Equity against `pokers`. Each side's time includes reading the ranges.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Instant;

use crate::race::{best_times, race};
use crate::work::{self, EquityCase};

fn by_pokers(case: &EquityCase) -> pokers::SimulationResults {
    let [board, dead] = [case.board, case.dead].map(pokers::get_card_mask);
    let ranges =
        pokers::HandRange::from_strings(case.players.iter().map(|text| text.to_string()).collect());
    pokers::exact_equity(&ranges, board, dead, 1, Arc::default(), |_| ()).unwrap()
}

/// Returns the time that `pokers` took.
fn race_exact(case: &EquityCase) -> f64 {
    let ours = case.run().players[0].equity;
    let title =
        format!("equity {}: {} {} {}", case.name, case.players.join(" v "), case.board, case.dead);
    race(
        title.trim(),
        &mut [
            ("riverrank", &mut || drop(case.run())),
            ("pokers", &mut || assert!((by_pokers(case).equities[0] - ours).abs() < 1e-9)),
        ],
    )[1]
}

/// The weighted ranges are other people's files, so they are timed only where those are at hand.
fn weighted_files() -> Option<[String; 2]> {
    let folder = std::path::PathBuf::from(std::env::var_os("RIVERRANK_CORPUS")?);
    Some(
        ["pio-open.txt", "pio-three-bet.txt"]
            .map(|name| std::fs::read_to_string(folder.join("ranges").join(name)).unwrap()),
    )
}

pub fn run() {
    let (everything, raced) = work::EQUITY_CASES.split_last().unwrap();
    let pokers_on_b = raced.iter().map(race_exact).collect::<Vec<f64>>()[1];
    let against_b = |name: &str, time: f64| {
        println!("  {name:<44}{:>12.3} ms{:>10.2}×", time * 1e3, pokers_on_b / time)
    };

    println!("against the time that pokers takes for case B");
    let on_two_threads = &mut || drop(work::on_threads(2, || everything.run()));
    let times = best_times(&mut [("", &mut || drop(everything.run())), ("", on_two_threads)]);
    against_b("F: random v random", times[0]);
    against_b(&format!("F on two threads ({:.2}× one)", times[0] / times[1]), times[1]);
    match weighted_files() {
        Some(ranges) => {
            let spot = riverrank::equity::Spot::new(ranges);
            against_b(
                "two weighted ranges",
                best_times(&mut [("", &mut || assert!(spot.calculate().unwrap().exact))])[0],
            );
        }
        None => println!("  two weighted ranges: set RIVERRANK_CORPUS to time them"),
    }
}

pub fn run_sampled() {
    for players in [2, 6] {
        let ranges = pokers::HandRange::from_strings(vec!["random".into(); players]);
        let mut theirs = 0f64;
        let mut by_pokers = || {
            let start = Instant::now();
            // It can stop far short of the error asked for, so it is asked for none, and stopped.
            let stop = Arc::new(AtomicBool::new(false));
            let watch = |_| stop.store(start.elapsed().as_secs_f64() > 0.25, Ordering::Relaxed);
            let result =
                pokers::approx_equity(&ranges, 0, 0, 1, 1e-9, stop.clone(), watch).unwrap();
            theirs = theirs.max(result.eval_count as f64 / start.elapsed().as_secs_f64());
            assert!((result.equities[0] - 1.0 / players as f64).abs() < 0.01);
        };
        let times = best_times(&mut [
            ("", &mut || work::sample_random_hands(players)),
            ("", &mut by_pokers),
        ]);
        let ours = work::SAMPLES as f64 / times[0];
        println!("sampled deals a second, {players} random hands");
        println!(
            "  {:<44}{:>12.1} M\n  {:<44}{:>12.1} M {:>10.2}×",
            "riverrank",
            ours / 1e6,
            "pokers",
            theirs / 1e6,
            ours / theirs
        );
    }
}

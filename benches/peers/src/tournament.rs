//! Prize equity, and push or fold.

use riverrank::push_fold::Spot;
use riverrank::tournament::Tournament;

use crate::{race, solver};

pub fn run() {
    let stacks: Vec<f64> = (0..1000).map(|at| f64::from(2000 + at * at % 997 * 90 + at)).collect();
    let field = Tournament::new((1..=150).map(|place| 10_000.0 / f64::from(place)));
    let icm = &mut || {
        let sum: f64 = field.equities(&stacks).unwrap().iter().sum();
        assert!((sum / field.pool(stacks.len()) - 1.0).abs() < 1e-9);
    };
    let times = race::best_times(&mut [("", &mut solver::count_showdowns), ("", icm)]);
    println!("in units of pokers' {:.3} ms for AhKh against QsQd", times[0] * 1e3);
    race::in_units("prize equity of 1,000 players, 150 paid", times[1], times[0]);

    let stacks = [8.0, 15.0, 6.0, 22.0, 11.0, 9.0, 13.0, 18.0, 10.0];
    for (seats, has_prizes) in [(6, false), (6, true), (9, false), (9, true)] {
        let mut spot = Spot::new(stacks[..seats].iter().copied());
        spot.ante = 0.125;
        spot.tournament = has_prizes.then(|| Tournament::new([50.0, 30.0, 20.0]));
        let solve = &mut || {
            let solution = spot.solve().unwrap();
            assert!(solution.gain_bound.iter().all(|&gain| gain <= solution.target));
        };
        let seconds = race::best_times(&mut [("", solve)])[0];
        let name = format!(
            "push or fold, {seats} seats, for {}",
            if has_prizes { "prizes" } else { "chips" }
        );
        race::in_units(&name, seconds, times[0]);
    }
}

//! A whole table before the flop.

use riverrank::preflop::Spot;

use crate::{race, solver};

pub fn run() {
    let unit = race::best_times(&mut [("", &mut solver::count_showdowns)])[0];
    println!("in units of pokers' {:.3} ms for AhKh against QsQd", unit * 1e3);
    for (seats, target) in [(6, 0.01), (6, Spot::new([]).target), (9, 0.01)] {
        let mut spot = Spot::new(vec![100.0; seats]);
        (spot.rake, spot.rake_cap, spot.target) = (0.05, Some(1.5), target);
        let solve = &mut || assert!(spot.solve().unwrap().gain.iter().all(|&gain| gain <= target));
        let seconds = race::best_times(&mut [("", solve)])[0];
        race::in_units(&format!("{seats} seats, to a gain of {target}"), seconds, unit);
    }
}

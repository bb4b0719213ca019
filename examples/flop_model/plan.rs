//! Chooses the match-ups: a table and a line, at random.

use riverrank::Error;
use riverrank::preflop::{Flop, Spot};

/// Each line, for the first player in and the second. Twelve match-ups in a row have one of each.
const LINES: [&str; 12] = [
    "FIRST raise, BB call",
    "FIRST raise, SECOND raise, FIRST call",
    "BTN raise, BB call",
    "SB call",
    "FIRST raise, BB raise, FIRST call",
    "FIRST raise, SECOND call",
    "FIRST raise, SECOND raise, FIRST raise, SECOND call",
    "SB raise, BB call",
    "FIRST raise, BB call",
    "FIRST raise, SECOND raise, FIRST call",
    "SB call, BB raise, SB call",
    "FIRST raise, SECOND call",
];

const STACKS: [f64; 13] = [12., 20., 25., 30., 40., 50., 70., 100., 100., 100., 100., 175., 300.];

/// A narrower range is of a line that is hardly played.
const FEWEST_COMBOS: f64 = 20.0;

/// The match-up with this number, and its name.
pub fn match_up(number: usize) -> Result<(String, Flop), Error> {
    let mut rng = fastrand::Rng::with_seed(number as u64);
    loop {
        let (players, stack) = ([2, 6, 6, 6, 6][rng.usize(..5)], STACKS[rng.usize(..STACKS.len())]);
        let mut spot = Spot::new(vec![stack; players]);
        match rng.usize(..3) {
            0 => spot.big_blind_ante = 1.0,
            1 if stack >= 40.0 => {
                (spot.rake, spot.rake_cap) = (0.05, Some([1.5, 3.0, 6.0][rng.usize(..3)]))
            }
            _ => {}
        }
        spot.target = 0.01;
        let (solution, names) = (spot.solve()?, spot.names());
        for _ in 0..8 {
            let first = rng.usize(..players - 1);
            let second = &names[rng.usize(first + 1..players)];
            let line = LINES[number % LINES.len()]
                .replace("FIRST", &names[first])
                .replace("SECOND", second);
            let flop = solution.flop(&line.parse()?).ok();
            if let Some(flop) =
                flop.filter(|it| it.ranges.iter().all(|it| it.total_weight() >= FEWEST_COMBOS))
            {
                return Ok((format!("{}: {line}", spot.describe()), flop));
            }
        }
    }
}

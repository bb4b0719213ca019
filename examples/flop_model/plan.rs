//! Chooses the match-ups: a table and a line, at random.

use rayon::prelude::*;
use riverrank::Error;
use riverrank::preflop::{Flop, Solution, Spot};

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

/// A table of this stack.
fn table(stack: f64, rng: &mut fastrand::Rng) -> Result<Solution, Error> {
    let mut spot = Spot::new(vec![stack; [2, 6, 6, 6, 6][rng.usize(..5)]]);
    match rng.usize(..3) {
        0 => spot.big_blind_ante = 1.0,
        1 if stack >= 40.0 => {
            (spot.rake, spot.rake_cap) = (0.05, Some([1.5, 3.0, 6.0][rng.usize(..3)]))
        }
        _ => {}
    }
    spot.target = 0.01;
    spot.solve()
}

/// A line between two seats that play it, if some do, and its name.
fn line(table: &Solution, line: &str, rng: &mut fastrand::Rng) -> Option<(String, Flop)> {
    let names = table.spot().names();
    (0..8).find_map(|_| {
        let first = rng.usize(..names.len() - 1);
        let line = line
            .replace("FIRST", &names[first])
            .replace("SECOND", &names[rng.usize(first + 1..names.len())]);
        let flop = table.flop(&line.parse().ok()?).ok()?;
        let is_played = flop.ranges.iter().all(|range| range.total_weight() >= FEWEST_COMBOS);
        is_played.then(|| (format!("{}: {line}", table.spot().describe()), flop))
    })
}

/// The match-up with this number.
pub fn match_up(number: usize) -> Result<(String, Flop), Error> {
    let mut rng = fastrand::Rng::with_seed(number as u64);
    loop {
        let table = table(STACKS[rng.usize(..STACKS.len())], &mut rng)?;
        if let Some(found) = line(&table, LINES[number % LINES.len()], &mut rng) {
            return Ok(found);
        }
    }
}

/// Every line at two tables of each stack.
pub fn every_line() -> Result<Vec<(String, Flop)>, Error> {
    let at_table = |number: usize| {
        let mut rng = fastrand::Rng::with_seed(!(number as u64));
        let table = table(STACKS[number % STACKS.len()], &mut rng)?;
        Ok(Vec::from_iter(LINES.iter().filter_map(|it| line(&table, it, &mut rng))))
    };
    let tables: Vec<_> =
        (0..2 * STACKS.len()).into_par_iter().map(at_table).collect::<Result<_, Error>>()?;
    Ok(tables.concat())
}

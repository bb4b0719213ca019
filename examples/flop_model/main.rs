//! Makes `data/flop-model.txt`, the coefficients with which `preflop` values a flop.
//!
//! `cargo run --release --example flop_model -- N` solves match-ups until `solves.jsonl` has N of them, fits the
//! coefficients, and prints their errors. It may be stopped and started again. A match-up takes two cores about
//! half a minute, or if it is held out two minutes.
//!
//! Solved match-ups are few, so the fit also has some hundreds with no solves, whose EVs are only those that
//! `control.rs` predicts from the solves.
//!
//! Those, and any new match-ups, get their ranges from `preflop`, with the coefficients that are built in. So to train from
//! nothing, empty both files, and run this with 24, 48, 72 and then 96.

mod control;
mod fit;
mod least_squares;
mod plan;
mod solves;

use std::fs;
use std::io::Write;
use std::ops::Range;

use riverrank::preflop::flop_model::FlopModel;
use solves::MatchUp;

const SOLVES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples/flop_model/solves.jsonl");
const COEFFICIENTS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/data/flop-model.txt");

/// Nothing is fitted to these match-ups. They have more flops, to measure the error closely.
const HELD_OUT: Range<usize> = 72..84;
const FLOPS: usize = 3;
const HELD_OUT_FLOPS: usize = 14;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let wanted = std::env::args().nth(1).map_or(Ok(0), |text| text.parse())?;
    let mut file = fs::OpenOptions::new().create(true).append(true).open(SOLVES)?;
    let text = fs::read_to_string(SOLVES)?;
    let mut solved: Vec<MatchUp> =
        text.lines().map(serde_json::from_str).collect::<Result<_, _>>()?;
    for number in solved.len()..wanted {
        let ((name, start), is_held_out) = (plan::match_up(number)?, HELD_OUT.contains(&number));
        eprintln!("{number}: {name}");
        let flops = if is_held_out { HELD_OUT_FLOPS } else { FLOPS };
        let mut match_up = MatchUp::solve(name, &start, flops, number as u64)?;
        match_up.is_held_out = is_held_out;
        file.write_all((serde_json::to_string(&match_up)? + "\n").as_bytes())?;
        solved.push(match_up);
    }
    if solved.is_empty() {
        return Err("nothing is solved yet: give the number of match-ups to solve".into());
    }
    for (name, start) in plan::every_line()? {
        solved.push(MatchUp::solve(name, &start, 0, 0)?);
    }
    let estimates = control::estimates(&solved);
    let match_ups: Vec<fit::Measured> =
        solved.iter().zip(&estimates).map(fit::Measured::new).collect();
    let coefficients = fit::coefficients(&match_ups);
    fs::write(COEFFICIENTS, &coefficients)?;
    fit::print_errors(&match_ups, &FlopModel::new(&coefficients));
    Ok(())
}

//! `riverrank push-fold`

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use riverrank::push_fold::Equilibrium;
use riverrank::{picture, report::PushFoldReport, request};

use crate::args::Threads;
use crate::output::{Output, percent};
use crate::save::{Destination, Kind};
use crate::{grid, watch};

const EXAMPLES: &str = "\
Examples:
  riverrank push-fold --stack 10
  riverrank push-fold --stack 12 --ante 0.125 --svg chart.svg

The small blind goes all in or folds, and the big blind calls or folds.";

/// Find the heads-up equilibrium of all in or fold before the flop
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    #[command(flatten)]
    request: request::PushFold,
    /// Draw the two grids
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    threads: Threads,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, out: &mut Output) -> Result<()> {
    let destination = |path| Destination::new(path, Kind::Svg, [] as [&Path; 0]);
    let svg = args.svg.as_deref().map(destination).transpose()?;
    args.threads.apply()?;
    let equilibrium = watch::labelled("Solving", |progress| args.request.run(progress))?;
    if let Some(svg) = svg {
        svg.write(picture::push_fold_grids(&equilibrium).as_bytes())?;
    }
    if args.json {
        return Ok(out.json(&PushFoldReport::new(&equilibrium))?);
    }
    let Equilibrium { stack, ante, value, exploitability, .. } = equilibrium;
    writeln!(
        out,
        "Stack {stack}, ante {ante}: the small blind's EV is {value:+.4} big blinds a hand."
    )?;
    writeln!(out, "Exploitability: {exploitability:.6} big blinds.")?;
    let titles = ["The small blind pushes", "The big blind calls with"];
    for (title, (range, share)) in titles.into_iter().zip(equilibrium.ranges()) {
        writeln!(out, "\n{title} {} of hands:", percent(share))?;
        grid::range(out, range)?;
        writeln!(out, "{range}")?;
    }
    Ok(())
}

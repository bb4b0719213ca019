//! `riverrank preflop`

pub mod start;
mod text;

use std::fs::File;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use riverrank::preflop::{Line, Lock, Solution, Spot};
use riverrank::report::{PreflopDecision, PreflopReport};
use riverrank::request::Preflop;
use riverrank::{Error, ErrorKind, picture};

use crate::args::Threads;
use crate::failure::Interrupted;
use crate::input::{self, Decoding};
use crate::output::{self, Output};
use crate::save::{Destination, Kind};
use crate::watch;

const EXAMPLES: &str = "\
Examples:
  riverrank preflop --players 6 --stack 100 --rake 5% --rake-cap 1.5 --save six.pre
  riverrank preflop --load six.pre --after \"BTN raise, BB\"
  riverrank preflop --load six.pre --lock \"BTN opens 70%\" --after \"BTN vs BB\"
  riverrank preflop --stacks 25,18,40,12 --big-blind-ante --prizes 50,30,20
  riverrank postflop --preflop \"BTN vs BB\" --board Ks7h2d

A pot that sees a flop is valued by a model, which is fitted to postflop solves.
Ctrl-C stops the solve, and still prints and saves the strategies so far.";

/// Solve the play before the flop, for 2 to 9 players
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    #[command(flatten)]
    table: Preflop,
    /// Fix a strategy, as in "BTN opens 60%" or "BTN raise, BB => call for QQ+". It can be repeated
    #[arg(long, value_name = "LOCK")]
    lock: Vec<Lock>,
    /// Stop when no seat can gain this many big blinds within the model, by default 0.002
    #[arg(long, value_name = "BB")]
    target: Option<f64>,
    /// Show the decision after these actions, as in "fold, raise, fold" or "HJ raise, BTN", or "" for the first
    #[arg(long, value_name = "LINE")]
    after: Option<Line>,
    /// Show the last decision of a line as it was really played, with any sizes, limps and cold calls, as in
    /// "CO raise to 2.2, BB call". It is solved from each point where it leaves the tree
    #[arg(long, value_name = "LINE", conflicts_with_all = ["after", "range", "svg", "save", "load", "lock", "target", "all"])]
    played: Option<Line>,
    /// Print only this seat's range, as range text: the hands that get to the end of --after, or else that open
    #[arg(long, value_name = "SEAT", conflicts_with = "json")]
    range: Option<String>,
    /// Draw the opening ranges, or the decision at --after
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Save the solution
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Start from a saved solution. With --lock, or a --target that it misses, its table is solved afresh
    #[arg(long, value_name = "FILE", conflicts_with = "Preflop")]
    load: Option<PathBuf>,
    #[command(flatten)]
    decoding: Decoding,
    #[command(flatten)]
    threads: Threads,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Put every decision that play can reach in the JSON
    #[arg(long, requires = "json", conflicts_with = "after")]
    all: bool,
}

pub fn run(mut args: Args, out: &mut Output) -> Result<()> {
    let Preflop { stacks, prizes, others, bounties, .. } = &mut args.table;
    let lists: Vec<_> = [stacks, prizes, others, bounties].into_iter().flatten().collect();
    let inputs = || lists.iter().filter_map(|list| input::file_in(&list.0));
    let destination = |path: &Option<PathBuf>, kind| {
        path.as_ref().map(|path| Destination::new(path, kind, inputs())).transpose()
    };
    let (svg, save) = (destination(&args.svg, Kind::Svg)?, destination(&args.save, Kind::Preflop)?);
    let is_one_file = svg.as_ref().zip(save.as_ref()).is_some_and(|(svg, save)| svg.is(save));
    ensure!(!is_one_file, "--svg and --save name one file: give each its own");
    args.decoding.read_amounts(lists)?;
    args.threads.apply()?;

    let loaded = args.load.as_deref().map(load).transpose()?;
    let mut spot = match &loaded {
        Some(solution) => solution.spot().clone(),
        None => output::noting(|notes| args.table.spot(notes))?,
    };
    spot.locks.extend(args.lock.iter().cloned());
    spot.target = args.target.unwrap_or(spot.target);
    if let Some(line) = &args.played {
        let decision = watch::labelled("Solving before the flop", |it| spot.played(line, it))?;
        return Ok(match args.json {
            true => out.json(&PreflopDecision::new(decision)),
            false => text::write_played(out, &spot, &decision),
        }?);
    }
    let seat = args.range.as_ref().map(|name| spot.seat(name).context("--range")).transpose()?;
    let meets_target = |it: &Solution| args.target.is_none_or(|target| it.meets(target));
    let (solution, is_worse) = match loaded {
        Some(solution) if args.lock.is_empty() && meets_target(&solution) => (solution, false),
        loaded => {
            if let Some(line) = &args.after {
                spot.check_line(line, seat.is_none() || svg.is_some())
                    .map_err(|error| about("--after", error))?;
            }
            let solution = solve(&spot)?;
            // A solve that was stopped may be worse than the file that it would replace.
            let is_same_file = args
                .load
                .iter()
                .zip(&args.save)
                .any(|it| same_file::is_same_file(it.0, it.1).unwrap_or(false));
            let most = |it: &Solution| it.gain.iter().copied().fold(0.0, f64::max);
            let is_worse = loaded.is_some_and(|it| most(&it) < most(&solution));
            let keeps_file = is_same_file && is_worse && solution.is_short_of_target;
            (solution, keeps_file)
        }
    };
    if is_worse {
        output::note("the file is left as it was, since its solution is the better one");
    }
    // Saving comes first and showing goes ahead regardless, so that neither can lose the other.
    let saved = save.filter(|_| !is_worse).map_or(Ok(()), |save| {
        watch::uninterrupted(|| save.write_with(|file| Ok(solution.save(file)?)))
    });
    saved.and(show(&args, &solution, seat, svg, out))?;
    if watch::catch_interrupt()() { Err(Interrupted.into()) } else { Ok(()) }
}

/// Names the flag of a line, unless the error is about the table.
fn about(flag: &'static str, error: Error) -> anyhow::Error {
    if error.field().is_some() { error.into() } else { anyhow::Error::from(error).context(flag) }
}

fn load(path: &Path) -> Result<Solution> {
    let file = File::open(path).map_err(|error| Error::unreadable(path.display(), &error))?;
    Solution::load(file).with_context(|| path.display().to_string())
}

fn solve(spot: &Spot) -> Result<Solution> {
    match watch::until_interrupted("Solving before the flop", |progress| spot.solve_with(progress))
    {
        Err(error) if *error.kind() == ErrorKind::Cancelled => Err(Interrupted.into()),
        solved => {
            Ok(solved.inspect(|solution| solution.note().iter().for_each(|it| output::note(it)))?)
        }
    }
}

fn show(
    args: &Args,
    solution: &Solution,
    seat: Option<usize>,
    svg: Option<Destination>,
    out: &mut Output,
) -> Result<()> {
    let at_line = |line: &Line| solution.decision(line).context("--after");
    let decisions = || {
        args.after
            .as_ref()
            .map_or_else(|| Ok(solution.openings()), |line| at_line(line).map(|it| vec![it]))
    };
    let drawn = svg.map_or(Ok(()), |svg| {
        svg.write(picture::preflop_charts(solution, &decisions()?).as_bytes())
    });
    match (seat, &args.after) {
        (Some(seat), Some(line)) => {
            writeln!(out, "{}", solution.range(line, seat).context("--after")?)?
        }
        (Some(seat), None) => {
            writeln!(out, "{}", solution.opening_range(seat).context("--range")?)?
        }
        (None, None) if args.json => {
            let first = solution.decision(&Line::default()).ok().filter(|_| !args.all);
            let all = args.all.then(|| solution.decisions()).into_iter().flatten();
            out.json(&PreflopReport::new(solution, first.into_iter().chain(all)))?;
        }
        (None, Some(line)) if args.json => {
            out.json(&PreflopReport::new(solution, [at_line(line)?]))?
        }
        (None, line) => text::write(out, solution, line.as_ref().map(at_line).transpose()?)?,
    }
    drawn
}

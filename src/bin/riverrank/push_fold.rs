//! `riverrank push-fold`

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use riverrank::push_fold::{Decision, Equilibrium, HandGains, Solution};
use riverrank::request::{PushFold, PushFoldAnswer};
use riverrank::{ErrorKind, picture};

use crate::args::Threads;
use crate::failure::Interrupted;
use crate::input::{self, Decoding};
use crate::output::{self, Output, decimals, fixed, how_often, percent, shorten};
use crate::save::{Destination, Kind};
use crate::table::Table;
use crate::{grid, watch};

const USAGE: &str = "\
riverrank push-fold --stacks LIST [OPTIONS]
       riverrank push-fold --stack BB [--ante BB]";

const EXAMPLES: &str = "\
Examples:
  riverrank push-fold --stacks 8,15,6,22,11,9 --ante 0.125 --prizes 50,30,20
  riverrank push-fold --stacks 12,10,15 --after \"fold, all in\"
  riverrank push-fold --stacks 12,10,15 --lock \"BB calls TT+,AQ+\"
  riverrank push-fold --stack 10 --svg charts.svg

Each player in turn goes all in or folds. Ctrl-C stops the solve, and still
prints the ranges so far.";

/// Find the ranges to push and to call with, for chips or for prizes
#[derive(clap::Args)]
#[command(override_usage = USAGE, after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    #[command(flatten)]
    request: PushFold,
    /// Draw the pushes and the calls of one push, or the decision at --after
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    decoding: Decoding,
    #[command(flatten)]
    threads: Threads,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(mut args: Args, out: &mut Output) -> Result<()> {
    let PushFold { stacks, prizes, others, bounties, .. } = &mut args.request;
    let lists: Vec<_> = [stacks, prizes, others, bounties].into_iter().flatten().collect();
    let inputs = lists.iter().filter_map(|list| input::file_in(&list.0));
    let svg = args.svg.as_ref().map(|it| Destination::new(it, Kind::Svg, inputs)).transpose()?;
    args.decoding.read_amounts(lists)?;
    args.threads.apply()?;
    let answer = output::noting(|notes| {
        watch::until_interrupted("Solving", |progress| args.request.run(notes, progress))
    });
    let answer = match answer {
        Err(error) if *error.kind() == ErrorKind::Cancelled => return Err(Interrupted.into()),
        answer => answer?,
    };
    let drawn = svg.map_or(Ok(()), |svg| {
        let picture = match &answer {
            PushFoldAnswer::HeadsUp(equilibrium) => picture::push_fold_grids(equilibrium),
            PushFoldAnswer::Table(solution, hands) => {
                picture::push_fold_charts(solution, hands.as_ref().map(|it| &it.decision))
            }
        };
        svg.write(picture.as_bytes())
    });
    match &answer {
        _ if args.json => out.json(&answer)?,
        PushFoldAnswer::HeadsUp(equilibrium) => write_heads_up(out, equilibrium)?,
        PushFoldAnswer::Table(solution, hands) => {
            match hands {
                Some(hands) => write_decision(out, solution, hands)?,
                None => write_ranges(out, solution)?,
            }
            write_values(out, solution)?;
        }
    }
    if watch::catch_interrupt()() { Err(Interrupted.into()) } else { drawn }
}

fn write_heads_up(out: &mut Output, equilibrium: &Equilibrium) -> io::Result<()> {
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

fn range_text(decision: &Decision) -> String {
    if decision.range.is_empty() { "nothing".into() } else { decision.range.to_string() }
}

fn write_ranges(out: &mut Output, solution: &Solution) -> io::Result<()> {
    let mut table = Table::new("<><");
    let groups = (0..solution.ev.len()).map(|pusher| vec![pusher]);
    for against in [Vec::new()].into_iter().chain(groups) {
        let mut decisions = solution.decisions.iter().filter(|it| it.against == against).peekable();
        let is_used = decisions.peek().is_some();
        for decision in decisions {
            let share = format!("{:.1}%", 100.0 * decision.share);
            table.row([decision.describe(solution.spot()), share, range_text(decision)]);
        }
        is_used.then(|| table.row([""]));
    }
    table.write(out)?;
    if let Some(overcall) = solution.decisions.iter().find(|it| it.against.len() > 1) {
        let line = overcall.after.join(", ");
        writeln!(out, "For a call of two or more, give its line, as in --after \"{line}\".\n")?;
    }
    Ok(())
}

fn write_decision(out: &mut Output, solution: &Solution, hands: &HandGains) -> io::Result<()> {
    let (decision, spot) = (&hands.decision, solution.spot());
    let (who, share) = (decision.describe(spot), 100.0 * decision.share);
    writeln!(out, "{who} with {share:.1}% of hands: {}\n", range_text(decision))?;
    let unit = if spot.tournament.is_some() { "prize equity" } else { "big blinds" };
    writeln!(out, "What each hand gains over folding, in {unit}:")?;
    grid::gains(out, &hands.gains, solution.target)?;
    let reached = how_often(hands.probability);
    write!(out, "\nPlay gets here {reached}.")?;
    if solution.ev_error > 0.0 {
        let error = fixed(hands.error, decimals(hands.error).saturating_sub(3));
        write!(out, " The standard error of a hand's gain is at most {error}.")?;
        let misplaced = riverrank::text::joined(hands.misplaced(), ",");
        if !misplaced.is_empty() {
            write!(
                out,
                "\nThe grid is measured more closely than the range: trust it for {misplaced}."
            )?;
        }
    }
    writeln!(out, "\n")
}

fn write_values(out: &mut Output, solution: &Solution) -> io::Result<()> {
    let (spot, decimals) = (solution.spot(), decimals(solution.target).saturating_sub(3));
    let mut table = Table::new("<>>>");
    table.row([
        "Seat",
        "Stack",
        if spot.tournament.is_some() { "Prize equity" } else { "EV" },
        "Could gain",
    ]);
    for (seat, name) in spot.names().into_iter().enumerate() {
        let [low, high] =
            [&solution.gain, &solution.gain_bound].map(|it| fixed(it[seat], decimals));
        let gain = if low == high { low } else { format!("{low} to {high}") };
        table.row([name, spot.stacks[seat].to_string(), fixed(solution.ev[seat], decimals), gain]);
    }
    table.write(out)?;
    writeln!(out, "\n{}.", spot.describe())?;
    for (seat, name) in spot.names().into_iter().enumerate() {
        if solution.decisions.iter().all(|it| it.to_act != seat) {
            writeln!(
                out,
                "{name} has no decision: once the antes and blinds are in, it has nothing to call or to bet."
            )?;
        }
    }
    if solution.ev_error > 0.0 {
        let error = fixed(solution.ev_error, decimals);
        writeln!(
            out,
            "The figures are from random deals. An EV's standard error is at most {error}."
        )?;
    }
    spot.locks
        .iter()
        .try_for_each(|lock| writeln!(out, "Locked: {}", shorten(&lock.to_string(), 140)))
}

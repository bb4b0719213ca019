//! `riverrank solve`

use std::io::Write;

use anyhow::Result;
use riverrank::report::SolveReport;
use riverrank::request::{Cards, Solve};
use riverrank::solver::{Action, ActionValue, Decision, Showdown};
use riverrank::{Fraction, text::joined};

use crate::args::Threads;
use crate::output::{Output, decimal, grouped, percent, readable};
use crate::table::Table;
use crate::{grid, watch};

const EXAMPLES: &str = "\
Examples:
  riverrank solve AcQd KhJh --ante 10 --stack 10
  riverrank solve AhKh QsQd --ante 10 --stack 50 --betting pot-limit
  riverrank solve AhKh QsQd --ante 10 --stack 50 --after \"check, bet 20\"

Values are the chips that Alice expects to end with, whoever is to act. Of
equally good actions, the best is the first listed: check or call, then the
smallest bet or raise, then fold.";

/// With the rest of the output, this many rows of actions fill a screen of 24 lines.
const SCREEN_ROWS: usize = 11;

/// Solve face-up hold'em exactly: the value, and what to do
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    #[command(flatten)]
    request: Solve,
    /// List every action, however many screens that takes. JSON always does
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    threads: Threads,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, out: &mut Output) -> Result<()> {
    args.threads.apply()?;
    let report = watch::labelled("Solving", |progress| args.request.run(progress))?;
    if args.json {
        return Ok(out.json(&report)?);
    }
    write_question(out, &args.request, &report.after)?;
    write_answer(out, args, &report)?;
    write_actions(out, args, &report.decision)?;
    if args.request.by_card {
        write_by_card(out, args, &report)?;
    }
    Ok(())
}

/// What Alice wins or loses over the whole hand, her ante included, if she ends with `value`.
fn net(args: &Args, value: Fraction) -> f64 {
    decimal(value - i128::from(args.request.ante + args.request.stack))
}

fn write_question(out: &mut Output, request: &Solve, after: &[Action]) -> Result<()> {
    let Solve { alice, bob, board, dead, ante, stack, .. } = request;
    let named = |label, cards: &Cards| {
        if cards.0.is_empty() { String::new() } else { format!("{label}{cards}") }
    };
    let (board, dead, betting) =
        (named(" on ", board), named(", without ", dead), request.betting()?);
    writeln!(
        out,
        "Alice {alice} against Bob {bob}{board}{dead}: {betting}, ante {ante}, stack {stack}"
    )?;
    if !after.is_empty() {
        writeln!(out, "After {}", joined(after, ", "))?;
    }
    Ok(())
}

fn write_answer(out: &mut Output, args: &Args, report: &SolveReport) -> Result<()> {
    let decision = &report.decision;
    let outcome = |value: Fraction| {
        let result = match net(args, value) {
            0.0 => "she breaks even".into(),
            net if net > 0.0 => format!("a net win of {net:.3}"),
            net => format!("a net loss of {:.3}", -net),
        };
        format!("{} chips, {result}", readable(value))
    };
    let facing_a_bet = decision.actions[0].run.first == Action::Call;
    let passive = if facing_a_bet { "If called and checked down" } else { "If checked down" };
    let Showdown { wins, ties, losses, .. } = report.showdown;
    let boards = report.showdown.boards();
    let [wins, ties, losses] =
        [wins, ties, losses].map(|count| percent(count as f64 / boards as f64));

    let mut table = Table::new("<<");
    table.row([&format!("{}'s best action", decision.to_act), &decision.best.to_string()]);
    table.row(["Alice ends with", &outcome(decision.value)]);
    table.row([passive, &outcome(report.check_down_value)]);
    table.row([
        format!("On {} board{}", grouped(boards), if boards == 1 { "" } else { "s" }),
        format!("Alice wins {wins}, ties {ties}, loses {losses}"),
    ]);
    writeln!(out)?;
    Ok(table.write(out)?)
}

fn write_actions(out: &mut Output, args: &Args, decision: &Decision) -> Result<()> {
    let shown = if args.all { decision.actions.clone() } else { one_screen(decision) };
    let mut table = Table::new("<>>><");
    table.row([&format!("{}'s action", decision.to_act), "Alice ends with", "", "Her net"]);
    for &ActionValue { run, value, .. } in &shown {
        table.row([
            run.to_string(),
            value.to_string(),
            format!("{:.3}", decimal(value)),
            format!("{:+.3}", net(args, value)),
            if value == decision.value { "best" } else { "" }.into(),
        ]);
    }
    writeln!(out)?;
    table.write(out)?;
    if shown.len() < decision.actions.len() {
        let all = grouped(decision.actions.len() as u64);
        writeln!(out, "These are {} of {all} rows: --all shows the rest.", shown.len())?;
    }
    Ok(())
}

/// The check or call, the fold, the best action, and sizes evenly spaced from least to most.
fn one_screen(decision: &Decision) -> Vec<ActionValue> {
    let rows = decision.actions.len();
    if rows <= SCREEN_ROWS {
        return decision.actions.clone();
    }
    let gaps = SCREEN_ROWS - 4;
    let is_spaced = |row: usize| (0..=gaps).any(|step| row == 1 + step * (rows - 3) / gaps);
    let is_shown = |&(row, action): &(usize, &ActionValue)| {
        row == 0 || row == rows - 1 || action.run.first == decision.best || is_spaced(row)
    };
    decision.actions.iter().enumerate().filter(is_shown).map(|(_, &action)| action).collect()
}

fn write_by_card(out: &mut Output, args: &Args, report: &SolveReport) -> Result<()> {
    let sizes = report.by_card.iter().map(|&(_, value)| net(args, value).abs());
    let widest = sizes.fold(f64::MIN_POSITIVE, f64::max);
    writeln!(out, "\nAlice ends with, after each next card, if nobody bets or raises again now")?;
    Ok(grid::by_card(out, |card| {
        let &(_, value) = report.by_card.iter().find(|(other, _)| *other == card)?;
        Some((format!("{:.2}", decimal(value)), 0.5 + net(args, value) / widest / 2.0))
    })?)
}

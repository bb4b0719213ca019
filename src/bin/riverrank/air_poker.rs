//! `riverrank air-poker`

use std::io::Write;

use anyhow::Result;
use riverrank::report::TargetReport;
use riverrank::request::AirPoker;

use crate::output::Output;
use crate::table::Table;

const EXAMPLES: &str = "\
Examples:
  riverrank air-poker --mo 47,20 --larro 36,15
  riverrank air-poker --gone AsAhAdKs

Without targets it prints the best hand for every sum. An ace adds 1, and a
king 13. A-K-Q-J-T counts as a straight, of sum 47. That is our own choice: the
contest's published solution counts the ace only as 1.";

/// Find the best hand for a sum of face values, and whether Mo can force a win
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    request: AirPoker,
    /// Print JSON: one object for the targets, or one for each sum
    #[arg(long)]
    json: bool,
}

pub fn run(Args { request, json }: &Args, out: &mut Output) -> Result<()> {
    if request.mo.is_empty() {
        if *json {
            return Ok(request.every_sum().iter().try_for_each(|report| out.json(report))?);
        }
        let mut table = Table::new("><<");
        table.row(["Sum", "Cards", "Best hand"]);
        request.every_sum().into_iter().for_each(|report| table.row(cells(report)));
        return Ok(table.write(out)?);
    }
    let report = request.run();
    if *json {
        return Ok(out.json(&report)?);
    }
    let mut table = Table::new("<><<");
    table.row(["Player", "Target", "Cards", "Best hand"]);
    for (name, targets) in [("Mo", report.mo), ("Larro", report.larro)] {
        targets.into_iter().for_each(|it| table.row([name.into()].into_iter().chain(cells(it))));
    }
    table.write(out)?;
    let measure = if request.kickers { "strength" } else { "category" };
    let verdict = match report.winning_target {
        Some(target) => {
            format!("can force a win with {target}: by {measure}, it beats every target")
        }
        None => format!("cannot force a win: by {measure}, no target of his beats every one"),
    };
    Ok(writeln!(out, "\nMo {verdict} of Larro's.")?)
}

fn cells(TargetReport { target, best, description, .. }: TargetReport) -> [String; 3] {
    [
        target.to_string(),
        best.unwrap_or("-".into()),
        description.unwrap_or("no five cards reach it".into()),
    ]
}

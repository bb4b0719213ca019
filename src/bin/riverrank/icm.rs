//! `riverrank icm`

use std::io::Write;

use anyhow::Result;
use riverrank::report::IcmReport;
use riverrank::request::{Amounts, Icm};

use crate::args::Threads;
use crate::input::Decoding;
use crate::output::{self, Output, decimals, percent};
use crate::table::Table;

const EXAMPLES: &str = "\
Examples:
  riverrank icm 5000 3000 2000 --prizes 70,30
  riverrank icm 120k 85k 42.5k --prizes '$1,250.50 $800 $450' --bounties 100
  riverrank icm @stacks.txt --prizes @payouts.txt";

/// Find what each stack is worth in a tournament, by the independent chip model
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    /// Each player's chips, or @FILE
    #[arg(value_name = "STACK", required = true)]
    stacks: Vec<Amounts>,
    #[command(flatten)]
    request: Icm,
    #[command(flatten)]
    decoding: Decoding,
    #[command(flatten)]
    threads: Threads,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(mut args: Args, out: &mut Output) -> Result<()> {
    let Icm { stacks, prizes, others, bounties, .. } = &mut args.request;
    args.decoding
        .read_amounts(args.stacks.iter_mut().chain([prizes]).chain(others).chain(bounties))?;
    stacks.0 = args.stacks.into_iter().map(|it| it.0).collect::<Vec<_>>().join("; ");
    args.threads.apply()?;
    let report = output::noting(|notes| args.request.run(notes))?;
    if args.json {
        return Ok(out.json(&report)?);
    }
    let IcmReport { equities, chip_chop, stacks, pool, tournament, bubble_factors, .. } = report;
    let decimals = decimals(pool / stacks.len() as f64);
    let mut table = Table::new(">>>>>");
    table.row(["Player", "Stack", "Equity", "Of the pool", "Chip chop"]);
    for (at, stack) in stacks.iter().enumerate() {
        let [equity, chop] = [equities[at], chip_chop[at]].map(|it| format!("{it:.decimals$}"));
        table.row([
            (at + 1).to_string(),
            stack.to_string(),
            equity,
            percent(equities[at] / pool),
            chop,
        ]);
    }
    table.write(out)?;
    writeln!(out, "\nWith {tournament}.")?;
    let Some(factors) = bubble_factors.filter(|it| it.len() > 1) else { return Ok(()) };
    writeln!(
        out,
        "\nBubble factors: what a player risks in an all-in, for each 1 that they can gain.\n"
    )?;
    let mut table = Table::new(&">".repeat(factors.len() + 1));
    table.row(["Player".into()].into_iter().chain((1..=factors.len()).map(|it| format!("v {it}"))));
    for (player, row) in (1..).zip(factors) {
        let cells = row.into_iter().map(|it| it.map_or("-".into(), |it| format!("{it:.2}")));
        table.row([format!("{player}")].into_iter().chain(cells));
    }
    Ok(table.write(out)?)
}

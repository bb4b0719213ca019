//! `riverrank solve`

use std::io::Write;

use anyhow::Result;
use riverrank::solver::Spot;
use serde_json::json;

use crate::output::{Output, grouped, percent, ratio, readable};
use crate::table::Table;
use crate::{args, watch};

/// Solve face-up hold'em exactly
#[derive(clap::Args)]
#[command(after_help = "Example:\n  riverrank solve AcQd KhJh --ante 10 --stack 10")]
pub struct Args {
    /// Alice's two cards; she acts first in every round
    alice: String,
    /// Bob's two cards
    bob: String,
    /// The chips that each has put in the pot
    #[arg(long, value_name = "N", value_parser = args::whole::<u32>, allow_negative_numbers = true)]
    ante: u32,
    /// The chips that each has left
    #[arg(long, value_name = "N", value_parser = args::whole::<u32>, allow_negative_numbers = true)]
    stack: u32,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, out: &mut Output) -> Result<()> {
    let (alice, bob) =
        (args::cards("Alice's hand", &args.alice)?, args::cards("Bob's hand", &args.bob)?);
    let spot = Spot::new(alice, bob, args.ante, args.stack);
    let solution = watch::with_progress(|progress| spot.solve_with(progress))?;
    let showdown = solution.showdown();
    if args.json {
        let showdown =
            json!({"wins": showdown.wins, "ties": showdown.ties, "losses": showdown.losses});
        return Ok(out.json(&json!({"value": ratio(solution.value()), "showdown": showdown}))?);
    }
    writeln!(out, "Alice {alice} against Bob {bob}, ante {}, stack {}\n", args.ante, args.stack)?;
    writeln!(out, "Value for Alice  {}\n", readable(solution.value()))?;
    let mut table = Table::new("<>>");
    table.row(["Showdowns".into(), grouped(showdown.boards())]);
    for (name, count) in
        [("Alice wins", showdown.wins), ("Tie", showdown.ties), ("Bob wins", showdown.losses)]
    {
        table.row([name.into(), grouped(count), percent(count as f64 / showdown.boards() as f64)]);
    }
    Ok(table.write(out)?)
}

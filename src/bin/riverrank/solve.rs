//! `riverrank solve`

use std::io::Write;

use anyhow::{Context, Result, bail, ensure};
use riverrank::solver::{
    Action, ActionValue, Betting, Decision, Next, Position, Showdown, SolveError, Spot,
};
use riverrank::{CardSet, Fraction};
use serde_json::{Value, json};

use crate::args::{self, Threads};
use crate::output::{Output, decimal, grouped, percent, ratio, readable};
use crate::table::Table;
use crate::{grid, watch};

const EXAMPLES: &str = "\
Examples:
  riverrank solve AcQd KhJh --ante 10 --stack 10
  riverrank solve AhKh QsQd --ante 10 --stack 50 --board 2h7h9c --betting pot-limit
  riverrank solve AhKh QsQd --ante 10 --stack 50 --after \"check, bet 20\"

Values are the chips that Alice expects to end with, whoever is to act. Of equally good actions,
the best is the first listed: check or call, then the smallest bet or raise, then fold.";

/// Solve face-up hold'em exactly: the value, and what to do
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    /// Alice's two cards; she acts first in every round
    alice: String,
    /// Bob's two cards
    bob: String,
    /// The chips that each has put in the pot
    #[arg(long, value_name = "N", value_parser = args::whole::<u32>)]
    ante: u32,
    /// The chips that each has left: up to 50000, or 5000 in no-limit and pot-limit
    #[arg(long, value_name = "N", value_parser = args::whole::<u32>)]
    stack: u32,
    /// Start on this flop, turn or river
    #[arg(long, value_name = "CARDS")]
    board: Option<String>,
    /// Cards that cannot come
    #[arg(long, value_name = "CARDS")]
    dead: Option<String>,
    /// The betting structure
    #[arg(long, value_name = "STRUCTURE", default_value = "contest", value_parser = Betting::NAMES.to_vec())]
    betting: String,
    /// The smallest bet; in fixed-limit it doubles on the turn. Not for contest [default: 1]
    #[arg(long, value_name = "N", value_parser = args::whole::<u32>)]
    min_bet: Option<u32>,
    /// The most bets and raises in a fixed-limit round, from 1 to 100 [default: 4]
    #[arg(long, value_name = "N", value_parser = args::whole::<u32>)]
    cap: Option<u32>,
    /// Ask after these actions of the first round, as in "check, bet 20, raise to 50"
    #[arg(long, value_name = "ACTIONS")]
    after: Option<String>,
    /// On a flop or a turn, show the value after each next card
    #[arg(long)]
    by_card: bool,
    #[command(flatten)]
    threads: Threads,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    fn betting(&self) -> Result<Betting> {
        Betting::from_options(&self.betting, self.min_bet, self.cap).map_err(|error| {
            let flag = if error == SolveError::UnusedCap { "--cap" } else { "--min-bet" };
            anyhow::Error::new(error).context(flag)
        })
    }

    fn actions(&self) -> Result<Vec<Action>> {
        let texts = self.after.iter().flat_map(|text| text.split([',', ';']));
        texts
            .filter(|text| !text.trim().is_empty())
            .map(|text| text.parse().context("--after, in which commas part the actions"))
            .collect()
    }
}

pub fn run(args: &Args, out: &mut Output) -> Result<()> {
    let (alice, bob) =
        (args::cards("Alice's hand", &args.alice)?, args::cards("Bob's hand", &args.bob)?);
    let board = args::optional_cards("--board", args.board.as_deref())?;
    let dead = args::optional_cards("--dead", args.dead.as_deref())?;
    let (betting, actions) = (args.betting()?, args.actions()?);
    let spot =
        Spot::new(alice, bob, args.ante, args.stack).board(board).dead(dead).betting(betting);
    spot.check()?;
    ensure!(
        !args.by_card || matches!(board.len(), 3 | 4),
        "--by-card needs a --board of 3 or 4 cards"
    );
    args.threads.apply()?;
    let solution = watch::with_progress(|progress| spot.solve_with(progress))?;

    let mut position = solution.start();
    for (number, &action) in (1..).zip(&actions) {
        position =
            position.act(action).with_context(|| format!("--after, action {number} ({action})"))?;
    }
    let Some(decision) = position.decision() else {
        ensure!(
            position.awaits() != Next::End,
            "--after ends the hand, and leaves nobody to act: drop its last action"
        );
        bail!(
            "--after ends the round, and leaves nobody to act: drop its last action, or ask about the next street with --board, --ante and --stack"
        );
    };
    if args.json {
        return Ok(out.json(&to_json(&position, &decision, solution.showdown(), args.by_card))?);
    }
    let cards = |label: &str, cards: CardSet| {
        if cards.is_empty() { String::new() } else { format!("{label}{cards}") }
    };
    let (board, dead) = (cards(" on ", board), cards(", without ", dead));
    writeln!(
        out,
        "Alice {alice} against Bob {bob}{board}{dead}: {betting}, ante {}, stack {}",
        args.ante, args.stack
    )?;
    if !actions.is_empty() {
        writeln!(
            out,
            "After {}",
            actions.iter().map(Action::to_string).collect::<Vec<_>>().join(", ")
        )?;
    }
    write_showdown(out, solution.showdown())?;
    write_decision(out, &position, &decision)?;
    if args.by_card {
        write_by_card(out, &position, args.ante + args.stack)?;
    }
    Ok(())
}

fn to_json(
    position: &Position<'_>,
    decision: &Decision,
    showdown: Showdown,
    by_card: bool,
) -> Value {
    let mut best = json!({"action": decision.best.name()});
    if let Some(to) = decision.best.amount() {
        best["to"] = to.into();
    }
    let actions = decision.actions.iter().map(|&ActionValue { run, value, .. }| match run.first.amount() {
        Some(min) => json!({"action": run.first.name(), "min": min, "max": run.last.amount(), "value": ratio(value)}),
        None => json!({"action": run.first.name(), "value": ratio(value)}),
    });
    let mut object = json!({
        "value": ratio(decision.value),
        "check_down_value": ratio(position.check_down_value()),
        "showdown": {"wins": showdown.wins, "ties": showdown.ties, "losses": showdown.losses},
        "to_act": decision.to_act.to_string().to_lowercase(),
        "best": best,
        "actions": actions.collect::<Value>(),
    });
    if by_card {
        let entry = |(card, value): (riverrank::Card, Fraction)| json!({"card": card.to_string(), "value": ratio(value)});
        object["by_card"] = position.value_by_card().into_iter().map(entry).collect();
    }
    object
}

/// The verdict comes last, as the list of actions can be long.
fn write_decision(out: &mut Output, position: &Position<'_>, decision: &Decision) -> Result<()> {
    writeln!(out, "\n{} to act, with Alice's value after each action", decision.to_act)?;
    let mut table = Table::new("<>><");
    for &ActionValue { run, value, .. } in &decision.actions {
        let mark = if value == decision.value { "*" } else { "" };
        table.row([
            format!("  {run}"),
            value.to_string(),
            format!("{:.3}", decimal(value)),
            mark.into(),
        ]);
    }
    table.write(out)?;

    let check_down = position.check_down_value();
    let facing_a_bet = decision.actions[0].run.first == Action::Call;
    let mut table = Table::new("<<");
    table.row(["Best action", &decision.best.to_string()]);
    table.row(["Value for Alice", &readable(decision.value)]);
    table.row([
        if facing_a_bet { "Called and checked down" } else { "Checked down" },
        &readable(check_down),
    ]);
    table.row(["The betting is worth", &format!("{:+.3}", decimal(decision.value - check_down))]);
    writeln!(out)?;
    Ok(table.write(out)?)
}

fn write_showdown(out: &mut Output, showdown: Showdown) -> Result<()> {
    let mut table = Table::new("<>>");
    table.row(["Showdowns".into(), grouped(showdown.boards())]);
    for (name, count) in
        [("Alice wins", showdown.wins), ("Tie", showdown.ties), ("Bob wins", showdown.losses)]
    {
        table.row([name.into(), grouped(count), percent(count as f64 / showdown.boards() as f64)]);
    }
    writeln!(out)?;
    Ok(table.write(out)?)
}

fn write_by_card(out: &mut Output, position: &Position<'_>, even: u32) -> Result<()> {
    let values = position.value_by_card();
    let gain = |value: Fraction| decimal(value) - f64::from(even);
    let widest = values.iter().map(|entry| gain(entry.1).abs()).fold(f64::MIN_POSITIVE, f64::max);
    writeln!(
        out,
        "\nValue for Alice after each next card, if nobody bets or raises again this round"
    )?;
    Ok(grid::by_card(out, |card| {
        let value = values.iter().find(|entry| entry.0 == card)?.1;
        Some((format!("{:.2}", decimal(value)), 0.5 + gain(value) / widest / 2.0))
    })?)
}

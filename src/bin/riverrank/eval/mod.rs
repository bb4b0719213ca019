//! `riverrank eval`

mod cells;
mod file;
mod ranked;
mod sheet;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use riverrank::{Card, CardSet};

use crate::args;
use crate::output::{Output, quote, run_together};
use crate::table::Table;
use ranked::Ranked;

const EXAMPLES: &str = "\
Examples:
  riverrank eval As Ks Qs Js Ts
  riverrank eval TdJs 3s3d --board 6cQcAd6sAc
  riverrank eval --file hands.csv";

/// Rank hands, and say which wins
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A hand in each argument, or the single cards of one hand
    #[arg(value_name = "HAND", required_unless_present = "file", conflicts_with = "file")]
    hands: Vec<String>,
    /// Cards that every hand shares
    #[arg(long, value_name = "CARDS")]
    board: Option<String>,
    /// Rank a hand on each line of this file (- for stdin), and print CSV
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    file: Option<PathBuf>,
    /// Print a JSON object for each hand
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, out: &mut Output) -> Result<()> {
    let board = args::optional_cards("--board", args.board.as_deref())?;
    if let Some(path) = &args.file {
        return file::run(path, board, args.json, out);
    }
    let hands = read_hands(&args.hands)?;
    CardSet::distinct(hands.iter().flatten().copied().chain(board.iter()))?;
    let rank = |cards: Vec<Card>| {
        let with_board = if board.is_empty() { "" } else { " with the board" };
        Ranked::new(&cards, board)
            .with_context(|| format!("{}{with_board}", quote(&run_together(&cards))))
    };
    let hands: Vec<Ranked> = hands.into_iter().map(rank).collect::<Result<_>>()?;
    let best = hands.iter().map(|hand| hand.strength).max();
    let wins = |hand: &Ranked| Some(hand.strength) == best;
    if args.json {
        for hand in &hands {
            let mut object = hand.json();
            object["winner"] = wins(hand).into();
            out.json(&object)?;
        }
        return Ok(());
    }
    let mut table = Table::new("<<<>>");
    table.row(["Hand", "Description", "Best five", "Strength", "Cactus Kev"]);
    for hand in &hands {
        let [cards, strength, cactus_kev, _, best, description] = hand.columns();
        table.row([cards, description, best, strength, cactus_kev]);
    }
    table.write(out)?;
    if hands.len() > 1 {
        writeln!(
            out,
            "\n{}",
            verdict(&hands.iter().filter(|hand| wins(hand)).collect::<Vec<_>>())
        )?;
    }
    Ok(())
}

fn read_hands(texts: &[String]) -> Result<Vec<Vec<Card>>> {
    let read = |text: &String| {
        let cards: Vec<Card> =
            riverrank::parse_cards(text).collect::<Result<_, _>>().with_context(|| quote(text))?;
        ensure!(!cards.is_empty(), "{} has no cards", quote(text));
        Ok(cards)
    };
    let hands: Vec<Vec<Card>> = texts.iter().map(read).collect::<Result<_>>()?;
    Ok(if hands.iter().all(|hand| hand.len() == 1) { vec![hands.concat()] } else { hands })
}

fn verdict(winners: &[&Ranked]) -> String {
    let names: Vec<&str> = winners.iter().map(|hand| hand.cards.as_str()).collect();
    match winners {
        [winner] => format!("{} wins with {}.", winner.cards, winner.strength),
        _ => {
            let ranks: String =
                winners[0].best.iter().map(|card| card.rank().to_string()).collect();
            format!(
                "{} tie: each plays {ranks}. Only the best five cards count, and suits never break a tie.",
                names.join(" and ")
            )
        }
    }
}

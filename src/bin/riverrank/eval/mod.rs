//! `riverrank eval`

mod cells;
mod file;
mod ranked;
mod sheet;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use riverrank::{Card, CardSet};

use crate::args::{self, GameChoice};
use crate::output::{Output, quote, run_together};
use crate::table::Table;
use ranked::Ranked;

const EXAMPLES: &str = "\
Examples:
  riverrank eval As Ks Qs Js Ts
  riverrank eval TdJs 3s3d --board 6cQcAd6sAc
  riverrank eval As2sKdKc --board 3s4s8hKhQd --game omaha-hi-lo
  riverrank eval --file hands.csv";

/// Rank hands, and say which wins
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A hand in each argument, or the single cards of one hand
    #[arg(value_name = "HAND", required_unless_present = "file", conflicts_with = "file")]
    hands: Vec<String>,
    #[command(flatten)]
    choice: GameChoice,
    /// Cards that every hand shares
    #[arg(long, value_name = "CARDS")]
    board: Option<String>,
    /// Rank a hand on each line of this file (- for stdin), and print CSV. In Omaha a line has its five board cards first
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    file: Option<PathBuf>,
    /// Print a JSON object for each hand
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, out: &mut Output) -> Result<()> {
    let game = args.choice.game;
    let board = args::optional_cards("--board", args.board.as_deref())?;
    if let Some(path) = &args.file {
        return file::run(path, game, board, args.json, out);
    }
    let hands = read_hands(&args.hands)?;
    if game.is_omaha() {
        ensure!(!board.is_empty(), "Omaha needs its board apart from the hands: give --board");
        if let Some(odd) = hands.iter().find(|hand| hand.len() != hands[0].len()) {
            bail!(
                "{} is {} cards, but the first hand is {}: all must hold the same number",
                run_together(odd),
                odd.len(),
                hands[0].len()
            );
        }
    }
    CardSet::distinct(hands.iter().flatten().copied().chain(board.iter()))?;
    let rank = |cards: Vec<Card>| {
        let with_board = if board.is_empty() { "" } else { " with the board" };
        Ranked::new(game, &cards, 0, board)
            .with_context(|| format!("{}{with_board}", quote(&run_together(&cards))))
    };
    let hands: Vec<Ranked> = hands.into_iter().map(rank).collect::<Result<_>>()?;
    let best = hands.iter().map(|ranked| ranked.hand.number()).max();
    let best_low = hands.iter().filter_map(|ranked| Some(ranked.hand.low()?.0)).max();
    let wins_high = |ranked: &&Ranked| Some(ranked.hand.number()) == best;
    let wins_low = |ranked: &&Ranked| ranked.hand.low().is_some_and(|low| Some(low.0) == best_low);
    if args.json {
        for ranked in &hands {
            let mut object = ranked.json();
            object["winner"] = (wins_high(&ranked) || wins_low(&ranked)).into();
            if game.has_low() {
                object["high_winner"] = wins_high(&ranked).into();
                object["low_winner"] = wins_low(&ranked).into();
            }
            out.json(&object)?;
        }
        return Ok(());
    }
    table(&hands, game.has_low()).write(out)?;
    if hands.len() > 1 {
        let winners: Vec<&Ranked> = hands.iter().filter(wins_high).collect();
        writeln!(out, "\n{}{}", if game.has_low() { "High: " } else { "" }, verdict(&winners))?;
        let names: Vec<&str> =
            hands.iter().filter(wins_low).map(|ranked| ranked.cards.as_str()).collect();
        match best_low {
            Some(low) => writeln!(
                out,
                "Low: {} {} with {low}.",
                names.join(" and "),
                if names.len() == 1 { "wins" } else { "tie" }
            )?,
            None if game.has_low() => {
                writeln!(out, "Low: nobody has one, so the high hand takes the whole pot.")?
            }
            None => {}
        }
    }
    Ok(())
}

fn table(hands: &[Ranked], has_low: bool) -> Table {
    let mut table = Table::new("<<<>><");
    let last_heads = [hands[0].hand.cactus_kev().map(|_| "Cactus Kev"), has_low.then_some("Low")];
    table.row(
        ["Hand", "Description", "Best five", "Strength"]
            .into_iter()
            .chain(last_heads.into_iter().flatten()),
    );
    for Ranked { cards, hand, .. } in hands {
        let low = hand.low().map_or("none".into(), |(low, cards)| {
            format!("{} ({})", run_together(&cards), low.get())
        });
        let cells = [
            cards.clone(),
            hand.to_string(),
            run_together(&hand.best_five()),
            hand.number().to_string(),
        ];
        table.row(
            cells
                .into_iter()
                .chain(hand.cactus_kev().map(|number| number.to_string()))
                .chain(has_low.then_some(low)),
        );
    }
    table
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
        [winner] => format!("{} wins with {}.", winner.cards, winner.hand),
        _ => {
            let ranks: String =
                winners[0].hand.best_five().iter().map(|card| card.rank().to_string()).collect();
            format!(
                "{} tie: each plays {ranks}. Only the best five cards count, and suits never break a tie.",
                names.join(" and ")
            )
        }
    }
}

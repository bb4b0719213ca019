//! `riverrank eval`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use riverrank::range::board::{Draw, Hit};
use riverrank::report::{HandReport, PartialHandReport};
use riverrank::{Card, CardError, CardSet, Game, HandError, files::HandList, request::Cards};

use crate::input::Decoding;
use crate::output::{Output, noting, quote, run_together};
use crate::table::Table;

const EXAMPLES: &str = "\
Examples:
  riverrank eval As Ks Qs Js Ts
  riverrank eval TdJs 3s3d --board 6cQcAd6sAc
  riverrank eval AhQh 7s7d --board Kh7h2c
  riverrank eval As2sKdKc --board 3s4s8hKhQd --game omaha-hi-lo
  riverrank eval As2d3c4h5sKdKc 2s3d4c5h6sQdQc --game razz
  riverrank eval AsAh KdQd
  riverrank eval --file hands.csv
  riverrank eval --file hands.csv --columns hero,board";

/// Rank hands, and say which wins
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// A hand in each argument, or the single cards of one hand. Hands of one to four cards, such as up cards in stud, have a scale of their own
    #[arg(value_name = "HAND", required_unless_present = "file", conflicts_with = "file")]
    hands: Vec<String>,
    /// The game, or an alias such as nlhe, plo, plo8 or 6+
    #[arg(long, default_value = "holdem")]
    game: Game,
    /// Cards that every hand shares
    #[arg(long, value_name = "CARDS")]
    board: Option<Cards>,
    /// Rank a hand on each line of this file (- for stdin), and print CSV. In Omaha a line has its five board cards first
    #[arg(long, value_name = "FILE", num_args = 0..=1, default_missing_value = "-")]
    file: Option<PathBuf>,
    /// The columns of the file that make the hand, by header or by number from 1 [default: detected]
    #[arg(long, value_name = "LIST", value_delimiter = ',', conflicts_with = "hands")]
    columns: Vec<String>,
    #[command(flatten)]
    decoding: Decoding,
    /// Print a JSON object for each hand
    #[arg(long)]
    json: bool,
}

pub fn run(args: &Args, out: &mut Output) -> Result<()> {
    let (game, board) = (args.game, args.board.clone().unwrap_or_default().set());
    if args.file.is_some() {
        return run_file(args, board, out);
    }
    let hands = read_hands(&args.hands)?;
    let explain = |(index, error): (usize, HandError)| match error {
        HandError::BoardSize(0) => {
            anyhow!("Omaha needs its board separate from the hands: give --board")
        }
        HandError::Card(CardError::Repeated(_)) => error.into(),
        _ => {
            let with_board = if board.is_empty() { "" } else { " with the board" };
            anyhow!("{}{with_board}: {error}", quote(&run_together(&hands[index])))
        }
    };
    let partial: Vec<_> =
        hands.iter().filter(|it| board.is_empty() && game.is_partial(it.len())).collect();
    if let Some(first) = partial.first() {
        let first = quote(&run_together(first));
        ensure!(
            partial.len() == hands.len(),
            "{first} has fewer than five cards, so it cannot be compared with a full hand"
        );
        return write_partial(
            args,
            &PartialHandReport::showdown(game, &hands).map_err(explain)?,
            out,
        );
    }
    let hands = HandReport::showdown(game, &hands, board).map_err(explain)?;
    if args.json {
        return Ok(hands.iter().try_for_each(|hand| out.json(hand))?);
    }
    table(&hands, game.has_low()).write(out)?;
    if hands.len() > 1 {
        let high: Vec<_> = hands.iter().filter(|hand| hand.high_winner == Some(true)).collect();
        let low: Vec<_> = hands.iter().filter(|hand| hand.low_winner == Some(true)).collect();
        if game.has_low() {
            writeln!(out, "\nHigh: {}\nLow: {}", high_result(&high), low_result(&low))?;
        } else {
            writeln!(out, "\n{}", high_result(&high))?;
        }
    }
    Ok(())
}

fn write_partial(args: &Args, hands: &[PartialHandReport], out: &mut Output) -> Result<()> {
    if args.json {
        return Ok(hands.iter().try_for_each(|hand| out.json(hand))?);
    }
    let mut table = Table::new("<<>");
    table.row(["Hand", "Description", "Partial strength"]);
    for hand in hands {
        table.row([&hand.cards, &hand.description, &hand.partial_strength.to_string()]);
    }
    table.write(out)?;
    let best: Vec<_> = hands.iter().filter(|hand| hand.winner == Some(true)).collect();
    let names = best.iter().map(|hand| hand.cards.as_str()).collect::<Vec<_>>().join(" and ");
    match best[..] {
        _ if hands.len() == 1 => {}
        [only] => writeln!(out, "\n{names} is ahead so far with {}.", only.description)?,
        _ => writeln!(out, "\n{names} tie so far. Suits never break a tie.")?,
    }
    Ok(())
}

/// Ranks a hand on each line, in constant memory.
fn run_file(args: &Args, board: CardSet, out: &mut Output) -> Result<()> {
    let (game, input) = (args.game, args.decoding.open(args.file.as_deref())?);
    let board_first = board.is_empty() && game.is_omaha();
    let hint = if board_first { ", read with its board first" } else { "" };
    let mut file = noting(|notes| HandList::open(input, &args.columns, board_first, notes))?;
    let mut next = || -> Result<Option<HandReport>> {
        let Some((line, cards)) = noting(|notes| file.next_hand(notes))? else { return Ok(None) };
        let place = || format!("{}: {}{hint}", file.place(line), quote(&run_together(&cards)));
        HandReport::new(game, &cards, board).with_context(place).map(Some)
    };
    // A file whose first hand is bad gets no CSV header.
    let first = next()?;
    let mut hands = first.map(Ok).into_iter().chain(std::iter::from_fn(|| next().transpose()));
    if args.json {
        return hands.try_for_each(|hand| Ok(out.json(&hand?)?));
    }
    let mut csv = csv::Writer::from_writer(out);
    csv.write_record(HandReport::columns(game))?;
    hands.try_for_each(|hand| anyhow::Ok(csv.write_record(hand?.cells())?))?;
    Ok(csv.flush()?)
}

fn table(hands: &[HandReport], has_low: bool) -> Table {
    let has_cactus_kev = hands[0].hand.cactus_kev().is_some();
    let has_classes = hands.iter().any(|hand| hand.hit.is_some());
    let mut table = Table::new(if has_cactus_kev { "<<<>><" } else { "<<<><" });
    let best = if hands[0].hand.cards().len() == 5 { "Best five" } else { "Playing" };
    let mut headers = vec!["Hand", "Description", best, "Strength"];
    headers.extend(has_cactus_kev.then_some("Cactus Kev"));
    headers.extend(has_low.then_some("Low"));
    headers.extend(has_classes.then_some("Class and draws"));
    table.row(headers);
    for HandReport { cards, hand, hit, .. } in hands {
        let low = hand.low().map_or("none".into(), |(low, cards)| {
            format!("{} ({})", run_together(&cards), low.get())
        });
        let mut cells = vec![
            cards.clone(),
            hand.to_string(),
            run_together(hand.cards()),
            hand.number().to_string(),
        ];
        cells.extend(hand.cactus_kev().map(|number| number.to_string()));
        cells.extend(has_low.then_some(low));
        cells.extend(hit.map(class_and_draws));
        table.row(cells);
    }
    table
}

fn class_and_draws(hit: Hit) -> String {
    let names = [hit.made.name()].into_iter().chain(hit.draws.iter().map(Draw::name));
    names.collect::<Vec<_>>().join(", ")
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

fn high_result(winners: &[&HandReport]) -> String {
    let (names, hand) = (names(winners), winners[0].hand);
    if winners.len() == 1 {
        return format!("{names} wins with {hand}.");
    }
    let ranks: String = hand.cards().iter().map(|card| card.rank().to_string()).collect();
    let counted = if ranks.len() == 5 { "best five cards" } else { "cards that play" };
    format!(
        "{names} tie: each plays {ranks}. Only the {counted} count, and suits never break a tie."
    )
}

fn low_result(winners: &[&HandReport]) -> String {
    let Some((low, _)) = winners.first().and_then(|winner| winner.hand.low()) else {
        return "nobody has one, so the high hand takes the whole pot.".into();
    };
    let verb = if winners.len() == 1 { "wins" } else { "tie" };
    format!("{} {verb} with {low}.", names(winners))
}

fn names(hands: &[&HandReport]) -> String {
    hands.iter().map(|hand| hand.cards.as_str()).collect::<Vec<_>>().join(" and ")
}

//! `riverrank eval --file`: a hand a line, in constant memory.

use std::path::Path;

use anyhow::{Context, Result};
use riverrank::{CardSet, Game};

use super::ranked::{Ranked, columns};
use super::sheet::Sheet;
use crate::input::Input;
use crate::output::{Output, quote, run_together};

pub fn run(path: &Path, game: Game, board: CardSet, json: bool, out: &mut Output) -> Result<()> {
    let board_cards = if game.is_omaha() && board.is_empty() { 5 } else { 0 };
    let hint = if board_cards > 0 { ", read with its board first" } else { "" };
    let mut sheet = Sheet::open(Input::open(Some(path))?)?;
    let mut next = || -> Result<Option<Ranked>> {
        let Some((line_number, cards)) = sheet.next_hand()? else { return Ok(None) };
        let place =
            || format!("{}: {}{hint}", sheet.place(line_number), quote(&run_together(&cards)));
        Ranked::new(game, &cards, board_cards, board).with_context(place).map(Some)
    };
    let mut hand = next()?;
    if json {
        while let Some(ranked) = hand {
            out.json(&ranked.json())?;
            hand = next()?;
        }
        return Ok(());
    }
    let mut csv = csv::Writer::from_writer(out);
    csv.write_record(columns(game))?;
    while let Some(ranked) = hand {
        csv.write_record(ranked.cells())?;
        hand = next()?;
    }
    Ok(csv.flush()?)
}

//! Grids of figures, shaded on a terminal from red (bad) to green (good).

use std::io::{self, Write};

use anstyle::{Ansi256Color, Style};
use riverrank::range::HandClass;
use riverrank::{Card, Rank, Suit};

use crate::output::Output;

/// A cell's text, and how good it is, from 0 to 1.
pub type Cell = Option<(String, f64)>;

/// Red through yellow to green, in the 256 colours that every terminal has.
const SHADES: [u8; 9] = [203, 209, 215, 221, 229, 192, 156, 120, 77];

fn ranks() -> Vec<Rank> {
    Rank::ALL.into_iter().rev().collect()
}

/// A row for each rank, and a column for each suit.
pub fn by_card(out: &mut Output, cell: impl Fn(Card) -> Cell) -> io::Result<()> {
    let suits: Vec<Suit> = Suit::ALL.into_iter().rev().collect();
    write(out, &suits, |rank, suit| cell(Card::new(rank, suit)))
}

/// The usual 13×13 grid, with suited hands above the diagonal.
pub fn by_hand(out: &mut Output, cell: impl Fn(HandClass) -> Cell) -> io::Result<()> {
    write(out, &ranks(), |row, column| cell(HandClass::at(row, column)))
}

fn write<C: Copy + std::fmt::Display>(
    out: &mut Output,
    columns: &[C],
    cell: impl Fn(Rank, C) -> Cell,
) -> io::Result<()> {
    let row = |rank: Rank| (rank, columns.iter().map(|&column| cell(rank, column)).collect());
    let rows: Vec<(Rank, Vec<Cell>)> = ranks().into_iter().map(row).collect();
    let width = rows
        .iter()
        .flat_map(|row| row.1.iter().flatten())
        .map(|cell| cell.0.chars().count())
        .max()
        .unwrap_or(1)
        + 1;
    let heads: String = columns.iter().map(|column| format!("{column:>width$}")).collect();
    writeln!(out, "  {heads}")?;
    for (rank, cells) in rows {
        write!(out, "{rank} ")?;
        for cell in cells {
            let (text, style) = match cell {
                Some((text, good)) if out.has_colour() => {
                    let shade =
                        SHADES[(good.clamp(0.0, 1.0) * (SHADES.len() - 1) as f64).round() as usize];
                    (text, Ansi256Color(16).on(Ansi256Color(shade)))
                }
                Some((text, _)) => (text, Style::new()),
                None => ("·".into(), Style::new()),
            };
            write!(out, "{style}{text:>width$}{style:#}")?;
        }
        writeln!(out)?;
    }
    Ok(())
}

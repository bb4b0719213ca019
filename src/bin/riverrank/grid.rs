//! Grids of figures, shaded on a terminal from red (bad) to green (good).

use std::io::{self, Write};

use anstyle::{Ansi256Color, Style};
use riverrank::betting::Action;
use riverrank::range::{HandClass, Range};
use riverrank::{Card, Rank, Suit};

use crate::output::{Output, decimals, fixed};

/// A cell's text, and how good it is, from 0 to 1.
pub type Cell = Option<(String, f64)>;

/// Red through yellow to green, in the 256 colours that every terminal has.
const SHADES: [u8; 9] = [203, 209, 215, 221, 229, 192, 156, 120, 77];

/// The letters in a cell of the grid. Thirteen such cells fill 80 columns.
const BAR_LETTERS: usize = 5;

/// In the 256 colours that every terminal has: blue, green, and from orange to red.
const FOLD_COLOUR: u8 = 111;
const PASSIVE_COLOUR: u8 = 151;
const BET_COLOURS: [u8; 4] = [216, 209, 203, 167];

fn ranks() -> Vec<Rank> {
    Rank::ALL.into_iter().rev().collect()
}

/// A cell as pieces of text, each with its background colour. It may have none.
pub type Painted = Vec<(String, u8)>;

fn shaded(cell: Cell) -> Painted {
    let shade =
        |good: f64| SHADES[(good.clamp(0.0, 1.0) * (SHADES.len() - 1) as f64).round() as usize];
    cell.into_iter().map(|(text, good)| (text, shade(good))).collect()
}

/// A row for each rank, and a column for each suit.
pub fn by_card(out: &mut Output, cell: impl Fn(Card) -> Cell) -> io::Result<()> {
    let suits: Vec<Suit> = Suit::ALL.into_iter().rev().collect();
    write(out, &suits, |rank, suit| shaded(cell(Card::new(rank, suit))))
}

/// The usual 13×13 grid, with suited hands above the diagonal.
pub fn by_hand(out: &mut Output, cell: impl Fn(HandClass) -> Cell) -> io::Result<()> {
    painted_by_hand(out, |class| shaded(cell(class)))
}

pub fn painted_by_hand(out: &mut Output, cell: impl Fn(HandClass) -> Painted) -> io::Result<()> {
    write(out, &ranks(), |row, column| cell(HandClass::at(row, column)))
}

/// A whole class shows its name, and part of one its weight, never rounded to 0% or 100%.
pub fn range(out: &mut Output, range: &Range) -> io::Result<()> {
    by_hand(out, |class| {
        let weight = range.class_weight(class);
        let text = match weight {
            0.0 => return None,
            1.0 => class.to_string(),
            _ => format!("{:.0}%", (100.0 * weight).clamp(1.0, 99.0)),
        };
        // The upper half of the colour scale runs from yellow to green.
        Some((text, 0.5 + weight / 2.0))
    })
}

/// Each action's letter and colour.
fn keys(actions: &[Action]) -> Vec<(String, u8)> {
    let sizes = actions.iter().filter(|action| action.amount().is_some()).count();
    let key = |(at, action): (usize, &Action)| match action {
        Action::Fold => ("f".into(), FOLD_COLOUR),
        Action::Check => ("x".into(), PASSIVE_COLOUR),
        Action::Call => ("c".into(), PASSIVE_COLOUR),
        _ => {
            let size = at + sizes - actions.len();
            (char::from(b'A' + size as u8).into(), BET_COLOURS[size * BET_COLOURS.len() / sizes])
        }
    };
    actions.iter().enumerate().map(key).collect()
}

/// Each cell is a stacked bar of letters, with the largest bet first.
pub fn strategy<'a>(
    out: &mut Output,
    actions: &[Action],
    labels: impl Iterator<Item = String>,
    shares: impl Fn(HandClass) -> Option<&'a [f64]>,
) -> io::Result<()> {
    let keys = keys(actions);
    painted_by_hand(out, |class| {
        let (mut bar, mut passed) = (Vec::new(), 0.0);
        for (share, key) in shares(class).unwrap_or_default().iter().zip(&keys).rev() {
            passed += share;
            bar.resize((passed * BAR_LETTERS as f64).round() as usize, key.clone());
        }
        bar
    })?;
    let entry = |((letter, colour), label): (&(String, u8), String)| {
        format!("{} {label}", paint(out, letter, *colour))
    };
    let legend: Vec<String> = keys.iter().zip(labels).map(entry).collect();
    writeln!(out, "Each letter is a fifth of the time: {}.", legend.join(", "))
}

/// What each class gains or loses. The figures have enough decimals for the largest, or for `least`.
pub fn gains(out: &mut Output, gains: &[(HandClass, f64)], least: f64) -> io::Result<()> {
    let largest = gains.iter().map(|it| it.1.abs()).fold(least, f64::max);
    let decimals = decimals(largest).saturating_sub(2).max(usize::from(largest < 100.0));
    by_hand(out, |class| {
        let &(_, gain) = gains.iter().find(|it| it.0 == class)?;
        // The colours part at 0, and the square root spreads the close decisions.
        let shade = 0.5 + gain.signum() * (0.1 + 0.4 * (gain.abs() / largest).sqrt());
        Some((fixed(gain, decimals), shade))
    })
}

/// Black text on a colour, if the output takes colour.
pub fn paint(out: &Output, text: &str, colour: u8) -> String {
    let style =
        if out.has_colour() { Ansi256Color(16).on(Ansi256Color(colour)) } else { Style::new() };
    format!("{style}{text}{style:#}")
}

fn write<C: Copy + std::fmt::Display>(
    out: &mut Output,
    columns: &[C],
    cell: impl Fn(Rank, C) -> Painted,
) -> io::Result<()> {
    let row = |rank: Rank| (rank, columns.iter().map(|&column| cell(rank, column)).collect());
    let rows: Vec<(Rank, Vec<Painted>)> = ranks().into_iter().map(row).collect();
    let length = |cell: &Painted| cell.iter().map(|piece| piece.0.chars().count()).sum::<usize>();
    let width = rows.iter().flat_map(|row| &row.1).map(length).fold(1, usize::max) + 1;
    let heads: String = columns.iter().map(|column| format!("{column:>width$}")).collect();
    writeln!(out, "  {heads}")?;
    for (rank, cells) in rows {
        write!(out, "{rank} ")?;
        for cell in cells {
            match &cell[..] {
                [] => write!(out, "{:>width$}", "·")?,
                // One colour fills the cell, and several keep a gap before them.
                [(text, colour)] => {
                    write!(out, "{}", paint(out, &format!("{text:>width$}"), *colour))?
                }
                pieces => {
                    write!(out, "{}", " ".repeat(width - length(&cell)))?;
                    for (text, colour) in pieces {
                        write!(out, "{}", paint(out, text, *colour))?;
                    }
                }
            }
        }
        writeln!(out)?;
    }
    Ok(())
}

//! Lines up columns for a person to read.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use crate::output::plain;

pub struct Table {
    /// `<` or `>` for each column: the side that its cells keep to.
    sides: Vec<u8>,
    rows: Vec<Vec<String>>,
}

impl Table {
    pub fn new(sides: &str) -> Self {
        Self { sides: sides.into(), rows: Vec::new() }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) {
        self.rows.push(cells.into_iter().map(|cell| plain(cell.as_ref())).collect());
    }

    pub fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let width = |column: usize| {
            self.rows.iter().filter_map(|row| row.get(column)).map(|cell| cell.width()).max()
        };
        let widths: Vec<usize> = (0..self.sides.len()).map_while(width).collect();
        for row in &self.rows {
            let mut line = String::new();
            for ((cell, width), side) in row.iter().zip(&widths).zip(&self.sides) {
                let padding = " ".repeat(width - cell.width());
                line.extend(if *side == b'<' {
                    [cell, &padding, "  "]
                } else {
                    [&padding, cell, "  "]
                });
            }
            writeln!(out, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

//! Finds the hands in a file that may be a spreadsheet's export.
//!
//! Whole columns are passed over, never single cells, so that a mistyped card is an error and not
//! a shorter hand. A column is passed over only if the first rows show that it holds no cards.

use std::collections::VecDeque;

use anyhow::{Result, bail};
use riverrank::Card;

use super::cells::{self, Cell};
use crate::input::Input;
use crate::output::{self, quote};

const SAMPLE_ROWS: usize = 100;
const MAX_TITLE_ROWS: usize = 100;
const MAX_COLUMNS: usize = 1000;

struct Row {
    line_number: u64,
    cells: Vec<Cell>,
}

pub struct Sheet {
    input: Input,
    sample: VecDeque<Row>,
    passed_over: Vec<bool>,
    /// The column of best cards in our own output, which repeats cards of the hand.
    best_column: Option<usize>,
}

impl Sheet {
    pub fn open(input: Input) -> Result<Self> {
        let mut sheet =
            Self { input, sample: VecDeque::new(), passed_over: Vec::new(), best_column: None };
        let mut titles: Vec<Row> = Vec::new();
        while let Some(row) = sheet.read_row()? {
            if cells::holds_cards(&row.cells) {
                sheet.sample.push_back(row);
                break;
            }
            titles.push(row);
            if titles.len() > MAX_TITLE_ROWS {
                break;
            }
        }
        let Some(first) = sheet.sample.front() else {
            let what = titles.last().map_or("it is empty".into(), |row| {
                format!("line {} is {}", row.line_number, row.quoted())
            });
            bail!(
                "{} has no hands ({what}): write a hand a line, such as As Ks Qs Js Ts",
                sheet.input.name()
            );
        };
        for title in &titles {
            output::note(&format!(
                "{} has no cards, and is passed over: {}",
                sheet.place(title.line_number),
                title.quoted()
            ));
        }
        if first.cells.iter().any(|cell| cell.cards.is_err()) {
            let header = titles.last().filter(|header| header.cells.len() == first.cells.len());
            while sheet.sample.len() < SAMPLE_ROWS
                && let Some(row) = sheet.read_row()?
            {
                sheet.sample.push_back(row);
            }
            sheet.choose_columns(header.map_or(&[], |header| &header.cells));
        }
        Ok(sheet)
    }

    pub fn place(&self, line_number: u64) -> String {
        self.input.place(line_number)
    }

    /// The next hand, with its line number.
    pub fn next_hand(&mut self) -> Result<Option<(u64, Vec<Card>)>> {
        let Some(row) =
            self.sample.pop_front().map_or_else(|| self.read_row(), |row| Ok(Some(row)))?
        else {
            return Ok(None);
        };
        let mut hand = Vec::new();
        for (column, cell) in
            row.cells.iter().enumerate().filter(|(column, _)| Some(*column) != self.best_column)
        {
            let place = || {
                format!(
                    "{}, column {}: {}",
                    self.place(row.line_number),
                    column + 1,
                    quote(&cell.text)
                )
            };
            match (&cell.cards, self.passed_over.get(column) == Some(&true)) {
                (Ok(cards), false) => hand.extend(cards),
                (Err(error), false) => bail!("{}: {error}", place()),
                (_, true) if cell.is_cards() => bail!(
                    "{} is cards, in a column that had none: give every row the same columns",
                    place()
                ),
                (_, true) => {}
            }
        }
        Ok(Some((row.line_number, hand)))
    }

    fn choose_columns(&mut self, header: &[Cell]) {
        self.best_column = header
            .iter()
            .position(|name| name.text == "best")
            .filter(|_| header[0].text == "cards");
        let width = self.sample[0].cells.len();
        let holds_no_cards = |column: usize| {
            let cells = self.sample.iter().filter_map(|row| row.cells.get(column));
            let mut cells = cells.filter(|cell| !cell.is_blank()).peekable();
            let named_otherwise = header.get(column).is_some_and(|name| !names_cards(&name.text));
            if cells.peek().is_none() {
                return named_otherwise;
            }
            !cells.clone().any(Cell::is_cards)
                && (named_otherwise || !cells.all(Cell::could_be_a_card))
        };
        self.passed_over = (0..width).map(holds_no_cards).collect();
        for column in (0..width).filter(|&column| self.passed_over[column]) {
            let sample = header.get(column).unwrap_or(&self.sample[0].cells[column]);
            output::note(&format!(
                "{}, column {} ({}) has no cards, and is passed over",
                self.input.name(),
                column + 1,
                quote(&sample.text)
            ));
        }
    }

    fn read_row(&mut self) -> Result<Option<Row>> {
        while let Some(line) = self.input.line()? {
            let row = Row { line_number: self.input.line_number(), cells: cells::split(&line) };
            if row.cells.len() > MAX_COLUMNS {
                bail!(
                    "{}: there are more than {MAX_COLUMNS} columns: write a hand a line",
                    self.place(row.line_number)
                );
            }
            if !row.cells.iter().all(Cell::is_blank) {
                return Ok(Some(row));
            }
        }
        Ok(None)
    }
}

impl Row {
    fn quoted(&self) -> String {
        quote(self.cells.iter().map(|cell| cell.text.as_str()).collect::<Vec<_>>().join(" ").trim())
    }
}

/// Whether a column's name suggests cards, or says nothing, as `c1` does.
fn names_cards(name: &str) -> bool {
    let name = name.to_lowercase();
    let stem = name.trim_end_matches(|letter: char| !letter.is_alphabetic());
    stem.chars().count() < 2
        || ["card", "hole", "board", "flop", "turn", "river"].iter().any(|word| stem.contains(word))
}

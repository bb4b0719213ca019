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
const MAX_LINES_IN_A_ROW: u64 = 20;

struct Row {
    line_number: u64,
    cells: Vec<Cell>,
}

#[derive(Clone, Copy, PartialEq)]
enum Column {
    Cards,
    /// Its header says that it holds names or notes, so nothing in it is taken for a card.
    Names,
    Numbers,
    /// Text that does not look like cards.
    Text,
}

pub struct Sheet {
    input: Input,
    sample: VecDeque<Row>,
    /// Any column past these holds cards.
    columns: Vec<Column>,
    told_of_gap: bool,
}

impl Sheet {
    pub fn open(input: Input) -> Result<Self> {
        let mut sheet =
            Self { input, sample: VecDeque::new(), columns: Vec::new(), told_of_gap: false };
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
        let header = titles.last().filter(|header| header.cells.len() == first.cells.len());
        // A first row of cards alone leaves no doubt, so a live stream need not be waited for.
        let rows = if first.cells.iter().all(|cell| cell.cards.is_ok()) { 1 } else { SAMPLE_ROWS };
        while sheet.sample.len() < rows
            && let Some(row) = sheet.read_row()?
        {
            sheet.sample.push_back(row);
        }
        sheet.choose_columns(header.map_or(&[], |header| &header.cells));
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
        let mut gap = false;
        for (at, cell) in row.cells.iter().enumerate() {
            let column = self.columns.get(at).copied().unwrap_or(Column::Cards);
            let out_of_place = cell.is_cards()
                || cell.is_mostly_cards()
                || column == Column::Numbers && !cell.is_number() && cell.could_be_a_card();
            let place = || {
                format!(
                    "{}, column {}: {}",
                    self.input.place(row.line_number),
                    at + 1,
                    quote(&cell.text)
                )
            };
            match (column, &cell.cards) {
                (Column::Names, _) => {}
                (_, Ok(cards)) if cards.is_empty() => {
                    gap |= column == Column::Cards && !hand.is_empty()
                }
                (Column::Cards, Ok(cards)) => {
                    if gap && !std::mem::replace(&mut self.told_of_gap, true) {
                        output::note(&format!(
                            "{} follows an empty cell, which counts as no card",
                            place()
                        ));
                    }
                    hand.extend(cards);
                }
                (Column::Cards, Err(error)) => bail!("{}: {error}", place()),
                _ if out_of_place => bail!(
                    "{} looks like cards, in a column that has none: mend it, or head the column \"name\"",
                    place()
                ),
                _ => {}
            }
        }
        Ok(Some((row.line_number, hand)))
    }

    fn choose_columns(&mut self, header: &[Cell]) {
        for at in 0..self.sample[0].cells.len() {
            let cells = self.sample.iter().filter_map(|row| row.cells.get(at));
            let cells: Vec<&Cell> = cells.filter(|cell| !cell.is_blank()).collect();
            let column = kind_of_column(header.get(at).map_or("", |name| &name.text), &cells);
            if column != Column::Cards {
                let example = quote(&header.get(at).unwrap_or(&self.sample[0].cells[at]).text);
                output::note(&format!(
                    "{}, column {} ({example}) is passed over",
                    self.input.name(),
                    at + 1
                ));
            }
            self.columns.push(column);
        }
    }

    fn read_row(&mut self) -> Result<Option<Row>> {
        while let Some(mut line) = self.input.line()? {
            let line_number = self.input.line_number();
            while cells::ends_in_quotes(&line) {
                match self.input.line()? {
                    Some(more) if self.input.line_number() < line_number + MAX_LINES_IN_A_ROW => {
                        line = line + " " + &more
                    }
                    _ => bail!("{}: a quote is never closed", self.place(line_number)),
                }
            }
            let row = Row { line_number, cells: cells::split(&line) };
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

fn kind_of_column(name: &str, cells: &[&Cell]) -> Column {
    let name = name.to_lowercase();
    let stem = name.trim_end_matches(|letter: char| !letter.is_alphabetic());
    let says = |words: &[&str]| words.iter().any(|word| stem.contains(word));
    let any_cards = cells.iter().any(|cell| cell.is_cards());
    let all_hands =
        !cells.is_empty() && cells.iter().all(|cell| cell.is_cards() || cell.is_mostly_cards());
    if says(&["card", "hole", "board", "flop", "turn", "river"]) && !says(&["count", "return"]) {
        Column::Cards
    } else if matches!(stem, "best" | "best_low")
        || says(&["name", "note", "comment", "description"])
        || says(&["player", "position"]) && !all_hands
    {
        // Our own output's column of best cards repeats cards of the hand.
        Column::Names
    } else if any_cards {
        Column::Cards
    } else if !cells.is_empty()
        && cells.iter().all(|cell| cell.is_number())
        && stem.chars().count() > 1
    {
        Column::Numbers
    } else if cells.iter().all(|cell| cell.could_be_a_card())
        && (!cells.is_empty() || stem.chars().count() < 2)
    {
        Column::Cards
    } else if cells.iter().any(|cell| cell.is_number()) {
        Column::Numbers
    } else {
        Column::Text
    }
}

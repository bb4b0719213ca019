//! Reads a hand file as CSV, with the delimiter of its first hand.

use std::collections::VecDeque;
use std::io::{self, Read};

use crate::files::TextFile;

use super::cell::{Cell, holds_cards};
use super::column::names_cards;
use crate::error::{Error, ensure, error};
use crate::text::quote;

/// The delimiters other than a space. Of two that fit a file equally well, the later is used, since
/// commas are common inside cells and tabs are not.
const DELIMITERS: [u8; 4] = *b",|;\t";
const MAX_TITLE_ROWS: usize = 100;
const MAX_COLUMNS: usize = 1000;
/// Without a limit, a quote that is never closed would take in the rest of the file.
const MAX_LINES_IN_A_ROW: u64 = 20;

pub struct Row {
    pub line_number: u64,
    pub cells: Vec<Cell>,
}

impl Row {
    /// The row's text, for a message.
    pub fn quoted(&self) -> String {
        let texts: Vec<&str> = self.cells.iter().map(|cell| cell.text.as_str()).collect();
        quote(texts.join(" ").trim())
    }
}

pub struct Rows {
    csv: csv::Reader<Lines>,
    record: csv::StringRecord,
    delimiter: u8,
}

impl Rows {
    pub fn open(mut input: TextFile) -> Result<Self, Error> {
        let mut read_ahead = VecDeque::new();
        let (mut previous, mut titles) = (String::new(), 0);
        let mut last_title = "it is empty".to_string();
        while titles <= MAX_TITLE_ROWS
            && let Some(line) = input.line()?
        {
            if line.chars().all(|c| c.is_whitespace() || matches!(c, ',' | '|' | ';')) {
                continue;
            }
            read_ahead.push_back((input.line_number(), line.clone()));
            let delimiter = choose_delimiter(&previous, &line);
            if holds_cards(&split(&line, delimiter)) {
                let lines =
                    Lines { input, read_ahead, unread: io::Cursor::default(), row_start: None };
                let csv = csv_reader(lines, delimiter);
                return Ok(Self { csv, record: csv::StringRecord::new(), delimiter });
            }
            last_title = format!("line {} is {}", input.line_number(), quote(line.trim()));
            (previous, titles) = (line, titles + 1);
        }
        ensure!(
            titles <= MAX_TITLE_ROWS,
            Value,
            "{} has no hands in its first {titles} rows ({last_title}): the limit is {MAX_TITLE_ROWS} title rows",
            input.name()
        );
        Err(error!(
            Value,
            "{} has no hands ({last_title}): write one hand on each line, such as As Ks Qs Js Ts",
            input.name()
        ))
    }

    pub fn input(&self) -> &TextFile {
        &self.csv.get_ref().input
    }

    pub fn is_space_separated(&self) -> bool {
        self.delimiter == b' '
    }

    /// The next row that is not blank.
    pub fn next(&mut self) -> Result<Option<Row>, Error> {
        while self.csv.read_record(&mut self.record).map_err(|it| error!(Value, "{it}"))? {
            let line_number = self.csv.get_mut().row_start.take().unwrap_or_default();
            let cells = cells(&self.record, self.delimiter);
            ensure!(
                cells.len() <= MAX_COLUMNS,
                Value,
                "{}: there are more than {MAX_COLUMNS} columns: write one hand on each line",
                self.input().place(line_number)
            );
            if !cells.iter().all(Cell::is_blank) {
                return Ok(Some(Row { line_number, cells }));
            }
        }
        Ok(None)
    }
}

/// Of the delimiters that split `line`, the one that splits the line above it alike, or else the
/// one that finds the most cards. If none splits it, that of a header above, or else a space.
fn choose_delimiter(above: &str, line: &str) -> u8 {
    let fit = |delimiter| {
        let (header, cells) = (split(above, delimiter), split(line, delimiter));
        let matches_above = header.len() == cells.len();
        let cards: usize = cells.iter().map(Cell::card_count).sum();
        let is_first_column = cards > 0 && header.len() > 1 && names_cards(&header[0]);
        (cells.len() > 1 || is_first_column)
            .then_some((delimiter, (cells.len() > 1, matches_above, cards)))
    };
    let best = DELIMITERS.into_iter().filter_map(fit).max_by_key(|&(_, fit)| fit);
    best.map_or(b' ', |(delimiter, _)| delimiter)
}

fn csv_reader<R: Read>(source: R, delimiter: u8) -> csv::Reader<R> {
    csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(source)
}

fn split(line: &str, delimiter: u8) -> Vec<Cell> {
    let record = csv_reader(line.as_bytes(), delimiter).records().flatten().next();
    cells(&record.unwrap_or_default(), delimiter)
}

fn cells(record: &csv::StringRecord, delimiter: u8) -> Vec<Cell> {
    // A run of spaces is one delimiter.
    record.iter().filter(|text| delimiter != b' ' || !text.is_empty()).map(Cell::new).collect()
}

/// Feeds the CSV reader one line at a time, so that each row's line number is known.
struct Lines {
    input: TextFile,
    /// The lines that were read to choose the delimiter, with their numbers.
    read_ahead: VecDeque<(u64, String)>,
    /// The rest of the current line.
    unread: io::Cursor<String>,
    /// The first line of the row that is being read.
    row_start: Option<u64>,
}

impl Lines {
    /// The next line that is not empty, with its ending, or nothing at the end of the file.
    fn next_line(&mut self) -> Result<String, Error> {
        loop {
            let next = match self.read_ahead.pop_front() {
                None => self.input.line()?.map(|line| (self.input.line_number(), line)),
                next => next,
            };
            // The CSV reader asks for a row's second line only from inside quotes.
            if let Some(start) = self.row_start {
                let place = self.input.place(start);
                let Some((number, _)) = next else {
                    return Err(error!(Value, "{place}: a quote is never closed"));
                };
                ensure!(
                    number - start < MAX_LINES_IN_A_ROW,
                    Value,
                    "{place}: a quote is not closed within the limit of {MAX_LINES_IN_A_ROW} lines in a row"
                );
            }
            match next {
                None => return Ok(String::new()),
                Some((_, line)) if line.is_empty() => {}
                Some((number, line)) => {
                    self.row_start.get_or_insert(number);
                    return Ok(line + "\n");
                }
            }
        }
    }
}

impl Read for Lines {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.position() == self.unread.get_ref().len() as u64 {
            let line = self.next_line().map_err(io::Error::other)?;
            self.unread = io::Cursor::new(line);
        }
        self.unread.read(buffer)
    }
}

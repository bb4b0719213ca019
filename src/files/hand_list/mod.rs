//! Finds the hands in a file that may be a spreadsheet's export.
//!
//! Only whole columns are skipped, never single cells, so that a mistyped card is an error and not
//! a shorter hand.

mod cell;
mod column;
mod rows;

use std::collections::VecDeque;

use crate::Card;
use crate::files::TextFile;

use crate::error::{Error, ensure, error};
use crate::text::quote;
use cell::{Cell, holds_cards};
use column::{Column, Heading, Role, names_cards};
use rows::{Row, Rows};

/// The number of rows that the columns are chosen from.
const SAMPLE_ROWS: usize = 100;
const BOARD_CARDS: usize = 5;
const USE_COLUMNS: &str = "name the hand's columns with --columns";

/// A file with a hand on each line, as `eval --file` reads it.
pub struct HandList {
    rows: Rows,
    /// Rows that were read to choose the columns, and not yet returned.
    sample: VecDeque<Row>,
    /// In the order in which their cards are joined.
    columns: Vec<Column>,
    /// The role of any column past those.
    later_columns: Role,
    any_header_names_cards: bool,
    /// The columns headed as the board come first, and must hold five cards.
    checks_board: bool,
    /// No column is headed as the board, so it is the first five cards.
    starts_with_board: bool,
    noted_gap: bool,
}

impl HandList {
    /// `chosen` has the names or numbers from `--columns`. With `board_first`, each hand is to
    /// start with its five board cards.
    pub fn open(
        input: TextFile,
        chosen: &[String],
        board_first: bool,
        notes: &mut Vec<String>,
    ) -> Result<Self, Error> {
        let mut rows = Rows::open(input)?;
        let mut titles = Vec::new();
        let first = loop {
            match rows.next()? {
                Some(row) if holds_cards(&row.cells) => break row,
                Some(row) => titles.push(row),
                None => {
                    return Err(error!(
                        Value,
                        "{} has no hands outside its quoted text",
                        rows.input().name()
                    ));
                }
            }
        };
        let header = take_header(&mut titles, &first, rows.is_space_separated(), chosen);
        if let (None, [], Some(above)) = (&header, chosen, titles.last()) {
            ensure!(
                !is_misaligned_header(above, &first, rows.is_space_separated()),
                Value,
                "{}: the header {} does not line up with the cells below it: {USE_COLUMNS}",
                rows.input().place(above.line_number),
                above.quoted()
            );
        }
        let (header_line, header) =
            header.map_or((0, Vec::new()), |row| (row.line_number, row.cells));
        let mut sample = VecDeque::new();
        for row in titles {
            // Under a header that names cards, a row such as `Al,AKo` is a bad hand and not a title.
            let is_bad_hand = |(name, cell): (&Cell, &Cell)| {
                names_cards(name) && !cell.is_blank() && cell.could_be_cards()
            };
            if row.line_number > header_line && header.iter().zip(&row.cells).any(is_bad_hand) {
                sample.push_back(row);
            } else {
                let place = rows.input().place(row.line_number);
                notes.push(format!("{place} has no cards, and is skipped: {}", row.quoted()));
            }
        }
        let width = header.len().max(first.cells.len());
        sample.push_back(first);
        let column = |index| Column::new(index, header.get(index).map_or("", |cell| &cell.text));
        let mut file = Self {
            rows,
            columns: (0..width).map(column).collect(),
            sample,
            later_columns: Role::Cards,
            any_header_names_cards: false,
            checks_board: false,
            starts_with_board: false,
            noted_gap: false,
        };
        if chosen.is_empty() { file.detect_columns() } else { file.select_columns(chosen) }?;
        if board_first {
            file.columns.sort_by_key(|column| !is_board(column));
            file.checks_board = file.columns.iter().any(is_board);
            file.starts_with_board = !file.checks_board;
        }
        if !header.is_empty() || file.columns.iter().any(|column| column.role != Role::Cards) {
            let (name, hand) = (file.rows.input().name(), file.labels(|c| c.role == Role::Cards));
            notes.push(format!("{name}: the hand is in {hand}"));
        }
        Ok(file)
    }

    /// `FILE, line N`, to start a message.
    pub fn place(&self, line_number: u64) -> String {
        self.rows.input().place(line_number)
    }

    /// The next hand, after its line number.
    pub fn next_hand(
        &mut self,
        notes: &mut Vec<String>,
    ) -> Result<Option<(u64, Vec<Card>)>, Error> {
        let Some(row) = self.next_row()? else { return Ok(None) };
        let (line_number, cells) = (row.line_number, &row.cells);
        let role = self.later_columns;
        let later =
            (self.columns.len()..cells.len()).map(|at| Column { role, ..Column::new(at, "") });
        self.columns.extend(later);
        let input = self.rows.input();
        let (mut hand, mut board_cards, mut after_gap) = (Vec::new(), 0, false);
        for column in &mut self.columns {
            let Some(cell) = cells.get(column.index).filter(|cell| !cell.is_blank()) else {
                after_gap |= column.role == Role::Cards && !hand.is_empty();
                continue;
            };
            let number = column.index + 1;
            let place =
                || format!("{}, column {number}: {}", input.place(line_number), quote(&cell.text));
            if column.role == Role::Undecided {
                column.decide(&[cell], self.any_header_names_cards);
                if column.role == Role::Cards {
                    notes.push(format!(
                        "{} makes column {} part of the hand",
                        place(),
                        column.label()
                    ));
                }
            }
            ensure!(
                !column.is_out_of_place(cell),
                Value,
                "{} looks like cards, in a column that is not part of the hand: fix it, or {USE_COLUMNS}",
                place()
            );
            if column.role != Role::Cards {
                continue;
            }
            match &cell.cards {
                Ok(cards) => {
                    let crosses_board = (1..BOARD_CARDS).contains(&hand.len())
                        && hand.len() + cards.len() > BOARD_CARDS;
                    ensure!(
                        !(self.starts_with_board && crosses_board),
                        Value,
                        "{} would be partly board and partly hole cards: the board comes first, so {USE_COLUMNS}",
                        place()
                    );
                    hand.extend(cards);
                }
                Err(error) if role == Role::Ignored || cell.looks_like_cards() => {
                    return Err(error!(Value, "{}: {error}", place()));
                }
                Err(error) => {
                    return Err(error!(
                        Value,
                        "{}: {error}; if this is not a column of cards, {USE_COLUMNS}",
                        place()
                    ));
                }
            }
            if is_board(column) {
                board_cards = hand.len();
            }
            if after_gap && !std::mem::replace(&mut self.noted_gap, true) {
                notes.push(format!("{} follows an empty cell, which counts as no card", place()));
            }
        }
        ensure!(
            !hand.is_empty(),
            Value,
            "{}: {} has no hand: fix or remove the row",
            input.place(line_number),
            row.quoted()
        );
        ensure!(
            !self.checks_board || board_cards == BOARD_CARDS,
            Value,
            "{}: the board has {board_cards} cards, but in this game a file gives all {BOARD_CARDS}, or --board gives them",
            input.place(line_number)
        );
        Ok(Some((line_number, hand)))
    }

    fn next_row(&mut self) -> Result<Option<Row>, Error> {
        self.sample.pop_front().map_or_else(|| self.read_row(), |row| Ok(Some(row)))
    }

    /// Reads a row, skipping the header where joined files repeat it.
    fn read_row(&mut self) -> Result<Option<Row>, Error> {
        while let Some(row) = self.rows.next()? {
            let text = |column: &Column| row.cells.get(column.index).map_or("", |cell| &cell.text);
            let is_header = row.cells.len() <= self.columns.len()
                && self.columns.iter().all(|column| column.header == text(column));
            if !is_header {
                return Ok(Some(row));
            }
        }
        Ok(None)
    }

    fn select_columns(&mut self, chosen: &[String]) -> Result<(), Error> {
        let mut order = Vec::new();
        for name in chosen.iter().map(|name| name.trim()) {
            let is_named = |column: &&Column| match name.parse::<usize>() {
                Ok(number) => number == column.index + 1,
                Err(_) => !name.is_empty() && name.to_lowercase() == column.header.to_lowercase(),
            };
            let found = self.columns.iter().filter(is_named).map(|column| column.index);
            let found = Some(found.collect::<Vec<_>>()).filter(|found| !found.is_empty());
            order.extend(found.ok_or_else(|| {
                let (file, all) = (self.rows.input().name(), self.labels(|_| true));
                error!(Value "columns", "--columns: {file} has no column {}, only {all}", quote(name))
            })?);
        }
        for column in &mut self.columns {
            let uses = order.iter().filter(|&&index| index == column.index).count();
            ensure!(uses < 2, Value, "--columns names column {} twice", column.label());
            column.role = if uses == 1 { Role::Cards } else { Role::Ignored };
        }
        self.columns.sort_by_key(|column| order.iter().position(|&index| index == column.index));
        self.later_columns = Role::Ignored;
        Ok(())
    }

    fn detect_columns(&mut self) -> Result<(), Error> {
        // A first row of cards alone leaves nothing to learn, so a live stream is not waited for.
        let is_settled = |column: &Column| match self.sample[0].cells.get(column.index) {
            Some(cell) if !cell.is_blank() => {
                cell.cards.is_ok() && column.heading != Heading::Player
            }
            _ => column.header.is_empty(),
        };
        let wanted = if self.columns.iter().all(is_settled) { 1 } else { SAMPLE_ROWS };
        while self.sample.len() < wanted
            && let Some(row) = self.read_row()?
        {
            self.sample.push_back(row);
        }
        let cells = |column: &Column| -> Vec<&Cell> {
            let cells = self.sample.iter().filter_map(|row| row.cells.get(column.index));
            cells.filter(|cell| !cell.is_blank()).collect()
        };
        let is_named = |column: &Column| column.is_named_as_cards(&cells(column));
        self.any_header_names_cards = self.columns.iter().any(is_named);
        for column in &mut self.columns {
            column.decide(&cells(column), self.any_header_names_cards);
        }
        let name = self.rows.input().name();
        let is_unclear = |column: &Column| column.role == Role::Unclear;
        ensure!(
            !self.columns.iter().any(is_unclear),
            Value,
            "{name}: the text in {} may or may not be part of the hand: {USE_COLUMNS}",
            self.labels(is_unclear)
        );
        let is_hole = |column: &Column| is_named(column) && !is_board(column);
        let owners = || self.columns.iter().filter(|c| is_hole(c)).filter_map(Column::owner);
        let has_two_owners = owners().min() != owners().max();
        let is_a_players_hand = |column: &Column| {
            is_hole(column)
                && (has_two_owners || cells(column).iter().any(|cell| cell.card_count() > 1))
        };
        ensure!(
            self.columns.iter().filter(|column| is_a_players_hand(column)).count() < 2,
            Value,
            "{name}: {} may be different players' hands: {USE_COLUMNS}",
            self.labels(is_a_players_hand)
        );
        Ok(())
    }

    /// `column 2`, or `columns 1 ("hole"), 2 ("board")`.
    fn labels(&self, is_wanted: impl Fn(&Column) -> bool) -> String {
        let labels: Vec<_> =
            self.columns.iter().filter(|c| is_wanted(c)).map(Column::label).collect();
        match labels.len() {
            0 => "no column".into(),
            1 => format!("column {}", labels[0]),
            _ => format!("columns {}", labels.join(", ")),
        }
    }
}

fn is_board(column: &Column) -> bool {
    column.role == Role::Cards && column.heading == Heading::Board
}

/// Whether `above`, which does not fit `first`, heads cards and then something else that may be
/// cards, as `hole board time` does above `As Ks Js Ts 2d 5s`.
fn is_misaligned_header(above: &Row, first: &Row, space_separated: bool) -> bool {
    let card_headers = above.cells.iter().filter(|cell| names_cards(cell)).count();
    let is_prose = space_separated && 2 * card_headers <= above.cells.len();
    let from_cards =
        above.cells.iter().zip(&first.cells).skip_while(|(name, _)| !names_cards(name));
    let mut others = from_cards.filter(|(name, _)| !name.is_blank() && !names_cards(name));
    !is_prose && others.any(|(_, cell)| cell.looks_like_cards())
}

/// Takes the header out of `titles`: the fullest that has a cell for each of the `first` hand's.
fn take_header(
    titles: &mut Vec<Row>,
    first: &Row,
    space_separated: bool,
    chosen: &[String],
) -> Option<Row> {
    let width = first.cells.iter().rposition(|cell| !cell.is_blank()).map_or(0, |last| last + 1);
    // "Hands dealt on Friday night" is a title, though it has a word for each of five cards.
    let may_be_prose = space_separated
        && chosen.is_empty()
        && first.cells.iter().all(|cell| cell.card_count() == 1);
    let fit = |(at, Row { cells, .. }): (usize, &Row)| {
        let card_headers = cells.iter().filter(|cell| names_cards(cell)).count();
        let is_prose = may_be_prose && 2 * card_headers <= cells.len();
        let is_wide_enough = cells.len() == width || cells.len() > width && !space_separated;
        let filled = cells.iter().filter(|cell| !cell.is_blank()).count();
        (is_wide_enough && !is_prose).then_some((filled, card_headers, at))
    };
    let (.., at) = titles.iter().enumerate().filter_map(fit).max()?;
    Some(titles.remove(at))
}

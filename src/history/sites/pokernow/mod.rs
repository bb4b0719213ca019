//! PokerNow's log: CSV with the columns `entry,at,order`, and the newest row first.

mod entries;
mod players;

use std::sync::Arc;

use self::players::Players;
use super::amount::amount;
use crate::betting::Chips;
use crate::history::HandText;
use crate::history::hand_text::{DAMAGE, Format, push_line};

pub const HEADER: &str = "entry,at,order";
const START: &str = "-- starting hand #";
const END: &str = "-- ending hand #";
const YOUR_HAND: &str = "Your hand is ";

/// The rows of one log. No hand can be given until the oldest has come.
#[derive(Clone, Debug)]
pub struct Log {
    columns: Columns,
    header_line: u64,
    text: String,
}

/// What a hand's entries need beside them, to be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Framing {
    /// Each entry's line in the file.
    pub lines: Vec<u64>,
    time: String,
    owner: Option<String>,
    players: Arc<Players>,
    /// The table's small and big blind, as the other hands show them. A bomb pot has none.
    blinds: Option<[Chips; 2]>,
}

struct Row {
    line: u64,
    entry: String,
    time: String,
}

/// How a log's rows are laid out. A spreadsheet may have changed that.
#[derive(Clone, Copy, Debug)]
pub struct Columns {
    separator: u8,
    entry: usize,
    time: usize,
}

impl Columns {
    pub const USUAL: Self = Self { separator: b',', entry: 0, time: 1 };

    /// Reads a header that names the site's three columns, among any others.
    pub fn read(line: &str) -> Option<Self> {
        let separator = line.as_bytes()[memchr::memchr3(b',', b';', b'\t', line.as_bytes())?];
        let names = line.split(char::from(separator)).map(|name| name.trim_matches([' ', '"']));
        let place = |wanted| names.clone().position(|name| name.eq_ignore_ascii_case(wanted));
        place("order")?;
        Some(Self { separator, entry: place("entry")?, time: place("at")? })
    }
}

impl Log {
    pub fn new(columns: Columns, header_line: u64) -> Self {
        Self { columns, header_line, text: String::new() }
    }

    pub fn push(&mut self, line: &str) {
        self.text.extend([line, "\n"]);
    }

    /// The hands, oldest first, numbered to follow this many.
    pub fn into_hands(self, hands_before: u64) -> Vec<HandText> {
        let rows = self.rows();
        // A show may follow the end marker, so a hand runs up to the next one's start. The rows
        // before the first are notices, unless the file is cut off or damaged there.
        let mut has_ended = false;
        let mut hands: Vec<&[Row]> = Vec::new();
        let mut start = 0;
        for (index, row) in rows.iter().enumerate() {
            if row.entry.starts_with(START) || has_ended && row.entry.starts_with(entries::STACKS) {
                hands.push(&rows[start..index]);
                (start, has_ended) = (index, false);
            }
            has_ended |= row.entry.starts_with(END);
        }
        hands.push(&rows[start..]);
        hands.retain(|hand| {
            hand.iter().any(|row| {
                row.entry.starts_with(START)
                    || row.entry.starts_with(END)
                    || row.entry.contains(DAMAGE)
            })
        });
        let players = Arc::new(Players::of(&rows, &hands));
        let mut blinds = [None; 2];
        // The first hands may be bomb pots.
        for row in &rows {
            blinds = [0, 1].map(|which| blinds[which].or_else(|| row.blind(which)));
        }
        let texts = (hands_before + 1..).zip(&hands).map(|(number, hand)| {
            let text = hand_text(number, hand, &players, blinds);
            for row in *hand {
                blinds = [0, 1].map(|which| row.blind(which).or(blinds[which]));
            }
            text
        });
        texts.collect()
    }

    /// The rows, oldest first, even if a spreadsheet has sorted them that way already.
    fn rows(&self) -> Vec<Row> {
        let mut csv = csv::ReaderBuilder::new();
        csv.has_headers(false).flexible(true).delimiter(self.columns.separator);
        let records = csv.from_reader(self.text.as_bytes()).into_records().flatten();
        let mut rows: Vec<Row> = records
            .map(|record| Row {
                line: self.header_line + record.position().map_or(0, csv::Position::line),
                entry: record.get(self.columns.entry).unwrap_or_default().trim().replace('\n', " ")
                    + if record.as_slice().contains(DAMAGE) { "\0" } else { "" },
                time: record.get(self.columns.time).unwrap_or_default().trim().into(),
            })
            .collect();
        // The times decide, by a vote of neighbours: spreadsheets round the long numbers of `order`.
        let rises: i64 = rows.windows(2).map(|pair| pair[1].time.cmp(&pair[0].time) as i64).sum();
        if rises <= 0 {
            rows.reverse();
        }
        rows
    }
}

impl Row {
    /// The small (0) or the big (1) blind, if this row changes it or posts it in full.
    fn blind(&self, which: usize) -> Option<Chips> {
        let (before, last) = self.entry.trim_end_matches('.').rsplit_once(' ')?;
        let post = ["\" posts a small blind of", "\" posts a big blind of"][which];
        let change =
            ["The game's small blind was changed", "The game's big blind was changed"][which];
        (before.ends_with(post) || before.starts_with(change)).then(|| amount(last))?
    }
}

fn hand_text(
    number: u64,
    rows: &[Row],
    players: &Arc<Players>,
    [small, big]: [Option<Chips>; 2],
) -> HandText {
    let mut text = String::new();
    rows.iter().for_each(|row| push_line(&mut text, &row.entry));
    let framing = Framing {
        lines: rows.iter().map(|row| row.line).collect(),
        time: rows[0].time.clone(),
        owner: players.owner_in(rows).map(Into::into),
        players: players.clone(),
        blinds: big.map(|big| [small.unwrap_or(big / 2), big]),
    };
    HandText::new(number, rows[0].line, text, Format::PokerNow(framing))
}

/// The number of the hand that has these entries.
pub fn id(text: &str) -> &str {
    let rest = text.lines().find_map(|line| line.strip_prefix(START).or(line.strip_prefix(END)));
    rest.and_then(|rest| rest.split(' ').next()).unwrap_or_default()
}

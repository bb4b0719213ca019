//! Hands as flat rows, for spreadsheets and data frames. `file` and `line` say which hand a row is of.

use serde::Serialize;

use super::replay::ADJUSTED_PLACES;
use crate::betting::Chips;
use crate::files::FileHand;
use crate::history::{Record, Replay};
use crate::text::{joined, plain};

/// A table's column names, and a row as a list in their order.
macro_rules! row {
    ($(#[$doc:meta])+ $name:ident { $($field:ident: $type:ty,)+ }) => {
        $(#[$doc])+
        #[derive(Clone, Debug, Default, PartialEq)]
        pub struct $name {
            $($field: $type,)+
        }

        impl $name {
            /// The names of the columns. A row serialises as a list in this order.
            pub const COLUMNS: &[&str] = &[$(stringify!($field)),+];
        }

        impl Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                use serde::ser::SerializeSeq;
                let mut row = serializer.serialize_seq(Some(Self::COLUMNS.len()))?;
                $(row.serialize_element(&self.$field)?;)+
                row.end()
            }
        }
    };
}

row! {
    /// A hand, and one player's part in it.
    HandRow {
        file: String,
        line: u64,
        id: String,
        status: &'static str,
        site: Option<&'static str>,
        tournament: Option<String>,
        time: Option<String>,
        time_zone: Option<String>,
        game: Option<&'static str>,
        limit: Option<&'static str>,
        unit: Option<String>,
        small_blind: Option<Chips>,
        big_blind: Option<Chips>,
        table_size: Option<usize>,
        pot_kind: Option<String>,
        board: Option<String>,
        pot: Option<Chips>,
        rake: Option<Chips>,
        player: Option<String>,
        position: Option<String>,
        hole_cards: Option<String>,
        depth: Option<f64>,
        saw_flop: Option<bool>,
        showdown: Option<bool>,
        recorded_net: Option<Chips>,
        adjusted_recorded_net: Option<Chips>,
        copy: bool,
        reason: Option<String>,
    }
}

row! {
    /// A seat of a valid hand.
    SeatRow {
        file: String,
        line: u64,
        id: String,
        seat: usize,
        player: String,
        is_owner: bool,
        position: String,
        hole_cards: String,
        starting_stack: Option<Chips>,
        depth: Option<f64>,
        saw_flop: bool,
        showdown: bool,
        net: Chips,
        recorded_net: Chips,
        adjusted_recorded_net: Chips,
    }
}

row! {
    /// A forced bet or an action of a valid hand.
    ActionRow {
        file: String,
        line: u64,
        id: String,
        number: usize,
        street: String,
        seat: usize,
        player: String,
        position: String,
        action: String,
        amount: Chips,
        to: Chips,
        pot: Chips,
        all_in: bool,
    }
}

impl HandRow {
    pub(crate) fn new(hand: &FileHand, seat: Option<usize>) -> Self {
        let place = Self {
            file: hand.file.to_string(),
            line: hand.text.line,
            id: hand.id(),
            ..Self::default()
        };
        let (record, replay) = match &hand.outcome {
            Ok(valid) => valid,
            Err(error) => {
                let status = if error.is_skipped() { "skipped" } else { "invalid" };
                return Self { status, reason: Some(error.to_string()), ..place };
            }
        };
        let source = record.source.as_ref();
        let row = Self {
            status: "ok",
            site: source.map(|it| it.site.name()),
            tournament: source.and_then(|it| it.tournament.clone()),
            time: source.and_then(|it| it.time()),
            time_zone: source.and_then(|it| it.time_zone.clone()),
            game: Some(record.game.name()),
            limit: Some(record.setup().limit().kind().name()),
            unit: Some(record.unit().into()),
            small_blind: Some(record.small_blind()),
            big_blind: Some(record.big_blind),
            table_size: Some(replay.net.len()),
            pot_kind: Some(replay.pot_kind().to_string()),
            board: Some(record.board().to_string()),
            pot: Some(replay.pot),
            rake: replay.rake,
            copy: record.is_copy(),
            ..place
        };
        let Some(its) = seat.map(|seat| SeatRow::new(hand, record, replay, seat)) else {
            return row;
        };
        Self {
            player: Some(its.player),
            position: Some(its.position),
            hole_cards: Some(its.hole_cards),
            depth: its.depth,
            saw_flop: Some(its.saw_flop),
            showdown: Some(its.showdown),
            recorded_net: Some(its.recorded_net),
            adjusted_recorded_net: Some(its.adjusted_recorded_net),
            ..row
        }
    }

    /// Writes the row as a line of CSV. Text that a spreadsheet would take for a formula gets a `'` before it.
    pub fn to_csv(&self) -> Vec<u8> {
        let mut row = self.clone();
        let texts = [
            &mut row.tournament,
            &mut row.time_zone,
            &mut row.unit,
            &mut row.player,
            &mut row.reason,
        ];
        for text in texts.into_iter().flatten().chain([&mut row.file, &mut row.id]) {
            // Where the separator is a semicolon, what follows one is a cell of its own.
            *text = joined(plain(text).split(';').map(as_text), ";");
        }
        let mut writer = csv::WriterBuilder::new().buffer_capacity(512).from_writer(Vec::new());
        writer.serialize(row).expect("a row is a list of plain values");
        writer.into_inner().expect("it writes to memory")
    }
}

fn as_text(cell: &str) -> String {
    let start = cell.trim_start_matches(|it: char| it.is_whitespace() || it == '"');
    let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    format!("{}{cell}", if is_formula { "'" } else { "" })
}

impl SeatRow {
    /// A row for each seat, if the hand is valid.
    pub fn all(hand: &FileHand) -> Vec<Self> {
        let Some((record, replay)) = hand.valid() else { return Vec::new() };
        (0..replay.net.len()).map(|seat| Self::new(hand, record, replay, seat)).collect()
    }

    fn new(hand: &FileHand, record: &Record, replay: &Replay, seat: usize) -> Self {
        Self {
            file: hand.file.to_string(),
            line: hand.text.line,
            id: hand.id(),
            seat,
            player: record.players[seat].clone(),
            is_owner: record.source.as_ref().is_some_and(|it| it.owner == Some(seat)),
            position: record.position(seat).to_string(),
            hole_cards: record.hole_cards(seat).to_string(),
            starting_stack: record.setup().starting_stacks()[seat],
            depth: Some(record.stack_depth(seat)).filter(|it| it.is_finite()),
            saw_flop: replay.saw_flop(seat),
            showdown: replay.went_to_showdown(seat),
            net: replay.net[seat],
            recorded_net: replay.recorded_net[seat],
            adjusted_recorded_net: replay.adjusted_recorded_net()[seat].round(ADJUSTED_PLACES),
        }
    }
}

impl ActionRow {
    /// A row for each, numbered from 1, if the hand is valid.
    pub fn all(hand: &FileHand) -> Vec<Self> {
        let Some((record, replay)) = hand.valid() else { return Vec::new() };
        let rows = (1..).zip(&replay.actions).map(|(number, action)| Self {
            file: hand.file.to_string(),
            line: hand.text.line,
            id: hand.id(),
            number,
            street: action.street.to_string(),
            seat: action.seat,
            player: record.players[action.seat].clone(),
            position: record.position(action.seat).to_string(),
            action: action.kind.to_string(),
            amount: action.amount,
            to: action.to,
            pot: action.pot,
            all_in: action.is_all_in,
        });
        rows.collect()
    }
}

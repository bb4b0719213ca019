//! Decides whether a column of a hand file is part of the hand, from its header and its first cells.

use super::cell::Cell;
use crate::text::quote;

/// What a header says of its column. The first of these that one of its words names applies.
#[derive(Clone, Copy, PartialEq)]
pub enum Heading {
    Text,
    /// Cards that are not in this hand, or no known word.
    Other,
    Board,
    Cards,
    /// Cards, or else a hand's number or category.
    Hand,
    /// Text, or else that player's cards.
    Player,
}

const WORDS: [(Heading, &[&str]); 6] = [
    (Heading::Text, &["name", "note", "comment", "description", "best", "count"]),
    (
        Heading::Other,
        &["villain", "opponent", "opp", "dead", "burn", "discard", "discarded", "time"],
    ),
    (Heading::Board, &["board", "flop", "turn", "river", "community", "boardcard"]),
    (Heading::Cards, &["card", "hole", "holecard"]),
    (Heading::Hand, &["hand"]),
    (Heading::Player, &["player", "position"]),
];

impl Heading {
    pub fn of(header: &str) -> Self {
        Self::all_in(header).next().unwrap_or(Self::Other)
    }

    fn all_in(header: &str) -> impl Iterator<Item = Self> {
        let words = words(header);
        let names = move |known: &[&str]| {
            words.iter().any(|word| known.contains(&word.trim_end_matches('s')))
        };
        WORDS.into_iter().filter_map(move |(heading, known)| names(known).then_some(heading))
    }
}

/// Whether a header says that its column is cards, whatever the column holds.
pub fn names_cards(header: &Cell) -> bool {
    matches!(Heading::of(&header.text), Heading::Cards | Heading::Board)
}

/// The words of `Hole cards`, `hole_card_1` or `holeCards`, in lower case.
fn words(header: &str) -> Vec<String> {
    let letters: Vec<char> = header.chars().collect();
    let in_one_word = |a: &char, b: &char| {
        a.is_alphabetic() && b.is_alphabetic() && !(a.is_lowercase() && b.is_uppercase())
    };
    letters.chunk_by(in_one_word).map(|word| String::from_iter(word).to_lowercase()).collect()
}

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// Every cell must be cards or blank.
    Cards,
    /// Skipped, whatever it holds.
    Ignored,
    /// Skipped, but a cell that could be a mistyped card is an error.
    Numbers,
    /// Skipped, but a cell that looks like cards is an error.
    Text,
    /// It may or may not be part of the hand, which is an error.
    Unclear,
    /// It has been blank so far.
    Undecided,
}

pub struct Column {
    /// From 0.
    pub index: usize,
    /// Empty if there is none.
    pub header: String,
    pub heading: Heading,
    pub role: Role,
}

impl Column {
    pub fn new(index: usize, header: &str) -> Self {
        Self { index, header: header.into(), heading: Heading::of(header), role: Role::Undecided }
    }

    /// `2 ("board")`, or `2` without a header.
    pub fn label(&self) -> String {
        match self.header.as_str() {
            "" => (self.index + 1).to_string(),
            header => format!("{} ({})", self.index + 1, quote(header)),
        }
    }

    /// The first of a header's two numbers, such as the player's in `p2_card1`.
    pub fn owner(&self) -> Option<&str> {
        let mut numbers =
            self.header.split(|c: char| !c.is_ascii_digit()).filter(|n| !n.is_empty());
        numbers.next().filter(|_| numbers.next().is_some())
    }

    /// Whether its header says that it is part of the hand. `cells` are its first that are not blank.
    pub fn is_named_as_cards(&self, cells: &[&Cell]) -> bool {
        match self.heading {
            Heading::Board | Heading::Cards => true,
            Heading::Hand => self.could_hold_cards(cells),
            Heading::Text | Heading::Other | Heading::Player => false,
        }
    }

    pub fn decide(&mut self, cells: &[&Cell], any_header_names_cards: bool) {
        let all_look_like_cards =
            !cells.is_empty() && cells.iter().all(|cell| cell.looks_like_cards());
        let has_header = !self.header.is_empty();
        let is_headed_otherwise = has_header && any_header_names_cards;
        let could_hold_cards = self.could_hold_cards(cells);
        let also_names_cards = Heading::all_in(&self.header)
            .any(|heading| matches!(heading, Heading::Cards | Heading::Board));
        // One name may look like cards, as "Asad" does, but not most of them.
        let mostly_cards =
            2 * cells.iter().filter(|cell| cell.card_count() > 1).count() > cells.len();
        self.role = match self.heading {
            _ if self.is_named_as_cards(cells) => Role::Cards,
            Heading::Text if all_look_like_cards && !any_header_names_cards => Role::Unclear,
            Heading::Text if all_look_like_cards && also_names_cards => Role::Unclear,
            Heading::Text => Role::Ignored,
            _ if cells.is_empty() && has_header => Role::Undecided,
            Heading::Player if !all_look_like_cards && mostly_cards => Role::Unclear,
            Heading::Player if !all_look_like_cards => Role::Ignored,
            _ if cells.is_empty() => Role::Cards,
            _ if could_hold_cards && !is_headed_otherwise => Role::Cards,
            // Beside columns that are headed as cards, `SB` and `W` are not mistyped cards.
            _ if could_hold_cards && cells.iter().any(|cell| cell.has_a_rank()) => Role::Unclear,
            _ if cells.iter().any(|cell| cell.is_number()) => Role::Numbers,
            _ => Role::Text,
        };
    }

    /// Whether a cell contradicts the decision to skip this column.
    pub fn is_out_of_place(&self, cell: &Cell) -> bool {
        match self.role {
            Role::Numbers => !cell.is_number() && cell.could_be_cards(),
            Role::Text => cell.looks_like_cards(),
            Role::Unclear => true,
            Role::Cards | Role::Ignored | Role::Undecided => false,
        }
    }

    fn could_hold_cards(&self, cells: &[&Cell]) -> bool {
        // A 9 is a number under "rank", but may be a card without its suit under "c7".
        let is_headed_by_a_word = self.header.chars().filter(|c| c.is_alphabetic()).count() > 1;
        let could_be_cards =
            |cell: &&Cell| cell.could_be_cards() && !(is_headed_by_a_word && cell.is_number());
        cells.iter().any(|cell| cell.card_count() > 0)
            || !cells.is_empty() && cells.iter().all(could_be_cards)
    }
}

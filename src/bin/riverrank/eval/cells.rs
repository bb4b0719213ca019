//! Splits a line of a hand file into cells, and tells cards from names and numbers.

use riverrank::{Card, CardError, Rank, Suit, parse_cards};

pub struct Cell {
    pub text: String,
    pub cards: Result<Vec<Card>, CardError>,
}

/// Splits at commas, semicolons, tabs and bars outside quotes, or at spaces if there are none.
pub fn split(line: &str) -> Vec<Cell> {
    let mut quoted = false;
    // A lone quote would hide the rest of the line.
    let quotes_pair_up = line.matches('"').count().is_multiple_of(2);
    let mut texts: Vec<&str> = line
        .split(|letter| {
            quoted ^= letter == '"' && quotes_pair_up;
            !quoted && matches!(letter, ',' | ';' | '\t' | '|')
        })
        .collect();
    if texts.len() == 1 {
        texts = line.split_whitespace().collect();
    }
    let cell = |text: &str| Cell {
        text: text.trim().trim_matches('"').trim().into(),
        cards: parse_cards(text).collect(),
    };
    texts.into_iter().map(cell).collect()
}

impl Cell {
    pub fn is_blank(&self) -> bool {
        self.cards.as_ref().is_ok_and(Vec::is_empty)
    }

    pub fn is_cards(&self) -> bool {
        self.cards.as_ref().is_ok_and(|cards| !cards.is_empty())
    }

    /// Whether this is several cards, some of them mistyped, as in `AsKsQxJsTs`.
    pub fn is_mostly_cards(&self) -> bool {
        let letters: Vec<char> =
            self.text.replace("10", "T").chars().filter(|letter| !letter.is_whitespace()).collect();
        let is_card = |pair: &&[char]| {
            Rank::from_char(pair[0]).is_some() && Suit::from_char(pair[1]).is_some()
        };
        let cards = letters.windows(2).filter(is_card).count();
        let is_stray = |&&letter: &&char| letter.is_alphanumeric() && !is_part_of_a_card(letter);
        // Names such as Thaddeus hold cards too, but also more letters that no card has.
        let strays = letters.iter().filter(is_stray).count();
        4 * cards >= letters.len()
            && cards > 0
            && strays <= cards.div_ceil(2)
            && (cards > 1 || self.is_written_as_cards())
    }

    /// Whether this could be a mistyped card, such as `Ax`, `1s`, `K`, `9` or `Ass`.
    pub fn could_be_a_card(&self) -> bool {
        let letters: Vec<char> = self.text.replace("10", "T").chars().collect();
        if self.text.parse::<f64>().is_ok() {
            return letters.len() == 1 && Rank::from_char(letters[0]).is_some();
        }
        let short = letters.len() <= 3
            && letters.last().is_some_and(|&last| Suit::from_char(last).is_some());
        letters.len() <= 2 || short && is_part_of_a_card(letters[0]) || self.is_mostly_cards()
    }

    /// Tells `AsKx` and `9hh` from `Adam`: a name has no digit, and no capital after its first letter.
    fn is_written_as_cards(&self) -> bool {
        let all_card_letters = self.text.chars().all(is_part_of_a_card);
        all_card_letters && self.text.chars().count() == 3
            || self
                .text
                .chars()
                .enumerate()
                .any(|(at, letter)| letter.is_ascii_digit() || at > 0 && letter.is_uppercase())
    }
}

fn is_part_of_a_card(letter: char) -> bool {
    Rank::from_char(letter).is_some() || Suit::from_char(letter).is_some()
}

/// Whether a row holds a hand, however mistyped, and so is not a title or a header.
pub fn holds_cards(row: &[Cell]) -> bool {
    // In a sentence, "as" and "ad" are words.
    let is_prose =
        |cell: &&Cell| cell.text.chars().count() > 2 && cell.text.chars().all(char::is_alphabetic);
    let prose = row.iter().filter(is_prose).filter(|cell| !cell.is_cards()).count();
    let is_word = |cell: &Cell| prose > 1 && matches!(cell.text.as_str(), "as" | "ad");
    row.iter().any(|cell| cell.is_cards() && !is_word(cell) || cell.is_mostly_cards())
}

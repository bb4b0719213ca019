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

    pub fn is_number(&self) -> bool {
        self.text.parse::<f64>().is_ok()
    }

    /// Whether this is several cards, some of them mistyped, as in `AsKsQxJsTs` or `AxKx`.
    pub fn is_mostly_cards(&self) -> bool {
        let letters = self.letters();
        let is_card = |pair: &&[char]| is_rank(pair[0]) && Suit::from_char(pair[1]).is_some();
        let cards = letters.windows(2).filter(is_card).count();
        let ranks = letters.iter().filter(|&&letter| is_rank(letter)).count();
        // Names such as Thaddeus hold cards too, but also more letters that no card has.
        let strays = letters
            .iter()
            .filter(|&&letter| letter.is_alphanumeric() && !is_part_of_a_card(letter))
            .count();
        // A name has no digit, and no capital after its first letter.
        let cased_as_cards = letters.iter().any(|letter| letter.is_lowercase())
            && letters
                .iter()
                .skip(1)
                .any(|letter| letter.is_uppercase() || letter.is_ascii_digit());
        cards > 1 && 4 * cards >= letters.len() && strays <= cards.div_ceil(2)
            || cased_as_cards
                && letters.len() > 3
                && is_rank(letters[0])
                && 2 * ranks >= letters.len()
    }

    /// Whether this could be a mistyped card or hand, such as `Ax`, `1s`, `K`, `9`, `Ts.` or `AKo`.
    pub fn could_be_a_card(&self) -> bool {
        let letters = self.letters();
        if self.is_number() {
            return letters.len() == 1 && is_rank(letters[0]);
        }
        match letters[..] {
            [] | [_] | [_, _] => true,
            [first, _, last] => is_rank(first) || Suit::from_char(last).is_some(),
            _ => {
                self.is_mostly_cards()
                    || letters.iter().all(|&letter| is_part_of_a_card(letter) || letter == 'x')
            }
        }
    }

    fn letters(&self) -> Vec<char> {
        self.text.replace("10", "T").chars().filter(|letter| !letter.is_whitespace()).collect()
    }
}

fn is_rank(letter: char) -> bool {
    Rank::from_char(letter).is_some()
}

fn is_part_of_a_card(letter: char) -> bool {
    is_rank(letter) || Suit::from_char(letter).is_some()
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

/// Whether a line ends inside a quoted cell, which the next line goes on with.
pub fn ends_in_quotes(line: &str) -> bool {
    let opens_a_cell =
        line.starts_with('"') || [",\"", ";\"", "\t\""].iter().any(|start| line.contains(start));
    opens_a_cell && !line.matches('"').count().is_multiple_of(2)
}

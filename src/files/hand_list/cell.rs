//! One cell of a hand file, and whether its text is cards, mistyped cards or something else.

use crate::{Card, CardError, Rank, Suit, parse_cards};

/// A date such as `5-Mar-24` has ranks and capitals, as mistyped cards do.
const MONTHS: [&str; 12] =
    ["Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"];

pub struct Cell {
    pub text: String,
    pub cards: Result<Vec<Card>, CardError>,
}

impl Cell {
    pub fn new(text: &str) -> Self {
        // CSV keeps the quotes of a cell that starts with a space.
        let text = text.trim().trim_matches('"').trim();
        Self { text: text.into(), cards: parse_cards(text).collect() }
    }

    /// The number of cards, which is 0 unless the whole cell is cards.
    pub fn card_count(&self) -> usize {
        self.cards.as_ref().map_or(0, Vec::len)
    }

    pub fn is_blank(&self) -> bool {
        self.cards.as_ref().is_ok_and(Vec::is_empty)
    }

    pub fn has_a_rank(&self) -> bool {
        self.letters().into_iter().any(is_rank)
    }

    /// Whether this is a number in any locale, such as `-1.5`, `1,5` or `2 454`.
    pub fn is_number(&self) -> bool {
        let is_part =
            |letter: char| letter.is_numeric() || matches!(letter, ' ' | ',' | '.' | '\'');
        self.text.parse::<f64>().is_ok()
            || self.text.starts_with(char::is_numeric) && self.text.chars().all(is_part)
    }

    /// Whether this is cards, or surely meant as cards, as `AsKsQxJsTs` and `AxKx` are.
    pub fn looks_like_cards(&self) -> bool {
        if self.cards.is_ok() {
            return !self.is_blank();
        }
        if MONTHS.iter().any(|month| self.text.contains(month)) {
            return false;
        }
        let letters = self.letters();
        let count = |test: fn(char) -> bool| letters.iter().filter(|&&letter| test(letter)).count();
        let cards = letters.windows(2).filter(|pair| is_rank(pair[0]) && is_suit(pair[1])).count();
        // Names such as Thaddeus contain cards too, but also letters that no card has.
        let others =
            count(|letter| letter.is_alphanumeric() && !is_rank(letter) && !is_suit(letter));
        let is_half_cards = cards > 1 && 4 * cards >= letters.len() && others <= cards.div_ceil(2);
        // A name has no digit, and no capital after its first letter.
        let is_cased_like_cards = count(char::is_lowercase) > 0
            && letters
                .iter()
                .skip(1)
                .any(|letter| letter.is_uppercase() || letter.is_ascii_digit());
        let is_half_ranks =
            letters.len() > 3 && is_rank(letters[0]) && 2 * count(is_rank) >= letters.len();
        is_half_cards || is_cased_like_cards && is_half_ranks
    }

    /// Whether this might be cards or a mistyped card, such as `Ax`, `1s`, `K`, `9`, `Ts.` or `AKo`.
    pub fn could_be_cards(&self) -> bool {
        match self.letters()[..] {
            [only] if self.is_number() => is_rank(only),
            _ if self.is_number() => false,
            [] | [_] | [_, _] => true,
            [first, _, last] => is_rank(first) || is_suit(last),
            ref letters => {
                let is_card_letter = |&letter| is_rank(letter) || is_suit(letter) || letter == 'x';
                self.looks_like_cards() || letters.iter().all(is_card_letter)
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

fn is_suit(letter: char) -> bool {
    Suit::from_char(letter).is_some()
}

/// Whether a row holds a hand, even a mistyped one, and so is not a title or a header.
pub fn holds_cards(row: &[Cell]) -> bool {
    let is_word = |cell: &&Cell| {
        cell.cards.is_err() && cell.text.len() > 2 && cell.text.chars().all(char::is_alphabetic)
    };
    // In a sentence, "as" and "ad" are words.
    let is_sentence = row.iter().filter(is_word).count() > 1;
    let is_english = |cell: &Cell| is_sentence && matches!(cell.text.as_str(), "as" | "ad");
    row.iter().any(|cell| cell.looks_like_cards() && !is_english(cell))
}

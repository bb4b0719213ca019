//! Text for people, which the library and the front ends share.

use crate::{Card, Fraction};

/// Spells out the characters that a terminal would obey, rather than show.
pub fn plain(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for letter in text.chars() {
        if is_unsafe(letter) {
            shown.extend(letter.escape_default());
        } else {
            shown.push(letter);
        }
    }
    shown
}

/// Whether a terminal would obey this character, or XML refuse it.
pub fn is_unsafe(letter: char) -> bool {
    let reorders = matches!(letter, '\u{202A}'..='\u{202E}' | '\u{2066}'..='\u{2069}');
    letter.is_control() || reorders || matches!(letter, '\u{FFFE}' | '\u{FFFF}')
}

/// `1,712,304`
pub fn grouped(count: impl Into<u128>) -> String {
    let mut digits = count.into().to_string();
    for at in (1..digits.len()).rev().skip(2).step_by(3) {
        digits.insert(at, ',');
    }
    digits
}

/// `46.21%`
pub fn percent(share: f64) -> String {
    format!("{:.2}%", 100.0 * share)
}

/// Where an equity lies on a colour scale from 0 to 1. An even share of the pot is in the middle.
pub fn shade(equity: f64, players: usize) -> f64 {
    let even = 1.0 / players as f64;
    if equity < even { equity / even / 2.0 } else { 0.5 + (equity - even) / (1.0 - even) / 2.0 }
}

/// The items, with a separator between them.
pub fn joined(items: impl IntoIterator<Item = impl ToString>, separator: &str) -> String {
    items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(separator)
}

/// `AsKsQs`, in the order given.
pub fn run_together(cards: &[Card]) -> String {
    cards.iter().map(Card::to_string).collect()
}

/// `p/q`, with the denominator always written.
pub fn ratio(fraction: Fraction) -> String {
    format!("{}/{}", fraction.numer(), fraction.denom())
}

/// Text in quotes for a message, cut short if it is long.
pub fn quote(text: &str) -> String {
    format!("\"{}\"", shorten(text, crate::error::QUOTED_CHARS))
}

/// At most this many letters, and then an ellipsis.
pub fn shorten(text: &str, letters: usize) -> String {
    match text.char_indices().nth(letters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

/// A message names options by their flags, such as `--max-raises`. This gives each another `name`,
/// from its field, `max_raises`. What is in quotes stays as it is.
pub fn rename_flags(message: &str, name: impl Fn(&str) -> String) -> String {
    let (mut renamed, mut is_quoted) = (Vec::new(), false);
    for word in message.split(' ') {
        let (open, rest) = word.split_at(usize::from(word.starts_with('(')));
        let flag = rest.strip_prefix("--").filter(|_| !is_quoted).unwrap_or_default();
        let end = flag.find(|it: char| !it.is_ascii_lowercase() && it != '-').unwrap_or(flag.len());
        renamed.push(match flag.split_at(end) {
            ("", _) => word.into(),
            (flag, close) => format!("{open}{}{close}", name(&flag.replace('-', "_"))),
        });
        is_quoted ^= word.matches('"').count() % 2 == 1;
    }
    renamed.join(" ")
}

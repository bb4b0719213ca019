//! Amounts and cards, as the sites write them.

use crate::betting::Chips;
use crate::history::DealtCards;
use crate::parse_cards;

/// The currency that each sign stands for, where the header gives no code.
pub const CURRENCIES: [(char, &str); 5] =
    [('$', "USD"), ('€', "EUR"), ('£', "GBP"), ('¥', "CNY"), ('₹', "INR")];

/// Reads `1500`, `$1,234.5` or `0.25€`, in brackets or not. Commas may only group digits.
pub fn amount(text: &str) -> Option<Chips> {
    let is_wrapping = |letter| {
        matches!(letter, '(' | ')' | ' ') || CURRENCIES.iter().any(|&(sign, _)| sign == letter)
    };
    let number = text.trim_matches(is_wrapping);
    let (whole, decimals) = number.split_once('.').unwrap_or((number, ""));
    let decimals = decimals.trim_end_matches('0');
    // A decimal comma, as in `0,25`, must not pass for a larger amount.
    if whole.is_empty() || whole.rsplit_once(',').is_some_and(|(_, last)| last.len() != 3) {
        return None;
    }
    let mut digits = whole.chars().filter(|&letter| letter != ',').chain(decimals.chars());
    let value = digits.try_fold(0i128, |value, digit| {
        value.checked_mul(10)?.checked_add(digit.to_digit(10)?.into())
    })?;
    Chips::from_decimal(value, decimals.len().try_into().ok()?)
}

/// The error for a number in this line that is too large or too fine to be an amount.
pub fn past_limit(line: &str) -> Option<String> {
    // An id may be any length.
    let words = line.split(' ').filter(|word| !word.contains('#'));
    let numbers = words.flat_map(|word| word.split(|it: char| !it.is_ascii_digit() && it != '.'));
    let mut numbers = numbers.filter(|number| number.parse::<f64>().is_ok());
    numbers.find_map(|number| number.parse::<Chips>().err()).map(|error| error.to_string())
}

/// Reads `Ah Kd` or `10♠, 8♥`.
pub fn cards(text: &str) -> Option<DealtCards> {
    parse_cards(text).collect::<Result<_, _>>().ok()
}

/// The cards in the first brackets, and the text after them.
pub fn bracketed_cards(text: &str) -> Option<(DealtCards, &str)> {
    let (inside, rest) = text.trim_start().strip_prefix('[')?.split_once(']')?;
    Some((cards(inside)?, rest))
}

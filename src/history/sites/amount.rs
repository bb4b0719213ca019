//! Amounts and cards, as the sites write them.

use crate::betting::Chips;
use crate::history::DealtCards;
use crate::history::search::Search;
use crate::parse_cards;

/// The currency that each sign stands for, where the header gives no code.
pub const CURRENCIES: [(char, &str); 6] =
    [('$', "USD"), ('€', "EUR"), ('£', "GBP"), ('¥', "CNY"), ('₹', "INR"), ('₮', "USDT")];

/// Reads `1500`, `$1,234.5` or `0.25€`, in brackets or not. Commas may only group digits.
pub fn amount(text: &str) -> Option<Chips> {
    let is_wrapping = |letter: char| {
        matches!(letter, '(' | ')' | ' ' | '$')
            || !letter.is_ascii() && CURRENCIES.iter().any(|&(sign, _)| sign == letter)
    };
    let number = text.trim_matches(is_wrapping);
    let (mut digits, mut places, mut since_comma) = (0i128, 0, None);
    let mut bytes = number.bytes();
    for byte in bytes.by_ref().take_while(|&byte| byte != b'.') {
        since_comma = if byte == b',' { Some(0) } else { since_comma.map(|count| count + 1) };
        digits = if byte == b',' { digits } else { with_digit(digits, byte)? };
    }
    for byte in number[number.len() - bytes.len()..].trim_end_matches('0').bytes() {
        (digits, places) = (with_digit(digits, byte)?, places + 1);
    }
    // A decimal comma, as in `0,25`, must not pass for a larger amount.
    let is_valid = since_comma.is_none_or(|count| count == 3);
    (is_valid && !number.is_empty() && !number.starts_with('.')).then_some(())?;
    Chips::from_decimal(digits, places)
}

fn with_digit(digits: i128, byte: u8) -> Option<i128> {
    (byte.is_ascii_digit() && digits < i128::MAX / 16)
        .then(|| digits * 10 + i128::from(byte - b'0'))
}

/// Reads an amount as any country writes it: `[$1,728.25 USD]`, `1.183.764 $` or `15 788,50 €`. The last mark is
/// the decimal one only before one or two digits, or after a lone 0.
pub fn local_amount(text: &str) -> Option<Chips> {
    let is_sign =
        |letter: char| letter.is_uppercase() || CURRENCIES.iter().any(|it| it.0 == letter);
    let text = text.trim().trim_end_matches('.').trim_matches(['[', ']', '(', ')', ' ']);
    // `Â` is what a no-break space leaves in a file that was decoded wrongly.
    let number =
        text.trim_matches(|it| is_sign(it) || it == ' ').replace([' ', '\u{A0}', 'Â', '\''], "");
    let is_decimal = |(whole, decimals): &(&str, &str)| decimals.len() < 3 || *whole == "0";
    let (whole, decimals) =
        number.rsplit_once(['.', ',']).filter(is_decimal).unwrap_or((&number, ""));
    amount(&format!("{}.{decimals}", whole.replace('.', ",")))
}

/// Reads `$1/$2`.
pub fn local_stakes(text: &str) -> Option<[Chips; 2]> {
    let (smaller, larger) = text.around_first("/")?;
    Some([local_amount(smaller)?, local_amount(larger)?])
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
    let (inside, rest) = text.trim_start().strip_prefix('[')?.around_first("]")?;
    Some((cards(inside)?, rest))
}

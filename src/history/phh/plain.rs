//! Reads the plain TOML that PHH is nearly always written in, without building a TOML document.
//!
//! That is a number as the heading, and bare keys whose values are numbers, booleans, times, strings with no
//! escapes, or lists of those. Any other text, valid or not, is left to the `toml` crate.

use jiff::civil::Time;
use toml::de::{DeTable, DeValue};

/// A hand's keys and their values.
pub(super) type Entries<'a> = Vec<(&'a str, Value<'a>)>;

#[derive(Debug, PartialEq)]
pub(super) enum Value<'a> {
    Text(&'a str),
    /// A decimal one, or `inf`, as it is written.
    Number(&'a str),
    Boolean(bool),
    List(Vec<Self>),
    /// Of a kind that no key of a hand takes.
    Other,
}

/// The same, from what the `toml` crate has parsed.
pub(super) fn entries<'a>(table: &'a DeTable<'_>) -> Entries<'a> {
    fn value<'a>(parsed: &'a DeValue<'_>) -> Value<'a> {
        match parsed {
            DeValue::String(text) => Value::Text(text),
            DeValue::Integer(number) if number.radix() == 10 => Value::Number(number.as_str()),
            DeValue::Float(number) => Value::Number(number.as_str()),
            DeValue::Boolean(truth) => Value::Boolean(*truth),
            DeValue::Array(items) => {
                Value::List(items.iter().map(|it| value(it.get_ref())).collect())
            }
            _ => Value::Other,
        }
    }
    table.iter().map(|(key, its)| (&**key.get_ref(), value(its.get_ref()))).collect()
}

/// It is `None` unless all of the text is plain.
pub(super) fn read(text: &str, has_heading: bool) -> Option<Entries<'_>> {
    /// A bound on the search for a repeated key.
    const MOST_KEYS: usize = 64;
    let is_control = |byte: u8| byte.is_ascii_control() & (byte != b'\n');
    (!text.bytes().fold(false, |any, byte| any | is_control(byte))).then_some(())?;
    let (mut text, mut entries) = (Cursor { text, at: 0 }, Entries::with_capacity(16));
    text.skip_lines();
    if has_heading {
        let has_number = text.eat(b'[') && !text.take_while(|it| it.is_ascii_digit()).is_empty();
        (has_number && text.eat(b']') && text.end_line()).then_some(())?;
    }
    while text.peek().is_some() {
        let key = text.take_while(|it| it.is_ascii_alphanumeric() || it == b'_');
        let is_new = !key.is_empty() && entries.iter().all(|it| it.0 != key);
        text.skip_spaces();
        (is_new && entries.len() < MOST_KEYS && text.eat(b'=')).then_some(())?;
        text.skip_spaces();
        entries.push((key, if text.eat(b'[') { text.list()? } else { text.scalar()? }));
        text.end_line().then_some(())?;
    }
    Some(entries)
}

struct Cursor<'a> {
    text: &'a str,
    at: usize,
}

impl<'a> Cursor<'a> {
    fn peek(&self) -> Option<u8> {
        self.text.as_bytes().get(self.at).copied()
    }

    fn eat(&mut self, byte: u8) -> bool {
        let is_next = self.peek() == Some(byte);
        self.at += usize::from(is_next);
        is_next
    }

    /// `is_part` gives one answer for all bytes that are not ASCII.
    fn take_while(&mut self, is_part: impl Fn(u8) -> bool) -> &'a str {
        let start = self.at;
        while self.peek().is_some_and(&is_part) {
            self.at += 1;
        }
        &self.text[start..self.at]
    }

    fn skip_spaces(&mut self) {
        while self.eat(b' ') {}
    }

    /// Passes spaces, comments and line endings.
    fn skip_lines(&mut self) {
        loop {
            match self.peek() {
                Some(b' ' | b'\n') => self.at += 1,
                Some(b'#') => _ = self.take_while(|it| it != b'\n'),
                _ => return,
            }
        }
    }

    /// Whether the line has nothing more.
    fn end_line(&mut self) -> bool {
        self.skip_spaces();
        let is_end = matches!(self.peek(), None | Some(b'\n' | b'#'));
        self.skip_lines();
        is_end
    }

    fn list(&mut self) -> Option<Value<'a>> {
        let mut items = Vec::with_capacity(24);
        self.skip_lines();
        while !self.eat(b']') {
            items.push(self.scalar()?);
            self.skip_lines();
            (self.eat(b',') || self.peek() == Some(b']')).then_some(())?;
            self.skip_lines();
        }
        Some(Value::List(items))
    }

    fn scalar(&mut self) -> Option<Value<'a>> {
        if let Some(quote) = [b'\'', b'"'].into_iter().find(|&quote| self.eat(quote)) {
            let text = self.take_while(|it| it != quote && it != b'\\' && it != b'\n');
            return self.eat(quote).then_some(Value::Text(text));
        }
        let word = self.take_while(|it| matches!(it, b'0'..=b':' | b'-' | b'.' | b'a'..=b'z'));
        let is_digits = |part: &[u8]| !part.is_empty() && part.iter().all(u8::is_ascii_digit);
        let mut parts =
            word.strip_prefix('-').unwrap_or(word).as_bytes().splitn(2, |&it| it == b'.');
        let whole = parts.next().filter(|it| is_digits(it) && (it[0] != b'0' || it.len() == 1));
        match word.as_bytes() {
            _ if whole.is_some() && parts.all(is_digits) => Some(Value::Number(word)),
            b"inf" => Some(Value::Number(word)),
            b"true" | b"false" => Some(Value::Boolean(word == "true")),
            [_, _, b':', _, _, b':', b'0'..=b'5', _] => {
                word.parse::<Time>().ok().map(|_| Value::Other)
            }
            _ => None,
        }
    }
}

#[test]
fn what_reads_as_plain_reads_so_in_the_toml_crate() {
    let hand = "# é\n[7]\na = 'NT' # c\nb=[0, -1.50,inf]\nc = [\n \"p1 f\", # d\n '',\n]\nd = true\nt = 23:09:50\n";
    let (mut rng, mut plain) = (fastrand::Rng::with_seed(3), 0);
    let marks: Vec<char> = "'\"[],#=.-:_ \n\t\r\\\u{7F}0169abeé".chars().collect();
    for _ in 0..5000 {
        let mut letters: Vec<char> = hand.chars().collect();
        for _ in 0..rng.usize(..3) {
            let at = rng.usize(..letters.len());
            letters.splice(
                at..at + rng.usize(..2),
                rng.bool().then(|| marks[rng.usize(..marks.len())]),
            );
        }
        let text = String::from_iter(letters);
        let Some(mut ours) = read(&text, true) else { continue };
        ours.sort_by_key(|it| it.0);
        let document = DeTable::parse(&text).unwrap_or_else(|_| panic!("{text}")).into_inner();
        let table = document.values().next().and_then(|it| it.get_ref().as_table()).unwrap();
        assert_eq!(ours, entries(table), "{text}");
        plain += 1;
    }
    assert!(plain > 2000);
}

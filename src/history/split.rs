//! Cuts a file into its hands, a line at a time, so that no file is too long and one bad hand
//! does not take the others with it.

use super::{HistoryError, Record};

const MAX_HAND_BYTES: usize = 1 << 20;

/// The text of one hand, and where it was found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HandText {
    /// The number in its heading, such as `[7]`; failing that, its place in the file, from 1.
    pub number: u64,
    /// Its first line in the file, from 1.
    pub line: u64,
    text: String,
    has_heading: bool,
}

impl HandText {
    /// Reads the hand.
    pub fn parse(&self) -> Result<Record, HistoryError> {
        if self.text.len() > MAX_HAND_BYTES {
            return Err(HistoryError::Unreadable(
                "the hand is longer than the limit of 1 MiB".into(),
            ));
        }
        Record::parse(&self.text, self.has_heading, self.line)
    }
}

/// Takes the lines of a `.phh` or `.phhs` file, and gives its hands.
#[derive(Debug, Default)]
pub struct Splitter {
    hand: Option<HandText>,
    lines: u64,
    hands: u64,
    /// The file began with a hand's own keys, so it is one hand, whatever tables follow.
    is_single: bool,
    /// The quotes that will close the string that the last line left open.
    open_string: Option<&'static str>,
}

impl Splitter {
    /// Takes the next line, without its ending. If that starts a hand, gives the one before.
    pub fn push(&mut self, line: &str) -> Option<HandText> {
        self.lines += 1;
        let content = line.trim();
        if self.hand.is_none() && (content.is_empty() || content.starts_with('#')) {
            return None;
        }
        let heading = heading(content).filter(|name| {
            self.open_string.is_none() && (!self.is_single || name.parse::<u64>().is_ok())
        });
        let finished = self.hand.take_if(|_| heading.is_some());
        let hand = self.hand.get_or_insert_with(|| {
            self.hands += 1;
            let number = heading.and_then(|name| name.parse().ok()).unwrap_or(self.hands);
            HandText {
                number,
                line: self.lines,
                text: String::new(),
                has_heading: heading.is_some(),
            }
        });
        self.is_single |= !hand.has_heading && content.starts_with("variant");
        if hand.text.len() <= MAX_HAND_BYTES {
            hand.text.extend([line, "\n"]);
        }
        self.note_strings(content);
        finished
    }

    /// Gives the last hand, at the end of the file.
    pub fn finish(self) -> Option<HandText> {
        self.hand
    }

    fn note_strings(&mut self, line: &str) {
        self.open_string = match self.open_string {
            Some(quotes) => Some(quotes).filter(|quotes| !line.contains(quotes)),
            None => {
                let value = line
                    .split_once('=')
                    .filter(|_| !line.starts_with('#'))
                    .map_or("", |(_, value)| value.trim_start());
                ["\"\"\"", "'''"].into_iter().find(|quotes| {
                    value.strip_prefix(quotes).is_some_and(|rest| !rest.contains(quotes))
                })
            }
        };
    }
}

/// The name in a heading such as `[7]`. A dotted one is a table within the hand.
fn heading(line: &str) -> Option<&str> {
    let (name, rest) = line.strip_prefix('[')?.split_once(']')?;
    let ends_there = rest.trim_start().chars().next().is_none_or(|next| next == '#');
    (ends_there && !name.contains(['.', ',', '['])).then(|| name.trim().trim_matches(['"', '\'']))
}

//! Cuts a file into its hands, a line at a time, so that no file is too long and one bad hand
//! does not take the others with it.
//!
//! A hand starts at a heading such as `[7]`. Some lines only look like one: `[7]` may be a row of
//! a list, or part of a long string, and `[7.notes]` is a table within a hand. Yet that list or
//! string may never have been closed, or the heading may be mistyped. So such a line is only a
//! *candidate*, and starts a hand if a hand's own keys follow it.

use super::nesting::Nesting;
use super::read::read_text;
use crate::history::hand_text::{Format, push_line};
use crate::history::search::Search;
use crate::history::{HandText, Record, RecordError};

/// The keys that a hand of any game has.
const HAND_KEYS: [&str; 3] = ["variant", "starting_stacks", "actions"];

/// Room for most hands, so that the text seldom moves as it grows.
const USUAL_BYTES: usize = 768;

/// What a PHH hand's text needs beside it, to be read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(in crate::history) struct Framing {
    has_heading: bool,
    /// The first and last lines of any headings that lie within its strings and lists.
    enclosed_headings: Option<(u64, u64)>,
}

impl Framing {
    /// Reads a hand that starts on this line of its file.
    pub fn read(&self, text: &str, line: u64) -> Result<Record, RecordError> {
        let not_toml = |cause| match self.enclosed_headings {
            Some((first, last)) => {
                format!(
                    "{cause}; any hands headed on lines {first} to {last} are lost with this one"
                )
            }
            None => cause,
        };
        Ok(read_text(text, line, self.has_heading, not_toml)?)
    }
}

/// A hand that may have more lines to come.
#[derive(Clone, Debug)]
struct OpenHand {
    number: u64,
    line: u64,
    text: String,
    framing: Framing,
}

impl OpenHand {
    fn close(self) -> HandText {
        let Self { number, line, text, framing } = self;
        HandText::new(number, line, text, Format::Phh(framing))
    }
}

/// Takes the lines of a `.phh` or `.phhs` file, and gives its hands.
#[derive(Clone, Debug, Default)]
pub(in crate::history) struct Splitter {
    hand: Option<OpenHand>,
    nesting: Nesting,
    candidate: Option<Candidate>,
    lines: u64,
    hands: u64,
    /// The file began with a hand's own keys, so only a number is a sure heading in it.
    is_single: bool,
    /// The hand's first key was `variant`, so another can only be the next hand's, with no heading.
    starts_with_variant: Option<bool>,
}

/// The lines since one that may have started a hand. The current hand has them too.
#[derive(Clone, Debug)]
struct Candidate {
    hand: OpenHand,
    /// The nesting if it did start one.
    nesting: Nesting,
    /// The current hand before that line.
    cut_at: usize,
    enclosed_before: Option<(u64, u64)>,
    keys_seen: [bool; HAND_KEYS.len()],
    /// Whether it lies in a list.
    is_in_list: bool,
    is_in_string: bool,
    /// It may be a table of the user's own, which is never a hand.
    is_user_table: bool,
}

impl Splitter {
    /// Takes the next line, without its ending. Once a new hand is sure, gives the one before.
    pub fn push(&mut self, line: &str) -> Option<HandText> {
        self.lines += 1;
        let content = line.trimmed();
        if content.is_empty() || content.starts_with('#') {
            self.append(line);
            return None;
        }
        let name = heading_name(content);
        let is_heading = self.nesting.is_closed()
            && name.is_some_and(|name| {
                name.parse::<u64>().is_ok() || !self.is_single && !content.starts_with("[[")
            });
        let mut finished = None;
        if is_heading || self.hand.is_none() {
            finished = self.hand.replace(self.new_hand(content));
            (self.hands, self.candidate, self.starts_with_variant) = (self.hands + 1, None, None);
        } else if content.starts_with('[') || self.repeats_variant(content) {
            self.add_candidate(content);
        }
        if !content.starts_with('[') {
            self.starts_with_variant.get_or_insert_with(|| has_key(content, "variant"));
        }
        let has_heading = self.hand.as_ref().is_some_and(|hand| hand.framing.has_heading);
        self.is_single |= !has_heading && has_key(content, "variant");
        self.append(line);
        finished.or_else(|| self.test_candidate(content)).map(OpenHand::close)
    }

    /// Gives the last hand, at the end of the file.
    pub fn finish(self) -> Option<HandText> {
        self.hand.map(OpenHand::close)
    }

    /// A splitter for what follows this many lines and hands of a file.
    pub fn after(lines: u64, hands: u64) -> Self {
        Self { lines, hands, ..Self::default() }
    }

    /// Whether the next line would be part of a string.
    pub fn is_in_string(&self) -> bool {
        self.nesting.is_in_string()
    }

    fn new_hand(&self, first_line: &str) -> OpenHand {
        let number = heading_name(first_line).and_then(|name| name.parse().ok());
        OpenHand {
            number: number.unwrap_or(self.hands + 1),
            line: self.lines,
            text: String::with_capacity(USUAL_BYTES),
            framing: Framing { has_heading: first_line.starts_with('['), enclosed_headings: None },
        }
    }

    fn append(&mut self, line: &str) {
        let Some(hand) = &mut self.hand else { return };
        push_line(&mut hand.text, line);
        self.nesting.follow(line);
        if let Some(candidate) = &mut self.candidate {
            push_line(&mut candidate.hand.text, line);
            candidate.nesting.follow(line);
        }
    }

    /// Whether this line looks like the start of a second `.phh` file, joined to the first.
    fn repeats_variant(&self, content: &str) -> bool {
        self.starts_with_variant == Some(true)
            && self.candidate.is_none()
            && !self.nesting.is_in_string()
            && has_key(content, "variant")
    }

    fn add_candidate(&mut self, content: &str) {
        let is_enclosed = !self.nesting.is_closed();
        if is_enclosed && content.starts_with('[') && heading_name(content).is_none() {
            return;
        }
        let next_hand = self.new_hand(content);
        let Some(hand) = &mut self.hand else { return };
        self.candidate = Some(Candidate {
            hand: next_hand,
            nesting: Nesting::default(),
            cut_at: hand.text.len(),
            enclosed_before: hand.framing.enclosed_headings,
            keys_seen: Default::default(),
            is_in_list: is_enclosed && !self.nesting.is_in_string(),
            is_in_string: self.nesting.is_in_string(),
            is_user_table: content.contains("[_") || content.contains("._"),
        });
        if is_enclosed {
            let first = hand.framing.enclosed_headings.map_or(self.lines, |(first, _)| first);
            hand.framing.enclosed_headings = Some((first, self.lines));
        }
    }

    /// If this line shows that the candidate is a hand, gives the one before it. Two of a hand's
    /// keys show that. In a list, where no key can be, one does; in a string it takes all.
    fn test_candidate(&mut self, content: &str) -> Option<OpenHand> {
        let candidate = self.candidate.as_mut().filter(|candidate| !candidate.is_user_table)?;
        for (seen, key) in candidate.keys_seen.iter_mut().zip(HAND_KEYS) {
            *seen |= has_key(content, key);
        }
        let seen = candidate.keys_seen.iter().filter(|&&seen| seen).count();
        let needed = match (candidate.is_in_list, candidate.is_in_string) {
            (true, _) => 1,
            (_, true) => HAND_KEYS.len(),
            _ => 2,
        };
        // The quotes in a later hand's `note = """` only seem to close the string.
        let may_open_a_string = seen > 0 && content.contains('=');
        let was_enclosed = candidate.is_in_list || candidate.is_in_string;
        if was_enclosed && self.nesting.is_closed() && !may_open_a_string {
            self.candidate = None;
            return None;
        }
        let candidate = self.candidate.take_if(|_| seen >= needed)?;
        let mut finished = self.hand.replace(candidate.hand)?;
        finished.text.truncate(candidate.cut_at);
        finished.framing.enclosed_headings = candidate.enclosed_before;
        (self.hands, self.nesting) = (self.hands + 1, candidate.nesting);
        Some(finished)
    }
}

/// Whether this line sets one of the keys that every hand has.
pub(in crate::history) fn has_hand_key(line: &str) -> bool {
    HAND_KEYS.iter().any(|key| has_key(line.trim_start(), key))
}

fn has_key(line: &str, key: &str) -> bool {
    let after = line.trim_start_matches(['"', '\'']).strip_prefix(key);
    after.is_some_and(|after| after.trim_start_matches(['"', '\'', ' ', '\t']).starts_with('='))
}

/// The name in a heading such as `[7]` or `[[7]]`. A dotted one has none.
fn heading_name(line: &str) -> Option<&str> {
    let (name, rest) = match line.strip_prefix("[[") {
        Some(inner) => inner.split_once("]]")?,
        None => line.strip_prefix('[')?.split_once(']')?,
    };
    let ends_there = rest.trim_start().chars().next().is_none_or(|next| next == '#');
    (ends_there && !name.contains(['.', ',', '['])).then(|| name.trim().trim_matches(['"', '\'']))
}

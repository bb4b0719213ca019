//! One hand of a file, read and checked.

use std::sync::Arc;

use crate::history::{HandText, Record, RecordError, Replay};

/// One hand of a file, with its result or the reason that it has none.
#[derive(Clone, Debug)]
pub struct FileHand {
    /// The file's name.
    pub file: Arc<str>,
    /// Where it is in the file.
    pub text: HandText,
    /// Its record and its replay, if it is valid.
    pub outcome: Result<(Record, Replay), RecordError>,
    /// The record of a hand that was read, but is not valid.
    rejected: Option<Box<Record>>,
    /// For a PHH hand with no site's id, a hash of its text.
    pub(super) phh_hash: Option<u64>,
}

impl FileHand {
    pub(super) fn new(file: Arc<str>, text: HandText) -> Self {
        let mut rejected = None;
        let outcome = text.read().and_then(|record| match record.verify() {
            Ok(replay) => Ok((record, replay)),
            Err(error) => {
                rejected = Some(Box::new(record));
                Err(error)
            }
        });
        let has_id = outcome.as_ref().is_ok_and(|(record, _)| record.source.is_some());
        let phh_hash = if has_id { None } else { text.phh_hash() };
        Self { file, text, outcome, rejected, phh_hash }
    }

    /// Its record and its replay, unless it is skipped or invalid.
    pub fn valid(&self) -> Option<&(Record, Replay)> {
        self.outcome.as_ref().ok()
    }

    /// The hand as it was read, valid or not.
    pub fn record(&self) -> Option<&Record> {
        self.valid().map(|(record, _)| record).or(self.rejected.as_deref())
    }

    /// The site's id, or else the hand's number in its file.
    pub fn id(&self) -> String {
        let id = match &self.outcome {
            Ok((record, _)) => record.source.as_ref().map(|source| source.id.as_str()),
            Err(error) => error.id(),
        };
        id.map_or_else(|| self.text.number.to_string(), String::from)
    }

    /// Whether a user who types this means this hand. A `#`, and GGPoker's letters, are optional.
    #[doc(hidden)]
    pub fn has_id(&self, id: &str) -> bool {
        let (own, id) = (self.id(), id.trim().trim_start_matches('#'));
        own.eq_ignore_ascii_case(id) || own.trim_start_matches(char::is_alphabetic) == id
    }

    /// `FILE, hand ID (line N)`, to start a message.
    pub fn place(&self) -> String {
        format!("{}, hand {} (line {})", self.file, self.id(), self.text.line)
    }
}

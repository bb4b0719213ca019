//! Opens the files in turn, and cuts them into batches of hands.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;

use super::find::File;
use super::{Decoding, Found, TextFile, invalid, of_record};
use crate::Error;
use crate::history::RecordErrorKind::{NoHands, Undecodable};
use crate::history::{DAMAGE, HandText, Reader, RecordError};
use crate::text::grouped;

/// Enough text to keep the cores busy, and little enough that its records stay in their caches.
const BATCH_BYTES: u64 = 1 << 18;

/// The note on files without hands names this many.
const NAMED_FILES: usize = 3;

/// A file with this many damaged lines before its first hand is not text, and is not read further.
const MAX_DAMAGED_LINES: u32 = 100;

/// A hand that is not yet read, with its file's name.
pub type Unread = Found<(Arc<str>, HandText)>;
pub type Batch = Vec<Unread>;

/// A file that waits its turn.
enum Waiting {
    Closed(File),
    Opened(Box<TextFile>),
}

pub struct Cutter {
    files: VecDeque<File>,
    /// Taken one at a time, since each holds buffers.
    opened: Box<dyn Iterator<Item = TextFile> + Send>,
    decoding: Decoding,
    open: Option<Open>,
    /// The files in folders that turned out to be no hand histories.
    without_hands: Vec<Arc<str>>,
    /// The first of them that may be a history in another encoding.
    undecodable: Option<Error>,
    has_found_any: bool,
    bytes_read: u64,
    all_bytes: u64,
}

struct Open {
    name: Arc<str>,
    input: TextFile,
    reader: Reader,
    /// Whether it is expected to have hands, or has had one. Until then an error is not reported, as
    /// a folder may hold pictures and the like: the file is only named among those with no hands.
    is_history: bool,
    /// The first error that came before it was known to be a history.
    held: Option<Error>,
    damaged_lines: u32,
}

impl Cutter {
    pub fn new(
        files: Vec<File>,
        opened: impl Iterator<Item = TextFile> + Send + 'static,
        decoding: Decoding,
    ) -> Self {
        let size = |file: &File| file.path.metadata().map_or(0, |file| file.len());
        Self {
            all_bytes: files.iter().map(size).sum(),
            files: files.into(),
            opened: Box::new(opened.fuse()),
            decoding,
            open: None,
            without_hands: Vec::new(),
            undecodable: None,
            has_found_any: false,
            bytes_read: 0,
        }
    }

    pub fn expected(&self) -> impl Iterator<Item = &Path> {
        self.files.iter().filter(|file| file.is_expected).map(|file| file.path.as_path())
    }

    pub fn progress(&self) -> f64 {
        (self.bytes_read as f64 / self.all_bytes.max(1) as f64).min(1.0)
    }

    /// It is empty only at the end.
    pub fn next_batch(&mut self) -> Batch {
        let (mut batch, full_at) = (Vec::new(), self.bytes_read + BATCH_BYTES);
        while batch.is_empty() || self.bytes_read < full_at {
            let Some(open) = &mut self.open else {
                let Some(file) = self.next_file() else {
                    batch.extend(self.last_words());
                    break;
                };
                match Open::new(file, self.decoding) {
                    Ok(open) => self.open = Some(open),
                    Err(error) => batch.push(Found::Error(error)),
                }
                continue;
            };
            match open.line() {
                Ok(Some(line)) => {
                    self.bytes_read += line.len() as u64 + 1;
                    let found = open.reader.push(&line);
                    open.add(found, &mut batch);
                }
                ending => {
                    open.close(ending.err(), &mut batch);
                    self.has_found_any |= open.is_history;
                    self.without_hands.extend((!open.is_history).then(|| open.name.clone()));
                    self.undecodable = self.undecodable.take().or(open.held.take());
                    self.open = None;
                }
            }
        }
        batch
    }

    fn next_file(&mut self) -> Option<Waiting> {
        let closed = self.files.pop_front().map(Waiting::Closed);
        closed.or_else(|| Some(Waiting::Opened(self.opened.next()?.into())))
    }

    fn last_words<H>(&mut self) -> Option<Found<H>> {
        let files = std::mem::take(&mut self.without_hands);
        let mut names = files[..files.len().min(NAMED_FILES)].join(", ");
        if files.len() > NAMED_FILES {
            names += &format!(" and {} more", grouped((files.len() - NAMED_FILES) as u64));
        }
        if files.iter().any(|name| is_zip(name)) {
            names += " (zip files must be unpacked)";
        } else if let Some(error) = self.undecodable.take() {
            names += &format!(" ({error})");
        }
        let message = format!("there are no hand histories in {names}");
        (!files.is_empty()).then(|| {
            if self.has_found_any { Found::Note(message) } else { Found::Error(invalid(message)) }
        })
    }
}

impl Open {
    fn new(file: Waiting, decoding: Decoding) -> Result<Self, Error> {
        let (input, is_history) = match file {
            Waiting::Closed(file) => (TextFile::open(&file.path, decoding)?, file.is_expected),
            Waiting::Opened(input) => (*input, true),
        };
        let name: Arc<str> = input.name().into();
        if is_history && is_zip(&name) {
            return Err(invalid(format!("{name} is a zip file: unpack it first")));
        }
        let mut reader = Reader::default();
        reader.encoding_option = Some(input.option);
        Ok(Self { name, input, reader, is_history, held: None, damaged_lines: 0 })
    }

    fn line(&mut self) -> Result<Option<String>, Error> {
        if self.damaged_lines > MAX_DAMAGED_LINES {
            return Ok(None);
        }
        let line = self.input.marked_line()?;
        let is_damaged = line.as_ref().is_some_and(|line| line.contains(DAMAGE));
        self.damaged_lines += u32::from(is_damaged && !self.reader.has_begun());
        Ok(line)
    }

    fn add(&mut self, found: Vec<Result<HandText, RecordError>>, batch: &mut Batch) {
        for found in found {
            let is_damage = |error: &RecordError| matches!(error.kind(), Undecodable { .. });
            self.is_history |= !found.as_ref().is_err_and(|it| has_no_hands(it) || is_damage(it));
            let found = found.map_err(|error| of_record(&self.name, &error));
            if self.is_history {
                batch.extend(self.held.take().map(Found::Error));
                batch.push(
                    found.map_or_else(Found::Error, |hand| Found::Hand((self.name.clone(), hand))),
                );
            } else if self.held.is_none() {
                self.held = found.err().filter(|error| error.field() == Some("encoding"));
            }
        }
    }

    /// The last hand counts even if the file cannot be read past it.
    fn close(&mut self, error: Option<Error>, batch: &mut Batch) {
        let mut found = std::mem::take(&mut self.reader).finish();
        found.retain(|found| error.is_none() || !found.as_ref().is_err_and(has_no_hands));
        self.add(found, batch);
        batch.extend(error.filter(|_| self.is_history).map(Found::Error));
    }
}

fn has_no_hands(error: &RecordError) -> bool {
    matches!(error.kind(), NoHands)
}

/// GGPoker's downloads are.
fn is_zip(name: &str) -> bool {
    name.to_lowercase().ends_with(".zip")
}

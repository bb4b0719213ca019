//! Opens the files in turn, and cuts them into batches of hands.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::Arc;

use super::archive::{Archives, Entry};
use super::find::File;
use super::{Decoding, Found, TextFile, invalid, of_record};
use crate::Error;
use crate::history::RecordErrorKind::{NoHands, Undecodable};
use crate::history::{DAMAGE, HandText, Reader, RecordError, Tournament};
use crate::text::grouped;

/// Enough text that threads seldom meet, and little enough that its records stay in a core's cache.
const BATCH_BYTES: u64 = 1 << 14;

/// The note on files without hands names this many.
const NAMED_FILES: usize = 3;

/// A file with this many damaged lines before its first hand is not text, and is not read further.
const MAX_DAMAGED_LINES: u32 = 100;

/// A hand that is not yet read, with its file's name.
pub type Unread = Found<(Arc<str>, HandText)>;
pub type Batch = Vec<Unread>;

pub struct Cutter {
    files: VecDeque<File>,
    /// Taken one at a time, since each holds buffers.
    opened: Box<dyn Iterator<Item = TextFile> + Send>,
    archives: Archives,
    decoding: Decoding,
    open: Option<Open>,
    /// Those of the files that have been closed, with any repeats.
    pub tournaments: Vec<Tournament>,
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
    /// Whether it is from a zip, whose size is all that counts for progress.
    is_unpacked: bool,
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
            archives: Archives::default(),
            open: None,
            tournaments: Vec::new(),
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
        let (mut batch, mut bytes) = (Vec::new(), 0);
        while batch.is_empty() || bytes < BATCH_BYTES {
            let Some(open) = &mut self.open else {
                let Some(file) = self.next_file() else {
                    batch.extend(self.last_words());
                    break;
                };
                batch.extend(file.and_then(|file| self.start(file)).err().map(Found::Error));
                continue;
            };
            match open.cut_line(&mut batch) {
                Ok(Some(length)) => {
                    bytes += length;
                    self.bytes_read += if open.is_unpacked { 0 } else { length };
                }
                ending => {
                    self.tournaments.extend(open.close(ending.err(), &mut batch));
                    self.has_found_any |= open.is_history;
                    self.without_hands.extend((!open.is_history).then(|| open.name.clone()));
                    self.undecodable = self.undecodable.take().or(open.held.take());
                    self.open = None;
                }
            }
        }
        batch
    }

    fn next_file(&mut self) -> Option<Result<Open, Error>> {
        if let Some(entry) = self.archives.next() {
            return Some(entry.map(|Entry { file, is_expected, packed_bytes }| {
                self.bytes_read += packed_bytes;
                Open { is_unpacked: true, ..Open::new(file, is_expected) }
            }));
        }
        Some(match self.files.pop_front() {
            Some(File { path, is_expected }) => {
                TextFile::open(&path, self.decoding).map(|file| Open::new(file, is_expected))
            }
            None => Ok(Open::new(self.opened.next()?, true)),
        })
    }

    fn start(&mut self, mut file: Open) -> Result<(), Error> {
        match file.input.as_zip(file.is_history)? {
            Some(zip) => self.archives.push(&file.name, zip, file.input.decoding)?,
            None => self.open = Some(file),
        }
        Ok(())
    }

    fn last_words<H>(&mut self) -> Option<Found<H>> {
        let files = std::mem::take(&mut self.without_hands);
        let mut names = files[..files.len().min(NAMED_FILES)].join(", ");
        if files.len() > NAMED_FILES {
            names += &format!(" and {} more", grouped((files.len() - NAMED_FILES) as u64));
        }
        if let Some(error) = self.undecodable.take() {
            names += &format!(" ({error})");
        }
        let message = format!("there are no hand histories in {names}");
        (!files.is_empty()).then(|| {
            if self.has_found_any { Found::Note(message) } else { Found::Error(invalid(message)) }
        })
    }
}

impl Open {
    fn new(input: TextFile, is_history: bool) -> Self {
        let (name, mut reader) = (input.name().into(), Reader::default());
        reader.encoding_option = Some(input.decoding.option);
        Self { name, is_unpacked: false, input, reader, is_history, held: None, damaged_lines: 0 }
    }

    /// Takes the next line, if there is one, and gives its length.
    fn cut_line(&mut self, batch: &mut Batch) -> Result<Option<u64>, Error> {
        if self.damaged_lines > MAX_DAMAGED_LINES {
            return Ok(None);
        }
        let Some(line) = self.input.marked_line()? else { return Ok(None) };
        self.damaged_lines += u32::from(!self.reader.has_begun() && line.contains(DAMAGE));
        let (length, found) = (line.len() as u64 + 1, self.reader.push(line));
        if !found.is_empty() {
            self.add(found, batch);
        }
        Ok(Some(length))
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

    /// Gives the file's tournaments. The last hand counts even if the file cannot be read past it.
    fn close(&mut self, error: Option<Error>, batch: &mut Batch) -> Vec<Tournament> {
        let (mut found, summaries) = (self.reader.end(), self.reader.summaries.take());
        self.is_history |= !summaries.is_empty();
        let may_have_no_hands = error.is_some() || !summaries.is_empty();
        found.retain(|found| !may_have_no_hands || !found.as_ref().is_err_and(has_no_hands));
        let mut tournaments = Vec::new();
        for summary in summaries {
            match summary {
                Ok(it) => tournaments.push(Tournament { file: self.name.to_string(), ..it }),
                Err(error) => found.push(Err(error)),
            }
        }
        self.add(found, batch);
        batch.extend(error.filter(|_| self.is_history).map(Found::Error));
        tournaments
    }
}

fn has_no_hands(error: &RecordError) -> bool {
    matches!(error.kind(), NoHands)
}

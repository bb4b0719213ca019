//! Reads bytes as lines of text. Every reader goes through here.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read};
use std::path::Path;
use std::str::FromStr;

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_rw::{DecodingReader, MalformedError};
use eolify::{IoExt, LF};

use super::{invalid, of_record};
use crate::error::{Error, error};
use crate::history::{DAMAGE, ENCODING_OPTION, RecordError, RecordErrorKind};

const MAX_LINE_BYTES: usize = 1 << 20;
const BUFFER_BYTES: usize = 1 << 16;

/// The encoding of a file that has no byte-order mark. The default is UTF-8; parse a label such as
/// `windows-1251` for another.
#[derive(Clone, Copy, Debug)]
pub struct Decoding {
    encoding: &'static Encoding,
    option: &'static str,
}

impl Default for Decoding {
    fn default() -> Self {
        Self { encoding: UTF_8, option: ENCODING_OPTION }
    }
}

impl FromStr for Decoding {
    type Err = Error;

    fn from_str(label: &str) -> Result<Self, Error> {
        let encoding = Encoding::for_label_no_replacement(label.as_bytes()).ok_or_else(|| {
            let labels = "utf-8, utf-16le, windows-1252, windows-1251, gbk or shift_jis";
            error!(Value "encoding", "{label:?} is not an encoding: use a label such as {labels}")
        })?;
        Ok(Self { encoding, ..Self::default() })
    }
}

impl Decoding {
    /// Gives the name, such as `--encoding`, by which messages advise choosing an encoding.
    #[must_use]
    #[doc(hidden)]
    pub fn option_name(self, option: &'static str) -> Self {
        Self { option, ..self }
    }
}

/// Gives a [`DAMAGE`] character in place of bytes that are not valid, so that reading can go on.
struct Marked<R>(R);

impl<R: Read> Read for Marked<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.read(buffer).or_else(|error| match MalformedError::wrapped_in(&error) {
            Some(_) => [DAMAGE as u8].as_slice().read(buffer),
            None => Err(error),
        })
    }
}

/// Lines of text, with any line ending, and without invisible marks.
pub struct TextFile {
    name: String,
    source: BufReader<Box<dyn Read + Send>>,
    pub(super) option: &'static str,
    line_number: u64,
}

impl TextFile {
    /// Reads from `source`, which messages call `name`.
    pub fn new(
        name: impl Into<String>,
        source: impl Read + Send + 'static,
        decoding: Decoding,
    ) -> Self {
        let source = BufReader::with_capacity(BUFFER_BYTES, source);
        let text = Marked(DecodingReader::new(source, decoding.encoding.new_decoder()));
        let text = Box::new(LF::wrap_reader_with_buffer_size(text, BUFFER_BYTES));
        let source = BufReader::with_capacity(BUFFER_BYTES, text as _);
        Self { name: name.into(), source, option: decoding.option, line_number: 0 }
    }

    /// Opens `path`, or stdin for `-`.
    pub fn open(path: &Path, decoding: Decoding) -> Result<Self, Error> {
        if path == Path::new("-") {
            return Ok(Self::new("stdin", io::stdin(), decoding));
        }
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| Error::unreadable(&name, &error))?;
        Ok(Self::new(name, file, decoding))
    }

    /// What messages call it.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The number of the line last read, from 1.
    #[doc(hidden)]
    pub fn line_number(&self) -> u64 {
        self.line_number
    }

    /// `FILE, line N`, to start a message.
    pub fn place(&self, line_number: u64) -> String {
        format!("{}, line {}", self.name, line_number.max(1))
    }

    /// The next line, without its ending. Bytes that are not valid text are an error.
    pub fn line(&mut self) -> Result<Option<String>, Error> {
        let number = self.line_number + 1;
        match self.marked_line()? {
            Some(line) if line.contains(DAMAGE) => Err(self.undecodable(number)),
            line => Ok(line),
        }
    }

    fn undecodable(&self, line: u64) -> Error {
        let error = RecordErrorKind::Undecodable { line, option: self.option };
        of_record(&self.name, &RecordError::from(error))
    }

    /// The next line, with [`DAMAGE`] where its bytes are not valid text.
    pub(super) fn marked_line(&mut self) -> Result<Option<String>, Error> {
        let mut bytes = Vec::new();
        let read =
            self.source.by_ref().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes);
        if read.map_err(|error| Error::unreadable(&self.name, &error))? == 0 {
            return Ok(None);
        }
        bytes.pop_if(|last| *last == b'\n');
        if bytes.len() > MAX_LINE_BYTES {
            // A crash can leave a block of zeros of any length.
            bytes.dedup_by(|a, b| [*a, *b] == [DAMAGE as u8; 2]);
        }
        self.line_number += 1;
        let line = String::from_utf8(bytes).ok().filter(|line| line.len() <= MAX_LINE_BYTES);
        let mut line = line.ok_or_else(|| {
            let place = self.place(self.line_number);
            invalid(format!("{place}: the line is longer than the limit of 1 MiB"))
        })?;
        if !line.is_ascii() || line.ends_with('\u{1A}') {
            // Byte-order marks, zero-width spaces and DOS's end-of-file mark are all invisible.
            line.retain(|letter| !matches!(letter, '\u{FEFF}' | '\u{200B}' | '\u{1A}'));
            // Text pasted from a web page has no-break spaces.
            line = line.replace(['\u{A0}', '\u{202F}'], " ");
        }
        Ok(Some(line))
    }

    /// All the lines of a small file.
    pub fn whole(&mut self) -> Result<String, Error> {
        let mut text = String::new();
        while let Some(line) = self.line()? {
            text = text + &line + "\n";
            if text.len() > MAX_LINE_BYTES + 1 {
                let name = &self.name;
                return Err(invalid(format!("{name} is longer than the limit of 1 MiB")));
            }
        }
        Ok(text)
    }
}

//! Reads bytes as lines of text. Every reader goes through here.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, Read};
use std::mem;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use encoding_rs::{Encoding, UTF_8};
use encoding_rs_rw::{DecodingReader, MalformedError};
use eolify::{IoExt, LF};
use memchr::{memchr, memrchr};

use super::archive::{self, MAX_FILE_BYTES};
use super::{invalid, of_record};
use crate::error::{Error, error};
use crate::history::{DAMAGE, ENCODING_OPTION, RecordError, RecordErrorKind};

const MAX_LINE_BYTES: usize = 1 << 20;
const BUFFER_BYTES: usize = 1 << 15;

/// The encoding of a file that has no byte-order mark. The default is UTF-8; parse a label such as
/// `windows-1251` for another.
#[derive(Clone, Copy, Debug)]
pub struct Decoding {
    encoding: &'static Encoding,
    pub(super) option: &'static str,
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
    /// The bytes until the first line is read, and then the text.
    source: BufReader<Box<dyn Read + Send>>,
    is_decoded: bool,
    pub(super) decoding: Decoding,
    /// Where it can be opened again.
    path: Option<PathBuf>,
    line_number: u64,
    /// Some whole lines, and where the first starts that has not been given.
    lines: String,
    next_line: usize,
}

impl TextFile {
    /// Reads from `source`, which messages call `name`.
    pub fn new(
        name: impl Into<String>,
        source: impl Read + Send + 'static,
        decoding: Decoding,
    ) -> Self {
        let source = BufReader::with_capacity(BUFFER_BYTES, Box::new(source) as _);
        let (is_decoded, path, line_number, lines, next_line) = Default::default();
        Self {
            name: name.into(),
            source,
            is_decoded,
            decoding,
            path,
            line_number,
            lines,
            next_line,
        }
    }

    fn text(&mut self) -> &mut impl BufRead {
        if !mem::replace(&mut self.is_decoded, true) {
            let bytes =
                mem::replace(&mut self.source, BufReader::with_capacity(0, Box::new(io::empty())));
            let text = Marked(DecodingReader::new(bytes, self.decoding.encoding.new_decoder()));
            let text = Box::new(LF::wrap_reader_with_buffer_size(text, BUFFER_BYTES));
            self.source = BufReader::with_capacity(BUFFER_BYTES, text);
        }
        &mut self.source
    }

    /// Its bytes, if it is named as a zip file or, given `any_name`, starts as one.
    pub(super) fn as_zip(
        &mut self,
        any_name: bool,
    ) -> Result<Option<Box<dyn archive::Source>>, Error> {
        let unreadable = |error| Error::unreadable(&self.name, &error);
        let is_zip = self.name.to_lowercase().ends_with(".zip")
            || any_name && self.source.fill_buf().map_err(unreadable)?.starts_with(b"PK\x03\x04");
        if !is_zip {
            return Ok(None);
        } else if let Some(path) = &self.path {
            return Ok(Some(Box::new(BufReader::new(File::open(path).map_err(unreadable)?))));
        }
        let mut bytes = Vec::new();
        self.source
            .by_ref()
            .take(MAX_FILE_BYTES + 1)
            .read_to_end(&mut bytes)
            .map_err(unreadable)?;
        if bytes.len() as u64 > MAX_FILE_BYTES {
            return Err(invalid(format!(
                "{} is past the limit of 256 MiB for a zip file in memory",
                self.name
            )));
        }
        Ok(Some(Box::new(Cursor::new(bytes))))
    }

    /// Opens `path`, or stdin for `-`.
    pub fn open(path: &Path, decoding: Decoding) -> Result<Self, Error> {
        if path == Path::new("-") {
            return Ok(Self::new("stdin", io::stdin(), decoding));
        }
        let name = path.display().to_string();
        let file = File::open(path).map_err(|error| Error::unreadable(&name, &error))?;
        Ok(Self { path: path.is_file().then(|| path.into()), ..Self::new(name, file, decoding) })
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
            line => Ok(line.map(Into::into)),
        }
    }

    fn undecodable(&self, line: u64) -> Error {
        let error = RecordErrorKind::Undecodable { line, option: self.decoding.option };
        of_record(&self.name, &RecordError::from(error))
    }

    /// The next line, with [`DAMAGE`] where its bytes are not valid text.
    pub(super) fn marked_line(&mut self) -> Result<Option<&str>, Error> {
        if self.next_line == self.lines.len() {
            self.read_lines()?;
        }
        let rest = &self.lines[self.next_line..];
        let Some(end) = memchr(b'\n', rest.as_bytes()) else { return Ok(None) };
        (self.next_line, self.line_number) = (self.next_line + end + 1, self.line_number + 1);
        Ok(Some(&rest[..end]))
    }

    /// Takes the whole lines that the buffer holds, and waits for more only if there is none.
    fn read_lines(&mut self) -> Result<(), Error> {
        let mut bytes = mem::take(&mut self.lines).into_bytes();
        bytes.clear();
        self.next_line = 0;
        let read = self.text().take(MAX_LINE_BYTES as u64 + 1).read_until(b'\n', &mut bytes);
        if read.map_err(|error| Error::unreadable(&self.name, &error))? == 0 {
            return Ok(());
        }
        bytes.pop_if(|last| *last == b'\n');
        if bytes.len() > MAX_LINE_BYTES {
            // A crash can leave a block of zeros of any length.
            bytes.dedup_by(|a, b| [*a, *b] == [DAMAGE as u8; 2]);
        }
        let is_too_long = bytes.len() > MAX_LINE_BYTES;
        let whole = memrchr(b'\n', self.source.buffer()).map_or(0, |at| at + 1);
        bytes.push(b'\n');
        bytes.extend_from_slice(&self.source.buffer()[..whole]);
        self.source.consume(whole);
        self.lines = String::from_utf8(bytes).ok().filter(|_| !is_too_long).ok_or_else(|| {
            self.line_number += 1;
            let place = self.place(self.line_number);
            invalid(format!("{place}: the line is longer than the limit of 1 MiB"))
        })?;
        if !self.lines.is_ascii() || memchr(0x1A, self.lines.as_bytes()).is_some() {
            // Byte-order marks, zero-width spaces and DOS's end-of-file mark are all invisible.
            self.lines.retain(|letter| !matches!(letter, '\u{FEFF}' | '\u{200B}' | '\u{1A}'));
            // Text pasted from a web page has no-break spaces.
            self.lines = self.lines.replace(['\u{A0}', '\u{202F}'], " ");
        }
        Ok(())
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

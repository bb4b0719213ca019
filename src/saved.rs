//! What the files of saved solutions share: a header of text and then tables, each with a checksum.

use std::io::{self, BufReader, Read, Write};
use std::str::FromStr;

use crate::error::{Error, ErrorKind};
use crate::tournament::Tournament;

#[derive(Clone, Copy)]
pub struct Format {
    command: &'static str,
    magic: [u8; 8],
    version: u32,
}

pub const POSTFLOP: Format = Format { command: "postflop", magic: *b"RIVRSOLN", version: 2 };
pub const PREFLOP: Format = Format { command: "preflop", magic: *b"RIVRPREF", version: 1 };

impl Format {
    pub fn write_header(self, out: &mut impl Write, header: &str) -> io::Result<()> {
        out.write_all(&self.magic)?;
        for word in [self.version, header.len() as u32, crc32fast::hash(header.as_bytes())] {
            out.write_all(&word.to_le_bytes())?;
        }
        out.write_all(header.as_bytes())
    }
}

fn refusal(message: impl std::fmt::Display) -> Error {
    Error::new(ErrorKind::File(io::ErrorKind::InvalidData), message)
}

pub fn damaged(how: &str) -> Error {
    refusal(format!("this solution is damaged: {how}"))
}

pub fn bad_header() -> Error {
    damaged("its header is not valid")
}

/// A file that is being read, and the checksum of what has been read since the last one.
pub struct Input<R>(BufReader<R>, crc32fast::Hasher);

impl<R: Read> Input<R> {
    pub fn new(input: R) -> Self {
        Self(BufReader::new(input), Default::default())
    }

    pub fn fill(&mut self, bytes: &mut [u8]) -> Result<(), Error> {
        self.0.read_exact(bytes).map_err(|error| match error.kind() {
            io::ErrorKind::UnexpectedEof => refusal("this solution is truncated"),
            _ => Error::unreadable("it", &error),
        })?;
        self.1.update(bytes);
        Ok(())
    }

    pub fn bytes<const N: usize>(&mut self) -> Result<[u8; N], Error> {
        let mut bytes = [0; N];
        self.fill(&mut bytes).map(|()| bytes)
    }

    fn checksum(&mut self) -> u32 {
        std::mem::take(&mut self.1).finalize()
    }

    /// Reads the checksum of all that follows the header, which ends the file.
    pub fn finish(mut self, are_valid: bool) -> Result<(), Error> {
        if self.checksum() != u32::from_le_bytes(self.bytes()?) {
            Err(damaged("its tables do not match their checksum"))
        } else if !are_valid {
            Err(damaged("its tables have a number that is out of bounds"))
        } else if self.bytes::<1>().is_ok() {
            Err(damaged("there are bytes after its end"))
        } else {
            Ok(())
        }
    }

    /// The version and the header.
    pub fn header(&mut self, format: Format) -> Result<(u32, String), Error> {
        let mut magic = Vec::new();
        while magic != format.magic {
            magic.extend(self.bytes::<1>()?);
            match [POSTFLOP, PREFLOP].into_iter().find(|it| it.magic.starts_with(&magic)) {
                None => return Err(refusal("this is not a saved solution")),
                Some(Format { magic: other, command, .. })
                    if magic == other && magic != format.magic =>
                {
                    return Err(refusal(format!(
                        "this solution is for {command}, not {}",
                        format.command
                    )));
                }
                Some(_) => {}
            }
        }
        let latest = format.version;
        let version = match u32::from_le_bytes(self.bytes()?) {
            0 => return Err(bad_header()),
            known if known <= latest => known,
            newer => {
                return Err(refusal(format!(
                    "this solution is in format {newer}, from a newer riverrank: this one reads up to format {latest}"
                )));
            }
        };
        let (length, expected) =
            (u32::from_le_bytes(self.bytes()?), u32::from_le_bytes(self.bytes()?));
        self.checksum();
        // Byte by byte, so that a damaged length asks for no more memory than the file has.
        let header: Vec<u8> =
            (0..length).map(|_| Ok(self.bytes::<1>()?[0])).collect::<Result<_, Error>>()?;
        if self.checksum() != expected {
            return Err(damaged("its header does not match its checksum"));
        }
        Ok((version, String::from_utf8(header).map_err(|_| bad_header())?))
    }
}

/// A header: a line for each field, with its name, a space and its value.
pub struct Fields<'a>(pub &'a str);

impl Fields<'_> {
    pub fn all<T: FromStr>(&self, name: &str) -> Result<Vec<T>, Error> {
        let values = self.0.lines().filter_map(|line| line.strip_prefix(name)?.strip_prefix(' '));
        values.map(|value| value.parse().map_err(|_| bad_header())).collect()
    }

    pub fn one<T: FromStr>(&self, name: &str) -> Result<T, Error> {
        self.all(name)?.pop().ok_or_else(bad_header)
    }

    pub fn tournament(&self) -> Result<Option<Tournament>, Error> {
        let (prizes, others, bounties) =
            (self.all("prize")?, self.all("other")?, self.all("bounty")?);
        let tournament = |is_progressive| Tournament { prizes, others, bounties, is_progressive };
        Ok(self.all("progressive")?.pop().map(tournament))
    }
}

/// The lines that [`Fields::tournament`] reads.
pub fn tournament_fields(tournament: &Tournament) -> Vec<String> {
    let (Tournament { prizes, others, bounties, is_progressive }, mut lines) =
        (tournament, Vec::new());
    for (name, amounts) in [("prize", prizes), ("other", others), ("bounty", bounties)] {
        lines.extend(amounts.iter().map(|amount| format!("{name} {amount}")));
    }
    lines.push(format!("progressive {is_progressive}"));
    lines
}

//! The files in a zip file, unpacked in memory one at a time.

use std::io::{Cursor, Read, Seek, SeekFrom};
use std::path::Path;

use zip::ZipArchive;
use zip::result::ZipError;

use super::find::{is_phh, is_stray};
use super::{Decoding, TextFile, invalid};
use crate::Error;

/// The most that one file may unpack to, and that all those in a zip may, with the zips within it.
pub const MAX_FILE_BYTES: u64 = 1 << 28;
const MAX_TOTAL_BYTES: u64 = 1 << 32;
/// The most zips that a file may be in.
const MAX_DEPTH: usize = 3;

pub trait Source: Read + Seek + Send {}

impl<T: Read + Seek + Send> Source for T {}

struct Archive {
    name: String,
    zip: ZipArchive<Box<dyn Source>>,
    decoding: Decoding,
    /// The index of the next file.
    next: usize,
}

/// The zips that are open, each within the one before.
#[derive(Default)]
pub struct Archives {
    open: Vec<Archive>,
    /// What their files, and those of the zips that were in them, say that they unpack to.
    total_bytes: u64,
}

/// A file from a zip.
pub struct Entry {
    pub file: TextFile,
    /// Whether it is an error if it has no hands.
    pub is_expected: bool,
    /// What it takes of the outermost zip.
    pub packed_bytes: u64,
}

impl Archives {
    /// Starts on a zip, whose files come before the rest of any that it is in.
    pub fn push(
        &mut self,
        name: &str,
        source: Box<dyn Source>,
        decoding: Decoding,
    ) -> Result<(), Error> {
        if self.open.len() == MAX_DEPTH {
            return Err(invalid(format!(
                "{name} is past the limit of {MAX_DEPTH} zip files, one in another"
            )));
        }
        let mut zip = ZipArchive::new(source).map_err(|error| unreadable(name, error))?;
        let earlier = if self.open.is_empty() { 0 } else { self.total_bytes };
        let sizes = (0..zip.len()).filter_map(|at| Some(zip.by_index_raw(at).ok()?.size()));
        let total_bytes = sizes.fold(earlier, u64::saturating_add);
        if total_bytes > MAX_TOTAL_BYTES {
            return Err(invalid(format!("{name} unpacks to more than the limit of 4 GiB")));
        } else if zip.is_empty() {
            return Err(invalid(format!("{name} is an empty zip file")));
        }
        let (files, start) = (zip.len(), zip.central_directory_start());
        let mut source = zip.into_inner();
        if listed_files(&mut source, start) > files {
            return Err(invalid(format!(
                "{name} has two files of one name: unpack it first, and keep both"
            )));
        }
        let zip = ZipArchive::new(source).map_err(|error| unreadable(name, error))?;
        self.total_bytes = total_bytes;
        self.open.push(Archive { name: name.into(), zip, decoding, next: 0 });
        Ok(())
    }

    /// The next file, in the order stored. Hidden files and backups are passed over.
    pub fn next(&mut self) -> Option<Result<Entry, Error>> {
        loop {
            let is_outermost = self.open.len() == 1;
            let archive = self.open.last_mut()?;
            if archive.next == archive.zip.len() {
                self.open.pop();
            } else if let Some(entry) = archive.unpack_next(is_outermost).transpose() {
                return Some(entry);
            }
        }
    }
}

impl Archive {
    fn unpack_next(&mut self, is_outermost: bool) -> Result<Option<Entry>, Error> {
        let index = self.next;
        self.next += 1;
        let raw = self.zip.by_index_raw(index).map_err(|error| unreadable(&self.name, error))?;
        let name = format!("{}/{}", self.name, raw.name());
        let (size, packed_bytes) =
            (raw.size(), if is_outermost { raw.compressed_size() } else { 0 });
        if raw.is_dir() || is_stray(Path::new(&name)) {
            return Ok(None);
        } else if raw.encrypted() {
            return Err(invalid(format!("{name} needs a password: unpack it first")));
        } else if size > MAX_FILE_BYTES {
            return Err(invalid(format!(
                "{name} unpacks to more than the limit of 256 MiB: unpack it first"
            )));
        }
        drop(raw);
        let file = self.zip.by_index(index).map_err(|error| unreadable(&name, error))?;
        // Asking for one byte more reaches the checksum, and shows a size that is false.
        let mut bytes = Vec::with_capacity(size as usize + 1);
        file.take(size + 1).read_to_end(&mut bytes).map_err(|it| unreadable(&name, it.into()))?;
        if bytes.len() as u64 != size {
            return Err(invalid(format!(
                "{name} is damaged: it is not the size that its zip file states"
            )));
        }
        let is_expected = is_phh(Path::new(&name));
        let file = TextFile::new(name, Cursor::new(bytes), self.decoding);
        Ok(Some(Entry { file, is_expected, packed_bytes }))
    }
}

/// The entries of the directory at `start`. The `zip` crate keeps only the last of those that share a name.
fn listed_files(source: &mut Box<dyn Source>, mut start: u64) -> usize {
    let (mut entry, mut count) = ([0; 46], 0);
    while source.seek(SeekFrom::Start(start)).and_then(|_| source.read_exact(&mut entry)).is_ok()
        && entry.starts_with(b"PK\x01\x02")
    {
        // The lengths of the name, the extra field and the comment that follow it.
        let lengths =
            entry[28..34].as_chunks().0.iter().map(|&it| u64::from(u16::from_le_bytes(it)));
        (start, count) = (start + entry.len() as u64 + lengths.sum::<u64>(), count + 1);
    }
    count
}

fn unreadable(name: &str, error: ZipError) -> Error {
    invalid(match error {
        ZipError::InvalidArchive(cause) => {
            format!("{name} is not a whole zip file ({cause}): was its download cut short?")
        }
        ZipError::Io(cause) => format!("{name} cannot be unpacked: {cause}"),
        cause => format!("{name} cannot be unpacked: {cause}"),
    })
}

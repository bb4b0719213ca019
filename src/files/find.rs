//! Finds the hand histories that some paths name, each file once.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use walkdir::WalkDir;

use super::cut::Batch;
use super::{Found, invalid};
use crate::Error;

#[derive(Default)]
pub struct Files {
    /// In the order of the paths, and within a folder in the order of their names.
    pub found: Vec<File>,
    /// What was given twice, or could not be read.
    pub messages: Batch,
    seen: HashSet<Identity>,
}

pub struct File {
    pub path: PathBuf,
    /// Whether it is an error if it has no hands: it was named outright, or is named as PHH.
    pub is_expected: bool,
}

impl Files {
    pub fn find(paths: &[PathBuf]) -> Self {
        let mut files = Self::default();
        for path in paths {
            let is_stdin = path == Path::new("-");
            if path.is_dir() && !is_stdin {
                files.add_folder(path);
                continue;
            }
            let is_repeat = if is_stdin {
                files.found.iter().any(|file| file.path == *path)
            } else {
                files.was_seen(path)
            };
            if is_repeat {
                let note = format!("{} is given twice, and read once", path.display());
                files.messages.push(Found::Note(note));
            } else {
                files.found.push(File { path: path.clone(), is_expected: true });
            }
        }
        files
    }

    fn add_folder(&mut self, folder: &Path) {
        let mut is_empty = true;
        let mut entries = WalkDir::new(folder).follow_links(true).sort_by_file_name().into_iter();
        while let Some(entry) = entries.next() {
            match entry {
                Ok(entry) if entry.file_type().is_dir() => {
                    if !self.was_seen(entry.path()) {
                        continue;
                    }
                    entries.skip_current_dir();
                }
                Ok(entry)
                    if is_phh(entry.path())
                        || entry.file_type().is_file() && !is_stray(entry.path()) =>
                {
                    if !self.was_seen(entry.path()) {
                        let path = entry.into_path();
                        self.found.push(File { is_expected: is_phh(&path), path });
                    }
                }
                Ok(_) => continue,
                Err(error) => {
                    // The only other error is a link back to a folder that is being read.
                    let Some(cause) = error.io_error() else { continue };
                    let path = error.path().unwrap_or(folder);
                    self.messages.push(Found::Error(Error::unreadable(path.display(), cause)));
                }
            }
            is_empty = false;
        }
        if is_empty {
            let message = format!("{} has no hand histories", folder.display());
            self.messages.push(Found::Error(invalid(message)));
        }
    }

    /// Notes a file or folder, and says whether it has been met before under any name.
    fn was_seen(&mut self, path: &Path) -> bool {
        identity(path).is_some_and(|identity| !self.seen.insert(identity))
    }
}

/// A hidden file, or an editor's backup.
pub fn is_stray(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    name.starts_with('.') || name.ends_with('~') || name.ends_with(".bak")
}

pub fn is_phh(path: &Path) -> bool {
    // macOS keeps a file's metadata in a twin whose name starts so.
    let is_metadata =
        path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"));
    let extension = path.extension().unwrap_or_default();
    ["phh", "phhs"].iter().any(|known| extension.eq_ignore_ascii_case(known)) && !is_metadata
}

// `same_file::Handle` would do, but it keeps each file open, and there may be millions.
#[cfg(unix)]
type Identity = (u64, u64);
#[cfg(not(unix))]
type Identity = PathBuf;

#[cfg(unix)]
fn identity(path: &Path) -> Option<Identity> {
    use std::os::unix::fs::MetadataExt;
    path.metadata().ok().map(|file| (file.dev(), file.ino()))
}

#[cfg(not(unix))]
fn identity(path: &Path) -> Option<Identity> {
    path.canonicalize().ok()
}

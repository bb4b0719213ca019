//! What the program and the Python package ask of the operating system.

use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};

use atomic_write_file::AtomicWriteFile;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

/// The share of the free memory that a solve may take, unless it is told otherwise.
const MEMORY_SHARE: f64 = 0.8;

/// The bytes that a solve may take by default: 80% of what is free, within any container's limit.
pub fn default_memory() -> u64 {
    let mut system = sysinfo::System::new();
    system.refresh_memory();
    // A container's own "free" counts its file cache as used, though that can be taken back.
    let in_container = system.cgroup_limits().map(|it| it.total_memory.saturating_sub(it.rss));
    (system.available_memory().min(in_container.unwrap_or(u64::MAX)) as f64 * MEMORY_SHARE) as u64
}

/// The file that writing to `path` would change or create, with links followed, if that is allowed.
pub fn writable(path: &Path) -> io::Result<PathBuf> {
    match path.metadata() {
        Ok(existing) if existing.is_dir() => Err(io::ErrorKind::IsADirectory.into()),
        Ok(existing) if !existing.is_file() => Ok(path.into()),
        Ok(existing) if existing.permissions().readonly() => {
            Err(io::Error::other("it is read-only"))
        }
        Ok(_) => File::options().write(true).open(path).and_then(|_| path.canonicalize()),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            let target = |link: &PathBuf| Some(folder_of(link).join(link.read_link().ok()?));
            let links = std::iter::successors(Some(path.into()), target);
            let path = links.take(MAX_LINKS + 1).last().unwrap_or_default();
            folder_of(&path).metadata().map(|_| path)
        }
        Err(error) => Err(error),
    }
}

/// Writes a file whole or not at all: after any error the old one is as it was. On Linux the new one
/// has no name until it is whole, so even a killed process leaves nothing behind.
pub fn write_whole<T, E: From<io::Error>>(
    path: &Path,
    write: impl FnOnce(&mut File) -> Result<T, E>,
) -> Result<T, E> {
    let path = writable(path)?;
    // A device or a pipe is written to, not replaced.
    if path.metadata().is_ok_and(|existing| !existing.is_file()) {
        return write(&mut File::create(path)?);
    }
    let mut file = AtomicWriteFile::open(path)?;
    let result = write(file.as_file_mut())?;
    file.commit()?;
    Ok(result)
}

fn folder_of(path: &Path) -> &Path {
    path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

//! Writes a file whole or not at all, and never over one that the user would miss.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use riverrank::export::Format;
use riverrank::system::{writable, write_whole};

use crate::failure::Failed;

/// Enough of a file to get past an XML prolog and its comments.
const HEAD_BYTES: u64 = 4096;

/// A file with one of these endings would be opened as something that an SVG picture is not.
const NOT_SVG: &[&str] = &[
    "avif", "bmp", "csv", "eps", "gif", "heic", "ico", "jpeg", "jpg", "json", "pdf", "phh", "phhs",
    "png", "ps", "svgz", "tif", "tiff", "webp",
];

/// The first line of what `convert` writes.
pub const CONVERTED: &str = "# Converted by riverrank.";

/// What is being written.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Svg,
    Solution,
    Preflop,
    Hands,
    Export(Format),
}

impl Kind {
    /// Whether a file that starts with `head` is of this kind, and so may be replaced.
    fn describes(self, head: &str) -> bool {
        match self {
            Self::Svg => {
                let head = head.trim_start_matches('\u{FEFF}').trim_start();
                let mut tags = head.split('<').skip(1);
                let root = tags.find(|tag| !tag.starts_with(['?', '!']));
                head.starts_with('<') && root.is_some_and(|tag| tag.starts_with("svg"))
            }
            Self::Solution => head.starts_with("RIVRSOLN"),
            Self::Preflop => head.starts_with("RIVRPREF"),
            Self::Hands => head.starts_with(CONVERTED),
            Self::Export(Format::Binary) => head.starts_with("RIVRRANK"),
            Self::Export(Format::Csv) => head.starts_with("strength,cactus_kev,"),
            Self::Export(_) => {
                head.lines().next().is_some_and(|line| line.contains("riverrank "))
                    && head.contains("Generated; do not edit")
            }
        }
    }

    fn name(self) -> String {
        match self {
            Self::Svg => "an SVG picture".into(),
            Self::Solution => "a saved solution of postflop".into(),
            Self::Preflop => "a saved solution of preflop".into(),
            Self::Hands => "a file that convert wrote".into(),
            Self::Export(format) => format!("a {format} export"),
        }
    }
}

/// A place that is safe to write to. Make it before the work, so that a refusal comes at once.
pub struct Destination {
    /// As the user wrote it.
    name: String,
    /// With links followed.
    path: PathBuf,
}

impl Destination {
    pub fn new(
        path: &Path,
        kind: Kind,
        inputs: impl IntoIterator<Item = impl AsRef<Path>>,
    ) -> Result<Self> {
        let name = path.display().to_string();
        let failed = |error: io::Error| Failed(format!("cannot write {name}: {error}"));
        if path.is_file() {
            let is_path = |input: &Path| same_file::is_same_file(input, path).unwrap_or(false);
            ensure!(
                !inputs
                    .into_iter()
                    .any(|input| input.as_ref().is_file() && is_path(input.as_ref())),
                "{name} is an input, so it is not written over: give the output another name"
            );
            let head = head_of(path).map_err(failed)?;
            ensure!(
                head.is_empty() || kind.describes(&head),
                "{name} exists and is not {}, so it is not written over: give the output another name, or remove the file",
                kind.name()
            );
        }
        let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
        ensure!(
            kind != Kind::Svg || !NOT_SVG.contains(&ending.as_str()),
            "{name} is not a name for an SVG picture: write {}",
            path.with_extension("svg").display()
        );
        let path = writable(path).map_err(failed)?;
        Ok(Self { name, path })
    }

    pub fn write(&self, bytes: &[u8]) -> Result<()> {
        self.write_with(|file| Ok(file.write_all(bytes)?))
    }

    /// For contents that are too large to hold twice. After any error the old file is as it was.
    pub fn write_with<T>(&self, write: impl FnOnce(&mut File) -> Result<T>) -> Result<T> {
        write_whole(&self.path, write).map_err(|error| match error.downcast::<io::Error>() {
            Ok(error) => Failed(format!("cannot write {}: {error}", self.name)).into(),
            Err(other) => other,
        })
    }

    /// Whether the two would be one file.
    pub fn is(&self, other: &Self) -> bool {
        let place = |it: &Self| {
            let folder = Path::new(".").join(&it.path).parent()?.canonicalize().ok()?;
            Some(folder.join(it.path.file_name()?))
        };
        place(self) == place(other)
    }
}

fn head_of(path: &Path) -> io::Result<String> {
    let mut head = Vec::new();
    File::open(path)?.take(HEAD_BYTES).read_to_end(&mut head)?;
    Ok(String::from_utf8_lossy(&head).into())
}

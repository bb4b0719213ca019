//! Opens a file or stdin as lines of text.

use std::path::Path;

use riverrank::Error;
use riverrank::files::{self, TextFile};
use riverrank::request::{Amounts, Hands};

/// The `--encoding` flag, for each command that reads a file.
#[derive(Clone, Copy, Default, clap::Args)]
pub struct Decoding {
    /// The encoding of files with no byte-order mark, such as windows-1252 [default: utf-8]
    #[arg(long, value_name = "LABEL")]
    encoding: Option<files::Decoding>,
}

impl Decoding {
    pub fn chosen(&self) -> files::Decoding {
        self.encoding.unwrap_or_default().option_name("--encoding")
    }

    /// Opens `path`, or stdin for `-` or no path.
    pub fn open(&self, path: Option<&Path>) -> Result<TextFile, Error> {
        TextFile::open(path.unwrap_or(Path::new("-")), self.chosen())
    }

    /// Replaces each argument `@FILE` by the text of that file.
    pub fn read_ranges<'a>(
        &self,
        arguments: impl IntoIterator<Item = &'a mut Hands>,
    ) -> Result<(), Error> {
        for hands in arguments {
            if let Some(path) = file_of(hands) {
                let mut file = self.open(Some(path))?;
                *hands = Hands::File(file.name().into(), file.whole()?);
            }
        }
        Ok(())
    }

    /// The same for lists of amounts.
    pub fn read_amounts<'a>(
        &self,
        lists: impl IntoIterator<Item = &'a mut Amounts>,
    ) -> Result<(), Error> {
        for list in lists {
            if let Some(path) = file_in(&list.0) {
                list.0 = self.open(Some(path))?.whole()?;
            }
        }
        Ok(())
    }
}

/// The file that an argument `@FILE` names.
pub fn file_of(hands: &Hands) -> Option<&Path> {
    let Hands::Text(text) = hands else { return None };
    file_in(text)
}

pub fn file_in(argument: &str) -> Option<&Path> {
    argument.strip_prefix('@').map(Path::new)
}

/// Says so if the range that an error is about is the name of a file.
pub fn explain(error: Error, hands: Option<&Hands>) -> anyhow::Error {
    match hands {
        Some(Hands::Text(text)) if Path::new(text).is_file() => {
            anyhow::anyhow!("{text:?} is a file, not a range: write @{text} to read it")
        }
        _ => error.into(),
    }
}

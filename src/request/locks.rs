//! Reads locks from a request, and from files.

use std::path::Path;

use serde::Deserializer;
use serde::de::Error as _;

use super::Hands;
use super::values::texts;
use crate::Game;
use crate::error::{Error, ensure};
use crate::files::{Decoding, TextFile};
use crate::postflop::Lock;

/// Texts, each with any number of locks on its lines.
pub(super) fn locks<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Lock>, D::Error> {
    let texts = texts(deserializer)?;
    let lines = texts.iter().flat_map(|text| Lock::lines(text));
    lines.map(|(_, line)| line.parse().map_err(D::Error::custom)).collect()
}

/// A lock, or for `@FILE` the locks on that file's lines. A lock's hands may be `@FILE` too, which in a file of locks is
/// looked for beside that file.
pub fn read_locks(
    argument: &str,
    game: Game,
    decoding: Decoding,
    notes: &mut Vec<String>,
) -> Result<Vec<Lock>, Error> {
    let mut read = |text: &str, folder: &Path| {
        let Some((play, path)) = text.split_once(" for @") else { return text.parse() };
        let mut file = TextFile::open(&folder.join(path.trim()), decoding)?;
        let range = Hands::File(file.name().into(), file.whole()?).range(game, notes)?;
        ensure!(!range.is_empty(), Range, "{} has no hands", file.name());
        format!("{play} for {range}").parse()
    };
    let Some(path) = argument.strip_prefix('@').map(Path::new) else {
        return Ok(vec![read(argument, Path::new(""))?]);
    };
    let mut file = TextFile::open(path, decoding)?;
    let (text, folder) = (file.whole()?, path.parent().unwrap_or(path));
    ensure!(Lock::lines(&text).next().is_some(), Value "lock", "{} has no locks", file.name());
    let lock = |(number, line)| {
        read(line, folder).map_err(|it| it.at(file.place(number as u64)).on("lock"))
    };
    Lock::lines(&text).map(lock).collect()
}

//! The evaluator's own tables, for programs that do not use this crate.
//!
//! ```
//! use riverrank::Game;
//! use riverrank::export::{Format, export};
//!
//! let header = String::from_utf8(export(Format::C, Game::Holdem)?)?;
//! assert!(header.contains("uint16_t riverrank_evaluate(const uint8_t *cards, size_t count)"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod binary;
mod classes;
mod source;
mod spellings;
mod template;

use std::fmt;

use crate::error::{Error, ensure};
use crate::eval::{keys::rank_key, tables::Tables};
use crate::{Card, Game};

/// What to export.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A header for C99 and C++. Hold'em, Omaha, stud and draw share one.
    C,
    /// A `no_std` Rust module with no dependency and no `unsafe`.
    Rust,
    /// A Rust module of `phf` maps.
    Phf,
    /// An ES module. Hold'em, Omaha, stud and draw share one.
    Js,
    /// The raw tables, as the manual's page on embedding specifies them.
    Binary,
    /// A row for every class of hand.
    Csv,
}

impl Format {
    /// Every format.
    pub const ALL: &'static [Self] =
        &[Self::C, Self::Rust, Self::Phf, Self::Js, Self::Binary, Self::Csv];

    /// The name on the command line.
    pub const fn name(self) -> &'static str {
        ["c", "rust", "phf", "js", "binary", "csv"][self as usize]
    }
}

impl fmt::Display for Format {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// The whole file. It is the same on every run.
pub fn export(format: Format, game: Game) -> Result<Vec<u8>, Error> {
    /// Those with tables of their own, by their numbers in the binary format.
    const OWNERS: [Game; 6] = [
        Game::Holdem,
        Game::ShortDeck,
        Game::ShortDeckTrips,
        Game::Razz,
        Game::DeuceToSeven,
        Game::Badugi,
    ];
    let is_plain = !game.has_low() && !game.is_omaha();
    ensure!(is_plain || matches!(format, Format::C | Format::Js), Value "format", "{game} cannot be exported as {format}: only the formats c and js have Omaha and hi-lo");
    let id = OWNERS.iter().position(|&it| it == game).unwrap_or(0);
    Ok(match (format, OWNERS[id]) {
        (Format::Binary, game) => binary::file(id as u32, game.tables()),
        (Format::Csv, game) => classes::csv(game).into(),
        (Format::C, game) => source::c(game).into(),
        (Format::Js, game) => source::js(game).into(),
        (Format::Rust, game) => source::rust(game).into(),
        (Format::Phf, game) => source::phf(game).into(),
    })
}

/// What each card adds to a hand's key, or 0 if the deck lacks it.
fn card_keys(tables: &Tables) -> [u32; 52] {
    Card::ALL
        .map(|card| if tables.deck().contains(card) { rank_key(card.rank().index()) } else { 0 })
}

/// Badugi has no use for them.
fn offsets(tables: &Tables) -> &'static [u32] {
    if tables.strengths.is_empty() { &[] } else { tables.offsets }
}

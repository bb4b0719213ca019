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

use std::fmt;

use crate::eval::{keys::rank_key, tables::Tables};
use crate::{Card, Game, ShortDeck, ShortDeckTrips, Standard};

/// What to export.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Format {
    /// A header for C99 and C++.
    C,
    /// A `no_std` Rust module with no dependency and no `unsafe`.
    Rust,
    /// A Rust module of `phf` maps.
    Phf,
    /// An ES module.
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

/// This game has no export.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0} cannot be exported: use holdem, short-deck or short-deck-trips")]
pub struct ExportError(Game);

/// The whole file. It is the same on every run.
pub fn export(format: Format, game: Game) -> Result<Vec<u8>, ExportError> {
    let (number, classes): (u32, fn(Game) -> String) = match game {
        Game::Holdem => (0, classes::csv::<Standard>),
        Game::ShortDeck => (1, classes::csv::<ShortDeck>),
        Game::ShortDeckTrips => (2, classes::csv::<ShortDeckTrips>),
        Game::Omaha | Game::OmahaHiLo => return Err(ExportError(game)),
    };
    Ok(match format {
        Format::C => source::c(game).into(),
        Format::Rust => source::rust(game).into(),
        Format::Phf => source::phf(game).into(),
        Format::Js => source::js(game).into(),
        Format::Binary => binary::file(number, game.tables()),
        Format::Csv => classes(game).into(),
    })
}

/// What each card adds to a hand's key, or 0 if the deck lacks it.
fn card_keys(tables: &Tables) -> [u32; 52] {
    Card::ALL
        .map(|card| if tables.deck().contains(card) { rank_key(card.rank().index()) } else { 0 })
}

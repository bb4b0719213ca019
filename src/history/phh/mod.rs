//! The PHH format (<https://phh.readthedocs.io>). This module only turns text into records and back.

mod append;
mod nesting;
mod notation;
mod plain;
mod read;
mod split;
mod write;

pub use append::reconstruct;
pub(super) use split::{Framing, Splitter, has_hand_key};

use crate::Game;
use crate::betting::LimitKind;

/// The `variant` codes of the games that we play.
const VARIANTS: [(&str, Game, LimitKind); 5] = [
    ("NT", Game::Holdem, LimitKind::NoLimit),
    ("FT", Game::Holdem, LimitKind::FixedLimit),
    ("PO", Game::Omaha, LimitKind::PotLimit),
    ("FO/8", Game::OmahaHiLo, LimitKind::FixedLimit),
    ("NS", Game::ShortDeck, LimitKind::NoLimit),
];

const STUD_AND_DRAW_VARIANTS: [&str; 6] = ["F7S", "F7S/8", "FR", "N2L1D", "F2L3D", "FB"];

/// PHH has no key for rake. It leaves keys that start with an underscore to each program.
const RAKE_KEY: &str = "_riverrank_rake";

/// What PHH has no key for in a [`Source`](super::Source). The first marks a hand that has one.
mod source_keys {
    pub const SITE: &str = "_riverrank_site";
    pub const TIME: &str = "_riverrank_time";
    pub const OWNER: &str = "_riverrank_owner";
    pub const ALIASES: &str = "_riverrank_aliases";
    pub const SMALL_BLIND: &str = "_riverrank_small_blind";
    pub const BIG_BLIND: &str = "_riverrank_big_blind";
}

//! `Poker Hand #RC1: PLO-5 ($0.02/$0.05) - 2026/01/02 03:04:05`

use super::{Dialect, Site};
use crate::Game;

pub const DIALECT: Dialect = Dialect {
    // A tournament's header may be a level ahead, and short deck's gives the ante.
    has_true_blinds: |game, is_tournament| !is_tournament && game != Game::ShortDeck,
    ..Dialect::usual(Site::GGPoker, "Poker Hand #")
};

//! `PokerStars Hand #1: Tournament #2, $1+$0.10 USD Hold'em No Limit - Level I (10/20) - 2026/01/02 3:04:05 ET`

use super::{Dialect, Site};

pub const DIALECT: Dialect = Dialect {
    headers: &[
        "PokerStars Hand #",
        "PokerStars Game #",
        "PokerStars Zoom Hand #",
        "PokerStars Home Game Hand #",
    ],
    // A tournament has no name, only a price such as `$1+$0.10 USD`, `50FPP` or `Freeroll`.
    may_precede_game: |word| {
        let is_code = word.len() <= 3 && word.bytes().all(|byte| byte.is_ascii_uppercase());
        is_code || word == "Freeroll" || word.contains(|letter: char| letter.is_ascii_digit())
    },
    ..Dialect::usual(Site::PokerStars, "PokerStars ")
};

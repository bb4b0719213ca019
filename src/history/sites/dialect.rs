//! How one site's hands differ from those of the shared reader.

use super::{coinpoker, ggpoker, pokerstars, winamax};
use crate::Game;
use crate::history::Site;

/// The sites whose headers are like PokerStars'.
pub const DIALECTS: [&Dialect; 4] =
    [&pokerstars::DIALECT, &coinpoker::DIALECT, &ggpoker::DIALECT, &winamax::DIALECT];

pub struct Dialect {
    pub site: Site,
    /// How every header begins.
    pub opening: &'static str,
    /// Whole headers up to their ids, by which one that was cut short is known.
    pub headers: &'static [&'static str],
    /// Whether a word of a tournament's title may stand just before the game's name.
    pub may_precede_game: fn(&str) -> bool,
    /// Whether the header's blinds are right, by the game and by whether it is a tournament.
    pub has_true_blinds: fn(Game, bool) -> bool,
    /// What follows the stack in a seat's line.
    pub after_stack: &'static str,
    /// Whether a seat that is not dealt in always says so.
    pub marks_absent_seats: bool,
    pub is_total_after_rake: bool,
    pub uncalled: Uncalled,
    /// Whether a bet may be too small if it puts every opponent all in.
    pub has_effective_all_in: bool,
}

/// What becomes of an uncalled bet that has no line of its own.
#[derive(Clone, Copy, PartialEq)]
pub enum Uncalled {
    /// It goes back, and is not among the winnings.
    Returned,
    /// It stays in the pot, and comes back as winnings.
    Collected,
    /// The money shows which. If both would do, it is the usual one.
    Either { is_usually_collected: bool },
}

impl Dialect {
    /// What most sites do. A site's file changes what differs.
    pub const fn usual(site: Site, opening: &'static str) -> Self {
        /// Words that make another game of the one that they stand before.
        const MODIFIERS: [&str; 7] =
            ["Courchevel", "Fusion", "Swap", "Showtime", "Split", "Pineapple", "Irish"];
        Self {
            site,
            opening,
            headers: &[],
            may_precede_game: |word| !MODIFIERS.contains(&word),
            has_true_blinds: |_, _| true,
            after_stack: " in chips",
            marks_absent_seats: true,
            is_total_after_rake: false,
            uncalled: Uncalled::Returned,
            has_effective_all_in: false,
        }
    }
}

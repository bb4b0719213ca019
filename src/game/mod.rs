//! The games, for a program that chooses one at run time.

mod made_hand;
mod partial;
#[cfg(feature = "solvers")]
mod rows;
mod rules;
#[cfg(feature = "solvers")]
mod winners;

use core::{fmt, ops::RangeInclusive, str::FromStr};

use crate::eval::tables::Tables;
use crate::short_text::ShortText;
use crate::{CardSet, HandError};
pub use made_hand::MadeHand;
pub use partial::PartialHand;
#[cfg(feature = "solvers")]
pub use rows::CardRows;
pub(crate) use rules::HandRule;
#[cfg(feature = "solvers")]
pub use winners::Winners;

/// A game: a deck, an order of hands, and which cards may play.
///
/// ```
/// use riverrank::Game;
///
/// let (hole, board) = ("As 6d".parse()?, "7c 8h 9s".parse()?);
/// assert_eq!(Game::ShortDeck.evaluate(hole, board)?.to_string(), "straight, nine high");
/// assert_eq!(Game::Holdem.evaluate(hole, board)?.to_string(), "high card, ace");
/// assert_eq!("PLO8".parse(), Ok(Game::OmahaHiLo));
/// # Ok::<(), riverrank::HandError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Game {
    /// Texas hold'em.
    #[default]
    Holdem,
    /// Omaha, with four, five or six hole cards.
    Omaha,
    /// Omaha in which the best low of eight or better takes half the pot.
    OmahaHiLo,
    /// Hold'em under [`ShortDeck`](crate::ShortDeck).
    ShortDeck,
    /// Hold'em under [`ShortDeckTrips`](crate::ShortDeckTrips).
    ShortDeckTrips,
    /// Seven-card stud.
    Stud,
    /// Stud in which the best low of eight or better takes half the pot.
    StudHiLo,
    /// Stud for the lowest hand, with aces low and no straights or flushes.
    Razz,
    /// Five-card draw.
    Draw,
    /// Draw for the lowest hand, with aces high, and straights and flushes counted.
    DeuceToSeven,
    /// Draw for the most cards of four with no rank or suit twice, and then the lowest.
    Badugi,
}

impl Game {
    /// Every game.
    pub const ALL: &'static [Self] = &[
        Self::Holdem,
        Self::Omaha,
        Self::OmahaHiLo,
        Self::ShortDeck,
        Self::ShortDeckTrips,
        Self::Stud,
        Self::StudHiLo,
        Self::Razz,
        Self::Draw,
        Self::DeuceToSeven,
        Self::Badugi,
    ];

    /// The name on the command line, such as `omaha-hi-lo`.
    pub const fn name(self) -> &'static str {
        self.rules().name
    }

    /// The game with exactly this [`name`](Self::name). Parsing also takes aliases, such as `plo`.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|game| game.name() == name)
    }

    /// The cards that the game is played with.
    pub fn deck(self) -> CardSet {
        self.tables().deck()
    }

    /// How many cards a player may hold.
    pub const fn hole_cards(self) -> RangeInclusive<usize> {
        self.rules().min_hole_cards..=self.rules().max_hole_cards
    }

    /// Whether a hand is exactly two hole cards and three of the board's.
    pub const fn is_omaha(self) -> bool {
        matches!(self.rules().hand_rule, HandRule::TwoPlusThree)
    }

    /// Whether the players share a board.
    pub const fn has_board(self) -> bool {
        !matches!(self.rules().hand_rule, HandRule::OwnCards(..))
    }

    /// Whether each player holds two cards, a *combo*, as ranges and the solvers need.
    pub const fn has_combos(self) -> bool {
        self.rules().max_hole_cards == 2
    }

    /// An error, which says that `what` needs them, unless the game [has combos](Self::has_combos).
    #[cfg(feature = "solvers")]
    pub(crate) fn require_two_cards(self, what: &str) -> Result<(), crate::Error> {
        crate::error::ensure!(self.has_combos(), Value "game", "{what} is for two-card games, such as hold'em and short deck, not {self}");
        Ok(())
    }

    /// Whether half the pot goes to the best low.
    pub const fn has_low(self) -> bool {
        self.rules().has_low
    }

    /// An error if one of `cards` is not in the game's deck.
    pub(crate) fn check_deck(self, cards: CardSet) -> Result<(), HandError> {
        (cards - self.deck()).iter().next().map_or(Ok(()), |card| Err(HandError::NotInDeck(card)))
    }

    /// An error unless a hand and a board of these sizes can be ranked, with any of their cards.
    pub(crate) fn check_size(self, hand: usize, board: usize) -> Result<(), HandError> {
        match (self.rules().hand_rule, hand.saturating_add(board)) {
            (HandRule::OwnCards(..), _) if board > 0 => Err(HandError::NoBoard),
            (HandRule::OwnCards(fewest, most), found) if (fewest..=most).contains(&found) => Ok(()),
            (HandRule::OwnCards(fewest, most), found) => {
                Err(HandError::Count { found, fewest, most })
            }
            (_, 5..=7) => Ok(()),
            (_, found) => Err(HandError::Size(found)),
        }
    }

    /// An error unless a player may hold this many cards beside a board.
    pub(crate) fn check_hole_size(self, found: usize) -> Result<(), HandError> {
        if !self.has_board() {
            return Err(HandError::NoBoard);
        }
        if self.hole_cards().contains(&found) {
            return Ok(());
        }
        Err(HandError::HoleCards { found, omaha: self.rules().hand_rule == HandRule::TwoPlusThree })
    }

    pub(crate) const fn tables(self) -> &'static Tables {
        self.rules().tables
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl FromStr for Game {
    type Err = ParseGameError;

    /// Reads a game's name or a common alias. Case, spaces and punctuation do not matter.
    fn from_str(text: &str) -> Result<Self, ParseGameError> {
        fn letters(text: &str) -> impl Iterator<Item = char> {
            let is_punctuation =
                |letter: char| matches!(letter, ' ' | '-' | '_' | '/' | '\'' | '’');
            text.chars().filter(move |&letter| !is_punctuation(letter)).flat_map(char::to_lowercase)
        }
        let is_named = |game: &Self| {
            let mut names = game.rules().aliases.iter().copied().chain([game.name()]);
            names.any(|name| letters(name).eq(letters(text)))
        };
        Self::ALL.iter().copied().find(is_named).ok_or_else(|| ParseGameError(ShortText::new(text)))
    }
}

/// This text is not the name of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseGameError(ShortText<40>);

impl fmt::Display for ParseGameError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?} is not a game: use one of {}", self.0, Game::ALL[0])?;
        Game::ALL[1..].iter().try_for_each(|game| write!(f, ", {game}"))
    }
}

impl core::error::Error for ParseGameError {}

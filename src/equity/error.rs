//! Why an equity was not found.

use super::Equity;
use crate::range::RangeError;
use crate::{CardError, Error, ErrorKind, HandError};

/// Why an equity was not found. Players are numbered from 1.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum EquityError {
    /// There are this many players.
    #[error("equity needs 2 to 10 players, not {0}")]
    Players(usize),
    /// A card is both on the board and dead, or is not in the game's deck.
    #[error(transparent)]
    Card(#[from] HandError),
    /// The board has this many cards.
    #[error("a board has 3, 4 or 5 cards, not {0}")]
    BoardSize(usize),
    /// The deck cannot serve all the players and the board.
    #[error("a whole deal needs {needed} cards, but the deck has only {available}")]
    DeckTooSmall {
        /// The cards of a whole deal.
        needed: usize,
        /// The cards that are not dead.
        available: usize,
    },
    /// This player's text is not a range.
    #[error("player {0}: {1}")]
    Range(usize, RangeError),
    /// This player's hand cannot be held.
    #[error("player {0}: {1}")]
    Hand(usize, HandError),
    /// This player's range has no weight above 0.
    #[error("player {0}: the range is empty")]
    Empty(usize),
    /// Every hand of this player's range has a card that is on the board or dead.
    #[error("player {0}: every hand of the range has a card that is on the board or dead")]
    Blocked(usize),
    /// This player cannot be dealt a hand together with all those before.
    #[error(
        "player {0}: the range cannot be dealt together with those before it, as they need the same cards"
    )]
    Conflict(usize),
    /// This Omaha player is given as a range of two-card hands.
    #[error(
        "player {0}: {1:?} is not an Omaha hand: write 4, 5 or 6 cards, as in AsAdKsQh, or an Omaha range, as in AA$ds"
    )]
    NotOmaha(usize, String),
    /// In a game with no board, this player is not given as cards.
    #[error("player {0}: {cause}write the cards that they hold, as in As2d3c, or random: this game has no ranges", cause = .1.map(|it| format!("{it}; ")).unwrap_or_default())]
    NoRanges(usize, Option<CardError>),
    /// The categories were asked of badugi.
    #[error("equity is not broken down by category in badugi")]
    NoCategories,
    /// This player holds another number of cards than those before.
    #[error("player {0}: every player must hold the same number of cards")]
    UnevenHands(usize),
    /// The equity by hand was asked of Omaha.
    #[error("the 13×13 grid of hands is for two-card games, such as hold'em and short deck")]
    NoGrid,
    /// The ranges fit together too rarely, if at all, to find their deals.
    #[error("the ranges almost never fit together, so no deal was found: widen some of them")]
    NoDealFound,
    /// An exact answer would take more than an hour. Breakdowns count toward
    /// that. This is about how many deals the spot has.
    #[error(
        "an exact answer needs about {0:.1e} deals and would take hours: sample it, or narrow the ranges"
    )]
    TooMuchWork(f64),
    /// The number of samples or the error asked for is out of range.
    #[error("ask for 2 to 10^12 samples, or an error from 0.000001 to 0.5")]
    Precision,
    /// The equity after each next card needs a flop or a turn.
    #[error("the equity by next card needs a board of 3 or 4 cards")]
    NoNextCard,
    /// The progress callback asked to stop. This is the result so far, if there is one.
    #[error("the work was cancelled")]
    Cancelled(Option<Box<Equity>>),
    /// This player holds another number of cards than [`Spot::hole_cards`](super::Spot::hole_cards)
    /// asks for.
    #[error(
        "player {player}: the hand has {found} cards, but the hole cards are set to {expected}"
    )]
    HoleCards {
        /// The player.
        player: usize,
        /// The cards that the player holds.
        found: usize,
        /// The cards asked for.
        expected: usize,
    },
}

impl From<CardError> for EquityError {
    fn from(error: CardError) -> Self {
        Self::Card(error.into())
    }
}

impl From<EquityError> for Error {
    fn from(error: EquityError) -> Self {
        use EquityError::*;
        let (kind, field) = match error {
            Range(player, _) | Empty(player) | Blocked(player) | Conflict(player) => {
                (ErrorKind::Range, format!("players[{}]", player - 1))
            }
            Hand(player, _) | NoRanges(player, _) => {
                (ErrorKind::Cards, format!("players[{}]", player - 1))
            }
            NotOmaha(player, _) | UnevenHands(player) | HoleCards { player, .. } => {
                (ErrorKind::Value, format!("players[{}]", player - 1))
            }
            Card(HandError::Card(CardError::Repeated(_))) => (ErrorKind::Cards, "dead".into()),
            Card(_) | BoardSize(_) => (ErrorKind::Cards, "board".into()),
            Cancelled(_) => return Self::new(ErrorKind::Cancelled, error),
            _ => return Self::new(ErrorKind::Value, error),
        };
        Self::new(kind, error).on(&field)
    }
}

//! How hands and ranges hit a board: made classes such as top pair, and draws.
//!
//! ```
//! use riverrank::Game;
//! use riverrank::range::board::{Board, Draw, MadeClass};
//!
//! let board = Board::new(Game::Holdem, "Kh7h2c".parse()?)?;
//! let hit = board.classify("Ah7s".parse()?)?;
//! assert_eq!((hit.made, hit.draws.is_empty()), (MadeClass::SecondPair, true));
//! assert!(board.classify("AhQh".parse()?)?.draws.contains(Draw::NutFlushDraw));
//!
//! let breakdown = board.breakdown(&"QQ+,AQs".parse()?, "Kd".parse()?)?;
//! let kept = breakdown.keep(&"overpair+, flush draw".parse()?);
//! assert_eq!(kept.to_string(), "AA,AhQh,KsKc");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod breakdown;
mod class;
mod classify;
mod filter;
pub(super) mod omaha;

use crate::{CardError, CardSet, Error, Game, HandError};
pub use breakdown::{Breakdown, Group};
pub use class::{Draw, Draws, Hit, MadeClass};
pub use filter::ClassFilter;

/// A flop, a turn or a river, in hold'em, short deck or Omaha.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Board {
    game: Game,
    cards: CardSet,
}

impl Board {
    /// The board of these cards.
    ///
    /// # Errors
    ///
    /// If the game has no board, or the cards are not three to five of its deck.
    pub fn new(game: Game, cards: CardSet) -> Result<Self, Error> {
        crate::error::ensure!(game.has_board(), Value "game", "{game} has no board, so it has no made hands and draws");
        known_cards(game, Some(cards), CardSet::EMPTY)?;
        Ok(Self { game, cards })
    }

    /// The made class and the draws of a hand.
    ///
    /// # Errors
    ///
    /// If `hole` is not a hand of the game, or one of them is on the board.
    pub fn classify(&self, hole: CardSet) -> Result<Hit, Error> {
        self.game.check_hole_size(hole.len())?;
        self.game.check_deck(hole)?;
        check_disjoint(hole, self.cards)?;
        Ok(match self.game.is_omaha() {
            true => omaha::with_suits(omaha::by_ranks(hole, self.cards), hole, self.cards),
            false => classify::hit(self.game, hole, self.cards),
        })
    }
}

/// The cards that no hand of a range can hold: the board's, if there is one, and the dead ones.
///
/// # Errors
///
/// If the board is not three to five cards, or a card appears twice or is not in the game's deck.
#[doc(hidden)]
pub fn known_cards(game: Game, board: Option<CardSet>, dead: CardSet) -> Result<CardSet, Error> {
    if let Some(size) = board.map(CardSet::len).filter(|size| !(3..=5).contains(size)) {
        return Err(Error::from(HandError::BoardSize(size)).on("board"));
    }
    let board = board.unwrap_or_default();
    game.check_deck(board).map_err(|error| Error::from(error).on("board"))?;
    check_disjoint(board, dead)
        .and(game.check_deck(dead))
        .map_err(|it| Error::from(it).on("dead"))?;
    Ok(board | dead)
}

fn check_disjoint(first: CardSet, second: CardSet) -> Result<(), HandError> {
    (first & second).iter().next().map_or(Ok(()), |card| Err(CardError::Repeated(card).into()))
}

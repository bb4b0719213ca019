//! The games, for a program that chooses one at run time.

use core::{cmp::Ordering, fmt};

use super::omaha::{self, Low};
use super::rules::{GameRules, OMAHA, OMAHA_HI_LO};
use super::tables::{SHORT_DECK, SHORT_DECK_TRIPS, STANDARD, Tables};
use super::{Category, Hand, HandError, Ranking, ShortDeck, ShortDeckTrips, Standard, Strength};
use crate::{Card, CardSet};

/// A game: a deck, an order of hands, and which cards may play.
///
/// ```
/// use riverrank::Game;
///
/// let (hole, board) = ("As 6d".parse()?, "7c 8h 9s".parse()?);
/// assert_eq!(Game::ShortDeck.evaluate(hole, board)?.to_string(), "straight, nine high");
/// assert_eq!(Game::Holdem.evaluate(hole, board)?.to_string(), "high card, ace");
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
    /// Hold'em under [`ShortDeck`].
    ShortDeck,
    /// Hold'em under [`ShortDeckTrips`].
    ShortDeckTrips,
}

impl Game {
    /// Every game.
    pub const ALL: &'static [Self] =
        &[Self::Holdem, Self::Omaha, Self::OmahaHiLo, Self::ShortDeck, Self::ShortDeckTrips];

    /// The name on the command line, such as `omaha-hi-lo`.
    pub const fn name(self) -> &'static str {
        ["holdem", "omaha", "omaha-hi-lo", "short-deck", "short-deck-trips"][self as usize]
    }

    /// The game with this [`name`](Self::name).
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|game| game.name() == name)
    }

    /// The cards that the game is played with.
    pub fn deck(self) -> CardSet {
        self.tables().deck()
    }

    /// Whether a hand is exactly two hole cards and three of the board's.
    pub const fn is_omaha(self) -> bool {
        self.rules().usage.is_some()
    }

    /// Whether half the pot goes to the best low.
    pub const fn has_low(self) -> bool {
        self.rules().has_low
    }

    /// Ranks a player's cards. Outside Omaha, any five to seven cards will do, however divided.
    pub fn evaluate(self, hole: CardSet, board: CardSet) -> Result<MadeHand, HandError> {
        let (strength, best_five) = match self {
            Self::Holdem => best_of_any::<Standard>(hole, board)?,
            Self::ShortDeck => best_of_any::<ShortDeck>(hole, board)?,
            Self::ShortDeckTrips => best_of_any::<ShortDeckTrips>(hole, board)?,
            Self::Omaha | Self::OmahaHiLo => {
                let strength = omaha::evaluate(hole, board)?;
                let makes_it =
                    |&five: &CardSet| Hand::try_from(five).and_then(Hand::strength) == Ok(strength);
                let five = omaha::choices(hole, board)
                    .find(makes_it)
                    .expect("some five cards make the strength");
                (strength.get(), strength.pick_five(five))
            }
        };
        let low = if self.has_low() { omaha::evaluate_low(hole, board)? } else { None };
        let with_cards = |low: Low| {
            let cards = |five: CardSet| {
                let [a, b, c, d, e] = low.ranks().map(|rank| five.of_rank(rank).iter().next());
                Some([a?, b?, c?, d?, e?])
            };
            omaha::choices(hole, board).find_map(cards).map(|cards| (low, cards))
        };
        Ok(MadeHand { game: self, strength, best_five, low: low.and_then(with_cards) })
    }

    /// An error if one of `cards` is not in the game's deck.
    pub(crate) fn check_deck(self, cards: CardSet) -> Result<(), HandError> {
        (cards - self.deck()).iter().next().map_or(Ok(()), |card| Err(HandError::NotInDeck(card)))
    }

    /// An error unless a player may hold this many cards.
    pub(crate) fn check_hole_size(self, found: usize) -> Result<(), HandError> {
        let (omaha, [least, most]) = (self.is_omaha(), self.rules().hole_cards);
        if (least..=most).contains(&found) {
            Ok(())
        } else {
            Err(HandError::HoleCards { found, omaha })
        }
    }

    pub(crate) const fn rules(self) -> &'static GameRules {
        match self {
            Self::Omaha => &OMAHA,
            Self::OmahaHiLo => &OMAHA_HI_LO,
            Self::Holdem | Self::ShortDeck | Self::ShortDeckTrips => &super::rules::HOLDEM,
        }
    }

    pub(crate) const fn tables(self) -> &'static Tables {
        match self {
            Self::Holdem | Self::Omaha | Self::OmahaHiLo => &STANDARD,
            Self::ShortDeck => &SHORT_DECK,
            Self::ShortDeckTrips => &SHORT_DECK_TRIPS,
        }
    }
}

impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

fn best_of_any<R: Ranking>(hole: CardSet, board: CardSet) -> Result<(u16, [Card; 5]), HandError> {
    let hand: Hand<R> = CardSet::distinct(hole.iter().chain(board.iter()))?.try_into()?;
    Ok((hand.strength()?.get(), hand.best_five()?))
}

/// A player's best hand in some game, from [`Game::evaluate`]. It prints as its description.
///
/// It has no `<`, since hands of two games have no order: use [`compare`](Self::compare).
#[derive(Clone, Copy, Debug)]
pub struct MadeHand {
    game: Game,
    strength: u16,
    best_five: [Card; 5],
    low: Option<(Low, [Card; 5])>,
}

impl MadeHand {
    /// How the high hands compare, unless they are of different games.
    pub fn compare(&self, other: &Self) -> Option<Ordering> {
        (self.game == other.game).then(|| self.strength.cmp(&other.strength))
    }

    /// The high hand's strength as a bare number, to print or store: up to 7,462, or 1,404 in
    /// short deck. It means nothing beside another game's.
    pub fn number(&self) -> u16 {
        self.strength
    }

    /// The number on Cactus Kev's scale, which short deck does not have.
    pub fn cactus_kev(&self) -> Option<u16> {
        Strength::new(self.strength)
            .filter(|_| self.game.deck() == CardSet::DECK)
            .map(Strength::cactus_kev)
    }

    /// The kind of high hand.
    pub fn category(&self) -> Category {
        self.game.tables().category(self.strength)
    }

    /// The five cards of the high hand, in the order that breaks ties.
    pub fn best_five(&self) -> [Card; 5] {
        self.best_five
    }

    /// The low and its five cards, if the game has lows and the player has one.
    pub fn low(&self) -> Option<(Low, [Card; 5])> {
        self.low
    }
}

impl fmt::Display for MadeHand {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        super::strength::describe(self.category(), self.best_five.map(Card::rank), f)
    }
}

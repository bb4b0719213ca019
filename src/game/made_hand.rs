//! A player's best hand in any game.

use core::{cmp::Ordering, fmt};

use super::{Game, HandRule};
use crate::eval::omaha::{self, Low};
use crate::eval::{hand_key::KeyedCards, rules::Lowball, strength::NAMES, strength::describe};
use crate::short_text::pad;
use crate::{Card, CardSet, Category, HandError, Strength};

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

impl Game {
    /// Ranks a player's cards. Outside Omaha, any five to seven cards will do, however divided.
    /// Stud and draw take no board, and badugi takes one to four cards.
    pub fn evaluate(self, hole: CardSet, board: CardSet) -> Result<MadeHand, HandError> {
        let tables = self.tables();
        let (strength, playing) = match self.rules().hand_rule {
            HandRule::AnyFive | HandRule::OwnCards(..) => {
                let cards = board.iter().try_fold(hole, CardSet::with_new)?;
                self.check_deck(cards)?;
                self.check_size(hole.len(), board.len())?;
                (tables.best(KeyedCards::of(cards)), cards)
            }
            HandRule::TwoPlusThree => {
                let strength = omaha::evaluate(hole, board)?.get();
                let five = omaha::choices(hole, board)
                    .find(|&five| tables.strength(KeyedCards::of(five)) == strength)
                    .expect("some five cards make the strength");
                (strength, five)
            }
        };
        let low = Low::new(self.low(hole.ranks(), board.ranks()));
        let with_cards = |low: Low| {
            let cards = |five: CardSet| {
                let [a, b, c, d, e] = low.ranks().map(|rank| five.of_rank(rank).iter().next());
                Some([a?, b?, c?, d?, e?])
            };
            omaha::choices(hole, board).chain([hole]).find_map(cards).map(|cards| (low, cards))
        };
        let best_five = tables.best_five(strength, playing);
        Ok(MadeHand { game: self, strength, best_five, low: low.and_then(with_cards) })
    }

    /// The number of the best eight-or-better low from these ranks, or 0.
    #[inline(always)]
    pub(crate) fn low(self, held: u16, on_board: u16) -> u8 {
        match self.rules().hand_rule {
            _ if !self.has_low() => 0,
            HandRule::TwoPlusThree => omaha::low(held, on_board),
            // Any five low ranks are two and three of them.
            _ => omaha::low(held, held),
        }
    }

    /// The name of the category of a strength that the game has.
    pub(crate) fn category_name(self, strength: u16) -> impl fmt::Display {
        const BADUGI: [&str; 4] = ["one-card hand", "two-card hand", "three-card hand", "badugi"];
        BADUGI
            .get(self.tables().playing(strength) - 1)
            .copied()
            .unwrap_or(self.tables().category(strength).name())
    }

    /// A strength that the game has, in words.
    pub(crate) fn description(self, strength: u16) -> impl fmt::Display {
        #[derive(Clone, Copy)]
        struct Description(Game, u16);
        impl fmt::Display for Description {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                let (Self(game, strength), tables) = (*self, self.0.tables());
                let (category, ranks) = (tables.category(strength), tables.ranks(strength));
                let [first, second, ..] = ranks.map(|rank| NAMES[rank as usize].0);
                match (tables.rules.lowball, category) {
                    (Some(Lowball::Badugi), _) => {
                        pad(f, format_args!("{}, {first} high", game.category_name(strength)))
                    }
                    (Some(_), Category::HighCard) => pad(f, format_args!("{first}-{second} low")),
                    _ => describe(category, ranks, f),
                }
            }
        }
        Description(self, strength)
    }

    /// The category of the strength with this [number](MadeHand::number), if the game has it.
    pub fn category(self, strength: u16) -> Option<Category> {
        let tables = self.tables();
        (1..=tables.classes.len()).contains(&strength.into()).then(|| tables.category(strength))
    }
}

impl MadeHand {
    /// The game whose rules made it.
    pub fn game(&self) -> Game {
        self.game
    }

    /// How the high hands compare, unless they are of different games.
    pub fn compare(&self, other: &Self) -> Option<Ordering> {
        (self.game == other.game).then(|| self.strength.cmp(&other.strength))
    }

    /// The high hand's strength as a bare number, to print or store: greater wins,
    /// in the low games too. It means nothing beside another game's.
    pub fn number(&self) -> u16 {
        self.strength
    }

    /// The number on Cactus Kev's scale, which short deck and the low games do not have.
    pub fn cactus_kev(&self) -> Option<u16> {
        Strength::new(self.strength)
            .filter(|_| {
                self.game.deck() == CardSet::DECK && self.game.tables().rules.lowball.is_none()
            })
            .map(Strength::cactus_kev)
    }

    /// The name of its [`category`](Self::category), or in badugi of its size, such as `three-card hand`.
    pub fn category_name(&self) -> impl fmt::Display {
        self.game.category_name(self.strength)
    }

    /// The cards that play, in the order that breaks ties: five, or in badugi one to four.
    pub fn cards(&self) -> &[Card] {
        &self.best_five[..self.game.tables().playing(self.strength)]
    }

    /// The kind of hand. In badugi nothing pairs, so it is always a high card.
    pub fn category(&self) -> Category {
        self.game.tables().category(self.strength)
    }

    /// The five cards of the high hand, in the order that breaks ties. For badugi, see [`cards`](Self::cards).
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
        self.game.description(self.strength).fmt(f)
    }
}

//! One description of each game. All other code asks these, and never which game it is.

use super::Game;
use crate::eval::tables::{self, Tables};

/// Which of a player's cards, and of the board's, may make their five.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum HandRule {
    /// Any five.
    AnyFive,
    /// Exactly two hole cards and exactly three of the board's, as in Omaha.
    TwoPlusThree,
    /// Any of their own, from this many to that many, as there is no board.
    OwnCards(usize, usize),
}

pub(crate) struct GameRules {
    pub name: &'static str,
    /// What else players call it. A betting limit in an alias has no bearing on the cards.
    pub aliases: &'static [&'static str],
    /// The deck, the order of hands, and the look-up tables made from them.
    pub tables: &'static Tables,
    pub min_hole_cards: usize,
    pub max_hole_cards: usize,
    pub hand_rule: HandRule,
    /// Whether half the pot goes to the best low of eight or better.
    pub has_low: bool,
}

const HOLDEM: GameRules = GameRules {
    name: "holdem",
    aliases: &["texas-holdem", "he", "nlhe", "nlh", "lhe", "flhe", "plhe"],
    tables: &tables::STANDARD,
    min_hole_cards: 2,
    max_hole_cards: 2,
    hand_rule: HandRule::AnyFive,
    has_low: false,
};

const OMAHA: GameRules = GameRules {
    name: "omaha",
    aliases: &["omaha-hi", "plo"],
    min_hole_cards: 4,
    max_hole_cards: 6,
    hand_rule: HandRule::TwoPlusThree,
    ..HOLDEM
};

const OMAHA_HI_LO: GameRules = GameRules {
    name: "omaha-hi-lo",
    aliases: &["omaha8", "o8", "plo8", "flo8", "nlo8"],
    has_low: true,
    ..OMAHA
};

const SHORT_DECK: GameRules = GameRules {
    name: "short-deck",
    aliases: &["6+", "6plus", "six-plus"],
    tables: &tables::SHORT_DECK,
    ..HOLDEM
};

const SHORT_DECK_TRIPS: GameRules = GameRules {
    name: "short-deck-trips",
    aliases: &[],
    tables: &tables::SHORT_DECK_TRIPS,
    ..HOLDEM
};

const STUD: GameRules = GameRules {
    name: "stud",
    aliases: &["seven-card-stud", "7-card-stud", "7-stud", "7cs", "stud-hi"],
    min_hole_cards: 7,
    max_hole_cards: 7,
    hand_rule: HandRule::OwnCards(5, 7),
    ..HOLDEM
};

const STUD_HI_LO: GameRules = GameRules {
    name: "stud-hi-lo",
    aliases: &[
        "stud8",
        "stud-eight",
        "stud-8-or-better",
        "stud-high-low",
        "seven-card-stud-hi-lo",
        "7-card-stud-hi-lo",
        "7-stud8",
    ],
    has_low: true,
    ..STUD
};

const RAZZ: GameRules = GameRules {
    name: "razz",
    aliases: &["stud-low", "ace-to-five", "a-5"],
    tables: &tables::RAZZ,
    ..STUD
};

const DRAW: GameRules = GameRules {
    name: "draw",
    aliases: &["five-card-draw", "5-card-draw", "5-draw", "5cd"],
    min_hole_cards: 5,
    max_hole_cards: 5,
    hand_rule: HandRule::OwnCards(5, 5),
    ..HOLDEM
};

const DEUCE_TO_SEVEN: GameRules = GameRules {
    name: "deuce-to-seven",
    aliases: &[
        "2-7",
        "2-to-7",
        "deuce-seven",
        "2-7-lowball",
        "2-7-single-draw",
        "2-7-triple-draw",
        "27sd",
        "27td",
        "triple-draw",
        "kansas-city",
    ],
    tables: &tables::DEUCE_TO_SEVEN,
    hand_rule: HandRule::OwnCards(5, 7),
    ..DRAW
};

const BADUGI: GameRules = GameRules {
    name: "badugi",
    aliases: &["padooki", "badougi"],
    tables: &tables::BADUGI,
    min_hole_cards: 4,
    max_hole_cards: 4,
    hand_rule: HandRule::OwnCards(1, 4),
    has_low: false,
};

impl Game {
    pub(crate) const fn rules(self) -> &'static GameRules {
        match self {
            Self::Holdem => &HOLDEM,
            Self::Omaha => &OMAHA,
            Self::OmahaHiLo => &OMAHA_HI_LO,
            Self::ShortDeck => &SHORT_DECK,
            Self::ShortDeckTrips => &SHORT_DECK_TRIPS,
            Self::Stud => &STUD,
            Self::StudHiLo => &STUD_HI_LO,
            Self::Razz => &RAZZ,
            Self::Draw => &DRAW,
            Self::DeuceToSeven => &DEUCE_TO_SEVEN,
            Self::Badugi => &BADUGI,
        }
    }
}

//! Permutations of the suits. Of the combos or runouts that one exchanges, only one needs the work.

use core::fmt;

use super::{Card, CardSet, Suit};

/// A renaming of the suits. It prints as what clubs, diamonds, hearts and spades become, such as `cdsh`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SuitPermutation([Suit; 4]);

impl SuitPermutation {
    /// The one that makes some rounds of cards canonical: rounds that differ only by their suits become the same. Each
    /// round decides only between the suits that the rounds before it leave alike.
    pub fn canonical(rounds: &[CardSet]) -> Self {
        let key = |suit: Suit| {
            rounds.iter().map(move |cards| (cards.of_suit(suit).len(), cards.ranks_in(suit)))
        };
        let mut suits = Suit::ALL;
        suits.sort_by(|&one, &other| key(one).cmp(key(other)));
        Self(suits).inverse()
    }

    /// The one that undoes it.
    #[must_use]
    pub fn inverse(self) -> Self {
        let mut inverse = self;
        Suit::ALL
            .into_iter()
            .for_each(|suit| inverse.0[usize::from(self.suit(suit).index())] = suit);
        inverse
    }

    /// What a suit becomes.
    pub fn suit(self, suit: Suit) -> Suit {
        self.0[usize::from(suit.index())]
    }

    /// What a card becomes.
    pub fn card(self, card: Card) -> Card {
        Card::new(card.rank(), self.suit(card.suit()))
    }

    /// All 24 that leave each of the `fixed` sets of cards as it is.
    pub(crate) fn all_keeping(fixed: [CardSet; 2]) -> Vec<Self> {
        let suit = |digits: usize, at: usize| Suit::ALL[digits >> (2 * at) & 3];
        let all = (0..4usize.pow(4)).map(|digits| Self([0, 1, 2, 3].map(|at| suit(digits, at))));
        let kept = [CardSet::DECK, fixed[0], fixed[1]];
        all.filter(|permutation| kept.iter().all(|&cards| permutation.apply(cards) == cards))
            .collect()
    }

    /// What some cards become.
    pub fn apply(self, cards: CardSet) -> CardSet {
        /// The bits of a [`CardSet`] for each suit.
        const SUIT_BITS: u8 = 16;
        let moved = |(from, to): (Suit, Suit)| {
            CardSet(u64::from(cards.ranks_in(from)) << (SUIT_BITS * to.index()))
        };
        Suit::ALL.into_iter().zip(self.0).map(moved).fold(CardSet::EMPTY, |all, suit| all | suit)
    }
}

impl fmt::Display for SuitPermutation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.iter().try_for_each(|suit| suit.fmt(f))
    }
}

/// The set that stands for all those that `permutations` make of `cards`.
pub(crate) fn representative(permutations: &[SuitPermutation], cards: CardSet) -> CardSet {
    permutations
        .iter()
        .map(|permutation| permutation.apply(cards))
        .min_by_key(|set| set.0)
        .unwrap_or(cards)
}

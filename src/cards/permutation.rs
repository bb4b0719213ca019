//! Permutations of the suits that leave a question as it is, so that only one of the combos or runouts
//! that they exchange needs the work.

use super::{CardSet, Suit};

/// For each suit, the suit that it becomes.
#[derive(Clone, Copy)]
pub(crate) struct SuitPermutation([Suit; 4]);

impl SuitPermutation {
    /// All 24 that leave each of the `fixed` sets of cards as it is.
    pub fn all_keeping(fixed: [CardSet; 2]) -> Vec<Self> {
        let suit = |digits: usize, at: usize| Suit::ALL[digits >> (2 * at) & 3];
        let all = (0..4usize.pow(4)).map(|digits| Self([0, 1, 2, 3].map(|at| suit(digits, at))));
        let kept = [CardSet::DECK, fixed[0], fixed[1]];
        all.filter(|permutation| kept.iter().all(|&cards| permutation.apply(cards) == cards))
            .collect()
    }

    pub fn apply(self, cards: CardSet) -> CardSet {
        /// The bits of a [`CardSet`] for each suit.
        const SUIT_BITS: u8 = 16;
        let moved = |(from, to): (Suit, Suit)| {
            CardSet(u64::from(cards.ranks_in(from)) << (SUIT_BITS * to.index()))
        };
        Suit::ALL.into_iter().zip(self.0).map(moved).fold(CardSet::EMPTY, |all, suit| all | suit)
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

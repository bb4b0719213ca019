//! Air Poker: the best five-card hand whose face values add up to a target.
//!
//! An ace adds 1, a jack 11, a queen 12 and a king 13. Hands rank as in ordinary poker.
//!
//! ```
//! use riverrank::CardSet;
//! use riverrank::air_poker::{BestHands, Comparison};
//!
//! let hands = BestHands::new(CardSet::DECK);
//! assert_eq!(hands.get(47).unwrap().strength.to_string(), "straight flush, ace high");
//! assert_eq!(hands.winning_target(&[21, 47], &[36, 15], Comparison::Category), None);
//! assert_eq!(hands.winning_target(&[21, 47], &[36, 15], Comparison::Strength), Some(47));
//! ```

use std::ops::RangeInclusive;

use crate::{Card, CardSet, Pattern, Rank, Strength, Suit};

/// The sums that five cards of a full deck can make.
pub const SUMS: RangeInclusive<i64> = 6..=64;

/// How two hands are compared.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Comparison {
    /// By category alone: any two flushes are equal.
    Category,
    /// By full strength, kickers included, as at a showdown.
    Strength,
}

/// The best hand for one sum.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct BestHand {
    /// Five remaining cards that make it, in the order of [`Strength::ranks`].
    pub cards: [Card; 5],
    /// Their strength.
    pub strength: Strength,
}

/// The best hand for every sum, from one set of remaining cards.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BestHands([Option<BestHand>; 65]);

impl BestHands {
    /// Finds them all, in one walk over the 7,462 five-card patterns.
    pub fn new(remaining: CardSet) -> Self {
        let mut best: [Option<(Strength, CardSet)>; 65] = [None; 65];
        Pattern::all(5).for_each(|pattern| {
            let best = &mut best[pattern.ranks().map(face_value).sum::<usize>()];
            if best.is_none_or(|(strength, _)| strength < pattern.strength())
                && let Some(cards) = cards_for(pattern, remaining)
            {
                *best = Some((pattern.strength(), cards));
            }
        });
        Self(best.map(|best| {
            best.map(|(strength, cards)| BestHand { cards: strength.pick_five(cards), strength })
        }))
    }

    /// The best hand that adds up to `target`, if any five remaining cards do.
    pub fn get(&self, target: i64) -> Option<BestHand> {
        *self.0.get(usize::try_from(target).ok()?)?
    }

    /// The target of `ours` that is strictly better than every one of `theirs`, if there is one.
    /// Of several, it is the one with the strongest hand.
    ///
    /// A target with no hand is weaker than any hand, and equal to any other such target.
    pub fn winning_target(
        &self,
        ours: &[i64],
        theirs: &[i64],
        comparison: Comparison,
    ) -> Option<i64> {
        let strength = |target: i64| self.get(target).map(|hand| hand.strength);
        let worth = |target: i64| match comparison {
            Comparison::Category => strength(target).map(|strength| strength.category() as u16),
            Comparison::Strength => strength(target).map(Strength::get),
        };
        let best = ours.iter().copied().max_by_key(|&target| strength(target))?;
        theirs.iter().all(|&target| worth(target) < worth(best)).then_some(best)
    }
}

fn face_value(rank: Rank) -> usize {
    if rank == Rank::Ace { 1 } else { rank as usize + 2 }
}

/// Five of `remaining` that have exactly this pattern.
fn cards_for(pattern: Pattern, remaining: CardSet) -> Option<CardSet> {
    let take = |from: CardSet| {
        pattern.ranks().try_fold(CardSet::EMPTY, |taken, rank| {
            Some(taken | (from - taken).of_rank(rank).iter().next()?.into())
        })
    };
    if pattern.is_flush() {
        return Suit::ALL.into_iter().rev().find_map(|suit| take(remaining.of_suit(suit)));
    }
    let cards = take(remaining)?;
    if Suit::ALL.into_iter().all(|suit| cards.of_suit(suit) != cards) {
        return Some(cards);
    }
    // These make a flush, so one of them must give way to its rank in another suit.
    let other = pattern.ranks().find_map(|rank| (remaining - cards).of_rank(rank).iter().next())?;
    Some((cards - cards.of_rank(other.rank())) | other.into())
}

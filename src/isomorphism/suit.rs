//! Numbers the cards of one suit.
//!
//! A suit's *shape* is how many cards it has in each round. Within a shape, each round's ranks are
//! numbered as a set among the ranks that earlier rounds left, and these numbers are the digits of
//! the suit's *index*, with the first round lowest.
//!
//! For example, a suit with the 3 in one round and the 5 in the next has the shape (1, 1). The 3 is
//! rank 1 of 13, and the 5 is rank 2 of the 12 left, so its index is 1 + 13 × 2 = 27.

use super::IndexerError;
use super::colex::{binomial, take_greatest};
use crate::{Card, CardSet, Rank, Suit};

pub(super) const SUITS: usize = Suit::ALL.len();
pub(super) const RANKS: usize = Rank::ALL.len();

/// The bits that each suit has in a [`CardSet`], and that its shape has in a word of four.
const LANE_BITS: usize = 16;

/// The number of ranks in each set of them. Baseline x86-64 has no instruction to count bits.
static RANK_COUNTS: [u8; 1 << RANKS] = {
    let mut counts = [0; 1 << RANKS];
    let mut ranks = 0;
    while ranks < counts.len() {
        counts[ranks] = ranks.count_ones() as u8;
        ranks += 1;
    }
    counts
};

/// A suit's number of cards in each round, as the digits of one number, with the first round lowest.
pub(super) type Shape = u16;

/// The cards of one suit. They are ordered by shape, and then by index.
///
/// ```text
/// bit 63    48 47                      0
///      shape     index, which is below 13!
/// ```
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct SuitHand(u64);

impl SuitHand {
    const INDEX_BITS: u32 = u64::BITS - Shape::BITS;

    #[inline]
    pub fn new(shape: Shape, index: u64) -> Self {
        Self(u64::from(shape) << Self::INDEX_BITS | index)
    }

    #[inline]
    pub fn shape(self) -> Shape {
        (self.0 >> Self::INDEX_BITS) as Shape
    }

    #[inline]
    pub fn index(self) -> u64 {
        self.0 & ((1 << Self::INDEX_BITS) - 1)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Round {
    /// The cards that it deals, in all suits.
    pub cards: usize,
    /// What each of its cards adds to its suit's shape.
    pub shape_step: Shape,
}

#[derive(Clone, Copy)]
pub(super) struct ShapeSize {
    /// The ranks that a suit of this shape does not hold.
    pub ranks_left: usize,
    /// The ways to give a suit this shape, which is one more than its greatest index.
    pub hands: u64,
}

/// Converts between cards and the shape and index of each suit.
#[derive(Clone)]
pub(super) struct SuitIndexer {
    pub rounds: Vec<Round>,
    /// Indexed by shape.
    sizes: Vec<ShapeSize>,
    /// The cards below the deck's lowest rank. They count as dealt already.
    missing: CardSet,
}

impl SuitIndexer {
    pub fn new(cards_per_round: &[usize], ranks: usize) -> Result<Self, IndexerError> {
        let mut rounds = Vec::new();
        let mut sizes = vec![ShapeSize { ranks_left: ranks, hands: 1 }];
        for &cards in cards_per_round {
            let earlier = std::mem::take(&mut sizes);
            for count in 0..=cards.min(RANKS) {
                sizes.extend(earlier.iter().map(|size| ShapeSize {
                    ranks_left: size.ranks_left.saturating_sub(count),
                    hands: size.hands * binomial(size.ranks_left, count),
                }));
            }
            // Rounds whose classes fit 64 bits have at most 57,344 shapes.
            Shape::try_from(sizes.len()).map_err(|_| IndexerError::TooManyClasses)?;
            rounds.push(Round { cards, shape_step: earlier.len() as Shape });
        }
        let missing = Card::ALL[..(RANKS - ranks) * SUITS].iter().copied().collect();
        Ok(Self { rounds, sizes, missing })
    }

    #[inline]
    pub fn size(&self, shape: Shape) -> ShapeSize {
        self.sizes[usize::from(shape)]
    }

    /// Each suit's part of `hand`, which must be the rounds' cards in order, without a repeat.
    #[inline]
    pub fn split(&self, mut hand: &[Card]) -> [SuitHand; SUITS] {
        let shape_of = |shapes: u64, suit: usize| (shapes >> (LANE_BITS * suit)) as Shape;
        let (mut shapes, mut indices) = (0, [0; SUITS]);
        let mut earlier_cards = self.missing;
        for round in &self.rounds {
            let (cards, later_cards) = hand.split_at(round.cards);
            let round_cards: CardSet = cards.iter().copied().collect();
            let earlier_shapes = shapes;
            for card in cards {
                let number = usize::from(card.index());
                let (rank, suit) = (number / SUITS, number % SUITS);
                let count_lower = |cards: CardSet| {
                    let lower = (cards.0 >> (LANE_BITS * suit)) as usize & ((1 << rank) - 1);
                    usize::from(RANK_COUNTS[lower % RANK_COUNTS.len()])
                };
                // The colex term: the card's position among the ranks left, choose its place among
                // this round's cards of the suit.
                let term =
                    binomial(rank - count_lower(earlier_cards), 1 + count_lower(round_cards));
                indices[suit] += term * self.size(shape_of(earlier_shapes, suit)).hands;
                shapes += u64::from(round.shape_step) << (LANE_BITS * suit);
            }
            earlier_cards |= round_cards;
            hand = later_cards;
        }
        std::array::from_fn(|suit| SuitHand::new(shape_of(shapes, suit), indices[suit]))
    }

    /// The inverse of [`split`](Self::split). Each round's cards come highest first.
    pub fn join(&self, suits: [SuitHand; SUITS]) -> Vec<Card> {
        let mut rounds = vec![CardSet::EMPTY; self.rounds.len()];
        for (suit, hand) in Suit::ALL.into_iter().zip(suits) {
            let (mut shape, mut index) = (usize::from(hand.shape()), hand.index());
            let (mut unused, mut unused_count) = (Rank::ALL, self.sizes[0].ranks_left);
            unused.rotate_left(RANKS - unused_count);
            for (round, round_cards) in self.rounds.iter().zip(&mut rounds) {
                let shape_radix = round.cards.min(RANKS) + 1;
                let count = shape % shape_radix;
                let index_radix = binomial(unused_count, count);
                let mut number = index % index_radix;
                (shape, index) = (shape / shape_radix, index / index_radix);
                // The highest rank comes out first, so removing it moves none of the others.
                for k in (1..=count).rev() {
                    let term = |position| binomial(position as usize, k);
                    let position = take_greatest(&mut number, unused_count as u64, term) as usize;
                    round_cards.insert(Card::new(unused[position], suit));
                    unused.copy_within(position + 1.., position);
                    unused_count -= 1;
                }
            }
        }
        rounds.into_iter().flatten().collect()
    }
}

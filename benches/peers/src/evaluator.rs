//! The evaluator against `pokers`, `rs_poker`, `aya_poker` and the plain `phf` map.

use std::collections::BTreeMap;
use std::fmt::Debug;
use std::hint::black_box;

use riverrank::{Card, Strength, evaluate_batch};
use rs_poker::core::{Card as RsCard, SevenCardAccum};

use crate::race::race;
use crate::work;

/// A peer in its fastest form: cards from a table with no bounds check, and nothing validated.
trait Peer: Copy {
    type Card: Copy;
    fn deck() -> [Self::Card; 52];
    fn empty() -> Self;
    fn with(self, card: Self::Card) -> Self;
    fn rank(self) -> u16;
}

impl Peer for pokers::Hand {
    type Card = Self;

    fn deck() -> [Self; 52] {
        pokers::CARDS
    }

    fn empty() -> Self {
        Self::default()
    }

    fn with(self, card: Self) -> Self {
        self + card
    }

    fn rank(self) -> u16 {
        self.evaluate()
    }
}

impl Peer for SevenCardAccum {
    type Card = RsCard;

    fn deck() -> [RsCard; 52] {
        Card::ALL.map(|card| RsCard::from(card.suit().index() * 13 + card.rank().index()))
    }

    fn empty() -> Self {
        Self::new()
    }

    fn with(mut self, card: RsCard) -> Self {
        self.add(card);
        self
    }

    fn rank(self) -> u16 {
        // SAFETY: `Rank` wraps one `u16`, which it gives no way to read.
        unsafe { std::mem::transmute(SevenCardAccum::rank(&self)) }
    }
}

impl Peer for aya_poker::base::Hand {
    type Card = aya_poker::base::Card;

    fn deck() -> [Self::Card; 52] {
        Card::ALL.map(|card| card.to_string().parse().unwrap())
    }

    fn empty() -> Self {
        Self::new()
    }

    fn with(mut self, card: Self::Card) -> Self {
        self.insert_unchecked(&card);
        self
    }

    fn rank(self) -> u16 {
        aya_poker::poker_rank(&self).0
    }
}

#[inline(always)]
fn rank<P: Peer, const N: usize>(deck: &[P::Card; 52], cards: &[Card; N]) -> u16 {
    // SAFETY: a card's index is below 52.
    let card = |card: &Card| unsafe { *deck.get_unchecked(usize::from(card.index())) };
    cards.iter().map(card).fold(P::empty(), P::with).rank()
}

#[inline(never)]
fn sum_of_ranks<P: Peer, const N: usize>(deck: &[P::Card; 52], hands: &[[Card; N]]) -> u64 {
    hands.iter().map(|cards| u64::from(rank::<P, N>(deck, cards))).sum()
}

/// Asserts that two lists of ranks put the hands in one order.
pub fn assert_same_order<T: Ord + Debug>(ours: &[T], theirs: &[u16]) {
    let mut scale = BTreeMap::new();
    for (strength, rank) in ours.iter().zip(theirs) {
        assert_eq!(*scale.entry(strength).or_insert(rank), rank, "{strength:?}");
    }
    assert!(scale.values().is_sorted_by(|weaker, stronger| weaker < stronger));
}

/// A peer only sums its ranks, which is quicker than to store them.
fn random<P: Peer, const N: usize>(hands: &[[Card; N]], expected: &[Strength]) -> impl FnMut() {
    let deck = P::deck();
    let ranks: Vec<u16> = hands.iter().map(|cards| rank::<P, N>(&deck, cards)).collect();
    assert_same_order(expected, &ranks);
    let sum: u64 = ranks.into_iter().map(u64::from).sum();
    move || assert_eq!(sum_of_ranks::<P, N>(&deck, black_box(hands)), sum)
}

fn in_order<P: Peer>() -> impl FnMut() {
    #[inline(never)]
    fn walk<P: Peer>(deck: &[P::Card; 52]) -> u64 {
        work::nested_loops(deck, P::empty(), P::with, P::rank)
    }
    let (deck, mut first) = (P::deck(), None);
    move || {
        let sum = walk::<P>(black_box(&deck));
        assert_eq!(*first.get_or_insert(sum), sum);
    }
}

fn race_random<const N: usize>(title: &str, mut ours: impl FnMut(&[[Card; N]], u64)) {
    let hands = work::random_hands::<N>();
    let expected = work::by_pattern(&hands);
    let sum = work::sum(&expected);
    race(
        &format!("a million random {N}-card hands, {title}"),
        &mut [
            ("riverrank", &mut || ours(black_box(&hands), sum)),
            ("pokers", &mut random::<pokers::Hand, N>(&hands, &expected)),
            ("rs_poker", &mut random::<SevenCardAccum, N>(&hands, &expected)),
            ("aya_poker", &mut random::<aya_poker::base::Hand, N>(&hands, &expected)),
            ("the phf maps, through Pattern", &mut || assert_eq!(work::sum(&work::by_pattern(&hands)), sum)),
        ],
    );
}

fn race_batch<const N: usize>() {
    let mut strengths = vec![Strength::MIN; work::RANDOM_HANDS];
    race_random::<N>("in a batch", |hands, _| evaluate_batch(hands, &mut strengths).unwrap());
    assert!(strengths == work::by_pattern(&work::random_hands::<N>()));
}

pub fn run() {
    race_batch::<7>();
    race_batch::<5>();
    race_random::<7>("one call each", |hands, sum| assert_eq!(work::one_call_each(hands), sum));
    race(
        &format!("all {} hands in nested loops", work::ALL_HANDS),
        &mut [
            ("riverrank", &mut work::all_hands_in_order),
            ("pokers", &mut in_order::<pokers::Hand>()),
            ("rs_poker", &mut in_order::<SevenCardAccum>()),
            ("aya_poker", &mut in_order::<aya_poker::base::Hand>()),
        ],
    );
}

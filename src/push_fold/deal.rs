//! Cards for sampling: a deck, boards, and the classes of hand as tables.

use std::array::from_fn;
use std::sync::LazyLock;

use rayon::prelude::*;

use super::PADDED;
use crate::preflop::classes::quick_mean;
use crate::range::HandClass;
use crate::rng::{Rng, take_below};
use crate::{Card, CardSet, Hand, Suit};

const CARDS: usize = Card::ALL.len();

/// A multiple of the number of combos in any class.
pub(super) const COMBO_SLOTS: usize = 12;

pub(super) static CLASS: LazyLock<Classes> = LazyLock::new(Classes::new);

/// All suits play alike, so any combo can stand for its class. Each class has two *representatives*:
/// one in clubs and diamonds, and the same in hearts and spades.
pub(super) struct Classes {
    /// Each class's combos, repeated to fill the slots.
    pub combos: Vec<[Hand; COMBO_SLOTS]>,
    /// The bits of its first representative in a [`CardSet`]. The second's are 32 higher.
    pub cards: [u32; PADDED],
    representatives: [Vec<Hand>; 2],
    by_cards: [[u8; CARDS]; CARDS],
}

impl Classes {
    fn new() -> Self {
        let (mut cards, mut by_cards) = ([0; PADDED], [[0; CARDS]; CARDS]);
        let representatives = [0, 2].map(|lower| {
            let combo = |class: HandClass| {
                let suits =
                    [lower, lower + usize::from(!class.is_suited())].map(|it| Suit::ALL[it]);
                hand([Card::new(class.high(), suits[0]), Card::new(class.low(), suits[1])])
            };
            HandClass::all().map(combo).collect::<Vec<_>>()
        });
        let mut combos = Vec::new();
        for (at, class) in HandClass::all().enumerate() {
            cards[at] = representatives[0][at].cards().0 as u32;
            let mut cycle = class.combos().cycle();
            combos.push(from_fn(|_| hand(cycle.next().unwrap_or_default())));
            for combo in class.combos() {
                let cards: Vec<usize> = combo.iter().map(|card| card.index().into()).collect();
                (by_cards[cards[0]][cards[1]], by_cards[cards[1]][cards[0]]) = (at as u8, at as u8);
            }
        }
        Self { combos, cards, representatives, by_cards }
    }

    #[inline(always)]
    pub fn of(&self, [first, second]: [Card; 2]) -> usize {
        self.by_cards[usize::from(first.index())][usize::from(second.index())].into()
    }
}

/// The share of all hands that a range has, from each class's weight.
pub(super) fn share(weights: &[f32]) -> f64 {
    quick_mean(|class| weights.get(class).copied().unwrap_or_default()).into()
}

#[inline(always)]
pub(super) fn hand(cards: impl IntoIterator<Item = Card>) -> Hand {
    cards.into_iter().try_fold(Hand::new(), Hand::with).expect("the cards are distinct")
}

/// The strength of two cards on a board, which is above 0 unless they share a card with it.
#[inline(always)]
pub(super) fn strength(board: Hand, hole: Hand) -> u16 {
    board.join(hole).and_then(Hand::strength).map_or(0, |strength| strength.get())
}

/// Deals by a partial Fisher-Yates shuffle.
pub(super) struct Dealer {
    pub rng: Rng,
    deck: [Card; CARDS],
    left: usize,
}

impl Dealer {
    pub fn new(seed: u64, stream: u64) -> Self {
        Self { rng: Rng::new(seed, stream), deck: Card::ALL, left: CARDS }
    }

    /// Puts every card back.
    #[inline(always)]
    pub fn gather(&mut self) {
        self.left = self.deck.len();
    }

    /// Deals cards, and skips any that are `dead`.
    #[inline(always)]
    pub fn deal<const N: usize>(&mut self, dead: CardSet) -> [Card; N] {
        let mut cards = [Card::ALL[0]; N];
        for card in &mut cards {
            *card = loop {
                let place = take_below(&mut self.rng.bits(), self.left);
                self.left -= 1;
                self.deck.swap(place, self.left);
                if !dead.contains(self.deck[self.left]) {
                    break self.deck[self.left];
                }
            };
        }
        cards
    }
}

/// Five cards, and the strength on them of each class's two representatives.
pub(super) struct Board {
    pub cards: Hand,
    pub strengths: [[u16; PADDED]; 2],
}

impl Board {
    pub fn random(seed: u64, count: usize) -> Vec<Self> {
        let classes = &*CLASS;
        let board = |number: usize| {
            // The streams that count up from 0 deal the hands.
            let cards = hand(Dealer::new(seed, !(number as u64)).deal::<5>(CardSet::EMPTY));
            let mut strengths = [[0; PADDED]; 2];
            for (strengths, holes) in strengths.iter_mut().zip(&classes.representatives) {
                strengths.iter_mut().zip(holes).for_each(|(out, &it)| *out = strength(cards, it));
            }
            Self { cards, strengths }
        };
        (0..count).into_par_iter().with_min_len(64).map(board).collect()
    }
}

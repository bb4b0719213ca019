//! The tree of boards, with suit isomorphism.
//!
//! A permutation of the suits is a *symmetry* if it leaves the board and both weighted ranges as they
//! are. Of the next cards that symmetries exchange, only the lowest is solved. Likewise the combos
//! that they exchange are one *hand*, stored once.
//!
//! For example, on Qs9h5h with ranges that treat all suits alike, clubs and diamonds may be swapped.
//! AcKc and AdKd are one hand, and the turn 2c stands for 2d too: AdKd's value after 2d is AcKc's
//! after 2c. On that turn the symmetry is gone, and the two are different hands.

use rayon::prelude::*;

use super::sweep::{HandSlot, NO_HAND, Sweep};
use crate::cards::permutation::SuitPermutation;
use crate::cfr::Locked;
use crate::cpu::{LANES, Slot};
use crate::eval::hand_key::KeyedCards;
use crate::range::Range;
use crate::{Card, CardSet, Game};

/// A board, and all that can follow it.
pub(super) struct Runout {
    pub board: CardSet,
    /// The cards that are not on it.
    pub deck: CardSet,
    symmetries: Vec<SuitPermutation>,
    pub hands: [Hands; 2],
    pub sweep: Sweep,
    pub locks: Vec<Locked>,
    /// The boards with one more card, in the order of that card.
    pub next: Vec<Runout>,
}

/// One player's hands on a board, weakest first.
#[derive(Default)]
pub(super) struct Hands {
    /// The [number](Range::combo_index) of each hand's lowest combo.
    lowest: Vec<u16>,
    /// For each hand, in whole blocks, the hand that it was before the last card.
    pub parents: Vec<HandSlot>,
    /// For each card that the last one stands for, and each hand before it, the hand here whose value
    /// it takes. If 2c also stands for 2d, AcKc's value here is AcKc's after 2c, and AdKd's after 2d.
    pub children: Vec<HandSlot>,
}

/// A combo that either player can hold.
#[derive(Clone, Copy)]
pub(super) struct Combo {
    pub cards: CardSet,
    pub is_held: [bool; 2],
}

/// For each combo's number, the hand that it belongs to.
pub(super) struct HandIndex(Vec<Option<u16>>);

impl HandIndex {
    pub fn of(&self, combo: CardSet) -> Option<usize> {
        self.0[Range::combo_index(combo)?].map(usize::from)
    }

    /// Each combo that belongs to a hand, and that hand.
    pub fn combos(&self) -> impl Iterator<Item = (CardSet, usize)> {
        let held = self.0.iter().enumerate().filter_map(|(number, hand)| Some((number, (*hand)?)));
        held.filter_map(|(number, hand)| Some((Range::combo_at(number)?, hand.into())))
    }

    pub fn slot(&self, combo: CardSet) -> HandSlot {
        self.of(combo).map_or(NO_HAND, Slot::new)
    }
}

impl Hands {
    #[inline(always)]
    pub fn len(&self) -> usize {
        self.lowest.len()
    }

    /// The blocks in a row that has a number for each hand.
    #[inline(always)]
    pub fn width(&self) -> usize {
        self.len().div_ceil(LANES)
    }

    /// A number for each hand, from those of the hands before the last card.
    pub fn inherit(&self, earlier: &[f32]) -> Vec<f32> {
        self.parents[..self.len()].iter().map(|parent| earlier[parent.place()]).collect()
    }

    /// One combo of each hand.
    pub fn combos(&self) -> impl Iterator<Item = CardSet> {
        self.lowest.iter().filter_map(|&number| Range::combo_at(number.into()))
    }
}

impl Runout {
    /// The tree from `board` on. The ranges must not hold its cards.
    pub fn new(
        game: Game,
        board: CardSet,
        ranges: &[Range; 2],
        symmetries: Vec<SuitPermutation>,
    ) -> Self {
        let either = ranges[0].union(&ranges[1]);
        let combo =
            |(cards, _)| Combo { cards, is_held: ranges.each_ref().map(|it| it.contains(cards)) };
        Self::with(game, board, &either.combos().map(combo).collect::<Vec<_>>(), symmetries).0
    }

    fn with(
        game: Game,
        board: CardSet,
        combos: &[Combo],
        symmetries: Vec<SuitPermutation>,
    ) -> (Self, [HandIndex; 2]) {
        let key = |&combo: &Combo| {
            let images =
                symmetries.iter().filter_map(|it| Range::combo_index(it.apply(combo.cards)));
            let strength = game.tables().strength(KeyedCards::of(board | combo.cards));
            (strength, images.min().expect("the identity is a symmetry") as u16, combo)
        };
        let mut ranked: Vec<_> =
            combos.iter().filter(|it| it.cards.is_disjoint(board)).map(key).collect();
        ranked.sort_by_key(|&(strength, lowest, _)| (strength, lowest));
        let hands = [0, 1].map(|player| {
            let mut lowest: Vec<u16> =
                ranked.iter().filter(|it| it.2.is_held[player]).map(|it| it.1).collect();
            lowest.dedup();
            lowest.shrink_to_fit();
            Hands { lowest, ..Hands::default() }
        });
        let (deck, (sweep, locks, next)) = (game.deck() - board, Default::default());
        let mut runout = Self { board, deck, symmetries, hands, sweep, locks, next };
        let index = [0, 1].map(|player| runout.index(player));
        runout.sweep = Sweep::new(&ranked, &index);
        if board.len() < 5 {
            let mut cards: Vec<CardSet> = deck.iter().map(CardSet::from).collect();
            cards.retain(|&card| runout.lowest_image(card).0 == card);
            cards.sort_unstable_by_key(|card| card.iter().next());
            runout.next =
                cards.par_iter().map(|&card| runout.deal(game, card, combos, &index)).collect();
        }
        (runout, index)
    }

    fn deal(&self, game: Game, card: CardSet, combos: &[Combo], index: &[HandIndex; 2]) -> Self {
        let kept = self.symmetries.iter().copied().filter(|it| it.apply(card) == card).collect();
        let (mut next, next_index) = Self::with(game, self.board | card, combos, kept);
        let others = self.deck.iter().map(|other| self.lowest_image(other.into()));
        let permutations: Vec<_> = others.filter(|it| it.0 == card).map(|it| it.1).collect();
        for (player, hands) in next.hands.iter_mut().enumerate() {
            let parents = hands.combos().map(|combo| index[player].slot(combo));
            hands.parents =
                parents.chain(std::iter::repeat(NO_HAND)).take(hands.width() * LANES).collect();
            hands.children.reserve_exact(permutations.len() * self.hands[player].len());
            for permutation in &permutations {
                let earlier = self.hands[player].combos();
                hands
                    .children
                    .extend(earlier.map(|it| next_index[player].slot(permutation.apply(it))));
            }
        }
        next
    }

    /// The card that stands for this one, and a symmetry that turns this one into it.
    fn lowest_image(&self, card: CardSet) -> (CardSet, SuitPermutation) {
        let images = self.symmetries.iter().map(|&it| (it.apply(card), it));
        images.min_by_key(|(image, _)| image.iter().next()).expect("the identity is a symmetry")
    }

    /// The place in [`next`](Self::next) that stands for a card, and the permutation that leads there.
    pub fn after(&self, card: CardSet) -> (usize, SuitPermutation) {
        let (image, permutation) = self.lowest_image(card);
        let place = self.next.iter().position(|next| image.is_subset(next.board));
        (place.expect("every card of the deck is dealt"), permutation)
    }

    /// How many cards one of the [`next`](Self::next) boards stands for.
    pub fn cards_like(&self, next: &Self) -> usize {
        self.deck
            .iter()
            .filter(|&card| self.lowest_image(card.into()).0.is_subset(next.board))
            .count()
    }

    /// Whether the two have the same hands and the same next cards, if they are of the same ranges on one board.
    pub fn has_symmetries_of(&self, other: &Self) -> bool {
        self.symmetries == other.symmetries
    }

    /// Finds the hand that each of a player's combos belongs to.
    pub fn index(&self, player: usize) -> HandIndex {
        let mut hands = vec![None; Range::COMBO_COUNT];
        for (hand, combo) in (0..).zip(self.hands[player].combos()) {
            for number in
                self.symmetries.iter().filter_map(|it| Range::combo_index(it.apply(combo)))
            {
                hands[number] = Some(hand);
            }
        }
        HandIndex(hands)
    }

    /// This board and all that follow, depth first, each with the number of cards dealt to reach it.
    pub fn all(&self) -> Vec<(usize, &Self)> {
        let later = self.next.iter().flat_map(Self::all).map(|(dealt, next)| (dealt + 1, next));
        [(0, self)].into_iter().chain(later).collect()
    }

    /// The same, with those cards.
    pub fn each_with_cards(&self) -> Vec<(Vec<Card>, &Self)> {
        let later = self.next.iter().flat_map(|next| {
            let first = next.board - self.board;
            next.each_with_cards()
                .into_iter()
                .map(move |(dealt, it)| (first.iter().chain(dealt).collect(), it))
        });
        [(Vec::new(), self)].into_iter().chain(later).collect()
    }

    /// The memory of this board alone.
    pub fn bytes(&self) -> usize {
        let of = |it: &Hands| 2 * (it.lowest.len() + it.parents.len() + it.children.len());
        size_of::<Self>() + self.hands.iter().map(of).sum::<usize>() + self.sweep.bytes()
    }
}

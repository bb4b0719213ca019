//! The hands that one player may hold.

use crate::CardSet;
use crate::range::omaha::OmahaRange;

/// One hand of a range, such as AhKh.
#[derive(Clone, Copy)]
pub(super) struct Combo {
    pub cards: CardSet,
    pub weight: f64,
}

impl Combo {
    /// Whether the hand has none of the `used` cards.
    #[inline(always)]
    pub fn avoids(&self, used: CardSet) -> bool {
        (self.cards & used).is_empty()
    }
}

#[derive(Clone)]
pub(super) enum Seat {
    /// These hands, of which the likeliest has weight 1.
    Combos(Vec<Combo>),
    /// Any hand of this many cards, all equally likely.
    Random(usize),
    /// An Omaha range, which may be too large to list. In a part of a breakdown, it still has the
    /// hands that the part's next card blocks.
    Omaha(OmahaRange),
    /// In a game with no board: these cards, and this many more from the deck.
    Drawing(CardSet, usize),
}

impl Seat {
    pub fn hand_size(&self) -> usize {
        match self {
            Self::Combos(combos) => combos.first().map_or(0, |combo| combo.cards.len()),
            Self::Random(size) => *size,
            Self::Drawing(kept, missing) => kept.len() + missing,
            Self::Omaha(range) => range.hole_cards(),
        }
    }

    pub fn combos(&self) -> Option<&[Combo]> {
        match self {
            Self::Combos(combos) => Some(combos),
            _ => None,
        }
    }

    pub fn omaha_range(&self) -> Option<&OmahaRange> {
        if let Self::Omaha(range) = self { Some(range) } else { None }
    }

    pub fn is_random(&self) -> bool {
        matches!(self, Self::Random(_))
    }

    /// The cards that the player is known to hold, and how many more come at random.
    pub fn kept_and_missing(&self) -> (CardSet, usize) {
        match *self {
            Self::Drawing(kept, missing) => (kept, missing),
            Self::Random(size) => (CardSet::EMPTY, size),
            _ => (self.known().unwrap_or_default(), 0),
        }
    }

    /// Whether any hand has a weight other than 1.
    pub fn is_weighted(&self) -> bool {
        match self {
            Self::Combos(combos) => combos.iter().any(|combo| combo.weight != 1.0),
            Self::Random(_) | Self::Drawing(..) => false,
            Self::Omaha(range) => range.groups().iter().any(|group| group.weight != 1.0),
        }
    }

    /// The hand, if there is only one.
    pub fn known(&self) -> Option<CardSet> {
        self.combos().filter(|combos| combos.len() == 1).map(|combos| combos[0].cards)
    }

    pub fn weight(&self, hand: CardSet) -> Option<f64> {
        match self {
            Self::Combos(combos) => {
                combos.iter().find(|combo| combo.cards == hand).map(|combo| combo.weight)
            }
            Self::Random(_) | Self::Drawing(..) => Some(1.0),
            Self::Omaha(range) => Some(range.weight(hand)).filter(|&weight| weight > 0.0),
        }
    }

    /// Keeps the hands of an Omaha range that `deck` can deal, and says whether there are any. A
    /// range of one hand, or of all alike, becomes the simpler seat that it is.
    pub fn keep_omaha_within(&mut self, deck: CardSet) -> bool {
        let Self::Omaha(range) = self else { return true };
        let range = range.without_cards(!deck);
        let Some((cards, weight)) = range.hands().next() else { return false };
        let is_even = range.groups().iter().all(|group| group.weight == weight);
        *self = match range.len() {
            1 => Self::Combos(vec![Combo { cards, weight: 1.0 }]),
            hands if is_even && hands == range.possible_hands(deck) => Self::Random(cards.len()),
            _ => Self::Omaha(range),
        };
        true
    }

    /// Keeps the listed hands that `deck` can deal, and says whether there are any.
    pub fn keep_within(&mut self, deck: CardSet) -> bool {
        let Self::Combos(combos) = self else { return true };
        combos.retain(|combo| (combo.cards - deck).is_empty());
        // Only ratios matter. Scaling the largest weight to 1 keeps products from underflowing.
        let most = combos.iter().map(|combo| combo.weight).fold(0.0, f64::max);
        combos.iter_mut().for_each(|combo| combo.weight /= most);
        let any = !combos.is_empty();
        if combos.len() == deck.len() * (deck.len() - 1) / 2
            && combos.iter().all(|combo| combo.weight == 1.0)
        {
            *self = Self::Random(2);
        }
        any
    }
}

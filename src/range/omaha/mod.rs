//! Ranges of Omaha hands, in ProPokerTools' generic syntax.
//!
//! ```
//! use riverrank::range::omaha::OmahaRange;
//!
//! let range = OmahaRange::parse("AA$ds, KK$ds@50", 4)?;
//! assert_eq!((range.len(), range.weight("KsKh9s8h".parse()?)), (1722, 0.5));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

// `parse` reads the text, with `row` for its rows of card patterns and `check` to refuse unclear
// ones. `matcher` finds the hands that it names, with `order` for percentages, and stores them as
// `group`s. `on_board` narrows them to some made hands and draws.

mod check;
mod group;
mod matcher;
mod on_board;
mod order;
mod parse;
mod row;

use std::fmt;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::{RangeError, RangeErrorKind};
use crate::{CardSet, Game};
pub(crate) use group::Group;
pub use on_board::HitCount;
pub(crate) use parse::as_hand;
pub use parse::note;

/// Each is a pass over the hands, of which there may be 20 million.
const MAX_NARROWINGS: usize = 12;

/// A weight from 0 to 1 for each Omaha hand of four, five or six cards. A clone shares its memory.
#[derive(Clone, PartialEq)]
pub struct OmahaRange {
    hole_cards: usize,
    /// Sorted by ranks and then by weight. None is empty, and no hand is in two.
    groups: Arc<[Group]>,
}

impl OmahaRange {
    /// Reads a range of hands that have `hole_cards` cards.
    ///
    /// # Errors
    ///
    /// If `hole_cards` is not 4, 5 or 6, or if the text has no meaning, has more than one, or is
    /// past a limit on its length, nesting or work.
    pub fn parse(text: &str, hole_cards: usize) -> Result<Self, RangeError> {
        Game::Omaha.check_hole_size(hole_cards).map_err(|error| {
            RangeErrorKind::NotInGame.because(error.to_string()).at(text, 0..text.len())
        })?;
        let (terms, narrowings) = on_board::split_braces(text);
        if narrowings.len() > MAX_NARROWINGS {
            let problem = RangeErrorKind::Limit
                .because(format!("a range is narrowed at most {MAX_NARROWINGS} times"));
            return Err(problem.at(text, 0..text.len()));
        }
        let groups = matcher::find_hands(&parse::read(terms, hole_cards)?, hole_cards)
            .map_err(|problem| problem.at(text, 0..text.len()))?;
        narrowings.into_iter().try_fold(
            Self { hole_cards, groups: groups.into() },
            |range, span| {
                range
                    .narrowed_by(&text[span.clone()])
                    .map_err(|why| RangeErrorKind::Hand.because(why).at(text, span))
            },
        )
    }

    /// The number of cards in each hand.
    pub fn hole_cards(&self) -> usize {
        self.hole_cards
    }

    /// The number of hands with a weight above 0.
    pub fn len(&self) -> usize {
        self.groups.iter().map(Group::len).sum()
    }

    /// Whether no hand has a weight above 0.
    pub fn is_empty(&self) -> bool {
        self.groups.is_empty()
    }

    /// The sum of the weights: the number of hands, where one of weight 0.5 counts as half.
    pub fn total_weight(&self) -> f64 {
        // Counting each weight's hands first keeps rounding error from adding up.
        let mut hands_by_weight = std::collections::BTreeMap::<u64, usize>::new();
        for group in self.groups() {
            *hands_by_weight.entry(group.weight.to_bits()).or_default() += group.len();
        }
        let add = |sum, (weight, hands)| sum + f64::from_bits(weight) * hands as f64;
        hands_by_weight.into_iter().fold(0.0, add)
    }

    /// The weight of a hand. One with another number of cards has none.
    pub fn weight(&self, hand: CardSet) -> f64 {
        if hand.len() != self.hole_cards {
            return 0.0;
        }
        let (ranks, suits) = group::split(hand);
        let first = self.groups.partition_point(|group| group.ranks < ranks);
        let mut same_ranks = self.groups[first..].iter().take_while(|group| group.ranks == ranks);
        same_ranks
            .find(|group| group.suits.binary_search(&suits).is_ok())
            .map_or(0.0, |group| group.weight)
    }

    /// Each hand with a weight above 0, and that weight.
    pub fn hands(&self) -> impl Iterator<Item = (CardSet, f64)> {
        self.groups.iter().flat_map(|group| group.hands().map(|hand| (hand, group.weight)))
    }

    /// The hands that have none of these cards, such as the board's.
    #[must_use]
    pub fn without_cards(&self, cards: CardSet) -> Self {
        // Groups that share their suits, and lose the same ones, share the result too.
        let mut kept_suits: FxHashMap<_, Arc<[u16]>> = FxHashMap::default();
        let narrow = |group: &Group| {
            let lost = group.ranks.suits_in(cards);
            if lost.iter().all(|&suits| suits == 0) {
                return Some(group.clone());
            }
            let is_kept = |&suits: &u16| group.ranks.hand(suits).is_disjoint(cards);
            let suits = kept_suits
                .entry((group.suits.as_ptr(), lost))
                .or_insert_with(|| group.suits.iter().copied().filter(is_kept).collect());
            (!suits.is_empty()).then(|| Group { suits: suits.clone(), ..*group })
        };
        Self { groups: self.groups.iter().filter_map(narrow).collect(), ..*self }
    }

    pub(crate) fn groups(&self) -> &[Group] {
        &self.groups
    }

    pub(crate) fn max_weight(&self) -> f64 {
        self.groups.iter().map(|group| group.weight).fold(0.0, f64::max)
    }

    /// The number of hands of this size that can be dealt from `deck`, in the range or not.
    pub(crate) fn possible_hands(&self, deck: CardSet) -> usize {
        (0..self.hole_cards)
            .fold(1, |ways, dealt| ways * deck.len().saturating_sub(dealt) / (dealt + 1))
    }
}

impl fmt::Debug for OmahaRange {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "OmahaRange({} hands of {} cards)", self.len(), self.hole_cards)
    }
}

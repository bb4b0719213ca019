//! A range divided by made class and by draw.

use super::{Board, ClassFilter, Draw, Hit, MadeClass, known_cards};
use crate::range::Range;
use crate::{CardSet, Game};

/// How a range hits a board, from [`Board::breakdown`].
#[derive(Clone, Debug, PartialEq)]
pub struct Breakdown {
    game: Game,
    live: Vec<ClassifiedCombo>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct ClassifiedCombo {
    cards: CardSet,
    weight: f64,
    hit: Hit,
}

/// The combinations of a range that have one made class, or one draw.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Group<Class> {
    /// The [`MadeClass`] or the [`Draw`].
    pub class: Class,
    /// The combinations, with the weights that they had.
    pub range: Range,
    /// Their part of the live range's weight, from 0 to 1.
    pub share: f64,
}

impl Range {
    /// The combinations that hold none of `cards`, with the weights that they had.
    pub fn without_cards(&self, cards: CardSet) -> Self {
        subrange(self.combos().filter(|(combo, _)| combo.is_disjoint(cards)))
    }
}

impl Board {
    /// Classifies the live combinations of a range: those with no card on the board or in `dead`.
    ///
    /// # Errors
    ///
    /// If a dead card is on the board, or it or a card of the range is not in the game's deck.
    pub fn breakdown(&self, range: &Range, dead: CardSet) -> Result<Breakdown, crate::Error> {
        self.game.require_two_cards("a Range")?;
        let known = known_cards(self.game, Some(self.cards), dead)?;
        let live = range
            .without_cards(known)
            .combos()
            .map(|(cards, weight)| {
                Ok(ClassifiedCombo { cards, weight, hit: self.classify(cards)? })
            })
            .collect::<Result<_, crate::Error>>()?;
        Ok(Breakdown { game: self.game, live })
    }
}

impl Breakdown {
    /// The live combinations.
    pub fn range(&self) -> Range {
        self.select(|_| true)
    }

    /// The made classes that the range has, strongest first. Each live combination is in one.
    pub fn made(&self) -> Vec<Group<MadeClass>> {
        self.groups(&MadeClass::strongest_first(self.game), |hit, class| hit.made == class)
    }

    /// The draws that the range has. A combination may be in several, or in none.
    pub fn draws(&self) -> Vec<Group<Draw>> {
        self.groups(Draw::ALL, |hit, draw| hit.draws.contains(draw))
    }

    /// The live combinations that have any of the filter's classes.
    pub fn keep(&self, filter: &ClassFilter) -> Range {
        self.select(|hit| filter.matches(hit, self.game))
    }

    fn groups<Class: Copy>(
        &self,
        classes: &[Class],
        has: impl Fn(Hit, Class) -> bool,
    ) -> Vec<Group<Class>> {
        let total_weight = self.range().total_weight();
        let group = |&class: &Class| {
            let range = self.select(|hit| has(hit, class));
            let share = range.total_weight() / total_weight;
            (!range.is_empty()).then_some(Group { class, range, share })
        };
        classes.iter().filter_map(group).collect()
    }

    fn select(&self, is_wanted: impl Fn(Hit) -> bool) -> Range {
        let wanted = self.live.iter().filter(|combo| is_wanted(combo.hit));
        subrange(wanted.map(|combo| (combo.cards, combo.weight)))
    }
}

fn subrange(combos: impl Iterator<Item = (CardSet, f64)>) -> Range {
    Range::from_combos(combos).expect("the combinations and their weights came from a range")
}

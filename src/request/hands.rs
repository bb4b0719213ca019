//! A hand or a range, in any of the forms in which users give one.

use std::convert::Infallible;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::Cards;
use crate::equity::Holding;
use crate::error::{Error, ensure, error};
use crate::range::omaha::{self, OmahaRange};
use crate::range::{Range, RangeError};
use crate::{Card, CardSet, Game};

/// What a player may hold. Text is read once the game is known.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Hands {
    /// A hand or a range.
    Text(String),
    /// The same, after the name of the file that it is from.
    File(String, String),
    /// The cards of one hand.
    Hand(Cards),
    /// 1,326 weights of any scale, in the order of [`Range::combo_index`].
    Weights(Vec<f64>),
    /// The cards of one hand, or else ranges to be joined.
    Texts(Vec<String>),
    /// Ranges and their weights, and whether they are sure to be in the order written.
    Entries(Vec<(String, f64)>, bool),
}

impl Default for Hands {
    fn default() -> Self {
        Self::Hand(Cards::default())
    }
}

impl FromStr for Hands {
    type Err = Infallible;

    fn from_str(text: &str) -> Result<Self, Infallible> {
        Ok(Self::Text(text.into()))
    }
}

impl Hands {
    /// The range, of two-card hands from the game's deck.
    pub fn range(&self, game: Game, notes: &mut Vec<String>) -> Result<Range, Error> {
        game.require_two_cards("a Range")?;
        let mut parse = |text: &str| {
            let parsed = Range::parse(text, game).map_err(|error| self.located(error))?;
            notes.extend(parsed.notes);
            Ok::<_, Error>(parsed.range)
        };
        let range = match (self, self.hand()?) {
            (_, Some(hand)) => Range::from_combos((!hand.is_empty()).then_some((hand, 1.0)))?,
            (Self::Text(text) | Self::File(_, text), _) => parse(text)?,
            (Self::Weights(weights), _) => Range::from_weights(weights)?,
            (Self::Texts(texts), _) => texts
                .iter()
                .try_fold(Range::default(), |all, it| parse(it).map(|it| all.union(&it)))?,
            (Self::Entries(entries, is_ordered), _) => {
                let (mut parts, mut named) = (Vec::new(), Range::default());
                for (text, weight) in entries {
                    let part = parse(text)?;
                    ensure!(
                        *is_ordered || named.intersection(&part).is_empty(),
                        Range,
                        "{text:?} overlaps another key, and an object with a key such as 55 forgets their order: use a Map"
                    );
                    named = named.union(&part);
                    parts.push((part, *weight));
                }
                Range::from_parts(parts)?
            }
            (Self::Hand(_), None) => unreachable!("it is a hand"),
        };
        if game.deck() != CardSet::DECK {
            range
                .combos()
                .try_for_each(|(combo, _)| game.check_deck(combo))
                .map_err(|it| error!(Range, "{it}"))?;
        }
        Ok(range)
    }

    /// The range of Omaha hands with this many cards.
    pub(super) fn omaha_range(
        &self,
        hole_cards: usize,
        notes: &mut Vec<String>,
    ) -> Result<OmahaRange, Error> {
        let text = self.text().ok_or_else(|| error!(Type, "an Omaha range is text"))?;
        let range = OmahaRange::parse(text, hole_cards).map_err(|error| self.located(error))?;
        notes.extend(omaha::note(text, Some(hole_cards)));
        Ok(range)
    }

    /// A player for the equity engine, which reads any text itself.
    pub(super) fn holding(
        &self,
        game: Game,
        hole_cards: Option<usize>,
        notes: &mut Vec<String>,
    ) -> Result<Holding, Error> {
        Ok(match (self.text(), self.hand()?) {
            (_, Some(hand)) => hand.into(),
            (None, _) => {
                self.range(if game.has_combos() { game } else { Game::Holdem }, notes)?.into()
            }
            (Some(text), _) => {
                if game.is_omaha() {
                    notes.extend(omaha::note(text, hole_cards));
                } else if game.has_combos() && text.parse::<CardSet>().is_err() {
                    notes.extend(Range::parse(text, game).into_iter().flat_map(|it| it.notes));
                }
                text.into()
            }
        })
    }

    /// The text, if that is what was given.
    pub fn text(&self) -> Option<&str> {
        if let Self::Text(text) | Self::File(_, text) = self { Some(text) } else { None }
    }

    /// The cards, if it is a list of them.
    fn hand(&self) -> Result<Option<CardSet>, Error> {
        Ok(match self {
            Self::Hand(cards) => Some(cards.set()),
            Self::Texts(texts) if texts.first().is_some_and(|it| it.parse::<Card>().is_ok()) => {
                Some(super::read::<Cards>(texts)?.set())
            }
            _ => None,
        })
    }

    /// An error in the text, with its file and line if it has them.
    pub(super) fn located(&self, error: RangeError) -> Error {
        match self {
            Self::File(name, _) => error!(Range, "{name}, line {}: {error}", error.line()),
            _ => error.into(),
        }
    }
}

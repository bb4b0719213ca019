//! A ranked hand of one to four cards: the JSON of `eval` for stud's up cards.

use serde::Serialize;

use crate::text::run_together;
use crate::{Card, CardSet, Game, HandError};

/// A [`PartialHand`](crate::PartialHand), and at a showdown whether it is the best.
///
/// It has no `strength`, so that nobody compares it with a full hand by accident.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct PartialHandReport {
    /// The cards as they were given
    pub cards: String,
    /// From 1 to 2,379, and greater wins
    pub partial_strength: u16,
    /// The kind of hand, such as "two pair"
    pub category: String,
    /// The cards in the order that breaks ties
    pub best: String,
    /// The hand in words
    pub description: String,
    /// At a showdown, whether it is the best, alone or not
    #[serde(skip_serializing_if = "Option::is_none")]
    pub winner: Option<bool>,
}

impl PartialHandReport {
    /// Ranks one to four cards.
    pub fn new(game: Game, cards: &[Card]) -> Result<Self, HandError> {
        let hand = game.evaluate_partial(CardSet::distinct(cards.iter().copied())?)?;
        Ok(Self {
            cards: run_together(cards),
            partial_strength: hand.number(),
            category: hand.category().to_string(),
            best: run_together(hand.cards()),
            description: hand.to_string(),
            winner: None,
        })
    }

    /// Ranks hands that are dealt from one deck, and marks the best. An error comes with the index
    /// of the first hand that has it.
    pub fn showdown(game: Game, hands: &[Vec<Card>]) -> Result<Vec<Self>, (usize, HandError)> {
        let rank = |index: usize| {
            CardSet::distinct(hands[..=index].concat())?;
            Self::new(game, &hands[index])
        };
        let ranked = (0..hands.len()).map(|index| rank(index).map_err(|error| (index, error)));
        let mut reports = ranked.collect::<Result<Vec<_>, _>>()?;
        let best = reports.iter().map(|report| report.partial_strength).max();
        reports.iter_mut().for_each(|it| it.winner = Some(Some(it.partial_strength) == best));
        Ok(reports)
    }
}

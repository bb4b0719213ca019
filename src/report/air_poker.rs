//! Air Poker's targets and its winner: the JSON of `air-poker`.

use serde::Serialize;

use crate::air_poker::{BestHands, Comparison};
use crate::text::run_together;

/// The best hand for one target, ready to serialise. If there is none, its fields are null.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[allow(missing_docs, reason = "they are the fields of the JSON")]
#[non_exhaustive]
pub struct TargetReport {
    pub target: i64,
    pub strength: Option<u16>,
    pub category: Option<String>,
    pub best: Option<String>,
    pub description: Option<String>,
}

impl TargetReport {
    /// The report of one target.
    pub fn new(hands: &BestHands, target: i64) -> Self {
        let hand = hands.get(target);
        Self {
            target,
            strength: hand.map(|hand| hand.strength.get()),
            category: hand.map(|hand| hand.strength.category().to_string()),
            best: hand.map(|hand| run_together(&hand.cards)),
            description: hand.map(|hand| hand.strength.to_string()),
        }
    }
}

/// Both players' targets and whether Mo can force a win, ready to serialise.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[allow(missing_docs, reason = "they are the fields of the JSON")]
#[non_exhaustive]
pub struct AirPokerReport {
    pub mo_wins: bool,
    pub winning_target: Option<i64>,
    pub mo: Vec<TargetReport>,
    pub larro: Vec<TargetReport>,
}

impl AirPokerReport {
    /// The report of [`BestHands::winning_target`].
    pub fn new(hands: &BestHands, mo: &[i64], larro: &[i64], comparison: Comparison) -> Self {
        let winning_target = hands.winning_target(mo, larro, comparison);
        let list = |targets: &[i64]| {
            targets.iter().map(|&target| TargetReport::new(hands, target)).collect()
        };
        Self { mo_wins: winning_target.is_some(), winning_target, mo: list(mo), larro: list(larro) }
    }
}

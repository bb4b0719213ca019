//! A board and a hand in their canonical suits.

use serde::Serialize;

use crate::text::run_together;
use crate::{Card, CardSet, Error, isomorphism};

/// What [`isomorphism::canonical`] makes of a board and a hand, ready to serialise.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Canonical"))]
pub struct CanonicalReport {
    /// The flop as `flops` writes it, and then any turn and river.
    board: String,
    hand: CardSet,
    /// What clubs, diamonds, hearts and spades become, such as "cdsh".
    suits: String,
}

impl CanonicalReport {
    /// The report of a board, in the order dealt, and a hand.
    pub fn new(board: &[Card], hand: CardSet) -> Result<Self, Error> {
        let suits = isomorphism::canonical(board, hand)?;
        let mut board = Vec::from_iter(board.iter().map(|&card| suits.card(card)));
        board.get_mut(..3).unwrap_or_default().sort_by(|one, other| other.cmp(one));
        Ok(Self { board: run_together(&board), hand: suits.apply(hand), suits: suits.to_string() })
    }
}

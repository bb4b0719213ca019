//! One ranked hand, in the forms that `eval` prints.

use anyhow::Result;
use riverrank::{Card, CardSet, Hand, Strength};
use serde_json::json;

use crate::output::run_together;

pub const COLUMNS: [&str; 6] =
    ["cards", "strength", "cactus_kev", "category", "best", "description"];

pub struct Ranked {
    pub cards: String,
    pub strength: Strength,
    pub best: [Card; 5],
}

impl Ranked {
    pub fn new(cards: &[Card], board: CardSet) -> Result<Self> {
        let hand: Hand =
            CardSet::distinct(cards.iter().copied().chain(board.iter()))?.try_into()?;
        Ok(Self { cards: run_together(cards), strength: hand.strength()?, best: hand.best_five()? })
    }

    /// The cells under [`COLUMNS`].
    pub fn columns(&self) -> [String; 6] {
        [
            self.cards.clone(),
            self.strength.get().to_string(),
            self.strength.cactus_kev().to_string(),
            self.strength.category().to_string(),
            run_together(&self.best),
            self.strength.to_string(),
        ]
    }

    pub fn json(&self) -> serde_json::Value {
        json!({
            "cards": self.cards,
            "strength": self.strength.get(),
            "cactus_kev": self.strength.cactus_kev(),
            "category": self.strength.category().to_string(),
            "best": run_together(&self.best),
            "description": self.strength.to_string(),
        })
    }
}

//! One ranked hand, in the forms that `eval` prints.

use anyhow::Result;
use riverrank::{Card, CardSet, Game, MadeHand};
use serde_json::{Value, json};

use crate::output::run_together;

/// The CSV columns, which are also the JSON fields.
pub fn columns(game: Game) -> &'static [&'static str] {
    const ALL: [&str; 8] =
        ["cards", "strength", "cactus_kev", "category", "best", "description", "low", "best_low"];
    &ALL[..if game.has_low() { 8 } else { 6 }]
}

pub struct Ranked {
    game: Game,
    pub cards: String,
    pub hand: MadeHand,
}

impl Ranked {
    /// Ranks `cards`, of which the first `board_cards` belong to the board.
    pub fn new(game: Game, cards: &[Card], board_cards: usize, board: CardSet) -> Result<Self> {
        CardSet::distinct(cards.iter().copied().chain(board.iter()))?;
        let (own_board, hole) = cards.split_at(board_cards.min(cards.len()));
        let hand = game.evaluate(
            hole.iter().copied().collect(),
            board | own_board.iter().copied().collect(),
        )?;
        Ok(Self { game, cards: run_together(cards), hand })
    }

    fn values(&self) -> impl Iterator<Item = (&'static str, Value)> {
        let hand = self.hand;
        let values = [
            json!(self.cards),
            json!(hand.number()),
            json!(hand.cactus_kev()),
            json!(hand.category().to_string()),
            json!(run_together(&hand.best_five())),
            json!(hand.to_string()),
            json!(hand.low().map(|low| low.0.get())),
            json!(hand.low().map(|low| run_together(&low.1))),
        ];
        columns(self.game).iter().copied().zip(values)
    }

    /// The cells under [`columns`].
    pub fn cells(&self) -> impl Iterator<Item = String> {
        self.values().map(|(_, value)| match value {
            Value::String(text) => text,
            Value::Null => String::new(),
            number => number.to_string(),
        })
    }

    pub fn json(&self) -> Value {
        self.values().filter(|(name, value)| *name != "cactus_kev" || !value.is_null()).collect()
    }
}

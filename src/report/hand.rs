//! A ranked hand: the JSON and the CSV of `eval`.

use serde::{Serialize, Serializer};

use crate::game::HandRule;
use crate::range::board::{Board, Draw, Hit};
use crate::text::run_together;
use crate::{Card, CardSet, Game, HandError, MadeHand, Winners};

/// A ranked hand, and at a showdown whether it wins.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct HandReport {
    /// The cards as they were given, without any shared board, as in `AsKs`.
    pub cards: String,
    /// What they make.
    pub hand: MadeHand,
    /// The made class and the draws of two hole cards on a flop or a turn.
    pub hit: Option<Hit>,
    /// At a showdown, whether it is the best high hand, alone or not.
    pub high_winner: Option<bool>,
    /// At a showdown, whether it is the best low, alone or not.
    pub low_winner: Option<bool>,
}

impl HandReport {
    /// Ranks `cards` with `board`. In Omaha, if `board` is empty, the first five cards are the board.
    pub fn new(game: Game, cards: &[Card], board: CardSet) -> Result<Self, HandError> {
        CardSet::distinct(cards.iter().copied().chain(board))?;
        let own_board_size = match game.rules().hand_rule {
            HandRule::TwoPlusThree if board.is_empty() => cards.len().min(5),
            _ => 0,
        };
        let (own_board, hole) = cards.split_at(own_board_size);
        let set = |cards: &[Card]| cards.iter().copied().collect::<CardSet>();
        let hand = game.evaluate(set(hole), board | set(own_board))?;
        let flop_or_turn = Board::new(game, board).ok().filter(|_| board.len() < 5);
        let hit = flop_or_turn.and_then(|board| board.classify(set(hole)).ok());
        Ok(Self { cards: run_together(cards), hand, hit, high_winner: None, low_winner: None })
    }

    /// Ranks hands that are dealt from one deck and share `board`, and marks the winners. An error
    /// comes with the index of the first hand that has it.
    pub fn showdown(
        game: Game,
        hands: &[Vec<Card>],
        board: CardSet,
    ) -> Result<Vec<Self>, (usize, HandError)> {
        let mut dealt = board;
        let mut rank = |cards: &[Card]| {
            dealt = CardSet::distinct(dealt.iter().chain(cards.iter().copied()))?;
            match game.rules().hand_rule {
                HandRule::TwoPlusThree if board.is_empty() => Err(HandError::BoardSize(0)),
                HandRule::TwoPlusThree if cards.len() != hands[0].len() => {
                    Err(HandError::UnevenHands { found: cards.len(), first: hands[0].len() })
                }
                _ => Self::new(game, cards, board),
            }
        };
        let mut reports = Vec::new();
        for (index, cards) in hands.iter().enumerate() {
            reports.push(rank(cards).map_err(|error| (index, error))?);
        }
        let winners = Winners::of(reports.iter().map(|report| report.hand).enumerate());
        for (index, report) in reports.iter_mut().enumerate() {
            report.high_winner = Some(winners.high.contains(&index));
            report.low_winner = Some(winners.low.contains(&index));
        }
        Ok(reports)
    }

    /// The header of a table of this game's hands. The names are those of the JSON fields.
    #[doc(hidden)]
    pub fn columns(game: Game) -> Vec<&'static str> {
        let high = ["cards", "strength", "cactus_kev", "category", "best", "description"];
        let low = ["low", "best_low"].into_iter().filter(|_| game.has_low());
        high.into_iter().chain(low).collect()
    }

    /// The cells under [`columns`](Self::columns). What does not apply is empty.
    #[doc(hidden)]
    pub fn cells(&self) -> Vec<String> {
        let Fields {
            cards, strength, cactus_kev, category, best, description, low, best_low, ..
        } = self.fields();
        let number = |number: Option<u16>| number.map(|n| n.to_string()).unwrap_or_default();
        let high = [cards, strength.to_string(), number(cactus_kev), category, best, description];
        let low = low.map(number).into_iter().chain(best_low.map(Option::unwrap_or_default));
        high.into_iter().chain(low).collect()
    }

    fn fields(&self) -> Fields {
        let (hand, has_low) = (self.hand, self.hand.game().has_low());
        Fields {
            cards: self.cards.clone(),
            strength: hand.number(),
            cactus_kev: hand.cactus_kev(),
            category: hand.category_name().to_string(),
            best: run_together(hand.cards()),
            description: hand.to_string(),
            made: self.hit.map(|hit| hit.made.name()),
            draws: self.hit.map(|hit| hit.draws.iter().map(Draw::name).collect()),
            low: has_low.then(|| hand.low().map(|(low, _)| low.get().into())),
            best_low: has_low.then(|| hand.low().map(|(_, cards)| run_together(&cards))),
            winner: self.high_winner.zip(self.low_winner).map(|(high, low)| high || low),
            high_winner: self.high_winner.filter(|_| has_low),
            low_winner: self.low_winner.filter(|_| has_low),
        }
    }
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "HandReport", optional_fields))]
pub(crate) struct Fields {
    cards: String,
    strength: u16,
    #[serde(skip_serializing_if = "Option::is_none")]
    cactus_kev: Option<u16>,
    category: String,
    best: String,
    description: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    made: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    draws: Option<Vec<&'static str>>,
    /// Left out in a game without lows, and null for a hand without one.
    #[serde(skip_serializing_if = "Option::is_none")]
    low: Option<Option<u16>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    best_low: Option<Option<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    winner: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    high_winner: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    low_winner: Option<bool>,
}

impl Serialize for HandReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.fields().serialize(serializer)
    }
}

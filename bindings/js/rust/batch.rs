//! `strength` and `evaluateBatch`: card numbers stream in, and strengths stream out.

use std::io::{Read, Write};
use std::slice;

use riverrank::{BatchError, Card, CardRows, Error, Game, Strength, request::Cards};
use serde::Deserialize;

use crate::{host::Stream, refusal};

/// Hands are copied in and ranked this many at a time, which keeps them in the cache.
const CHUNK: usize = 4096;

#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Batch {
    hands: usize,
    size: u8,
    /// Of each hand's own board, if there is a second input with those.
    board_size: Option<u8>,
    board: Cards,
    game: Game,
}

impl Batch {
    pub fn run(&self) -> Result<(), Error> {
        let (game, board) = (self.game, self.board.set());
        let mut boards: Vec<u8> = board.iter().map(Card::index).collect();
        let (width, board_width) =
            (self.size.into(), self.board_size.map_or(board.len(), u8::into));
        let (mut hands, mut strengths) = (Vec::new(), Vec::new());
        // With no hands there are still sizes to check.
        for first in (0..self.hands.max(1)).step_by(CHUNK) {
            let count = CHUNK.min(self.hands - first);
            hands.resize(count * width, 0);
            Stream::data(0).read_exact(&mut hands).map_err(refusal)?;
            if self.board_size.is_some() {
                boards.resize(count * board_width, 0);
                Stream::data(1).read_exact(&mut boards).map_err(refusal)?;
            }
            strengths.resize(count, 0);
            let hands = CardRows { numbers: &hands, width };
            let boards = CardRows { numbers: &boards, width: board_width };
            game.evaluate_rows(hands, boards, &mut strengths)
                .map_err(|error| refusal(after(first, error)))?;
            // SAFETY: these are the bytes of the `u16`s, which have no padding.
            let bytes = unsafe { slice::from_raw_parts(strengths.as_ptr().cast(), 2 * count) };
            Stream::data(0).write_all(bytes).map_err(refusal)?;
        }
        Ok(())
    }
}

/// A chunk's error, with its index in the whole batch.
fn after(earlier_hands: usize, mut error: BatchError) -> BatchError {
    if let BatchError::Hand { index, .. } | BatchError::NotACard { index } = &mut error {
        *index += earlier_hands;
    }
    error
}

/// The hold'em strength of the first `count` of these card numbers, or 0 if they are not a hand.
#[unsafe(no_mangle)]
extern "C" fn strength(count: usize, a: u8, b: u8, c: u8, d: u8, e: u8, f: u8, g: u8) -> u16 {
    let rank = || {
        let mut cards = [Card::ALL[0]; 7];
        for (card, number) in cards.iter_mut().zip([a, b, c, d, e, f, g]) {
            *card = Card::from_index(number)?;
        }
        riverrank::evaluate(cards.get(..count)?).ok()
    };
    rank().map_or(0, Strength::get)
}

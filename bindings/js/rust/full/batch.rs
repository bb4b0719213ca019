//! `evaluateBatch` and `equityBatch`: card numbers stream in, and results stream out.

use std::io::{Read, Write};
use std::slice;

use riverrank::request::{Cards, EquityBatch};
use riverrank::{BatchError, Card, CardRows, Error, Game};
use serde::Deserialize;

use crate::host::{Stream, noting, progress};
use crate::refusal;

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
    low: bool,
}

impl Batch {
    pub fn run(&self) -> Result<(), Error> {
        let (game, board) = (self.game, self.board.set());
        if self.low && !game.has_low() {
            return Err(refusal(format!(
                "{game} has no lows: use the game omaha-hi-lo or stud-hi-lo"
            ))
            .on("low"));
        }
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
            let evaluate = if self.low { Game::evaluate_low_rows } else { Game::evaluate_rows };
            evaluate(game, hands, boards, &mut strengths)
                .map_err(|error| refusal(after(first, error)))?;
            // SAFETY: these are the bytes of the `u16`s, which have no padding.
            let bytes = unsafe { slice::from_raw_parts(strengths.as_ptr().cast(), 2 * count) };
            Stream::data(0).write_all(bytes).map_err(refusal)?;
        }
        Ok(())
    }
}

/// The hands' and the boards' cards are the two inputs, and these are their sizes and the players in a row.
pub fn equities(
    (request, size, board_size, players): (EquityBatch, usize, usize, usize),
) -> Result<(), Error> {
    let [mut hands, mut boards] = [Vec::new(), Vec::new()];
    Stream::data(0)
        .read_to_end(&mut hands)
        .and(Stream::data(1).read_to_end(&mut boards))
        .map_err(refusal)?;
    let (hands, boards) = (
        CardRows { numbers: &hands, width: size },
        CardRows { numbers: &boards, width: board_size },
    );
    let equities = noting(|notes| request.run(hands, players, boards, notes, &progress))?;
    let bytes = Vec::from_iter(equities.into_iter().map(f64::to_le_bytes));
    Stream::data(0).write_all(bytes.as_flattened()).map_err(refusal)
}

/// A chunk's error, with its index in the whole batch.
fn after(earlier_hands: usize, mut error: BatchError) -> BatchError {
    if let BatchError::Hand { index, .. } | BatchError::NotACard { index } = &mut error {
        *index += earlier_hands;
    }
    error
}

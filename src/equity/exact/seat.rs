//! One seat's hands on every board multiset, if suits are set aside. Here the games differ.

use super::shape::Shape;
use crate::equity::table::Table;
use crate::eval::keys::{rank_key, rank_pair};
use crate::eval::omaha::{self, Row};

#[derive(Clone, Default)]
pub(super) struct SeatHands {
    pub ranks: Vec<u8>,
    pub strengths: Vec<u16>,
    /// 0 for no low. Empty in a game without lows.
    pub lows: Vec<u16>,
}

impl SeatHands {
    /// Neighbouring groups differ in few seats, so this often has nothing to do.
    #[inline(always)]
    pub fn set_ranks(&mut self, table: &Table, shape: &Shape, ranks: &[u8]) {
        if self.ranks == ranks {
            return;
        }
        self.ranks = ranks.into();
        self.strengths.clear();
        self.lows.clear();
        let board_key: u32 =
            table.board.unordered().map(|card| rank_key(card.rank().index())).sum();
        if table.game.is_omaha() {
            let pairs_with =
                |at: usize| ranks[..at].iter().map(move |&other| rank_pair(ranks[at], other));
            let pairs: Vec<usize> = (0..ranks.len()).flat_map(pairs_with).collect();
            let best = |row: Row| pairs.iter().fold(0, |best, &pair| row.get(pair).max(best));
            self.strengths.extend(shape.keys.iter().map(|rest| best(Row::of(board_key + rest))));
        } else {
            let (tables, key) =
                (*table.tables, board_key + ranks.iter().map(|&rank| rank_key(rank)).sum::<u32>());
            self.strengths.extend(shape.keys.iter().map(|rest| tables.unsuited(key + rest)));
        }
        if table.game.has_low() {
            let (held, on_board) =
                (ranks.iter().fold(0, |held, rank| held | 1 << rank), table.board.ranks());
            self.lows.extend(
                shape.ranks.iter().map(|rest| u16::from(omaha::low(held, on_board | rest))),
            );
        }
    }
}

/// Whether this many cards of one suit, in the hole and on the board, make a flush.
pub(super) fn is_flush(table: &Table, held: u32, on_board: u32) -> bool {
    table
        .game
        .rules()
        .usage
        .map_or(held + on_board >= 5, |usage| held >= usage.hole && on_board >= usage.board)
}

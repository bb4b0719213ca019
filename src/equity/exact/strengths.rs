//! One seat's strength on each rank multiset of the runout, with flushes ignored.

use super::runouts::Runouts;
use crate::equity::checked::CheckedSpot;
use crate::eval::keys::rank_key;
use crate::eval::omaha::{self, high};
use crate::game::HandRule;

#[derive(Clone, Default)]
pub(super) struct SeatStrengths {
    /// The ranks of the hole cards, lowest first.
    pub ranks: Vec<u8>,
    pub strengths: Vec<u16>,
    /// 0 for no low. Empty in a game without lows.
    pub lows: Vec<u16>,
}

impl SeatStrengths {
    /// Neighbouring groups differ in few seats, so this often has nothing to do.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    pub fn set_ranks(&mut self, spot: &CheckedSpot, runouts: &Runouts, ranks: &[u8]) {
        if self.ranks == ranks {
            return;
        }
        self.ranks = ranks.into();
        self.strengths.clear();
        self.lows.clear();
        match spot.game.rules().hand_rule {
            HandRule::TwoPlusThree if spot.board.is_empty() => {
                let pairs: Vec<high::Pair> = high::pairs(ranks).collect();
                self.strengths
                    .extend(runouts.omaha_rows.iter().map(|row| row.best(pairs.iter().copied())));
            }
            HandRule::TwoPlusThree => {
                let pairs: Vec<high::Pair> = high::pairs(ranks).collect();
                let on_board = spot.board.rank_list::<5>();
                for runout in &runouts.multisets {
                    let mut board = on_board;
                    board[5 - runout.len()..].copy_from_slice(runout);
                    board.sort_unstable();
                    self.strengths.push(high::Row::of(&board).best(pairs.iter().copied()));
                }
            }
            HandRule::AnyFive | HandRule::OwnCards(..) => {
                let on_board = spot.board.unordered().map(|card| card.rank().index());
                let key: u32 = on_board.chain(ranks.iter().copied()).map(rank_key).sum();
                let tables = *spot.tables;
                self.strengths.extend(runouts.keys.iter().map(|rest| tables.non_flush(key + rest)));
            }
        }
        if spot.game.has_low() {
            let (held, on_board) =
                (ranks.iter().fold(0, |held, rank| held | 1 << rank), spot.board.ranks());
            self.lows.extend(
                runouts.ranks.iter().map(|rest| u16::from(omaha::low(held, on_board | rest))),
            );
        }
    }
}

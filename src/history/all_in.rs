//! All-in adjusted results, also called all-in EV: each pot is shared by exact equity, whatever
//! the rest of the board was. With 80% of a pot of 200, after paying 100, the result is +60.

use std::sync::OnceLock;

use super::Record;
use super::play::Play;
use crate::betting::{Chips, Pot};
use crate::equity::{Method, Spot};
use crate::{CardSet, Game};

/// A hand whose betting ended before the river, with the cards of all who were left known.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct AllIn {
    game: Game,
    /// One, or two in a double-board game. Each is for an equal part of every pot.
    boards: Vec<CardSet>,
    /// Empty for a seat that has folded.
    holes: Vec<CardSet>,
    pots: Vec<Pot>,
    shares: Cache,
}

/// What is worked out on first use. It has no bearing on equality.
#[derive(Clone, Debug, Default, Eq)]
struct Cache(OnceLock<Option<Vec<Chips>>>);

impl PartialEq for Cache {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl AllIn {
    pub fn of(record: &Record, play: &Play<'_>) -> Option<Self> {
        let dealt = play.all_in_board?.all()?.len();
        // A fold that saw more cards than an all-in did depends on them, so its luck cannot be taken out.
        let is_left = |seat| play.table.in_hand().any(|other| other == seat);
        let first_all_in = play.actions.iter().find(|it| it.is_all_in && is_left(it.seat));
        let last_fold = play.actions.iter().rfind(|it| it.kind.is_fold());
        if first_all_in.zip(last_fold).is_some_and(|(all_in, fold)| fold.street > all_in.street) {
            return None;
        }
        let mut holes = vec![CardSet::EMPTY; play.cards.holes.len()];
        for seat in play.table.in_hand() {
            holes[seat] = play.cards.holes[seat].all().filter(|hole| !hole.is_empty())?;
        }
        let (game, boards) = (record.game, record.boards_up_to(dealt));
        Some(Self { game, boards, holes, pots: play.table.pots(), shares: Cache::default() })
    }

    /// What each seat expects to take from the pots, before rake.
    pub fn shares(&self) -> Option<&[Chips]> {
        self.shares.0.get_or_init(|| self.share_pots()).as_deref()
    }

    fn share_pots(&self) -> Option<Vec<Chips>> {
        let mut shares = vec![Chips::ZERO; self.holes.len()];
        for pot in &self.pots {
            if let [seat] = pot.seats[..] {
                shares[seat] += pot.amount;
                continue;
            }
            let others = (0..self.holes.len()).filter(|seat| !pot.seats.contains(seat));
            let dead = others.fold(CardSet::EMPTY, |dead, seat| dead | self.holes[seat]);
            let on_boards = self.boards.iter().fold(CardSet::EMPTY, |all, &board| all | board);
            for &board in &self.boards {
                let spot = Spot::new(pot.seats.iter().map(|&seat| self.holes[seat]))
                    .game(self.game)
                    .board(board)
                    .dead(dead | (on_boards - board))
                    .method(Method::Exact);
                for (&seat, player) in pot.seats.iter().zip(spot.calculate().ok()?.players) {
                    shares[seat] += pot.amount.share(player.fraction? / self.boards.len() as i128);
                }
            }
        }
        Some(shares)
    }
}

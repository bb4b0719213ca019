//! How the cards to come fall for two known hands, in the terms that the betting needs.
//!
//! With the cards face up, the loser folds on the river, so a river is just a win, a tie or a loss.
//! A won river and a lost one cancel, so a turn matters only through its *margin*: the rivers that
//! Alice wins less those that she loses. A flop matters only through the *histogram* of its turns'
//! margins. Boards that agree on these have the same value, and are solved once.
//!
//! For example, AhKh against QsQd on 2h7h9cJs wins 15 rivers and loses 29: a margin of −14.

use super::Spot;
use crate::CardSet;
use crate::eval::{hand_key::KeyedCards, tables::STANDARD};

/// How the boards still to come fall for Alice.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Showdown {
    /// The boards on which Alice has the better hand.
    pub wins: u64,
    /// The boards on which the hands are equal.
    pub ties: u64,
    /// The boards on which Bob has the better hand.
    pub losses: u64,
}

impl Showdown {
    /// The number of boards.
    pub fn boards(self) -> u64 {
        self.wins + self.ties + self.losses
    }
}

/// A turn has at most this many rivers, so its margin is within ±44.
pub(super) const MAX_MARGIN: i32 = 44;

/// One for each margin, and a few spare ones to fill whole vectors.
pub(super) const BINS: usize = (2 * MAX_MARGIN as usize + 1).next_multiple_of(32);

/// How many of a board's next cards lead to each margin, from −44 up. A river's margin is 1, 0 or −1.
pub(super) type Histogram = [u8; BINS];

/// A margin's place in a [`Histogram`].
#[inline(always)]
pub(super) fn bin(margin: i32) -> usize {
    (margin + MAX_MARGIN) as usize
}

/// The histogram of a turn or a river, with its wins and losses cancelled against each other.
pub(super) fn histogram_of_margin(margin: i32) -> Histogram {
    let mut histogram = [0; BINS];
    histogram[bin(margin.signum())] = margin.unsigned_abs() as u8;
    histogram
}

/// Wins and losses, summed over every order in which the rest of the board can come.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Outcomes {
    pub wins: u32,
    pub losses: u32,
}

impl Outcomes {
    #[inline(always)]
    pub fn margin(self) -> i32 {
        self.wins as i32 - self.losses as i32
    }
}

/// The two hands, and the cards that are on the board or may come.
#[derive(Clone, Copy)]
pub(super) struct Matchup {
    pub holes: [KeyedCards; 2],
    pub deck: CardSet,
}

impl Matchup {
    pub fn new(spot: &Spot) -> Self {
        Self { holes: spot.hands.map(KeyedCards::of), deck: spot.deck() }
    }

    /// The number of ways to deal the streets that follow a board of this size.
    pub fn runouts(&self, board_size: usize) -> i64 {
        let deck = self.deck.len() as i64;
        let orders: i64 = (board_size as i64..5).map(|dealt| deck - dealt).product();
        // The order within the flop does not matter.
        if board_size == 0 { orders / 6 } else { orders }
    }

    /// Counts each board once, from the `outcomes` of all the [`runouts`](Self::runouts).
    pub fn showdown(&self, board_size: usize, outcomes: Outcomes) -> Showdown {
        let runouts_a_board = match board_size {
            // Any three of the five cards may be the flop, with the other two in either order.
            0 => 10 * 2,
            3 => 2,
            _ => 1,
        };
        let [wins, losses] =
            [outcomes.wins, outcomes.losses].map(|n| u64::from(n) / runouts_a_board);
        let boards = self.runouts(board_size) as u64 / runouts_a_board;
        Showdown { wins, ties: boards - wins - losses, losses }
    }

    /// Ranks both hands on every run-out of a flop, turn or river.
    pub fn outcomes(&self, board: KeyedCards) -> Outcomes {
        if board.key.len() == 5 {
            let [alice, bob] = self.holes.map(|hole| STANDARD.strength(board.join(hole)));
            return Outcomes { wins: (alice > bob).into(), losses: (alice < bob).into() };
        }
        let next = (self.deck - board.set).unordered().map(|card| self.outcomes(board.with(card)));
        next.fold(Outcomes::default(), |sum, next| Outcomes {
            wins: sum.wins + next.wins,
            losses: sum.losses + next.losses,
        })
    }

    /// The histogram of a flop, turn or river.
    pub fn histogram(&self, board: CardSet) -> Histogram {
        let cards = KeyedCards::of(board);
        if board.len() > 3 {
            return histogram_of_margin(self.outcomes(cards).margin());
        }
        let mut histogram = [0; BINS];
        for turn in (self.deck - board).unordered() {
            histogram[bin(self.outcomes(cards.with(turn)).margin())] += 1;
        }
        histogram
    }
}

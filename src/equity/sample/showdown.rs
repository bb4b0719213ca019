//! Ranks every seat's hand in a batch of deals.
//!
//! A batch has 64 deals, one to a *lane*, and a *row* of 64 bytes for each card dealt. That is the form
//! that the batch kernels transpose their hands into, so the rows go straight to their sorts and
//! tables.

use super::batch::{LANES, Rows};
use super::count::Counter;
use crate::cpu::{Backend, Kernel, Simd};
use crate::equity::checked::CheckedSpot;
use crate::eval::batch::columns::{self, FlushList, lane_at};
use crate::eval::batch::kernel::{Indices, flush_hands};
use crate::eval::omaha::{self, high};
use crate::game::HandRule;
use crate::{Card, eval::hand_key::KeyedCards};

/// A hand or a board: some known cards, and a dealt card in each of some rows.
#[derive(Clone)]
pub(super) struct Source {
    pub known: KeyedCards,
    pub rows: std::ops::Range<usize>,
}

pub(super) struct Showdown<'a> {
    spot: &'a CheckedSpot,
    /// The card at each place of the deck that the rows are dealt from. Any byte is in bounds.
    deck: [KeyedCards; 256],
    /// The same cards' numbers, for vector code.
    numbers: [[u8; 16]; 4],
    seats: Vec<Source>,
    board: Source,
}

impl<'a> Showdown<'a> {
    pub fn new(
        spot: &'a CheckedSpot,
        deck: impl Iterator<Item = Card>,
        seats: Vec<Source>,
        board: Source,
    ) -> Self {
        let mut showdown =
            Self { spot, deck: [KeyedCards::EMPTY; 256], numbers: [[0; 16]; 4], seats, board };
        for (place, card) in deck.enumerate() {
            showdown.deck[place] = KeyedCards::EMPTY.with(card);
            showdown.numbers[place / 16][place % 16] = card.index();
        }
        showdown
    }

    /// Fills in the counter's strengths and lows.
    #[inline(always)]
    pub fn rank(&self, backend: Backend, rows: &Rows, counter: &mut Counter<'_>) {
        let strengths = &mut counter.strengths;
        match self.spot.game.rules().hand_rule {
            HandRule::AnyFive => {
                if backend.run_kernel(AnyFive { showdown: self, rows, strengths }).is_none() {
                    self.rank_any_five(rows, strengths);
                }
            }
            HandRule::TwoPlusThree => {
                if backend.run_kernel(TwoPlusThree { showdown: self, rows, strengths }).is_none() {
                    self.rank_omaha(rows, strengths);
                }
            }
            HandRule::OwnCards(..) => self.rank_any_five(rows, strengths),
        }
        if !counter.lows.is_empty() {
            self.rank_lows(rows, &mut counter.lows);
        }
    }

    #[inline(always)]
    fn cards(&self, source: &Source, rows: &Rows, lane: usize) -> KeyedCards {
        let dealt = rows[source.rows.clone()].iter().map(|row| self.deck[usize::from(row[lane])]);
        dealt.fold(source.known, KeyedCards::join)
    }

    fn rank_any_five(&self, rows: &Rows, strengths: &mut [[u16; LANES]]) {
        let tables = *self.spot.tables;
        for lane in 0..LANES {
            let board = self.cards(&self.board, rows, lane);
            for (seat, strengths) in self.seats.iter().zip(&mut *strengths) {
                strengths[lane] = tables.best(board.join(self.cards(seat, rows, lane)));
            }
        }
    }

    fn rank_omaha(&self, rows: &Rows, strengths: &mut [[u16; LANES]]) {
        for lane in 0..LANES {
            let board = self.cards(&self.board, rows, lane).set;
            let board_row = high::Row::of_board(board);
            for (seat, strengths) in self.seats.iter().zip(&mut *strengths) {
                strengths[lane] = board_row.strength(self.cards(seat, rows, lane).set, board);
            }
        }
    }

    fn rank_lows(&self, rows: &Rows, lows: &mut [[u16; LANES]]) {
        for lane in 0..LANES {
            let board = self.cards(&self.board, rows, lane).set.ranks();
            for (seat, lows) in self.seats.iter().zip(&mut *lows) {
                lows[lane] =
                    self.spot.game.low(self.cards(seat, rows, lane).set.ranks(), board).into();
            }
        }
    }

    /// The cards of the deals from lane `first` on, as columns.
    #[inline(always)]
    fn columns<S: Simd>(
        &self,
        simd: S,
        source: &Source,
        rows: &Rows,
        first: usize,
        columns: &mut [S::Vector],
    ) {
        let (dealt, known) = columns.split_at_mut(source.rows.len());
        for (column, card) in known.iter_mut().zip(source.known.set.unordered()) {
            *column = simd.splat(card.index());
        }
        for (column, row) in dealt.iter_mut().zip(&rows[source.rows.clone()]) {
            let places = simd.load(|lane| lane_at(row, first + 16 * lane));
            *column = simd.look_up(&self.numbers, places);
        }
    }
}

struct AnyFive<'a> {
    showdown: &'a Showdown<'a>,
    rows: &'a Rows,
    strengths: &'a mut [[u16; LANES]],
}

impl Kernel for AnyFive<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        let Self { showdown, rows, strengths } = self;
        let (mut indices, mut flushes) =
            (Indices::<7>::new(showdown.spot.tables), FlushList::EMPTY);
        for first in (0..LANES).step_by(S::BYTES) {
            let mut cards = [simd.splat(0); 7];
            showdown.columns(simd, &showdown.board, rows, first, &mut cards[..5]);
            for (at, (seat, strengths)) in showdown.seats.iter().zip(&mut *strengths).enumerate() {
                showdown.columns(simd, seat, rows, first, &mut cards[5..]);
                let mut sorted = cards;
                columns::sort(simd, &mut sorted);
                indices.set(simd, &sorted);
                flushes.add::<S>(at * LANES + first, flush_hands(simd, &cards));
                indices.read::<S>(&mut strengths[first..]);
            }
        }
        for (seat, lane) in flushes.take().map(|place| (place / LANES, place % LANES)) {
            let hole = showdown.cards(&showdown.seats[seat], rows, lane);
            let cards = hole.join(showdown.cards(&showdown.board, rows, lane));
            strengths[seat][lane] = showdown.spot.tables.flush(cards.key.flush_ranks(cards.set));
        }
    }
}

struct TwoPlusThree<'a> {
    showdown: &'a Showdown<'a>,
    rows: &'a Rows,
    strengths: &'a mut [[u16; LANES]],
}

impl TwoPlusThree<'_> {
    #[inline(always)]
    fn rank<S: Simd, const N: usize>(self, simd: S) {
        let Self { showdown, rows, strengths } = self;
        let mut flushes = FlushList::EMPTY;
        let (mut hole, mut board) = ([simd.splat(0); N], [simd.splat(0); 5]);
        for first in (0..LANES).step_by(S::BYTES) {
            showdown.columns(simd, &showdown.board, rows, first, &mut board);
            columns::sort(simd, &mut board);
            for (at, (seat, strengths)) in showdown.seats.iter().zip(&mut *strengths).enumerate() {
                showdown.columns(simd, seat, rows, first, &mut hole);
                columns::sort(simd, &mut hole);
                flushes
                    .add::<S>(at * LANES + first, omaha::kernel::flush_hands(simd, &hole, &board));
                let best = omaha::kernel::without_flushes(simd, &hole, &board);
                for (strength, best) in strengths[first..][..S::BYTES].iter_mut().zip(best) {
                    *strength = best as u16;
                }
            }
        }
        for (seat, lane) in flushes.take().map(|place| (place / LANES, place % LANES)) {
            let hole = showdown.cards(&showdown.seats[seat], rows, lane).set;
            let board = showdown.cards(&showdown.board, rows, lane).set;
            strengths[seat][lane] = high::or_flush(strengths[seat][lane], hole, board);
        }
    }
}

impl Kernel for TwoPlusThree<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd>(self, simd: S) {
        match self.showdown.spot.seats[0].hand_size() {
            4 => self.rank::<S, 4>(simd),
            5 => self.rank::<S, 5>(simd),
            _ => self.rank::<S, 6>(simd),
        }
    }
}

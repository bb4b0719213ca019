//! Deals one block of samples.

use super::batch::{self, LANES, Rows};
use super::count::{Counter, Sample};
use super::dice::Dice;
use super::ranges::{Hands, Ranges};
use crate::CardSet;
use crate::cpu::{self, Avx2};
use crate::equity::table::{Seat, Table};
use crate::equity::{EquityError, MAX_PLAYERS};
use crate::eval::{omaha, tally::Cards};

/// Draws of the players' hands in a block. To fix the deals instead would favour large clusters.
const DRAWS: u64 = 1 << 14;
const CLUSTERED_DRAWS: u64 = 1 << 11;

/// A row to each cache line, so that no vector load straddles two.
#[repr(align(64))]
struct AlignedRows([[u8; LANES]; 52]);

pub(super) struct Dealer<'a> {
    table: &'a Table,
    seed: u64,
    ranges: Ranges,
    /// The cards that no known hand holds, and each one's place among them.
    deck: [Cards; 256],
    deck_size: usize,
    places: [u8; 52],
    /// The first row of each seat whose hand is dealt. The ranges' rows come first, the board's last.
    first_rows: [Option<usize>; MAX_PLAYERS],
    range_rows: usize,
    board_row: usize,
}

impl<'a> Dealer<'a> {
    pub fn new(table: &'a Table, seed: u64) -> Result<Self, EquityError> {
        let known = table
            .seats
            .iter()
            .filter_map(Seat::known)
            .fold(CardSet::EMPTY, |known, hand| known | hand);
        let ranges = Ranges::new(table, known, Dice::new(seed, u64::MAX))?;
        let (mut deck, mut places) = ([Cards::EMPTY; 256], [0; 52]);
        for (place, card) in (table.deck - known).unordered().enumerate() {
            (deck[place], places[usize::from(card.index())]) =
                (Cards::EMPTY.with(card), place as u8);
        }
        let (mut first_rows, mut board_row) = ([None; MAX_PLAYERS], 0);
        let random_seats =
            (0..table.seats.len()).filter(|&seat| table.seats[seat].combos().is_none());
        for seat in ranges.seats().chain(random_seats) {
            first_rows[seat] = Some(board_row);
            board_row += table.seats[seat].size();
        }
        let (deck_size, range_rows) = ((table.deck - known).len(), 2 * ranges.seats().count());
        Ok(Self { table, seed, ranges, deck, deck_size, places, first_rows, range_rows, board_row })
    }

    /// The block with this number, cut short at `most` deals.
    pub fn deal(&self, block: u64, most: u64) -> Sample {
        let mut dice = Dice::new(self.seed, block);
        let clustered = self.ranges.is_clustered();
        let mut draws_left = if clustered { CLUSTERED_DRAWS } else { DRAWS };
        let (mut hands, mut boards_left) = (Hands::default(), 0);
        let mut room_for_rows = AlignedRows([[0; LANES]; 52]);
        let rows = &mut room_for_rows.0[..self.board_row + self.table.to_come()];
        let mut counter = Counter::new(self.table);
        loop {
            let room = (most - counter.sample.deals).min(LANES as u64) as usize;
            let (mut lanes, mut starts_cluster) = (0, [false; LANES]);
            if self.range_rows == 0 {
                lanes = room.min(draws_left as usize);
                draws_left -= lanes as u64;
            }
            while self.range_rows > 0 && lanes < room && boards_left + draws_left > 0 {
                if boards_left == 0 {
                    (boards_left, starts_cluster[lanes]) =
                        (self.ranges.draw(&mut dice, &mut hands), true);
                    draws_left -= 1;
                    continue;
                }
                for (seat, rows) in self.ranges.seats().zip(rows.chunks_mut(2)) {
                    let cards = hands[seat].unordered().zip(rows);
                    cards.for_each(|(card, row)| {
                        row[lanes] = self.places[usize::from(card.index())]
                    });
                }
                (lanes, boards_left) = (lanes + 1, boards_left - 1);
            }
            if lanes == 0 {
                return counter.finish(clustered);
            }
            // Spare lanes need distinct cards too, though nobody counts them.
            (0..)
                .zip(&mut rows[..self.range_rows])
                .for_each(|(place, row)| row[lanes..].fill(place));
            cpu::vectorised(
                Avx2::detect(),
                #[inline(always)]
                || {
                    batch::deal(rows, self.range_rows, self.deck_size, &mut dice);
                    self.rank(rows, &mut counter);
                    counter.count(lanes, Some(&starts_cluster).filter(|_| clustered));
                },
            );
        }
    }

    #[inline(never)]
    fn rank_omaha(&self, rows: &Rows, boards: &[Cards; LANES], counter: &mut Counter<'_>) {
        for (at, (seat, first_row)) in self.table.seats.iter().zip(self.first_rows).enumerate() {
            let own_rows = first_row.map_or(&rows[..0], |first| &rows[first..first + seat.size()]);
            for (lane, &board) in boards.iter().enumerate() {
                let hole = own_rows.iter().fold(seat.known().unwrap_or_default(), |hole, row| {
                    hole | self.deck[usize::from(row[lane])].set
                });
                counter.strengths[at][lane] = omaha::high(hole, board);
                if let Some(lows) = counter.lows.get_mut(at) {
                    lows[lane] = omaha::low(hole.ranks(), board.set.ranks()).into();
                }
            }
        }
    }

    /// Ranks every seat in every lane.
    #[inline(always)]
    fn rank(&self, rows: &Rows, counter: &mut Counter<'_>) {
        let tables = *self.table.tables;
        let mut boards = [Cards::of(self.table.board); LANES];
        for row in &rows[self.board_row..] {
            boards
                .iter_mut()
                .zip(row)
                .for_each(|(board, &place)| *board = board.join(self.deck[usize::from(place)]));
        }
        if self.table.game.is_omaha() {
            return self.rank_omaha(rows, &boards, counter);
        }
        for ((seat, first_row), strengths) in
            self.table.seats.iter().zip(self.first_rows).zip(&mut counter.strengths)
        {
            let known = Cards::of(seat.known().unwrap_or_default());
            match first_row.map(|first| (&rows[first], &rows[first + 1])) {
                Some((first, second)) => {
                    for lane in 0..LANES {
                        let hole = self.deck[usize::from(first[lane])]
                            .join(self.deck[usize::from(second[lane])]);
                        strengths[lane] = tables.strength(boards[lane].join(hole));
                    }
                }
                None => (0..LANES)
                    .for_each(|lane| strengths[lane] = tables.strength(boards[lane].join(known))),
            }
        }
    }
}

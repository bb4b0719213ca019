//! Deals one block of samples.

use super::batch::{self, LANES, Rows};
use super::budget::Budget;
use super::count::Counter;
use super::ranges::{Hands, Ranges};
use super::showdown::{Showdown, Source};
use super::sums::Sample;
use crate::CardSet;
use crate::cpu::Backend;
use crate::equity::EquityError;
use crate::equity::checked::CheckedSpot;
use crate::equity::seat::Seat;
use crate::eval::hand_key::KeyedCards;
use crate::game::HandRule;
use crate::rng::Rng;

/// Draws of the ranges' hands in a block, where each draw gets one deal: enough that setting up the
/// block costs little, and few enough that a run stops soon after it is done or cancelled.
const DRAWS: u64 = 1 << 14;

/// Draws in a block under importance sampling, where the deals that share a draw are a *cluster*.
/// Such a draw is slow and typically gets 16 or 32 deals, so a block has fewer. It counts draws
/// because a block that ended after a fixed number of deals would favour large clusters.
const CLUSTERED_DRAWS: u64 = 1 << 11;

/// Nanoseconds. Omaha's draws at a full table can be so slow that a block gets fewer, or else it
/// would overrun the budget and delay a cancellation. Two-card draws never reach this.
const MAX_COST_OF_DRAWS: f64 = 1e8;

/// The stream of random numbers for pilot runs. The blocks' streams count up from 0.
const PILOT_STREAM: u64 = u64::MAX;

/// Nanoseconds in each deal: for each card dealt, and for each seat, to rank its hand, to count its
/// category, and to add its share to a cluster. In Omaha, ranking is for each pair of hole cards.
const PER_CARD: f64 = 1.5;
const PER_RANKING: f64 = 3.0;
const PER_LOW: f64 = 8.0;
const PER_CATEGORY: f64 = 5.0;
const PER_CLUSTERED_SHARE: f64 = 4.0;

const SET_BITS: usize = u64::BITS as usize;

/// A row to each cache line, so that no vector load straddles two.
#[repr(align(64))]
struct AlignedRows([[u8; LANES]; 52]);

pub(super) struct Dealer<'a> {
    spot: &'a CheckedSpot,
    seed: u64,
    backend: Backend,
    ranges: Ranges,
    showdown: Showdown<'a>,
    /// The number of cards that no known hand holds, and each one's place among them, by its
    /// bit in a [`CardSet`].
    deck_size: usize,
    places: [u8; SET_BITS],
    /// The ranges' rows come first, then the random hands', and the board's last.
    range_rows: usize,
    board_row: usize,
}

impl<'a> Dealer<'a> {
    pub fn new(
        spot: &'a CheckedSpot,
        seed: u64,
        backend: Backend,
        budget: &mut Budget,
    ) -> Result<Self, EquityError> {
        let kept = |seat: &Seat| seat.kept_and_missing().0;
        let known = spot.seats.iter().map(kept).fold(CardSet::EMPTY, |known, hand| known | hand);
        let ranges = Ranges::new(spot, known, Rng::new(seed, PILOT_STREAM), backend, budget)?;
        let (deck, mut places) = (spot.deck - known, [0; SET_BITS]);
        for (place, card) in deck.unordered().enumerate() {
            places[CardSet::from(card).0.trailing_zeros() as usize] = place as u8;
        }
        let undealt = |seat: &Seat| Source { known: KeyedCards::of(kept(seat)), rows: 0..0 };
        let (mut seats, mut board_row) = (spot.seats.iter().map(undealt).collect::<Vec<_>>(), 0);
        let of_ranges = ranges.seats.iter().map(|&seat| (seat, spot.seats[seat].hand_size()));
        let at_random = spot.seats.iter().map(|seat| seat.kept_and_missing().1).enumerate();
        for (seat, cards) in of_ranges.chain(at_random.filter(|it| it.1 > 0)) {
            seats[seat].rows = board_row..board_row + cards;
            board_row += cards;
        }
        let board = Source {
            known: KeyedCards::of(spot.board),
            rows: board_row..board_row + spot.to_come(),
        };
        Ok(Self {
            spot,
            seed,
            backend,
            showdown: Showdown::new(spot, deck.unordered(), seats, board),
            deck_size: deck.len(),
            places,
            range_rows: spot.seats[0].hand_size() * ranges.seats.len(),
            ranges,
            board_row,
        })
    }

    /// Whether deals may share the ranges' hands.
    pub fn is_clustered(&self) -> bool {
        self.ranges.is_clustered()
    }

    /// The estimated work that went into a block.
    pub fn nanoseconds_for(&self, block: &Sample) -> f64 {
        let (spot, hand_size) = (self.spot, self.spot.seats[0].hand_size());
        let rankings = match spot.game.rules().hand_rule {
            HandRule::AnyFive | HandRule::OwnCards(..) => 1,
            HandRule::TwoPlusThree => hand_size * (hand_size - 1) / 2,
        };
        let per_seat = rankings as f64 * PER_RANKING
            + f64::from(spot.game.has_low()) * PER_LOW
            + f64::from(spot.categories) * PER_CATEGORY
            + f64::from(self.is_clustered()) * PER_CLUSTERED_SHARE;
        let per_deal = (self.board_row + spot.to_come()) as f64 * PER_CARD
            + spot.seats.len() as f64 * per_seat;
        block.deals as f64 * per_deal + block.draws as f64 * self.ranges.nanoseconds_per_draw()
    }

    /// Writes the places of each hand's `SIZE` cards into one lane of its rows.
    #[inline(always)]
    fn write_hands<const SIZE: usize>(&self, hands: &Hands, rows: &mut Rows, lane: usize) {
        for (hand, rows) in hands.iter().zip(rows.as_chunks_mut::<SIZE>().0) {
            let mut bits = hand.0;
            for row in rows {
                row[lane] = self.places[bits.trailing_zeros() as usize % SET_BITS];
                bits &= bits.wrapping_sub(1);
            }
        }
    }

    /// The block with this number, cut short at `max_deals` deals.
    pub fn deal(&self, block: u64, max_deals: u64) -> Sample {
        let mut rng = Rng::new(self.seed, block);
        let clustered = self.ranges.is_clustered();
        let draws = if clustered { CLUSTERED_DRAWS } else { DRAWS };
        let draws = draws.min((MAX_COST_OF_DRAWS / self.ranges.nanoseconds_per_draw()) as u64);
        let mut draws_left = draws;
        let (mut hands, mut deals_left) = (Hands::default(), 0);
        let mut room_for_rows = AlignedRows([[0; LANES]; 52]);
        let rows = &mut room_for_rows.0[..self.board_row + self.spot.to_come()];
        let (mut counter, hand_size) = (Counter::new(self.spot), self.spot.seats[0].hand_size());
        loop {
            let room = (max_deals - counter.sample.deals).min(LANES as u64) as usize;
            let (mut lanes, mut starts_cluster) = (0, [false; LANES]);
            if self.range_rows == 0 {
                lanes = room.min(draws_left as usize);
                draws_left -= lanes as u64;
            }
            while self.range_rows > 0 && lanes < room && deals_left + draws_left > 0 {
                if deals_left == 0 {
                    (deals_left, starts_cluster[lanes]) =
                        (self.ranges.draw(&mut rng, &mut hands), true);
                    draws_left -= 1;
                    continue;
                }
                let range_rows = &mut rows[..self.range_rows];
                match hand_size {
                    2 => self.write_hands::<2>(&hands, range_rows, lanes),
                    4 => self.write_hands::<4>(&hands, range_rows, lanes),
                    5 => self.write_hands::<5>(&hands, range_rows, lanes),
                    _ => self.write_hands::<6>(&hands, range_rows, lanes),
                }
                (lanes, deals_left) = (lanes + 1, deals_left - 1);
            }
            if lanes == 0 {
                counter.sample.draws = draws - draws_left;
                return counter.finish(clustered);
            }
            // Unused lanes need distinct cards too, though nobody counts them.
            (0..)
                .zip(&mut rows[..self.range_rows])
                .for_each(|(place, row)| row[lanes..].fill(place));
            self.backend.run(
                #[inline(always)]
                || {
                    batch::deal(rows, self.range_rows, self.deck_size, &mut rng);
                    self.showdown.rank(self.backend, rows, &mut counter);
                    counter.count(lanes, Some(&starts_cluster).filter(|_| clustered));
                },
            );
        }
    }
}

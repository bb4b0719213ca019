//! Deals one block of samples, and counts how they come out.

use super::dice::{Dice, take_below};
use super::ranges::{Hands, Ranges};
use crate::equity::outcome::{Mass, Outcome, Totals, best_of};
use crate::equity::table::{Seat, Table};
use crate::equity::{EquityError, MAX_PLAYERS};
use crate::eval::tally::Cards;
use crate::{Card, CardSet};

/// Draws of the players' hands in a block. To fix the deals instead would favour large clusters.
const DRAWS: u64 = 1 << 14;
const CLUSTERED_DRAWS: u64 = 1 << 11;

#[derive(Default)]
pub(super) struct Sample {
    pub totals: Totals,
    pub deals: u64,
    pub clusters: u64,
    pub sizes_squared: u128,
    /// For each seat, the sums over clusters of its shares squared, and of its shares × the size.
    pub moments: [[u128; 2]; MAX_PLAYERS],
}

impl Sample {
    pub fn add(&mut self, other: &Self) {
        self.totals.add(&other.totals);
        self.deals += other.deals;
        self.clusters += other.clusters;
        self.sizes_squared += other.sizes_squared;
        self.moments.as_flattened_mut().iter_mut().zip(other.moments.as_flattened()).for_each(|(mine, theirs)| *mine += theirs);
    }

    /// Notes `count` clusters of `size` deals, in each of which the seats won these shares.
    fn add_clusters(&mut self, count: u64, size: u64, shares: &[u64; MAX_PLAYERS]) {
        self.clusters += count;
        self.sizes_squared += u128::from(count) * u128::from(size).pow(2);
        for (moments, &share) in self.moments.iter_mut().zip(shares) {
            moments[0] += u128::from(count) * u128::from(share).pow(2);
            moments[1] += u128::from(count) * u128::from(share) * u128::from(size);
        }
    }
}

/// The cards that no known hand holds, shuffled a few at a time.
struct Deck {
    cards: [Card; 64],
    size: usize,
}

impl Deck {
    /// Deals `count` cards from place `at` on, passing over those in `taken`.
    #[inline(always)]
    fn deal(&mut self, dice: &mut Dice, at: usize, count: usize, taken: CardSet, mut to: Cards) -> Cards {
        let mut bits = dice.bits();
        for at in at..at + count {
            let mut from = (at + take_below(&mut bits, self.size - at)) % 64;
            while taken.contains(self.cards[from]) {
                from = (at + take_below(&mut dice.bits(), self.size - at)) % 64;
            }
            let card = self.cards[from];
            self.cards[from] = self.cards[at % 64];
            self.cards[at % 64] = card;
            to = to.with(card);
        }
        to
    }
}

pub(super) struct Dealer<'a> {
    table: &'a Table,
    seed: u64,
    ranges: Ranges,
    known: CardSet,
}

impl<'a> Dealer<'a> {
    pub fn new(table: &'a Table, seed: u64) -> Result<Self, EquityError> {
        let known = table.seats.iter().filter_map(Seat::known).fold(CardSet::EMPTY, |known, hand| known | hand);
        Ok(Self { table, seed, ranges: Ranges::new(table, known, Dice::new(seed, u64::MAX))?, known })
    }

    /// The block with this number, cut short at `most` deals.
    pub fn deal(&self, block: u64, most: u64) -> Sample {
        let dice = Dice::new(self.seed, block);
        // With the number of seats a constant, the loops over them unroll.
        let deal = [
            Self::deal_to::<2>, Self::deal_to::<3>, Self::deal_to::<4>, Self::deal_to::<5>, Self::deal_to::<6>,
            Self::deal_to::<7>, Self::deal_to::<8>, Self::deal_to::<9>, Self::deal_to::<10>,
        ];
        deal[self.table.seats.len() - 2](self, dice, most)
    }

    fn deal_to<const SEATS: usize>(&self, mut dice: Dice, most: u64) -> Sample {
        let table = self.table;
        let mut deck = Deck { cards: [Card::ALL[0]; 64], size: (table.deck - self.known).len() };
        deck.cards.iter_mut().zip((table.deck - self.known).unordered()).for_each(|(slot, card)| *slot = card);
        let is_random: [bool; SEATS] = std::array::from_fn(|seat| table.seats[seat].combos().is_none());
        let mut holes: [Cards; SEATS] = std::array::from_fn(|seat| Cards::of(table.seats[seat].known().unwrap_or_default()));
        let (mut drawn, first_board, to_come) = (Hands::default(), Cards::of(table.board), table.to_come());
        let clustered = self.ranges.is_clustered();

        let mut sample = Sample::default();
        let mut counts = vec![0u64; 1 << SEATS];
        for _ in 0..if clustered { CLUSTERED_DRAWS } else { DRAWS.min(most) } {
            let (taken, boards) = self.ranges.draw(&mut dice, &mut drawn);
            self.ranges.seats().for_each(|seat| holes[seat] = Cards::of(drawn[seat]));
            let boards = boards.min(most - sample.deals);
            let mut shares = [0; MAX_PLAYERS];
            for _ in 0..boards {
                let board = deck.deal(&mut dice, 0, to_come, taken, first_board);
                let mut dealt = to_come;
                let mut strengths = [0; SEATS];
                for seat in 0..SEATS {
                    let mut hole = holes[seat];
                    if is_random[seat] {
                        hole = deck.deal(&mut dice, dealt, 2, taken, Cards::EMPTY);
                        dealt += 2;
                    }
                    strengths[seat] = table.tables.strength(board.join(hole));
                }
                let outcome = Outcome { high: best_of(&strengths).1 };
                counts[usize::from(outcome.high)] += 1;
                if table.categories {
                    for (counts, strength) in sample.totals.categories.iter_mut().zip(strengths) {
                        counts[table.tables.category(strength) as usize] += Mass::of(1);
                    }
                }
                if clustered {
                    (0..SEATS).for_each(|seat| shares[seat] += outcome.share(seat));
                }
            }
            sample.deals += boards;
            if clustered && boards > 0 {
                sample.add_clusters(1, boards, &shares);
            }
        }
        for (high, count) in (0..).zip(counts).filter(|entry| entry.1 > 0) {
            let outcome = Outcome { high };
            sample.totals.outcomes.insert(outcome, Mass::of(count));
            if !clustered {
                sample.add_clusters(count, 1, &std::array::from_fn(|seat| outcome.share(seat)));
            }
        }
        sample
    }
}

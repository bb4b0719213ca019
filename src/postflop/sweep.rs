//! The values of showdowns, folds and bets for all hands, in time linear in the hands.
//!
//! A hand that beats an opposing weight of `beaten` and ties `tied` wins `2 × beaten + tied` half
//! pots at a showdown. What it wins by a fold or pays for a bet is *flat*: it does not depend on who
//! has the better hand. Either way, only the combos that share no card with the hand count.
//!
//! Sweep the combos from weakest to strongest, and keep the opposing weight passed so far, in all
//! and for each card. A combo faces that total less the totals of its own two cards
//! (inclusion-exclusion). Then sweep again with each group of equal combos reversed. A weaker combo
//! was passed both times and an equal one just once, so the two sweeps add up to `2 × beaten + tied`,
//! with no branch on where a group ends. With B = C the orders are A B C D and A C B D, and C passes
//! A and B, and then A alone.
//!
//! The first sweep also totals the flat amounts, and the second starts from those totals, which adds
//! them to every hand for free.
//!
//! Each lane of a vector is another leaf of the tree, so rows are transposed into *columns* on the way
//! in, and back on the way out.

use std::cell::Cell;

use super::runout::{Combo, HandIndex};
use crate::Card;
use crate::cpu::{Arithmetic, Doubles, Floats, LANES, Lanes, Slot, Slots};
use crate::range::Range;

const CARDS: usize = Card::ALL.len();

/// Room for every hand, in whole blocks, and then for [`NO_HAND`].
const HAND_SLOTS: usize = Range::COMBO_COUNT.next_multiple_of(LANES) + 1;

pub(super) type HandSlot = Slot<HAND_SLOTS>;

/// For each hand, a number for each of sixteen leaves.
pub(super) type Columns = Slots<HAND_SLOTS>;

/// Its reach is 0.
pub(super) const NO_HAND: HandSlot = Slot::new(HAND_SLOTS - 1);

/// The numbers that a sweep keeps its totals in.
///
/// Iterations use 32 bits, for speed. A thousand like terms then round the same way, by up to 10⁻⁵
/// of the stack in all, so measurements use [`Double`].
pub(super) trait Precision: Copy {
    type Sum: Arithmetic;

    fn read(self, lanes: Lanes) -> Self::Sum;
    fn rounded(self, sum: Self::Sum) -> Lanes;
}

impl<F: Floats> Precision for F {
    type Sum = F::Vector;

    #[inline(always)]
    fn read(self, lanes: Lanes) -> F::Vector {
        self.vector(lanes)
    }

    #[inline(always)]
    fn rounded(self, sum: F::Vector) -> Lanes {
        self.lanes(sum)
    }
}

#[derive(Clone, Copy)]
pub(super) struct Double;

impl Precision for Double {
    type Sum = Doubles;

    #[inline(always)]
    fn read(self, lanes: Lanes) -> Doubles {
        Doubles::new(lanes)
    }

    #[inline(always)]
    fn rounded(self, sum: Doubles) -> Lanes {
        sum.rounded()
    }
}

/// A combo that either player can hold.
#[derive(Clone, Copy)]
struct Entry {
    cards: [Slot<CARDS>; 2],
    /// For each player, the hand whose reach this combo has.
    reach: [HandSlot; 2],
    /// The same, but for only one combo of each hand: where its value goes.
    value: [HandSlot; 2],
}

/// The combos of one board, in the orders of the two sweeps, and the size of each group of equals.
#[derive(Default)]
pub(super) struct Sweep([Vec<Entry>; 2], Vec<u16>);

/// What sixteen leaves pay the traverser.
pub(super) struct Stakes<'a> {
    /// The opponent's reach, and half of what the winner gains over the loser.
    pub reach: &'a Columns,
    pub half_pot: Lanes,
    /// The flat amount against each opposing hand is this times `scale`.
    pub flat: &'a Columns,
    pub scale: Lanes,
}

/// The weight passed so far, in all and with each card.
struct Totals<'a, S> {
    all: S,
    by_card: &'a Slots<CARDS, Cell<S>>,
}

impl<S: Arithmetic> Totals<'_, S> {
    /// Returns the weight so far that shares no card with a combo, and then adds its `weight`.
    #[inline(always)]
    fn pass(&mut self, entry: &Entry, weight: S) -> S {
        let (first, second) = (self.by_card.at(entry.cards[0]), self.by_card.at(entry.cards[1]));
        let (with_first, with_second) = (first.get(), second.get());
        let unblocked = self.all - with_first - with_second;
        first.set(with_first + weight);
        second.set(with_second + weight);
        self.all = self.all + weight;
        unblocked
    }
}

impl Sweep {
    /// From the combos, weakest first. Each comes after its strength, and after the number of the one
    /// combo that stands for all those that play alike.
    pub fn new(ranked: &[(u16, u16, Combo)], index: &[HandIndex; 2]) -> Self {
        let entry = |&(strength, lowest, Combo { cards: combo, .. }): &(u16, u16, Combo)| {
            let mut cards = combo.iter().map(|card| usize::from(card.index()));
            let cards = [0; 2].map(|_| cards.next().unwrap_or_default());
            let reach = index.each_ref().map(|index| index.slot(combo));
            let is_lowest = Range::combo_index(combo) == Some(lowest.into());
            let value = if is_lowest { reach } else { [NO_HAND; 2] };
            // Among equals, this puts KcQc next to KdQd rather than KcQd. Neighbours that share no card
            // need not wait for each other's totals.
            let suit_gap = cards[0].wrapping_sub(cards[1]) % 4;
            (strength, suit_gap, Entry { cards: cards.map(Slot::new), reach, value })
        };
        let mut ranked: Vec<_> = ranked.iter().map(entry).collect();
        ranked.sort_by_key(|&(strength, suit_gap, _)| (strength, suit_gap));
        let forward = ranked.iter().map(|&(.., entry)| entry).collect();
        ranked.chunk_by_mut(|a, b| a.0 == b.0).for_each(<[_]>::reverse);
        let groups = ranked.chunk_by(|a, b| a.0 == b.0).map(|group| group.len() as u16).collect();
        Self([forward, ranked.iter().map(|&(.., entry)| entry).collect()], groups)
    }

    pub fn bytes(&self) -> usize {
        2 * size_of_val(&self.0[0][..]) + size_of_val(&self.1[..])
    }

    /// Leaves the values of `player`'s hands in `values`.
    #[inline(always)]
    pub fn run(
        &self,
        numbers: impl Precision,
        player: usize,
        stakes: &Stakes<'_>,
        values: &Columns,
    ) {
        // The remainder lets the compiler drop the bounds checks.
        let (own, opponent, zero) = (player % 2, 1 - player % 2, numbers.read(Lanes::ZERO));
        let (scale, half_pot) = (numbers.read(stakes.scale), numbers.read(stakes.half_pot));
        let (mut weights, mut chips) = ([zero; CARDS], [zero; CARDS]);
        let mut weights = Totals { all: zero, by_card: Slots::of(&mut weights) };
        let mut chips = Totals { all: zero, by_card: Slots::of(&mut chips) };
        for entry in &self.0[0] {
            let amount = numbers.read(stakes.flat.at(entry.reach[opponent]).get()) * scale;
            let passed =
                weights.pass(entry, numbers.read(stakes.reach.at(entry.reach[opponent]).get()));
            // Only the totals of the flat amounts are wanted.
            chips.pass(entry, amount);
            // This very combo's amount will be taken off for both of its cards.
            values.at(entry.value[own]).set(numbers.rounded(passed * half_pot + amount));
        }
        for entry in &self.0[1] {
            let weight = numbers.read(stakes.reach.at(entry.reach[opponent]).get());
            let (passed, value) =
                (chips.pass(entry, weight * half_pot), values.at(entry.value[own]));
            value.set(numbers.rounded(numbers.read(value.get()) + passed));
        }
    }

    /// Adds to the `values` of `player`'s hands an `amount` for each opposing hand that ties.
    #[inline(always)]
    pub fn add_ties(
        &self,
        numbers: impl Precision,
        player: usize,
        reach: &Columns,
        amount: Lanes,
        values: &Columns,
    ) {
        let (own, opponent, zero) = (player % 2, 1 - player % 2, numbers.read(Lanes::ZERO));
        let weight = |entry: &Entry| numbers.read(reach.at(entry.reach[opponent]).get());
        let (mut by_card, mut rest) = ([zero; CARDS], &self.0[0][..]);
        let by_card = Slots::of(&mut by_card);
        for &size in &self.1 {
            let (group, mut equals);
            ((group, rest), equals) = (rest.split_at(size.into()), Totals { all: zero, by_card });
            for entry in group {
                equals.pass(entry, weight(entry));
            }
            for entry in group {
                // This very combo is taken off for both of its cards.
                let (tied, value) =
                    (equals.pass(entry, zero) + weight(entry), values.at(entry.value[own]));
                value.set(numbers.rounded(numbers.read(value.get()) + tied * numbers.read(amount)));
            }
            group.iter().flat_map(|entry| entry.cards).for_each(|card| by_card.at(card).set(zero));
        }
    }
}

impl Default for Box<Columns> {
    fn default() -> Self {
        Box::new(Slots([const { Cell::new(Lanes::ZERO) }; HAND_SLOTS]))
    }
}

/// Transposes a row for each leaf into columns.
#[inline(always)]
pub(super) fn to_columns(
    floats: impl Floats,
    rows: &[&[Cell<Lanes>]; LANES],
    columns: &[Cell<Lanes>],
) {
    let width = rows[0].len();
    let rows: [_; LANES] = std::array::from_fn(|leaf| &rows[leaf][..width]);
    for (block, columns) in (0..width).zip(columns.as_chunks::<LANES>().0) {
        for quarter in 0..4 {
            let four = floats.columns(
                #[inline(always)]
                |leaf| (&rows[leaf][block]).into(),
                quarter,
            );
            for (column, vector) in columns[4 * quarter..].iter().zip(four) {
                floats.store(column, vector);
            }
        }
    }
}

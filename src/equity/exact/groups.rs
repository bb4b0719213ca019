//! Sorts match-ups into groups by their ranks, and a group's match-ups by what they hold in each suit.

use std::borrow::Cow;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use crate::equity::outcome::Mass;
use crate::equity::table::{Combo, Seat, Table};
use crate::eval::multisets::multisets;
use crate::progress::{Cancelled, Meter};
use crate::{Card, CardSet, Rank, Suit};

/// The hands of one seat that have the same ranks.
pub(super) struct Class {
    /// Lowest first.
    pub ranks: Vec<u8>,
    /// `None` for every hand with these ranks.
    combos: Option<Vec<Combo>>,
}

impl Class {
    pub fn of_seat(table: &Table, seat: &Seat) -> Vec<Self> {
        let Some(combos) = seat.combos() else {
            let all = multisets(seat.size(), table.tables.rules.lowest_rank, 4);
            return all.into_iter().map(|ranks| Self { ranks, combos: None }).collect();
        };
        let mut by_ranks: BTreeMap<Vec<u8>, Vec<Combo>> = BTreeMap::new();
        for &combo in combos {
            let mut ranks: Vec<u8> = combo.0.iter().map(|card| card.rank().index()).collect();
            ranks.reverse();
            by_ranks.entry(ranks).or_default().push(combo);
        }
        by_ranks.into_iter().map(|(ranks, combos)| Self { ranks, combos: Some(combos) }).collect()
    }

    pub fn combos(&self, deck: CardSet) -> Cow<'_, [Combo]> {
        let every = || {
            let hands = self.ranks.iter().fold(vec![CardSet::EMPTY], |hands, &rank| {
                let rank = Rank::ALL[usize::from(rank)];
                // Cards of one rank come in order, so that no hand comes twice.
                let longer = |&hand: &CardSet| {
                    let later = move |&card: &Card| CardSet::from(card).0 > hand.of_rank(rank).0;
                    deck.of_rank(rank).unordered().filter(later).map(move |card| hand | card.into())
                };
                hands.iter().flat_map(longer).collect()
            });
            hands.into_iter().map(|hand| (hand, 1.0)).collect()
        };
        self.combos.as_deref().map_or_else(every, Cow::Borrowed)
    }

    /// A bit for each of `ranks` that `hand` has in `suit`; for equal ranks, the first one's.
    pub fn slots(&self, hand: CardSet, suit: Suit) -> u64 {
        let held = hand.ranks_in(suit);
        let is_first = |slot: usize| slot == 0 || self.ranks[slot - 1] != self.ranks[slot];
        (0..self.ranks.len())
            .map(|slot| u64::from(held >> self.ranks[slot] & 1 == 1 && is_first(slot)) << slot)
            .sum()
    }
}

/// A class for each seat.
pub(super) struct Group<'a> {
    pub classes: Vec<&'a Class>,
    /// The group in which the two mirrored seats have each other's ranks, with those seats changed
    /// back. Its boards are the same, so it is counted along with this one.
    pub mirror: Option<Vec<&'a Class>>,
}

pub(super) struct Groups {
    by_seat: Vec<Vec<Class>>,
    mirrored: [usize; 2],
    in_deck: [usize; 13],
}

impl Groups {
    pub fn new(table: &Table) -> Self {
        let by_seat: Vec<Vec<Class>> =
            table.seats.iter().map(|seat| Class::of_seat(table, seat)).collect();
        let mut widest: Vec<usize> = (0..by_seat.len()).collect();
        widest.sort_by_key(|&seat| usize::MAX - by_seat[seat].len());
        Self {
            by_seat,
            mirrored: [widest[0], widest[1]],
            in_deck: Rank::ALL.map(|rank| table.deck.of_rank(rank).len()),
        }
    }

    /// The estimate of the work has already refused a number that would overflow.
    pub fn len(&self) -> u64 {
        self.by_seat.iter().map(|classes| classes.len() as u64).product()
    }

    pub fn mirrored_seats(&self) -> [usize; 2] {
        self.mirrored
    }

    /// A group, unless the deck lacks its ranks or its mirror image counts it.
    pub fn get(&self, mut index: u64) -> Option<Group<'_>> {
        let mut left = self.in_deck;
        let mut classes = Vec::with_capacity(self.by_seat.len());
        for choices in &self.by_seat {
            let class = &choices[(index % choices.len() as u64) as usize];
            index /= choices.len() as u64;
            for &rank in &class.ranks {
                left[usize::from(rank)] = left[usize::from(rank)].checked_sub(1)?;
            }
            classes.push(class);
        }
        let [a, b] = self.mirrored;
        let find = |seat: usize, like: &Class| {
            let choices = &self.by_seat[seat];
            choices
                .binary_search_by(|class| class.ranks.cmp(&like.ranks))
                .ok()
                .map(|at| &choices[at])
        };
        let mirror = match (find(b, classes[a]), find(a, classes[b])) {
            (Some(_), Some(_)) if classes[a].ranks > classes[b].ranks => return None,
            (Some(in_b), Some(in_a)) if classes[a].ranks < classes[b].ranks => {
                let mut mirror = classes.clone();
                (mirror[a], mirror[b]) = (in_b, in_a);
                Some(mirror)
            }
            _ => None,
        };
        Some(Group { classes, mirror })
    }
}

/// All that one suit's flushes depend on, within a group.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct SuitCase {
    /// The [`Class::slots`] of each seat in turn.
    pub slots: u64,
    /// The first suit that has the same ranks on the board, and in the deck.
    pub suit: Suit,
}

/// The suits in which a flush can still be made, each with the first suit that is like it.
pub(super) fn live_suits(table: &Table) -> Vec<(Suit, Suit)> {
    let looks = |suit: Suit| (table.board.ranks_in(suit), table.deck.ranks_in(suit));
    let live = Suit::ALL
        .into_iter()
        .filter(|&suit| table.board.of_suit(suit).len() + table.to_come() >= 3);
    live.map(|suit| {
        (suit, Suit::ALL.into_iter().find(|&other| looks(other) == looks(suit)).unwrap_or(suit))
    })
    .collect()
}

/// A hand, with its slots in each live suit already shifted to its seat's place.
struct Slotted {
    hand: CardSet,
    weight: f64,
    slots: [u64; 4],
}

/// The match-ups of one group.
#[derive(Default)]
pub(super) struct Matchups {
    pub all: Mass,
    /// How often each case occurs, counting every live suit of every match-up, in the order found.
    pub cases: Vec<(SuitCase, Mass)>,
    places: FxHashMap<SuitCase, usize>,
    suits: Vec<(Suit, Suit)>,
}

impl Matchups {
    pub fn collect(
        &mut self,
        table: &Table,
        classes: &[&Class],
        meter: &Meter<'_>,
    ) -> Result<(), Cancelled> {
        self.all = Mass::default();
        self.cases.clear();
        self.places.clear();
        self.suits = live_suits(table);
        let mut shift = 0;
        let slotted = |class: &&Class| {
            let place = shift;
            shift += class.ranks.len();
            let slots = |hand| {
                std::array::from_fn(|at| {
                    self.suits.get(at).map_or(0, |suit| class.slots(hand, suit.0) << place)
                })
            };
            class
                .combos(table.deck)
                .iter()
                .map(|&(hand, weight)| Slotted { hand, weight, slots: slots(hand) })
                .collect()
        };
        let seats: Vec<Vec<Slotted>> = classes.iter().map(slotted).collect();
        self.deal(&seats, &Slotted { hand: CardSet::EMPTY, weight: 1.0, slots: [0; 4] }, meter)
    }

    fn deal(
        &mut self,
        seats: &[Vec<Slotted>],
        dealt: &Slotted,
        meter: &Meter<'_>,
    ) -> Result<(), Cancelled> {
        let Some((seat, rest)) = seats.split_first() else { return Ok(()) };
        if rest.len() == 4 {
            // With many players, one group can take long enough to be worth cancelling.
            meter.advance(0)?;
        }
        for next in seat.iter().filter(|next| (next.hand & dealt.hand).is_empty()) {
            let slots = std::array::from_fn(|at| dealt.slots[at] | next.slots[at]);
            let dealt =
                Slotted { hand: dealt.hand | next.hand, weight: dealt.weight * next.weight, slots };
            if !rest.is_empty() {
                self.deal(rest, &dealt, meter)?;
                continue;
            }
            let mass = Mass { count: 1, weight: dealt.weight };
            self.all += mass;
            for (&(_, suit), slots) in self.suits.iter().zip(slots) {
                let case = SuitCase { slots, suit };
                let place = *self.places.entry(case).or_insert_with(|| {
                    self.cases.push((case, Mass::default()));
                    self.cases.len() - 1
                });
                self.cases[place].1 += mass;
            }
        }
        Ok(())
    }
}

//! Finds out quickly whether some ranges can be dealt together at all.

use rustc_hash::FxHashSet;

use super::table::{Combo, Seat};
use crate::CardSet;

/// The search gives the benefit of the doubt after this many dead ends. The engines then find
/// that there is no deal, if there is none.
const MAX_DEAD_ENDS: usize = 50_000;

/// Random seats take whatever is left, so they never stand in the way.
pub(super) fn is_dealable(seats: &[Seat]) -> bool {
    let mut ranges: Vec<&[Combo]> = seats.iter().filter_map(Seat::combos).collect();
    ranges.sort_by_key(|range| range.len());
    search(&ranges, CardSet::EMPTY, &mut FxHashSet::default())
}

fn search(ranges: &[&[Combo]], used: CardSet, dead_ends: &mut FxHashSet<CardSet>) -> bool {
    let Some((first, rest)) = ranges.split_first() else { return true };
    if dead_ends.len() >= MAX_DEAD_ENDS {
        return true;
    }
    // Every hand adds cards, so the cards used also tell how far the deal has got.
    if dead_ends.contains(&used) {
        return false;
    }
    let mut hands = first.iter().filter(|combo| (combo.0 & used).is_empty());
    let found =
        !is_crowded(ranges, used) && hands.any(|combo| search(rest, used | combo.0, dead_ends));
    if !found {
        dead_ends.insert(used);
    }
    found
}

/// Whether the narrowest few ranges plainly need more cards than they can reach: five players who
/// all need an ace, say. A search alone would try every kicker.
fn is_crowded(ranges: &[&[Combo]], used: CardSet) -> bool {
    let mut partners = [CardSet::EMPTY; 52];
    let mut reach = CardSet::EMPTY;
    (1..).zip(ranges).any(|(players, range)| {
        for &(hand, _) in range.iter().filter(|combo| (combo.0 & used).is_empty()) {
            reach = reach | hand;
            hand.unordered().for_each(|card| {
                partners[usize::from(card.index())] =
                    partners[usize::from(card.index())] | (hand - card.into())
            });
        }
        room_for_hands(&partners, reach) < players || has_small_cover(&partners, reach, players - 1)
    })
}

/// A hand's cards lie in one connected part of `cards`, so an odd card in a part is of no use.
fn room_for_hands(partners: &[CardSet; 52], mut cards: CardSet) -> usize {
    let mut room = 0;
    while let Some(card) = cards.unordered().next() {
        let (mut part, mut fresh) = (CardSet::EMPTY, CardSet::from(card));
        while !fresh.is_empty() {
            part = part | fresh;
            fresh = fresh
                .unordered()
                .fold(CardSet::EMPTY, |next, card| next | partners[usize::from(card.index())])
                - part;
        }
        (room, cards) = (room + part.len() / 2, cards - part);
    }
    room
}

/// Whether `size` cards, taken greedily, touch every hand. No more players than that can be dealt.
fn has_small_cover(partners: &[CardSet; 52], mut cards: CardSet, size: usize) -> bool {
    let touched =
        |card: crate::Card, cards: CardSet| (partners[usize::from(card.index())] & cards).len();
    for _ in 0..size {
        let busiest = cards.unordered().max_by_key(|&card| touched(card, cards));
        cards = cards - busiest.map(CardSet::from).unwrap_or_default();
    }
    cards.unordered().all(|card| touched(card, cards) == 0)
}

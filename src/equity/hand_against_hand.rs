//! The equity of one known hand against another, from the flop on, for a batch.
//!
//! There are at most 990 runouts, so the exact engine would spend most of its time setting up. This
//! allocates nothing, and plays one runout for each *class* of cards. Cards of one rank are a class
//! if their suits can make no flush, and any other card is a class by itself.
//!
//! With AhKh against QsQd on 2h 7h 9c 3s, only hearts can make a flush. The 5c, 5d and 5s are then one
//! class, which counts three times, and the 5h is another.

use super::{Holding, Method, Spot};
use crate::eval::hand_key::KeyedCards;
use crate::eval::tables::Tables;
use crate::{Card, CardSet, Rank, Suit};

/// Cards that end the hand alike: one of them, and how many there are.
type Class = (Card, u32);

/// The two exact equities. `None` if the spot is of another kind, or has a fault for the exact engine to name.
pub(super) fn equities(spot: &Spot) -> Option<[f64; 2]> {
    let &Spot { game, board, dead, method: Method::Exact, hole_cards: None, .. } = spot else {
        return None;
    };
    let &[Holding::Hand(a), Holding::Hand(b)] = &spot.players[..] else { return None };
    let deck = game.deck() - (a | b | board | dead);
    let is_dealt_once = deck.len() + 4 + board.len() + dead.len() == game.deck().len();
    let has_sizes = matches!((a.len(), b.len(), board.len()), (2, 2, 3..=5));
    if !(game.has_combos() && is_dealt_once && has_sizes) {
        return None;
    }

    let (hands, to_come) = ([a | board, b | board].map(KeyedCards::of), 5 - board.len());
    let can_flush = |&suit: &Suit| hands.iter().any(|it| it.key.suited(suit) + to_come >= 5);
    let flush_suits = Suit::ALL
        .into_iter()
        .filter(can_flush)
        .fold(CardSet::EMPTY, |all, it| all | deck.of_suit(it));
    let (other_suits, mut classes, mut count) =
        (deck - flush_suits, [(Card::ALL[0], 0); Card::ALL.len()], 0);
    let by_rank = Rank::ALL.into_iter().map(|rank| other_suits.of_rank(rank));
    for cards in by_rank.chain(flush_suits.unordered().map(CardSet::from)) {
        if let Some(card) = cards.unordered().next() {
            classes[count] = (card, cards.len() as u32);
            count += 1;
        }
    }

    let (tables, classes) = (game.tables(), &classes[..count]);
    // A runout is two cards of the turn's class, or one of it and one of a later class.
    let after_turn = |(at, &(turn, size)): (usize, &Class)| {
        let hands = hands.map(|hand| hand.with(turn));
        let second = other_suits.of_rank(turn.rank()).unordered().nth(1).filter(|_| size > 1);
        let same_class =
            second.map_or(0, |river| half_pots(tables, hands.map(|it| it.with(river))));
        same_class * size * (size - 1) / 2 + size * on_rivers(tables, hands, &classes[at + 1..])
    };
    let won = match to_come {
        0 => half_pots(tables, hands),
        1 => on_rivers(tables, hands, classes),
        _ => classes.iter().enumerate().map(after_turn).sum(),
    };
    let cards = deck.len() as u32;
    let runouts = [1, cards, cards * cards.saturating_sub(1) / 2][to_come];
    let all = 2 * runouts;
    (all > 0).then(|| [won, all - won].map(|it| f64::from(it) / f64::from(all)))
}

/// What the first of two whole hands takes: 2 for a win, and 1 for a tie.
#[inline(always)]
fn half_pots(tables: &Tables, [a, b]: [KeyedCards; 2]) -> u32 {
    let (a, b) = (tables.strength(a), tables.strength(b));
    u32::from(a > b) + u32::from(a >= b)
}

/// The sum of [`half_pots`] over some rivers.
fn on_rivers(tables: &Tables, [a, b]: [KeyedCards; 2], rivers: &[Class]) -> u32 {
    rivers.iter().map(|&(card, size)| size * half_pots(tables, [a.with(card), b.with(card)])).sum()
}

//! A plain ranking of five cards, written from the rules. It shares no code with the generator.

use riverrank::{Card, Category};

/// The category, then the face values that break ties.
pub type Plain = (Category, [u8; 5]);

/// Ranks five cards of a deck whose lowest face value is `lowest`.
pub fn rank_five(cards: &[Card], lowest: u8) -> Plain {
    let faces: [u8; 5] = std::array::from_fn(|at| cards[at].rank().index() + 2);
    let copies = |face: u8| faces.iter().filter(|&&other| other == face).count();
    let mut sorted = faces;
    sorted.sort_by_key(|&face| std::cmp::Reverse((copies(face), face)));
    if sorted == [14, lowest + 3, lowest + 2, lowest + 1, lowest] {
        sorted = [lowest + 3, lowest + 2, lowest + 1, lowest, lowest - 1];
    }
    let flush = cards.iter().all(|card| card.suit() == cards[0].suit());
    let straight = sorted.windows(2).all(|pair| pair[0] == pair[1] + 1);
    let category = match faces.iter().map(|&face| copies(face)).sum::<usize>() {
        17 => Category::FourOfAKind,
        13 => Category::FullHouse,
        11 => Category::ThreeOfAKind,
        9 => Category::TwoPair,
        7 => Category::Pair,
        _ if straight && flush => Category::StraightFlush,
        _ if flush => Category::Flush,
        _ if straight => Category::Straight,
        _ => Category::HighCard,
    };
    (category, sorted)
}

/// A key that sorts plain ranks under this order of categories, weakest first.
pub fn sort_key((category, faces): Plain, order: &[Category]) -> (usize, [u8; 5]) {
    (order.iter().position(|&other| other == category).unwrap(), faces)
}

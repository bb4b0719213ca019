//! The plain rules of poker: the best five cards of one pattern.

use super::keys::{CATEGORY_SHIFT, pack_ranks};
use super::rules::{Category, Rules};

const ACE: u8 = 12;

/// The category's place in the order, above the five ranks that break ties. Greater wins.
pub type Score = u32;

/// Scores `ranks`, highest first, as cards that are all of one suit.
pub fn flush(rules: &Rules, ranks: &[u8]) -> Score {
    match straight(rules, ranks) {
        Some(five) => score(rules, Category::StraightFlush, &five),
        None => score(rules, Category::Flush, &ranks[..5]),
    }
}

/// Scores `ranks`, highest first, as cards with no five of a suit.
pub fn non_flush(rules: &Rules, ranks: &[u8]) -> Score {
    let matched = by_matching_ranks(rules, ranks);
    match straight(rules, ranks) {
        Some(five) => matched.max(score(rules, Category::Straight, &five)),
        None => matched,
    }
}

/// The category and ranks of a score, as the library stores a class.
pub fn class(rules: &Rules, score: Score) -> u32 {
    let category = rules.order[(score >> CATEGORY_SHIFT) as usize];
    (category as u32) << CATEGORY_SHIFT | score & ((1 << CATEGORY_SHIFT) - 1)
}

fn score(rules: &Rules, category: Category, five: &[u8]) -> Score {
    let place = rules.order.iter().take_while(|&&weaker| weaker != category).count();
    (place as u32) << CATEGORY_SHIFT | pack_ranks(five)
}

fn straight(rules: &Rules, ranks: &[u8]) -> Option<[u8; 5]> {
    let held = ranks.iter().fold(0u16, |held, rank| held | 1 << rank);
    let tops = held & held << 1 & held << 2 & held << 3 & held << 4;
    if let Some(top) = tops.checked_ilog2() {
        return Some([0, 1, 2, 3, 4].map(|below| top as u8 - below));
    }
    let low = rules.lowest_rank;
    let wheel = 0b1111 << low | 1 << ACE;
    (held & wheel == wheel && rules.lowball.is_none()).then_some([
        low + 3,
        low + 2,
        low + 1,
        low,
        ACE,
    ])
}

/// Scores `ranks`, highest first, with no regard to straights.
pub fn by_matching_ranks(rules: &Rules, ranks: &[u8]) -> Score {
    let mut groups: Vec<&[u8]> = ranks.chunk_by(|a, b| a == b).collect();
    // The sort is stable, so the higher of two equal groups stays first.
    groups.sort_by_key(|group| 4 - group.len());
    let (category, from_first, from_second) = match (groups[0].len(), groups[1].len()) {
        (4, _) => (Category::FourOfAKind, 4, 0),
        (3, 2..) => (Category::FullHouse, 3, 2),
        (3, _) => (Category::ThreeOfAKind, 3, 0),
        (2, 2) => (Category::TwoPair, 2, 2),
        (2, _) => (Category::Pair, 2, 0),
        _ => (Category::HighCard, 1, 0),
    };
    let mut best = [&groups[0][..from_first], &groups[1][..from_second]].concat();
    let made = best.len();
    for rank in ranks {
        if !best[..made].contains(rank) {
            best.push(*rank);
        }
    }
    score(rules, category, &best[..5])
}

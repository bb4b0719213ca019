//! Lists every pattern of five, six and seven cards, and numbers their strengths.

use super::rules::Rules;
use super::score::{self, Score};

pub struct Pattern {
    /// Highest first.
    pub ranks: Vec<u8>,
    pub strength: u16,
}

/// All the patterns of one ranking. The arrays hold those of five, six and seven cards.
pub struct Ranked {
    pub unsuited: [Vec<Pattern>; 3],
    pub flushes: [Vec<Pattern>; 3],
    /// The category and ranks of each strength, weakest first.
    pub classes: Vec<u32>,
}

impl Ranked {
    pub fn new(rules: &Rules) -> Self {
        let list =
            |cards: usize, most_alike: usize| rank_lists(rules.lowest_rank, cards, most_alike);
        let mut scores: Vec<Score> = list(5, 4).iter().map(|r| score::unsuited(rules, r)).collect();
        scores.extend(list(5, 1).iter().map(|ranks| score::flush(rules, ranks)));
        scores.sort_unstable();

        let rank_all = |most_alike: usize, score: fn(&Rules, &[u8]) -> Score| {
            [5, 6, 7].map(|cards| {
                let rank = |ranks: Vec<u8>| {
                    let place = scores.binary_search(&score(rules, &ranks));
                    let strength = place.expect("the best five cards are a five-card pattern") + 1;
                    Pattern { ranks, strength: strength as u16 }
                };
                list(cards, most_alike).into_iter().map(rank).collect()
            })
        };
        Self {
            unsuited: rank_all(4, score::unsuited),
            flushes: rank_all(1, score::flush),
            classes: scores.iter().map(|&score| score::class(rules, score)).collect(),
        }
    }
}

/// Every list of `cards` ranks, highest first, with no rank more than `most_alike` times.
fn rank_lists(lowest: u8, cards: usize, most_alike: usize) -> Vec<Vec<u8>> {
    let mut lists: Vec<Vec<u8>> = vec![Vec::new()];
    for length in 0..cards {
        let mut longer = Vec::new();
        for list in &lists {
            for rank in lowest..=list.last().copied().unwrap_or(12) {
                if length < most_alike || list[length - most_alike] != rank {
                    longer.push([list.as_slice(), &[rank]].concat());
                }
            }
        }
        lists = longer;
    }
    lists
}

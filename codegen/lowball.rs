//! The plain rules of the games in which the lowest hand wins, and of hands of under five cards.

use std::cmp::Reverse;

use super::displace::{self, Displaced};
use super::keys::{self, FOUR_RANKS, NO_CARD, SUIT_PATTERNS, ace_low, multiset_number, pack_ranks};
use super::multisets::multisets;
use super::patterns::{Pattern, Ranked};
use super::rules::{Lowball, Rules, STANDARD};
use super::score::{self, Score};

/// Scores five cards as a high hand, so the least wins. It gives their class too.
fn score(lowball: Lowball, ranks: &[u8], is_flush: bool) -> (Score, u32) {
    let rules = Rules { lowball: Some(lowball), ..STANDARD };
    if lowball == Lowball::DeuceToSeven {
        let score =
            if is_flush { score::flush(&rules, ranks) } else { score::non_flush(&rules, ranks) };
        return (score, score);
    }
    let score = score::by_matching_ranks(&rules, &ace_low_first(ranks));
    let five = [16, 12, 8, 4, 0].map(|shift| ((score >> shift & 15) as u8 + 12) % 13);
    (score, score >> keys::CATEGORY_SHIFT << keys::CATEGORY_SHIFT | pack_ranks(&five))
}

/// The ranks' places with the ace low, highest first.
fn ace_low_first(ranks: &[u8]) -> Vec<u8> {
    let mut places: Vec<u8> = ranks.iter().copied().map(ace_low).collect();
    places.sort_unstable_by_key(|&place| Reverse(place));
    places
}

/// Razz or deuce-to-seven. They have hold'em's patterns, and so its perfect hash serves them too.
///
/// Six or seven ranks are worth the best that is left when one is dropped. Only five cards have
/// flush patterns, since a longer hand may do better with its other suits.
pub fn five_cards(lowball: Lowball, high: &Ranked, hash: &Displaced) -> (Ranked, Vec<u16>) {
    let flushes = if lowball == Lowball::DeuceToSeven { &high.flushes[0][..] } else { &[] };
    let mut scores: Vec<_> =
        high.non_flush[0].iter().map(|it| score(lowball, &it.ranks, false)).collect();
    scores.extend(flushes.iter().map(|it| score(lowball, &it.ranks, true)));
    scores.sort_unstable();
    let of_five = |ranks: &[u8], is_flush| {
        let better = scores.binary_search(&score(lowball, ranks, is_flush)).expect("it is listed");
        (scores.len() - better) as u16
    };
    let slot = |key: u32| keys::slot(key, hash.offsets[keys::row(key)]);
    let mut strengths = vec![0; hash.strengths.len()];
    let mut rank = |Pattern { ranks, .. }: &Pattern| {
        let key = displace::key(ranks);
        let without = |&rank: &u8| strengths[slot(key - keys::rank_key(rank))];
        let strength = if ranks.len() == 5 {
            of_five(ranks, false)
        } else {
            ranks.iter().map(without).fold(0, u16::max)
        };
        strengths[slot(key)] = strength;
        Pattern { ranks: ranks.clone(), strength }
    };
    let non_flush = high.non_flush.each_ref().map(|size| size.iter().map(&mut rank).collect());
    let flushes = flushes
        .iter()
        .map(|it| Pattern { ranks: it.ranks.clone(), strength: of_five(&it.ranks, true) });
    let classes = scores.iter().rev().map(|&(_, class)| class).collect();
    (Ranked { non_flush, flushes: [flushes.collect(), Vec::new(), Vec::new()], classes }, strengths)
}

pub struct Badugi {
    /// The strength of cards that all play, by a bit for each rank.
    pub by_ranks: Vec<u16>,
    /// The strength of any four cards, as `src/eval/badugi.rs` finds them.
    pub by_pattern: Vec<u16>,
    /// A class repeats its lowest rank, to make up five.
    pub classes: Vec<u32>,
}

pub fn badugi() -> Badugi {
    let mut hands: Vec<Vec<u8>> = (1..=4).flat_map(|size| multisets(size, 0, 1)).collect();
    hands.sort_by_cached_key(|ranks| (ranks.len(), Reverse(ace_low_first(ranks))));
    let (mut by_ranks, mut classes) = (vec![0; 1 << 13], Vec::new());
    for (strength, ranks) in (1..).zip(&mut hands) {
        by_ranks[ranks.iter().map(|rank| 1 << rank).sum::<usize>()] = strength;
        ranks.sort_by_key(|&rank| Reverse(ace_low(rank)));
        classes.push(pack_ranks(&[0, 1, 2, 3, 4].map(|at| ranks[at.min(ranks.len() - 1)])));
    }
    let (mut by_pattern, fours) = (vec![0; 15 * FOUR_RANKS], multisets(4, 0, 4));
    for pattern in 0..15 {
        let suits = SUIT_PATTERNS.iter().position(|&it| it == pattern).expect("it occurs") << 2;
        for ranks in &fours {
            let of_subset = |subset: usize| {
                let (mut held, mut suited) = (0usize, 0u8);
                for card in (0..4).filter(|card| subset >> card & 1 == 1) {
                    (held, suited) =
                        (held | 1 << ranks[card], suited | 1 << (suits >> (2 * card) & 3));
                }
                if held.count_ones().min(suited.count_ones()) == subset.count_ones() {
                    by_ranks[held]
                } else {
                    0
                }
            };
            by_pattern[usize::from(pattern) * FOUR_RANKS + multiset_number(ranks)] =
                (1..16).map(of_subset).fold(0, u16::max);
        }
    }
    Badugi { by_ranks, by_pattern, classes }
}

/// The high strengths of one to four cards, by the number of their ranks with [`NO_CARD`] for the rest.
pub fn partial_hands() -> Vec<u16> {
    let mut hands: Vec<Vec<u8>> = (1..=4).flat_map(|size| multisets(size, 0, 4)).collect();
    hands.sort_by_cached_key(|ranks| {
        let mut groups: Vec<_> =
            ranks.chunk_by(|a, b| a == b).map(|it| (it.len(), it[0])).collect();
        groups.sort_unstable_by_key(|&group| Reverse(group));
        let matched: Vec<usize> = groups.iter().map(|it| it.0).filter(|&size| size > 1).collect();
        (matched, groups)
    });
    let mut strengths = vec![0; hands.len()];
    for (strength, mut ranks) in (1..).zip(hands) {
        ranks.resize(4, NO_CARD);
        strengths[multiset_number(&ranks)] = strength;
    }
    strengths
}

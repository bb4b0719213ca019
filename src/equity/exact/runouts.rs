//! The ranks that a runout can have. They depend on no hand, so they are listed once.
//!
//! With suits ignored, a runout is a multiset of ranks, such as 7-7-K. Seen from one suit, it is a
//! set of suited ranks and a multiset of offsuit ones: 7h Kh 7c is {7, K} and 7.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::eval::{keys::rank_key, multisets::multisets, omaha::high};

/// A flush needs three of the board's cards, so at most this many are of other suits.
const MAX_OFFSUIT: usize = 2;

/// The number of masks that have a bit for each rank.
pub(super) const RANK_MASKS: usize = 1 << 13;

/// A multiset, as a smaller one plus `copies` cards of a higher rank: 7-K-K is 7 plus two kings.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub parent: u16,
    pub rank: u8,
    pub copies: u8,
}

/// The sets of suited ranks that leave room for a given number of offsuit cards.
pub(super) struct SuitedSets {
    /// A bit for each rank.
    pub masks: Vec<u16>,
    /// The index of the first of them among the sets of all sizes.
    pub start: usize,
    /// Every multiset of offsuit ranks that completes these sets.
    pub completions: Vec<Completion>,
}

pub(super) struct Completion {
    pub offsuit_ranks: Vec<u8>,
    /// For each suited set, the index of the multiset that it makes with these ranks.
    pub multisets: Vec<u16>,
}

pub(super) struct Runouts {
    /// Every multiset up to the full size, smallest first. The empty one is its own parent.
    pub nodes: Vec<Node>,
    /// The full-size multisets, which are the last of `nodes`.
    pub multisets: Vec<Vec<u8>>,
    /// If they are whole boards, the row of each in Omaha's table.
    pub omaha_rows: Vec<high::Row>,
    /// The evaluator's rank key of each.
    pub keys: Vec<u32>,
    /// For each full-size multiset, a bit for each rank that it has.
    pub ranks: Vec<u16>,
    /// By the number of offsuit cards.
    pub suited_sets: Vec<SuitedSets>,
    /// A suited set's index among the sets of all sizes, by its mask.
    pub set_indices: Vec<u16>,
}

impl Runouts {
    /// The runouts of `size` cards from `lowest_rank` up. They are listed on first use.
    pub fn get(size: usize, lowest_rank: u8) -> &'static Self {
        static CACHE: [[OnceLock<Runouts>; 6]; 13] = [const { [const { OnceLock::new() }; 6] }; 13];
        CACHE[usize::from(lowest_rank)][size].get_or_init(|| Self::new(size, lowest_rank))
    }

    fn new(size: usize, lowest_rank: u8) -> Self {
        let by_size: Vec<Vec<Vec<u8>>> =
            (0..=size).map(|size| multisets(size, lowest_rank, 4)).collect();
        let key = |ranks: &[u8]| ranks.iter().map(|&rank| rank_key(rank)).sum::<u32>();
        let node_of: FxHashMap<u32, u16> =
            by_size.iter().flatten().map(|ranks| key(ranks)).zip(0..).collect();
        let node = |ranks: &Vec<u8>| {
            let rank = ranks.last().copied().unwrap_or(0);
            let lower = ranks.partition_point(|&other| other < rank);
            Node {
                parent: node_of[&key(&ranks[..lower])],
                rank,
                copies: (ranks.len() - lower) as u8,
            }
        };
        let nodes: Vec<Node> = by_size.iter().flatten().map(node).collect();
        let keys: Vec<u32> = by_size[size].iter().map(|ranks| key(ranks)).collect();
        let first_full = (nodes.len() - keys.len()) as u16;

        let (mut set_indices, mut start) = (vec![0; RANK_MASKS], 0);
        let sets_with = |offsuit: usize| {
            let sets = multisets(size - offsuit, lowest_rank, 1);
            let masks: Vec<u16> =
                sets.iter().map(|ranks| ranks.iter().map(|rank| 1 << rank).sum()).collect();
            masks
                .iter()
                .zip(start..)
                .for_each(|(&mask, index)| set_indices[usize::from(mask)] = index as u16);
            let completion = |ranks: &Vec<u8>| {
                let multiset = |set: &Vec<u8>| node_of[&(key(set) + key(ranks))] - first_full;
                Completion {
                    offsuit_ranks: ranks.clone(),
                    multisets: sets.iter().map(multiset).collect(),
                }
            };
            let completions = by_size[offsuit].iter().map(completion).collect();
            start += masks.len();
            SuitedSets { start: start - masks.len(), masks, completions }
        };
        let suited_sets = (0..=size.min(MAX_OFFSUIT)).map(sets_with).collect();
        let ranks = by_size[size]
            .iter()
            .map(|ranks| ranks.iter().fold(0, |bits, rank| bits | 1 << rank))
            .collect();
        let boards = by_size[size].iter().filter(|_| size == 5);
        let omaha_rows = boards.map(|ranks| high::Row::of(ranks)).collect();
        Self {
            nodes,
            omaha_rows,
            multisets: by_size[size].clone(),
            keys,
            ranks,
            suited_sets,
            set_indices,
        }
    }

    pub fn set_count(&self) -> usize {
        self.suited_sets.iter().map(|sets| sets.masks.len()).sum()
    }
}

//! The rank multisets and rank sets that the rest of a board can have. They depend on no hand.

use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use crate::eval::{keys::rank_key, multisets::multisets};

/// A flush needs three of the board's cards, so at most this many are of other suits.
pub(super) const MAX_OTHERS: usize = 2;

/// A multiset, as a smaller one plus `copies` cards of a higher rank.
#[derive(Clone, Copy)]
pub(super) struct Node {
    pub parent: u16,
    pub rank: u8,
    pub copies: u8,
}

/// The sets of distinct ranks of one size, which are the cards of a flush suit.
pub(super) struct Sets {
    /// A bit for each rank.
    pub masks: Vec<u16>,
    /// The place of the first of them among the sets of all sizes.
    pub start: usize,
    /// Each multiset of ranks that can fill the board, and for each set the whole board's multiset.
    pub fillings: Vec<(Vec<u8>, Vec<u16>)>,
}

pub(super) struct Shape {
    /// Every multiset up to the full size, smallest first. The empty one is its own parent.
    pub nodes: Vec<Node>,
    /// The rank keys of the full-size multisets, which are the last of `nodes`.
    pub keys: Vec<u32>,
    /// A bit for each rank that they have.
    pub ranks: Vec<u16>,
    /// By the number of other cards that fill the board.
    pub sets: Vec<Sets>,
    /// A set's place, by its mask.
    pub places: Vec<u16>,
}

impl Shape {
    /// The shape of `size` cards from `lowest_rank` up. Each is made on first use.
    pub fn get(size: usize, lowest_rank: u8) -> &'static Self {
        static SHAPES: [[OnceLock<Shape>; 6]; 13] = [const { [const { OnceLock::new() }; 6] }; 13];
        SHAPES[usize::from(lowest_rank)][size].get_or_init(|| Self::new(size, lowest_rank))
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

        let (mut places, mut start) = (vec![0; 1 << 13], 0);
        let sets_with = |others: usize| {
            let sets = multisets(size - others, lowest_rank, 1);
            let masks: Vec<u16> =
                sets.iter().map(|ranks| ranks.iter().map(|rank| 1 << rank).sum()).collect();
            masks
                .iter()
                .zip(start..)
                .for_each(|(&mask, place)| places[usize::from(mask)] = place as u16);
            let filled = |filling: &[u8]| {
                sets.iter().map(|set| node_of[&(key(set) + key(filling))] - first_full).collect()
            };
            let fillings =
                by_size[others].iter().map(|filling| (filling.clone(), filled(filling))).collect();
            start += masks.len();
            Sets { start: start - masks.len(), masks, fillings }
        };
        let sets = (0..=size.min(MAX_OTHERS)).map(sets_with).collect();
        let ranks = by_size[size]
            .iter()
            .map(|ranks| ranks.iter().fold(0, |bits, rank| bits | 1 << rank))
            .collect();
        Self { nodes, keys, ranks, sets, places }
    }

    pub fn set_count(&self) -> usize {
        self.sets.iter().map(|sets| sets.masks.len()).sum()
    }
}

//! Omaha's tables: the best of a board's ten triples is chosen here, once.

use super::displace::{self, Displaced};
use super::keys::{self, LOW_RANKS, RANK_PAIRS};
use super::patterns::Ranked;
use super::rules::Usage;

/// For each five-card board's slot and each two hole ranks, the best strength without a flush,
/// as little-endian bytes. Ranks that would make five of a kind count for nothing.
pub fn unsuited(ranked: &Ranked, displaced: &Displaced, usage: Usage) -> Vec<u8> {
    let slot = |key: u32| keys::slot(key, displaced.offsets[keys::row(key)]);
    let boards = &ranked.unsuited[0];
    let mut rows =
        vec![
            [0u16; RANK_PAIRS];
            1 + boards.iter().map(|board| slot(displace::key(&board.ranks))).max().unwrap_or(0)
        ];
    let mut by_part = std::collections::BTreeMap::new();
    for board in boards {
        let row = &mut rows[slot(displace::key(&board.ranks))];
        for places in (0u32..32).filter(|places| places.count_ones() == usage.board) {
            let part: Vec<u8> =
                (0..5).filter(|at| places >> at & 1 == 1).map(|at| board.ranks[at]).collect();
            let strengths = by_part
                .entry(displace::key(&part))
                .or_insert_with(|| with_each_pair(&part, |key| displaced.strengths[slot(key)]));
            let mut pair = 0;
            while pair < RANK_PAIRS {
                if strengths[pair] > row[pair] {
                    row[pair] = strengths[pair];
                }
                pair += 1;
            }
        }
    }
    rows.as_flattened().iter().flat_map(|strength| strength.to_le_bytes()).collect()
}

fn with_each_pair(part: &[u8], strength: impl Fn(u32) -> u16) -> [u16; RANK_PAIRS] {
    let mut strengths = [0; RANK_PAIRS];
    for (high, low) in (0..13).flat_map(|high| (0..=high).map(move |low| (high, low))) {
        let five = [part, &[high, low]].concat();
        if five.iter().any(|&rank| rank != high) {
            strengths[keys::rank_pair(high, low)] = strength(displace::key(&five));
        }
    }
    strengths
}

/// For each set of low ranks on the board, and each in the hand, the best low or 0.
pub fn lows(usage: Usage) -> Vec<u8> {
    let mut lows = vec![0; 1 << 16];
    let parts = |size: u32| (0..256usize).filter(move |ranks| ranks.count_ones() == size);
    for (low, five) in (1..).zip(LOW_RANKS.map(usize::from)) {
        for hole in parts(usage.hole).filter(|hole| hole & !five == 0) {
            lows[(five ^ hole) << 8 | hole] = low;
        }
    }
    // More ranks on either side can do all that fewer can.
    for bit in (0..16).map(|bit| 1 << bit) {
        for ranks in (0..1 << 16).filter(|ranks| ranks & bit != 0) {
            lows[ranks] = lows[ranks].max(lows[ranks ^ bit]);
        }
    }
    lows
}

//! Omaha's tables: two hole ranks with three of the board's, and the lows.

use super::displace::{self, Displaced};
use super::keys::{
    self, LOW_RANKS, NO_CARD, OMAHA_ROW_BYTES, RANK_PAIRS, STRENGTH_BITS, multiset_number,
};
use super::multisets::multisets;

/// The table that `src/eval/omaha/high.rs` describes.
///
/// A turn or a river does as well as the best of the boards that are one card shorter.
pub fn non_flush(displaced: &Displaced) -> Vec<u8> {
    let number =
        |ranks: &[u8]| multiset_number(&[ranks, &[NO_CARD; 2][ranks.len() - 3..]].concat());
    let (mut best, pairs) =
        (vec![[0; RANK_PAIRS]; keys::multiset_term(4, NO_CARD + 1)], multisets(2, 0, 2));
    for flop in multisets(3, 0, 3) {
        best[number(&flop)] = with_each_pair(&flop, &pairs, displaced);
    }
    for board in (4..=5).flat_map(|size| multisets(size, 0, 4)) {
        let mut row = [0; RANK_PAIRS];
        for at in 0..board.len() {
            let shorter = &best[number(&[&board[..at], &board[at + 1..]].concat())];
            row = std::array::from_fn(|pair| row[pair].max(shorter[pair]));
        }
        best[number(&board)] = row;
    }
    let mut rows = vec![[0; OMAHA_ROW_BYTES]; best.len()];
    for (row, best) in rows.iter_mut().zip(best) {
        for (pair, strength) in best.into_iter().enumerate() {
            let bytes = (u32::from(strength) << (pair * STRENGTH_BITS % 8)).to_le_bytes();
            (0..3).for_each(|at| row[pair * STRENGTH_BITS / 8 + at] |= bytes[at]);
        }
    }
    rows.into_flattened()
}

/// The strengths without a flush. Five of a kind counts for nothing.
fn with_each_pair(triple: &[u8], pairs: &[Vec<u8>], displaced: &Displaced) -> [u16; RANK_PAIRS] {
    let mut strengths = [0; RANK_PAIRS];
    for pair in pairs.iter().filter(|pair| triple.iter().chain(*pair).any(|&rank| rank != pair[0]))
    {
        let key = displace::key(triple) + displace::key(pair);
        let slot = keys::slot(key, displaced.offsets[keys::row(key)]);
        strengths[keys::rank_pair(pair[0], pair[1])] = displaced.strengths[slot];
    }
    strengths
}

/// For each set of low ranks on the board, and each in the hand, the best low or 0.
pub fn lows() -> Vec<u8> {
    let mut lows = vec![0; 1 << 16];
    let parts = |size: u32| (0..256usize).filter(move |ranks| ranks.count_ones() == size);
    for (low, five) in (1..).zip(LOW_RANKS.map(usize::from)) {
        for hole in parts(2).filter(|hole| hole & !five == 0) {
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

//! The key and index functions. `build.rs` fills the tables through them, and the library reads
//! the tables through them.

/// Each weight is the smallest that keeps the sums of seven ranks, at most four alike, distinct.
pub const RANK_WEIGHTS: [u32; 13] =
    [0, 1, 5, 22, 98, 453, 2031, 8698, 22854, 83661, 262349, 636345, 1479181];

/// A weight is four digits of this base, so small that seven digits add up within a byte.
/// The low two digits count toward a hand's row, and the high two toward its column.
pub const BASE: u32 = 37;

/// Each card moves a hand this many rows on, so that no two sizes of hand share a row.
pub const ROWS_PER_SIZE: u32 = 1 << 13;

/// The rows that hands of five, six and seven cards can fall in.
pub const ROWS: usize = 3 * ROWS_PER_SIZE as usize;

/// What one card of `rank` adds to a key: the row above bit 16, and the column below.
#[inline(always)]
pub const fn rank_key(rank: u8) -> u32 {
    let weight = RANK_WEIGHTS[rank as usize];
    (weight % (BASE * BASE) + ROWS_PER_SIZE) << 16 | (weight / (BASE * BASE))
}

/// The row of a key of five to seven cards.
#[inline(always)]
pub const fn row(key: u32) -> usize {
    ((key >> 16) as usize).wrapping_sub(5 * ROWS_PER_SIZE as usize)
}

/// Where a key's strength is, given its row's offset.
#[inline(always)]
pub const fn slot(key: u32, offset: u32) -> usize {
    key.wrapping_add(offset) as usize
}

/// Packs ranks four bits each, the first one highest: the key of the `phf` maps.
pub fn pack_ranks(ranks: &[u8]) -> u32 {
    ranks.iter().fold(0, |packed, &rank| packed << 4 | u32::from(rank))
}

/// A class of hands holds its five packed ranks below this bit, and its category from it up.
pub const CATEGORY_SHIFT: u32 = 20;

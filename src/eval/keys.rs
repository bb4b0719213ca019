//! The perfect hash of a hand's ranks, by row displacement (Tarjan and Yao). `build.rs` fills the
//! tables through these functions, and the library reads them through the same ones.
//!
//! Each rank has a weight, chosen so that no two hands of one size have the same sum unless they have
//! the same ranks. Those sums run into the millions, so we picture them as a sparse matrix, and
//! `build.rs` slides each row along one array until it hits no other row. A card adds to both the row
//! and the column, which are the halves of one *rank key*:
//!
//! ```text
//! bit 31     29 28                   16 15                     0
//!     | cards  |  Σ weight % 37²       |  Σ weight / 37²        |
//!     |              row               |         column         |
//! ```
//!
//! The strength is then `strengths[key + offsets[row]]`. For example, 8-5-4-3-2 has the weights 2031,
//! 22, 5, 1 and 0. As 2031 is 1 × 37² + 662, its row is 5 × 8192 + 690 and its column is 1.
//! `offsets` starts at the rows of five cards, so that row's is `offsets[690]`. An offset also
//! takes the row back out of the key, as the sum wraps.

/// Each weight is the smallest that keeps the sums of seven ranks, at most four alike, distinct.
pub const RANK_WEIGHTS: [u32; 13] =
    [0, 1, 5, 22, 98, 453, 2031, 8698, 22854, 83661, 262349, 636345, 1479181];

/// A weight is four digits of this base. The low two count toward a hand's row, and the high two
/// toward its column. The base keeps a hand's sum of low parts below `ROWS_PER_SIZE`, and a sum of
/// seven digits within a byte.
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

/// What the rank at this place of a sorted list adds to the list's number, in the combinatorial
/// number system: C(rank + place, place + 1). The lists of each length are numbered without a gap.
pub const fn multiset_term(place: usize, rank: u8) -> usize {
    let (mut term, mut factor) = (1, 0);
    while factor <= place {
        term = term * (rank as usize + factor) / (factor + 1);
        factor += 1;
    }
    term
}

/// The number of a list of ranks, lowest first.
pub fn multiset_number(sorted: &[u8]) -> usize {
    sorted.iter().enumerate().map(|(place, &rank)| multiset_term(place, rank)).sum()
}

/// A rank's place in the order that starts with the ace.
pub const fn ace_low(rank: u8) -> u8 {
    (rank + 1) % 13
}

/// The lists of four ranks.
pub const FOUR_RANKS: usize = multiset_term(3, 13);

/// Badugi cares only which of four cards share a suit, and they can do so in 15 ways. This numbers
/// those, by two bits for each later card: its suit's number XOR the first card's.
pub const SUIT_PATTERNS: [u8; 64] = {
    let (mut numbers, mut seen, mut found, mut suits) = ([0; 64], [0; 64], 0, 0);
    while suits < 64 {
        let (b, c, d) = (suits & 3, suits >> 2 & 3, suits >> 4);
        let with_first = (b == 0) as usize | ((c == 0) as usize) << 1 | ((d == 0) as usize) << 2;
        let pairs = with_first
            | ((b == c) as usize) << 3
            | ((b == d) as usize) << 4
            | ((c == d) as usize) << 5;
        if seen[pairs] == 0 {
            found += 1;
            seen[pairs] = found;
        }
        numbers[suits] = seen[pairs] - 1;
        suits += 1;
    }
    numbers
};

/// Packs ranks four bits each, the first one highest: the key of the `phf` maps.
pub fn pack_ranks(ranks: &[u8]) -> u32 {
    ranks.iter().fold(0, |packed, &rank| packed << 4 | u32::from(rank))
}

/// A class of hands holds its five packed ranks below this bit, and its category from it up.
pub const CATEGORY_SHIFT: u32 = 20;

/// The number of ways to hold two ranks, alike or not.
pub const RANK_PAIRS: usize = 13 * 14 / 2;

/// In the tables of Omaha and of partial hands, the rank that stands for a missing card.
pub const NO_CARD: u8 = 13;

/// Omaha's table packs a strength into this many bits, for each pair of ranks in a row.
pub const STRENGTH_BITS: usize = 13;

/// A row ends with room to read its last strength as four bytes.
pub const OMAHA_ROW_BYTES: usize = (RANK_PAIRS - 1) * STRENGTH_BITS / 8 + 4;

/// The place of two ranks, given in either order.
#[inline(always)]
pub const fn rank_pair(a: u8, b: u8) -> usize {
    let (high, low) = if a > b { (a as usize, b as usize) } else { (b as usize, a as usize) };
    high * (high + 1) / 2 + low
}

/// The ranks of each low, worst first, with a bit for each from the ace up to the eight. Lows
/// compare by their highest card first, just as these numbers do.
pub const LOW_RANKS: [u8; 56] = {
    let (mut lows, mut found, mut ranks) = ([0; 56], 0, u8::MAX);
    while found < 56 {
        if ranks.count_ones() == 5 {
            lows[found] = ranks;
            found += 1;
        }
        ranks -= 1;
    }
    lows
};

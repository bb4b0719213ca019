//! Hands as columns: vector `c` holds card `c` of every hand, a byte each. One instruction then
//! takes the same step for 16, 32 or 64 hands.

use crate::Card;
use crate::cpu::{MAX_BYTES, Simd};

/// Transposes hands of `N` cards, at most eight, into columns.
#[derive(Clone, Copy)]
pub(crate) struct Transposer<S: Simd, const N: usize> {
    simd: S,
    /// Shuffles that put the like-numbered cards of two hands side by side. The second is for a
    /// load that ends with those hands, since one that starts with them may run past the block.
    pairings: [S::Vector; 2],
}

impl<S: Simd, const N: usize> Transposer<S, N> {
    #[inline(always)]
    pub fn new(simd: S) -> Self {
        let pairing = |skip: usize| {
            core::array::from_fn(|at| (skip + at % 2 * N + (at / 2).min(N - 1)) as u8)
        };
        // Known shuffles would be "optimised" into twice as many.
        let [first, last] = core::hint::black_box([pairing(0), pairing(16 - 2 * N)]);
        Self { simd, pairings: [simd.broadcast(first), simd.broadcast(last)] }
    }

    /// The columns of the first `S::BYTES` hands. Each lane gets sixteen of them.
    #[inline(always)]
    pub fn columns(self, hands: &[[Card; N]]) -> [S::Vector; N] {
        self.columns_of_numbers(Card::indices(hands.as_flattened()))
    }

    /// The same, for hands that are one after another as bytes.
    #[inline(always)]
    pub fn columns_of_numbers(self, numbers: &[u8]) -> [S::Vector; N] {
        let (simd, cards) = (self.simd, &numbers[..S::BYTES * N]);
        if let Some(columns) = simd.transpose(cards) {
            return columns;
        }
        let mut rows = [simd.splat(0); 8];
        for (row, vector) in rows.iter_mut().enumerate() {
            let is_last = 2 * row * N + 16 > 16 * N;
            let start = if is_last { 2 * (row + 1) * N - 16 } else { 2 * row * N };
            let two_hands = simd.load(|lane| lane_at(cards, 16 * N * lane + start));
            *vector = simd.shuffle(two_hands, self.pairings[usize::from(is_last)]);
        }
        // Each lane is now an 8 × 8 matrix of pairs of bytes, which three perfect shuffles transpose.
        for _ in 0..3 {
            let before = rows;
            for row in 0..4 {
                [rows[2 * row], rows[2 * row + 1]] = simd.zip_pairs(before[row], before[row + 4]);
            }
        }
        let mut columns = [rows[0]; N];
        columns.copy_from_slice(&rows[..N]);
        columns
    }
}

/// The 16 bytes from `start` on.
#[inline(always)]
pub(crate) fn lane_at(bytes: &[u8], start: usize) -> &[u8; 16] {
    bytes[start..].first_chunk().expect("a block is whole lanes")
}

/// Sorts each hand's cards, lowest first, with the smallest known sorting network.
#[inline(always)]
pub(crate) fn sort<S: Simd, const N: usize>(simd: S, columns: &mut [S::Vector; N]) {
    let columns = columns.as_mut_slice();
    macro_rules! network {
        ($($low:literal $high:literal),*) => {{$(
            (columns[$low], columns[$high]) =
                (simd.min(columns[$low], columns[$high]), simd.max(columns[$low], columns[$high]));
        )*}};
    }
    match N {
        3 => network!(0 2, 0 1, 1 2),
        4 => network!(0 2, 1 3, 0 1, 2 3, 1 2),
        5 => network!(0 3, 1 4, 0 2, 1 3, 0 1, 2 4, 1 2, 3 4, 2 3),
        6 => network!(0 5, 1 3, 2 4, 1 2, 3 4, 0 3, 2 5, 0 1, 2 3, 4 5, 1 2, 3 4),
        7 => {
            network!(0 6, 2 3, 4 5, 0 2, 1 4, 3 6, 0 1, 2 5, 3 4, 1 2, 4 6, 2 3, 4 5, 1 2, 3 4, 5 6)
        }
        _ => unreachable!("hands and boards have 3 to 7 cards"),
    }
}

/// 255 for each sorted hand that repeats a card, which is now next to its twin.
#[inline(always)]
pub(crate) fn repeats<S: Simd>(simd: S, sorted: &[S::Vector]) -> S::Vector {
    let mut repeats = simd.splat(0);
    for at in 1..sorted.len() {
        repeats = simd.or(repeats, simd.equal(sorted[at - 1], sorted[at]));
    }
    repeats
}

/// A top bit for each sorted hand that repeats a card, or has a number that is no card's.
#[inline(always)]
pub(crate) fn bad_hands<S: Simd>(simd: S, sorted: &[S::Vector]) -> S::Vector {
    // A number above 51 has its top bit set, or gets it from this sum.
    let highest = sorted[sorted.len() - 1];
    simd.or(repeats(simd, sorted), simd.or(highest, simd.add(highest, simd.splat(128 - 52))))
}

/// Counts each hand's suits, in half a byte each: clubs and diamonds in the first vector, and hearts
/// and spades in the second. A count's top bit, 0x08 or 0x80, is set if it reaches `enough`.
#[inline(always)]
pub(crate) fn suit_counts<S: Simd>(simd: S, columns: &[S::Vector], enough: u8) -> [S::Vector; 2] {
    // By a card's low four bits, which end in its suit.
    const STEPS: [[u8; 16]; 2] = [
        [1, 16, 0, 0, 1, 16, 0, 0, 1, 16, 0, 0, 1, 16, 0, 0],
        [0, 0, 1, 16, 0, 0, 1, 16, 0, 0, 1, 16, 0, 0, 1, 16],
    ];
    let mut counts = [simd.splat((8 - enough) * 0x11); 2];
    for (count, steps) in counts.iter_mut().zip(STEPS) {
        for &cards in columns {
            *count = simd.add(*count, simd.shuffle_low_bits(simd.broadcast(steps), cards));
        }
    }
    counts
}

/// A bit for each hand in which either half of the byte has its top bit set.
#[inline(always)]
pub(crate) fn reached<S: Simd>(simd: S, counts: S::Vector) -> u64 {
    // Adding 0x78 carries bit 3 up to bit 7.
    let low_half = simd.add(simd.and(counts, simd.splat(0x08)), simd.splat(0x78));
    simd.top_bits(simd.or(counts, low_half))
}

/// A 16-bit number for each hand of a block, as [`Simd::zip_bytes`] leaves them.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Numbers([[u16; MAX_BYTES / 2]; 2]);

impl Default for Numbers {
    fn default() -> Self {
        Self([[0; MAX_BYTES / 2]; 2])
    }
}

impl Numbers {
    #[inline(always)]
    pub fn set<S: Simd>(&mut self, simd: S, [first, second]: [S::Vector; 2]) {
        simd.store(first, &mut self.0[0]);
        simd.store(second, &mut self.0[1]);
    }

    /// In the order of the hands.
    #[inline(always)]
    pub fn in_order(&self) -> [u16; MAX_BYTES] {
        let mut numbers = [0; MAX_BYTES];
        for (at, eight) in numbers.chunks_exact_mut(8).enumerate() {
            eight.copy_from_slice(&self.0[at % 2][at / 2 * 8..][..8]);
        }
        numbers
    }

    #[inline(always)]
    pub fn get(&self, hand: usize) -> usize {
        // SAFETY: the pointer comes from a reference. A volatile read stays one scalar load, where
        // the compiler would otherwise take a vector apart, at twice the cost.
        unsafe { core::ptr::read_volatile(&self.0[hand / 8 % 2][hand / 16 * 8 + hand % 8]) }.into()
    }
}

/// A 16-bit number for each rank, split into bytes for [`Simd::by_rank`].
#[derive(Clone, Copy)]
pub(crate) struct WideTable {
    pub low: [u8; 16],
    pub high: [u8; 16],
}

impl WideTable {
    pub const fn new(numbers: [u16; 16]) -> Self {
        let (mut table, mut at) = (Self { low: [0; 16], high: [0; 16] }, 0);
        while at < 16 {
            [table.low[at], table.high[at]] = numbers[at].to_le_bytes();
            at += 1;
        }
        table
    }

    #[inline(always)]
    pub(crate) fn by_rank<S: Simd>(&self, simd: S, cards: S::Vector) -> [S::Vector; 2] {
        simd.zip_bytes(simd.by_rank(self.low, cards), simd.by_rank(self.high, cards))
    }
}

#[inline(always)]
pub(crate) fn add_wide<S: Simd>(simd: S, a: [S::Vector; 2], b: [S::Vector; 2]) -> [S::Vector; 2] {
    [simd.add_pairs(a[0], b[0]), simd.add_pairs(a[1], b[1])]
}

/// Each card's bit in a [`CardSet`](crate::CardSet). Any byte has an entry, so none needs a check.
pub(crate) static BITS: [u64; 256] = {
    let (mut bits, mut card) = ([0; 256], 0);
    while card < 52 {
        bits[card] = 1 << (card % 4 * 16 + card / 4);
        card += 1;
    }
    bits
};

/// Hands are ranked in chunks of this many, and a chunk's flushes fixed while it is in the cache.
pub(crate) const CHUNK: usize = 1024;

/// The places in a chunk of the hands that have a flush.
pub(crate) struct FlushList {
    places: [u16; CHUNK + MAX_BYTES],
    count: usize,
}

impl FlushList {
    pub const EMPTY: Self = Self { places: [0; CHUNK + MAX_BYTES], count: 0 };

    /// Adds the hands of a block that starts at `first`, given a bit for each.
    #[inline(always)]
    pub fn add<S: Simd>(&mut self, first: usize, mut hands: u64) {
        let mut at = self.count;
        self.count += hands.count_ones() as usize;
        // Writes a few places whether or not they are needed, since more are rare enough to predict.
        let few = 2 + S::BYTES / 16;
        loop {
            for place in &mut self.places[at..at + few] {
                *place = first as u16 + hands.trailing_zeros() as u16;
                hands &= hands.wrapping_sub(1);
            }
            if hands == 0 {
                return;
            }
            at += few;
        }
    }

    #[inline(always)]
    pub fn take(&mut self) -> impl Iterator<Item = usize> {
        self.places[..core::mem::take(&mut self.count)].iter().map(|&place| place.into())
    }
}

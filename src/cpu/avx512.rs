//! AVX-512, with or without the byte permutations of VBMI, which came with Intel's Ice Lake and AMD's
//! Zen 4.

use core::arch::x86_64::*;
use core::array::from_fn;

use super::avx2::Avx2;
use super::simd::{MAX_BYTES, Simd, intrinsics};

/// Proof that the CPU has AVX-512, and so AVX2 too. With `VBMI`, it proves that as well.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Avx512<const VBMI: bool>(Avx2);

impl<const VBMI: bool> Avx512<VBMI> {
    #[inline]
    pub fn detect() -> Option<Self> {
        cpufeatures::new!(base, "avx512f", "avx512bw", "avx512dq", "avx512vl");
        cpufeatures::new!(vbmi, "avx512vbmi");
        Avx2::detect().filter(|_| base::get() && (!VBMI || vbmi::get())).map(Self)
    }

    /// Runs `work`, compiled for these instructions.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512f,avx512bw,avx512dq,avx512vl")]
        fn base<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        #[target_feature(enable = "avx2,bmi1,bmi2,popcnt,avx512f,avx512bw,avx512dq,avx512vl")]
        #[target_feature(enable = "avx512vbmi")]
        fn with_vbmi<T>(work: impl FnOnce() -> T) -> T {
            work()
        }
        // SAFETY: each needs the features that `detect`, the only source of `self`, found.
        unsafe { if VBMI { with_vbmi(work) } else { base(work) } }
    }

    #[inline(always)]
    pub fn avx2(self) -> Avx2 {
        self.0
    }

    #[inline(always)]
    pub fn without_vbmi(self) -> Avx512<false> {
        Avx512(self.0)
    }

    #[inline(always)]
    fn vector(self, bytes: &[u8; 64]) -> __m512i {
        // SAFETY: `self` proves AVX-512, and this reads `bytes`, at any alignment.
        unsafe { _mm512_loadu_si512(bytes.as_ptr().cast()) }
    }

    /// As `shuffle`, with all 64 bytes as the table.
    #[inline(always)]
    fn permute(self, table: __m512i, indices: __m512i) -> __m512i {
        assert!(VBMI);
        // SAFETY: `self` proves VBMI.
        unsafe { _mm512_permutexvar_epi8(indices, table) }
    }

    intrinsics! {
        // As `zip_bytes`, for the eighths of whole vectors.
        fn zip_eighths(a, b) -> [__m512i; 2] {
            [
                _mm512_permutex2var_epi64(a, _mm512_setr_epi64(0, 8, 1, 9, 2, 10, 3, 11), b),
                _mm512_permutex2var_epi64(a, _mm512_setr_epi64(4, 12, 5, 13, 6, 14, 7, 15), b),
            ]
        }
    }
}

impl<const VBMI: bool> Simd for Avx512<VBMI> {
    type Vector = __m512i;

    const BYTES: usize = 64;

    #[inline(always)]
    fn load<'a>(self, lane: impl Fn(usize) -> &'a [u8; 16]) -> __m512i {
        let (low, high) = (self.0.load(&lane), self.0.load(|at| lane(at + 2)));
        // SAFETY: `self` proves AVX-512.
        unsafe { _mm512_inserti64x4::<1>(_mm512_castsi256_si512(low), high) }
    }

    #[inline(always)]
    fn store(self, vector: __m512i, out: &mut [u16; MAX_BYTES / 2]) {
        // SAFETY: `self` proves AVX-512, and `out` has room for a vector, at any alignment.
        unsafe { _mm512_storeu_si512(out.as_mut_ptr().cast(), vector) }
    }

    #[inline(always)]
    fn broadcast(self, lane: [u8; 16]) -> __m512i {
        // SAFETY: `self` proves AVX-512, and this reads `lane`, at any alignment.
        unsafe { _mm512_broadcast_i32x4(_mm_loadu_si128(lane.as_ptr().cast())) }
    }

    #[inline(always)]
    fn shuffle_low_bits(self, table: __m512i, indices: __m512i) -> __m512i {
        self.shuffle(table, indices)
    }

    #[inline(always)]
    fn by_rank(self, table: [u8; 16], cards: __m512i) -> __m512i {
        if !VBMI {
            return self.shuffle(self.broadcast(table), self.quarter(cards));
        }
        let by_card = self.shuffle(self.broadcast(table), self.vector(&from_fn(|at| at as u8 / 4)));
        self.permute(by_card, cards)
    }

    #[inline(always)]
    fn look_up(self, table: &[[u8; 16]; 4], indices: __m512i) -> __m512i {
        if !VBMI {
            return self.look_up_by_quarters(table, indices);
        }
        self.permute(self.load(|lane| &table[lane]), indices)
    }

    #[inline(always)]
    fn long_table(self, table: &[u8; 96]) -> [__m512i; 6] {
        if !VBMI {
            return self.long_table_by_steps(table);
        }
        let mut halves = [self.load(|lane| &table.as_chunks().0[lane]); 6];
        halves[1] = self.load(|lane| &table.as_chunks().0[4 + lane % 2]);
        halves
    }

    #[inline(always)]
    fn look_up_long(self, table: &[__m512i; 6], indices: __m512i) -> __m512i {
        if !VBMI {
            return self.look_up_by_steps(table, indices);
        }
        // SAFETY: `self` proves VBMI.
        unsafe { _mm512_permutex2var_epi8(table[0], indices, table[1]) }
    }

    /// Each row takes eight records, and puts their like-numbered bytes side by side. The rows are
    /// then an 8 × 8 matrix of eighths, which three perfect shuffles transpose.
    #[inline(always)]
    fn transpose<const N: usize>(self, records: &[u8]) -> Option<[__m512i; N]> {
        if !VBMI {
            return None;
        }
        let mut rows = [self.splat(0); 8];
        for (row, vector) in rows.iter_mut().enumerate() {
            // The last loads start early, so as not to run past the records.
            let start = (8 * N * row).min(64 * N - 64);
            let skip = 8 * N * row - start;
            // Eighth `b` of the row takes byte `b` of each record. With N = 7, the order starts
            // 0, 7, 14 … 49, 1, 8, 15 …, and the spare last eighth repeats the one before.
            let order = from_fn(|at| (skip + at % 8 * N + (at / 8).min(N - 1)) as u8);
            *vector =
                self.permute(self.vector(records[start..].first_chunk()?), self.vector(&order));
        }
        for _ in 0..3 {
            let before = rows;
            for row in 0..4 {
                [rows[2 * row], rows[2 * row + 1]] = self.zip_eighths(before[row], before[row + 4]);
            }
        }
        rows.first_chunk().copied()
    }

    #[inline(always)]
    unsafe fn gather(self, table: &[u8], offsets: &mut [u32; MAX_BYTES]) {
        if !self.0.has_fast_gather() {
            // SAFETY: the caller vouches for the offsets.
            return unsafe { self.gather_one_by_one(table, offsets) };
        }
        for sixteen in offsets.as_chunks_mut::<16>().0 {
            // SAFETY: `self` proves AVX-512, the caller vouches for the offsets, and `sixteen` is the
            // size of a vector.
            unsafe {
                let offsets = _mm512_loadu_si512(sixteen.as_ptr().cast());
                let words = _mm512_i32gather_epi32::<1>(offsets, table.as_ptr().cast());
                _mm512_storeu_si512(sixteen.as_mut_ptr().cast(), words);
            }
        }
    }

    #[inline(always)]
    fn prefetch(self, address: *const u8) {
        self.0.prefetch(address);
    }

    intrinsics! {
        fn top_bits(a) -> u64 { _mm512_movepi8_mask(a) }
        fn quarter(a) -> __m512i { _mm512_and_si512(_mm512_srli_epi16::<2>(a), _mm512_set1_epi8(15)) }
        fn shuffle(table, indices) -> __m512i { _mm512_shuffle_epi8(table, indices) }
        fn zip_bytes(a, b) -> [__m512i; 2] { [_mm512_unpacklo_epi8(a, b), _mm512_unpackhi_epi8(a, b)] }
        fn zip_pairs(a, b) -> [__m512i; 2] { [_mm512_unpacklo_epi16(a, b), _mm512_unpackhi_epi16(a, b)] }
        fn min(a, b) -> __m512i { _mm512_min_epu8(a, b) }
        fn max(a, b) -> __m512i { _mm512_max_epu8(a, b) }
        fn and(a, b) -> __m512i { _mm512_and_si512(a, b) }
        fn or(a, b) -> __m512i { _mm512_or_si512(a, b) }
        fn equal(a, b) -> __m512i { _mm512_movm_epi8(_mm512_cmpeq_epi8_mask(a, b)) }
        fn add(a, b) -> __m512i { _mm512_add_epi8(a, b) }
        fn add_pairs(a, b) -> __m512i { _mm512_add_epi16(a, b) }
    }
}

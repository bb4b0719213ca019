//! Sixteen floats in two AVX2 registers, or in one of AVX-512.

use core::arch::x86_64::*;
use core::mem::transmute;
use core::ops::{Add, Div, Mul, Sub};

use super::avx2::Avx2;
use super::lanes::{Arithmetic, Floats, Halves, Lanes, Source};

/// Implements [`Floats`] on a vector that is an array of registers. Each `$name` is the intrinsic
/// or the code for one register.
macro_rules! floats {
    (
        $proof:ty, $vector:ident([$register:ty; $count:literal]),
        add: $add:ident, sub: $sub:ident, mul: $mul:ident, div: $div:ident, max: $max:ident,
        zip: [$zip_low:ident, $zip_high:ident],
        is_less: |$a:ident, $b:ident| $is_less:expr,
        join: |$quarters:ident| $join:expr,
        is_zero: |$all:ident| $is_zero:expr,
        widen: |$halves:ident, $up:ident| $widen:expr,
        narrow: |$wide:ident, $down:ident, $dither:ident| $narrow:expr,
    ) => {
        /// Only the proof of its instruction set makes one, so it is such a proof too.
        #[derive(Clone, Copy)]
        pub(crate) struct $vector([$register; $count]);

        impl Arithmetic for $vector {}
        floats!(@operators $vector: Add add $add, Sub sub $sub, Mul mul $mul, Div div $div);

        impl Floats for $proof {
            type Vector = $vector;

            #[inline(always)]
            fn vector(self, lanes: Lanes) -> $vector {
                // SAFETY: both types are sixteen floats.
                $vector(unsafe { transmute::<Lanes, [$register; $count]>(lanes) })
            }

            #[inline(always)]
            fn lanes(self, vector: $vector) -> Lanes {
                // SAFETY: both types are sixteen floats.
                unsafe { transmute::<[$register; $count], Lanes>(vector.0) }
            }

            #[inline(always)]
            fn larger(self, a: $vector, b: $vector) -> $vector {
                floats!(@each a, b, $max(a, b))
            }

            #[inline(always)]
            fn is_less(self, $a: $vector, $b: $vector) -> $vector {
                floats!(@each $a, $b, $is_less)
            }

            #[inline(always)]
            fn is_zero(self, $vector($all): $vector) -> bool {
                // SAFETY: `self` proves the instruction set.
                unsafe { $is_zero }
            }

            /// The loads bring rows `r`, `r + 4`, `r + 8` and `r + 12` into one vector. Two perfect
            /// shuffles then transpose each 4 × 4 block.
            #[inline(always)]
            fn columns<'a>(self, row: impl Fn(usize) -> Source<'a>, quarter: usize) -> [$vector; 4] {
                let mut vectors = [self.all(0.0); 4];
                for (first, vector) in vectors.iter_mut().enumerate() {
                    let part = |at: usize| row(first + at).quarter(quarter);
                    // SAFETY: `self` proves the instruction set, and both types are four times four floats.
                    *vector = $vector(unsafe {
                        let $quarters = transmute::<[[f32; 4]; 4], [__m128; 4]>([part(0), part(4), part(8), part(12)]);
                        $join
                    });
                }
                for _ in 0..2 {
                    let [a, b, c, d] = vectors;
                    vectors = [
                        floats!(@each a, c, $zip_low(a, c)),
                        floats!(@each a, c, $zip_high(a, c)),
                        floats!(@each b, d, $zip_low(b, d)),
                        floats!(@each b, d, $zip_high(b, d)),
                    ];
                }
                vectors
            }

            #[inline(always)]
            fn widen(self, $halves: Halves, $up: u32) -> $vector {
                // SAFETY: `self` proves the instruction set, and `Halves` is 32 plain bytes.
                $vector(unsafe { $widen })
            }

            #[inline(always)]
            fn narrow(self, $vector($wide): $vector, $down: u32, $dither: u32) -> Halves {
                // SAFETY: `self` proves the instruction set, and any 32 bytes are valid `Halves`.
                unsafe { transmute::<__m256i, Halves>($narrow) }
            }
        }
    };
    (@operators $vector:ident: $($name:ident $method:ident $intrinsic:ident),*) => {$(
        impl $name for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                let own = self;
                floats!(@each own, other, $intrinsic(own, other))
            }
        }
    )*};
    (@each $a:ident, $b:ident, $register:expr) => {{
        let mut result = $a;
        for at in 0..result.0.len() {
            let ($a, $b) = ($a.0[at], $b.0[at]);
            // SAFETY: the vectors prove the instruction set.
            result.0[at] = unsafe { $register };
        }
        result
    }};
}

floats! {
    Avx2, TwoRegisters([__m256; 2]),
    add: _mm256_add_ps, sub: _mm256_sub_ps, mul: _mm256_mul_ps, div: _mm256_div_ps, max: _mm256_max_ps,
    zip: [_mm256_unpacklo_ps, _mm256_unpackhi_ps],
    is_less: |a, b| _mm256_and_ps(_mm256_cmp_ps::<_CMP_LT_OQ>(a, b), _mm256_set1_ps(1.0)),
    join: |parts| [_mm256_set_m128(parts[1], parts[0]), _mm256_set_m128(parts[3], parts[2])],
    is_zero: |all| {
        let bits = _mm256_castps_si256(_mm256_or_ps(all[0], all[1]));
        _mm256_testz_si256(bits, bits) == 1
    },
    widen: |halves, shift| {
        let mut wide = [_mm256_set1_ps(2.0); 2];
        for (wide, half) in wide.iter_mut().zip(transmute::<Halves, [__m128i; 2]>(halves)) {
            let bits = _mm256_sllv_epi32(_mm256_cvtepu16_epi32(half), _mm256_set1_epi32(shift as i32));
            *wide = _mm256_or_ps(*wide, _mm256_castsi256_ps(bits));
        }
        wide
    },
    narrow: |wide, shift, dither| {
        let mut words = [_mm256_set1_epi32(dither as i32); 2];
        for (word, wide) in words.iter_mut().zip(wide) {
            let bits = _mm256_add_epi32(*word, _mm256_castps_si256(wide));
            let shifted = _mm256_srlv_epi32(bits, _mm256_set1_epi32(shift as i32));
            *word = _mm256_and_si256(shifted, _mm256_set1_epi32(0xFFFF));
        }
        // Packing interleaves the registers' halves, and the permutation undoes that.
        _mm256_permute4x64_epi64::<0b11_01_10_00>(_mm256_packus_epi32(words[0], words[1]))
    },
}

#[cfg(avx512)]
#[clippy::msrv = "1.89"]
mod avx512 {
    use super::*;

    floats! {
        crate::cpu::avx512::Avx512<false>, OneRegister([__m512; 1]),
        add: _mm512_add_ps, sub: _mm512_sub_ps, mul: _mm512_mul_ps, div: _mm512_div_ps, max: _mm512_max_ps,
        zip: [_mm512_unpacklo_ps, _mm512_unpackhi_ps],
        is_less: |a, b| _mm512_maskz_mov_ps(_mm512_cmp_ps_mask::<_CMP_LT_OQ>(a, b), _mm512_set1_ps(1.0)),
        join: |parts| {
            let two = _mm512_insertf32x4::<1>(_mm512_castps128_ps512(parts[0]), parts[1]);
            [_mm512_insertf32x4::<3>(_mm512_insertf32x4::<2>(two, parts[2]), parts[3])]
        },
        is_zero: |all| _mm512_test_epi32_mask(_mm512_castps_si512(all[0]), _mm512_set1_epi32(-1)) == 0,
        widen: |halves, shift| {
            let words = _mm512_cvtepu16_epi32(transmute::<Halves, __m256i>(halves));
            let bits = _mm512_sllv_epi32(words, _mm512_set1_epi32(shift as i32));
            [_mm512_or_ps(_mm512_set1_ps(2.0), _mm512_castsi512_ps(bits))]
        },
        narrow: |wide, shift, dither| {
            let bits = _mm512_add_epi32(_mm512_castps_si512(wide[0]), _mm512_set1_epi32(dither as i32));
            _mm512_cvtepi32_epi16(_mm512_srlv_epi32(bits, _mm512_set1_epi32(shift as i32)))
        },
    }
}

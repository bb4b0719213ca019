//! Chooses vector code at run time.
//!
//! Each entry point of the library detects one [`Backend`] and passes it down, so that a test can
//! run the same work on any other. Every back end gives the same results.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(avx512)]
#[clippy::msrv = "1.89"]
mod avx512;
#[cfg(feature = "solvers")]
mod lanes;
#[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
mod neon;
#[allow(unused, reason = "some targets have no vector back end")]
mod simd;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod simd128;
#[cfg(all(target_arch = "x86_64", feature = "solvers"))]
mod x86_floats;

#[cfg(feature = "solvers")]
pub(crate) use lanes::{
    Arithmetic, Baseline, Doubles, Floats, Halves, LANES, Lanes, Slot, Slots, fetch,
};
pub(crate) use simd::{MAX_BYTES, Simd};

/// An instruction set that this CPU is known to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Backend {
    /// Only what every CPU of the target has, and scalar code in place of the batch kernels.
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(avx2::Avx2),
    #[cfg(avx512)]
    Avx512(avx512::Avx512<false>),
    #[cfg(avx512)]
    Avx512Vbmi(avx512::Avx512<true>),
    #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
    Neon(neon::Neon),
    #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
    Simd128(simd128::Simd128),
}

/// Work that is written once for every vector back end.
pub(crate) trait Kernel {
    type Output;

    /// Mark this and all that it calls `#[inline(always)]`, and keep vector operations out of
    /// closures, so that they are compiled for the instruction set.
    fn run<S: Simd>(self, simd: S) -> Self::Output;
}

/// Runs `$work` with the back end's [`Floats`], compiled for its instructions. Mark all that it calls
/// `#[inline(always)]`, and keep vector operations out of closures.
#[cfg(feature = "solvers")]
macro_rules! with_floats {
    ($backend:expr, |$floats:ident| $work:expr) => {
        'chosen: {
            #[cfg(avx512)]
            if let Some($floats) = $backend.avx512() {
                break 'chosen $floats.run(
                    #[inline(always)]
                    || $work,
                );
            }
            #[cfg(target_arch = "x86_64")]
            if let Some($floats) = $backend.avx2() {
                break 'chosen $floats.run(
                    #[inline(always)]
                    || $work,
                );
            }
            let ($floats, _) = ($crate::cpu::Baseline, $backend);
            break 'chosen ($work);
        }
    };
}

#[cfg(feature = "solvers")]
pub(crate) use with_floats;

impl Backend {
    /// The fastest back end.
    #[inline]
    pub fn detect() -> Self {
        Self::available().next().unwrap_or(Self::Portable)
    }

    /// Every back end that this CPU can run, the fastest first.
    #[inline]
    pub fn available() -> impl Iterator<Item = Self> + Clone {
        let found = [
            #[cfg(avx512)]
            avx512::Avx512::detect().map(Self::Avx512Vbmi),
            #[cfg(avx512)]
            avx512::Avx512::detect().map(Self::Avx512),
            #[cfg(target_arch = "x86_64")]
            avx2::Avx2::detect().map(Self::Avx2),
            #[cfg(all(test, target_arch = "x86_64"))]
            avx2::Avx2::detect().map(avx2::Avx2::gathering_the_other_way).map(Self::Avx2),
            #[cfg(all(
                target_arch = "aarch64",
                target_feature = "neon",
                target_endian = "little"
            ))]
            Some(Self::Neon(neon::Neon)),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Some(Self::Simd128(simd128::Simd128)),
            Some(Self::Portable),
        ];
        found.into_iter().flatten()
    }

    pub fn name(self) -> &'static str {
        match self {
            Self::Portable => "portable",
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => "avx2",
            #[cfg(avx512)]
            Self::Avx512(_) | Self::Avx512Vbmi(_) => "avx512",
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Self::Neon(_) => "neon",
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Self::Simd128(_) => "simd128",
        }
    }

    /// Runs plain code, which the compiler may vectorise.
    ///
    /// Only code that is inlined here gains, so mark `work` and its hot callees `#[inline(always)]`.
    #[inline(always)]
    pub fn run<T>(self, work: impl FnOnce() -> T) -> T {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.avx2() {
            return avx2.run(work);
        }
        work()
    }

    #[cfg(avx512)]
    #[inline(always)]
    pub fn avx512(self) -> Option<avx512::Avx512<false>> {
        match self {
            Self::Avx512(simd) => Some(simd),
            Self::Avx512Vbmi(simd) => Some(simd.without_vbmi()),
            _ => None,
        }
    }

    /// Only the kernels use AVX-512. Given it, the compiler turns plain table reads into gathers,
    /// which many such CPUs do slowly.
    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub fn avx2(self) -> Option<avx2::Avx2> {
        match self {
            Self::Portable => None,
            Self::Avx2(simd) => Some(simd),
            #[cfg(avx512)]
            Self::Avx512(simd) => Some(simd.avx2()),
            #[cfg(avx512)]
            Self::Avx512Vbmi(simd) => Some(simd.avx2()),
        }
    }

    /// Runs a kernel, unless this is the portable back end.
    #[inline(always)]
    pub fn run_kernel<K: Kernel>(self, kernel: K) -> Option<K::Output> {
        match self {
            Self::Portable => {
                drop(kernel);
                None
            }
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(simd) => Some(simd.run(
                #[inline(always)]
                || kernel.run(simd),
            )),
            #[cfg(avx512)]
            Self::Avx512(simd) => Some(simd.run(
                #[inline(always)]
                || kernel.run(simd),
            )),
            #[cfg(avx512)]
            Self::Avx512Vbmi(simd) => Some(simd.run(
                #[inline(always)]
                || kernel.run(simd),
            )),
            #[cfg(all(target_arch = "aarch64", target_feature = "neon", target_endian = "little"))]
            Self::Neon(simd) => Some(kernel.run(simd)),
            #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
            Self::Simd128(simd) => Some(kernel.run(simd)),
        }
    }
}

/// The vector instructions that the library uses on this CPU: `avx512`, `avx2`, `neon`, `simd128`
/// or, for none, `portable`. Results are the same on all.
pub fn backend() -> &'static str {
    Backend::detect().name()
}

#[cfg(test)]
mod tests {
    /// A green run proves nothing of a back end that was never chosen.
    #[test]
    fn the_tests_run_on_every_back_end_of_this_cpu() {
        let runs = |name| super::Backend::available().any(|backend| backend.name() == name);
        #[cfg(target_arch = "x86_64")]
        {
            assert_eq!(runs("avx2"), std::is_x86_feature_detected!("avx2"));
            assert_eq!(runs("avx512"), cfg!(avx512) && std::is_x86_feature_detected!("avx512bw"));
        }
        assert_eq!(runs("neon"), cfg!(target_arch = "aarch64"));
        assert_eq!(runs("simd128"), cfg!(target_feature = "simd128"));
        assert!(runs("portable"));
    }
}

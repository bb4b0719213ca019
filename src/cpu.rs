//! Chooses vector code at run time.

/// Proof that the CPU has AVX2, and the bit instructions that come with it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Avx2(());

impl Avx2 {
    #[inline]
    pub fn detect() -> Option<Self> {
        #[cfg(target_arch = "x86_64")]
        {
            cpufeatures::new!(features, "avx2", "bmi1", "bmi2", "popcnt");
            features::get().then_some(Self(()))
        }
        #[cfg(not(target_arch = "x86_64"))]
        None
    }
}

/// Runs `work`, compiled for AVX2 if there is proof of it.
///
/// Only code that is inlined here gains, so mark `work` and its hot callees `#[inline(always)]`.
#[inline(always)]
pub(crate) fn vectorised<T>(avx2: Option<Avx2>, work: impl FnOnce() -> T) -> T {
    match avx2 {
        #[cfg(target_arch = "x86_64")]
        // SAFETY: `with_avx2` needs the features that `Avx2::detect` found, and that function is
        // the only source of an `Avx2`.
        Some(_) => unsafe { with_avx2(work) },
        _ => work(),
    }
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
fn with_avx2<T>(work: impl FnOnce() -> T) -> T {
    work()
}

/// Every back end that this CPU can run.
#[cfg(test)]
pub(crate) fn back_ends() -> Vec<Option<Avx2>> {
    #[cfg(target_arch = "x86_64")]
    assert_eq!(Avx2::detect().is_some(), std::is_x86_feature_detected!("avx2"));
    [None].into_iter().chain(Avx2::detect().map(Some)).collect()
}

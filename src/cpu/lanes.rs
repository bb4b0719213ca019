//! Sixteen floats that are worked on together, each in a *lane*, and the instruction sets that do it.
//!
//! Nothing is fused or reordered, so every back end gives the same bits.

use core::array::from_fn;
use core::cell::Cell;
use core::ops::{Add, Div, Mul, Sub};

pub(crate) const LANES: usize = 16;

/// Sixteen floats in memory.
#[derive(Clone, Copy, Debug, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Lanes(pub [f32; LANES]);

/// Sixteen bits out of each of sixteen floats. See [`Floats::widen`].
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C, align(32))]
pub(crate) struct Halves(pub [u16; LANES]);

/// [`Lanes`] to read in parts. They are either in a cell or shared among threads.
#[derive(Clone, Copy)]
pub(crate) struct Source<'a>(*const Lanes, core::marker::PhantomData<&'a Lanes>);

impl<'a> From<&'a Lanes> for Source<'a> {
    #[inline(always)]
    fn from(lanes: &'a Lanes) -> Self {
        Self(lanes, core::marker::PhantomData)
    }
}

impl<'a> From<&'a Cell<Lanes>> for Source<'a> {
    #[inline(always)]
    fn from(lanes: &'a Cell<Lanes>) -> Self {
        Self(lanes.as_ptr(), core::marker::PhantomData)
    }
}

impl Source<'_> {
    /// Four floats, from lane `4 × quarter` on.
    #[inline(always)]
    pub(super) fn quarter(self, quarter: usize) -> [f32; 4] {
        // SAFETY: the pointer is from a live borrow of sixteen floats, which no other thread can
        // change, and the remainder keeps the read within them.
        unsafe { self.0.cast::<[f32; 4]>().add(quarter % 4).read() }
    }
}

/// Numbers that have the four operations.
pub(crate) trait Arithmetic:
    Copy + Add<Output = Self> + Sub<Output = Self> + Mul<Output = Self> + Div<Output = Self>
{
}

/// An instruction set with vectors of floats. A value of this type proves that the CPU has it.
pub(crate) trait Floats: Copy {
    type Vector: Arithmetic;

    fn vector(self, lanes: Lanes) -> Self::Vector;
    fn lanes(self, vector: Self::Vector) -> Lanes;
    fn larger(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn is_zero(self, vector: Self::Vector) -> bool;

    /// 1 in each lane where `a` is less than `b`, and 0 in the others.
    fn is_less(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// Four columns of the 16 × 16 matrix that has these rows, from column `4 × quarter` on.
    fn columns<'a>(self, row: impl Fn(usize) -> Source<'a>, quarter: usize) -> [Self::Vector; 4];

    /// The floats whose bits are those of 2.0, with these sixteen from bit `shift` up.
    fn widen(self, halves: Halves, shift: u32) -> Self::Vector;

    /// Adds `dither` to the bits of each float, and takes sixteen from bit `shift` up.
    fn narrow(self, vector: Self::Vector, shift: u32, dither: u32) -> Halves;

    #[inline(always)]
    fn all(self, value: f32) -> Self::Vector {
        self.vector(Lanes([value; LANES]))
    }

    #[inline(always)]
    fn load(self, cell: &Cell<Lanes>) -> Self::Vector {
        self.vector(cell.get())
    }

    #[inline(always)]
    fn store(self, cell: &Cell<Lanes>, vector: Self::Vector) {
        cell.set(self.lanes(vector));
    }
}

impl Lanes {
    pub const ZERO: Self = Self([0.0; LANES]);

    #[inline(always)]
    fn zip(self, other: Self, combine: impl Fn(f32, f32) -> f32) -> Self {
        Self(from_fn(|lane| combine(self.0[lane], other.0[lane])))
    }
}

/// A place in [`Slots`] of this size. It is kept as an offset in eighths of a slot, so that using it
/// takes no bounds check and no shift.
#[derive(Clone, Copy)]
pub(crate) struct Slot<const N: usize>(u16);

impl<const N: usize> Slot<N> {
    pub const fn new(place: usize) -> Self {
        assert!(place < N && 8 * N <= u16::MAX as usize);
        Self(8 * place as u16)
    }

    #[inline(always)]
    pub fn place(self) -> usize {
        usize::from(self.0 / 8)
    }
}

#[repr(transparent)]
pub(crate) struct Slots<const N: usize, T = Cell<Lanes>>(pub [T; N]);

impl<const N: usize, T> Slots<N, Cell<T>> {
    #[inline(always)]
    pub fn of(array: &mut [T; N]) -> &Self {
        // SAFETY: both wrappers are transparent, and the borrow is exclusive.
        unsafe { &*core::ptr::from_mut(array).cast() }
    }
}

impl<const N: usize, T> Slots<N, T> {
    #[inline(always)]
    pub fn at(&self, slot: Slot<N>) -> &T {
        const { assert!(size_of::<T>().is_multiple_of(8)) };
        // SAFETY: `Slot::new` made eight times a place below `N`.
        unsafe { &*self.0.as_ptr().byte_add(usize::from(slot.0) * (size_of::<T>() / 8)) }
    }
}

/// Sixteen 64-bit floats, for sums that must lose no digits.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Doubles([f64; LANES]);

impl Doubles {
    #[inline(always)]
    pub fn new(lanes: Lanes) -> Self {
        Self(from_fn(|lane| lanes.0[lane].into()))
    }

    #[inline(always)]
    pub fn rounded(self) -> Lanes {
        Lanes(from_fn(|lane| self.0[lane] as f32))
    }
}

macro_rules! operators {
    ($vector:ident: $($name:ident $method:ident),*) => {
        impl Arithmetic for $vector {}
        $(impl $name for $vector {
            type Output = Self;

            #[inline(always)]
            fn $method(self, other: Self) -> Self {
                Self(from_fn(|lane| self.0[lane].$method(other.0[lane])))
            }
        })*
    };
}

operators!(Lanes: Add add, Sub sub, Mul mul, Div div);
operators!(Doubles: Add add, Sub sub, Mul mul, Div div);

/// Plain code, which the compiler turns into the vectors that every CPU of the target has: NEON,
/// simd128 or SSE2.
#[derive(Clone, Copy)]
pub(crate) struct Baseline;

impl Floats for Baseline {
    type Vector = Lanes;

    #[inline(always)]
    fn vector(self, lanes: Lanes) -> Lanes {
        lanes
    }

    #[inline(always)]
    fn lanes(self, vector: Lanes) -> Lanes {
        vector
    }

    #[inline(always)]
    fn larger(self, a: Lanes, b: Lanes) -> Lanes {
        a.zip(b, |a, b| if a > b { a } else { b })
    }

    #[inline(always)]
    fn is_zero(self, vector: Lanes) -> bool {
        vector.0.iter().fold(0, |bits, float| bits | float.to_bits()) == 0
    }

    #[inline(always)]
    fn is_less(self, a: Lanes, b: Lanes) -> Lanes {
        a.zip(b, |a, b| if a < b { 1.0 } else { 0.0 })
    }

    #[inline(always)]
    fn columns<'a>(self, row: impl Fn(usize) -> Source<'a>, quarter: usize) -> [Lanes; 4] {
        let mut columns = [Lanes::ZERO; 4];
        for lane in 0..LANES {
            for (column, float) in columns.iter_mut().zip(row(lane).quarter(quarter)) {
                column.0[lane] = float;
            }
        }
        columns
    }

    #[inline(always)]
    fn widen(self, halves: Halves, shift: u32) -> Lanes {
        Lanes(from_fn(|lane| f32::from_bits(2f32.to_bits() | u32::from(halves.0[lane]) << shift)))
    }

    #[inline(always)]
    fn narrow(self, vector: Lanes, shift: u32, dither: u32) -> Halves {
        Halves(from_fn(|lane| (vector.0[lane].to_bits().wrapping_add(dither) >> shift) as u16))
    }
}

/// Hints that this will be read before long.
#[inline(always)]
pub(crate) fn fetch<T>(_item: &T) {
    #[cfg(target_arch = "x86_64")]
    #[allow(unused_unsafe, reason = "it is unsafe up to Rust 1.88")]
    // SAFETY: every x86-64 CPU has this, and a prefetch reads nothing and never faults.
    unsafe {
        core::arch::x86_64::_mm_prefetch::<{ core::arch::x86_64::_MM_HINT_T1 }>(
            core::ptr::from_ref(_item).cast(),
        );
    }
}

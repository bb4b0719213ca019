//! The vector operations that the batch kernels are written in.

/// An instruction set with vectors of bytes. A value of this type proves that the CPU has it.
///
/// A vector is one or more *lanes* of 16 bytes, as Intel uses the word. The operations that every back end must supply never
/// move a byte between lanes. The others are built from those, unless a back end can do better.
pub(crate) trait Simd: Copy {
    type Vector: Copy;

    /// The bytes in a vector: a multiple of 16, up to [`MAX_BYTES`].
    const BYTES: usize;

    /// Fills lane `i` from `lane(i)`.
    fn load<'a>(self, lane: impl Fn(usize) -> &'a [u8; 16]) -> Self::Vector;

    /// Writes the vector, as little-endian pairs of bytes, to the start of `out`.
    fn store(self, vector: Self::Vector, out: &mut [u16; MAX_BYTES / 2]);

    /// The same 16 bytes in every lane.
    fn broadcast(self, lane: [u8; 16]) -> Self::Vector;

    /// The top bit of each byte, the first byte's lowest.
    fn top_bits(self, vector: Self::Vector) -> u64;

    /// Divides each byte, which must be below 64, by four: a card's rank.
    fn quarter(self, vector: Self::Vector) -> Self::Vector;

    /// Replaces each index, which must be below 16, by that byte of the same lane of `table`.
    fn shuffle(self, table: Self::Vector, indices: Self::Vector) -> Self::Vector;

    /// As `shuffle`, for indices below 128 of which only the low four bits count.
    #[inline(always)]
    fn shuffle_low_bits(self, table: Self::Vector, indices: Self::Vector) -> Self::Vector {
        self.shuffle(table, self.and(indices, self.splat(15)))
    }

    /// Replaces each card's number by the byte of `table` at its rank.
    #[inline(always)]
    fn by_rank(self, table: [u8; 16], cards: Self::Vector) -> Self::Vector {
        self.shuffle(self.broadcast(table), self.quarter(cards))
    }

    /// Replaces each index, which must be below 64, by that byte of `table`.
    #[inline(always)]
    fn look_up(self, table: &[[u8; 16]; 4], indices: Self::Vector) -> Self::Vector {
        self.look_up_by_quarters(table, indices)
    }

    /// A shuffle reads 16 entries, so this tries each quarter of the table and keeps the right one.
    #[inline(always)]
    fn look_up_by_quarters(self, table: &[[u8; 16]; 4], indices: Self::Vector) -> Self::Vector {
        let mut bytes = self.splat(0);
        for (start, &quarter) in [0, 16, 32, 48].into_iter().zip(table) {
            let is_within = self.equal(self.and(indices, self.splat(48)), self.splat(start));
            let found = self.shuffle_low_bits(self.broadcast(quarter), indices);
            bytes = self.or(bytes, self.and(is_within, found));
        }
        bytes
    }

    /// Prepares a table for [`look_up_long`](Self::look_up_long).
    #[inline(always)]
    fn long_table(self, table: &[u8; 96]) -> [Self::Vector; 6] {
        self.long_table_by_steps(table)
    }

    /// Replaces each index, which must be below 96, by that byte of the table.
    #[inline(always)]
    fn look_up_long(self, table: &[Self::Vector; 6], indices: Self::Vector) -> Self::Vector {
        self.look_up_by_steps(table, indices)
    }

    /// Each sixteen entries, less the sixteen before them.
    #[inline(always)]
    fn long_table_by_steps(self, table: &[u8; 96]) -> [Self::Vector; 6] {
        let (mut steps, mut before) = ([self.splat(0); 6], [0; 16]);
        for (step, &part) in steps.iter_mut().zip(table.as_chunks::<16>().0) {
            *step = self.broadcast(core::array::from_fn(|at| part[at].wrapping_sub(before[at])));
            before = part;
        }
        steps
    }

    /// Adds up the steps that each index has reached. For the later ones it has gone below 0.
    #[inline(always)]
    fn look_up_by_steps(
        self,
        steps: &[Self::Vector; 6],
        mut indices: Self::Vector,
    ) -> Self::Vector {
        let mut bytes = self.splat(0);
        for &step in steps {
            bytes = self.add(bytes, self.shuffle_unless_negative(step, indices));
            indices = self.add(indices, self.splat(16u8.wrapping_neg()));
        }
        bytes
    }

    /// As `shuffle_low_bits`, but an index with its top bit set gives 0, as it does on every back end.
    #[inline(always)]
    fn shuffle_unless_negative(self, table: Self::Vector, indices: Self::Vector) -> Self::Vector {
        self.shuffle(
            table,
            if cfg!(target_arch = "x86_64") {
                indices
            } else {
                self.and(indices, self.splat(0x8F))
            },
        )
    }

    /// The even bytes of one vector, and the odd bytes of another.
    #[inline(always)]
    fn even_and_odd(self, even: Self::Vector, odd: Self::Vector) -> Self::Vector {
        let [evens, odds] =
            [0, 1].map(|parity| core::array::from_fn(|at| 255 * u8::from(at % 2 == parity)));
        self.or(self.and(even, self.broadcast(evens)), self.and(odd, self.broadcast(odds)))
    }

    /// Vector `c` gets byte `c` of each of [`BYTES`](Self::BYTES) records of `N` bytes, at most
    /// eight. It is `None` unless the instruction set has a better way than lane by lane.
    #[inline(always)]
    fn transpose<const N: usize>(self, _records: &[u8]) -> Option<[Self::Vector; N]> {
        None
    }

    /// Interleaves the bytes of each lane: `a0 b0 a1 b1 … a7 b7`, and `a8 b8 … a15 b15`.
    fn zip_bytes(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];

    /// As `zip_bytes`, for pairs of bytes.
    fn zip_pairs(self, a: Self::Vector, b: Self::Vector) -> [Self::Vector; 2];

    fn min(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn max(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn and(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// 255 for each byte that is equal, and 0 for the others.
    fn equal(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// Adds bytes, and wraps.
    fn add(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// Adds pairs of bytes as 16-bit numbers, and wraps.
    fn add_pairs(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    #[inline(always)]
    fn splat(self, byte: u8) -> Self::Vector {
        self.broadcast([byte; 16])
    }

    /// Replaces each of the first [`BYTES`](Self::BYTES) offsets by the four little-endian bytes
    /// there in `table`.
    ///
    /// # Safety
    ///
    /// Those bytes must all lie within `table`.
    #[inline(always)]
    unsafe fn gather(self, table: &[u8], offsets: &mut [u32; MAX_BYTES]) {
        // SAFETY: the caller vouches for the offsets.
        unsafe { self.gather_one_by_one(table, offsets) }
    }

    /// # Safety
    ///
    /// As for [`gather`](Self::gather).
    #[inline(always)]
    unsafe fn gather_one_by_one(self, table: &[u8], offsets: &mut [u32; MAX_BYTES]) {
        for offset in &mut offsets[..Self::BYTES] {
            // SAFETY: the caller vouches for the offset, and an array of bytes needs no alignment.
            // The volatile accesses keep the compiler from making a gather of this loop.
            unsafe {
                let bytes = table.as_ptr().add(core::ptr::read_volatile(offset) as usize);
                core::ptr::write_volatile(offset, u32::from_le_bytes(*bytes.cast()));
            }
        }
    }

    /// Hints that the memory at `address`, which need not be valid, will soon be read.
    #[inline(always)]
    fn prefetch(self, _address: *const u8) {}
}

/// The most bytes in any back end's vector.
pub(crate) const MAX_BYTES: usize = if cfg!(avx512) { 64 } else { 32 };

/// Defines methods of [`Simd`] whose bodies are intrinsics that touch no memory.
macro_rules! intrinsics {
    ($(fn $name:ident($($argument:ident),*) -> $result:ty $body:block)*) => {$(
        #[inline(always)]
        fn $name(self, $($argument: <Self as Simd>::Vector),*) -> $result {
            #[allow(unused_unsafe, reason = "they are safe where the target always has them")]
            // SAFETY: these need only the instruction set, which `self` proves.
            unsafe { $body }
        }
    )*};
}

pub(super) use intrinsics;

//! The 169 classes of hand as vectors, and matrices of figures for pairs of them.

use std::sync::OnceLock;

use super::removal::Opposing;
use crate::cpu::LANES;
use crate::equity::{AllCombos, ClassMatrix};
use crate::error::Error;
use crate::progress::Progress;
use crate::range::{HandClass, Range};

pub const RANKS: usize = 13;
pub const CLASSES: usize = HandClass::COUNT;
pub const WIDTH: usize = CLASSES.div_ceil(LANES);

/// The classes, and some more up to a whole block.
pub const PADDED: usize = WIDTH * LANES;

/// A number for each class of hand.
pub type ByClass = [f32; PADDED];

/// The hands that an opponent can hold, beside one's own: C(50, 2).
pub const OPPOSING_HANDS: f32 = 1225.0;

/// Each class's exact equity against each other. The first call works them out.
pub fn matrix(progress: Progress<'_>) -> Result<&'static ClassMatrix, Error> {
    static MATRIX: OnceLock<ClassMatrix> = OnceLock::new();
    if let Some(matrix) = MATRIX.get() {
        return Ok(matrix);
    }
    // The work is done outside the cell, which the pool's other jobs might wait for.
    let matrix = AllCombos::new().progress(progress).class_matrix()?;
    Ok(MATRIX.get_or_init(|| matrix))
}

/// Each class's share of all hands.
pub const CHANCES: ByClass = {
    let (mut chances, mut at) = ([0.0; PADDED], 0);
    while at < CLASSES {
        // The grid has the suited classes above its diagonal.
        let (row, column) = (at / RANKS, at % RANKS);
        let combos = if row == column {
            6.0
        } else if row < column {
            4.0
        } else {
            12.0
        };
        (chances[at], at) = (combos / Range::COMBO_COUNT as f32, at + 1);
    }
    chances
};

/// As `array::from_fn`, but sure to be inlined, and so to be compiled for the back end's instructions.
#[inline(always)]
pub fn by_class(of: impl Fn(usize) -> f32) -> ByClass {
    let mut numbers = [0.0; PADDED];
    for (class, number) in numbers.iter_mut().enumerate() {
        *number = of(class);
    }
    numbers
}

/// The mean of a figure over all 1,326 hands. Sums side by side can be vector work.
#[inline(always)]
pub fn quick_mean(of: impl Fn(usize) -> f32) -> f32 {
    let mut sums = [0.0; LANES];
    for first in (0..PADDED).step_by(LANES) {
        for (lane, sum) in sums.iter_mut().enumerate() {
            *sum += CHANCES[first + lane] * of(first + lane);
        }
    }
    for half in [8, 4, 2, 1] {
        for lane in 0..half {
            sums[lane] += sums[lane + half];
        }
    }
    sums[0]
}

/// The range that has each class with this weight.
pub fn range(weight: impl Fn(HandClass) -> f64) -> Range {
    let combos = |class: HandClass| class.combos().zip(std::iter::repeat(weight(class)));
    Range::from_combos(HandClass::all().flat_map(combos)).expect("the weights are shares")
}

/// As [`quick_mean`], with more digits.
pub fn mean(of: impl Fn(usize) -> f64) -> f64 {
    let weighted = HandClass::all().enumerate().map(|(at, it)| it.combo_count() as f64 * of(at));
    weighted.sum::<f64>() / Range::COMBO_COUNT as f64
}

/// A figure for each opposing class and own class, times the chance of the first given the second.
pub struct Matchups(Vec<ByClass>);

impl Matchups {
    /// `figure` takes the own class, and then the opposing one.
    pub fn new(matrix: &ClassMatrix, figure: impl Fn(HandClass, HandClass) -> f64) -> Self {
        let row = |other: HandClass| {
            let mut row = [0.0; PADDED];
            for (out, own) in row.iter_mut().zip(HandClass::all()) {
                let combos = f64::from(matrix.matchups(own, other)) / own.combo_count() as f64;
                *out = (combos * figure(own, other)) as f32 / OPPOSING_HANDS;
            }
            row
        };
        Self(HandClass::all().map(row).collect())
    }

    /// For each own class, the mean over a range of these figures, each with a weight.
    #[inline(always)]
    pub fn mean<const N: usize>(parts: [(&Self, f32); N], opposing: &Opposing) -> ByClass {
        /// Half of the sums fit in the registers.
        const PART: usize = PADDED / 2;
        let (mut held, mut count, negligible) = ([0; CLASSES], 0, 1e-4 * opposing.share);
        for other in 0..CLASSES {
            held[count] = other as u8;
            count += usize::from(opposing.reach[other] > negligible);
        }
        let mut sums = [0.0; PADDED];
        for (at, out) in sums.as_chunks_mut::<PART>().0.iter_mut().enumerate() {
            let mut part = [0.0; PART];
            for (matchups, weight) in parts {
                for other in held[..count].iter().map(|&other| usize::from(other)) {
                    let (row, reach) = (
                        &matchups.0[other].as_chunks::<PART>().0[at],
                        weight * opposing.reach[other],
                    );
                    for class in 0..PART {
                        part[class] += row[class] * reach;
                    }
                }
            }
            *out = part;
        }
        by_class(|class| sums[class] / opposing.chance[class])
    }
}

//! Omaha: exactly two of a player's four to six cards, and exactly three of the board's.
//!
//! ```
//! use riverrank::omaha;
//!
//! let (hole, board) = ("As 2s Kd Kc".parse()?, "3s 4s 8h Kh Qd".parse()?);
//! assert_eq!(omaha::evaluate(hole, board)?.to_string(), "three of a kind, kings");
//! assert_eq!(omaha::evaluate_low(hole, board)?.unwrap().to_string(), "8-4-3-2-A");
//! # Ok::<(), riverrank::HandError>(())
//! ```

mod batch;
pub(crate) mod high;
pub(crate) mod kernel;

use core::{fmt, iter};

use super::keys::LOW_RANKS;
use super::{HandError, Strength};
use crate::{CardError, CardSet, Rank, cpu::Backend, short_text::pad};
pub use batch::{
    evaluate_batch, evaluate_batch_on_board, evaluate_low_batch, evaluate_low_batch_on_board,
};

/// The best low or 0, by the low ranks of the board and then of the hand.
static LOWS: [u8; 1 << 16] = *include_bytes!(concat!(env!("OUT_DIR"), "/lows.bin"));

/// A low hand of five different ranks from ace to eight, as a number from 1 to 56.
///
/// The greater number wins: 56 is 5-4-3-2-A. Straights and flushes do not count against it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Low(u8);

impl Low {
    /// The low with this number, if there is one.
    pub fn new(number: u8) -> Option<Self> {
        (1..=56).contains(&number).then_some(Self(number))
    }

    /// The number: greater wins. It is the same in every release.
    pub const fn get(self) -> u8 {
        self.0
    }

    /// The five ranks, highest first, with the ace the lowest.
    pub fn ranks(self) -> [Rank; 5] {
        let mut rest = LOW_RANKS[usize::from(self.0 - 1)];
        core::array::from_fn(|_| {
            let bit = rest.ilog2() as usize;
            rest ^= 1 << bit;
            Rank::ALL[(bit + 12) % 13]
        })
    }
}

impl fmt::Display for Low {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b, c, d, e] = self.ranks();
        pad(f, format_args!("{a}-{b}-{c}-{d}-{e}"))
    }
}

/// The strength of four to six hole cards on a board of three to five.
pub fn evaluate(hole: CardSet, board: CardSet) -> Result<Strength, HandError> {
    Backend::detect().run(
        #[inline(always)]
        || {
            check(hole, board)?;
            Ok(Strength::from_table(high::strength(hole, board)))
        },
    )
}

/// The best low, if there is one. Its cards are chosen apart from the high hand's.
#[inline]
pub fn evaluate_low(hole: CardSet, board: CardSet) -> Result<Option<Low>, HandError> {
    check(hole, board)?;
    Ok(Low::new(low(hole.ranks(), board.ranks())))
}

#[inline(always)]
fn check(hole: CardSet, board: CardSet) -> Result<(), HandError> {
    match ((hole & board).iter().next(), hole.len(), board.len()) {
        (Some(card), ..) => Err(CardError::Repeated(card).into()),
        (None, 4..=6, 3..=5) => Ok(()),
        (None, 4..=6, found) => Err(HandError::BoardSize(found)),
        (None, found, _) => Err(HandError::HoleCards { found, omaha: true }),
    }
}

/// The best low from these ranks, or 0.
#[inline(always)]
pub(crate) fn low(held: u16, on_board: u16) -> u8 {
    let ace_first = |ranks: u16| usize::from((ranks << 1 | ranks >> 12) as u8);
    LOWS[ace_first(on_board) << 8 | ace_first(held)]
}

/// Every five cards that may play.
pub(crate) fn choices(hole: CardSet, board: CardSet) -> impl Iterator<Item = CardSet> {
    subsets(hole.0, 2)
        .flat_map(move |two| subsets(board.0, 3).map(move |three| CardSet(two | three)))
}

#[inline(always)]
pub(crate) fn subsets(bits: u64, size: u32) -> impl Iterator<Item = u64> {
    let all = iter::successors(Some(bits), move |&subset| {
        subset.checked_sub(1).map(|below| below & bits)
    });
    all.filter(move |subset| subset.count_ones() == size)
}

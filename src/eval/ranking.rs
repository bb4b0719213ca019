//! The rankings of hands, as types, so that their strengths cannot be mixed.

use core::{fmt::Debug, hash::Hash};

use super::tables::{self, Tables};
use super::{BatchError, HandError, Strength, batch, hand};
use crate::{Card, cpu::Avx2};

pub trait Sealed {
    const TABLES: &'static Tables;
}

/// A deck and an order of hands. Only this crate implements it.
pub trait Ranking: Sealed + Copy + Debug + Default + Ord + Hash + Send + Sync + 'static {
    /// The strength with this number, if this ranking has one.
    fn strength(number: u16) -> Option<Strength<Self>> {
        let exists = (1..=Self::TABLES.classes.len()).contains(&usize::from(number));
        exists.then(|| Strength::from_table(number))
    }

    /// [`evaluate`](crate::evaluate), under this ranking.
    #[inline(always)]
    fn evaluate(cards: &[Card]) -> Result<Strength<Self>, HandError> {
        hand::evaluate_as(cards)
    }

    /// [`evaluate_batch`](crate::evaluate_batch), under this ranking.
    fn evaluate_batch<const N: usize>(
        hands: &[[Card; N]],
        strengths: &mut [Strength<Self>],
    ) -> Result<(), BatchError> {
        batch::evaluate_on(Avx2::detect(), hands, strengths)
    }
}

/// The usual ranking, of 52 cards: 7,462 strengths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Standard;

impl Ranking for Standard {}

impl Sealed for Standard {
    const TABLES: &'static Tables = &tables::STANDARD;
}

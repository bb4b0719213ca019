//! The rankings of hands, as types, so that their strengths cannot be mixed.

use core::{fmt::Debug, hash::Hash};

use super::tables::{self, Tables};
use super::{BatchError, HandError, Strength, batch, hand};
use crate::{Card, CardSet, cpu::Backend};

pub trait Sealed {
    #[doc(hidden)]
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
        batch::evaluate_on(Backend::detect(), hands, strengths)
    }

    /// [`evaluate_batch_on_board`](crate::evaluate_batch_on_board), under this ranking.
    fn evaluate_batch_on_board(
        holes: &[[Card; 2]],
        board: CardSet,
        strengths: &mut [Strength<Self>],
    ) -> Result<(), BatchError> {
        let (holes, strengths) =
            (Card::indices(holes.as_flattened()).as_chunks().0, Strength::numbers_mut(strengths));
        batch::shared_board::evaluate(Backend::detect(), Self::TABLES, holes, board, strengths)
    }
}

/// The usual ranking, of 52 cards: 7,462 strengths.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Standard;

impl Ranking for Standard {}

impl Sealed for Standard {
    const TABLES: &'static Tables = &tables::STANDARD;
}

/// The 36 cards from six to ace: 1,404 strengths. A flush beats a full house, and A-6-7-8-9 is the
/// lowest straight.
///
/// ```
/// use riverrank::{Hand, ShortDeck};
///
/// let strength = |text: &str| text.parse::<Hand<ShortDeck>>()?.strength();
/// assert!(strength("6h 7h 8h 9h Jh")? > strength("As Ad Ac Ks Kd")?);
/// # Ok::<(), riverrank::HandError>(())
/// ```
///
/// Strengths of two rankings cannot be compared:
///
/// ```compile_fail
/// use riverrank::{ShortDeck, Strength};
///
/// let _ = Strength::<ShortDeck>::default() < Strength::MAX;
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ShortDeck;

impl Ranking for ShortDeck {}

impl Sealed for ShortDeck {
    const TABLES: &'static Tables = &tables::SHORT_DECK;
}

/// As [`ShortDeck`], but three of a kind beats a straight.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ShortDeckTrips;

impl Ranking for ShortDeckTrips {}

impl Sealed for ShortDeckTrips {
    const TABLES: &'static Tables = &tables::SHORT_DECK_TRIPS;
}

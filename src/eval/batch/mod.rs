//! Ranks many hands in one call.

pub(crate) mod columns;
pub(crate) mod kernel;
pub(crate) mod shared_board;

use core::fmt;

use super::hand_key::{HandKey, KeyedCards};
use super::tables::{BADUGI, Tables};
use super::{HandError, Ranking, Standard, Strength, badugi};
use crate::{Card, CardError, CardSet, cpu::Backend};
pub(super) use columns::WideTable;
pub(super) use kernel::index_terms;

/// Why a batch was not ranked to its end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BatchError {
    /// The two slices differ in length. Nothing was written.
    Length {
        /// The number of hands.
        hands: usize,
        /// The room for strengths.
        strengths: usize,
    },
    /// The first bad hand. The strengths before it are written, and the rest are untouched.
    Hand {
        /// Its place in the batch, from 0.
        index: usize,
        /// What is wrong with it.
        error: HandError,
    },
    /// The shared board is not three to five cards of the deck. Nothing was written.
    Board(HandError),
    /// There is not one board for each hand. Nothing was written.
    Boards {
        /// The number of hands.
        hands: usize,
        /// The number of boards.
        boards: usize,
    },
    /// As [`Hand`](Self::Hand), where a number is above 51.
    NotACard {
        /// The hand's place in the batch, from 0.
        index: usize,
    },
    /// The rows have the wrong number of cards for the game. Nothing was written.
    Width(HandError),
}

impl BatchError {
    /// The place of the hand at fault, if one is.
    pub(crate) fn index(self) -> Option<usize> {
        match self {
            Self::Hand { index, .. } | Self::NotACard { index } => Some(index),
            _ => None,
        }
    }

    /// The same error, in a batch that has this many more hands in front.
    pub(crate) fn after(mut self, hands: usize) -> Self {
        if let Self::Hand { index, .. } | Self::NotACard { index } = &mut self {
            *index += hands;
        }
        self
    }
}

impl fmt::Display for BatchError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Length { hands, strengths } => {
                write!(f, "there are {hands} hands, but room for {strengths} strengths")
            }
            Self::Hand { index, error } => write!(f, "the hand at index {index}: {error}"),
            Self::NotACard { index } => {
                write!(f, "the hand at index {index}: the cards' numbers run from 0 to 51")
            }
            Self::Board(error) | Self::Width(error) => error.fmt(f),
            Self::Boards { hands, boards } => {
                write!(f, "there are {hands} hands, but {boards} boards")
            }
        }
    }
}

impl core::error::Error for BatchError {}

/// Ranks hands of five, six or seven cards, and checks each for a repeated card.
///
/// It uses the CPU's [vector instructions](crate::backend). The answers are the same without.
///
/// ```
/// use riverrank::{Card, Strength, evaluate_batch};
///
/// let hands = [[51, 47, 43, 39, 35], [0, 5, 10, 15, 20]].map(|hand| hand.map(|i| Card::ALL[i]));
/// let mut strengths = [Strength::MIN; 2];
/// evaluate_batch(&hands, &mut strengths)?;
/// assert_eq!(strengths, [Strength::MAX, Strength::MIN]);
/// # Ok::<(), riverrank::BatchError>(())
/// ```
///
/// Any other number of cards does not compile:
///
/// ```compile_fail
/// riverrank::evaluate_batch::<4>(&[], &mut []).unwrap();
/// ```
pub fn evaluate_batch<const N: usize>(
    hands: &[[Card; N]],
    strengths: &mut [Strength],
) -> Result<(), BatchError> {
    Standard::evaluate_batch(hands, strengths)
}

/// Ranks many pairs of hole cards on one board of three to five cards. A pair may share cards with
/// another pair, but not with the board.
///
/// ```
/// use riverrank::{Card, Strength, evaluate_batch_on_board};
///
/// let holes = [[51, 47], [51, 0]].map(|hole| hole.map(|index| Card::ALL[index]));
/// let mut strengths = [Strength::MIN; 2];
/// evaluate_batch_on_board(&holes, "Qs Js Ts 2d".parse()?, &mut strengths)?;
/// assert_eq!(strengths.map(|hand| hand.to_string()), ["straight flush, ace high", "pair, twos"]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn evaluate_batch_on_board(
    holes: &[[Card; 2]],
    board: CardSet,
    strengths: &mut [Strength],
) -> Result<(), BatchError> {
    Standard::evaluate_batch_on_board(holes, board, strengths)
}

pub(super) fn check_lengths<H, T>(hands: &[H], results: &[T]) -> Result<(), BatchError> {
    if hands.len() != results.len() {
        return Err(BatchError::Length { hands: hands.len(), strengths: results.len() });
    }
    Ok(())
}

pub(super) fn check_board(board: CardSet, deck: CardSet) -> Result<(), BatchError> {
    match ((board - deck).iter().next(), board.len()) {
        (Some(card), _) => Err(BatchError::Board(HandError::NotInDeck(card))),
        (None, 3..=5) => Ok(()),
        (None, size) => Err(BatchError::Board(HandError::BoardSize(size))),
    }
}

/// `dealt` and `cards` together, unless the hand at `index` repeats a card.
#[inline(always)]
pub(super) fn distinct(
    index: usize,
    dealt: CardSet,
    cards: &[Card],
) -> Result<CardSet, BatchError> {
    // A sum of bits differs from their union exactly when one comes twice.
    let bits = cards.iter().map(|&card| CardSet::from(card).0);
    let (sum, union) = bits.fold((dealt.0, dealt.0), |(sum, union), bit| (sum + bit, union | bit));
    if sum == union { Ok(CardSet(union)) } else { Err(repeat(index, dealt, cards)) }
}

#[cold]
fn repeat(index: usize, mut dealt: CardSet, cards: &[Card]) -> BatchError {
    let card = cards.iter().copied().find(|&card| !dealt.insert(card)).unwrap_or(cards[0]);
    BatchError::Hand { index, error: CardError::Repeated(card).into() }
}

pub(super) fn evaluate_on<R: Ranking, const N: usize>(
    backend: Backend,
    hands: &[[Card; N]],
    strengths: &mut [Strength<R>],
) -> Result<(), BatchError> {
    const { assert!(5 <= N && N <= 7, "a hand has 5 to 7 cards") };
    check_lengths(hands, strengths)?;
    let numbers = Card::indices(hands.as_flattened()).as_chunks::<N>().0;
    evaluate_numbers(backend, R::TABLES, numbers, Strength::numbers_mut(strengths))
}

/// Ranks hands of five to seven bytes, with one strength for each.
pub(crate) fn evaluate_numbers<const N: usize>(
    backend: Backend,
    tables: &'static Tables,
    hands: &[[u8; N]],
    strengths: &mut [u16],
) -> Result<(), BatchError> {
    let done = backend.run_kernel(kernel::Batch { tables, hands, strengths }).unwrap_or(0);
    one_by_one(tables, KeyedCards::EMPTY, done, hands, strengths)
}

/// The same for badugi's four.
pub(crate) fn evaluate_badugi(
    backend: Backend,
    hands: &[[u8; 4]],
    strengths: &mut [u16],
) -> Result<(), BatchError> {
    let done = backend.run_kernel(badugi::Batch { hands, strengths }).unwrap_or(0);
    one_by_one(&BADUGI, KeyedCards::EMPTY, done, hands, strengths)
}

/// Checks and ranks the hands from `first` on, each with the `board`.
#[inline(always)]
fn one_by_one<const N: usize>(
    tables: &Tables,
    board: KeyedCards,
    first: usize,
    hands: &[[u8; N]],
    strengths: &mut [u16],
) -> Result<(), BatchError> {
    for (index, (numbers, strength)) in hands.iter().zip(strengths).enumerate().skip(first) {
        let cards = numbers.map(Card::nearest);
        if Card::indices(&cards) != numbers {
            return Err(BatchError::NotACard { index });
        }
        let set = distinct(index, board.set, &cards)?;
        if let Some(card) = (set - tables.deck()).unordered().min() {
            return Err(BatchError::Hand { index, error: HandError::NotInDeck(card) });
        }
        *strength =
            tables.best(KeyedCards { set, key: cards.into_iter().fold(board.key, HandKey::with) });
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Hand, ShortDeck, ShortDeckTrips};

    fn random_hands<R: Ranking, const N: usize>(count: usize) -> Vec<[Card; N]> {
        let mut rng = fastrand::Rng::with_seed(N as u64);
        let mut deck: Vec<Card> = R::TABLES.deck().iter().collect();
        let deal = |_| {
            rng.shuffle(&mut deck);
            core::array::from_fn(|at| deck[at])
        };
        (0..count).map(deal).collect()
    }

    fn check<R: Ranking, const N: usize>() {
        let hands = random_hands::<R, N>(100_003);
        let grown = |hand: &[Card; N]| hand.iter().copied().try_fold(Hand::default(), Hand::with);
        let expected: Vec<Strength<R>> =
            hands.iter().map(|hand| grown(hand).unwrap().strength().unwrap()).collect();
        for backend in Backend::available() {
            for count in (0..100).chain([1023, 1024, 1025, 2080, hands.len()]) {
                let mut strengths = vec![Strength::default(); count];
                evaluate_on(backend, &hands[..count], &mut strengths).unwrap();
                assert!(strengths == expected[..count], "{backend:?}, {count} hands");
            }
            let places = (0..N).flat_map(|first| (0..first).map(move |second| (first, second)));
            for (index, (first, second)) in
                (0..400).flat_map(|i| places.clone().map(move |p| (i, p)))
            {
                let mut hands = hands[..400].to_vec();
                hands[399] = [hands[399][0]; N];
                hands[index][first] = hands[index][second];
                let mut strengths = vec![Strength::default(); 400];
                let error = CardError::Repeated(hands[index][first]).into();
                let result = evaluate_on::<R, N>(backend, &hands, &mut strengths);
                assert_eq!(result, Err(BatchError::Hand { index, error }));
                assert!(strengths[..index] == expected[..index]);
                assert!(strengths[index..].iter().all(|&rest| rest == Strength::default()));
            }
        }
    }

    #[test]
    fn every_back_end_ranks_alike_and_names_the_first_repeat() {
        check::<Standard, 5>();
        check::<Standard, 6>();
        check::<Standard, 7>();
        check::<ShortDeck, 5>();
        check::<ShortDeck, 7>();
        check::<ShortDeckTrips, 6>();
    }

    #[test]
    fn every_back_end_ranks_the_low_games_as_single_calls_do() {
        fn check<const N: usize>(
            tables: &Tables,
            rank: impl Fn(&[[u8; N]], &mut [u16]) -> Result<(), BatchError>,
        ) {
            let cards = random_hands::<Standard, N>(20_000);
            let expected = cards
                .iter()
                .map(|hand| tables.best(KeyedCards::of(hand.iter().copied().collect())));
            let (mut hands, mut strengths) =
                (cards.iter().map(|it| it.map(Card::index)).collect::<Vec<_>>(), vec![0; 20_000]);
            rank(&hands, &mut strengths).unwrap();
            assert!(expected.eq(strengths.iter().copied()));
            hands[700][0] = hands[700][N - 1];
            assert_eq!(rank(&hands, &mut strengths).unwrap_err().index(), Some(700));
            hands[300][1] = 52;
            assert_eq!(rank(&hands, &mut strengths), Err(BatchError::NotACard { index: 300 }));
        }
        for backend in Backend::available() {
            check(&BADUGI, |hands, out| evaluate_badugi(backend, hands, out));
            for tables in [&crate::eval::tables::RAZZ, &crate::eval::tables::DEUCE_TO_SEVEN] {
                check::<5>(tables, |hands, out| evaluate_numbers(backend, tables, hands, out));
                check::<7>(tables, |hands, out| evaluate_numbers(backend, tables, hands, out));
            }
        }
    }

    #[test]
    fn every_back_end_ranks_bytes_and_refuses_any_above_51() {
        let cards = random_hands::<Standard, 7>(256);
        let expected = cards.iter().map(|hand| crate::evaluate(hand).unwrap().get());
        let expected: Vec<u16> = expected.collect();
        for backend in Backend::available() {
            for number in 52..=255 {
                let mut hands: Vec<_> = cards.iter().map(|hand| hand.map(Card::index)).collect();
                let (index, mut strengths) = (usize::from(number), [0; 256]);
                hands[index][index % 7] = number;
                let result = evaluate_numbers::<7>(
                    backend,
                    &crate::eval::tables::STANDARD,
                    &hands,
                    &mut strengths,
                );
                assert_eq!(result, Err(BatchError::NotACard { index }));
                assert!(strengths[..index] == expected[..index]);
            }
        }
    }

    #[test]
    fn every_back_end_refuses_a_card_that_the_deck_lacks() {
        for (backend, index) in
            Backend::available().flat_map(|backend| (0..70).map(move |index| (backend, index)))
        {
            let mut hands = random_hands::<ShortDeck, 7>(128);
            let card = Card::ALL[index % 16];
            hands[index][index % 7] = card;
            let result =
                evaluate_on::<ShortDeck, 7>(backend, &hands, &mut [Strength::default(); 128]);
            assert_eq!(result, Err(BatchError::Hand { index, error: HandError::NotInDeck(card) }));
        }
    }
}

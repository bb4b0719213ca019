//! Batches whose game and sizes are known only at run time, as rows of bytes from another language.

use super::{Game, HandRule};
use crate::cpu::Backend;
use crate::eval::batch::{evaluate_badugi, evaluate_numbers, shared_board};
use crate::eval::tables::{RAZZ, Tables};
use crate::omaha::{self, Low};
use crate::{BatchError, Card, CardSet, HandError, Strength};

/// Rows that must be copied are checked and ranked this many at a time, within the cache.
const CHUNK: usize = 4096;

/// Rows of [card numbers](Card::index), one after another and not yet checked.
#[derive(Clone, Copy, Debug, Default)]
pub struct CardRows<'a> {
    /// All the numbers.
    pub numbers: &'a [u8],
    /// How many make a row.
    pub width: usize,
}

type Outcome = Result<(), BatchError>;
type Ranker = fn(CardRows<'_>, CardRows<'_>, &mut [u16]) -> Outcome;

impl Game {
    /// Writes the [strength](super::MadeHand::number) of each of the `hands`.
    ///
    /// `boards` has a row for each hand, or one row that all share. Outside Omaha it may be empty.
    ///
    /// ```
    /// use riverrank::{CardRows, Game};
    ///
    /// let hands = CardRows { numbers: &[51, 47, 0, 1], width: 2 };
    /// let board = CardRows { numbers: &[43, 39, 35], width: 3 };
    /// let mut strengths = [0; 2];
    /// Game::Holdem.evaluate_rows(hands, board, &mut strengths)?;
    /// assert!(strengths[0] == 7462 && strengths[1] < 7462);
    /// # Ok::<(), riverrank::BatchError>(())
    /// ```
    // These two are inline so that only a program that calls them compiles their many kernels.
    #[inline]
    pub fn evaluate_rows(
        self,
        hands: CardRows<'_>,
        boards: CardRows<'_>,
        strengths: &mut [u16],
    ) -> Result<(), BatchError> {
        self.check_rows(hands, boards, strengths.len())?;
        match self.rules().hand_rule {
            HandRule::TwoPlusThree => {
                omaha_ranker::<false>(hands.width, boards.width)(hands, boards, strengths)
            }
            _ => any_cards(self.tables(), hands, boards, strengths),
        }
    }

    /// As [`evaluate_rows`](Self::evaluate_rows), for the [lows](Low::get). It writes 0 for a hand
    /// that has none, and so for every hand of a game without lows.
    #[inline]
    pub fn evaluate_low_rows(
        self,
        hands: CardRows<'_>,
        boards: CardRows<'_>,
        lows: &mut [u16],
    ) -> Result<(), BatchError> {
        if !self.has_low() {
            return self.evaluate_rows(hands, boards, lows).map(|()| lows.fill(0));
        }
        self.check_rows(hands, boards, lows.len())?;
        if self.has_board() {
            return omaha_ranker::<true>(hands.width, boards.width)(hands, boards, lows);
        }
        // The 56 lows are the best hands of razz.
        let outcome = any_cards(&RAZZ, hands, boards, lows);
        let written = outcome.map_or_else(|error| error.index().unwrap_or(0), |()| lows.len());
        lows[..written]
            .iter_mut()
            .for_each(|it| *it = it.saturating_sub(RAZZ.classes.len() as u16 - 56));
        outcome
    }

    fn check_rows(self, hands: CardRows<'_>, boards: CardRows<'_>, count: usize) -> Outcome {
        match self.rules().hand_rule {
            // Only whole badugi hands come in batches.
            HandRule::OwnCards(_, most @ 4) if hands.width != most => {
                return Err(BatchError::Width(HandError::Count {
                    found: hands.width,
                    fewest: most,
                    most,
                }));
            }
            HandRule::AnyFive | HandRule::OwnCards(..) => {
                self.check_size(hands.width, boards.width).map_err(BatchError::Width)?;
            }
            HandRule::TwoPlusThree if (3..=5).contains(&boards.width) => {
                self.check_hole_size(hands.width).map_err(BatchError::Width)?;
            }
            HandRule::TwoPlusThree => {
                return Err(BatchError::Board(HandError::BoardSize(boards.width)));
            }
        }
        if count.checked_mul(hands.width) != Some(hands.numbers.len()) {
            return Err(BatchError::Length { hands: hands.count(), strengths: count });
        }
        if !boards.is_one_row() && count.checked_mul(boards.width) != Some(boards.numbers.len()) {
            return Err(BatchError::Boards { hands: count, boards: boards.count() });
        }
        Ok(())
    }
}

impl CardRows<'_> {
    fn count(&self) -> usize {
        self.numbers.len().div_ceil(self.width.max(1))
    }

    fn is_one_row(&self) -> bool {
        self.numbers.len() == self.width
    }

    /// The numbers of `count` rows from `first` on.
    fn part(&self, first: usize, count: usize) -> &[u8] {
        &self.numbers[first * self.width..][..count * self.width]
    }

    /// The one row, as a shared board.
    fn board(&self) -> Result<CardSet, BatchError> {
        let cards: Option<Vec<Card>> = self.numbers.iter().map(|&n| Card::from_index(n)).collect();
        let cards = cards.ok_or(BatchError::NotACard { index: 0 })?;
        CardSet::distinct(cards).map_err(|error| BatchError::Board(error.into()))
    }

    /// Some rows as cards, up to the first with a number that is not one.
    fn cards<const N: usize>(&self, first: usize, count: usize) -> Vec<[Card; N]> {
        let (numbers, mut rows) = (self.part(first, count), vec![[Card::ALL[0]; N]; count]);
        // With no branch in it, this loop is vectorised.
        let mut highest = 0;
        for (card, &number) in rows.as_flattened_mut().iter_mut().zip(numbers) {
            *card = Card::nearest(number);
            highest = number.max(highest);
        }
        let is_false = |&number: &u8| Card::from_index(number).is_none();
        if is_false(&highest) {
            rows.truncate(numbers.iter().position(is_false).unwrap_or(0) / N);
        }
        rows
    }
}

fn any_cards(
    tables: &'static Tables,
    hands: CardRows<'_>,
    boards: CardRows<'_>,
    out: &mut [u16],
) -> Outcome {
    let (size, backend) = (hands.width + boards.width, Backend::detect());
    let rank = |numbers: &[u8], out: &mut [u16]| match size {
        4 => evaluate_badugi(backend, numbers.as_chunks().0, out),
        5 => evaluate_numbers::<5>(backend, tables, numbers.as_chunks().0, out),
        6 => evaluate_numbers::<6>(backend, tables, numbers.as_chunks().0, out),
        _ => evaluate_numbers::<7>(backend, tables, numbers.as_chunks().0, out),
    };
    if boards.width == 0 {
        return rank(hands.numbers, out);
    }
    if boards.is_one_row() && hands.width == 2 {
        let holes = hands.numbers.as_chunks().0;
        return shared_board::evaluate(backend, tables, holes, boards.board()?, out);
    }
    in_chunks(out, |first, out| {
        let mut joined = vec![0; out.len() * size];
        for (index, row) in (first..).zip(joined.chunks_exact_mut(size)) {
            let board = boards.part(if boards.is_one_row() { 0 } else { index }, 1);
            let numbers = hands.part(index, 1).iter().chain(board);
            row.iter_mut().zip(numbers).for_each(|(place, &number)| *place = number);
        }
        rank(&joined, out)
    })
}

fn omaha_ranker<const LOW: bool>(hole_size: usize, board_size: usize) -> Ranker {
    fn by_board<const LOW: bool, const N: usize>() -> [Ranker; 3] {
        [omaha_rows::<LOW, N, 3>, omaha_rows::<LOW, N, 4>, omaha_rows::<LOW, N, 5>]
    }
    [by_board::<LOW, 4>(), by_board::<LOW, 5>(), by_board::<LOW, 6>()][hole_size - 4]
        [board_size - 3]
}

fn omaha_rows<const LOW: bool, const N: usize, const B: usize>(
    hands: CardRows<'_>,
    boards: CardRows<'_>,
    out: &mut [u16],
) -> Outcome {
    let shared = boards.is_one_row().then(|| boards.board()).transpose()?;
    let low_number = |low: Option<Low>| low.map_or(0, |low| low.get().into());
    in_chunks(out, |first, out| {
        let mut holes = hands.cards::<N>(first, out.len());
        let mut own = Vec::new();
        if shared.is_none() {
            own = boards.cards::<B>(first, holes.len());
            holes.truncate(own.len());
        }
        if LOW {
            convert(holes.len(), out, low_number, |lows| match shared {
                Some(board) => omaha::evaluate_low_batch_on_board(&holes, board, lows),
                None => omaha::evaluate_low_batch(&holes, &own, lows),
            })
        } else {
            convert(holes.len(), out, Strength::get, |strengths| match shared {
                Some(board) => omaha::evaluate_batch_on_board(&holes, board, strengths),
                None => omaha::evaluate_batch(&holes, &own, strengths),
            })
        }
    })
}

/// Gives `rank` each chunk of the results, with the index of its first.
fn in_chunks(out: &mut [u16], rank: impl Fn(usize, &mut [u16]) -> Outcome) -> Outcome {
    let mut chunks = (0..).step_by(CHUNK).zip(out.chunks_mut(CHUNK));
    chunks.try_for_each(|(first, out)| rank(first, out).map_err(|error| error.after(first)))
}

/// Writes the results of the `valid` rows as numbers. Any row after those is not cards.
fn convert<T: Copy + Default>(
    valid: usize,
    out: &mut [u16],
    number: impl Fn(T) -> u16,
    rank: impl FnOnce(&mut [T]) -> Outcome,
) -> Outcome {
    let mut results = vec![T::default(); valid];
    let outcome = rank(&mut results);
    let written = outcome.map_or_else(|error| error.index().unwrap_or(0), |()| valid);
    out.iter_mut().zip(&results[..written]).for_each(|(place, &result)| *place = number(result));
    outcome.and(if valid < out.len() { Err(BatchError::NotACard { index: valid }) } else { Ok(()) })
}

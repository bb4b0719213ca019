//! The equities of many spots that differ only in their hands and their boards.

use std::ops::ControlFlow::{Break, Continue};

use rayon::prelude::*;

use super::{Holding, Method, Spot, hand_against_hand};
use crate::error::{Error, ensure, error};
use crate::progress::{Cancelled, Meter, Progress};
use crate::range::Range;
use crate::range::omaha::{OmahaRange, as_hand};
use crate::{Card, CardRows, CardSet, ErrorKind};

/// Enough rows to be worth a thread and a report of progress, even if each is a river.
const ROWS_IN_A_TASK: usize = 64;

impl Spot {
    /// The equities of many rows of `hands`, against each other and against this spot's players, who may be none.
    ///
    /// A row is `players` hands, and gets that many equities. `boards` has a row for each, or one that all share, and may
    /// be empty. Each row is exact unless the method is a sample. An error names the first bad row, from 0.
    ///
    /// ```
    /// use riverrank::{CardRows, equity::Spot};
    /// use std::ops::ControlFlow::Continue;
    ///
    /// // AsAh and then 2d2c, each against AQ on Ks Qs Js 9s 9h.
    /// let hands = CardRows { numbers: &[51, 50, 1, 0], width: 2 };
    /// let board = CardRows { numbers: &[47, 43, 39, 31, 30], width: 5 };
    /// assert_eq!(Spot::new(["AQ"]).calculate_rows(hands, 1, board, &|_| Continue(()))?, [1.0, 0.0]);
    /// # Ok::<(), riverrank::Error>(())
    /// ```
    pub fn calculate_rows(
        &self,
        hands: CardRows<'_>,
        players: usize,
        boards: CardRows<'_>,
        progress: Progress<'_>,
    ) -> Result<Vec<f64>, Error> {
        let width = hands.width.saturating_mul(players);
        ensure!(width > 0 && hands.numbers.len().is_multiple_of(width), Cards "hands", "{} cards are not rows of {players} hands of {}", hands.numbers.len(), hands.width);
        let (count, is_shared) =
            (hands.numbers.len() / width, boards.numbers.len() == boards.width);
        ensure!(is_shared || count.checked_mul(boards.width) == Some(boards.numbers.len()), Cards "board", "there are {count} rows of hands, but not as many boards");
        let (spot, meter) =
            (self.with_ranges_read(hands.width), Meter::new(progress, count as f64));
        let mut equities = vec![0.0; count * players];
        let task = |(task, equities): (usize, &mut [f64])| {
            let mut spot = spot.clone();
            spot.players.splice(..0, vec![Holding::Random; players]);
            for (row, equities) in (task * ROWS_IN_A_TASK..).zip(equities.chunks_mut(players)) {
                let board = &boards.numbers[if is_shared { 0 } else { row * boards.width }..]
                    [..boards.width];
                let mut calculate = || {
                    for (player, hand) in spot
                        .players
                        .iter_mut()
                        .zip(hands.numbers[row * width..][..width].chunks(hands.width))
                    {
                        *player = cards(hand)?.into();
                    }
                    (spot.board, spot.seed) = (cards(board)?, self.seed.wrapping_add(row as u64));
                    if let Some(both) = hand_against_hand::equities(&spot) {
                        equities.copy_from_slice(&both[..players]);
                        return Ok(());
                    }
                    let found =
                        spot.calculate_with(&|_| meter.advance(0).map_or(Break(()), Continue))?;
                    for (equity, player) in equities.iter_mut().zip(found.players) {
                        *equity = player.equity;
                    }
                    Ok::<_, Error>(())
                };
                calculate().map_err(|it| {
                    if *it.kind() == ErrorKind::Cancelled {
                        Cancelled.into()
                    } else {
                        it.at(format!("row {row}"))
                    }
                })?;
            }
            Ok::<_, Error>(meter.advance((equities.len() / players) as u64)?)
        };
        let fault = equities
            .par_chunks_mut(ROWS_IN_A_TASK * players)
            .enumerate()
            .find_map_first(|it| task(it).err());
        fault.map_or(Ok(equities), Err)
    }

    /// The same spot, exact by default, in which text that is a range has been read once and for all.
    fn with_ranges_read(&self, hole_cards: usize) -> Self {
        let read = |text: &str| match self.game.is_omaha() {
            _ if ["random", "any"].iter().any(|word| text.trim().eq_ignore_ascii_case(word)) => {
                Some(Holding::Random)
            }
            true if as_hand(text).is_none() => {
                OmahaRange::parse(text, hole_cards).ok().map(Holding::from)
            }
            false if self.game.has_combos() => {
                Range::parse_in(text, self.game.deck()).ok().map(Holding::from)
            }
            _ => None,
        };
        let player = |it: &Holding| {
            if let Holding::Text(text) = it { read(text) } else { None }
                .unwrap_or_else(|| it.clone())
        };
        let method = if self.method == Method::Auto { Method::Exact } else { self.method };
        Self {
            players: self.players.iter().map(player).collect(),
            method,
            by_card: false,
            by_hand: false,
            ..self.clone()
        }
    }
}

fn cards(numbers: &[u8]) -> Result<CardSet, Error> {
    let card = |&number: &u8| Card::from_index(number);
    ensure!(
        numbers.iter().all(|it| card(it).is_some()),
        Cards,
        "the cards' numbers run from 0 to 51"
    );
    CardSet::distinct(numbers.iter().filter_map(card)).map_err(|it| error!(Cards, "{it}"))
}

//! The question put to the equity engine, and the choice of method.

use std::ops::ControlFlow;

use super::table::{Seat, Table};
use super::{Equity, EquityError, exact, sample};
use crate::progress::{Progress, UNWATCHED};
use crate::range::{HandClass, Range};
use crate::{CardSet, Game};

const DEFAULT_ERROR: f64 = 0.0001;

/// In estimated seconds of one core: the most work that is done exactly unasked, and at all.
const QUICK: f64 = 5.0;
const BEARABLE: f64 = 3600.0;

/// A sampled breakdown has up to 169 parts, so each is allowed this many times the error.
const PART_SLACK: u64 = 10;

/// What one player may hold.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Holding {
    /// These cards.
    Hand(CardSet),
    /// Any hand of this range.
    Range(Range),
    /// Any cards. In Omaha, as many as the other players hold, or else four.
    Random,
    /// A hand or a range as text, which is read when the equity is calculated.
    Text(String),
}

impl From<CardSet> for Holding {
    fn from(hand: CardSet) -> Self {
        Self::Hand(hand)
    }
}

impl From<Range> for Holding {
    fn from(range: Range) -> Self {
        Self::Range(range)
    }
}

impl From<&str> for Holding {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<String> for Holding {
    fn from(text: String) -> Self {
        Self::Text(text)
    }
}

/// How to find an equity.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Method {
    /// Exact if that is a few seconds' work, judged by its size; else sampled to an error of 0.0001.
    #[default]
    Auto,
    /// Exact, unless that is more than an hour's work.
    Exact,
    /// This many random deals.
    Samples(u64),
    /// Random deals, until no player's standard error is above this share.
    StdError(f64),
}

/// The players and the cards known, and what to find out about them.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Spot {
    pub(super) players: Vec<Holding>,
    pub(super) game: Game,
    pub(super) board: CardSet,
    pub(super) dead: CardSet,
    pub(super) categories: bool,
    method: Method,
    seed: u64,
    by_card: bool,
    by_hand: bool,
}

impl Spot {
    /// Two to ten players, before the flop.
    pub fn new(players: impl IntoIterator<Item = impl Into<Holding>>) -> Self {
        Self {
            players: players.into_iter().map(Into::into).collect(),
            game: Game::Holdem,
            board: CardSet::EMPTY,
            dead: CardSet::EMPTY,
            categories: false,
            method: Method::Auto,
            seed: 0,
            by_card: false,
            by_hand: false,
        }
    }

    /// Sets the game, which is otherwise hold'em.
    pub fn game(self, game: Game) -> Self {
        Self { game, ..self }
    }

    /// Sets the three, four or five cards on the board.
    pub fn board(self, board: CardSet) -> Self {
        Self { board, ..self }
    }

    /// Takes these cards out of the deck.
    pub fn dead(self, dead: CardSet) -> Self {
        Self { dead, ..self }
    }

    /// Sets the method.
    pub fn method(self, method: Method) -> Self {
        Self { method, ..self }
    }

    /// Sets the seed of the samples, which is otherwise 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Asks for [`PlayerEquity::categories`](super::PlayerEquity::categories).
    pub fn categories(self, categories: bool) -> Self {
        Self { categories, ..self }
    }

    /// Asks for [`Equity::by_card`].
    pub fn by_card(self, by_card: bool) -> Self {
        Self { by_card, ..self }
    }

    /// Asks for [`Equity::by_hand`].
    pub fn by_hand(self, by_hand: bool) -> Self {
        Self { by_hand, ..self }
    }

    /// Finds each player's equity.
    pub fn calculate(&self) -> Result<Equity, EquityError> {
        self.calculate_with(UNWATCHED)
    }

    /// Finds each player's equity, and reports to a callback that can cancel the work.
    pub fn calculate_with(&self, progress: Progress<'_>) -> Result<Equity, EquityError> {
        let table = Table::new(self)?;
        if self.by_card && !matches!(self.board.len(), 3 | 4) {
            return Err(EquityError::NoNextCard);
        }
        if self.by_hand && self.game.is_omaha() {
            return Err(EquityError::NoGrid);
        }
        let method = self.settle_method(&table)?;
        let stages = f64::from(1 + u8::from(self.by_card) + u8::from(self.by_hand));
        let in_stage = |stage: u8| move |done: f64| progress((f64::from(stage) + done) / stages);
        let mut equity = self.run(&table, method, &in_stage(0))?;

        let cancelled = |equity: &Equity, error: EquityError| match error {
            EquityError::Cancelled(_) => EquityError::Cancelled(Some(Box::new(equity.clone()))),
            error => error,
        };
        if self.by_card {
            let parts = table.deck.iter().map(|card| (card, table.with_board_card(card)));
            equity.by_card = self
                .run_parts(parts, method, &in_stage(1))
                .map_err(|error| cancelled(&equity, error))?;
        }
        if self.by_hand {
            let part = |class: HandClass| {
                let combos =
                    class.combos().filter_map(|combo| Some((combo, table.seats[0].weight(combo)?)));
                (class, table.with_first_seat(Seat::Combos(combos.collect())))
            };
            let progress = in_stage(1 + u8::from(self.by_card));
            equity.by_hand = self
                .run_parts(HandClass::all().map(part), method, &progress)
                .map_err(|error| cancelled(&equity, error))?;
        }
        Ok(equity)
    }

    /// Any method but `Auto`.
    fn settle_method(&self, table: &Table) -> Result<Method, EquityError> {
        match self.method {
            Method::Samples(2..=1_000_000_000_000) | Method::StdError(0.000_001..=0.5) => {
                Ok(self.method)
            }
            Method::Samples(_) | Method::StdError(_) => Err(EquityError::Precision),
            Method::Auto if exact::Work::of(table).seconds > QUICK => {
                Ok(Method::StdError(DEFAULT_ERROR))
            }
            Method::Auto => Ok(Method::Exact),
            Method::Exact => match exact::Work::of(table) {
                work if work.seconds > BEARABLE => Err(EquityError::TooMuchWork(work.deals)),
                _ => Ok(Method::Exact),
            },
        }
    }

    fn run(
        &self,
        table: &Table,
        method: Method,
        progress: Progress<'_>,
    ) -> Result<Equity, EquityError> {
        match method {
            Method::Samples(deals) => {
                sample::run(table, sample::Until::Deals(deals), self.seed, progress)
            }
            Method::StdError(error) => {
                sample::run(table, sample::Until::Error(error), self.seed, progress)
            }
            Method::Auto | Method::Exact => exact::run(table, progress),
        }
    }

    /// Finds the equity of each part that can be dealt.
    fn run_parts<K>(
        &self,
        parts: impl Iterator<Item = (K, Option<Table>)>,
        method: Method,
        progress: Progress<'_>,
    ) -> Result<Vec<(K, Equity)>, EquityError> {
        let parts: Vec<(K, Table)> = parts.filter_map(|(key, table)| Some((key, table?))).collect();
        let method = match method {
            Method::Samples(deals) => {
                Method::Samples((deals / PART_SLACK.pow(2)).max(deals.min(10_000)))
            }
            Method::StdError(error) => Method::StdError(error * PART_SLACK as f64),
            exact => exact,
        };
        let count = parts.len() as f64;
        let run = |(finished, (key, table)): (usize, (K, Table))| {
            let progress =
                |done: f64| -> ControlFlow<()> { progress((finished as f64 + done) / count) };
            Ok((key, self.run(&table, method, &progress)?))
        };
        parts.into_iter().enumerate().map(run).collect()
    }
}

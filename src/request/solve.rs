//! The questions with exact answers: those of `eval`, `solve` and `air-poker`.

use serde::Deserialize;

use super::Cards;
use crate::air_poker::{BestHands, Comparison, SUMS};
use crate::error::{Error, ensure, error};
use crate::report::{AirPokerReport, HandReport, PartialHandReport, SolveReport, TargetReport};
use crate::solver::{Betting, Spot};
use crate::text::quote;
use crate::{Game, Progress};

/// What a hand is.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "EvaluateRequest"))]
pub struct Evaluate {
    /// In Omaha, the hole cards alone
    pub cards: Cards,
    /// Three to five cards that go with them
    pub board: Cards,
    /// The game
    pub game: Game,
}

impl Evaluate {
    /// Answers the request.
    pub fn run(&self) -> Result<HandReport, Error> {
        ensure!(!self.game.is_omaha() || !self.board.0.is_empty(), Cards "board", "in Omaha, give the board with --board");
        Ok(HandReport::new(self.game, &self.cards.0, self.board.set())?)
    }

    /// Answers it for one to four cards, such as a stud player's up cards.
    pub fn run_partial(&self) -> Result<PartialHandReport, Error> {
        ensure!(self.board.0.is_empty(), Cards "board", "a partial hand has no board");
        Ok(PartialHandReport::new(self.game, &self.cards.0)?)
    }
}

/// A decision of face-up hold'em.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct Solve {
    /// Alice's two cards; she acts first in every round
    #[cfg_attr(feature = "cli", arg(value_parser = exact_hand))]
    pub alice: Cards,
    /// Bob's two cards
    #[cfg_attr(feature = "cli", arg(value_parser = exact_hand))]
    pub bob: Cards,
    /// The chips that each has put in the pot
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = super::whole::<u32>))]
    pub ante: u32,
    /// The chips that each has left: up to 50000, or 5000 in no-limit and pot-limit
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = super::whole::<u32>))]
    pub stack: u32,
    /// Start on this flop, turn or river
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "CARDS", default_value = "", hide_default_value = true)
    )]
    pub board: Cards,
    /// Cards that cannot come
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "CARDS", default_value = "", hide_default_value = true)
    )]
    pub dead: Cards,
    /// The betting structure, by default contest
    #[cfg_attr(feature = "cli", arg(long, value_name = "STRUCTURE", value_parser = Betting::NAMES.to_vec()))]
    pub betting: Option<String>,
    /// The smallest bet, by default 1; in fixed-limit it doubles on the turn. Not for contest
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = super::whole::<u32>))]
    pub min_bet: Option<u32>,
    /// The most bets and raises in a fixed-limit round, from 1 to 100, and by default 4
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = super::whole::<u32>))]
    pub cap: Option<u32>,
    /// Ask after these actions of the first round, as in "check, bet 20, raise to 50" or "all in"
    #[cfg_attr(feature = "cli", arg(long, value_name = "ACTIONS"))]
    pub after: Option<String>,
    /// On a flop or a turn, add the value after each next card
    #[cfg_attr(feature = "cli", arg(long))]
    pub by_card: bool,
}

/// A range is refused as the arguments are read, so that this comes before any complaint about `--pot`.
#[cfg(feature = "cli")]
fn exact_hand(text: &str) -> Result<Cards, Error> {
    let is_range =
        text.starts_with('@') || text.parse::<crate::range::Range>().is_ok_and(|it| it.len() > 1);
    let is_hand = text.parse::<Cards>().is_ok_and(|cards| cards.0.len() == 2);
    ensure!(
        is_hand || !is_range,
        Cards,
        "this is a range, and solve takes two exact hands, such as AsKs: for ranges, use the postflop command to solve, or equity"
    );
    text.parse()
}

impl Solve {
    /// The betting structure.
    pub fn betting(&self) -> Result<Betting, Error> {
        Betting::from_options(self.betting.as_deref().unwrap_or("contest"), self.min_bet, self.cap)
    }

    /// The game that it is about.
    pub fn spot(&self) -> Result<Spot, Error> {
        let spot = Spot::new(self.alice.set(), self.bob.set(), self.ante, self.stack);
        Ok(spot.board(self.board.set()).dead(self.dead.set()).betting(self.betting()?))
    }

    /// Answers the request.
    pub fn run(&self, progress: Progress<'_>) -> Result<SolveReport, Error> {
        SolveReport::solve(
            &self.spot()?,
            self.after.as_deref().unwrap_or_default(),
            self.by_card,
            progress,
        )
    }
}

/// The best hands of Air Poker, and whether Mo can force a win.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
pub struct AirPoker {
    /// Mo's targets, separated by commas
    #[cfg_attr(feature = "cli", arg(long, value_name = "TARGETS", value_delimiter = ',', value_parser = AirPoker::target, allow_hyphen_values = true, requires = "larro"))]
    pub mo: Vec<i64>,
    /// Larro's targets, separated by commas
    #[cfg_attr(feature = "cli", arg(long, value_name = "TARGETS", value_delimiter = ',', value_parser = AirPoker::target, allow_hyphen_values = true, requires = "mo"))]
    pub larro: Vec<i64>,
    /// The cards that are out of the deck
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "CARDS", default_value = "", hide_default_value = true)
    )]
    pub gone: Cards,
    /// Compare targets by full strength, not by category alone
    #[cfg_attr(feature = "cli", arg(long))]
    pub kickers: bool,
}

impl AirPoker {
    /// Reads a target. Any whole number is one, though few can be reached.
    pub fn target(text: &str) -> Result<i64, Error> {
        let advice = "write a whole number of up to 18 digits, such as 47";
        text.trim().parse().map_err(|_| error!(Value, "{} is not a target: {advice}", quote(text)))
    }

    /// Compares the targets.
    pub fn run(&self) -> AirPokerReport {
        let comparison = if self.kickers { Comparison::Strength } else { Comparison::Category };
        AirPokerReport::new(&BestHands::new(!self.gone.set()), &self.mo, &self.larro, comparison)
    }

    /// The best hand for every sum.
    pub fn every_sum(&self) -> Vec<TargetReport> {
        let hands = BestHands::new(!self.gone.set());
        SUMS.map(|sum| TargetReport::new(&hands, sum)).collect()
    }
}

//! The question of `equity`.

use serde::Deserialize;

use super::{Cards, Hands};
use crate::equity::{self, ComboEquities, EquityError, Method, PotOdds, Spot};
use crate::error::{Error, ensure, error};
use crate::report::EquityReport;
use crate::{Game, Progress};

/// Each player's share of the pot.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    test,
    derive(ts_rs::TS),
    ts(rename = "EquityRequest", rename_all = "camelCase", optional_fields)
)]
pub struct Equity {
    /// Two to ten players: a hand, a range, or in the program @FILE with a range
    #[cfg_attr(feature = "cli", arg(value_name = "PLAYER", required = true))]
    pub players: Vec<Hands>,
    /// The game, or an alias such as nlhe, plo, plo8 or 6+
    #[cfg_attr(feature = "cli", arg(long, default_value = "holdem"))]
    pub game: Game,
    /// In Omaha, the cards in each hand: 4, 5 or 6. By default it is as in the first exact hand, or
    /// else 4
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = super::whole::<usize>))]
    pub hole_cards: Option<usize>,
    /// The flop, turn or river
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "CARDS", default_value = "", hide_default_value = true)
    )]
    pub board: Cards,
    /// Cards that cannot be dealt
    #[cfg_attr(
        feature = "cli",
        arg(long, value_name = "CARDS", default_value = "", hide_default_value = true)
    )]
    pub dead: Cards,
    /// Count every deal, unless that would take hours
    #[cfg_attr(feature = "cli", arg(long))]
    pub exact: bool,
    /// Sample this many deals
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = super::whole::<u64>))]
    pub samples: Option<u64>,
    /// Sample until no standard error is above this share. By default sampling stops at 0.0001, or
    /// after about 30 s of one core's work
    #[cfg_attr(feature = "cli", arg(long, value_name = "E"))]
    pub error: Option<f64>,
    /// The seed of the samples, by default 0
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = super::whole::<u64>))]
    pub seed: Option<u64>,
    /// Add how often each player ends with each category of hand
    #[cfg_attr(feature = "cli", arg(long))]
    pub categories: bool,
    /// On a flop or a turn, add the outs and the equity after each next card
    #[cfg_attr(feature = "cli", arg(long))]
    pub by_card: bool,
    /// Add the mean equity of each class of hand, such as AQs, in the first player's range
    #[cfg_attr(feature = "cli", arg(long))]
    pub by_hand: bool,
    /// Add the equity of each combo, such as AhQh, in the first player's range
    #[cfg_attr(feature = "cli", arg(long))]
    pub by_combo: bool,
    /// Give the first player's combos with more than this equity, such as 0.6, as range text
    #[cfg_attr(feature = "cli", arg(long, value_name = "EQUITY", value_parser = super::Percent::or_share))]
    pub above: Option<f64>,
    /// The pot, including the bet that the first player faces but not their call
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub pot: Option<f64>,
    /// What the first player must call: adds the equity needed and the EV of calling
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub call: Option<f64>,
}

/// All that an [`Equity`] request asks for.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct EquityAnswer {
    /// Each player's equity, and its breakdowns.
    pub equity: equity::Equity,
    /// The first player's combos, for `by_combo` and `above`.
    pub combos: Option<ComboEquities>,
    /// For `pot` and `call`.
    pub odds: Option<PotOdds>,
    /// Whether the work was cancelled, so that this is only the sample so far.
    pub is_partial: bool,
}

impl Equity {
    /// Checks the request, and gives the spot that it is about.
    pub fn spot(&self, notes: &mut Vec<String>) -> Result<Spot, Error> {
        ensure!(!self.exact || self.seed.is_none(), Value "seed", "--exact cannot be used with --seed, which is for samples");
        ensure!(self.above.is_none_or(|it| (0.0..=1.0).contains(&it)), Bounds "above", "--above is an equity from 0 to 1, such as 0.6");
        super::range::check_hole_cards(self.game, self.hole_cards)?;
        self.odds()?;
        let method = match (self.exact, self.samples, self.error) {
            (false, None, None) => Method::Auto,
            (true, None, None) => Method::Exact,
            (false, Some(samples), None) => Method::Samples(samples),
            (false, None, Some(error)) => Method::StdError(error),
            _ => {
                return Err(
                    error!(Value "samples", "give at most one of --exact, --samples and --error"),
                );
            }
        };
        let mut players = Vec::with_capacity(self.players.len());
        for (at, hands) in self.players.iter().enumerate() {
            let (earlier, holding) =
                (notes.len(), hands.holding(self.game, self.hole_cards, notes));
            notes[earlier..]
                .iter_mut()
                .for_each(|note| *note = format!("player {}: {note}", at + 1));
            players.push(holding.map_err(|error| of_player(at, error))?);
        }
        let spot = Spot::new(players).game(self.game).board(self.board.set()).dead(self.dead.set());
        let spot = spot.method(method).seed(self.seed.unwrap_or(0)).categories(self.categories);
        Ok(self
            .hole_cards
            .into_iter()
            .fold(spot.by_card(self.by_card).by_hand(self.by_hand), Spot::hole_cards))
    }

    fn odds(&self) -> Result<Option<PotOdds>, Error> {
        ensure!(self.pot.is_some() == self.call.is_some(), Value "call", "give both --pot and --call, or neither");
        self.pot.zip(self.call).map(|(pot, call)| PotOdds::new(pot, call)).transpose()
    }

    /// Answers the request, given its [`spot`](Self::spot).
    pub fn run(&self, spot: &Spot, progress: Progress<'_>) -> Result<EquityAnswer, Error> {
        // Any combos are the first half of the work.
        let start = if self.by_combo || self.above.is_some() { 0.5 } else { 0.0 };
        let combos = (start > 0.0).then(|| self.combos(spot, 0, &|done| progress(start * done)));
        let (combos, odds) = (combos.transpose()?, self.odds()?);
        match spot.calculate_with(&|done| progress(start + (1.0 - start) * done)) {
            Ok(equity) => Ok(EquityAnswer { equity, combos, odds, is_partial: false }),
            Err(EquityError::Cancelled(Some(it))) => {
                Ok(EquityAnswer { equity: *it, combos, odds, is_partial: true })
            }
            Err(EquityError::Range(player, error)) => {
                Err(of_player(player - 1, self.players[player - 1].located(error)))
            }
            Err(error) => Err(error.into()),
        }
    }

    /// The equity of each combo of the player at this index.
    pub fn combos(
        &self,
        spot: &Spot,
        player: usize,
        progress: Progress<'_>,
    ) -> Result<ComboEquities, Error> {
        for (at, hands) in self.players.iter().enumerate() {
            if self.game.has_combos() && matches!(hands, Hands::File(..)) {
                hands.range(self.game, &mut Vec::new()).map_err(|error| of_player(at, error))?;
            }
        }
        spot.combo_equities_with(player, progress)
    }

    /// The report of an answer.
    pub fn report(&self, answer: &EquityAnswer) -> EquityReport {
        let mut report = EquityReport::new(&answer.equity);
        if let Some(combos) = answer.combos.as_ref().filter(|_| self.by_combo) {
            report = report.by_combo(combos);
        }
        if let Some((combos, share)) = answer.combos.as_ref().zip(self.above) {
            report = report.above(combos, share);
        }
        answer.odds.into_iter().fold(report, EquityReport::pot_odds)
    }
}

fn of_player(index: usize, error: Error) -> Error {
    error.at(format!("player {}", index + 1)).on(&format!("players[{index}]"))
}

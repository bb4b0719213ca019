//! An equity: the JSON of `equity`.

use indexmap::IndexMap;
use serde::Serialize;

use super::as_text::map;
use crate::equity::{ComboEquities, Equity, PlayerEquity, PotOdds};
use crate::range::{HandClass, Range};
use crate::text::ratio;
use crate::{Card, CardSet};

/// An [`Equity`], ready to serialise. What does not apply is left out.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct EquityReport {
    /// The next card, in an entry of `by_card`.
    #[serde(skip_serializing_if = "Option::is_none")]
    card: Option<Card>,
    /// The first player's class of hand, in an entry of `by_hand`.
    #[serde(skip_serializing_if = "Option::is_none")]
    hand: Option<HandClass>,
    exact: bool,
    deals: u64,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>"))]
    unreliable: bool,
    players: Vec<Player>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<EquityReport>>"))]
    by_card: Vec<EquityReport>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<EquityReport>>"))]
    by_hand: Vec<EquityReport>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(as = "Option<Vec<Combo>>"))]
    by_combo: Vec<Combo>,
    #[serde(skip_serializing_if = "Option::is_none")]
    above: Option<Range>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pot_odds: Option<Call>,
}

impl EquityReport {
    /// The report of an equity and its breakdowns.
    pub fn new(equity: &Equity) -> Self {
        let (by_card, by_hand) = (equity.by_card.iter(), equity.by_hand.iter());
        Self {
            card: None,
            hand: None,
            exact: equity.exact,
            deals: equity.deals,
            unreliable: equity.unreliable,
            players: equity
                .players
                .iter()
                .enumerate()
                .map(|(seat, player)| Player::new(player, equity.outs(seat)))
                .collect(),
            by_card: by_card
                .map(|(card, part)| Self { card: Some(*card), ..Self::new(part) })
                .collect(),
            by_hand: by_hand
                .map(|(class, part)| Self { hand: Some(*class), ..Self::new(part) })
                .collect(),
            by_combo: Vec::new(),
            above: None,
            pot_odds: None,
        }
    }

    /// Adds `by_combo`: the first player's combos.
    #[must_use]
    pub fn by_combo(self, equities: &ComboEquities) -> Self {
        let combos = equities.combos.iter().map(|entry| Combo {
            combo: entry.combo,
            weight: entry.weight,
            equity: entry.equity,
            std_error: entry.std_error,
        });
        let unreliable = self.unreliable || equities.unreliable;
        Self { by_combo: combos.collect(), unreliable, ..self }
    }

    /// Adds `above`: the first player's combos with more than this `equity`, as range text.
    #[must_use]
    pub fn above(self, equities: &ComboEquities, equity: f64) -> Self {
        let unreliable = self.unreliable || equities.unreliable;
        Self { above: Some(equities.above(equity)), unreliable, ..self }
    }

    /// Adds `pot_odds`: what a call needs, and what it is worth to the first player.
    #[must_use]
    pub fn pot_odds(self, odds: PotOdds) -> Self {
        let pot_odds = self.players.first().map(|caller| Call {
            pot: odds.pot(),
            call: odds.call(),
            equity_needed: odds.equity_needed(),
            ev: odds.ev(caller.equity),
            std_error: caller.std_error.map(|error| odds.ev_error(error)),
        });
        Self { pot_odds, ..self }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "ComboEquity", optional_fields))]
struct Combo {
    combo: CardSet,
    weight: f64,
    equity: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    std_error: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PotOdds", optional_fields))]
struct Call {
    pot: f64,
    call: f64,
    equity_needed: f64,
    ev: f64,
    /// That of `ev`.
    #[serde(skip_serializing_if = "Option::is_none")]
    std_error: Option<f64>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PlayerEquity", optional_fields))]
struct Player {
    equity: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    fraction: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    std_error: Option<f64>,
    win: f64,
    tie: f64,
    #[serde(skip_serializing_if = "Option::is_none")]
    wins: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ties: Option<u64>,
    /// Hi-lo's name for `win`.
    #[serde(skip_serializing_if = "Option::is_none")]
    scoop: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    high: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    low: Option<f64>,
    #[serde(default, skip_serializing_if = "IndexMap::is_empty")]
    #[cfg_attr(test, ts(as = "Option<IndexMap<String, f64>>"))]
    categories: IndexMap<String, f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    outs: Option<Vec<Card>>,
}

impl Player {
    fn new(player: &PlayerEquity, outs: Option<CardSet>) -> Self {
        Self {
            equity: player.equity,
            fraction: player.fraction.map(ratio),
            std_error: player.std_error,
            win: player.win,
            tie: player.tie,
            wins: player.wins,
            ties: player.ties,
            scoop: player.high.and(Some(player.win)),
            high: player.high,
            low: player.low,
            categories: map(player.categories.iter().copied()),
            outs: outs.map(|outs| outs.iter().collect()),
        }
    }
}

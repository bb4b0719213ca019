//! The rules of a hand that is to be played.

use serde::Deserialize;

use crate::betting::{Chips, LimitKind, Setup};
use crate::error::{Error, ensure, error};

/// Bets and raises on a fixed-limit street.
const USUAL_CAP: u32 = 4;

/// A table. Lists go from the seat after the button.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(
    test,
    derive(ts_rs::TS),
    ts(rename = "RulesRequest", rename_all = "camelCase", optional_fields)
)]
pub struct Rules {
    /// Each seat's chips
    pub stacks: Vec<Chips>,
    /// The small blind, the big blind and any straddles
    pub blinds: Vec<Chips>,
    /// Each seat's ante, in the order of the blinds
    pub antes: Vec<Chips>,
    /// no-limit, which is the default, pot-limit or fixed-limit
    pub betting: Option<String>,
    /// The smallest bet, by default the big blind
    pub min_bet: Option<Chips>,
    /// The most bets and raises on a fixed-limit street, by default 4
    pub cap: Option<u32>,
}

impl Rules {
    /// The setup, which a table then checks.
    pub fn setup(self) -> Result<Setup, Error> {
        let big_blind = self.blinds.iter().copied().take(2).max().filter(|&it| it > Chips::ZERO);
        let min_bet = self
            .min_bet
            .or(big_blind)
            .ok_or(error!(Value "min_bet", "give blinds, or else a --min-bet"))?;
        let name = self.betting.as_deref().unwrap_or("no-limit");
        let kind = LimitKind::from_name(name).ok_or(
            error!(Value "betting", "betting is no-limit, pot-limit or fixed-limit, not {name:?}"),
        )?;
        ensure!(self.cap.is_none() || kind == LimitKind::FixedLimit, Value "cap", "cap is for fixed-limit");
        let limit = kind.with(min_bet, min_bet * 2, self.cap.or(Some(USUAL_CAP)));
        Ok(Setup::new(self.stacks, limit).blinds(self.blinds).antes(self.antes))
    }
}

//! Each player's prize equity: the JSON of `icm`.

use serde::Serialize;

use crate::error::Error;
use crate::tournament::Tournament;

/// What some stacks are worth, ready to serialise. The lists go by player.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct IcmReport {
    /// The mean winnings, bounties included.
    pub equities: Vec<f64>,
    /// The last place's prize, and a share of the rest in proportion to chips.
    pub chip_chop: Vec<f64>,
    /// The chips, as they were read.
    pub stacks: Vec<f64>,
    /// The prizes and bounties that are still to be won.
    pub pool: f64,
    /// The prizes and the number of players, in words.
    pub tournament: String,
    /// For up to ten stacks, against each opponent: the loss by losing an all-in, over the gain by winning it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bubble_factors: Option<Vec<Vec<Option<f64>>>>,
}

impl IcmReport {
    /// The report of these stacks.
    pub fn new(tournament: &Tournament, stacks: &[f64]) -> Result<Self, Error> {
        let is_table = stacks.len() <= Tournament::TABLE;
        Ok(Self {
            equities: tournament.equities(stacks)?,
            chip_chop: tournament.chip_chop(stacks)?,
            stacks: stacks.into(),
            pool: tournament.pool(stacks.len()),
            tournament: tournament.describe(stacks.len()),
            bubble_factors: is_table.then(|| tournament.bubble_factors(stacks)).transpose()?,
        })
    }
}

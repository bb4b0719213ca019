//! The question of `preflop`.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use super::amounts::Commas;
use super::tournament::{Lists, stacks};
use super::values::each_parsed;
use super::{Amounts, Percent, Value};
use crate::error::{Error, ensure};
use crate::preflop::{Limps, Lock, SEATS, Sizes, Spot};
use crate::text::joined;

const DEFAULT_PLAYERS: usize = 6;
const DEFAULT_STACK: f64 = 100.0;

/// A table for the preflop solver. Amounts are in big blinds.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    test,
    derive(ts_rs::TS),
    ts(rename = "PreflopRequest", rename_all = "camelCase", optional_fields)
)]
pub struct Preflop {
    /// The number of seats, from 2 to 9, by default 6
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = super::whole::<usize>))]
    pub players: Option<usize>,
    /// Each player's big blinds before posting, up to 300, by default 100
    #[cfg_attr(feature = "cli", arg(long, value_name = "BB"))]
    pub stack: Option<f64>,
    /// Instead, a stack for each seat, from the one after the big blind round to the big blind
    #[cfg_attr(feature = "cli", arg(long, value_name = "LIST", allow_hyphen_values = true))]
    pub stacks: Option<Amounts>,
    /// The small blind, in big blinds, by default 0.5
    #[cfg_attr(feature = "cli", arg(long, value_name = "BB"))]
    pub small_blind: Option<f64>,
    /// The ante that each player posts, in big blinds
    #[cfg_attr(feature = "cli", arg(long, value_name = "BB"))]
    pub ante: Option<f64>,
    /// The ante that the big blind posts for the table, which is usually 1
    #[cfg_attr(feature = "cli", arg(long, value_name = "BB", num_args = 0..=1, default_missing_value = "1"))]
    pub big_blind_ante: Option<f64>,
    /// The straddle that the first seat posts, which is usually 2
    #[cfg_attr(feature = "cli", arg(long, value_name = "BB", num_args = 0..=1, default_missing_value = "2"))]
    pub straddle: Option<f64>,
    /// The house's share of a pot that has a flop, as in 5%
    #[cfg_attr(feature = "cli", arg(long, value_name = "PERCENT"))]
    pub rake: Option<Percent>,
    /// The most big blinds that the house takes
    #[cfg_attr(feature = "cli", arg(long, value_name = "BB"))]
    pub rake_cap: Option<f64>,
    /// Play for these prizes, from first place down, as in 50,30,20, or in the program @FILE
    #[cfg_attr(feature = "cli", arg(long, value_name = "LIST", allow_hyphen_values = true))]
    pub prizes: Option<Amounts>,
    /// The stacks at other tables, in big blinds
    #[cfg_attr(feature = "cli", arg(long, value_name = "LIST", allow_hyphen_values = true))]
    pub others: Option<Amounts>,
    /// The bounty on each player, the table first, or one amount for all
    #[cfg_attr(feature = "cli", arg(long, value_name = "LIST", allow_hyphen_values = true))]
    pub bounties: Option<Amounts>,
    /// A knockout pays half of the bounty, and adds the rest to the winner's own
    #[cfg_attr(feature = "cli", arg(long))]
    pub progressive: bool,
    /// Sizes of the first raise, as in 2.5 or 2,allin. Give more for a seat, as in "SB: 3"
    #[cfg_attr(feature = "cli", arg(long, value_name = "LIST"))]
    #[serde(deserialize_with = "size_lists")]
    #[cfg_attr(test, ts(type = "number | string | readonly (number | string)[]"))]
    pub open: Vec<Sizes>,
    /// Sizes of the second raise, as in 3x or 9bb. Give more for a seat or a position, as in "oop: 4x"
    #[cfg_attr(feature = "cli", arg(long, value_name = "LIST", alias = "3bet", alias = "3-bet"))]
    #[serde(deserialize_with = "size_lists")]
    #[cfg_attr(test, ts(type = "string | readonly string[]"))]
    pub three_bet: Vec<Sizes>,
    /// Sizes of the third raise, as in 2.2x,allin
    #[cfg_attr(feature = "cli", arg(long, value_name = "LIST", alias = "4bet", alias = "4-bet"))]
    #[serde(deserialize_with = "size_lists")]
    #[cfg_attr(test, ts(type = "string | readonly string[]"))]
    pub four_bet: Vec<Sizes>,
    /// Who may limp: none, sb (the default) or all
    #[cfg_attr(feature = "cli", arg(long, value_name = "WHO"))]
    #[cfg_attr(test, ts(type = r#""none" | "sb" | "all""#, optional))]
    pub limps: Option<Limps>,
    /// Each player only folds or goes all in, as in push-fold
    #[cfg_attr(feature = "cli", arg(long))]
    pub all_in_only: bool,
    /// Fixed strategies, as in "BTN opens 60%" or "BTN raise, BB => call for QQ+"
    #[cfg_attr(feature = "cli", arg(skip))]
    #[serde(deserialize_with = "each_parsed")]
    #[cfg_attr(test, ts(type = "string | readonly string[]"))]
    pub lock: Vec<Lock>,
    /// Stop when no seat can gain this many big blinds within the model, by default 0.002
    #[cfg_attr(feature = "cli", arg(skip))]
    pub target: Option<f64>,
}

/// The items that name no seat or position make one list. An item may be a number.
fn size_lists<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Sizes>, D::Error> {
    let text = |value| match value {
        Value::String(text) => Ok(text),
        other => f64::deserialize(serde_value::ValueDeserializer::<D::Error>::new(other))
            .map(|it| it.to_string()),
    };
    let texts: Vec<String> = match Value::deserialize(deserializer)? {
        Value::Seq(items) => items.into_iter().map(text).collect::<Result<_, _>>()?,
        one => vec![text(one)?],
    };
    let (placed, general): (Vec<_>, Vec<_>) = texts.into_iter().partition(|it| it.contains(':'));
    let general = (!general.is_empty()).then(|| joined(general, ","));
    general.iter().chain(&placed).map(|list| list.parse().map_err(D::Error::custom)).collect()
}

impl Preflop {
    /// The spot. Its solve checks the rest of it.
    pub fn spot(&self, notes: &mut Vec<String>) -> Result<Spot, Error> {
        let mut spot = Spot::new(self.stacks()?);
        let [prizes, others, bounties] =
            [&self.prizes, &self.others, &self.bounties].map(Option::as_ref);
        let lists = Lists { prizes, others, bounties, progressive: self.progressive };
        spot.tournament = lists.tournament(&spot.stacks, true, notes)?;
        [spot.ante, spot.big_blind_ante, spot.straddle] =
            [self.ante, self.big_blind_ante, self.straddle].map(Option::unwrap_or_default);
        spot.small_blind = self.small_blind.unwrap_or(spot.small_blind);
        (spot.rake, spot.rake_cap) = (self.rake.unwrap_or_default().0, self.rake_cap);
        ensure!(self.rake.is_some() || self.rake_cap.is_none(), Value "rake_cap", "--rake-cap needs a --rake");
        let sizes = [&self.open, &self.three_bet, &self.four_bet].map(Vec::clone);
        let is_plain = sizes.iter().all(Vec::is_empty) && self.limps.is_none();
        ensure!(is_plain || !self.all_in_only, Value "all_in_only", "--all-in-only takes no sizes and no --limps");
        [spot.opens, spot.three_bets, spot.four_bets] = sizes;
        (spot.limps, spot.is_all_in_only) = (self.limps.unwrap_or_default(), self.all_in_only);
        (spot.locks, spot.target) = (self.lock.clone(), self.target.unwrap_or(spot.target));
        Ok(spot)
    }

    fn stacks(&self) -> Result<Vec<f64>, Error> {
        let Some(list) = &self.stacks else {
            let (players, stack) =
                (self.players.unwrap_or(DEFAULT_PLAYERS), self.stack.unwrap_or(DEFAULT_STACK));
            ensure!((2..=SEATS).contains(&players), Value "players", "--players is from 2 to {SEATS}, not {players}");
            ensure!((1.0..=300.0).contains(&stack), Value "stack", "--stack is in big blinds, from 1 to 300, not {stack}");
            return Ok(vec![stack; players]);
        };
        ensure!(self.stack.is_none(), Value "stack", "give --stack or --stacks, not both");
        let stacks = stacks(list, "stacks", Commas::Separate)?;
        ensure!(self.players.is_none_or(|it| it == stacks.len()), Value "players", "--players does not match --stacks, which has {}", stacks.len());
        Ok(stacks)
    }
}

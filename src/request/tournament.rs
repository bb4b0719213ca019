//! The questions of `icm` and `push-fold`.

use serde::{Deserialize, Serialize, Serializer};

use super::Amounts;
use super::amounts::Commas;
use super::values::each_parsed;
use crate::Progress;
use crate::error::{Error, ensure, error};
use crate::postflop::Line;
use crate::push_fold::{self, Equilibrium, HandGains, Lock, Solution, Spot};
use crate::report::{IcmReport, PushFoldReport, PushFoldTableReport};
use crate::tournament::Tournament;

/// The lists that describe a tournament, which several requests have.
pub(super) struct Lists<'a> {
    pub prizes: Option<&'a Amounts>,
    pub others: Option<&'a Amounts>,
    pub bounties: Option<&'a Amounts>,
    pub progressive: bool,
}

impl Lists<'_> {
    /// The tournament, if there are prizes. Stacks in big blinds have no thousands to group.
    pub fn tournament(
        &self,
        table: &[f64],
        in_big_blinds: bool,
        notes: &mut Vec<String>,
    ) -> Result<Option<Tournament>, Error> {
        ensure!(!self.progressive || self.bounties.is_some(), Value "progressive", "--progressive needs --bounties");
        let Some(prizes) = self.prizes else {
            ensure!(self.others.is_none(), Value "others", "--others needs --prizes");
            ensure!(self.bounties.is_none(), Value "bounties", "--bounties needs --prizes");
            return Ok(None);
        };
        let prizes = prizes.read(Commas::Unknown).map_err(|it| it.about("prizes"))?;
        let mut tournament = Tournament::new(prizes.numbers);
        if let Some(others) = self.others {
            let commas = match table.iter().any(|&stack| stack >= 10_000.0) {
                _ if in_big_blinds => Commas::Separate,
                true => Commas::MayGroup,
                false => Commas::Unknown,
            };
            tournament.others = stacks(others, "others", commas)?;
        }
        let players = table.len() + tournament.others.len();
        if let Some(bounties) = self.bounties {
            // Heads-up, `2,500` may be either.
            let commas = if players > 2 { Commas::SeparateInto(players) } else { Commas::Unknown };
            let bounties = bounties.read(commas).map_err(|it| it.about("bounties"))?;
            ensure!(bounties.is_percent == prizes.is_percent, Value "bounties", "--bounties and --prizes must be in one unit: write both as money, or both as percentages");
            tournament.bounties =
                bounties.numbers.repeat(if bounties.numbers.len() == 1 { players } else { 1 });
        }
        tournament.is_progressive = self.progressive;
        let prizes = tournament.prizes.len();
        if prizes > players && players > 1 {
            notes.push(format!("there are {prizes} prizes and {players} players, so only the first {players} are still to be won"));
        }
        Ok(Some(tournament))
    }
}

pub(super) fn stacks(list: &Amounts, field: &str, commas: Commas) -> Result<Vec<f64>, Error> {
    let list = list.read(commas).map_err(|it| it.about(field))?;
    let error = || error!(Value, "these stacks cannot be percentages").about(field);
    if list.is_percent { Err(error()) } else { Ok(list.numbers) }
}

/// Each player's prize equity.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    test,
    derive(ts_rs::TS),
    ts(rename = "IcmRequest", rename_all = "camelCase", optional_fields)
)]
pub struct Icm {
    /// The players' chips
    #[cfg_attr(feature = "cli", arg(skip))]
    pub stacks: Amounts,
    /// The prizes from first place down, as in 70,30 or "$1,250.50 $800" or 50%,30%,20%, or in the program @FILE
    #[cfg_attr(feature = "cli", arg(long, value_name = "LIST", allow_hyphen_values = true))]
    pub prizes: Amounts,
    /// The stacks at other tables, which count but are not listed
    #[cfg_attr(feature = "cli", arg(long, value_name = "LIST", allow_hyphen_values = true))]
    pub others: Option<Amounts>,
    /// The bounty on each player, the table first, or one amount for all
    #[cfg_attr(feature = "cli", arg(long, value_name = "LIST", allow_hyphen_values = true))]
    pub bounties: Option<Amounts>,
    /// A knockout pays half of the bounty, and adds the rest to the winner's own
    #[cfg_attr(feature = "cli", arg(long))]
    #[serde(default)]
    pub progressive: bool,
}

impl Icm {
    /// Answers the request.
    pub fn run(&self, notes: &mut Vec<String>) -> Result<IcmReport, Error> {
        let stacks =
            self.stacks.read(Commas::Unknown).map_err(|it| it.at("the stacks").on("stacks"))?;
        ensure!(!stacks.is_percent || self.others.is_none(), Value "stacks", "with --others, the stacks cannot be percentages");
        let (others, bounties) = (self.others.as_ref(), self.bounties.as_ref());
        let lists =
            Lists { prizes: Some(&self.prizes), others, bounties, progressive: self.progressive };
        let tournament = lists.tournament(&stacks.numbers, false, notes)?;
        IcmReport::new(&tournament.expect("it has prizes"), &stacks.numbers)
    }
}

/// The equilibrium of all in or fold.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    test,
    derive(ts_rs::TS),
    ts(rename = "PushFoldRequest", rename_all = "camelCase", optional_fields)
)]
pub struct PushFold {
    /// The big blinds of 2 to 9 seats before posting, from the first to act to the big blind
    #[cfg_attr(feature = "cli", arg(long, value_name = "LIST", allow_hyphen_values = true))]
    pub stacks: Option<Amounts>,
    /// Instead, the two ranges of a heads-up game for chips, with this many big blinds each
    #[cfg_attr(feature = "cli", arg(long, value_name = "BB"))]
    pub stack: Option<f64>,
    /// The ante that each player posts, in big blinds
    #[cfg_attr(feature = "cli", arg(long, value_name = "BB", default_value = "0"))]
    pub ante: f64,
    /// The ante that the big blind posts for the table, which is usually 1
    #[cfg_attr(feature = "cli", arg(long, value_name = "BB", num_args = 0..=1, default_missing_value = "1"))]
    pub big_blind_ante: Option<f64>,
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
    /// Fix a range, as in "BB calls TT+,AQ+" or "BTN pushes 40%". There may be several
    #[cfg_attr(feature = "cli", arg(long, value_name = "LOCK"))]
    #[serde(deserialize_with = "each_parsed")]
    #[cfg_attr(test, ts(type = "string | readonly string[]"))]
    pub lock: Vec<Lock>,
    /// Show one decision, with each hand's gain over folding, as in "fold, all in", or "" for the first
    #[cfg_attr(feature = "cli", arg(long, value_name = "LINE"))]
    pub after: Option<String>,
    /// Stop when no seat can gain this many big blinds, by default 0.005. With prizes, a big blind counts as at most 1% of the pool
    #[cfg_attr(feature = "cli", arg(long, value_name = "BB"))]
    pub target: Option<f64>,
}

/// The answer to a [`PushFold`].
#[derive(Debug)]
pub enum PushFoldAnswer {
    /// For `stack`.
    HeadsUp(Equilibrium),
    /// For `stacks`, with the decision at `after`.
    Table(Box<Solution>, Option<HandGains>),
}

/// As its report.
impl Serialize for PushFoldAnswer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::HeadsUp(equilibrium) => PushFoldReport::new(equilibrium).serialize(serializer),
            Self::Table(solution, hands) => {
                PushFoldTableReport::new(solution, hands.as_ref()).serialize(serializer)
            }
        }
    }
}

impl PushFold {
    /// Answers the request.
    pub fn run(
        &self,
        notes: &mut Vec<String>,
        progress: Progress<'_>,
    ) -> Result<PushFoldAnswer, Error> {
        let Some(stack) = self.stack else {
            let spot = self.spot(notes)?;
            let checked =
                |text: &str| text.parse().and_then(|it: Line| spot.to_act(&it).map(|_| it));
            let in_field =
                |error: Error| if error.field().is_some() { error } else { error.about("after") };
            let line = self.after.as_deref().map(checked).transpose().map_err(in_field)?;
            let solution = spot.solve_with(progress)?;
            if solution.is_short_of_target {
                notes.push(format!(
                    "stopped after {} iterations, short of the target",
                    solution.iterations
                ));
            }
            let hands =
                line.map(|line| solution.hand_gains(&line)).transpose().map_err(in_field)?;
            return Ok(PushFoldAnswer::Table(solution.into(), hands));
        };
        let is_plain = Self { stack: self.stack, ante: self.ante, ..Self::default() } == *self;
        ensure!(is_plain, Value "stack", "--stack takes only --ante: for the other options, give --stacks with a stack for each seat");
        push_fold::solve_with(stack, self.ante, progress).map(PushFoldAnswer::HeadsUp)
    }

    fn spot(&self, notes: &mut Vec<String>) -> Result<Spot, Error> {
        let missing = || error!(Type "stacks", "the option --stacks or --stack is required");
        let mut spot = Spot::new(stacks(
            self.stacks.as_ref().ok_or_else(missing)?,
            "stacks",
            Commas::Separate,
        )?);
        let [prizes, others, bounties] =
            [&self.prizes, &self.others, &self.bounties].map(Option::as_ref);
        let lists = Lists { prizes, others, bounties, progressive: self.progressive };
        spot.tournament = lists.tournament(&spot.stacks, true, notes)?;
        (spot.ante, spot.big_blind_ante) = (self.ante, self.big_blind_ante.unwrap_or_default());
        (spot.locks, spot.target) = (self.lock.clone(), self.target.unwrap_or(spot.target));
        Ok(spot)
    }
}

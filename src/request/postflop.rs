//! The question of `postflop`.

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize};

use super::locks::locks;
use super::tournament::Lists;
use super::values::texts;
use super::{Amounts, Cards, Hands, Percent, Stacks};
use crate::Game;
use crate::betting::Chips;
use crate::error::{Error, ensure};
use crate::postflop::{Line, Lock, Player, Run, Sizes, Solver, Spot};
use crate::preflop::Flop;
use crate::tournament::Tournament;
use crate::tree::Scope;

/// A spot for the postflop solver.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    test,
    derive(ts_rs::TS),
    ts(rename = "PostflopRequest", rename_all = "camelCase", optional_fields)
)]
pub struct Postflop {
    /// The range of the player out of position, who acts first, or in the program @FILE
    pub oop: Hands,
    /// The range of the player in position
    pub ip: Hands,
    /// The flop, turn or river to start on
    #[cfg_attr(feature = "cli", arg(long, value_name = "CARDS"))]
    #[serde(default)]
    pub board: Cards,
    /// The chips in the middle, as in 220 or 5.5
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub pot: Chips,
    /// The chips that each player has behind, or OOP's and IP's, as in 600,2400
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub stack: Stacks,
    /// The game: holdem, short-deck or short-deck-trips
    #[cfg_attr(feature = "cli", arg(long, default_value = "holdem", hide_possible_values = true))]
    #[serde(default)]
    pub game: Game,
    /// Bet sizes, as in 33%,12c,allin, by default 66%, and 150% too on the river. Give more for a street or a player, as in
    /// "river: 150%" or "ip flop: 33%"
    #[cfg_attr(feature = "cli", arg(long, value_name = "LIST"))]
    #[serde(default, deserialize_with = "size_lists", skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(type = "string | readonly string[]"))]
    pub bets: Vec<Sizes>,
    /// Raise sizes, as in 2.5x,60%,allin or none, by default 3x. Give more as for bets
    #[cfg_attr(feature = "cli", arg(long, value_name = "LIST"))]
    #[serde(default, deserialize_with = "size_lists", skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(type = "string | readonly string[]"))]
    pub raises: Vec<Sizes>,
    /// Sizes of OOP's lead after calling on the street before, or none. By default they are the
    /// bets
    #[cfg_attr(feature = "cli", arg(long, value_name = "LIST"))]
    #[serde(default, deserialize_with = "size_lists", skip_serializing_if = "Vec::is_empty")]
    #[cfg_attr(test, ts(type = "string | readonly string[]"))]
    pub donks: Vec<Sizes>,
    /// The most raises on one street
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = super::whole::<u32>))]
    pub max_raises: Option<u32>,
    /// Go all in if a size would leave less than this much of the pot after a call. By default it is 20% with the default bets, and otherwise 0%
    #[cfg_attr(feature = "cli", arg(long, value_name = "PERCENT"))]
    pub all_in_threshold: Option<Percent>,
    /// The house's share of the final pot, as in 5%
    #[cfg_attr(feature = "cli", arg(long, value_name = "PERCENT"))]
    pub rake: Option<Percent>,
    /// The most chips that the house takes
    #[cfg_attr(feature = "cli", arg(long, value_name = "N"))]
    pub rake_cap: Option<f64>,
    /// Play for these prizes, from first place down, as in 50,30,20, or in the program @FILE
    #[cfg_attr(feature = "cli", arg(long, value_name = "LIST", allow_hyphen_values = true))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub prizes: Option<Amounts>,
    /// The stacks of the tournament's other players, at this table or any other
    #[cfg_attr(feature = "cli", arg(long, value_name = "LIST", allow_hyphen_values = true))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub others: Option<Amounts>,
    /// The bounties on OOP, IP and then the others, or one amount for all
    #[cfg_attr(feature = "cli", arg(long, value_name = "LIST", allow_hyphen_values = true))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub bounties: Option<Amounts>,
    /// A knockout pays half of the bounty, and adds the rest to the winner's own
    #[cfg_attr(feature = "cli", arg(long))]
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub progressive: bool,
    /// Start in the middle of the street, after actions such as "check, bet 50". The pot and the stack are from before
    /// them, and the ranges from after
    #[cfg_attr(feature = "cli", arg(long, value_name = "LINE"))]
    #[serde(skip_serializing_if = "Option::is_none")]
    pub played: Option<Line>,
    /// Fixed strategies, as in "ip river => fold for second pair or worse". A text may have one on each line
    #[cfg_attr(feature = "cli", arg(skip))]
    #[serde(default, deserialize_with = "locks")]
    #[cfg_attr(test, ts(type = "string | readonly string[]"))]
    pub lock: Vec<Lock>,
    /// Keep the locked player at the equilibrium everywhere else, and find the best response
    #[cfg_attr(feature = "cli", arg(skip))]
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub freeze: bool,
}

/// What changes when a solution is solved on from one of its decisions. The fields are those of [`Postflop`].
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[allow(missing_docs)]
pub struct SolveFrom {
    #[serde(deserialize_with = "size_lists")]
    pub bets: Vec<Sizes>,
    #[serde(deserialize_with = "size_lists")]
    pub raises: Vec<Sizes>,
    #[serde(deserialize_with = "size_lists")]
    pub donks: Vec<Sizes>,
    pub max_raises: Option<u32>,
    pub all_in_threshold: Option<Percent>,
    #[serde(deserialize_with = "locks")]
    pub lock: Vec<Lock>,
    pub freeze: bool,
}

impl SolveFrom {
    /// The spot that starts at the end of a line. The old sizes stay for the streets and players that no list names.
    pub fn spot(
        &self,
        solver: &Solver,
        line: &Line,
        notes: &mut Vec<String>,
    ) -> Result<Spot, Error> {
        let mut spot = solver.spot_from(line)?;
        self.apply(&mut spot);
        let note =
            "the old locks have shaped the ranges that arrive, and do not apply from here on";
        notes.extend((!solver.locks().is_empty()).then(|| note.into()));
        Ok(spot)
    }

    fn apply(&self, spot: &mut Spot) {
        for (lists, given) in [
            (&mut spot.bets, &self.bets),
            (&mut spot.raises, &self.raises),
            (&mut spot.donks, &self.donks),
        ] {
            lists.retain(|old| !given.iter().any(|it| it.scope.covers(old.scope)));
            lists.extend(given.iter().cloned());
        }
        spot.max_raises = self.max_raises.or(spot.max_raises);
        spot.all_in_threshold = self.all_in_threshold.map(|it| it.0).or(spot.all_in_threshold);
        (spot.locks, spot.freeze) = (self.lock.clone(), self.freeze);
    }
}

impl From<Postflop> for SolveFrom {
    fn from(
        Postflop { bets, raises, donks, max_raises, all_in_threshold, lock, freeze, .. }: Postflop,
    ) -> Self {
        Self { bets, raises, donks, max_raises, all_in_threshold, lock, freeze }
    }
}

/// The items that name no street or player make one list, and no items at all mean no sizes.
fn size_lists<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Vec<Sizes>, D::Error> {
    let (mut lists, general): (Vec<_>, Vec<_>) =
        texts(deserializer)?.into_iter().partition(|it| it.contains(':'));
    if lists.is_empty() || !general.is_empty() {
        lists.insert(0, general.join(","));
    }
    lists.iter().map(|list| list.parse().map_err(D::Error::custom)).collect()
}

impl Postflop {
    /// The spot. [`Solver::new`] checks the rest of it.
    pub fn spot(&self, notes: &mut Vec<String>) -> Result<Spot, Error> {
        self.game.require_two_cards("the postflop solver")?;
        let [oop, ip] =
            [(Player::Oop, &self.oop), (Player::Ip, &self.ip)].map(|(player, hands)| {
                hands
                    .range(self.game, notes)
                    .map_err(|it| it.at(format!("{player}'s range")).on(player.name()))
            });
        let mut spot = Spot::new(oop?, ip?, self.board.set(), self.pot, Chips::ZERO);
        let [prizes, others, bounties] =
            [&self.prizes, &self.others, &self.bounties].map(Option::as_ref);
        let lists = Lists { prizes, others, bounties, progressive: self.progressive };
        (spot.stacks, spot.tournament) =
            (self.stack.0, lists.tournament(&self.stack.0.map(Chips::to_f64), false, notes)?);
        SolveFrom::from(self.clone()).apply(&mut spot);
        (spot.game, spot.board_order) = (self.game, self.board.0.clone());
        (spot.played, spot.rake_cap) = (self.played.clone().unwrap_or_default(), self.rake_cap);
        spot.rake = self.rake.unwrap_or_default().0;
        ensure!(spot.rake > 0.0 || self.rake_cap.is_none(), Value "rake_cap", "--rake-cap needs a --rake");
        Ok(spot)
    }

    /// This request's board, sizes and locks, and all else from the end of a line before the flop.
    pub fn after(&self, flop: &Flop) -> Self {
        let Self {
            board,
            game,
            bets,
            raises,
            donks,
            max_raises,
            all_in_threshold,
            played,
            lock,
            freeze,
            ..
        } = self.clone();
        let start = Self::of(&flop.spot(board.set()));
        Self {
            board,
            game,
            bets,
            raises,
            donks,
            max_raises,
            all_in_threshold,
            played,
            lock,
            freeze,
            ..start
        }
    }

    /// The request that gives this spot again.
    pub fn of(spot: &Spot) -> Self {
        // Of the lists that name no street or player, only the last counts.
        let lists = |lists: &[Sizes], otherwise: Option<Sizes>| {
            let (general, placed): (Vec<_>, Vec<_>) =
                lists.iter().cloned().partition(|it| it.scope == Scope::default());
            general.last().cloned().or(otherwise).into_iter().chain(placed).collect()
        };
        let [oop, ip] = spot.ranges.each_ref().map(|range| Hands::Weights(range.weights().into()));
        let amounts = |list: fn(&Tournament) -> &[f64]| {
            spot.tournament.as_ref().map(list).filter(|it| !it.is_empty()).map(Amounts::of)
        };
        Self {
            oop,
            ip,
            board: Cards(spot.board_in_order()),
            pot: spot.pot,
            stack: Stacks(spot.stacks),
            prizes: amounts(|it| &it.prizes),
            others: amounts(|it| &it.others),
            bounties: amounts(|it| &it.bounties),
            progressive: spot.tournament.as_ref().is_some_and(|it| it.is_progressive),
            game: spot.game,
            bets: lists(&spot.bets, "none".parse().ok()),
            raises: lists(&spot.raises, "none".parse().ok()),
            donks: lists(&spot.donks, None),
            max_raises: spot.max_raises,
            all_in_threshold: Some(Percent(spot.threshold())),
            rake: Some(Percent(spot.rake)),
            rake_cap: spot.rake_cap.filter(|_| spot.rake > 0.0),
            played: Some(spot.played.clone()).filter(|it| *it != Line::default()),
            lock: spot.locks.clone(),
            freeze: spot.freeze,
        }
    }
}

/// How far to take a solve.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    test,
    derive(ts_rs::TS),
    ts(rename = "AccuracyRequest", rename_all = "camelCase", optional_fields)
)]
pub struct Accuracy {
    /// Stop at this exploitability, in percent of the pot, by default 0.5%
    #[cfg_attr(feature = "cli", arg(long, value_name = "PERCENT", value_parser = Percent::target))]
    pub target: Option<Percent>,
    /// Stop after this many more iterations, even short of the target, by default 10000
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = super::whole::<u32>))]
    pub max_iterations: Option<u32>,
}

impl Accuracy {
    /// The target, as a share of the pot.
    pub fn target(&self) -> Result<Percent, Error> {
        let target = self.target.unwrap_or(Percent(0.005));
        ensure!(target.0 > 0.0, Bounds "target", "--target must be above 0%, not {target}");
        Ok(target)
    }

    /// A run that takes a solver that far.
    pub fn run(&self, solver: &Solver) -> Result<Run, Error> {
        if !solver.has_rivers()
            && solver.status().exploitability > self.target()?.0 * solver.pot_worth()
        {
            solver.check_room_for_rivers()?;
        }
        Ok(Run::new(
            solver,
            self.target()?.0,
            self.max_iterations.unwrap_or(Solver::MAX_ITERATIONS),
        ))
    }

    /// The note for a run that has ended short of its target.
    pub fn note(&self, solver: &Solver) -> Option<String> {
        let target = self
            .target()
            .ok()
            .filter(|_| solver.is_short_of_target() && self.max_iterations != Some(0))?;
        Some(format!("stopped by --max-iterations, short of the target of {target}"))
    }
}

//! The flags with which `postflop` and `flops` start from a line before the flop.

use std::path::PathBuf;

use anyhow::{Context, Result, ensure};
use clap::builder::ArgPredicate::IsPresent;
use riverrank::Game;
use riverrank::preflop::{Limps, Line, Sizes};
use riverrank::request::{Amounts, Postflop, Preflop};

use crate::failure::Interrupted;
use crate::input::Decoding;
use crate::{output, watch};

#[derive(clap::Args)]
#[command(next_help_heading = "From before the flop, in place of the ranges and --pot")]
pub struct Start {
    /// Solve before the flop, and start where this line ends, as in "BTN vs BB" or "CO raise, BB raise, CO call".
    /// Amounts are then in big blinds, and --stack, by default 100, and --others are those of preflop
    #[arg(long, value_name = "LINE", conflicts_with_all = ["oop", "ip", "pot"])]
    preflop: Option<Line>,
    /// Take the line from this saved solution of preflop, which may be of any table
    #[arg(long, value_name = "FILE", requires = "preflop")]
    #[arg(conflicts_with_all = ["Table", "stack", "rake", "rake_cap", "prizes", "others", "bounties", "progressive"])]
    preflop_file: Option<PathBuf>,
    #[command(flatten)]
    table: Table,
}

#[derive(clap::Args, Default, PartialEq)]
struct Table {
    /// The number of seats, by default 6
    #[arg(long, value_name = "N", value_parser = riverrank::request::whole::<usize>)]
    players: Option<usize>,
    /// A stack for each seat
    #[arg(long, value_name = "LIST")]
    stacks: Option<Amounts>,
    /// The small blind, by default 0.5
    #[arg(long, value_name = "BB")]
    small_blind: Option<f64>,
    /// Each player's ante
    #[arg(long, value_name = "BB")]
    ante: Option<f64>,
    /// The ante that the big blind posts for the table
    #[arg(long, value_name = "BB", num_args = 0..=1, default_missing_value = "1")]
    big_blind_ante: Option<f64>,
    /// The first seat's straddle
    #[arg(long, value_name = "BB", num_args = 0..=1, default_missing_value = "2")]
    straddle: Option<f64>,
    /// Sizes of the first raise
    #[arg(long, value_name = "LIST")]
    open: Vec<Sizes>,
    /// Sizes of the second raise
    #[arg(long, value_name = "LIST")]
    three_bet: Vec<Sizes>,
    /// Sizes of the third raise
    #[arg(long, value_name = "LIST")]
    four_bet: Vec<Sizes>,
    /// Who may limp: none, sb or all
    #[arg(long, value_name = "WHO")]
    limps: Option<Limps>,
}

/// Lets `--preflop` stand in for an argument of the spot. So does the `other` flag.
pub fn stands_in(argument: clap::Arg, other: &'static str) -> clap::Arg {
    argument
        .required(false)
        .required_unless_present_any(["preflop", other])
        .default_value_ifs([("preflop", IsPresent, "0"), (other, IsPresent, "0")])
}

impl Start {
    /// Fills in the spot from the line, if one was given.
    pub fn apply(&self, request: &mut Option<Postflop>, decoding: Decoding) -> Result<()> {
        let Some(line) = &self.preflop else {
            let is_plain = self.table == Table::default() && self.preflop_file.is_none();
            ensure!(is_plain, "the flags of a table before the flop need a --preflop line");
            return Ok(());
        };
        let mut given = request.take().unwrap_or_default();
        ensure!(given.game == Game::Holdem, "--preflop is only for hold'em");
        let solution = match &self.preflop_file {
            Some(path) => super::load(path)?,
            None => {
                let mut table = self.table(&mut given)?;
                let Preflop { stacks, prizes, others, bounties, .. } = &mut table;
                decoding.read_amounts([stacks, prizes, others, bounties].into_iter().flatten())?;
                let spot = output::noting(|notes| table.spot(notes))?;
                spot.check_line(line, false).map_err(|error| super::about("--preflop", error))?;
                super::solve(&spot)?
            }
        };
        ensure!(self.preflop_file.is_some() || !watch::catch_interrupt()(), Interrupted);
        let flop = solution.flop(line).context("--preflop")?;
        let [oop, ip] = [0, 1].map(|it| {
            format!("{} with {:.0} combos", flop.names[it], flop.ranges[it].total_weight())
        });
        output::note(&format!("OOP is {oop}, and IP is {ip}, by a model of the flop"));
        *request = Some(given.after(&flop));
        Ok(())
    }

    fn table(&self, given: &mut Postflop) -> Result<Preflop> {
        let (Self { table, .. }, [stack, other]) =
            (self, given.stack.0.map(|stack| stack.to_f64()));
        ensure!(
            stack == other,
            "with --preflop, give one --stack for all, or --stacks with one for each seat"
        );
        Ok(Preflop {
            players: table.players,
            stack: Some(stack).filter(|&stack| stack != 0.0),
            stacks: table.stacks.clone(),
            small_blind: table.small_blind,
            ante: table.ante,
            big_blind_ante: table.big_blind_ante,
            straddle: table.straddle,
            rake: given.rake,
            rake_cap: given.rake_cap,
            prizes: given.prizes.take(),
            others: given.others.take(),
            bounties: given.bounties.take(),
            progressive: given.progressive,
            open: table.open.clone(),
            three_bet: table.three_bet.clone(),
            four_bet: table.four_bet.clone(),
            limps: table.limps,
            ..Preflop::default()
        })
    }
}

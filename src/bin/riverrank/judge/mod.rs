//! `riverrank judge`: the formats of the programming contests that these problems come from.

mod air_poker;
mod holdem;
mod lines;
mod reconstruct;

use std::path::PathBuf;

use anyhow::Result;

use crate::input::Decoding;
use crate::output::Output;
use lines::Lines;

/// Answer a contest judge's input, in the judge's own format
#[derive(clap::Args)]
pub struct Args {
    #[command(subcommand)]
    problem: Problem,
}

#[derive(clap::Subcommand)]
enum Problem {
    /// The value of face-up hold'em (Baekjoon 23147)
    #[command(after_help = "Example:\n  riverrank judge holdem data/holdem.in")]
    Holdem(Source),
    /// Whether Mo can force a win at Air Poker (Codeforces Gym 104303 G)
    #[command(after_help = "Example:\n  riverrank judge air-poker data/air-poker.in\n\n\
        A-K-Q-J-T counts as a straight, of sum 47. That is our own choice: the\n\
        contest's published solution counts the ace only as 1.")]
    AirPoker {
        #[command(flatten)]
        source: Source,
        /// Compare targets by full strength, not by category alone
        #[arg(long)]
        kickers: bool,
    },
    /// The actions that a player did not see (Timus 2082)
    #[command(after_help = "Example:\n  riverrank judge reconstruct data/reconstruct.in")]
    Reconstruct(Source),
}

#[derive(clap::Args)]
struct Source {
    /// The judge's input; stdin if it is - or left out
    file: Option<PathBuf>,
    #[command(flatten)]
    decoding: Decoding,
}

impl Source {
    fn open(&self) -> Result<Lines> {
        Ok(Lines::new(self.decoding.open(self.file.as_deref())?))
    }
}

pub fn run(args: &Args, out: &mut Output) -> Result<()> {
    match &args.problem {
        Problem::Reconstruct(source) => reconstruct::run(source.open()?, out),
        Problem::AirPoker { source, kickers } => air_poker::run(source.open()?, *kickers, out),
        Problem::Holdem(source) => holdem::run(source.open()?, out),
    }
}

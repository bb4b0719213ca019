//! The `riverrank` program: a file for each command, on the library's public API alone.

mod air_poker;
mod args;
mod bench;
mod convert;
mod equity;
mod eval;
mod export;
mod failure;
mod flops;
mod grid;
mod histories;
mod icm;
mod input;
mod judge;
mod output;
mod postflop;
mod preflop;
mod push_fold;
mod range;
mod reconstruct;
mod replay;
mod review;
mod save;
mod solve;
mod table;
mod watch;

use std::io::{ErrorKind, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use failure::{Failed, Interrupted};
use output::Output;

const EXAMPLES: &str = "\
Examples:
  riverrank review data/download.zip
  riverrank solve AcQd KhJh --ante 10 --stack 10
  riverrank preflop --players 6 --stack 100
  riverrank postflop 10% 20% --board Qs9h5h2c --pot 220 --stack 890
  riverrank eval AhKh QsQd --board 2h7h9cJh3d
  riverrank equity QQ+,AKs 15%
  riverrank judge holdem data/holdem.in

Cards are a rank (23456789TJQKA) and a suit (cdhs).
Each command has its own --help.";

/// Fast poker arithmetic.
#[derive(Parser)]
#[command(name = "riverrank", bin_name = "riverrank", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Preflop(Box<preflop::Args>),
    Postflop(Box<postflop::Args>),
    Flops(Box<flops::Args>),
    PushFold(Box<push_fold::Args>),
    Icm(icm::Args),
    Solve(solve::Args),
    Eval(eval::Args),
    Equity(equity::Args),
    Range(range::Args),
    AirPoker(air_poker::Args),
    Replay(replay::Args),
    Review(Box<review::Args>),
    Convert(convert::Args),
    Reconstruct(reconstruct::Args),
    Export(export::Args),
    Judge(judge::Args),
    Bench(bench::Args),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(riverrank completions bash)")]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

fn run(command: Command, out: &mut Output) -> Result<()> {
    match command {
        Command::Preflop(args) => preflop::run(*args, out),
        Command::Postflop(args) => postflop::run(*args, out),
        Command::Flops(args) => flops::run(*args, out),
        Command::PushFold(args) => push_fold::run(*args, out),
        Command::Icm(args) => icm::run(args, out),
        Command::Solve(args) => solve::run(&args, out),
        Command::Eval(args) => eval::run(&args, out),
        Command::AirPoker(args) => air_poker::run(&args, out),
        Command::Equity(args) => equity::run(args, out),
        Command::Range(args) => range::run(args, out),
        Command::Replay(args) => replay::run(&args, out),
        Command::Review(args) => review::run(*args, out),
        Command::Convert(args) => convert::run(&args, out),
        Command::Reconstruct(args) => reconstruct::run(&args, out),
        Command::Export(args) => export::run(&args, out),
        Command::Judge(args) => judge::run(&args, out),
        Command::Bench(args) => bench::run(&args, out),
        Command::Completions { shell } => {
            // The generator panics if a write fails, so it gets memory to write to.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "riverrank", &mut script);
            Ok(out.write_all(&script)?)
        }
    }
}

fn report(error: &anyhow::Error, out: &Output) -> ExitCode {
    let (status, message) = match out.failure() {
        Some(ErrorKind::BrokenPipe) => return ExitCode::SUCCESS,
        Some(_) => (1, format!("cannot write the output: {error:#}")),
        None if error.is::<Interrupted>() => return ExitCode::from(130),
        None => (if error.is::<Failed>() { 1 } else { 2 }, format!("{error:#}")),
    };
    output::tell("error", &message);
    ExitCode::from(status)
}

fn main() -> ExitCode {
    let mut out = Output::stdout();
    let result = run(Cli::parse().command, &mut out);
    let flushed = out.flush().map_err(anyhow::Error::from);
    result.and(flushed).map_or_else(|error| report(&error, &out), |()| ExitCode::SUCCESS)
}

//! The `riverrank` program: a file for each command, on the library's public API alone.

mod air_poker;
mod args;
mod eval;
mod failure;
mod grid;
mod input;
mod judge;
mod output;
mod solve;
mod table;
mod watch;

use std::io::Write;
use std::process::ExitCode;

use anyhow::Result;
use clap::{CommandFactory, Parser, Subcommand};

use output::Output;

const EXAMPLES: &str = "\
Examples:
  riverrank solve AcQd KhJh --ante 10 --stack 10
  riverrank eval AhKh QsQd --board 2h7h9cJh3d
  riverrank judge holdem data/holdem.in

Cards are a rank (23456789TJQKA) and a suit (cdhs). Each command has its own --help.";

/// Exact poker arithmetic.
#[derive(Parser)]
#[command(name = "riverrank", bin_name = "riverrank", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Solve(solve::Args),
    Eval(eval::Args),
    AirPoker(air_poker::Args),
    Judge(judge::Args),
    /// Print a shell's completion script
    #[command(after_help = "Example:\n  source <(riverrank completions bash)")]
    Completions {
        /// The shell to write it for
        shell: clap_complete::Shell,
    },
}

fn run(command: Command, out: &mut Output) -> Result<()> {
    match command {
        Command::Solve(args) => solve::run(&args, out),
        Command::Eval(args) => eval::run(&args, out),
        Command::AirPoker(args) => air_poker::run(&args, out),
        Command::Judge(args) => judge::run(&args, out),
        Command::Completions { shell } => {
            // The generator panics if a write fails, so it gets memory to write to.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Cli::command(), "riverrank", &mut script);
            Ok(out.write_all(&script)?)
        }
    }
}

fn main() -> ExitCode {
    let mut out = Output::stdout();
    let result = run(Cli::parse().command, &mut out);
    let flushed = out.flush().map_err(anyhow::Error::from);
    result.and(flushed).map_or_else(|error| failure::report(&error, &out), |()| ExitCode::SUCCESS)
}

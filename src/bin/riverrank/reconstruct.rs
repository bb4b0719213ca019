//! `riverrank reconstruct`

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, ensure};
use riverrank::betting::{Chips, ReconstructError, Street};
use riverrank::history::{self, RecordErrorKind};

use crate::failure::Failed;
use crate::input::Decoding;
use crate::output::{Output, plain};

const USAGE: &str = "riverrank reconstruct [OPTIONS] --stacks <STACKS> --street <STREET>
       --to-act <PLAYER> [FILE]";

const EXAMPLES: &str = "\
Example:
  riverrank reconstruct data/unfinished.phh --stacks 438,478,498,478,338 --street flop --to-act p1

The hand's actions must stop just before that player's previous action, or anywhere if they have
not acted yet. Nobody is taken to fold who could check.";

/// Work out a PHH hand's missing actions from the stacks now
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, override_usage = USAGE)]
pub struct Args {
    /// The hand so far; stdin if it is - or left out
    file: Option<PathBuf>,
    /// Every player's stack now, from p1 on, separated by commas
    #[arg(long, required = true, value_delimiter = ',')]
    stacks: Vec<Chips>,
    /// The street now: preflop, flop, turn or river
    #[arg(long)]
    street: Street,
    /// The player whose turn it is now, such as p1
    #[arg(long, value_name = "PLAYER", value_parser = seat)]
    to_act: usize,
    #[command(flatten)]
    decoding: Decoding,
}

fn seat(name: &str) -> Result<usize> {
    let number = name.strip_prefix(['p', 'P']).and_then(|number| number.parse::<usize>().ok());
    number.and_then(|number| number.checked_sub(1)).context("write a player as p1, p2 and so on")
}

pub fn only_one(histories: usize) -> Result<()> {
    ensure!(
        histories == 1,
        Failed(format!("{histories} histories fit these stacks, and all are shown"))
    );
    Ok(())
}

pub fn run(args: &Args, out: &mut Output) -> Result<()> {
    let mut input = args.decoding.open(args.file.as_deref())?;
    let name = input.name().to_owned();
    let hands = history::reconstruct(&input.whole()?, args.to_act, args.street, &args.stacks)
        .map_err(|error| {
            use ReconstructError::{NoSuchSeat, Stacks};
            use RecordErrorKind::{Reconstruct, Unreadable};
            let is_usage =
                matches!(error.kind(), Unreadable(_) | Reconstruct(NoSuchSeat(_) | Stacks(_)));
            let message = format!("{name}: {error}");
            if is_usage || error.is_skipped() { anyhow!(message) } else { Failed(message).into() }
        })?;
    for (number, hand) in (1..).zip(&hands) {
        if hands.len() > 1 {
            writeln!(out, "[{number}]")?;
        }
        for line in hand.lines() {
            // TOML lets some control characters stand in text, and a terminal would obey them.
            let shown: Vec<String> = line
                .split('\t')
                .map(|part| if out.is_terminal() { plain(part) } else { part.into() })
                .collect();
            writeln!(out, "{}", shown.join("\t"))?;
        }
    }
    only_one(hands.len())
}

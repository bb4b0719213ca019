//! `riverrank export`

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use riverrank::export::{Format, export};

use crate::args;
use crate::output::Output;
use crate::save::{Destination, Kind};

const EXAMPLES: &str = "\
Examples:
  riverrank export --format c --output riverrank.h
  riverrank export --format js --game short-deck > riverrank_short_deck.mjs
  riverrank export --format js --game omaha --output riverrank.mjs

Omaha comes as c or js, in the same file as hold'em.";

/// Write the evaluator's tables for another language
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// What to write
    #[arg(long, value_parser = args::one_of(Format::ALL, Format::name))]
    format: Format,
    /// The game, or an alias such as nlhe, plo, plo8 or 6+
    #[arg(long, default_value = "holdem")]
    game: riverrank::Game,
    /// Write to this file, and not to stdout
    #[arg(long, short, value_name = "FILE")]
    output: Option<PathBuf>,
}

pub fn run(args: &Args, out: &mut Output) -> Result<()> {
    let bytes = export(args.format, args.game)?;
    if let Some(path) = args.output.as_deref().filter(|&path| path != Path::new("-")) {
        return Destination::new(path, Kind::Export(args.format), None::<&Path>)?.write(&bytes);
    }
    ensure!(
        args.format != Format::Binary || !out.is_terminal(),
        "binary would garble the terminal: give --output FILE, or a pipe"
    );
    Ok(out.write_all(&bytes)?)
}

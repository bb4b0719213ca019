//! `riverrank convert`

use std::io::{BufWriter, Write};
use std::path::PathBuf;

use anyhow::{Result, ensure};
use riverrank::files::FileHand;
use riverrank::request::Replay;

use crate::failure::Failed;
use crate::histories::{Histories, tell};
use crate::output::{self, Output, grouped, plain};
use crate::save::{CONVERTED, Destination, Kind};

const EXAMPLES: &str = "\
Example:
  riverrank convert data/sites/pokerstars.txt --output hands.phhs

A hand that is invalid, or that PHH cannot express, is reported and left out.
The others are still written, and the exit status is 1.";

/// Write hand histories from poker sites as PHH
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The .phhs file to write
    #[arg(long, short, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    histories: Histories,
    #[command(flatten)]
    request: Replay,
}

pub fn run(args: &Args, out: &mut Output) -> Result<()> {
    let (empty, mut audit) = (args.request.start()?, args.request.start()?);
    let files = args.histories.files();
    let destination = Destination::new(&args.output, Kind::Hands, files.expected())?;
    let (mut written, mut left_out, mut were_phh) = (0u64, 0u64, 0u64);
    let unreadable = destination.write_with(|file| {
        let mut file = BufWriter::new(file);
        writeln!(file, "{CONVERTED}")?;
        let convert = |hand: &FileHand| {
            let outcome = hand.outcome.as_ref().map_err(Clone::clone);
            empty.wants(hand).then(|| outcome.and_then(|(record, _)| record.to_phh()))
        };
        let (tournaments, unreadable) = args.histories.read(files, convert, |hand, text| {
            audit.add(hand, false);
            let Some(text) = text else { return Ok(()) };
            match text {
                Ok(text) => {
                    written += 1;
                    were_phh += u64::from(hand.record().is_some_and(|it| it.source.is_none()));
                    write!(file, "\n[{written}]\n{text}")?;
                }
                Err(error) => {
                    left_out += 1;
                    tell(hand, "left out", &error.to_string());
                }
            }
            Ok(())
        })?;
        file.flush()?;
        if !tournaments.is_empty() {
            let count = grouped(tournaments.len() as u64);
            output::note(&format!("PHH has no form for the summaries of {count} tournament(s)"));
        }
        audit.notes().iter().for_each(|note| output::note(note));
        audit.check()?;
        if written == 0 {
            unreadable.check()?;
            anyhow::bail!(Failed("there is no hand to write".into()));
        }
        Ok(unreadable)
    })?;
    if were_phh > 0 {
        let hands = grouped(were_phh);
        output::note(&format!(
            "{hands} hand(s) were PHH already: their comments and descriptive keys are not copied"
        ));
    }
    writeln!(
        out,
        "Wrote {} hand(s) to {}",
        grouped(written),
        plain(&args.output.display().to_string())
    )?;
    unreadable.check()?;
    ensure!(left_out == 0, Failed(format!("{} hand(s) are left out", grouped(left_out))));
    Ok(())
}

//! `riverrank replay`

mod review;
mod totals;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use riverrank::files::FileHand;
use riverrank::{picture, request::Replay};

use crate::failure::Failed;
use crate::histories::{Histories, tell};
use crate::output::{self, Output, grouped};
use crate::save::{Destination, Kind};

const EXAMPLES: &str = "\
Examples:
  riverrank replay ~/HandHistory --svg results.svg
  riverrank replay data/sites/pokerstars.txt --hand 1002
  riverrank replay data/session.phhs --player Alice

It reads PokerStars, GGPoker, Winamax, PokerNow, WPN, partypoker, 888poker,
iPoker, Ignition, CoinPoker, Open Hand History and PHH. Results are after rake
and cash-outs. Adjusted results share each all-in pot by exact equity, which
takes out the luck of the board.";

/// Audit hand histories, and total the results
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Draw the running actual and adjusted results in this file
    #[arg(long, value_name = "FILE", conflicts_with = "hand")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    request: Replay,
    /// Show every row, however long that makes the tables
    #[arg(long, conflicts_with = "hand")]
    full: bool,
    /// Print a JSON object for each hand
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    histories: Histories,
}

pub fn run(args: &Args, out: &mut Output) -> Result<()> {
    let mut audit = args.request.start()?;
    if let Some(id) = &args.request.hand {
        return review::run(&args.histories, &audit, id, args.json, out);
    }
    let files = args.histories.files();
    let destination = |path| Destination::new(path, Kind::Svg, files.expected());
    let destination = args.svg.as_deref().map(destination).transpose()?;
    let (empty, mut has_site) = (audit.clone(), false);
    let prepare = |hand: &FileHand| {
        let is_shown = empty.wants(hand);
        // A replay keeps the equities of its all-in, so they are worked out here, in parallel.
        if let Some((_, replay)) = hand.valid().filter(|_| is_shown) {
            replay.adjusted_net();
        }
        (is_shown, (args.json && is_shown).then(|| output::json(&hand.report())))
    };
    let unreadable = args.histories.read(files, prepare, |hand, (is_shown, json)| {
        if let Some(json) = json {
            writeln!(out, "{}", json?)?;
        }
        audit.add(hand, !args.json || args.svg.is_some());
        has_site |= hand.valid().is_some_and(|(record, _)| record.source.is_some());
        match &hand.outcome {
            Err(error) if !error.is_skipped() => tell(hand, "invalid", &error.to_string()),
            _ if !is_shown || args.json => {}
            Err(error) => tell(hand, "skipped", &error.to_string()),
            Ok((_, replay)) => replay.notes.iter().for_each(|note| tell(hand, "note", note)),
        }
        Ok(())
    })?;

    let (session, invalid) = (&audit.session, audit.counts[2]);
    session.notes().iter().for_each(|note| output::note(note));
    if !args.json && audit.counts != [0; 3] {
        let has_every_player = args.full || args.request.all_players || !has_site;
        totals::write(session, totals::Length { has_every_player, is_full: args.full }, out)?;
        let [valid, skipped, invalid] = audit.counts.map(grouped);
        writeln!(out, "Hands: {valid} valid, {skipped} skipped, {invalid} invalid")?;
    }
    audit.check()?;
    let chart = destination.as_ref().and_then(|_| picture::running_results(session));
    if let Some((destination, chart)) = destination.as_ref().zip(chart.as_ref()) {
        destination.write(chart.as_bytes())?;
    }
    unreadable.check()?;
    ensure!(
        chart.is_some() || destination.is_none(),
        Failed("there is no valid hand to draw".into())
    );
    ensure!(invalid == 0, Failed(format!("{} hand(s) are invalid", grouped(invalid))));
    Ok(())
}

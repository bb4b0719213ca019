//! `riverrank replay`

mod hand;
mod totals;
mod tournaments;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use riverrank::files::FileHand;
use riverrank::picture;
use riverrank::report::{HandRow, TournamentReport};
use riverrank::request::{Audit, Replay};

use crate::failure::Failed;
use crate::histories::{Histories, tell};
use crate::output::{self, Output, grouped};
use crate::save::{Destination, Kind};

const EXAMPLES: &str = "\
Examples:
  riverrank replay ~/HandHistory --svg results.svg
  riverrank replay data/sites/pokerstars.txt --hand 1002
  riverrank replay data/session.phhs --player Alice
  riverrank replay download.zip --position SB,BB --pot 3-bet --since 2026-03

It reads PokerStars, GGPoker, Winamax, PokerNow, WPN, partypoker, 888poker,
iPoker, Ignition, CoinPoker, Open Hand History and PHH, and the first three's
tournament summaries. Results are after rake and cash-outs. Adjusted results
share each all-in pot by exact equity, which takes out the luck of the board.
A win rate's 95% interval is ± the figure beside it. --hand shows one hand,
street by street.";

/// Audit hand histories, and total the results
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Draw the running results in this file, or with --grid, the grid
    #[arg(long, value_name = "FILE", conflicts_with = "hand")]
    svg: Option<PathBuf>,
    /// Also show the big blinds won with each starting hand, on the 13 × 13 grid
    #[arg(long, conflicts_with = "hand")]
    grid: bool,
    /// Show every row, however long that makes the tables
    #[arg(long, conflicts_with = "hand")]
    full: bool,
    /// Print a JSON object for each hand, and then for each tournament
    #[arg(long)]
    json: bool,
    /// Print a row of CSV for each hand
    #[arg(long, conflicts_with_all = ["json", "hand"])]
    csv: bool,
    #[command(flatten)]
    histories: Histories,
    #[command(flatten)]
    request: Replay,
}

pub fn run(args: &Args, out: &mut Output) -> Result<()> {
    let mut audit = args.request.start()?;
    if let Some(id) = &args.request.hand {
        return hand::run(&args.histories, &audit, id, args.json, out);
    }
    let files = args.histories.files();
    let destination = |path| Destination::new(path, Kind::Svg, files.expected());
    let destination = args.svg.as_deref().map(destination).transpose()?;
    let (empty, mut has_site, is_data) = (audit.clone(), false, args.json || args.csv);
    if args.csv {
        // Without a byte-order mark, Excel garbles any name that is not ASCII.
        writeln!(out, "\u{FEFF}{}", HandRow::COLUMNS.join(","))?;
    }
    let prepare = |hand: &FileHand| {
        empty.prepare(hand).then(|| {
            if args.json {
                return Ok((output::json(&hand.report())? + "\n").into_bytes());
            }
            anyhow::Ok(if args.csv { empty.row(hand).to_csv() } else { Vec::new() })
        })
    };
    let (tournaments, unreadable) = args.histories.read(files, prepare, |hand, line| {
        let is_shown = line.is_some();
        out.write_all(&line.transpose()?.unwrap_or_default())?;
        audit.add(hand, !is_data || args.svg.is_some());
        has_site |= hand.valid().is_some_and(|(record, _)| record.source.is_some());
        match &hand.outcome {
            Err(error) if !error.is_skipped() => tell(hand, "invalid", &error.to_string()),
            _ if !is_shown || is_data => {}
            Err(error) => tell(hand, "skipped", &error.to_string()),
            Ok((_, replay)) => replay.notes.iter().for_each(|note| tell(hand, "note", note)),
        }
        Ok(())
    })?;
    audit.add_tournaments(tournaments);

    audit.notes().iter().for_each(|note| output::note(note));
    if args.json {
        audit.tournaments.iter().try_for_each(|it| out.json(&TournamentReport::new(it)))?;
    } else if args.csv && !audit.tournaments.is_empty() {
        output::note("the CSV has only hands: --json has the tournaments too");
    } else if !args.csv {
        write(&audit, args, has_site, out)?;
    }
    audit.check()?;
    let chart = destination.as_ref().and_then(|_| draw(&audit, args.grid));
    if let Some((destination, chart)) = destination.as_ref().zip(chart.as_ref()) {
        destination.write(chart.as_bytes())?;
    }
    unreadable.check()?;
    let missing = if args.grid { "no player's starting hands" } else { "no valid hand" };
    ensure!(
        chart.is_some() || destination.is_none(),
        Failed(format!("there is {missing} to draw"))
    );
    let invalid = audit.counts[2];
    ensure!(invalid == 0, Failed(format!("{} hand(s) are invalid", grouped(invalid))));
    Ok(())
}

fn write(audit: &Audit, args: &Args, has_site: bool, out: &mut Output) -> Result<()> {
    let has_every_player = args.full || args.request.all_players || !has_site;
    let length = totals::Length { has_every_player, is_full: args.full, has_grid: args.grid };
    totals::write(&audit.session, length, out)?;
    tournaments::write(&audit.session, args.full, out)?;
    if args.grid && totals::detailed(&audit.session).is_empty() {
        output::note("--grid needs the hands of one player: name them with --player");
    }
    if audit.counts != [0; 3] {
        let [valid, skipped, invalid] = audit.counts.map(grouped);
        let matching =
            audit.matching().map(|count| format!("; {} pass the filters", grouped(count)));
        writeln!(
            out,
            "Hands: {valid} valid, {skipped} skipped, {invalid} invalid{}",
            matching.unwrap_or_default()
        )?;
    } else if audit.matching().is_some() && audit.tournaments.is_empty() {
        writeln!(out, "Nothing passes the filters")?;
    }
    Ok(())
}

fn draw(audit: &Audit, is_grid: bool) -> Option<String> {
    if !is_grid {
        return picture::running_results(&audit.session);
    }
    let (title, totals) = totals::detailed(&audit.session).into_iter().next()?;
    Some(picture::results_grid(&title, totals))
}

//! `riverrank range`

use std::io::Write;

use anyhow::Result;
use indexmap::IndexMap;
use riverrank::range::Range;
use riverrank::report::{AnyRangeReport, OmahaRangeReport, RangeGroup, RangeReport};
use riverrank::{request::DescribeRange, text::joined};

use crate::grid;
use crate::input::{self, Decoding};
use crate::output::{self, Output, grouped, percent};
use crate::table::Table;

const EXAMPLES: &str = "\
Examples:
  riverrank range \"22+,A2s+,KTs+,ATo+\"
  riverrank range 15%
  riverrank range @open.txt --json
  riverrank range 15% --board Kh7h2c
  riverrank range 15% --board Kh7h2c --keep \"top pair+,flush draw\"
  riverrank range 'AA$ds' --game omaha --board Kh9h8c";

/// Show a range: its grid and size, or how it hits a board
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    request: DescribeRange,
    #[command(flatten)]
    decoding: Decoding,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(mut args: Args, out: &mut Output) -> Result<()> {
    args.decoding.read_ranges([&mut args.request.range])?;
    let request = &args.request;
    let report = output::noting(|notes| request.run(notes));
    let report = report.map_err(|error| input::explain(error, Some(&request.range)))?;
    match report {
        _ if args.json => Ok(out.json(&report)?),
        AnyRangeReport::Omaha(OmahaRangeReport { range: Some(text), .. })
            if request.keep.is_some() =>
        {
            Ok(text.lines().try_for_each(|line| writeln!(out, "{}", output::plain(line)))?)
        }
        AnyRangeReport::Omaha(report) => write_omaha(&report, out),
        AnyRangeReport::Combos(it) if request.keep.is_some() => Ok(writeln!(out, "{}", it.range)?),
        AnyRangeReport::Combos(report) if report.made.is_some() => {
            write_classes([&report.made, &report.draws], out)?;
            Ok(writeln!(out, "Live combinations: {}", size(&report.range))?)
        }
        AnyRangeReport::Combos(RangeReport { range, .. }) => {
            grid::range(out, &range)?;
            let cards = (request.game.deck() - request.dead.set()).len();
            let share = percent(range.total_weight() / (cards * (cards - 1) / 2) as f64);
            Ok(writeln!(out, "\n{range}\nCombinations: {} ({share} of all)", size(&range))?)
        }
    }
}

fn write_omaha(report: &OmahaRangeReport, out: &mut Output) -> Result<()> {
    write_classes([&report.made, &report.draws], out)?;
    write!(out, "Hands of {} cards: {}", report.hole_cards, grouped(report.combos as u64))?;
    if report.weighted_combos != report.combos as f64 {
        write!(out, ", or {:.2} by weight", report.weighted_combos)?;
    }
    writeln!(out, " ({} of {})", percent(report.share), grouped(report.possible_combos as u64))?;
    Ok(writeln!(out, "For example: {}", joined(&report.examples, " "))?)
}

fn write_classes<Hands>(
    classes: [&Option<IndexMap<String, RangeGroup<Hands>>>; 2],
    out: &mut Output,
) -> Result<()> {
    let mut groups = classes.into_iter().flatten().flat_map(IndexMap::values);
    let (is_weighted, mut table) =
        (groups.any(|it| it.weighted_combos != it.combos as f64), Table::new("<>>>"));
    for (title, groups) in ["Made hand", "Draw"].into_iter().zip(classes) {
        let Some(groups) = groups.as_ref().filter(|groups| !groups.is_empty()) else { continue };
        table.row(
            [title, "Combos"]
                .into_iter()
                .chain(is_weighted.then_some("By weight"))
                .chain(["Share"]),
        );
        for (class, group) in groups {
            let mut cells = vec![class.clone(), grouped(group.combos as u64)];
            cells.extend(is_weighted.then(|| format!("{:.2}", group.weighted_combos)));
            table.row(cells.into_iter().chain([percent(group.share)]));
        }
        table.row([""]);
    }
    Ok(table.write(out)?)
}

/// `204`, or `204, or 202.00 by weight`.
fn size(range: &Range) -> String {
    let combos = grouped(range.len() as u64);
    if is_weighted(range) {
        format!("{combos}, or {:.2} by weight", range.total_weight())
    } else {
        combos
    }
}

fn is_weighted(range: &Range) -> bool {
    range.total_weight() != range.len() as f64
}

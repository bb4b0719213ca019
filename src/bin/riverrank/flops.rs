//! `riverrank flops`

use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Instant;

use anyhow::{Context, Result, ensure};
use indicatif::HumanDuration;
use riverrank::flops::{Folder, Study};
use riverrank::report::{FlopRow, FlopsReport};
use riverrank::request::{Accuracy, Flops, Postflop};
use riverrank::{Error, ErrorKind, picture};

use crate::args::{Memory, Threads};
use crate::failure::{Failed, Interrupted};
use crate::input::{self, Decoding};
use crate::output::{self, Output, percent};
use crate::preflop::start::{Start, stands_in};
use crate::save::{Destination, Kind};
use crate::table::Table;
use crate::watch::{self, Bar};

const USAGE: &str = "\
riverrank flops OOP IP --pot N --stack N [OPTIONS]
       riverrank flops --preflop LINE [OPTIONS]
       riverrank flops --list N";

const EXAMPLES: &str = "\
Examples:
  riverrank flops 6% 10% --pot 21 --stack 90 --flops 25 --dir 3bet
  riverrank flops 6% 10% --pot 21 --stack 90 --flops 25 --dir 3bet --after \"bet 66%\"
  riverrank postflop --load 3bet/Ks7h2d.sol
  riverrank flops --list 50

Each flop is solved as by postflop. With --dir, Ctrl-C or a crash loses only the
flop in hand, and the same command goes on from there.";

/// Solve one spot on many flops, and report the means
#[derive(clap::Args)]
#[command(override_usage = USAGE, after_help = EXAMPLES, allow_negative_numbers = true)]
#[command(mut_arg("board", |board| board.required(false).default_value("").hide(true)))]
#[command(mut_arg("prizes", |it| it.hide(true)), mut_arg("others", |it| it.hide(true)))]
#[command(mut_arg("bounties", |it| it.hide(true)), mut_arg("progressive", |it| it.hide(true)))]
#[command(mut_arg("played", |it| it.hide(true)))]
#[command(mut_arg("oop", |it| stands_in(it, "list")))]
#[command(mut_arg("ip", |it| stands_in(it, "list")))]
#[command(mut_arg("pot", |it| stands_in(it, "list")))]
#[command(mut_arg("stack", |it| stands_in(it, "list")))]
pub struct Args {
    #[command(flatten)]
    spot: Option<Postflop>,
    #[command(flatten)]
    request: Flops,
    /// Save each flop in this folder, and take those that are already there
    #[arg(long, value_name = "DIR")]
    dir: Option<PathBuf>,
    #[command(flatten)]
    accuracy: Accuracy,
    #[command(flatten)]
    memory: Memory,
    /// Only print the subset of this many flops, or of all, with their weights
    #[arg(long, value_name = "N", conflicts_with_all = ["Postflop", "preflop", "Flops", "Accuracy", "dir", "svg", "memory"])]
    list: Option<String>,
    /// Draw each flop's actions
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    decoding: Decoding,
    #[command(flatten)]
    threads: Threads,
    /// Print CSV
    #[arg(long, conflicts_with = "json")]
    csv: bool,
    /// Print a JSON object for each flop, and then one for the means
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    start: Start,
}

pub fn run(mut args: Args, out: &mut Output) -> Result<()> {
    args.threads.apply()?;
    if args.list.is_some() {
        return list(&args, out);
    }
    args.start.apply(&mut args.spot, args.decoding)?;
    let spot = args.spot.as_mut().context("give a spot, or --list")?;
    let file = args.request.flops.clone().filter(|it| {
        args.request.size().is_none()
            && (it == "-"
                || Path::new(it).exists()
                || it.contains(['/', '\\'])
                || it.ends_with(".txt")
                || it.ends_with(".csv"))
    });
    let inputs = [&spot.oop, &spot.ip]
        .into_iter()
        .filter_map(input::file_of)
        .chain(file.as_deref().map(Path::new));
    let svg =
        args.svg.as_ref().map(|path| Destination::new(path, Kind::Svg, inputs)).transpose()?;
    args.decoding.read_ranges([&mut spot.oop, &mut spot.ip])?;
    if let Some(file) = file {
        args.request.flops = Some(args.decoding.open(Some(Path::new(&file)))?.whole()?);
        ensure!(args.request.size().is_none(), "{file} has no flops");
        args.request.list().context(file)?;
    }
    let mut study = output::noting(|notes| args.request.study(spot, &args.accuracy, notes))?;

    let solved = solve(&args, &mut study).map_err(|error| match error.kind() {
        ErrorKind::Cancelled => Interrupted.into(),
        ErrorKind::File(_) => Failed(error.to_string()).into(),
        _ => anyhow::Error::from(error),
    });
    if solved.is_err() && study.results().next().is_none() {
        return solved;
    }
    let report = output::noting(|notes| study.report(notes))?;
    let drawn = svg
        .map_or(Ok(()), |svg| svg.write(picture::flop_chart(&report, study.actions()).as_bytes()));
    if args.json {
        report.flops.iter().try_for_each(|flop| out.json(flop))?;
        out.json(&report.means)?;
    } else if args.csv {
        write_csv(&report, out)?;
    } else {
        write_table(&report, out)?;
    }
    solved.and(drawn)
}

fn list(args: &Args, out: &mut Output) -> Result<()> {
    let request = Flops { flops: args.list.clone(), after: None };
    ensure!(request.size().is_some(), "--list takes a number of flops, or all");
    let flops = request.list().context("--list")?;
    if args.csv {
        writeln!(out, "flop,weight")?;
    }
    for flop in flops {
        match (args.json, args.csv) {
            (true, _) => out.json(&flop)?,
            (_, true) => writeln!(out, "{},{}", flop.cards, flop.weight)?,
            _ => writeln!(out, "{} {:.6}", flop.cards, flop.weight)?,
        }
    }
    Ok(())
}

fn solve(args: &Args, study: &mut Study) -> Result<(), Error> {
    let (memory, is_interrupted) = (args.memory.bytes(), watch::catch_interrupt());
    let folder = args.dir.as_ref().map(|path| Folder::open(path, study)).transpose()?;
    if let Some(folder) = &folder {
        output::noting(|notes| {
            watch::until_interrupted("Reading the folder", |it| {
                folder.resume(study, memory, it, notes)
            })
        })?;
    }
    let (bar, started, flops) = (Bar::new(), Instant::now(), study.remaining().len() as f64);
    let progress = |done: f64| {
        let flop = (done * flops + 1.0).floor().min(flops);
        // A flop's first iterations say little of how many it will take.
        let left = (done * flops > 0.2)
            .then(|| HumanDuration(started.elapsed().mul_f64(1.0 / done - 1.0)));
        bar.show(
            &format!(
                "Flop {flop} of {flops}{}",
                left.map(|it| format!(", about {it} left")).unwrap_or_default()
            ),
            done,
        );
        if is_interrupted() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    study.run(memory, &progress, |result, solver| {
        folder.iter().try_for_each(|it| watch::uninterrupted(|| it.keep(result, Some(solver))))
    })
}

fn write_csv(report: &FlopsReport, out: &mut Output) -> Result<()> {
    let (means, mut csv) = (&report.means, csv::Writer::from_writer(out));
    let heads = [
        "flop",
        "texture",
        "weight",
        "oop_ev",
        "ip_ev",
        "oop_equity",
        "ip_equity",
        "exploitability",
    ];
    csv.write_record(
        heads.into_iter().chain(means.row.actions.iter().map(|it| it.label.as_str())),
    )?;
    let flops = report.flops.iter().map(|it| (it.flop.to_string(), "", &it.row));
    let textures = means.textures.iter().map(|it| (String::new(), it.texture.as_str(), &it.row));
    for (flop, texture, row) in flops.chain([(String::new(), "all", &means.row)]).chain(textures) {
        let figures = [&[row.weight][..], &row.ev, &row.equity, &[row.exploitability]].concat();
        let figures = figures.into_iter().chain(row.actions.iter().map(|it| it.share));
        csv.write_record(
            [flop, texture.into()].into_iter().chain(figures.map(|it| format!("{it:.6}"))),
        )?;
    }
    Ok(csv.flush()?)
}

fn write_table(report: &FlopsReport, out: &mut Output) -> Result<()> {
    let (means, share) = (&report.means, |share: f64| format!("{:.1}%", 100.0 * share));
    let decimals = if means.row.ev[0] + means.row.ev[1] < 10.0 { 3 } else { 2 };
    let cells = |name: String, row: &FlopRow| {
        let [oop, ip] = row.ev.map(|ev| output::fixed(ev, decimals));
        let actions = row.actions.iter().map(|it| share(it.share));
        Vec::from_iter(
            [name, share(row.weight), oop, ip, share(row.equity[0])].into_iter().chain(actions),
        )
    };
    let mut table = Table::new(&format!("<>>>>{}", ">".repeat(means.row.actions.len())));
    let labels = means.row.actions.iter().map(|it| it.label.as_str());
    table.row(["", "Weight", "OOP's EV", "IP's EV", "OOP's equity"].into_iter().chain(labels));
    table.row(cells("mean".into(), &means.row));
    table.row([""]);
    means
        .textures
        .iter()
        .for_each(|it| table.row(cells(format!("{} ({})", it.texture, it.flops), &it.row)));
    table.row([""]);
    report.flops.iter().for_each(|it| table.row(cells(it.flop.to_string(), &it.row)));
    writeln!(
        out,
        "{} flop{}, {}:\n",
        report.flops.len(),
        if report.flops.len() == 1 { "" } else { "s" },
        means.decision
    )?;
    table.write(out)?;
    writeln!(
        out,
        "\n{}.\nThe mean exploitability is {:.decimals$} chips.",
        means.betting, means.row.exploitability
    )?;
    if let Some(error) = means.equity_error {
        writeln!(
            out,
            "Over every flop, OOP's equity is {}; over these it is {}.",
            percent(means.row.equity[0] - error),
            percent(means.row.equity[0])
        )?;
    }
    Ok(())
}

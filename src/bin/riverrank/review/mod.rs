//! `riverrank review`

mod hand;
mod summary;

use std::io::Write;

use anyhow::{Result, ensure};
use riverrank::betting::Street;
use riverrank::report::DecisionReport;
use riverrank::request::{self, Replay, Reviewer};
use riverrank::review::Hand;
use riverrank::{Error, ErrorKind};

use crate::args::Memory;
use crate::failure::{Failed, Interrupted};
use crate::histories::{Histories, tell};
use crate::output::{self, Output, grouped};
use crate::watch;

const EXAMPLES: &str = "\
Examples:
  riverrank review ~/HandHistory
  riverrank review ~/HandHistory --position BB --postflop 10
  riverrank review data/download.zip --hand 1002
  riverrank review final-table.txt --prizes 50,30,20

It reads what replay reads, and judges no-limit hold'em with only what the
player knew then. Opponents are assumed to play the equilibrium. A pot takes up
to a minute to solve after the flop. Ctrl-C stops, and keeps what is done.";

/// Grade a player's decisions against the solvers, and find their leaks
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    #[command(flatten)]
    request: request::Review,
    /// Show every leak, and every hand with an inaccuracy or worse
    #[arg(long, conflicts_with_all = ["hand", "json"])]
    full: bool,
    /// Print a JSON object for each decision
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    memory: Memory,
    #[command(flatten)]
    histories: Histories,
    #[command(flatten)]
    hands: Replay,
}

pub fn run(mut args: Args, out: &mut Output) -> Result<()> {
    args.histories
        .decoding
        .read_amounts([&mut args.request.prizes, &mut args.request.others].into_iter().flatten())?;
    let mut reviewer = args.request.start(args.hands.start()?, args.memory.bytes())?;
    let mut invalid = 0u64;
    let (_, unreadable) = args.histories.read(
        args.histories.files(),
        |_| (),
        |hand, ()| {
            reviewer.add(hand);
            if let Some(error) = hand.outcome.as_ref().err().filter(|_| reviewer.audit.wants(hand))
            {
                invalid += u64::from(!error.is_skipped());
                tell(
                    hand,
                    if error.is_skipped() { "skipped" } else { "invalid" },
                    &error.to_string(),
                );
            }
            Ok(())
        },
    )?;
    if reviewer.audit.counts == [0; 3] {
        unreadable.check()?;
        anyhow::bail!("there are no hands to review");
    }
    output::noting(|notes| reviewer.check(notes))?;
    let is_stopped = judge(&mut reviewer, &args, out)?;
    ensure!(!is_stopped, Interrupted);
    unreadable.check()?;
    ensure!(invalid == 0, Failed(format!("{} hand(s) are invalid", grouped(invalid))));
    Ok(())
}

/// Shows each result as soon as it is known, and says whether the user stopped the work.
fn judge(reviewer: &mut Reviewer, args: &Args, out: &mut Output) -> Result<bool> {
    let (pots, review, is_by_id) =
        (reviewer.pots(), &mut reviewer.review, args.hands.hand.is_some());
    let mut is_stopped = was_stopped(watch::until_interrupted("Solving before the flop", |it| {
        review.judge_preflop(it)
    }))?;
    let show = |out: &mut Output, hand: &Hand| match args.json {
        true => DecisionReport::all(hand).try_for_each(|it| out.json(&it)),
        false if is_by_id => hand::write(out, hand),
        false => hand::write_briefly(out, hand),
    };
    if args.json || is_by_id {
        let others = review.hands.iter().enumerate().filter(|it| !pots.contains(&it.0));
        others.into_iter().try_for_each(|(_, hand)| show(out, hand))?;
    } else {
        if is_stopped {
            writeln!(
                out,
                "The review was stopped, so these figures are of only some of the decisions."
            )?;
        }
        summary::write(out, review, args.full)?;
    }
    for (number, &at) in (1..).zip(&pots) {
        out.flush()?;
        let label = format!("Solving pot {number} of {}", pots.len());
        let is_begun = !is_stopped;
        is_stopped = is_stopped
            || was_stopped(watch::until_interrupted(&label, |it| review.judge_postflop(at, it)))?;
        review.give_up(&[at]);
        if is_begun || args.json || is_by_id {
            show(out, &review.hands[at])?;
        }
    }
    let (summary, mut decisions) =
        (review.summary(), pots.iter().flat_map(|&at| &review.hands[at].decisions));
    let has_solved = decisions.any(|it| it.street > Street::Preflop && it.verdict.is_ok());
    if args.json {
        out.flush()?;
        summary.assumptions.iter().for_each(|it| output::note(it));
    } else {
        summary::write_end(out, &summary, !is_by_id, has_solved)?;
    }
    Ok(is_stopped)
}

fn was_stopped(result: Result<(), Error>) -> Result<bool> {
    match result {
        Err(error) if *error.kind() == ErrorKind::Cancelled => Ok(true),
        result => Ok(result.map(|()| false)?),
    }
}

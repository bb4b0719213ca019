//! `riverrank equity`

mod combos;
mod text;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, ensure};
use riverrank::equity::ComboEquities;
use riverrank::request::{Equity, EquityAnswer, Hands};
use riverrank::{CardSet, Error, ErrorKind, picture};

use crate::args::Threads;
use crate::failure::Interrupted;
use crate::input::{self, Decoding};
use crate::output::{self, Output, quote};
use crate::save::{Destination, Kind};
use crate::watch;

const EXAMPLES: &str = "\
Examples:
  riverrank equity AhKh QsQd
  riverrank equity \"QQ+,AKs\" \"22+,A2s+,KTs+,ATo+\"
  riverrank equity AsTh random random --board AhKdJc
  riverrank equity AsAd2s3d random --game omaha-hi-lo
  riverrank equity @open.txt 15% --by-hand --svg grid.svg
  riverrank equity 20% 15% --board Kh7h2c --by-combo --above 60%
  riverrank equity AhQh KK,77,AK --board Kh7h2c9s --pot 150 --call 50

The answer is exact whenever that is a few seconds' work. Otherwise it is
sampled, and says so.";

const UNRELIABLE: &str = "this estimate is unreliable: a few deals carry most of its weight, so the true error may be larger than stated";

/// Find each player's share of the pot, for hands and ranges
#[derive(clap::Args)]
#[command(after_help = EXAMPLES, allow_negative_numbers = true)]
pub struct Args {
    #[command(flatten)]
    request: Equity,
    /// Draw the --by-hand grid as a heat map in this file, or with --by-combo, each player's equity distribution
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    #[command(flatten)]
    decoding: Decoding,
    #[command(flatten)]
    threads: Threads,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
}

impl Args {
    /// Each player's text, or the name of their file.
    fn names(&self) -> Vec<String> {
        let name = |hands: &Hands| match hands {
            Hands::File(path, _) => {
                Path::new(path).file_name().unwrap_or_default().display().to_string()
            }
            _ => hands.text().unwrap_or_default().into(),
        };
        self.request.players.iter().map(name).collect()
    }

    /// The share of `--above`, if nothing else is asked for. Its text can then be saved as a range.
    fn only_above(&self) -> Option<f64> {
        let Equity { categories, by_card, by_hand, by_combo, above, pot, .. } = self.request;
        let breakdown = categories || by_card || by_hand || by_combo;
        above.filter(|_| !(breakdown || self.json || pot.is_some() || self.svg.is_some()))
    }
}

pub fn run(mut args: Args, out: &mut Output) -> Result<()> {
    let files = || args.request.players.iter().filter_map(input::file_of);
    let svg =
        args.svg.as_ref().map(|path| Destination::new(path, Kind::Svg, files())).transpose()?;
    note_commas(&args.request.players);
    args.decoding.read_ranges(&mut args.request.players)?;
    args.threads.apply()?;
    let mut request = args.request.clone();
    request.by_hand |= svg.is_some() && !request.by_combo;
    let explain = |error| explain(&request, error);
    let spot = output::noting(|notes| request.spot(notes)).map_err(explain)?;
    let combos_of = |player| {
        watch::until_interrupted("Dealing combos", |it| request.combos(&spot, player, it))
            .map_err(explain)
    };
    if let Some(share) = args.only_above() {
        return print_above(&combos_of(0)?, share, out);
    }
    let answer =
        watch::until_interrupted("Dealing", |it| request.run(&spot, it)).map_err(explain)?;
    if answer.is_partial {
        output::note("interrupted: this is the result so far");
    }
    print(&args, &answer, out)?;
    ensure!(!answer.is_partial, Interrupted);
    let Some(svg) = svg else { return Ok(()) };
    if !request.by_combo {
        return svg.write(picture::heat_map(&spot, &answer.equity, &args.names()).as_bytes());
    }
    let others = (1..request.players.len()).map(combos_of);
    let combos: Vec<_> = answer.combos.map(Ok).into_iter().chain(others).collect::<Result<_>>()?;
    svg.write(
        picture::equity_distributions(&spot, &answer.equity, &combos, &args.names()).as_bytes(),
    )
}

/// A range that the shell has split at its spaces would count as several players.
fn note_commas(players: &[Hands]) {
    for (player, argument) in (1..).zip(players.iter().filter_map(Hands::text)) {
        let ends = player < players.len() && argument.trim_end().ends_with(',');
        if ends || player > 1 && argument.trim_start().starts_with(',') {
            output::note(&format!(
                "{} {} a comma, but each argument is a player of its own: put quotes around a range that has spaces, as in \"QQ+, AKs\"",
                quote(argument),
                if ends { "ends in" } else { "starts with" }
            ));
        }
    }
}

/// Adds what only the command line knows: the file or the flag that was probably meant.
fn explain(request: &Equity, error: Error) -> anyhow::Error {
    let is_at_fault = |&at: &usize| error.field() == Some(&format!("players[{at}]"));
    let Some(at) = (0..request.players.len()).find(is_at_fault) else {
        return if *error.kind() == ErrorKind::Cancelled {
            Interrupted.into()
        } else {
            error.into()
        };
    };
    let (text, game) = (request.players[at].text().unwrap_or_default(), request.game);
    match text.parse().map(CardSet::len) {
        Ok(cards @ 3..=5)
            if game.has_board()
                && request.board.0.is_empty()
                && at > 1
                && !game.hole_cards().contains(&cards) =>
        {
            anyhow!(
                "player {}: {} is {cards} cards, which is not a hand of {game}: if it is the board, write --board {text}",
                at + 1,
                quote(text)
            )
        }
        _ => input::explain(error, request.players.get(at)),
    }
}

fn print(args: &Args, answer: &EquityAnswer, out: &mut Output) -> Result<()> {
    let (equity, combos) = (&answer.equity, answer.combos.as_ref());
    let by_card = equity.by_card.iter().map(|(_, part)| part);
    let mut parts = by_card.chain(equity.by_hand.iter().map(|(_, part)| part));
    if equity.unreliable
        || parts.any(|part| part.unreliable)
        || combos.is_some_and(|combos| combos.unreliable)
    {
        output::note(UNRELIABLE);
    }
    if args.json {
        Ok(out.json(&args.request.report(answer))?)
    } else {
        text::write(args, answer, out)
    }
}

/// Prints only range text, with all else as notes.
fn print_above(combos: &ComboEquities, share: f64, out: &mut Output) -> Result<()> {
    if combos.unreliable {
        output::note(UNRELIABLE);
    }
    if let Some(error) = combos.largest_error() {
        let error = output::percent(error);
        output::note(&format!("the equities are sampled, with a standard error of up to {error}"));
    }
    let range = combos.above(share);
    if range.is_empty() {
        output::note(&format!("no combo has more than {} equity", output::percent(share)));
    }
    Ok(writeln!(out, "{range}")?)
}

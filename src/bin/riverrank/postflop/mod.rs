//! `riverrank postflop`

mod next_cards;
mod text;

use std::fs::File;
use std::io::Write;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use clap::builder::ArgPredicate::IsPresent;
use riverrank::postflop::{Line, Lock, Next, Player, Solver};
use riverrank::report::{NextCardsReport, PostflopReport};
use riverrank::request::{self, Accuracy, Postflop, SolveFrom};
use riverrank::{CardSet, Error, Game, picture};

use crate::args::{self, Memory, Threads};
use crate::failure::Interrupted;
use crate::input::{self, Decoding};
use crate::output::{self, Output};
use crate::preflop::start::{Start, stands_in};
use crate::save::{Destination, Kind};
use crate::watch::{self, Bar};

const USAGE: &str = "\
riverrank postflop OOP IP --board CARDS --pot N --stack N [OPTIONS]
       riverrank postflop --preflop LINE --board CARDS [OPTIONS]
       riverrank postflop --load FILE [OPTIONS]";

const EXAMPLES: &str = "\
Examples:
  riverrank postflop 10% 20% --board Qs9h5h2c --pot 220 --stack 890 \\
      --bets 33%,75% --raises 3x --save turn.sol
  riverrank postflop --preflop \"BTN vs BB\" --stack 100 --board Ks7h2d
  riverrank postflop --load turn.sol --after \"check, bet 73, call, 8d\"
  riverrank postflop --load turn.sol --target 0.1% --save turn.sol
  riverrank postflop --load turn.sol --after \"x, b33\" --hand AhQh
  riverrank postflop --load turn.sol --from \"x, b33, c, 8d\" --bets 50%,125%
  riverrank postflop --load turn.sol --freeze \\
      --lock \"ip river => folds 15 points more\"

The answer is an approximate equilibrium, with a bound on its error. Ctrl-C
stops the solve, and still prints and saves the strategy so far.";

/// What a saved solution settles.
const SAVED: [&str; 14] = [
    "oop",
    "ip",
    "board",
    "pot",
    "stack",
    "game",
    "rake",
    "rake_cap",
    "prizes",
    "others",
    "bounties",
    "progressive",
    "played",
    "preflop",
];

/// Solve a flop, turn or river with ranges and hidden cards
#[derive(clap::Args)]
#[command(override_usage = USAGE, after_help = EXAMPLES, allow_negative_numbers = true)]
#[command(mut_arg("oop", |it| stands_in(it, "load")))]
#[command(mut_arg("ip", |it| stands_in(it, "load")))]
#[command(mut_arg("board", |it| it.required(false).required_unless_present("load").default_value_if("load", IsPresent, "")))]
#[command(mut_arg("pot", |it| stands_in(it, "load")))]
#[command(mut_arg("stack", |it| stands_in(it, "load")))]
pub struct Args {
    #[command(flatten)]
    spot: Option<Postflop>,
    /// Fix a strategy, as in "x, b33 => fold 25%, call 75% for QQ,JJ", "x, x, *, bet => fold for second pair or worse" or
    /// "ip river => folds 15 points more". It can be repeated, and @FILE has a lock on each line
    #[arg(long, value_name = "LOCK")]
    lock: Vec<String>,
    /// Keep the locked player at the equilibrium everywhere else, and show the best response and what it gains
    #[arg(long)]
    freeze: bool,
    #[command(flatten)]
    accuracy: Accuracy,
    #[command(flatten)]
    memory: Memory,
    /// Show the decision after these actions and cards, as in "x, b33, c, 8d". Where a card comes next, show every card
    #[arg(long, value_name = "LINE")]
    after: Option<Line>,
    /// Show that decision as the whole spot was solved, and never solve it again for its own ranges
    #[arg(long)]
    as_solved: bool,
    /// Answer for this one hand of the player to act, even if it is outside the range
    #[arg(long, value_name = "CARDS")]
    hand: Option<CardSet>,
    /// List each combo's strategy, and the EV of each action
    #[arg(long)]
    by_combo: bool,
    /// Print only this player's range there, as range text
    #[arg(long, value_name = "PLAYER", value_parser = args::one_of(&Player::ALL, Player::name))]
    #[arg(conflicts_with_all = ["by_combo", "hand", "json"])]
    range: Option<Player>,
    /// Draw the strategy on the grid of hands, or for every next card
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Save the solution. A flop's is saved without its rivers, which are solved again when they are shown
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Save a flop's rivers too, so that its solve can go on from the file
    #[arg(long, requires = "save")]
    save_rivers: bool,
    /// Start from a saved solution. With --target it goes on, and with --lock its spot is solved with those locks
    #[arg(long, value_name = "FILE", conflicts_with_all = SAVED)]
    load: Option<PathBuf>,
    /// Solve on from the saved solution's decision after this line, with any other sizes. --after and --lock start there
    #[arg(long, value_name = "LINE", requires = "load")]
    from: Option<Line>,
    #[command(flatten)]
    decoding: Decoding,
    #[command(flatten)]
    threads: Threads,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    start: Start,
}

pub fn run(mut args: Args, out: &mut Output) -> Result<()> {
    let locks = || {
        args.lock
            .iter()
            .filter_map(|it| input::file_in(it.find(" for @").map_or(it, |at| &it[at + 5..])))
    };
    let ranges = || {
        args.spot.iter().flat_map(|it| [&it.oop, &it.ip]).filter_map(input::file_of).chain(locks())
    };
    let destination = |path: &Option<PathBuf>, kind| {
        path.as_ref().map(|path| Destination::new(path, kind, ranges())).transpose()
    };
    let (svg, save) =
        (destination(&args.svg, Kind::Svg)?, destination(&args.save, Kind::Solution)?);
    let is_one_file = svg.as_ref().zip(save.as_ref()).is_some_and(|(svg, save)| svg.is(save));
    ensure!(!is_one_file, "--svg and --save name one file: give each its own");
    let only_browses =
        args.load.is_some() && !args.changes_spot() && args.accuracy.target.is_none();
    ensure!(
        !only_browses || args.accuracy.max_iterations.is_none(),
        "--max-iterations: to go on solving, give a --target too"
    );
    args.threads.apply()?;
    let mut solver = set_up(&mut args)?;
    let line = args.after.clone().unwrap_or_default();
    let is_card_next = matches!(solver.next(&line).context("--after")?, Next::Card(_));
    if args.svg.is_some() && !is_card_next
        || args.by_combo
        || args.hand.is_some()
        || !is_card_next && args.range.is_none()
    {
        solver.actions(&line).context("--after")?;
    }
    args.hand.map(|hand| solver.check_hand(&line, hand)).transpose()?;

    let is_interrupted = watch::catch_interrupt();
    let without_rivers = (!solver.has_rivers()).then(|| solver.status().exploitability);
    if !only_browses {
        solve(&args.accuracy, &mut solver, &is_interrupted)?;
    }
    ensure!(
        !args.save_rivers || solver.has_rivers(),
        "--save-rivers: this solution was saved without them"
    );
    // A solve that started again, and was stopped, may be worse than the file that it came from.
    let is_worse = without_rivers.is_some_and(|before| solver.status().exploitability > before);
    let is_same_file = args
        .load
        .iter()
        .zip(&args.save)
        .any(|(load, save)| same_file::is_same_file(load, save).unwrap_or(false));
    if is_worse && is_same_file {
        output::note("the file is left as it was, since its solution is the better one");
    }
    let save = save.filter(|_| !(is_worse && is_same_file));
    // Saving comes first and showing goes ahead regardless, so that neither can lose the other.
    let saved = save.map_or(Ok(()), |save| {
        watch::uninterrupted(|| {
            save.write_with(|file| {
                Ok(if args.save_rivers { solver.save_all(file) } else { solver.save(file) }?)
            })
        })
    });
    args.as_solved |= is_interrupted();
    if solver.locks().len() < solver.spot().locks.len() {
        output::note(
            "no lock applies yet: this is the equilibrium from which they start, which is not solved to its end",
        );
    }
    let shown = show(&args, &solver, &line, svg, out);
    saved.and(shown)?;
    if is_interrupted() { Err(Interrupted.into()) } else { Ok(()) }
}

impl Args {
    fn changes_spot(&self) -> bool {
        !self.lock.is_empty() || self.freeze || self.from.is_some()
    }

    fn locks(&self, game: Game) -> Result<Vec<Lock>> {
        let read = |it: &String| {
            output::noting(|notes| request::read_locks(it, game, self.decoding.chosen(), notes))
        };
        Ok(self.lock.iter().map(read).collect::<Result<Vec<_>, _>>().context("--lock")?.concat())
    }
}

fn set_up(args: &mut Args) -> Result<Solver> {
    args.start.apply(&mut args.spot, args.decoding)?;
    if let Some(path) = &args.load {
        return load(path, args);
    }
    let mut request = args.spot.take().context("give a spot, or --load")?;
    args.decoding.read_ranges([&mut request.oop, &mut request.ip])?;
    let lists = [&mut request.prizes, &mut request.others, &mut request.bounties];
    args.decoding.read_amounts(lists.into_iter().flatten())?;
    (request.lock, request.freeze) = (args.locks(request.game)?, args.freeze);
    let spot = output::noting(|notes| request.spot(notes)).map_err(|error| {
        let ranges = [("oop", &request.oop), ("ip", &request.ip)];
        let at_fault = ranges.into_iter().find(|it| error.field() == Some(it.0));
        input::explain(error, at_fault.map(|it| it.1))
    })?;
    Ok(Solver::new(spot, args.memory.bytes())?)
}

fn load(path: &Path, args: &Args) -> Result<Solver> {
    let advice = "a saved solution has its sizes: to solve with others, add --from and a line, which may be \"\"";
    ensure!(args.spot.is_none() || args.from.is_some(), "{advice}");
    let (file, memory) = (
        File::open(path).map_err(|error| Error::unreadable(path.display(), &error))?,
        args.memory.bytes(),
    );
    let solver = Solver::load(file, memory).with_context(|| path.display().to_string())?;
    let lock = args.locks(solver.spot().game)?;
    let Some(line) = &args.from else {
        return Ok(if args.changes_spot() {
            solver.with_locks(lock, args.freeze)?
        } else {
            solver
        });
    };
    let changes =
        SolveFrom { lock, freeze: args.freeze, ..args.spot.clone().unwrap_or_default().into() };
    let spot = output::noting(|notes| changes.spot(&solver, line, notes)).context("--from")?;
    drop(solver);
    Ok(Solver::new(spot, memory)?)
}

fn solve(
    accuracy: &Accuracy,
    solver: &mut Solver,
    is_interrupted: &impl Fn() -> bool,
) -> Result<()> {
    if !solver.has_rivers()
        && solver.status().exploitability > accuracy.target()?.0 * solver.pot_worth()
    {
        output::note("this solution was saved without its rivers, so its solve starts again");
    }
    let (mut run, bar, pot) = (accuracy.run(solver)?, Bar::new(), solver.pot_worth());
    while let ControlFlow::Continue(update) = run.step(solver) {
        let label =
            format!("Exploitability {:.2}% of the pot", 100.0 * update.exploitability / pot);
        bar.show(&label, update.done);
        if is_interrupted() {
            drop(bar);
            output::note("stopping: Ctrl-C again would quit at once, with no result");
            output::note(&format!(
                "stopped by Ctrl-C, short of the target of {}",
                accuracy.target()?
            ));
            return Ok(());
        }
    }
    drop(bar);
    accuracy.note(solver).inspect(|note| output::note(note));
    Ok(())
}

fn show(
    args: &Args,
    solver: &Solver,
    line: &Line,
    svg: Option<Destination>,
    out: &mut Output,
) -> Result<()> {
    let (as_solved, draw) = (args.as_solved, |picture: &dyn Fn() -> String| {
        svg.map(|it| it.write(picture().as_bytes())).transpose()
    });
    if let Some(player) = args.range {
        let range = solver.range(line, player).context("--after")?;
        ensure!(
            !range.is_empty(),
            "no hand of {player}'s gets here with a weight of 0.0001 or more"
        );
        writeln!(out, "{range}")?;
        if args.svg.is_none() {
            return Ok(());
        }
    }
    if let Next::Card(_) = solver.next(line)? {
        let next = watch::until_interrupted("Solving each card", |it| {
            solver.next_cards(line, as_solved, it)
        })
        .context("--after")?;
        draw(&|| picture::next_cards_chart(solver, &next))?;
        return Ok(match (args.json, args.range) {
            (true, _) => out.json(&NextCardsReport::new(solver, next)),
            (_, None) => next_cards::write(out, solver, &next),
            _ => Ok(()),
        }?);
    }
    let decision = watch::until_interrupted("Solving this decision", |it| {
        solver.decision_for(line, args.hand, as_solved, it)
    });
    let decision = decision.context("--after")?;
    draw(&|| picture::strategy_grid(solver, &decision))?;
    Ok(match (args.json, args.range) {
        (true, _) => out.json(&PostflopReport::new(solver, &decision)),
        (_, None) => text::write(out, solver, &decision, args.by_combo),
        _ => Ok(()),
    }?)
}

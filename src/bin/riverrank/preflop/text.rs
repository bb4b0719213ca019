//! Shows a solution to a person.

use std::io::{self, Write};

use riverrank::preflop::{Action, Decision, Solution, Spot};

use crate::grid;
use crate::output::{Output, decimals, fixed, grouped, how_often, shorten};
use crate::table::Table;

/// Shows one decision, or else the opening ranges.
pub fn write(out: &mut Output, solution: &Solution, decision: Option<Decision>) -> io::Result<()> {
    match decision {
        Some(decision) => {
            writeln!(
                out,
                "{} (reached {}):\n",
                decision.describe(),
                how_often(decision.probability)
            )?;
            write_decision(out, solution.spot(), solution.target, &decision)?
        }
        None => write_openings(out, solution)?,
    }
    write_values(out, solution)
}

/// The label, the share and the range of each action but a fold, the largest first.
fn rows(decision: &Decision) -> impl Iterator<Item = [String; 3]> {
    let actions = decision.actions.iter().enumerate().rev().filter(|it| *it.1 != Action::Fold);
    actions.map(|(at, &action)| {
        let range = decision.range(at);
        let hands = if range.is_empty() { "nothing".into() } else { range.to_string() };
        [decision.label(action), format!("{:.1}%", 100.0 * decision.shares[at]), hands]
    })
}

fn write_openings(out: &mut Output, solution: &Solution) -> io::Result<()> {
    let (names, mut table) = (solution.spot().names(), Table::new("<<><"));
    if solution.openings().is_empty() {
        return writeln!(out, "Once the antes and blinds are in, nobody has a decision.\n");
    }
    for decision in solution.openings() {
        rows(&decision)
            .for_each(|row| table.row([names[decision.to_act].clone()].into_iter().chain(row)));
    }
    writeln!(out, "First in:")?;
    table.write(out)?;
    writeln!(out, "\nFor any other decision give its line, as in --after \"BTN raise, BB\".\n")
}

/// Shows the last decision of a line as it was played.
pub fn write_played(out: &mut Output, spot: &Spot, decision: &Decision) -> io::Result<()> {
    writeln!(out, "{}:\n", decision.describe())?;
    write_decision(out, spot, spot.target, decision)?;
    writeln!(out, "{}.", spot.describe())
}

/// Figures have enough decimals for the `target`.
fn write_decision(
    out: &mut Output,
    spot: &Spot,
    target: f64,
    decision: &Decision,
) -> io::Result<()> {
    let mut table = Table::new("<><");
    rows(decision).for_each(|row| table.row(row));
    if decision.actions[0] == Action::Fold {
        table.row(["fold".into(), format!("{:.1}%", 100.0 * decision.shares[0])]);
    }
    table.write(out)?;
    decision.note().iter().try_for_each(|note| writeln!(out, "Note: {note}."))?;
    writeln!(out)?;
    let labels = decision.actions.iter().map(|&action| decision.label(action));
    grid::strategy(out, &decision.actions, labels, |class| {
        decision.hands.iter().find(|hand| hand.class == class).map(|hand| &hand.strategy[..])
    })?;
    let unit = if spot.tournament.is_some() { "prize equity" } else { "big blinds" };
    let first = decision.actions[0];
    for (at, &action) in decision.actions.iter().enumerate().skip(1) {
        writeln!(out, "\nThe EV of \"{}\" over \"{first}\", in {unit}:", decision.label(action))?;
        let gains =
            decision.hands.iter().map(|it| (it.class, it.action_evs[at] - it.action_evs[0]));
        grid::gains(out, &gains.collect::<Vec<_>>(), target)?;
    }
    let gain = fixed(decision.gain(), decimals(target).saturating_sub(4));
    writeln!(out, "\nEach hand's best action would gain {gain} here, on average.\n")
}

fn write_values(out: &mut Output, solution: &Solution) -> io::Result<()> {
    let (spot, decimals) = (solution.spot(), decimals(solution.target).saturating_sub(3));
    let mut table = Table::new("<>>>");
    table.row([
        "Seat",
        "Stack",
        if spot.tournament.is_some() { "Prize equity" } else { "EV" },
        "Could gain",
    ]);
    for (seat, name) in spot.names().into_iter().enumerate() {
        let [ev, gain] = [&solution.ev, &solution.gain].map(|it| fixed(it[seat], decimals));
        table.row([name, spot.stacks[seat].to_string(), ev, gain]);
    }
    table.write(out)?;
    writeln!(out, "\n{}. {} iterations.", spot.describe(), grouped(solution.iterations))?;
    if solution.uses_flop_model() {
        writeln!(
            out,
            "Flops are valued by a model, whose own error the gains leave out: see the manual."
        )?;
    }
    spot.locks
        .iter()
        .try_for_each(|lock| writeln!(out, "Locked: {}", shorten(&lock.to_string(), 140)))
}

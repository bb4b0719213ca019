//! Shows a decision to a person.

use std::io::{self, Write};

use riverrank::postflop::{Change, ComboStrategy, Decision, GroupStrategy, Line, Player, Solver};
use riverrank::{range::board::Draw, text::joined};

use crate::grid;
use crate::output::{Output, decimals, fixed, grouped, percent, shorten};
use crate::table::Table;

/// A cell of the grid is left empty if it has less than this share of the heaviest one's weight.
const FAINT: f64 = 1e-3;

pub fn write(
    out: &mut Output,
    solver: &Solver,
    decision: &Decision,
    by_combo: bool,
) -> io::Result<()> {
    if let Some(hand) = &decision.hand {
        write_hand(out, decision, hand)?;
        write_solve(out, solver, Some(decision))?;
        return if by_combo {
            writeln!(out).and_then(|()| write_combos(out, decision))
        } else {
            Ok(())
        };
    }
    write_leak(out, solver)?;
    write_values(out, solver, &decision.line, decision.ev, decision.equity)?;
    write_solve(out, solver, Some(decision))?;
    write!(out, "\n{}", decision.describe())?;
    if decision.line != Line::default() {
        write!(out, " (reached {} of the time)", percent(decision.probability))?;
    }
    writeln!(out, ":\n")?;
    write_classes(out, decision)?;
    writeln!(out)?;
    write_grid(out, decision)?;
    if by_combo {
        writeln!(out)?;
        write_combos(out, decision)?;
    }
    Ok(())
}

fn write_hand(out: &mut Output, decision: &Decision, hand: &ComboStrategy) -> io::Result<()> {
    let (decimals, hit) = (decimals(decision.pot_worth), hand.hit());
    let classes =
        joined([hit.made.name()].into_iter().chain(hit.draws.iter().map(Draw::name)), ", ");
    writeln!(out, "{}:", decision.describe())?;
    writeln!(
        out,
        "{} ({classes}) has {} equity, and an EV of {}.\n",
        hand.combo,
        percent(hand.equity),
        fixed(hand.ev, decimals)
    )?;
    let mut table = Table::new("<>>");
    table.row(["Action", "How often", "EV"]);
    for ((label, share), ev) in labels(decision).zip(shares(&hand.strategy)).zip(&hand.action_evs) {
        table.row([label, share, ev.map_or("-".into(), |ev| fixed(ev, decimals))]);
    }
    table.write(out)?;
    if hand.weight == 0.0 {
        writeln!(
            out,
            "\nIt is not in {}'s range here, so this is its best response.",
            decision.to_act
        )?;
    }
    Ok(())
}

pub fn write_leak(out: &mut Output, solver: &Solver) -> io::Result<()> {
    let Some((frozen, leak)) = solver.leak() else { return Ok(()) };
    let (amount, player) =
        (|amount: f64| fixed(amount, decimals(solver.pot_worth())), frozen.opponent());
    let (worth, share) = (amount(leak.worth), percent(leak.worth / solver.pot_worth()));
    let doubt = if leak.worth <= leak.error { ", which is within the solver's error" } else { "" };
    writeln!(
        out,
        "{frozen}'s leak is worth {worth} to {player}, or {share} of the pot{doubt}. With no change in play it is worth {}.",
        amount(leak.unadjusted)
    )?;
    writeln!(
        out,
        "At the equilibrium {player}'s EV is {}, and a best response would add {} even with no leak.\n",
        amount(leak.equilibrium_ev),
        amount(leak.error)
    )?;
    if leak.changes.is_empty() {
        return writeln!(out, "No hand of {player}'s gains much by a change.\n");
    }
    let mut table = Table::new("<<<>>>");
    table.row([&format!("{player} changes after"), "Hands", "Action", "From", "To", "Gain"]);
    for Change { after, class, combos, action, from, to, gain, .. } in &leak.changes {
        let after = if after.is_empty() { "(the start)" } else { after };
        let hands = if combos.is_empty() {
            class.clone()
        } else {
            format!("{class}: {}", shorten(&combos.to_string(), 30))
        };
        table.row(
            [after.into(), hands, action.clone()]
                .into_iter()
                .chain(shares(&[*from, *to]))
                .chain([amount(*gain)]),
        );
    }
    table.write(out)?;
    writeln!(out)
}

pub fn write_values(
    out: &mut Output,
    solver: &Solver,
    line: &Line,
    evs: [f64; 2],
    equities: [f64; 2],
) -> io::Result<()> {
    let mut table = Table::new("<>>");
    let ev = if *line == Line::default() { "EV" } else { "EV here" };
    table.row(["", if solver.spot().tournament.is_some() { "Prize equity" } else { ev }, "Equity"]);
    for (at, player) in Player::ALL.into_iter().enumerate() {
        table.row([
            player.to_string(),
            fixed(evs[at], decimals(solver.pot_worth())),
            percent(equities[at]),
        ]);
    }
    table.write(out)
}

/// How far the spot is solved, and so is any later decision, and what the spot is.
pub fn write_solve(
    out: &mut Output,
    solver: &Solver,
    decision: Option<&Decision>,
) -> io::Result<()> {
    let (spot, status, decimals) = (solver.spot(), solver.status(), decimals(solver.pot_worth()));
    writeln!(
        out,
        "\nExploitability {}, or {:.3}% of the pot, after {} iterations.",
        fixed(status.exploitability, decimals),
        100.0 * status.exploitability / status.pot_worth,
        grouped(status.iterations)
    )?;
    if let Some(decision) = decision.filter(|it| it.line != Line::default()) {
        let (exploitability, pot) = (decision.exploitability, decision.pot_worth);
        let how =
            if decision.is_solved_again { "solved again for these ranges" } else { "as solved" };
        writeln!(
            out,
            "From here, {how}, it is {}, or {:.3}% of this pot.",
            fixed(exploitability, decimals),
            100.0 * exploitability / pot
        )?;
    }
    match status.bracket {
        Some([low, high]) => {
            // Rounded outwards, so that it still holds.
            let unit = 10f64.powi(decimals as i32);
            let [low, high] =
                [(low * unit).floor(), (high * unit).ceil()].map(|end| fixed(end / unit, decimals));
            writeln!(out, "OOP's true EV at the start is between {low} and {high}.")?;
        }
        None if spot.tournament.is_some() => {
            let worth = fixed(status.pot_worth, decimals);
            writeln!(out, "The pot is worth {worth}. With prizes the true value has no bracket.")?
        }
        None => {
            writeln!(out, "With rake the game is not zero-sum, so its true value has no bracket.")?
        }
    }
    writeln!(
        out,
        "Pot {}, stack {}: {}.",
        spot.pot,
        spot.describe_stacks(),
        spot.describe_betting()
    )?;
    for lock in solver.locks() {
        writeln!(out, "Locked: {}", shorten(&lock.to_string(), 140))?;
    }
    solver
        .leak()
        .iter()
        .try_for_each(|it| writeln!(out, "Frozen: every other decision of {}'s.", it.0))
}

pub fn shares(strategy: &[f64]) -> impl Iterator<Item = String> {
    strategy.iter().map(|share| format!("{:.1}%", 100.0 * share))
}

fn labels(decision: &Decision) -> impl Iterator<Item = String> {
    decision.actions.iter().map(|&action| decision.label(action))
}

fn write_classes(out: &mut Output, decision: &Decision) -> io::Result<()> {
    fn add(table: &mut Table, groups: Vec<GroupStrategy<impl ToString>>) {
        // What would show as no combos at all is left out.
        let mut groups = groups.into_iter().filter(|group| group.weight >= 0.005).peekable();
        if groups.peek().is_some() {
            table.row([""]);
        }
        for GroupStrategy { class, weight, strategy, .. } in groups {
            table.row(
                [class.to_string(), format!("{weight:.2}")].into_iter().chain(shares(&strategy)),
            );
        }
    }
    let mut table = Table::new(&format!("<>{}", ">".repeat(decision.actions.len())));
    table.row(["".into(), "Combos".into()].into_iter().chain(labels(decision)));
    let weight: f64 = decision.combos.iter().map(|combo| combo.weight).sum();
    table.row(
        ["all hands".into(), format!("{weight:.2}")].into_iter().chain(shares(&decision.shares)),
    );
    add(&mut table, decision.by_made_class());
    add(&mut table, decision.by_draw());
    table.write(out)
}

fn write_grid(out: &mut Output, decision: &Decision) -> io::Result<()> {
    let groups = decision.by_hand();
    let heaviest = groups.iter().map(|group| group.weight).fold(0.0, f64::max);
    grid::strategy(out, &decision.actions, labels(decision), |class| {
        let group = groups.iter().find(|it| it.class == class && it.weight >= FAINT * heaviest);
        group.map(|group| &group.strategy[..])
    })
}

fn write_combos(out: &mut Output, decision: &Decision) -> io::Result<()> {
    let decimals = decimals(decision.pot_worth);
    let mut table = Table::new(&format!("<>>>{}", ">>".repeat(decision.actions.len())));
    let heads = ["Combo", "Weight", "Equity", "EV"].map(String::from);
    table.row(heads.into_iter().chain(labels(decision).flat_map(|label| [label, "its EV".into()])));
    for it in &decision.combos {
        let figures = [
            it.combo.to_string(),
            format!("{:.3}", it.weight),
            percent(it.equity),
            fixed(it.ev, decimals),
        ];
        let actions = shares(&it.strategy).zip(&it.action_evs);
        table.row(
            figures.into_iter().chain(
                actions.flat_map(|(share, &ev)| {
                    [share, ev.map_or("-".into(), |ev| fixed(ev, decimals))]
                }),
            ),
        );
    }
    table.write(out)
}

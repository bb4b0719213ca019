//! Shows one hand's decisions.

use std::io::{self, Write};

use riverrank::betting::{Action, Street};
use riverrank::review::{Decision, Hand, Verdict};

use crate::grid;
use crate::output::{Output, fixed, plain, run_together};
use crate::table::Table;

/// An action as players name it, with a bet's share of the pot.
pub fn label(decision: &Decision, action: Action) -> String {
    match action {
        Action::Call if decision.is_unraised() => "limp".into(),
        Action::Bet(to) => format!("{action} ({:.0}%)", 100.0 * to.to_f64() / decision.pot),
        _ => action.to_string(),
    }
}

/// The solution's most frequent action.
pub fn advice(decision: &Decision, verdict: &Verdict) -> String {
    let best = verdict.options.iter().max_by(|one, other| one.share.total_cmp(&other.share));
    best.map(|it| label(decision, it.action)).unwrap_or_default()
}

fn heading(hand: &Hand) -> String {
    plain(&format!("Hand {}: {} has {} as {}", hand.id, hand.player, hand.cards, hand.position))
}

/// A row for each decision.
pub fn write_briefly(out: &mut Output, hand: &Hand) -> io::Result<()> {
    writeln!(
        out,
        "{}, on {}. The pot is {} big blinds.",
        heading(hand),
        run_together(&hand.board),
        fixed(hand.pot, 1)
    )?;
    let mut table = Table::new("<<<<><");
    table.row(["Street", "Spot", "Played", "Solver", "Loss", "Grade"]);
    for it in &hand.decisions {
        let verdict = match &it.verdict {
            Ok(verdict) => [advice(it, verdict), fixed(verdict.loss, 2), verdict.grade.to_string()],
            Err(reason) => ["-".into(), "-".into(), format!("not judged: {reason}")],
        };
        table.row(
            [it.street.to_string(), it.situation.clone(), label(it, it.action)]
                .into_iter()
                .chain(verdict),
        );
    }
    table.write(out)?;
    writeln!(out)
}

/// Each decision in full, and then the rows again.
pub fn write(out: &mut Output, hand: &Hand) -> io::Result<()> {
    writeln!(out, "{}. Amounts are in big blinds.\n", heading(hand))?;
    for decision in &hand.decisions {
        let (street, board) = (
            decision.street.to_string().to_uppercase(),
            run_together(hand.board_on(decision.street)),
        );
        let after = decision.study.iter().map(|it| it.after.join(", ")).find(|it| !it.is_empty());
        let place = after.map_or(decision.situation.clone(), |it| format!("after {it}"));
        writeln!(
            out,
            "{}, pot {}, {place}",
            format!("{street} {board}").trim_end(),
            fixed(decision.pot, 2)
        )?;
        match &decision.verdict {
            Ok(verdict) => write_verdict(out, decision, verdict)?,
            Err(reason) => writeln!(
                out,
                "Played: {}. It is not judged: {reason}.\n",
                label(decision, decision.action)
            )?,
        }
        let Some(study) = &decision.study else { continue };
        for (position, range) in study.ranges.iter().filter(|it| it.1.total_weight() < 1326.0) {
            writeln!(out, "{position}'s range, {:.0} combos:", range.total_weight())?;
            grid::range(out, range)?;
            writeln!(out)?;
        }
        writeln!(out, "To open this spot:\n{}\n", study.command)?;
    }
    match hand.decisions.last() {
        None => writeln!(out, "The player had nothing to decide.\n"),
        Some(last) if last.street > Street::Preflop => write_briefly(out, hand),
        _ => Ok(()),
    }
}

fn write_verdict(out: &mut Output, decision: &Decision, verdict: &Verdict) -> io::Result<()> {
    let mut table = Table::new("<>><");
    table.row(["Action", "Solver", "EV"]);
    for (at, it) in verdict.options.iter().enumerate() {
        let mark = if at == verdict.taken { "played" } else { "" };
        table.row([
            &label(decision, it.action),
            &format!("{:.0}%", 100.0 * it.share),
            &fixed(it.ev, 2),
            mark,
        ]);
    }
    table.write(out)?;
    let [loss, error] = [verdict.loss, verdict.error].map(|it| fixed(it, 2));
    writeln!(
        out,
        "Grade: {}. It loses {loss}, and the solver's error is about {error}.\n",
        verdict.grade
    )
}

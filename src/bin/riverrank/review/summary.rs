//! Shows a review's totals, its leaks and its worst hands.

use std::io::{self, Write};

use riverrank::review::{Grade, Review, Summary};
use riverrank::text::joined;

use super::hand::{advice, label};
use crate::output::{Output, fixed, grouped, plain};
use crate::table::Table;

/// Without `--full`, the most leaks and the most hands.
const ROWS: usize = 10;

pub fn write(out: &mut Output, review: &Review, is_full: bool) -> io::Result<()> {
    let (summary, rows) = (review.summary(), if is_full { usize::MAX } else { ROWS });
    let Some(per_100) = summary.per_100(summary.loss) else {
        return writeln!(
            out,
            "No decision before the flop was judged, in {} hand(s).\n",
            grouped(review.hands.len() as u64)
        );
    };
    let first = &review.hands[0].player;
    let who = if review.hands.iter().all(|it| it.player == *first) {
        format!("{} loses", plain(first))
    } else {
        "These hands lose".into()
    };
    writeln!(out, "{who} {} big blinds per 100 hands before the flop.", fixed(per_100, 1))?;
    let [loss, noise] = [summary.loss, summary.loss_within_error].map(|it| fixed(it, 1));
    writeln!(
        out,
        "That is {loss} in {} hands, of which {noise} is within the solver's error.",
        grouped(summary.hands)
    )?;
    let grades = Grade::ALL
        .into_iter()
        .zip(summary.grades)
        .map(|(grade, count)| format!("{grade} {}", grouped(count)));
    let [judged, all] = [summary.judged(), summary.decisions].map(grouped);
    writeln!(out, "{judged} of {all} decisions are judged: {}.\n", joined(grades, ", "))?;
    if summary.leaks.is_empty() {
        return Ok(());
    }

    let mut table = Table::new("<>>><");
    table.row(["Leak", "Errors", "Cost", "bb/100", "Examples"]);
    for leak in summary.leaks.iter().take(rows) {
        let per_100 = summary.per_100(leak.loss).unwrap_or_default();
        let count = format!("{} of {}", grouped(leak.count), grouped(leak.chances));
        table.row([
            leak.to_string(),
            count,
            fixed(leak.loss, 1),
            fixed(per_100, 2),
            leak.examples.join(" "),
        ]);
    }
    table.write(out)?;
    writeln!(
        out,
        "The solver's share is for the hands that were dealt. An error is an inaccuracy or worse.\n"
    )?;

    let mut table = Table::new("<<<<<><");
    table.row(["Worst hands", "Cards", "Spot", "Played", "Solver", "Loss", "Grade"]);
    for hand in summary.worst_hands.iter().take(rows).map(|&at| &review.hands[at]) {
        let judged = hand.decisions.iter().filter_map(|it| Some((it, it.verdict.as_ref().ok()?)));
        for (decision, verdict) in judged.filter(|it| it.1.grade > Grade::Good) {
            let spot = format!("{} {}", hand.position, decision.situation);
            let (loss, grade) = (fixed(verdict.loss, 2), verdict.grade.to_string());
            table.row([
                hand.id.clone(),
                hand.cards.to_string(),
                spot,
                label(decision, decision.action),
                advice(decision, verdict),
                loss,
                grade,
            ]);
        }
    }
    table.write(out)?;
    writeln!(out, "To go through one, add --hand and its id.\n")
}

/// What comes after any pots that are solved.
pub fn write_end(
    out: &mut Output,
    summary: &Summary,
    has_counts: bool,
    has_pots: bool,
) -> io::Result<()> {
    if has_counts && has_pots {
        writeln!(
            out,
            "After the flop, those pots lose {} big blinds.\n",
            fixed(summary.postflop_loss, 1)
        )?;
    }
    if has_counts && !summary.not_judged.is_empty() {
        let mut table = Table::new("><<");
        for (is_preflop, reason, count) in &summary.not_judged {
            table.row([
                grouped(*count).as_str(),
                if *is_preflop { "before the flop" } else { "after the flop" },
                reason,
            ]);
        }
        writeln!(out, "Decisions that are not judged:")?;
        table.write(out)?;
        writeln!(out)?;
    }
    summary.assumptions.iter().try_for_each(|it| writeln!(out, "{it}"))
}

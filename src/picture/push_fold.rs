//! Charts of push or fold.

use super::strategy::{
    MARGIN, SIDE, SPACING, TEXT_SIZE, TITLE_SIZE, colours, draw_grid, draw_legend,
};
use super::svg::{self, Anchor, INK, PALE_INK, Svg};
use crate::postflop::Action;
use crate::push_fold::{Decision, Equilibrium, Solution};
use crate::range::Range;

/// Draws the small blind's pushes beside the big blind's calls.
pub fn push_fold_grids(equilibrium: &Equilibrium) -> String {
    let Equilibrium { stack, ante, value, push, call, .. } = equilibrium;
    let title = format!(
        "Push or fold with {stack} big blinds, ante {ante}: the small blind's EV is {value:+.4}"
    );
    let charts = vec![("Small blind".into(), false, push), ("Big blind".into(), true, call)];
    draw(&title, &[], &[charts])
}

/// Draws one decision, or else a row for each seat: its pushes, and each later seat's calls of them.
pub fn push_fold_charts(solution: &Solution, only: Option<&Decision>) -> String {
    let spot = solution.spot();
    let row = |pusher: usize| {
        let is_in_row = move |it: &&Decision| match it.against[..] {
            [] => it.to_act == pusher,
            [first] => first == pusher,
            _ => false,
        };
        solution.decisions.iter().filter(is_in_row).collect()
    };
    let rows: Vec<Vec<&Decision>> =
        only.map_or_else(|| (0..spot.stacks.len()).map(row).collect(), |it| vec![vec![it]]);
    let rows = rows.iter().filter(|row| !row.is_empty()).map(|row| {
        row.iter().map(|it| (it.describe(spot), !it.against.is_empty(), &it.range)).collect()
    });
    let locks: Vec<String> = spot.locks.iter().map(|lock| format!("Locked: {lock}")).collect();
    draw(&spot.describe(), &locks, &rows.collect::<Vec<_>>())
}

/// Each chart has a name, whether it is of calls, and a range.
fn draw(title: &str, notes: &[String], rows: &[Vec<(String, bool, &Range)>]) -> String {
    const HEAD: f64 = 32.0;
    let columns = rows.iter().map(Vec::len).fold(1, usize::max) as f64;
    let (width, height) =
        (columns * (SIDE + MARGIN) - MARGIN, HEAD + SIDE + SPACING + MARGIN + 6.0);
    let title = svg::wrap(title, TITLE_SIZE, width).into_iter().map(|it| (it, TITLE_SIZE, INK));
    let notes = notes.iter().map(|note| (svg::fit(note, TEXT_SIZE, width), TEXT_SIZE, PALE_INK));
    let lines: Vec<_> = title.chain(notes).collect();
    let first = 32.0 + SPACING * lines.len() as f64;
    let mut svg = Svg::new(width + 2.0 * MARGIN, first + height * rows.len() as f64);
    for (at, (line, size, ink)) in lines.iter().enumerate() {
        svg.text([MARGIN, 32.0 + SPACING * at as f64], *size, Anchor::Start, ink, line);
    }
    for (row, charts) in rows.iter().enumerate() {
        for (column, (name, is_call, range)) in charts.iter().enumerate() {
            let (left, top) =
                (MARGIN + column as f64 * (SIDE + MARGIN), first + HEAD + height * row as f64);
            let (verb, action) =
                if *is_call { ("call", Action::Call) } else { ("push", Action::Bet(1.into())) };
            let (colours, share) = (
                colours(&[Action::Fold, action]),
                range.total_weight() / Range::COMBO_COUNT as f64,
            );
            svg.text([left, top - 12.0], TITLE_SIZE, Anchor::Start, PALE_INK, name);
            draw_grid(&mut svg, [left, top], &colours, |class| {
                Some((1.0, vec![1.0 - range.class_weight(class), range.class_weight(class)]))
            });
            let legend = [("fold".into(), 1.0 - share), (verb.into(), share)];
            draw_legend(&mut svg, [left, top + SIDE], &colours, legend.into_iter());
        }
    }
    svg.finish()
}

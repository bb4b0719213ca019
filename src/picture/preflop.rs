//! Charts of play before the flop.

use super::strategy::{
    LEGEND_COLUMNS, MARGIN, SIDE, SPACING, TEXT_SIZE, TITLE_SIZE, colours, draw_grid, draw_legend,
};
use super::svg::{self, Anchor, INK, PALE_INK, Svg};
use crate::preflop::{self, Action, Lock};
use crate::push_fold::{Decision, Equilibrium, Solution};
use crate::range::{HandClass, Range};

/// One grid.
struct Chart {
    name: String,
    /// Each with its label and its share.
    actions: Vec<(Action, String, f64)>,
    /// Each class that is there, with its bar's height and its actions' shares.
    hands: Vec<(HandClass, f64, Vec<f64>)>,
}

impl Chart {
    fn of_all_ins(name: String, is_call: bool, range: &Range) -> Self {
        let (verb, action) =
            if is_call { ("call", Action::Call) } else { ("push", Action::Bet(1.into())) };
        let share = range.total_weight() / Range::COMBO_COUNT as f64;
        let actions =
            vec![(Action::Fold, "fold".into(), 1.0 - share), (action, verb.into(), share)];
        let hands = range.grid().map(|(class, weight)| (class, 1.0, vec![1.0 - weight, weight]));
        Self { name, actions, hands: hands.collect() }
    }

    fn of_decision(decision: &preflop::Decision) -> Self {
        // The fullest class fills its cell, so that a line that is seldom taken still shows.
        let fullest = decision.hands.iter().map(|hand| hand.weight).fold(0.0, f64::max);
        let hands =
            decision.hands.iter().map(|it| (it.class, it.weight / fullest, it.strategy.clone()));
        let actions = decision.actions.iter().zip(&decision.shares);
        let actions = actions.map(|(&action, &share)| (action, decision.label(action), share));
        Self { name: decision.describe(), actions: actions.collect(), hands: hands.collect() }
    }
}

/// Draws some decisions of a solution, three to a row. A bar's widths are the actions' shares, and its height is
/// how much of the class is there.
pub fn preflop_charts(solution: &preflop::Solution, decisions: &[preflop::Decision]) -> String {
    let model =
        solution.uses_flop_model().then(|| "A pot that sees a flop is valued by a model.".into());
    let notes: Vec<String> = model.into_iter().chain(locked(&solution.spot().locks)).collect();
    let rows: Vec<Vec<Chart>> =
        decisions.chunks(3).map(|row| row.iter().map(Chart::of_decision).collect()).collect();
    draw(&solution.spot().describe(), &notes, &rows)
}

fn locked(locks: &[Lock]) -> Vec<String> {
    locks.iter().map(|lock| format!("Locked: {lock}")).collect()
}

/// Draws the small blind's pushes beside the big blind's calls.
pub fn push_fold_grids(equilibrium: &Equilibrium) -> String {
    let Equilibrium { stack, ante, value, push, call, .. } = equilibrium;
    let title = format!(
        "Push or fold with {stack} big blinds, ante {ante}: the small blind's EV is {value:+.4}"
    );
    let charts = vec![
        Chart::of_all_ins("Small blind".into(), false, push),
        Chart::of_all_ins("Big blind".into(), true, call),
    ];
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
        row.iter()
            .map(|it| Chart::of_all_ins(it.describe(spot), !it.against.is_empty(), &it.range))
            .collect()
    });
    draw(&spot.describe(), &locked(&spot.locks), &rows.collect::<Vec<_>>())
}

fn draw(title: &str, notes: &[String], rows: &[Vec<Chart>]) -> String {
    const HEAD: f64 = 32.0;
    let columns = rows.iter().map(Vec::len).fold(1, usize::max) as f64;
    let actions = rows.iter().flatten().map(|chart| chart.actions.len()).fold(1, usize::max);
    let legend = SPACING * actions.div_ceil(LEGEND_COLUMNS) as f64;
    let (width, height) = (columns * (SIDE + MARGIN) - MARGIN, HEAD + SIDE + legend + MARGIN + 6.0);
    let title = svg::wrap(title, TITLE_SIZE, width).into_iter().map(|it| (it, TITLE_SIZE, INK));
    let notes = notes.iter().map(|note| (svg::fit(note, TEXT_SIZE, width), TEXT_SIZE, PALE_INK));
    let lines: Vec<_> = title.chain(notes).collect();
    let first = 32.0 + SPACING * lines.len() as f64;
    let mut svg = Svg::new(width + 2.0 * MARGIN, first + height * rows.len() as f64);
    for (at, (line, size, ink)) in lines.iter().enumerate() {
        svg.text([MARGIN, 32.0 + SPACING * at as f64], *size, Anchor::Start, ink, line);
    }
    for (row, charts) in rows.iter().enumerate() {
        for (column, Chart { name, actions, hands }) in charts.iter().enumerate() {
            let (left, top) =
                (MARGIN + column as f64 * (SIDE + MARGIN), first + HEAD + height * row as f64);
            let colours = colours(&actions.iter().map(|it| it.0).collect::<Vec<_>>());
            svg.text(
                [left, top - 12.0],
                TITLE_SIZE,
                Anchor::Start,
                PALE_INK,
                &svg::fit(name, TITLE_SIZE, SIDE),
            );
            draw_grid(&mut svg, [left, top], &colours, |class| {
                hands.iter().find(|it| it.0 == class).map(|it| (it.1, it.2.clone()))
            });
            let legend = actions.iter().map(|it| (it.1.clone(), it.2));
            draw_legend(&mut svg, [left, top + SIDE], &colours, legend);
        }
    }
    svg.finish()
}

//! Strategies on the 13×13 grid, as stacked bars.

use super::svg::{self, Anchor, INK, PALE_INK, Svg};
use crate::postflop::{Action, Decision, Solver};
use crate::range::HandClass;
use crate::text::{percent, shorten};

const CELL: f64 = 48.0;
pub(super) const MARGIN: f64 = 20.0;
pub(super) const SIDE: f64 = 13.0 * CELL;
pub(super) const TITLE_SIZE: f64 = 17.0;
pub(super) const TEXT_SIZE: f64 = 13.0;
pub(super) const SPACING: f64 = 20.0;
pub(super) const LEGEND_COLUMNS: usize = 3;

/// About three lines.
const LOCK_LETTERS: usize = 240;

/// The usual blue for folding, green for checking and calling, and reds that darken with the size.
/// The green is the palest, so that colour-blind readers can tell it from every red.
const FOLD: &str = "#7fb2dc";
const PASSIVE: &str = "#bfe6c4";
const SMALLEST_BET: [f64; 3] = [246.0, 160.0, 110.0];
const LARGEST_BET: [f64; 3] = [205.0, 70.0, 65.0];

/// Draws what each class of hand does at a decision. A bar's widths are the actions' shares, and its
/// height is how much of the class is there.
pub fn strategy_grid(solver: &Solver, decision: &Decision) -> String {
    let figures = (decision.ev, decision.exploitability / decision.pot_worth);
    let (mut svg, top) =
        headed(solver, &decision.describe(), figures, SIDE, decision.actions.len());
    let (colours, groups) = (colours(&decision.actions), decision.by_hand());
    let live =
        |class: HandClass| class.combos().filter(|it| it.is_disjoint(decision.board)).count();
    let fullness =
        |class| Some(groups.iter().find(|it| it.class == class)?.weight / live(class) as f64);
    // The fullest class fills its cell, so that a line that is seldom taken still shows.
    let fullest = HandClass::all().filter_map(fullness).fold(0.0, f64::max);
    draw_grid(&mut svg, [MARGIN, top], &colours, |class| {
        let group = groups.iter().find(|group| group.class == class)?;
        Some((fullness(class)? / fullest, group.strategy.clone()))
    });
    let labels = decision.actions.iter().map(|&action| decision.label(action));
    draw_legend(
        &mut svg,
        [MARGIN, top + SIDE],
        &colours,
        labels.zip(decision.shares.iter().copied()),
    );
    svg.finish()
}

/// A picture with a title and a solve's conditions, and room for this `height` and a legend. It gives where that room starts.
pub(super) fn headed(
    solver: &Solver,
    title: &str,
    (ev, exploitability): ([f64; 2], f64),
    height: f64,
    actions: usize,
) -> (Svg, f64) {
    let (spot, status) = (solver.spot(), solver.status());
    let mut caption = vec![
        format!(
            "Game: {}. Starting pot {}, stack {}: {}.",
            spot.game,
            spot.pot,
            spot.describe_stacks(),
            spot.describe_betting()
        ),
        format!(
            "EV: OOP {:.2}, IP {:.2}. Exploitability: {} of the starting pot, and from here {}.",
            ev[0],
            ev[1],
            percent(status.exploitability / status.pot_worth),
            percent(exploitability)
        ),
    ];
    caption.extend(
        solver.locks().iter().map(|lock| shorten(&format!("Locked: {lock}"), LOCK_LETTERS)),
    );
    caption.extend(solver.leak().map(|(frozen, leak)| {
        format!(
            "{frozen} is frozen elsewhere. The leak is worth {:.2} to {}.",
            leak.worth,
            frozen.opponent()
        )
    }));
    let title = svg::wrap(title, TITLE_SIZE, SIDE);
    let caption: Vec<String> =
        caption.iter().flat_map(|it| svg::wrap(it, TEXT_SIZE, SIDE)).collect();
    let top = MARGIN + SPACING * (title.len() + caption.len()) as f64 + 6.0;
    let legend = SPACING * actions.div_ceil(LEGEND_COLUMNS) as f64;
    let mut svg = Svg::new(SIDE + 2.0 * MARGIN, top + height + legend + MARGIN + 6.0);
    let lines = title.iter().map(|line| (line, TITLE_SIZE, INK));
    for (row, (line, size, ink)) in
        lines.chain(caption.iter().map(|line| (line, TEXT_SIZE, PALE_INK))).enumerate()
    {
        svg.text([MARGIN, 32.0 + SPACING * row as f64], size, Anchor::Start, ink, line);
    }
    (svg, top)
}

pub(super) fn colours(actions: &[Action]) -> Vec<String> {
    let sizes = actions.iter().filter(|action| action.amount().is_some()).count();
    let colour = |(at, action): (usize, &Action)| match action {
        Action::Fold => FOLD.into(),
        Action::Check | Action::Call => PASSIVE.into(),
        _ if sizes == 1 => svg::blend(SMALLEST_BET, LARGEST_BET, 0.5),
        _ => svg::blend(
            SMALLEST_BET,
            LARGEST_BET,
            (at + sizes - actions.len()) as f64 / (sizes - 1) as f64,
        ),
    };
    actions.iter().enumerate().map(colour).collect()
}

/// `bar` gives a class's height, from 0 to 1, and its actions' shares. The largest bet is drawn first.
pub(super) fn draw_grid(
    svg: &mut Svg,
    [left, top]: [f64; 2],
    colours: &[String],
    bar: impl Fn(HandClass) -> Option<(f64, Vec<f64>)>,
) {
    let (side, tenths) = (CELL - 1.0, |length: f64| (10.0 * length).round() / 10.0);
    for (at, class) in HandClass::all().enumerate() {
        let (x, y) = (left + (at % 13) as f64 * CELL, top + (at / 13) as f64 * CELL);
        svg.rect([x, y], [side; 2], "#ececec");
        let (height, shares) = bar(class).unwrap_or_default();
        let (height, mut drawn) = (tenths(side * height), 0.0);
        for (share, colour) in shares.iter().zip(colours).rev() {
            let (start, width) = (tenths(x + side * drawn), tenths(side * share));
            if width > 0.0 && height > 0.0 {
                svg.rect([start, tenths(y + side - height)], [width, height], colour);
            }
            drawn += share;
        }
        let ink = if shares.is_empty() { "#999" } else { INK };
        svg.text([x + 4.0, y + 16.0], TEXT_SIZE, Anchor::Start, ink, &class.to_string());
    }
}

pub(super) fn draw_legend(
    svg: &mut Svg,
    [left, top]: [f64; 2],
    colours: &[String],
    entries: impl Iterator<Item = (String, f64)>,
) {
    for (at, ((label, share), colour)) in entries.zip(colours).enumerate() {
        let x = left + (at % LEGEND_COLUMNS) as f64 * (SIDE / LEGEND_COLUMNS as f64);
        let y = top + 12.0 + (at / LEGEND_COLUMNS) as f64 * SPACING;
        svg.rect([x, y], [14.0; 2], colour);
        svg.text(
            [x + 20.0, y + 12.0],
            TEXT_SIZE,
            Anchor::Start,
            INK,
            &format!("{label}: {:.1}%", 100.0 * share),
        );
    }
}

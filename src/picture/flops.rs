//! A report over many flops, as a stacked bar of actions for each.

use super::strategy::{
    LEGEND_COLUMNS, MARGIN, SIDE, SPACING, TEXT_SIZE, TITLE_SIZE, colours, draw_legend,
};
use super::svg::{self, Anchor, INK, PALE_INK, Svg};
use crate::postflop::Action;
use crate::report::{FlopRow, FlopsReport};
use crate::text::percent;

/// Where the bars start, and their width.
const BARS: [f64; 2] = [MARGIN + 110.0, SIDE - 280.0];

/// Draws how often each of the `actions` is taken: over all flops, on each texture and on each flop.
pub fn flop_chart(report: &FlopsReport, actions: &[Action]) -> String {
    let (means, colours) = (&report.means, colours(actions));
    let mut rows: Vec<Option<(String, &FlopRow)>> = vec![Some(("mean".into(), &means.row)), None];
    rows.extend(means.textures.iter().map(|it| Some((it.texture.clone(), &it.row))).chain([None]));
    rows.extend(report.flops.iter().map(|it| Some((it.flop.to_string(), &it.row))));

    let title =
        svg::fit(&format!("{} flops: {}", report.flops.len(), means.decision), TITLE_SIZE, SIDE);
    let caption = svg::wrap(&means.betting, TEXT_SIZE, SIDE);
    let legend = 32.0 + SPACING * caption.len() as f64;
    let top = legend + SPACING * (2 + actions.len().div_ceil(LEGEND_COLUMNS)) as f64;
    let mut svg = Svg::new(SIDE + 2.0 * MARGIN, top + SPACING * rows.len() as f64 + MARGIN);
    svg.text([MARGIN, 32.0], TITLE_SIZE, Anchor::Start, INK, &title);
    for (at, line) in (1..).zip(&caption) {
        svg.text(
            [MARGIN, 32.0 + SPACING * f64::from(at)],
            TEXT_SIZE,
            Anchor::Start,
            PALE_INK,
            line,
        );
    }
    draw_legend(
        &mut svg,
        [MARGIN, legend],
        &colours,
        means.row.actions.iter().map(|it| (it.label.clone(), it.share)),
    );
    let figures = |svg: &mut Svg, y: f64, texts: [String; 2]| {
        for (right, text) in [MARGIN + SIDE - 90.0, MARGIN + SIDE].into_iter().zip(texts) {
            svg.text([right, y], TEXT_SIZE, Anchor::End, PALE_INK, &text);
        }
    };
    figures(&mut svg, top - 6.0, ["OOP's EV", "Equity"].map(String::from));
    for (at, row) in rows.into_iter().enumerate() {
        let Some((name, row)) = row else { continue };
        let (y, [mut x, width]) = (top + SPACING * at as f64, BARS);
        svg.text([MARGIN, y + 13.0], TEXT_SIZE, Anchor::Start, INK, &name);
        for (action, colour) in row.actions.iter().zip(&colours).rev() {
            let length = (width * action.share).round();
            svg.rect([x, y], [length, SPACING - 3.0], colour);
            x += length;
        }
        figures(&mut svg, y + 13.0, [format!("{:.2}", row.ev[0]), percent(row.equity[0])]);
    }
    svg.finish()
}

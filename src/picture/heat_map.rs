//! The 13×13 grid as a heat map, of equities or of a player's results.

use super::conditions::{conditions, name};
use super::svg::{self, Anchor, Svg};
use crate::equity::{Equity, Spot};
use crate::history::PlayerTotals;
use crate::range::HandClass;
use crate::text::{grouped, percent, shade};

const CELL: f64 = 48.0;
const MARGIN: f64 = 20.0;
const SIDE: f64 = 13.0 * CELL;
const CAPTION_SIZE: f64 = 13.0;
const CAPTION_SPACING: f64 = 19.0;
const LEGEND_HEIGHT: f64 = 60.0;

/// Red through cream to blue, which stay apart for colour-blind readers.
const SCALE: [[f64; 3]; 5] = [
    [214.0, 96.0, 77.0],
    [244.0, 165.0, 130.0],
    [250.0, 246.0, 232.0],
    [146.0, 197.0, 222.0],
    [67.0, 147.0, 195.0],
];

/// Draws the [`Equity::by_hand`] of `spot`, under a caption with the players' `names`, the game, the
/// board and the dead cards.
pub fn heat_map(spot: &Spot, equity: &Equity, names: &[String]) -> String {
    let opponents: Vec<String> = (1..equity.players.len())
        .map(|seat| svg::fit(&name(names, seat), CAPTION_SIZE, SIDE / 2.0))
        .collect();
    let caption =
        [format!("against {}", opponents.join(" and ")), conditions(spot), accuracy(equity)];
    let players = equity.players.len();
    let cell = |class| {
        let (_, part) = equity.by_hand.iter().find(|(other, _)| *other == class)?;
        let share = part.players[0].equity;
        Some((format!("{:.1}", 100.0 * share), shade(share, players)))
    };
    let title = format!("Mean equity of each class of {}", name(names, 0));
    let even = format!("{:.0}%, an even share", 100.0 / players as f64);
    draw(&title, &caption, cell, ["0%", &even, "100%"])
}

/// Draws the big blinds that a player won with each class of starting hand in hold'em.
pub fn results_grid(title: &str, totals: &PlayerTotals) -> String {
    let all = HandClass::all().filter_map(|class| totals.with_hand(class));
    let hands = grouped(all.map(|results| results.hands).sum::<u64>());
    let caption = format!(
        "Big blinds won with each starting hand, over {hands} hands of hold'em. After rake."
    );
    draw(title, &[caption], totals.grid_cells(), ["lost most", "even", "won most"])
}

/// A cell is its text, and its place on the scale from 0 to 1.
fn draw(
    title: &str,
    caption: &[String],
    cell: impl Fn(HandClass) -> Option<(String, f64)>,
    scale: [&str; 3],
) -> String {
    let caption: Vec<String> =
        caption.iter().flat_map(|text| svg::wrap(text, CAPTION_SIZE, SIDE)).collect();
    let top = 46.0 + CAPTION_SPACING * caption.len() as f64;
    let mut svg = Svg::new(SIDE + 2.0 * MARGIN, top + SIDE + LEGEND_HEIGHT);
    svg.text([MARGIN, 30.0], 17.0, Anchor::Start, "#111", &svg::fit(title, 17.0, SIDE));
    for (row, line) in caption.iter().enumerate() {
        let y = 52.0 + CAPTION_SPACING * row as f64;
        svg.text([MARGIN, y], CAPTION_SIZE, Anchor::Start, "#444", line);
    }
    draw_grid(&mut svg, top, cell);
    draw_legend(&mut svg, top + SIDE + 14.0, scale);
    svg.finish()
}

fn accuracy(equity: &Equity) -> String {
    let parts = || equity.by_hand.iter().map(|(_, part)| part);
    let method = match parts().filter_map(Equity::largest_error).reduce(f64::max) {
        None => "Exact.".into(),
        Some(_) if equity.unreliable || parts().any(|part| part.unreliable) => {
            "Sampled, and unreliable.".into()
        }
        Some(error) => format!("Sampled: a cell's standard error is up to {}.", percent(error)),
    };
    format!("{} in all. {method}", percent(equity.players[0].equity))
}

fn draw_grid(svg: &mut Svg, top: f64, cell: impl Fn(HandClass) -> Option<(String, f64)>) {
    for (at, class) in HandClass::all().enumerate() {
        let (x, y) = (MARGIN + (at % 13) as f64 * CELL, top + (at / 13) as f64 * CELL);
        let cell = cell(class);
        let fill = cell.as_ref().map(|(_, shade)| colour(*shade));
        svg.rect([x, y], [CELL - 1.0; 2], fill.as_deref().unwrap_or("#ececec"));
        let (middle, ink) = (x + CELL / 2.0, if cell.is_some() { "#111" } else { "#999" });
        svg.text([middle, y + 20.0], 13.0, Anchor::Middle, ink, &class.to_string());
        if let Some((text, _)) = cell {
            svg.text([middle, y + 37.0], 12.0, Anchor::Middle, ink, &text);
        }
    }
}

fn draw_legend(svg: &mut Svg, y: f64, [least, middle, most]: [&str; 3]) {
    const STEPS: f64 = 52.0;
    for step in (0..STEPS as u32).map(f64::from) {
        let fill = colour(step / (STEPS - 1.0));
        svg.rect([MARGIN + step * SIDE / STEPS, y], [SIDE / STEPS, 12.0], &fill);
    }
    for (along, anchor, label) in
        [(0.0, Anchor::Start, least), (0.5, Anchor::Middle, middle), (1.0, Anchor::End, most)]
    {
        svg.text([MARGIN + along * SIDE, y + 29.0], 12.0, anchor, "#444", label);
    }
}

fn colour(shade: f64) -> String {
    let along = shade.clamp(0.0, 1.0) * (SCALE.len() - 1) as f64;
    let stop = (along as usize).min(SCALE.len() - 2);
    svg::blend(SCALE[stop], SCALE[stop + 1], along - stop as f64)
}

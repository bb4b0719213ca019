//! The 13×13 grid of equities, as a picture.

use riverrank::equity::Equity;
use riverrank::range::HandClass;

use super::{Args, text};
use crate::output::{percent, shorten};
use crate::svg::{Anchor, Svg};

const CELL: f64 = 48.0;
const MARGIN: f64 = 20.0;
const TOP: f64 = 84.0;
const SIDE: f64 = 13.0 * CELL;

/// Red through cream to blue, which stay apart for colour-blind readers.
const SCALE: [[f64; 3]; 5] = [
    [214.0, 96.0, 77.0],
    [244.0, 165.0, 130.0],
    [250.0, 246.0, 232.0],
    [146.0, 197.0, 222.0],
    [67.0, 147.0, 195.0],
];

pub fn draw(args: &Args, equity: &Equity) -> String {
    let mut svg = Svg::new(SIDE + 2.0 * MARGIN, TOP + SIDE + 60.0);
    let board =
        args.board.as_ref().map(|board| format!(" on {}", shorten(board, 16))).unwrap_or_default();
    svg.text(
        [MARGIN, 30.0],
        17.0,
        Anchor::Start,
        "#111",
        &format!("Equity of each hand of {}", shorten(&args.names()[0], 34)),
    );
    svg.text(
        [MARGIN, 52.0],
        13.0,
        Anchor::Start,
        "#444",
        &format!("against {}{board}", shorten(&args.names()[1..].join(" and "), 56)),
    );
    let summary = format!(
        "{} in all. {}",
        percent(equity.players[0].equity),
        if equity.exact {
            text::method(equity)
        } else {
            format!("Sampled{}.", text::part_error(&equity.by_hand))
        }
    );
    svg.text([MARGIN, 71.0], 13.0, Anchor::Start, "#444", &summary);

    for (at, class) in HandClass::all().enumerate() {
        let (x, y) = (MARGIN + (at % 13) as f64 * CELL, TOP + (at / 13) as f64 * CELL);
        let cell = text::cell(&equity.by_hand, class, 0);
        svg.rect(
            [x, y],
            [CELL - 1.0; 2],
            &cell.as_ref().map_or("#ececec".into(), |cell| colour(cell.1)),
        );
        let (middle, ink) = (x + CELL / 2.0, if cell.is_some() { "#111" } else { "#999" });
        svg.text([middle, y + 20.0], 13.0, Anchor::Middle, ink, &class.to_string());
        if let Some((figure, _)) = cell {
            svg.text([middle, y + 37.0], 12.0, Anchor::Middle, ink, &figure);
        }
    }

    let y = TOP + SIDE + 14.0;
    for step in 0..52 {
        svg.rect(
            [MARGIN + f64::from(step) * SIDE / 52.0, y],
            [SIDE / 52.0, 12.0],
            &colour(f64::from(step) / 51.0),
        );
    }
    let even = format!("{:.0}%, an even share", 100.0 / equity.players.len() as f64);
    for (along, anchor, label) in
        [(0.0, Anchor::Start, "0%"), (0.5, Anchor::Middle, &even), (1.0, Anchor::End, "100%")]
    {
        svg.text([MARGIN + along * SIDE, y + 29.0], 12.0, anchor, "#444", label);
    }
    svg.finish()
}

fn colour(good: f64) -> String {
    let along = good.clamp(0.0, 1.0) * (SCALE.len() - 1) as f64;
    let stop = (along as usize).min(SCALE.len() - 2);
    let [red, green, blue] = [0, 1, 2].map(|part| {
        SCALE[stop][part] + (SCALE[stop + 1][part] - SCALE[stop][part]) * (along - stop as f64)
    });
    format!("#{:02x}{:02x}{:02x}", red as u8, green as u8, blue as u8)
}

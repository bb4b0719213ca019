//! The running actual and adjusted results, as a picture: a panel for each currency.

use super::results::{Results, Totals};
use crate::output::{grouped, shorten};
use crate::svg::{Anchor, Svg};

const COLOURS: [&str; 6] = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#555555"];
const PANEL: f64 = 440.0;
const PLOT: [f64; 2] = [600.0, 320.0];
const LEFT: f64 = 90.0;

pub fn draw(results: &Results) -> Option<String> {
    let mut svg = Svg::new(900.0, PANEL * results.by_currency.len() as f64);
    for (at, (currency, players)) in results.by_currency.iter().enumerate() {
        let mut busiest: Vec<(&String, &Totals)> = players.iter().collect();
        busiest.sort_by_key(|(_, totals)| u64::MAX - totals.hands);
        busiest.truncate(COLOURS.len());
        let top = PANEL * at as f64 + 66.0;
        let of_all = if players.len() > busiest.len() {
            format!(" The {} of {} players with the most hands.", busiest.len(), players.len())
        } else {
            String::new()
        };
        svg.text(
            [LEFT, top - 38.0],
            17.0,
            Anchor::Start,
            "#111",
            &format!("Running results, in {}", shorten(currency, 30)),
        );
        svg.text(
            [LEFT, top - 17.0],
            13.0,
            Anchor::Start,
            "#444",
            &format!("Solid: actual. Dashed: all-in adjusted.{of_all}"),
        );
        panel(&mut svg, top, &busiest);
    }
    (!results.is_empty()).then(|| svg.finish())
}

fn panel(svg: &mut Svg, top: f64, players: &[(&String, &Totals)]) {
    let values = || players.iter().flat_map(|(_, totals)| totals.curve()).flat_map(|point| point.1);
    let (least, most) = (values().fold(0.0, f64::min), values().fold(0.0, f64::max));
    let step = round_step(if most > least { most - least } else { 1.0 });
    let (low, high) = ((least / step).floor(), (most / step).ceil().max(1.0));
    let hands = players[0].1.hands as f64;
    let place = |played: f64, net: f64| {
        [LEFT + PLOT[0] * played / hands, top + PLOT[1] * (high - net / step) / (high - low)]
    };

    for tick in low as i64..=high as i64 {
        let net = tick as f64 * step;
        svg.line(
            [place(0.0, net), place(hands, net)],
            if tick == 0 { "#888" } else { "#e4e4e4" },
            false,
        );
        let label = if step >= 1.0 {
            grouped(net.abs() as u128)
        } else {
            format!("{:.*}", -step.log10().floor() as usize, net.abs())
        };
        svg.text(
            [LEFT - 8.0, place(0.0, net)[1] + 4.0],
            12.0,
            Anchor::End,
            "#444",
            &format!("{}{label}", if tick < 0 { "−" } else { "" }),
        );
    }
    for played in (0..=hands as u64).step_by(round_step(hands).max(1.0) as usize) {
        svg.text(
            [place(played as f64, 0.0)[0], top + PLOT[1] + 18.0],
            12.0,
            Anchor::Middle,
            "#444",
            &grouped(played),
        );
    }
    svg.text(
        [LEFT + PLOT[0] / 2.0, top + PLOT[1] + 40.0],
        13.0,
        Anchor::Middle,
        "#444",
        "Hands played",
    );

    for (row, ((name, totals), colour)) in players.iter().zip(COLOURS).enumerate() {
        for kind in [0, 1] {
            svg.line(
                totals.curve().map(|(played, net)| place(played, net[kind])),
                colour,
                kind == 1,
            );
        }
        let (x, y) = (LEFT + PLOT[0] + 18.0, top + 12.0 + 40.0 * row as f64);
        svg.rect([x, y - 10.0], [12.0; 2], colour);
        svg.text([x + 18.0, y], 13.0, Anchor::Start, "#111", &shorten(name, 20));
        svg.text(
            [x + 18.0, y + 16.0],
            11.0,
            Anchor::Start,
            "#444",
            &format!("{:+}, adj. {:+}", totals.net[0], totals.net[1].round(2)),
        );
    }
}

/// One, two or five times a power of ten, which cuts `span` into a handful of parts.
fn round_step(span: f64) -> f64 {
    let power = 10f64.powf((span / 7.0).log10().floor());
    [1.0, 2.0, 5.0]
        .map(|times| times * power)
        .into_iter()
        .find(|step| span / step <= 7.0)
        .unwrap_or(10.0 * power)
}

//! A session's running actual and adjusted results: a line chart for each currency.

use std::cmp::Reverse;

use super::svg::{self, Anchor, COLOURS, INK, PALE_INK, Svg};
use crate::betting::Chips;
use crate::history::{PlayerTotals, Session};
use crate::text::grouped;

// Lengths and font sizes, in pixels.
const PANEL_HEIGHT: f64 = 440.0;
const TITLE_HEIGHT: f64 = 66.0;
const PLOT_WIDTH: f64 = 600.0;
const PLOT_HEIGHT: f64 = 320.0;
const GAP: f64 = 18.0;
const LEGEND_ROW_HEIGHT: f64 = 54.0;
const MAX_NAME_WIDTH: f64 = 260.0;
const TITLE_FONT: f64 = 17.0;
const LABEL_FONT: f64 = 13.0;
const NUMBER_FONT: f64 = 12.0;

/// An axis is cut into at most this many parts.
const MAX_STEPS: f64 = 7.0;

/// Draws the running results of the six players with the most hands, unless the session is empty.
pub fn running_results(session: &Session) -> Option<String> {
    let panels: Vec<Panel<'_>> =
        session.units().map(|currency| Panel::new(session, currency)).collect();
    let left = 2.0 * GAP + panels.iter().map(Panel::axis_width).reduce(f64::max)?;
    let legend_width = panels.iter().map(Panel::legend_width).reduce(f64::max)?;
    let width = (left + PLOT_WIDTH + 3.0 * GAP + legend_width).ceil();
    let mut svg = Svg::new(width, PANEL_HEIGHT * panels.len() as f64);
    for (index, panel) in panels.iter().enumerate() {
        let top = PANEL_HEIGHT * index as f64 + TITLE_HEIGHT;
        panel.draw_title(&mut svg, left, top);
        panel.draw_plot(&mut svg, left, top);
        panel.draw_legend(&mut svg, left + PLOT_WIDTH + GAP, top);
    }
    Some(svg.finish())
}

struct Panel<'a> {
    currency: &'a str,
    /// Those who are drawn, most hands first.
    players: Vec<(&'a str, &'a PlayerTotals)>,
    all_players: usize,
    /// The money between grid lines, and the lowest and highest lines in such steps.
    step: f64,
    lowest: i64,
    highest: i64,
}

impl<'a> Panel<'a> {
    fn new(session: &'a Session, currency: &'a str) -> Self {
        let mut players = session.players(currency);
        let all_players = players.len();
        players.sort_by_key(|&(name, totals)| (Reverse(totals.recorded.hands), name));
        players.truncate(COLOURS.len());
        let points = || players.iter().flat_map(|(_, totals)| totals.curve());
        let values = || points().flat_map(|(_, at)| [at.net, at.adjusted_net]).map(f64::from);
        let (least, most) = (values().fold(0.0, f64::min), values().fold(0.0, f64::max));
        let step = round_step(if most > least { most - least } else { 1.0 });
        let (lowest, highest) = ((least / step).floor() as i64, (most / step).ceil() as i64);
        Self { currency, players, all_players, step, lowest, highest: highest.max(1) }
    }

    fn axis_label(&self, line: i64) -> String {
        let amount = (line as f64 * self.step).abs();
        let digits = if self.step >= 1.0 {
            grouped(amount as u128)
        } else {
            format!("{amount:.*}", -self.step.log10().floor() as usize)
        };
        format!("{}{digits}", if line < 0 { "−" } else { "" })
    }

    fn axis_width(&self) -> f64 {
        let width = |line| svg::width(&self.axis_label(line), NUMBER_FONT);
        width(self.lowest).max(width(self.highest))
    }

    /// Each player's name, actual result and adjusted result.
    fn legend(&self) -> impl Iterator<Item = [String; 3]> {
        let places = PlayerTotals::decimal_places(self.players.iter().map(|&(_, totals)| totals));
        self.players.iter().map(move |(name, totals)| {
            let rake = Some(totals.recorded.rake).filter(|&rake| rake > Chips::ZERO);
            let rake = rake.map(|rake| format!(", {rake:.places$} rake paid")).unwrap_or_default();
            [
                svg::fit(name, LABEL_FONT, MAX_NAME_WIDTH),
                format!("{:+.places$}{rake}", totals.recorded.net),
                format!("{:+.places$} adjusted", totals.recorded.adjusted_net),
            ]
        })
    }

    fn legend_width(&self) -> f64 {
        self.legend().flatten().map(|text| svg::width(&text, LABEL_FONT)).fold(0.0, f64::max)
    }

    fn draw_title(&self, svg: &mut Svg, left: f64, top: f64) {
        let title = format!("Running results, in {}", self.currency);
        let title = svg::fit(&title, TITLE_FONT, PLOT_WIDTH);
        svg.text([left, top - 38.0], TITLE_FONT, Anchor::Start, INK, &title);
        let mut key = String::from("Solid: actual. Dashed: all-in adjusted. After rake.");
        if self.all_players > self.players.len() {
            let (drawn, all) = (self.players.len(), grouped(self.all_players as u64));
            key += &format!(" The {drawn} of {all} players with the most hands.");
        }
        svg.text([left, top - 17.0], NUMBER_FONT, Anchor::Start, PALE_INK, &key);
    }

    fn draw_plot(&self, svg: &mut Svg, left: f64, top: f64) {
        let hands = self.players.first().map_or(1, |(_, totals)| totals.recorded.hands);
        let x = |played: u64| left + PLOT_WIDTH * played as f64 / hands as f64;
        let step_height = PLOT_HEIGHT / (self.highest - self.lowest) as f64;
        let y = |money: f64| top + step_height * (self.highest as f64 - money / self.step);

        for line in self.lowest..=self.highest {
            let y = y(line as f64 * self.step);
            svg.line([[left, y], [x(hands), y]], if line == 0 { "#888" } else { "#e4e4e4" }, false);
            let label = self.axis_label(line);
            svg.text([left - GAP / 2.0, y + 4.0], NUMBER_FONT, Anchor::End, PALE_INK, &label);
        }
        let bottom = top + PLOT_HEIGHT;
        for played in (0..=hands).step_by(round_step(hands as f64).max(1.0) as usize) {
            let label = grouped(played);
            svg.text([x(played), bottom + GAP], NUMBER_FONT, Anchor::Middle, PALE_INK, &label);
        }
        let middle = left + PLOT_WIDTH / 2.0;
        svg.text([middle, bottom + 40.0], LABEL_FONT, Anchor::Middle, PALE_INK, "Hands played");

        for ((_, totals), colour) in self.players.iter().zip(COLOURS) {
            let curve = totals.curve();
            let actual = curve.iter().map(|&(played, at)| [x(played), y(at.net.into())]);
            svg.line(actual, colour, false);
            let adjusted = curve.iter().map(|&(played, at)| [x(played), y(at.adjusted_net.into())]);
            svg.line(adjusted, colour, true);
        }
    }

    fn draw_legend(&self, svg: &mut Svg, left: f64, top: f64) {
        for (row, ([name, net, adjusted], colour)) in self.legend().zip(COLOURS).enumerate() {
            let (x, y) = (left + GAP, top + 12.0 + LEGEND_ROW_HEIGHT * row as f64);
            svg.rect([left, y - 10.0], [12.0; 2], colour);
            svg.text([x, y], LABEL_FONT, Anchor::Start, INK, &name);
            svg.text([x, y + 15.0], NUMBER_FONT, Anchor::Start, PALE_INK, &net);
            svg.text([x, y + 29.0], NUMBER_FONT, Anchor::Start, PALE_INK, &adjusted);
        }
    }
}

/// One, two or five times a power of ten, which cuts `span` into a handful of parts.
fn round_step(span: f64) -> f64 {
    let power = 10f64.powf((span / MAX_STEPS).log10().floor());
    [1.0, 2.0, 5.0]
        .map(|times| times * power)
        .into_iter()
        .find(|step| span / step <= MAX_STEPS)
        .unwrap_or(10.0 * power)
}

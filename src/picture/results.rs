//! A session's running results: a line chart for each currency of its hands, and of its tournaments.

use std::cmp::Reverse;

use super::svg::{self, Anchor, COLOURS, INK, PALE_INK, Svg};
use crate::betting::Chips;
use crate::history::{PlayerTotals, Session, TournamentTotals};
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

/// The colours that trackers give to all winnings, to those at showdowns, and to the rest.
const ONE_PLAYER: [&str; 3] = [COLOURS[2], COLOURS[0], COLOURS[1]];

/// Draws the running results of the six players with the most hands, and of the tournaments, unless the
/// session has neither. A lone player's winnings are also drawn with and without showdown.
pub fn running_results(session: &Session) -> Option<String> {
    let hands = session.units().map(|currency| Panel::of_hands(session, currency));
    let panels: Vec<Panel> =
        hands.chain(session.tournaments().map(Panel::of_tournaments)).collect();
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

struct Panel {
    title: String,
    key: String,
    /// What is counted along the bottom.
    x_title: &'static str,
    series: Vec<Series>,
    /// The money between grid lines, and the lowest and highest lines in such steps.
    step: f64,
    lowest: i64,
    highest: i64,
}

/// The lines of one colour.
struct Series {
    colour: &'static str,
    /// A name, and then figures.
    legend: Vec<String>,
    /// The first is solid, and the second dashed. A point is a count and an amount.
    lines: Vec<Vec<(u64, f64)>>,
}

impl Series {
    fn of_player(name: &str, totals: &PlayerTotals, colour: &'static str, places: usize) -> Self {
        let results = totals.recorded;
        let rake = Some(results.rake).filter(|&rake| rake > Chips::ZERO);
        let rake = rake.map(|rake| format!(", {rake:.places$} rake paid")).unwrap_or_default();
        let legend = vec![
            svg::fit(name, LABEL_FONT, MAX_NAME_WIDTH),
            format!("{:+.places$}{rake}", results.net),
            format!("{:+.places$} adjusted", results.adjusted_net),
        ];
        let curve = totals.curve();
        let line =
            |part: usize| curve.iter().map(|&(hands, at)| (hands, at[part].into())).collect();
        Self { colour, legend, lines: vec![line(0), line(1)] }
    }

    fn with_and_without_showdown(totals: &PlayerTotals, places: usize) -> [Self; 2] {
        let (results, curve) = (totals.recorded, totals.curve());
        let part = |name: &str, total: Chips, colour, amount: fn([f32; 3]) -> f32| Self {
            colour,
            legend: vec![name.into(), format!("{total:+.places$}")],
            lines: vec![curve.iter().map(|&(hands, at)| (hands, amount(at).into())).collect()],
        };
        [
            part("With showdown", results.showdown_net, ONE_PLAYER[1], |at| at[2]),
            part("Without showdown", results.net - results.showdown_net, ONE_PLAYER[2], |at| {
                at[0] - at[2]
            }),
        ]
    }
}

impl Panel {
    fn new(title: String, key: String, x_title: &'static str, series: Vec<Series>) -> Self {
        let values = || series.iter().flat_map(|it| it.lines.iter().flatten()).map(|it| it.1);
        let (least, most) = (values().fold(0.0, f64::min), values().fold(0.0, f64::max));
        let step = round_step(if most > least { most - least } else { 1.0 });
        let (lowest, highest) = ((least / step).floor() as i64, (most / step).ceil() as i64);
        Self { title, key, x_title, series, step, lowest, highest: highest.max(1) }
    }

    fn of_hands(session: &Session, currency: &str) -> Self {
        let mut players = session.players(currency);
        let mut key = String::from("Solid: actual. Dashed: all-in adjusted. After rake.");
        if players.len() > COLOURS.len() {
            let (drawn, all) = (COLOURS.len(), grouped(players.len() as u64));
            key += &format!(" The {drawn} of {all} players with the most hands.");
        }
        players.sort_by_key(|&(name, totals)| (Reverse(totals.recorded.hands), name));
        players.truncate(COLOURS.len());
        let places = PlayerTotals::decimal_places(players.iter().map(|&(_, totals)| totals));
        let series = if let [(name, totals)] = players[..] {
            let all = Series::of_player(name, totals, ONE_PLAYER[0], places);
            [all].into_iter().chain(Series::with_and_without_showdown(totals, places)).collect()
        } else {
            let players = players.into_iter().zip(COLOURS);
            players
                .map(|((name, totals), colour)| Series::of_player(name, totals, colour, places))
                .collect()
        };
        Self::new(format!("Running results, in {currency}"), key, "Hands played", series)
    }

    fn of_tournaments((currency, totals): (&str, &TournamentTotals)) -> Self {
        let roi = totals.all.roi().map(|roi| format!("{:+.1}% return on investment", 100.0 * roi));
        let legend =
            ["Profit".into(), format!("{:+.2}", totals.all.profit())].into_iter().chain(roi);
        let line = (0..).zip(totals.running_profit().into_iter().map(Chips::to_f64)).collect();
        let series = Series { colour: ONE_PLAYER[0], legend: legend.collect(), lines: vec![line] };
        let key = "Prizes and bounties, less buy-ins and fees.".into();
        Self::new(
            format!("Tournament profit, in {currency}"),
            key,
            "Tournaments played",
            vec![series],
        )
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

    fn legend_width(&self) -> f64 {
        let texts = self.series.iter().flat_map(|series| &series.legend);
        texts.map(|text| svg::width(text, LABEL_FONT)).fold(0.0, f64::max)
    }

    fn draw_title(&self, svg: &mut Svg, left: f64, top: f64) {
        let title = svg::fit(&self.title, TITLE_FONT, PLOT_WIDTH);
        svg.text([left, top - 38.0], TITLE_FONT, Anchor::Start, INK, &title);
        svg.text([left, top - 17.0], NUMBER_FONT, Anchor::Start, PALE_INK, &self.key);
    }

    fn draw_plot(&self, svg: &mut Svg, left: f64, top: f64) {
        let ends = self.series.iter().filter_map(|series| series.lines[0].last());
        let hands = ends.fold(1, |most, end| most.max(end.0));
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
        svg.text([middle, bottom + 40.0], LABEL_FONT, Anchor::Middle, PALE_INK, self.x_title);

        for Series { colour, lines, .. } in &self.series {
            for (line, is_dashed) in lines.iter().zip([false, true]) {
                svg.line(
                    line.iter().map(|&(played, money)| [x(played), y(money)]),
                    colour,
                    is_dashed,
                );
            }
        }
    }

    fn draw_legend(&self, svg: &mut Svg, left: f64, top: f64) {
        for (row, Series { colour, legend, .. }) in self.series.iter().enumerate() {
            let (x, y) = (left + GAP, top + 12.0 + LEGEND_ROW_HEIGHT * row as f64);
            svg.rect([left, y - 10.0], [12.0; 2], colour);
            svg.text([x, y], LABEL_FONT, Anchor::Start, INK, &legend[0]);
            for (figure, below) in legend[1..].iter().zip([15.0, 29.0]) {
                svg.text([x, y + below], NUMBER_FONT, Anchor::Start, PALE_INK, figure);
            }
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

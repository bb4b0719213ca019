//! The tables of results, for each currency.

use std::cmp::Reverse;
use std::io::{self, Write};

use riverrank::betting::Chips;
use riverrank::history::{PlayerTotals, Results, Session, Statistics};

use super::hand::spaced;
use crate::grid;
use crate::output::{Output, grouped, plain};
use crate::table::Table;

/// The rows of players that all currencies share, and the rows of stakes, unless more are asked for.
const PLAYER_ROWS: usize = 12;
const STAKES_ROWS: usize = 3;

/// How much is shown.
#[derive(Clone, Copy)]
pub struct Length {
    pub has_every_player: bool,
    /// Whether every owner's results are broken down, at every stake. If not, only those of the
    /// one with the most hands are.
    pub is_full: bool,
    pub has_grid: bool,
}

pub fn write(session: &Session, length: Length, out: &mut Output) -> io::Result<()> {
    let rows = (PLAYER_ROWS / session.units().count().max(1)).max(2);
    for currency in session.units() {
        let mut players = session.players(currency);
        let all = players.len();
        write!(out, "Results in {}", plain(currency))?;
        if all > rows && !length.has_every_player {
            players.sort_by_key(|(_, totals)| Reverse(totals.recorded.hands));
            players.truncate(rows);
            players.sort_by_key(|(_, totals)| Reverse(totals.recorded.net));
            write!(
                out,
                ": the {rows} of {} players with the most hands (see --full)",
                grouped(all as u64)
            )?;
        }
        writeln!(out)?;
        let columns = Columns::new(players.iter().map(|&(_, totals)| totals));
        let mut table = columns.table("Player");
        players.iter().for_each(|(name, totals)| columns.row(&mut table, name, &totals.recorded));
        table.write(out)?;
        writeln!(out)?;
    }
    let shown = if length.is_full { usize::MAX } else { 1 };
    let mut detailed = detailed(session).into_iter().take(shown);
    detailed.try_for_each(|(title, totals)| write_breakdown(&title, totals, length, out))
}

/// The players whose results are broken down, each after a title. The one with the most hands is first.
pub fn detailed(session: &Session) -> Vec<(String, &PlayerTotals)> {
    let players = session.units().flat_map(|currency| {
        let players = session.players(currency).into_iter().filter(|(_, its)| its.has_breakdown());
        players.map(move |(name, totals)| (format!("{name}, in {currency}"), totals))
    });
    let mut players: Vec<_> = players.collect();
    players.sort_by_key(|(_, totals)| Reverse(totals.recorded.hands));
    players
}

/// Each statistic, with its chances in brackets, over all hands and in each position.
fn write_statistics(totals: &PlayerTotals, out: &mut Output) -> io::Result<()> {
    let positions = totals.statistics_by_position();
    let column = |statistics: &Statistics, places: usize| {
        let shares = statistics.frequencies().into_iter().map(|(.., frequency)| {
            let share = frequency.share().map(|share| format!("{:.places$}%", 100.0 * share));
            (share, frequency.chances)
        });
        let aggression = statistics.aggression;
        let factor = (aggression.factor().map(|it| format!("{it:.1}")), aggression.calls);
        let cell = |(figure, chances): (Option<String>, u64)| {
            figure.map_or("-".into(), |it| format!("{it} ({chances})"))
        };
        shares.chain([factor]).map(cell).collect::<Vec<String>>()
    };
    let by_position = positions.iter().map(|(_, statistics)| column(statistics, 0));
    let columns: Vec<_> = [column(&totals.statistics, 1)].into_iter().chain(by_position).collect();
    let mut table = Table::new("<>>>>>>>");
    let headings = ["Statistic (chances)", "All"].map(String::from);
    table.row(
        headings.into_iter().chain(positions.iter().map(|(position, _)| position.to_string())),
    );
    let labels = totals.statistics.frequencies().into_iter().map(|(_, label, _)| label);
    for (row, label) in labels.chain(["Aggression (calls)"]).enumerate() {
        table.row([label].into_iter().chain(columns.iter().map(|column| column[row].as_str())));
    }
    table.write(out)?;
    writeln!(out)
}

fn write_breakdown(
    title: &str,
    totals: &PlayerTotals,
    length: Length,
    out: &mut Output,
) -> io::Result<()> {
    let columns = Columns::new([totals]);
    let (places, Results { net, showdown_net, .. }) = (columns.places, totals.recorded);
    let without = net - showdown_net;
    writeln!(
        out,
        "{}: {showdown_net:+.places$} with showdown, {without:+.places$} without\n",
        plain(title)
    )?;
    write_statistics(totals, out)?;

    let mut table = columns.table("Position");
    for (position, results) in totals.by_position() {
        columns.row(&mut table, &position.to_string(), results);
    }
    table.row(["Stakes"]);
    let stakes = totals.by_stakes();
    let shown = if length.is_full { stakes.len() } else { STAKES_ROWS };
    stakes.iter().take(shown).for_each(|(name, results)| columns.row(&mut table, name, results));
    if stakes.len() > shown {
        table.row([format!("{} more (see --full)", stakes.len() - shown)]);
    }
    table.write(out)?;
    writeln!(out)?;

    if !totals.biggest_pots().is_empty() {
        let mut table = Table::new("<<<>>");
        table.row(["Biggest pots", "Cards", "Board", "Pot", "Net"]);
        for hand in totals.biggest_pots() {
            table.row([
                hand.id.clone().unwrap_or("-".into()),
                spaced(&hand.hole_cards),
                spaced(&hand.board),
                format!("{:.places$}", hand.pot),
                format!("{:+.places$}", hand.net),
            ]);
        }
        table.write(out)?;
        writeln!(out)?;
    }
    if length.has_grid {
        writeln!(
            out,
            "{}: big blinds won with each hold'em hand. Suited ones are above the diagonal.",
            plain(title)
        )?;
        grid::by_hand(out, totals.grid_cells())?;
        writeln!(out)?;
    }
    Ok(())
}

struct Columns {
    places: usize,
    has_rake: bool,
}

impl Columns {
    fn new<'a>(players: impl IntoIterator<Item = &'a PlayerTotals> + Clone) -> Self {
        let has_rake = players.clone().into_iter().any(|totals| totals.recorded.rake > Chips::ZERO);
        Self { places: PlayerTotals::decimal_places(players), has_rake }
    }

    fn table(&self, first: &str) -> Table {
        let mut table = Table::new("<>>>>>>>>");
        let headings = [first, "Hands", "Net", "bb/100", "95%", "Adjusted", "Adj. bb/100", "95%"];
        table.row(headings.into_iter().chain(self.has_rake.then_some("Rake")));
        table
    }

    fn row(&self, table: &mut Table, name: &str, results: &Results) {
        let places = self.places;
        let margin = |margin: Option<f64>| margin.map_or("-".into(), |it| format!("±{it:.1}"));
        let cells = [
            name.into(),
            grouped(results.hands),
            format!("{:+.places$}", results.net),
            format!("{:+.1}", results.bb_per_100()),
            margin(results.bb_per_100_margin()),
            format!("{:+.places$}", results.adjusted_net),
            format!("{:+.1}", results.adjusted_bb_per_100()),
            margin(results.adjusted_bb_per_100_margin()),
        ];
        table.row(
            cells.into_iter().chain(self.has_rake.then(|| format!("{:.places$}", results.rake))),
        );
    }
}

//! The tables of results, for each currency.

use std::cmp::Reverse;
use std::io::{self, Write};

use riverrank::betting::Chips;
use riverrank::history::{Frequency, PlayerTotals, Results, Session};

use super::review::spaced;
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
}

pub fn write(session: &Session, length: Length, out: &mut Output) -> io::Result<()> {
    let mut detailed = Vec::new();
    let rows = (PLAYER_ROWS / session.units().count().max(1)).max(2);
    for currency in session.units() {
        let mut players = session.players(currency);
        detailed.extend(
            players
                .iter()
                .filter(|(_, its)| its.has_breakdown())
                .map(|&(name, its)| (currency, name, its)),
        );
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
    detailed.sort_by_key(|(.., totals)| Reverse(totals.recorded.hands));
    let shown = if length.is_full { detailed.len() } else { 1 };
    detailed.into_iter().take(shown).try_for_each(|(currency, name, totals)| {
        write_breakdown(&format!("{name}, in {currency}"), totals, length, out)
    })
}

fn write_breakdown(
    title: &str,
    totals: &PlayerTotals,
    length: Length,
    out: &mut Output,
) -> io::Result<()> {
    let statistics = totals.statistics;
    let share = |(name, frequency): (&str, Frequency)| match frequency.share() {
        Some(share) => format!("{name} {:.1}%", 100.0 * share),
        None => format!("{name} -"),
    };
    let shares = [
        ("VPIP", statistics.vpip),
        ("PFR", statistics.pfr),
        ("3-bet", statistics.three_bet),
        ("WTSD", statistics.went_to_showdown),
        ("W$SD", statistics.won_at_showdown),
    ];
    writeln!(out, "{}: {}\n", plain(title), shares.map(share).join("  "))?;

    let columns = Columns::new([totals]);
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
        let places = columns.places;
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
        let mut table = Table::new("<>>>>>>");
        let headings = [first, "Hands", "Net", "bb/100", "Adjusted", "Adj. bb/100"];
        table.row(headings.into_iter().chain(self.has_rake.then_some("Rake")));
        table
    }

    fn row(&self, table: &mut Table, name: &str, results: &Results) {
        let places = self.places;
        let cells = [
            name.into(),
            grouped(results.hands),
            format!("{:+.places$}", results.net),
            format!("{:+.1}", results.bb_per_100()),
            format!("{:+.places$}", results.adjusted_net),
            format!("{:+.1}", results.adjusted_bb_per_100()),
        ];
        table.row(
            cells.into_iter().chain(self.has_rake.then(|| format!("{:.places$}", results.rake))),
        );
    }
}

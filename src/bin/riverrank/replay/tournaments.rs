//! The tables of tournament results, for each currency.

use std::cmp::Reverse;
use std::io::{self, Write};

use riverrank::betting::Chips;
use riverrank::history::{Session, TournamentResults};

use crate::output::{Output, grouped, plain};
use crate::table::Table;

/// The most played buy-ins get a row, unless all are asked for.
const BUY_IN_ROWS: usize = 8;

pub fn write(session: &Session, is_full: bool, out: &mut Output) -> io::Result<()> {
    for (currency, totals) in session.tournaments() {
        writeln!(out, "Tournaments in {}", plain(currency))?;
        let mut table = Table::new("<>>>>>>>>");
        let headings =
            ["Buy-in", "Played", "Paid", "Prizes", "Bounties", "Profit", "ROI", "In the money"];
        let has_others = totals.all.other_prizes > 0;
        table.row(headings.into_iter().chain(has_others.then_some("Tickets")));
        let mut prices: Vec<_> = totals.by_buy_in.iter().collect();
        prices.sort_by_key(|(_, results)| Reverse(results.played()));
        prices.truncate(if is_full { usize::MAX } else { BUY_IN_ROWS });
        prices.sort_by_key(|&(price, _)| price);
        let mut row = |name: String, results: &TournamentResults| {
            table.row(
                [name]
                    .into_iter()
                    .chain(cells(results))
                    .chain(has_others.then(|| grouped(results.other_prizes))),
            );
        };
        prices.iter().for_each(|(price, results)| row(money(**price), results));
        row("All".into(), &totals.all);
        table.write(out)?;
        let hidden = totals.by_buy_in.len() - prices.len();
        if hidden > 0 {
            writeln!(out, "{hidden} more buy-in(s) count in All (see --full)")?;
        }
        writeln!(out)?;
    }
    Ok(())
}

fn money(amount: Chips) -> String {
    format!("{amount:.2}")
}

fn cells(results: &TournamentResults) -> [String; 7] {
    [
        grouped(results.played()),
        money(results.buy_ins),
        money(results.prizes - results.bounties),
        money(results.bounties),
        format!("{:+.2}", results.profit()),
        results.roi().map_or("-".into(), |roi| format!("{:+.1}%", 100.0 * roi)),
        format!("{:.1}%", 100.0 * results.in_the_money.share().unwrap_or_default()),
    ]
}

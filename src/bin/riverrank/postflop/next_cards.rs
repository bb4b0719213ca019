//! Shows the overview of the next card to a person.

use std::io::{self, Write};

use riverrank::postflop::{CardFigures, NextCards, Solver};
use riverrank::text::joined;

use super::text::{shares, write_leak, write_solve, write_values};
use crate::output::{Output, decimals, fixed, percent};
use crate::table::Table;

pub fn write(out: &mut Output, solver: &Solver, next: &NextCards) -> io::Result<()> {
    write_leak(out, solver)?;
    write_values(out, solver, &next.line, next.mean.ev, next.mean.equity)?;
    write_solve(out, solver, None)?;
    writeln!(out, "\n{}, with OOP's EV, equity and actions:\n", next.describe())?;
    let mut table = Table::new(&format!("<>>{}", ">".repeat(next.actions.len())));
    table.row(["Card", "EV", "Equity"].map(String::from).into_iter().chain(next.labels()));
    let mut add = |name: String, it: &CardFigures| {
        let figures = [name, fixed(it.ev[0], decimals(next.pot_worth)), percent(it.equity[0])];
        table.row(figures.into_iter().chain(shares(&it.shares)));
    };
    add("mean".into(), &next.mean);
    // Cards that differ only by a suit that cannot matter share a row.
    for (at, (card, figures)) in next.cards.iter().enumerate() {
        let is_alike =
            |it: &&(riverrank::Card, CardFigures)| it.0.rank() == card.rank() && it.1 == *figures;
        if !next.cards[..at].iter().any(|it| is_alike(&it)) {
            add(joined(next.cards.iter().filter(is_alike).map(|it| it.0), " "), figures);
        }
    }
    table.write(out)?;
    let worst = next.cards.iter().map(|it| it.1.exploitability).fold(0.0, f64::max);
    writeln!(
        out,
        "\nAfter any card the exploitability is at most {:.3}% of this pot.",
        100.0 * worst / next.pot_worth
    )
}

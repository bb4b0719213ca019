//! The overview of the next card: a stacked bar of actions for each, by rank and suit.

use super::strategy::{MARGIN, SIDE, SPACING, TEXT_SIZE, colours, draw_legend, headed};
use super::svg::{Anchor, INK, PALE_INK};
use crate::Rank;
use crate::postflop::{NextCards, Solver};

const CELL: [f64; 2] = [SIDE / 4.0, 44.0];

/// Draws how often OOP takes each action after each card, with OOP's EV and equity.
pub fn next_cards_chart(solver: &Solver, next: &NextCards) -> String {
    let height = SPACING + CELL[1] * solver.spot().game.deck().len() as f64 / 4.0;
    let figures = (next.mean.ev, next.mean.exploitability / next.pot_worth);
    let ((mut svg, top), colours) = (
        headed(solver, &next.describe(), figures, height, next.actions.len()),
        colours(&next.actions),
    );
    svg.text(
        [MARGIN, top + 6.0],
        TEXT_SIZE,
        Anchor::Start,
        PALE_INK,
        "For each card: OOP's EV, equity and actions.",
    );
    for (card, it) in &next.cards {
        let mut x = MARGIN + CELL[0] * f64::from(3 - card.suit().index());
        let (y, width) = (
            top + SPACING + CELL[1] * f64::from(Rank::Ace.index() - card.rank().index()),
            CELL[0] - 12.0,
        );
        svg.text([x, y + 14.0], TEXT_SIZE, Anchor::Start, INK, &card.to_string());
        svg.text(
            [x + width, y + 14.0],
            TEXT_SIZE,
            Anchor::End,
            PALE_INK,
            &format!("{:.1}, {:.0}%", it.ev[0], 100.0 * it.equity[0]),
        );
        for (share, colour) in it.shares.iter().zip(&colours).rev() {
            let length = (width * share).round();
            svg.rect([x, y + 19.0], [length, 17.0], colour);
            x += length;
        }
    }
    draw_legend(
        &mut svg,
        [MARGIN, top + height],
        &colours,
        next.labels().zip(next.mean.shares.iter().copied()),
    );
    svg.finish()
}

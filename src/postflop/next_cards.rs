//! An overview of the next card: the first decision after each.

use std::cell::OnceCell;
use std::collections::{BTreeMap, btree_map::Entry};

use super::arrival::{Arrival, UNREACHED};
use super::decision::rounded;
use super::spot::dealt_weight;
use super::{Action, Decision, Line, Next, Solver};
use crate::Card;
use crate::betting::Chips;
use crate::error::{Error, ErrorKind, ensure, error};
use crate::progress::{Cancelled, Progress};
use crate::range::Range;
use crate::text::run_together;

/// What each card does to a spot. OOP acts after it, and pairs have OOP first.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct NextCards {
    /// The steps before the card.
    pub line: Line,
    /// The board before it, in the order dealt.
    pub board: Vec<Card>,
    /// The chips in the middle.
    pub pot: Chips,
    /// What they are worth.
    pub pot_worth: f64,
    /// The chips that each player has behind.
    pub stacks: [Chips; 2],
    /// OOP's actions.
    pub actions: Vec<Action>,
    /// Each card that can come, highest first.
    pub cards: Vec<(Card, CardFigures)>,
    /// The means over those.
    pub mean: CardFigures,
    /// The ranges before the card.
    pub ranges: [Range; 2],
    /// One card's, for what they all share.
    pub(crate) any_decision: Decision,
}

/// The first decision after one card.
#[derive(Clone, Debug, Default, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(all(test, feature = "serde"), derive(ts_rs::TS))]
#[non_exhaustive]
pub struct CardFigures {
    /// How often it comes, which allows for the cards that the ranges hold.
    pub probability: f64,
    /// Each player's, from there on.
    pub ev: [f64; 2],
    /// Each player's share of the pot if nobody bet again.
    pub equity: [f64; 2],
    /// How often OOP takes each action.
    pub shares: Vec<f64>,
    /// That of the play from there on.
    pub exploitability: f64,
}

impl NextCards {
    /// Each action's [label](Decision::label).
    pub fn labels(&self) -> impl Iterator<Item = String> {
        self.actions.iter().map(|&action| self.any_decision.label(action))
    }

    /// What comes and where, such as `The river after "check, check" on Qs9h5h2c, pot 220`.
    pub fn describe(&self) -> String {
        let street = if self.board.len() == 3 { "turn" } else { "river" };
        format!(
            "The {street} {} on {}, pot {}",
            self.line.end(),
            run_together(&self.board),
            self.pot
        )
    }
}

impl Solver {
    /// The overview where a line ends with a card to come. Each card's figures are those of its
    /// [`decision`](Self::decision), or else of its [`decision_as_solved`](Self::decision_as_solved).
    pub fn next_cards(
        &self,
        line: &Line,
        as_solved: bool,
        progress: Progress<'_>,
    ) -> Result<NextCards, Error> {
        let Next::Card(deck) = self.next(line)? else {
            return Err(error!(Action, "no card with betting after it comes {}", line.end()));
        };
        let river = OnceCell::new();
        let at = Arrival::new(self, line, &river, progress)?;
        ensure!(at.is_reached(), Action, "{UNREACHED}");
        let pairs = dealt_weight(&at.ranges[0], &at.ranges[1]) * (deck.len() - 4) as f64;
        // Cards that differ only by a symmetry share one result.
        let (mut found, mut cards, mut last) =
            (BTreeMap::<usize, CardFigures>::new(), Vec::new(), None);
        for (done, card) in deck.iter().enumerate() {
            let place = at.board.runout.after(at.permuted(card.into())).0;
            if let Entry::Vacant(entry) = found.entry(place) {
                let progress = |part: f64| progress((done as f64 + part) / deck.len() as f64);
                let decision = self.decision_for(&line.then_card(card), None, as_solved, &progress);
                progress(1.0).continue_value().ok_or(Cancelled)?;
                let decision = match decision {
                    // Every hand of one player holds this card.
                    Err(error) if *error.kind() == ErrorKind::Action => continue,
                    decision => last.insert(decision?),
                };
                let [oop, ip] = at.ranges.each_ref().map(|range| range.without_cards(card.into()));
                let (ev, equity, exploitability) =
                    (decision.ev, decision.equity, decision.exploitability);
                let (probability, shares) =
                    (dealt_weight(&oop, &ip) / pairs, decision.shares.clone());
                entry.insert(CardFigures { probability, ev, equity, shares, exploitability });
            }
            cards.push((card, found[&place].clone()));
        }
        let last = last.ok_or(error!(Action, "{UNREACHED}"))?;
        let mean = |of: &dyn Fn(&CardFigures) -> f64| {
            cards.iter().map(|it| it.1.probability * of(&it.1)).sum()
        };
        let mean = CardFigures {
            probability: 1.0,
            ev: [0, 1].map(|seat| mean(&|it| it.ev[seat])),
            equity: [0, 1].map(|seat| mean(&|it| it.equity[seat])),
            shares: (0..last.actions.len()).map(|action| mean(&|it| it.shares[action])).collect(),
            exploitability: mean(&|it| it.exploitability),
        };
        Ok(NextCards {
            line: line.clone(),
            pot: last.pot,
            pot_worth: last.pot_worth,
            stacks: last.stacks,
            actions: last.actions.clone(),
            any_decision: last,
            cards,
            mean,
            ranges: at.ranges_as_given()?.each_ref().map(rounded),
            board: at.cards,
        })
    }
}

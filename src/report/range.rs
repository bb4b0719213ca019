//! A range: the JSON of `range`.

use indexmap::IndexMap;
use serde::Serialize;

use super::as_text::map;
use crate::range::Range;
use crate::range::board::{Breakdown, Draw, Group, Hit, MadeClass};
use crate::range::omaha::OmahaRange;
use crate::{CardSet, Error};

/// Means are rounded to 12 decimals, so that one prints as 0.15 and not as 0.15000000000000002.
const PRECISION: f64 = 1e12;

/// As many six-card hands as fit on a line.
const EXAMPLES: usize = 5;

/// The report of a range of any game.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[serde(untagged)]
pub enum AnyRangeReport {
    /// Of two-card hands.
    Combos(RangeReport),
    /// Of Omaha hands.
    Omaha(OmahaRangeReport),
}

/// A [`Range`] with its size and its grid, ready to serialise.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct RangeReport {
    /// The hands.
    pub range: Range,
    combos: usize,
    weighted_combos: f64,
    /// The mean weight of each class that has any.
    grid: IndexMap<String, f64>,
    /// On a board, the made classes, strongest first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub made: Option<IndexMap<String, RangeGroup>>,
    /// On a board, the draws.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub draws: Option<IndexMap<String, RangeGroup>>,
}

/// The combos of a range that have one made class or one draw.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct RangeGroup<Hands = Range> {
    /// How many there are.
    pub combos: usize,
    /// The sum of their weights.
    pub weighted_combos: f64,
    /// Of the range's weight.
    pub share: f64,
    /// The combos. In Omaha they are range text.
    pub range: Hands,
}

impl RangeReport {
    /// The report of a range.
    pub fn new(range: &Range) -> Self {
        let cells = range.grid().filter(|&(_, weight)| weight > 0.0);
        let grid =
            map(cells.map(|(class, weight)| (class, (weight * PRECISION).round() / PRECISION)));
        let (combos, weighted_combos) = (range.len(), range.total_weight());
        Self { range: range.clone(), combos, weighted_combos, grid, made: None, draws: None }
    }

    /// The report of a range's live combinations on a board, with their made classes and draws.
    pub fn on_board(breakdown: &Breakdown) -> Self {
        let (made, draws) = (Some(named(breakdown.made())), Some(named(breakdown.draws())));
        Self { made, draws, ..Self::new(&breakdown.range()) }
    }
}

fn named<Class: ToString>(groups: Vec<Group<Class>>) -> IndexMap<String, RangeGroup> {
    map(groups.into_iter().map(|Group { class, range, share }| {
        (
            class,
            RangeGroup { combos: range.len(), weighted_combos: range.total_weight(), share, range },
        )
    }))
}

/// The size of an [`OmahaRange`] and a few of its hands, ready to serialise.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct OmahaRangeReport {
    /// On a board, range text for the hands that are kept.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<String>,
    /// The number of cards in each hand.
    pub hole_cards: usize,
    /// The number of hands with a weight above 0.
    pub combos: usize,
    /// The sum of their weights.
    pub weighted_combos: f64,
    /// The number of hands that can be dealt, in the range or not.
    pub possible_combos: usize,
    /// `weighted_combos` as a share of `possible_combos`.
    pub share: f64,
    /// Up to five hands, spread evenly over the range.
    pub examples: Vec<CardSet>,
    /// On a board, the made classes, strongest first.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub made: Option<IndexMap<String, RangeGroup<String>>>,
    /// On a board, the draws.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub draws: Option<IndexMap<String, RangeGroup<String>>>,
}

impl OmahaRangeReport {
    /// The report of the hands that have none of the `known` cards, such as the board's.
    pub fn new(range: &OmahaRange, known: CardSet) -> Self {
        let range = range.without_cards(known);
        let (combos, weighted_combos) = (range.len(), range.total_weight());
        let possible_combos = range.possible_hands(!known);
        let step = combos.div_ceil(EXAMPLES).max(1);
        let examples = range.hands().skip(step / 2).step_by(step).map(|(hand, _)| hand);
        Self {
            hole_cards: range.hole_cards(),
            combos,
            weighted_combos,
            possible_combos,
            share: weighted_combos / possible_combos.max(1) as f64,
            examples: examples.collect(),
            range: None,
            made: None,
            draws: None,
        }
    }

    /// The same on a board, with the made classes and the draws. `text` is what the range was read from.
    pub fn on_board(
        range: &OmahaRange,
        text: &str,
        board: CardSet,
        dead: CardSet,
    ) -> Result<Self, Error> {
        let (report, counts) =
            (Self::new(range, board | dead), range.without_cards(dead).breakdown(board)?);
        let group = |name: &'static str, has: &dyn Fn(Hit) -> bool| {
            let counts = counts.iter().filter(|it| has(it.hit));
            let combos = counts.clone().map(|it| it.hands).sum();
            let weighted_combos: f64 = counts.map(|it| it.weight).sum();
            let (share, range) =
                (weighted_combos / report.weighted_combos, format!("{text} {{{name} on {board}}}"));
            (combos > 0).then_some((name, RangeGroup { combos, weighted_combos, share, range }))
        };
        let made = MadeClass::ALL.iter().filter_map(|&it| group(it.name(), &|hit| hit.made == it));
        let draws =
            Draw::ALL.iter().filter_map(|&it| group(it.name(), &|hit| hit.draws.contains(it)));
        Ok(Self {
            range: Some(text.into()),
            made: Some(map(made)),
            draws: Some(map(draws)),
            ..report
        })
    }
}

//! How an Omaha range hits a board, and the text that narrows one to some classes.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::{Group, OmahaRange};
use crate::range::board::{ClassFilter, Hit, known_cards, omaha};
use crate::{CardSet, Error, Game};

/// The hands of a range that hit a board in one way.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HitCount {
    /// Their made class and their draws.
    pub hit: Hit,
    /// How many there are.
    pub hands: usize,
    /// The sum of their weights.
    pub weight: f64,
}

impl OmahaRange {
    /// Counts the live hands by how they hit a flop, a turn or a river.
    pub fn breakdown(&self, board: CardSet) -> Result<Vec<HitCount>, Error> {
        known_cards(Game::Omaha, Some(board), CardSet::EMPTY)?;
        let (mut counts, mut places) = (Vec::new(), FxHashMap::default());
        for group in self.without_cards(board).groups() {
            for (_, hit) in hits(group, board) {
                let place = *places.entry(hit).or_insert(counts.len());
                counts.extend((place == counts.len()).then_some(HitCount {
                    hit,
                    hands: 0,
                    weight: 0.0,
                }));
                counts[place].hands += 1;
                counts[place].weight += group.weight;
            }
        }
        Ok(counts)
    }

    /// The live hands that have any of the filter's classes on a board.
    pub fn keep(&self, filter: &ClassFilter, board: CardSet) -> Result<Self, Error> {
        known_cards(Game::Omaha, Some(board), CardSet::EMPTY)?;
        let mut passes = FxHashMap::default();
        let narrow = |group: &Group| {
            let kept = hits(group, board).filter(|&(_, hit)| {
                *passes.entry(hit).or_insert_with(|| filter.matches(hit, Game::Omaha))
            });
            let kept = Group { suits: kept.map(|it| it.0).collect(), ..*group };
            (kept.len() > 0).then_some(kept)
        };
        Ok(Self {
            groups: self.without_cards(board).groups.iter().filter_map(narrow).collect(),
            ..*self
        })
    }

    /// Applies text such as `set+,wrap on Kh7h2c`.
    pub(super) fn narrowed_by(&self, text: &str) -> Result<Self, String> {
        let advice = "write the classes and then the board, as in {set+,wrap on Kh7h2c}";
        let (classes, board) = text.rsplit_once(" on ").ok_or(advice)?;
        let narrow = || self.keep(&classes.parse()?, board.parse()?);
        narrow().map_err(|error| error.to_string())
    }
}

/// Each hand's suit code, and how it hits the board.
fn hits(group: &Group, board: CardSet) -> impl Iterator<Item = (u16, Hit)> {
    let by_ranks = omaha::by_ranks(group.ranks.hand(group.suits[0]), board);
    group
        .suits
        .iter()
        .map(move |&suits| (suits, omaha::with_suits(by_ranks, group.ranks.hand(suits), board)))
}

/// The text before any braces at its end, and the place of what is in each pair of them.
pub(super) fn split_braces(text: &str) -> (&str, Vec<Range<usize>>) {
    let (mut rest, mut spans) = (text, Vec::new());
    while let Some((before, inside)) =
        rest.trim_end().strip_suffix('}').and_then(|it| it.rsplit_once('{'))
    {
        spans.insert(0, before.len() + 1..before.len() + 1 + inside.len());
        rest = before;
    }
    (rest, spans)
}

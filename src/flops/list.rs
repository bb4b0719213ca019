//! Lists of flops with weights: our own subsets, and those that users write.

use std::cmp::Reverse;

use super::fit::fit;
use crate::error::{Error, ensure, error, quoted};
use crate::{CardSet, isomorphism, parse_cards};

const FEWEST: usize = 10;

/// A flop, and the share of all flops that it stands for.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(all(test, feature = "serde"), derive(ts_rs::TS))]
#[non_exhaustive]
pub struct WeightedFlop {
    /// The three cards.
    #[cfg_attr(feature = "serde", serde(rename = "flop"))]
    pub cards: CardSet,
    /// A list's weights add up to 1.
    pub weight: f64,
}

/// From 10 to 1,755 flops of hold'em that stand for all, highest first. They are the same on every run.
pub fn subset(size: usize) -> Result<Vec<WeightedFlop>, Error> {
    let all = isomorphism::flops();
    ensure!(
        (FEWEST..=all.len()).contains(&size),
        Value,
        "a subset has from {FEWEST} to {} flops, not {size}",
        all.len()
    );
    let shares: Vec<f64> = all.iter().map(|flop| f64::from(flop.weight) / 22_100.0).collect();
    let chosen = if size == all.len() {
        shares.into_iter().enumerate().collect()
    } else {
        fit(&shares, size)
    };
    let mut flops: Vec<_> = chosen
        .into_iter()
        .map(|(at, weight)| WeightedFlop { cards: all[at].cards, weight })
        .collect();
    flops.sort_by_cached_key(|flop| Reverse(Vec::from_iter(flop.cards.iter().map(|it| it.rank()))));
    Ok(flops)
}

/// Reads flops, each with a weight after it or all with none, as in `Ks7h2d 3, AhAd4c 1`.
///
/// The weights may have any scale. A header of the words `flop` and `weight`, the JSON that `flops
/// --list` prints and `#` comments are read too.
pub fn read_list(text: &str) -> Result<Vec<WeightedFlop>, Error> {
    let mut flops = Vec::new();
    for (number, line) in (1..).zip(text.lines()) {
        read_line(line, &mut flops).map_err(|error| error.at(format!("line {number}")))?;
    }
    let weighted = flops.iter().filter(|flop| flop.1.is_some()).count();
    ensure!(
        weighted == 0 || weighted == flops.len(),
        Value,
        "only {weighted} of the {} flops have weights: give each one, or none",
        flops.len()
    );
    let total: f64 = flops.iter().map(|flop| flop.1.unwrap_or(1.0)).sum();
    ensure!(
        total.is_normal(),
        Value,
        "it has no flops with a weight: write them as in Ks7h2d, or Ks7h2d 0.02"
    );
    let flops = flops
        .into_iter()
        .map(|(cards, weight)| WeightedFlop { cards, weight: weight.unwrap_or(1.0) / total });
    Ok(flops.filter(|flop| flop.weight > 0.0).collect())
}

fn read_line(line: &str, flops: &mut Vec<(CardSet, Option<f64>)>) -> Result<(), Error> {
    let is_heading = |word: &str| {
        ["", "flop", "flops", "board", "weight"].iter().any(|it| word.eq_ignore_ascii_case(it))
    };
    let words = line
        .split('#')
        .next()
        .unwrap_or_default()
        .split(|it: char| it.is_whitespace() || ",;:\"{}[]".contains(it));
    let (mut cards, earlier) = (CardSet::EMPTY, flops.len());
    for word in words.filter(|word| !is_heading(word)) {
        if let Ok(weight) = word.trim_end_matches('%').parse::<f64>() {
            ensure!(
                weight >= 0.0 && weight.is_finite(),
                Value,
                "{} is not a weight from 0 up",
                quoted(word)
            );
            let last =
                flops[earlier..].last_mut().filter(|flop| flop.1.is_none() && cards.is_empty());
            last.ok_or_else(|| {
                error!(Value, "the weight {} does not follow a flop: write a count of flops, or as in Ks7h2d 0.5", quoted(word))
            })?
            .1 = Some(weight);
            continue;
        }
        for card in parse_cards(word) {
            cards = card
                .and_then(|card| cards.with_new(card))
                .map_err(|it| Error::from(it).at(quoted(word)))?;
        }
        if cards.len() == 3 {
            ensure!(flops.iter().all(|flop| flop.0 != cards), Value, "{cards} is listed twice");
            flops.push((std::mem::take(&mut cards), None));
        }
    }
    ensure!(cards.is_empty(), Cards, "a flop has 3 cards, and {cards} is {}", cards.len());
    Ok(())
}

//! Draws combos from a range.

use super::Range;
use crate::CardSet;
use crate::error::{Error, ensure};
use crate::rng::Rng;

impl Range {
    /// A number of combos that hold none of the `dead` cards, as [`sample`](Self::sample) draws them.
    #[doc(hidden)]
    pub fn sample_of(&self, count: usize, dead: CardSet, seed: u64) -> Result<Vec<CardSet>, Error> {
        const MOST: usize = 10_000_000;
        let live = self.without_cards(dead);
        ensure!(count <= MOST, Bounds "count", "a sample has at most {MOST} combos");
        ensure!(
            !live.is_empty(),
            Range,
            "the range has no hand to draw: it is empty, or each has a dead card"
        );
        Ok(live.sample(seed).take(count).collect())
    }

    /// Combos without end, each drawn afresh in proportion to its weight, or none if the range is empty. A seed gives the
    /// same ones on every machine.
    ///
    /// ```
    /// let range: riverrank::range::Range = "AA,KK:0.5".parse()?;
    /// let live = range.without_cards("As".parse()?);
    /// assert!(live.sample(7).take(100).all(|combo| live.contains(combo)));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn sample(&self, seed: u64) -> impl Iterator<Item = CardSet> + use<> {
        let add = |sum: &mut f64, (combo, weight)| {
            *sum += weight;
            Some((combo, *sum))
        };
        let (running, mut rng) = (Vec::from_iter(self.combos().scan(0.0, add)), Rng::new(seed, 0));
        std::iter::from_fn(move || {
            let point = rng.share() * running.last()?.1;
            running
                .get(running.partition_point(|it| it.1 <= point))
                .or(running.last())
                .map(|it| it.0)
        })
    }
}

//! Draws combos from a range.

use super::Range;
use crate::CardSet;
use crate::rng::Rng;

impl Range {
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

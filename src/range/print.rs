//! The short form of a range.

use std::fmt;

use super::{HandClass, Range};
use crate::Rank;

/// Neighbouring classes of one weight, from the best down.
#[derive(PartialEq)]
struct Run {
    top: Rank,
    bottom: Rank,
    weight: f64,
}

impl Range {
    /// The weight that all of a class's combinations have, if they have one.
    fn uniform_weight(&self, class: HandClass) -> Option<f64> {
        class.combos().map(|combo| Some(self.weight(combo))).reduce(|a, b| a.filter(|_| a == b))?
    }

    fn runs(&self, classes: impl Iterator<Item = HandClass>) -> Vec<Run> {
        let weights: Vec<(Rank, f64)> =
            classes.map(|class| (class.low, self.uniform_weight(class).unwrap_or(0.0))).collect();
        let runs = weights.chunk_by(|a, b| a.1 == b.1).filter(|run| run[0].1 > 0.0);
        runs.map(|run| Run { top: run[0].0, bottom: run[run.len() - 1].0, weight: run[0].1 })
            .collect()
    }

    fn terms(&self) -> Vec<(String, f64)> {
        if self.0.iter().all(|&weight| weight == self.0[0]) {
            return vec![("random".into(), self.0[0])];
        }
        let mut terms = Vec::new();
        let mut add = |run: &Run, best: Rank, name: &dyn Fn(Rank) -> String| {
            let text = match run.top {
                top if top == run.bottom => name(top),
                top if top == best => name(run.bottom) + "+",
                top => format!("{}-{}", name(top), name(run.bottom)),
            };
            terms.push((text, run.weight));
        };
        let downward = |count: usize| Rank::ALL[..count].iter().copied().rev();
        for run in self.runs(downward(13).map(|rank| HandClass::at(rank, rank))) {
            add(&run, Rank::Ace, &|rank| format!("{rank}{rank}"));
        }
        for high in downward(13).take(12) {
            let suited = self.runs(downward(high as usize).map(|low| HandClass::at(high, low)));
            let offsuit = self.runs(downward(high as usize).map(|low| HandClass::at(low, high)));
            let best = Rank::ALL[high as usize - 1];
            for run in &suited {
                let suffix = if offsuit.contains(run) { "" } else { "s" };
                add(run, best, &|low| format!("{high}{low}{suffix}"));
            }
            for run in offsuit.iter().filter(|run| !suited.contains(run)) {
                add(run, best, &|low| format!("{high}{low}o"));
            }
        }
        let uneven = HandClass::all().filter(|&class| self.uniform_weight(class).is_none());
        let combos =
            uneven.flat_map(HandClass::combos).map(|combo| (combo.to_string(), self.weight(combo)));
        terms.extend(combos.filter(|term| term.1 > 0.0));
        terms
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let weighted = |(text, weight): (String, f64)| {
            if weight == 1.0 { text } else { format!("{text}:{weight}") }
        };
        f.pad(&self.terms().into_iter().map(weighted).collect::<Vec<_>>().join(","))
    }
}

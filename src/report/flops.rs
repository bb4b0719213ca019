//! One spot on many flops: the JSON of `flops`.

use serde::Serialize;

use super::ActionShare;
use crate::CardSet;

/// The figures of one flop, or their means over several. Pairs have OOP first.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[cfg_attr(feature = "files", derive(serde::Deserialize))]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct FlopRow {
    /// Its share of the means, which allows for the hands that it blocks, and for how often play gets here.
    pub weight: f64,
    /// From this decision on, in chips.
    pub ev: [f64; 2],
    /// Each player's share of the pot if nobody bet again.
    pub equity: [f64; 2],
    /// That of the play from here on, in chips.
    pub exploitability: f64,
    /// Those of the player to act.
    pub actions: Vec<ActionShare>,
}

impl FlopRow {
    /// The weighted mean of some rows, with the sum of their weights.
    #[cfg(feature = "files")]
    pub(crate) fn mean<'a>(rows: impl Iterator<Item = &'a Self> + Clone) -> Option<Self> {
        let (first, weight) = (rows.clone().next()?, rows.clone().map(|row| row.weight).sum());
        let mean = |of: &dyn Fn(&Self) -> f64| {
            rows.clone().map(|row| row.weight * of(row)).sum::<f64>() / weight
        };
        let share = |(at, action): (usize, &ActionShare)| ActionShare {
            share: mean(&|row| row.actions[at].share),
            ..action.clone()
        };
        Some(Self {
            weight,
            ev: [0, 1].map(|player| mean(&|row| row.ev[player])),
            equity: [0, 1].map(|player| mean(&|row| row.equity[player])),
            exploitability: mean(&|row| row.exploitability),
            actions: first.actions.iter().enumerate().map(share).collect(),
        })
    }
}

/// One flop's figures.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct FlopReport {
    /// The three cards.
    pub flop: CardSet,
    /// Its figures.
    #[serde(flatten)]
    pub row: FlopRow,
}

/// The means over the flops of one texture.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct TextureReport {
    /// Its name, such as "two-tone".
    pub texture: String,
    /// How many flops have it.
    pub flops: usize,
    /// Their means.
    #[serde(flatten)]
    pub row: FlopRow,
}

/// The means over all the flops of a report.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct MeansReport {
    /// It is always null, which marks the line of the means.
    pub flop: (),
    /// The means.
    #[serde(flatten)]
    pub row: FlopRow,
    /// Whose decision it is, and where, in words.
    pub decision: String,
    /// The pot, the stack and the sizes, in words.
    pub betting: String,
    /// At the first decision, how far OOP's mean equity here is from that over every flop.
    pub equity_error: Option<f64>,
    /// Each texture that some flop has.
    pub textures: Vec<TextureReport>,
}

/// One spot on many flops. The program prints a line for each of the `flops`, and then one for the `means`.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[non_exhaustive]
pub struct FlopsReport {
    /// In the order of their list.
    pub flops: Vec<FlopReport>,
    /// Their means.
    pub means: MeansReport,
}

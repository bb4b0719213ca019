//! An equilibrium of push or fold: the JSON of `push-fold`.

use serde::Serialize;

use crate::push_fold::Equilibrium;
use crate::range::Range;

/// An [`Equilibrium`], ready to serialise.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PushFoldReport {
    value: f64,
    exploitability: f64,
    push: Strategy,
    call: Strategy,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "PushFoldStrategy"))]
struct Strategy {
    share: f64,
    range: Range,
}

impl PushFoldReport {
    /// The report of an equilibrium.
    pub fn new(equilibrium: &Equilibrium) -> Self {
        let Equilibrium { value, exploitability, .. } = *equilibrium;
        let [push, call] =
            equilibrium.ranges().map(|(range, share)| Strategy { share, range: range.clone() });
        Self { value, exploitability, push, call }
    }
}

//! The best response to a player who is frozen, and what it gains over the equilibrium.

use std::collections::BTreeMap;
use std::iter::zip;

use super::board::Board;
use super::locks::Locking;
use super::spot::dealt_weight;
use super::subgame::Subgame;
use super::walk::{Editor, HandValues, Visit, walk};
use crate::CardSet;
use crate::cfr::Mode;
use crate::range::Range;
use crate::range::board::MadeClass;

/// The most changes that are listed, and the least that one gains, as a share of the largest gain.
const MAX_CHANGES: usize = 8;
const LEAST_GAIN: f64 = 0.02;

/// A change that gains less than this share of the equilibrium's error may only be correcting that.
const NOISE: f64 = 0.25;

/// What a frozen player's locks are worth to the opponent, in chips or in prizes.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(all(test, feature = "serde"), derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Leak {
    /// What the best response wins beyond the equilibrium's EV.
    pub worth: f64,
    /// The part of it that the equilibrium strategy wins, with no change.
    pub unadjusted: f64,
    /// What a best response gains with no leak at all, as the equilibrium is approximate.
    pub error: f64,
    /// The opponent's EV at the equilibrium.
    pub equilibrium_ev: f64,
    /// That of the equilibrium.
    pub equilibrium_exploitability: f64,
    /// Where the best response differs most from the equilibrium, with the largest gain first.
    pub changes: Vec<Change>,
}

/// A class of hands that plays differently at one decision.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(all(test, feature = "serde"), derive(ts_rs::TS), ts(rename = "LeakChange"))]
#[non_exhaustive]
pub struct Change {
    /// The line to the decision, with `*` for each card.
    pub after: String,
    /// The made class.
    pub class: String,
    /// Those of its combos that change, if no card has come, and otherwise none.
    pub combos: Range,
    /// The action that it takes more.
    pub action: String,
    /// How often it takes that at the equilibrium.
    pub from: f64,
    /// How often it does now.
    pub to: f64,
    /// What the EV at the start would lose if it went back.
    pub gain: f64,
}

impl Leak {
    /// Writes the locks of the `frozen` player over an equilibrium, and then the other's best response.
    pub(super) fn exploit(
        board: Board<'_>,
        whole: &Subgame,
        frozen: usize,
        exploitability: f64,
    ) -> Self {
        let (model, seat) = (board.model, 1 - frozen);
        let ev = |mode| whole.ev(board, seat, mode);
        let (equilibrium_ev, best) = (ev(Mode::Average), ev(Mode::BestResponse));
        walk(board, whole.reach.clone(), &Locking(&model.locks, &model.spot));
        let unadjusted = ev(Mode::Average) - equilibrium_ev;
        let sums = walk(
            board,
            whole.reach.clone(),
            &BestResponse { seat, tolerance: exploitability / 2.0 },
        );

        let dealt = dealt_weight(&model.ranges[0], &model.ranges[1]);
        let mut sums = Vec::from_iter(sums);
        sums.sort_by(|one, other| other.1.gain().total_cmp(&one.1.gain()));
        let error = (best - equilibrium_ev).max(0.0);
        let least =
            (LEAST_GAIN * sums.first().map_or(0.0, |it| it.1.gain())).max(NOISE * error * dealt);
        let change = |((node, class), sums): &((usize, usize), Sums)| {
            let (at, action) =
                sums.actions.iter().enumerate().max_by(|a, b| a.1.gain.total_cmp(&b.1.gain))?;
            Some(Change {
                after: model.tree.line_to(*node).to_string(),
                class: MadeClass::ALL[*class].to_string(),
                combos: Range::from_combos(
                    sums.combos.iter().filter(|it| it.1 == at).map(|it| (it.0, 1.0)),
                )
                .ok()?,
                action: model.tree.actions(*node)[at].to_string(),
                from: action.before / sums.frequency,
                to: action.after / sums.frequency,
                gain: sums.gain() / dealt,
            })
        };
        let worth = ev(Mode::Average) - equilibrium_ev;
        Self {
            worth,
            unadjusted,
            error,
            equilibrium_ev,
            equilibrium_exploitability: exploitability,
            changes: sums
                .iter()
                .take(MAX_CHANGES)
                .filter(|it| it.1.gain() > least && worth - unadjusted > error)
                .filter_map(change)
                .collect(),
        }
    }
}

struct BestResponse {
    seat: usize,
    /// A hand keeps its mix unless it gains more than this. Otherwise the equilibrium's own error would make every
    /// mixed hand pure, even where the leak changes nothing.
    tolerance: f64,
}

/// Sums over a class's hands at one decision, each weighted by its frequency.
#[derive(Default)]
struct Sums {
    frequency: f64,
    actions: Vec<ActionSums>,
    /// On the first board, each combo that changes, and its new action.
    combos: Vec<(CardSet, usize)>,
}

#[derive(Clone, Copy, Default)]
struct ActionSums {
    before: f64,
    after: f64,
    gain: f64,
}

impl Sums {
    fn gain(&self) -> f64 {
        self.actions.iter().map(|it| it.gain).sum()
    }
}

impl Editor for BestResponse {
    /// By node and by made class.
    type Findings = BTreeMap<(usize, usize), Sums>;

    fn edit(&self, at: &Visit<'_>, shares: &mut [f32], findings: &mut Self::Findings) -> bool {
        if at.seat != self.seat {
            return false;
        }
        let hands = at.values();
        let by_hand = zip(
            shares.chunks_mut(hands.first().map_or(1, |it| it.evs.len())),
            at.cards.hits(at.seat),
        );
        for (hand, (HandValues { frequency, evs }, (shares, hit))) in
            zip(&hands, by_hand).enumerate()
        {
            let sums = findings.entry((at.node, hit.made as usize)).or_default();
            sums.actions.resize(evs.len(), ActionSums::default());
            sums.frequency += frequency;
            zip(&mut sums.actions, &*shares)
                .for_each(|(sums, &share)| sums.before += frequency * f64::from(share));
            let best =
                (0..evs.len()).fold(0, |best, it| if evs[it] > evs[best] { it } else { best });
            let gain: f64 =
                zip(evs, &*shares).map(|(ev, &share)| f64::from(share) * (evs[best] - ev)).sum();
            if gain > self.tolerance {
                shares.fill(0.0);
                shares[best] = 1.0;
                sums.actions[best].gain += frequency * gain;
                let combos = if at.cards.dealt.is_empty() {
                    at.cards.combos(at.seat)
                } else {
                    Default::default()
                };
                sums.combos.extend(combos.iter().filter(|it| it.1 == hand).map(|it| (it.0, best)));
            }
            zip(&mut sums.actions, &*shares)
                .for_each(|(sums, &share)| sums.after += frequency * f64::from(share));
        }
        true
    }

    fn merge(findings: &mut Self::Findings, more: Self::Findings) {
        for (key, more) in more {
            let sums = findings.entry(key).or_default();
            sums.frequency += more.frequency;
            sums.actions.resize(more.actions.len(), ActionSums::default());
            for (sums, ActionSums { before, after, gain }) in zip(&mut sums.actions, more.actions) {
                *sums = ActionSums {
                    before: sums.before + before,
                    after: sums.after + after,
                    gain: sums.gain + gain,
                };
            }
        }
    }
}

//! Estimates the rake at each stakes, from the pots that saw a flop.
//!
//! The estimate is the share and the cap, on a coarse grid, that best fit what was taken, by least squares. Jackpot
//! fees and the like are taken from the pot too, so they count as rake.

use rustc_hash::FxHashMap;

use super::Settings;
use crate::betting::Chips;
use crate::history::{Record, Replay, Site};
use crate::tree::Rake;

/// With fewer flops, one hand's own result would move its estimate, so a game for money is taken to have the usual rake.
const FEWEST_POTS: usize = 10;
const USUAL: Rake = Rake { share: 0.05, cap: Some(3.0) };

/// More would change nothing.
const MOST_POTS: usize = 20_000;

/// In big blinds. The first of those that fit equally counts.
const CAPS: [f64; 19] = [
    3.0, 2.5, 2.0, 1.5, 1.0, 0.75, 0.5, 0.25, 3.5, 4.0, 4.5, 5.0, 6.0, 8.0, 10.0, 15.0, 20.0, 30.0,
    50.0,
];

/// The hands that share a rake.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) struct Stakes {
    site: Option<Site>,
    currency: Option<String>,
    pub big_blind: Chips,
    pub is_tournament: bool,
}

impl Stakes {
    pub fn of(record: &Record) -> Self {
        let source = record.source.as_ref();
        Self {
            site: source.map(|it| it.site),
            currency: record.currency.clone(),
            big_blind: record.big_blind,
            is_tournament: source.is_some_and(|it| it.tournament.is_some()),
        }
    }

    /// Whether any prizes apply. PHH does not say what its chips are.
    pub fn may_be_for_prizes(&self) -> bool {
        self.is_tournament || self.site.is_none() && self.currency.is_none()
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Rakes {
    /// Each pot and its rake, in big blinds.
    pots: FxHashMap<Stakes, Vec<[f64; 2]>>,
    estimates: FxHashMap<Stakes, Rake>,
}

impl Rakes {
    pub fn add(&mut self, record: &Record, replay: &Replay) {
        let (stakes, has_flop) = (Stakes::of(record), !record.board().is_empty());
        let Some(rake) =
            replay.rake.filter(|_| has_flop && !stakes.is_tournament && !record.is_copy())
        else {
            return;
        };
        self.estimates.clear();
        let pots = self.pots.entry(stakes).or_default();
        if pots.len() < MOST_POTS {
            pots.push([replay.pot, rake].map(|it| it.to_f64() / record.big_blind.to_f64()));
        }
    }

    pub fn estimate(&mut self) {
        if self.estimates.is_empty() {
            let known = self.pots.iter().filter(|it| it.1.len() >= FEWEST_POTS);
            self.estimates = known.map(|(stakes, pots)| (stakes.clone(), fit(pots))).collect();
        }
    }

    pub fn at(&self, stakes: &Stakes, settings: &Settings) -> Rake {
        let is_for_money = stakes.site.is_some() && stakes.currency.is_some();
        let estimate = self.estimates.get(stakes).copied().unwrap_or(if is_for_money {
            USUAL
        } else {
            Rake::default()
        });
        let share = settings.rake.unwrap_or(estimate.share);
        let has_none =
            stakes.is_tournament || settings.tournament.is_some() && stakes.may_be_for_prizes();
        if has_none || share == 0.0 {
            Rake::default()
        } else {
            Rake { share, cap: settings.rake_cap.or(estimate.cap) }
        }
    }
}

fn fit(pots: &[[f64; 2]]) -> Rake {
    if pots.iter().all(|it| it[1] == 0.0) {
        return Rake::default();
    }
    // Dividing by the pot keeps the few large ones from deciding the share.
    let misfit = |share: f64, cap: f64| -> f64 {
        pots.iter().map(|&[pot, rake]| ((share * pot).min(cap) - rake).powi(2) / pot).sum()
    };
    let grid = (1..=30).flat_map(|halves| CAPS.map(|cap| (f64::from(halves) / 200.0, cap)));
    let best = grid
        .map(|(share, cap)| (misfit(share, cap), share, cap))
        .min_by(|one, other| one.0.total_cmp(&other.0));
    best.map_or(USUAL, |(_, share, cap)| Rake { share, cap: Some(cap) })
}

#[test]
fn the_share_and_the_cap_are_found_through_rounding() {
    let pots = |share: f64, cap: f64| {
        Vec::from_iter(
            (4..200)
                .map(f64::from)
                .map(|pot| [pot, ((share * pot).min(cap) * 50.0).floor() / 50.0]),
        )
    };
    for (share, cap) in [(0.05, 3.0), (0.035, 0.75), (0.1, 10.0)] {
        let found = fit(&pots(share, cap));
        assert_eq!((found.share, found.cap), (share, Some(cap)));
    }
    assert_eq!(fit(&pots(0.0, 0.0)).share, 0.0);
}

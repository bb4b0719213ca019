//! The equity of each combo in one player's range, against any number of opponents.

use std::collections::BTreeMap;

use super::all_combos::equities;
use super::heads_up::weights_of;
use super::street::Street;
use crate::CardSet;
use crate::cards::permutation::{SuitPermutation, representative};
use crate::cpu::Backend;
use crate::equity::calculate::calculate_parts;
use crate::equity::checked::CheckedSpot;
use crate::equity::seat::{Combo, Seat};
use crate::equity::{EquityError, Holding, Method, Spot};
use crate::error::{Error, error};
use crate::progress::{Progress, UNWATCHED};
use crate::range::{HandClass, Range};

/// Equities this close are the same but for rounding.
const ROUNDING: f64 = 1e-12;

/// The equity of each combo in one player's range.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ComboEquities {
    /// Whether any sampled equity is [unreliable](crate::equity::Equity::unreliable).
    pub unreliable: bool,
    /// Best first, and among equals the highest cards first. A combo that cannot be dealt is left out.
    pub combos: Vec<ComboEquity>,
}

/// One combo's equity, against the opposing ranges without its two cards.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ComboEquity {
    /// The two cards.
    pub combo: CardSet,
    /// Its weight in the player's range.
    pub weight: f64,
    /// Its expected share of the pot, from 0 to 1.
    pub equity: f64,
    /// The standard error of the equity, if it is sampled.
    pub std_error: Option<f64>,
}

impl ComboEquities {
    /// The largest of the combos' standard errors, if they are sampled.
    pub fn largest_error(&self) -> Option<f64> {
        self.combos.iter().filter_map(|combo| combo.std_error).reduce(f64::max)
    }

    /// The sum of the combos' weights.
    pub fn total_weight(&self) -> f64 {
        self.combos.iter().map(|combo| combo.weight).sum()
    }

    /// The combos with more than this `equity`, from 0 to 1, each with its weight.
    pub fn above(&self, equity: f64) -> Range {
        let above = self.combos.iter().filter(|combo| combo.equity > equity + ROUNDING);
        Range::from_combos(above.map(|combo| (combo.combo, combo.weight))).unwrap_or_default()
    }

    /// Splits the combos into `bins` equal bands of equity, lowest first. A band includes its lower
    /// edge, and the last includes 1.
    #[doc(hidden)]
    pub fn bands(&self, bins: u8) -> Vec<Self> {
        let band_of = |equity: f64| (((equity + ROUNDING) * f64::from(bins)) as u8).min(bins - 1);
        let band = |band: u8| {
            let combos = self.combos.iter().filter(|combo| band_of(combo.equity) == band);
            Self { unreliable: self.unreliable, combos: combos.copied().collect() }
        };
        (0..bins).map(band).collect()
    }
}

impl Spot {
    /// Finds the equity of each combo of the player at this index, from 0, in a two-card game.
    ///
    /// Heads-up it is exact, unless the [`Method`] asks for samples. Against several opponents each
    /// combo is a part of a breakdown, like those of [`by_hand`](Self::by_hand), with a budget of
    /// work like that of [`calculate`](Self::calculate).
    ///
    /// ```
    /// use riverrank::equity::Spot;
    ///
    /// let spot = Spot::new(["AQs", "15%,76s:0.5"]).board("Kh7h2c9h4s".parse()?);
    /// let equities = spot.combo_equities(0)?;
    /// assert_eq!((equities.combos.len(), equities.combos[0].equity), (4, 1.0));
    /// assert_eq!(equities.above(0.6).to_string(), "AhQh");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn combo_equities(&self, player: usize) -> Result<ComboEquities, Error> {
        self.combo_equities_with(player, UNWATCHED)
    }

    /// As [`combo_equities`](Self::combo_equities), with a callback that can cancel the work.
    pub fn combo_equities_with(
        &self,
        player: usize,
        progress: Progress<'_>,
    ) -> Result<ComboEquities, Error> {
        self.game.require_two_cards("every combo's equity")?;
        let mut whole = CheckedSpot { categories: false, ..CheckedSpot::new(self)? };
        let holding = self.players.get(player).ok_or_else(|| {
            error!(Value, "there is no player at index {player}: the first player's index is 0")
        })?;
        whole.seats.swap(0, player);
        let backend = Backend::detect();
        let mut result = match (whole.seats.len(), self.method) {
            (2, Method::Auto | Method::Exact) => heads_up(&whole, backend, progress)?,
            _ => one_by_one(self, &whole, backend, progress)?,
        };
        if result.combos.is_empty() {
            return Err(EquityError::NoDealFound.into());
        }
        // A seat's weights are scaled, so these come from the range as it was given.
        let range = match holding {
            Holding::Range(range) => Some(range.clone()),
            Holding::Text(text) => Range::parse_in(text, self.game.deck()).ok(),
            _ => None,
        };
        if let Some(range) = range {
            result.combos.iter_mut().for_each(|combo| combo.weight = range.weight(combo.combo));
        }
        result.combos.sort_by(|a, b| b.equity.total_cmp(&a.equity).then(b.combo.cmp(&a.combo)));
        Ok(result)
    }
}

fn heads_up(
    spot: &CheckedSpot,
    backend: Backend,
    progress: Progress<'_>,
) -> Result<ComboEquities, Error> {
    let street = Street::of(spot);
    let [own, opponent] = [0, 1].map(|seat| weights_of(&spot.seats[seat]));
    let combos = street.combos(|index| own[index] > 0.0 || opponent[index] > 0.0);
    let equities = equities(street, &combos, &opponent, backend, progress)?;
    let held = combos.iter().filter(|combo| own[usize::from(combo.index)] > 0.0).map(|combo| {
        let equity = equities[usize::from(combo.index)];
        ComboEquity { combo: combo.cards, weight: 1.0, equity, std_error: None }
    });
    let combos = held.filter(|combo| !combo.equity.is_nan()).collect();
    Ok(ComboEquities { unreliable: false, combos })
}

/// Runs the engines for each combo, but only once for those that differ by suits that are alike.
fn one_by_one(
    spot: &Spot,
    whole: &CheckedSpot,
    backend: Backend,
    progress: Progress<'_>,
) -> Result<ComboEquities, Error> {
    let street = Street::of(whole);
    let mut permutations = SuitPermutation::all_keeping([street.board, street.deck]);
    for opponent in &whole.seats[1..] {
        let (weights, combos) = (weights_of(opponent), opponent.combos().unwrap_or_default());
        let weight = |cards: CardSet| Range::combo_index(cards).map(|index| weights[index]);
        permutations.retain(|permutation| {
            combos.iter().all(|combo| weight(permutation.apply(combo.cards)) == Some(combo.weight))
        });
    }
    let own = weights_of(&whole.seats[0]);
    let mut twins: BTreeMap<CardSet, Vec<CardSet>> = BTreeMap::new();
    for combo in street.combos(|index| own[index] > 0.0) {
        twins.entry(representative(&permutations, combo.cards)).or_default().push(combo.cards);
    }

    let part = |cards: CardSet| {
        let mut part = whole.clone();
        part.seats[0] = Seat::Combos(vec![Combo { cards, weight: 1.0 }]);
        part.with_first_hand(HandClass::of(cards)?)
    };
    let keys: Vec<CardSet> = twins.keys().copied().collect();
    let mut result = ComboEquities { unreliable: false, combos: Vec::new() };
    for (cards, found) in calculate_parts(spot, whole, &keys, part, backend, progress)? {
        let (equity, std_error) = (found.players[0].equity, found.players[0].std_error);
        let of_twin = |&combo: &CardSet| ComboEquity { combo, weight: 1.0, equity, std_error };
        result.combos.extend(twins[&cards].iter().map(of_twin));
        result.unreliable |= found.unreliable;
    }
    Ok(result)
}

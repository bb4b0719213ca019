//! A table's setup, from and to Python's keywords.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use riverrank::betting::{Chips, Limit, LimitKind, Setup};

use crate::amounts::{Amount, list};
use crate::convert::{self, Object};
use crate::errors::{Error, raise};

/// Bets and raises on a fixed-limit street.
const USUAL_CAP: u32 = 4;

/// The arguments that a `Table` and a `DealtHand` share.
pub struct Rules<'a, 'py> {
    pub stacks: Object<'py>,
    pub blinds: Option<Object<'py>>,
    pub antes: Option<Object<'py>>,
    pub betting: &'a str,
    pub min_bet: Option<Amount>,
    pub cap: Option<Object<'py>>,
}

impl Rules<'_, '_> {
    pub fn setup(&self) -> PyResult<Setup> {
        let stacks = list("stacks", &self.stacks)?;
        let blinds = self.blinds.as_ref().map_or(Ok(Vec::new()), |it| list("blinds", it))?;
        let antes = match &self.antes {
            Some(antes) if antes.try_iter().is_ok() => list("antes", antes)?,
            Some(ante) => vec![ante.extract::<Amount>()?.0; stacks.len()],
            None => Vec::new(),
        };
        let big_blind = blinds.iter().copied().take(2).max().filter(|&it| it > Chips::ZERO);
        let min_bet = self.min_bet.map(|it| it.0).or(big_blind);
        let min_bet = min_bet.ok_or_else(|| raise::<Error>("give blinds, or else a min_bet"))?;
        let choices =
            || format!("betting is no-limit, pot-limit or fixed-limit, not {:?}", self.betting);
        let kind = LimitKind::from_name(self.betting).ok_or_else(|| raise::<Error>(choices()))?;
        let cap = convert::optional("cap", &self.cap, 1..=u32::MAX)?;
        if cap.is_some() && kind != LimitKind::FixedLimit {
            return Err(raise::<Error>("cap is for fixed-limit"));
        }
        let limit = kind.with(min_bet, min_bet * 2, cap.or(Some(USUAL_CAP)));
        Ok(Setup::new(stacks, limit).blinds(blinds).antes(antes))
    }
}

/// The keywords that give this setup again, for a pickle. Amounts are text, which is exact.
pub fn keywords<'py>(py: Python<'py>, setup: &Setup) -> PyResult<Bound<'py, PyDict>> {
    let texts = |list: &[Chips]| list.iter().map(Chips::to_string).collect::<Vec<_>>();
    let stacks: Vec<Chips> = setup.starting_stacks().iter().flatten().copied().collect();
    let (betting, min_bet, cap) = match setup.limit() {
        Limit::NoLimit { min_bet } => ("no-limit", min_bet, None),
        Limit::PotLimit { min_bet } => ("pot-limit", min_bet, None),
        Limit::FixedLimit { small_bet, cap, .. } => ("fixed-limit", small_bet, cap),
        other => return Err(raise::<Error>(format!("{other} cannot be pickled"))),
    };
    let keywords = PyDict::new(py);
    keywords.set_item("stacks", texts(&stacks))?;
    keywords.set_item("blinds", texts(setup.blind_amounts()))?;
    keywords.set_item("antes", texts(setup.ante_amounts()))?;
    keywords.set_item("betting", betting)?;
    keywords.set_item("min_bet", min_bet.to_string())?;
    keywords.set_item("cap", cap)?;
    Ok(keywords)
}

//! A table's setup, from and to Python's keywords.

use pyo3::prelude::*;
use pyo3::types::PyDict;
use riverrank::betting::{Chips, Limit, Setup};
use riverrank::request;

use crate::amounts::{Amount, list};
use crate::convert::{self, Object};
use crate::errors::{Error, exception, raise};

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
        let (betting, min_bet) = (Some(self.betting.into()), self.min_bet.map(|it| it.0));
        let cap = convert::optional("cap", &self.cap, 1..=u32::MAX)?;
        request::Rules { stacks, blinds, antes, betting, min_bet, cap }.setup().map_err(exception)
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
    let (blinds, antes) = (setup.blind_amounts().into(), setup.ante_amounts().into());
    let rules = request::Rules {
        stacks: stacks.clone(),
        blinds,
        antes,
        betting: Some(betting.into()),
        min_bet: Some(min_bet),
        cap,
    };
    if rules.setup().as_ref() != Ok(setup) {
        return Err(raise::<Error>(
            "a hand that has a site's own rules, or an unknown stack, cannot be pickled",
        ));
    }
    let keywords = PyDict::new(py);
    keywords.set_item("stacks", texts(&stacks))?;
    keywords.set_item("blinds", texts(setup.blind_amounts()))?;
    keywords.set_item("antes", texts(setup.ante_amounts()))?;
    keywords.set_item("betting", betting)?;
    keywords.set_item("min_bet", min_bet.to_string())?;
    keywords.set_item("cap", cap)?;
    Ok(keywords)
}

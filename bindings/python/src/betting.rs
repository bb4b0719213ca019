//! The state of the betting, and actions as arguments.

use pyo3::prelude::*;
use pyo3::types::{IntoPyDict, PyDict, PyString};
use riverrank::betting::{self, Action, Next};

use crate::amounts::{Amount, amounts};
use crate::convert::Object;
use crate::errors::{ActionError, raise, wrong_type};

/// What the player to act may do, besides fold.
#[pyclass(frozen, eq, get_all, module = "riverrank")]
#[derive(PartialEq)]
pub struct Legal {
    /// The cost of a call, which is 0 for a check.
    to_call: Amount,
    /// The least amount to bet or raise to, or None if the player may not.
    min_raise_to: Option<Amount>,
    /// The most. Every amount between is legal, except in fixed-limit.
    max_raise_to: Option<Amount>,
}

#[pymethods]
impl Legal {
    #[new]
    fn new(to_call: Amount, min_raise_to: Option<Amount>, max_raise_to: Option<Amount>) -> Self {
        Self { to_call, min_raise_to, max_raise_to }
    }

    fn __getnewargs__(&self) -> (Amount, Option<Amount>, Option<Amount>) {
        (self.to_call, self.min_raise_to, self.max_raise_to)
    }

    /// The three amounts by name.
    fn to_dict<'py>(&self, py: Python<'py>) -> PyResult<Bound<'py, PyDict>> {
        let names = ["to_call", "min_raise_to", "max_raise_to"];
        let values = [Some(self.to_call), self.min_raise_to, self.max_raise_to];
        names.into_iter().zip(values).into_py_dict(py)
    }

    fn __repr__(&self, py: Python<'_>) -> PyResult<String> {
        let fields = self.to_dict(py)?.iter().map(|(name, value)| format!("{name}={value}"));
        Ok(format!("Legal({})", fields.collect::<Vec<_>>().join(", ")))
    }
}

/// The state of the betting, which a `Table`, a `DealtHand` and a `View` all show.
///
/// Seat 0 sits after the button. Lists go seat by seat.
#[pyclass(subclass, module = "riverrank._native")]
pub struct Betting(pub betting::Table);

#[pymethods]
impl Betting {
    /// The seat whose turn it is, if it is anyone's.
    #[getter]
    pub fn to_act(&self) -> Option<usize> {
        if let Next::Act(seat) = self.0.awaits() { Some(seat) } else { None }
    }

    /// Whether the hand has ended.
    #[getter]
    fn is_over(&self) -> bool {
        self.0.awaits() == Next::End
    }

    /// "preflop", "flop", "turn" or "river".
    #[getter]
    fn street(&self) -> String {
        self.0.street().to_string()
    }

    /// All the chips in the middle, with the bets of this street.
    #[getter]
    fn pot(&self) -> Amount {
        Amount(self.0.pot())
    }

    /// The main pot and then the side pots, each with the seats that may win it.
    #[getter]
    fn pots(&self) -> Vec<(Amount, Vec<usize>)> {
        self.0.pots().into_iter().map(|pot| (Amount(pot.amount), pot.seats)).collect()
    }

    /// What each seat has left, without any winnings.
    #[getter]
    fn stacks(&self) -> Vec<Amount> {
        amounts(self.0.stacks().into_iter().flatten())
    }

    /// What each seat has put in on this street.
    #[getter]
    fn street_bets(&self) -> Vec<Amount> {
        amounts(self.0.street_bets())
    }

    /// What each seat has put in during the hand, less any bet returned uncalled.
    #[getter]
    fn invested(&self) -> Vec<Amount> {
        amounts(self.0.invested())
    }

    /// The seats that have not folded.
    #[getter]
    fn in_hand(&self) -> Vec<usize> {
        self.0.in_hand().collect()
    }

    /// What the player to act may do besides fold, if it is anyone's turn.
    pub fn legal_actions(&self) -> Option<Legal> {
        self.0.legal_actions().map(|legal| Legal {
            to_call: Amount(legal.to_call),
            min_raise_to: legal.min_raise_to.map(Amount),
            max_raise_to: legal.max_raise_to.map(Amount),
        })
    }

    fn __repr__(this: &Bound<'_, Self>) -> PyResult<String> {
        let (name, betting) = (this.get_type().name()?, this.borrow());
        let next = betting.to_act().map(|seat| format!(", seat {seat} to act")).unwrap_or_default();
        let street = if betting.is_over() { "over".into() } else { betting.street() };
        Ok(format!("<{name}: {street}, pot {}{next}>", betting.0.pot()))
    }
}

impl Betting {
    /// Reads "fold", "check", "call", "bet" or "raise", with the amount in the text or in `to`.
    pub fn read_action(&self, action: &Object<'_>, to: Option<Amount>) -> PyResult<Action> {
        // The solvers' actions print as such text.
        if !action.is_instance_of::<PyString>() && !action.hasattr("action")? {
            return Err(wrong_type("an action is text such as \"call\", or an Action", action));
        }
        let text = action.str()?.to_str()?.to_lowercase();
        match (text.trim(), text.parse(), to) {
            ("bet" | "raise", _, Some(to)) => Ok(Action::RaiseTo(to.0)),
            (_, Ok(action), None) => Ok(action),
            _ => Err(raise::<ActionError>(format!(
                "{text:?} {} an amount is not an action: use \"fold\", \"check\" or \"call\" alone, \
                 or \"bet\" or \"raise\" with the amount to go to",
                if to.is_some() { "with" } else { "without" }
            ))),
        }
    }
}

/// An action as [`Betting::read_action`] reads it.
pub fn action_text(action: Action) -> String {
    if action == Action::CheckOrCall { "call".into() } else { action.to_string() }
}

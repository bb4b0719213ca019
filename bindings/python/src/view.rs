//! What one seat may see of a hand.

use std::hash::{DefaultHasher, Hash, Hasher};

use pyo3::IntoPyObjectExt;
use pyo3::prelude::*;
use riverrank::history::{self, Snapshot};

use crate::betting::{Betting, Legal};
use crate::convert::{self, Object};
use crate::dealt_hand::DealtHand;
use crate::errors::{Error, exception, raise};
use crate::history::of_no_file;
use crate::range_forms;

/// Only a dealt hand is sure to be one that `DealtHand`'s keywords can set up again.
pub enum Origin {
    Dealt,
    Recorded,
}

/// What one seat could see of a hand when the view was taken. Later play does not change it.
///
/// Views that show the same are equal, whatever the hidden cards are, and can be keys of a dict.
#[pyclass(extends = Betting, module = "riverrank")]
pub struct View {
    hand: Snapshot,
    origin: Origin,
    /// Whose view it is.
    #[pyo3(get)]
    seat: usize,
}

impl View {
    pub fn of(py: Python<'_>, hand: Snapshot, seat: usize, origin: Origin) -> PyResult<Py<Self>> {
        let view =
            hand.view(seat).ok_or_else(|| raise::<Error>(format!("there is no seat {seat}")))?;
        let betting = PyClassInitializer::from(Betting(view.table().clone()));
        Py::new(py, betting.add_subclass(Self { hand, origin, seat }))
    }

    pub fn get(&self) -> history::View<'_> {
        self.hand.view(self.seat).expect("the seat was checked when the view was taken")
    }
}

#[pymethods]
impl View {
    /// The view after the last action of a hand in PHH, which may be unfinished, and have `????` for others' cards.
    ///
    /// By default it is that of the seat to act. A bot that plays elsewhere gets its views so.
    #[staticmethod]
    #[pyo3(signature = (text, seat = None))]
    fn from_phh(py: Python<'_>, text: &str, seat: Option<Object<'_>>) -> PyResult<Py<Self>> {
        let hand =
            history::Record::from_phh(text).and_then(|it| it.snapshot()).map_err(raise::<Error>)?;
        let seat = convert::optional("seat", &seat, 0..=9)?.or(hand.turn().map(|it| it.seat()));
        let seat =
            seat.ok_or_else(|| raise::<Error>("nobody is to act, so name the seat to view"))?;
        Self::of(py, hand, seat, Origin::Recorded)
    }

    /// This seat's hole cards. They are empty if a recorded hand never shows them.
    #[getter]
    fn hole(&self) -> String {
        self.get().hole().to_string()
    }

    /// Each seat's hole cards, or None unless they are this seat's own or have been shown down.
    #[getter]
    fn holes(&self) -> Vec<Option<String>> {
        let seats = 0..self.get().setup().starting_stacks().len();
        seats.map(|seat| Some(self.get().hole_of(seat)?.to_string())).collect()
    }

    /// The board so far, street by street.
    #[getter]
    fn board(&self) -> String {
        self.get().board_in_order().to_string()
    }

    /// The forced bets and the actions so far.
    #[getter]
    fn actions<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        convert::report_with_chips(py, &self.get().actions())
    }

    /// The name of its information set. Views share one if they are equal but for a renaming of the suits.
    #[getter]
    fn key(&self) -> String {
        self.get().key()
    }

    /// What this seat may do besides fold, if it is its turn.
    fn legal_actions(this: PyRef<'_, Self>) -> Option<Legal> {
        this.as_ref().legal_actions().filter(|_| this.as_ref().to_act() == Some(this.seat))
    }

    /// A hand that looks the same from this seat, with every card that it cannot see dealt afresh.
    ///
    /// A search that plays on from these cannot cheat. `ranges` has one for each seat to be dealt from, or None.
    #[pyo3(signature = (seed = None, *, ranges = None))]
    fn redeal(
        &self,
        py: Python<'_>,
        seed: Option<Object<'_>>,
        ranges: Option<Vec<Option<Object<'_>>>>,
    ) -> PyResult<Py<DealtHand>> {
        let (view, seed) = (self.get(), convert::seed(py, &seed)?);
        let read =
            |it: Option<Object<'_>>| it.map(|it| range_forms::read(&it, view.game())).transpose();
        let hand = match ranges
            .map(|all| all.into_iter().map(read).collect::<PyResult<Vec<_>>>())
            .transpose()?
        {
            Some(ranges) => view
                .redeal_from(&Vec::from_iter(ranges.iter().map(Option::as_ref)), seed)
                .map_err(exception)?,
            None => view.redeal(seed),
        };
        Py::new(py, DealtHand::of(hand.into()))
    }

    /// The hand's history as this seat saw it, with the others dealt unknown cards.
    fn record<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        of_no_file(py, self.get().record())
    }

    fn __eq__(&self, other: PyRef<'_, Self>) -> bool {
        self.get() == other.get()
    }

    fn __hash__(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        self.get().hash(&mut hasher);
        hasher.finish()
    }

    /// The pickle holds none of the hidden cards.
    fn __reduce__<'py>(&self, py: Python<'py>) -> PyResult<(Object<'py>, (Object<'py>, usize))> {
        let (make, hand) = match self.origin {
            Origin::Dealt => (
                py.get_type::<DealtHand>().getattr("view")?,
                self.redeal(py, Some(0.into_bound_py_any(py)?), None)?.into_bound_py_any(py)?,
            ),
            Origin::Recorded => (
                py.get_type::<Self>().getattr("from_phh")?,
                self.get().record().to_phh().map_err(raise::<Error>)?.into_bound_py_any(py)?,
            ),
        };
        Ok((make, (hand, self.seat)))
    }
}

//! A whole hand that deals its own cards.

use std::sync::Arc;

use pyo3::prelude::*;
use pyo3::types::{PyDict, PyTuple};
use riverrank::history::{self, Event, RecordErrorKind};

use crate::amounts::{Amount, amounts};
use crate::betting::{Betting, action_text};
use crate::cards::{CardList, Cards, run_together};
use crate::convert::{self, Object};
use crate::errors::{ActionError, CardError, Error, raise};
use crate::history::of_no_file;
use crate::setup::{Rules, keywords};
use crate::view::{Origin, View};

/// A hand that deals its own cards, takes the players' actions and settles its pots.
///
/// It knows every card, so give each player only its `view()`. The betting arguments are those of
/// `Table`. Omaha has 4 `hole_cards` unless given. The cards follow from `seed`, which is random if
/// left out, but for any that you choose: the `holes` of the first seats, and the `board`'s first.
#[pyclass(extends = Betting, module = "riverrank")]
pub struct DealtHand(Arc<history::DealtHand>);

impl DealtHand {
    pub fn of(hand: Arc<history::DealtHand>) -> PyClassInitializer<Self> {
        PyClassInitializer::from(Betting(hand.table().clone())).add_subclass(Self(hand))
    }
}

#[pymethods]
impl DealtHand {
    #[new]
    #[pyo3(signature = (
        stacks, *, blinds = None, antes = None, betting = "no-limit", min_bet = None, cap = None,
        game = "holdem", hole_cards = None, seed = None, holes = Vec::new(), board = CardList::default(),
    ))]
    #[allow(clippy::too_many_arguments, reason = "they are Python's keywords")]
    fn new<'py>(
        stacks: Object<'py>,
        blinds: Option<Object<'py>>,
        antes: Option<Object<'py>>,
        betting: &str,
        min_bet: Option<Amount>,
        cap: Option<Object<'py>>,
        game: &str,
        hole_cards: Option<Object<'py>>,
        seed: Option<Object<'py>>,
        holes: Vec<Cards>,
        board: CardList,
    ) -> PyResult<PyClassInitializer<Self>> {
        let (game, seed) = (convert::game(game)?, convert::seed(stacks.py(), &seed)?);
        let setup = Rules { stacks, blinds, antes, betting, min_bet, cap }.setup()?;
        let size = convert::optional("hole_cards", &hole_cards, game.hole_cards())?;
        let size = size.unwrap_or(*game.hole_cards().start());
        let holes: Vec<_> = holes.iter().map(|hole| hole.0).collect();
        let hand = history::DealtHand::with_cards(game, &setup, seed, size, &holes, &board.0);
        let hand = hand.map_err(|error| match error.kind() {
            RecordErrorKind::Cards(_) => raise::<CardError>(error),
            _ => raise::<Error>(error),
        })?;
        Ok(Self::of(hand.into()))
    }

    /// Takes the action of the player to act, and deals whatever cards are then due.
    ///
    /// It is "fold", "check", "call" (which checks if there is nothing to call), or "bet" or "raise"
    /// with `to`: all that the player has then put in on this street. Text such as "raise to 6" and
    /// a solver's `Action` work too. An illegal action raises `ActionError`, and changes nothing.
    #[pyo3(signature = (action, to = None))]
    fn act(mut this: PyRefMut<'_, Self>, action: Object<'_>, to: Option<Amount>) -> PyResult<()> {
        let action = this.as_ref().read_action(&action, to)?;
        // A copy that shares the hand keeps it as it was.
        Arc::make_mut(&mut this.0).act(action).map_err(raise::<ActionError>)?;
        this.as_super().0 = this.0.table().clone();
        Ok(())
    }

    /// What a seat may see now. By default it is the seat to act.
    #[pyo3(signature = (seat = None))]
    fn view(this: PyRef<'_, Self>, seat: Option<Object<'_>>) -> PyResult<Py<View>> {
        let seat = convert::optional("seat", &seat, 0..=this.0.cards().0.len() - 1)?;
        let seat = seat.or(this.as_ref().to_act());
        let seat =
            seat.ok_or_else(|| raise::<Error>("the hand is over, so name the seat to view"))?;
        View::of(this.py(), this.0.snapshot().clone(), seat, Origin::Dealt)
    }

    /// Every seat's hole cards.
    #[getter]
    fn holes(&self) -> Vec<String> {
        self.0.cards().0.iter().map(ToString::to_string).collect()
    }

    /// The board so far, street by street.
    #[getter]
    fn board(&self) -> String {
        self.0.record().board().to_string()
    }

    /// The forced bets and the actions so far.
    #[getter]
    fn actions<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        convert::report_with_chips(py, &self.0.record().played_actions().map_err(raise::<Error>)?)
    }

    /// What each seat takes from the pots. It is an error until the hand is over.
    fn payouts(&self) -> PyResult<Vec<Amount>> {
        self.0.payouts().map(amounts).ok_or_else(not_over)
    }

    /// What each seat has won or lost. It is an error until the hand is over.
    fn net(&self) -> PyResult<Vec<Amount>> {
        self.0.net().map(amounts).ok_or_else(not_over)
    }

    /// The hand's history, with every card. Until the hand is over, only its `to_phh()` is of use.
    fn record<'py>(&self, py: Python<'py>) -> PyResult<Object<'py>> {
        of_no_file(py, self.0.record())
    }

    /// A hand that goes on by itself, with the same cards to come. See also `View.redeal`.
    fn copy(&self, py: Python<'_>) -> PyResult<Py<Self>> {
        Py::new(py, Self::of(self.0.clone()))
    }

    fn __copy__(&self, py: Python<'_>) -> PyResult<Py<Self>> {
        self.copy(py)
    }

    fn __deepcopy__(&self, memo: Object<'_>) -> PyResult<Py<Self>> {
        self.copy(memo.py())
    }

    fn __getnewargs_ex__<'py>(
        &self,
        py: Python<'py>,
    ) -> PyResult<(Bound<'py, PyTuple>, Bound<'py, PyDict>)> {
        let (record, (holes, board)) = (self.0.record(), self.0.cards());
        let keywords = keywords(py, record.setup())?;
        keywords.set_item("game", record.game.name())?;
        keywords.set_item("hole_cards", holes[0].len())?;
        keywords.set_item("holes", self.holes())?;
        keywords.set_item("board", run_together(&board))?;
        Ok((PyTuple::empty(py), keywords))
    }

    fn __getstate__(&self) -> Vec<String> {
        let text = |event: &Event| match *event {
            Event::Act(_, action) => Some(action_text(action)),
            _ => None,
        };
        self.0.record().events().iter().filter_map(text).collect()
    }

    fn __setstate__(this: &Bound<'_, Self>, actions: Vec<Object<'_>>) -> PyResult<()> {
        actions.into_iter().try_for_each(|action| Self::act(this.borrow_mut(), action, None))
    }
}

fn not_over() -> PyErr {
    raise::<ActionError>("the hand is not over")
}

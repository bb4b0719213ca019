//! A player's view of a hand, and what a bot does with it.

use serde::Serialize;

use crate::CardSet;
use crate::betting::{Action, Chips, Legal, Next};
use crate::bot::Mix;
use crate::history::{PlayedAction, View};

/// A [`View`], ready to serialise. Lists go from the seat after the button.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct ViewReport {
    seat: usize,
    /// Its own cards. They are empty if a recorded hand never shows them.
    hole: CardSet,
    /// Each seat's, if they are its own or have been shown down.
    holes: Vec<Option<CardSet>>,
    board: String,
    street: String,
    to_act: Option<usize>,
    pot: Chips,
    stacks: Vec<Option<Chips>>,
    street_bets: Vec<Chips>,
    in_hand: Vec<usize>,
    /// What this seat may do besides fold, if it is its turn.
    legal_actions: Option<LegalReport>,
    #[cfg_attr(test, ts(as = "Vec<super::replay::Action>"))]
    actions: Vec<PlayedAction>,
    /// The name of its information set.
    key: String,
    /// The hand so far as this seat saw it, unless PHH cannot express it.
    phh: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Legal"))]
struct LegalReport {
    to_call: Chips,
    min_raise_to: Option<Chips>,
    max_raise_to: Option<Chips>,
}

impl ViewReport {
    /// The report of a view.
    pub fn new(view: View<'_>) -> Self {
        let table = view.table();
        let legal = |Legal { to_call, min_raise_to, max_raise_to }| LegalReport {
            to_call,
            min_raise_to,
            max_raise_to,
        };
        Self {
            seat: view.seat(),
            hole: view.hole(),
            holes: (0..table.stacks().len()).map(|seat| view.hole_of(seat)).collect(),
            board: view.board_in_order().to_string(),
            street: table.street().to_string(),
            to_act: if let Next::Act(seat) = table.awaits() { Some(seat) } else { None },
            pot: table.pot(),
            stacks: table.stacks(),
            street_bets: table.street_bets(),
            in_hand: table.in_hand().collect(),
            legal_actions: view.legal_actions().map(legal),
            actions: view.actions(),
            key: view.key(),
            phh: view.record().to_phh().ok(),
        }
    }
}

/// A legal action, and how often to take it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
pub struct Choice {
    /// Its kind, such as "bet".
    action: &'static str,
    /// The player's total on this street, after a bet or raise.
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<Chips>,
    share: f64,
}

impl Choice {
    /// An action with this share.
    pub fn new(action: Action, share: f64) -> Self {
        Self { action: action.name(), to: action.amount(), share }
    }

    /// All those of a mix.
    pub fn all(mix: Mix) -> Vec<Self> {
        mix.actions.into_iter().map(|(action, share)| Self::new(action, share)).collect()
    }
}

//! One decision of the face-up solver: the JSON of `solve`.

use serde::{Serialize, Serializer};

use crate::betting::Chips;
use crate::error::{Error, ensure};
use crate::solver::{Action, Decision, Next, Position, Showdown, Spot};
use crate::text::ratio;
use crate::{Card, CardSet, Fraction, Progress};

/// The strategy at one decision of a spot's first betting round. Values are Alice's.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct SolveReport {
    /// The actions that lead to the decision.
    pub after: Vec<Action>,
    /// The best action, and the value of each.
    pub decision: Decision,
    /// The value if any bet is called, and both then check to the showdown.
    pub check_down_value: Fraction,
    /// How the boards to come fall.
    pub showdown: Showdown,
    /// If asked for, the value after each next card, if nobody bets or raises again this round.
    pub by_card: Vec<(Card, Fraction)>,
}

impl SolveReport {
    /// Solves `spot`, and reports the decision that follows the actions in `after`, which
    /// [`Spot::parse_actions`] reads. A bad question is refused before any solving.
    pub fn solve(
        spot: &Spot,
        after: &str,
        by_card: bool,
        progress: Progress<'_>,
    ) -> Result<Self, Error> {
        spot.check()?;
        let after = spot.parse_actions(after).map_err(|error| error.about("after"))?;
        ensure!(!by_card || spot.has_next_card(), Value "by_card", "--by-card: the value by next card needs a board of 3 or 4 cards");
        let solution = spot.solve_with(progress)?;
        let position = after
            .iter()
            .try_fold(solution.start(), |position, &action| position.act(action))
            .expect("`parse_actions` checked them");
        Ok(Self {
            decision: position.decision().expect("`parse_actions` leaves a player to act"),
            check_down_value: position.check_down_value(),
            showdown: solution.showdown(),
            by_card: if by_card { position.value_by_card() } else { Vec::new() },
            after,
        })
    }
}

#[derive(Serialize)]
struct Fields {
    value: String,
    check_down_value: String,
    showdown: Showdown,
    #[serde(flatten)]
    decision: DecisionFields,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    by_card: Vec<NextCard>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct DecisionFields {
    to_act: String,
    best: Best,
    actions: Vec<Choice>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct Best {
    action: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    to: Option<Chips>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct Choice {
    action: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    min: Option<Chips>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max: Option<Chips>,
    value: String,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct NextCard {
    card: Card,
    value: String,
}

impl Serialize for SolveReport {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let fields = Fields {
            value: ratio(self.decision.value),
            check_down_value: ratio(self.check_down_value),
            showdown: self.showdown,
            decision: DecisionFields::new(&self.decision),
            by_card: next_cards(&self.by_card),
        };
        fields.serialize(serializer)
    }
}

impl DecisionFields {
    fn new(decision: &Decision) -> Self {
        let actions = decision.actions.iter().map(|choice| Choice {
            action: choice.run.first.name(),
            min: choice.run.first.amount(),
            max: choice.run.last.amount(),
            value: ratio(choice.value),
        });
        Self {
            to_act: decision.to_act.to_string().to_lowercase(),
            best: Best { action: decision.best.name(), to: decision.best.amount() },
            actions: actions.collect(),
        }
    }
}

fn next_cards(values: &[(Card, Fraction)]) -> Vec<NextCard> {
    values.iter().map(|&(card, value)| NextCard { card, value: ratio(value) }).collect()
}

/// Any [`Position`] of a solved game, ready to serialise. Only a decision has `to_act`, `best` and
/// `actions`, which are as in a [`SolveReport`].
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct PositionReport {
    board: CardSet,
    pot: u32,
    value: String,
    check_down_value: String,
    cards_to_deal: usize,
    #[serde(flatten)]
    decision: Option<DecisionFields>,
}

impl PositionReport {
    /// The report of a position.
    pub fn new(position: &Position<'_>) -> Self {
        let decision = position.decision();
        Self {
            board: position.board(),
            pot: position.pot(),
            value: ratio(decision.as_ref().map_or_else(|| position.value(), |it| it.value)),
            check_down_value: ratio(position.check_down_value()),
            cards_to_deal: if let Next::Deal(count) = position.awaits() { count } else { 0 },
            decision: decision.as_ref().map(DecisionFields::new),
        }
    }
}

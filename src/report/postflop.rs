//! A decision in a postflop solution: the JSON of `postflop`.

use indexmap::IndexMap;
use serde::Serialize;

use super::as_text::map;
use crate::betting::Chips;
use crate::postflop::{
    Action, CardFigures, ComboStrategy, Decision, GroupStrategy, Leak, Line, Next, NextCards,
    Player, Solver, Status,
};
use crate::range::Range;
use crate::text::run_together;
use crate::{CardSet, Error, Progress};

/// A [`Decision`] and the [`Status`] of its solve, ready to serialise. Pairs have OOP first.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct PostflopReport {
    /// The hand that was asked about.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    hand: Option<ComboStrategy>,
    /// From this decision on.
    ev: [f64; 2],
    equity: [f64; 2],
    #[serde(flatten)]
    solve: SolveSummary,
    board: String,
    pot: Chips,
    stacks: [Chips; 2],
    /// How often play gets here.
    probability: f64,
    /// That of the play from here on, in chips.
    decision_exploitability: f64,
    /// Whether the play from here on was solved again, to bring that down to the target.
    solved_again: bool,
    /// Whether a lock covers this decision.
    locked: bool,
    #[cfg_attr(test, ts(type = r#""oop" | "ip""#))]
    to_act: &'static str,
    actions: Vec<ActionShare>,
    combos: Vec<ComboStrategy>,
    made: IndexMap<String, Group>,
    draws: IndexMap<String, Group>,
    grid: IndexMap<String, Group>,
    ranges: [Range; 2],
}

/// What every report says of the whole solve.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
struct SolveSummary {
    #[serde(flatten)]
    #[cfg_attr(test, ts(flatten))]
    status: Status,
    betting: String,
    /// Those that the strategies obey.
    locks: Vec<String>,
    /// The player who keeps to the equilibrium wherever no lock applies.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(type = r#""oop" | "ip""#, optional))]
    frozen: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    leak: Option<Leak>,
}

impl SolveSummary {
    fn new(solver: &Solver) -> Self {
        let (frozen, leak) =
            solver.leak().map(|(player, leak)| (player.name(), leak.clone())).unzip();
        let locks = solver.locks().iter().map(ToString::to_string).collect();
        Self {
            status: solver.status(),
            betting: solver.spot().describe_betting(),
            locks,
            frozen,
            leak,
        }
    }
}

/// [`NextCards`] and the [`Status`] of its solve, ready to serialise. OOP acts after each card.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct NextCardsReport {
    /// The mean over the cards.
    ev: [f64; 2],
    equity: [f64; 2],
    #[serde(flatten)]
    solve: SolveSummary,
    board: String,
    pot: Chips,
    stacks: [Chips; 2],
    /// With the mean share of each.
    actions: Vec<ActionShare>,
    cards: IndexMap<String, CardFigures>,
    /// Before the card.
    ranges: [Range; 2],
}

impl NextCardsReport {
    /// The report of an overview that this solver gave.
    pub fn new(solver: &Solver, next: NextCards) -> Self {
        let mut actions = ActionShare::all(&next.any_decision);
        actions.iter_mut().zip(&next.mean.shares).for_each(|(action, &share)| action.share = share);
        let NextCards { pot, stacks, ranges, mean: CardFigures { ev, equity, .. }, .. } = next;
        let (solve, board, cards) =
            (SolveSummary::new(solver), run_together(&next.board), map(next.cards));
        Self { ev, equity, solve, board, pot, stacks, actions, cards, ranges }
    }
}

/// An action, and how often it is taken.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(feature = "files", derive(serde::Deserialize))]
#[cfg_attr(test, derive(ts_rs::TS), ts(optional_fields))]
#[non_exhaustive]
pub struct ActionShare {
    /// Its kind, such as "bet".
    pub action: String,
    /// The player's total on this street, after a bet or raise.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub to: Option<Chips>,
    /// How often it is taken.
    pub share: f64,
    /// The size of a bet or raise, as a share of the pot.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub pot_share: Option<f64>,
    /// Whether it is a bet or raise of the whole stack.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    #[cfg_attr(test, ts(as = "Option<bool>"))]
    pub all_in: bool,
    /// The action in words, such as "bet 73 (33%)".
    pub label: String,
}

impl ActionShare {
    pub(crate) fn all(decision: &Decision) -> Vec<Self> {
        let describe = |(at, &action): (usize, &Action)| Self {
            action: action.name().into(),
            to: action.amount(),
            share: decision.shares[at],
            pot_share: decision.pot_shares[at],
            all_in: decision.all_in == Some(action),
            label: decision.label(action),
        };
        decision.actions.iter().enumerate().map(describe).collect()
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "GroupStrategy"))]
struct Group {
    weight: f64,
    /// How often each of the actions is taken.
    strategy: Vec<f64>,
}

impl PostflopReport {
    /// The report of the decision at the end of a line: [`Solver::decision_with`], or else
    /// [`Solver::decision_as_solved`], with any one `hand`.
    pub fn of(
        solver: &Solver,
        line: &Line,
        hand: Option<CardSet>,
        as_solved: bool,
        progress: Progress<'_>,
    ) -> Result<Self, Error> {
        Ok(Self::new(solver, &solver.decision_for(line, hand, as_solved, progress)?))
    }

    /// The report of one decision of a solver.
    pub fn new(solver: &Solver, decision: &Decision) -> Self {
        Self {
            hand: decision.hand.clone(),
            ev: decision.ev,
            equity: decision.equity,
            solve: SolveSummary::new(solver),
            board: run_together(&decision.cards),
            pot: decision.pot,
            stacks: decision.stacks,
            probability: decision.probability,
            decision_exploitability: decision.exploitability,
            solved_again: decision.is_solved_again,
            locked: decision.is_locked,
            to_act: decision.to_act.name(),
            actions: ActionShare::all(decision),
            combos: decision.combos.clone(),
            made: named(decision.by_made_class()),
            draws: named(decision.by_draw()),
            grid: named(decision.by_hand()),
            ranges: Player::ALL.map(|player| decision.range(player)),
        }
    }
}

fn named<Class: ToString>(groups: Vec<GroupStrategy<Class>>) -> IndexMap<String, Group> {
    map(groups
        .into_iter()
        .map(|GroupStrategy { class, weight, strategy }| (class, Group { weight, strategy })))
}

/// How far a solve has come, ready to serialise.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "SolveStatus"))]
pub struct StatusReport {
    #[serde(flatten)]
    status: Status,
    /// The size of the numbers in which rivers are stored.
    #[cfg_attr(test, ts(type = "16 | 32"))]
    bits: u8,
    /// Whether the last solve stopped before it met its target.
    short_of_target: bool,
    /// With a frozen player, what their locks are worth to the other.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(optional))]
    leak: Option<Leak>,
}

impl StatusReport {
    /// The report of a solver as it stands.
    pub fn new(solver: &Solver) -> Self {
        let bits = if solver.is_16_bit() { 16 } else { 32 };
        let leak = solver.leak().map(|it| it.1.clone());
        Self { status: solver.status(), bits, short_of_target: solver.is_short_of_target(), leak }
    }
}

/// What can follow a line of play, ready to serialise. Each of the steps extends the line.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "Next"))]
pub struct NextReport {
    #[cfg_attr(test, ts(type = r#""decision" | "card" | "fold" | "showdown""#))]
    kind: &'static str,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[cfg_attr(test, ts(type = r#""oop" | "ip""#, optional))]
    to_act: Option<&'static str>,
    steps: Vec<String>,
}

impl NextReport {
    /// The report of what [`Solver::next`] gives.
    pub fn new(next: &Next) -> Self {
        let (kind, to_act, steps) = match next {
            Next::Decision(player, actions) => {
                ("decision", Some(player.name()), actions.iter().map(ToString::to_string).collect())
            }
            Next::Card(cards) => ("card", None, cards.iter().map(|it| it.to_string()).collect()),
            Next::Fold => ("fold", None, Vec::new()),
            Next::Showdown => ("showdown", None, Vec::new()),
        };
        Self { kind, to_act, steps }
    }
}

//! Turns each action's EV into a loss and a grade.

use std::fmt;

use crate::betting::Action;

/// An action that a hand takes this often is one that the solution mixes in, and loses nothing.
const MIXED: f64 = 0.05;

/// A hand that gets to a decision less often than this has no strategy to trust there, so its best action is taken for one.
const UNREACHED: f64 = 0.02;

/// A loss has a grade if it is under this share of the pot, or under this many big blinds.
const GRADES: [(Grade, f64, f64); 3] =
    [(Grade::Good, 0.005, 0.0), (Grade::Inaccuracy, 0.05, 0.25), (Grade::Mistake, 0.25, 2.0)];

/// How good an action is. It prints in lower case.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
pub enum Grade {
    /// The solution's most frequent action for the hand.
    Best,
    /// Another whose loss is within the error, or under 0.5% of the pot.
    Good,
    /// A loss under 5% of the pot, or under 0.25 big blinds.
    Inaccuracy,
    /// A loss under 25% of the pot, or under 2 big blinds.
    Mistake,
    /// A greater loss.
    Blunder,
}

impl Grade {
    /// All of them, the best first.
    pub const ALL: [Self; 5] =
        [Self::Best, Self::Good, Self::Inaccuracy, Self::Mistake, Self::Blunder];
}

impl fmt::Display for Grade {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["best", "good", "inaccuracy", "mistake", "blunder"][*self as usize])
    }
}

/// One of a decision's actions, for the cards held.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
#[non_exhaustive]
pub struct Choice {
    /// Its size is in big blinds, at the table that was solved.
    pub action: Action,
    /// How often the solution takes it.
    pub share: f64,
    /// In big blinds from here on, with the best play afterwards. A fold is worth 0, and for prizes so is a check.
    pub ev: f64,
}

/// What the solver makes of a decision. Amounts are in big blinds.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Deserialize, serde::Serialize))]
#[non_exhaustive]
pub struct Verdict {
    /// Fold or check, any call, and then the sizes in rising order.
    pub options: Vec<Choice>,
    /// The place among them of the one that the player took.
    pub taken: usize,
    /// The best EV less that one's. It is 0 for an action that the solution mixes in.
    pub loss: f64,
    /// A loss up to this may be only the solver's own error.
    pub error: f64,
    /// How good the action is.
    pub grade: Grade,
    /// Whether the EVs are prize equities, counted in what a big blind is worth on average.
    pub is_for_prizes: bool,
}

/// What a solver says of one hand at one decision.
pub(super) struct Solved<'a> {
    pub actions: &'a [Action],
    pub strategy: &'a [f64],
    pub evs: &'a [f64],
    /// How often the hand takes the actions that lead here.
    pub reach: f64,
    /// What a big blind is worth, if the EVs are prize equities.
    pub prize_unit: Option<f64>,
}

impl Solved<'_> {
    /// `error` and `pot` are in big blinds.
    pub fn verdict(&self, taken: Action, error: f64, pot: f64) -> Result<Verdict, String> {
        let in_blinds = |ev: f64| self.prize_unit.map_or(ev, |unit| (ev - self.evs[0]) / unit);
        let best = self.evs.iter().copied().fold(f64::MIN, f64::max);
        let first_best = self.evs.iter().position(|&it| it == best);
        let option = |(at, &action): (usize, &Action)| Choice {
            action,
            share: if self.reach < UNREACHED {
                f64::from(first_best == Some(at))
            } else {
                self.strategy[at]
            },
            ev: in_blinds(self.evs[at]),
        };
        let (mut options, best) =
            (Vec::from_iter(self.actions.iter().enumerate().map(option)), in_blinds(best));
        if taken == Action::Fold && self.actions[0] != Action::Fold && self.prize_unit.is_none() {
            options.insert(0, Choice { action: taken, share: 0.0, ev: 0.0 });
        }
        let is_finite = options.iter().all(|it| it.ev.is_finite());
        let taken = options
            .iter()
            .position(|it| is_finite && it.action == taken)
            .ok_or("the solver has no EV for that action")?;
        // At an equilibrium the actions that are mixed have one EV, so their spread is this hand's own error.
        let mixed = options.iter().filter(|it| it.share >= MIXED);
        let error = error + mixed.map(|it| best - it.ev).fold(0.0, f64::max);
        let Choice { share, ev, .. } = options[taken];
        let loss = if share >= MIXED { 0.0 } else { (best - ev).max(0.0) };
        let by_loss = GRADES
            .into_iter()
            .find(|&(_, of_pot, blinds)| loss <= error || loss < blinds.max(of_pot * pot));
        let is_best = options.iter().all(|it| it.share <= share);
        let grade = if is_best { Grade::Best } else { by_loss.map_or(Grade::Blunder, |it| it.0) };
        Ok(Verdict { options, taken, loss, error, grade, is_for_prizes: self.prize_unit.is_some() })
    }
}

#[test]
fn a_grade_goes_by_the_pot_the_blinds_and_the_error() {
    let grade = |call: [f64; 2], error, pot| {
        let (actions, strategy) = (&[Action::Fold, Action::Call], &[1.0 - call[0], call[0]]);
        let solved =
            Solved { actions, strategy, evs: &[0.0, call[1]], reach: 1.0, prize_unit: None };
        solved.verdict(Action::Fold, error, pot).unwrap().grade
    };
    assert_eq!(grade([0.4, 0.3], 0.0, 4.0), Grade::Best);
    assert_eq!(grade([0.9, 0.3], 0.0, 4.0), Grade::Good);
    assert_eq!(grade([1.0, 0.3], 0.3, 4.0), Grade::Good);
    assert_eq!(grade([1.0, 0.3], 0.0, 100.0), Grade::Good);
    assert_eq!(grade([1.0, 0.24], 0.1, 4.0), Grade::Inaccuracy);
    assert_eq!(grade([1.0, 1.9], 0.1, 4.0), Grade::Mistake);
    assert_eq!(grade([1.0, 4.9], 0.1, 20.0), Grade::Mistake);
    assert_eq!(grade([1.0, 2.1], 0.1, 4.0), Grade::Blunder);
}

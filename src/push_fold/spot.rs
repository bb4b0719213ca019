//! The question: a table, its forced bets and what it plays for.

use super::{Lock, SEATS, Solution, solver};
use crate::CardSet;
use crate::betting::{Action, Chips, Limit, Setup, Street, Table};
use crate::error::{Error, ensure};
use crate::progress::{Progress, UNWATCHED};
use crate::text::joined;
use crate::tournament::Tournament;
use crate::tree::{Line, Size, Tree, actions_with, seat_names};

const MIN_STACK: f64 = 0.001;
pub(super) const MAX_STACK: f64 = 1000.0;

/// A table of push or fold. Amounts are in big blinds. Make one with [`Spot::new`], and then set any
/// other fields.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spot {
    /// Before posting, from the first to act to the big blind.
    pub stacks: Vec<f64>,
    /// What each player posts, before the blinds.
    pub ante: f64,
    /// What the big blind posts for the table, after the blind.
    pub big_blind_ante: f64,
    /// Without one, play is for chips.
    pub tournament: Option<Tournament>,
    /// Fixed strategies. Where two cover one hand at one decision, the later counts.
    pub locks: Vec<Lock>,
    /// The solve ends when no seat can gain this much. It starts as 0.005. In a tournament a big blind
    /// counts as its share of what the table still plays for, or as 1% of the pool if that is less.
    pub target: f64,
}

impl Spot {
    /// A table that plays for chips, with no antes or locks.
    pub fn new(stacks: impl IntoIterator<Item = f64>) -> Self {
        let (stacks, locks) = (stacks.into_iter().collect(), Vec::new());
        Self { stacks, ante: 0.0, big_blind_ante: 0.0, tournament: None, locks, target: 0.005 }
    }

    /// Finds every seat's strategy. It works on the current `rayon` pool, whose size changes nothing.
    pub fn solve(&self) -> Result<Solution, Error> {
        self.solve_with(UNWATCHED)
    }

    /// As [`solve`](Self::solve). If the callback stops it, the result has the strategies so far, or
    /// is an error if there are none.
    pub fn solve_with(&self, progress: Progress<'_>) -> Result<Solution, Error> {
        solver::solve(self, progress)
    }

    /// The seat that acts after a line such as `fold, all in`. This is quick, so it can check a line
    /// before the solve.
    pub fn to_act(&self, line: &Line) -> Result<usize, Error> {
        Ok(self.tree()?.decision(line, CardSet::EMPTY)?.1)
    }

    /// Each seat's position, such as `BTN`.
    pub fn names(&self) -> Vec<String> {
        seat_names(self.stacks.len())
    }

    /// The table in words, such as `Stacks 8,15,6, ante 0.125, for chips`.
    pub fn describe(&self) -> String {
        let mut parts = vec![format!("Stacks {}", joined(&self.stacks, ","))];
        for (name, ante) in [("ante", self.ante), ("big-blind ante", self.big_blind_ante)] {
            parts.extend((ante > 0.0).then(|| format!("{name} {ante}")));
        }
        parts.push(
            self.tournament
                .as_ref()
                .map_or("for chips".into(), |it| it.describe(self.stacks.len())),
        );
        parts.join(", ")
    }

    /// Checks all but the tournament and the locks. Each decision's actions are a fold and an all-in.
    pub(super) fn tree(&self) -> Result<Tree, Error> {
        let seats = self.stacks.len();
        ensure!((2..=SEATS).contains(&seats), Value "stacks", "a table has from 2 to {SEATS} stacks, not {seats}");
        for (name, stack) in self.names().into_iter().zip(&self.stacks) {
            ensure!((MIN_STACK..=MAX_STACK).contains(stack), Value "stacks", "{name}'s stack is {stack}: a stack is in big blinds, from {MIN_STACK} to {MAX_STACK}");
        }
        let deepest = self.tournament.iter().flat_map(|it| &it.others).copied().fold(0.0, f64::max);
        ensure!(deepest <= MAX_STACK, Value "others", "another stack is {deepest}: here --others is in big blinds, up to {MAX_STACK}");
        check_ante(self.ante, "ante")?;
        check_ante(self.big_blind_ante, "big_blind_ante")?;
        ensure!(self.ante == 0.0 || self.big_blind_ante == 0.0, Value "big_blind_ante", "give --ante or --big-blind-ante, not both");
        ensure!(self.target > 0.0, Value "target", "the target is a number of big blinds above 0");

        let chips = |amount: f64| Chips::from_f64(amount.min(MAX_STACK)).unwrap_or_default();
        let (mut blinds, mut antes) = (vec![Chips::ZERO; seats], vec![chips(self.ante); seats]);
        blinds[seats - 2..].copy_from_slice(&[0.5, 1.0].map(chips));
        let after_blind = (chips(self.stacks[seats - 1]) - chips(1.0)).max(Chips::ZERO);
        antes[seats - 1] += chips(self.big_blind_ante).min(after_blind);
        // Heads-up, the engine gives the first of each list to the second seat.
        if seats == 2 {
            blinds.reverse();
            antes.reverse();
        }
        let stacks = self.stacks.iter().copied().map(chips);
        let setup = Setup::new(stacks, Limit::NoLimit { min_bet: 1.into() });
        let start = Table::new(&setup.blinds(blinds).antes(antes).ante_trimming(true))?;
        Tree::new(start, Street::Preflop, self.names(), &|table, _| {
            let all_in = actions_with(table, &[Size::AllIn], 0.0).pop();
            [Action::Fold].into_iter().chain(all_in).collect()
        })
    }
}

pub(super) fn check_ante(ante: f64, field: &str) -> Result<(), Error> {
    let error = || crate::error::error!(Value, "the ante is a number of big blinds from 0 up");
    (0.0..f64::INFINITY).contains(&ante).then_some(()).ok_or_else(|| error().on(field))
}

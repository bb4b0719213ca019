//! The question: a table, what it plays for, and the betting that it may do.

use std::{fmt, str::FromStr};

use super::actions::{MAX_ENTRANTS, Turn};
use super::sizes::{MAX_SIZES, Scope};
use super::{Line, Lock, SMALL_BLIND, Seating, Sizes, Solution, solver};
use crate::CardSet;
use crate::betting::Street;
use crate::error::{Error, ensure, error, quoted};
use crate::progress::{Progress, UNWATCHED};
use crate::tournament::Tournament;
use crate::tree::{Size, Tree, find_seat, seat_names};

/// The flop model is fitted up to this many big blinds.
pub(crate) const MAX_EFFECTIVE_STACK: f64 = 300.0;

/// A table before the flop. Amounts are in big blinds. Make one with [`Spot::new`], and then set any
/// other fields.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Spot {
    /// Before posting, from the seat after the big blind round to the big blind.
    pub stacks: Vec<f64>,
    /// It starts as 0.5.
    pub small_blind: f64,
    /// What each player posts, before the blinds.
    pub ante: f64,
    /// What the big blind posts for the table, after the blind.
    pub big_blind_ante: f64,
    /// What the first seat posts blind, to act last.
    pub straddle: f64,
    /// The share that the house takes of a pot that has a flop, from 0 to 1.
    pub rake: f64,
    /// The most that the house takes.
    pub rake_cap: Option<f64>,
    /// Without one, play is for chips.
    pub tournament: Option<Tournament>,
    /// The sizes of the first raise. Where no list applies, they are the usual ones for the stack and position.
    pub opens: Vec<Sizes>,
    /// Those of the second.
    pub three_bets: Vec<Sizes>,
    /// Those of the third.
    pub four_bets: Vec<Sizes>,
    /// Who may call the big blind.
    pub limps: Limps,
    /// Whether each player only folds or goes all in, whatever the sizes and `limps`.
    pub is_all_in_only: bool,
    /// Fixed strategies. Where two cover one hand at one decision, the later counts.
    pub locks: Vec<Lock>,
    /// The solve ends when no seat can gain this much within the model. It starts as 0.002. In a tournament a
    /// big blind counts as its share of what the table still plays for, or as 1% of the pool if that is less.
    pub target: f64,
}

/// Who may limp.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Limps {
    /// Nobody: `none`.
    None,
    /// The small blind, and with a straddle the big blind too: `sb`.
    #[default]
    SmallBlind,
    /// Everybody: `all`.
    All,
}

impl fmt::Display for Limps {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["none", "sb", "all"][*self as usize])
    }
}

impl FromStr for Limps {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let all = [Self::None, Self::SmallBlind, Self::All];
        let named = all.into_iter().find(|it| it.to_string().eq_ignore_ascii_case(text.trim()));
        named.ok_or(error!(
            Value,
            "{} does not say who may limp: write none, sb or all",
            quoted(text)
        ))
    }
}

impl Spot {
    /// A table that plays for chips with the usual sizes, and has no antes, rake or locks.
    pub fn new(stacks: impl IntoIterator<Item = f64>) -> Self {
        Self {
            stacks: stacks.into_iter().collect(),
            small_blind: SMALL_BLIND,
            ante: 0.0,
            big_blind_ante: 0.0,
            straddle: 0.0,
            rake: 0.0,
            rake_cap: None,
            tournament: None,
            opens: Vec::new(),
            three_bets: Vec::new(),
            four_bets: Vec::new(),
            limps: Limps::default(),
            is_all_in_only: false,
            locks: Vec::new(),
            target: 0.002,
        }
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

    /// Checks a line, and perhaps that someone acts after it. This is quick, so it can come before the solve.
    pub fn check_line(&self, line: &Line, ends_at_decision: bool) -> Result<(), Error> {
        match ends_at_decision {
            true => self.tree()?.decision(line, CardSet::EMPTY).map(drop),
            false => self.tree()?.follow(line, CardSet::EMPTY).map(drop),
        }
    }

    /// Each seat's position, such as `BTN`.
    pub fn names(&self) -> Vec<String> {
        seat_names(self.stacks.len())
    }

    /// The seat that has a position such as `BTN`.
    pub fn seat(&self, name: &str) -> Result<usize, Error> {
        find_seat(&self.names(), name)
    }

    /// The table in words, such as `Stacks 100,100, for chips; rake 5%, at most 1.5; open 2.5bb`.
    pub fn describe(&self) -> String {
        let mut parts = vec![self.seating().describe()];
        if self.rake > 0.0 {
            let cap = self.rake_cap.map(|cap| format!(", at most {cap}")).unwrap_or_default();
            parts.push(format!("rake {}%{cap}", (100.0 * self.rake) as f32));
        }
        for (name, (_, lists)) in ["open", "3-bet", "4-bet"].into_iter().zip(self.size_lists()) {
            parts.extend(lists.iter().map(|list| format!("{name} {list}")));
        }
        parts.extend((self.limps != Limps::default()).then(|| format!("limps {}", self.limps)));
        parts.extend(self.is_all_in_only.then(|| "all in or fold".into()));
        parts.join("; ")
    }

    pub(crate) fn seating(&self) -> Seating<'_> {
        let Self { small_blind, ante, big_blind_ante, straddle, .. } = *self;
        let (stacks, tournament) = (&self.stacks[..], self.tournament.as_ref());
        Seating { stacks, small_blind, ante, big_blind_ante, straddle, tournament }
    }

    /// The lists for each raise, with the name of their option.
    pub(super) fn size_lists(&self) -> [(&'static str, &[Sizes]); 3] {
        [("open", &self.opens), ("three_bet", &self.three_bets), ("four_bet", &self.four_bets)]
    }

    /// Checks all but the seating, the tournament and the locks.
    pub(super) fn check(&self) -> Result<(), Error> {
        let deep = self.stacks.iter().filter(|&&stack| stack > MAX_EFFECTIVE_STACK).count();
        ensure!(deep < 2, Value "stacks", "{deep} stacks are over {MAX_EFFECTIVE_STACK} big blinds, where the model of a flop ends: only the deepest may be");
        ensure!((0.0..=1.0).contains(&self.rake), Value "rake", "the rake is from 0% to 100%");
        ensure!(self.rake == 0.0 || self.tournament.is_none(), Value "rake", "a tournament's pots have no rake: give --rake or --prizes, not both");
        ensure!(self.rake_cap.is_none_or(|cap| (0.0..f64::INFINITY).contains(&cap)), Value "rake_cap", "the rake's cap is a number from 0 up");
        ensure!(self.target > 0.0, Value "target", "the target is a number of big blinds above 0");
        let mut least = self.straddle.max(1.0);
        for (at, (field, lists)) in self.size_lists().into_iter().enumerate() {
            least += self.straddle.max(1.0);
            for list in lists {
                let refusal = |why: String| Err(error!(Value, "{list} {why}").about(field));
                let is_small = |size: &Size| match size {
                    Size::Chips(total) => total.to_f64() < least,
                    Size::Times(factor) => factor.to_f64() < if at == 0 { 2.0 } else { 1.5 },
                    _ => false,
                };
                if let Scope::Seat(name) = list.scope {
                    self.seat(name).map_err(|it| it.about(field))?;
                }
                let sizes: usize =
                    lists.iter().filter(|it| it.scope == list.scope).map(|it| it.sizes.len()).sum();
                if sizes > MAX_SIZES {
                    return refusal(format!("makes over {MAX_SIZES} sizes for one seat"));
                } else if list.has_bare_number && at > 0 {
                    let advice = "write a multiple as 3x, or big blinds as 9bb";
                    return Err(error!(
                        Value,
                        "a number alone could mean either of two sizes: {advice}"
                    )
                    .about(field));
                } else if list.sizes.iter().any(is_small) {
                    return refusal("has a size below the smallest legal raise".into());
                }
            }
        }
        Ok(())
    }

    pub(super) fn tree(&self) -> Result<Tree, Error> {
        let (start, names) = (self.seating().table()?, &self.names());
        self.check()?;
        if self.is_all_in_only {
            return self.seating().push_or_fold();
        }
        Tree::new(start, Street::Preflop, names.clone(), &|table, steps| {
            Turn { spot: self, names, table, steps, most_entrants: MAX_ENTRANTS }.actions()
        })
    }
}

//! A table before anyone acts: its stacks, its forced bets and what it plays for.

use crate::betting::{Action, Chips, Limit, Setup, Street, Table};
use crate::error::{Error, ensure, error};
use crate::text::joined;
use crate::tournament::Tournament;
use crate::tree::{Payoff, Rake, Size, Tree, actions_with, seat_names};

pub(crate) const SEATS: usize = 9;
pub(crate) const SMALL_BLIND: f64 = 0.5;
const MIN_STACK: f64 = 0.001;
pub(crate) const MAX_STACK: f64 = 1000.0;

/// The fields that a [`Spot`](super::Spot) shares with that of push or fold.
pub(crate) struct Seating<'a> {
    pub stacks: &'a [f64],
    pub small_blind: f64,
    pub ante: f64,
    pub big_blind_ante: f64,
    pub straddle: f64,
    pub tournament: Option<&'a Tournament>,
}

impl Seating<'_> {
    /// Checks all but the tournament, and posts the antes and blinds.
    pub fn table(&self) -> Result<Table, Error> {
        let seats = self.stacks.len();
        ensure!((2..=SEATS).contains(&seats), Value "stacks", "a table has from 2 to {SEATS} stacks, not {seats}");
        for (name, stack) in seat_names(seats).into_iter().zip(self.stacks) {
            ensure!((MIN_STACK..=MAX_STACK).contains(stack), Value "stacks", "{name}'s stack is {stack}: a stack is in big blinds, from {MIN_STACK} to {MAX_STACK}");
        }
        let deepest = self.tournament.iter().flat_map(|it| &it.others).copied().fold(0.0, f64::max);
        ensure!(deepest <= MAX_STACK, Value "others", "another stack is {deepest}: here --others is in big blinds, up to {MAX_STACK}");
        ensure!((MIN_STACK..=1.0).contains(&self.small_blind), Value "small_blind", "the small blind is above 0, and at most 1 big blind");
        check_ante(self.ante, "ante")?;
        check_ante(self.big_blind_ante, "big_blind_ante")?;
        ensure!(self.ante == 0.0 || self.big_blind_ante == 0.0, Value "big_blind_ante", "give --ante or --big-blind-ante, not both");
        if self.straddle != 0.0 {
            ensure!(seats > 2, Value "straddle", "a straddle needs three players or more");
            ensure!((2.0..=self.stacks[0]).contains(&self.straddle), Value "straddle", "a straddle is from 2 big blinds up to the first seat's stack");
        }

        let chips = |amount: f64| Chips::from_f64(amount.min(MAX_STACK)).unwrap_or_default();
        let (mut blinds, mut antes) = (vec![Chips::ZERO; seats], vec![chips(self.ante); seats]);
        blinds[0] = chips(self.straddle);
        blinds[seats - 2..].copy_from_slice(&[self.small_blind, 1.0].map(chips));
        let after_blind = (chips(self.stacks[seats - 1]) - chips(1.0)).max(Chips::ZERO);
        antes[seats - 1] += chips(self.big_blind_ante).min(after_blind);
        // Heads-up, the engine gives the first of each list to the second seat.
        if seats == 2 {
            blinds.reverse();
            antes.reverse();
        }
        let stacks = self.stacks.iter().copied().map(chips);
        let setup = Setup::new(stacks, Limit::NoLimit { min_bet: 1.into() });
        Ok(Table::new(&setup.blinds(blinds).antes(antes).ante_trimming(true))?)
    }

    /// The tree in which each decision's actions are a fold and an all-in.
    pub fn push_or_fold(&self) -> Result<Tree, Error> {
        let (start, names) = (self.table()?, seat_names(self.stacks.len()));
        let mut tree = Tree::new(start, Street::Preflop, names, &|table, _| {
            let all_in = actions_with(table, &[Size::AllIn], 0.0).pop();
            [Action::Fold].into_iter().chain(all_in).collect()
        })?;
        tree.is_push_or_fold = true;
        Ok(tree)
    }

    /// What a big blind counts for in a target, and what the stacks are worth, rake aside.
    pub fn payoff(&self) -> Result<(f64, Box<dyn Payoff>), Error> {
        let Some(tournament) = self.tournament else { return Ok((1.0, Box::new(Rake::default()))) };
        let prizes = tournament.payoff(self.stacks)?;
        let per_chip = prizes.at_stake() / self.stacks.iter().sum::<f64>();
        ensure!(prizes.at_stake() > 100.0 * prizes.precision(), Value "prizes", "chips are worth nothing: every player gets the same prize");
        Ok((per_chip.min(prizes.pool / 100.0), Box::new(prizes)))
    }

    /// The table in words, such as `Stacks 8,15,6, ante 0.125, for chips`.
    pub fn describe(&self) -> String {
        let mut parts = vec![format!("Stacks {}", joined(self.stacks, ","))];
        parts.extend(
            (self.small_blind != SMALL_BLIND).then(|| format!("small blind {}", self.small_blind)),
        );
        let forced = [self.ante, self.big_blind_ante, self.straddle];
        for (name, amount) in ["ante", "big-blind ante", "straddle"].into_iter().zip(forced) {
            parts.extend((amount > 0.0).then(|| format!("{name} {amount}")));
        }
        parts.push(self.tournament.map_or("for chips".into(), |it| it.describe(self.stacks.len())));
        parts.join(", ")
    }
}

pub(crate) fn check_ante(ante: f64, field: &str) -> Result<(), Error> {
    let error = || error!(Value, "the ante is a number of big blinds from 0 up");
    (0.0..f64::INFINITY).contains(&ante).then_some(()).ok_or_else(|| error().on(field))
}

/// Whether a seat acts after another on the flop. Heads-up, the small blind has the button.
pub(crate) fn has_position(seats: usize, seat: usize, other: usize) -> bool {
    let turn = |seat: usize| if seats == 2 { 1 - seat } else { (seat + 2) % seats };
    turn(seat) > turn(other)
}

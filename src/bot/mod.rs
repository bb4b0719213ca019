//! Plays a real hand from a solution: [`postflop::Solver::act`] and [`preflop::Solution::act`].
//!
//! A real hand has other suits, other chips and other bets than the tree. The suits are renamed, bets are compared as
//! shares of the pot, and one that the tree lacks is [translated](pseudo_harmonic) or, if asked, solved.
//!
//! ```
//! use riverrank::betting::{Action, Limit, Setup};
//! use riverrank::{Game, bot, history::DealtHand, preflop};
//!
//! let solution = preflop::Spot::new([20.0; 2]).solve()?;
//! let setup = Setup::new([2000; 2], Limit::NoLimit { min_bet: 100.into() }).blinds([50, 100]);
//! let mut hand = DealtHand::new(Game::Holdem, &setup, 7)?;
//! hand.act(Action::RaiseTo(285.into()))?;
//! let mix = solution.act(hand.turn().unwrap())?;
//! hand.act(mix.sample(1))?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! [`postflop::Solver::act`]: crate::postflop::Solver::act
//! [`preflop::Solution::act`]: crate::preflop::Solution::act

mod postflop;
mod preflop;
mod translate;

use crate::betting::{Action, Limit, Next, Table};
use crate::error::{Error, ensure};
use crate::history::{ActionKind, View};
use crate::rng::Rng;
use crate::{CardSet, Game};
pub use translate::pseudo_harmonic;

/// A solution serves stacks, beside the pot or the big blind, that are within this factor of its own.
const MAX_STACK_FACTOR: f64 = 1.5;

/// What a line counts for if the player's own hand never takes it.
const NEVER: f64 = 1e-9;

/// A smaller share is only what is left of a solve's early play.
const LEAST_SHARE: f64 = 1e-3;

/// A mixed strategy for one decision.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Mix {
    /// Legal actions, each with its share: check, or fold and call, and then the sizes in rising order. None has a share
    /// under 0.1%, and they add up to 1.
    pub actions: Vec<(Action, f64)>,
}

impl Mix {
    /// One of the actions, drawn by its share. Give each decision a seed of its own.
    pub fn sample(&self, seed: u64) -> Action {
        let mut left = Rng::new(seed, 0).share();
        let drawn = self.actions.iter().find(|it| {
            left -= it.1;
            left < 0.0
        });
        drawn.or(self.actions.last()).map_or(Action::CheckOrCall, |it| it.0)
    }

    fn of(shares: impl IntoIterator<Item = (Action, f64)>) -> Self {
        let mut actions: Vec<(Action, f64)> = Vec::new();
        for (action, share) in shares {
            match actions.iter_mut().find(|it| it.0 == action) {
                Some(known) => known.1 += share,
                None => actions.push((action, share)),
            }
        }
        let total = |actions: &[(Action, f64)]| actions.iter().map(|it| it.1).sum::<f64>();
        let least = LEAST_SHARE * total(&actions);
        actions.retain(|it| it.1 >= least);
        let total = total(&actions);
        actions.iter_mut().for_each(|it| it.1 /= total);
        actions.sort_by_key(|it| (it.0.amount(), it.0 != Action::Fold));
        Self { actions }
    }
}

/// An action of the real hand, and the table just before it.
struct Move {
    table: Table,
    seat: usize,
    action: Action,
}

/// The actions that a view shows, if it is of a no-limit hand of this game.
fn moves(view: View<'_>, game: Game) -> Result<Vec<Move>, Error> {
    ensure!(view.game() == game, Value "view", "this hand is of {}, and the solution is for {game}", view.game());
    ensure!(matches!(view.setup().limit(), Limit::NoLimit { .. }), Value "view", "this hand is {}, and the solution is for no-limit", view.setup().limit().kind().name());
    ensure!(view.table().stacks().iter().all(Option::is_some), Value "view", "this hand has a stack that is not known");
    let (mut table, mut moves) = (Table::new(view.setup())?, Vec::new());
    for played in view.actions() {
        let ActionKind::Chosen(action) = played.kind else { continue };
        // A bomb pot's record has no actions before the flop.
        while table.street() < played.street {
            match table.awaits() {
                Next::Act(seat) => table.act(seat, Action::CheckOrCall)?,
                _ => drop(table.deal()?),
            }
        }
        if table.awaits() == Next::Act(played.seat) {
            moves.push(Move { table: table.clone(), seat: played.seat, action });
            table.act(played.seat, action)?;
        }
    }
    Ok(moves)
}

/// The cards of a player whose turn it is.
fn own_hand(view: View<'_>) -> Result<CardSet, Error> {
    ensure!(view.legal_actions().is_some(), Action "view", "it is not seat {}'s turn: {}", view.seat(), view.table().awaits());
    ensure!(view.hole().len() == 2, Cards "view", "seat {}'s cards are not known", view.seat());
    Ok(view.hole())
}

/// The larger of two amounts over the smaller.
fn factor(one: f64, other: f64) -> f64 {
    (one / other).max(other / one)
}

//! Sets up a solve, iterates, and states how far the strategies are from an equilibrium.

use std::fmt;
use std::ops::ControlFlow;
use std::sync::OnceLock;

use super::board::{Board, Rivers};
use super::locks::Locking;
use super::model::Model;
use super::spot::unblocked_weights;
use super::strategies::{Layout, Strategies, check_memory};
use super::subgame::Subgame;
use super::walk::walk;
use super::{Action, Leak, Line, Lock, Player, Run, Spot, Update};
use crate::cfr::{self, Solve};
use crate::tree::Kind;
use crate::{CardSet, Error};

/// The bracket is widened by this share of the pot and a stack. That is sixteen times the rounding of
/// one 32-bit float, in which reach probabilities and values are kept.
const ROUNDING: f64 = 1e-6;

/// For a target below this share of the pot, 16-bit storage is widened if the memory allows.
const FINEST_16_BIT_TARGET: f64 = 2e-4;

/// The working rows of a few threads. It is fixed, so that their real number changes no result.
const WORKING_MEMORY: u64 = 2_000_000;

/// A [`Spot`], and the strategies found for it so far. It works on the current `rayon` pool.
pub struct Solver {
    pub(super) model: Model,
    pub(super) whole: Subgame,
    pub(super) layout: Layout,
    pub(super) strategies: Strategies,
    pub(super) iterations: u32,
    /// The share of the pot that the last solve was asked for.
    pub(super) target: f64,
    /// The most bytes to use.
    pub(super) allowed: u64,
    /// Whether it was loaded from a file with its rivers, which it then saves too.
    pub(super) came_with_rivers: bool,
    /// Whether the equilibrium from which the locks start is still being solved.
    pub(super) awaits_equilibrium: bool,
    pub(super) leak: Option<Leak>,
    /// Measurements of the strategies as they stand.
    best_responses: OnceLock<([f64; 2], f64)>,
    evs: OnceLock<[f64; 2]>,
}

/// How good the strategies are. The figures are from the start of the spot, in chips or in prizes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[cfg_attr(all(test, feature = "serde"), derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Status {
    /// All that have been run, including those before a save.
    pub iterations: u32,
    /// What each player wins from the pot, less what they bet, or in a tournament their prize equity.
    #[cfg_attr(feature = "serde", serde(rename = "start_ev"))]
    pub ev: [f64; 2],
    /// The mean of what each player would gain by a best response. It is 0 at an equilibrium.
    pub exploitability: f64,
    /// The least and the most that OOP's EV can be at an equilibrium. With rake or prizes the game is
    /// not zero-sum, so there is no such bound.
    pub bracket: Option<[f64; 2]>,
    /// What the pot is worth, of which the target is a share.
    pub pot_worth: f64,
}

/// What comes at the end of a [`Line`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Next {
    /// This player takes one of these actions.
    Decision(Player, Vec<Action>),
    /// One of these cards is dealt.
    Card(CardSet),
    /// Nothing: a player has folded.
    Fold,
    /// Nobody acts again, as the river's betting is over or both players are all in.
    Showdown,
}

impl Solver {
    /// [`solve`](Self::solve) stops after this many iterations, since rounding or rake can keep a
    /// target out of reach.
    pub const MAX_ITERATIONS: u32 = 10_000;

    /// Builds the tree, with every action equally likely. If the solve would take more than `memory`
    /// bytes, this fails before it allocates them.
    pub fn new(spot: Spot, memory: u64) -> Result<Self, Error> {
        Ok(Self::unallocated(spot, true)?.allocated(memory)?.with_locks_installed())
    }

    /// A solver of the same spot with more locks. If they start from the equilibrium, and this has it, that is kept.
    pub fn with_locks(
        mut self,
        locks: impl IntoIterator<Item = Lock>,
        freeze: bool,
    ) -> Result<Self, Error> {
        let mut spot = self.spot().clone();
        let is_equilibrium =
            (spot.locks.is_empty() || self.awaits_equilibrium) && self.has_rivers();
        spot.locks.extend(locks);
        spot.freeze |= freeze;
        let new = Self::unallocated(spot, true)?;
        if !(is_equilibrium
            && new.awaits_equilibrium
            && new.model.root.has_symmetries_of(&self.model.root))
        {
            self.strategies = Strategies::default();
            return Ok(new.allocated(self.allowed)?.with_locks_installed());
        }
        let kept = Self { model: new.model, awaits_equilibrium: true, ..self };
        check_memory(kept.memory(), kept.model.bytes(), kept.allowed).map(|()| kept)
    }

    pub(super) fn with_locks_installed(mut self) -> Self {
        if !self.awaits_equilibrium {
            self.model.install_locks(&self.strategies);
        }
        self
    }

    /// The locks that the strategies obey. There are none while the equilibrium from which they start is being solved.
    pub fn locks(&self) -> &[Lock] {
        if self.awaits_equilibrium { &[] } else { &self.spot().locks }
    }

    /// With [`Spot::freeze`], once it is solved: the frozen player, and what their locks are worth to the other.
    pub fn leak(&self) -> Option<(Player, &Leak)> {
        self.model.locks.frozen.map(|seat| Player::ALL[seat]).zip(self.leak.as_ref())
    }

    /// Writes the locks over the equilibrium. With a frozen player that ends the solve, and otherwise it starts anew.
    pub(super) fn apply_locks(&mut self) {
        if let Some(frozen) = self.model.locks.frozen {
            self.leak =
                Some(Leak::exploit(self.board(), &self.whole, frozen, self.exploitability()));
        } else {
            walk(
                self.board(),
                self.whole.reach.clone(),
                &Locking(&self.model.locks, &self.model.spot),
            );
            self.model.install_locks(&self.strategies);
            // The first iteration forgets all regrets and averages.
            self.iterations = 0;
        }
        (self.awaits_equilibrium, self.best_responses, self.evs) = Default::default();
    }

    /// The [`memory`](Self::memory) that a spot would take with 32-bit storage, and with 16-bit.
    pub fn memory_needed(spot: Spot) -> Result<[u64; 2], Error> {
        let mut solver = Self::unallocated(spot, false)?;
        let wide = solver.memory();
        solver.layout.is_16_bit = true;
        Ok([wide, solver.memory()])
    }

    /// Checks a spot and a line. It gives the actions there, and the memory that a solve would take.
    #[cfg(feature = "files")]
    pub(crate) fn preview(spot: Spot, line: &Line) -> Result<(Vec<Action>, u64), Error> {
        let solver = Self::unallocated(spot, true)?;
        Ok((solver.actions(line).map_err(|it| it.about("after"))?, solver.memory()))
    }

    pub(super) fn unallocated(spot: Spot, is_16_bit: bool) -> Result<Self, Error> {
        let model = Model::new(spot)?;
        let whole = Subgame::new(
            &model.root,
            0,
            model.pot_worth(0, model.tree.start.pot().to_f64()),
            &model.ranges,
        );
        let layout = Layout::new(&model.tree, 0, is_16_bit);
        let (strategies, iterations, target, allowed, best_responses, evs) = Default::default();
        Ok(Self {
            awaits_equilibrium: model.spot.needs_equilibrium(),
            leak: None,
            model,
            whole,
            layout,
            strategies,
            iterations,
            target,
            allowed,
            came_with_rivers: false,
            best_responses,
            evs,
        })
    }

    pub(super) fn allocated(self, allowed: u64) -> Result<Self, Error> {
        check_memory(self.memory(), self.memory(), allowed)?;
        Ok(Self { strategies: self.layout.allocate(&self.model.root, None), allowed, ..self })
    }

    /// The bytes that the solve takes.
    pub fn memory(&self) -> u64 {
        self.model.bytes() + self.layout.bytes(&self.model.root) + WORKING_MEMORY
    }

    /// Whether the rivers are stored in 16-bit numbers. They are, until a target needs 32.
    pub fn is_16_bit(&self) -> bool {
        self.layout.is_16_bit
    }

    /// Changes to 32-bit storage, if that fits.
    fn widen(&mut self) {
        self.layout.is_16_bit = false;
        let needed = self.memory();
        self.layout.is_16_bit = check_memory(needed, needed / 2, self.allowed).is_err();
        for (dealt, strategies) in
            self.strategies.all().into_iter().filter(|_| !self.layout.is_16_bit)
        {
            for (storage, decisions) in
                strategies.storage().iter_mut().zip(&self.layout.decisions[dealt])
            {
                *storage = storage.copy(decisions, false);
            }
        }
    }

    /// The spot that is being solved.
    pub fn spot(&self) -> &Spot {
        &self.model.spot
    }

    /// The pot's chips, or in a tournament the mean of what winning it gains each player.
    pub fn pot_worth(&self) -> f64 {
        self.whole.pot
    }

    pub(super) fn board(&self) -> Board<'_> {
        let rivers = if self.has_rivers() { Rivers::Play } else { Rivers::Recall };
        let frozen = self.leak().map(|it| it.0 as usize);
        Board {
            model: &self.model,
            runout: &self.model.root,
            strategies: &self.strategies,
            rivers,
            frozen,
        }
    }

    /// Whether it has the strategies on rivers. One that was [saved](Self::save) without them solves each
    /// when it is asked for. To reach a finer target, it has to start again.
    pub fn has_rivers(&self) -> bool {
        !self.layout.lacks_rivers
    }

    /// An error unless the solve would fit in memory with its rivers.
    pub(crate) fn check_room_for_rivers(&self) -> Result<(), Error> {
        let bytes = Layout::new(&self.model.tree, 0, self.is_16_bit()).bytes(&self.model.root);
        check_memory(self.model.bytes() + bytes + WORKING_MEMORY, bytes, self.allowed)
    }

    pub(super) fn start_again(&mut self) {
        self.layout = Layout::new(&self.model.tree, 0, true);
        self.strategies = Strategies::default();
        self.strategies = self.layout.allocate(&self.model.root, None);
        (self.iterations, self.best_responses, self.evs) = Default::default();
        self.awaits_equilibrium = self.leak.take().is_some();
    }

    /// The actions at the end of a line. This is quick, so it can check a line before the solve.
    pub fn actions(&self, line: &Line) -> Result<Vec<Action>, Error> {
        Ok(self.model.tree.actions(self.model.decision(line)?.0.node))
    }

    /// The betting at the end of a line.
    #[cfg(feature = "std")]
    pub(crate) fn table(&self, line: &Line) -> Result<crate::betting::Table, Error> {
        Ok(self.model.follow(line)?.table)
    }

    /// Another spot, solved as far as this one.
    #[cfg(feature = "std")]
    pub(crate) fn solve_like(
        &self,
        spot: Spot,
        progress: crate::Progress<'_>,
    ) -> Result<Self, Error> {
        let (mut solver, mut flow) = (
            Self::new(spot, self.allowed.saturating_sub(self.memory()))?,
            ControlFlow::Continue(()),
        );
        solver.solve_with(self.subgame_target(), Self::MAX_ITERATIONS, |it| {
            flow = progress(it.done);
            flow
        });
        Ok(flow.continue_value().map(|()| solver).ok_or(crate::progress::Cancelled)?)
    }

    /// What can come at the end of a line, which need not be a decision.
    pub fn next(&self, line: &Line) -> Result<Next, Error> {
        let (path, tree) = (self.model.follow(line)?, &self.model.tree);
        Ok(match tree.nodes[path.node].kind {
            Kind::Decision { seat, .. } => {
                Next::Decision(Player::ALL[seat], tree.actions(path.node))
            }
            Kind::Chance if !path.table.is_betting_over() => {
                Next::Card(self.model.root.deck - line.cards().collect::<CardSet>())
            }
            Kind::Chance | Kind::Showdown => Next::Showdown,
            Kind::Fold => Next::Fold,
        })
    }

    /// Iterates until the exploitability is at most this share of the pot, such as 0.005, or for
    /// [`MAX_ITERATIONS`](Self::MAX_ITERATIONS) more. The status tells which.
    pub fn solve(&mut self, target: f64) -> Status {
        self.solve_with(target, Self::MAX_ITERATIONS, |_| ControlFlow::Continue(()))
    }

    /// As [`solve`](Self::solve), for at most this many more `iterations`. `watch` is called before
    /// each, and can stop the solve, which leaves the strategies so far.
    pub fn solve_with(
        &mut self,
        target: f64,
        iterations: u32,
        mut watch: impl FnMut(Update) -> ControlFlow<()>,
    ) -> Status {
        let mut run = Run::new(self, target, iterations);
        while run.step(self).continue_value().is_some_and(|it| watch(it).is_continue()) {}
        self.status()
    }

    pub(super) fn aim_at(&mut self, target: f64) {
        self.target = target;
        if self.is_16_bit() && self.has_rivers() && (0.0..FINEST_16_BIT_TARGET).contains(&target) {
            self.widen();
        }
    }

    /// Whether the exploitability is above the target of the last solve.
    pub fn is_short_of_target(&self) -> bool {
        self.awaits_equilibrium || self.exploitability_of_solve() > self.target * self.whole.pot
    }

    /// The figure that a target is for. With a frozen player it is the equilibrium's.
    pub(super) fn exploitability_of_solve(&self) -> f64 {
        self.leak.as_ref().map_or_else(|| self.exploitability(), |it| it.equilibrium_exploitability)
    }

    fn best_responses(&self) -> ([f64; 2], f64) {
        // The work is done outside the cell, which the pool's other jobs might wait for.
        let known = self.best_responses.get().copied();
        *self.best_responses.get_or_init({
            let found = known.unwrap_or_else(|| self.whole.best_responses(self.board()));
            move || found
        })
    }

    /// The EV of each of a player's combos at the start, which `examples/flop_model/` is fitted to.
    #[doc(hidden)]
    pub fn start_evs(&self, player: Player) -> Vec<(CardSet, f64)> {
        let (seat, ranges) = (player as usize, &self.model.ranges);
        let values = self.whole.values(self.board(), seat, cfr::Mode::Average, 0..1).swap_remove(0);
        let (index, faced) =
            (self.model.root.index(seat), unblocked_weights(&ranges[seat], &ranges[1 - seat]));
        let ev = |((combo, _), faced): ((CardSet, f64), f64)| {
            Some((combo, values[index.of(combo)?] / faced + self.model.offset(0, seat)))
        };
        ranges[seat].combos().zip(faced).filter_map(ev).collect()
    }

    /// Measures the strategies as they stand. The first call takes about as long as three iterations.
    pub fn status(&self) -> Status {
        let ev = self.evs.get().copied().unwrap_or_else(|| self.whole.evs(self.board()));
        let (ev, (best, exploitability)) = (*self.evs.get_or_init(|| ev), self.best_responses());
        let rounding = ROUNDING * (self.whole.pot + self.spot().effective_stack().to_f64());
        let [gain, loss] = [0, 1].map(|player| (best[player] - ev[player]).max(0.0) + rounding);
        let bracket = self.spot().is_zero_sum().then_some([ev[0] - loss, ev[0] + gain]);
        Status {
            iterations: self.iterations,
            ev,
            exploitability,
            bracket,
            pot_worth: self.whole.pot,
        }
    }
}

impl Solve for Solver {
    fn iterations(&self) -> u32 {
        self.iterations
    }

    fn iterate(&mut self) {
        self.whole.iterate(self.board(), self.iterations);
        (self.best_responses, self.evs) = Default::default();
        self.iterations += 1;
    }

    fn exploitability(&self) -> f64 {
        self.best_responses().1
    }
}

impl fmt::Debug for Solver {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Solver");
        fields.field("spot", self.spot()).field("iterations", &self.iterations);
        fields.finish_non_exhaustive()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cpu::Backend;

    #[test]
    fn every_back_end_gives_the_same_bits() {
        let (oop, ip) = ("TT+,AQs,76s:0.5".parse().unwrap(), "99-77,KQ".parse().unwrap());
        let spot = Spot::new(oop, ip, "Qs9h5h2s".parse().unwrap(), 10, 30);
        for target in [0.0, -1.0] {
            let solve = |backend| {
                let mut solver = Solver::new(spot.clone(), u64::MAX).unwrap();
                solver.model.backend = backend;
                let status = solver.solve_with(target, 5, |_| ControlFlow::Continue(()));
                let mut saved = Vec::new();
                solver.save(&mut saved).unwrap();
                (status, solver.is_16_bit(), saved)
            };
            let portable = solve(Backend::Portable);
            assert_eq!(portable.1, target < 0.0);
            assert!(Backend::available().all(|backend| solve(backend) == portable));
        }
    }
}

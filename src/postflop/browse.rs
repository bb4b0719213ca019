//! Reads the solution at one decision, and solves what follows it again if that is needed.
//!
//! The exploitability is a mean over all play, so a decision that is seldom reached may be far from
//! solved. So both ranges are fixed as they arrive there, and that subgame is measured by itself.

use std::cell::OnceCell;

use super::arrival::{Arrival, UNREACHED};
use super::board::{Board, Rivers};
use super::decision::rounded;
use super::locks::Locking;
use super::resolve::Resolve;
use super::spot::scaled;
use super::strategies::{Layout, Strategies, check_memory};
use super::subgame::Subgame;
use super::{Action, Decision, Line, Player, Sizes, Solver, Spot};
use crate::CardSet;
use crate::betting::Chips;
use crate::cfr::{Mode, Solve};
use crate::error::{Error, ensure};
use crate::progress::{Progress, UNWATCHED};
use crate::range::{Range, board};
use crate::tree::{Kind, Scope};

/// A spot that starts at a decision leaves out the combos with less than this share of the largest weight.
const LEAST_KEPT: f64 = 1e-5;

/// A subgame goes on from its strategies so far if it is within this many times its target, and if
/// each range has a weight this large. Otherwise starting afresh is quicker. A flop decision that is this
/// near is also left as it is, if there are no rivers to go on from.
const NEARLY_SOLVED: f64 = 3.0;
const WELL_REACHED: f64 = 0.01;

/// No subgame is held to a smaller share of its pot than this.
const FINEST_TARGET: f64 = 1e-5;

/// How to find a decision.
#[derive(Clone, Copy, Default)]
struct Wanted {
    as_solved: bool,
    with_best_play: bool,
    hand: Option<CardSet>,
}

impl Solver {
    /// For each combo in the range of the player to act, how often it takes each of the
    /// [`actions`](Self::actions), as the spot was solved.
    ///
    /// Unlike [`decision`](Self::decision) this finds no EVs, so it is quick, and it answers even
    /// after an action that locks rule out, as a bot needs. Nothing has been learnt there, so the
    /// actions are equally likely.
    pub fn strategies(&self, line: &Line) -> Result<Vec<(CardSet, Vec<f64>)>, Error> {
        let river = OnceCell::new();
        let at = self.arrive_at_decision(line, &river, UNWATCHED)?;
        let strategy = at.strategy(at.path.node);
        let live = self.model.ranges[at.seat].without_cards(line.cards().collect());
        Ok(live.combos().map(|(combo, _)| (combo, strategy(combo))).collect())
    }

    /// The same for one hand. If it does not get here, as when it is outside the range, it takes its best action.
    #[cfg(feature = "std")]
    pub(crate) fn strategy_of(&self, line: &Line, hand: CardSet) -> Result<Vec<f64>, Error> {
        let river = OnceCell::new();
        let at = self.arrive_at_decision(line, &river, UNWATCHED)?;
        ensure!(!at.ranges[1 - at.seat].is_empty(), Action, "{UNREACHED}");
        match (at.has_learnt(hand), at.board.rivers) {
            (true, _) => Ok(at.strategy(at.path.node)(hand)),
            (false, Rivers::Play) => Ok(at.best_response(hand)?.strategy),
            _ => Ok(self
                .decision_for(line, Some(hand), true, UNWATCHED)?
                .hand
                .map(|it| it.strategy)
                .unwrap_or_default()),
        }
    }

    /// How often a hand takes its actions of a line.
    #[cfg(feature = "std")]
    pub(crate) fn reach_of(&self, line: &Line, seat: usize, hand: CardSet) -> Result<f64, Error> {
        let river = OnceCell::new();
        Ok(Arrival::new(self, line, &river, UNWATCHED)?.ranges[seat].weight(hand))
    }

    fn arrive_at_decision<'a>(
        &'a self,
        line: &Line,
        river: &'a OnceCell<Strategies>,
        progress: Progress<'_>,
    ) -> Result<Arrival<'a>, Error> {
        self.model.decision(line)?;
        Arrival::new(self, line, river, progress)
    }

    /// A player's range at the end of a line, which need not be a decision, with weights rounded to four decimals.
    pub fn range(&self, line: &Line, player: Player) -> Result<Range, Error> {
        let river = OnceCell::new();
        Ok(rounded(
            &Arrival::new(self, line, &river, UNWATCHED)?.ranges_as_given()?[player as usize],
        ))
    }

    /// The spot that starts at a decision, with the ranges, the pot and the stacks that arrive there. It has the same
    /// sizes, for the caller to change, and no locks.
    pub fn spot_from(&self, line: &Line) -> Result<Spot, Error> {
        let river = OnceCell::new();
        let at = self.arrive_at_decision(line, &river, UNWATCHED)?;
        ensure!(at.is_reached(), Action, "{UNREACHED}");
        let (old, nodes, table) = (self.spot(), &self.model.tree.nodes, &at.path.table);
        let deal = at.path.nodes.iter().rposition(|&node| nodes[node].kind == Kind::Chance);
        let (played, first) =
            deal.map_or((old.played.clone(), 1), |deal| (Line::default(), deal + 2));
        let (bets, stacks) = (table.street_bets(), table.stacks());
        let kept = |range: &Range| {
            Range::from_combos(scaled(range).combos().filter(|it| it.1 >= LEAST_KEPT))
        };
        let mut spot = Spot {
            ranges: [kept(&at.ranges[0])?, kept(&at.ranges[1])?],
            board: at.cards.iter().copied().collect(),
            board_order: at.cards.clone(),
            pot: table.pot() - bets[0] - bets[1],
            stacks: [0, 1].map(|seat| stacks[seat].unwrap_or(Chips::ZERO) + bets[seat]),
            played: at.path.nodes[first..]
                .iter()
                .fold(played, |line, &node| line.then(nodes[node].action)),
            all_in_threshold: Some(old.threshold()),
            locks: Vec::new(),
            freeze: false,
            added_size: None,
            ..old.clone()
        };
        // A spot has no donk bets on its first street, so OOP's are now plain bets.
        let has_oop_called = deal.is_some_and(|deal| {
            nodes[at.path.nodes[deal]].action == Action::Call
                && nodes[at.path.nodes[deal - 1]].rows().is_some_and(|it| it.0 == 0)
        });
        let donks =
            Sizes::choose(&old.donks, table.street(), Player::Oop).filter(|_| has_oop_called);
        let scope = Scope { street: Some(table.street()), player: Some(Player::Oop) };
        spot.bets.extend(donks.map(|it| Sizes { scope, ..it.clone() }));
        let is_still_used = |list: &Sizes| list.scope.street.is_none_or(|it| it >= table.street());
        [&mut spot.bets, &mut spot.raises, &mut spot.donks]
            .into_iter()
            .for_each(|lists| lists.retain(is_still_used));
        Ok(spot)
    }

    /// The solution at the end of a line. If what follows is not yet solved to the target, as a share
    /// of the pot there, it is solved again for the ranges that arrive. That changes nothing here.
    pub fn decision(&self, line: &Line) -> Result<Decision, Error> {
        self.decision_with(line, UNWATCHED)
    }

    /// As [`decision`](Self::decision), with a callback that can stop any solving. The decision then
    /// states how far that got.
    pub fn decision_with(&self, line: &Line, progress: Progress<'_>) -> Result<Decision, Error> {
        self.find(line, Wanted::default(), progress)
    }

    /// The same, or else [`as_solved`](Self::decision_as_solved), with any one [`hand`](Decision::hand) of the player to act.
    /// That need not be in the range.
    pub fn decision_for(
        &self,
        line: &Line,
        hand: Option<CardSet>,
        as_solved: bool,
        progress: Progress<'_>,
    ) -> Result<Decision, Error> {
        self.find(line, Wanted { hand, as_solved, with_best_play: false }, progress)
    }

    /// The same, but an action's EV is with the best play afterwards. A hand has learnt no play for after an action
    /// that it never takes, so only this says what the action itself costs.
    #[cfg(feature = "std")]
    pub(crate) fn decision_with_best_play(
        &self,
        line: &Line,
        progress: Progress<'_>,
    ) -> Result<Decision, Error> {
        self.find(line, Wanted { with_best_play: true, ..Wanted::default() }, progress)
    }

    /// A solve that stopped short is matched, and not passed.
    pub(super) fn subgame_target(&self) -> f64 {
        self.target.max(self.exploitability() / self.whole.pot).max(FINEST_TARGET)
    }

    /// The decision as the whole spot was solved, however far that is from its own equilibrium.
    pub fn decision_as_solved(&self, line: &Line) -> Result<Decision, Error> {
        self.find(line, Wanted { as_solved: true, ..Wanted::default() }, UNWATCHED)
    }

    /// An error unless the player to act at the end of a line could hold this hand. It is quick, so it can come before the solve.
    pub fn check_hand(&self, line: &Line, hand: CardSet) -> Result<(), Error> {
        self.model.decision(line)?;
        let board =
            board::Board::new(self.spot().game, self.spot().board | line.cards().collect())?;
        board.classify(hand).map(drop).map_err(|it| it.about("hand"))
    }

    fn find(&self, line: &Line, wanted: Wanted, progress: Progress<'_>) -> Result<Decision, Error> {
        let (river, Wanted { as_solved, with_best_play, hand }) = (OnceCell::new(), wanted);
        hand.map(|hand| self.check_hand(line, hand)).transpose()?;
        let mut at = self.arrive_at_decision(line, &river, progress)?;
        at.mode = if with_best_play { Mode::BestResponse } else { Mode::Average };
        let decision = |at: &Arrival<'_>, subgame: &Subgame, found, is_solved_again| {
            let mut decision = Decision { is_solved_again, ..at.decision(line, subgame, found)? };
            let dealt = Vec::from_iter(line.cards());
            let locking = Locking(&self.model.locks, self.spot());
            decision.is_locked = !self.awaits_equilibrium
                && !locking.at(at.path.node, at.board.runout, &dealt).is_empty();
            if let Some(hand) = hand {
                let own = decision
                    .combos
                    .iter()
                    .find(|it| it.combo == hand && at.has_learnt(hand))
                    .cloned();
                ensure!(own.is_some() || at.board.rivers == Rivers::Play, Cards "hand", "{} has no hand here that can be dealt with {hand}", decision.to_act.opponent());
                decision.hand = Some(own.map_or_else(|| at.best_response(hand), Ok)?);
            }
            Ok(decision)
        };
        let target = self.subgame_target();
        // To solve again would let a frozen player adapt.
        let is_kept = as_solved || self.leak.is_some();
        let needs_rivers =
            hand.is_some_and(|hand| !at.has_learnt(hand)) && at.board.rivers != Rivers::Play;
        let (node, runout) = (at.path.node, at.board.runout);
        let pot = self.model.pot_worth(node, at.path.table.pot().to_f64());
        let (ranges, [oop, ip]) = (at.permuted_ranges()?, at.largest_weights());
        ensure!(at.is_reached(), Action, "{UNREACHED}");
        let subgame = Subgame::new(runout, node, pot, &ranges);
        let found =
            if node == 0 { self.exploitability() } else { subgame.best_responses(at.board).1 };
        let (is_near, can_go_on) =
            (found <= NEARLY_SOLVED * target * pot, at.board.rivers == Rivers::Play);
        // Without its rivers, a decision on the flop would take as long again as the whole spot did.
        let is_good =
            node == 0 || found <= target * pot || (is_near && !can_go_on && at.cards.len() == 3);
        if (is_kept || is_good) && !needs_rivers {
            return decision(&at, &subgame, found, river.get().is_some());
        }

        let layout = Layout::new(&self.model.tree, node, self.is_16_bit());
        let extra = layout.bytes(runout);
        check_memory(self.memory() + extra, extra, self.allowed).map_err(|error| {
            error.at("this decision can be shown --as-solved, but cannot be solved again")
        })?;
        let goes_on = is_near && can_go_on && river.get().is_none() && oop.min(ip) >= WELL_REACHED;
        let strategies: Strategies =
            layout.allocate(runout, goes_on.then_some(at.board.strategies));
        let subgame =
            if goes_on { subgame } else { Subgame::normalised(runout, node, pot, &ranges) };
        let board = Board { strategies: &strategies, rivers: Rivers::Play, ..at.board };
        let (iterations, exploitability) =
            if goes_on { (self.iterations, Some(found).into()) } else { Default::default() };
        let found = Resolve { board, subgame: &subgame, iterations, exploitability }
            .finish(target, progress);
        at.board = board;
        decision(&at, &subgame, found, true)
    }
}

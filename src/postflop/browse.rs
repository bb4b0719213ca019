//! Reads the solution at one decision, and solves what follows it again if that is needed.
//!
//! The exploitability is a mean over all play, so a decision that is seldom reached may be far from
//! solved. So both ranges are fixed as they arrive there, and that subgame is measured by itself.

use std::cell::{Cell, OnceCell};

use super::board::{Board, Rivers};
use super::spot::{dealt_weight, unblocked_weights};
use super::strategies::{Layout, Strategies, check_memory};
use super::subgame::Subgame;
use super::{Action, ComboStrategy, Decision, Line, Player, Solver};
use crate::betting::Chips;
use crate::cards::permutation::SuitPermutation;
use crate::cfr::{Locked, Mode, Run, Solve};
use crate::equity::AllCombos;
use crate::error::{Error, ensure};
use crate::progress::{Progress, UNWATCHED};
use crate::range::{HandClass, Range, board};
use crate::tree::{Kind, Path, pot_share};
use crate::{Card, CardSet};

/// A combo that leaves less than this share of the opposing weight unblocked is as good as never
/// dealt, and its EV would be mostly rounding error.
const MIN_UNBLOCKED_SHARE: f64 = 1e-9;

/// A range whose weights are all below this is past what reach probabilities can hold.
const LEAST_WEIGHT: f64 = 1e-25;

/// A subgame goes on from its strategies so far if it is within this many times its target, and if
/// each range has a weight this large. Otherwise starting afresh is quicker. A flop decision that is this
/// near is also left as it is, if there are no rivers to go on from.
const NEARLY_SOLVED: f64 = 3.0;
const WELL_REACHED: f64 = 0.01;

/// No subgame is held to a smaller share of its pot than this.
const FINEST_TARGET: f64 = 1e-5;

/// Where a line leads. Its real cards are seen through the runout that stands for them.
pub(super) struct Arrival<'a> {
    pub board: Board<'a>,
    pub path: Path,
    pub seat: usize,
    /// The real board.
    cards: Vec<Card>,
    /// One for each card dealt. In turn, they take the real suits to the runout's.
    permutations: Vec<SuitPermutation>,
    /// The real combos that get here, each with its weight times how often it does.
    ranges: [Range; 2],
    /// How the player to act plays on, for the EVs of the actions.
    mode: Mode,
}

impl<'a> Arrival<'a> {
    /// If the line comes to a river that the solver lacks, that is solved into `river`.
    fn new(
        solver: &'a Solver,
        line: &Line,
        river: &'a OnceCell<Strategies>,
        progress: Progress<'_>,
    ) -> Result<Self, Error> {
        let ((path, seat), model) = (solver.model.decision(line)?, &solver.model);
        let (cards, ranges) = (model.spot.board_in_order(), model.ranges.clone());
        let mut at = Self {
            board: solver.board(),
            path,
            seat,
            cards,
            permutations: Vec::new(),
            ranges,
            mode: Mode::Average,
        };
        let mut cards = line.cards();
        for step in at.path.nodes.clone().windows(2) {
            let node = &model.tree.nodes[step[0]];
            if let Kind::Decision { seat, .. } = node.kind {
                let (strategy, action) = (at.strategy(step[0]), step[1] - node.children.start);
                let taken = at.ranges[seat]
                    .combos()
                    .map(|(it, weight)| (it, weight * strategy(it)[action]));
                at.ranges[seat] = Range::from_combos(taken.collect::<Vec<_>>())?;
            } else if let Some(card) = cards.next() {
                let (place, permutation) = at.board.runout.after(at.permuted(card.into()));
                at.board.runout = &at.board.runout.next[place];
                at.board.strategies = &at.board.strategies.next[place];
                at.ranges = at.ranges.map(|range| range.without_cards(card.into()));
                at.permutations.push(permutation);
                at.cards.push(card);
                if at.cards.len() == 5 && !solver.has_rivers() {
                    let strategies = at.solve_river(solver, step[1], progress)?;
                    at.board = Board {
                        strategies: river.get_or_init(|| strategies),
                        rivers: Rivers::Play,
                        ..at.board
                    };
                }
            }
        }
        Ok(at)
    }

    /// The strategies from the river's first decision on, for the ranges that have come so far.
    fn solve_river(
        &self,
        solver: &Solver,
        node: usize,
        progress: Progress<'_>,
    ) -> Result<Strategies, Error> {
        let (runout, ranges) = (self.board.runout, self.permuted_ranges()?);
        let strategies = Layout::new(&solver.model.tree, node, false).allocate(runout, None);
        if self.is_reached() {
            let table = &self.path.table;
            let bets: Chips = (0..2).map(|seat| table.bet_and_stack(seat).0).sum();
            let pot = solver.model.pot_worth(node, (table.pot() - bets).to_f64());
            let subgame = Subgame::normalised(runout, node, pot, &ranges);
            let board = Board { strategies: &strategies, rivers: Rivers::Play, ..self.board };
            let solve =
                Resolve { board, subgame: &subgame, iterations: 0, exploitability: None.into() };
            solve.finish(solver.subgame_target(), progress);
        }
        Ok(strategies)
    }

    fn is_reached(&self) -> bool {
        let [oop, ip] = self.largest_weights();
        oop.min(ip) > LEAST_WEIGHT
            && dealt_weight(&self.ranges[0], &self.ranges[1]) > MIN_UNBLOCKED_SHARE * oop * ip
    }

    fn permuted(&self, cards: CardSet) -> CardSet {
        self.permutations.iter().fold(cards, |cards, permutation| permutation.apply(cards))
    }

    /// The average strategy at a decision on this board, as a function of the real combo.
    fn strategy(&self, node: usize) -> impl Fn(CardSet) -> Vec<f64> + use<> {
        let Board { model, runout, strategies, .. } = self.board;
        let (seat, rows) = model.tree.nodes[node].rows().expect("it is a decision");
        let by_hand = strategies.storage()[seat].strategy(&rows, Locked::at(&runout.locks, node));
        let (index, permutations) = (runout.index(seat), self.permutations.clone());
        move |combo| {
            let combo = permutations.iter().fold(combo, |cards, it| it.apply(cards));
            by_hand[index.of(combo).expect("the combo is live")].clone()
        }
    }

    /// The ranges in the runout's suits.
    fn permuted_ranges(&self) -> Result<[Range; 2], Error> {
        let [oop, ip] = self.ranges.each_ref().map(|range| {
            Range::from_combos(range.combos().map(|(combo, weight)| (self.permuted(combo), weight)))
        });
        Ok([oop?, ip?])
    }

    fn largest_weights(&self) -> [f64; 2] {
        self.ranges.each_ref().map(|range| range.weights().iter().copied().fold(0.0, f64::max))
    }

    /// A player's combos. They have a strategy only if the player is to act.
    fn combos(&self, player: usize, subgame: &Subgame) -> Result<Vec<ComboStrategy>, Error> {
        let (Board { model, runout, .. }, node) = (self.board, self.path.node);
        let (game, cards) = (model.spot.game, self.cards.iter().copied().collect());
        let (own, opposing) = (&self.ranges[player], &self.ranges[1 - player]);
        let equities =
            AllCombos::new().game(game).board(cards).equities(&super::spot::scaled(opposing))?;
        let strategy = (player == self.seat).then(|| self.strategy(node));
        let nodes = if player == self.seat {
            model.tree.nodes[node].children.clone()
        } else {
            node..node + 1
        };
        let mode = if player == self.seat { self.mode } else { Mode::Average };
        let values = subgame.values(self.board, player, mode, nodes.clone());
        let (classes, index) = (board::Board::new(game, cards)?, runout.index(player));
        let (total, scale) = (opposing.total_weight(), subgame.total_reach[1 - player]);

        let mut combos = Vec::new();
        for ((combo, weight), faced) in own.combos().zip(unblocked_weights(own, opposing)) {
            let hand =
                index.of(self.permuted(combo)).filter(|_| faced >= MIN_UNBLOCKED_SHARE * total);
            let Some(hand) = hand else { continue };
            let ev =
                |row: &Vec<f64>| row[hand] / (scale * faced / total) + model.offset(node, player);
            let strategy = strategy.as_ref().map_or(vec![1.0], |of| of(combo));
            combos.push(ComboStrategy {
                combo,
                weight: weight * model.spot.ranges[player].weight(combo)
                    / model.ranges[player].weight(combo),
                equity: Range::combo_index(combo).map_or(f64::NAN, |index| equities[index]),
                ev: values.iter().zip(&strategy).map(|(row, share)| share * ev(row)).sum(),
                action_evs: values.iter().map(ev).map(Some).collect(),
                strategy,
                frequency: weight * faced,
                hit: classes.classify(combo)?,
            });
        }
        // Only locks keep every combo from an action. The opponent has then learnt no reply to it.
        for (action, child) in model.tree.nodes[nodes].iter().enumerate() {
            if !child.children.is_empty()
                && combos.iter().all(|combo| combo.strategy[action] == 0.0)
            {
                combos.iter_mut().for_each(|combo| combo.action_evs[action] = None);
            }
        }
        // Within a cell of the grid, spades come first.
        combos.reverse();
        combos.sort_by_key(|it| HandClass::of(it.combo).map(HandClass::index));
        ensure!(!combos.is_empty(), Action, "{UNREACHED}");
        Ok(combos)
    }

    fn decision(
        &self,
        line: &Line,
        subgame: &Subgame,
        exploitability: f64,
    ) -> Result<Decision, Error> {
        let (model, table, board) =
            (self.board.model, &self.path.table, self.cards.iter().copied().collect());
        let [oop, ip] = [self.combos(0, subgame)?, self.combos(1, subgame)?];
        let at_start = model.ranges.each_ref().map(|range| range.without_cards(board));
        let (actions, (bet, stack)) =
            (model.tree.actions(self.path.node), table.bet_and_stack(self.seat));
        let is_all_in = |action: &&Action| action.amount() == stack.map(|stack| bet + stack);
        let as_given = |player: usize| {
            let scale = |combo| {
                model.spot.ranges[player].weight(combo) / model.ranges[player].weight(combo)
            };
            Range::from_combos(
                self.ranges[player].combos().map(|(it, weight)| (it, weight * scale(it))),
            )
        };
        Ok(Decision {
            line: line.clone(),
            board,
            cards: self.cards.clone(),
            pot: table.pot(),
            pot_worth: subgame.pot,
            stacks: [0, 1].map(|seat| table.stacks()[seat].unwrap_or(Chips::ZERO)),
            to_act: Player::ALL[self.seat],
            all_in: actions.iter().find(is_all_in).copied(),
            pot_shares: actions.iter().map(|&action| pot_share(table, action)).collect(),
            shares: ComboStrategy::shares([&oop, &ip][self.seat].iter()),
            probability: dealt_weight(&self.ranges[0], &self.ranges[1])
                / dealt_weight(&at_start[0], &at_start[1]),
            exploitability,
            is_solved_again: false,
            ev: [&oop, &ip].map(|combos| ComboStrategy::mean(combos.iter(), |combo| combo.ev)),
            equity: [&oop, &ip]
                .map(|combos| ComboStrategy::mean(combos.iter(), |combo| combo.equity)),
            combos: if self.seat == 0 { oop } else { ip },
            actions,
            ranges: [as_given(0)?, as_given(1)?],
            game: model.spot.game,
        })
    }
}

const UNREACHED: &str = "play never reaches this point, so it has no strategy and no EV";

/// A subgame that is being solved with strategies of its own.
struct Resolve<'a> {
    board: Board<'a>,
    subgame: &'a Subgame,
    iterations: u32,
    exploitability: Cell<Option<f64>>,
}

impl Resolve<'_> {
    /// Solves to this share of the subgame's pot, and gives the exploitability.
    fn finish(mut self, target: f64, progress: Progress<'_>) -> f64 {
        let run = Run::new(&self, target * self.subgame.pot, Solver::MAX_ITERATIONS);
        run.finish(&mut self, |it| progress(it.done));
        self.exploitability()
    }
}

impl Solve for Resolve<'_> {
    fn iterations(&self) -> u32 {
        self.iterations
    }

    fn iterate(&mut self) {
        self.subgame.iterate(self.board, self.iterations);
        (self.iterations, self.exploitability) = (self.iterations + 1, None.into());
    }

    fn exploitability(&self) -> f64 {
        let found =
            self.exploitability.get().unwrap_or_else(|| self.subgame.best_responses(self.board).1);
        self.exploitability.set(Some(found));
        found
    }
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
        let at = Arrival::new(self, line, &river, UNWATCHED)?;
        let strategy = at.strategy(at.path.node);
        let live = self.model.ranges[at.seat].without_cards(line.cards().collect());
        Ok(live.combos().map(|(combo, _)| (combo, strategy(combo))).collect())
    }

    /// The solution at the end of a line. If what follows is not yet solved to the target, as a share
    /// of the pot there, it is solved again for the ranges that arrive. That changes nothing here.
    pub fn decision(&self, line: &Line) -> Result<Decision, Error> {
        self.decision_with(line, UNWATCHED)
    }

    /// As [`decision`](Self::decision), with a callback that can stop any solving. The decision then
    /// states how far that got.
    pub fn decision_with(&self, line: &Line, progress: Progress<'_>) -> Result<Decision, Error> {
        self.find(line, self.subgame_target(), Mode::Average, progress)
    }

    /// The same, but an action's EV is with the best play afterwards. A hand has learnt no play for after an action
    /// that it never takes, so only this says what the action itself costs.
    #[cfg(feature = "std")]
    pub(crate) fn decision_with_best_play(
        &self,
        line: &Line,
        progress: Progress<'_>,
    ) -> Result<Decision, Error> {
        self.find(line, self.subgame_target(), Mode::BestResponse, progress)
    }

    /// A solve that stopped short is matched, and not passed.
    fn subgame_target(&self) -> f64 {
        self.target.max(self.exploitability() / self.whole.pot).max(FINEST_TARGET)
    }

    /// The decision as the whole spot was solved, however far that is from its own equilibrium.
    pub fn decision_as_solved(&self, line: &Line) -> Result<Decision, Error> {
        self.find(line, f64::INFINITY, Mode::Average, UNWATCHED)
    }

    fn find(
        &self,
        line: &Line,
        target: f64,
        mode: Mode,
        progress: Progress<'_>,
    ) -> Result<Decision, Error> {
        let river = OnceCell::new();
        let at = Arrival { mode, ..Arrival::new(self, line, &river, progress)? };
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
        if node == 0 || found <= target * pot || (is_near && !can_go_on && at.cards.len() == 3) {
            let decision = at.decision(line, &subgame, found)?;
            return Ok(Decision { is_solved_again: river.get().is_some(), ..decision });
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
        let decision = Arrival { board, ..at }.decision(line, &subgame, found)?;
        Ok(Decision { is_solved_again: true, ..decision })
    }
}

//! Follows a line with its real cards, and reads the solution where it ends.

use std::cell::OnceCell;

use super::board::{Board, Rivers};
use super::one_hand::OneHand;
use super::resolve::Resolve;
use super::spot::{MIN_FACED_SHARE, dealt_weight, scaled, unblocked_weights};
use super::strategies::{Layout, Strategies};
use super::subgame::Subgame;
use super::{Action, ComboStrategy, Decision, Line, Player, Solver};
use crate::betting::Chips;
use crate::cards::permutation::SuitPermutation;
use crate::cfr::{Locked, Mode};
use crate::equity::AllCombos;
use crate::error::{Error, ensure, error};
use crate::progress::Progress;
use crate::range::{HandClass, Range, board};
use crate::tree::{Kind, Path, pot_share};
use crate::{Card, CardSet};

/// A range whose weights are all below this is past what reach probabilities can hold.
const LEAST_WEIGHT: f64 = 1e-25;

/// A hand that takes a line less often than this share of its range's likeliest has learnt no play there.
const SELDOM: f64 = 1e-3;

pub(super) const UNREACHED: &str = "play never reaches this point, so it has no strategy and no EV";

/// Where a line leads. Its real cards are seen through the runout that stands for them.
pub(super) struct Arrival<'a> {
    pub board: Board<'a>,
    pub path: Path,
    /// The player to act, if there is one.
    pub seat: usize,
    /// The real board.
    pub cards: Vec<Card>,
    /// One for each card dealt. In turn, they take the real suits to the runout's.
    permutations: Vec<SuitPermutation>,
    /// The real combos that get here, each with its weight times how often it does.
    pub ranges: [Range; 2],
    /// How the player to act plays on, for the EVs of the actions.
    pub mode: Mode,
}

impl<'a> Arrival<'a> {
    /// If the line comes to a river that the solver lacks, that is solved into `river`.
    pub fn new(
        solver: &'a Solver,
        line: &Line,
        river: &'a OnceCell<Strategies>,
        progress: Progress<'_>,
    ) -> Result<Self, Error> {
        let (path, model) = (solver.model.follow(line)?, &solver.model);
        let seat = model.tree.nodes[path.node].rows().map_or(0, |it| it.0);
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
                if at.cards.len() == 5
                    && !solver.has_rivers()
                    && model.tree.has_betting_after(step[0])
                {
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

    pub fn is_reached(&self) -> bool {
        let [oop, ip] = self.largest_weights();
        oop.min(ip) > LEAST_WEIGHT
            && dealt_weight(&self.ranges[0], &self.ranges[1]) > MIN_FACED_SHARE * oop * ip
    }

    pub fn permuted(&self, cards: CardSet) -> CardSet {
        self.permutations.iter().fold(cards, |cards, permutation| permutation.apply(cards))
    }

    /// The average strategy at a decision on this board, as a function of the real combo.
    pub fn strategy(&self, node: usize) -> impl Fn(CardSet) -> Vec<f64> + use<> {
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
    pub fn permuted_ranges(&self) -> Result<[Range; 2], Error> {
        let [oop, ip] = self.ranges.each_ref().map(|range| {
            Range::from_combos(range.combos().map(|(combo, weight)| (self.permuted(combo), weight)))
        });
        Ok([oop?, ip?])
    }

    pub fn largest_weights(&self) -> [f64; 2] {
        self.ranges.each_ref().map(|range| range.weights().iter().copied().fold(0.0, f64::max))
    }

    /// The ranges in the scale of the spot's own weights.
    pub fn ranges_as_given(&self) -> Result<[Range; 2], Error> {
        let model = self.board.model;
        let [oop, ip] = [0, 1].map(|player| {
            let scale = |it| model.spot.ranges[player].weight(it) / model.ranges[player].weight(it);
            Range::from_combos(
                self.ranges[player].combos().map(|(it, weight)| (it, weight * scale(it))),
            )
        });
        Ok([oop?, ip?])
    }

    /// Whether a hand of the player to act gets here often enough to have a strategy.
    pub fn has_learnt(&self, hand: CardSet) -> bool {
        let start = &self.board.model.ranges[self.seat];
        let taken = |combo| self.ranges[self.seat].weight(combo) / start.weight(combo);
        let likeliest = self.ranges[self.seat].combos().map(|it| taken(it.0)).fold(0.0, f64::max);
        self.ranges[self.seat].contains(hand) && taken(hand) >= SELDOM * likeliest
    }

    /// A hand of the player to act that takes its best action. The board must have its rivers.
    pub fn best_response(&self, hand: CardSet) -> Result<ComboStrategy, Error> {
        let (game, cards) = (self.board.model.spot.game, self.cards.iter().copied().collect());
        let (hit, opposing) =
            (board::Board::new(game, cards)?.classify(hand)?, scaled(&self.ranges[1 - self.seat]));
        let (runout, opponent) = (self.board.runout, 1 - self.seat);
        let (index, mut reach) = (runout.index(opponent), vec![0.0; runout.hands[opponent].len()]);
        for (at, weight) in
            opposing.combos().filter_map(|it| Some((index.of(self.permuted(it.0))?, it.1)))
        {
            reach[at] = weight as f32;
        }
        let evs = OneHand::new(self.board, self.seat, self.permuted(hand))
            .action_evs(self.path.node, &reach);
        let evs = evs.ok_or(error!(
            Cards,
            "{} has no hand here that can be dealt with {hand}",
            Player::ALL[opponent]
        ))?;
        let best = (0..evs.len()).fold(0, |best, it| if evs[it] > evs[best] { it } else { best });
        let equities = AllCombos::new().game(game).board(cards).equities(&opposing)?;
        Ok(ComboStrategy {
            combo: hand,
            weight: 0.0,
            equity: Range::combo_index(hand).map_or(f64::NAN, |index| equities[index]),
            ev: evs[best],
            strategy: (0..evs.len()).map(|it| f64::from(it == best)).collect(),
            action_evs: evs.into_iter().map(Some).collect(),
            frequency: 0.0,
            hit,
        })
    }

    /// A player's combos. They have a strategy only if the player is to act.
    fn combos(&self, player: usize, subgame: &Subgame) -> Result<Vec<ComboStrategy>, Error> {
        let (Board { model, runout, .. }, node) = (self.board, self.path.node);
        let (game, cards) = (model.spot.game, self.cards.iter().copied().collect());
        let (own, opposing) = (&self.ranges[player], &self.ranges[1 - player]);
        let equities = AllCombos::new().game(game).board(cards).equities(&scaled(opposing))?;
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
            let hand = index.of(self.permuted(combo)).filter(|_| faced >= MIN_FACED_SHARE * total);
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

    pub fn decision(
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
            is_locked: false,
            ev: [&oop, &ip].map(|combos| ComboStrategy::mean(combos.iter(), |combo| combo.ev)),
            equity: [&oop, &ip]
                .map(|combos| ComboStrategy::mean(combos.iter(), |combo| combo.equity)),
            combos: if self.seat == 0 { oop } else { ip },
            actions,
            ranges: self.ranges_as_given()?,
            hand: None,
            game: model.spot.game,
        })
    }
}

//! Plays from a postflop solution.

use super::translate::{exact, fine_unit, resize, translate};
use super::{MAX_STACK_FACTOR, Mix, Move, NEVER, factor, moves, own_hand};
use crate::betting::{Action, Chips, Street, Table};
use crate::cards::permutation::SuitPermutation;
use crate::error::{Error, ensure, error};
use crate::history::View;
use crate::postflop::{Line, Next, Solver};
use crate::progress::{Progress, UNWATCHED};
use crate::text::run_together;
use crate::{Card, CardSet};

/// Stacks that are within this factor of the solution's are not solved again.
const SAME_STACK: f64 = 1.02;

/// A real hand from a solution's first street on, in the solution's suits.
struct RealHand<'a> {
    hand: CardSet,
    board: Vec<Card>,
    moves: Vec<Move>,
    now: &'a Table,
    /// Whether the viewer is OOP (0) or IP (1).
    player: usize,
    /// Each player's at the street's start, as a multiple of the pot.
    stacks: [f64; 2],
}

impl Solver {
    /// What to do with a player's view of a real hand, which has come to this spot's board in any suits.
    ///
    /// The chips may be on any scale, but the stack must be within a factor of 1.5 of this spot's, beside the pot. A bet
    /// that is not in the tree is [translated](super::pseudo_harmonic), and the mix is the mean over what it may stand for.
    /// If this street has one that is far outside the tree's sizes, it is [solved again](Self::act_solving_again). A hand that is outside
    /// the range takes its best action.
    pub fn act(&self, view: View<'_>) -> Result<Mix, Error> {
        let (real, spot) = (RealHand::new(self, view)?, self.spot());
        let (stack, solved) = (real.stacks[0].min(real.stacks[1]), self.stack_to_pot());
        ensure!(factor(stack, solved) <= MAX_STACK_FACTOR, Value "view", "the stack is {stack:.2} pots, and the solution is for {solved:.2}: solve that spot, or ask to solve again");
        let mut lines = vec![(Line::default(), 1.0)];
        for played in &real.moves[spot.played.len()..] {
            let mut next = Vec::new();
            for (mut line, weight) in lines {
                let Some((table, actions)) =
                    self.catch_up(&mut line, &real.board, played.table.street())?
                else {
                    continue;
                };
                let translations =
                    translate(played, &table, &actions, played.table.street() < real.now.street());
                if translations.is_empty() {
                    return self.act_solving_again(view, UNWATCHED);
                }
                next.extend(
                    translations
                        .into_iter()
                        .map(|(action, share)| (line.then(action), weight * share)),
                );
            }
            lines = next;
        }
        let (is_one_line, mut shares) = (lines.len() == 1, Vec::new());
        for (line, weight) in lines {
            // By Bayes' rule, a line is as likely as this hand was to play as it has.
            let weight = if is_one_line {
                1.0
            } else {
                weight * self.reach_of(&line, real.player, real.hand)?.max(NEVER)
            };
            shares.extend(
                self.play(line, &real)?.into_iter().map(|(action, share)| (action, weight * share)),
            );
        }
        if shares.is_empty() {
            self.act_solving_again(view, UNWATCHED)
        } else {
            Ok(Mix::of(shares))
        }
    }

    /// As [`act`](Self::act), but with no translation. At each bet that is not in the tree, the play from there on is
    /// solved again with that size, for the ranges that arrive. So is the whole spot, if the real stacks differ.
    pub fn act_solving_again(&self, view: View<'_>, progress: Progress<'_>) -> Result<Mix, Error> {
        let (real, mut line, mut again) = (RealHand::new(self, view)?, Line::default(), None);
        let solve = |spot| {
            ensure!(self.spot().locks.is_empty(), Value "view", "this hand is not in the tree, and a solution with locks cannot be solved again: give it those sizes");
            self.solve_like(spot, progress)
        };
        if factor(real.stacks[0].min(real.stacks[1]), self.stack_to_pot()) > SAME_STACK {
            let mut spot = self.spot().clone();
            let chips = |pots: f64| {
                Chips::from_f64(pots * spot.pot.to_f64()).unwrap_or(Chips::MAX).round(2)
            };
            spot.stacks = real.stacks.map(chips);
            again = Some(solve(spot)?);
        }
        for played in &real.moves[self.spot().played.len()..] {
            let solver = again.as_ref().unwrap_or(self);
            let Some((table, actions)) =
                solver.catch_up(&mut line, &real.board, played.table.street())?
            else {
                continue;
            };
            let action = exact(played, &table, &actions);
            let action = action
                .unwrap_or_else(|| resize(played.action, &played.table, &table, fine_unit(&table)));
            if !actions.contains(&action) {
                let mut spot = solver.spot_from(&line)?;
                spot.added_size = action.amount();
                (again, line) = (Some(solve(spot)?), Line::default());
            }
            line = line.then(action);
        }
        let shares = again.as_ref().unwrap_or(self).play(line, &real)?;
        // The stacks are the real ones but for rounding, so a tree that is all in leaves next to nothing to call.
        let call = resize(Action::Call, real.now, real.now, real.now.unit());
        Ok(Mix::of(if shares.is_empty() { vec![(call, 1.0)] } else { shares }))
    }

    fn stack_to_pot(&self) -> f64 {
        let spot = self.spot();
        spot.stacks[0].min(spot.stacks[1]).to_f64() / spot.pot.to_f64()
    }

    /// Takes a line on to a street, with checks and calls, and gives its decision there. It has none if translation has
    /// made the betting end sooner than the real one.
    fn catch_up(
        &self,
        line: &mut Line,
        board: &[Card],
        street: Street,
    ) -> Result<Option<(Table, Vec<Action>)>, Error> {
        loop {
            let table = self.table(line)?;
            *line = match self.next(line)? {
                Next::Decision(_, actions) if table.street() == street => {
                    return Ok(Some((table, actions)));
                }
                Next::Decision(_, actions) => {
                    line.then(actions[usize::from(actions[0] == Action::Fold)])
                }
                Next::Card(_) if table.street() < street => {
                    line.then_card(board[table.street() as usize + 2])
                }
                _ => return Ok(None),
            };
        }
    }

    /// The real actions of the real hand, if its moves so far are this line. There are none if the line's betting is over.
    fn play(&self, mut line: Line, real: &RealHand<'_>) -> Result<Vec<(Action, f64)>, Error> {
        let in_real_chips =
            |action, table: &Table| resize(action, table, real.now, real.now.unit());
        let Some((table, actions)) = self.catch_up(&mut line, &real.board, real.now.street())?
        else {
            return Ok(Vec::new());
        };
        Ok(actions
            .into_iter()
            .map(|it| in_real_chips(it, &table))
            .zip(self.strategy_of(&line, real.hand)?)
            .collect())
    }
}

impl<'a> RealHand<'a> {
    fn new(solver: &Solver, view: View<'a>) -> Result<Self, Error> {
        let (spot, now) = (solver.spot(), view.table());
        let (mut moves, hand) = (moves(view, spot.game)?, own_hand(view)?);
        let board: Vec<Card> = view
            .board_in_order()
            .iter()
            .collect::<Option<_>>()
            .ok_or(error!(Cards "view", "a card of the board is not known"))?;
        let solved = run_together(&spot.board_in_order());
        let first: CardSet = board.get(..spot.board.len()).ok_or(error!(Value "view", "this hand has {} board cards, and the solution starts later, on {solved}", board.len()))?.iter().copied().collect();
        let mut all = SuitPermutation::all_keeping([CardSet::EMPTY; 2]);
        all.retain(|it| it.apply(first) == spot.board);
        // On the solution's own board nothing is renamed, since its ranges may tell the suits apart.
        let suits = all.into_iter().min_by_key(|it| it.apply(hand) != hand || first != spot.board);
        let suits = suits.ok_or(error!(Cards "view", "the solution is for {solved}, which is not {first} in other suits"))?;

        moves.retain(|it| it.table.street() as usize + 2 >= spot.board.len());
        let start = moves.first().map_or(now, |it| &it.table);
        let seats: [usize; 2] = Vec::from_iter(start.in_hand()).try_into().map_err(|it: Vec<_>| error!(Value "view", "{} players start the {}, and the solution is for two", it.len(), start.street()))?;
        let stacks = seats
            .map(|seat| start.stacks()[seat].unwrap_or_default().to_f64() / start.pot().to_f64());
        // A spot that starts within a street serves only hands with as many actions and bets before it.
        let bets = moves
            .iter()
            .take(spot.played.len())
            .filter(|it| it.table.street() == start.street())
            .map(|it| it.action.amount().is_some());
        let solved_bets = solver.table(&Line::default())?.raises() as usize;
        ensure!(bets.clone().count() == spot.played.len() && bets.filter(|&it| it).count() == solved_bets, Action "view", "the solution starts {}, and this hand has not gone so", spot.played.end());
        let (seat, board) = (view.seat(), board.into_iter().map(|card| suits.card(card)).collect());
        Ok(Self {
            hand: suits.apply(hand),
            board,
            moves,
            now,
            player: usize::from(seat == seats[1]),
            stacks,
        })
    }
}

//! Plays from a preflop solution.

use super::translate::{fine_unit, resize, translate};
use super::{MAX_STACK_FACTOR, Mix, Move, NEVER, factor, moves, own_hand};
use crate::Game;
use crate::betting::{Action, Next, Street, Table};
use crate::error::{Error, ensure, error};
use crate::history::View;
use crate::preflop::{HandStrategy, Line, MAX_EFFECTIVE_STACK, Solution, Subgames};
use crate::progress::{Progress, UNWATCHED};
use crate::range::{HandClass, Range};

/// A real hand's play before the flop.
struct RealHand {
    moves: Vec<Move>,
    /// In big blinds, and in the solution's order of seats.
    stacks: Vec<f64>,
    /// At the start, in big blinds.
    pot: f64,
}

impl RealHand {
    fn new(solution: &Solution, view: View<'_>) -> Result<Self, Error> {
        let (mut moves, setup, seats) =
            (moves(view, Game::Holdem)?, view.setup(), solution.spot().stacks.len());
        moves.retain(|it| it.table.street() == Street::Preflop);
        ensure!(setup.starting_stacks().len() == seats, Value "view", "this hand has {} players, and the solution is for {seats}", setup.starting_stacks().len());
        let big_blind = setup.blind_amounts()[1].to_f64();
        ensure!(big_blind > 0.0, Value "view", "this hand has no big blind");
        let mut real = Self {
            moves,
            stacks: vec![0.0; seats],
            pot: Table::new(setup)?.pot().to_f64() / big_blind,
        };
        for (seat, stack) in setup.starting_stacks().iter().enumerate() {
            let seat = real.seat(seat);
            real.stacks[seat] = stack.unwrap_or_default().to_f64() / big_blind;
        }
        let solved = solution.spot().seating().table()?.pot().to_f64();
        ensure!(factor(real.pot, solved) <= MAX_FORCED_FACTOR, Value "view", "the blinds and antes are {:.2} big blinds, and the solution is for {solved}", real.pot);
        Ok(real)
    }

    /// A real table counts from the seat after the button, and a solution from the first to act.
    fn seat(&self, real: usize) -> usize {
        let seats = self.stacks.len();
        if seats == 2 { 1 - real } else { (real + seats - 2) % seats }
    }
}

/// A solution serves a table whose blinds and antes add up to within this factor of its own.
const MAX_FORCED_FACTOR: f64 = 1.25;

impl Solution {
    /// What to do with a player's view of a real hand, before the flop.
    ///
    /// The chips may be on any scale, but the effective stack must be within a factor of 1.5 of this solution's. A raise
    /// that is not in the tree is [translated](super::pseudo_harmonic). A line that has nothing like it there, such as a
    /// limp in a tree without limps or a raise far outside its sizes, is [solved again](Self::act_solving_again).
    pub fn act(&self, view: View<'_>) -> Result<Mix, Error> {
        let (real, class) = (RealHand::new(self, view)?, own_class(view)?);
        let (seat, mut shares) = (real.seat(view.seat()), Vec::new());
        for (line, table, weight) in
            self.lines(&real, view)?.into_iter().filter(|it| it.1.awaits() == Next::Act(seat))
        {
            let (actions, mut hand) = self.strategy_of(&line, class)?;
            if hand.weight == 0.0
                && let Ok(mut decision) = self.decision_for_all_hands(&line)
            {
                hand = decision.hands.swap_remove(class.index().into());
            }
            // By Bayes' rule, a line is as likely as this hand was to play as it has.
            let weight = weight * hand.weight.max(NEVER);
            shares.extend(
                play(&actions, &hand, &table, view).map(|(action, share)| (action, weight * share)),
            );
        }
        if shares.is_empty() {
            self.act_solving_again(view, UNWATCHED)
        } else {
            Ok(Mix::of(shares))
        }
    }

    /// As [`act`](Self::act), but the line is solved [as it was played](crate::preflop::Spot::played), with the real stacks.
    pub fn act_solving_again(&self, view: View<'_>, progress: Progress<'_>) -> Result<Mix, Error> {
        let (real, class) = (RealHand::new(self, view)?, own_class(view)?);
        let (mut subgames, actions, table) = self.as_played(&real)?;
        ensure!(table.awaits() == Next::Act(real.seat(view.seat())), Action "view", "{OTHER_ORDER}");
        let decision = subgames.decision(&actions, Action::Fold, progress)?.decision;
        Ok(Mix::of(play(
            &decision.actions,
            &decision.hands[usize::from(class.index())],
            &table,
            view,
        )))
    }

    /// Each seat's range after a real hand's play before the flop, in the order of the view's seats.
    pub fn ranges(&self, view: View<'_>) -> Result<Vec<Range>, Error> {
        let real = RealHand::new(self, view)?;
        let by_seat = |line: &Line| {
            (0..real.stacks.len()).map(|seat| self.range(line, seat)).collect::<Result<Vec<_>, _>>()
        };
        let lines = self
            .lines(&real, view)?
            .into_iter()
            .filter_map(|(line, _, weight)| Some((by_seat(&line).ok()?, weight)));
        let mut lines = Vec::from_iter(lines);
        if lines.is_empty() {
            let (mut subgames, actions, _) = self.as_played(&real)?;
            lines.push((subgames.ranges(&actions, UNWATCHED)?, 1.0));
        }
        let total: f64 = lines.iter().map(|it| it.1).sum();
        let mean = |seat: usize| {
            let weight = |combo: usize| {
                lines.iter().map(|it| it.0[seat].weights()[combo] * it.1 / total).sum()
            };
            Ok(Range::from_weights(&Vec::from_iter((0..Range::COMBO_COUNT).map(weight)))?)
        };
        (0..real.stacks.len()).map(|seat| mean(real.seat(seat))).collect()
    }

    /// The lines that the real one may stand for, each with its table and how often it does.
    fn lines(&self, real: &RealHand, view: View<'_>) -> Result<Vec<(Line, Table, f64)>, Error> {
        // What counts is the stack against the deepest opponent, and against each one who has come in.
        let others = || view.table().in_hand().filter(|&it| it != view.seat());
        let come_in = others().filter(|&seat| real.moves.iter().any(|it| it.seat == seat));
        for seats in come_in.map(|it| vec![it]).chain([others().collect()]) {
            let [stack, solved] = [&real.stacks, &self.spot().stacks].map(|stacks| {
                let deepest = seats.iter().map(|&it| stacks[real.seat(it)]).fold(0.0, f64::max);
                deepest.min(stacks[real.seat(view.seat())])
            });
            ensure!(stack == solved || factor(stack, solved) <= MAX_STACK_FACTOR, Value "view", "the effective stack is {stack:.1} big blinds, and the solution is for {solved}: solve that table, or ask to solve again");
        }
        let mut lines = vec![(Line::default(), self.spot().seating().table()?, 1.0)];
        for played in &real.moves {
            let (seat, mut next) = (real.seat(played.seat), Vec::new());
            for (line, table, weight) in
                lines.into_iter().filter(|it| it.1.awaits() == Next::Act(seat))
            {
                for (action, share) in translate(played, &table, &self.actions(&line)?, false) {
                    let mut after = table.clone();
                    next.extend(
                        after
                            .act(seat, action)
                            .ok()
                            .map(|()| (line.then(action), after, weight * share)),
                    );
                }
            }
            lines = next;
        }
        Ok(lines)
    }

    /// This table with the real stacks, the real actions in its big blinds, and its betting after them.
    fn as_played(&self, real: &RealHand) -> Result<(Subgames, Vec<Action>, Table), Error> {
        let mut spot = self.spot().clone();
        ensure!(spot.locks.is_empty(), Value "view", "this hand is not in the tree, and a solution with locks cannot be solved again: give it those sizes");
        spot.stacks = real
            .stacks
            .iter()
            .map(|it| (100.0 * it.min(MAX_EFFECTIVE_STACK)).ceil() / 100.0)
            .collect();
        let (mut table, mut actions) = (spot.seating().table()?, Vec::new());
        for played in &real.moves {
            let seat = real.seat(played.seat);
            ensure!(table.awaits() == Next::Act(seat), Action "view", "{OTHER_ORDER}");
            let action = resize(played.action, &played.table, &table, fine_unit(&table));
            table.act(seat, action)?;
            actions.push(action);
        }
        Ok((Subgames::new(spot)?, actions, table))
    }
}

const OTHER_ORDER: &str =
    "the players act in another order than in the solution, as with a straddle or a missing blind";

fn own_class(view: View<'_>) -> Result<HandClass, Error> {
    let hand = own_hand(view)?;
    ensure!(view.table().street() == Street::Preflop, Value "view", "this hand is on the {}, and the solution is for before the flop", view.table().street());
    HandClass::of(hand).ok_or(error!(Cards "view", "{hand} is not a hold'em hand"))
}

/// A class's real actions. If it never gets here, it takes its best one.
fn play<'a>(
    actions: &'a [Action],
    hand: &'a HandStrategy,
    table: &'a Table,
    view: View<'a>,
) -> impl Iterator<Item = (Action, f64)> {
    let evs = &hand.action_evs;
    let best = (0..evs.len())
        .rev()
        .max_by(|&one, &other| evs[one].total_cmp(&evs[other]))
        .filter(|_| hand.weight == 0.0);
    actions.iter().enumerate().map(move |(at, &action)| {
        (
            resize(action, table, view.table(), view.table().unit()),
            best.map_or(hand.strategy[at], |it| f64::from(it == at)),
        )
    })
}

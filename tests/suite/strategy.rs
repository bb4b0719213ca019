//! The solver's strategy, against a plain search that tries every action on every board.

use std::collections::HashMap;

use riverrank::solver::{Action, Betting, Next, Player, Position, Spot};
use riverrank::{CardSet, Fraction, Hand};

use crate::solver::structures;
use crate::support::set;
use crate::support::{draw, for_each_subset};

/// The rules as the manual states them. It shares nothing with the solver but the evaluator.
struct Plain {
    hands: [CardSet; 2],
    deck: CardSet,
    all: u32,
    betting: Betting,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct State {
    board: CardSet,
    totals: [u32; 2],
    street_start: u32,
    raises: u32,
    next: Next,
    folded: Option<usize>,
}

impl Plain {
    fn may_raise(&self, state: &State, mine: u32, theirs: u32, to: u32) -> bool {
        let least = |min_bet: u32| theirs + min_bet.max(theirs - mine);
        match self.betting {
            Betting::NoLimit { min_bet } => to >= least(min_bet) || to == self.all,
            Betting::PotLimit { min_bet } => {
                (to >= least(min_bet) || to == self.all) && to <= least(min_bet).max(3 * theirs)
            }
            Betting::FixedLimit { min_bet, cap } => {
                let size = if state.board.len() > 3 { 2 * min_bet } else { min_bet };
                state.raises < cap && to == (theirs + size).min(self.all)
            }
            _ => true,
        }
    }

    fn moves(&self, state: &State, me: usize) -> Vec<(Action, State)> {
        let (mine, theirs) = (state.totals[me], state.totals[1 - me]);
        let other = Next::Act([Player::Bob, Player::Alice][me]);
        let ends = me == 1 || mine < theirs && self.betting != Betting::Contest;
        let over = [Next::Deal(3), Next::End, Next::End, Next::Deal(1), Next::Deal(1), Next::End]
            [state.board.len()];
        let pass = State { totals: [theirs; 2], next: if ends { over } else { other }, ..*state };
        let mut moves = vec![(if mine < theirs { Action::Call } else { Action::Check }, pass)];
        for to in (theirs + 1..=self.all).filter(|&to| self.may_raise(state, mine, theirs, to)) {
            let mut raised = State { raises: state.raises + 1, next: other, ..*state };
            raised.totals[me] = to;
            let kind = if theirs == state.street_start { Action::Bet } else { Action::RaiseTo };
            moves.push((kind((to - state.street_start).into()), raised));
        }
        moves.push((Action::Fold, State { next: Next::End, folded: Some(me), ..*state }));
        moves
    }

    fn payoff(&self, state: &State) -> Fraction {
        let strength = |me: usize| {
            Hand::<riverrank::Standard>::try_from(self.hands[me] | state.board)
                .unwrap()
                .strength()
                .unwrap()
        };
        let [alice, bob] = state.totals.map(i128::from);
        let winnings = match state.folded {
            Some(folder) => [-alice, bob][folder],
            None => strength(0).cmp(&strength(1)) as i128 * alice,
        };
        (i128::from(self.all) + winnings).into()
    }
}

/// A walk of the whole game, in which each side either searches or follows the solver.
struct Walk<'a> {
    rules: &'a Plain,
    follows_solver: [bool; 2],
    known: HashMap<State, Fraction>,
}

impl Walk<'_> {
    fn value(&mut self, state: State, position: Position<'_>) -> Fraction {
        if let Some(&value) = self.known.get(&state) {
            return value;
        }
        assert_eq!(position.awaits(), state.next);
        let value = match state.next {
            Next::End => self.rules.payoff(&state),
            Next::Deal(count) => {
                let mut values = Vec::new();
                for_each_subset(
                    &(self.rules.deck - state.board).iter().collect::<Vec<_>>(),
                    count,
                    &mut |cards| {
                        let cards: CardSet = cards.iter().copied().collect();
                        let dealt = State {
                            board: state.board | cards,
                            street_start: state.totals[0],
                            raises: 0,
                            next: Next::Act(Player::Alice),
                            ..state
                        };
                        values.push(self.value(dealt, position.deal(cards).unwrap()));
                    },
                );
                values.iter().sum::<Fraction>() / values.len() as i128
            }
            Next::Act(player) => self.choose(state, position, player as usize),
        };
        if self.follows_solver == [false; 2] {
            assert_eq!(position.value(), value);
        }
        self.known.insert(state, value);
        value
    }

    fn choose(&mut self, state: State, position: Position<'_>, me: usize) -> Fraction {
        let decision = position.decision().unwrap();
        let mut moves = self.rules.moves(&state, me);
        let listed = decision.actions.iter().map(|listed| {
            let amount = |action: Action| action.amount().unwrap_or_default().to_f64() as u32;
            1 + amount(listed.run.last) - amount(listed.run.first)
        });
        assert_eq!(listed.sum::<u32>() as usize, moves.len());
        moves.retain(|(action, _)| !self.follows_solver[me] || *action == decision.best);
        let values = moves
            .into_iter()
            .map(|(action, after)| (action, self.value(after, position.act(action).unwrap())));
        let values: Vec<_> = values.collect();
        let best =
            *values.iter().min_by_key(|(_, value)| if me == 0 { -value } else { *value }).unwrap();
        if self.follows_solver == [false; 2] {
            assert_eq!(decision.best, best.0);
            for (action, value) in values {
                assert_eq!(
                    decision
                        .actions
                        .iter()
                        .find(|listed| listed.run.contains(action))
                        .unwrap()
                        .value,
                    value
                );
            }
        }
        best.1
    }
}

fn check_random_spots(seed: u64, follows_solver: [bool; 2]) {
    let mut rng = fastrand::Rng::with_seed(seed);
    for round in 0..64 {
        // Earlier streets get smaller decks, to keep the search short.
        let (board_size, deck_size, most_chips) =
            [(4, 44, 12), (3, 12, 12), (3, 45, 3), (0, 7, 9)][round / 4 % 4];
        let mut rest = CardSet::DECK;
        let [alice, bob, board, deck] =
            [2, 2, board_size, deck_size].map(|count| draw(&mut rng, &mut rest, count));
        let (ante, stack) = (rng.u32(0..5), rng.u32(0..=most_chips));
        let betting = structures(rng.u32(1..4), rng.u32(1..4))[round % 4];
        let spot = Spot::new(alice, bob, ante, stack).board(board).dead(rest).betting(betting);
        let solution = spot.solve().unwrap();

        let rules = Plain { hands: [alice, bob], deck, all: ante + stack, betting };
        let start = State {
            board,
            totals: [ante; 2],
            street_start: ante,
            raises: 0,
            next: Next::Act(Player::Alice),
            folded: None,
        };
        let mut walk = Walk { rules: &rules, follows_solver, known: HashMap::new() };
        assert_eq!(walk.value(start, solution.start()), solution.value(), "{spot:?}");
    }
}

#[test]
fn every_action_in_every_position_has_the_value_that_a_search_finds() {
    check_random_spots(1, [false, false]);
}

#[test]
fn playing_the_strategy_out_returns_the_value() {
    check_random_spots(2, [true, true]);
}

#[test]
fn a_best_response_to_either_side_gains_nothing() {
    check_random_spots(3, [true, false]);
    check_random_spots(4, [false, true]);
}

#[test]
fn the_solver_and_the_betting_engine_agree_on_every_legal_move() {
    use riverrank::betting::{self, Setup, Table};

    let (mut rng, mut decisions) = (fastrand::Rng::with_seed(9), 0);
    for round in 0..300 {
        let (ante, stack, min_bet) = (rng.u32(1..6), rng.u32(1..60), rng.u32(1..8));
        let structure = [
            Betting::NoLimit { min_bet },
            Betting::PotLimit { min_bet },
            Betting::FixedLimit { min_bet, cap: rng.u32(1..5) },
        ][round % 3];
        let spot = Spot::new(set("AhKh"), set("QsQd"), ante, stack).board(set("2h7h9c"));
        let solution = spot.betting(structure).solve().unwrap();
        let setup = Setup::new([ante + stack; 2], structure.limit().unwrap()).antes([ante; 2]);
        let (mut position, mut table) = (solution.start(), Table::new(&setup).unwrap());
        while let betting::Next::Act(seat) = table.awaits() {
            table.act(seat, betting::Action::CheckOrCall).unwrap();
        }
        table.deal().unwrap();
        // The engine skips the checks of players who are all in.
        while !table.is_betting_over() {
            let betting::Next::Act(seat) = table.awaits() else {
                table.deal().unwrap();
                position = position.deal(position.deck().iter().take(1).collect()).unwrap();
                continue;
            };
            assert_eq!(position.awaits(), Next::Act([Player::Alice, Player::Bob][seat]));
            let raises = (1..=stack + 1).map(|to| betting::Action::RaiseTo(to.into()));
            let mut legal = Vec::new();
            for action in raises.chain([betting::Action::CheckOrCall, betting::Action::Fold]) {
                let is_legal = table.clone().act(seat, action).is_ok();
                let action = Action::from_betting(action, &table).unwrap();
                assert_eq!(position.act(action).is_ok(), is_legal, "{action} at {table:?}");
                legal.extend(Some(action).filter(|_| is_legal));
            }
            // The smallest raise and the call keep the hand going.
            let action = legal[[0, legal.len() - 2, rng.usize(..legal.len())][rng.usize(..3)]];
            table.act(seat, action).unwrap();
            (position, decisions) = (position.act(action).unwrap(), decisions + 1);
        }
    }
    assert!(decisions > 1000);
}

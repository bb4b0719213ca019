//! A plain best response, quadratic in the hands and blind to suit isomorphism. It knows the solver
//! only by the actions and strategies that it shows.

use std::collections::HashMap;

use riverrank::postflop::{Action, Decision, Line, Solver, Spot};
use riverrank::range::Range;
use riverrank::{CardSet, Game};

use super::{ANY_MEMORY, assert_near, in_32_bits, iterate, spot};
use crate::support::draw;

struct Plain<'a> {
    solver: &'a Solver,
    hands: [Vec<(CardSet, f64)>; 2],
    /// The combos that are locked after a line.
    locked: Option<(Line, Range)>,
    decisions: HashMap<String, Option<Decision>>,
}

#[derive(Clone)]
struct State {
    line: Line,
    board: CardSet,
    /// On earlier streets, by each.
    before: f64,
    street: [f64; 2],
    to_act: usize,
}

impl Plain<'_> {
    /// Each of `player`'s hands' chips, summed over the opposing hands in proportion to `reach`.
    fn values(&mut self, player: usize, is_best: bool, state: &State, reach: &[f64]) -> Vec<f64> {
        let solver = self.solver;
        let actions = solver.actions(&state.line).unwrap();
        let decide = || match solver.decision_as_solved(&state.line) {
            Err(error) if error.to_string().contains("never reaches") => None,
            decision => Some(decision.unwrap()),
        };
        let decision = self.decisions.entry(state.line.to_string()).or_insert_with(decide).clone();
        let shown =
            |hand: CardSet| decision.iter().flat_map(|it| &it.combos).find(|it| it.combo == hand);
        let strategies: HashMap<_, _> =
            solver.strategies(&state.line).unwrap().into_iter().collect();
        for it in decision.iter().flat_map(|it| &it.combos) {
            assert_eq!(it.strategy, strategies[&it.combo]);
        }
        let shares = |action: usize| -> Vec<f64> {
            let share = |hand: CardSet| match hand.is_disjoint(state.board) {
                true => strategies.get(&hand).map_or(0.0, |it| it[action]),
                false => 0.0,
            };
            self.hands[state.to_act].iter().map(|&(hand, _)| share(hand)).collect()
        };
        let strategy: Vec<Vec<f64>> = (0..actions.len()).map(shares).collect();

        let mut by_action = Vec::new();
        for (&action, shares) in actions.iter().zip(&strategy) {
            let mut reach = reach.to_vec();
            if state.to_act != player {
                reach.iter_mut().zip(shares).for_each(|(reach, share)| *reach *= share);
            }
            by_action.push(self.after(player, is_best, state, action, &reach));
        }
        let value = |(at, &(hand, _)): (usize, &(CardSet, f64))| {
            let values = by_action.iter().map(|values| values[at]);
            let is_locked = self.locked.iter().any(|it| it.0 == state.line && it.1.contains(hand));
            if state.to_act != player {
                return values.sum();
            } else if is_best && !is_locked {
                return values.fold(f64::MIN, f64::max);
            }
            if let Some(shown) = shown(hand).filter(|_| !is_best) {
                let opposing = self.hands[1 - player].iter().zip(reach);
                let faced: f64 =
                    opposing.filter(|it| it.0.0.is_disjoint(hand)).map(|it| it.1).sum();
                let evs = values.clone().zip(&shown.action_evs);
                for (value, ev) in evs.filter_map(|(value, &ev)| Some((value, ev?))) {
                    assert_near(ev, value / faced + state.before + state.street[player], 0.05);
                }
            }
            values.zip(&strategy).map(|(value, shares)| value * shares[at]).sum()
        };
        self.hands[player].iter().enumerate().map(value).collect()
    }

    fn after(
        &mut self,
        player: usize,
        is_best: bool,
        state: &State,
        action: Action,
        reach: &[f64],
    ) -> Vec<f64> {
        let (actor, mut next) = (state.to_act, state.clone());
        (next.line, next.to_act) = (state.line.then(action), 1 - actor);
        match action {
            Action::Fold => self.settle(player, &next, reach, |_, _| f64::from(actor != player)),
            Action::Check if actor == 0 => self.values(player, is_best, &next, reach),
            Action::Check | Action::Call => {
                (next.before, next.street) = (state.before + state.street[1 - actor], [0.0; 2]);
                self.end_street(player, is_best, &next, reach)
            }
            Action::CheckOrCall => unreachable!("a tree says which"),
            Action::Bet(total) | Action::RaiseTo(total) => {
                next.street[actor] = total.to_f64();
                self.values(player, is_best, &next, reach)
            }
        }
    }

    fn end_street(
        &mut self,
        player: usize,
        is_best: bool,
        state: &State,
        reach: &[f64],
    ) -> Vec<f64> {
        let Spot { game, stacks, .. } = *self.solver.spot();
        if state.board.len() == 5 {
            let strength = |hand| game.evaluate(hand, state.board).unwrap().number();
            let share =
                |own, other| (1.0 + f64::from(strength(own).cmp(&strength(other)) as i8)) / 2.0;
            return self.settle(player, state, reach, share);
        }
        let (deck, mut sums) = (game.deck() - state.board, vec![0.0; self.hands[player].len()]);
        for card in deck {
            let (line, board) = (state.line.then_card(card), state.board | card.into());
            let next = State { line, board, to_act: 0, ..*state };
            let live = self.hands[1 - player].iter().zip(reach);
            let reach: Vec<f64> =
                live.map(|(it, &reach)| if it.0.contains(card) { 0.0 } else { reach }).collect();
            let values = match state.before == stacks[0].min(stacks[1]).to_f64() {
                true => self.end_street(player, is_best, &next, &reach),
                false => self.values(player, is_best, &next, &reach),
            };
            sums.iter_mut()
                .zip(values)
                .for_each(|(sum, value)| *sum += value / (deck.len() - 4) as f64);
        }
        sums
    }

    fn settle(
        &self,
        player: usize,
        state: &State,
        reach: &[f64],
        share: impl Fn(CardSet, CardSet) -> f64,
    ) -> Vec<f64> {
        let spot = self.solver.spot();
        let matched = state.before + state.street[0].min(state.street[1]);
        let pot = spot.pot.to_f64() + 2.0 * matched;
        let prize = pot - (pot * spot.rake).min(spot.rake_cap.unwrap_or(f64::MAX));
        let value = |&(own, _): &(CardSet, f64)| {
            let opposing = self.hands[1 - player].iter().map(|it| it.0).zip(reach);
            let dealt = opposing
                .filter(|(other, _)| (own | *other | state.board).len() == 4 + state.board.len());
            dealt.map(|(other, reach)| reach * (prize * share(own, other) - matched)).sum()
        };
        self.hands[player].iter().map(value).collect()
    }
}

fn check(solver: &Solver, locked: Option<(Line, Range)>) {
    let (spot, status) = (solver.spot(), solver.status());
    let hands =
        spot.ranges.each_ref().map(|it| it.without_cards(spot.board).combos().collect::<Vec<_>>());
    let pairs = hands[0].iter().flat_map(|a| hands[1].iter().map(move |b| (a, b)));
    let dealt: f64 = pairs.filter(|(a, b)| a.0.is_disjoint(b.0)).map(|(a, b)| a.1 * b.1).sum();
    let start = State {
        line: Line::default(),
        board: spot.board,
        before: 0.0,
        street: [0.0; 2],
        to_act: 0,
    };
    let mut plain = Plain { solver, hands: hands.clone(), locked, decisions: HashMap::new() };
    let [ev, best] = [false, true].map(|is_best| {
        [0, 1].map(|player| {
            let reach: Vec<f64> = hands[1 - player].iter().map(|it| it.1).collect();
            let values = plain.values(player, is_best, &start, &reach);
            values.iter().zip(&hands[player]).map(|(value, it)| value * it.1).sum::<f64>() / dealt
        })
    });
    let tolerance = 1e-5 * spot.pot.to_f64();
    assert!(status.exploitability > 100.0 * tolerance, "the check would be too easy");
    assert_near(status.exploitability, (best[0] + best[1] - ev[0] - ev[1]) / 2.0, tolerance);
    let first = solver.decision(&Line::default()).unwrap();
    for (player, ev) in ev.into_iter().enumerate() {
        assert_near(status.ev[player], ev, tolerance);
        assert_near(first.ev[player], ev, tolerance);
    }
    assert_eq!(status.bracket.is_none(), spot.rake > 0.0);
    if let Some([low, high]) = status.bracket {
        assert_near(low, spot.pot.to_f64() - best[1], tolerance);
        assert_near(high, best[0], tolerance);
    }
}

#[test]
fn a_plain_best_response_confirms_the_exploitability() {
    let mut rng = fastrand::Rng::with_seed(1);
    for case in 0..32 {
        let [is_symmetric, is_16_bit, is_raked, is_locked, is_turn] =
            [1, 2, 4, 8, 16].map(|bit| case & bit != 0);
        let game = if case % 5 == 0 { Game::ShortDeck } else { Game::Holdem };
        // With two suits on the board, the other two are alike unless a range tells them apart.
        let mut two_suits: CardSet =
            game.deck().iter().filter(|card| card.index() % 4 >= 2).collect();
        let board = draw(&mut rng, &mut two_suits, if is_turn { 4 } else { 5 });
        let [oop, ip] = [0, 1].map(|_| {
            let classes =
                rng.choose_multiple(["AA", "KQs", "T9s", "88", "A6s", "J7s", "QQ", "76s"], 3);
            let mut terms: Vec<String> =
                classes.iter().map(|class| format!("{class}:0.{}", rng.u8(2..10))).collect();
            if !is_symmetric {
                terms.extend(
                    (0..3).map(|_| draw(&mut rng, &mut (game.deck() - board), 2).to_string()),
                );
            }
            terms.join(",")
        });
        let (bets, raises) =
            if is_turn { ("60%", "allin") } else { ("20%,40%,60%,90%,130%,allin", "2.5x,allin") };
        let mut spot = spot(&oop, &ip, &board.to_string(), 100, rng.u32(150..250), bets, raises);
        spot.game = game;
        spot.stacks[case % 2] += rng.u32(0..50).into();
        if is_raked {
            (spot.rake, spot.rake_cap) = (0.05, rng.bool().then_some(9.0));
        }
        let locked = is_locked.then(|| {
            let club = (game.deck() - board).iter().find(|card| card.index() % 4 == 0).unwrap();
            let line = if is_turn && rng.bool() {
                format!("check, check, {club}, check")
            } else {
                "check".into()
            };
            let mut combos = spot.ranges[1].without_cards(board | club.into());
            combos = match rng.bool() {
                true => "random".parse().unwrap(),
                false => Range::from_combos(combos.combos().step_by(2)).unwrap(),
            };
            let lock: riverrank::postflop::Lock =
                format!("{line} => check 30%, bet 60 70%").parse().unwrap();
            spot.locks.push(lock.only_for(&combos));
            (line.parse().unwrap(), combos)
        });
        let mut solver =
            if is_16_bit { Solver::new(spot, ANY_MEMORY).unwrap() } else { in_32_bits(&spot) };
        iterate(&mut solver, 6);
        check(&solver, locked);
    }
}

#[test]
fn a_plain_best_response_confirms_a_flop_with_six_symmetries() {
    let mut spot = spot("AA,JTs", "KK,QJs", "As9s7s", 100, 60, "60%", "");
    spot.game = Game::ShortDeck;
    let mut solver = Solver::new(spot, ANY_MEMORY).unwrap();
    iterate(&mut solver, 4);
    check(&solver, None);
}

/// What a player's best response wins with each of these hands, and the opposing weight that each faces.
fn best_response(solver: &Solver, player: usize, own: &Range) -> Vec<(f64, f64)> {
    let spot = solver.spot();
    let mut hands =
        spot.ranges.each_ref().map(|it| Vec::from_iter(it.without_cards(spot.board).combos()));
    hands[player] = own.without_cards(spot.board).combos().collect();
    let start = State {
        line: Line::default(),
        board: spot.board,
        before: 0.0,
        street: [0.0; 2],
        to_act: 0,
    };
    let reach = Vec::from_iter(hands[1 - player].iter().map(|it| it.1));
    let mut plain = Plain { solver, hands: hands.clone(), locked: None, decisions: HashMap::new() };
    let faced = |hand: CardSet| {
        hands[1 - player].iter().filter(|it| it.0.is_disjoint(hand)).map(|it| it.1).sum::<f64>()
    };
    let values = plain.values(player, true, &start, &reach);
    values
        .into_iter()
        .zip(&hands[player])
        .map(|(value, &(hand, weight))| (weight * value, weight * faced(hand)))
        .collect()
}

#[test]
fn a_plain_best_response_confirms_what_a_leak_is_worth() {
    for (lock, player) in [
        ("ip river => folds 20 points more", 0),
        ("ip river => call for weak pair or worse", 0),
        ("oop => checks 30 points less", 1),
    ] {
        let mut spot =
            spot("AA,KQs:0.5,T8s,44", "QQ,AJs,76s,55", "Qs9h5h2s", 100, 200, "60%", "allin");
        (spot.locks, spot.freeze) = (vec![lock.parse().unwrap()], true);
        let mut solver = Solver::new(spot.clone(), ANY_MEMORY).unwrap();
        let (ev, (_, leak)) = (solver.solve(2e-4).ev[player], solver.leak().unwrap());
        let (won, faced): (Vec<_>, Vec<_>) =
            best_response(&solver, player, &spot.ranges[player]).into_iter().unzip();
        assert_near(ev, won.iter().sum::<f64>() / faced.iter().sum::<f64>(), 0.01);
        (spot.locks, spot.freeze) = Default::default();
        assert_near(leak.worth, ev - super::solved(spot, 2e-4).status().ev[player], 0.05);
        assert!(leak.worth > 0.5 && leak.worth > leak.unadjusted, "{lock}: {leak:?}");
    }
}

#[test]
fn a_plain_best_response_confirms_a_hand_outside_the_range() {
    for rake in [0.0, 0.05] {
        let mut spot = spot("AA,T8s,44", "QQ,AJs,76s,55", "Qs9h5h2s", 100, 200, "60%", "allin");
        spot.rake = rake;
        let solver = super::solved(spot, 0.005);
        for hand in ["KhJh", "AdQc", "9c9d", "7d6c"] {
            let (won, faced) = best_response(&solver, 0, &hand.parse().unwrap())[0];
            let found = solver.decision_for(&Line::default(), hand.parse().ok(), true, &|_| {
                std::ops::ControlFlow::Continue(())
            });
            let found = found.unwrap().hand.unwrap();
            assert_near(found.ev, won / faced, 0.01);
            assert_eq!(found.weight, 0.0);
        }
    }
}

//! The hidden-card solver and push or fold, against known answers.

mod cli;
mod exploit;
mod files;
mod plain;
mod tree;

use std::ops::ControlFlow;

use riverrank::postflop::{Action, Line, Player, Solver, Spot};
use riverrank::{CardSet, ErrorKind, Game, solver};

use crate::support::{corpus, draw, json_lines, read, set};

const ANY_MEMORY: u64 = u64::MAX;

fn spot(oop: &str, ip: &str, board: &str, pot: u32, stack: u32, bets: &str, raises: &str) -> Spot {
    let mut spot = Spot::new(oop.parse().unwrap(), ip.parse().unwrap(), set(board), pot, stack);
    (spot.bets, spot.raises) = (vec![bets.parse().unwrap()], vec![raises.parse().unwrap()]);
    spot
}

fn solved(spot: Spot, target: f64) -> Solver {
    let mut solver = Solver::new(spot, ANY_MEMORY).unwrap();
    assert!(solver.solve(target).exploitability <= target * solver.pot_worth());
    solver
}

fn iterate(solver: &mut Solver, iterations: u32) {
    solver.solve_with(-1.0, iterations, |_| ControlFlow::Continue(()));
}

/// A solver that a fine target has changed to 32-bit storage.
fn in_32_bits(spot: &Spot) -> Solver {
    let mut solver = Solver::new(spot.clone(), ANY_MEMORY).unwrap();
    solver.solve_with(0.0, 0, |_| ControlFlow::Continue(()));
    assert!(!solver.is_16_bit());
    solver
}

fn line(text: &str) -> Line {
    text.parse().unwrap()
}

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!(
        (found - expected).abs() <= tolerance,
        "{found} is not within {tolerance} of {expected}"
    );
}

#[track_caller]
fn assert_brackets(solver: &Solver, value: f64) {
    let [low, high] = solver.status().bracket.unwrap();
    assert!(low <= value && value <= high, "{value} is not in {low}..{high}");
}

#[test]
fn kuhn_poker_is_worth_seventeen_eighteenths() {
    let hands = "AsAh,KsKh,QsQh";
    let solver = solved(spot(hands, hands, "2c3d4c7d8h", 2, 1, "50%", ""), 4e-5);
    assert_brackets(&solver, 17.0 / 18.0);
    assert_near(solver.status().ev[0], 17.0 / 18.0, 2e-4);
    // The second player's strategy is unique: the middle card calls a third of the time.
    let calls = solver.decision(&line("bet 1")).unwrap().combos;
    for (combo, expected) in calls.iter().zip([1.0, 1.0 / 3.0, 0.0]) {
        assert_near(combo.strategy[1], expected, 0.01);
    }
}

#[test]
fn nuts_or_air_bluffs_until_the_bluff_catcher_is_indifferent() {
    for (size, bet) in [("50%", 50.0), ("100%", 100.0), ("200%", 200.0)] {
        let solver = solved(spot("AA,33", "KK", "Qs9h7d4c2s", 100, 200, size, ""), 1e-4);
        let bluffs = bet / (100.0 + bet);
        assert_brackets(&solver, 50.0 * (1.0 + bluffs));
        let first = solver.decision(&Line::default()).unwrap();
        assert_near(first.shares[1], (1.0 + bluffs) / 2.0, 0.005);
        assert_eq!(first.equity, [0.5, 0.5]);
        let second = solver.decision(&Line::default().then(first.actions[1])).unwrap();
        assert_near(second.shares[1], 100.0 / (100.0 + bet), 0.005);
        assert_near(second.probability, first.shares[1], 1e-9);
        assert_near(second.range(Player::Oop).weight(set("3s3h")), bluffs, 0.005);
        second.combos[0].action_evs.iter().for_each(|&ev| assert_near(ev.unwrap(), 0.0, 0.2));
        assert_near(second.ev[0] + second.ev[1], 100.0 + bet, 1e-3);
    }
}

#[test]
fn one_combo_each_is_worth_what_the_face_up_solver_says() {
    let mut rng = fastrand::Rng::with_seed(16);
    for board_size in [3, 3, 4, 4, 4, 4, 4, 4, 5, 5] {
        let mut deck = CardSet::DECK;
        let [oop, ip, board] = [2, 2, board_size].map(|count| draw(&mut rng, &mut deck, count));
        // On every pot that can come about, these sizes give each legal amount up to the stack of 3.
        let [oop_text, ip_text, board_text] = [oop, ip, board].map(|cards| cards.to_string());
        let ours = spot(&oop_text, &ip_text, &board_text, 4, 3, "1%,33%,50%,allin", "1x,allin");
        let betting = solver::Betting::NoLimit { min_bet: 1 };
        let exact = solver::Spot::new(oop, ip, 2, 3).board(board).betting(betting).solve().unwrap();
        let chips_won = *exact.value().numer() as f64 / *exact.value().denom() as f64 - 3.0;
        assert_brackets(&solved(ours, 1e-4), chips_won);
    }
}

#[test]
fn the_threads_change_nothing() {
    let results = [1, 3].map(|threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| {
            let mut solver =
                Solver::new(spot("QQ+,AKs", "JJ,T9s,AQs", "Qs9h5h", 10, 10, "50%", ""), ANY_MEMORY)
                    .unwrap();
            iterate(&mut solver, 3);
            (files::saved(&solver), solver.status(), solver.decision(&line("check")).unwrap())
        })
    });
    assert!(results[0] == results[1]);
}

#[test]
fn sixteen_bits_reach_a_tight_target() {
    let wide = spot("25%", "30%", "Qs9h5h2c7d", 100, 300, "33%,100%", "3x");
    let mut solver =
        Solver::new(wide.clone(), Solver::memory_needed(wide.clone()).unwrap()[1]).unwrap();
    assert!(solver.solve(1e-4).exploitability <= 0.01 && solver.is_16_bit());
    assert_near(solver.status().ev[0], solved(wide, 1e-4).status().ev[0], 0.04);
}

#[test]
fn a_stopped_solve_keeps_its_strategies_and_states_their_error() {
    let mut solver =
        Solver::new(spot("10%", "20%", "Qs9h5h2c7d", 100, 300, "75%", "3x"), ANY_MEMORY).unwrap();
    let mut updates = Vec::new();
    let status = solver.solve_with(1e-9, 1000, |update| {
        updates.push(update);
        if update.iterations == 30 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    assert_eq!((status.iterations, status), (30, solver.status()));
    assert!(status.exploitability < updates[0].exploitability / 10.0);
    assert!(updates.iter().all(|update| (0.0..=1.0).contains(&update.done)));
}

#[test]
fn the_bracket_holds_with_deep_stacks() {
    // Equal ranges that are always all in, or that always tie, each have half of the pot.
    for (board, pot, stack) in
        [("Qs9h5h2c7d", 100, 100_000), ("Qs9h5h2c7d", 55, 9751), ("Qs9h5h2c", 7, 6999)]
    {
        let mut spot = spot("random", "random", board, pot, stack, "allin", "");
        spot.locks = ["all in", "all in => call"].map(|lock| lock.parse().unwrap()).into();
        assert_brackets(&Solver::new(spot, ANY_MEMORY).unwrap(), f64::from(pot) / 2.0);
    }
    let spot = spot("random", "random", "AsKsQsJsTs", 100, 100_000, "allin", "");
    assert_brackets(&solved(spot, 0.005), 50.0);
}

#[test]
fn a_nearly_blocked_combo_counts_in_the_ev() {
    let spot = spot("AsAh,KcKd:0.002", "AsKs,QdQc:0.00009", "Qs9h5h2c7d", 100, 100, "66%", "3x");
    let solver = solved(spot, 0.005);
    let decision = solver.decision(&Line::default()).unwrap();
    assert_near(decision.ev[0], solver.status().ev[0], 0.001);
    assert_near(decision.ev[0] + decision.ev[1], 100.0, 0.001);
    // Only KK against AK wins: 0.002 of 0.002 + 0.00009 + 0.002 × 0.00009.
    assert_near(decision.equity[0], 0.002 / 0.002_090_18, 1e-4);
}

#[test]
fn a_solve_stops_only_at_its_target_or_its_last_iteration() {
    let spot = spot("random", "random", "AsKsQsJsTs", 100, 1000, "allin", "");
    for target in [1e-6, 1e-8, 1e-10] {
        let mut solver = Solver::new(spot.clone(), ANY_MEMORY).unwrap();
        let status = solver.solve_with(target, 60, |_| ControlFlow::Continue(()));
        assert!(status.exploitability <= target * 100.0 || status.iterations == 60, "{status:?}");
    }
}

#[test]
fn an_action_that_is_locked_out_has_no_ev_unless_it_ends_the_hand() {
    let mut spot = spot("AA,33", "KK", "Qs9h7d4c2s", 100, 100, "100%", "");
    spot.locks = ["check", "check, all in => fold"].map(|lock| lock.parse().unwrap()).into();
    let solver = solved(spot, 0.001);
    let aces = |after| solver.decision(&line(after)).unwrap().combos[0].action_evs.clone();
    assert_eq!(aces("")[1], None);
    assert_near(aces("check, all in")[1].unwrap(), 200.0, 0.001);
}

#[test]
fn sizes_that_never_count_are_marked() {
    let mut spot = spot("AA", "KK", "Qs9h7d4c2s", 100, 100, "33%", "2x");
    spot.bets.extend(["75%", "flop: 20%", "ip: 50%"].map(|list| list.parse().unwrap()));
    spot.donks.push("10%".parse().unwrap());
    let expected = "bets 33% (unused); bets 75%; bets flop: 20% (unused); bets ip: 50%; raises 2x; donks 10% (unused)";
    assert_eq!(spot.describe_betting(), expected);
}

#[test]
fn a_lock_is_obeyed_and_exploited() {
    let mut spot = spot("AA,33", "KK", "Qs9h7d4c2s", 100, 100, "100%", "");
    spot.locks = vec!["all in => call 25%, fold 75%".parse().unwrap()];
    let solver = solved(spot.clone(), 1e-5);
    assert_near(solver.decision(&line("bet 100")).unwrap().shares[1], 0.25, 1e-6);
    // Every bluff now gains: ½ (¾ 100 + ¼ 200) + ½ (¾ 100 − ¼ 100).
    assert_brackets(&solver, 87.5);

    spot.locks = vec!["check".parse().unwrap()];
    let error = solved(spot.clone(), 0.01).decision(&line("bet 100")).unwrap_err();
    assert!(error.to_string().contains("never reaches"));
    spot.locks.push("bet 100 for AsAh".parse().unwrap());
    let decision = solved(spot, 0.01).decision(&line("bet 100")).unwrap();
    assert_eq!(decision.range(Player::Oop).to_string(), "AsAh");
}

#[test]
fn a_spot_that_cannot_be_solved_is_refused_with_the_cause() {
    type Change = fn(&mut Spot);
    let cases: [(Change, &str); 15] = [
        (|it| it.game = Game::Omaha, "not omaha"),
        (|it| it.game = Game::ShortDeck, "not in a short deck"),
        (|it| it.board = set("Qs9h"), "a board has 3, 4 or 5 cards, not 2"),
        (|it| it.pot = 0.into(), "the pot is above 0"),
        (|it| it.stacks[1] = 0.into(), "the stack is above 0"),
        (|it| it.stacks = [100_001.into(); 2], "1000 pots"),
        (|it| it.rake = f64::NAN, "the rake is from 0% to 100%"),
        (|it| it.ranges[1] = "QsQh".parse().unwrap(), "IP's range is empty"),
        (|it| it.ranges = ["AsAh", "AsKs"].map(|text| text.parse().unwrap()), "cannot be dealt"),
        (
            |it| {
                it.ranges =
                    ["AsAh,3s3h:0.00001", "AsKs,4s4h:0.00001"].map(|text| text.parse().unwrap())
            },
            "cannot be dealt",
        ),
        (|it| it.bets = vec!["2x".parse().unwrap()], "only a raise"),
        (
            |it| it.locks = vec!["bet 1".parse().unwrap()],
            "the lock \"bet 1 100%\": bet 1 is not legal at the start: OOP's actions are check, bet 50",
        ),
        (
            |it| it.locks = vec!["check for KK".parse().unwrap()],
            "for KK\": OOP acts there, and has none of those hands",
        ),
        (
            |it| (it.stacks, it.raises) = ([100_000.into(); 2], vec!["1x".parse().unwrap()]),
            "over 100 raises",
        ),
        (
            |it| {
                (it.stacks, it.raises) =
                    ([100_000.into(); 2], vec!["10%,15%,20%,30%,50%".parse().unwrap()])
            },
            "over 1000000 nodes",
        ),
    ];
    for (change, message) in cases {
        let mut spot = spot("AA,33", "KK", "Qs9h7d4c2s", 100, 100, "50%", "");
        change(&mut spot);
        let error = Solver::new(spot, ANY_MEMORY).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    let error = Solver::new(spot("random", "random", "Qs9h5h", 10, 1000, "33%,75%", "3x"), 1 << 30);
    assert!(matches!(error.unwrap_err().kind(), &ErrorKind::Memory(needed) if needed > 5 << 30));
}

#[test]
#[ignore = "needs RIVERRANK_CORPUS"]
fn corpus_spots_have_the_same_trees_and_overlapping_brackets() {
    let cases = json_lines(&read(&corpus("postflop/spots.jsonl")));
    assert!(cases.len() > 20);
    for case in cases {
        let text = |name: &str| case[name].as_str().unwrap();
        let number = |name: &str| case[name].as_f64().unwrap();
        let (pot, stack) = (number("pot") as u32, number("stack") as u32);
        let spot =
            spot(text("oop"), text("ip"), text("board"), pot, stack, text("bets"), text("raises"));
        let solver = solved(spot, 0.002);
        if let Some(expected) = case["tree"].as_array() {
            let mut expected: Vec<&str> = expected.iter().map(|it| it.as_str().unwrap()).collect();
            let mut found = tree::listing(&solver);
            expected.sort_unstable();
            found.sort_unstable();
            assert_eq!(found, expected, "{}", text("board"));
        }
        let first = solver.decision(&Line::default()).unwrap();
        let names = first.actions.iter().map(|&action| tree::name(action, stack.into()));
        assert!(
            names.eq(case["root_actions"]
                .as_array()
                .unwrap()
                .iter()
                .map(|it| it.as_str().unwrap()))
        );
        assert_near(first.equity[0], number("equity_oop"), 1e-6);
        let [low, high] = solver.status().bracket.unwrap();
        assert!(
            low <= number("ev_oop_max") + 1e-4 && number("ev_oop_min") - 1e-4 <= high,
            "{low} {high} {case}"
        );
    }
}

#[test]
fn the_largest_bet_is_named_all_in() {
    let solver = solved(spot("AA,33", "KK", "Qs9h7d4c2s", 100, 150, "50%,allin", ""), 0.1);
    let first = solver.decision(&Line::default()).unwrap();
    assert_eq!(first.label(Action::Bet(150.into())), "all in 150 (150%)");
    assert_eq!(first.label(Action::Bet(50.into())), "bet 50 (50%)");
    for &action in &first.actions {
        assert_eq!(
            solver.next(&line(&first.label(action))),
            solver.next(&Line::default().then(action))
        );
    }
    assert_eq!(solver.decision(&line("all in")).unwrap().all_in, None);
}

#[test]
fn a_seldom_reached_decision_is_solved_to_the_target_of_its_own_pot() {
    let solver = solved(spot("25%", "30%", "Qs9h5h2c", 100, 400, "50%,allin", "3x"), 0.005);
    let before = files::saved(&solver);
    let after = line("all in");
    let (rough, exact) =
        (solver.decision_as_solved(&after).unwrap(), solver.decision(&after).unwrap());
    let target = 0.005 * exact.pot.to_f64();
    assert!(rough.exploitability > target && !rough.is_solved_again, "{}", rough.exploitability);
    assert!(exact.exploitability <= target && exact.is_solved_again);
    // The stated figure is half of what the caller's best response gains, as the bettor acts no more.
    let gain = |combo: &riverrank::postflop::ComboStrategy| {
        combo.action_evs.iter().flatten().fold(0.0, |best, &ev| ev.max(best)) - combo.ev
    };
    assert!(exact.combos.iter().map(gain).sum::<f64>() < rough.combos.iter().map(gain).sum());
    assert!(files::saved(&solver) == before);
}

#[test]
fn tiny_weights_give_the_same_probabilities() {
    let [plain, tiny] = ["AA,33", "AA:1e-170,33:1e-170"].map(|oop| {
        let solver = solved(spot(oop, "KK:1e-170", "Qs9h7d4c2s", 100, 100, "100%", ""), 0.001);
        solver.decision(&line("all in")).unwrap().probability
    });
    assert_near(plain, 0.75, 0.01);
    assert_eq!(plain, tiny);
}

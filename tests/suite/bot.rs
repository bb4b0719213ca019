//! Playing from a solution, views, and the other tools of a bot.

use std::collections::{HashMap, HashSet};
use std::ops::ControlFlow;

use riverrank::betting::{Action, Limit, Setup};
use riverrank::equity::{self, AllCombos};
use riverrank::history::{DealtHand, Reader, Record};
use riverrank::isomorphism::{self, Indexer};
use riverrank::postflop::{Solver, Spot};
use riverrank::range::Range;
use riverrank::{CardRows, CardSet, Game, Progress, bot, preflop};

use crate::support::{draw, list, set};

const GO_ON: Progress<'static> = &|_| ControlFlow::Continue(());

fn setup(stacks: &[u32]) -> Setup {
    Setup::new(stacks.iter().copied(), Limit::NoLimit { min_bet: 10.into() }).blinds([5, 10])
}

fn played(stack: u32, holes: [&str; 2], board: &str, actions: &str) -> DealtHand {
    let mut hand = DealtHand::with_cards(
        Game::Holdem,
        &setup(&[stack; 2]),
        1,
        2,
        &holes.map(set),
        &list(board),
    )
    .unwrap();
    actions.split(',').for_each(|action| hand.act(action.parse().unwrap()).unwrap());
    hand
}

/// A pot of 1,000 on the river, with 4,000 behind.
fn on_river(holes: [&str; 2], board: &str, actions: &str) -> DealtHand {
    played(4500, holes, board, &format!("raise to 500,call,check,check,check,check{actions}"))
}

fn solved(board: &str, bets: &str, raises: &str) -> Solver {
    let ranges =
        ["TT+,AQs,KJs,76s,44,AhTh", "99-55,AJs,KQ,JTs,87s"].map(|it| it.parse::<Range>().unwrap());
    let mut spot = Spot::new(ranges[0].clone(), ranges[1].clone(), set(board), 100, 400);
    (spot.bets, spot.raises) = (vec![bets.parse().unwrap()], vec![raises.parse().unwrap()]);
    let mut solver = Solver::new(spot, u64::MAX).unwrap();
    solver.solve(0.001);
    solver
}

fn strategy(solver: &Solver, line: &str, hand: &str) -> Vec<f64> {
    solver
        .strategies(&line.parse().unwrap())
        .unwrap()
        .into_iter()
        .find(|it| it.0 == set(hand))
        .unwrap()
        .1
}

fn share(mix: &bot::Mix, action: &str) -> f64 {
    mix.actions.iter().find(|it| it.0 == action.parse().unwrap()).map_or(0.0, |it| it.1)
}

#[test]
fn a_solution_serves_its_board_in_other_suits_and_at_other_stakes() {
    let solver = solved("Qs9h5h2c3h", "33%,100%", "3x");
    let mix = solver.act(on_river(["AdTd", "8s8c"], "Qh9d5d2s3d", "").turn().unwrap()).unwrap();
    for (action, expected) in
        ["check", "bet 330", "bet 1000"].into_iter().zip(strategy(&solver, "", "AhTh"))
    {
        assert!((share(&mix, action) - expected).abs() < 0.003, "{mix:?}");
    }
    let refusal = |hand: DealtHand| solver.act(hand.turn().unwrap()).unwrap_err().to_string();
    assert!(refusal(on_river(["AdTd", "8s8c"], "Qd9d5d2s3d", "")).contains("in other suits"));
    assert!(
        refusal(played(4500, ["AdTd", "8s8c"], "Qh9d5d2s3d", "call,check"))
            .contains("starts later")
    );
    assert!(
        refusal(played(4500, ["AdTd", "8s8c"], "Qh9d5d2s3d", "call,check,check,check,check,check"))
            .contains("pots")
    );
}

#[test]
fn a_bet_between_two_sizes_is_answered_as_the_pseudo_harmonic_mapping_says() {
    let solver = solved("Qs9h5h2c7d", "33%,100%", "3x");
    let smaller = (1.0 - 0.5) * 1.33 / (0.67 * 1.5);
    let mut differs = false;
    for hand in ["8s8c", "6s6c", "KdQc", "AsJs"] {
        let mix =
            solver.act(on_river(["AdAc", hand], "Qs9h5h2c7d", ",bet 500").turn().unwrap()).unwrap();
        let [low, high] = ["b33", "b100"].map(|line| strategy(&solver, line, hand)[0]);
        assert!(
            (share(&mix, "fold") - (smaller * low + (1.0 - smaller) * high)).abs() < 0.003,
            "{mix:?}"
        );
        differs |= (low - high).abs() > 0.2;
    }
    assert!(differs);
}

#[test]
fn a_bet_far_outside_the_sizes_is_solved_again() {
    let solver = solved("Qs9h5h2c7d", "66%", "3x");
    for line in [",bet 100", ",bet 300", ",bet 4000", ",check,bet 660,raise to 1320"] {
        let hand = on_river(["AdAc", "4c3d"], "Qs9h5h2c7d", line);
        let mix = solver.act(hand.turn().unwrap()).unwrap();
        assert_eq!(share(&mix, "call"), 0.0, "{line}: the worst hand cannot win a showdown");
        assert_eq!(mix, solver.act_solving_again(hand.turn().unwrap(), GO_ON).unwrap());
    }
    let solution = preflop::Spot::new([100.0; 2]).solve().unwrap();
    let hand = played(1000, ["Kc9d", ""], "", "raise to 1000");
    assert_eq!(share(&solution.act(hand.turn().unwrap()).unwrap(), "fold"), 1.0);
}

#[test]
fn a_short_raiser_is_not_taken_for_a_deep_one() {
    let solution = preflop::Spot::new([20.0; 3]).solve().unwrap();
    let mut hand = DealtHand::new(Game::Holdem, &setup(&[200, 200, 25]), 1).unwrap();
    hand.act(Action::RaiseTo(25.into())).unwrap();
    assert!(solution.act(hand.turn().unwrap()).unwrap_err().to_string().contains("2.5 big blinds"));
}

#[test]
fn solving_again_finds_the_call_that_a_new_size_needs() {
    // Against the nuts or nothing, a bet of twice the pot is called one time in three.
    let mut spot =
        Spot::new("AA,33,44".parse().unwrap(), "KK".parse().unwrap(), set("Qs9h7d5c2s"), 100, 400);
    (spot.bets, spot.raises) = (vec!["oop: 50%".parse().unwrap()], Vec::new());
    let mut solver = Solver::new(spot, u64::MAX).unwrap();
    solver.solve(0.0005);
    let hand = on_river(["AdAc", "KsKd"], "Qs9h7d5c2s", ",bet 2000");
    assert!((share(&solver.act(hand.turn().unwrap()).unwrap(), "call") - 1.0 / 3.0).abs() < 0.01);
    assert!(
        (share(&solver.act_solving_again(hand.turn().unwrap(), GO_ON).unwrap(), "call")
            - 1.0 / 3.0)
            .abs()
            < 0.01
    );
}

fn random_action(rng: &mut fastrand::Rng, hand: &DealtHand) -> Action {
    let legal = hand.table().legal_actions().unwrap();
    let whole = |chips: riverrank::betting::Chips| chips.to_f64() as u32;
    match legal.min_raise_to.zip(legal.max_raise_to).map(|it| (whole(it.0), whole(it.1))) {
        Some((least, most)) if rng.u8(0..5) < 2 => Action::RaiseTo(
            (least + (f64::from(most - least) * rng.f64().powi(5)).round() as u32).into(),
        ),
        _ => Action::CheckOrCall,
    }
}

#[test]
fn every_action_of_a_mix_is_legal_whatever_the_opponent_does() {
    let (turn, mut rng) = (solved("Qs9h5h2c", "50%", "3x"), fastrand::Rng::with_seed(1));
    let tables = [2, 3].map(|seats| preflop::Spot::new(vec![20.0; seats]).solve().unwrap());
    for seed in 0..90 {
        let mut deck = CardSet::DECK - set("Qh9s5s2c");
        let holes = [0, 1].map(|_| draw(&mut rng, &mut deck, 2).to_string());
        let board = format!("Qh9s5s2c{}", draw(&mut rng, &mut deck, 1));
        let (seats, is_preflop, solves_again) =
            (2 + seed as usize % 2, seed % 3 == 0, seed % 5 == 0);
        let mut hand = match is_preflop {
            true => DealtHand::new(
                Game::Holdem,
                &setup(&Vec::from_iter((0..seats).map(|_| rng.u32(150..280)))),
                seed,
            )
            .unwrap(),
            false => played(
                rng.u32(3500..5500),
                [&holes[0], &holes[1]],
                &board,
                "raise to 500,call,check,check",
            ),
        };
        while let Some(view) = hand.turn().filter(|it| it.board().is_empty() == is_preflop) {
            let mix = match (is_preflop, solves_again) {
                (true, false) => tables[seats - 2].act(view),
                (true, true) => tables[seats - 2].act_solving_again(view, GO_ON),
                (false, false) => turn.act(view),
                (false, true) => turn.act_solving_again(view, GO_ON),
            };
            let mix = mix.unwrap_or_else(|error| panic!("{}: {error}", view.key()));
            assert!(
                (mix.actions.iter().map(|it| it.1).sum::<f64>() - 1.0).abs() < 1e-9,
                "{}: {mix:?}",
                view.key()
            );
            mix.actions.iter().for_each(|it| hand.clone().act(it.0).unwrap());
            hand.act(if view.seat() == 0 {
                mix.sample(rng.u64(..))
            } else {
                random_action(&mut rng, &hand)
            })
            .unwrap();
        }
        if is_preflop && hand.table().in_hand().count() > 1 {
            assert!(
                tables[seats - 2]
                    .ranges(hand.view(0).unwrap())
                    .unwrap()
                    .iter()
                    .all(|it| !it.is_empty())
            );
        }
    }
}

#[test]
fn a_preflop_line_that_is_in_the_tree_plays_as_its_decision() {
    let solution = preflop::Spot::new([30.0; 2]).solve().unwrap();
    let decision = solution.decision(&"raise".parse().unwrap()).unwrap();
    let open = format!("raise to {}", decision.after[0].1.amount().unwrap() * 10);
    for class in decision.hands.iter().step_by(7) {
        let hole = class.class.combos().next().unwrap().to_string();
        let hand = played(300, [&hole, ""], "", &open);
        let mix = solution.act(hand.turn().unwrap()).unwrap();
        assert!(
            (share(&mix, "fold") - class.strategy[0]).abs()
                + (share(&mix, "call") - class.strategy[1]).abs()
                < 0.003
        );
        assert_eq!(
            solution.ranges(hand.turn().unwrap()).unwrap()[1],
            solution.range(&decision.line(), 0).unwrap()
        );
    }
}

#[test]
fn a_recorded_hand_steps_through_the_views_that_its_players_had() {
    let mut rng = fastrand::Rng::with_seed(2);
    for seed in 0..60 {
        let mut hand = DealtHand::new(
            [Game::Holdem, Game::ShortDeck][seed % 2],
            &setup(&[300, 900, 2000]),
            seed as u64,
        )
        .unwrap();
        let mut before = Vec::new();
        while let Some(view) = hand.turn() {
            let (other, seen) = (view.redeal(7), view.record().snapshot().unwrap());
            assert!(
                other.turn() == Some(view)
                    && seen.turn() == Some(view)
                    && other.turn().unwrap().key() == view.key()
            );
            before.push(hand.snapshot().clone());
            hand.act(random_action(&mut rng, &hand)).unwrap();
        }
        let (decisions, mut again) =
            (hand.record().decisions().unwrap(), before[0].turn().unwrap().redeal(1));
        assert!(decisions.iter().map(|it| it.0.turn()).eq(before.iter().map(|it| it.turn())));
        assert_eq!(
            HashSet::<String>::from_iter(before.iter().map(|it| it.turn().unwrap().key())).len(),
            before.len()
        );
        decisions.iter().for_each(|it| again.act(it.1).unwrap());
        assert_eq!(again.table(), hand.table());
    }
    let text = crate::support::read("data/sites/pokerstars.txt");
    let records: Vec<Record> = Reader::split(&text).map(|it| it.unwrap().read().unwrap()).collect();
    for (before, action) in records.iter().flat_map(|it| it.decisions().unwrap()) {
        let view = before.turn().unwrap();
        assert!((0..3).all(|seat| seat == view.seat() || view.hole_of(seat).is_none()));
        view.redeal(0).act(action).unwrap();
    }
}

#[test]
fn a_key_forgets_the_names_of_the_suits_and_nothing_else() {
    let key = |hole, board| {
        played(200, [hole, ""], board, "raise to 30,call,check,bet 40").turn().unwrap().key()
    };
    assert_eq!(key("AdQs", "Kd7d2h"), "holdem no-limit 200,200 5,10|0|AsQd|Ks7s2h|r30 c/x b40");
    assert_eq!(key("AdQs", "Kd7d2h"), key("AcQh", "2s7cKc"));
    assert_ne!(key("AdQs", "Kd7d2h"), key("AdQh", "Kd7d2h"));
}

#[test]
fn hidden_cards_are_dealt_in_proportion_to_the_product_of_their_weights() {
    let hand =
        DealtHand::with_cards(Game::Holdem, &setup(&[200; 3]), 1, 2, &[set("2c2d")], &[]).unwrap();
    let ranges = ["AsAh,KsKh:0.5,2c3c", "AsKd,QsQh:0.5"].map(|it| it.parse::<Range>().unwrap());
    let (view, mut counts) = (hand.view(0).unwrap(), HashMap::new());
    for seed in 0..2500 {
        let dealt = view.redeal_from(&[None, Some(&ranges[0]), Some(&ranges[1])], seed).unwrap();
        *counts.entry(dealt.cards().0[1] | dealt.cards().0[2]).or_insert(0) += 1;
    }
    for (cards, expected) in [("AsAhQsQh", 1000), ("KsKhAsKd", 1000), ("KsKhQsQh", 500)] {
        assert!(i32::abs(counts.remove(&set(cards)).unwrap() - expected) < 90);
    }
    assert!(counts.is_empty());
    let aces = "AsAh".parse().unwrap();
    assert!(
        view.redeal_from(&[None, Some(&aces), Some(&aces)], 0)
            .unwrap_err()
            .to_string()
            .contains("share a card")
    );
}

#[test]
fn canonical_flops_are_those_of_the_list_and_agree_with_the_indexer() {
    let mut rng = fastrand::Rng::with_seed(3);
    for (game, count) in [(Game::Holdem, 1755), (Game::ShortDeck, 573)] {
        let flops =
            HashSet::<CardSet>::from_iter(isomorphism::flops_of(game).iter().map(|it| it.cards));
        let (indexer, mut classes) = (Indexer::for_game(game, &[3, 1, 2]).unwrap(), HashMap::new());
        assert_eq!(flops.len(), count);
        for _ in 0..20_000 {
            // Few ranks, so that classes repeat.
            let mut deck = game.deck().iter().skip(4 * rng.usize(0..2) * 6).take(12).collect();
            let [flop, turn, hand] = [3, 1, 2].map(|size| draw(&mut rng, &mut deck, size));
            let board = Vec::from_iter(flop.iter().chain(turn));
            let suits = isomorphism::canonical(&board, hand).unwrap();
            assert!(
                flops.contains(&suits.apply(flop))
                    && suits.inverse().apply(suits.apply(hand)) == hand
            );
            let class = indexer.index(&[board, hand.iter().collect()].concat()).unwrap();
            let cards = [flop, turn, hand].map(|it| suits.apply(it));
            assert_eq!(*classes.entry(class).or_insert(cards), cards);
            assert_eq!(indexer.index(&indexer.hand(class).unwrap()), Ok(class));
        }
        assert_eq!(HashSet::<_>::from_iter(classes.values()).len(), classes.len());
    }
    let short = Indexer::for_game(Game::ShortDeck, &[2]).unwrap();
    assert!(short.class_count() == 81 && short.index(&list("As2s")).is_err());
}

#[test]
fn hand_strength_against_a_range_is_the_spread_of_its_river_equities() {
    for (game, board) in [(Game::Holdem, set("Kh7h6c9s")), (Game::ShortDeck, set("Kh7h6h9h"))] {
        let range: Range = "TT+,AK:0.5,98s,QsJs:0.25".parse().unwrap();
        let found =
            AllCombos::new().game(game).board(board).hand_strengths_against(&range, 7).unwrap();
        for hand in ["AhQh", "8s8d", "AsKd", "QdTd"].map(set) {
            let (mut total, mut sums, mut histogram) = (0.0, [0.0; 2], [0.0; 7]);
            for river in (game.deck() - board - hand).iter().map(|card| board | card.into()) {
                let (own, live) = (
                    game.evaluate(hand, river).unwrap().number(),
                    range.without_cards(river | hand),
                );
                let won = |it: (CardSet, f64)| {
                    it.1 * (1.0
                        + f64::from(own.cmp(&game.evaluate(it.0, river).unwrap().number()) as i8))
                        / 2.0
                };
                let (weight, won) = (live.total_weight(), live.combos().map(won).sum::<f64>());
                (total, sums) = (total + weight, [sums[0] + won, sums[1] + won * won / weight]);
                histogram[((7.0 * won / weight) as usize).min(6)] += weight;
            }
            let found = found[Range::combo_index(hand).unwrap()].clone().unwrap();
            let figures = [found.mean, found.mean_square].into_iter().chain(found.histogram);
            assert!(
                figures
                    .zip(sums.into_iter().chain(histogram))
                    .all(|(found, sum)| (found - sum / total).abs() < 1e-6)
            );
        }
    }
}

#[test]
fn a_batch_of_equities_equals_a_call_for_each_row() {
    let mut rng = fastrand::Rng::with_seed(4);
    for (game, size, players, against) in [
        (Game::Holdem, 2, 1, &["22+,AJ:0.5"][..]),
        (Game::ShortDeck, 2, 3, &[]),
        (Game::Omaha, 4, 2, &[]),
    ] {
        let (mut hands, mut boards, mut expected) = (Vec::new(), Vec::new(), Vec::new());
        for _ in 0..150 {
            let mut deck = game.deck();
            let (board, holes) = (
                draw(&mut rng, &mut deck, 4),
                Vec::from_iter((0..players).map(|_| draw(&mut rng, &mut deck, size))),
            );
            hands.extend(holes.iter().copied().flatten().map(|card| card.index()));
            boards.extend(board.iter().map(|card| card.index()));
            let all = holes.iter().map(equity::Holding::from).chain(against.iter().map(Into::into));
            expected.extend(
                equity::Spot::new(all).game(game).board(board).calculate().unwrap().players
                    [..players]
                    .iter()
                    .map(|it| it.equity),
            );
        }
        let run = |hands: &[u8]| {
            equity::Spot::new(against).game(game).calculate_rows(
                CardRows { numbers: hands, width: size },
                players,
                CardRows { numbers: &boards, width: 4 },
                GO_ON,
            )
        };
        assert_eq!(run(&hands).unwrap(), expected);
        hands[100 * size * players] = boards[400];
        assert!(run(&hands).unwrap_err().to_string().starts_with("row 100: "));
    }
}

#[test]
fn a_batch_of_hand_against_hand_equals_ranking_every_runout() {
    let mut rng = fastrand::Rng::with_seed(5);
    for round in 0..3_000 {
        let game = [Game::Holdem, Game::ShortDeck][round % 2];
        // Two suits make flushes, and ties, common.
        let two_suits = game.deck().iter().filter(|card| card.index() % 4 < 2).collect();
        let mut deck = if round % 5 == 0 { two_suits } else { game.deck() };
        let [a, b, board] = [2, 2, 3 + round % 3].map(|size| draw(&mut rng, &mut deck, size));
        let mut deck = game.deck() - (a | b | board);
        let dead = draw(&mut rng, &mut deck, round % 7);

        let mut boards = vec![board];
        for _ in board.len()..5 {
            let next = |&board: &CardSet| (deck - board).iter().map(move |it| board | it.into());
            boards = boards.iter().flat_map(next).collect();
        }
        let strength = |hand, board| game.evaluate(hand, board).unwrap().number();
        let share = |hand, other| {
            let halves = |&it: &CardSet| strength(hand, it).cmp(&strength(other, it)) as i32 + 1;
            f64::from(boards.iter().map(halves).sum::<i32>()) / (2 * boards.len()) as f64
        };

        let run = |spot: equity::Spot, hands: &[CardSet], board: CardSet| {
            let numbers =
                |all: &[CardSet]| Vec::from_iter(all.iter().flatten().map(|it| it.index()));
            spot.game(game).calculate_rows(
                CardRows { numbers: &numbers(hands), width: 2 },
                hands.len(),
                CardRows { numbers: &numbers(&[board]), width: board.len() },
                GO_ON,
            )
        };
        let nobody = || equity::Spot::new([a; 0]);
        assert_eq!(run(nobody().dead(dead), &[a, b], board).unwrap(), [share(a, b), share(b, a)]);
        assert_eq!(run(equity::Spot::new([b]).dead(dead), &[a], board).unwrap(), [share(a, b)]);
        assert!(run(nobody(), &[a, a], board).is_err());
        assert!(run(nobody().dead(b), &[a, b], board).is_err());
        assert_eq!(run(nobody().dead(dead | deck), &[a, b], board).is_ok(), board.len() == 5);
        let deuces = "2c2d".parse().unwrap();
        assert!(game == Game::Holdem || run(nobody(), &[a, deuces], board).is_err());
    }
}

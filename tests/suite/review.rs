//! `review`: what it may use, what it refuses, and whether its losses are true.

use std::ops::ControlFlow;

use riverrank::betting::{Action, Chips, Limit, Setup};
use riverrank::history::{DealtCards, Event, Record};
use riverrank::preflop::{Line, Solution, Spot};
use riverrank::range::HandClass;
use riverrank::review::{Grade, Review, Settings};
use riverrank::{ErrorKind, Game, Progress};
use serde_json::Value;

use crate::support::{draw, read, run, run_args};

const GO_ON: Progress<'static> = &|_| ControlFlow::Continue(());

/// A hand at blinds of 1 and 2, in which p1 is the small blind. Heads-up, p2 is.
fn phh(stacks: &[u32], holes: &str, actions: &str) -> String {
    let deals = holes.split(' ').zip(1..).map(|(cards, seat)| format!("d dh p{seat} {cards}"));
    let events: Vec<_> = deals.chain(actions.split(", ").map(String::from)).collect();
    let (antes, mut blinds) = (vec![0; stacks.len()], vec![1, 2]);
    blinds.resize(stacks.len(), 0);
    format!(
        "variant = 'NT'\nantes = {antes:?}\nblinds_or_straddles = {blinds:?}\nmin_bet = 2\n\
         starting_stacks = {stacks:?}\nactions = {events:?}\n"
    )
}

fn review(text: &str, flags: &str) -> Vec<Value> {
    run(format!("review --json {flags}").trim(), text).json()
}

/// The small blind 3-bets, calls a 4-bet, and then checks and calls.
fn four_bet_pot(opponent: &str, turn: &str, rest: &str) -> String {
    let preflop = "p3 cbr 5, p1 cbr 22, p2 f, p3 cbr 50, p1 cc";
    let actions =
        format!("{preflop}, d db Qs7s2s, p1 cc, p3 cbr 25, p1 cc, d db {turn}, p1 cc, {rest}");
    phh(&[140; 3], &format!("JcJd ???? {opponent}"), &actions)
}

/// Splits a command as a shell does, less the program's name.
fn words(command: &Value) -> Vec<&str> {
    let parts = command.as_str().unwrap().split('"').enumerate();
    parts
        .flat_map(|(at, it)| if at % 2 == 1 { vec![it] } else { it.split_whitespace().collect() })
        .skip(1)
        .collect()
}

#[test]
fn nothing_that_the_player_could_not_know_changes_a_verdict() {
    let won = four_bet_pot("AhKh", "3c", "p3 cc, d db 4c, p1 cc, p3 cc, p1 sm JcJd, p3 sm AhKh");
    let lost = four_bet_pot("AhAs", "3c", "p3 cbr 30, p1 cc, d db Ac, p1 cc, p3 cbr 35, p1 f");
    let other_turn = four_bet_pot("????", "Jh", "p3 cbr 65, p1 f");
    let [won, lost, other_turn] =
        [won, lost, other_turn].map(|it| review(&it, "--player p1 --hand 1"));
    assert!(won.iter().chain(&lost).all(|it| it["loss"].is_number()), "{lost:?}");
    assert_eq!(won[..5], lost[..5]);
    assert_eq!(won[..4], other_turn[..4]);
    let last = other_turn.last().unwrap();
    assert_eq!((&last["action"], &last["grade"]), (&"fold".into(), &"blunder".into()));

    // The real sizes are in the tree, and each command solves the same spot.
    assert_eq!(won[0]["options"][2]["to"], 11.0);
    let shares = |it: &Value| {
        Vec::from_iter(it["options"].as_array().unwrap().iter().map(|it| it["share"].clone()))
    };
    let solved = |it: &Value| {
        run_args(words(&it["command"]).into_iter().chain(["--json"]), "").json().remove(0)
    };
    let is_same = |one: &Value, other: Vec<Value>| {
        one.as_array()
            .unwrap()
            .iter()
            .zip(other)
            .all(|it| (it.0.as_f64().unwrap() - it.1.as_f64().unwrap()).abs() < 1e-3)
    };
    assert!(is_same(&solved(&won[0])["hands"]["JJ"]["strategy"], shares(&won[0])));
    for decision in [&won[2], &lost[5]] {
        let report = solved(decision);
        let own =
            report["combos"].as_array().unwrap().iter().find(|it| it["combo"] == "JdJc").unwrap();
        assert!(is_same(&own["strategy"], shares(decision)), "{own} {decision}");
    }
}

/// Deals hands, and plays them up to the flop by a solution. `folds` says where the big blind departs from it. This gives
/// the review of the big blind, and what those departures truly cost.
fn sampled(solution: &Solution, count: usize, folds: impl Fn(HandClass) -> bool) -> (Review, f64) {
    let (mut rng, mut review, mut cost) =
        (fastrand::Rng::with_seed(5), Review::new(Settings::default()), 0.0);
    let mut known = std::collections::HashMap::new();
    let setup = Setup::new([100; 3], Limit::NoLimit { min_bet: 1.into() })
        .blinds([Chips::from(1) / 2, 1.into()]);
    for _ in 0..count {
        let mut deck = Game::Holdem.deck();
        let holes = [(); 3].map(|()| draw(&mut rng, &mut deck, 2));
        let deals = (0..3).map(|seat| Event::DealHole(seat, DealtCards::from(holes[seat])));
        let (mut record, mut line) =
            (Record::new(Game::Holdem, setup.clone()).with_events(deals), Line::default());
        while let Ok(decision) =
            known.entry(line.to_string()).or_insert_with(|| solution.decision(&line))
        {
            let seat = (decision.to_act + 2) % 3;
            let class = HandClass::of(holes[seat]).unwrap();
            let hand = decision.hands.iter().find(|it| it.class == class).unwrap();
            let dart = rng.f64();
            let mut at = (1..hand.strategy.len())
                .filter(|&it| hand.strategy[..it].iter().sum::<f64>() <= dart)
                .count();
            if seat == 1 && decision.actions[0] == Action::Fold && folds(class) {
                (cost, at) = (cost + hand.action_evs[at], 0);
            }
            record.push(Event::Act(seat, decision.actions[at]));
            line = line.then(decision.actions[at]);
        }
        review.add(&record, 1).unwrap();
    }
    review.judge_preflop(GO_ON).unwrap();
    (review, cost)
}

#[test]
fn the_solutions_own_play_loses_almost_nothing_and_a_planted_leak_comes_first_at_its_cost() {
    let solution = Spot::new([100.0; 3]).solve().unwrap();
    let sound = sampled(&solution, 3000, |_| false).0.summary();
    println!(
        "the solution loses {:?} in 100 hands, with the grades {:?}",
        sound.per_100(sound.loss),
        sound.grades
    );
    assert!(sound.per_100(sound.loss).unwrap() < 0.5 && sound.judged() == sound.decisions);
    assert!(sound.grades[Grade::Inaccuracy as usize..].iter().sum::<u64>() <= 3);

    let (review, cost) = sampled(&solution, 3000, |class| !class.is_pair() && !class.is_suited());
    let summary = review.summary();
    println!("the leak costs {cost}, and the review finds {}: {}", summary.loss, summary.leaks[0]);
    assert!((summary.loss / cost - 1.0).abs() < 0.1);
    let leak = &summary.leaks[0];
    assert_eq!((&*leak.position, leak.action), ("BB", "fold"));
    assert!(leak.share > leak.solver_share + 0.1);
}

#[test]
fn a_line_within_the_tree_is_solved_as_the_whole_table_is() {
    let mut spot = Spot::new([60.0; 3]);
    spot.small_blind = 0.4;
    let (solution, mut saved) = (spot.solve().unwrap(), Vec::new());
    solution.save(&mut saved).unwrap();
    assert_eq!(Solution::load(&saved[..]).unwrap().spot(), &spot);
    let whole = solution.decision(&"BTN raise, BB".parse().unwrap()).unwrap();
    let played = spot.played(&"BTN raise to 2.3, BB call".parse().unwrap(), GO_ON).unwrap();
    assert_eq!((&whole.actions, whole.pot.to_f64()), (&played.actions, 3.7));
    assert!(
        whole
            .hands
            .iter()
            .zip(&played.hands)
            .all(|(one, other)| (one.action_evs[1] - other.action_evs[1]).abs()
                < 0.05 + 0.03 * one.action_evs[1].abs())
    );

    // A smaller open is defended more widely.
    let folds = |line: &str| spot.played(&line.parse().unwrap(), GO_ON).unwrap().shares[0];
    assert!(folds("BTN raise to 2, BB fold") + 0.1 < folds("BTN raise to 3, BB fold"));
    for line in
        ["", "BTN raise to 2, BB", "BTN raise", "BTN raise to 1.5", "BTN fold, SB fold, BB check"]
    {
        assert_eq!(
            spot.played(&line.parse().unwrap(), GO_ON).unwrap_err().field(),
            Some("played"),
            "{line}"
        );
    }
}

#[test]
fn a_limp_a_cold_call_and_an_odd_size_get_evs() {
    let grade = |player: &str, holes: &str, actions: &str| {
        let last =
            review(&phh(&[200; 4], holes, actions), &format!("--player {player}")).pop().unwrap();
        let options = last["options"].as_array().unwrap();
        assert!(
            options.iter().any(|it| (&it["action"], &it["to"]) == (&last["action"], &last["to"])),
            "{last}"
        );
        last["grade"].as_str().unwrap().to_owned()
    };
    assert_eq!(grade("p3", "???? ???? 7c2d ????", "p3 cc"), "mistake");
    assert_eq!(grade("p3", "???? ???? 7c2d ????", "p3 cbr 200"), "blunder");
    assert_eq!(grade("p3", "???? ???? AcAd ????", "p3 cbr 4.2"), "best");
    assert_eq!(grade("p4", "???? ???? ???? AcAd", "p3 cc, p4 f"), "blunder");
    assert_eq!(grade("p1", "9c4d ???? ???? ????", "p3 cbr 5, p4 cbr 16, p1 cc"), "blunder");
    assert_eq!(
        grade("p3", "???? ???? AcAd ????", "p3 cbr 5, p4 cbr 16, p1 cc, p2 f, p3 f"),
        "blunder"
    );
}

#[test]
fn kings_are_not_blamed_for_calling_a_shove_that_the_solver_would_not_make() {
    for three_bet in [10, 14, 22] {
        let hand = phh(
            &[200; 3],
            "KcKd ???? ????",
            &format!("p3 cbr 5, p1 cbr {three_bet}, p2 f, p3 cbr 200, p1 cc"),
        );
        let call = review(&hand, "--player p1").pop().unwrap();
        assert!(["best", "good"].contains(&call["grade"].as_str().unwrap()), "{call}");
    }
}

#[test]
fn unequal_stacks_count_where_they_decide() {
    let last = |stacks: &[u32], holes, actions, player: &str| {
        review(&phh(stacks, holes, actions), &format!("--player {player}")).pop().unwrap()
    };
    let shove = last(&[600, 600, 62], "5c5d ???? ????", "p3 cbr 4, p1 cbr 600", "p1");
    assert_eq!(shove["options"].as_array().unwrap().last().unwrap()["to"], 300.0);
    let fold = last(&[20; 3], "???? ???? AcAd", "p3 cbr 16, p1 cbr 20, p2 f, p3 f", "p3");
    assert_eq!(fold["grade"], "blunder");
    let call = last(&[200; 3], "???? 7c2d ????", "p3 cbr 4, p1 cc, p2 cc", "p2");
    assert!(call["options"][1]["ev"].as_f64().unwrap() >= -1.0);
}

#[test]
fn every_decision_that_is_not_judged_has_its_reason() {
    let hand = phh(&[200; 3], "AcKd ???? ????", "p3 cc, p1 cc, p2 cc, d db 2c3d4h, p1 cc");
    let reasons = |text: &str, player: &str| {
        let lines = review(text, &format!("--player {player} --postflop 1"));
        assert!(lines.iter().all(|it| it["loss"].is_null() == it["reason"].is_string()));
        lines
            .iter()
            .map(|it| it["reason"].as_str().unwrap_or("judged"))
            .collect::<Vec<_>>()
            .join("; ")
    };
    assert_eq!(reasons(&hand, "p1"), "judged; three or more players saw the flop");
    assert_eq!(reasons(&hand, "p2"), "the player's cards are not known");
    assert!(
        reasons(&hand.replace("'NT'", "'FT'\nsmall_bet = 2\nbig_bet = 4"), "p1")
            .starts_with("the game is not")
    );
    assert!(
        reasons(&hand.replace("[0, 0, 0]", "[0, 0, 1]"), "p1").starts_with("there is a dead blind")
    );
    assert!(
        reasons(&hand.replace("[200, 200, 200]", "[200, inf, 200]"), "p1")
            .starts_with("a stack is not known")
    );
    assert_eq!(reasons(&phh(&[200; 3], "???? AcKd ????", "p3 f, p1 f"), "p2"), "");
    let straddled = phh(&[200; 3], "AcKd ???? ????", "p1 f").replace("[1, 2, 0]", "[1, 2, 4]");
    assert_eq!(reasons(&straddled, "p1"), "judged");
    run("review", hand).fails(2, "--player");
    run("review data/download.zip --hand 7", "").fails(2, "has the id");
}

#[test]
fn on_the_bubble_a_call_that_wins_chips_loses_prizes() {
    let hand = phh(&[60, 20, 2], "???? As9d ????", "p3 f, p1 cbr 60, p2 cc");
    let [chips, prizes] =
        ["", " --prizes 50,50"].map(|it| review(&hand, &format!("--player p2{it}")).remove(0));
    assert_eq!((&chips["grade"], &chips["judged_in"]), (&"best".into(), &"chips".into()));
    assert_eq!((&prizes["grade"], &prizes["judged_in"]), (&"blunder".into(), &"prizes".into()));
    let tournament = read("data/other-sites/888poker.txt");
    assert!(run("review --format tournament", tournament).ok().contains("judged in chips"));
}

#[test]
fn a_stop_keeps_the_verdicts_so_far() {
    let mut review = Review::new(Settings::default());
    for stack in [20, 40, 80, 160] {
        review.add(&Record::from_phh(&phh(&[stack; 2], "???? AcKd", "p2 f")).unwrap(), 1).unwrap();
    }
    let mut whole = review.clone();
    whole.judge_preflop(GO_ON).unwrap();
    let stop = |done: f64| {
        if done > 0.0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    };
    let pool = rayon::ThreadPoolBuilder::new().num_threads(1).build().unwrap();
    assert_eq!(
        *pool.install(|| review.judge_preflop(&stop)).unwrap_err().kind(),
        ErrorKind::Cancelled
    );
    assert_eq!(
        review.hands.iter().zip(&whole.hands).filter(|(part, whole)| part == whole).count(),
        1
    );
    assert_eq!(review.summary().not_judged, [(true, "the review was stopped before it".into(), 3)]);
}

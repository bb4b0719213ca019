//! Push or fold, against known answers and a simulator.

use std::ops::ControlFlow;

use riverrank::push_fold::{self, Solution, Spot};
use riverrank::range::Range;
use riverrank::tournament::Tournament;

use super::{assert_near, plain};
use crate::support::{corpus, read, rows, run};

fn for_prizes(stacks: &[f64], others: &[f64]) -> Spot {
    let (mut spot, mut tournament) =
        (Spot::new(stacks.iter().copied()), Tournament::new([50.0, 30.0, 20.0]));
    tournament.others = others.into();
    spot.tournament = Some(tournament);
    spot
}

/// The simulator's gains are noisy too: of its two, one errs low and the other high.
fn assert_holds_up(spot: &Spot, deals: usize) -> (Solution, plain::Played) {
    let solution = spot.solve().unwrap();
    let (played, unit) = (plain::play(&solution, deals), solution.target / spot.target);
    assert!(!solution.is_short_of_target);
    println!("{}: {:.4?} against {:.4?}", spot.describe(), played.gains, solution.target);
    let noise = 4.0 * unit * spot.stacks.iter().sum::<f64>()
        / spot.stacks.len() as f64
        / (deals as f64).sqrt();
    for (seat, [low, high]) in played.gains.iter().copied().enumerate() {
        assert_near(solution.ev[seat], played.ev[seat], noise + 4.0 * solution.ev_error);
        assert!(low <= solution.gain_bound[seat] + noise / 4.0, "seat {seat} gains {low}");
        assert!(solution.gain[seat] <= high + noise / 4.0, "seat {seat} gains at most {high}");
    }
    let total = spot.tournament.as_ref().map_or(0.0, |it| it.pool(spot.stacks.len()));
    if spot.tournament.as_ref().is_none_or(|it| it.others.is_empty()) {
        assert_near(solution.ev.iter().sum(), total, 1e-6);
    }
    (solution, played)
}

#[test]
fn no_seat_gains_in_real_deals_with_side_pots_and_bounties() {
    let mut spot = for_prizes(&[4.0, 9.0, 4.0, 2.5], &[7.0]);
    let tournament = spot.tournament.as_mut().unwrap();
    (tournament.bounties, tournament.is_progressive) = (vec![5.0, 20.0, 10.0, 5.0, 8.0], true);
    (spot.big_blind_ante, spot.target) = (1.0, 0.02);
    let (solution, played) = assert_holds_up(&spot, 600_000);
    assert_eq!(solution.decisions.len(), 14);

    // Each hand's gain, and how often play gets there, are those of the simulator.
    let hands = solution.hand_gains(&"all in, call".parse().unwrap()).unwrap();
    let simulated =
        &played.hands[solution.decisions.iter().position(|it| *it == hands.decision).unwrap()];
    let reached: f64 = simulated.iter().map(|it| it.0).sum();
    assert_near(hands.probability, reached / 600_000.0, 0.002);
    let misses =
        hands.gains.iter().zip(simulated).map(|((_, gain), (count, [a, b]))| gain * count - a - b);
    assert_near(misses.sum::<f64>() / reached, 0.0, 0.2);
}

#[test]
fn short_stacks_post_what_they_have() {
    for (stacks, decisions) in
        [(&[0.1, 6.0, 0.6, 5.0][..], 2), (&[3.0, 0.7, 0.9], 1), (&[0.3, 0.3], 0)]
    {
        let mut spot = Spot::new(stacks.iter().copied());
        (spot.ante, spot.target) = (0.25, 0.05);
        assert_eq!(assert_holds_up(&spot, 200_000).0.decisions.len(), decisions, "{stacks:?}");
    }
}

#[test]
fn heads_up_a_tie_may_be_worth_more_than_half_a_win() {
    let (solution, _) = assert_holds_up(&for_prizes(&[6.0, 9.0], &[2.0, 12.0]), 300_000);
    assert!(solution.ev_error > 0.0);
}

#[test]
fn a_tight_caller_is_pushed_into_with_any_two_cards() {
    let mut spot = Spot::new([6.0, 6.0, 6.0]);
    spot.locks = ["bb calls QQ+", "SB calls nothing", "all in, fold => call 50%, fold 50% for AKs"]
        .map(|it| it.parse().unwrap())
        .into();
    let (solution, played) = assert_holds_up(&spot, 300_000);
    let range = |line: &str| solution.decision(&line.parse().unwrap()).unwrap().range.to_string();
    assert_eq!(
        [range("all in"), range("fold, all in"), range("all in, fold")],
        ["random:0", "QQ+", "QQ+,AKs:0.5"]
    );
    assert_eq!(solution.decisions[0].share, 1.0);
    // The lock's cost to the big blind is stated.
    assert!(solution.gain[2] > 0.3);
    assert_near(solution.gain[2], played.gains[2][1], 0.03);

    for (lock, cause) in [
        ("CO calls AA", "they are BTN, SB, BB"),
        ("BTN calls AA", "never"),
        ("BB calls AsKs", "only some suits"),
    ] {
        spot.locks = vec![lock.parse().unwrap()];
        let error = spot.solve().unwrap_err();
        assert!(error.to_string().contains(cause) && error.field() == Some("lock"), "{error}");
    }
}

#[test]
fn threads_change_nothing_and_a_stopped_solve_says_so() {
    let command =
        |threads| format!("push-fold --stacks 3,5,4 --target 0.1 --json --threads {threads}");
    assert_eq!(run(&command(1), "").ok(), run(&command(3), "").ok());
    let stopped = Spot::new([10.0; 9]).solve_with(&|_| ControlFlow::Break(())).unwrap();
    assert!(stopped.is_short_of_target && stopped.iterations == 1);
    assert_eq!(stopped.decisions.len(), 510);
}

#[test]
#[ignore = "takes minutes"]
fn slow_full_tables_meet_their_target_in_real_deals() {
    let stacks = [14.0, 7.0, 20.0, 4.5, 12.0, 9.0, 25.0, 11.0, 6.0];
    for seats in [6, 9] {
        for mut spot in
            [Spot::new(stacks[..seats].iter().copied()), for_prizes(&stacks[..seats], &[])]
        {
            spot.ante = 0.1;
            let (solution, played) = assert_holds_up(&spot, 40_000_000);
            assert!(
                played.gains.iter().all(|[low, high]| (low + 2.0 * high) / 3.0 < solution.target)
            );
        }
    }
}

#[test]
#[ignore = "needs RIVERRANK_CORPUS"]
fn corpus_push_fold_values() {
    let table = read(&corpus("push-fold.csv"));
    assert!(rows(&table).count() >= 5);
    for row in rows(&table) {
        let [stack, ante, value, push, call] = [0, 1, 2, 3, 4].map(|at| row[at].parse().unwrap());
        let equilibrium = push_fold::solve(stack, ante).unwrap();
        assert_near(equilibrium.value, value, 2e-6);
        let mut spot = Spot::new([stack; 2]);
        spot.ante = ante;
        assert_near(spot.solve().unwrap().ev[1], -value, 2e-6);
        assert_near(equilibrium.ranges()[0].1, push, 0.002);
        assert_near(equilibrium.ranges()[1].1, call, 0.002);
    }
}

#[test]
fn no_single_combo_gains_by_leaving_push_or_fold() {
    let (stack, ante) = (7.5, 0.1);
    let found = push_fold::solve(stack, ante).unwrap();
    let equities = riverrank::equity::AllCombos::new().matrix().unwrap();
    let (push, call) = (found.push.weights(), found.call.weights());
    let (mut value, mut by_pushing, mut by_calling) = (0.0, [0.0; 1326], [0.0; 1326]);
    for (at, equity) in equities.iter().enumerate().filter(|it| !it.1.is_nan()) {
        let (small, big) = (at / Range::COMBO_COUNT, at % Range::COMBO_COUNT);
        let showdown = equity * 2.0 * stack - stack;
        let pushed = call[big] * showdown + (1.0 - call[big]) * (1.0 + ante);
        value += push[small] * pushed - (1.0 - push[small]) * (0.5 + ante);
        by_pushing[small] += pushed + 0.5 + ante;
        by_calling[big] += push[small] * (1.0 + ante - showdown);
    }
    let deals = 1326.0 * 1225.0;
    assert_near(found.value, value / deals, 2e-7);
    for (gains, shares) in [(by_pushing, push), (by_calling, call)] {
        let missed: f64 =
            gains.iter().zip(shares).map(|(gain, share)| gain.max(0.0) - gain * share).sum();
        assert!(missed / deals < 1e-5, "{}", missed / deals);
    }
    for (stack, ante) in [(0.9, 0.0), (1.0, 0.1), (f64::NAN, 0.0), (1001.0, 0.0), (10.0, -1.0)] {
        assert!(push_fold::solve(stack, ante).is_err());
    }
}

#[test]
fn push_or_fold_mixes_only_the_hands_that_are_indifferent() {
    let found = push_fold::solve(10.0, 0.0).unwrap();
    for range in [found.push, found.call] {
        let mixed: Vec<_> = range.combos().filter(|it| it.1 < 1.0).collect();
        assert!(mixed.len() <= 24 && mixed.iter().all(|it| it.1 > 0.01), "{range}");
    }
}

//! The preflop solver, against plain sums, real deals, push or fold, and the postflop solver.

mod plain;
mod program;

use std::ops::ControlFlow;
use std::sync::LazyLock;

use plain::Simulator;
use riverrank::postflop::{Player, Solver};
use riverrank::preflop::flop_model::{FlopModel, Pot};
use riverrank::preflop::{Action, Decision, Limps, Solution, Spot};
use riverrank::range::{HandClass, Range};
use riverrank::tournament::Tournament;
use riverrank::{ErrorKind, flops, push_fold};

use crate::support::{corpus, read};

static THREE: LazyLock<Solution> = LazyLock::new(|| Spot::new([100.0; 3]).solve().unwrap());

#[track_caller]
fn assert_near(found: f64, expected: f64, within: f64) {
    assert!((found - expected).abs() <= within, "{found} is not within {within} of {expected}");
}

fn at(solution: &Solution, line: &str) -> Decision {
    solution.decision(&line.parse().unwrap()).unwrap()
}

/// The actions after a line, from the message for one that is not among them.
fn actions(spot: &Spot, line: &str) -> String {
    let error =
        spot.check_line(&format!("{line}, raise to 999").parse().unwrap(), true).unwrap_err();
    error.to_string().rsplit_once(": ").unwrap().1.into()
}

fn rough(stacks: &[f64]) -> Spot {
    let mut spot = Spot::new(stacks.iter().copied());
    spot.target = 0.01;
    spot
}

#[test]
fn the_tree_has_the_usual_sizes_and_no_cold_call_of_a_three_bet() {
    let mut spot = Spot::new([100.0; 6]);
    for (line, expected) in [
        ("", "UTG's actions are fold, raise to 2.5"),
        ("SB", "SB's actions are fold, call, raise to 3"),
        ("SB call", "BB's actions are check, raise to 3.5"),
        ("CO vs BTN", "BTN's actions are fold, call, raise to 7.5"),
        ("BB vs CO", "BB's actions are fold, call, raise to 11"),
        ("SB vs BB", "BB's actions are fold, call, raise to 9"),
        ("CO raise, BTN call, BB", "BB's actions are fold, call, raise to 13.5"),
        ("HJ raise, CO call, BTN call, BB", "BB's actions are fold, raise to 16"),
        ("CO raise, BTN raise, SB", "SB's actions are fold, raise to 18.8, raise to 100 (all in)"),
        ("BTN raise, BB raise, raise", "BB's actions are fold, call, raise to 100 (all in)"),
    ] {
        assert_eq!(actions(&spot, line), expected);
    }
    spot.opens = ["2.2,3", "oop: 3.5", "LJ: 2"].map(|it| it.parse().unwrap()).into();
    (spot.three_bets, spot.limps) = (vec!["9bb,allin".parse().unwrap()], Limps::All);
    assert_eq!(actions(&spot, ""), "UTG's actions are fold, call, raise to 2");
    assert_eq!(actions(&spot, "limp"), "HJ's actions are fold, call, raise to 3.2, raise to 4");
    assert_eq!(actions(&spot, "SB"), "SB's actions are fold, call, raise to 3.5");
    assert_eq!(
        actions(&spot, "raise"),
        "HJ's actions are fold, call, raise to 9, raise to 100 (all in)"
    );

    let mut spot = Spot::new([15.0, 100.0, 100.0, 100.0]);
    assert_eq!(actions(&spot, ""), "CO's actions are fold, raise to 2, raise to 15 (all in)");
    spot.straddle = 2.0;
    assert_eq!(actions(&spot, ""), "BTN's actions are fold, raise to 4.6");
    assert_eq!(actions(&spot, "BB call"), "CO's actions are check, raise to 15 (all in)");
}

#[test]
fn heads_up_the_evs_and_gains_are_those_of_plain_sums() {
    let mut spot = rough(&[30.0, 45.0]);
    (spot.ante, spot.rake, spot.rake_cap) = (0.1, 0.05, Some(1.0));
    let solution = spot.solve().unwrap();
    let (plain, mut ev) = (Simulator::new(&solution), [0.0; 2]);
    for (first, second) in HandClass::all().flat_map(|a| HandClass::all().map(move |b| (a, b))) {
        let holes = [first, second].map(|class| class.combos().next().unwrap());
        let gains = plain.gains(&plain.start(), &holes, None);
        (0..2).for_each(|seat| ev[seat] += plain.chance(first, second) * gains[seat]);
    }
    let first = at(&solution, "");
    for (seat, ev) in ev.into_iter().enumerate() {
        assert_near(solution.ev[seat], ev, 1e-4);
        let mut best = 0.0;
        for (own, hand) in HandClass::all().zip(&first.hands) {
            let chances: Vec<f64> =
                HandClass::all().map(|other| plain.chance(own, other)).collect();
            let value = plain.best_value(&plain.start(), seat, own, &chances);
            best += value;
            // The plain response leaves out the actions that no hand takes, so it may be a little worse.
            let best_ev = hand.action_evs.iter().copied().fold(0.0, f64::max);
            if seat == 0 {
                assert_near(best_ev - 0.6, value / chances.iter().sum::<f64>(), 0.02);
            }
        }
        assert_near(solution.gain[seat], best - ev, 5e-4);
        assert!(solution.gain[seat] > 0.0 && solution.gain[seat] <= 0.01);
    }
}

fn against_real_deals(spot: &Spot, deals: usize, within: f64) {
    let solution = spot.solve().unwrap();
    let (played, error) = Simulator::new(&solution).play(deals);
    println!("{}\n{:.4?}\n{played:.4?} ± {error:.4}", spot.describe(), solution.ev);
    solution
        .ev
        .iter()
        .zip(played)
        .for_each(|(ev, played)| assert_near(*ev, played, within + 3.0 * error));
}

#[test]
fn real_deals_bear_out_the_evs_with_side_pots_and_a_straddle() {
    let mut spot = rough(&[14.0, 6.0, 25.0, 40.0]);
    (spot.straddle, spot.big_blind_ante, spot.limps) = (2.0, 1.0, Limps::All);
    against_real_deals(&spot, 200_000, 0.01);
}

#[test]
#[ignore = "it takes minutes"]
fn slow_real_deals_bear_out_the_evs_of_full_tables() {
    for (seats, stack, ante) in [(6, 100.0, 0.0), (6, 25.0, 1.0), (9, 10.0, 1.0)] {
        let mut spot = rough(&vec![stack; seats]);
        spot.big_blind_ante = ante;
        against_real_deals(&spot, 6_000_000, 0.02);
    }
}

/// Locks our strategies in push or fold, which finds what each seat could gain in real deals. It gives the largest
/// difference in a common decision's share, and the largest such gain.
fn in_push_or_fold(stacks: &[f64], tournament: Option<Tournament>, target: f64) -> [f64; 2] {
    let (mut spot, mut exact) =
        (Spot::new(stacks.iter().copied()), push_fold::Spot::new(stacks.iter().copied()));
    (spot.is_all_in_only, spot.ante, spot.tournament) = (true, 0.125, tournament.clone());
    (exact.ante, exact.tournament, exact.target) = (0.125, tournament, target);
    let (ours, theirs) = (spot.solve().unwrap(), exact.solve().unwrap());
    let (unit, mut widest) = (ours.target / spot.target, 0.0_f64);
    for decision in ours.decisions() {
        if decision.probability > 0.05 {
            widest = widest
                .max((decision.shares[1] - theirs.decision(&decision.line()).unwrap().share).abs());
        }
        for hand in &decision.hands {
            let [fold, all_in] = [0, 1].map(|at| 100.0 * hand.strategy[at]);
            let lock =
                format!("{} => fold {fold}%, all in {all_in}% for {}", decision.line(), hand.class);
            exact.locks.push(lock.parse().unwrap());
        }
    }
    let judged = exact.solve().unwrap();
    let most = |gains: &[f64]| gains.iter().fold(0.0, |most, it| it.max(most)) / unit;
    println!(
        "{}: shares within {widest:.3}, gain {:.4} to {:.4}",
        spot.describe(),
        most(&judged.gain),
        most(&judged.gain_bound)
    );
    assert!(!ours.uses_flop_model());
    (0..stacks.len()).for_each(|seat| {
        assert_near(ours.ev[seat], judged.ev[seat], 0.03 * unit + 3.0 * judged.ev_error)
    });
    [widest, most(&judged.gain)]
}

#[test]
fn with_only_all_ins_it_agrees_with_push_or_fold() {
    let mut spot = Spot::new([10.0; 2]);
    (spot.is_all_in_only, spot.target) = (true, 1e-5);
    let (ours, theirs) = (spot.solve().unwrap(), push_fold::solve(10.0, 0.0).unwrap());
    assert_near(ours.ev[0], theirs.value, 1e-4);
    assert_near(at(&ours, "all in").shares[1], theirs.ranges()[1].1, 0.002);

    let mut tournament = Tournament::new([50.0, 30.0, 20.0]);
    (tournament.others, tournament.bounties) = (vec![7.0], vec![5.0, 20.0, 10.0, 8.0]);
    let [shares, gain] = in_push_or_fold(&[9.0, 4.0, 14.0], Some(tournament), 0.01);
    assert!(shares < 0.04 && gain < 0.005);
}

#[test]
#[ignore = "it takes minutes"]
fn slow_full_tables_agree_with_push_or_fold() {
    let stacks = [8.0, 15.0, 6.0, 22.0, 11.0, 9.0];
    for stacks in [&stacks[..], &[10.0; 4], &[3.0; 6]] {
        let most = if stacks[0] > 3.0 { [0.05, 0.003] } else { [0.13, 0.015] };
        for tournament in [None, Some(Tournament::new([50.0, 30.0, 20.0]))] {
            let [shares, gain] = in_push_or_fold(stacks, tournament, 0.003);
            assert!(shares < most[0] && gain < most[1]);
        }
    }
}

#[test]
fn each_range_is_divided_among_its_actions_and_goes_on_to_the_flop() {
    let decisions: Vec<Decision> = THREE.decisions().collect();
    assert!(decisions.len() > 30 && THREE.uses_flop_model() && !THREE.is_short_of_target);
    for decision in decisions {
        let arrives = THREE.range(&decision.line(), decision.to_act).unwrap().total_weight();
        for (at, share) in decision.shares.iter().enumerate() {
            assert_near(decision.range(at).total_weight(), share * arrives, 1e-3);
        }
        assert_near(decision.shares.iter().sum(), 1.0, 1e-9);
    }
    assert_near(THREE.ev.iter().sum(), 0.0, 0.005);

    let flop = THREE.flop(&"BB vs BTN".parse().unwrap()).unwrap();
    assert_eq!(flop, THREE.flop(&"raise, fold, call".parse().unwrap()).unwrap());
    assert_eq!(flop.ranges, [at(&THREE, "BTN vs BB").range(1), THREE.opening_range(0).unwrap()]);
    assert_eq!(
        format!("{:?} {} {}", flop.names, flop.pot, flop.stacks[0]),
        r#"["BB", "BTN"] 5.5 97.5"#
    );
    assert_eq!(THREE.flop(&"SB limp".parse().unwrap()).unwrap().names, ["SB", "BB"]);
}

#[test]
fn a_tournament_goes_on_to_the_flop_with_the_folded_stacks_and_their_bounties() {
    let (mut spot, mut tournament) =
        (rough(&[30.0, 20.0, 25.0]), Tournament::new([50.0, 30.0, 20.0]));
    (tournament.others, tournament.bounties) = (vec![9.0], vec![1.0, 2.0, 3.0, 4.0]);
    spot.tournament = Some(tournament);
    let flop = spot.solve().unwrap().flop(&"BTN vs BB".parse().unwrap()).unwrap();
    let Tournament { others, bounties, .. } = flop.tournament.unwrap();
    assert_eq!((others, bounties), (vec![19.5, 9.0], vec![3.0, 1.0, 2.0, 4.0]));
}

#[test]
fn someone_who_opens_too_wide_is_three_bet_more() {
    let mut spot = rough(&[100.0; 3]);
    spot.locks =
        vec!["BTN opens 90%".parse().unwrap(), "BTN vs SB => fold for AA".parse().unwrap()];
    spot.locks.extend(["SB opens 66+", "SB limps 55-22,AA:0.5"].map(|it| it.parse().unwrap()));
    let locked = spot.solve().unwrap();
    assert_eq!([1, 2].map(|it| at(&locked, "SB").range(it).total_weight()), [27.0, 51.0]);
    assert_eq!(locked.opening_range(0).unwrap(), "90%".parse().unwrap());
    assert!(at(&locked, "BTN vs BB").shares[2] > at(&THREE, "BTN vs BB").shares[2] + 0.05);
    assert!(locked.ev[0] < THREE.ev[0] - 0.05 && !locked.is_short_of_target);
    assert_eq!(at(&locked, "BTN vs SB").hands[0].strategy[0], 1.0);
}

#[test]
fn a_solution_is_saved_whole_and_damage_is_found() {
    let mut spot = rough(&[22.0, 30.0, 9.0]);
    (spot.opens, spot.locks) = (
        vec!["SB: 2.7,allin".parse().unwrap()],
        vec!["BTN raise, BB => fold for 22".parse().unwrap()],
    );
    (spot.tournament, spot.big_blind_ante) = (Some(Tournament::new([6.0, 4.0])), 1.0);
    let (solution, mut file, mut again) = (spot.solve().unwrap(), Vec::new(), Vec::new());
    solution.save(&mut file).unwrap();
    let loaded = Solution::load(&file[..]).unwrap();
    loaded.save(&mut again).unwrap();
    assert!(
        file == again && loaded.ev == solution.ev && loaded.spot().describe() == spot.describe()
    );
    assert_eq!(at(&loaded, "SB"), at(&solution, "SB"));
    for place in (0..file.len()).step_by(file.len() / 40) {
        again[place] ^= 1;
        assert!(Solution::load(&again[..]).is_err() && Solution::load(&file[..place]).is_err());
        again[place] ^= 1;
    }
    let error = Solver::load(&file[..], u64::MAX).unwrap_err();
    assert_eq!(error.to_string(), "this solution is for preflop, not postflop");
}

#[test]
fn a_solve_can_be_stopped_and_threads_change_nothing() {
    let spot = rough(&[40.0; 5]);
    let until = |last: f64| {
        spot.solve_with(&|done| {
            if done < last { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        })
    };
    assert_eq!(*until(0.0).unwrap_err().kind(), ErrorKind::Cancelled);
    let [one, three] = [1, 3].map(|threads| {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| until(0.02))
            .unwrap()
    });
    assert!(one.is_short_of_target && one.iterations < 10 && one.ev == three.ev);
    assert_eq!(at(&one, "").actions[0], Action::Fold);
}

#[test]
fn the_model_is_plain_equity_with_no_chips_behind() {
    let model = FlopModel::fitted(&|_| ControlFlow::Continue(())).unwrap();
    let [aces, kings] = ["AA", "KK"].map(|it| it.parse().unwrap());
    let share = |stack_to_pot| {
        model.share(
            &Pot { stack_to_pot, raiser: Some(Player::Ip), is_reraised: true }.terms(),
            aces,
            kings,
        )
    };
    assert_near(share(0.0), 0.8195, 1e-4);
    assert!(share(4.0) > 1.0);
}

#[test]
fn the_model_is_near_fresh_postflop_solves() {
    let model = FlopModel::fitted(&|_| ControlFlow::Continue(())).unwrap();
    let flop = THREE.flop(&"BTN raise, BB raise, raise, call".parse().unwrap()).unwrap();
    let (matrix, terms) =
        (riverrank::equity::AllCombos::new().class_matrix().unwrap(), flop.modelled_as.terms());
    let (mut edge, mut total) = (0.0, 0.0);
    for ((oop, a), (ip, b)) in
        flop.ranges[0].grid().flat_map(|a| flop.ranges[1].grid().map(move |b| (a, b)))
    {
        let weight = a * b * f64::from(matrix.matchups(ip, oop));
        edge += weight * (model.share(&terms, ip, oop) - matrix.equity(ip, oop).unwrap());
        total += weight;
    }
    // Taking the equity on the same flops away leaves much less noise.
    let solved = flops::subset(10).unwrap().into_iter().map(|board| {
        let mut spot = flop.spot(board.cards);
        (spot.bets, spot.raises) = (
            vec!["flop: 30%".parse().unwrap(), "allin".parse().unwrap()],
            vec!["allin".parse().unwrap()],
        );
        let mut solver = Solver::new(spot, u64::MAX).unwrap();
        let share = solver.solve(0.03).ev[1] / flop.pot.to_f64();
        board.weight * (share - solver.decision(&Default::default()).unwrap().equity[1])
    });
    assert_near(edge / total, solved.sum(), 0.025);
}

#[test]
#[ignore = "it needs the corpus"]
fn corpus_the_first_seat_opens_much_as_a_published_solution_does() {
    let mut spot = Spot::new([100.0; 6]);
    (spot.rake, spot.rake_cap, spot.opens) = (0.05, Some(1.5), vec!["2.5".parse().unwrap()]);
    let ours = spot.solve().unwrap().opening_range(0).unwrap();
    let theirs: Range = read(&corpus("ranges/pio-open.txt")).parse().unwrap();
    let common: f64 = ours.combos().map(|(combo, weight)| weight.min(theirs.weight(combo))).sum();
    println!(
        "{:.1} and {:.1} combos, {common:.1} in common",
        ours.total_weight(),
        theirs.total_weight()
    );
    assert_near(ours.total_weight(), theirs.total_weight(), 0.03 * 1326.0);
    assert!(common > 0.85 * ours.total_weight().max(theirs.total_weight()));
}

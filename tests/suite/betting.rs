use riverrank::betting::Action::{CheckOrCall, Fold, RaiseTo};
use riverrank::betting::{Action, BettingError, Chips, Limit, Next, RaiseRule, Setup, Step, Table};

use crate::support::{corpus, json_lines, read, run, run_args};

fn no_limit(stacks: &[u32], blinds: &[u32]) -> Table {
    let limit = Limit::NoLimit { min_bet: 2.into() };
    Table::new(&Setup::new(stacks.iter().copied(), limit).blinds(blinds.iter().copied())).unwrap()
}

fn to(amount: u32) -> Action {
    RaiseTo(amount.into())
}

/// Takes the actions in turn, and deals each street as it falls due.
fn play(mut table: Table, actions: &[Action]) -> Table {
    for &action in actions {
        let Next::Act(seat) = table.awaits() else { panic!("{}", table.awaits()) };
        table.act(seat, action).unwrap();
        while table.deal().is_ok() {}
    }
    table
}

fn pots(table: &Table) -> Vec<(String, Vec<usize>)> {
    table.pots().into_iter().map(|pot| (pot.amount.to_string(), pot.seats)).collect()
}

#[test]
fn a_short_all_in_does_not_reopen_the_betting() {
    let mut table =
        play(no_limit(&[19, 200, 16, 200], &[1, 2]), &[to(16), CheckOrCall, to(19), CheckOrCall]);
    assert_eq!(table.legal_actions().unwrap().min_raise_to, None);
    assert_eq!(table.act(3, to(100)), Err(BettingError::NotReopened));
}

#[test]
fn short_all_ins_that_add_up_to_a_raise_reopen_it() {
    let table = play(no_limit(&[200, 14, 20, 200], &[]), &[to(10), to(14), to(20), CheckOrCall]);
    assert_eq!(table.legal_actions().unwrap().min_raise_to, Some(30.into()));
}

#[test]
fn all_in_for_less_than_a_raise_is_legal() {
    let mut table = play(no_limit(&[900, 500, 900], &[]), &[to(270)]);
    assert_eq!(table.act(1, to(499)), Err(BettingError::TooSmall(500.into())));
    assert_eq!(table.act(1, to(500)), Ok(()));
}

#[test]
fn an_all_in_player_keeps_the_main_pot() {
    let table = play(no_limit(&[100, 300, 300], &[]), &[to(100), to(300), CheckOrCall]);
    assert_eq!(pots(&table), [("300".into(), vec![0, 1, 2]), ("400".into(), vec![1, 2])]);
}

#[test]
fn folded_players_start_no_side_pot() {
    let table = play(
        no_limit(&[10_000; 5], &[100, 200]),
        &[to(10_000), CheckOrCall, CheckOrCall, Fold, Fold],
    );
    let payouts = table.payouts(|pot| (pot.seats.clone(), Vec::new())).unwrap();
    assert_eq!(
        (table.pots().len(), payouts),
        (1, [0, 0, 10_100, 10_100, 10_100].map(Chips::from).into())
    );
}

#[test]
fn odd_chips_go_to_the_high_half_and_the_first_winner() {
    let table = play(no_limit(&[5; 3], &[]), &[to(5), CheckOrCall, CheckOrCall]);
    assert_eq!(table.payouts(|_| (vec![0], vec![2, 1])).unwrap(), [8, 4, 3].map(Chips::from));
}

#[test]
fn a_trimmed_ante_wins_only_its_like() {
    let setup = Setup::new([3, 50, 50], Limit::NoLimit { min_bet: 2.into() }).antes([5; 3]);
    assert_eq!(pots(&Table::new(&setup).unwrap()), [("13".into(), vec![0, 1, 2])]);
    assert_eq!(
        pots(&Table::new(&setup.ante_trimming(true)).unwrap()),
        [("9".into(), vec![0, 1, 2]), ("4".into(), vec![1, 2])]
    );
}

#[test]
fn each_limit_bounds_a_raise() {
    let table = |limit| Table::new(&Setup::new([100; 4], limit).blinds([1, 2, 4])).unwrap();
    let pot_limit = table(Limit::PotLimit { min_bet: 2.into() });
    let legal = pot_limit.legal_actions().unwrap();
    assert_eq!(
        (pot_limit.awaits(), legal.min_raise_to, legal.max_raise_to),
        (Next::Act(3), Some(8.into()), Some(15.into()))
    );
    let mut fixed = play(
        table(Limit::FixedLimit { small_bet: 2.into(), big_bet: 4.into(), cap: Some(3) }),
        &[to(6), to(8)],
    );
    assert_eq!(fixed.act(1, to(10)), Err(BettingError::Capped(3)));
}

fn random_table(rng: &mut fastrand::Rng) -> Table {
    let (players, min_bet) = (rng.usize(2..=10), Chips::from(4));
    let limits = [
        Limit::NoLimit { min_bet },
        Limit::PotLimit { min_bet },
        Limit::FixedLimit { small_bet: min_bet, big_bet: 8.into(), cap: Some(4) },
    ];
    let stacks: Vec<Chips> = (0..players)
        .map(|_| format!("{}.5", rng.u32(..[6, 90, 900][players % 3])).parse().unwrap())
        .collect();
    let setup = Setup::new(stacks, limits[rng.usize(..3)])
        .blinds([2, 4, 8].into_iter().take(rng.usize(2..=3).min(players)));
    let rule = if rng.bool() { RaiseRule::Casino } else { RaiseRule::Free };
    Table::new(&setup.antes(vec![rng.u32(..3); players]).ante_trimming(rng.bool()).raise_rule(rule))
        .unwrap()
}

fn chips(table: &Table) -> Vec<Chips> {
    table.stacks().into_iter().flatten().collect()
}

#[test]
fn random_hands_keep_their_chips_and_can_be_reconstructed_at_every_turn() {
    let mut rng = fastrand::Rng::with_seed(10);
    for _ in 0..3000 {
        let mut table = random_table(&mut rng);
        let all: Chips = chips(&table).into_iter().chain(table.invested()).sum();
        let (mut steps, mut last_turns) =
            (Vec::new(), vec![(table.clone(), 0); chips(&table).len()]);
        loop {
            let step = match (table.awaits(), table.legal_actions()) {
                (Next::Act(seat), Some(legal)) => {
                    let (then, from) =
                        std::mem::replace(&mut last_turns[seat], (table.clone(), steps.len()));
                    assert_eq!(
                        then.reconstruct(seat, table.street(), &chips(&table)),
                        Ok(vec![steps[from..].to_vec()])
                    );
                    let too_much =
                        RaiseTo(legal.max_raise_to.unwrap_or(table.current_bet()) + 1.into());
                    assert!(table.act(seat, too_much).is_err() && table == last_turns[seat].0);
                    let raise = [
                        legal.min_raise_to,
                        legal.max_raise_to,
                        legal.min_raise_to,
                        None,
                        None,
                        None,
                        None,
                        None,
                    ][rng.usize(..8)];
                    let folds = legal.to_call > Chips::ZERO && rng.usize(..4) == 0;
                    Step::Act(seat, raise.map_or(if folds { Fold } else { CheckOrCall }, RaiseTo))
                }
                (Next::Deal(street), _) => Step::Deal(street),
                _ => break,
            };
            table.apply(step).unwrap();
            steps.push(step);
        }
        let mut some = |seats: &[usize], least: usize| {
            let count = rng.usize(least..=seats.len());
            rng.choose_multiple(seats.iter().copied(), count)
        };
        let payouts = table.payouts(|pot| (some(&pot.seats, 1), some(&pot.seats, 0))).unwrap();
        assert_eq!(chips(&table).into_iter().chain(payouts).sum::<Chips>(), all);
    }
}

#[test]
fn the_judge_gives_every_known_answer() {
    for case in json_lines(&read("data/reconstruct-cases.jsonl")) {
        assert_eq!(run("judge reconstruct", case["input"].as_str().unwrap()).ok(), case["output"]);
    }
}

#[test]
fn the_judge_says_whose_chips_do_not_add_up() {
    let input = read("data/reconstruct.in");
    run("judge reconstruct", input.replace("250 280 40", "250 279 40"))
        .fails(1, "chips of Bob do not add up: they paid 1, but a call costs 30");
    run("judge reconstruct", input.replace("raises 30", "raises 31")).fails(1, "line 8");
    run("judge reconstruct", input.replace("flop", "flip")).fails(2, "line 3");
}

#[test]
#[ignore = "needs RIVERRANK_CORPUS"]
fn corpus_reconstruct_samples() {
    for sample in (1..=4).map(|number| corpus(&format!("judge/reconstruct-sample-{number}"))) {
        assert_eq!(
            run_args(["judge", "reconstruct", &format!("{sample}.in")], "").ok(),
            read(&format!("{sample}.out"))
        );
    }
}

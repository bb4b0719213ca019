//! Prize equity, its lists, and the postflop solver's play for prizes.

mod plain;
mod push_fold;

use riverrank::postflop::{Line, Solver, Spot};
use riverrank::request::{Amounts, Icm};
use riverrank::tournament::Tournament;

use crate::support::{run, set};

#[track_caller]
fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected} ± {tolerance}");
}

fn falling(rng: &mut fastrand::Rng, count: usize) -> Vec<f64> {
    let mut prizes: Vec<f64> = (0..count).map(|_| f64::from(rng.u32(1..20).pow(3))).collect();
    prizes.sort_by(|a, b| b.total_cmp(a));
    prizes
}

#[test]
fn prize_equities_are_those_of_the_plain_recursion() {
    let mut rng = fastrand::Rng::with_seed(1);
    for case in 0..120 {
        let (players, spread) = (2 + case % 8, [1.0, 3.0, 12.0][case % 3]);
        let stacks: Vec<f64> = (0..players).map(|_| 10f64.powf(spread * rng.f64())).collect();
        let paid = rng.usize(1..=players + 1);
        let tournament = Tournament::new(falling(&mut rng, paid));
        let (found, pool) = (tournament.equities(&stacks).unwrap(), tournament.pool(players));
        for (found, expected) in found.into_iter().zip(plain::icm(&stacks, &tournament.prizes)) {
            assert_near(found, expected, 1e-12 * pool);
        }
    }
}

#[test]
fn a_large_field_of_two_stack_sizes_has_the_equities_of_their_markov_chain() {
    for (counts, sizes, paid) in [
        ([700, 300], [1.0, 9.0], 150),
        ([3, 9997], [500.0, 1.0], 1500),
        ([1500, 500], [1.0, 1e6], 1999),
    ] {
        // A satellite's prizes end in a cliff, which is the hardest shape for the quadrature.
        let prizes: Vec<f64> = (0..paid).map(|place| 1.0 + 50.0 / f64::from(1 + place)).collect();
        let mut chances = vec![1.0];
        let mut won = [0.0; 2];
        for (place, prize) in prizes.iter().enumerate() {
            let mut next = vec![0.0; place + 2];
            for (firsts, chance) in chances.into_iter().enumerate().filter(|it| it.1 > 0.0) {
                let chips = [
                    (counts[0] - firsts) as f64 * sizes[0],
                    (counts[1] - (place - firsts)) as f64 * sizes[1],
                ];
                for kind in 0..2 {
                    let chance = chance * chips[kind] / (chips[0] + chips[1]);
                    (won[kind], next[firsts + 1 - kind]) =
                        (won[kind] + chance * prize, next[firsts + 1 - kind] + chance);
                }
            }
            chances = next;
        }
        let mut tournament = Tournament::new(prizes);
        tournament.others = [0, 1].map(|kind| vec![sizes[kind]; counts[kind] - 1]).concat();
        let found = tournament.equities(&sizes).unwrap();
        (0..2).for_each(|kind| {
            assert_near(found[kind] * counts[kind] as f64, won[kind], 1e-10 * tournament.pool(2))
        });
    }
}

#[test]
fn a_large_fields_equities_add_up_and_rise_with_the_stacks() {
    let mut rng = fastrand::Rng::with_seed(2);
    let mut stacks: Vec<f64> = (0..1000).map(|_| 10f64.powf(4.0 * rng.f64())).collect();
    stacks.sort_by(f64::total_cmp);
    let tournament = Tournament::new(falling(&mut rng, 150));
    let (equities, pool) = (tournament.equities(&stacks).unwrap(), tournament.pool(1000));
    assert_near(equities.iter().sum(), pool, 1e-11 * pool);
    assert!(equities.is_sorted());
    let (equities, chips) =
        (Tournament::new([1.0]).equities(&stacks).unwrap(), stacks.iter().sum::<f64>());
    equities
        .iter()
        .zip(&stacks)
        .for_each(|(&equity, stack)| assert_near(equity, stack / chips, 1e-13));
}

#[test]
fn a_bubble_factor_is_the_loss_over_the_gain() {
    let stacks = [50.0, 30.0, 20.0];
    for (bounty, is_progressive) in [(0.0, false), (10.0, false), (10.0, true)] {
        let mut tournament = Tournament::new([70.0, 30.0, 5.0]);
        (tournament.others, tournament.bounties) = (vec![15.0, 40.0], vec![bounty; 5]);
        tournament.is_progressive = is_progressive;
        let worth =
            |after, knockouts: &[_]| plain::worth(&tournament, &stacks, after, knockouts)[1];
        let (now, lost) = (worth(&stacks, &[]), worth(&[50.0, 10.0, 40.0], &[]));
        let won = worth(&[50.0, 50.0, 0.0], &[(2, 1, 1.0)]);
        assert_near(tournament.equities(&stacks).unwrap()[1], now, 1e-10);
        let factors = tournament.bubble_factors(&stacks).unwrap();
        assert_near(factors[1][2].unwrap(), (now - lost) / (won - now), 1e-9);
        assert_eq!(factors[1][1], None);
    }
    assert_eq!(Tournament::new([1.0; 3]).bubble_factors(&stacks).unwrap()[0], [None; 3]);
}

#[test]
fn a_chip_chop_pays_the_last_prize_first() {
    assert_eq!(
        Tournament::new([60.0, 30.0, 10.0]).chip_chop(&[5.0, 3.0, 2.0]).unwrap(),
        [45.0, 31.0, 24.0]
    );
}

fn read_stacks(text: &str) -> Result<Vec<f64>, String> {
    let [stacks, prizes, others] = [text, "1", "1"].map(|it| Amounts(it.into()));
    let others = Some(others).filter(|_| !text.contains('%'));
    let report = Icm { stacks, prizes, others, ..Icm::default() }.run(&mut Vec::new());
    report.map(|it| it.stacks).map_err(|it| it.to_string())
}

#[test]
fn lists_are_read_as_people_write_them() {
    for (text, expected) in [
        ("70,30", &[70.0, 30.0][..]),
        ("3000,900", &[3000.0, 900.0]),
        ("500,300,200,", &[500.0, 300.0, 200.0]),
        ("$1,250.50", &[1250.5]),
        ("$1,250.50,$800", &[1250.5, 800.0]),
        ("1,250.50 €, 800 €", &[1250.5, 800.0]),
        ("5,000 3,000 12,500", &[5000.0, 3000.0, 12500.0]),
        ("Stack\n50/30/20", &[50.0, 30.0, 20.0]),
        ("12\u{202F}500 8\u{202F}300", &[12_500.0, 8300.0]),
        ("10,000", &[10_000.0]),
        ("12.5k,1.25M,300,200", &[12_500.0, 1_250_000.0, 300.0, 200.0]),
        ("50%,30 %,20%", &[50.0, 30.0, 20.0]),
        ("\"1,250\",\"800\"\r\n", &[1250.0, 800.0]),
        ("1,500\n\n2,250\n800\n", &[1500.0, 2250.0, 800.0]),
        ("1 2 3\n4 5", &[1.0, 2.0, 3.0, 4.0, 5.0]),
        ("12.125;0.5;.25;8bb", &[12.125, 0.5, 0.25, 8.0]),
    ] {
        assert_eq!(read_stacks(text).as_deref(), Ok(expected), "{text}");
    }
}

#[test]
fn an_ambiguous_list_is_an_error_that_says_why() {
    for (text, cause) in [
        ("12,500", "the comma in \"12,500\" may separate"),
        ("1,000,500", "is ambiguous"),
        ("1,500,2,500", "is ambiguous"),
        ("$500,300,200", "is ambiguous"),
        ("1.500 800", "write 1500"),
        ("1 500\n2 300", "a place and an amount"),
        ("1\u{a0}500; 800", "a space in it"),
        ("1;5000\n2;3000", "a row of a table"),
        ("1\t5000\t20\n2\t3000\t20", "a row of a table"),
        ("12.345 8.765 950", "write 12345"),
        ("10 000", "\"000\" is not an amount"),
        ("12,5 7,5", "\"12,5\" is not an amount"),
        ("1.250,50 800", "is not an amount"),
        ("50% 30", "mixes percentages"),
        ("$5 €3", "mixes the currencies"),
        ("5,,3", "missing between two commas"),
        ("NaN inf", "is not an amount"),
        (" ", "empty"),
    ] {
        let error = read_stacks(text).unwrap_err();
        assert!(error.contains(cause), "{text}: {error}");
    }
}

#[test]
fn odd_tournaments_get_a_clear_answer_or_a_clear_error() {
    for (command, message) in [
        ("icm 50 0 20 --prizes 70,30", "stack 2 is 0: a player with no chips is out"),
        ("icm 50 -5 20 --prizes 70,30", "stack 2 is -5"),
        ("icm 50 --prizes 70", "from 2 to 10,000 players, not 1"),
        ("icm 50 30 --prizes 30,70", "prize 2 is 70, which is more than the 30"),
        ("icm 50 30 --prizes 0", "no prize"),
        ("icm 50 30 20 --prizes 70,30 --bounties 5,5", "2 bounties for 3 players"),
        ("icm 50 30 --prizes 70%,30% --bounties $5", "in one unit"),
        ("icm 50 30 --prizes 70,30 --progressive", "needs --bounties"),
        ("icm 250,000 180,000 --others 125,500 --prizes 5", "is ambiguous"),
        ("icm 50 30 --prizes 70,30 --bounties 2,500", "is ambiguous"),
        ("push-fold --stacks 5,5 --prizes 5 --others 12,100,5000", "another stack is 5000"),
        ("push-fold --stacks 5,5,5 --prizes 1,1,1", "worth nothing"),
        ("push-fold", "--stacks or --stack is required"),
        ("push-fold --stacks 10", "from 2 to 9 stacks, not 1"),
        ("push-fold --stacks 10,0,5", "SB's stack is 0"),
        ("push-fold --stacks -1,5", "SB's stack is -1"),
        ("push-fold --stacks 5,5 --others 5", "--others needs --prizes"),
        ("push-fold --stacks 5,5 --ante 0.1 --big-blind-ante 1", "not both"),
        ("push-fold --stack 5 --prizes 1", "give --stacks"),
        ("push-fold --stacks 5,5,5 --after call", "BTN's actions are fold, all in"),
        ("push-fold --stacks 5,5,5 --after f,f", "the hand is over"),
        ("postflop AA KK --board Qs9h7d4c2s --pot 6 --stack 6,7 --prizes 5,5", "worth nothing"),
        ("postflop AA KK --board Qs9h7d4c2s --pot 6 --stack 6,7,8", "OOP's and IP's"),
        ("postflop AA KK --board Qs9h7d4c2s --pot 6 --stack 6 --prizes 5 --rake 5%", "no rake"),
    ] {
        run(command, "").fails(2, message);
    }
    let answer = run("icm 30 10 --prizes 50,30,20 --json", "");
    assert!(answer.stderr.contains("only the first 2"));
    assert_near(
        answer.stdout.parse::<serde_json::Value>().unwrap()["equities"][0].as_f64().unwrap(),
        45.0,
        1e-10,
    );
}

fn bubble(oop: &str, ip: &str, board: &str, bets: &str) -> Spot {
    let mut spot = Spot::new(oop.parse().unwrap(), ip.parse().unwrap(), set(board), 600, 600);
    let mut tournament = Tournament::new([50.0, 30.0, 20.0]);
    tournament.others = vec![3000.0, 900.0];
    (spot.stacks[1], spot.tournament) = (2400.into(), Some(tournament));
    (spot.bets, spot.raises) = (vec![bets.parse().unwrap()], Vec::new());
    spot
}

/// Both players' equities, if OOP ends with these of the 3,600 chips.
fn after(spot: &Spot, oop: f64) -> Vec<f64> {
    plain::worth(spot.tournament.as_ref().unwrap(), &[900.0, 2700.0], &[oop, 3600.0 - oop], &[])
}

#[test]
fn a_bluff_catcher_for_prizes_has_its_closed_form() {
    let spot = bubble("AA,33", "KK", "Qs9h7d4c2s", "oop: allin");
    let [bluff_called, checked, folded, paid_off] =
        [0.0, 600.0, 1200.0, 1800.0].map(|it| after(&spot, it));
    let calls = (folded[0] - checked[0]) / (folded[0] - bluff_called[0]);
    let bluffs = (folded[1] - paid_off[1]) / (bluff_called[1] - paid_off[1]);
    let mut solver = Solver::new(spot, u64::MAX).unwrap();
    let status = solver.solve(1e-4);
    assert_near(status.pot_worth, (folded[0] - checked[0] + checked[1] - folded[1]) / 2.0, 1e-9);
    assert!(status.exploitability <= 1e-4 * status.pot_worth && status.bracket.is_none());
    let bets = 0.5 / (1.0 - bluffs);
    assert_near(solver.decision(&Line::default()).unwrap().shares[1], bets, 1e-3);
    let facing = solver.decision(&"all in".parse().unwrap()).unwrap();
    assert_near(facing.shares[1], calls, 1e-3);
    assert_near(facing.combos[0].action_evs[0].unwrap(), folded[1], 1e-5);
    assert_near(
        status.ev[0],
        (calls * paid_off[0] + (1.0 - calls) * folded[0] + checked[0]) / 2.0,
        1e-3,
    );
    assert_near(status.ev[1], bets * folded[1] + (1.0 - bets) * checked[1], 1e-3);

    let mut saved = Vec::new();
    solver.save(&mut saved).unwrap();
    assert_eq!(Solver::load(&saved[..], u64::MAX).unwrap().status(), status);
}

#[test]
fn a_split_pot_is_worth_its_own_prize_equity() {
    let mut spot = bubble("AK,AQ,55:0.5", "AK,AJs,KQ:0.3", "AsKs5d5c", "oop: allin");
    spot.locks = ["all in", "all in => call"].map(|lock| lock.parse().unwrap()).into();
    let (mut sums, mut total, payoffs) =
        ([0.0; 2], 0.0, [0.0, 900.0, 1800.0].map(|it| after(&spot, it)));
    for (oop, weight) in spot.ranges[0].without_cards(spot.board).combos() {
        for (ip, opposing) in spot.ranges[1].without_cards(spot.board | oop).combos() {
            for river in !(spot.board | oop | ip) {
                let [a, b] = [oop, ip].map(|it| plain::strength(spot.board | it | river.into()));
                let payoff = &payoffs[(a.cmp(&b) as i8 + 1) as usize];
                (0..2).for_each(|player| sums[player] += weight * opposing * payoff[player]);
                total += weight * opposing;
            }
        }
    }
    let status = Solver::new(spot, u64::MAX).unwrap().status();
    (0..2).for_each(|player| assert_near(status.ev[player], sums[player] / total, 1e-5));
}

use serde_json::json;

use crate::support::{corpus, read, run, run_args, set};

const CASE: &str = "1\n10 10\n0 A\n1 Q\n2 K\n2 J\n";

#[test]
fn json_has_the_value_and_the_showdowns() {
    let object = &run("solve AcQd KhJh --ante 10 --stack 10 --json", "").json()[0];
    assert_eq!(object["value"], "557855/23782");
    assert_eq!(object["showdown"], json!({"wins": 1_000_357, "ties": 7564, "losses": 704_383}));
}

#[test]
fn a_bad_spot_names_its_cause() {
    for (rest, message) in [
        ("AcQd AcJh --ante 1 --stack 1", "Ac appears twice"),
        ("AcQx KhJh --ante 1 --stack 1", "'x' after Q is not a suit"),
        ("AcQd KhJh --ante 1 --stack 5001 --betting no-limit", "larger chips"),
        ("AcQd KhJh --ante 1 --stack 1 --cap 2", "--cap applies only"),
        ("AcQd KhJh --ante 1 --stack 1 --min-bet 2", "--min-bet does not apply"),
        ("AcQd KhJh --ante 1 --stack 1 --board 2c3c", "3, 4 or 5 cards, not 2"),
        ("AcQd KhJh --ante 1 --stack 1 --by-card", "3 or 4 cards"),
        (
            "AcQd KhJh --ante 1 --stack 9 --after bet_10",
            "the legal actions are check, bet 1–9, fold",
        ),
        ("AcQd KhJh --ante 1 --stack 9 --after bet_2,raise_4", "not an action"),
        ("AcQd KhJh --ante 1 --stack 9 --after check,check", "ends the round"),
        ("AcQd KhJh --ante 1 --stack 9 --after fold", "ends the hand"),
        ("AcQd KhJh --ante 1 --stack 9 --after bet", "action 1: \"bet\" is not an action"),
        ("AcQd KhJh --ante 1 --stack 9 --betting pot-limit --after all_in", "may not bet 9"),
        ("AKs QQ --ante 1 --stack 1", "two exact hands, such as AsKs: for ranges, use"),
        ("10% 20% --board Qs9h5h --pot 220 --stack 890", "use the postflop command"),
        ("Ac KhJh --ante 1 --stack 1", "holds 2 cards"),
        ("AcQd KhJh --ante -1 --stack 1", "is negative"),
        ("AcQd KhJh --ante 1 --stack 99999999999", "too large"),
        ("AcQd KhJh --ante 1 --stack 50001", "larger chips"),
        ("AcQd KhJh --ante 1000001 --stack 1", "larger chips"),
    ] {
        run(&format!("solve {rest}"), "").fails(2, message);
    }
}

#[test]
fn the_judge_names_the_line_of_a_fault_and_answers_nothing() {
    for (from, to, message) in [
        ("2 J", "0 A", "line 6: card 4 of case 1: Ac appears twice"),
        ("2 K", "4 K", "line 5: card 3 of case 1: \"4\" is not a suit"),
        ("10 10", "10 -1", "line 2: the ante and stack of case 1: \"-1\" is negative"),
        ("10 10", "10 60000", "line 2: a stack of 60000 is past"),
        ("2 J\n", "", "line 5: the input ends here, before card 4"),
        ("2 J\n", "2 J\n7\n", "line 7: \"7\" is left over"),
    ] {
        assert_eq!(run("judge holdem", CASE.replace(from, to)).fails(2, message).stdout, "");
    }
}

#[test]
#[ignore = "needs RIVERRANK_CORPUS"]
fn corpus_holdem_sample() {
    let answers = run_args(["judge", "holdem", &corpus("judge/holdem-sample.in")], "").ok();
    assert_eq!(answers, read(&corpus("judge/holdem-sample.out")));
}

#[test]
fn json_gives_the_strategy_at_a_later_decision() {
    let spot = "solve AhKh QsQd --ante 10 --stack 50 --betting pot-limit --json";
    let object = &run(&format!("{spot} --board 2h7h9c --after check --by-card"), "").json()[0];
    assert_eq!((&object["to_act"], &object["value"]), (&"bob".into(), &"1877/33".into()));
    assert_eq!(object["best"], json!({"action": "check"}));
    let after_jack = &run(&format!("{spot} --board 2h7h9cJs"), "").json()[0]["value"];
    assert!(
        object["by_card"].as_array().unwrap().contains(&json!({"card": "Js", "value": after_jack}))
    );
    let river = &run(&format!("{spot} --board 2h7h9cJhJs"), "").json()[0];
    assert_eq!(river["actions"][1], json!({"action": "bet", "min": 1, "max": 20, "value": "70/1"}));
}

#[test]
fn all_in_and_a_bare_bet_stand_for_their_one_amount() {
    let after = |betting: &str, actions: &str| {
        let spot = "solve AhKh QsQd --ante 10 --stack 50 --board 2h7h9cJs --json";
        run(&format!("{spot} --betting {betting} --after {actions}"), "").ok()
    };
    assert_eq!(after("no-limit", "bet_5,All-in"), after("no-limit", "bet_5,raise_to_50"));
    assert_eq!(after("contest", "check,all_in,all_in"), after("contest", "check,bet_50,call"));
    assert_eq!(after("fixed-limit", "bet,raise"), after("fixed-limit", "bet_2,raise_to_4"));
}

#[test]
fn the_output_fits_a_screen_and_states_the_net_result() {
    let spot = "solve QsQd AhKh --ante 500 --stack 1000 --board Ks7h2d3c9s --betting no-limit";
    let screen = run(spot, "").ok();
    assert!(screen.lines().count() <= 24 && screen.lines().all(|line| line.chars().count() <= 80));
    for text in ["QsQd against Bob AhKh on Ks7h2d3c9s", "1000 chips, a net loss of 500", "--all"] {
        assert!(screen.contains(text), "{screen}");
    }
    let all = run(&format!("{spot} --all"), "").ok();
    assert_eq!(all.lines().filter(|line| line.starts_with("bet ")).count(), 1000);
    assert_eq!(
        run(&format!("{spot} --json"), "").json()[0]["actions"].as_array().unwrap().len(),
        1002
    );
}

#[test]
fn an_illegal_action_is_refused_before_any_solving() {
    let spot = riverrank::solver::Spot::new(set("AhKh"), set("QsQd"), 1, 9);
    let error = riverrank::report::SolveReport::solve(&spot, "check, call", false, &|_| panic!());
    assert!(error.unwrap_err().to_string().starts_with("--after: action 2: Bob may not call"));
}

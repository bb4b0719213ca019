use serde_json::json;

use crate::support::{corpus, read, run, run_args};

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
        ("AcQd KhJh --ante 1 --stack 1 --cap 2", "--cap: a cap applies only"),
        ("AcQd KhJh --ante 1 --stack 1 --min-bet 2", "--min-bet: a smallest bet does not apply"),
        ("AcQd KhJh --ante 1 --stack 1 --board 2c3c", "3, 4 or 5 cards, not 2"),
        ("AcQd KhJh --ante 1 --stack 1 --by-card", "3 or 4 cards"),
        (
            "AcQd KhJh --ante 1 --stack 9 --after bet_10",
            "the legal actions are check, bet 1–9, fold",
        ),
        ("AcQd KhJh --ante 1 --stack 9 --after bet_2,raise_4", "not an action"),
        ("AcQd KhJh --ante 1 --stack 9 --after check,check", "ends the round"),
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

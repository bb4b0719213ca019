//! `preflop` on the command line, and its lines in `postflop` and `flops`.

use crate::support::{read, run};

#[test]
fn a_saved_solution_answers_as_the_solve_did_and_starts_a_flop() {
    let folder = tempfile::tempdir().unwrap();
    let [file, svg] =
        ["three.pre", "open.svg"].map(|it| folder.path().join(it).display().to_string());
    let run = |command: &str| {
        crate::support::run_args(
            command.split(' ').map(|it| match it {
                "FILE" => file.clone(),
                "SVG" => svg.clone(),
                _ => it.replace('_', " "),
            }),
            "",
        )
    };
    let table = "--players 3 --stack 12 --rake 5% --open 2.2";
    let solved = run(&format!("preflop {table} --save FILE --after raise,fold --json")).json();
    assert_eq!(run("preflop --load FILE --after BTN_vs_BB --json").json(), solved);
    let all = &run("preflop --load FILE --json --all").json()[0]["decisions"];
    let same =
        all.as_array().unwrap().iter().find(|it| it["after"] == solved[0]["decisions"][0]["after"]);
    assert_eq!(same.unwrap()["actions"], solved[0]["decisions"][0]["actions"]);
    assert!(run("preflop --load FILE --svg SVG").ok().contains("valued by a model"));
    assert!(read(&svg).contains("SB to act first in"));
    let finer = &run("preflop --load FILE --target 0.0002 --json").json()[0];
    assert!(finer["iterations"].as_u64() > solved[0]["iterations"].as_u64());

    let [oop, ip] = ["BB", "btn"].map(|seat| {
        run(&format!("preflop --load FILE --after raise,fold,call --range {seat}")).ok()
    });
    let board = "--board Ks7h2d4c4d --json";
    let typed = run(&format!(
        "postflop {} {} --pot 4.9 --stack 9.8 --rake 5% {board}",
        oop.trim(),
        ip.trim()
    ))
    .json();
    assert_eq!(run(&format!("postflop --preflop BTN_vs_BB {table} {board}")).json(), typed);
    assert_eq!(
        run(&format!("postflop --preflop BTN_vs_BB --preflop-file FILE {board}")).json(),
        typed
    );
    let report = run(
        "flops --preflop BTN_vs_BB --preflop-file FILE --flops Ks7s2s --bets allin --max-iterations 1",
    );
    assert!(report.ok().contains("Pot 4.9, stack 9.8"));
    run("postflop --load FILE").fails(2, "this solution is for preflop, not postflop");
    run("postflop AA KK --board Ks7h2d4c4d --pot 5 --stack 5 --save FILE")
        .fails(2, "is not written over");
}

#[test]
fn a_bad_table_or_line_is_refused_with_its_cause() {
    for (command, message) in [
        ("preflop --players 10", "--players is from 2 to 9"),
        ("preflop --stack 301", "from 1 to 300"),
        ("preflop --stacks 400,500,20", "2 stacks are over 300"),
        ("preflop --stacks 20,20 --players 3", "does not match"),
        ("preflop --players 2 --straddle", "three players"),
        ("preflop --open 1.5", "below the smallest legal raise"),
        ("preflop --straddle --open 2.5", "below the smallest legal raise"),
        ("preflop --three-bet 3", "write a multiple as 3x"),
        ("preflop --open 50%", "is not a size"),
        ("preflop --players 3 --open CO:_2", "is not a seat: they are BTN, SB, BB"),
        ("preflop --rake 5% --prizes 5,3", "no rake"),
        ("preflop --all-in-only --open 2", "takes no sizes"),
        ("preflop --after call", "UTG's actions are fold, raise to 2.5"),
        ("preflop --after all_in", "UTG's actions are fold, raise to 2.5"),
        ("preflop --after BTN_raise,BB_call", "the flop comes next"),
        ("preflop --after BTN_raise,CO", "before CO has a turn"),
        ("preflop --players 3 --lock BB_calls_22+", "name one"),
        ("preflop --players 3 --lock BTN_pushes_22+", "add allin to --open"),
        ("preflop --players 2 --lock SB_opens_22+ --after call", "SB never takes the action call"),
        ("postflop --players 2 --preflop raise --board Ks7h2d", "nobody has called"),
        (
            "postflop --players 2 --stack 8 --preflop all_in,call --board Ks7h2d",
            "a player is all in",
        ),
        ("postflop AA KK --preflop raise,call --board Ks7h2d", "cannot be used with"),
        ("postflop AA KK --players 2 --pot 5 --stack 5 --board Ks7h2d", "--preflop"),
        ("postflop --board Ks7h2d", "required"),
    ] {
        run(command, "").fails(2, message);
    }
}

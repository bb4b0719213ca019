//! Choosing hands and players, and a row of CSV for each hand.

use super::totals;
use crate::support::{read, run, run_args};

const STARS: &str = "data/sites/pokerstars.txt";

fn ids(flags: &str) -> String {
    let hands = run(&format!("replay {STARS} --json {flags}"), "").json();
    hands.iter().map(|it| &it["id"].as_str().unwrap()[3..]).collect()
}

#[test]
fn each_filter_keeps_just_its_hands() {
    for (flags, expected) in [
        ("--since 2026-03-01T14:01", "23"),
        ("--until 2026-03-01T14:01", "12"),
        ("--since 2026-03 --until 2026", "123"),
        ("--site PokerStars,WPN", "123"),
        ("--site gg", ""),
        ("--stakes $0.50/$1", "123"),
        ("--stakes 0.4/1,2", ""),
        ("--game omaha", ""),
        ("--format tournament", ""),
        ("--table-size 2-3", "123"),
        ("--table-size 4+", ""),
        ("--position sb,BB", "13"),
        ("--hole-cards QQ+,83o", "23"),
        ("--hole-cards AhJh", ""),
        ("--pot 3-bet", ""),
        ("--saw-flop", "12"),
        ("--saw-flop=no", "3"),
        ("--showdown", "2"),
        ("--saw-flop --showdown=no --pot raised", "1"),
        ("--player Carol --depth 0-45 --showdown", "2"),
        ("--player Carol --depth 41+ --showdown", ""),
    ] {
        assert_eq!(ids(flags), expected, "{flags}");
    }
}

#[test]
fn filters_reach_the_totals_and_convert() {
    let table = run(&format!("replay {STARS} --saw-flop"), "").ok();
    assert_eq!(totals(&table), ["Alice 2 -37.30"]);
    assert!(table.contains("2 pass the filters"));
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("flops.phhs").display().to_string();
    run_args(["convert", STARS, "--saw-flop", "--output", &path], "").ok();
    assert_eq!(totals(&run("replay", read(&path)).ok()), ["Alice 2 -37.30"]);
}

#[test]
fn a_filter_that_is_not_understood_says_what_to_write() {
    for (flags, advice) in [
        ("--since 03/01/2026", "2026-03-14"),
        ("--since 2026-02-30", "2026-03-14"),
        ("--since 2026-03 --until 2026-02", "before"),
        ("--position dealer", "EP, HJ, CO, BTN, SB, BB"),
        ("--depth 40-20", "2-6"),
        ("--hole-cards AZ", "--hole-cards"),
        ("--alias Bob", "--player"),
        ("--player Alice --alias Zed", "Zed"),
    ] {
        run(&format!("replay {STARS} {flags}"), "").fails(2, advice);
    }
}

#[test]
fn one_persons_names_are_totalled_together() {
    let renamed = read(STARS).replace("Alice", "Al").replace("Hand #1", "Hand #2");
    let table = run(&format!("replay {STARS} - --player Alice --alias Al"), renamed).ok();
    assert_eq!(totals(&table), ["Alice 6 -76.60"]);
}

#[test]
fn no_cell_of_the_csv_is_a_formula() {
    for name in ["=1+1", "@SUM(A1)", "+x,\"y\"", "a;=b", "-2"] {
        let text = run("replay --csv", read(STARS).replace("Alice", name)).ok();
        let mut reader = csv::Reader::from_reader(text.as_bytes());
        let columns = reader.headers().unwrap().clone();
        let rows: Vec<_> = reader.records().map(Result::unwrap).collect();
        let cell = |column| &rows[1][columns.iter().position(|it| it == column).unwrap()];
        assert_eq!((rows.len(), cell("recorded_net"), cell("position")), (3, "-40", "BTN"));
        assert_eq!(cell("player").replace('\'', ""), name);
        assert!(
            cell("player").split(';').all(|it| !it.starts_with(['=', '@', '+', '-'])),
            "{text}"
        );
    }
}

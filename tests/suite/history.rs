mod copies;
mod damage;
mod dealt_hand;
mod files;
mod filters;
mod other_sites;
mod pokernow;
mod records;
mod rules;
mod site_files;
mod site_rules;
mod sites;
mod statistics;
mod summaries;
mod zips;

use riverrank::history::{Record, RecordError, RecordErrorKind, Replay};
use serde_json::json;

use crate::support::{Run, corpus, json_lines, read, run, run_args};

/// A file under `data/faults/`.
fn fault(name: &str) -> String {
    read(&format!("data/faults/{name}"))
}

/// `replay` with these flags, on a folder that has these files in this order.
fn replay_files(files: &[&str], flags: &str) -> Run {
    let folder = tempfile::tempdir().unwrap();
    for (number, text) in files.iter().enumerate() {
        std::fs::write(folder.path().join(format!("{number}.txt")), text).unwrap();
    }
    run_args(
        ["replay", folder.path().to_str().unwrap()].into_iter().chain(flags.split_whitespace()),
        "",
    )
}

/// The name, the hands and the net in each row of the first table.
fn totals(table: &str) -> Vec<String> {
    let rows = table.lines().skip(2).take_while(|row| !row.is_empty());
    let cells = |row: &str| {
        row.split("  ")
            .map(str::trim)
            .filter(|it| !it.is_empty())
            .take(3)
            .collect::<Vec<_>>()
            .join(" ")
    };
    rows.map(cells).collect()
}

/// The status of each hand, and the reason for any that has one.
fn outcomes(bytes: impl Into<Vec<u8>>) -> Vec<String> {
    let hands = json_lines(&run("replay --json", bytes).stdout);
    let text = |value: &serde_json::Value| value.as_str().unwrap_or_default().to_owned();
    hands
        .iter()
        .map(|hand| format!("{} {}", text(&hand["status"]), text(&hand["reason"])).trim().into())
        .collect()
}

/// The first hand of `session.phhs`, in which Carol's ace-king beats Alice's queens all in.
fn hand(from: &str, to: &str) -> Result<Replay, RecordError> {
    let text = read("data/session.phhs");
    assert!(text.contains(from));
    Record::from_phh(&text[4..text.find("[2]").unwrap()].replace(from, to))?.verify()
}

#[test]
fn an_all_in_is_adjusted_by_exact_equity() {
    let hand = &run("replay data/session.phhs --json", "").json()[0];
    assert_eq!(hand["net"], json!([-40, -1, 41]));
    // Queens win 917,606 of 1,712,304 boards and tie 6,732. Bob's folded cards stay in the deck.
    let expected = 81.0 * (917_606.0 + 6732.0 / 2.0) / 1_712_304.0 - 40.0;
    assert_eq!(hand["adjusted_net"][0].to_string(), format!("{expected:.4}"));
}

#[test]
fn recorded_stacks_may_differ_only_by_a_rake_or_an_odd_chip() {
    assert!(hand("99, 81]", "99, 72.9]").unwrap().notes[0].contains("rake of 8.1"));
    for stacks in ["[60, 99, 72.8]", "[60, 98, 81]", "[61, 99, 80]", "[60, 99, 82]"] {
        let error = hand("[60, 99, 81]", stacks).unwrap_err();
        assert!(matches!(error.kind(), RecordErrorKind::FinishingStacks(_)), "{stacks}");
    }
}

#[test]
fn a_bad_action_is_named_with_its_rule() {
    for (from, to, message) in [
        ("cbr 40", "cbr 1.5", "action 4, \"p3 cbr 1.5\": a bet or raise must be full"),
        ("\"p1 cc\", \"p2 f\"", "\"p2 f\", \"p1 cc\"", "out of turn: p1 is to act"),
        ("d db 5h", "d db Qs", "Qs appears twice"),
        ("p1 sm -", "p1 sm QsQh", "not the cards"),
        ("d db 5h", "d db 5h6h", "the turn is 1 card(s), not 2"),
        ("d db 5h", "d dh p2 5h6h", "before the flop"),
        ("p2 f", "p9 f", "p1 to p3"),
        ("min_bet = 1", "min_bet = 1e99", "not an amount"),
        ("\"NT\"", "\"NS\"", "2d is not in a short deck"),
    ] {
        let error = hand(from, to).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
}

#[test]
fn a_hand_without_a_known_result_is_skipped() {
    for (from, to) in
        [("AhKh", "????"), (", \"d db 9c\"", ""), ("\"NT\"", "\"F7S\""), ("d db 9c", "d db ??")]
    {
        assert!(hand(from, to).unwrap_err().is_skipped(), "{from}");
    }
}

#[test]
fn one_bad_hand_does_not_lose_the_rest() {
    let broken = read("data/session.phhs").replacen("[0, 0, 0]", "[0, 0,", 1);
    let hands = json_lines(
        &run("replay --json", broken).fails(1, "hand 1 (line 1): line 4 is not TOML").stdout,
    );
    assert_eq!([&hands[0]["status"], &hands[1]["status"]], ["invalid", "ok"]);
}

#[test]
fn names_stay_text_in_the_terminal_and_the_picture() {
    let folder = tempfile::tempdir().unwrap();
    let picture = folder.path().join("results.svg").display().to_string();
    let table = run_args(
        ["replay", "--svg", &picture],
        read("data/session.phhs").replace("Bob", "<b>\\u001b[2J"),
    )
    .ok();
    assert!(table.contains("<b>\\u{1b}[2J") && read(&picture).contains("&lt;b&gt;\\u{1b}[2J"));
}

#[test]
fn a_completed_hand_keeps_its_text_and_unexplained_stacks_fail() {
    let ask = |stacks: &str, street: &str, text: String| {
        run(&format!("reconstruct --stacks {stacks} --street {street} --to-act p1"), text)
    };
    let text = read("data/unfinished.phh");
    let ending = "  \"p1 cc\",\n  \"p5 cc\",\n  \"d db ??\",\n]\n";
    assert_eq!(
        ask("438,478,498,478,438", "turn", text.clone()).ok(),
        text.replace("\n]\n", "\n") + ending
    );
    let one_line = text.replace("\n  ", " ").replace(",\n]", "]");
    assert!(
        ask("438,478,498,478,338", "flop", one_line)
            .ok()
            .ends_with("\"d db Qh7c2d\", \"p1 cc\", \"p5 cbr 100\"]\n")
    );
    ask("438,478,498,478,437", "flop", text.clone()).fails(1, "chips of p5 do not add up");
    ask("438,478", "flop", text).fails(2, "5 players");
}

#[test]
#[ignore = "needs RIVERRANK_CORPUS"]
fn corpus_every_hand_replays() {
    let hands = run_args(["replay", "--json", &corpus("phh")], "").json();
    let count = |status: &str| hands.iter().filter(|hand| hand["status"] == status).count();
    assert_eq!((count("ok"), count("skipped"), hands.len()), (2030, 3, 2033));
    assert_eq!(hands.iter().filter(|hand| hand.get("notes").is_some()).count(), 2);
}

//! What sites allow and write that casino rules and the usual wording do not cover.

use riverrank::history::{Reader, Session};
use riverrank::report::SessionReport;
use serde_json::json;

use super::{fault, outcomes};
use crate::support::{json_lines, read, run};

#[test]
fn each_sample_has_its_known_results() {
    let answers = json_lines(&fault("sites/answers.jsonl"));
    let answers: Vec<_> = answers.iter().filter(|answer| answer.get("nets").is_some()).collect();
    assert_eq!(answers.len(), 17);
    for answer in answers {
        let file = answer["file"].as_str().unwrap();
        let hands = run("replay --json", fault(&format!("sites/{file}"))).json();
        let by_name = |hand: &serde_json::Value, field: &str| -> serde_json::Value {
            let names = hand["players"].as_array().unwrap().iter().map(|it| it.as_str().unwrap());
            names.zip(hand[field].as_array().unwrap().iter().cloned()).collect()
        };
        let nets: Vec<_> = hands.iter().map(|hand| by_name(hand, "recorded_net")).collect();
        assert_eq!(json!(nets), answer["nets"], "{file}");
        if let Some(adjusted) = answer.get("adjusted") {
            assert_eq!(&by_name(&hands[0], "adjusted_recorded_net"), adjusted, "{file}");
        }
    }
}

#[test]
fn a_games_name_is_understood_whole_or_not_at_all() {
    let hand = fault("sites/pokerstars-mixed-header.txt").replace("Dealt to Hero [Ah Ts]\n", "");
    let (_, body) = hand.split_once('\n').unwrap();
    let stakes = |header: &str| {
        let body =
            if header.starts_with("Winamax") { body.replace(" in chips", "") } else { body.into() };
        let text = format!("{header} - 2026/01/02 03:04:05\n{body}");
        let record = Reader::split(&text).next().unwrap().unwrap().read();
        record.map(|record| record.stakes().replace(" 0.25/0.5", "")).map_err(|it| it.to_string())
    };
    let headers = |game: &str| {
        [
            format!("PokerStars Hand #1: {game} ($0.25/$0.50)"),
            format!("PokerStars Hand #1: 8-Game ({game}, $0.25/$0.50 USD)"),
            format!("PokerStars Hand #1: Tournament #2, $1+$1 USD {game} - Level I (0.25/0.50)"),
            format!(
                "PokerStars Hand #1: Tournament #2, $1+$1 HORSE ({game}) - Level I (0.25/0.50)"
            ),
            format!(
                "Poker Hand #1: Tournament #2, Stud-Free PLO - Day 1 $5 {game} - Level1(0.25/0.50)"
            ),
            format!("Winamax Poker - CashGame - HandId: #1-2-3 - {game} (0.25€/0.50€)"),
        ]
    };
    for (name, game) in [
        ("Holdem no limit", "no-limit holdem"),
        ("6+ Hold'em No Limit", "no-limit short-deck"),
        ("Omaha8 pot limit", "pot-limit omaha-hi-lo"),
        ("Omaha H/L No Limit", "no-limit omaha-hi-lo"),
        ("Omaha5 pot limit", "pot-limit omaha (5 cards)"),
        ("5 Card Omaha Hi/Lo Pot Limit", "pot-limit omaha-hi-lo (5 cards)"),
        ("PLO-6", "pot-limit omaha (6 cards)"),
    ] {
        for header in headers(name) {
            assert_eq!(stakes(&header).as_deref(), Ok(game), "{header}");
        }
    }
    for name in [
        "Omaha9 pot limit",
        "Omaha Lo Pot Limit",
        "Hold'em Hi/Lo No Limit",
        "Swap Hold'em No Limit",
        "Hold'em",
    ] {
        for header in headers(name) {
            assert!(stakes(&header).is_err(), "{header}");
        }
    }
}

#[test]
fn a_hand_in_another_language_is_reported() {
    let text = fault("sites/pokerstars-french.txt");
    let french = &text[text.find("Main PokerStars").unwrap()..];
    for (text, count) in [
        (text.clone(), 1),
        (text.replace("\n\n", "\n").replace("\n\n", "\n") + french, 2),
        (text.replace("Main PokerStars", "Mano"), 1),
    ] {
        let found = outcomes(text);
        assert_eq!((found[0].as_str(), found.len()), ("ok", 1 + count));
        assert!(found[1..].iter().all(|it| it.contains("in English")), "{found:?}");
    }
}

#[test]
fn hands_are_in_order_by_real_time_zones() {
    let graph = |text: &str| {
        let mut session = Session::of_owners();
        for record in Reader::split(text).map(|hand| hand.unwrap().read().unwrap()) {
            session.add(&record, &record.verify().unwrap());
        }
        json!(SessionReport::new(&session))["players"][0]["graph"]["net"].clone()
    };
    let text = fault("sites/summer-time-order.txt");
    let (first, second) = (json!([0.0, 5.0, 2.0]), json!([0.0, -3.0, 2.0]));
    assert_eq!(graph(&text), first);
    assert_eq!(graph(&text.replace("/07/", "/01/")), second);
    assert_eq!(graph(&text.replace("14:30:00 ET", "20:30:00 CET")), first);
    assert_eq!(graph(&text.replace("14:30:00 ET", "12:30:00 PT")), second);
}

#[test]
fn there_is_no_chance_to_three_bet_when_nobody_could_call() {
    let text = fault("sites/three-bet-chance.phhs");
    let three_bet = |player: &str| {
        let table = run(&format!("replay --player {player}"), text.clone()).ok();
        let row = table.lines().find(|it| it.starts_with("3-bet")).unwrap();
        row.split_whitespace().nth(1).unwrap().to_owned()
    };
    // Ana folds with Hero still to act behind her.
    assert_eq!([three_bet("Hero"), three_bet("Ana")], ["100.0%", "0.0%"]);
}

#[test]
fn a_fold_on_the_street_of_the_all_in_leaves_the_hand_adjusted() {
    let text = fault("sites/fold-after-all-in.phh")
        .replace("\"p2 cc\",", "\"p2 f\",")
        .replace("  \"p1 cbr 40\",\n  \"p2 f\",\n", "");
    let hand = &run("replay --json", text).json()[0];
    assert_ne!(hand["adjusted_net"], hand["net"]);
}

#[test]
fn house_money_has_several_names() {
    let text = fault("sites/winamax-house-money.txt").replace("Escape to", "Hold-up to");
    assert_eq!(run("replay --json", text).json()[0]["recorded_net"][2], 1.15);
}

#[test]
fn a_name_may_look_like_a_seat_or_a_header() {
    assert_eq!(outcomes(fault("damaged/name-seat.txt")), ["ok"]);
    for name in ["Seat 1", "Seat 2: Bob", "Poker Hand #1", "x PokerStars Hand #1:", "Table 'A'"] {
        for (file, old, count) in
            [("pokerstars.txt", "Alice", 3), ("winamax.txt", "Bob", 1), ("ggpoker.txt", "Hero", 2)]
        {
            let text = read(&format!("data/sites/{file}")).replace(old, name);
            assert_eq!(outcomes(text), vec!["ok"; count], "{name} in {file}");
        }
        assert_eq!(outcomes(fault("sites/pokernow-rename.csv").replace("Ben", name)), ["ok", "ok"]);
    }
}

#[test]
fn json_escapes_what_a_terminal_would_obey() {
    let json = run("replay --json", fault("damaged/name-control.txt")).ok();
    assert!(json.is_ascii() && json.contains("A\\u009b31m\\u202eB"), "{json}");
}

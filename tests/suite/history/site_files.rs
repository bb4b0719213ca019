//! `replay` and `convert` on poker sites' files.

use std::collections::BTreeMap;
use std::fs;

use riverrank::betting::Chips;
use riverrank::history::{Reader, Session};
use serde_json::{Value, json};

use crate::support::{corpus, for_each_subset, json_lines, read, run, run_args, set, strength};

const SAMPLES: [&str; 4] = ["pokerstars.txt", "ggpoker.txt", "winamax.txt", "pokernow.csv"];

fn sample(name: &str) -> String {
    read(&format!("data/sites/{name}"))
}

/// Each hand's JSON, without its place in the file.
fn hands(bytes: impl Into<Vec<u8>>) -> Vec<Value> {
    let mut hands = run("replay --json", bytes).json();
    for hand in &mut hands {
        hand.as_object_mut().unwrap().retain(|key, _| !["hand", "line"].contains(&key.as_str()));
    }
    hands
}

fn session(text: &str, mut session: Session) -> Session {
    for hand in Reader::split(text) {
        let record = hand.unwrap().read().unwrap();
        session.add(&record, &record.verify().unwrap());
    }
    session
}

#[test]
fn a_file_reads_the_same_however_it_was_saved() {
    for name in SAMPLES {
        let text = sample(name);
        let clean = hands(text.clone());
        let utf_16 = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect();
        let endings =
            ["\r\n", "\r", "\r\r\n"].map(|ending| text.replace('\n', ending).into_bytes());
        for saved in endings.into_iter().chain([utf_16, text.replace("\n\n", "\n").into()]) {
            assert_eq!(hands(saved), clean, "{name}");
        }
    }
    let text = sample("pokernow.csv");
    let renamed = text.replace("entry,at,order", "Entry, At, Order");
    let numbered: String = renamed.lines().map(|row| format!("7,{row},\n")).collect();
    assert_eq!(hands(numbered), hands(text));
}

#[test]
fn joined_files_give_each_hand_once() {
    let each: Vec<Value> = SAMPLES.iter().flat_map(|name| hands(sample(name))).collect();
    let joined = SAMPLES.map(|name| format!("\u{FEFF}{}", sample(name))).concat();
    assert_eq!(hands(joined.repeat(2)), each);
    assert!(run("replay", joined.repeat(2)).stderr.contains("8 repeated hand(s) count once"));
    let (stars, phh) = (sample("pokerstars.txt"), read("data/session.phhs"));
    for (before, count) in
        [(sample("winamax.txt"), 3), (sample("pokernow.csv"), 4), (stars[..300].into(), 2)]
    {
        assert_eq!(
            hands(before + &phh).iter().filter(|hand| hand["status"] == "ok").count(),
            count
        );
    }
    let mut mixed: Vec<u8> =
        format!("\u{FEFF}{stars}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    mixed.extend(&stars.as_bytes()[..1000]);
    run("replay", mixed).fails(2, "different encodings");
}

#[test]
fn a_copy_with_other_results_is_named() {
    let text = sample("winamax.txt");
    let other_rake =
        text.replace("128€", "127€").replace("58€", "57€").replace("Rake 2€", "Rake 3€");
    let both = format!("{text}\n{other_rake}");
    assert_eq!(hands(both.clone()), hands(text.clone()));
    let notes = run("replay", both).stderr;
    assert!(notes.contains("hand 30-1-3001 (line 28): an earlier copy has other"), "{notes}");
}

#[test]
fn a_bad_hand_is_reported_and_the_rest_go_on() {
    let text = sample("pokerstars.txt").replace("Alice: calls $32", "Alice: calls $31");
    let run =
        run("replay", text).fails(1, "stdin, hand 1002 (line 27): line 43, \"Alice: calls $31\"");
    assert!(run.stdout.contains("2 valid, 0 skipped, 1 invalid"));
}

#[test]
fn statistics_count_only_the_chances_to_act() {
    let session = session(&sample("pokerstars.txt"), Session::new());
    let of = |name| {
        let (_, totals) = session.players("USD").into_iter().find(|it| it.0 == name).unwrap();
        let it = totals.statistics;
        [it.vpip, it.pfr, it.three_bet, it.went_to_showdown, it.won_at_showdown]
            .map(|it| (it.times, it.chances))
    };
    assert_eq!(of("Alice"), [(2, 3), (2, 3), (0, 1), (1, 2), (0, 1)]);
    assert_eq!(of("Carol"), [(1, 3), (0, 3), (0, 2), (1, 1), (1, 1)]);
    // The big blind who gets a walk never had to act.
    let session = self::session(&sample("ggpoker.txt"), Session::of_player("1c44e9ab"));
    assert_eq!(session.players("USD")[0].1.statistics.vpip.chances, 0);
}

#[test]
fn results_are_after_rake_and_each_kind_of_money_is_apart() {
    let session = session(&SAMPLES.map(sample).concat(), Session::of_owners());
    assert_eq!(session.units().collect::<Vec<_>>(), ["EUR", "PokerNow chips", "USD"]);
    let players = session.players("USD");
    assert_eq!(players.iter().map(|it| it.0).collect::<Vec<_>>(), ["Hero", "Alice"]);
    let alice = players[1].1.recorded;
    assert_eq!([alice.net, alice.rake].map(|it| it.to_string()), ["-38.3", "0.3"]);
    // In the all-in the queens' share of the run-outs counts, of a pot of 79 after rake.
    let unseen: Vec<_> = (riverrank::CardSet::DECK - set("QcQdKhTh9h6h2c")).iter().collect();
    let mut wins = 0.0;
    for_each_subset(&unseen, 2, &mut |cards| {
        let with = |hole| strength(&format!("{hole}9h6h2c{}{}", cards[0], cards[1]));
        wins += (with("QcQd").cmp(&with("KhTh")) as i8 + 1) as f64 / 2.0;
    });
    let expected = 2.7 - 1.0 + 79.0 * wins / 990.0 - 40.0;
    assert!((alice.adjusted_net.to_f64() - expected).abs() < 1e-6, "{}", alice.adjusted_net);
}

#[test]
fn cents_are_shown_even_if_the_total_has_none() {
    assert!(run("replay data/sites/pokerstars.txt --player Bob", "").ok().contains("+1.50"));
}

#[test]
fn a_review_names_a_cash_out() {
    let text = sample("ggpoker.txt")
        .replace("Hero collected", "Hero: Pays Cashout Risk ($9)\nHero collected");
    assert!(run("replay --hand 2002", text).ok().contains("Hero pays 9.00 for a cash-out"));
}

#[test]
fn the_graph_is_in_time_order() {
    let graph =
        |text: &str| riverrank::picture::running_results(&session(text, Session::of_owners()));
    let text = sample("ggpoker.txt");
    let (newer, older) = text.split_once("\n\n\n").unwrap();
    assert_eq!(graph(&text), graph(&format!("{older}\n{newer}")));
    assert_ne!(graph(&text), graph(&text.replace("10:00:30", "09:00:00")));
}

#[test]
fn converted_hands_have_the_same_results_or_are_reported() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("all.phhs");
    let converted = run_args(["convert", "data/sites", "--output", file.to_str().unwrap()], "");
    converted.fails(1, "hand RC2002 (line 1): PHH cannot express money that the house adds");
    assert_eq!(run_args(["replay", file.to_str().unwrap()], "").stderr, "");
    // pokerkit would give the dead blind back.
    assert!(!read(file.to_str().unwrap()).contains("ante_trimming_status = true"));
    let results = |hands: Vec<Value>| -> Vec<Value> {
        let kept = hands.iter().filter(|hand| hand["id"] != "RC2002");
        let keys = [
            "id",
            "site",
            "time",
            "players",
            "net",
            "recorded_net",
            "actions",
            "hole_cards",
            "owner",
        ];
        kept.map(|hand| json!(keys.map(|key| &hand[key]))).collect()
    };
    assert_eq!(
        results(hands(fs::read(&file).unwrap())),
        results(run("replay data/sites --json", "").json())
    );
}

#[test]
fn convert_replaces_only_its_own_files() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("mine.phhs");
    let convert =
        || run_args(["convert", "data/sites/winamax.txt", "--output", file.to_str().unwrap()], "");
    convert().ok();
    convert().ok();
    fs::copy("data/session.phhs", &file).unwrap();
    assert_ne!(convert().status, 0);
    assert_eq!(fs::read(&file).unwrap(), fs::read("data/session.phhs").unwrap());
}

#[test]
fn a_name_stays_text() {
    let name = "<b>\u{1b}[2J\"\\&";
    let text = sample("pokerstars.txt").replace("Alice", name);
    assert_eq!(hands(text.clone())[0]["players"][0], name);
    let folder = tempfile::tempdir().unwrap();
    let [svg, phh] = ["a.svg", "a.phhs"].map(|name| folder.path().join(name).display().to_string());
    for args in
        [["replay", "--svg", &svg], ["replay", "--hand", "1002"], ["convert", "--output", &phh]]
    {
        assert!(!run_args(args, text.clone()).ok().contains('\u{1b}'));
    }
    assert!(read(&svg).contains("&lt;b&gt;") && !read(&svg).contains('\u{1b}'));
    assert_eq!(hands(read(&phh))[0]["players"][0], name);
}

#[test]
fn the_threads_change_nothing() {
    let text = sample("pokerstars.txt");
    let many: String =
        (0..400).map(|copy| text.replace("Hand #", &format!("Hand #{copy}"))).collect();
    let [one, three] =
        [1, 3].map(|threads| run(&format!("replay --json --threads {threads}"), many.clone()).ok());
    assert!(one == three && one.lines().count() == 1200);
}

#[test]
#[ignore = "needs RIVERRANK_CORPUS"]
fn corpus_rush_and_cash_hands_are_valid_and_add_up() {
    let hands = run_args(["replay", "--json", &corpus("sites/ggpoker/rush-and-cash")], "").json();
    assert_eq!(hands.len(), 3703);
    let hero = |hand: &Value| -> Chips {
        hand["recorded_net"][hand["owner"].as_u64().unwrap() as usize].to_string().parse().unwrap()
    };
    assert_eq!(hands.iter().map(hero).sum::<Chips>().to_string(), "38.76");
}

#[test]
#[ignore = "needs RIVERRANK_CORPUS"]
fn corpus_pokernow_hands_are_valid() {
    let hands = run_args(["replay", "--json", &corpus("sites/pokernow")], "").json();
    assert!(hands.len() == 884 && hands.iter().all(|hand| hand["status"] == "ok"));
}

#[test]
#[ignore = "needs RIVERRANK_CORPUS"]
fn corpus_hard_cases_are_valid_but_for_these() {
    const NO_HEADER: &str = "does not start with the header";
    let expected: BTreeMap<&str, &str> = BTreeMap::from([
        // Fragments, and a header that is misspelt on purpose.
        ("pokerstars/CashGame-BlindActionTests-Ante", NO_HEADER),
        ("pokerstars/CashGame-BlindActionTests-Ignore", NO_HEADER),
        ("pokerstars/CashGame-ShowDownActionTests-AllinFlop", NO_HEADER),
        ("pokerstars/CashGame-ShowDownActionTests-Ignore", NO_HEADER),
        ("pokerstars/CashGame-ShowDownActionTests-RunItTwice", NO_HEADER),
        ("pokerstars/CashGame-ShowDownActionTests-Wins", NO_HEADER),
        ("winamax/CashGame-ValidHandTests-InValidHand_1", NO_HEADER),
        // Hands that contradict themselves.
        ("ggpoker/CashGame-GeneralHands-MultiplePosts", "14.3 by our count, but 13.3"),
        ("pokerstars/CashGame-ExtraHands-UncontestedWinnerFlash", "0.25 by our count, but 0.2"),
        ("pokerstars/CashGame-Limits-AnteTable", "0.9 by our count, but 0.5"),
        ("pokerstars/CashGame-PlayerTests-WithSittingOut", "this player has no seat"),
        ("pokerstars/CashGame-StreetTests-River", "5d appears twice"),
        ("winamax/CashGame-HandActionTests-PostingDead", "the call is 1 by our count, but 0.5"),
        ("winamax/CashGame-StreetTests-Flop", "the board that was dealt is 3d3s2s"),
        // Files with no finished hand of these sites.
        ("pokerstars/CashGame-ExtraHands-UtcTimestampFormat", "PPPoker"),
        ("pokerstars/CashGame-Seats-4_Max", "it has no hands"),
        ("pokerstars/CashGame-ValidHandTests-CancelledHand", "cancelled"),
        ("pokerstars/CashGame-ValidHandTests-InValidHand_1", "cut off"),
    ]);
    let folders = ["pokerstars/cases", "pokerstars/hhp", "ggpoker/cases", "winamax/cases"];
    let mut failed = BTreeMap::new();
    for folder in folders {
        for file in fs::read_dir(corpus(&format!("sites/{folder}"))).unwrap() {
            let path = file.unwrap().path();
            let is_utf_8 = str::from_utf8(&fs::read(&path).unwrap()).is_ok();
            let encoding = if is_utf_8 { "utf-8" } else { "windows-1252" };
            let run =
                run_args(["replay", "--json", "--encoding", encoding, path.to_str().unwrap()], "");
            let hands = json_lines(&run.stdout);
            let reasons: String = hands.iter().filter_map(|hand| hand["reason"].as_str()).collect();
            if hands.is_empty() || !reasons.is_empty() {
                let site = folder.split('/').next().unwrap();
                failed.insert(
                    format!("{site}/{}", path.file_stem().unwrap().display()),
                    reasons + &run.stderr,
                );
            }
        }
    }
    assert!(failed.keys().eq(expected.keys()), "{failed:#?}");
    for (name, reason) in expected {
        assert!(failed[name].contains(reason), "{name}: {}", failed[name]);
    }
}

#[test]
#[ignore = "needs RIVERRANK_CORPUS"]
fn corpus_other_sites_are_refused_by_name() {
    run_args(["replay", &corpus("sites/other/fulltilt.txt")], "")
        .fails(2, "Full Tilt hand histories are not supported");
}

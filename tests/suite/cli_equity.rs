use riverrank::range::Range;

use crate::support::{corpus, read, run, run_args, set};

fn fields(command: &str) -> Vec<String> {
    run(&format!("equity {command} --json"), "").json()[0]["players"][0]
        .as_object()
        .unwrap()
        .keys()
        .cloned()
        .collect()
}

#[test]
fn json_has_only_the_fields_that_apply() {
    assert_eq!(fields("AhKh QsQd"), ["equity", "fraction", "tie", "ties", "win", "wins"]);
    assert_eq!(fields("AhKh QQ:0.5,JJ"), ["equity", "tie", "win"]);
    assert_eq!(
        fields("AhKh QsQd --samples 100"),
        ["equity", "std_error", "tie", "ties", "win", "wins"]
    );
}

#[test]
fn threads_change_nothing_and_a_seed_does() {
    for question in [
        "AK:0.3,QQ 10%:0.7,76s",
        "AK random 22+ --error 0.0005",
        "AA,KK AK QQ+ AQ+ JJ+ --samples 99999",
    ] {
        let with = |flags: &str| run(&format!("equity {question} --json {flags}"), "").ok();
        assert_eq!(with("--threads 1"), with("--threads 5"));
        assert_eq!(with("--seed 1") != with("--seed 2"), question.contains("--"));
    }
}

#[test]
fn a_bad_question_names_the_player_and_the_cause() {
    for (question, message) in [
        ("AA T9s+", "player 2: \"T9s+\""),
        ("AhKh AhQd", "player 2: Ah appears twice"),
        ("AhKh QQ Jh7h2c", "write --board Jh7h2c"),
        ("AhKh QQ Jh7h2c3d", "write --board Jh7h2c3d"),
        ("AhKhQdJd random Jh7h2c --game plo", "write --board Jh7h2c"),
        ("AA data/preflop-order.txt", "@data/preflop-order.txt"),
        ("AA", "2 to 10 players"),
        ("AA @nowhere.txt", "cannot read nowhere.txt"),
        ("random random random random --exact", "2.1e18 deals"),
        ("AA KK --error 0", "an error from"),
        ("AA KK --by-card", "3 or 4 cards"),
        ("AA T9s+ --by-combo", "player 2: \"T9s+\""),
        ("AsAdKsKd random --game plo --by-combo", "not omaha"),
        ("AsAdKsKd random --game plo --above 50%", "not omaha"),
        ("AsAdKsKd random --game plo --hole-cards 7", "7"),
        ("AA KK --hole-cards 5", "choose omaha with --game"),
        ("AA KK --above 60", "as in 60%"),
        ("AA KK --above nan", "as in 60%"),
        ("AA KK --pot 100", "--call"),
        ("AA KK --call 100", "--pot"),
        ("AA KK --pot 100 --call -5", "the call must be above 0"),
        ("AA KK --pot 100 --call 150", "the pot includes the bet"),
    ] {
        run(&format!("equity {question}"), "").fails(2, message);
    }
    run("equity AA @-", "KK,\nQJs+\n").fails(2, "line 2: \"QJs+\"");
    run("equity AA KK --svg no/such/folder.svg", "").fails(1, "cannot write");
}

#[test]
fn a_file_name_stays_text_in_the_picture() {
    let folder = tempfile::tempdir().unwrap();
    let [range, picture] =
        ["a&b.txt", "grid.svg"].map(|name| folder.path().join(name).display().to_string());
    std::fs::write(&range, "QQ+").unwrap();
    run_args(["equity", &format!("@{range}"), "JJ", "--svg", &picture], "").ok();
    assert!(read(&picture).contains("of a&amp;b.txt</text>"));
}

#[test]
fn a_picture_states_all_its_conditions() {
    let picture = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let question = "equity AK QQ JJ --game short-deck --board 6h7h9c --dead 8d --svg";
    run_args(question.split(' ').chain(picture.to_str()), "").ok();
    let picture = std::fs::read_to_string(picture).unwrap();
    for text in ["class of AK", "against QQ and JJ", "short-deck", "Board: 9c7h6h", "Dead: 8d"] {
        assert!(picture.contains(text), "{text}");
    }
}

#[test]
fn the_picture_by_combo_draws_every_player_and_states_its_conditions() {
    let picture = tempfile::NamedTempFile::new().unwrap().into_temp_path();
    let question =
        "equity AK QQ JJ --game 6+ --board 6h7h9c --dead 8d --by-combo --samples 1000 --svg";
    run_args(question.split(' ').chain(picture.to_str()), "").ok();
    let picture = std::fs::read_to_string(picture).unwrap();
    for text in ["AK (", "QQ (", "JJ (", "short-deck", "Board: 9c7h6h", "Dead: 8d", "Sampled"] {
        assert!(picture.contains(text), "{text}");
    }
}

#[test]
fn every_combo_fits_a_screen_and_json_has_them_all() {
    let question = "equity random 15%,76s:0.5 --board Kh7h2c9h --by-combo";
    let text = run(question, "").ok();
    assert!(text.lines().count() <= 24 && text.lines().all(|line| line.chars().count() <= 80));
    let json = run(&format!("{question} --json"), "").json();
    assert_eq!(json[0]["by_combo"].as_array().unwrap().len(), 48 * 47 / 2);
}

#[test]
fn the_combos_above_an_equity_read_back_as_a_range_with_their_weights() {
    let question = "equity 20%,65s:0.25 15% --board Kh7h2c9h";
    let range: Range = run(&format!("{question} --above 60%"), "").ok().parse().unwrap();
    let json = &run(&format!("{question} --by-combo --above 0.6 --json"), "").json()[0];
    assert_eq!(json["above"], range.to_string());
    let combos = json["by_combo"].as_array().unwrap().iter();
    let above = combos.filter(|entry| entry["equity"].as_f64().unwrap() > 0.6);
    let weighted = above
        .map(|entry| (set(entry["combo"].as_str().unwrap()), entry["weight"].as_f64().unwrap()));
    assert_eq!(range, Range::from_combos(weighted).unwrap());
    assert_eq!(range.weight(set("6h5h")), 0.25);

    let none = run(&format!("{question} --above 100%"), "").fails(0, "no combo has more");
    assert!(none.stdout.parse::<Range>().unwrap().is_empty());
    let none = run(&format!("{question} --by-combo --above 100%"), "").ok();
    assert!(none.ends_with("\nNo combo has more than 100.00% equity.\n"), "{none}");
}

#[test]
fn above_hides_no_other_flags_output() {
    for (flag, heading) in [
        ("--by-combo", "each combo"),
        ("--by-card", "Outs"),
        ("--by-hand", "each class"),
        ("--categories", "Ends with"),
        ("--pot 3 --call 1", "25.00%"),
    ] {
        let text = run(&format!("equity AQs KQ --board Kh7h2c9h --above 60% {flag}"), "").ok();
        assert!(text.contains(heading) && text.ends_with("\nAhQh\n"), "{text}");
    }
}

#[test]
fn hole_cards_sets_the_size_of_omaha_ranges() {
    let question = "equity AsAdKsKd QhQcJhJcTh --game plo --board 2c7d9h3s4s --hole-cards 5 --json";
    // The first player's fifth card is any of the 38 left.
    assert_eq!(run(question, "").json()[0]["deals"], 38);
}

#[test]
fn omaha_cards_that_may_be_a_hand_or_a_range_get_a_note() {
    let equity = |player: &str| {
        run(&format!("equity {player} 9c9d8c8d --game plo --board 2c7d9h3s4s --json"), "")
    };
    for (text, hand) in [("AsAh-QsQh", "AsAhQsQh"), ("As,Ks,Qs,Js", "AsKsQsJs")] {
        let note = format!("read as one hand: write {hand} for that, or *:({text}) for a range");
        assert_eq!(equity(text).fails(0, &note).stdout, equity(hand).ok());
        run(&format!("range {text} --game plo"), "").fails(0, &note);
    }
    run("range @- --game plo", "AsKs\nQdJd\n").fails(0, "*:(AsKs,QdJd)");
    run("range @- --game plo", "AsKs\nQdJd\n9h8h\n").fails(2, "*:(AsKs,QdJd,9h8h)");
    let two_cards = equity("AsAd").fails(0, "player 1: AsAd is only 2 cards");
    assert_eq!(two_cards.stdout, equity("AsAd**").ok());
    for clear in ["AsAd**", "As,Ad", "AsKsQsJs", "As_Ks_Qs_Js", "As-Ks-Qs-Js", "AsKs,QdJd"] {
        assert_eq!(equity(clear).stderr, "", "{clear}");
    }
}

#[test]
fn forgotten_quotes_and_a_push_charts_share_get_a_note() {
    run("equity QQ+, AKs 15% --board 2h7h9cJs", "").fails(0, "\"QQ+,\" ends in a comma");
    run("equity QQ+ ,AKs 15% --board 2h7h9cJs", "").fails(0, "\",AKs\" starts with a comma");
    run("equity KK 0.5%,_AA", "").fails(0, "note: player 2");
    assert_eq!(run("equity AKs QQ+, --board 2h7h9cJs", "").stderr, "");
}

#[test]
fn long_ranges_that_start_alike_get_different_labels() {
    let text =
        run("equity 22+,A2s+,K9s+,QTs+ 22+,A2s+,K9s+,JTs --board 2h7h9cJs --categories", "").ok();
    let header = text.lines().find(|line| line.starts_with("Ends with")).unwrap();
    assert!(header.contains("1: 22+") && header.contains("2: 22+"), "{text}");
}

#[test]
#[ignore = "needs RIVERRANK_CORPUS"]
fn corpus_range_files_read_whole() {
    for name in ["pio-open.txt", "pio-three-bet.txt"] {
        let path = corpus(&format!("ranges/{name}"));
        let grid = &run_args(["range", &format!("@{path}"), "--json"], "").json()[0]["grid"];
        for (class, weight) in
            read(&path).trim().split_terminator(',').map(|term| term.split_once(':').unwrap())
        {
            assert_eq!(grid[class].as_f64().unwrap_or(0.0), weight.parse::<f64>().unwrap());
        }
    }
}

#[test]
fn an_equity_equal_to_the_threshold_is_not_above_it() {
    let above = |threshold| {
        run(&format!("equity QsQd AsAd:0.9,JsJd:0.1 --board 2c7d9h4s3c --above {threshold}"), "")
            .ok()
    };
    assert_eq!(above("9.9%").trim(), "QsQd");
    assert_eq!(above("10%"), above("50%"));
}

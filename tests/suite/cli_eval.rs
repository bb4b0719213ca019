use crate::support::{corpus, read, rows, run, run_args};

#[test]
fn single_cards_make_one_hand_and_longer_arguments_several() {
    let royal = &run("eval As Ks Qs Js Ts --json", "").json()[0];
    assert_eq!((&royal["strength"], &royal["cactus_kev"]), (&7462.into(), &1.into()));
    assert_eq!(
        (&royal["category"], &royal["best"]),
        (&"straight flush".into(), &"AsKsQsJsTs".into())
    );
    let hands = run("eval AhAd AsAc 3d4d --board 2c7d9hJsKc --json", "").json();
    assert_eq!(
        hands.iter().map(|hand| hand["winner"].as_bool().unwrap()).collect::<Vec<_>>(),
        [true, true, false]
    );
}

#[test]
fn a_bad_hand_names_its_cause() {
    run("eval As8s --board AcKdKs8s3s", "").fails(2, "8s appears twice");
    run("eval AsKs AsQd --board 2c3c4c", "").fails(2, "As appears twice");
    run("eval As Ks --board QsJs", "").fails(2, "5 to 7 cards, not 4");
    run("eval As\u{1B}[2J", "").fails(2, "As\\u{1b}[2J");
}

#[test]
fn titles_headers_names_and_numbers_are_skipped() {
    for file in [
        "As Ks Qs Js Ts\n",
        "[As, Ks, Qs, Js, 10s]\n",
        "Hands as dealt today\n\nid;name;c1;c2;c3;c4;c5;rank\n2;Al;As;Ks;Qs;Js;Ts;9\n",
        "\"Smith, Adam\",As Ks Qs Js Ts,12.5\n",
        "Thomas As Ks Qs Js Ts 1200\n",
        "name,cards\nAsad,AsKsQsJsTs\n",
        "1st,2nd,3rd,4th,5th\nAs,Ks,Qs,Js,Ts\n",
        "Hands dealt on Friday night\nAs Ks  Qs Js Ts\n",
        "hand,holeCards,Board,card count\n7,AsKs,QsJsTs,5\n",
        "hole,,board,,\nAs,Ks,Qs,Js,Ts\n",
        "cards,remark\nAsKsQsJsTs,won; slow|roll\n",
        "name\tcards\nSmith, Bob; Jr\tAs, Ks, Qs, Js, Ts\n",
        "date,pot,cards\n5-Mar-24,2 454,AsKsQsJsTs\n",
        "25 Dec 2024\nAsKsQsJsTs\n",
        "seat,hole,board,result\nSB,AsKs,QsJsTs,W\n",
        "cards,note\nAs Ks Qs Js Ts\n",
        "name,cards\nBob,As,Ks,Qs,Js,Ts\n",
        "Hole cards dealt today\nAs Ks Qs Js Ts\n",
        "Bob|As,Ks,Qs,Js,Ts\n",
        "hand,note\nAsKsQsJsTs,\"two\nlines\"\n",
        "cards,strength,cactus_kev,category,best,description\nAsKsQsJsTs,7462,1,straight flush,AsKsQsJsTs,\"a, b\"\n",
    ] {
        let hands = run("eval --file - --json", file).json();
        assert_eq!((hands.len(), &hands[0]["cards"]), (1, &"AsKsQsJsTs".into()), "{file}");
    }
}

#[test]
fn a_mistyped_card_is_never_a_shorter_hand() {
    let good = "As,Ks,Qs,Js,Ts,9s,2c\n";
    for bad in ["2x", "2", "c", "1c", "Zz", "2cc", "10", "2c3x", "22c", "2c.", "2xx"] {
        let row = good.replace("2c", bad);
        run("eval --file -", row.clone()).fails(2, "line 1");
        run("eval --file -", format!("{row}{good}")).fails(2, "line 1");
        run("eval --file -", format!("{good}{row}")).fails(2, "line 2");
        run("eval --file -", row.replace(',', " ")).fails(2, "line 1");
    }
    run("eval --file -", "AsKsQxJsTs\nAsKsQsJsTs\n").fails(2, "line 1");
    for (file, line) in [
        ("flop,turn,river,hole\nQsJs2c,3d,Tsx,AsKs\n", 2),
        ("hole,board\nAKo,QsJsTs2c3d\n", 2),
        ("hand,board\nAsKx,QsJsTs2c3d\n", 2),
        ("first,second,third,fourth,fifth,sixth\nAs,Ks,Qs,Js,9d,Tx\n", 2),
        ("As Ks Qs Js 9d 7462\nAh Kh Qh Jh 9d Tx\n", 2),
        ("player,cards\nAl,AKo\nBob,AsKsQsJsTs\n", 2),
        ("AsKQJT9\nAsKsQsJsTs\n", 1),
    ] {
        run("eval --file -", file).fails(2, &format!("line {line}, column"));
    }
    run("eval --file -", "As,Ks,Qs,Js,9d,,3c\n").fails(0, "follows an empty cell");
    run("eval --file -", "Bob,AsKsQsJsTs\nTotal,\n").fails(2, "\"Total\" has no hand");
    run("eval --file -", "nothing here\n").fails(2, "no hands");
    run("eval --file -", "A".repeat(2 << 20)).fails(2, "longer than");
}

fn hands(command: &str, stdin: &str) -> Vec<String> {
    let hands = run(&format!("eval --json --file {command}"), stdin).json();
    hands.iter().map(|hand| hand["cards"].as_str().unwrap().into()).collect()
}

#[test]
fn headers_match_by_whole_words() {
    assert_eq!(hands("data/faults/hands/tournament.csv", ""), ["AsKsQsJsTs2d3c"]);
    assert_eq!(hands("-", "cards,return,discarded\nAsKsQsJsTs,12.5,never\n"), ["AsKsQsJsTs"]);
    run("eval --file data/faults/hands/tournament.csv", "")
        .fails(0, r#"the hand is in columns 1 ("tournament hand"), 2 ("board")"#);
}

#[test]
fn a_file_has_one_delimiter() {
    assert_eq!(hands("data/faults/hands/semicolons.csv", ""), ["AsKsQsJsTs"]);
    assert_eq!(hands("-", "Bob;1;AsKsQsJsTs\nSmith, Al;1,5;AhKhQhJhTh\n").len(), 2);
}

#[test]
fn joined_files_may_repeat_their_header() {
    let file = "\u{FEFF}name,cards\nBob,AsKsQsJsTs\n";
    assert_eq!(hands("-", &file.repeat(150)).len(), 150);
}

#[test]
fn a_column_may_start_with_empty_cells() {
    let path = "data/faults/hands/optional-column.csv";
    assert_eq!(hands(path, ""), ["AsKsQsJs2d", "AsKsQsJs2dTs"]);
    run(&format!("eval --file {path}"), "").fails(0, r#"columns 1 ("first"), 2 ("second")"#);
    let late =
        |header, cell| format!("{header}\n{}AsKsQsJs2d,{cell}\n", "AsKsQsJs2d,\n".repeat(200));
    assert_eq!(hands("-", &late("first,second", "Ts"))[200], "AsKsQsJs2dTs");
    assert_eq!(hands("-", &late("first,remark", "slow roll"))[200], "AsKsQsJs2d");
    run("eval --file -", late("first,second", "Tx")).fails(2, "line 202");
    run("eval --file -", late("cards,time", "5s")).fails(2, "--columns");
}

#[test]
fn cards_under_another_header_never_join_the_hand_unasked() {
    for name in ["time", "villain"] {
        let refusal = run(&format!("eval --file data/faults/hands/{name}.csv"), "");
        assert_eq!(refusal.fails(2, "--columns").stdout, "");
    }
    for file in [
        "hero cards,villain cards,flop\nAsKs,QsQd,JsTs2d\n",
        "p1 hand,p2 hand,board\nAsKs,QsQd,JsTs2d\n",
        "hole board time\nAs Ks Js Ts 2d 5s\n",
        "hole,board,time\nAsKs,JsTs2d,5s,slow roll\n",
        "hero,board\nAKo,QsJsTs2d3c\n",
        "card1 card2 card3 card4 card5 time\nAs Ks Qs Js 2d 5s\n",
        "name,hole,board,time\nBob,,,\nAl,AsKs,JsTs2d,5s\n",
        "name,c1,c2\nAsKs,QsJsTs,2d3c\n",
    ] {
        run("eval --file -", file).fails(2, "--columns");
    }
    assert_eq!(hands("-", "player,cards\nAsad,2c3c4c5c7d\nBob,2c3c4c5c8d\n")[0], "2c3c4c5c7d");
}

#[test]
fn columns_are_chosen_by_name_or_number_in_the_order_given() {
    let file = "data/faults/hands/villain.csv --columns";
    assert_eq!(hands(&format!("{file} HERO,flop"), ""), ["AsKsJsTs2d"]);
    assert_eq!(hands(&format!("{file} 3,villain"), ""), ["JsTs2dQsQd"]);
    assert_eq!(hands("- --columns 2", "Al,AsKsQsJsTs\n2c,AhKhQhJhTh,3c\n")[1], "AhKhQhJhTh");
    for (columns, message) in
        [("river", "3 (\"flop\")"), ("0", "no column"), ("4", "no column"), ("1,hero", "twice")]
    {
        run(&format!("eval --file {file} {columns}"), "").fails(2, message);
    }
    run("eval AsKsQsJsTs --columns 1", "").fails(2, "--columns");
}

#[test]
fn omahas_board_is_the_columns_headed_as_the_board() {
    let file = "hole,board\nAsKsQdJd,2s3s4s9h9c\n";
    assert_eq!(hands("- --game omaha", file), ["2s3s4s9h9cAsKsQdJd"]);
    run("eval --file - --game omaha", "flop,hole\n2s3s4s,AsKsQdJd9h9c\n")
        .fails(2, "board has 3 cards");
}

#[test]
fn an_unclosed_quote_hides_no_hands() {
    for rows in [0, 1, 50] {
        let file = "cards,note\n\nAsKsQsJsTs,\"oops\n".to_string() + &"AhKhQhJhTh,\n".repeat(rows);
        let cause = if rows < 20 { "is never closed" } else { "is not closed within the limit" };
        run("eval --file -", file).fails(2, &format!("line 3: a quote {cause}"));
    }
    run("eval --file -", "cards,note\nAsKsQsJsTs,\"a\n\nb\"\n\nAsKx,c\n").fails(2, "line 6");
}

#[test]
#[ignore = "needs RIVERRANK_CORPUS"]
fn corpus_spreadsheet_reads_whole() {
    let path = corpus("phevaluator/seven.csv");
    let (ours, theirs) = (run_args(["eval", "--file", &path], "").ok(), read(&path));
    assert!(rows(&ours).map(|row| row[2]).eq(rows(&theirs).map(|row| row[7])));
}

#[test]
fn columns_that_could_be_read_two_ways_are_refused() {
    for file in [
        "player,board\nAsKs,QsJsTs2c3d\nAhKh,QsJsTs2c3d\nmucked,QsJsTs2c3d\n",
        "best hole cards,board\nAsKs,QsJsTs2c3d\n",
        "p1_card1,p1_card2,p2_card1,p2_card2,flop\nAs,Ks,2d,2h,QsJsTs\n",
        "hero card,opp card,board\nAs,Kd,QsJsTs2c3d\n",
    ] {
        run("eval --file -", file).fails(2, "--columns");
    }
    run("eval --game omaha --file -", "AsKs2d2h,QsJsTs2c3d\n").fails(2, "the board comes first");
}

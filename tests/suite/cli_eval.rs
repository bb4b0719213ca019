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
    run("eval As Ks Qs Js", "").fails(2, "5 to 7 cards, not 4");
    run("eval As\u{1B}[2J", "").fails(2, "As\\u{1b}[2J");
}

#[test]
fn titles_headers_names_and_numbers_are_passed_over() {
    for file in [
        "As Ks Qs Js Ts\n",
        "[As, Ks, Qs, Js, 10s]\n",
        "Hands as dealt today\n\nid;name;c1;c2;c3;c4;c5;rank\n2;Al;As;Ks;Qs;Js;Ts;9\n",
        "\"Smith, Adam\",As Ks Qs Js Ts,12.5\n",
        "Thomas As Ks Qs Js Ts 1200\n",
        "name,cards\nAsad,AsKsQsJsTs\n",
        "1st,2nd,3rd,4th,5th\nAs,Ks,Qs,Js,Ts\n",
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
        ("AsKQJT9\nAsKsQsJsTs\n", 1),
    ] {
        run("eval --file -", file).fails(2, &format!("line {line}, column"));
    }
    run("eval --file -", "As,Ks,Qs,Js,9d,,3c\n").fails(0, "follows an empty cell");
    run("eval --file -", "nothing here\n").fails(2, "no hands");
    run("eval --file -", "A".repeat(2 << 20)).fails(2, "longer than");
}

#[test]
#[ignore = "needs RIVERRANK_CORPUS"]
fn corpus_spreadsheet_reads_whole() {
    let path = corpus("phevaluator/seven.csv");
    let (ours, theirs) = (run_args(["eval", "--file", &path], "").ok(), read(&path));
    assert!(rows(&ours).map(|row| row[2]).eq(rows(&theirs).map(|row| row[7])));
}

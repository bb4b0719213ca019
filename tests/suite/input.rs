//! Every reader, on files as people save them and at the stated limits.

use encoding_rs::WINDOWS_1250;

use crate::support::{read, run};

const READERS: [(&str, &str); 6] = [
    ("judge holdem", "data/holdem.in"),
    ("judge air-poker", "data/air-poker.in"),
    ("judge reconstruct", "data/reconstruct.in"),
    ("eval --file -", "data/hands.csv"),
    ("range @-", "data/preflop-order.txt"),
    ("replay", "data/session.phhs"),
];

#[test]
fn how_a_file_was_saved_changes_nothing() {
    for (command, path) in READERS {
        let text = read(path);
        let utf_16 = |to_bytes: fn(u16) -> [u8; 2]| {
            format!("\u{FEFF}{text}").encode_utf16().flat_map(to_bytes).collect()
        };
        let respelt = [
            text.replace('\n', "\r\n"),
            text.replace('\n', "\r"),
            text.replace('\n', " \n\n"),
            text.replace(' ', "\u{A0}"),
            text.replace('\n', "\n\u{FEFF}"),
            format!("\u{FEFF}{}\u{1A}", text.trim()),
        ];
        let clean = run(command, text.clone()).ok();
        let utf_16 = [utf_16(u16::to_le_bytes), utf_16(u16::to_be_bytes)];
        for bytes in respelt.map(String::into_bytes).into_iter().chain(utf_16) {
            assert_eq!(run(command, bytes).ok(), clean, "{command}");
        }
    }
}

#[test]
fn a_byte_order_mark_comes_first_and_then_the_flag() {
    // The last cell is not cards, so the error shows how it was decoded.
    let (command, text) = ("eval --file - --encoding windows-1250", "AsKsQsJsTs\nŁukasz\n");
    run(command, WINDOWS_1250.encode(text).0).fails(2, "\"Łukasz\"");
    run(command, format!("\u{FEFF}{text}")).fails(2, "\"Łukasz\"");
    run("range AA --encoding klingon", "").fails(2, "such as utf-8");
}

#[test]
fn undecodable_bytes_are_never_replaced() {
    let advice = "line 2: some bytes are not valid text: name the file's encoding with --encoding";
    run("range @-", *b"AA\nKK\xE9\n").fails(2, advice);
    // Half of a surrogate pair, and half of a code unit.
    run("range @-", *b"\xFF\xFEA\0A\0\n\0\0\xD8K\0").fails(2, advice);
    run("range @-", *b"\xFF\xFEA\0A\0\n\0K").fails(2, advice);
}

#[test]
fn a_line_may_be_one_mebibyte_and_no_more() {
    for (command, path) in READERS {
        let after = |spaces: usize| run(command, " ".repeat(spaces) + "\n" + &read(path));
        after((1 << 20) + 1).fails(2, "longer than the limit of 1 MiB");
        // A range file as a whole has that limit too.
        after(if command.starts_with("range") { 1 << 19 } else { 1 << 20 }).ok();
    }
}

#[test]
fn each_limit_holds_from_both_sides() {
    let sheet = |titles: usize, columns: usize| {
        "title\n".repeat(titles) + "AsKsQsJsTs" + &",".repeat(columns - 1)
    };
    run("eval --file -", sheet(100, 1000)).ok();
    run("eval --file -", sheet(101, 2)).fails(2, "no hands");
    run("eval --file -", sheet(0, 1001)).fails(2, "1000 columns");
    run("judge holdem", "100000\n").fails(2, "the input ends here");
    run("judge holdem", "100001\n").fails(2, "past the limit");

    let players = |count: usize| format!("equity{} --samples 2", " random".repeat(count));
    run(&players(10), "").ok();
    run(&players(11), "").fails(2, "2 to 10 players");
    run("equity AA KK --error 0.5 --threads 256", "").ok();
    for flags in [
        "--error 0.51",
        "--error 0.0000009",
        "--samples 1",
        "--samples 1000000000001",
        "--threads 257",
    ] {
        run(&format!("equity AA KK {flags}"), "").fails(2, "error");
    }
    let cap = "solve AhKh QsQd --ante 1 --stack 9 --betting fixed-limit --cap";
    run(&format!("{cap} 100"), "").ok();
    run(&format!("{cap} 101"), "").fails(2, "1 to 100");

    let with_stack = |stack: &str| {
        run(
            "replay",
            read("data/session.phhs").replace("[99, 81, 60]", &format!("[99, 81, {stack}]")),
        )
    };
    with_stack("1e18").ok();
    with_stack("60.000000001").ok();
    with_stack("1.1e18").fails(1, "not an amount");
    let padded = read("data/session.phhs") + &"# a comment\n".repeat(100_000);
    run("replay", padded).fails(1, "the hand is longer than the limit");
}

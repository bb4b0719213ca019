//! Files that a crash, a cut or a bad copy has damaged.

use super::{fault, outcomes};
use crate::support::{json_lines, read, run};

const UNDECODABLE: &str =
    "some bytes are not valid text: name the file's encoding with --encoding, unless it is damaged";

#[test]
fn a_lost_or_doubled_line_never_changes_a_valid_result() {
    let files = [
        "damaged/cashout-whole.txt",
        "sites/ggpoker-insurance.txt",
        "sites/winamax-both-blinds.txt",
        "sites/pokernow-seven-deuce.csv",
        "sites/pokernow-bomb-pot.csv",
        "sites/pokernow-small-and-missed-blind.csv",
    ];
    let antes = fault("damaged/ante-doubled.txt").replacen("Carol: posts the ante 3\n", "", 1);
    let results = |text: &str| -> Vec<_> {
        let records =
            riverrank::history::Reader::split(text).filter_map(|hand| hand.ok()?.read().ok());
        let nets = records.filter_map(|record| Some(record.verify().ok()?.recorded_net));
        nets.map(|mut nets| {
            nets.retain(|&net| net != 0.into());
            nets.sort();
            nets
        })
        .collect()
    };
    for text in files.map(fault).into_iter().chain([antes]) {
        let (right, lines): (_, Vec<_>) = (results(&text), text.split_inclusive('\n').collect());
        assert!(!right.is_empty());
        for at in 0..lines.len() {
            for rest in [&lines[at + 1..], &[&lines[at..=at], &lines[at..]].concat()] {
                let damaged = lines[..at].concat() + &rest.concat();
                assert!(results(&damaged).iter().all(|nets| right.contains(nets)), "{damaged}");
            }
        }
    }
    for name in ["cashout-lost", "cashout-doubled", "ante-doubled"] {
        assert!(
            outcomes(fault(&format!("damaged/{name}.txt")))[0].starts_with("invalid"),
            "{name}"
        );
    }
}

#[test]
fn a_hand_cut_in_its_header_is_skipped() {
    for name in ["pokerstars.txt", "ggpoker.txt", "winamax.txt"] {
        let text = read(&format!("data/sites/{name}"));
        let count = outcomes(text.clone()).len();
        for end in
            (9..text.find('\n').unwrap()).step_by(4).filter(|&end| text.is_char_boundary(end))
        {
            let found = outcomes(format!("{}{text}", &text[..end]));
            assert!(
                found[0].starts_with("skipped") && found[1..] == vec!["ok"; count],
                "{end}: {found:?}"
            );
        }
        assert!(outcomes(format!("{text}\n{}", &text[..14]))[count].starts_with("skipped"));
    }
}

#[test]
fn damaged_bytes_spoil_only_their_own_hand() {
    let found = outcomes(std::fs::read("data/faults/damaged/cut-in-euro.txt").unwrap());
    assert_eq!(found, [&format!("invalid line 13: {UNDECODABLE}"), "ok"]);
    let between = run("replay data/faults/damaged/nul-block.txt", "")
        .fails(2, &format!("nul-block.txt, line 27: {UNDECODABLE}"));
    assert!(between.stdout.contains("3 valid"));

    for (file, within, count) in [
        ("sites/pokerstars.txt", "calls $32", 3),
        ("sites/pokernow.csv", "collected", 2),
        ("session.phhs", "cbr 40", 2),
    ] {
        let text = read(&format!("data/{file}"));
        let (before, after) = text.as_bytes().split_at(text.find(within).unwrap());
        for damage in [&b"\xFF"[..], &[0; 4096], &vec![0; 3 << 20]] {
            let found = outcomes([before, damage, after].concat());
            let spoiled = found.iter().filter(|it| it.contains(UNDECODABLE)).count();
            assert_eq!(
                (spoiled, found.iter().filter(|it| *it == "ok").count()),
                (1, count - 1),
                "{file}"
            );
        }
    }
}

#[test]
fn a_phh_hand_survives_the_cut_before_it() {
    let text = read("data/session.phhs");
    let (cut, second) = (&text[..text.find("cbr 40").unwrap()], &text[text.find("[2]").unwrap()..]);
    for join in ["", "\0\0\0"] {
        let found = outcomes(format!("{cut}{join}{second}"));
        assert!(found[0].starts_with("invalid") && found[1..] == ["ok"], "{found:?}");
    }
}

#[test]
fn a_legacy_encoding_must_be_named() {
    let text = read("data/sites/pokerstars.txt").replace("Bob", "Ñáñez");
    let bytes = encoding_rs::WINDOWS_1252.encode(&text).0.into_owned();
    let run_1 = run("replay --json", bytes.clone())
        .fails(1, &format!("stdin, hand 1001 (line 1): line 4: {UNDECODABLE}"));
    assert_eq!(json_lines(&run_1.stdout)[0]["field"], "encoding");
    assert_eq!(
        run("replay --json --encoding windows-1252", bytes).json()[0]["players"][1],
        "Ñáñez"
    );
    let no_mark: Vec<u8> = text.repeat(3).encode_utf16().flat_map(u16::to_le_bytes).collect();
    run("replay", no_mark).fails(2, UNDECODABLE);
}

#[test]
fn an_error_names_the_limit_that_is_passed() {
    run("replay data/faults/damaged/amount.txt", "").fails(1, "at most 9 decimals");
    run("eval --file data/faults/damaged/long-cell.csv", "").fails(2, "limit of 20 lines");
    run("eval --file data/faults/damaged/titles.csv", "").fails(2, "limit is 100 title rows");
    let zeros = fault("damaged/amount.txt").replace(".0000000001", ".0000000000");
    assert_eq!(outcomes(zeros), ["ok"]);
}

#[test]
fn zeros_straight_after_a_whole_hand_spoil_nothing() {
    let text = read("data/sites/pokerstars.txt");
    let found = run("replay - --json", format!("{}\n{}", text.trim_end(), "\0".repeat(300)));
    assert_eq!(found.stdout, run("replay - --json", text).stdout);
    assert!(found.stderr.contains(UNDECODABLE));
}

#[test]
fn a_player_may_be_named_as_another_sites_header_starts() {
    let text = read("data/sites/pokerstars.txt");
    assert_eq!(outcomes(text.replace("Alice", "Game Hand #1")), outcomes(text));
}

//! Compiles and runs each export against the library. `toolchain_` tests need more than Rust.

mod c_and_js;
mod harness;
mod snippets;

use std::fs;

use assert_cmd::Command;
use riverrank::export::{Format, export};
use riverrank::{CardSet, Game, Pattern};

use crate::evaluator::cards_of;
use crate::support::{read, rows, run};
use harness::{
    GAMES, LOW_GAMES, assert_answers, command, folder_with, hands, in_games, strength_and_category,
};

#[test]
fn the_rust_exports_work_without_std() {
    let folder = folder_with(&[Format::Rust, Format::Phf], "rs");
    let dependencies = std::env::current_exe().unwrap().parent().unwrap().to_owned();
    let is_phf = |file: &fs::DirEntry| {
        file.file_name()
            .to_str()
            .is_some_and(|name| name.starts_with("libphf-") && name.ends_with(".rlib"))
    };
    let files = fs::read_dir(&dependencies).unwrap().map(Result::unwrap);
    let phf = files
        .filter(is_phf)
        .max_by_key(|file| file.metadata().unwrap().modified().unwrap())
        .unwrap()
        .path();
    for target in ["--crate-type rlib exported.rs", "--extern exported=libexported.rlib driver.rs"]
    {
        let mut rustc =
            command(folder.path(), &format!("rustc --edition 2021 -D warnings {target}"));
        rustc
            .arg("-L")
            .arg(&dependencies)
            .arg("--extern")
            .arg(format!("phf={}", phf.display()))
            .unwrap();
    }
    assert_answers(&mut Command::new(folder.path().join("driver")), &hands(), |hand| {
        in_games(&[GAMES, LOW_GAMES].concat(), hand)
    });
}

#[test]
#[ignore = "needs python3"]
fn toolchain_the_example_reads_the_binary_and_refuses_a_bad_one() {
    let folder = folder_with(&[Format::Binary], "bin");
    fs::copy("examples/read_tables.py", folder.path().join("reader.py")).unwrap();
    for game in GAMES.into_iter().chain(LOW_GAMES) {
        let mut reader = command(folder.path(), &format!("python3 reader.py {game}.binary.bin"));
        assert_answers(&mut reader, &hands(), |hand| {
            strength_and_category(game, hand).0.to_string()
        });
    }
    let good = export(Format::Binary, Game::Holdem).unwrap();
    let changed = |at: usize| [&good[..at], &[good[at].wrapping_add(2)], &good[at + 1..]].concat();
    for (bytes, fault) in [
        (good[..9000].into(), "truncated"),
        (good[..20].into(), "truncated"),
        (changed(600), "damaged"),
        (changed(8), "newer"),
        (changed(0), "not a"),
    ] {
        fs::write(folder.path().join("bad.bin"), bytes).unwrap();
        let output = command(folder.path(), "python3 reader.py bad.bin").output().unwrap();
        assert!(String::from_utf8_lossy(&output.stderr).contains(&format!("bad.bin is {fault}")));
    }
}

/// Reads the file by the manual's words alone. If this must change, so must the format's version.
#[test]
fn version_1_of_the_binary_format_stays_as_specified() {
    for (number, game) in GAMES.into_iter().enumerate() {
        let file = export(Format::Binary, game).unwrap();
        let word = |at: usize| u32::from_le_bytes(file[at..at + 4].try_into().unwrap()) as usize;
        let entry = |section: usize, width: usize, at: usize| {
            assert!(word(32 + 8 * section) % 64 == 0 && at < word(36 + 8 * section));
            file[word(32 + 8 * section) + width * at..][..width]
                .iter()
                .rev()
                .fold(0, |sum, &byte| sum << 8 | usize::from(byte))
        };
        assert_eq!(
            (&file[..8], word(8), word(16), word(20)),
            (&b"RIVRRANK"[..], 1, file.len(), number)
        );
        assert_eq!(word(12), crc32fast::hash(&file[16..]) as usize);
        for pattern in (5..=7).flat_map(Pattern::all) {
            let cards = cards_of(pattern);
            let Ok(made) = game.evaluate(cards.iter().copied().collect(), CardSet::EMPTY) else {
                continue;
            };
            let key: usize = cards.iter().map(|card| entry(0, 4, card.index().into())).sum();
            let strength = match pattern.is_flush() {
                true => entry(3, 2, pattern.ranks().map(|rank| 1 << rank.index()).sum()),
                false => entry(2, 2, (key + entry(1, 4, (key >> 16) - word(24))) % (1 << 32)),
            };
            let class = made
                .best_five()
                .iter()
                .fold(made.category() as usize, |class, card| class << 4 | card.rank() as usize);
            assert_eq!((strength, entry(4, 4, strength - 1)), (made.number().into(), class));
        }
    }
}

#[test]
fn the_csv_counts_add_up_to_the_known_ones() {
    let csv = run("export --format csv", "").ok();
    assert!(csv.ends_with("7462,1,straight flush,AKQJT,\"straight flush, ace high\",4,4324\n"));
    for known in rows(&read("data/hand-counts.csv")) {
        let sum = |column: usize| {
            rows(&csv)
                .filter(|row| row[2] == known[0])
                .map(|row| row[column].parse::<u64>().unwrap())
                .sum::<u64>()
        };
        assert_eq!([sum(6), sum(7)].map(|sum| sum.to_string()), [known[1], known[3]]);
    }
}

#[test]
fn an_export_is_the_same_on_every_run() {
    assert!(
        run("export --format phf --game short-deck", "").ok().into_bytes()
            == export(Format::Phf, Game::ShortDeck).unwrap()
    );
}

#[test]
fn omaha_shares_holdems_header_and_module_and_has_no_other_format() {
    for game in [Game::Omaha, Game::OmahaHiLo] {
        for &format in Format::ALL {
            let result = run(&format!("export --format {format} --game {game}"), "");
            if matches!(format, Format::C | Format::Js) {
                assert!(result.ok().into_bytes() == export(format, Game::Holdem).unwrap());
            } else {
                result.fails(
                    2,
                    &format!("{game} cannot be exported as {format}: only the formats c and js"),
                );
            }
        }
    }
}

//! Compiles and runs each export against the library. `toolchain_` tests need more than Rust.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use riverrank::export::{Format, export};
use riverrank::{Card, CardSet, Game, Pattern, Suit};
use tempfile::TempDir;

use crate::evaluator::cards_of;
use crate::support::{draw, read, rows, run};

const GAMES: [Game; 3] = [Game::Holdem, Game::ShortDeck, Game::ShortDeckTrips];

/// Every pattern, then random hands, then bad ones.
fn hands() -> Vec<Vec<u8>> {
    let mut rng = fastrand::Rng::with_seed(11);
    let patterns = (5..=7).flat_map(Pattern::all).map(cards_of);
    let two_suits: CardSet = Card::ALL
        .into_iter()
        .filter(|card| matches!(card.suit(), Suit::Clubs | Suit::Spades))
        .collect();
    let random: Vec<Vec<Card>> = (0..6000)
        .map(|round| {
            draw(&mut rng, &mut [two_suits, Game::ShortDeck.deck()][round % 2], 5 + round % 3)
                .iter()
                .collect()
        })
        .collect();
    let mut hands: Vec<Vec<u8>> =
        patterns.chain(random).map(|cards| cards.into_iter().map(Card::index).collect()).collect();
    hands.extend((0..3000).map(|round| {
        (0..round % 24).map(|_| rng.u8([0..=255, 44..=53][round % 2].clone())).collect()
    }));
    hands.extend((0..=52).map(|count| (0..count).collect()));
    hands
}

fn strength_and_category(game: Game, hand: &[u8]) -> (u16, String) {
    let cards: Option<Vec<Card>> = hand.iter().map(|&index| Card::from_index(index)).collect();
    let made =
        cards.and_then(|cards| game.evaluate(CardSet::distinct(cards).ok()?, CardSet::EMPTY).ok());
    made.map_or((0, "-".into()), |made| (made.number(), made.category().to_string()))
}

fn assert_answers(program: &mut Command, expected: impl Fn(&[u8]) -> String) {
    let hands = hands();
    let line = |hand: &Vec<u8>| hand.iter().map(u8::to_string).collect::<Vec<_>>().join(" ") + "\n";
    let output = program.write_stdin(hands.iter().map(line).collect::<String>()).unwrap();
    let output = String::from_utf8(output.stdout).unwrap();
    assert_eq!(output.lines().count(), hands.len());
    hands
        .iter()
        .zip(output.lines())
        .for_each(|(hand, found)| assert_eq!(found, expected(hand), "{hand:?}"));
}

fn in_every_game(hand: &[u8]) -> String {
    GAMES
        .map(|game| strength_and_category(game, hand))
        .map(|(strength, category)| format!("{strength} {category};"))
        .concat()
}

/// A folder with the drivers, and with each game's exports as `GAME.FORMAT.EXTENSION`.
fn folder_with(formats: &[Format], extension: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for driver in fs::read_dir("tests/drivers").unwrap().map(Result::unwrap) {
        fs::copy(driver.path(), folder.path().join(driver.file_name())).unwrap();
    }
    for (game, &format) in
        GAMES.into_iter().flat_map(|game| formats.iter().map(move |format| (game, format)))
    {
        fs::write(
            folder.path().join(format!("{game}.{format}.{extension}")),
            export(format, game).unwrap(),
        )
        .unwrap();
    }
    folder
}

fn command(folder: &Path, line: &str) -> Command {
    let mut words = line.split(' ');
    let mut command = Command::new(words.next().unwrap());
    command.args(words).current_dir(folder);
    command
}

#[test]
#[ignore = "needs cc and c++"]
fn toolchain_the_c_header_works_as_c_and_as_cpp() {
    let folder = folder_with(&[Format::C], "h");
    for compiler in ["cc -std=c99 -fsanitize=undefined -fno-sanitize-recover=all", "c++ -x c++ -O2"]
    {
        command(
            folder.path(),
            &format!("{compiler} -Wall -Wextra -pedantic -Werror main.c second.c -o driver"),
        )
        .unwrap();
        assert_answers(&mut Command::new(folder.path().join("driver")), in_every_game);
    }
}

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
    assert_answers(&mut Command::new(folder.path().join("driver")), in_every_game);
}

#[test]
#[ignore = "needs node"]
fn toolchain_the_js_module_works_in_node() {
    assert_answers(
        &mut command(folder_with(&[Format::Js], "mjs").path(), "node main.mjs"),
        in_every_game,
    );
}

#[test]
#[ignore = "needs python3"]
fn toolchain_the_example_reads_the_binary_and_refuses_a_bad_one() {
    let folder = folder_with(&[Format::Binary], "bin");
    fs::copy("examples/read_tables.py", folder.path().join("reader.py")).unwrap();
    for game in GAMES {
        let mut reader = command(folder.path(), &format!("python3 reader.py {game}.binary.bin"));
        assert_answers(&mut reader, |hand| strength_and_category(game, hand).0.to_string());
    }
    let good = export(Format::Binary, Game::Holdem).unwrap();
    let changed = |at: usize| [&good[..at], &[good[at] + 1], &good[at + 1..]].concat();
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
fn an_export_is_the_same_on_every_run_and_omaha_has_none() {
    assert!(
        run("export --format phf --game short-deck", "").ok().into_bytes()
            == export(Format::Phf, Game::ShortDeck).unwrap()
    );
    run("export --format c --game omaha", "").fails(2, "omaha cannot be exported");
}

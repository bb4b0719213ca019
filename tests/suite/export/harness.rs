//! Runs a program that uses an export, and compares its answers with the library's.

use std::fs;
use std::path::Path;

use assert_cmd::Command;
use riverrank::export::{Format, export};
use riverrank::{Card, CardSet, Game, MadeHand, Pattern, Suit};
use tempfile::TempDir;

use crate::evaluator::cards_of;
use crate::support::draw;

pub const GAMES: [Game; 3] = [Game::Holdem, Game::ShortDeck, Game::ShortDeckTrips];
pub const LOW_GAMES: [Game; 3] = [Game::Razz, Game::DeuceToSeven, Game::Badugi];

/// Every pattern, then random hands, then bad ones.
pub fn hands() -> Vec<Vec<u8>> {
    let mut rng = fastrand::Rng::with_seed(11);
    let patterns = (5..=7).flat_map(Pattern::all).map(cards_of);
    let two_suits: CardSet = Card::ALL
        .into_iter()
        .filter(|card| matches!(card.suit(), Suit::Clubs | Suit::Spades))
        .collect();
    let short_deck = Game::ShortDeck.deck();
    let decks = [CardSet::DECK, short_deck, two_suits, two_suits & short_deck];
    let random: Vec<Vec<Card>> = (0..30_000)
        .map(|round| draw(&mut rng, &mut { decks[round % 4] }, 5 + round % 3).iter().collect())
        .collect();
    let mut hands: Vec<Vec<u8>> =
        patterns.chain(random).map(|cards| cards.into_iter().map(Card::index).collect()).collect();
    hands.iter_mut().for_each(|hand| rng.shuffle(hand));
    hands.extend((0..3000).map(|round| {
        (0..round % 24).map(|_| rng.u8([0..=255, 44..=53][round % 2].clone())).collect()
    }));
    hands.extend((0..20_000).map(|round| {
        draw(&mut rng, &mut { decks[round % 2] }, 1 + round / 2 % 4)
            .iter()
            .map(Card::index)
            .collect()
    }));
    hands.extend((0..=52).map(|count| (0..count).collect()));
    hands
}

/// The library's answer, unless it refuses these numbers.
pub fn made_hand(game: Game, hole: &[u8], board: &[u8]) -> Option<MadeHand> {
    let set = |numbers: &[u8]| {
        let cards: Option<Vec<Card>> = numbers.iter().copied().map(Card::from_index).collect();
        CardSet::distinct(cards?).ok()
    };
    game.evaluate(set(hole)?, set(board)?).ok()
}

pub fn strength_and_category(game: Game, hand: &[u8]) -> (u16, String) {
    made_hand(game, hand, &[])
        .map_or((0, "-".into()), |made| (made.number(), made.category_name().to_string()))
}

/// Gives the program each case as a line of numbers, and checks the line that it answers with.
pub fn assert_answers(
    program: &mut Command,
    cases: &[Vec<u8>],
    expected: impl Fn(&[u8]) -> String,
) {
    let line = |case: &Vec<u8>| case.iter().map(u8::to_string).collect::<Vec<_>>().join(" ") + "\n";
    let output = program.write_stdin(cases.iter().map(line).collect::<String>()).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    let output = String::from_utf8(output.stdout).unwrap();
    assert_eq!(output.lines().count(), cases.len());
    for (case, found) in cases.iter().zip(output.lines()) {
        assert_eq!(found, expected(case), "{case:?}");
    }
}

pub fn in_games(games: &[Game], hand: &[u8]) -> String {
    games
        .iter()
        .map(|&game| strength_and_category(game, hand))
        .map(|(strength, category)| format!("{strength} {category};"))
        .collect()
}

/// A folder with the drivers, and with each game's exports as `GAME.FORMAT.EXTENSION`.
pub fn folder_with(formats: &[Format], extension: &str) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    for driver in fs::read_dir("tests/drivers").unwrap().map(Result::unwrap) {
        fs::copy(driver.path(), folder.path().join(driver.file_name())).unwrap();
    }
    for &game in Game::ALL {
        for &format in formats {
            let Ok(file) = export(format, game) else { continue };
            fs::write(folder.path().join(format!("{game}.{format}.{extension}")), file).unwrap();
        }
    }
    folder
}

pub fn command(folder: &Path, line: &str) -> Command {
    let mut words = line.split(' ');
    let mut command = Command::new(words.next().unwrap());
    command.args(words).current_dir(folder);
    command
}

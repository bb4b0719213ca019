//! The C header and the ES module give the library's answers. Their drivers take the same jobs.

use std::collections::BTreeSet;

use assert_cmd::Command;
use riverrank::export::Format;
use riverrank::{Card, Game, MadeHand, parse_cards};

use super::harness::{
    GAMES, LOW_GAMES, assert_answers, command, folder_with, hands, in_games, made_hand,
};

fn assert_every_job(driver: impl Fn() -> Command) {
    let hands = hands();
    assert_answers(driver().arg("strengths"), &hands, |hand| in_games(&GAMES, hand));
    assert_answers(driver().arg("lows"), &hands, lows);
    assert_answers(driver().arg("best-fives"), &hands, best_fives);
    assert_answers(driver().arg("text"), &texts(), parsed);
    assert_answers(driver().arg("omaha"), &omaha_deals(), omaha);
}

fn five_names(made: MadeHand) -> String {
    made.best_five().map(|card| card.to_string()).concat()
}

fn lows(hand: &[u8]) -> String {
    let answer = |game| match made_hand(game, hand, &[]) {
        Some(made) => format!("{} {} {made};", made.number(), made.category_name()),
        None => "0 - -;".into(),
    };
    LOW_GAMES.map(answer).concat()
        + &made_hand(Game::StudHiLo, hand, &[]).map_or(0, low_number).to_string()
}

fn best_fives(hand: &[u8]) -> String {
    let answer = |game| match made_hand(game, hand, &[]) {
        Some(made) => format!("{} {made};", five_names(made)),
        None => "----- -;".into(),
    };
    GAMES.map(answer).concat()
}

/// Each character as a rank, a suit and a separator, then jumbles, some of them cut mid-character.
fn texts() -> Vec<Vec<u8>> {
    // These blocks hold every character that means something, and their look-alikes.
    let letters = ('\u{1}'..='\u{30FF}').chain('\u{FE00}'..='\u{FFFF}').chain('🂠'..='🂮');
    let mut texts: Vec<Vec<u8>> = letters
        .flat_map(|letter| [format!("{letter}s"), format!("A{letter}"), format!("As{letter}Kd")])
        .map(String::into_bytes)
        .collect();
    let pieces: Vec<&str> =
        "As|kD|10h|T♣|2♡|9♠\u{FE0F}|3c|Qs| |, |[|]|—|“|\r\n|\u{A0}|1|0|10|A|s".split('|').collect();
    let mut rng = fastrand::Rng::with_seed(12);
    texts.extend((0..20_000).map(|round| {
        let mut text: Vec<u8> =
            (0..round % 11).flat_map(|_| rng.choice(&pieces).unwrap().bytes()).collect();
        if round % 4 == 0 {
            text.pop();
        }
        text
    }));
    texts.push(Card::ALL.map(|card| card.to_string()).concat().into());
    texts
}

fn parsed(text: &[u8]) -> String {
    let numbers: Result<String, _> = parse_cards(&String::from_utf8_lossy(text))
        .map(|card| card.map(|card| format!("{} ", card.index())))
        .collect();
    (numbers.unwrap_or("-".into()) + ";").repeat(GAMES.len())
}

/// The number of hole cards, then those, then the board: valid deals first, and then bad ones.
fn omaha_deals() -> Vec<Vec<u8>> {
    let deck = |keep: fn(&u8) -> bool| (0..52).filter(keep).collect::<Vec<u8>>();
    // The small decks are rich in flushes, in lows, and in equal hands to choose between.
    let mut decks = [
        deck(|_| true),
        deck(|card| card % 2 == 0),
        deck(|card| !(28..48).contains(card)),
        deck(|card| !(16..48).contains(card)),
    ];
    let mut rng = fastrand::Rng::with_seed(13);
    let mut deal = |round: usize| {
        let is_wild = round >= 24_000;
        let held = rng.usize(if is_wild { 2..=7 } else { 4..=6 });
        let count = held + rng.usize(if is_wild { 2..=6 } else { 3..=5 });
        let deck = &mut decks[round % 4];
        rng.shuffle(deck);
        let mut cards = deck[..count].to_vec();
        if is_wild {
            let (repeat, not_a_card) = (cards[rng.usize(..count)], rng.u8(52..));
            cards[rng.usize(..count)] = [repeat, not_a_card, deck[count]][round % 3];
        }
        [vec![held as u8], cards].concat()
    };
    (0..30_000).map(&mut deal).chain([vec![0]]).collect()
}

fn made_omaha_hand(deal: &[u8]) -> Option<MadeHand> {
    let (hole, board) = deal[1..].split_at(deal[0].into());
    made_hand(Game::OmahaHiLo, hole, board)
}

fn low_number(made: MadeHand) -> u8 {
    made.low().map_or(0, |(low, _)| low.get())
}

fn omaha(deal: &[u8]) -> String {
    made_omaha_hand(deal).map_or("----- 0 0".into(), |made| {
        format!("{} {} {}", five_names(made), made.number(), low_number(made))
    })
}

#[test]
fn the_cases_reach_every_class_and_every_low() {
    let hands = hands();
    for (game, classes) in
        GAMES.into_iter().chain(LOW_GAMES).take(5).zip([7462, 1404, 1404, 6175, 7462])
    {
        let made = hands.iter().filter_map(|hand| made_hand(game, hand, &[]));
        assert_eq!(made.map(|made| made.number()).collect::<BTreeSet<_>>().len(), classes);
    }
    let deals = omaha_deals();
    let lows: BTreeSet<u8> =
        deals.iter().filter_map(|deal| made_omaha_hand(deal)).map(low_number).collect();
    assert!(lows.into_iter().eq(0..=56));
}

fn assert_the_header_works_with(compiler: &str) {
    let folder = folder_with(&[Format::C], "h");
    let warnings = "-Wall -Wextra -Wconversion -Wshadow -pedantic -Werror";
    command(folder.path(), &format!("{compiler} {warnings} main.c second.c -o driver")).unwrap();
    assert_every_job(|| Command::new(folder.path().join("driver")));
}

#[test]
#[ignore = "needs cc"]
fn toolchain_the_c_header_works_as_c() {
    assert_the_header_works_with("cc -std=c99 -fsanitize=undefined -fno-sanitize-recover=all");
}

#[test]
#[ignore = "needs c++"]
fn toolchain_the_c_header_works_as_cpp() {
    assert_the_header_works_with("c++ -x c++ -O2");
}

#[test]
#[ignore = "needs node"]
fn toolchain_the_js_module_works_in_node() {
    let folder = folder_with(&[Format::Js], "mjs");
    command(folder.path(), "node arguments.mjs").unwrap();
    assert_every_job(|| command(folder.path(), "node main.mjs"));
}

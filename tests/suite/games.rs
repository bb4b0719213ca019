//! Omaha, hi-lo and short deck.

use std::collections::{BTreeMap, BTreeSet};

use riverrank::equity::{EquityError, Holding, Method, Spot};
use riverrank::{
    Card, CardSet, Category, Fraction, Game, Hand, Ranking, ShortDeck, ShortDeckTrips, omaha,
};

use crate::equity::assert_sample_agrees;
use crate::reference::{rank_five, sort_key};
use crate::support::{corpus, draw, for_each_subset, read, rows, run, run_args, set};

type High = (usize, [u8; 5]);

fn plain_high(game: Game, five: &[Card]) -> High {
    use Category::*;
    let (lowest, order) = match game {
        Game::ShortDeck => (
            6,
            [
                HighCard,
                Pair,
                TwoPair,
                ThreeOfAKind,
                Straight,
                FullHouse,
                Flush,
                FourOfAKind,
                StraightFlush,
            ],
        ),
        Game::ShortDeckTrips => (
            6,
            [
                HighCard,
                Pair,
                TwoPair,
                Straight,
                ThreeOfAKind,
                FullHouse,
                Flush,
                FourOfAKind,
                StraightFlush,
            ],
        ),
        _ => (2, Category::ALL),
    };
    sort_key(rank_five(five, lowest), &order)
}

/// Greater is better, as for a high hand.
fn plain_low(five: &[Card]) -> Option<Vec<i8>> {
    let faces: BTreeSet<i8> = five.iter().map(|card| -((card.rank() as i8 + 1) % 13 + 1)).collect();
    (faces.len() == 5 && faces.first() >= Some(&-8)).then(|| faces.into_iter().collect())
}

fn is_legal(game: Game, five: &[Card], hole: CardSet, board: CardSet) -> bool {
    let count = |cards: CardSet| five.iter().filter(|&&card| cards.contains(card)).count();
    count(hole | board) == 5 && (!game.is_omaha() || count(hole) == 2)
}

fn plain_best(game: Game, hole: CardSet, board: CardSet) -> (High, Option<Vec<i8>>) {
    let mut best = (High::default(), None);
    for_each_subset(&(hole | board).iter().collect::<Vec<_>>(), 5, &mut |five| {
        if is_legal(game, five, hole, board) {
            best = (
                plain_high(game, five).max(best.0),
                plain_low(five).filter(|_| game.has_low()).max(best.1.take()),
            );
        }
    });
    best
}

#[test]
fn every_game_ranks_as_the_best_of_every_five() {
    let mut rng = fastrand::Rng::with_seed(8);
    for &game in Game::ALL.iter().filter(|game| game.has_board()) {
        let (mut highs, mut lows) = (BTreeMap::new(), BTreeMap::new());
        for round in 0..8000 {
            // Half the deals come from a few cards, which makes the rare hands common.
            let mut deck = draw(&mut rng, &mut game.deck(), [14, 36][round % 2]);
            let hole =
                draw(&mut rng, &mut deck, if game.is_omaha() { 4 + round / 3 % 3 } else { 2 });
            let board = draw(&mut rng, &mut deck, 3 + round % 3);
            let (hand, (high, low)) =
                (game.evaluate(hole, board).unwrap(), plain_best(game, hole, board));
            assert_eq!(
                *highs.entry(high).or_insert(hand.number()),
                hand.number(),
                "{game} {hole} {board}"
            );
            assert!(is_legal(game, &hand.best_five(), hole, board));
            assert_eq!(plain_high(game, &hand.best_five()), high);
            assert_eq!(hand.low().and_then(|low| plain_low(&low.1)), low);
            if let Some((number, cards)) = hand.low() {
                assert!(is_legal(game, &cards, hole, board));
                assert_eq!(*lows.entry(low).or_insert(number.get()), number.get());
            }
        }
        assert!(highs.values().is_sorted_by(|a, b| a < b));
        assert!(lows.into_values().eq(1..=if game.has_low() { 56 } else { 0 }));
    }
}

fn check_short_deck<R: Ranking>(game: Game, seven_card_classes: usize) {
    let mut classes = BTreeMap::new();
    for_each_subset(&Card::ALL[16..], 5, &mut |five| {
        let strength = R::evaluate(five).unwrap().get();
        assert_eq!(*classes.entry(plain_high(game, five)).or_insert(strength), strength);
    });
    assert!(classes.into_values().eq(1..=1404));
    let mut reached = [false; 1405];
    Hand::<R>::default().for_each_completion(CardSet::DECK, |_, strength| {
        reached[usize::from(strength.get())] = true
    });
    assert_eq!(reached.iter().filter(|&&reached| reached).count(), seven_card_classes);
}

#[test]
fn short_decks_have_the_known_classes() {
    check_short_deck::<ShortDeck>(Game::ShortDeck, 752);
    check_short_deck::<ShortDeckTrips>(Game::ShortDeckTrips, 762);
}

#[test]
fn hands_of_two_games_have_no_order() {
    let [holdem, short] = [Game::Holdem, Game::ShortDeck]
        .map(|game| game.evaluate(set("AsKs"), set("QsJsTs")).unwrap());
    assert_eq!((holdem.compare(&short), short.cactus_kev(), short.number()), (None, None, 1404));
}

#[test]
fn equity_with_a_random_player_agrees_with_a_plain_walk_in_every_game() {
    let mut rng = fastrand::Rng::with_seed(9);
    for round in 0..60 {
        let (game, mut deck) = (Game::ALL[round % 5], Game::ALL[round % 5].deck());
        let (size, board_size) =
            (if game.is_omaha() { 4 + round / 20 } else { 2 }, [0, 3, 4, 5][round % 4]);
        let [first, second, board] =
            [size, size, board_size].map(|count| draw(&mut rng, &mut deck, count));
        let live = draw(&mut rng, &mut deck, size + 5 - board_size + 2);
        let (mut shares, mut deals) = ([Fraction::default(); 3], 0);
        for_each_subset(&live.iter().collect::<Vec<_>>(), size, &mut |third| {
            let third: CardSet = third.iter().copied().collect();
            for_each_subset(
                &(live - third).iter().collect::<Vec<_>>(),
                5 - board_size,
                &mut |rest| {
                    let hands = [first, second, third].map(|hole| {
                        game.evaluate(hole, board | rest.iter().copied().collect()).unwrap()
                    });
                    let (highs, lows) = (
                        hands.map(|hand| Some(hand.number())),
                        hands.map(|hand| Some(hand.low()?.0.get().into())),
                    );
                    for half in [highs, if lows == [None; 3] { highs } else { lows }] {
                        let winners: Vec<usize> =
                            (0..3).filter(|&seat| Some(&half[seat]) == half.iter().max()).collect();
                        winners.iter().for_each(|&seat| {
                            shares[seat] += Fraction::new(1, 2 * winners.len() as i128)
                        });
                    }
                    deals += 1;
                },
            );
        });
        let spot = Spot::new([first.into(), second.into(), Holding::Random])
            .game(game)
            .board(board)
            .dead(deck)
            .categories(true);
        let equity = spot.calculate().unwrap();
        assert!(
            equity
                .players
                .iter()
                .map(|player| player.fraction.unwrap())
                .eq(shares.map(|share| share / deals)),
            "{spot:?}"
        );
        assert_sample_agrees(&spot, &equity, Method::Samples(40_000));
    }
}

#[test]
fn omaha_takes_exactly_two_hole_cards() {
    assert_eq!(
        omaha::evaluate(set("AsKdQdJd"), set("2s3s7s8sTh")).unwrap().category(),
        Category::HighCard
    );
    let equity =
        &run("equity 5dQsQc7d KdKhAdKs --board 2d5cQhJs --game omaha --json", "").json()[0];
    assert_eq!(equity["players"][0]["fraction"], "7/8");
}

#[test]
fn with_no_low_the_high_hand_scoops() {
    let spot = "AsAdKcQc 9h9d8s8h --board AhKdKsJc9c --game omaha-hi-lo --json";
    let first = &run(&format!("equity {spot}"), "").json()[0]["players"][0];
    assert_eq!([&first["equity"], &first["scoop"], &first["low"]], [1.0, 1.0, 0.0]);
    assert!(run(&format!("eval {spot}"), "").json()[0].get("low").unwrap().is_null());
}

#[test]
fn a_question_that_does_not_fit_the_game_names_the_cause() {
    for (command, message) in [
        ("eval As Ks Qs Js 5s --game short-deck", "5s is not in a short deck"),
        ("equity AA KK --board 5s6s7s --game short-deck", "5s is not in a short deck"),
        ("equity AA 22+ --game short-deck", "a short deck has no 2"),
        ("equity AA 15% --game short-deck", "percentages"),
        ("equity AsKsQsJsTs9s8s random --game omaha", "4, 5 or 6 cards, not 7"),
        ("equity AsKsQsJs QQ+,AKs --game omaha", "player 2: \"AKs\": s may mean suited"),
        ("equity AsAsQdJd random --game omaha", "player 1: As appears twice"),
        ("equity AsKsQsJs 2c3c4c5c6c --game omaha", "the same number"),
        ("eval AsKsQsJs --game omaha", "--board"),
    ] {
        run(command, "").fails(2, message);
    }
    let crowd = Spot::new(["AsKsQsJsTs9s"].into_iter().chain(["random"; 7])).game(Game::Omaha);
    assert_eq!(crowd.calculate(), Err(EquityError::DeckTooSmall { needed: 53, available: 52 }));
    assert_eq!(
        Spot::new(["AX", "AsAh"]).game(Game::ShortDeck).calculate().unwrap().deals,
        2 * 32 * 201_376
    );
}

#[test]
#[ignore = "needs RIVERRANK_CORPUS"]
fn corpus_omaha_matches_phevaluator() {
    for size in 4..=6 {
        let path = corpus(&format!("phevaluator/plo{size}.csv"));
        let (ours, theirs) =
            (run_args(["eval", "--game", "omaha", "--file", &path], "").ok(), read(&path));
        assert!(rows(&ours).map(|row| row[2]).eq(rows(&theirs).map(|row| row[5 + size])));
    }
}

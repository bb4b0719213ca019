//! Stud, lowball and draw, against rankings written from the rules.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use riverrank::equity::{EquityError, Holding, Method, Spot};
use riverrank::{Card, CardSet, Category, Fraction, Game, Winners};

use crate::equity::assert_sample_agrees;
use crate::reference::rank_five;
use crate::support::{draw, for_each_subset, run, set};

const GAMES: [Game; 6] =
    [Game::Stud, Game::StudHiLo, Game::Razz, Game::Draw, Game::DeuceToSeven, Game::Badugi];

/// Compared in order, and greater wins.
type Key = [i8; 6];

fn face(card: Card, is_ace_low: bool) -> i8 {
    if is_ace_low { (card.rank() as i8 + 1) % 13 + 1 } else { card.rank() as i8 + 2 }
}

/// How much the cards pair, and then their faces with the most repeated first.
fn by_pairs(cards: &[Card], is_ace_low: bool) -> Key {
    let copies = |card: &Card| cards.iter().filter(|other| other.rank() == card.rank()).count();
    let mut sorted = cards.to_vec();
    sorted.sort_by_key(|card| Reverse((copies(card), face(*card, is_ace_low))));
    let mut key = [cards.iter().map(|card| copies(card) as i8 - 1).sum(), 0, 0, 0, 0, 0];
    key[1..].iter_mut().zip(sorted).for_each(|(place, card)| *place = face(card, is_ace_low));
    key
}

/// The key of cards that all play, unless they cannot.
fn plain(game: Game, cards: &[Card]) -> Option<Key> {
    if game == Game::Badugi {
        let clash = |a: &Card, b: &Card| a != b && (a.rank() == b.rank() || a.suit() == b.suit());
        let mut key = by_pairs(cards, true).map(|it| -it);
        key[0] = cards.len() as i8;
        return cards.iter().all(|a| !cards.iter().any(|b| clash(a, b))).then_some(key);
    }
    if game == Game::Razz {
        return Some(by_pairs(cards, true).map(|it| -it));
    }
    // No deck starts at 20, so no ace is low.
    let (category, [a, b, c, d, e]) =
        rank_five(cards, if game == Game::DeuceToSeven { 20 } else { 2 });
    let key = [category as u8, a, b, c, d, e].map(|it| it as i8);
    Some(if game == Game::DeuceToSeven { key.map(|it| -it) } else { key })
}

fn plain_best(game: Game, cards: &[Card]) -> Key {
    let mut best = None;
    for size in if game == Game::Badugi { 1..=cards.len() } else { 5..=5 } {
        for_each_subset(cards, size, &mut |part| best = best.max(plain(game, part)));
    }
    best.unwrap()
}

fn number(game: Game, cards: &[Card]) -> u16 {
    game.evaluate(cards.iter().copied().collect(), CardSet::EMPTY).unwrap().number()
}

#[test]
fn the_low_tables_order_every_hand_as_the_rules_do() {
    for (game, size, count) in
        [(Game::Razz, 5, 6175), (Game::DeuceToSeven, 5, 7462), (Game::Badugi, 4, 1092)]
    {
        let mut keys = vec![None; count];
        for_each_subset(&Card::ALL, size, &mut |cards| {
            let key = plain_best(game, cards);
            assert_eq!(
                *keys[usize::from(number(game, cards)) - 1].get_or_insert(key),
                key,
                "{game} {cards:?}"
            );
        });
        assert!(keys[0].is_some() && keys.is_sorted_by(|a, b| a < b), "{game}");
    }
}

#[test]
fn a_longer_hand_is_its_best_part() {
    let mut rng = fastrand::Rng::with_seed(24);
    let two_suits: CardSet = Card::ALL.into_iter().step_by(2).collect();
    for (game, round) in
        GAMES.into_iter().flat_map(|game| (0..9000).map(move |round| (game, round)))
    {
        let size = match game {
            Game::Badugi => 1 + round % 4,
            Game::Draw => 5,
            _ => 6 + round % 2,
        };
        let mut deck =
            [CardSet::DECK, two_suits, Card::ALL[..20].iter().copied().collect()][round % 3];
        let cards = draw(&mut rng, &mut deck, size);
        let hand = game.evaluate(cards, CardSet::EMPTY).unwrap();
        assert!(hand.cards().iter().all(|&card| cards.contains(card)));
        assert_eq!(
            plain(game, hand.cards()),
            Some(plain_best(game, &cards.iter().collect::<Vec<_>>())),
            "{game} {cards}"
        );
        assert_eq!(hand.number(), number(game, hand.cards()));
        if game.has_low() {
            let razz = Game::Razz.evaluate(cards, CardSet::EMPTY).unwrap();
            let qualifies =
                razz.category() == Category::HighCard && face(razz.cards()[0], true) <= 8;
            let low = hand
                .low()
                .map(|(low, five)| (u16::from(low.get()) + 6175 - 56, plain(Game::Razz, &five)));
            assert_eq!(low, qualifies.then(|| (razz.number(), plain(Game::Razz, razz.cards()))));
        }
    }
}

#[test]
fn partial_hands_go_by_their_pairs_and_then_their_cards() {
    for (game, sign) in [(Game::Stud, 1), (Game::Razz, -1), (Game::DeuceToSeven, -1)] {
        let mut classes = BTreeMap::new();
        for size in 1..=4 {
            for_each_subset(&Card::ALL, size, &mut |cards| {
                let number =
                    game.evaluate_partial(cards.iter().copied().collect()).unwrap().number();
                let key = by_pairs(cards, game == Game::Razz).map(|it| sign * it);
                assert_eq!(*classes.entry(key).or_insert(number), number);
            });
        }
        assert!(classes.into_values().eq(1..=2379), "{game}");
    }
}

#[test]
fn the_traps_are_ranked_rightly() {
    for (question, best) in [
        ("KsQd9c4h2s As5d4c3h2d --game 2-7", "KsQd9c4h2s"),
        ("As5d4c3h2d Ah6d4s3s2c --game 2-7", "As5d4c3h2d"),
        ("AsAdKcQhJs 2s2d4c3hAh --game razz", "AsAdKcQhJs"),
        ("As2s2h3h --game badugi", "2hAs"),
        ("As2sAh3d --game badugi", "3d2sAh"),
        ("KsKh2c KdKc", "KsKh2c"),
        ("AsAh KdQd", "AsAh"),
    ] {
        let hands = run(&format!("eval {question} --json"), "").json();
        let winners: Vec<_> = hands.iter().filter(|hand| hand["winner"] == true).collect();
        assert!(
            winners.len() == 1 && (winners[0]["cards"] == best || winners[0]["best"] == best),
            "{hands:?}"
        );
    }
}

/// Deals each player's missing cards in every way, and adds up the shares.
fn plain_deals(game: Game, hands: &mut [CardSet], live: CardSet, shares: &mut [Fraction]) -> i128 {
    let size = *game.hole_cards().start();
    let Some(seat) = hands.iter().position(|hand| hand.len() < size) else {
        let Winners { high, low, .. } = Winners::of(
            hands.iter().map(|&it| game.evaluate(it, CardSet::EMPTY).unwrap()).enumerate(),
        );
        for half in [&high, if low.is_empty() { &high } else { &low }] {
            half.iter().for_each(|&seat| shares[seat] += Fraction::new(1, 2 * half.len() as i128));
        }
        return 1;
    };
    let (kept, mut deals) = (hands[seat], 0);
    for_each_subset(&live.iter().collect::<Vec<_>>(), size - kept.len(), &mut |more| {
        hands[seat] = kept | more.iter().copied().collect();
        deals += plain_deals(game, hands, live - hands[seat], shares);
    });
    hands[seat] = kept;
    deals
}

#[test]
fn equity_agrees_with_a_plain_walk() {
    let mut rng = fastrand::Rng::with_seed(25);
    for round in 0..72 {
        let (game, mut deck) = (GAMES[round % 6], CardSet::DECK);
        let size = *game.hole_cards().start();
        let missing =
            [vec![1, 2], vec![0, 3], vec![2, 1, 1], vec![size, 1], vec![0, 0], vec![1, 0, size]]
                [round / 6 % 6]
                .clone();
        let mut hands: Vec<_> =
            missing.iter().map(|it| draw(&mut rng, &mut deck, size - it)).collect();
        let live = draw(&mut rng, &mut deck, missing.iter().sum::<usize>() + 6);
        let players =
            hands.iter().map(|&it| if it.is_empty() { Holding::Random } else { it.into() });
        let spot = Spot::new(players)
            .game(game)
            .dead(deck)
            .categories(round >= 36 && game != Game::Badugi);
        let mut shares = vec![Fraction::default(); hands.len()];
        let deals = plain_deals(game, &mut hands, live, &mut shares);
        let equity = spot.calculate().unwrap();
        assert!(
            equity
                .players
                .iter()
                .map(|it| it.fraction.unwrap())
                .eq(shares.iter().map(|&it| it / deals)),
            "{spot:?}"
        );
        assert_eq!(equity.deals as i128, deals);
        assert_sample_agrees(&spot, &equity, Method::Samples(40_000));
    }
}

#[test]
fn a_question_that_does_not_fit_the_game_names_the_cause() {
    for (command, message) in [
        ("eval AsAh KdQdJdTd9c", "cannot be compared with a full hand"),
        ("eval AsAh AsKd", "As appears twice"),
        ("eval As2d3c4h5s --game badugi", "not 5"),
        ("eval As2d --board 3c4h5s --game razz", "no board"),
        ("equity As2d3c random --board 4c5h6s --game stud", "no board"),
        ("equity As2d3c QQ+ --game stud", "player 2"),
        ("equity As2d3c4h5s6d random --game draw", "not 6"),
        ("range AA --game razz", "razz has no ranges"),
    ] {
        run(command, "").fails(2, message);
    }
    assert_eq!(
        Spot::new(["random"; 8]).game(Game::Stud).calculate(),
        Err(EquityError::DeckTooSmall { needed: 56, available: 52 })
    );
    assert!(Game::Stud.evaluate_partial(set("AsKsQsJsTs")).is_err());
}

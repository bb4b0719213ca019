//! Omaha's made hands and draws, against the evaluator.

use riverrank::range::board::{Board, Draw, MadeClass};
use riverrank::range::omaha::OmahaRange;
use riverrank::{CardSet, Category, Game};

use crate::support::{draw, run, set};

fn classes(hand: &str, board: &str) -> String {
    let hit = Board::new(Game::Omaha, set(board)).unwrap().classify(set(hand)).unwrap();
    Vec::from_iter([hit.made.name()].into_iter().chain(hit.draws.iter().map(Draw::name))).join(",")
}

#[test]
fn an_omaha_hand_plays_exactly_two_of_its_cards() {
    for (hand, board, expected) in [
        ("AhKsQd2c", "Jh7h3h", "ace high"),
        ("AhQh5s5d", "Kh7h2c", "weak pair,flush draw,nut flush draw"),
        ("QsJdTc2s", "Kh9h8c", "nothing,wrap,big wrap,nut straight draw"),
        ("JsTd7c6s", "9h8c2d", "nothing,wrap,big wrap"),
        ("AsKdQc3s", "JhTc2d", "ace high,wrap,big wrap,nut straight draw"),
        ("AsKd7c2s", "9h9c9d7s2h", "ace high"),
        ("KsKd7c2s", "9h9c9d", "full house"),
        ("AsAd7c2s", "Kh7h2d", "two pair"),
    ] {
        assert_eq!(classes(hand, board), expected, "{hand} on {board}");
    }
}

#[test]
fn classes_and_outs_agree_with_the_evaluator() {
    let mut rng = fastrand::Rng::with_seed(1);
    for case in 0..20_000 {
        let mut deck = if case % 2 == 0 {
            CardSet::DECK
        } else {
            CardSet::DECK.iter().filter(|it| !(5..12).contains(&it.rank().index())).collect()
        };
        let (board, hand) =
            (draw(&mut rng, &mut deck, 3 + case % 3), draw(&mut rng, &mut deck, 4 + case / 3 % 3));
        let (hit, category) = (
            Board::new(Game::Omaha, board).unwrap().classify(hand).unwrap(),
            Game::Omaha.evaluate(hand, board).unwrap().category(),
        );
        let is_big = category as u8 >= Category::Straight as u8;
        assert_eq!(is_big, hit.made as u8 <= MadeClass::Straight as u8, "{hand} on {board}");
        assert!(!is_big || hit.made.name() == category.to_string(), "{hand} on {board}");
        // With three suits and no pair on the board, a straight is the best that one more card can give beside a full house.
        if board.len() == 3
            && category as u8 <= Category::Pair as u8
            && riverrank::Suit::ALL
                .iter()
                .all(|&it| board.iter().filter(|card| card.suit() == it).count() < 2)
            && board
                .iter()
                .all(|it| board.iter().filter(|card| card.rank() == it.rank()).count() == 1)
        {
            let outs = (!(hand | board))
                .iter()
                .filter(|&card| {
                    Game::Omaha.evaluate(hand, board | card.into()).unwrap().category()
                        == Category::Straight
                })
                .count();
            let has = |draw| hit.draws.contains(draw);
            assert_eq!(
                [has(Draw::Gutshot) || has(Draw::OpenEnded), has(Draw::Wrap), has(Draw::BigWrap)],
                [(1..9).contains(&outs), outs >= 9, outs >= 13],
                "{hand} on {board}"
            );
        }
    }
}

#[test]
fn a_kept_range_is_text_that_the_next_street_and_equity_read() {
    let kept = run("range KK,JT@50 --game omaha --board Kh9h8c --keep set+,wrap", "").ok();
    assert_eq!(kept, "KK,JT@50 {set+,wrap on Kh9h8c}\n");
    let (board, whole) = (
        Board::new(Game::Omaha, set("Kh9h8c")).unwrap(),
        OmahaRange::parse("KK,JT@50", 4).unwrap(),
    );
    let is_kept = |it: &(CardSet, f64)| {
        board
            .classify(it.0)
            .is_ok_and(|hit| hit.made == MadeClass::Set || hit.draws.contains(Draw::Wrap))
    };
    assert!(OmahaRange::parse(&kept, 4).unwrap().hands().eq(whole.hands().filter(is_kept)));
    let turn = &run("range @- --game omaha --board Kh9h8c2d --json", kept.clone()).json()[0];
    let sets = OmahaRange::parse(turn["made"]["set"]["range"].as_str().unwrap(), 4).unwrap();
    assert_eq!(turn["made"]["set"]["combos"], sets.len());
    assert!(run("equity @- AsAd3c3d --game omaha --board Kh9h8c2d", kept).ok().contains("Exact"));
    run("range AA_{wrap} --game omaha", "").fails(2, "and then the board");
}

use std::collections::HashMap;

use riverrank::air_poker::{BestHands, Comparison};
use riverrank::{Card, CardSet, evaluate};

use crate::support::{draw, for_each_subset, read, run, set};

fn sum(cards: &[Card]) -> i64 {
    cards.iter().map(|card| (i64::from(card.rank().index()) + 1) % 13 + 1).sum()
}

#[test]
fn the_best_hands_are_those_found_by_trying_every_subset() {
    let mut rng = fastrand::Rng::with_seed(4);
    let sizes = (0..=52).chain((0..300).map(|round| 5 + round % 15));
    let random = sizes.map(|size| draw(&mut rng, &mut CardSet::DECK.clone(), size));
    for deck in random.chain([set("2s3s4s5s7s9sJsKs"), set("2s3s4s5s6s2c")]) {
        let mut expected = HashMap::new();
        for_each_subset(&deck.iter().collect::<Vec<_>>(), 5, &mut |five| {
            let strength = evaluate(five).unwrap();
            let best = expected.entry(sum(five)).or_insert(strength);
            *best = strength.max(*best);
        });
        let hands = BestHands::new(deck);
        for target in -1..=70 {
            assert_eq!(
                hands.get(target).map(|hand| hand.strength),
                expected.get(&target).copied(),
                "{deck}"
            );
            if let Some(hand) = hands.get(target) {
                assert!(hand.cards.iter().all(|&card| deck.contains(card)));
                assert_eq!((sum(&hand.cards), evaluate(&hand.cards)), (target, Ok(hand.strength)));
            }
        }
    }
}

#[test]
fn a_target_out_of_reach_is_the_weakest_hand() {
    let hands = BestHands::new(CardSet::DECK);
    assert_eq!(hands.winning_target(&[3, 6], &[70, -5], Comparison::Category), Some(6));
    assert_eq!(hands.winning_target(&[3], &[70], Comparison::Strength), None);
    assert_eq!(run("air-poker --mo -3,6 --larro 70 --json", "").json()[0]["winning_target"], 6);
}

#[test]
fn the_judge_agrees_with_the_known_answers() {
    assert_eq!(run("judge air-poker data/air-poker.in", "").ok(), read("data/air-poker.out"));
    assert_eq!(
        run("judge air-poker data/air-poker.in --kickers", "").ok(),
        read("data/air-poker-kickers.out")
    );
}

#[test]
fn the_judge_names_the_line_of_a_fault() {
    let case = |last_row: &str| {
        format!("1\n1\n47\n20\n{}{last_row}\n", "1 1 1 1 1 1 1 1 1 1 1 1 1\n".repeat(3))
    };
    run("judge air-poker", case("1 1 1")).fails(2, "line 8: deck row 4 of case 1: expected 13");
    run("judge air-poker", case("1 1 1 1 1 1 2 1 1 1 1 1 1"))
        .fails(2, "line 8: deck row 4 of case 1: \"2\" is not");
    run("judge air-poker", case("")).fails(2, "line 8: the input ends here");
}

//! Omaha against `aya_poker`, and short deck against our own hold'em.

use std::hint::black_box;

use aya_poker::base::{Card as AyaCard, Hand as AyaHand};
use riverrank::{Card, CardSet, Ranking, ShortDeck, Standard, Strength};

use crate::evaluator::assert_same_order;
use crate::race::race;
use crate::work;

pub fn aya_hand(deck: &[AyaCard; 52], cards: &[Card]) -> AyaHand {
    let mut hand = AyaHand::new();
    cards.iter().for_each(|card| hand.insert_unchecked(&deck[usize::from(card.index())]));
    hand
}

fn omaha_wins_by_aya(deck: &[AyaCard; 52]) -> [u64; 2] {
    let holes = work::OMAHA_HANDS.map(|text| text.parse::<CardSet>().unwrap());
    let rest: Vec<Card> = (!(holes[0] | holes[1])).iter().collect();
    let holes = holes.map(|hole| aya_hand(deck, &hole.iter().collect::<Vec<_>>()));
    fn walk(deck: &[AyaCard; 52], board: AyaHand, rest: &[Card], visit: &mut impl FnMut(&AyaHand)) {
        for (at, card) in rest.iter().enumerate() {
            let mut board = board;
            board.insert_unchecked(&deck[usize::from(card.index())]);
            if board.len() == 5 { visit(&board) } else { walk(deck, board, &rest[at + 1..], visit) }
        }
    }
    let mut wins = [0; 2];
    walk(deck, AyaHand::new(), &rest, &mut |board| {
        let [first, second] = holes.each_ref().map(|hole| aya_poker::omaha_rank(hole, board));
        wins = [wins[0] + u64::from(first > second), wins[1] + u64::from(second > first)];
    });
    wins
}

fn batch<R: Ranking>(lowest_card: usize) -> impl FnMut() {
    let hands = work::random_hands_from::<7>(lowest_card);
    let mut strengths = vec![Strength::default(); hands.len()];
    move || {
        R::evaluate_batch(black_box(&hands), &mut strengths).unwrap();
        assert_eq!(strengths.last(), hands.last().map(|hand| R::evaluate(hand).unwrap()).as_ref());
    }
}

fn one_call_each<R: Ranking>(lowest_card: usize) -> impl FnMut() {
    let (hands, mut first) = (work::random_hands_from::<7>(lowest_card), None);
    move || {
        let sum: u64 =
            black_box(&hands).iter().map(|hand| u64::from(R::evaluate(hand).unwrap().get())).sum();
        assert_eq!(*first.get_or_insert(sum), sum);
    }
}

pub fn run() {
    let deck = Card::ALL.map(|card| card.to_string().parse().unwrap());
    let deals = work::random_hands::<9>();
    let by_aya = |cards: &[Card; 9]| {
        aya_poker::omaha_rank(&aya_hand(&deck, &cards[..4]), &aya_hand(&deck, &cards[4..])).0
    };
    let (ours, theirs): (Vec<Strength>, Vec<u16>) =
        deals.iter().map(|cards| (work::rank_omaha(cards), by_aya(cards))).unzip();
    assert_same_order(&ours, &theirs);
    let (holes, boards) = work::holes_and_boards(&deals);
    let mut strengths = vec![Strength::MIN; deals.len()];
    race(
        "a million random four-card Omaha hands on random boards",
        &mut [
            ("riverrank, in a batch", &mut || {
                riverrank::omaha::evaluate_batch(&holes, &boards, &mut strengths).unwrap();
                assert!(strengths == ours);
            }),
            ("riverrank, one call each", &mut || {
                assert!(deals.iter().map(work::rank_omaha).eq(ours.iter().copied()))
            }),
            ("aya_poker", &mut || assert!(deals.iter().map(by_aya).eq(theirs.iter().copied()))),
        ],
    );
    let wins = omaha_wins_by_aya(&deck);
    race(
        "exact preflop Omaha equity, hand against hand",
        &mut [
            ("riverrank", &mut || assert_eq!(work::omaha_wins(), wins)),
            ("a loop over the boards with aya_poker", &mut || {
                assert_eq!(omaha_wins_by_aya(black_box(&deck)), wins)
            }),
        ],
    );
    race(
        "a million random 7-card hands, in a batch",
        &mut [("short deck", &mut batch::<ShortDeck>(16)), ("hold'em", &mut batch::<Standard>(0))],
    );
    race(
        "the same, one call each",
        &mut [
            ("short deck", &mut one_call_each::<ShortDeck>(16)),
            ("hold'em", &mut one_call_each::<Standard>(0)),
        ],
    );
}

//! Razz, deuce-to-seven and badugi against `aya_poker`.

use std::hint::black_box;

use aya_poker::base::{Card as AyaCard, Hand as AyaHand};
use riverrank::{Card, CardRows, Game};

use crate::evaluator::assert_same_order;
use crate::games::aya_hand;
use crate::race::race;
use crate::work;

fn race_batch<const N: usize>(game: Game, rank: impl Fn(&AyaHand) -> u16) {
    let deck: [AyaCard; 52] = Card::ALL.map(|card| card.to_string().parse().unwrap());
    let hands = work::random_hands::<N>();
    let numbers: Vec<u8> = hands.as_flattened().iter().map(|card| card.index()).collect();
    let theirs: Vec<u16> = hands.iter().map(|cards| rank(&aya_hand(&deck, cards))).collect();
    let (sum, mut ours) =
        (theirs.iter().copied().map(u64::from).sum::<u64>(), vec![0; hands.len()]);
    race(
        &format!("a million random {N}-card hands of {game}"),
        &mut [
            ("riverrank, in a batch", &mut || {
                let rows = CardRows { numbers: black_box(&numbers), width: N };
                game.evaluate_rows(rows, CardRows::default(), &mut ours).unwrap();
            }),
            ("aya_poker", &mut || {
                let ranks = black_box(&hands).iter().map(|cards| rank(&aya_hand(&deck, cards)));
                assert_eq!(ranks.map(u64::from).sum::<u64>(), sum);
            }),
        ],
    );
    // `aya_poker` takes A-5-4-3-2 for a straight in deuce-to-seven, where aces are only high.
    let has_wheel = |cards: &[Card]| {
        [12, 0, 1, 2, 3].iter().all(|&rank| cards.iter().any(|it| it.rank().index() == rank))
    };
    let agreed =
        (0..hands.len()).filter(|&at| game != Game::DeuceToSeven || !has_wheel(&hands[at]));
    let (ours, theirs): (Vec<u16>, Vec<u16>) = agreed.map(|at| (ours[at], theirs[at])).unzip();
    assert_same_order(&ours, &theirs);
}

pub fn run() {
    race_batch::<7>(Game::Razz, |hand| aya_poker::ace_five_rank(hand).0);
    race_batch::<5>(Game::DeuceToSeven, |hand| aya_poker::deuce_seven_rank(hand).0);
    race_batch::<7>(Game::DeuceToSeven, |hand| aya_poker::deuce_seven_rank(hand).0);
    race_batch::<4>(Game::Badugi, |hand| aya_poker::badugi_rank(hand).0);
}

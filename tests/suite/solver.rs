use std::cmp::Ordering;
use std::ops::ControlFlow;

use riverrank::ErrorKind;
use riverrank::solver::{Betting, Spot};
use riverrank::{Card, CardSet, Fraction, Hand, Suit};

use crate::support::{draw, for_each_subset, fraction, rows, set};

pub fn structures(min_bet: u32, cap: u32) -> [Betting; 4] {
    [
        Betting::Contest,
        Betting::NoLimit { min_bet },
        Betting::PotLimit { min_bet },
        Betting::FixedLimit { min_bet, cap },
    ]
}

#[test]
fn every_known_value_is_met() {
    for row in rows(include_str!("../../data/solver-values.csv")) {
        let number = |at: usize| row[at].parse::<u32>().unwrap();
        let betting = structures(number(6), number(7))
            .into_iter()
            .find(|betting| betting.to_string() == row[5]);
        let spot = Spot::new(set(row[0]), set(row[1]), number(3), number(4)).board(set(row[2]));
        let solution = spot.betting(betting.unwrap()).solve().unwrap();
        assert_eq!(solution.start().value(), solution.value());
        let showdown = solution.showdown();
        assert_eq!(
            [showdown.wins, showdown.ties, showdown.losses],
            [8, 9, 10].map(|at| u64::from(number(at)))
        );
        assert_eq!(solution.value(), fraction(row[11]), "{row:?}");
    }
}

#[test]
fn shared_patterns_count_as_the_literal_walk_does() {
    for (alice, bob) in [("AhKh", "QhJh"), ("5c4c", "AdKd"), ("7s7d", "7h2s"), ("AcQd", "KhJs")] {
        let [alice, bob] = [alice, bob].map(|text| text.parse::<Hand>().unwrap());
        let deck: Vec<_> = (!(alice.cards() | bob.cards())).iter().collect();
        let mut counts = [0; 3];
        for_each_subset(&deck, 5, &mut |board| {
            let board = board.iter().copied().try_fold(Hand::new(), Hand::with).unwrap();
            let [alice, bob] =
                [alice, bob].map(|hole| hole.join(board).unwrap().strength().unwrap());
            counts[match alice.cmp(&bob) {
                Ordering::Greater => 0,
                Ordering::Equal => 1,
                Ordering::Less => 2,
            }] += 1;
        });
        let showdown = Spot::new(alice.cards(), bob.cards(), 1, 1).solve().unwrap().showdown();
        assert_eq!([showdown.wins, showdown.ties, showdown.losses], counts);
    }
}

#[test]
fn the_value_is_that_of_going_all_in_or_folding() {
    let mut rng = fastrand::Rng::with_seed(2);
    for round in 0..48 {
        let mut deck = CardSet::DECK;
        let (ante, stack) = (rng.u32(0..60), rng.u32(0..60));
        let spot =
            Spot::new(draw(&mut rng, &mut deck, 2), draw(&mut rng, &mut deck, 2), ante, stack);
        let spot = spot.board(draw(&mut rng, &mut deck, [0, 3, 4, 5][round % 4])).dead(draw(
            &mut rng,
            &mut deck,
            round % 5,
        ));
        let spot = spot.betting(structures(rng.u32(1..9), 1)[round / 4 % 2]);
        let solution = spot.solve().unwrap();
        let (showdown, all) = (solution.showdown(), i128::from(ante + stack));
        let lead = Fraction::new(
            i128::from(showdown.wins) - i128::from(showdown.losses),
            showdown.boards().into(),
        );
        let ante = Fraction::from(i128::from(ante));
        assert_eq!(solution.start().check_down_value(), lead * ante + all);
        assert_eq!(solution.value(), (lead * all).clamp(-ante, ante) + all, "{spot:?}");
    }
}

#[test]
fn a_callback_can_cancel_a_solve() {
    let spot = Spot::new(set("AhKh"), set("QsQd"), 10, 1000);
    let stop_halfway =
        |done: f64| if done < 0.5 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
    assert_eq!(spot.solve_with(&stop_halfway).unwrap_err().kind(), &ErrorKind::Cancelled);
}

#[test]
fn a_change_of_suits_changes_nothing() {
    let mut rng = fastrand::Rng::with_seed(3);
    for round in 0..24 {
        let (mut deck, mut suits) = (CardSet::DECK, Suit::ALL);
        let parts =
            [2, 2, [0, 3, 4][round % 3], round % 5].map(|count| draw(&mut rng, &mut deck, count));
        let decide = |suits: [Suit; 4]| {
            let change = |card: Card| Card::new(card.rank(), suits[card.suit() as usize]);
            let [alice, bob, board, dead] = parts.map(|part| part.iter().map(change).collect());
            let spot = Spot::new(alice, bob, 3, 30).board(board).dead(dead);
            spot.betting(structures(2, 3)[round % 4]).solve().unwrap().start().decision()
        };
        rng.shuffle(&mut suits);
        assert_eq!(decide(suits), decide(Suit::ALL));
    }
}

#[test]
fn the_largest_chips_do_not_overflow() {
    // A royal flush wins every board, so each value is as large as it can be.
    for betting in
        structures(u32::MAX, 100).into_iter().chain([Betting::FixedLimit { min_bet: 7, cap: 100 }])
    {
        let spot = |stack| {
            Spot::new(set("AhKh"), set("2c3d"), 1_000_000, stack)
                .board(set("QhJhTh"))
                .betting(betting)
        };
        let stack = betting.max_stack();
        assert_eq!(spot(stack).solve().unwrap().value(), i128::from(2_000_000 + stack).into());
        assert_eq!(spot(stack + 1).check().unwrap_err().field(), Some("stack"));
    }
    let preflop = Spot::new(set("AhKh"), set("QsQd"), 1_000_000, 50_000).solve().unwrap();
    assert_eq!(
        preflop.value(),
        Fraction::new(1_050_000 * (787_966 - 917_606), 1_712_304) + 1_050_000
    );
}

#[test]
fn every_turn_has_its_own_value_when_the_hands_span_four_suits() {
    let spot =
        |board: CardSet| Spot::new(set("AcKd"), set("QhJs"), 2, 10).board(board).solve().unwrap();
    let flop = set("9c7c2d");
    let values = spot(flop).start().value_by_card();
    assert_eq!(values.len(), 45);
    for (card, value) in values {
        assert_eq!(value, spot(flop | card.into()).value(), "{card}");
    }
}

use std::cmp::Ordering;
use std::ops::ControlFlow;

use riverrank::solver::{SolveError, Spot};
use riverrank::{CardSet, Fraction, Hand};

use crate::support::{draw, for_each_subset, fraction, rows, set};

#[test]
fn every_known_value_is_met() {
    let known = rows(include_str!("../../data/solver-values.csv"));
    for row in known.filter(|row| row[2].is_empty() && row[5] == "contest") {
        let number = |at: usize| row[at].parse::<u32>().unwrap();
        let solution = Spot::new(set(row[0]), set(row[1]), number(3), number(4)).solve().unwrap();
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
    for _ in 0..20 {
        let mut deck = CardSet::DECK;
        let (ante, stack) = (rng.u32(0..60), rng.u32(0..60));
        let spot =
            Spot::new(draw(&mut rng, &mut deck, 2), draw(&mut rng, &mut deck, 2), ante, stack);
        let solution = spot.solve().unwrap();
        let (showdown, all) = (solution.showdown(), i128::from(ante + stack));
        let lead = Fraction::new(
            i128::from(showdown.wins) - i128::from(showdown.losses),
            showdown.boards().into(),
        );
        let ante = Fraction::from(i128::from(ante));
        assert_eq!(solution.value(), (lead * all).clamp(-ante, ante) + all, "{spot:?}");
    }
}

#[test]
fn a_callback_can_cancel_a_solve() {
    let spot = Spot::new(set("AhKh"), set("QsQd"), 10, 1000);
    let stop_halfway =
        |done: f64| if done < 0.5 { ControlFlow::Continue(()) } else { ControlFlow::Break(()) };
    assert_eq!(spot.solve_with(&stop_halfway).unwrap_err(), SolveError::Cancelled);
}

//! Outs and pot odds.

use riverrank::equity::{PotOdds, Spot};
use riverrank::{CardSet, Game};

use crate::support::set;

fn outs(spot: Spot, board: &str) -> [CardSet; 2] {
    let equity = spot.board(set(board)).by_card(true).calculate().unwrap();
    [0, 1].map(|player| equity.outs(player).unwrap())
}

#[test]
fn a_flush_card_that_fills_up_the_opponent_is_no_out() {
    let [draw, set_of_nines] = outs(Spot::new(["AhKh", "9s9d"]), "2h7h9cJs");
    assert_eq!((draw, set_of_nines.len()), (set("QhTh8h6h5h4h3h"), 37));
}

#[test]
fn a_card_that_splits_the_pot_is_nobodys_out() {
    let [freeroll, other] = outs(Spot::new(["AhKh", "AsKd:0.3,AdKs:0.7"]), "2h7h9cJs");
    assert_eq!((freeroll.len(), other), (9, CardSet::EMPTY));
}

#[test]
fn omaha_has_outs_too() {
    let [wrap, _] = outs(Spot::new(["JcTd7c6d", "AsAhKsKh"]).game(Game::Omaha), "9s8h2c3d");
    assert_eq!(wrap.len(), 20);
}

#[test]
fn outs_need_the_breakdown_by_card_and_a_real_player() {
    let spot = Spot::new(["AhKh", "QsQd"]).board(set("2h7h9c"));
    assert_eq!(spot.calculate().unwrap().outs(0), None);
    assert_eq!(spot.by_card(true).calculate().unwrap().outs(2), None);
}

#[test]
fn a_call_breaks_even_at_the_equity_needed() {
    let odds = PotOdds::new(150.0, 50.0).unwrap();
    assert_eq!([0.0, odds.equity_needed(), 1.0].map(|equity| odds.ev(equity)), [-50.0, 0.0, 150.0]);
    assert_eq!(PotOdds::new(100.0, 0.0).unwrap_err().field(), Some("call"));
    assert!(PotOdds::new(f64::NAN, 1.0).is_err() && PotOdds::new(f64::INFINITY, 1.0).is_err());
    assert!(PotOdds::new(100.0, 150.0).unwrap_err().to_string().contains("the pot is 250"));
}

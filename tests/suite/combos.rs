//! Every combo's equity, against the engines that take one hand at a time.

mod matrices;
mod outs;
mod weights;

use std::ops::ControlFlow;

use riverrank::equity::{AllCombos, EquityError, Holding, Method, Spot};
use riverrank::range::Range;
use riverrank::{CardSet, Game};

use crate::support::{draw, set};

fn combos() -> impl Iterator<Item = CardSet> {
    (0..).map_while(Range::combo_at)
}

/// One hand's equity, if it can be dealt. Asking for categories keeps the spot off the sweep.
fn alone(game: Game, board: CardSet, dead: CardSet, players: Vec<Holding>) -> Option<f64> {
    let spot = Spot::new(players).game(game).board(board).dead(dead).categories(true);
    Some(spot.method(Method::Exact).calculate().ok()?.players[0].equity)
}

#[track_caller]
fn assert_close(found: f64, expected: Option<f64>, what: &str) {
    let agrees = expected.map_or(found.is_nan(), |expected| (found - expected).abs() < 1e-9);
    assert!(agrees, "{what}: {found} for {expected:?}");
}

/// Compares one combo in each `step`.
fn check(game: Game, board: CardSet, dead: CardSet, opponent: &Range, step: usize) {
    let all = AllCombos::new().game(game).board(board).dead(dead);
    for (combo, found) in combos().zip(all.equities(opponent).unwrap()).step_by(step) {
        let expected = alone(game, board, dead, vec![combo.into(), opponent.into()]);
        assert_close(found, expected, &format!("{game} {combo} on {board} without {dead}"));
    }
}

#[test]
fn each_combo_has_the_equity_that_it_has_alone() {
    let mut rng = fastrand::Rng::with_seed(15);
    for game in [Game::Holdem, Game::ShortDeck, Game::ShortDeckTrips] {
        for (board_size, held, step) in
            [(5, 300, 5), (5, 9, 1), (4, 60, 7), (3, 30, 13), (0, 3, 97)]
        {
            let mut deck = game.deck();
            let board = draw(&mut rng, &mut deck, board_size);
            let dead_size =
                if game == Game::Holdem && board_size == 0 { 0 } else { rng.usize(..4) };
            let dead = draw(&mut rng, &mut deck, dead_size);
            let weighted = (0..held).map(|_| (draw(&mut rng, &mut game.deck(), 2), rng.f64()));
            check(game, board, dead, &Range::from_combos(weighted).unwrap(), step);
        }
    }
}

#[test]
fn flushes_and_chops_count_on_boards_of_one_suit_or_rank() {
    let opponent = "77+,A2s+,KQ:0.3,65s:0.7".parse().unwrap();
    for board in ["AhKhQhJhTh", "2h7h9hJhKh", "5h6h7h8h2c", "9c9d9h9s2c", "Kh7h7c2h2c"] {
        check(Game::Holdem, set(board), CardSet::EMPTY, &opponent, 3);
    }
}

#[test]
fn a_combo_that_blocks_nearly_all_the_weight_keeps_its_precision() {
    for tiny in [1e-7, 1e-30, 1e-310] {
        let weights = [("AsAd", 1.0), ("QsQd", tiny), ("5s5d", 2.0 * tiny), ("8h6h", tiny)];
        let opponent = Range::from_combos(weights.map(|(hand, weight)| (set(hand), weight)));
        let river = AllCombos::new().board(set("Kh7h2c9h4s"));
        let equities = river.equities(&opponent.unwrap()).unwrap();
        assert_close(equities[Range::combo_index(set("As7d")).unwrap()], Some(0.5), "As7d");
    }
}

#[test]
fn a_players_combos_come_best_first_with_their_own_weights() {
    let (board, dead) = (set("Kh7h2c9h"), set("3h"));
    for players in [&["AQs:0.5,77:0.25,AsKs", "AsAd"][..], &["AQs:0.5,99", "TT+", "KQs,76s:0.5"]] {
        for (seat, text) in players.iter().enumerate() {
            let range: Range = text.parse().unwrap();
            let found = Spot::new(players).board(board).dead(dead).combo_equities(seat).unwrap();
            assert!(found.combos.is_sorted_by(|a, b| a.equity >= b.equity));
            assert_eq!(found.largest_error(), None);
            for (combo, weight) in range.combos() {
                let mut seats: Vec<Holding> = players.iter().map(Holding::from).collect();
                seats.remove(seat);
                seats.insert(0, combo.into());
                let entry = found.combos.iter().find(|entry| entry.combo == combo);
                let equity = entry.map_or(f64::NAN, |entry| entry.equity);
                assert_close(equity, alone(Game::Holdem, board, dead, seats), text);
                assert!(entry.is_none_or(|entry| entry.weight == weight));
            }
        }
    }
}

#[test]
fn suits_are_alike_only_if_every_opponent_treats_them_so() {
    let found = Spot::new(["AKs", "QhQs", "JhTh:0.5,JsTs,JdTd,JcTc"]).combo_equities(0).unwrap();
    assert_eq!(found.combos.len(), 4);
    for entry in found.combos {
        let players = vec![entry.combo.into(), "QhQs".into(), "JhTh:0.5,JsTs,JdTd,JcTc".into()];
        let expected = alone(Game::Holdem, CardSet::EMPTY, CardSet::EMPTY, players);
        assert_close(entry.equity, expected, "AKs");
    }
}

#[test]
fn sampled_combos_are_within_their_stated_error() {
    for players in [&["AK,99", "QQ+,T8s"][..], &["AK,99", "QQ+,T8s", "77,AQs"]] {
        let spot = Spot::new(players).board(set("Kh7h2c"));
        let exact = spot.combo_equities(0).unwrap();
        let sampled = spot.method(Method::Samples(20_000)).combo_equities(0).unwrap();
        assert_eq!(sampled.combos.len(), exact.combos.len());
        for entry in sampled.combos {
            let truth = exact.combos.iter().find(|other| other.combo == entry.combo).unwrap();
            assert!((entry.equity - truth.equity).abs() < 4.0 * entry.std_error.unwrap());
        }
    }
}

#[test]
fn threads_change_no_combos_equity() {
    let spot = Spot::new(["30%", "20%:0.3,76s"]).board(set("Kh7h2c"));
    let on_threads = |threads: usize| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| (spot.combo_equities(0).unwrap(), spot.calculate().unwrap()))
    };
    assert_eq!(on_threads(1), on_threads(3));
}

#[test]
fn all_work_on_combos_can_be_cancelled() {
    let stop = |_| ControlFlow::Break(());
    let cancelled = Some(EquityError::Cancelled(None).into());
    for board in ["", "Kh7h6c"].map(set) {
        let all = AllCombos::new().game(Game::ShortDeck).board(board).progress(&stop);
        assert_eq!(all.equities(&"AA".parse().unwrap()).err(), cancelled);
        assert_eq!(all.class_matrix().err(), cancelled);
        assert_eq!(all.hand_strengths(5).err(), cancelled);
        let spot = Spot::new(["AK", "QQ", "JJ"]).board(board).method(Method::Samples(10_000_000));
        assert_eq!(spot.combo_equities_with(0, &stop).err(), cancelled);
    }
}

#[test]
fn a_bad_question_about_combos_names_its_cause() {
    let (all, aces): (_, Range) = (AllCombos::new(), "AA".parse().unwrap());
    let omaha = Spot::new(["AsAdKsKd", "random"]).game(Game::Omaha);
    for (error, message) in [
        (all.game(Game::Omaha).equities(&aces).err(), "not omaha"),
        (omaha.combo_equities(0).err(), "not omaha"),
        (all.board(set("AsKs")).matrix().err(), "not 2"),
        (all.board(set("AsKsQs")).dead(set("As")).matrix().err(), "As appears twice"),
        (all.dead(!set("AsKsQsJsTs9s8s7s")).matrix().err(), "only 8"),
        (all.game(Game::ShortDeck).board(set("AsKs2s")).matrix().err(), "2s"),
        (all.game(Game::ShortDeck).equities(&"2s2d".parse().unwrap()).err(), "2s"),
        (all.equities(&Range::default()).err(), "is empty"),
        (all.board(set("AsAdAh")).equities(&aces).err(), "on the board or dead"),
        (all.hand_strengths(0).err(), "1 to 256 bins"),
        (Spot::new(["AA", "KK"]).combo_equities(2).err(), "index 2"),
    ] {
        let error = error.unwrap().to_string();
        assert!(error.contains(message), "{error}");
    }
}

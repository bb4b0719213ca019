//! Saved solutions.

use riverrank::Game;
use riverrank::postflop::{Solver, Spot};

use super::{ANY_MEMORY, assert_near, in_32_bits, iterate, line, spot};

pub fn saved(solver: &Solver) -> Vec<u8> {
    let mut bytes = Vec::new();
    solver.save(&mut bytes).unwrap();
    bytes
}

/// It has every field of the header, and the symmetry of clubs and diamonds.
fn full_spot() -> Spot {
    let mut spot = spot("AA,JTs:0.3", "KQs,88", "Qs9h7h6s", 100, 90, "50%", "2x");
    spot.game = Game::ShortDeck;
    spot.bets.push("ip river: none".parse().unwrap());
    spot.donks.push("allin".parse().unwrap());
    (spot.max_raises, spot.all_in_threshold, spot.rake, spot.rake_cap) =
        (Some(1), Some(0.1), 0.05, Some(7.5));
    spot.locks.push("check, check, As => check 25%, bet 50 75% for JTs".parse().unwrap());
    spot
}

#[test]
fn a_loaded_solution_goes_on_as_if_it_had_never_stopped() {
    for mut solver in [Solver::new(full_spot(), ANY_MEMORY).unwrap(), in_32_bits(&full_spot())] {
        iterate(&mut solver, 7);
        let mut loaded = Solver::load(&saved(&solver)[..], ANY_MEMORY).unwrap();
        assert_eq!((loaded.spot(), loaded.status()), (solver.spot(), solver.status()));
        iterate(&mut solver, 5);
        iterate(&mut loaded, 5);
        assert!(saved(&loaded) == saved(&solver));
    }
}

/// These two files must never be written again: they are what version 1 is.
#[test]
fn version_1_files_open_with_the_same_answers() {
    let pins = [(32, 98.221_02, 14.941_29, 0.806_740), (16, 98.221_05, 14.941_35, 0.806_743)];
    for (bits, ev, exploitability, bets) in pins {
        let bytes = std::fs::read(format!("data/solution-v1-{bits}.sol")).unwrap();
        let solver = Solver::load(&bytes[..], ANY_MEMORY).unwrap();
        assert_eq!((solver.spot(), solver.status().iterations), (&full_spot(), 3));
        assert_near(solver.status().ev[0], ev, 1e-3);
        assert_near(solver.status().exploitability, exploitability, 1e-3);
        assert_near(
            solver.decision_as_solved(&line("check, check, Kd")).unwrap().shares[1],
            bets,
            1e-5,
        );
        assert_eq!(
            Solver::load(&saved(&solver)[..], ANY_MEMORY).unwrap().status(),
            solver.status()
        );
    }
}

#[test]
fn any_damage_is_refused() {
    let mut solver =
        Solver::new(spot("AA,33", "KK", "Qs9h7d4c2s", 100, 100, "100%", ""), ANY_MEMORY).unwrap();
    iterate(&mut solver, 3);
    let (bytes, load) =
        (saved(&solver), |bytes: &[u8]| Solver::load(bytes, ANY_MEMORY).unwrap_err().to_string());
    for at in 0..bytes.len() {
        assert!(load(&bytes[..at]).contains("truncated"), "{at}");
        let mut changed = bytes.clone();
        changed[at] ^= 4;
        let (error, causes) = match at {
            0..8 => (load(&changed), &["not a saved solution"][..]),
            8..12 => (load(&changed), &["newer"][..]),
            12..16 => (load(&changed), &["truncated", "damaged"][..]),
            _ => (load(&changed), &["damaged"][..]),
        };
        assert!(causes.iter().any(|cause| error.contains(cause)), "byte {at}: {error}");
    }
    assert!(load(&[&bytes[..], b"\n"].concat()).contains("bytes after its end"));
    assert!(Solver::load(&bytes[..], 1000).unwrap_err().to_string().contains("is allowed"));
}

#[test]
fn a_flop_saved_without_its_rivers_gives_the_same_answers_until_the_river() {
    let (oop, ip) = ("AA,T9s,55".parse().unwrap(), "KQs,99,76s".parse().unwrap());
    let mut solver =
        Solver::new(Spot::new(oop, ip, "Qs9h5h".parse().unwrap(), 100, 250), ANY_MEMORY).unwrap();
    let (status, small, mut whole) = (solver.solve(0.01), saved(&solver), Vec::new());
    solver.save_all(&mut whole).unwrap();
    assert!(50 * small.len() < whole.len(), "{} against {}", small.len(), whole.len());

    let mut loaded = Solver::load(&small[..], ANY_MEMORY).unwrap();
    assert!(!loaded.has_rivers() && loaded.status() == status && saved(&loaded) == small);
    for text in ["", "check", "bet, call, 2d", "check, check, Ah, check"] {
        let [before, after] =
            [&solver, &loaded].map(|it| it.decision_as_solved(&line(text)).unwrap());
        assert_eq!((&before.shares, before.equity), (&after.shares, after.equity));
        assert_near(after.ev[0], before.ev[0], 1e-3);
        assert_near(after.exploitability, before.exploitability, 1e-3);
    }
    for text in ["check, check, 2d, check, check, 3c", "bet, call, 2c, check, check, Kh, check"] {
        let (before, after) =
            (solver.decision(&line(text)).unwrap(), loaded.decision(&line(text)).unwrap());
        assert!(after.is_solved_again && after.exploitability <= 0.01 * after.pot.to_f64());
        assert_eq!(
            loaded.strategies(&line(text)).unwrap().len(),
            solver.strategies(&line(text)).unwrap().len()
        );
        if before.to_act == riverrank::postflop::Player::Oop {
            assert_near(
                after.ev[0],
                before.ev[0],
                2.0 * (after.exploitability + before.exploitability),
            );
        }
    }

    assert!(loaded.solve(0.02) == status && !loaded.has_rivers());
    assert!(loaded.solve(0.005).exploitability <= 0.5 && loaded.has_rivers());
    // What came with its rivers never loses them.
    assert!(saved(&Solver::load(&whole[..], ANY_MEMORY).unwrap()) == whole);
}

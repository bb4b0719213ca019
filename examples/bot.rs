//! Solves one pot-limit game, then plays a hand of it for both players.
//!
//! `cargo run --release --example bot -- [SEED]`

use riverrank::CardSet;
use riverrank::solver::{Betting, Spot};

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let seed = std::env::args().nth(1).map_or(Ok(1), |text| text.parse())?;
    let mut rng = fastrand::Rng::with_seed(seed);

    let spot = Spot::new("AhKh".parse()?, "QsQd".parse()?, 10, 50);
    let solution = spot.betting(Betting::PotLimit { min_bet: 2 }).solve()?;
    println!("Alice expects {} chips", solution.value());

    let mut position = solution.start();
    loop {
        if let Some(decision) = position.decision() {
            println!("{}: {}", decision.to_act, decision.best);
            position = position.act(decision.best)?;
        } else if let riverrank::solver::Next::Deal(count) = position.awaits() {
            let cards: CardSet =
                rng.choose_multiple(position.deck().iter(), count).into_iter().collect();
            position = position.deal(cards)?;
            println!("{cards} is dealt, with {} in the pot", position.pot());
        } else {
            println!("Alice ends with {} chips", position.value());
            return Ok(());
        }
    }
}

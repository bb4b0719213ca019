//! Measures what a player loses by keeping to some bet sizes, against an opponent who has many.
//!
//! `cargo run --release --example default_sizes -- STREET [LIST]…` measures spots that start on that street.
//! Any lists, such as `"river: 75%"`, override the defaults.
//!
//! Each spot is solved twice, with each player in turn held to the sizes. OOP's EV when both have many
//! lies between those two, so half of their gap is the mean of the two players' losses. The turns and
//! rivers have the ranges that get there in a flop's solution.

use riverrank::postflop::{Line, Player, Solver, Spot};
use riverrank::range::Range;

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const DEFAULTS: [&str; 3] = ["flop: 66%", "turn: 66%", "river: 66%,150%"];
const MANY: [&str; 2] = ["33%,75%,150%", "river: 33%,75%,150%,allin"];

/// Lines from the flop to a turn, and on to a river, without their cards.
const LINES: [&str; 2] = ["check, check", "check, bet, call"];

const OPEN: &str = "22+,A2s+,K2s+,Q4s+,J6s+,T6s+,96s+,86s+,75s+,65s,54s,A4o+,K9o+,Q9o+,J9o+,T9o";
const CALL: &str =
    "99-22,AJs-A2s,KJs-K2s,Q5s+,J7s+,T7s+,96s+,85s+,75s+,64s+,54s,AJo-A8o,KTo+,QTo+,JTo";
const THREE_BET: &str = "88+,A9s+,A5s-A3s,KTs+,QTs+,JTs,T9s,AJo+,KQo";
const CALL_THREE_BET: &str = "JJ-44,AQs-A8s,A5s,K9s+,Q9s+,J9s+,T8s+,98s,87s,76s,65s,AQo,KQo";

/// The ranges, the pot and the stack in hundredths of a big blind, and some flops.
const SPOTS: [([&str; 2], u32, u32, &[&str]); 2] = [
    ([CALL, OPEN], 550, 9750, &["Ks7h2d", "Jh9h5c", "Ad8c8s"]),
    ([THREE_BET, CALL_THREE_BET], 2100, 9000, &["Qs8d4d", "7h6c3s", "AhTs5s"]),
];

/// So that the large trees can be solved, each range is cut to this many `combos`, evenly spaced.
fn flop_spot(ranges: [&str; 2], combos: usize, flop: &str, pot: u32, stack: u32) -> Result<Spot> {
    let thinned = |text: &str| -> Result<Range> {
        let all: Vec<_> = text.parse::<Range>()?.without_cards(flop.parse()?).combos().collect();
        Ok(Range::from_combos((0..combos).map(|at| all[at * all.len() / combos]))?)
    };
    let mut spot = Spot::new(thinned(ranges[0])?, thinned(ranges[1])?, flop.parse()?, pot, stack);
    spot.max_raises = Some(1);
    Ok(spot)
}

/// The spots on the later street that is this many cards on.
fn later_spots(mut flop: Spot, cards: usize, rng: &mut fastrand::Rng) -> Result<Vec<Spot>> {
    flop.bets = vec!["66%".parse()?, "flop: 33%".parse()?];
    let mut solver = Solver::new(flop, u64::MAX)?;
    solver.solve(0.01);
    let mut spots = Vec::new();
    for number in 0..cards * 2usize.pow(cards as u32) {
        let mut deck: Vec<_> = (!solver.spot().board).iter().collect();
        rng.shuffle(&mut deck);
        let steps: Vec<_> =
            (0..cards).map(|at| format!("{}, {}", LINES[number >> at & 1], deck[at])).collect();
        let at = solver.decision_as_solved(&steps.join(",").parse::<Line>()?)?;
        spots.push(Spot::new(
            at.range(Player::Oop),
            at.range(Player::Ip),
            at.board,
            at.pot,
            at.stacks[0],
        ));
    }
    Ok(spots)
}

/// In percent of the pot.
fn loss(mut spot: Spot, given: &[String]) -> Result<f64> {
    let few: Vec<String> =
        DEFAULTS.map(String::from).into_iter().chain(given.iter().cloned()).collect();
    let (target, mut evs) = (if spot.board.len() == 3 { 0.005 } else { 0.002 }, Vec::new());
    spot.all_in_threshold = Some(0.2);
    for held in Player::ALL {
        let lists =
            MANY.map(String::from).into_iter().chain(few.iter().map(|it| format!("{held} {it}")));
        spot.bets = lists.map(|list| Ok(list.parse()?)).collect::<Result<_>>()?;
        evs.push(Solver::new(spot.clone(), u64::MAX)?.solve(target).ev[0]);
    }
    Ok(100.0 * (evs[1] - evs[0]) / 2.0 / spot.pot.to_f64())
}

fn main() -> Result<()> {
    let given: Vec<String> = std::env::args().skip(1).collect();
    let street = ["flop", "turn", "river"]
        .iter()
        .position(|it| given.first().is_some_and(|first| first == it));
    let cards = street.ok_or("give a street: flop, turn or river")?;
    let (mut rng, mut losses) = (fastrand::Rng::with_seed(25), Vec::new());
    // From the flop, a deep tree with many sizes takes too long, so there are only the 3-bet pots.
    for (ranges, pot, stack, flops) in SPOTS.into_iter().skip(usize::from(cards == 0)) {
        for flop in flops {
            let flop = flop_spot(ranges, if cards == 0 { 32 } else { 96 }, flop, pot, stack)?;
            for spot in if cards == 0 { vec![flop] } else { later_spots(flop, cards, &mut rng)? } {
                losses.push(loss(spot, &given[1..])?);
            }
        }
    }
    let (mean, worst) = (
        losses.iter().sum::<f64>() / losses.len() as f64,
        losses.iter().copied().fold(0.0, f64::max),
    );
    println!(
        "{} spots lose {mean:.2}% of the pot on average, and at worst {worst:.2}%",
        losses.len()
    );
    Ok(())
}

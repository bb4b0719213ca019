//! Solves a match-up on a few flops, and keeps each combo's EV.
//!
//! To save time, each solve has a sample of each range's combos, with weights that make up for the rest.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use riverrank::postflop::{Player, Solver, Spot};
use riverrank::preflop::Flop;
use riverrank::preflop::flop_model::Pot;
use riverrank::range::{HandClass, Range};
use riverrank::{CardSet, Error, Suit, isomorphism};
use serde::{Deserialize, Serialize};

/// The exploitability of each solve, as a share of the pot.
const TARGET: f64 = 0.015;

/// A whole class's weight. One outside a range has 1, so that the model learns what it would be worth there.
pub const WHOLE: f64 = 1000.0;

/// Each combo and its class, in the order of [`Range::combo_index`].
pub static COMBOS: LazyLock<Vec<(CardSet, usize)>> = LazyLock::new(|| {
    let of_class = |(at, class): (usize, HandClass)| class.combos().map(move |combo| (combo, at));
    let mut combos: Vec<_> = HandClass::all().enumerate().flat_map(of_class).collect();
    combos.sort_by_key(|combo| Range::combo_index(combo.0));
    combos
});

/// Two ranges in a pot. Each array has the player out of position first.
#[derive(Deserialize, Serialize)]
pub struct MatchUp {
    pub name: String,
    pub is_held_out: bool,
    pub stack_to_pot: f64,
    raiser: Option<usize>,
    is_reraised: bool,
    /// As shares of the pot: the rake's rate, its cap, and what was taken on average.
    pub rake: [f64; 3],
    /// By class.
    pub weights: [Vec<u32>; 2],
    /// Each flop that was solved, with its combos' EVs by index, in thousandths of the pot less the rake.
    pub flops: Vec<(String, [BTreeMap<usize, i32>; 2])>,
}

impl MatchUp {
    pub fn solve(name: String, start: &Flop, flops: usize, seed: u64) -> Result<Self, Error> {
        let Pot { stack_to_pot, raiser, is_reraised } = start.modelled_as;
        let (mut rng, pot) = (fastrand::Rng::with_seed(seed), start.pot.to_f64());
        let weights = start.ranges.each_ref().map(|range| {
            let largest = range.weights().iter().copied().fold(0.0, f64::max);
            range
                .grid()
                .map(|(_, weight)| (WHOLE * weight / largest).round().max(1.0) as u32)
                .collect()
        });
        let mut match_up = Self {
            name,
            is_held_out: false,
            stack_to_pot,
            raiser: raiser.map(|player| player as usize),
            is_reraised,
            rake: [start.rake, start.rake_cap.unwrap_or_default() / pot, 0.0],
            weights,
            flops: Vec::new(),
        };
        for board in sample_flops(flops, &mut rng) {
            let mut spot = with_small_tree(start.spot(board), stack_to_pot)?;
            spot.ranges = [0, 1].map(|player| match_up.thinned(player, board, &mut rng));
            let mut solver = Solver::new(spot, u64::MAX)?;
            let paid: f64 = solver.solve(TARGET).ev.iter().sum();
            match_up.rake[2] += (1.0 - paid / pot) / flops as f64;
            let entry = |(combo, ev): (CardSet, f64)| {
                Some((Range::combo_index(combo)?, (1000.0 * ev / paid).round() as i32))
            };
            let evs =
                Player::ALL.map(|it| solver.start_evs(it).into_iter().filter_map(entry).collect());
            match_up.flops.push((board.to_string(), evs));
        }
        Ok(match_up)
    }

    pub fn pot(&self) -> Pot {
        let Self { stack_to_pot, raiser, is_reraised, .. } = *self;
        Pot { stack_to_pot, raiser: raiser.map(|player| Player::ALL[player]), is_reraised }
    }

    /// For each class, the chance that one of its combos is in a solve.
    pub fn chances(&self, player: usize) -> Vec<f64> {
        let wanted = |(class, &weight): (HandClass, &u32)| {
            let combos = f64::from(weight) / WHOLE * class.combo_count() as f64;
            combos.sqrt().max(0.3) * if class.is_pair() { 1.5 } else { 1.0 }
        };
        let wanted: Vec<f64> = HandClass::all().zip(&self.weights[player]).map(wanted).collect();
        let combos = if self.stack_to_pot < 3.0 { 260.0 } else { 170.0 };
        let scale = combos / wanted.iter().sum::<f64>();
        HandClass::all()
            .zip(wanted)
            .map(|(it, wanted)| (scale * wanted / it.combo_count() as f64).min(1.0))
            .collect()
    }

    /// A systematic sample of a range. Combos that are alike on the flop stay together, so that the solver can
    /// treat them as one.
    fn thinned(&self, player: usize, flop: CardSet, rng: &mut fastrand::Rng) -> Range {
        let (mut taken, mut passed) = (Vec::new(), rng.f64());
        for ((class, &weight), chance) in
            HandClass::all().zip(&self.weights[player]).zip(self.chances(player))
        {
            let mut alike: BTreeMap<_, Vec<CardSet>> = BTreeMap::new();
            for combo in class.combos().filter(|combo| combo.is_disjoint(flop)) {
                let mut suits = Suit::ALL.map(|it| [flop, combo].map(|cards| ranks(cards, &[it])));
                suits.sort_unstable();
                alike.entry(suits).or_default().push(combo);
            }
            let mut alike: Vec<_> = alike.into_values().collect();
            rng.shuffle(&mut alike);
            for combos in alike {
                passed += chance;
                if passed >= 1.0 {
                    passed -= 1.0;
                    taken.extend(
                        combos.into_iter().map(|combo| (combo, f64::from(weight) / chance)),
                    );
                }
            }
        }
        let largest = taken.iter().map(|it| it.1).fold(0.0, f64::max);
        Range::from_combos(taken.into_iter().map(|it| (it.0, it.1 / largest)))
            .expect("they are shares")
    }
}

/// One size for each bet, which is larger for deeper stacks, and one for raises.
fn with_small_tree(mut spot: Spot, stack_to_pot: f64) -> Result<Spot, Error> {
    let [first, later] = match stack_to_pot {
        ..2.0 => ["25%", "50%"],
        ..6.0 => ["33%", "70%"],
        ..25.0 => ["45%", "85%"],
        _ => ["55%", "100%"],
    };
    spot.bets = vec![later.parse()?, format!("flop: {first}").parse()?];
    (spot.raises, spot.donks) = (vec!["60%".parse()?], vec!["none".parse()?]);
    (spot.max_raises, spot.all_in_threshold) =
        (Some(if stack_to_pot < 6.0 { 2 } else { 1 }), Some(0.3));
    Ok(spot)
}

/// A bit for each rank that the cards have in these suits.
fn ranks(cards: CardSet, suits: &[Suit]) -> u16 {
    let cards = cards.iter().filter(|card| suits.contains(&card.suit()));
    cards.fold(0, |bits, card| bits | 1 << card.rank() as usize)
}

/// A stratified sample: one from each part of the flops, in the order of their ranks.
fn sample_flops(count: usize, rng: &mut fastrand::Rng) -> Vec<CardSet> {
    let all = isomorphism::flops();
    let mut flops: Vec<CardSet> =
        all.iter().flat_map(|it| vec![it.cards; it.weight as usize]).collect();
    flops.sort_by_cached_key(|&flop| {
        (ranks(flop, &Suit::ALL).count_ones(), ranks(flop, &Suit::ALL))
    });
    let step = flops.len() / count.max(1);
    (0..count).map(|at| flops[at * step + rng.usize(..step)]).collect()
}

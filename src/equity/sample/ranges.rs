//! Draws hands for the seats that have ranges, with the right odds under card removal.

use super::dice::{Dice, take_below};
use crate::CardSet;
use crate::equity::table::{Combo, Table};
use crate::equity::{EquityError, MAX_PLAYERS};

/// Independent draws are used if at least one try in this many has no clash.
const MOST_TRIES: usize = 20;
const PILOT_TRIES: usize = 4000;
const MOST_PILOTS: usize = 50;

/// Hands drawn in turn are costly, so they serve about this many boards.
const BOARDS_A_DRAW: f64 = 8.0;

/// A draw in turn offers even the lightest hand this often. It may be all that fits, and then the
/// deals that matter would otherwise never be seen.
const LEAST_ODDS: f64 = 0.1;

pub(super) type Hands = [CardSet; MAX_PLAYERS];

struct Choices {
    seat: usize,
    combos: Vec<Combo>,
    /// The running sum of the weights, unless they are all equal.
    sums: Option<Vec<f64>>,
}

pub(super) struct Ranges {
    /// Narrowest first.
    seats: Vec<Choices>,
    /// When hands are drawn in turn, the importance that earns one board.
    per_board: Option<f64>,
}

impl Ranges {
    /// The ranges, less the hands that clash with the `known` ones.
    pub fn new(table: &Table, known: CardSet, mut dice: Dice) -> Result<Self, EquityError> {
        let choices = |(seat, combos): (usize, &[Combo])| {
            let combos: Vec<Combo> = combos.iter().copied().filter(|combo| (combo.0 & known).is_empty()).collect();
            let sums = combos.iter().scan(0.0, |sum, combo| Some(*sum + combo.1).inspect(|&new| *sum = new));
            Choices { seat, sums: combos.iter().any(|combo| combo.1 != combos[0].1).then(|| sums.collect()), combos }
        };
        let unknown = table.seats.iter().enumerate().filter(|(_, seat)| seat.known().is_none());
        let mut seats: Vec<Choices> = unknown.filter_map(|(at, seat)| Some((at, seat.combos()?))).map(choices).collect();
        seats.sort_by_key(|choices| choices.combos.len());
        if seats.first().is_some_and(|choices| choices.combos.is_empty()) {
            return Err(EquityError::NoDealFound);
        }
        let mut ranges = Self { seats, per_board: None };

        let hands = &mut Hands::default();
        if ranges.seats.len() < 2 || (0..PILOT_TRIES).filter(|_| ranges.try_at_once(&mut dice, hands)).count() * MOST_TRIES >= PILOT_TRIES {
            return Ok(ranges);
        }
        let draws = (0..PILOT_TRIES * MOST_PILOTS).filter_map(|_| ranges.try_in_turn(&mut dice, hands));
        let importances: Vec<f64> = draws.take(PILOT_TRIES).collect();
        let sum: f64 = importances.iter().sum();
        if importances.len() < 100 || !sum.is_normal() {
            return Err(EquityError::NoDealFound);
        }
        let typical: f64 = importances.iter().map(|importance| importance * (importance / sum)).sum();
        ranges.per_board = Some(typical / BOARDS_A_DRAW);
        Ok(ranges)
    }

    /// Whether one draw may serve several boards, or none.
    pub fn is_clustered(&self) -> bool {
        self.per_board.is_some()
    }

    pub fn seats(&self) -> impl Iterator<Item = usize> {
        self.seats.iter().map(|choices| choices.seat)
    }

    /// Fills in the ranges' hands. Returns how many boards to deal to them.
    #[inline(always)]
    pub fn draw(&self, dice: &mut Dice, hands: &mut Hands) -> u64 {
        let Some(per_board) = self.per_board else {
            while !self.try_at_once(dice, hands) {}
return 1;
        };
        // Rounded at random, the boards are on average in exact proportion to the importance.
        let draw = self.try_in_turn(dice, hands);
        draw.map_or(0, |importance| (importance / per_board + dice.share()) as u64)
    }

    /// Draws each hand as if it were alone. To redraw only the one that clashes would be biased.
    #[inline(always)]
    fn try_at_once(&self, dice: &mut Dice, hands: &mut Hands) -> bool {
        let mut used = CardSet::EMPTY;
        for Choices { seat, combos, sums } in &self.seats {
            let at = match sums {
                None => take_below(&mut dice.bits(), combos.len()),
                Some(sums) => place_of(sums, dice.share()),
            };
            if !(combos[at].0 & used).is_empty() { return false; }
hands[*seat] = combos[at].0;
            used = used | combos[at].0;
        }
        true
}

    /// Draws each hand from those that still fit. The importance is the deal's true odds over its
    /// odds of being drawn this way.
    fn try_in_turn(&self, dice: &mut Dice, hands: &mut Hands) -> Option<f64> {
        let (mut used, mut importance) = (CardSet::EMPTY, 1.0);
        for Choices { seat, combos, .. } in &self.seats {
            let odds = |combo: &Combo| if (combo.0 & used).is_empty() { combo.1.max(LEAST_ODDS) } else { 0.0 };
            // Four sums at once, so that each addition need not wait for the last.
            let add_four = |sums: [f64; 4], four: &[Combo]| std::array::from_fn(|at| sums[at] + four.get(at).map_or(0.0, odds));
            let total: f64 = combos.chunks(4).fold([0.0; 4], add_four).iter().sum();
            if total == 0.0 {
                return None;
            }
            let combo = loop {
                let combo = &combos[take_below(&mut dice.bits(), combos.len())];
                if dice.share() < odds(combo) {
                    break combo;
                }
            };
            importance *= total * combo.1 / odds(combo);
            hands[*seat] = combo.0;
            used = used | combo.0;
        }
        Some(importance)
    }
}

fn place_of(sums: &[f64], share: f64) -> usize {
    let point = share * sums[sums.len() - 1];
    sums.partition_point(|&sum| sum <= point).min(sums.len() - 1)
}

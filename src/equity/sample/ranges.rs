//! Draws hands for the seats that have ranges, with the right odds under card removal.

use super::dice::{Dice, take_below};
use crate::CardSet;
use crate::cpu::{self, Avx2};
use crate::equity::table::{Combo, Table};
use crate::equity::{EquityError, MAX_PLAYERS};

/// Independent draws are used if at least one try in this many has no clash.
const MOST_TRIES: usize = 20;
const PILOT_TRIES: usize = 4000;
const MOST_PILOTS: usize = 50;

/// Hands drawn in turn are costly, so they serve about this many boards.
const BOARDS_A_DRAW: f64 = 16.0;

/// A block must end. A draw that earns more than this swamps the standard error anyway.
const MOST_BOARDS: f64 = 1e7;

/// A draw in turn treats no hand as lighter than one of these. Too low a floor never shows the deals
/// in which a light hand is all that fits, and too high a one shows little else.
const FLOORS: [f64; 8] = [1.0, 0.3, 0.1, 0.03, 0.01, 0.003, 0.001, 0.0001];

/// A draw in turn finds its part of a range first, and then its hand.
const PART: usize = 32;

pub(super) type Hands = [CardSet; MAX_PLAYERS];

struct Choices {
    seat: usize,
    combos: Vec<Combo>,
    /// The running sum of the weights, unless they are all equal.
    sums: Option<Vec<f64>>,
    /// The hands again, and their odds in a draw in turn, laid out for vector code.
    cards: Vec<CardSet>,
    odds: Vec<u64>,
}

/// What some trial draws in turn showed.
struct Pilot {
    floor: f64,
    /// The mean importance of a try. A floor that misses deals makes it too small.
    mean: f64,
    /// The mean importance of a deal.
    typical: f64,
    /// The relative standard error of `mean`, roughly.
    noise: f64,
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
            let combos: Vec<Combo> =
                combos.iter().copied().filter(|combo| (combo.0 & known).is_empty()).collect();
            let sums = combos
                .iter()
                .scan(0.0, |sum, combo| Some(*sum + combo.1).inspect(|&new| *sum = new));
            Choices {
                seat,
                cards: combos.iter().map(|combo| combo.0).collect(),
                odds: Vec::new(),
                sums: combos.iter().any(|combo| combo.1 != combos[0].1).then(|| sums.collect()),
                combos,
            }
        };
        let unknown = table.seats.iter().enumerate().filter(|(_, seat)| seat.known().is_none());
        let mut seats: Vec<Choices> =
            unknown.filter_map(|(at, seat)| Some((at, seat.combos()?))).map(choices).collect();
        seats.sort_by_key(|choices| choices.combos.len());
        if seats.first().is_some_and(|choices| choices.combos.is_empty()) {
            return Err(EquityError::NoDealFound);
        }
        let mut ranges = Self { seats, per_board: None };

        let hands = &mut Hands::default();
        if ranges.seats.len() < 2
            || (0..PILOT_TRIES).filter(|_| ranges.try_at_once(&mut dice, hands)).count()
                * MOST_TRIES
                >= PILOT_TRIES
        {
            return Ok(ranges);
        }
        let lightest = ranges
            .seats
            .iter()
            .flat_map(|choices| &choices.combos)
            .map(|combo| combo.1)
            .fold(1.0, f64::min);
        let floors = FLOORS.into_iter().filter(|&floor| floor > lightest / 4.0);
        let pilots: Vec<Pilot> =
            floors.filter_map(|floor| ranges.pilot(floor, &mut dice)).collect();
        let least_mean =
            pilots.iter().map(|pilot| pilot.mean * (1.0 - 3.0 * pilot.noise)).fold(0.0, f64::max);
        // Of the floors that seem to miss nothing, the best is the one whose importances are most even.
        let sound = pilots.iter().filter(|pilot| pilot.mean > 0.8 * least_mean);
        let best = sound
            .min_by(|a, b| (a.typical / a.mean).total_cmp(&(b.typical / b.mean)))
            .ok_or(EquityError::NoDealFound)?;
        ranges.set_floor(best.floor);
        ranges.per_board = Some(best.typical / BOARDS_A_DRAW);
        Ok(ranges)
    }

    fn set_floor(&mut self, floor: f64) {
        for choices in &mut self.seats {
            choices.odds =
                choices.combos.iter().map(|combo| (combo.1.max(floor) * 1e9) as u64).collect();
        }
    }

    fn pilot(&mut self, floor: f64, dice: &mut Dice) -> Option<Pilot> {
        self.set_floor(floor);
        let (mut importances, mut tries) = (Vec::new(), 0);
        while importances.len() < PILOT_TRIES && tries < PILOT_TRIES * MOST_PILOTS {
            importances.extend(self.try_in_turn(dice, &mut Hands::default()));
            tries += 1;
        }
        let sum: f64 = importances.iter().sum();
        let typical: f64 =
            importances.iter().map(|importance| importance * (importance / sum)).sum();
        (importances.len() >= 100 && sum.is_normal()).then_some(Pilot {
            floor,
            mean: sum / tries as f64,
            noise: (typical / sum).sqrt(),
            typical,
        })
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
        draw.map_or(0, |importance| (importance / per_board + dice.share()).min(MOST_BOARDS) as u64)
    }

    /// Draws each hand as if it were alone. To redraw only the one that clashes would be biased.
    #[inline(always)]
    fn try_at_once(&self, dice: &mut Dice, hands: &mut Hands) -> bool {
        let mut used = CardSet::EMPTY;
        for Choices { seat, combos, sums, .. } in &self.seats {
            let at = match sums {
                None => take_below(&mut dice.bits(), combos.len()),
                Some(sums) => place_of(sums, dice.share()),
            };
            if !(combos[at].0 & used).is_empty() {
                return false;
            }
            hands[*seat] = combos[at].0;
            used = used | combos[at].0;
        }
        true
    }

    /// Draws each hand from those that still fit. The importance is the deal's true odds over its
    /// odds of being drawn this way.
    fn try_in_turn(&self, dice: &mut Dice, hands: &mut Hands) -> Option<f64> {
        cpu::vectorised(
            Avx2::detect(),
            #[inline(always)]
            || self.draw_each_in_turn(dice, hands),
        )
    }

    #[inline(always)]
    fn draw_each_in_turn(&self, dice: &mut Dice, hands: &mut Hands) -> Option<f64> {
        let (mut used, mut importance) = (CardSet::EMPTY, 1.0);
        for Choices { seat, combos, cards, odds, .. } in &self.seats {
            let sum_of_fitting = |from: usize| {
                let part = from..combos.len().min(from + PART);
                let entries = cards[part.clone()].iter().zip(&odds[part]);
                entries
                    .map(|(&cards, &odds)| {
                        odds & u64::from((cards & used).is_empty()).wrapping_neg()
                    })
                    .sum::<u64>()
            };
            let mut sums = [0; 1326usize.div_ceil(PART)];
            let sums = &mut sums[..combos.len().div_ceil(PART)];
            sums.iter_mut().enumerate().for_each(|(part, sum)| *sum = sum_of_fitting(part * PART));
            let total: u64 = sums.iter().sum();
            let mut point = ((u128::from(dice.bits()) * u128::from(total)) >> 64) as u64;
            let mut passes = |odds: u64| point.checked_sub(odds).map(|rest| point = rest).is_some();
            let part = sums.iter().position(|&sum| !passes(sum))?;
            let at = (part * PART..combos.len())
                .find(|&at| !passes(odds[at] * u64::from((cards[at] & used).is_empty())))?;
            let combo = combos[at];
            importance *= total as f64 * combo.1 / odds[at] as f64;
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

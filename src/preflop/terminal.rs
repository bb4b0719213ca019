//! What the end of a line pays.
//!
//! The pots are nested: whoever can win one can win all those below it. So go through the players from the
//! deepest to the shortest, and ask whether each *leads*: beats all those before. The answers decide every pot.
//!
//! For two players, the chance of leading is a hand's equity, or with chips behind its share of the flop. For
//! more it comes from the *Plackett-Luce* model. The own hand has a strength of 1, and a range against which it
//! has equity e has (1 − e) / e. A player leads with a chance of their strength over the sum so far. Aces have 85.2%
//! against a random hand, so against two they get 1 / (1 + 2 × 0.174) = 74.2%.
//!
//! The truth is 73.4%. That difference is the class's *multiway bonus*, which is largest for suited connectors. In a pot
//! of three or more a hand gets its own bonus, less the amount by which its opponents' is above the usual.

use std::array::from_fn;

use super::classes::{ByClass, Matchups, PADDED, by_class, quick_mean};
use super::flop_model::{FlopModel, Pot};
use super::removal::{Opponents, Opposing};
use super::seating::has_position;
use super::{SEATS, Spot};
use crate::betting::{Chips, Table};
use crate::tree::{Payoff, Player, Rake, settle};

/// Strengths below and above those of a pair's loser and winner, which are 1 and 2.
const WORST: u16 = 0;
const BEST: u16 = 3;

/// What terminals are valued by.
pub(super) struct Stakes<'a> {
    pub spot: &'a Spot,
    pub flop_model: &'static FlopModel,
    pub payoff: &'a dyn Payoff,
    /// Payoffs count from each seat's worth at the start, in units of a big blind's.
    pub start: &'a [f64],
    pub unit: f64,
}

pub(super) struct Terminal {
    /// Those who have not folded, the deepest first.
    players: Vec<usize>,
    /// Each seat's, by who leads, as bits. The last player's is the lowest.
    payoffs: Vec<[f32; SEATS]>,
    /// Each pair that still has chips to bet.
    pairs: Vec<Pair>,
    /// For two who are all in for prizes, the payoffs of a tie, which is then worth more than half of a win.
    tie: Option<[f32; SEATS]>,
    /// By seat, what it gains by winning the pots that three or more play for.
    multiway_swing: [f32; SEATS],
}

struct Pair {
    /// Out of position, and in it.
    seats: [usize; 2],
    pot: Pot,
    /// What each seat gains as the share of the player in position goes from 0 to 1.
    swing: [f32; SEATS],
}

impl Terminal {
    /// `raiser` is the seat that raised last.
    pub fn new(stakes: &Stakes<'_>, table: &Table, raiser: Option<usize>) -> Self {
        let (pots, mut players) = (table.pots(), table.in_hand().collect::<Vec<_>>());
        players.sort_by_key(|it| pots.iter().filter(|pot| !pot.seats.contains(it)).count());
        let (seats, chips) = (stakes.spot.stacks.len(), table.pot().to_f64());
        let behind = |seat: usize| table.bet_and_stack(seat).1.unwrap_or(Chips::ZERO).to_f64();
        let pairs = players.iter().flat_map(|&oop| players.iter().map(move |&ip| [oop, ip]));
        let pairs: Vec<([usize; 2], f64)> = pairs
            .filter(|&[oop, ip]| has_position(seats, ip, oop))
            .map(|pair| (pair, behind(pair[0]).min(behind(pair[1])) / chips))
            .filter(|pair| pair.1 > 0.0)
            .collect();

        // No flop, no drop.
        let Spot { rake, rake_cap, .. } = *stakes.spot;
        let deepest = pairs.iter().map(|pair| pair.1).fold(0.0, f64::max);
        let rake = (rake > 0.0 && players.len() > 1).then(|| Rake {
            share: 1.0,
            cap: Some(stakes.flop_model.rake(deepest, rake * chips, rake_cap)),
        });
        let payoff = rake.as_ref().map_or(stakes.payoff, |rake| rake);
        let payoffs = |strength: &dyn Fn(usize) -> u16| -> [f32; SEATS] {
            let worth = settle(table, &pots, payoff, strength);
            from_fn(|it| {
                worth.get(it).map_or(0.0, |end| (end - stakes.start[it]) / stakes.unit) as f32
            })
        };
        let outcome = |leaders: usize| {
            payoffs(&|seat| {
                let place = players.iter().position(|&it| it == seat).unwrap_or_default();
                let leads = place == 0 || leaders >> (players.len() - 1 - place) & 1 == 1;
                if leads { 1 + place as u16 } else { 0 }
            })
        };
        let pair = |(seats, stack_to_pot): ([usize; 2], f64)| {
            let raiser = Player::ALL.into_iter().find(|&it| raiser == Some(seats[it as usize]));
            let is_reraised = raiser.is_some() && table.raises() > 2;
            // Beating one opponent wins the whole pot only if the others lose too, and otherwise just a side pot.
            let (whole, mut swing) = (1.0 / (players.len() - 1) as f32, [0.0; SEATS]);
            for (others, weight) in
                [(WORST, whole), (BEST, 1.0 - whole)].into_iter().filter(|it| it.1 > 0.0)
            {
                let [lost, won] = seats.map(|winner| {
                    payoffs(&|it| {
                        if seats.contains(&it) { 1 + u16::from(it == winner) } else { others }
                    })
                });
                (0..SEATS).for_each(|seat| swing[seat] += weight * (won[seat] - lost[seat]));
            }
            Pair { seats, pot: Pot { stack_to_pot, raiser, is_reraised }, swing }
        };
        let pairs = pairs.into_iter().map(pair).collect();
        let multiway_swing = from_fn(|seat| {
            let chips = |least: usize| -> f64 {
                let own =
                    pots.iter().filter(|pot| pot.seats.len() >= least && pot.seats.contains(&seat));
                own.map(|pot| pot.amount.to_f64()).sum()
            };
            let alone_with = |own: u16| payoffs(&|it| if it == seat { own } else { 1 })[seat];
            if chips(3) > 0.0 {
                (alone_with(BEST) - alone_with(WORST)) * (chips(3) / chips(2)) as f32
            } else {
                0.0
            }
        });
        let is_for_prizes = stakes.spot.tournament.is_some();
        let tie = (is_for_prizes && players.len() == 2 && deepest == 0.0).then(|| payoffs(&|_| 1));
        let payoffs = (0..1 << (players.len() - 1)).map(outcome).collect();
        Self { players, payoffs, pairs, tie, multiway_swing }
    }

    pub fn has_flop(&self) -> bool {
        !self.pairs.is_empty()
    }

    /// The mean payoff of each of a seat's classes. `ranges` gives any other seat's.
    #[inline(always)]
    pub fn values<'a>(
        &self,
        model: &FlopModel,
        seat: usize,
        opponents: &Opponents,
        ranges: impl Fn(usize) -> &'a Opposing,
    ) -> ByClass {
        if self.payoffs.iter().all(|it| it[seat] == self.payoffs[0][seat]) {
            return [self.payoffs[0][seat]; PADDED];
        }
        let holder = if self.players.contains(&seat) { seat } else { self.players[0] };
        let values = self.values_by_hand(model, holder, seat, opponents, &ranges);
        if holder == seat {
            return values;
        }
        // For prizes, it matters even to a seat that has folded who wins.
        let held = opponents.given_the_rest(ranges(holder));
        [quick_mean(|class| held.reach[class] * values[class]) / held.share; PADDED]
    }

    /// The mean payoff of `paid`, for each class that `holder` may have.
    #[inline(always)]
    fn values_by_hand<'a>(
        &self,
        model: &FlopModel,
        holder: usize,
        paid: usize,
        opponents: &Opponents,
        ranges: &impl Fn(usize) -> &'a Opposing,
    ) -> ByClass {
        let role =
            |pair: &Pair| Player::ALL.into_iter().find(|&it| pair.seats[it as usize] == holder);
        if let [first, second] = self.players[..] {
            let range = ranges(first + second - holder);
            let opposing = &opponents.given_the_rest(range);
            let shares = match self.pairs.first().and_then(|it| Some((it.pot, role(it)?))) {
                Some((pot, player)) => Matchups::mean(model.shares(pot, player), opposing),
                None => Matchups::mean([(model.equities(), 1.0)], opposing),
            };
            let [lost, won] =
                [holder == first, holder == second].map(|it| self.payoffs[usize::from(it)][paid]);
            let effect = if holder == paid {
                opponents.board_effect(range, opposing)
            } else {
                [0.0; PADDED]
            };
            let values = by_class(|class| lost + (shares[class] + effect[class]) * (won - lost));
            let Some(tie) = self.tie else { return values };
            let (ties, extra) =
                (Matchups::mean([(model.ties(), 1.0)], opposing), tie[paid] - (won + lost) / 2.0);
            return by_class(|class| values[class] + ties[class] * extra);
        }
        let (bonuses, swing) = (
            model.multiway_bonuses(),
            if holder == paid { self.multiway_swing[paid] } else { 0.0 },
        );
        let (mut values, mut sums) = (by_class(|class| swing * bonuses[class]), [0.0; PADDED]);
        let usual = quick_mean(|class| bonuses[class]);
        let mut chances: Vec<ByClass> = Vec::with_capacity(self.players.len());
        for &seat in &self.players {
            let mut strengths = [1.0; PADDED];
            if seat != holder {
                let opposing = &opponents.given_the_rest(ranges(seat));
                let theirs =
                    quick_mean(|class| opposing.reach[class] * bonuses[class]) / opposing.share;
                let lost = swing * (theirs - usual) / (self.players.len() - 1) as f32;
                values = by_class(|class| values[class] - lost);
                let equities = Matchups::mean([(model.equities(), 1.0)], opposing);
                strengths = by_class(|class| 1.0 / equities[class].max(0.01) - 1.0);
                let pair =
                    self.pairs.iter().find(|it| it.seats.contains(&seat) && role(it).is_some());
                if let Some((pair, player)) = pair.and_then(|it| Some((it, role(it)?))) {
                    let shares = Matchups::mean(model.shares(pair.pot, player), opposing);
                    let swing =
                        if player == Player::Ip { pair.swing[paid] } else { -pair.swing[paid] };
                    values = by_class(|it| values[it] + swing * (shares[it] - equities[it]));
                }
            }
            sums = by_class(|class| sums[class] + strengths[class]);
            chances.push(by_class(|class| strengths[class] / sums[class]));
        }
        // Each player in turn, from the last, halves the outcomes.
        let mut outcomes: Vec<ByClass> = self.payoffs.iter().map(|it| [it[paid]; PADDED]).collect();
        for chances in chances[1..].iter().rev() {
            for at in 0..outcomes.len() / 2 {
                let [below, above] = [outcomes[2 * at], outcomes[2 * at + 1]];
                outcomes[at] = by_class(|it| below[it] + chances[it] * (above[it] - below[it]));
            }
            outcomes.truncate(outcomes.len() / 2);
        }
        by_class(|class| values[class] + outcomes[0][class])
    }
}

//! Exact equity in the games with no board: each player in turn is dealt their missing cards in
//! every way.
//!
//! Cards that the game cannot tell apart are dealt once, and counted as often as they occur. In razz
//! those are the cards of one rank: with three sevens left, 7-7 is one deal that counts three times.

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::checked::CheckedSpot;
use super::exact::{Work, choose};
use super::outcome::{Outcome, Totals, WeightedCount, best_of};
use super::{Equity, EquityError, MAX_PLAYERS};
use crate::eval::{hand_key::KeyedCards, rules::Lowball};
use crate::progress::{Meter, Progress};
use crate::{CardSet, Rank};

/// What one distinct deal takes on the benchmarks' machine.
const SECONDS_PER_DEAL: f64 = 3e-8;

/// The cards that nobody holds, in groups of those that are alike.
fn groups(spot: &CheckedSpot) -> Vec<CardSet> {
    let deck = spot.seats.iter().fold(spot.deck, |deck, seat| deck - seat.kept_and_missing().0);
    match spot.tables.rules.lowball {
        Some(Lowball::AceToFive) => Rank::ALL.map(|rank| deck.of_rank(rank)).into(),
        _ => deck.iter().map(CardSet::from).collect(),
    }
}

pub(super) fn work(spot: &CheckedSpot) -> Work {
    let groups = groups(spot);
    let (mut left, mut deals, mut distinct) = (groups.iter().map(|it| it.len()).sum(), 1.0, 1.0);
    for (_, missing) in spot.seats.iter().map(|seat| seat.kept_and_missing()) {
        let ways = choose(left, missing);
        // There are no more distinct deals than multisets of groups.
        let multisets = choose((groups.len() + missing).saturating_sub(1), missing);
        (left, deals, distinct) = (left - missing, deals * ways, distinct * ways.min(multisets));
    }
    let is_countable = deals < i64::MAX as f64;
    Work { deals, seconds: if is_countable { distinct * SECONDS_PER_DEAL } else { f64::INFINITY } }
}

/// Calls `visit` with each way to add `missing` cards to a hand from the `groups`, less those `used`,
/// and with how many deals it stands for.
fn complete(
    groups: &[CardSet],
    used: CardSet,
    (hand, ways): (KeyedCards, i64),
    missing: usize,
    visit: &mut impl FnMut(KeyedCards, i64),
) {
    if missing == 0 {
        return visit(hand, ways);
    }
    for (at, &group) in groups.iter().enumerate() {
        let (free, mut hand, mut ways) = (group - used, hand, ways);
        for (taken, card) in free.unordered().take(missing).enumerate() {
            hand = hand.with(card);
            if group.0 != CardSet::from(card).0 {
                ways = ways * (free.len() - taken) as i64 / (taken + 1) as i64;
            }
            complete(&groups[at + 1..], used, (hand, ways), missing - taken - 1, visit);
        }
    }
}

struct Counter<'a> {
    spot: &'a CheckedSpot,
    groups: &'a [CardSet],
    /// The seats in the order dealt, each with its cards and how many it lacks.
    seats: &'a [(usize, KeyedCards, usize)],
    strengths: [u16; MAX_PLAYERS],
    lows: [u16; MAX_PLAYERS],
    outcomes: FxHashMap<Outcome, i64>,
    totals: Totals,
}

impl Counter<'_> {
    /// Gives the seat that is next, after `dealt` others, this `hand`, and deals to the rest.
    fn deal(&mut self, dealt: usize, hand: KeyedCards, used: CardSet, ways: i64) {
        let (spot, seat, used) = (self.spot, self.seats[dealt].0, used | hand.set);
        self.strengths[seat] = spot.tables.best(hand);
        self.lows[seat] = spot.game.low(hand.set.ranks(), 0).into();
        if let Some(&(_, kept, missing)) = self.seats.get(dealt + 1) {
            let groups = self.groups;
            let mut next = |hand, ways| self.deal(dealt + 1, hand, used, ways);
            return complete(groups, used, (kept, ways), missing, &mut next);
        }
        let ((_, high), (best_low, low)) = (best_of(&self.strengths), best_of(&self.lows));
        *self
            .outcomes
            .entry(Outcome { high, low: if best_low > 0 { low } else { 0 } })
            .or_default() += ways;
        for seat in (0..spot.seats.len()).filter(|_| spot.categories) {
            let category = spot.tables.category(self.strengths[seat]);
            self.totals.categories[seat][category as usize] += WeightedCount::of(ways as u64);
        }
    }
}

pub(super) fn run(spot: &CheckedSpot, progress: Progress<'_>) -> Result<Equity, EquityError> {
    let groups = &groups(spot);
    let seats = spot.seats.iter().map(|seat| seat.kept_and_missing()).enumerate();
    let mut seats: Vec<_> =
        seats.map(|(at, (kept, missing))| (at, KeyedCards::of(kept), missing)).collect();
    // The first seat's hands are listed, for the threads to share, so it is the one that lacks fewest.
    // Where those would be millions, only their first two cards are listed.
    seats.sort_by_key(|&(.., missing)| missing.wrapping_sub(1));
    let (_, kept, missing) = seats[0];
    let (listed, mut firsts) =
        (if groups.len() > Rank::ALL.len() && missing > 5 { 2 } else { missing }, Vec::new());
    let with_rest = |hand: KeyedCards| {
        groups.iter().rposition(|it| !it.is_disjoint(hand.set)).map_or(0, |at| at + 1)
    };
    complete(groups, CardSet::EMPTY, (kept, 1), listed, &mut |hand, ways| {
        firsts.push((hand, ways))
    });

    let meter = Meter::new(progress, firsts.len() as f64);
    let count = |firsts: &[(KeyedCards, i64)]| {
        let (strengths, lows, outcomes, totals) = Default::default();
        let mut counter =
            Counter { spot, groups, seats: &seats, strengths, lows, outcomes, totals };
        for &(hand, ways) in firsts {
            let mut deal = |hand, ways| counter.deal(0, hand, CardSet::EMPTY, ways);
            complete(
                &groups[with_rest(hand)..],
                CardSet::EMPTY,
                (hand, ways),
                missing - listed,
                &mut deal,
            );
            meter.advance(1).map_err(|_| EquityError::Cancelled(None))?;
        }
        let outcomes =
            counter.outcomes.into_iter().map(|(it, deals)| (it, WeightedCount::of(deals as u64)));
        Ok(Totals { outcomes: outcomes.collect(), ..counter.totals })
    };
    let parts: Result<Vec<Totals>, EquityError> =
        firsts.par_chunks(firsts.len().div_ceil(64)).map(count).collect();
    let mut totals = Totals::default();
    parts?.iter().for_each(|part| totals.add(part));
    Ok(Equity::new(spot, &totals, None))
}

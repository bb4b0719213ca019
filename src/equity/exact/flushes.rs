//! Corrects a count by ranks for the flushes of one suit.
//!
//! The best flush depends only on the set of ranks that the runout has in the suit. So for each
//! such set, this finds who has the best flush, looks up how the runouts with that set were counted
//! ([`offsuit`](super::offsuit)), and moves them to the flush's holder. A runout stays where it is
//! if its ranks make a hand that beats the flush.
//!
//! With AhKh against QsQd on 2h 7h 9c, take the set {Q}, which leaves one offsuit card. By ranks,
//! the queens won all those runouts. Those in which they fill up or make quads stay. For each of
//! the others, the correction is −1 for the queens and +1 for ace-king.

use super::by_rank::{Counts, Question, RankCounter, RankOutcome};
use super::matchups::SuitCase;
use super::offsuit::{LANES, Lanes, OffsuitWays, add, extend_subsets};
use super::runouts::RANK_MASKS;
use crate::Category;
use crate::equity::MAX_PLAYERS;
use crate::equity::checked::CheckedSpot;
use crate::equity::outcome::{Outcome, best_of};
use crate::eval::omaha;
use crate::game::HandRule;

/// Room for the C(13, 5) = 1,287 suited sets of one size. A power of two needs no bounds check.
const MAX_SETS: usize = 2048;

/// Who has the best flush on some runout.
#[derive(Clone, Copy, Default, PartialEq)]
struct BestFlush {
    /// A bit for each seat.
    winners: u16,
    is_straight: bool,
}

/// Where one suit's cards are. Each mask has a bit for each rank.
struct SuitRanks {
    held: [u16; MAX_PLAYERS],
    on_board: u16,
    /// Held, on the board or dead.
    lost: u16,
}

/// The runouts that have a given number of cards outside the suit.
struct Pass<'a> {
    by_rank: &'a RankCounter<'a>,
    question: Question,
    offsuit: usize,
    lost_ranks: u16,
    /// The non-empty subsets of `lost_ranks` with up to `offsuit` ranks.
    extra_cards: &'a [u16],
}

pub(super) struct FlushCorrector<'a> {
    spot: &'a CheckedSpot,
    weakest_straight_flush: u16,
    offsuit_ways: OffsuitWays,
}

impl<'a> FlushCorrector<'a> {
    pub fn new(spot: &'a CheckedSpot) -> Self {
        let weakest_straight_flush = spot.tables.strengths_of(Category::StraightFlush).start;
        Self { spot, weakest_straight_flush, offsuit_ways: OffsuitWays::default() }
    }

    /// Call this after each count by ranks, and before its corrections.
    #[inline(always)]
    pub fn reset(&mut self, by_rank: &RankCounter<'_>) {
        self.offsuit_ways.reset(by_rank);
    }

    /// What to add to the count by ranks for the flushes of one suit. The numbers sum to 0.
    #[inline(always)]
    pub fn correct(
        &mut self,
        by_rank: &RankCounter<'_>,
        question: Question,
        case: SuitCase,
    ) -> Counts {
        let suit = self.suit_ranks(by_rank, case);
        let (mut correction, mut lost_subsets) = (Counts::new(), vec![0]);
        for offsuit in 0..by_rank.runouts.suited_sets.len() {
            let seats = self.seats_with_flush(&suit, question, offsuit);
            if seats.is_empty() {
                break;
            }
            self.offsuit_ways.prepare(by_rank, offsuit);
            extend_subsets(&mut lost_subsets, suit.lost, offsuit);
            let extra_cards = &lost_subsets[1..];
            let pass = Pass { by_rank, question, offsuit, lost_ranks: suit.lost, extra_cards };
            self.compare_flushes(&pass, &suit, &seats, &mut correction);
        }
        correction
    }

    #[inline(always)]
    fn suit_ranks(&self, by_rank: &RankCounter<'_>, case: SuitCase) -> SuitRanks {
        let spot = self.spot;
        let (mut held, mut suited_cards) = ([0u16; MAX_PLAYERS], case.suited_cards);
        for (held, seat) in held.iter_mut().zip(&by_rank.seats) {
            for rank in &seat.ranks {
                *held |= (suited_cards as u16 & 1) << rank;
                suited_cards >>= 1;
            }
        }
        let out_of_deck = spot.tables.deck().ranks() & !spot.deck.ranks_in(case.suit);
        let lost = held.iter().fold(out_of_deck, |lost, held| lost | held);
        SuitRanks { held, on_board: spot.board.ranks_in(case.suit), lost }
    }

    /// Of the seats that `question` is about, those with a flush when all but `offsuit` cards of
    /// the runout are of the suit.
    #[inline(always)]
    fn seats_with_flush(&self, suit: &SuitRanks, question: Question, offsuit: usize) -> Vec<usize> {
        let on_board = suit.on_board.count_ones() + (self.spot.to_come() - offsuit) as u32;
        let has_flush = |held: u32| match self.spot.game.rules().hand_rule {
            HandRule::AnyFive | HandRule::OwnCards(..) => held + on_board >= 5,
            HandRule::TwoPlusThree => held >= 2 && on_board >= 3,
        };
        (0..self.spot.seats.len())
            .filter(|&seat| question == Question::Pot || question == Question::Category(seat))
            .filter(|&seat| has_flush(suit.held[seat].count_ones()))
            .collect()
    }

    /// Runs a pass with the quickest way to find the best flush among this many `seats`.
    #[inline(always)]
    fn compare_flushes(
        &self,
        pass: &Pass<'_>,
        suit: &SuitRanks,
        seats: &[usize],
        correction: &mut Counts,
    ) {
        let (tables, hand_rule) = (*self.spot.tables, self.spot.game.rules().hand_rule);
        let (held, on_board) = (suit.held, suit.on_board);
        let flush = |seat: usize, suited: u16| match hand_rule {
            HandRule::AnyFive | HandRule::OwnCards(..) => {
                tables.flush(held[seat] | on_board | suited)
            }
            HandRule::TwoPlusThree => omaha::high::flush(held[seat], on_board | suited),
        };
        let weakest_straight_flush = self.weakest_straight_flush;
        let best = |strength: u16, winners: u16| BestFlush {
            winners,
            is_straight: strength >= weakest_straight_flush,
        };
        match *seats {
            [a] => self.run_pass(pass, correction, |suited| best(flush(a, suited), 1 << a)),
            [a, b] => self.run_pass(pass, correction, |suited| {
                let (first, second) = (flush(a, suited), flush(b, suited));
                let winners = u16::from(first >= second) << a | u16::from(second >= first) << b;
                best(first.max(second), winners)
            }),
            _ => self.run_pass(pass, correction, |suited| {
                let mut strengths = [0; MAX_PLAYERS];
                seats.iter().for_each(|&seat| strengths[seat] = flush(seat, suited));
                let (strength, winners) = best_of(&strengths);
                best(strength, winners)
            }),
        }
    }

    /// Sums the runouts of every suited set by who has the best flush, and moves each sum.
    #[cfg_attr(target_family = "wasm", inline(never))]
    #[cfg_attr(not(target_family = "wasm"), inline(always))]
    fn run_pass(
        &self,
        pass: &Pass<'_>,
        correction: &mut Counts,
        best_flush: impl Fn(u16) -> BestFlush,
    ) {
        let sets = &pass.by_rank.runouts.suited_sets[pass.offsuit];
        let (masks, start) = (sets.masks.as_slice(), sets.start);
        let set_indices = &pass.by_rank.runouts.set_indices[..RANK_MASKS];
        // Listed without a branch, since which sets the deck can deal is hard to predict.
        let (mut dealable, mut dealable_count) = ([0u16; MAX_SETS], 0);
        for (at, &suited) in (0..).zip(masks) {
            dealable[dealable_count % MAX_SETS] = at;
            dealable_count += usize::from(suited & pass.lost_ranks == 0);
        }
        for (ways, outcomes) in self.offsuit_ways.rows().zip(pass.by_rank.outcomes.chunks(LANES)) {
            // Neighbouring sets mostly have the same best flush, so each run is summed in a
            // register.
            let mut sums = Vec::new();
            let (mut run_flush, mut run_sum) = (BestFlush::default(), [0; LANES]);
            for &at in &dealable[..dealable_count] {
                let (suited, own_ways) = (masks[usize::from(at)], ways[start + usize::from(at)]);
                let flush = best_flush(suited);
                if flush != run_flush {
                    add_run(&mut sums, run_flush, run_sum);
                    (run_flush, run_sum) = (flush, [0; LANES]);
                }
                run_sum = add(run_sum, own_ways);
                // Pascal's rule, for the runouts that use a lost rank's extra card.
                for extra in pass.extra_cards {
                    let with_extra = set_indices[usize::from(suited | extra) % RANK_MASKS];
                    run_sum = add(run_sum, ways[usize::from(with_extra)]);
                }
            }
            add_run(&mut sums, run_flush, run_sum);
            for (flush, runouts) in sums {
                move_runouts(correction, pass.question, flush, outcomes, runouts);
            }
        }
    }
}

#[inline(always)]
fn add_run(sums: &mut Vec<(BestFlush, Lanes)>, flush: BestFlush, runouts: Lanes) {
    match sums.iter_mut().find(|(other, _)| *other == flush) {
        Some((_, sum)) => *sum = add(*sum, runouts),
        None => sums.push((flush, runouts)),
    }
}

/// Moves the `runouts` of each of the `outcomes` that `flush` beats. A low is never affected.
#[inline(always)]
fn move_runouts(
    correction: &mut Counts,
    question: Question,
    flush: BestFlush,
    outcomes: &[RankOutcome],
    runouts: Lanes,
) {
    let high = match question {
        Question::Pot => flush.winners,
        Question::Category(_) if flush.is_straight => Category::StraightFlush as u16,
        Question::Category(_) => Category::Flush as u16,
    };
    for (by_rank, runouts) in outcomes.iter().zip(runouts) {
        if runouts != 0 && (flush.is_straight || !by_rank.beats_flush) {
            add_count(correction, by_rank.outcome, -i64::from(runouts));
            add_count(correction, Outcome { high, ..by_rank.outcome }, runouts.into());
        }
    }
}

fn add_count(counts: &mut Counts, outcome: Outcome, runouts: i64) {
    match counts.iter_mut().find(|(other, _)| *other == outcome) {
        Some((_, count)) => *count += runouts,
        None => counts.push((outcome, runouts)),
    }
}

//! The values of a terminal, from random deals: stratified Monte Carlo sampling.
//!
//! A deal is a board and a hand for every opponent, whether in the pot or folded, each of which takes
//! its action on the way to the terminal. It serves all 169 classes at once: a class's representative
//! that shares no card with the deal is ranked against it, and gets the payoff of that outcome.
//!
//! A wide range's hand comes from the deck, and is kept as often as it takes the action (rejection
//! sampling). A narrow range would waste most deals that way, so its hand is drawn from the range, and
//! the deal is weighted to make up for that (importance sampling). No estimate has a bias.
//!
//! A terminal gets deals in proportion to how often it follows the decision, and to what is at stake
//! there. A decision gets them in proportion to the square root of how often play gets to it, which
//! loses the least in all.

use rayon::prelude::*;

use super::deal::{Board, CLASS, COMBO_SLOTS, Dealer, hand, strength};
use super::model::Leaf;
use super::{ByClass, CLASSES, PADDED, SEATS};
use crate::cpu::Backend;
use crate::preflop::classes::CHANCES;
use crate::range::Range;
use crate::rng::{Rng, take_below};
use crate::{CardSet, Hand};

/// A range with less than this share of the hands is narrow.
const NARROW: f64 = 0.5;

/// The deals in one job for a thread. Jobs are added in order, so the number of threads changes nothing.
const JOB: usize = 1024;

/// A narrow range is drawn from this many slots, which its classes fill in proportion to their weights.
const SLOTS: usize = 128;

/// The values of each leaf.
pub(super) fn values(backend: Backend, leaves: &[Leaf<'_>]) -> Vec<ByClass> {
    let mut jobs = Vec::new();
    for (at, leaf) in leaves.iter().enumerate() {
        let stream = ((leaf.node * SEATS + leaf.seat) as u64) << 32;
        // A fraction of a deal is that chance of one more.
        let deals = (expected_deals(leaf) + Rng::new(leaf.valuation.seed, stream).share()) as usize;
        let job = |first: usize| (at, stream + 1 + first as u64, JOB.min(deals - first));
        jobs.extend((0..deals).step_by(JOB).map(job));
    }
    let run = |&(at, stream, deals): &(usize, u64, usize)| {
        let dealer = Dealer::new(leaves[at].valuation.seed, stream);
        backend.run(
            #[inline(always)]
            || sum(&leaves[at], dealer, deals),
        )
    };
    let sums: Vec<ByClass> = match jobs.iter().map(|job| job.2).sum::<usize>() > JOB {
        true => jobs.par_iter().map(run).collect(),
        false => jobs.iter().map(run).collect(),
    };
    let mut values: Vec<ByClass> = vec![[0.0; PADDED]; leaves.len()];
    for (&(at, ..), sums) in jobs.iter().zip(sums) {
        let scale = scale(&leaves[at]) as f32;
        for (class, value) in values[at].iter_mut().enumerate() {
            *value += sums[class] * (scale * CHANCES[class]);
        }
    }
    values
}

fn expected_deals(leaf: &Leaf<'_>) -> f64 {
    let later: f64 = leaf.shares[leaf.seat..].iter().product();
    let importance = leaf.arrival().sqrt().max(leaf.valuation.least_effort);
    leaf.valuation.effort * importance * later * leaf.spread
}

/// What turns a sum of payoffs into a mean, given that play gets to the decision.
fn scale(leaf: &Leaf<'_>) -> f64 {
    // With cards out of the deck, each combo that is left is this many times as likely.
    let boost = |hands_dealt: usize| {
        let left = 47 - 2 * hands_dealt;
        Range::COMBO_COUNT as f64 / (left * (left - 1) / 2) as f64
    };
    let narrow = leaf.shares.iter().filter(|&&share| share < NARROW).enumerate();
    let narrow: f64 = narrow.map(|(dealt, share)| share * boost(dealt)).product();
    // A sum has two representatives of each class.
    let own = boost(leaf.valuation.model.seats() - 1) / 2.0;
    leaf.valuation.weight * narrow * own / (leaf.arrival() * expected_deals(leaf))
}

/// Each class's weighted payoffs over some deals, for both of its representatives.
#[inline(always)]
fn sum(leaf: &Leaf<'_>, mut dealer: Dealer, deals: usize) -> ByClass {
    let (model, boards, classes) = (leaf.valuation.model, leaf.valuation.boards, &*CLASS);
    let (mut narrow, mut wide) = (Vec::new(), Vec::new());
    for seat in (0..model.seats()).filter(|&seat| seat != leaf.seat) {
        match leaf.shares[seat] {
            share @ ..NARROW => {
                narrow.push((seat, slots(&leaf.reach[seat], share, &mut dealer.rng)))
            }
            _ => wide.push(seat),
        }
    }
    let (in_hand, first) = (model.outcomes.in_hand(leaf.node), dealer.rng.bits() >> 32);
    let (mut sums, mut holes, mut cards) = ([0.0; PADDED], [Hand::new(); SEATS], [None; SEATS]);
    'deals: for board in
        boards[first as usize % boards.len()..].iter().chain(boards.iter().cycle()).take(deals)
    {
        let (mut dead, mut weight) = (board.cards.cards(), 1.0);
        for (dealt, (seat, slots)) in narrow.iter().enumerate() {
            // Narrow ranges want the same cards, so each draws more hands than the one before. The share
            // of them that are still in the deck weights the deal.
            let (tries, mut live) = (1 + dealt * dealt, 0);
            for _ in 0..tries {
                let bits = &mut dealer.rng.bits();
                let class = usize::from(slots[take_below(bits, SLOTS)]);
                let hole = classes.combos[class][take_below(bits, COMBO_SLOTS)];
                if hole.cards().is_disjoint(dead) {
                    (holes[*seat], live) = (hole, live + 1);
                }
            }
            if live == 0 {
                continue 'deals;
            }
            (dead, weight) = (dead | holes[*seat].cards(), weight * live as f32 / tries as f32);
        }
        dealer.gather();
        for &seat in &wide {
            let hole = dealer.deal(dead);
            if dealer.rng.share() as f32 >= leaf.reach[seat][classes.of(hole)] {
                continue 'deals;
            }
            (dead, cards[seat]) = (dead | hole[0].into() | hole[1].into(), Some(hole));
        }
        let mut strengths = [0; SEATS];
        for &seat in in_hand.iter().filter(|&&seat| seat != leaf.seat) {
            strengths[seat] = strength(board.cards, cards[seat].map_or(holes[seat], hand));
        }
        add_payoffs(&mut sums, leaf, board, dead, strengths, weight);
    }
    sums
}

/// Systematic resampling: the slots are evenly spaced along the classes' weights, from a random start.
fn slots(reach: &ByClass, share: f64, rng: &mut Rng) -> [u8; SLOTS] {
    let (mut slots, mut filled, mut end) = ([0; SLOTS], 0, rng.share());
    let scale = SLOTS as f64 / share;
    for (class, (reach, chance)) in reach.iter().zip(&CHANCES).enumerate().take(CLASSES) {
        end += f64::from(reach * chance) * scale;
        while filled < SLOTS.min(end as usize) {
            (slots[filled], filled) = (class as u8, filled + 1);
        }
    }
    // Rounding may leave the last one empty.
    let last = slots[filled.saturating_sub(1)];
    slots[filled..].fill(last);
    slots
}

/// Adds each representative's payoff in one deal. As its strength grows, that changes only at a hand
/// which beats all those of deeper opponents.
#[inline(always)]
fn add_payoffs(
    sums: &mut ByClass,
    leaf: &Leaf<'_>,
    board: &Board,
    dead: CardSet,
    mut strengths: [u16; SEATS],
    weight: f32,
) {
    let in_hand = leaf.valuation.model.outcomes.in_hand(leaf.node);
    let (mut below, mut added, mut best) = (weight * leaf.payoff(&strengths), 0.0, 0);
    if in_hand.len() == 1 || !in_hand.contains(&leaf.seat) {
        return add_step(sums, board, dead, 0, [below; 3]);
    }
    for &seat in in_hand {
        if seat != leaf.seat && strengths[seat] > best {
            best = strengths[seat];
            strengths[leaf.seat] = best;
            let tie = weight * leaf.payoff(&strengths);
            strengths[leaf.seat] = best + 1;
            let above = weight * leaf.payoff(&strengths);
            add_step(sums, board, dead, best, [below - added, tie - added, above - added]);
            (below, added) = (above, above);
        }
    }
}

/// Adds one of three amounts for each live representative, as it is below, at or above a strength.
#[inline(always)]
fn add_step(
    sums: &mut ByClass,
    board: &Board,
    dead: CardSet,
    at: u16,
    [below, tie, above]: [f32; 3],
) {
    let (cards, at, dead) = (&CLASS.cards, i32::from(at), [dead.0 as u32, (dead.0 >> 32) as u32]);
    // Masks in place of branches make the loop vector work.
    let (below, tie, above) = (below.to_bits(), tie.to_bits(), above.to_bits());
    let mask = |holds: bool| u32::from(holds).wrapping_neg();
    for (strengths, dead) in board.strengths.iter().zip(dead) {
        for class in 0..PADDED {
            let strength = i32::from(strengths[class]);
            let changes = mask(strength < at) & (below ^ tie) | mask(strength > at) & (above ^ tie);
            sums[class] += f32::from_bits((tie ^ changes) & mask(cards[class] & dead == 0));
        }
    }
}

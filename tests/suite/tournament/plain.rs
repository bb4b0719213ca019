//! The plain recursion of the independent chip model, and a simulator of push or fold. Neither uses
//! the library's betting, tree or solver.

use std::collections::HashMap;

use riverrank::push_fold::{Solution, Spot};
use riverrank::range::HandClass;
use riverrank::tournament::Tournament;
use riverrank::{Card, CardSet, evaluate};

pub fn icm(stacks: &[f64], prizes: &[f64]) -> Vec<f64> {
    let (mut equities, chips) = (vec![0.0; stacks.len()], stacks.iter().sum::<f64>());
    for winner in (0..stacks.len()).filter(|&it| stacks[it] > 0.0 && !prizes.is_empty()) {
        let mut rest = stacks.to_vec();
        rest[winner] = 0.0;
        let mut later = icm(&rest, &prizes[1..]);
        later[winner] = prizes[0];
        equities.iter_mut().zip(later).for_each(|(sum, it)| *sum += it * stacks[winner] / chips);
    }
    equities
}

/// A knockout is the loser, a winner and that winner's share.
pub fn worth(
    tournament: &Tournament,
    before: &[f64],
    after: &[f64],
    knockouts: &[(usize, usize, f64)],
) -> Vec<f64> {
    let all = [after, &tournament.others].concat();
    let (mut worth, mut bounties) = (icm(&all, &tournament.prizes), tournament.bounties.clone());
    let mut busted: Vec<usize> = (0..after.len()).filter(|&seat| after[seat] == 0.0).collect();
    busted.sort_by(|&a, &b| before[b].total_cmp(&before[a]));
    let mut prizes = tournament.prizes.iter().skip(all.len() - busted.len());
    for equals in busted.chunk_by(|&a, &b| before[a] == before[b]) {
        let prize = prizes.by_ref().take(equals.len()).sum::<f64>() / equals.len() as f64;
        equals.iter().for_each(|&seat| worth[seat] = prize);
    }
    for &(loser, winner, share) in knockouts.iter().filter(|_| !tournament.bounties.is_empty()) {
        let (bounty, kept) =
            (tournament.bounties[loser] * share, f64::from(tournament.is_progressive) / 2.0);
        worth[winner] += bounty * (1.0 - kept);
        bounties[winner] += bounty * kept;
        bounties[loser] -= bounty;
    }
    let per_chip = bounties.iter().sum::<f64>() / all.iter().sum::<f64>();
    after.iter().zip(worth).map(|(stack, worth)| worth + stack * per_chip).collect()
}

pub fn strength(cards: CardSet) -> u16 {
    evaluate(&cards.iter().collect::<Vec<_>>()).unwrap().get()
}

/// What each seat ends with. A place is 0 for a fold, and otherwise higher for a better hand.
fn settle(spot: &Spot, places: &[usize]) -> Vec<f64> {
    let (seats, stacks) = (0..places.len(), &spot.stacks);
    let blind = |seat: usize| [1.0, 0.5].get(places.len() - 1 - seat).copied().unwrap_or(0.0);
    let dead = spot.big_blind_ante.min(stacks[places.len() - 1] - 1.0).max(0.0);
    let mut paid: Vec<f64> = stacks.clone();
    paid[places.len() - 1] -= dead;
    let mut after = paid.clone();
    for seat in seats.clone() {
        paid[seat] =
            paid[seat].min(if places[seat] == 0 { spot.ante + blind(seat) } else { f64::MAX });
        after[seat] -= paid[seat];
    }
    let (mut levels, mut last_pots, mut below) =
        (paid.clone(), vec![Vec::new(); places.len()], 0.0);
    levels.sort_by(f64::total_cmp);
    for (at, level) in [0.0].into_iter().chain(levels).enumerate() {
        let payers: Vec<usize> = seats.clone().filter(|&seat| paid[seat] >= level).collect();
        let best = payers.iter().map(|&seat| places[seat]).max().unwrap();
        let winners: Vec<usize> =
            payers.iter().copied().filter(|&seat| places[seat] == best).collect();
        let pot = (level - below) * payers.len() as f64 + if at == 0 { dead } else { 0.0 };
        winners.iter().for_each(|&seat| after[seat] += pot / winners.len() as f64);
        payers.iter().for_each(|&seat| last_pots[seat] = winners.clone());
        below = level;
    }
    let Some(tournament) = &spot.tournament else {
        return after.iter().zip(stacks).map(|(after, before)| after - before).collect();
    };
    let mut knockouts = Vec::new();
    for (loser, winners) in last_pots.iter().enumerate().filter(|it| after[it.0] == 0.0) {
        knockouts.extend(winners.iter().map(|&winner| (loser, winner, 1.0 / winners.len() as f64)));
    }
    worth(tournament, stacks, &after, &knockouts)
}

/// What a solution's strategies get in real deals.
pub struct Played {
    pub ev: Vec<f64>,
    /// By decision and class: the deals that got there, and the sum of what an all-in gained over a
    /// fold in each half of them.
    pub hands: Vec<Vec<(f64, [f64; 2])>>,
    /// By seat, a best response's gain: chosen on one half and judged on the other, and then both on all.
    pub gains: Vec<[f64; 2]>,
}

pub fn play(solution: &Solution, deals: usize) -> Played {
    let (spot, mut rng, mut deck) = (solution.spot(), fastrand::Rng::with_seed(7), Card::ALL);
    let seats = spot.stacks.len();
    let mut decisions = vec![vec![None; 1 << seats]; seats];
    for (at, decision) in solution.decisions.iter().enumerate() {
        let shares: Vec<f64> = HandClass::all().map(|it| decision.range.class_weight(it)).collect();
        decisions[decision.to_act][decision.against.iter().map(|seat| 1 << seat).sum::<usize>()] =
            Some((at, shares));
    }
    let (mut ev, mut hands) =
        (vec![0.0; seats], vec![vec![(0.0, [0.0; 2]); 169]; solution.decisions.len()]);
    let mut payoffs: HashMap<Vec<usize>, Vec<f64>> = HashMap::new();
    for deal in 0..deals {
        (0..5 + 2 * seats).for_each(|at| deck.swap(at, rng.usize(at..52)));
        let board: CardSet = deck[..5].iter().copied().collect();
        let holes: Vec<CardSet> =
            deck[5..].chunks(2).take(seats).map(|it| it.iter().copied().collect()).collect();
        let classes: Vec<usize> =
            holes.iter().map(|&it| HandClass::of(it).unwrap().index().into()).collect();
        let strengths: Vec<u16> = holes.iter().map(|&hole| strength(board | hole)).collect();
        let draws: Vec<f64> = (0..seats).map(|_| rng.f64()).collect();
        // Plays the hand, with one seat's action reversed. A seat that has no decision stays in.
        let mut play = |contrary: Option<usize>| {
            let (mut pushed, mut places, mut taken) = (0, vec![0; seats], Vec::new());
            for seat in 0..seats {
                let mut is_in = true;
                if let Some((at, shares)) = &decisions[seat][pushed] {
                    is_in = (draws[seat] < shares[classes[seat]]) != (contrary == Some(seat));
                    pushed |= usize::from(is_in) << seat;
                    taken.push((seat, *at, is_in));
                }
                places[seat] = usize::from(is_in);
            }
            let beaten = |seat: usize| {
                (0..seats).filter(|&it| places[it] > 0 && strengths[it] <= strengths[seat]).count()
            };
            let places = (0..seats).map(|seat| places[seat] * beaten(seat)).collect();
            (payoffs.entry(places).or_insert_with_key(|it| settle(spot, it)).clone(), taken)
        };
        let (payoff, taken) = play(None);
        (0..seats).for_each(|seat| ev[seat] += payoff[seat] / deals as f64);
        for (seat, at, is_in) in taken {
            let (gain, hand) =
                (payoff[seat] - play(Some(seat)).0[seat], &mut hands[at][classes[seat]]);
            hand.0 += 1.0;
            hand.1[deal % 2] += if is_in { gain } else { -gain };
        }
    }
    let mut gains = vec![[0.0; 2]; seats];
    for (decision, hands) in solution.decisions.iter().zip(&hands) {
        for (class, &(_, [a, b])) in HandClass::all().zip(hands) {
            let gain = |chosen: f64, judged: f64| {
                (f64::from(chosen > 0.0) - decision.range.class_weight(class)) * judged
                    / deals as f64
            };
            gains[decision.to_act][0] += gain(a, b) + gain(b, a);
            gains[decision.to_act][1] += gain(a + b, a + b);
        }
    }
    Played { ev, hands, gains }
}

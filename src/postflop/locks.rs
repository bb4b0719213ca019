//! Turns a spot's locks into strategies for the hands of each board.
//!
//! A lock that gives shares needs nothing but the cards. A *shift*, such as `folds 15 points more`, starts from the
//! equilibrium, and moves the hands that lose least. Say that a quarter of the range each calls for an EV of 0, 5, 40
//! and 90, where a fold is worth 0. Then 15 points more make three fifths of the first quarter fold, and no other hand.

use std::collections::BTreeMap;

use rayon::prelude::*;

use super::runout::Runout;
use super::strategies::Strategies;
use super::walk::{Cards, Editor, HandValues, Visit};
use super::{Lock, Player, Spot};
use crate::Card;
use crate::cfr::Locked;
use crate::error::{Error, ensure};
use crate::tree::{Covered, Hands, Play, Tree};

#[derive(Default)]
pub(super) struct Locks {
    /// By the size of the board and by node, each lock's place in the spot's list, in order, and what it does there.
    covered: BTreeMap<(usize, usize), Vec<(usize, Covered)>>,
    /// The player whose every decision is fixed.
    pub frozen: Option<usize>,
}

/// Locks, with the spot that they are of.
#[derive(Clone, Copy)]
pub(super) struct Locking<'a>(pub &'a Locks, pub &'a Spot);

impl Locks {
    pub fn new(spot: &Spot, tree: &Tree, root: &Runout) -> Result<Self, Error> {
        let (mut locks, mut are_locked) = (Self::default(), [false; 2]);
        for (at, lock) in spot.locks.iter().enumerate() {
            // A range from a file can run to thousands of characters.
            let named = |it: Error| it.at(format!("the lock \"{:.100}\"", lock.to_string()));
            let covered = check(spot, tree, root, lock).map_err(|it| named(it).on("lock"))?;
            for it in covered {
                are_locked[it.seat] = true;
                locks.covered.entry((it.street as usize + 2, it.node)).or_default().push((at, it));
            }
        }
        if spot.freeze {
            ensure!(are_locked != [false; 2], Value "freeze", "--freeze needs a --lock, which says how the player differs from the equilibrium");
            ensure!(are_locked != [true; 2], Value "freeze", "--freeze is for one player, but the locks cover both: start a lock with oop or ip, as in \"ip river => …\"");
            locks.frozen = are_locked.iter().position(|&it| it);
        }
        Ok(locks)
    }
}

fn check(spot: &Spot, tree: &Tree, root: &Runout, lock: &Lock) -> Result<Vec<Covered>, Error> {
    spot.game.check_deck(lock.line().iter().flat_map(|it| it.cards()).collect())?;
    let covered = tree.covered(lock, root.deck)?;
    let mut places: Vec<_> = covered.iter().map(|it| (it.street as usize + 2, it.seat)).collect();
    places.sort_unstable();
    places.dedup();
    let has_hands = root.each_with_cards().into_iter().any(|(dealt, runout)| {
        let cards = Cards::new(spot.game, runout, &dealt);
        let mut seats =
            places.iter().filter(|it| it.0 == runout.board.len() && applies(lock, &dealt));
        seats.any(|it| weights(spot, lock, &cards, it.1).iter().any(|&weight| weight > 0.0))
    });
    ensure!(
        has_hands,
        Value,
        "{} acts there, and has none of those hands",
        Player::ALL[covered[0].seat]
    );
    Ok(covered)
}

/// No symmetry moves a lock's cards, so each stands for itself.
fn applies(lock: &Lock, dealt: &[Card]) -> bool {
    lock.line().is_none_or(|line| line.allows(dealt))
}

/// How much of each hand a lock takes.
fn weights(spot: &Spot, lock: &Lock, cards: &Cards<'_>, seat: usize) -> Vec<f32> {
    let hands = &cards.runout.hands[seat];
    match &lock.hands {
        Hands::All => vec![1.0; hands.len()],
        Hands::Range(range) => hands.combos().map(|combo| range.weight(combo) as f32).collect(),
        Hands::Classes(classes) => {
            cards.hits(seat).iter().map(|&hit| classes.matches(hit, spot.game).into()).collect()
        }
    }
}

impl<'a> Locking<'a> {
    pub fn at(self, node: usize, runout: &Runout, dealt: &[Card]) -> Vec<(&'a Lock, &'a Covered)> {
        let all = self.0.covered.get(&(runout.board.len(), node)).into_iter().flatten();
        all.map(|(at, it)| (&self.1.locks[*at], it)).filter(|it| applies(it.0, dealt)).collect()
    }

    /// The locks at each of a board's decisions that have any, in the order of the nodes.
    fn on(
        self,
        runout: &Runout,
        dealt: &[Card],
    ) -> impl Iterator<Item = Vec<(&'a Lock, &'a Covered)>> {
        let size = runout.board.len();
        // A frozen player's strategy is all in the storage.
        let nodes =
            self.0.covered.range((size, 0)..(size + 1, 0)).filter(move |_| self.0.frozen.is_none());
        nodes.map(move |(key, _)| self.at(key.1, runout, dealt)).filter(|locks| !locks.is_empty())
    }

    /// The memory that [`install`](Self::install) takes.
    pub fn bytes(self, root: &Runout) -> u64 {
        let on_board = |(dealt, runout): (Vec<Card>, &Runout)| {
            let bytes =
                |it: &Covered| Locked::bytes(runout.hands[it.seat].len(), it.shares.len()) as u64;
            self.on(runout, &dealt).map(|locks| bytes(locks[0].1)).sum::<u64>()
        };
        if self.0.covered.is_empty() {
            0
        } else {
            root.each_with_cards().into_iter().map(on_board).sum()
        }
    }

    /// Gives each board the locks that CFR obeys. A decision that has a shift keeps the strategy that is stored for it.
    pub fn install(
        self,
        tree: &Tree,
        runout: &mut Runout,
        strategies: &Strategies,
        dealt: &[Card],
    ) {
        let cards = Cards::new(self.1.game, runout, dealt);
        let locked = |locks: Vec<(&Lock, &Covered)>| {
            let (&Covered { node, seat, .. }, actions) = (locks[0].1, locks[0].1.shares.len());
            if locks.iter().any(|it| it.0.is_shift()) {
                let (_, rows) = tree.nodes[node].rows().expect("it is a decision");
                return Locked::new(node, actions, &strategies.storage()[seat].shares(&rows, None));
            }
            let mut shares = vec![0.0; runout.hands[seat].len() * actions];
            for (lock, covered) in locks {
                blend(&mut shares, &weights(self.1, lock, &cards, seat), &covered.shares);
            }
            Locked::new(node, actions, &shares)
        };
        runout.locks = self.on(runout, dealt).map(locked).collect();
        let board = runout.board;
        runout.next.par_iter_mut().zip(&strategies.next).for_each(|(next, strategies)| {
            let dealt: Vec<Card> = dealt.iter().copied().chain(next.board - board).collect();
            self.install(tree, next, strategies, &dealt);
        });
    }
}

/// Writes the locks over an equilibrium.
impl Editor for Locking<'_> {
    type Findings = ();

    fn edit(&self, at: &Visit<'_>, shares: &mut [f32], (): &mut ()) -> bool {
        let locks = self.at(at.node, at.cards.runout, at.cards.dealt);
        for (lock, covered) in &locks {
            let weights = weights(self.1, lock, at.cards, at.seat);
            match lock.play {
                Play::Mix(_) => blend(shares, &weights, &covered.shares),
                Play::Shift(_, points) => {
                    shift(shares, &weights, &at.values(), &covered.shares, points)
                }
            }
        }
        !locks.is_empty()
    }
}

/// Gives the `mix` to the part of each hand that its weight says.
fn blend(shares: &mut [f32], weights: &[f32], mix: &[f32]) {
    for (shares, weight) in shares.chunks_mut(mix.len()).zip(weights) {
        shares
            .iter_mut()
            .zip(mix)
            .for_each(|(share, fixed)| *share = *share * (1.0 - weight) + fixed * weight);
    }
}

/// Moves some percentage `points` of the hands that have `weights` to the `named` actions, or if below 0 away from them.
fn shift(shares: &mut [f32], weights: &[f32], hands: &[HandValues], named: &[f32], points: f64) {
    let (gaining, losing): (Vec<usize>, Vec<usize>) =
        (0..named.len()).partition(|&it| (named[it] > 0.0) == (points > 0.0));
    let mut moves = Vec::new();
    for (hand, HandValues { evs, .. }) in hands.iter().enumerate().filter(|it| weights[it.0] > 0.0)
    {
        let Some(&to) = gaining.iter().max_by(|&&a, &&b| evs[a].total_cmp(&evs[b])) else { return };
        moves.extend(losing.iter().map(|&from| (evs[from] - evs[to], hand, from, to)));
    }
    moves.sort_by(|one, other| one.0.total_cmp(&other.0));
    let total: f64 =
        hands.iter().zip(weights).map(|(hand, &weight)| hand.frequency * f64::from(weight)).sum();
    let mut missing = total * points.abs() / 100.0;
    for (_, hand, from, to) in moves {
        if missing <= 0.0 {
            break;
        }
        let shares = &mut shares[hand * named.len()..];
        let movable = f64::from(shares[from] * weights[hand]);
        let moved = movable.min(missing / hands[hand].frequency);
        missing = if moved < movable { 0.0 } else { missing - moved * hands[hand].frequency };
        (shares[from], shares[to]) = (shares[from] - moved as f32, shares[to] + moved as f32);
    }
}

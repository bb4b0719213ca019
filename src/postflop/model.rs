//! All of a spot that does not change while it is solved: its trees, its payoffs and its locks.

use super::locks::{Locking, Locks};
use super::runout::Runout;
use super::strategies::Strategies;
use super::{Line, Lock, Spot};
use crate::CardSet;
use crate::betting::Pot;
use crate::cards::permutation::SuitPermutation;
use crate::cfr::payoff_scale;
use crate::cpu::Backend;
use crate::error::{Error, ensure};
use crate::range::Range;
use crate::tree::{Kind, Path, Payoff, Tree, settle};

/// With fewer nodes times hands than this, threads would mostly wait for each other.
const LARGE_RIVER: usize = 150_000;

/// A pot that is worth less than this share of the prize pool would be lost in rounding.
const LEAST_WORTH: f64 = 1e-9;

pub(super) struct Model {
    pub spot: Spot,
    /// The combos that can be dealt, with the largest weight made 1.
    pub ranges: [Range; 2],
    pub tree: Tree,
    pub root: Runout,
    pub locks: Locks,
    /// By player and by node.
    pub amounts: [Vec<Amounts>; 2],
    /// By node in a tournament, and otherwise empty.
    prizes: Vec<Prizes>,
    /// What payoffs are multiplied by, to make the amounts.
    pub scale: f64,
    pub backend: Backend,
    /// The subtrees that go to threads, on a river, which has no next cards to share out.
    pub forks: Vec<usize>,
}

/// What a node pays one player.
#[derive(Clone, Copy, Default)]
pub(super) struct Amounts {
    /// How much worse losing the pot is here than at the node before: what the player has just bet.
    /// Where the opponent folds nothing can be lost, so it is minus the pot.
    pub cost: f32,
    /// At a showdown, what winning gains over losing.
    pub win: f32,
}

/// What a node's prize equities add to its [`Amounts`].
#[derive(Clone, Copy, Default)]
struct Prizes {
    /// Each player's equity after losing the pot, from which their values count.
    if_lost: [f64; 2],
    /// What a tie gains each beyond half of a win, since chips are worth less as they pile up.
    tie: [f64; 2],
    /// The mean of what a win gains them.
    pot: f64,
}

impl Model {
    pub fn new(spot: Spot) -> Result<Self, Error> {
        spot.check()?;
        let (ranges, tree) = (spot.live_ranges()?, spot.tree()?);
        let root = Runout::new(spot.game, spot.board, &ranges, symmetries(&spot, &ranges));
        let payoffs = payoffs(&tree, &*spot.payoff()?);
        let prizes: Vec<_> =
            payoffs.iter().filter(|_| spot.tournament.is_some()).map(Payoffs::prizes).collect();
        let mut spread = (spot.pot + spot.effective_stack() * 2).to_f64();
        if let Some(tournament) = &spot.tournament {
            ensure!(prizes[0].pot > LEAST_WORTH * tournament.pool(2), Value "prizes", "the pot is worth nothing: both players get the same prize whoever wins it");
            spread = prizes.iter().map(|it| it.pot).fold(0.0, f64::max);
        }
        let scale = payoff_scale(spread);
        let amounts = amounts(&tree, &payoffs, scale);
        let is_large =
            tree.nodes.len() * root.hands[0].len().max(root.hands[1].len()) > LARGE_RIVER;
        let forks = if root.next.is_empty() && is_large { tree.forks() } else { Vec::new() };
        let locks = Locks::new(&spot, &tree, &root)?;
        Ok(Self {
            spot,
            ranges,
            tree,
            root,
            locks,
            amounts,
            prizes,
            scale,
            backend: Backend::detect(),
            forks,
        })
    }

    /// Makes CFR obey the locks.
    pub fn install_locks(&mut self, strategies: &Strategies) {
        if !self.spot.locks.is_empty() {
            Locking(&self.locks, &self.spot).install(&self.tree, &mut self.root, strategies, &[]);
        }
    }

    fn deck_for(&self, line: &Line) -> Result<CardSet, Error> {
        self.spot.game.check_deck(line.cards().collect())?;
        Ok(self.root.deck)
    }

    pub fn follow(&self, line: &Line) -> Result<Path, Error> {
        self.tree.follow(line, self.deck_for(line)?)
    }

    /// The decision at the end of a line, and whose it is.
    pub fn decision(&self, line: &Line) -> Result<(Path, usize), Error> {
        self.tree.decision(line, self.deck_for(line)?)
    }

    /// What the pot at a node is worth, given its chips.
    pub fn pot_worth(&self, node: usize, chips: f64) -> f64 {
        self.prizes.get(node).map_or(chips, |prizes| prizes.pot)
    }

    /// What a player's value at a node leaves out of their EV: what they have just bet, which the value
    /// has paid for, and in a tournament their equity after losing the pot.
    pub fn offset(&self, node: usize, player: usize) -> f64 {
        let if_lost = self.prizes.get(node).map_or(0.0, |prizes| prizes.if_lost[player]);
        f64::from(self.amounts[player][node].cost) / self.scale + if_lost
    }

    /// What a tie at a node pays a player beyond half of a win, as an amount.
    #[inline]
    pub fn tie(&self, node: usize, player: usize) -> f32 {
        let prizes = self.prizes.get(node).filter(|_| self.tree.nodes[node].kind == Kind::Showdown);
        prizes.map_or(0.0, |prizes| (self.scale * prizes.tie[player]) as f32)
    }

    /// The memory of the trees and the locks.
    pub fn bytes(&self) -> u64 {
        let boards: usize = self.root.all().iter().map(|(_, runout)| runout.bytes()).sum();
        (boards
            + size_of_val(&self.tree.nodes[..])
            + size_of_val(&self.prizes[..])
            + 2 * size_of_val(&self.amounts[0][..])) as u64
            + Locking(&self.locks, &self.spot).bytes(&self.root)
    }
}

/// Each player's payoff if the pot at a node is won, lost or split.
#[derive(Clone, Copy, Default)]
struct Payoffs {
    parent: usize,
    won: [f64; 2],
    lost: [f64; 2],
    tied: [f64; 2],
}

impl Payoffs {
    fn prizes(&self) -> Prizes {
        let Self { won, lost, tied, .. } = *self;
        let tie = [0, 1].map(|it| tied[it] - (won[it] + lost[it]) / 2.0);
        Prizes { if_lost: lost, tie, pot: (won[0] - lost[0] + won[1] - lost[1]) / 2.0 }
    }
}

fn payoffs(tree: &Tree, payoff: &dyn Payoff) -> Vec<Payoffs> {
    let mut payoffs = vec![Payoffs::default(); tree.nodes.len()];
    tree.replay(|node, parent, table| {
        // A bet counts as lost once it is made, though nobody has called it yet.
        let whole = [Pot { amount: table.pot(), seats: table.in_hand().collect() }];
        let [oop, ip, tied] =
            [[1, 0], [0, 1], [1, 1]].map(|it| settle(table, &whole, payoff, |seat| it[seat]));
        payoffs[node] = Payoffs {
            parent,
            won: [oop[0], ip[1]],
            lost: [ip[0], oop[1]],
            tied: [tied[0], tied[1]],
        };
    });
    payoffs
}

fn amounts(tree: &Tree, payoffs: &[Payoffs], scale: f64) -> [Vec<Amounts>; 2] {
    [0, 1].map(|player| {
        let amounts =
            tree.nodes.iter().zip(payoffs).map(|(node, Payoffs { parent, won, lost, .. })| {
                let win =
                    if node.kind == Kind::Showdown { won[player] - lost[player] } else { 0.0 };
                let cost = payoffs[*parent].lost[player] - lost[player];
                Amounts { cost: (scale * cost) as f32, win: (scale * win) as f32 }
            });
        amounts.collect()
    })
}

/// The permutations of the suits that change neither the board, nor a range, nor a lock.
fn symmetries(spot: &Spot, ranges: &[Range; 2]) -> Vec<SuitPermutation> {
    let locked = spot.locks.iter().filter_map(Lock::range);
    let mut all = SuitPermutation::all_keeping([spot.board, CardSet::EMPTY]);
    for range in ranges.iter().chain(locked) {
        all.retain(|it| {
            range.combos().all(|(combo, weight)| range.weight(it.apply(combo)) == weight)
        });
    }
    for card in spot.locks.iter().filter_map(Lock::line).flat_map(Line::cards).map(CardSet::from) {
        all.retain(|permutation| permutation.apply(card) == card);
    }
    all
}

//! All of a spot that does not change while it is solved: its trees, its payoffs and its locks.

use super::runout::Runout;
use super::{Line, Lock, Player, Spot};
use crate::CardSet;
use crate::betting::Pot;
use crate::cards::permutation::SuitPermutation;
use crate::cfr::{Locked, payoff_scale};
use crate::cpu::Backend;
use crate::error::{Error, ensure};
use crate::range::Range;
use crate::tree::{Kind, Path, Payoff, Tree, settle};

/// With fewer nodes times hands than this, threads would mostly wait for each other.
const LARGE_RIVER: usize = 150_000;

pub(super) struct Model {
    pub spot: Spot,
    /// The combos that can be dealt, with the largest weight made 1.
    pub ranges: [Range; 2],
    pub tree: Tree,
    pub root: Runout,
    /// By player and by node.
    pub amounts: [Vec<Amounts>; 2],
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

impl Model {
    pub fn new(spot: Spot) -> Result<Self, Error> {
        spot.check()?;
        let (ranges, tree) = (spot.live_ranges()?, spot.tree()?);
        let root = Runout::new(spot.game, spot.board, &ranges, symmetries(&spot, &ranges));
        let scale = payoff_scale((spot.pot + spot.effective_stack() * 2).to_f64());
        let amounts = amounts(&tree, &spot.payoff(), scale);
        let is_large =
            tree.nodes.len() * root.hands[0].len().max(root.hands[1].len()) > LARGE_RIVER;
        let forks = if root.next.is_empty() && is_large { tree.forks() } else { Vec::new() };
        let mut model =
            Self { spot, ranges, tree, root, amounts, scale, backend: Backend::detect(), forks };
        for (number, lock) in (1..).zip(model.spot.locks.clone()) {
            model.apply(&lock).map_err(|error| error.at(format!("lock {number}")).on("lock"))?;
        }
        Ok(model)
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

    fn apply(&mut self, lock: &Lock) -> Result<(), Error> {
        let (path, seat) = self.decision(&lock.line)?;
        let (shares, mut runout) = (self.tree.shares(lock, &path)?, &mut self.root);
        for card in lock.line.cards() {
            // No symmetry moves a lock's cards, so each stands for itself.
            let place = runout.after(card.into()).0;
            runout = &mut runout.next[place];
        }
        let (hands, mut is_used) = (&runout.hands[seat], false);
        for (hand, combo) in hands.combos().enumerate() {
            if lock.combos.as_ref().is_none_or(|range| range.contains(combo)) {
                Locked::add(&mut runout.locks, path.node, hands.len(), hand, &shares);
                is_used = true;
            }
        }
        ensure!(is_used, Value, "{} acts there, and has none of its combos", Player::ALL[seat]);
        Ok(())
    }

    /// The memory of the trees.
    pub fn bytes(&self) -> u64 {
        let boards: usize = self.root.all().iter().map(|(_, runout)| runout.bytes()).sum();
        (boards + size_of_val(&self.tree.nodes[..]) + 2 * size_of_val(&self.amounts[0][..])) as u64
    }
}

fn amounts(tree: &Tree, payoff: &dyn Payoff, scale: f64) -> [Vec<Amounts>; 2] {
    let mut amounts = [(); 2].map(|()| vec![Amounts::default(); tree.nodes.len()]);
    let mut losses = vec![[0.0; 2]; tree.nodes.len()];
    tree.replay(|node, parent, table| {
        // A bet counts as lost once it is made, though nobody has called it yet.
        let whole = |seats| [Pot { amount: table.pot(), seats }];
        let if_won_by = [0, 1].map(|winner| {
            settle(table, &whole(table.in_hand().collect()), payoff, |seat| (seat == winner).into())
        });
        losses[node] = [if_won_by[1][0], if_won_by[0][1]];
        for (player, amounts) in amounts.iter_mut().enumerate() {
            let (won, lost) = (if_won_by[player][player], losses[node][player]);
            let win = if tree.nodes[node].kind == Kind::Showdown { won - lost } else { 0.0 };
            let cost = losses[parent][player] - lost;
            amounts[node] = Amounts { cost: (scale * cost) as f32, win: (scale * win) as f32 };
        }
    });
    amounts
}

/// The permutations of the suits that change neither the board, nor a range, nor a lock.
fn symmetries(spot: &Spot, ranges: &[Range; 2]) -> Vec<SuitPermutation> {
    let locked = spot.locks.iter().filter_map(|lock| lock.combos.as_ref());
    let mut all = SuitPermutation::all_keeping([spot.board, CardSet::EMPTY]);
    for range in ranges.iter().chain(locked) {
        all.retain(|it| {
            range.combos().all(|(combo, weight)| range.weight(it.apply(combo)) == weight)
        });
    }
    for card in spot.locks.iter().flat_map(|lock| lock.line.cards()).map(CardSet::from) {
        all.retain(|permutation| permutation.apply(card) == card);
    }
    all
}

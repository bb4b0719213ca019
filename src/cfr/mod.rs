//! Counterfactual regret minimisation (CFR), in vector form: each walk of the tree serves all of a
//! player's hands at once.
//!
//! A *traversal* is made for one player, the *traverser*. The opponents' *reach* probabilities go
//! down the tree: for each of their hands, its weight times how often it takes the actions so far.
//! The traverser's *counterfactual values* come back up: what each hand wins from there on, summed
//! over the opposing hands in proportion to their reach. An *iteration* is one traversal for each
//! player in turn.
//!
//! At the traverser's decision, say that a hand checks and bets equally often, and that these are
//! worth 10 and 14. The hand is worth 12, so it *regrets* not betting by 2, and not checking by −2.
//! Those are added to its regrets, and its next strategy is in proportion to them: *regret
//! matching*. That *current* strategy swings about. It is the *average* strategy that approaches an
//! equilibrium, and is the answer. A *best response* to it measures how far off it still is.
//!
//! The variant is DCFR+: regrets never fall below 0, and early iterations are discounted.
//!
//! A game supplies the rest. Its [`Solve`] makes an iteration of traversals, and works out the
//! exploitability from best responses: see `postflop/subgame.rs`. Its [`Game`] values the terminals, and
//! values a chance node by a traversal of its own for each next card.
//!
//! | file | job |
//! |---|---|
//! | `traversal` | walks the tree, and asks the [`Game`] for the values of terminals and chance nodes |
//! | `update` | a decision in an iteration: regret matching, the regrets and the average strategy |
//! | `measure` | a decision under the average strategy, or a best response |
//! | `storage` | keeps regrets and average strategies, in 32 or 16 bits |
//! | `rows` | working memory: a *row* has a number for each hand |
//! | `run` | repeats iterations, and decides when to measure and when to stop |

mod measure;
mod rows;
mod run;
mod storage;
mod traversal;
mod update;

use crate::cpu::{Backend, LANES, Lanes};
use crate::tree::{MAX_SIZES, Tree};
pub(crate) use measure::LEAST_REACH;
pub(crate) use rows::{Row, Rows, with_spare};
pub use run::Update;
pub(crate) use run::{Run, Solve};
pub(crate) use storage::{Storage, payoff_scale};
pub(crate) use traversal::{Reach, Visit, traverse, values};
pub(crate) use update::Iteration;

/// Fold, call and the sizes.
const MAX_ACTIONS: usize = 2 + MAX_SIZES;

/// What CFR needs to know of a game, or of one board of it: the cards and the payoffs.
pub(crate) trait Game<const SEATS: usize>: Sync {
    fn tree(&self) -> &Tree;

    /// The number of hands that a seat may hold.
    fn hands(&self, seat: usize) -> usize;

    fn locks(&self) -> &[Locked];

    /// Whether the play from this decision on is a job for another thread.
    fn forks_at(&self, node: usize) -> bool;

    /// Whether nothing from this node on matters to the traverser, who has just acted. It is then a leaf.
    fn is_over_for(&self, _traverser: usize, _node: usize) -> bool {
        false
    }

    /// How many opponents' traversals pass this decision. They share an iteration's step of its average.
    fn opponents_at(&self, _node: usize) -> usize {
        1
    }

    /// Adds the counterfactual values of some terminals and chance nodes to their rows. They come in
    /// preorder, with at most [`LANES`] that are not folds. A fold comes in the same batch as the call
    /// that is its sibling, so that a game can value the two together.
    fn value_leaves(&self, pass: Pass, leaves: &[Visit<SEATS>], rows: &Rows);
}

/// Whose values a traversal finds, and how.
#[derive(Clone, Copy)]
pub(crate) struct Pass {
    pub traverser: usize,
    pub mode: Mode,
    pub backend: Backend,
}

#[derive(Clone, Copy)]
pub(crate) enum Mode {
    /// All play their current strategies. The traverser's regrets are updated, and so are the
    /// opponents' average strategies.
    Update(Iteration),
    /// All play their average strategies.
    Average,
    /// The traverser does best against the others' average strategies, except where locked.
    BestResponse,
}

/// Fixed strategies for some of the hands at one decision.
pub(crate) struct Locked {
    pub node: usize,
    /// The part of each hand's strategy that is not locked, which is usually 1 or 0.
    free: Vec<Lanes>,
    /// For each block of hands, each action's share, which is 0 for a free hand.
    shares: Vec<Lanes>,
}

impl Locked {
    /// Fixes the `shares` of a decision's hands, which are listed hand by hand. If a hand's add up to less than 1,
    /// the rest of its strategy is free.
    pub fn new(node: usize, actions: usize, shares: &[f32]) -> Self {
        let width = (shares.len() / actions).div_ceil(LANES);
        let mut lock = Self {
            node,
            free: vec![Lanes([1.0; LANES]); width],
            shares: vec![Lanes::ZERO; width * actions],
        };
        for (hand, shares) in shares.chunks(actions).enumerate() {
            // What rounding leaves of a whole strategy is not free.
            let (block, lane, free) =
                (hand / LANES, hand % LANES, 1.0 - shares.iter().sum::<f32>());
            lock.free[block].0[lane] = if free < 1e-4 { 0.0 } else { free };
            for (lanes, &share) in lock.shares[block * actions..].iter_mut().zip(shares) {
                lanes.0[lane] = share;
            }
        }
        lock
    }

    /// The memory of one.
    pub fn bytes(hands: usize, actions: usize) -> usize {
        size_of::<Self>() + hands.div_ceil(LANES) * (1 + actions) * size_of::<Lanes>()
    }

    /// That of this node, in a list that is in the order of the nodes.
    pub fn at(locks: &[Self], node: usize) -> Option<&Self> {
        locks.binary_search_by_key(&node, |lock| lock.node).ok().map(|at| &locks[at])
    }

    /// Replaces the strategies of the locked hands in one block.
    #[inline(always)]
    fn apply<F: crate::cpu::Floats>(&self, floats: F, block: usize, strategy: &mut [F::Vector]) {
        let fixed = &self.shares[block * strategy.len()..];
        for (share, &fixed) in strategy.iter_mut().zip(fixed) {
            *share = *share * floats.vector(self.free[block]) + floats.vector(fixed);
        }
    }
}

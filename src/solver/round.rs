//! Minimax for one betting round under any structure, as a dynamic program.
//!
//! The game tree is far too large to walk, but its lines merge: a player's prospects depend only on
//! the investment that they must match, and on which raises are still legal (the *level*). So we keep
//! one [`Node`] for each investment. It starts at level 0, where nobody may raise and the value is that
//! of ending the round. [`Round::climb`] then allows one more size of raise at a time, in place.
//!
//! For example, take an ante of 1 and a stack of 1. Say that ending the round is worth 0.2 to Alice
//! if nobody bets, and 0.4 if both are all in. If she bets, Bob picks the lower of calling (0.4) and
//! folding (1). If she checks, he picks the lower of checking (0.2) and betting (0.4, as she calls).
//! So she bets, and the round is worth 0.4.
//!
//! Values are Alice's winnings summed over all the run-outs, and so are whole numbers.

use std::array::from_fn;

use super::Player;
use super::betting::{Raises, RoundRules};

/// The value on one board, or on several side by side.
pub(super) trait Value: Copy + PartialEq {
    const LOWEST: Self;
    const HIGHEST: Self;
    fn all(value: i64) -> Self;
    fn higher(self, other: Self) -> Self;
    fn lower(self, other: Self) -> Self;
}

impl Value for i64 {
    const LOWEST: Self = i64::MIN;
    const HIGHEST: Self = i64::MAX;

    fn all(value: i64) -> Self {
        value
    }

    fn higher(self, other: Self) -> Self {
        self.max(other)
    }

    fn lower(self, other: Self) -> Self {
        self.min(other)
    }
}

pub(super) const LANES: usize = 8;
pub(super) type Lanes = [i32; LANES];

impl Value for Lanes {
    const LOWEST: Self = [i32::MIN; LANES];
    const HIGHEST: Self = [i32::MAX; LANES];

    #[inline(always)]
    fn all(value: i64) -> Self {
        debug_assert!(i32::try_from(value).is_ok(), "the limits keep a flop's values in 32 bits");
        [value as i32; LANES]
    }

    #[inline(always)]
    fn higher(self, other: Self) -> Self {
        from_fn(|lane| self[lane].max(other[lane]))
    }

    #[inline(always)]
    fn lower(self, other: Self) -> Self {
        from_fn(|lane| self[lane].min(other[lane]))
    }
}

/// What is known of one investment, at the current level.
#[derive(Clone, Copy)]
struct Node<V> {
    /// The value if the round ends with both players here.
    settled: V,
    /// The value of each player's best raise over it.
    alice_raises: V,
    bob_raises: V,
}

impl<V: Value> Node<V> {
    #[inline(always)]
    fn bob_stays(&self) -> V {
        self.settled.lower(self.bob_raises)
    }

    #[inline(always)]
    fn alice_calls(&self, bob_has_last_word: bool) -> V {
        if bob_has_last_word { self.bob_stays() } else { self.settled }
    }

    #[inline(always)]
    fn alice_stays(&self, bob_has_last_word: bool) -> V {
        self.alice_calls(bob_has_last_word).higher(self.alice_raises)
    }
}

pub(super) struct Round<V> {
    rules: RoundRules,
    /// The number of run-outs, which is the value of one sure chip.
    runouts: i64,
    level: usize,
    /// Whether no higher level would change a value.
    is_final: bool,
    nodes: Vec<Node<V>>,
}

impl<V: Value> Round<V> {
    pub fn new(rules: RoundRules, runouts: i64) -> Self {
        Self { rules, runouts, level: 0, is_final: false, nodes: Vec::new() }
    }

    /// Starts at level 0, given the value of ending the round at each investment from 0 to the stack.
    #[inline(always)]
    pub fn start(&mut self, settled: &[V]) {
        let unraised = |&settled| Node { settled, alice_raises: V::LOWEST, bob_raises: V::HIGHEST };
        (self.level, self.is_final) = (0, false);
        self.nodes.clear();
        self.nodes.extend(settled.iter().map(unraised));
    }

    /// Moves on to the level above, whose raises these are.
    #[inline(always)]
    pub fn climb(&mut self, raises: &Raises) {
        self.level += 1;
        if self.is_final {
            return;
        }
        let (rules, runouts, nodes) = (self.rules, self.runouts, self.nodes.as_mut_slice());
        let last_word = rules.bob_has_last_word();
        let answers = |to: &Node<V>| (to.bob_stays(), to.alice_stays(last_word));
        // The opponent answers a raise, or folds and loses what they have put in.
        let or_fold = |investment: usize, (bob, alice): (V, V)| {
            let total = (rules.ante + investment) as i64 * runouts;
            (bob.lower(V::all(total)), alice.higher(V::all(-total)))
        };
        if raises.capped {
            // Going up, the nodes still to come hold the level below.
            for investment in raises.over.clone() {
                let to = &nodes[(investment + raises.step).min(rules.stack)];
                (nodes[investment].alice_raises, nodes[investment].bob_raises) =
                    or_fold(investment, answers(to));
            }
            return;
        }
        // Going down, the nodes already passed hold this level.
        let mut best = (V::LOWEST, V::HIGHEST);
        for investment in raises.over.clone().rev() {
            let (bob, alice) = answers(&nodes[(investment + raises.step).min(rules.stack)]);
            best = if raises.or_more {
                (best.0.higher(bob), best.1.lower(alice))
            } else {
                (bob, alice)
            };
            let (by_alice, by_bob) = or_fold(investment, best);
            let here = &mut nodes[investment];
            here.alice_raises = here.alice_raises.higher(by_alice);
            here.bob_raises = here.bob_raises.lower(by_bob);
        }
        // The first level has every all-in, and often no other size can do better.
        self.is_final = self.level == 1 && rules.level(0, 0) > 1 && self.no_raise_gains();
    }

    /// Whether no raise of any size beats what its player already has, so that the higher levels can
    /// be pruned. As in alpha-beta, the opponent's best answer so far bounds what a raise is worth.
    #[inline(always)]
    fn no_raise_gains(&self) -> bool {
        let (mut for_alice, mut for_bob, mut is_unbeaten) = (V::LOWEST, V::HIGHEST, true);
        for (investment, node) in self.nodes.iter().enumerate().rev() {
            let total = (self.rules.ante + investment) as i64 * self.runouts;
            let (bob, alice) = (node.bob_stays(), node.alice_stays(true));
            is_unbeaten &= alice.higher(for_alice.lower(V::all(total))) == alice;
            is_unbeaten &= bob.lower(for_bob.higher(V::all(-total))) == bob;
            for_alice = for_alice.higher(bob);
            for_bob = for_bob.lower(node.alice_stays(self.rules.bob_has_last_word()));
        }
        is_unbeaten
    }

    pub fn climb_to(&mut self, level: usize) {
        while self.level < level {
            self.climb(&self.rules.raises(self.level + 1));
        }
    }

    /// The value of the round from its start, once the level is that of its start. To fold is
    /// never better than to check, as the player could still fold later.
    #[inline(always)]
    pub fn opening(&self, investment: usize) -> V {
        self.nodes[investment].alice_stays(true)
    }
}

/// The value of single actions, at the current level.
impl Round<i64> {
    pub fn settled(&self, investment: usize) -> i64 {
        self.nodes[investment].settled
    }

    /// Alice has checked or called, and Bob may still bet.
    pub fn passed_to_bob(&self, investment: usize) -> i64 {
        self.nodes[investment].bob_stays()
    }

    pub fn fold(&self, player: Player, investment: usize) -> i64 {
        let total = (self.rules.ante + investment) as i64 * self.runouts;
        if player == Player::Alice { -total } else { total }
    }

    /// A raise over the opponent's investment. The level must be that of the opponent's answer.
    pub fn raise(&self, player: Player, over: usize, to: usize) -> i64 {
        match player {
            Player::Alice => self.nodes[to].bob_stays().min(self.fold(Player::Bob, over)),
            Player::Bob => self.nodes[to]
                .alice_stays(self.rules.bob_has_last_word())
                .max(self.fold(Player::Alice, over)),
        }
    }
}

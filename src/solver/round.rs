//! The dynamic program for one betting round, under any structure.
//!
//! Values are Alice's winnings, in whole fractions of a chip. Given what each stake is worth once
//! the round is over, it finds the best raise over each stake, one level after another, in place.

use std::array::from_fn;

use super::Player;
use super::betting::{Raises, RoundRules};

/// The value on one board, or on several side by side.
pub(super) trait Value: Copy {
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

/// What is known of one stake, at the current level.
#[derive(Clone, Copy)]
struct Stake<V> {
    /// The value if the round ends with both players here.
    settled: V,
    /// The value of each player's best raise over it.
    alice_raises: V,
    bob_raises: V,
}

impl<V: Value> Stake<V> {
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
    /// The value of one chip.
    scale: i64,
    level: usize,
    stakes: Vec<Stake<V>>,
}

impl<V: Value> Round<V> {
    pub fn new(rules: RoundRules, scale: i64) -> Self {
        Self { rules, scale, level: 0, stakes: Vec::new() }
    }

    /// Starts at level 0, given the value of ending the round at each stake from 0 to the stack.
    #[inline(always)]
    pub fn start(&mut self, settled: &[V]) {
        let unraised =
            |&settled| Stake { settled, alice_raises: V::LOWEST, bob_raises: V::HIGHEST };
        self.level = 0;
        self.stakes.clear();
        self.stakes.extend(settled.iter().map(unraised));
    }

    /// Moves on to the level above, whose raises these are.
    #[inline(always)]
    pub fn climb(&mut self, raises: &Raises) {
        self.level += 1;
        let (rules, scale, stakes) = (self.rules, self.scale, self.stakes.as_mut_slice());
        let last_word = rules.bob_has_last_word();
        let answers = |to: &Stake<V>| (to.bob_stays(), to.alice_stays(last_word));
        // The opponent answers a raise, or folds and loses what they have put in.
        let or_fold = |stake: usize, (bob, alice): (V, V)| {
            let total = (rules.ante + stake) as i64 * scale;
            (bob.lower(V::all(total)), alice.higher(V::all(-total)))
        };
        if raises.capped {
            // Going up, the stakes still to come hold the level below.
            for stake in raises.over.clone() {
                let to = &stakes[(stake + raises.step).min(rules.stack)];
                (stakes[stake].alice_raises, stakes[stake].bob_raises) =
                    or_fold(stake, answers(to));
            }
            return;
        }
        // Going down, the stakes already passed hold this level.
        let mut best = (V::LOWEST, V::HIGHEST);
        for stake in raises.over.clone().rev() {
            let (bob, alice) = answers(&stakes[(stake + raises.step).min(rules.stack)]);
            best = if raises.or_more {
                (best.0.higher(bob), best.1.lower(alice))
            } else {
                (bob, alice)
            };
            let (by_alice, by_bob) = or_fold(stake, best);
            let here = &mut stakes[stake];
            here.alice_raises = here.alice_raises.higher(by_alice);
            here.bob_raises = here.bob_raises.lower(by_bob);
        }
    }

    pub fn climb_to(&mut self, level: usize) {
        while self.level < level {
            self.climb(&self.rules.raises(self.level + 1));
        }
    }

    /// The value of the round from its start, once the level is that of its start. To fold is
    /// never better than to check, as the player could still fold later.
    #[inline(always)]
    pub fn opening(&self, stake: usize) -> V {
        self.stakes[stake].alice_stays(true)
    }
}

/// The value of single actions, at the current level.
impl Round<i64> {
    pub fn settled(&self, stake: usize) -> i64 {
        self.stakes[stake].settled
    }

    /// Alice has checked or called, and Bob may still bet.
    pub fn passed_to_bob(&self, stake: usize) -> i64 {
        self.stakes[stake].bob_stays()
    }

    pub fn fold(&self, player: Player, stake: usize) -> i64 {
        let total = (self.rules.ante + stake) as i64 * self.scale;
        if player == Player::Alice { -total } else { total }
    }

    /// A raise over the opponent's stake. The level must be that of the opponent's answer.
    pub fn raise(&self, player: Player, over: usize, to: usize) -> i64 {
        match player {
            Player::Alice => self.stakes[to].bob_stays().min(self.fold(Player::Bob, over)),
            Player::Bob => self.stakes[to]
                .alice_stays(self.rules.bob_has_last_word())
                .max(self.fold(Player::Alice, over)),
        }
    }
}

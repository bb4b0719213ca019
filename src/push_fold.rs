//! The equilibrium of heads-up push or fold, from exact preflop equities.
//!
//! Both players start with `stack` big blinds, and post the ante and blinds of ½ and 1. The small
//! blind goes all in or folds, and the big blind calls or folds.
//!
//! ```
//! let equilibrium = riverrank::push_fold::solve(10.0, 0.0)?;
//! assert_eq!(format!("{:.4}", equilibrium.value), "-0.0454");
//! assert!(equilibrium.push.contains("7s6s".parse()?) && !equilibrium.call.contains("7s6s".parse()?));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! Suits are alike before the flop, so the 169 classes of hand lose nothing, if each pair of classes
//! is weighted by the ways that it can be dealt. The method is the CFR of [`postflop`](crate::postflop),
//! on a tree with two decisions.

use std::array::from_fn;
use std::ops::ControlFlow;
use std::sync::Mutex;

use crate::betting::{Action, Chips, Limit, Setup, Street, Table};
use crate::cfr::{self, Game, Iteration, Locked, Mode, Pass, Rows, Run, Solve, Storage, Visit};
use crate::cpu::{Backend, Floats, LANES, Lanes, with_floats};
use crate::equity::AllCombos;
use crate::error::{Error, ensure};
use crate::progress::{Progress, UNWATCHED};
use crate::range::{HandClass, Range};
use crate::tree::{Rake, Size, Tree, actions_with, settle};

const MAX_STACK: f64 = 1000.0;

/// In big blinds. It is far below what is promised, so that mixed hands have their true weights.
const TARGET: f64 = 1e-7;
const MAX_ITERATIONS: u32 = 2_000;

/// A weight this near to 0 or 1 is what is left of early play. The others are rounded to four
/// decimals, and the result is measured after that.
const NOISE: f64 = 0.002;

const CLASSES: usize = HandClass::COUNT;
const WIDTH: usize = CLASSES.div_ceil(LANES);

/// Heads-up, the small blind has the button.
const SMALL_BLIND: usize = 1;

/// The two strategies, in which a weight is how often a hand pushes or calls.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Equilibrium {
    /// Each player's big blinds before posting.
    pub stack: f64,
    /// Each player's ante, in big blinds.
    pub ante: f64,
    /// The small blind's mean gain, in big blinds.
    pub value: f64,
    /// The mean of what each player would gain by a best response. The true value is within twice
    /// this of `value`.
    pub exploitability: f64,
    /// The small blind's all-in hands.
    pub push: Range,
    /// The big blind's calling hands.
    pub call: Range,
}

impl Equilibrium {
    /// The pushing range and the calling one, each with its share of all hands.
    #[doc(hidden)]
    pub fn ranges(&self) -> [(&Range, f64); 2] {
        [&self.push, &self.call]
            .map(|range| (range, range.total_weight() / Range::COMBO_COUNT as f64))
    }
}

/// Solves the game to within 0.0001 big blinds.
pub fn solve(stack: f64, ante: f64) -> Result<Equilibrium, Error> {
    solve_with(stack, ante, UNWATCHED)
}

/// As [`solve`], with a callback that follows the equities, which are most of the work.
pub fn solve_with(stack: f64, ante: f64, progress: Progress<'_>) -> Result<Equilibrium, Error> {
    ensure!((0.0..f64::INFINITY).contains(&ante), Value "ante", "the ante is a number of big blinds from 0 up");
    ensure!((1.0 + ante..=MAX_STACK).contains(&stack), Value "stack", "the stack must cover the ante and the big blind, and be at most {MAX_STACK} big blinds");
    let mut game = PushFold::new(stack, ante, progress)?;
    Run::new(&game, TARGET, MAX_ITERATIONS).finish(&mut game, |_| ControlFlow::Continue(()));
    let [call, push] = [0, 1].map(|seat| game.round_strategy(seat));
    let rounded = |figure: f64| (figure * 1e7).round() / 1e7 + 0.0;
    let (value, exploitability) = (game.ev(SMALL_BLIND, Mode::Average), game.exploitability());
    Ok(Equilibrium { stack, ante, value: rounded(value), exploitability, push: push?, call: call? })
}

struct PushFold {
    tree: Tree,
    /// By terminal and by seat: the big blinds gained by losing, and by winning.
    payoffs: Vec<[[f64; 2]; 2]>,
    /// By the opposing class and the own one: the chance that they are dealt, and that times the own equity.
    matchups: Vec<[[Lanes; WIDTH]; 2]>,
    storage: Mutex<[Storage; 2]>,
    iterations: u32,
}

impl PushFold {
    fn new(stack: f64, ante: f64, progress: Progress<'_>) -> Result<Self, Error> {
        /// C(52, 2) × C(50, 2)
        const DEALS: f64 = 1326.0 * 1225.0;
        let chips = |amount| Chips::from_f64(amount).unwrap_or_default();
        let setup = Setup::new([chips(stack); 2], Limit::NoLimit { min_bet: 1.into() });
        let start = Table::new(&setup.blinds([0.5, 1.0].map(chips)).antes([chips(ante); 2]))?;
        let tree = Tree::new(start, Street::Preflop, vec![String::new(); 2], &|table, _| {
            let all_in = actions_with(table, &[Size::AllIn], 0.0).pop();
            [Action::Fold].into_iter().chain(all_in).collect()
        })?;
        let mut payoffs = vec![Default::default(); tree.nodes.len()];
        tree.replay(|node, _, table| {
            let gain = |seat: usize, wins| {
                settle(table, &table.pots(), &Rake::default(), |it| ((it == seat) == wins).into())
                    [seat]
                    - stack
            };
            payoffs[node] = [0, 1].map(|seat| [gain(seat, false), gain(seat, true)]);
        });
        let classes = AllCombos::new().progress(progress).class_matrix()?;
        let matchups = HandClass::all().map(|other| {
            let mut rows = [[Lanes::ZERO; WIDTH]; 2];
            for (at, own) in HandClass::all().enumerate() {
                let chance = f64::from(classes.matchups(own, other)) / DEALS;
                let equity = classes.equity(own, other).unwrap_or_default();
                for (row, number) in rows.iter_mut().zip([chance, chance * equity]) {
                    row[at / LANES].0[at % LANES] = number as f32;
                }
            }
            rows
        });
        let storage = [(); 2].map(|()| Storage::new(std::slice::from_ref(&(0..3)), CLASSES, false));
        Ok(Self {
            tree,
            payoffs,
            matchups: matchups.collect(),
            storage: storage.into(),
            iterations: 0,
        })
    }

    fn ev(&self, traverser: usize, mode: Mode) -> f64 {
        let (pass, reach) = (
            Pass { traverser, mode, backend: Backend::detect() },
            [(); 2].map(|()| vec![1.0; CLASSES]),
        );
        let values = cfr::values(self, &mut self.storage.lock().unwrap(), pass, 0..1, &reach);
        values[0][..CLASSES].iter().copied().map(f64::from).sum()
    }

    /// Rounds a seat's strategy, and gives the range that it plays.
    fn round_strategy(&self, seat: usize) -> Result<Range, Error> {
        // A big blind that is all in from posting has no decision.
        let has_decision =
            self.tree.nodes.iter().any(|node| node.rows().is_some_and(|it| it.0 == seat));
        let storage = &mut self.storage.lock().unwrap()[seat];
        let rounded = |strategy: Vec<f64>| match strategy[1] {
            share if share > 1.0 - NOISE || !has_decision => 1.0,
            share if share < NOISE => 0.0,
            share => (share * 1e4).round() / 1e4,
        };
        let shares: Vec<f64> = storage.strategy(&(0..3), None).into_iter().map(rounded).collect();
        storage.set_strategy(&(0..3), |class, action| {
            [1.0 - shares[class], shares[class]][action] as f32
        });
        let weighted = |(class, share): (HandClass, f64)| class.combos().map(move |it| (it, share));
        Ok(Range::from_combos(HandClass::all().zip(shares).flat_map(weighted))?)
    }
}

impl Game<2> for PushFold {
    fn tree(&self) -> &Tree {
        &self.tree
    }

    fn hands(&self, _: usize) -> usize {
        CLASSES
    }

    fn locks(&self) -> &[Locked] {
        &[]
    }

    fn forks_at(&self, _: usize) -> bool {
        false
    }

    fn value_leaves(&self, pass: Pass, leaves: &[Visit<2>], rows: &Rows) {
        for leaf in leaves {
            let reach = Rows::numbers(rows.blocks(leaf.reach[1 - pass.traverser].played, WIDTH));
            let [lose, win] = self.payoffs[leaf.node][pass.traverser].map(|it| it as f32);
            let [so_far, out] = rows.sum(leaf.values, WIDTH);
            with_floats!(pass.backend, |floats| {
                let mut values: [_; WIDTH] = from_fn(|block| floats.load(&so_far[block]));
                for ([chances, equities], reach) in self.matchups.iter().zip(&reach) {
                    let (lose, gain) = (floats.all(reach * lose), floats.all(reach * (win - lose)));
                    for block in 0..WIDTH {
                        let won = floats.vector(equities[block]) * gain;
                        values[block] =
                            values[block] + (floats.vector(chances[block]) * lose + won);
                    }
                }
                for block in 0..WIDTH {
                    floats.store(&out[block], values[block]);
                }
            });
        }
    }
}

impl Solve for PushFold {
    fn iterations(&self) -> u32 {
        self.iterations
    }

    fn iterate(&mut self) {
        for seat in [SMALL_BLIND, 1 - SMALL_BLIND] {
            self.ev(seat, Mode::Update(Iteration::after(self.iterations)));
        }
        self.iterations += 1;
    }

    fn exploitability(&self) -> f64 {
        let gain =
            |seat| (self.ev(seat, Mode::BestResponse) - self.ev(seat, Mode::Average)).max(0.0);
        (gain(0) + gain(1)) / 2.0
    }
}

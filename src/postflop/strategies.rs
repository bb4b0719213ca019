//! The regrets and average strategies on a board, and on all that follow it.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};

use rayon::prelude::*;

use super::runout::Runout;
use crate::cfr::Storage;
use crate::error::{Error, ErrorKind};
use crate::tree::{SHRINK, Tree};

/// The largest allocation, which is 2 GB on a 32-bit target.
const MAX_MEMORY: u64 = isize::MAX as u64;

/// It has the shape of its [`Runout`].
#[derive(Default)]
pub(super) struct Strategies {
    /// Each player's. Traversals share the tree among threads, but only one works on a board.
    storage: Mutex<[Storage; 2]>,
    pub next: Vec<Strategies>,
    /// On a turn, what stands for its rivers in a saved file.
    river_values: Mutex<RiverValues>,
}

/// The counterfactual values of dealing the river: by chance node, by player, and by whether that player
/// makes a best response.
pub(super) type RiverValues = BTreeMap<(usize, usize, bool), Vec<f32>>;

/// What is stored for the play from some node on.
pub(super) struct Layout {
    /// By street and by player, the rows of each decision.
    pub decisions: Vec<[Vec<Range<usize>>; 2]>,
    /// Whether rivers, which are nearly all of it, are kept in 16 bits.
    pub is_16_bit: bool,
    pub lacks_rivers: bool,
}

impl Layout {
    pub fn new(tree: &Tree, node: usize, is_16_bit: bool) -> Self {
        let mut decisions = Vec::new();
        for street in tree.decisions(node) {
            let mut by_player = [Vec::new(), Vec::new()];
            street
                .iter()
                .filter_map(|it| it.rows())
                .for_each(|(seat, rows)| by_player[seat].push(rows));
            decisions.push(by_player);
        }
        Self { decisions, is_16_bit, lacks_rivers: false }
    }

    /// For a layout that starts on a flop.
    pub fn leave_out_rivers(&mut self) {
        (self.decisions[2], self.lacks_rivers) = (Default::default(), true);
    }

    fn is_16_bit_on(&self, runout: &Runout) -> bool {
        self.is_16_bit && runout.next.is_empty()
    }

    /// The memory of the strategies from this board on.
    pub fn bytes(&self, runout: &Runout) -> u64 {
        let rows = |of: &[Range<usize>]| of.iter().map(Range::len).sum();
        let rows: Vec<[usize; 2]> =
            self.decisions.iter().map(|it| [rows(&it[0]), rows(&it[1])]).collect();
        let on_board = |(dealt, runout): (usize, &Runout)| {
            let of = |seat: usize| {
                Storage::bytes(
                    rows[dealt][seat],
                    runout.hands[seat].len(),
                    self.is_16_bit_on(runout),
                )
            };
            size_of::<Strategies>() as u64 + of(0) + of(1)
        };
        runout.all().into_iter().map(on_board).sum()
    }

    /// New strategies from this board on. They are a copy of `old`, or else have every action equally likely.
    pub fn allocate(&self, runout: &Runout, old: Option<&Strategies>) -> Strategies {
        self.allocate_after(0, runout, old)
    }

    fn allocate_after(
        &self,
        dealt: usize,
        runout: &Runout,
        old: Option<&Strategies>,
    ) -> Strategies {
        let storage = [0, 1].map(|seat| {
            let (decisions, is_16_bit) = (&self.decisions[dealt][seat], self.is_16_bit_on(runout));
            match old {
                Some(old) => old.storage()[seat].copy(decisions, is_16_bit),
                None => Storage::new(decisions, runout.hands[seat].len(), is_16_bit),
            }
        });
        let next = |(at, next)| {
            self.allocate_after(dealt + 1, next, old.map(|old: &Strategies| &old.next[at]))
        };
        Strategies {
            storage: storage.into(),
            river_values: Mutex::default(),
            next: runout.next.par_iter().enumerate().map(next).collect(),
        }
    }
}

/// An error unless `needed` bytes are `allowed`, and the system will give the `new` ones among them.
pub(crate) fn check_memory(needed: u64, new: u64, allowed: u64) -> Result<(), Error> {
    let megabytes = needed.div_ceil(1_000_000);
    let refusal = |why: String| {
        let message = format!(
            "this needs {megabytes} MB, {why}: {SHRINK}, narrower ranges or a later street"
        );
        Err(Error::new(ErrorKind::Memory(needed), message).on("memory"))
    };
    if needed > allowed.min(MAX_MEMORY) {
        return refusal(format!(
            "and {} MB is allowed (--memory)",
            allowed.min(MAX_MEMORY) / 1_000_000
        ));
    }
    // A failed allocation aborts, so ask first. The compiler would drop an unused request.
    let mut trial = Vec::<u8>::new();
    match trial.try_reserve_exact(new as usize) {
        Ok(()) => {
            std::hint::black_box(trial);
            Ok(())
        }
        Err(_) => refusal("which the system refused".into()),
    }
}

impl Strategies {
    pub fn storage(&self) -> MutexGuard<'_, [Storage; 2]> {
        self.storage.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn river_values(&self) -> MutexGuard<'_, RiverValues> {
        self.river_values.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// These and all that follow, depth first, each with the number of cards dealt to reach it.
    pub fn all(&self) -> Vec<(usize, &Self)> {
        let later = self.next.iter().flat_map(Self::all).map(|(dealt, next)| (dealt + 1, next));
        [(0, self)].into_iter().chain(later).collect()
    }
}

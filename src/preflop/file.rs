//! Saves and loads a solution. `docs/preflop.md` specifies the format.

use std::cell::{Cell, RefCell};
use std::io::{self, BufWriter, Read, Write};

use super::classes::CLASSES;
use super::flop_model::FlopModel;
use super::model::Model;
use super::solver::{Measured, PARTS};
use super::{Action, SMALL_BLIND, Solution, Spot};
use crate::betting::Street;
use crate::error::Error;
use crate::progress::UNWATCHED;
use crate::saved::{Fields, Input, PREFLOP, bad_header, tournament_fields};
use crate::text::joined;
use crate::tree::{MAX_SIZES, Tree};

impl Solution {
    /// Writes the spot, its tree and the strategies, for [`load`](Self::load).
    pub fn save(&self, out: impl Write) -> io::Result<()> {
        let (spot, tree, mut tables) = (self.spot(), &self.model.tree, Vec::new());
        let mut lines = spot.as_fields();
        lines.push(format!("iterations {}", self.iterations));
        for node in preorder(tree) {
            let actions = tree.actions(node);
            for parts in self.strategies[node].chunks(actions.len()) {
                tables.extend(parts[1..].iter().flat_map(|parts| parts.to_le_bytes()));
            }
            lines.push(format!("actions {}", joined(actions, ",")));
        }
        let mut out = BufWriter::new(out);
        PREFLOP.write_header(&mut out, &(lines.join("\n") + "\n"))?;
        out.write_all(&tables)?;
        out.write_all(&crc32fast::hash(&tables).to_le_bytes())?;
        out.flush()
    }

    /// Reads what [`save`](Self::save) wrote, and measures its EVs and gains again.
    pub fn load(input: impl Read) -> Result<Self, Error> {
        let mut input = Input::new(input);
        let (_, header) = input.header(PREFLOP)?;
        let (fields, mut are_valid) = (Fields(&header), true);
        let spot = Spot::from_fields(&fields)?;
        let tree = read_tree(&spot, fields.all("actions")?)?;
        let mut strategies = vec![Vec::new(); tree.nodes.len()];
        for node in preorder(&tree) {
            strategies[node] = vec![0; CLASSES * tree.nodes[node].children.len()];
            for parts in strategies[node].chunks_mut(tree.nodes[node].children.len()) {
                let mut left = Some(PARTS);
                for parts in &mut parts[1..] {
                    *parts = u16::from_le_bytes(input.bytes()?);
                    left = left.and_then(|left| left.checked_sub(*parts));
                }
                (parts[0], are_valid) = (left.unwrap_or_default(), are_valid && left.is_some());
            }
        }
        input.finish(are_valid)?;
        let model = Model::new(FlopModel::fitted(UNWATCHED)?, &spot, tree)?;
        let measured = Measured::new(&model, strategies);
        Ok(Self::new(model, measured, fields.one("iterations")?))
    }
}

/// The decisions, in the order in which a tree is built.
fn preorder(tree: &Tree) -> Vec<usize> {
    let (mut decisions, mut pending) = (Vec::new(), vec![0]);
    while let Some(node) = pending.pop() {
        decisions.extend(tree.nodes[node].rows().map(|_| node));
        pending.extend(tree.nodes[node].children.clone().rev());
    }
    decisions
}

/// The tree that was saved, whatever this release's defaults would make of the spot.
fn read_tree(spot: &Spot, lists: Vec<String>) -> Result<Tree, Error> {
    let (lists, is_valid) = (RefCell::new(lists.into_iter()), Cell::new(true));
    let mut tree = Tree::new(spot.seating().table()?, Street::Preflop, spot.names(), &|_, _| {
        let list = lists.borrow_mut().next().unwrap_or_default();
        let actions: Option<Vec<Action>> = list.split(',').map(|it| it.parse().ok()).collect();
        actions.filter(|it| it.len() <= MAX_SIZES).unwrap_or_else(|| {
            is_valid.set(false);
            vec![Action::Fold]
        })
    })?;
    tree.is_push_or_fold = spot.is_all_in_only;
    if is_valid.get() && lists.borrow().len() == 0 { Ok(tree) } else { Err(bad_header()) }
}

impl Spot {
    fn as_fields(&self) -> Vec<String> {
        let Self { ante, big_blind_ante, straddle, rake, limps, is_all_in_only, target, .. } = self;
        let mut lines: Vec<_> = self.stacks.iter().map(|stack| format!("stack {stack}")).collect();
        lines.push(format!(
            "ante {ante}\nbig-blind-ante {big_blind_ante}\nstraddle {straddle}\nrake {rake}"
        ));
        lines.extend(
            (self.small_blind != SMALL_BLIND).then(|| format!("small-blind {}", self.small_blind)),
        );
        lines.extend(self.rake_cap.map(|cap| format!("rake-cap {cap}")));
        lines.extend(self.tournament.iter().flat_map(tournament_fields));
        for (name, lists) in self.size_lists() {
            lines.extend(lists.iter().map(|list| format!("{} {list}", name.replace('_', "-"))));
        }
        lines.push(format!("limps {limps}\nall-in-only {is_all_in_only}\ntarget {target}"));
        lines.extend(self.locks.iter().map(|lock| format!("lock {lock}")));
        lines
    }

    fn from_fields(fields: &Fields<'_>) -> Result<Self, Error> {
        let spot = Self {
            stacks: fields.all("stack")?,
            small_blind: fields.all("small-blind")?.pop().unwrap_or(SMALL_BLIND),
            ante: fields.one("ante")?,
            big_blind_ante: fields.one("big-blind-ante")?,
            straddle: fields.one("straddle")?,
            rake: fields.one("rake")?,
            rake_cap: fields.all("rake-cap")?.pop(),
            tournament: fields.tournament()?,
            opens: fields.all("open")?,
            three_bets: fields.all("three-bet")?,
            four_bets: fields.all("four-bet")?,
            limps: fields.one("limps")?,
            is_all_in_only: fields.one("all-in-only")?,
            locks: fields.all("lock")?,
            target: fields.one("target")?,
        };
        spot.seating().table()?;
        spot.check().map(|()| spot)
    }
}

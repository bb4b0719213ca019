//! The game tree of a hand, for two to nine seats: the betting engine's legal actions, cut down to
//! lists of sizes.
//!
//! The betting is the same whatever cards come, so a chance node has one child, which stands for
//! every card. With one size and no raises, a turn starts like this:
//!
//! ```text
//! OOP ┬ check ─ IP ┬ check ─ chance ─ OOP …
//!     │            └ bet 50 ─ OOP ┬ fold
//!     │                           └ call ─ chance ─ OOP …
//!     └ bet 50 ─ IP ┬ fold
//!                   └ call ─ chance ─ OOP …
//! ```

mod covered;
mod line;
mod lock;
mod path;
mod payoff;
mod seats;
mod sizes;

use std::ops::Range;

use crate::betting::{Action, Next, Step, Street, Table};
use crate::error::{Error, ensure};
pub(crate) use covered::Covered;
pub use line::Line;
pub(crate) use line::items;
pub use lock::Lock;
pub(crate) use lock::{Hands, Play};
pub(crate) use path::Path;
pub(crate) use payoff::{Knockout, Payoff, Rake, settle};
pub(crate) use seats::{find_seat, seat_name, seat_names};
pub(crate) use sizes::{MAX_SIZES, Scope, Size, actions_with, pot_after_call, pot_share};
pub use sizes::{Player, Sizes};

const MAX_NODES: usize = 1_000_000;
const MAX_RAISES: u32 = 100;

/// A smaller subtree would leave much of its last vector of terminals empty.
const FORK_NODES: usize = 200;

/// Advice for a tree that is too large.
pub(crate) const SHRINK: &str = "use fewer or larger sizes (--bets and --raises), a cap on raises \
                                 (--max-raises) or an all-in threshold (--all-in-threshold)";

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    /// `first_row` is where its rows start in the seat's storage for this street.
    Decision {
        seat: usize,
        first_row: usize,
    },
    /// A card comes.
    Chance,
    /// The terminals: all but one have folded, or the last street's betting is over.
    Fold,
    Showdown,
}

#[derive(Clone, Debug)]
pub(crate) struct Node {
    pub kind: Kind,
    /// The action that leads here. At the start of a street it is a check.
    pub action: Action,
    pub children: Range<usize>,
}

impl Node {
    /// For a decision, its seat and its rows: a regret for each action, and the average strategy,
    /// which takes one less since it adds up to 1.
    #[inline]
    pub fn rows(&self) -> Option<(usize, Range<usize>)> {
        let Kind::Decision { seat, first_row } = self.kind else { return None };
        Some((seat, first_row..first_row + 2 * self.children.len() - 1))
    }
}

pub(crate) struct Tree {
    /// The root is first.
    pub nodes: Vec<Node>,
    pub start: Table,
    /// What messages call each seat.
    pub names: Vec<String>,
    /// Whether each decision is between a fold and an all-in.
    pub is_push_or_fold: bool,
}

impl Tree {
    /// All play from `start` to the end of the `last` street. `actions` gives those of the player to
    /// act, from the table and the steps so far.
    pub fn new(
        start: Table,
        last: Street,
        names: Vec<String>,
        actions: &dyn Fn(&Table, &[Step]) -> Vec<Action>,
    ) -> Result<Self, Error> {
        let root = Node { kind: Kind::Showdown, action: Action::Check, children: 0..0 };
        let rows = Street::ALL.map(|_| vec![0; names.len()]);
        let mut builder = Builder { nodes: vec![root], last, actions, steps: Vec::new(), rows };
        builder.expand(0, &start)?;
        Ok(Self { nodes: builder.nodes, start, names, is_push_or_fold: false })
    }

    pub fn actions(&self, node: usize) -> Vec<Action> {
        self.nodes[self.nodes[node].children.clone()].iter().map(|child| child.action).collect()
    }

    /// Whether this is a chance node, and the players are not all in.
    pub fn has_betting_after(&self, node: usize) -> bool {
        let node = &self.nodes[node];
        node.kind == Kind::Chance && self.nodes[node.children.start].rows().is_some()
    }

    /// The decisions from `node` on, in preorder, in a list for each street.
    pub fn decisions(&self, node: usize) -> Vec<Vec<&Node>> {
        let (mut streets, mut pending) = (Vec::<Vec<_>>::new(), vec![(node, 0)]);
        while let Some((node, dealt)) = pending.pop() {
            let node = &self.nodes[node];
            streets.resize(streets.len().max(dealt + 1), Vec::new());
            streets[dealt].extend(node.rows().map(|_| node));
            let dealt = dealt + usize::from(node.kind == Kind::Chance);
            pending.extend(node.children.clone().rev().map(|child| (child, dealt)));
        }
        streets
    }

    /// The line to a node, with `*` for each card.
    pub fn line_to(&self, node: usize) -> Line {
        let Some(parent) = self.nodes[..node].iter().position(|it| it.children.contains(&node))
        else {
            return Line::default();
        };
        match self.nodes[parent].kind {
            Kind::Chance => self.line_to(parent).then_any_card(),
            _ => self.line_to(parent).then(self.nodes[node].action),
        }
    }

    /// The first of a seat's rows from `node` on, on its street.
    pub fn first_row(&self, node: usize, seat: usize) -> Option<usize> {
        let (actor, rows) = self.nodes[node].rows()?;
        let later = || self.nodes[node].children.clone().find_map(|it| self.first_row(it, seat));
        if actor == seat { Some(rows.start) } else { later() }
    }

    /// Subtrees that share most of the work among threads: the largest with at most a quarter of the
    /// nodes, less those that are too small to be worth it.
    pub fn forks(&self) -> Vec<usize> {
        let mut sizes = vec![1; self.nodes.len()];
        for (at, node) in self.nodes.iter().enumerate().rev() {
            sizes[at] += sizes[node.children.clone()].iter().sum::<usize>();
        }
        let large = (0..sizes.len()).filter(|&node| sizes[node] > sizes[0] / 4);
        let children = large.flat_map(|node| self.nodes[node].children.clone());
        let least = FORK_NODES.max(sizes[0] / 32);
        let is_fork = |&node: &usize| (least..=sizes[0] / 4).contains(&sizes[node]);
        children.filter(is_fork).filter(|&node| self.nodes[node].rows().is_some()).collect()
    }

    /// Calls `visit` with each node, its parent and its table, parents first. The root is its own parent.
    pub fn replay(&self, mut visit: impl FnMut(usize, usize, &Table)) {
        let mut pending = vec![(0, 0, self.start.clone())];
        while let Some((node, parent, table)) = pending.pop() {
            visit(node, parent, &table);
            let children = self.nodes[node].children.clone();
            pending.extend(children.map(|child| (child, node, self.after(&table, child))));
        }
    }

    /// The table at `child`, from that at its parent.
    pub fn after(&self, table: &Table, child: usize) -> Table {
        let mut after = table.clone();
        after.apply(step(table, self.nodes[child].action)).expect("the tree was played once");
        after
    }
}

fn step(table: &Table, action: Action) -> Step {
    match table.awaits() {
        Next::Act(seat) => Step::Act(seat, action),
        Next::Deal(street) => Step::Deal(street),
        Next::End => unreachable!("a terminal has no children"),
    }
}

struct Builder<'a> {
    nodes: Vec<Node>,
    last: Street,
    actions: &'a dyn Fn(&Table, &[Step]) -> Vec<Action>,
    /// Those that lead to the node being expanded.
    steps: Vec<Step>,
    /// The rows so far, by street and seat.
    rows: [Vec<usize>; Street::ALL.len()],
}

impl Builder<'_> {
    fn expand(&mut self, node: usize, table: &Table) -> Result<(), Error> {
        let (street, first_child) = (table.street() as usize, self.nodes.len());
        ensure!(first_child <= MAX_NODES, Value "bets", "the betting has over {MAX_NODES} nodes, not counting cards: {SHRINK}");
        ensure!(table.raises() <= 1 + MAX_RAISES, Value "raises", "a street would have over {MAX_RAISES} raises: {SHRINK}");
        let (kind, actions) = match table.awaits() {
            Next::Act(seat) => {
                let kind = Kind::Decision { seat, first_row: self.rows[street][seat] };
                (kind, (self.actions)(table, &self.steps))
            }
            Next::Deal(next) if next <= self.last => (Kind::Chance, vec![Action::Check]),
            _ if table.in_hand().count() == 1 => (Kind::Fold, Vec::new()),
            _ => (Kind::Showdown, Vec::new()),
        };
        self.nodes[node].kind = kind;
        self.nodes[node].children = first_child..first_child + actions.len();
        if let Some((seat, rows)) = self.nodes[node].rows() {
            self.rows[street][seat] = rows.end;
        }
        self.nodes.extend(actions.iter().map(|&action| Node { kind, action, children: 0..0 }));
        for (child, action) in (first_child..).zip(actions) {
            let (mut after, step) = (table.clone(), step(table, action));
            after.apply(step)?;
            self.steps.push(step);
            self.expand(child, &after)?;
            self.steps.pop();
        }
        Ok(())
    }
}

//! Finds the decisions that a lock covers.

use super::line::Step;
use super::lock::{Place, Play};
use super::{Kind, Line, Lock, Path, Player, Tree};
use crate::CardSet;
use crate::betting::Street;
use crate::error::{Error, ensure, error};

/// A decision that a lock covers.
pub(crate) struct Covered {
    pub node: usize,
    pub seat: usize,
    pub street: Street,
    /// What the lock gives each action. Those that a shift names have a share above 0.
    pub shares: Vec<f32>,
}

impl Tree {
    /// Those of a lock's decisions at which its play is legal. It is an error if there are none.
    pub fn covered(&self, lock: &Lock, deck: CardSet) -> Result<Vec<Covered>, Error> {
        let mut covered = Vec::new();
        let mut add = |path: &Path, line: &Line| {
            let (seat, shares) = (self.seat_at(path, line)?, self.shares(lock, path, line)?);
            covered.push(Covered { node: path.node, seat, street: path.table.street(), shares });
            Ok::<_, Error>(())
        };
        let refusal = match &lock.place {
            Place::After(line) => {
                let paths = self.follow_all(line, deck)?;
                paths.iter().map(|path| add(path, line)).fold(Ok(()), Result::and)
            }
            Place::Throughout(scope) => {
                let mut pending = vec![self.root()];
                while let Some(path) = pending.pop() {
                    let seat = self.nodes[path.node].rows().map(|it| Player::ALL[it.0]);
                    if seat.is_some_and(|it| scope.has(path.table.street(), it)) {
                        add(&path, &Line::default()).ok();
                    }
                    pending.extend(
                        self.nodes[path.node].children.clone().map(|it| self.then(&path, it)),
                    );
                }
                Err(error!(Action, "\"{scope}\" has no decision at which that play is legal"))
            }
        };
        if covered.is_empty() { refusal.map(|()| covered) } else { Ok(covered) }
    }

    /// Follows a line in which `*` is any card, and a bare bet or raise is any size.
    fn follow_all(&self, line: &Line, deck: CardSet) -> Result<Vec<Path>, Error> {
        line.check_cards(deck)?;
        let mut paths = vec![self.root()];
        for (done, &step) in line.0.iter().enumerate() {
            let onwards = |path: &Path| {
                self.children(path, step)
                    .into_iter()
                    .map(|it| self.then(path, it))
                    .collect::<Vec<_>>()
            };
            let next: Vec<Path> = paths.iter().flat_map(onwards).collect();
            ensure!(!next.is_empty(), Action, "{}", self.illegal(&paths[0], step, line, done));
            paths = next;
        }
        Ok(paths)
    }

    /// The share that a lock gives each action of the decision at the end of a `path`, which is along `line`.
    pub fn shares(&self, lock: &Lock, path: &Path, line: &Line) -> Result<Vec<f32>, Error> {
        let children = &self.nodes[path.node].children;
        let mix = match lock.play {
            Play::Mix(ref mix) => &mix[..],
            Play::Shift(step, _) => &[(step, 1.0)],
        };
        let mut shares = vec![0.0; children.len()];
        let sum: f64 = mix.iter().map(|(_, percentage)| percentage).sum();
        for &(step, percentage) in mix {
            let named = self.children(path, step);
            ensure!(!named.is_empty(), Action, "{}", self.illegal(path, step, line, line.0.len()));
            for child in &named {
                shares[child - children.start] += (percentage / sum) as f32 / named.len() as f32;
            }
        }
        Ok(shares)
    }

    /// The nodes that a step of a lock leads to.
    fn children(&self, path: &Path, step: Step) -> Vec<usize> {
        let node = &self.nodes[path.node];
        match step {
            Step::AnyCard if node.kind == Kind::Chance => node.children.clone().collect(),
            Step::Sized(name, None) if path.table.street() > Street::Preflop => {
                node.children.clone().filter(|&it| self.nodes[it].action.name() == name).collect()
            }
            _ => self.child(path, step).into_iter().collect(),
        }
    }
}

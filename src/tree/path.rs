//! Follows a line through a tree.

use super::line::Step;
use super::{Kind, Line, Size, Tree, find_seat, pot_share};
use crate::CardSet;
use crate::betting::{Action, Street, Table};
use crate::error::{Error, ensure, error};
use crate::text::joined;

/// Where a line leads.
#[derive(Clone)]
pub(crate) struct Path {
    /// The nodes on the way, from the root to the end.
    pub nodes: Vec<usize>,
    /// The last of them, and its table.
    pub node: usize,
    pub table: Table,
}

impl Tree {
    /// Follows a line, whose cards must come from `deck`.
    pub fn follow(&self, line: &Line, deck: CardSet) -> Result<Path, Error> {
        line.check_cards(deck)?;
        let mut path = self.root();
        for (done, &step) in line.0.iter().enumerate() {
            ensure!(
                step != Step::AnyCard,
                Action,
                "* is only for a lock: name a card, or end the line before it to see every card"
            );
            let take = |path: &mut Path, step| {
                let child = self.child(path, step);
                self.go(path, child.ok_or_else(|| self.illegal(path, step, line, done))?);
                Ok::<_, Error>(())
            };
            let never = |name| {
                error!(
                    Action,
                    "{step} is not legal {}: the hand is over before {name} has a turn",
                    line.place(done)
                )
            };
            let is_preflop = self.start.street() == Street::Preflop;
            match step {
                Step::Seat(name) if is_preflop => {
                    self.fold_to(&mut path, &[find_seat(&self.names, name)?]).ok_or(never(name))?;
                }
                Step::Versus(names) if is_preflop => {
                    let seats =
                        [find_seat(&self.names, names[0])?, find_seat(&self.names, names[1])?];
                    let first = self.fold_to(&mut path, &seats).ok_or(never(names[0]))?;
                    take(&mut path, Step::Sized("raise", None))?;
                    self.fold_to(&mut path, &[seats[1 - first]]).ok_or(never(names[1 - first]))?;
                }
                _ => take(&mut path, step)?,
            }
        }
        Ok(path)
    }

    /// The path that has taken no step.
    pub fn root(&self) -> Path {
        Path { nodes: vec![0], node: 0, table: self.start.clone() }
    }

    /// A path, and then a child of its last node.
    pub fn then(&self, path: &Path, child: usize) -> Path {
        let nodes = [&path.nodes[..], &[child]].concat();
        Path { nodes, node: child, table: self.after(&path.table, child) }
    }

    /// Goes on to a child of the path's last node.
    pub fn go(&self, path: &mut Path, child: usize) {
        (path.node, path.table) = (child, self.after(&path.table, child));
        path.nodes.push(child);
    }

    /// Folds until one of the `seats` is to act, and gives its place among them.
    fn fold_to(&self, path: &mut Path, seats: &[usize]) -> Option<usize> {
        loop {
            let (to_act, _) = self.nodes[path.node].rows()?;
            if let Some(place) = seats.iter().position(|&seat| seat == to_act) {
                return Some(place);
            }
            self.go(path, self.child(path, Step::Act(Action::Fold))?);
        }
    }

    /// As [`follow`](Self::follow), for a line that must end at a decision. It gives the seat too.
    pub fn decision(&self, line: &Line, deck: CardSet) -> Result<(Path, usize), Error> {
        let path = self.follow(line, deck)?;
        self.seat_at(&path, line).map(|seat| (path, seat))
    }

    /// Who acts at the end of a path, which is along `line`.
    pub fn seat_at(&self, path: &Path, line: &Line) -> Result<usize, Error> {
        let nobody = || error!(Action, "nobody acts {}: {}", line.end(), self.what_follows(path));
        Ok(self.nodes[path.node].rows().ok_or_else(nobody)?.0)
    }

    /// The node that a step leads to, if it is legal.
    pub(super) fn child(&self, Path { node, table, nodes }: &Path, step: Step) -> Option<usize> {
        let Kind::Decision { seat, .. } = self.nodes[*node].kind else {
            return self.nodes[*node].children.clone().find(|_| matches!(step, Step::Deal(_)));
        };
        let children = self.nodes[*node].children.clone();
        let find = |test: &dyn Fn(Action) -> bool| {
            children.clone().find(|&child| test(self.nodes[child].action))
        };
        let (bet, stack) = table.bet_and_stack(seat);
        let faces_raise =
            nodes.iter().any(|&it| ![Action::Fold, Action::Check].contains(&self.nodes[it].action));
        match step {
            // Whatever the engine calls the one way to go on, players call it a push or a call.
            Step::AllIn(None) if self.is_push_or_fold => children.clone().last(),
            Step::Act(Action::Call) if self.is_push_or_fold && faces_raise => {
                children.clone().last()
            }
            Step::Act(Action::CheckOrCall) => {
                find(&|it| matches!(it, Action::Check | Action::Call))
            }
            Step::Act(wanted) => find(&|it| it == wanted),
            Step::AllIn(total) => {
                let all = bet + stack?;
                let is_call = total.is_none() && all <= table.current_bet();
                let raise =
                    find(&|it| it.amount() == Some(all) && total.is_none_or(|to| to == all));
                raise.or(find(&|it| is_call && it == Action::Call))
            }
            Step::Sized(name, Some(percent)) => {
                // A size is found by the list's percentage, or else by the label's.
                let to = Size::Percent(percent).total(table);
                let is_near = |it| {
                    pot_share(table, it)
                        .is_some_and(|share| (100.0 * share - percent.to_f64()).abs() <= 0.5)
                };
                find(&|it| it.name() == name && it.amount() == Some(to))
                    .or_else(|| find(&|it| it.name() == name && is_near(it)))
            }
            Step::Sized(name, None) => {
                // Before the flop the others are all in, so a bare raise is the smallest.
                let sizes = self.actions(*node).into_iter().filter_map(Action::amount).count();
                find(&|it| it.name() == name)
                    .filter(|_| sizes == 1 || table.street() == Street::Preflop)
            }
            Step::Deal(_) | Step::AnyCard | Step::Seat(_) | Step::Versus(_) => None,
        }
    }

    pub(super) fn illegal(&self, path: &Path, step: Step, line: &Line, done: usize) -> Error {
        let is_sized = |name| self.actions(path.node).iter().any(|it| it.name() == name);
        let needs_size = matches!(step, Step::Sized(name, None) if is_sized(name));
        let fault = if needs_size { "needs its size" } else { "is not legal" };
        error!(Action, "{step} {fault} {}: {}", line.place(done), self.what_follows(path))
    }

    /// What comes at the end of a path, for a message.
    fn what_follows(&self, path: &Path) -> String {
        match self.nodes[path.node].kind {
            Kind::Decision { seat, .. } if self.is_push_or_fold => {
                format!("{}'s actions are fold, all in", self.names[seat])
            }
            Kind::Decision { seat, .. } => {
                let (bet, stack) = path.table.bet_and_stack(seat);
                let describe = |action: Action| match action.amount() == stack.map(|it| bet + it) {
                    true => format!("{action} (all in)"),
                    false => action.to_string(),
                };
                let actions = self.actions(path.node).into_iter().map(describe);
                format!("{}'s actions are {}", self.names[seat], joined(actions, ", "))
            }
            Kind::Chance if path.table.is_betting_over() => "both players are all in".into(),
            Kind::Chance => "a card comes next".into(),
            Kind::Showdown
                if path.table.street() == Street::Preflop && !path.table.is_betting_over() =>
            {
                "the flop comes next".into()
            }
            Kind::Fold | Kind::Showdown => "the hand is over".into(),
        }
    }
}

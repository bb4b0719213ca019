//! Follows a line as it was really played, by *subgame solving*.
//!
//! No one tree could hold every size, limp and cold call. So wherever the line leaves the tree, the play from there on
//! is solved again, for the ranges that have arrived and with that action in it. After `BTN raise to 2.2, SB raise to 9`
//! there are two solves: one in which the button opens to 2.2, and a far smaller one in which the small blind answers
//! that range with 9. Nobody's range depends on what came later.
//!
//! Those who fold before anyone has come in are taken to have any two cards, so nothing is solved for them.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::actions::Turn;
use super::classes::{self, CLASSES};
use super::decision::rounded_range;
use super::flop_model::FlopModel;
use super::model::Model;
use super::solution::{Reach, share};
use super::{Action, Decision, HandStrategy, Line, SEATS, Solution, Spot, solver};
use crate::betting::{Next, Step, Street, Table};
use crate::error::{Error, ensure, error};
use crate::progress::Progress;
use crate::range::{HandClass, Range};
use crate::tree::Tree;

/// A raise that is judged stands in for the tree's own size if it is within this factor of it. Otherwise it goes beside it.
const SAME_SIZE: f64 = 1.5;

/// A range is noise if it is less than this share of the hands that could take its action: a call, a check or a fold,
/// and a raise.
const LEAST_CALLS: f64 = 0.05;
const LEAST_CHECKS: f64 = 0.01;
const LEAST_RAISES: f64 = 0.01;

/// So is that of a size which has less than this share of a seat's raises.
const LEAST_OF_RAISES: f64 = 0.15;

/// A decision is solved again by itself if its best actions would gain this share of the pot.
const UNSOLVED: f64 = 0.004;

/// The solution seldom limps outside the blinds, so this stands for those who do.
const LIMPERS: [(&str, f64); 2] = [("5%", 0.25), ("40%", 1.0)];

impl Spot {
    /// The last decision of a line that need not be in the tree, such as `CO raise to 2.2, BB raise to 10`. The last
    /// action is among the decision's. The callback can stop the work, which is then an error.
    pub fn played(&self, line: &Line, progress: Progress<'_>) -> Result<Decision, Error> {
        ensure!(self.locks.is_empty() && !self.is_all_in_only, Value "played", "--played takes no locks and no --all-in-only");
        let mut subgames = Subgames::new(self.clone())?;
        let advice = "--played ends with the action to look at, as in \"CO raise to 2.2, BB call\"";
        ensure!(!line.ends_with_a_seat(), Action "played", "{advice}");
        let actions =
            line.play(self.seating().table()?, &self.names()).map_err(|it| it.about("played"))?;
        let (&last, before) = actions.split_last().ok_or(error!(Action "played", "{advice}"))?;
        let mut decision = subgames.decision(before, last, progress)?.decision;
        decision.hands.retain(|hand| hand.weight > 0.0);
        Ok(decision)
    }

    /// The actions that the tree has after these steps, with any call that it leaves out to stay small.
    pub(crate) fn usual_actions(&self, table: &Table, steps: &[Step]) -> Vec<Action> {
        let turn = Turn { spot: self, names: &self.names(), table, steps, most_entrants: SEATS };
        let mut actions = turn.actions();
        if !turn.entrants().is_empty() {
            add_call(&mut actions);
        }
        actions
    }
}

/// The place of the raise that is nearest to this one, and the larger of the two over the smaller.
fn nearest_size(actions: &[Action], raise: Action) -> Option<(usize, f64)> {
    let ratios = actions
        .iter()
        .enumerate()
        .filter_map(|(at, it)| Some((at, it.amount()?.to_f64() / raise.amount()?.to_f64())));
    ratios
        .map(|(at, ratio)| (at, ratio.max(1.0 / ratio)))
        .min_by(|one, other| one.1.total_cmp(&other.1))
}

fn add_call(actions: &mut Vec<Action>) {
    if actions[0] == Action::Fold && !actions.contains(&Action::Call) {
        actions.insert(1, Action::Call);
    }
}

/// One table, and the solves that its lines have needed so far.
pub(crate) struct Subgames {
    spot: Spot,
    /// By the line to the first decision, and its actions.
    solved: FxHashMap<[Vec<Action>; 2], Rc<Solution>>,
}

/// A decision at the end of a line.
pub(crate) struct Reached {
    /// With every class of hand.
    pub decision: Decision,
    /// By seat and by class.
    pub reach: Reach,
    /// The seats that have made a raise which the solution would not, so that their ranges are largely supposed.
    pub odd_raisers: Vec<usize>,
}

/// How far a line has been followed.
struct Place {
    table: Table,
    steps: Vec<Step>,
    line: Line,
    reach: Reach,
    odd_raisers: Vec<usize>,
    /// A solution whose ranges these are, and the node of it that this is.
    within: Option<(Rc<Solution>, usize)>,
}

impl Subgames {
    pub fn new(spot: Spot) -> Result<Self, Error> {
        spot.seating().table()?;
        spot.check().map(|()| Self { spot, solved: FxHashMap::default() })
    }

    /// The decision at which an action was `taken`.
    pub fn decision(
        &mut self,
        before: &[Action],
        taken: Action,
        progress: Progress<'_>,
    ) -> Result<Reached, Error> {
        let mut place = self.follow(before, progress)?;
        let actions = self.offered(&place, taken, SAME_SIZE)?;
        let known =
            place.within.as_ref().filter(|(it, node)| it.model.tree.actions(*node) == actions);
        let known = known.map(|(it, _)| it.decision_for_all_hands(&place.line)).transpose()?;
        let is_solved = |it: &Decision, unit: f64| it.gain() <= UNSOLVED * it.pot.to_f64() * unit;
        let unit = place.within.as_ref().map_or(1.0, |it| it.0.model.unit);
        let decision = match known.filter(|it| is_solved(it, unit)) {
            Some(decision) => decision,
            None => {
                self.solve(&mut place, actions, progress)?.decision_for_all_hands(&place.line)?
            }
        };
        Ok(Reached { decision, reach: place.reach, odd_raisers: place.odd_raisers })
    }

    /// Each seat's range at the end of these actions.
    pub fn ranges(
        &mut self,
        actions: &[Action],
        progress: Progress<'_>,
    ) -> Result<Vec<Range>, Error> {
        Ok(self.follow(actions, progress)?.reach.iter().map(|it| rounded_range(it)).collect())
    }

    fn follow(&mut self, actions: &[Action], progress: Progress<'_>) -> Result<Place, Error> {
        let (table, reach) =
            (self.spot.seating().table()?, vec![vec![1.0; CLASSES]; self.spot.stacks.len()]);
        let mut place = Place {
            table,
            steps: Vec::new(),
            line: Line::default(),
            reach,
            odd_raisers: Vec::new(),
            within: None,
        };
        for &action in actions {
            let seat = place.seat()?;
            let is_limp = action == Action::Call && place.table.raises() == 1;
            let shares = match action {
                Action::Fold if place.shares(action).is_none() => None,
                _ if is_limp && seat + 2 < place.reach.len() && place.shares(action).is_none() => {
                    Some(limpers()?)
                }
                _ => Some(self.shares(&mut place, action, progress)?),
            };
            place.reach[seat]
                .iter_mut()
                .zip(shares.iter().flatten())
                .for_each(|(it, share)| *it *= share);
            place.within = place.within.take().and_then(|(solution, node)| {
                let nodes = &solution.model.tree.nodes;
                let child = nodes[node].children.clone().find(|&it| nodes[it].action == action)?;
                Some((solution, child))
            });
            place.table.act(seat, action)?;
            place.steps.push(Step::Act(seat, action));
            place.line = place.line.then(action);
        }
        Ok(place)
    }

    /// How often each class takes an action here. It solves from here if the solution so far has no range for that.
    fn shares(
        &mut self,
        place: &mut Place,
        action: Action,
        progress: Progress<'_>,
    ) -> Result<Vec<f64>, Error> {
        let usual = self.spot.usual_actions(&place.table, &place.steps);
        if place.shares(action).is_none() {
            self.solve(place, self.offered(place, action, f64::INFINITY)?, progress)?;
        }
        if action.amount().is_none() {
            return place.topped_up(action);
        }
        let mut is_odd = nearest_size(&usual, action).is_none_or(|it| it.1 >= SAME_SIZE);
        let raises = place.actions().into_iter().filter(|it| it.amount().is_some());
        let (least, mut others) =
            (LEAST_OF_RAISES * raises.map(|it| place.share_of(it)).sum::<f64>(), place.actions());
        // Taking away the other ways to go on gives it a range that is an equilibrium, bluffs and all.
        for (least, keeps_call) in [(least, true), (LEAST_RAISES, false)] {
            if place.share_of(action) < least {
                others.retain(|&it| it.amount().is_none() && (keeps_call || it != Action::Call));
                self.solve(place, [&others[..], &[action]].concat(), progress)?;
                is_odd = true;
            }
        }
        let seat = place.seat()?;
        place.odd_raisers.extend(is_odd.then_some(seat));
        let shares = place.shares(action).filter(|_| place.share_of(action) > 0.0);
        shares.ok_or(error!(
            Action,
            "the solver never takes the action {action} {}",
            place.line.end()
        ))
    }

    /// The usual actions, and the one that was `taken`. A raise replaces the nearest size that is within this `factor`.
    fn offered(&self, place: &Place, taken: Action, factor: f64) -> Result<Vec<Action>, Error> {
        place.seat()?;
        let mut actions = self.spot.usual_actions(&place.table, &place.steps);
        if taken == Action::Call {
            add_call(&mut actions);
        } else if taken.amount().is_some() {
            nearest_size(&actions, taken)
                .filter(|it| it.1 < factor)
                .inspect(|it| _ = actions.remove(it.0));
            actions.push(taken);
            actions.sort_by_key(|it| it.amount());
        }
        Ok(actions)
    }

    /// Solves from this place on, with these actions there, and moves the place into that solution.
    fn solve(
        &mut self,
        place: &mut Place,
        actions: Vec<Action>,
        progress: Progress<'_>,
    ) -> Result<Rc<Solution>, Error> {
        let before = place
            .steps
            .iter()
            .filter_map(|it| if let Step::Act(_, action) = *it { Some(action) } else { None });
        let key = [before.collect(), actions];
        if !self.solved.contains_key(&key) {
            let tree = self.tree(place, &key[0], &key[1])?;
            let mut model = Model::new(FlopModel::fitted(progress)?, &self.spot, tree)?;
            model.ranges = place.reach.clone();
            self.solved.insert(key.clone(), solver::solve_quickly(model, progress)?.into());
        }
        let solution = self.solved[&key].clone();
        let root = key[0].iter().fold(0, |node, _| solution.model.tree.nodes[node].children.start);
        place.within = Some((solution.clone(), root));
        Ok(solution)
    }

    /// A tree whose only line is the one `before`, until a decision that has these `actions`. It lets one more player
    /// in after that, or two after an open.
    fn tree(&self, place: &Place, before: &[Action], actions: &[Action]) -> Result<Tree, Error> {
        let (spot, names) = (&self.spot, &self.spot.names());
        let root =
            Turn { spot, names, table: &place.table, steps: &place.steps, most_entrants: SEATS };
        let others = root.entrants().into_iter().filter(|&seat| seat != root.seat()).count();
        Tree::new(spot.seating().table()?, Street::Preflop, names.clone(), &|table, steps| {
            let turn = |most_entrants| Turn { spot, names, table, steps, most_entrants }.actions();
            match steps.get(before.len()) {
                None => before.get(steps.len()).map_or(actions.into(), |&action| vec![action]),
                // What follows a fold matters to the one who folds only in a tournament, and little then. So for chips
                // all just fold or check, which is each decision's first action, and for prizes two may come in.
                Some(Step::Act(_, Action::Fold)) if spot.tournament.is_none() => vec![turn(0)[0]],
                Some(Step::Act(_, Action::Fold)) => turn((others + 1).max(2)),
                _ => turn((others + 2).max(3)),
            }
        })
    }
}

impl Place {
    fn seat(&self) -> Result<usize, Error> {
        let Next::Act(seat) = self.table.awaits() else {
            return Err(error!(Action, "nobody acts {}", self.line.end()));
        };
        Ok(seat)
    }

    fn actions(&self) -> Vec<Action> {
        self.within
            .as_ref()
            .map(|(solution, node)| solution.model.tree.actions(*node))
            .unwrap_or_default()
    }

    /// The share of the arriving range that takes an action.
    fn share_of(&self, action: Action) -> f64 {
        let (Ok(seat), Some(shares)) = (self.seat(), self.shares(action)) else { return 0.0 };
        let weights = &self.reach[seat];
        classes::mean(|it| weights[it] * shares[it]) / classes::mean(|it| weights[it])
    }

    /// The shares of a call, a check or a fold. If too few hands take it, those that lose least by it are added, and the
    /// place leaves its solution, whose ranges those no longer are.
    fn topped_up(&mut self, action: Action) -> Result<Vec<f64>, Error> {
        let mut shares =
            self.shares(action).ok_or(error!(Action, "{action} is not in the tree"))?;
        let mut missing =
            if action == Action::Call { LEAST_CALLS } else { LEAST_CHECKS } - self.share_of(action);
        let Some((solution, _)) = self.within.take_if(|_| missing > 0.0) else { return Ok(shares) };
        let Decision { mut hands, actions, .. } = solution.decision(&self.line)?;
        let at = actions.iter().position(|&it| it == action).unwrap_or_default();
        let loss = |hand: &HandStrategy| {
            hand.action_evs.iter().copied().fold(f64::MIN, f64::max) - hand.action_evs[at]
        };
        hands.sort_by(|one, other| loss(one).total_cmp(&loss(other)));
        let combos = |hand: &HandStrategy| hand.weight * hand.class.combo_count() as f64;
        let total: f64 = hands.iter().map(combos).sum();
        for hand in hands {
            let (class, part) = (usize::from(hand.class.index()), combos(&hand) / total);
            let added = (missing / part).clamp(0.0, 1.0 - shares[class]);
            (shares[class], missing) = (shares[class] + added, missing - added * part);
        }
        Ok(shares)
    }

    /// How often each class takes an action, if the solution has it here.
    fn shares(&self, action: Action) -> Option<Vec<f64>> {
        let ((solution, node), actions) = (self.within.as_ref()?, self.actions());
        let at = actions.iter().position(|&it| it == action)?;
        Some(solution.strategies[*node].chunks(actions.len()).map(|it| share(it[at])).collect())
    }
}

fn limpers() -> Result<Vec<f64>, Error> {
    let mut weights = vec![0.0; CLASSES];
    for (hands, weight) in LIMPERS.into_iter().rev() {
        let hands: Range = hands.parse()?;
        let classes = HandClass::all().filter(|&class| hands.class_weight(class) > 0.0);
        classes.for_each(|class| weights[usize::from(class.index())] = weight);
    }
    Ok(weights)
}

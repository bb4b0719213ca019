//! Judges the decisions after the flop, a street at a time.
//!
//! Each street is solved from its start, for the ranges that arrive, with a few sizes on it and fewer later. A
//! decision's tree has the sizes that had been bet by then and no later one, so a street may be solved more than once.

use std::ops::ControlFlow;

use super::hand::{Act, chips};
use super::preflop::SUPPOSED_RANGE_ERROR;
use super::rake::Rakes;
use super::verdict::Solved;
use super::{Hand, Settings, Verdict, table};
use crate::betting::{Action, Chips, Street};
use crate::error::{Error, error};
use crate::postflop::{ComboStrategy, Line, Lock, Player, Solver, Spot};
use crate::preflop::{Subgames, has_position};
use crate::progress::Cancelled;
use crate::range::{HandClass, Range};
use crate::text::{joined, run_together};
use crate::{CardSet, ErrorKind, Progress};

/// How a street is solved.
struct Plan {
    /// Its own bets, as shares of the pot.
    bets: &'static [f64],
    /// Those of the later streets, and their raises.
    later: [&'static str; 2],
    /// Shares of the pot: the exploitability to solve to, and the error in a loss that comes of so few sizes, here and on
    /// the streets before. That is 1.5 times what `benches/review.py` measures.
    target: f64,
    tree_error: f64,
}

static PLANS: [Plan; 3] = [
    Plan { bets: &[0.33, 0.75], later: ["75%", "none"], target: 0.01, tree_error: 0.02 },
    Plan { bets: &[0.33, 0.75, 1.25], later: ["50%,125%", "3x"], target: 0.005, tree_error: 0.04 },
    Plan {
        bets: &[0.33, 0.66, 1.0, 1.75],
        later: ["none", "none"],
        target: 0.002,
        tree_error: 0.07,
    },
];

const RAISE: f64 = 3.0;

/// A real size replaces a usual one that is within this factor of it. Otherwise it goes beside them.
const REPLACES_WITHIN: f64 = 1.55;

/// An action that less of a range takes leaves only noise. Those combos that lose least by it are then locked to it,
/// up to twice this share.
const LEAST_TAKEN: f64 = 0.03;

/// A smaller weight is mostly what is left of a solve's early play, and would only slow the next.
const LEAST_WEIGHT: f64 = 0.05;

/// The weight of the player's own hand where the range lacks it, which is too small to change anybody's play.
const TRACE: f64 = 0.001;

/// Any error but a cancellation becomes the reason of the decisions that are left.
pub(super) fn judge(
    hand: &mut Hand,
    settings: &Settings,
    rakes: &Rakes,
    progress: Progress<'_>,
) -> Result<(), Error> {
    match hand.awaits_postflop().then(|| judge_streets(hand, settings, rakes, progress)) {
        Some(Err(error)) if *error.kind() == ErrorKind::Cancelled => return Err(error),
        Some(Err(error)) => hand.refuse_postflop(&error.to_string()),
        _ => {}
    }
    Ok(())
}

fn judge_streets(
    hand: &mut Hand,
    settings: &Settings,
    rakes: &Rakes,
    progress: Progress<'_>,
) -> Result<(), Error> {
    let flop = hand.start_of(Street::Flop);
    let rounded =
        table::round(hand, flop, false, settings, rakes).map_err(|it| error!(Value, "{it}"))?;
    let (rake, rake_cap) = (rounded.spot.rake, rounded.spot.rake_cap);
    let by_seat = Subgames::new(rounded.spot)?.ranges(&rounded.line, progress)?;
    let mut seats: [usize; 2] = Vec::from_iter(hand.in_hand(flop))
        .try_into()
        .map_err(|_| error!(Value, "the pot is not heads-up"))?;
    if has_position(hand.stacks.len(), seats[0], seats[1]) {
        seats.reverse();
    }
    let (mut ranges, mut are_locked) = (seats.map(|seat| by_seat[seat].clone()), [false; 2]);
    for street in [Street::Flop, Street::Turn, Street::River] {
        let start = hand.start_of(street);
        if !hand.decisions.iter().any(|it| it.street == street)
            || hand.board_on(street).len() < street as usize + 2
        {
            break;
        }
        let mut spot = spot(hand, street, seats, &ranges, settings)?;
        (spot.rake, spot.rake_cap) = (rake, rake_cap);
        let mut solves = Solves {
            spot,
            street,
            seats,
            are_locked,
            solver: None,
            memory: settings.memory,
            progress,
        };
        for number in 0..hand.decisions.len() {
            let index = hand.decisions[number].index;
            if hand.decisions[number].street == street {
                let (verdict, (line, ranges)) = solves.judge(hand, &hand.actions[start..=index])?;
                let mut ranges =
                    Vec::from_iter(seats.into_iter().zip(ranges.each_ref().map(rounded_range)));
                ranges.sort_by_key(|it| it.0 != hand.seat);
                let study = settings
                    .keeps_studies
                    .then(|| hand.study(index, ranges, solves.command(&line)));
                (hand.decisions[number].verdict, hand.decisions[number].study) = (verdict, study);
            }
        }
        if let Some(next) = hand.decisions.iter().find(|it| it.street > street) {
            ranges = solves.follow(&hand.actions[start..hand.start_of(next.street)])?.1;
            are_locked = solves.are_locked;
        }
    }
    Ok(())
}

/// A street's ranges, pot, stacks and prizes.
fn spot(
    hand: &Hand,
    street: Street,
    seats: [usize; 2],
    ranges: &[Range; 2],
    settings: &Settings,
) -> Result<Spot, Error> {
    let (start, cards) = (hand.start_of(street), hand.board_on(street));
    let board: CardSet = cards.iter().copied().collect();
    // Suits stay alike for the solver if the whole class is added.
    let own = HandClass::of(hand.combo()).into_iter().flat_map(HandClass::combos);
    let own = Range::from_combos(own.map(|combo| (combo, TRACE)))?;
    let [oop, ip] = [0, 1].map(|at| {
        rounded_range(&ranges[at]).union(&if seats[at] == hand.seat {
            own.clone()
        } else {
            Range::default()
        })
    });
    let mut spot = Spot::new(oop, ip, board, chips(hand.actions[start].pot), Chips::ZERO);
    (spot.board_order, spot.all_in_threshold) = (cards.into(), Some(0.0));
    spot.stacks = seats.map(|seat| chips(hand.behind(seat, start)));
    spot.tournament = table::tournament(hand, settings).map(|mut tournament| {
        let folded = (0..hand.stacks.len()).filter(|seat| !seats.contains(seat));
        tournament
            .others
            .splice(..0, folded.map(|seat| chips(hand.behind(seat, start)).to_f64().max(0.01)));
        tournament
    });
    Ok(spot)
}

/// The range with its largest weight made 1, in hundredths, so that a command can state it exactly.
fn rounded_range(range: &Range) -> Range {
    let largest = range.weights().iter().copied().fold(0.0, f64::max);
    let kept = range.combos().filter(|it| it.1 >= LEAST_WEIGHT * largest);
    let rounded = kept.map(|(combo, weight)| (combo, (100.0 * weight / largest).round() / 100.0));
    Range::from_combos(rounded).expect("no weight is above the largest")
}

/// A line from a street's start, and the ranges at its end.
type Arrival = (Line, [Range; 2]);

/// The solves of one street.
struct Solves<'a> {
    spot: Spot,
    street: Street,
    seats: [usize; 2],
    /// Whether each player has had hands locked, on this street or before.
    are_locked: [bool; 2],
    solver: Option<Solver>,
    memory: u64,
    progress: Progress<'a>,
}

impl Solves<'_> {
    fn plan(&self) -> &'static Plan {
        &PLANS[self.street as usize - 1]
    }

    /// The verdict on the last of the street's actions so far, and the line and the ranges before it.
    fn judge(
        &mut self,
        hand: &Hand,
        acts: &[Act],
    ) -> Result<(Result<Verdict, String>, Arrival), Error> {
        let raiser = hand.actions[..hand.start_of(Street::Flop)]
            .iter()
            .rfind(|it| it.action.amount().is_some());
        self.set_sizes(acts, raiser.is_some_and(|it| it.seat == self.seats[0]))?;
        let (last, before) = acts.split_last().expect("a decision is an action");
        let (line, ranges) = self.follow(before)?;
        let (progress, plan, player) =
            (self.progress, self.plan(), usize::from(last.seat == self.seats[1]));
        let supposed = if self.are_locked[1 - player] { SUPPOSED_RANGE_ERROR } else { 0.0 };
        let solver = self.solved()?;
        let decision = solver.decision_with_best_play(&line, progress)?;
        progress(1.0).continue_value().ok_or(Cancelled)?;
        let own = decision.combos.iter().find(|it| it.combo == hand.combo());
        let verdict = own
            .ok_or("the player's cards rule out the opponent's whole range".into())
            .and_then(|own| {
                let (pot, evs) = (
                    decision.pot.to_f64(),
                    Vec::from_iter(own.action_evs.iter().map(|it| it.unwrap_or(f64::NAN))),
                );
                let unit = decision.pot_worth / pot;
                let solved = Solved {
                    actions: &decision.actions,
                    strategy: &own.strategy,
                    evs: &evs,
                    reach: own.weight / solver.spot().ranges[player].weight(own.combo),
                    prize_unit: solver.spot().tournament.as_ref().map(|_| unit),
                };
                let error = decision.exploitability / unit + (plan.tree_error + supposed) * pot;
                solved.verdict(in_tree(&decision.actions, last.action), error, pot)
            });
        Ok((verdict, (line, ranges)))
    }

    fn set_sizes(&mut self, acts: &[Act], has_oop_raised: bool) -> Result<(), Error> {
        let (plan, pot, stack) = (
            self.plan(),
            self.spot.pot.to_f64(),
            self.spot.stacks[0].min(self.spot.stacks[1]).to_f64(),
        );
        let mut bets = [0, 1].map(|_| Vec::from_iter(plan.bets.iter().map(|share| share * pot)));
        let (mut raises, mut faced, mut count) = ([0, 1].map(|_| vec![RAISE]), 0.0, 0);
        let mut is_all_in = [false; 2];
        if self.street == Street::Flop {
            // Whoever has called seldom leads, so these sizes are the first to go from the largest tree.
            bets[0].truncate(if has_oop_raised { usize::MAX } else { 1 });
            self.spot.donks = vec!["none".parse()?];
        }
        for (act, to) in
            acts.iter().filter_map(|it| Some((it, it.action.amount()?.to_f64().min(stack))))
        {
            let player = usize::from(act.seat == self.seats[1]);
            // A bet is listed in chips, and a raise as a multiple. A real raise never replaces an earlier real one.
            let (sizes, size) = if faced == 0.0 {
                (&mut bets[player], to)
            } else {
                (&mut raises[player], to / faced)
            };
            let is_usual = |it: &f64| {
                table::ratio(*it, size) < REPLACES_WITHIN && (faced == 0.0 || *it == RAISE)
            };
            let nearest = sizes
                .iter()
                .copied()
                .filter(is_usual)
                .min_by(|&a, &b| table::ratio(a, size).total_cmp(&table::ratio(b, size)));
            sizes.retain(|&it| Some(it) != nearest);
            is_all_in[player] |= faced > 0.0 && to == stack;
            sizes.extend((faced == 0.0 || to < stack).then_some(size));
            (faced, count) = (to, count + u32::from(faced > 0.0));
        }
        let (street, [later_bets, later_raises]) = (self.street, plan.later);
        (self.spot.bets, self.spot.raises) =
            (vec![later_bets.parse()?], vec![later_raises.parse()?]);
        for (at, player) in Player::ALL.map(Player::name).into_iter().enumerate() {
            bets[at].sort_by(f64::total_cmp);
            let bets = bets[at].iter().map(|&it| format!("{}c", chips(it).max(chips(0.01))));
            let all_in = (is_all_in[at] || street == Street::River).then(|| "allin".into());
            let raises =
                raises[at].iter().map(|it| format!("{}x", (it * 1e4).round() / 1e4)).chain(all_in);
            self.spot.bets.push(format!("{player} {street}: {}", joined(bets, ",")).parse()?);
            self.spot.raises.push(format!("{player} {street}: {}", joined(raises, ",")).parse()?);
        }
        self.spot.max_raises = Some(count + if street == Street::Flop { 1 } else { 2 });
        Ok(())
    }

    /// The solver for the spot as it stands.
    fn solved(&mut self) -> Result<&Solver, Error> {
        let solver = match self.solver.take().filter(|it| *it.spot() == self.spot) {
            Some(solver) => solver,
            None => {
                let (mut solver, mut flow) =
                    (Solver::new(self.spot.clone(), self.memory)?, ControlFlow::Continue(()));
                solver.solve_with(self.plan().target, Solver::MAX_ITERATIONS / 10, |it| {
                    flow = (self.progress)(it.done);
                    flow
                });
                flow.continue_value().ok_or(Cancelled)?;
                solver
            }
        };
        Ok(self.solver.insert(solver))
    }

    /// The line of some actions from the street's start, and the ranges at its end.
    fn follow(&mut self, acts: &[Act]) -> Result<Arrival, Error> {
        let (mut line, mut ranges) = (
            Line::default(),
            self.spot.ranges.each_ref().map(|it| it.without_cards(self.spot.board)),
        );
        for act in acts {
            let (player, is_locked) = (
                usize::from(act.seat == self.seats[1]),
                self.spot.locks.iter().any(|it| it.line() == Some(&line)),
            );
            let solver = self.solved()?;
            let actions = solver.actions(&line)?;
            let action = in_tree(&actions, act.action);
            let at = actions
                .iter()
                .position(|&it| it == action)
                .ok_or(error!(Action, "{action} is not in the tree"))?;
            let taken = solver
                .strategies(&line)?
                .into_iter()
                .map(|(combo, shares)| (combo, ranges[player].weight(combo) * shares[at]));
            let taken = Range::from_combos(taken)?;
            if taken.total_weight() < LEAST_TAKEN * ranges[player].total_weight() && !is_locked {
                let combos = least_losers(solver.decision_as_solved(&line)?.combos, at)?;
                self.spot
                    .locks
                    .push(format!("{line} => {action}").parse::<Lock>()?.only_for(&combos));
                self.are_locked[player] = true;
                return self.follow(acts);
            }
            (ranges[player], line) = (taken, line.then(action));
        }
        Ok((line, ranges))
    }

    fn command(&self, line: &Line) -> String {
        let Spot { ranges: [oop, ip], pot, stacks, bets, raises, donks, locks, .. } = &self.spot;
        let mut command = format!(
            "riverrank postflop --board {} --pot {pot} --stack {}",
            run_together(&self.spot.board_order),
            joined(stacks, ",")
        );
        command.extend(bets.iter().map(|it| format!(" --bets \"{it}\"")));
        command.extend(raises.iter().map(|it| format!(" --raises \"{it}\"")));
        command.extend(donks.iter().map(|it| format!(" --donks {it}")));
        command.extend(self.spot.max_raises.map(|most| format!(" --max-raises {most}")));
        command +=
            &table::payoff_flags(self.spot.rake, self.spot.rake_cap, self.spot.tournament.as_ref());
        command.extend(locks.iter().map(|it| format!(" --lock \"{it}\"")));
        let target = (100.0 * self.plan().target) as f32;
        command + &format!(" --target {target}% --after \"{line}\" \"{oop}\" \"{ip}\"")
    }
}

/// The one of a tree's actions that stands for a real one, whose size may differ by rounding or by chips that cannot be called.
fn in_tree(actions: &[Action], real: Action) -> Action {
    let Some(to) = real.amount() else { return real };
    let sizes = actions.iter().filter_map(|&it| Some(((it.amount()? - to).abs(), it)));
    sizes.min_by_key(|it| it.0).map_or(Action::Call, |it| it.1)
}

/// The combos that lose least by the action at this place.
fn least_losers(mut combos: Vec<ComboStrategy>, action: usize) -> Result<Range, Error> {
    let loss = |it: &ComboStrategy| it.ev - it.action_evs[action].unwrap_or(f64::MIN);
    combos.sort_by(|one, other| loss(one).total_cmp(&loss(other)));
    let mut missing = 2.0 * LEAST_TAKEN * combos.iter().map(|it| it.weight).sum::<f64>();
    let chosen = combos.iter().filter(|it| it.weight > TRACE).take_while(|it| {
        missing -= it.weight;
        missing + it.weight > 0.0
    });
    Ok(Range::from_combos(chosen.map(|it| (it.combo, 1.0)))?)
}

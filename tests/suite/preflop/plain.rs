//! Plays a solution's strategies with real cards: a whole deck, folded hands included, and a real board.

use std::collections::HashMap;

use riverrank::equity::{AllCombos, ClassMatrix};
use riverrank::postflop::Player;
use riverrank::preflop::flop_model::{FlopModel, Pot};
use riverrank::preflop::{Action, Decision, Solution};
use riverrank::range::HandClass;
use riverrank::{Card, CardSet, Hand};

pub struct Simulator<'a> {
    solution: &'a Solution,
    /// By the actions before, with each class's strategy.
    decisions: HashMap<String, (Decision, Vec<Vec<f64>>)>,
    matrix: ClassMatrix,
    model: &'static FlopModel,
}

/// The chips so far. Antes are dead money.
#[derive(Clone)]
pub struct Betting {
    line: String,
    bets: Vec<f64>,
    antes: Vec<f64>,
    live: Vec<usize>,
    raisers: Vec<usize>,
}

impl<'a> Simulator<'a> {
    pub fn new(solution: &'a Solution) -> Self {
        let entry = |decision: Decision| {
            let mut strategies = vec![Vec::new(); HandClass::COUNT];
            decision
                .hands
                .iter()
                .for_each(|it| strategies[usize::from(it.class.index())] = it.strategy.clone());
            (decision.after.iter().map(|it| format!("{},", it.1)).collect(), (decision, strategies))
        };
        let model = FlopModel::fitted(&|_| std::ops::ControlFlow::Continue(())).unwrap();
        let matrix = AllCombos::new().class_matrix().unwrap();
        Self { solution, decisions: solution.decisions().map(entry).collect(), matrix, model }
    }

    pub fn start(&self) -> Betting {
        let (spot, seats) = (self.solution.spot(), self.solution.ev.len());
        let (mut bets, mut antes) = (vec![0.0; seats], vec![spot.ante; seats]);
        bets[0] = spot.straddle;
        (bets[seats - 2], bets[seats - 1]) = (0.5, 1.0);
        antes[seats - 1] += spot.big_blind_ante;
        Betting {
            line: String::new(),
            bets,
            antes,
            live: (0..seats).collect(),
            raisers: Vec::new(),
        }
    }

    fn behind(&self, betting: &Betting, seat: usize) -> f64 {
        self.solution.spot().stacks[seat] - betting.antes[seat] - betting.bets[seat]
    }

    fn after(&self, betting: &Betting, seat: usize, action: Action) -> Betting {
        let mut after = Betting { line: format!("{}{action},", betting.line), ..betting.clone() };
        let to_match = betting.bets.iter().copied().fold(0.0, f64::max) - betting.bets[seat];
        match action.amount() {
            _ if action == Action::Fold => after.live.retain(|&it| it != seat),
            None => after.bets[seat] += to_match.min(self.behind(betting, seat)),
            Some(total) => {
                after.bets[seat] = total.to_f64();
                after.raisers.push(seat);
            }
        }
        after
    }

    /// Each seat's mean gain over all the lines that these hands may take. With a `board`, its showdown decides
    /// a pot of three or more, and the hands' own cards any of two; with none, the classes' equities do.
    pub fn gains(&self, betting: &Betting, holes: &[CardSet], board: Option<CardSet>) -> Vec<f64> {
        let Some((decision, strategies)) = self.decisions.get(&betting.line) else {
            return self.settle(betting, holes, board);
        };
        let (seat, mut gains) = (decision.to_act, vec![0.0; holes.len()]);
        let strategy = &strategies[usize::from(HandClass::of(holes[seat]).unwrap().index())];
        for (&action, share) in decision.actions.iter().zip(strategy).filter(|it| *it.1 > 0.0) {
            let after = self.gains(&self.after(betting, seat, action), holes, board);
            gains.iter_mut().zip(after).for_each(|(sum, gain)| *sum += share * gain);
        }
        gains
    }

    fn settle(&self, betting: &Betting, holes: &[CardSet], board: Option<CardSet>) -> Vec<f64> {
        let (spot, Betting { live, antes, raisers, .. }) = (self.solution.spot(), betting);
        // A bet that nobody matches goes back.
        let mut sorted = betting.bets.clone();
        sorted.sort_by(f64::total_cmp);
        let bets: Vec<f64> =
            betting.bets.iter().map(|bet| bet.min(sorted[sorted.len() - 2])).collect();
        let pot: f64 = bets.iter().chain(antes).sum();
        let class = |seat: usize| HandClass::of(holes[seat]).unwrap();
        let turn = |seat: usize| if holes.len() == 2 { 1 - seat } else { (seat + 2) % holes.len() };
        let pairs = live.iter().flat_map(|&oop| live.iter().map(move |&ip| (oop, ip)));
        let pairs = pairs.filter(|it| turn(it.0) < turn(it.1));
        let pairs = pairs.map(|(oop, ip)| {
            (oop, ip, self.behind(betting, oop).min(self.behind(betting, ip)) / pot)
        });
        let deepest = pairs.clone().map(|it| it.2).fold(0.0, f64::max);
        let is_raked = live.len() > 1 && spot.rake > 0.0;
        let kept = 1.0
            - if is_raked {
                self.model.rake(deepest, spot.rake * pot, spot.rake_cap) / pot
            } else {
                0.0
            };

        let mut gains: Vec<f64> = bets.iter().zip(antes).map(|(bet, ante)| -bet - ante).collect();
        let mut levels: Vec<f64> = live.iter().map(|&seat| bets[seat]).collect();
        levels.sort_by(f64::total_cmp);
        let mut taken = 0.0;
        for level in levels {
            let layer =
                bets.iter().map(|bet| bet.min(level)).chain(antes.iter().copied()).sum::<f64>()
                    - taken;
            let players: Vec<usize> =
                live.iter().copied().filter(|&it| bets[it] >= level).collect();
            let strength = |seat: usize| {
                let hand: Hand = (holes[seat] | board.unwrap()).try_into().unwrap();
                hand.strength().unwrap()
            };
            for &seat in &players {
                gains[seat] += kept
                    * layer
                    * match (&players[..], board) {
                        ([_], _) => 1.0,
                        (&[a, b], None) => {
                            self.matrix.equity(class(seat), class(a + b - seat)).unwrap()
                        }
                        _ if players.iter().any(|&it| strength(it) > strength(seat)) => 0.0,
                        _ => {
                            1.0 / players
                                .iter()
                                .filter(|&&it| strength(it) == strength(seat))
                                .count() as f64
                        }
                    };
            }
            for (oop, ip, stack_to_pot) in pairs.clone().filter(|it| it.2 > 0.0) {
                let raiser = [(oop, Player::Oop), (ip, Player::Ip)]
                    .into_iter()
                    .find(|it| raisers.last() == Some(&it.0));
                let is_reraised = raiser.is_some() && raisers.len() > 1;
                let terms =
                    Pot { stack_to_pot, raiser: raiser.map(|it| it.1), is_reraised }.terms();
                let edge = self.model.share(&terms, class(ip), class(oop))
                    - self.matrix.equity(class(ip), class(oop)).unwrap();
                let chips = kept * layer * edge / (players.len() - 1).max(1) as f64;
                (gains[ip], gains[oop]) = (gains[ip] + chips, gains[oop] - chips);
            }
            taken += layer;
        }
        gains
    }

    /// Each seat's mean gain over random deals, and the largest standard error.
    pub fn play(&self, deals: usize) -> (Vec<f64>, f64) {
        let (seats, mut rng, mut deck) =
            (self.solution.ev.len(), fastrand::Rng::with_seed(7), Card::ALL);
        let (mut sums, mut squares) = (vec![0.0; seats], vec![0.0; seats]);
        for _ in 0..deals {
            rng.shuffle(&mut deck);
            let holes: Vec<CardSet> =
                deck.chunks(2).take(seats).map(|it| it.iter().copied().collect()).collect();
            let gains =
                self.gains(&self.start(), &holes, Some(deck[47..].iter().copied().collect()));
            for (seat, gain) in gains.into_iter().enumerate() {
                (sums[seat], squares[seat]) = (sums[seat] + gain, squares[seat] + gain * gain);
            }
        }
        let error = squares.into_iter().fold(0.0, f64::max).sqrt() / deals as f64;
        (sums.into_iter().map(|sum| sum / deals as f64).collect(), error)
    }

    /// Heads-up, the values of a seat's class against each opposing one that has this `weight`, by a best response.
    pub fn best_value(
        &self,
        betting: &Betting,
        seat: usize,
        own: HandClass,
        weights: &[f64],
    ) -> f64 {
        let Some((decision, strategies)) = self.decisions.get(&betting.line) else {
            let value = |(other, weight): (HandClass, &f64)| {
                let mut holes = [own, other].map(|class| class.combos().next().unwrap());
                holes.rotate_left(seat);
                weight * self.settle(betting, &holes, None)[seat]
            };
            return HandClass::all().zip(weights).filter(|it| *it.1 > 0.0).map(value).sum();
        };
        let actions = decision.actions.iter().enumerate().filter(|it| decision.shares[it.0] > 0.0);
        let values = actions.map(|(at, &action)| {
            let taking = |(weight, strategy): (&f64, &Vec<f64>)| match decision.to_act == seat {
                true => *weight,
                false => weight * strategy.get(at).unwrap_or(&0.0),
            };
            let weights: Vec<f64> = weights.iter().zip(strategies).map(taking).collect();
            self.best_value(&self.after(betting, decision.to_act, action), seat, own, &weights)
        });
        if decision.to_act == seat { values.fold(f64::MIN, f64::max) } else { values.sum() }
    }

    /// The share of all deals in which two seats have these classes.
    pub fn chance(&self, first: HandClass, second: HandClass) -> f64 {
        f64::from(self.matrix.matchups(first, second)) / (1326.0 * 1225.0)
    }
}

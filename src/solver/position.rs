//! A point in the play of a solved game.

use super::state::State;
use super::{Action, ActionRun, ActionValue, Decision, Player, Solution};
use crate::{Card, CardSet, Error, Fraction};

/// What a position waits for.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Next {
    /// This player's action.
    Act(Player),
    /// This many board cards.
    Deal(usize),
    /// Nothing: a player has folded, or the hands are shown down.
    End,
}

/// The board and the actions so far, from [`Solution::start`].
///
/// Its answers come from the solution and one betting round's work: nothing is solved again.
///
/// ```
/// use riverrank::solver::{Action, Betting, Spot};
///
/// let spot = Spot::new("AhKh".parse()?, "QsQd".parse()?, 10, 50);
/// let solution = spot.board("2h7h9c".parse()?).betting(Betting::PotLimit { min_bet: 1 }).solve()?;
/// let turn = solution.start().act(Action::Bet(5.into()))?.act(Action::Call)?.deal("3h".parse()?)?;
/// assert_eq!(turn.value(), 75.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Position<'a> {
    solution: &'a Solution,
    state: State,
}

impl<'a> Position<'a> {
    pub(super) fn start(solution: &'a Solution) -> Self {
        Self { solution, state: State::start(solution.spot) }
    }

    /// What comes next.
    pub fn awaits(&self) -> Next {
        self.state.next
    }

    /// The board so far.
    pub fn board(&self) -> CardSet {
        self.state.board
    }

    /// The cards that may still come.
    pub fn deck(&self) -> CardSet {
        self.state.deck()
    }

    /// All the chips put in so far, antes included.
    pub fn pot(&self) -> u32 {
        2 * self.solution.spot.ante + self.state.invested.iter().sum::<usize>() as u32
    }

    /// The position after the player to act takes `action`.
    pub fn act(&self, action: Action) -> Result<Self, Error> {
        Ok(Self { state: self.state.act(action)?, ..*self })
    }

    /// Reads one action here, in any form that [`Spot::parse_actions`](super::Spot::parse_actions) does.
    pub fn parse_action(&self, text: &str) -> Result<Action, Error> {
        self.state.parse_action(text)
    }

    /// The position after the flop, the turn or the river is dealt.
    pub fn deal(&self, cards: CardSet) -> Result<Self, Error> {
        Ok(Self { state: self.state.deal(cards)?, ..*self })
    }

    /// The check or call, any bets or raises, and the fold. Empty if it is nobody's turn.
    pub fn legal_actions(&self) -> Vec<ActionRun> {
        self.state.legal_actions()
    }

    /// The best action and the value of every legal one, if it is a player's turn.
    pub fn decision(&self) -> Option<Decision> {
        let state = &self.state;
        let Next::Act(player) = state.next else { return None };
        let (rules, to_match) = (state.rules(), state.most_invested());
        let mut round = self.solution.round(state.board);

        // A larger raise leaves fewer answers, so going down in size goes up through the levels.
        let fold = round.fold(player, state.invested[player as usize]);
        let mut options = vec![(ActionRun::only(Action::Fold), fold)];
        for to in state.legal_raises().into_iter().flatten().rev() {
            round.climb_to(rules.level(to - to_match, state.raises + 1));
            let (action, value) = (state.raise_to(to), round.raise(player, to_match, to));
            match options.last_mut() {
                Some((run, run_value)) if run.first != Action::Fold && *run_value == value => {
                    run.first = action
                }
                _ => options.push((ActionRun::only(action), value)),
            }
        }
        let check_or_call = if state.check_or_call_ends_round(player) {
            round.settled(to_match)
        } else {
            round.climb_to(rules.level(0, state.raises));
            round.passed_to_bob(to_match)
        };
        options.push((ActionRun::only(state.check_or_call()), check_or_call));
        options.reverse();

        let &(best, value) = options
            .iter()
            .min_by_key(|&&(_, value)| if player == Player::Alice { -value } else { value })?;
        let chips = |winnings| self.solution.chips(state.board, winnings);
        let actions = options
            .into_iter()
            .map(|(run, value)| ActionValue { run, value: chips(value) })
            .collect();
        Some(Decision { to_act: player, best: best.first, value: chips(value), actions })
    }

    /// The chips that Alice expects to end with, when both play best from here.
    pub fn value(&self) -> Fraction {
        if let Some(decision) = self.decision() {
            return decision.value;
        }
        let round = self.solution.round(self.board());
        let winnings = match self.state.folded {
            Some(player) => round.fold(player, self.state.invested[player as usize]),
            None => round.settled(self.state.most_invested()),
        };
        self.solution.chips(self.board(), winnings)
    }

    /// Alice's value if any bet is called, and both then check to the showdown.
    pub fn check_down_value(&self) -> Fraction {
        if self.state.folded.is_some() {
            return self.value();
        }
        let total = i64::from(self.solution.spot.ante) + self.state.most_invested() as i64;
        self.solution.chips(self.board(), total * self.solution.margin(self.board()))
    }

    /// Alice's value after each card that can come next, highest card first, if this round ends
    /// with no further bet or raise. Empty unless play goes on from a flop or a turn.
    pub fn value_by_card(&self) -> Vec<(Card, Fraction)> {
        if self.state.folded.is_some() {
            return Vec::new();
        }
        let ended = Self { state: self.state.round_ended(), ..*self };
        let value = |card: Card| Some((card, ended.deal(card.into()).ok()?.value()));
        self.deck().iter().filter_map(value).collect()
    }
}

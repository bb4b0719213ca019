//! A point in the play of a solved game.

use std::ops::RangeInclusive;

use super::{Action, ActionRun, ActionValue, Decision, Player, Solution};
use crate::{Card, CardSet, Fraction};

/// Why play cannot go on that way.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PlayError {
    /// The player may not take this action.
    #[error("{player} may not {action}: the legal actions are {}", list(.legal))]
    Illegal {
        /// Whose turn it is.
        player: Player,
        /// What was asked for.
        action: Action,
        /// What is legal.
        legal: Vec<ActionRun>,
    },
    /// Something else comes next.
    #[error("{}", match .0 {
        Next::Act(player) => format!("it is {player}'s turn"),
        Next::Deal(_) => "the betting round is over".into(),
        Next::End => "the hand is over".into(),
    })]
    OutOfTurn(Next),
    /// This street has another number of cards.
    #[error("this street deals {expected} card(s), not {found}")]
    DealSize {
        /// The street's number of cards.
        expected: usize,
        /// The number given.
        found: usize,
    },
    /// This card is in a hand, on the board or dead.
    #[error("{0} is not in the deck")]
    NotInDeck(Card),
}

fn list(actions: &[ActionRun]) -> String {
    actions.iter().map(ActionRun::to_string).collect::<Vec<_>>().join(", ")
}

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
/// Its answers come from the solution and one betting round's work: no board is ranked again.
///
/// ```
/// use riverrank::solver::{Action, Betting, Spot};
///
/// let spot = Spot::new("AhKh".parse()?, "QsQd".parse()?, 10, 50);
/// let solution = spot.board("2h7h9c".parse()?).betting(Betting::PotLimit { min_bet: 1 }).solve()?;
/// let turn = solution.start().act(Action::Bet(5))?.act(Action::Call)?.deal("3h".parse()?)?;
/// assert_eq!(turn.value(), 75.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct Position<'a> {
    solution: &'a Solution,
    board: CardSet,
    next: Next,
    folded: Option<Player>,
    /// What Alice and Bob have put in beyond the ante.
    stakes: [usize; 2],
    /// The stake at which this street began.
    street_start: usize,
    raises: usize,
}

impl<'a> Position<'a> {
    pub(super) fn start(solution: &'a Solution) -> Self {
        let board = solution.spot.board;
        Self {
            solution,
            board,
            next: Next::Act(Player::Alice),
            folded: None,
            stakes: [0; 2],
            street_start: 0,
            raises: 0,
        }
    }

    /// What comes next.
    pub fn awaits(&self) -> Next {
        self.next
    }

    /// The board so far.
    pub fn board(&self) -> CardSet {
        self.board
    }

    /// The cards that may still come.
    pub fn deck(&self) -> CardSet {
        self.solution.spot.deck() - self.board
    }

    /// All the chips put in so far, antes included.
    pub fn pot(&self) -> u32 {
        2 * self.solution.spot.ante + (self.stakes[0] + self.stakes[1]) as u32
    }

    /// The position after the player to act takes `action`.
    pub fn act(&self, action: Action) -> Result<Self, PlayError> {
        let Next::Act(player) = self.next else { return Err(PlayError::OutOfTurn(self.next)) };
        let legal = self.legal_actions();
        if !legal.iter().any(|run| run.contains(action)) {
            return Err(PlayError::Illegal { player, action, legal });
        }
        let opponent = if player == Player::Alice { Player::Bob } else { Player::Alice };
        let mut after = Self { next: Next::Act(opponent), ..*self };
        match action {
            Action::Fold => (after.next, after.folded) = (Next::End, Some(player)),
            Action::Bet(to) | Action::RaiseTo(to) => {
                after.stakes[player as usize] = self.street_start + to as usize;
                after.raises += 1;
            }
            _ if self.passing_ends_round(player) => after = self.round_ended(),
            _ => after.stakes = [self.high_stake(); 2],
        }
        Ok(after)
    }

    /// The position after the flop, the turn or the river is dealt.
    pub fn deal(&self, cards: CardSet) -> Result<Self, PlayError> {
        let Next::Deal(expected) = self.next else { return Err(PlayError::OutOfTurn(self.next)) };
        if cards.len() != expected {
            return Err(PlayError::DealSize { expected, found: cards.len() });
        }
        if let Some(card) = (cards - self.deck()).iter().next() {
            return Err(PlayError::NotInDeck(card));
        }
        Ok(Self {
            board: self.board | cards,
            next: Next::Act(Player::Alice),
            street_start: self.stakes[0],
            raises: 0,
            ..*self
        })
    }

    /// The check or call, any bets or raises, and the fold. Empty if it is nobody's turn.
    pub fn legal_actions(&self) -> Vec<ActionRun> {
        if !matches!(self.next, Next::Act(_)) {
            return Vec::new();
        }
        let raises = self.legal_raises().map(|stakes| ActionRun {
            first: self.raise_to(*stakes.start()),
            last: self.raise_to(*stakes.end()),
        });
        [Some(ActionRun::only(self.pass())), raises, Some(ActionRun::only(Action::Fold))]
            .into_iter()
            .flatten()
            .collect()
    }

    /// The best action and the value of every legal one, if it is a player's turn.
    pub fn decision(&self) -> Option<Decision> {
        let Next::Act(player) = self.next else { return None };
        let (rules, high) = (self.solution.rules(self.board), self.high_stake());
        let mut round = self.solution.round(self.board);

        // A larger raise leaves fewer answers, so going down in size goes up through the levels.
        let mut options =
            vec![(ActionRun::only(Action::Fold), round.fold(player, self.stakes[player as usize]))];
        for stake in self.legal_raises().into_iter().flatten().rev() {
            round.climb_to(rules.level(stake - high, self.raises + 1));
            let (action, value) = (self.raise_to(stake), round.raise(player, high, stake));
            match options.last_mut() {
                Some((run, run_value)) if run.first != Action::Fold && *run_value == value => {
                    run.first = action
                }
                _ => options.push((ActionRun::only(action), value)),
            }
        }
        let pass = if self.passing_ends_round(player) {
            round.settled(high)
        } else {
            round.climb_to(rules.level(0, self.raises));
            round.passed_to_bob(high)
        };
        options.push((ActionRun::only(self.pass()), pass));
        options.reverse();

        let &(best, value) = options
            .iter()
            .min_by_key(|option| if player == Player::Alice { -option.1 } else { option.1 })?;
        let chips = |winnings| self.solution.chips(self.board, winnings);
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
        let round = self.solution.round(self.board);
        let winnings = match self.folded {
            Some(player) => round.fold(player, self.stakes[player as usize]),
            None => round.settled(self.high_stake()),
        };
        self.solution.chips(self.board, winnings)
    }

    /// Alice's value if any bet is called, and both then check to the showdown.
    pub fn check_down_value(&self) -> Fraction {
        if self.folded.is_some() {
            return self.value();
        }
        let total = i64::from(self.solution.spot.ante) + self.high_stake() as i64;
        self.solution.chips(self.board, total * self.solution.lead(self.board))
    }

    /// Alice's value after each card that can come next, highest card first, if this round ends
    /// with no further bet or raise. Empty unless play goes on from a flop or a turn.
    pub fn value_by_card(&self) -> Vec<(Card, Fraction)> {
        let ended = if self.folded.is_some() { *self } else { self.round_ended() };
        let value = |card: Card| Some((card, ended.deal(card.into()).ok()?.value()));
        self.deck().iter().filter_map(value).collect()
    }

    fn high_stake(&self) -> usize {
        self.stakes[0].max(self.stakes[1])
    }

    fn owed(&self) -> usize {
        self.stakes[0].abs_diff(self.stakes[1])
    }

    fn pass(&self) -> Action {
        if self.owed() == 0 { Action::Check } else { Action::Call }
    }

    fn passing_ends_round(&self, player: Player) -> bool {
        player == Player::Bob
            || self.owed() > 0 && !self.solution.rules(self.board).bob_has_last_word()
    }

    fn round_ended(&self) -> Self {
        let next = match self.board.len() {
            0 => Next::Deal(3),
            5 => Next::End,
            _ => Next::Deal(1),
        };
        Self { next, stakes: [self.high_stake(); 2], ..*self }
    }

    fn legal_raises(&self) -> Option<RangeInclusive<usize>> {
        self.solution.rules(self.board).legal(self.high_stake(), self.owed(), self.raises)
    }

    fn raise_to(&self, stake: usize) -> Action {
        let to = (stake - self.street_start) as u32;
        if self.raises == 0 { Action::Bet(to) } else { Action::RaiseTo(to) }
    }
}

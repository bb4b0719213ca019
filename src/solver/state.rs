//! The betting so far: whose turn it is, and what is legal. It needs no solution.

use std::ops::RangeInclusive;

use super::betting::RoundRules;
use super::{Action, ActionRun, Next, Player, Spot};
use crate::CardSet;
use crate::error::{Error, ensure, error};
use crate::text::joined;

#[derive(Clone, Copy, Debug)]
pub(super) struct State {
    spot: Spot,
    pub board: CardSet,
    pub next: Next,
    pub folded: Option<Player>,
    /// What Alice and Bob have put in beyond the ante.
    pub invested: [usize; 2],
    /// What each had put in when this street began.
    street_start: usize,
    /// The number of bets and raises on this street.
    pub raises: usize,
}

impl State {
    pub fn start(spot: Spot) -> Self {
        Self {
            spot,
            board: spot.board,
            next: Next::Act(Player::Alice),
            folded: None,
            invested: [0; 2],
            street_start: 0,
            raises: 0,
        }
    }

    pub fn rules(&self) -> RoundRules {
        RoundRules::new(&self.spot, self.board.len())
    }

    pub fn deck(&self) -> CardSet {
        self.spot.deck() - self.board
    }

    pub fn act(&self, action: Action) -> Result<Self, Error> {
        let Next::Act(player) = self.next else { return Err(self.out_of_turn()) };
        let action = if action == Action::CheckOrCall { self.check_or_call() } else { action };
        let (legal, total) = (self.legal_actions(), action.amount().map(|to| to.to_integer()));
        ensure!(
            total != Some(None) && legal.iter().any(|run| run.contains(action)),
            Action,
            "{player} may not {action}: the legal actions are {}",
            joined(&legal, ", ")
        );
        let mut after = Self { next: Next::Act(player.opponent()), ..*self };
        match action {
            Action::Fold => (after.next, after.folded) = (Next::End, Some(player)),
            Action::Bet(to) | Action::RaiseTo(to) => {
                after.invested[player as usize] = self.street_start + to.to_f64() as usize;
                after.raises += 1;
            }
            _ if self.check_or_call_ends_round(player) => after = self.round_ended(),
            _ => after.invested = [self.most_invested(); 2],
        }
        Ok(after)
    }

    fn out_of_turn(&self) -> Error {
        match self.next {
            Next::Act(player) => error!(Action, "it is {player}'s turn"),
            Next::Deal(_) => error!(Action, "the betting round is over"),
            Next::End => error!(Action, "the hand is over"),
        }
    }

    pub fn deal(&self, cards: CardSet) -> Result<Self, Error> {
        let Next::Deal(expected) = self.next else { return Err(self.out_of_turn()) };
        let (found, gone) = (cards.len(), cards - self.deck());
        ensure!(found == expected, Cards, "this street deals {expected} card(s), not {found}");
        ensure!(gone.is_empty(), Cards, "{gone} is not in the deck");
        Ok(Self {
            board: self.board | cards,
            next: Next::Act(Player::Alice),
            street_start: self.invested[0],
            raises: 0,
            ..*self
        })
    }

    pub fn legal_actions(&self) -> Vec<ActionRun> {
        if !matches!(self.next, Next::Act(_)) {
            return Vec::new();
        }
        [
            Some(ActionRun::only(self.check_or_call())),
            self.raise_run(),
            Some(ActionRun::only(Action::Fold)),
        ]
        .into_iter()
        .flatten()
        .collect()
    }

    pub fn most_invested(&self) -> usize {
        self.invested[0].max(self.invested[1])
    }

    fn to_call(self) -> usize {
        self.invested[0].abs_diff(self.invested[1])
    }

    pub fn check_or_call(&self) -> Action {
        if self.to_call() == 0 { Action::Check } else { Action::Call }
    }

    pub fn check_or_call_ends_round(&self, player: Player) -> bool {
        player == Player::Bob || self.to_call() > 0 && !self.rules().bob_has_last_word()
    }

    pub fn round_ended(&self) -> Self {
        let next = match self.board.len() {
            0 => Next::Deal(3),
            5 => Next::End,
            _ => Next::Deal(1),
        };
        Self { next, invested: [self.most_invested(); 2], ..*self }
    }

    /// What the player to act may bring their investment to, by a bet or raise.
    pub fn legal_raises(&self) -> Option<RangeInclusive<usize>> {
        self.rules().legal(self.most_invested(), self.to_call(), self.raises)
    }

    /// The bet or raise that brings the player's investment to this.
    pub fn raise_to(&self, invested: usize) -> Action {
        let to = ((invested - self.street_start) as u32).into();
        if self.raises == 0 { Action::Bet(to) } else { Action::RaiseTo(to) }
    }

    fn raise_run(&self) -> Option<ActionRun> {
        let sizes = self.legal_raises()?;
        Some(ActionRun { first: self.raise_to(*sizes.start()), last: self.raise_to(*sizes.end()) })
    }

    /// Reads an action, or one of the short forms whose amount only the state can tell.
    pub fn parse_action(&self, text: &str) -> Result<Action, Error> {
        let only_size = self.raise_run().filter(|run| run.first == run.last).map(|run| run.first);
        match text.to_lowercase().replace([' ', '-'], "").as_str() {
            "allin" | "shove" | "jam" if self.most_invested() == self.spot.stack as usize => {
                Ok(self.check_or_call())
            }
            "allin" | "shove" | "jam" => Ok(self.raise_to(self.spot.stack as usize)),
            word => match only_size {
                Some(action) if word.trim_end_matches('s') == action.name() => Ok(action),
                _ => text.parse(),
            },
        }
    }
}

impl Spot {
    /// Reads actions of the first betting round, such as `check, bet 20`, without solving. They
    /// must be legal, and leave a player to act.
    ///
    /// Commas or semicolons separate them. Besides the forms of [`Action`] there are `all in`, and
    /// a bare `bet` or `raise` where only one size is legal.
    pub fn parse_actions(&self, text: &str) -> Result<Vec<Action>, Error> {
        self.check()?;
        let (mut state, mut actions) = (State::start(*self), Vec::new());
        for text in text.split([',', ';']).map(str::trim).filter(|text| !text.is_empty()) {
            let fault = |error: Error| error.at(format!("action {}", actions.len() + 1));
            let action = state.parse_action(text).map_err(fault)?;
            state = state.act(action).map_err(fault)?;
            actions.push(action);
        }
        let (ended, advice) = match state.next {
            Next::Act(_) => return Ok(actions),
            Next::End => ("hand", ""),
            Next::Deal(_) => {
                ("round", ", or ask about the next street with --board, --ante and --stack")
            }
        };
        Err(error!(
            Action,
            "the last action ends the {ended}, and leaves nobody to act: drop it{advice}"
        ))
    }
}

//! Plays a record's actions through the betting engine, and keeps track of the cards.

use std::error::Error;

use super::{HistoryError, Record};
use crate::betting::{Action, BettingError, Chips, Next, Street, Table};
use crate::{CardError, CardSet, Game};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

/// Some cards, of which not all need be known.
#[derive(Clone, Copy, Default)]
pub(super) struct Dealt {
    known: CardSet,
    pub count: usize,
}

impl Dealt {
    pub fn all(self) -> Option<CardSet> {
        (self.known.len() == self.count).then_some(self.known)
    }

    fn read(text: &str) -> Outcome<Self> {
        let known: CardSet = text.replace("??", " ").parse()?;
        Ok(Self { known, count: known.len() + text.matches("??").count() })
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub(super) enum Show {
    #[default]
    NotYet,
    Shown,
    /// `sm ????`, which is a muck if another player shows.
    Hidden,
    /// By the action with this number.
    Mucked(usize),
}

pub(super) struct Play {
    game: Game,
    pub table: Table,
    pub holes: Vec<Dealt>,
    pub shows: Vec<Show>,
    pub board: Dealt,
    /// The board when the betting ended, if that was before the river.
    pub all_in_board: Option<Dealt>,
    /// The seats whose folds the record leaves out.
    pub unrecorded_folds: Vec<usize>,
    seen: CardSet,
}

impl Play {
    pub fn of(record: &Record) -> Result<Self, HistoryError> {
        let table =
            Table::new(&record.setup).map_err(|error| HistoryError::Invalid(error.to_string()))?;
        let seats = table.stacks().len();
        let (holes, shows) = (vec![Dealt::default(); seats], vec![Show::NotYet; seats]);
        let mut play = Self {
            game: record.game,
            table,
            holes,
            shows,
            board: Dealt::default(),
            all_in_board: None,
            unrecorded_folds: Vec::new(),
            seen: CardSet::EMPTY,
        };
        for (number, action) in (1..).zip(&record.actions) {
            play.fold_the_absent(record, number - 1);
            play.take(number, action).map_err(|cause| {
                let action: String = action.chars().take(60).collect();
                HistoryError::Invalid(format!("action {number}, {action:?}: {cause}"))
            })?;
        }
        Ok(play)
    }

    /// Televised hands sometimes leave out a fold. That is allowed for only where nothing else can
    /// be meant: the player faces a bet, never appears again, and is recorded to end with just what
    /// they have now.
    fn fold_the_absent(&mut self, record: &Record, next_action: usize) {
        let Some(recorded) = &record.finishing_stacks else { return };
        let player = |action: &String| {
            action
                .split_whitespace()
                .next()?
                .strip_prefix('p')?
                .parse::<usize>()
                .ok()?
                .checked_sub(1)
        };
        while let Next::Act(seat) = self.table.awaits()
            && player(&record.actions[next_action]).is_some_and(|actor| actor != seat)
            && record.actions[next_action..].iter().all(|action| player(action) != Some(seat))
            && self.table.legal_actions().is_some_and(|legal| legal.to_call > Chips::ZERO)
            && recorded[seat].is_some_and(|stack| Some(stack) == self.table.stacks()[seat])
            && self.table.act(seat, Action::Fold).is_ok()
        {
            self.unrecorded_folds.push(seat);
        }
    }

    fn take(&mut self, number: usize, action: &str) -> Outcome {
        let words: Vec<&str> =
            action.split('#').next().unwrap_or_default().split_whitespace().collect();
        match words[..] {
            [] => Ok(()),
            ["d", "dh", ..] if self.board.count > 0 => {
                Err("hole cards are dealt before the flop".into())
            }
            ["d", "dh", player, ref cards @ ..] => {
                self.deal_hole(self.seat(player)?, Dealt::read(&cards.concat())?)
            }
            ["d", "db", ref cards @ ..] => self.deal_board(Dealt::read(&cards.concat())?),
            [player, "f"] => self.act(player, Action::Fold),
            [player, "cc"] => self.act(player, Action::CheckOrCall),
            [player, "cbr", amount] => self.act(player, Action::RaiseTo(amount.parse()?)),
            [player, "sm", ref cards @ ..] => {
                self.show(self.seat(player)?, number, &cards.concat())
            }
            _ => {
                Err("this is not an action: use d dh, d db, or a player's f, cc, cbr or sm".into())
            }
        }
    }

    fn seat(&self, player: &str) -> Outcome<usize> {
        let number = player.strip_prefix('p').and_then(|number| number.parse::<usize>().ok());
        let seat =
            number.and_then(|number| number.checked_sub(1)).filter(|&seat| seat < self.holes.len());
        seat.ok_or_else(|| format!("the players are p1 to p{}", self.holes.len()).into())
    }

    fn act(&mut self, player: &str, action: Action) -> Outcome {
        let seat = self.seat(player)?;
        // Some logs have the one player who is not all in check, though there is nobody to bet at.
        let is_idle = action == Action::CheckOrCall
            && self.table.is_idle(seat)
            && self.shows[seat] == Show::NotYet;
        if is_idle { Ok(()) } else { Ok(self.table.act(seat, action)?) }
    }

    fn see(&mut self, cards: CardSet) -> Outcome {
        self.game.check_deck(cards)?;
        if let Some(card) = (cards & self.seen).iter().next() {
            return Err(CardError::Repeated(card).into());
        }
        self.seen = self.seen | cards;
        Ok(())
    }

    fn deal_hole(&mut self, seat: usize, cards: Dealt) -> Outcome {
        if self.holes[seat].count > 0 {
            return Err("this player already has cards".into());
        }
        self.game.check_hole_size(cards.count)?;
        if self.holes.iter().any(|other| other.count > 0 && other.count != cards.count) {
            return Err("every player must hold the same number of cards".into());
        }
        self.holes[seat] = cards;
        self.see(cards.known)
    }

    fn deal_board(&mut self, cards: Dealt) -> Outcome {
        if self.table.is_betting_over() {
            self.all_in_board.get_or_insert(self.board);
        }
        let street = self.table.deal()?;
        let count = if street == Street::Flop { 3 } else { 1 };
        if cards.count != count {
            return Err(format!("the {street} is {count} card(s), not {}", cards.count).into());
        }
        self.board =
            Dealt { known: self.board.known | cards.known, count: self.board.count + count };
        self.see(cards.known)
    }

    fn show(&mut self, seat: usize, number: usize, cards: &str) -> Outcome {
        let has_folded = !self.table.in_hand().any(|other| other == seat);
        if !self.table.is_betting_over() || has_folded && self.table.awaits() != Next::End {
            return Err(BettingError::OutOfTurn(self.table.awaits()).into());
        }
        let (held, shown) =
            (self.holes[seat], if cards == "-" { self.holes[seat] } else { Dealt::read(cards)? });
        let known = held.known | shown.known;
        if held.count == 0 && shown.count > 0 {
            self.deal_hole(seat, shown)?;
        } else if known.len().max(shown.count) > held.count {
            return Err("these are not the cards that the player was dealt".into());
        } else {
            self.see(known - held.known)?;
            self.holes[seat].known = known;
        }
        self.shows[seat] = match self.shows[seat] {
            settled @ (Show::Shown | Show::Mucked(_)) => settled,
            _ if cards.is_empty() => Show::Mucked(number),
            _ if cards != "-" && shown.known.is_empty() => Show::Hidden,
            _ => Show::Shown,
        };
        Ok(())
    }
}

//! Plays a record's events through the betting engine, with the liberties that real logs take.

use super::cards::{Cards, PartlyKnown};
use super::{DealtCards, Event, PlayedAction, Record, RecordError, RecordErrorKind, Site};
use crate::betting::{Action, BettingError, Chips, FULL_BOARD, Limit, Next, Pot, Street, Table};

/// What a seat has done at the showdown.
#[derive(Clone, Copy, PartialEq)]
enum Show {
    NotYet,
    Shown,
    /// Less than the whole hand, as in `sm ??Ah`. That is a muck if another player shows.
    Partial,
    /// By the event with this index.
    Mucked(usize),
}

/// A record, played to its last event.
pub(super) struct Play<'a> {
    record: &'a Record,
    pub table: Table,
    pub cards: Cards,
    pub actions: Vec<PlayedAction>,
    shows: Vec<Show>,
    /// The board when the betting ended, if that was before the river.
    pub all_in_board: Option<PartlyKnown>,
    /// The seats whose folds the record leaves out.
    pub omitted_folds: Vec<usize>,
    /// The index of the first event whose cards have not been counted. They may come one at a time.
    uncounted_from: usize,
    /// The number of board cards dealt for this street.
    street_cards: usize,
}

impl<'a> Play<'a> {
    pub fn of(record: &'a Record) -> Result<Self, RecordError> {
        Self::watched(record, |_, _| {})
    }

    /// `watch` gets each event's index, and the play just before it.
    pub fn watched(
        record: &'a Record,
        mut watch: impl FnMut(usize, &Self),
    ) -> Result<Self, RecordError> {
        let table = start(record)?;
        let mut play = Self {
            record,
            actions: PlayedAction::forced_bets(
                &table,
                record.events().len().saturating_sub(record.seats()),
            ),
            table,
            cards: Cards::new(record.game, record.seats()),
            shows: vec![Show::NotYet; record.seats()],
            all_in_board: None,
            omitted_folds: Vec::new(),
            uncounted_from: 0,
            street_cards: 0,
        };
        let events = record.events();
        for (index, event) in events.iter().enumerate() {
            play.add_omitted_folds(&events[index..]);
            watch(index, &play);
            play.take(index, event).map_err(|kind| record.error_at(index, kind))?;
            match (event, events.get(index + 1)) {
                (Event::DealHole(..), Some(Event::DealHole(..))) => {}
                (Event::DealBoard(_), Some(Event::DealBoard(_))) => {}
                _ => play.count_cards(index)?,
            }
        }
        Ok(play)
    }

    /// The players in a pot who have not mucked. If all have, the last to do so had already won.
    pub fn contenders(&self, pot: &Pot) -> Vec<usize> {
        let anyone_shows = pot.seats.iter().any(|&seat| self.shows[seat] == Show::Shown);
        // Sites never muck a winner, so a hand that is known still counts. GGPoker's "Bet & Muck" may.
        let site =
            self.record.statement.as_ref().and(self.record.source.as_ref()).map(|it| it.site);
        let cards_speak = anyone_shows && site.is_some_and(|site| site != Site::GGPoker);
        let mucked_at = |seat: &usize| match self.shows[*seat] {
            Show::Mucked(_) if cards_speak && self.cards.holes[*seat].all().is_some() => None,
            Show::Mucked(index) => Some(index),
            Show::Partial if anyone_shows => Some(0),
            _ => None,
        };
        let mut seats = pot.seats.clone();
        seats.retain(|seat| mucked_at(seat).is_none());
        if seats.is_empty() {
            seats.extend(pot.seats.iter().copied().max_by_key(mucked_at));
        }
        seats
    }

    /// Televised hands sometimes leave out a fold. It is added only where nothing else can be
    /// meant: the player faces a bet, never appears again, and is recorded to end with just what
    /// they have now.
    fn add_omitted_folds(&mut self, remaining: &[Event]) {
        let Some(recorded) = self.record.finishing_stacks() else { return };
        while let Next::Act(seat) = self.table.awaits()
            && remaining[0].actor().is_some_and(|actor| actor != seat)
            && remaining.iter().all(|event| event.actor() != Some(seat))
            && self.table.legal_actions().is_some_and(|legal| legal.to_call > Chips::ZERO)
            && recorded[seat].is_some_and(|stack| Some(stack) == self.table.stacks()[seat])
            && self.act(seat, Action::Fold).is_ok()
        {
            self.omitted_folds.push(seat);
        }
    }

    fn take(&mut self, index: usize, event: &Event) -> Result<(), RecordErrorKind> {
        let players = self.shows.len();
        if event.seat().is_some_and(|seat| seat >= players) {
            return Err(RecordErrorKind::NoSuchSeat { players });
        }
        match *event {
            Event::DealHole(..) if self.table.street() > Street::Preflop => {
                Err(RecordErrorKind::HoleCardsAfterFlop)
            }
            Event::DealHole(seat, ref cards) => self.cards.deal_hole(seat, cards),
            Event::DealBoard(ref cards) => self.deal_board(index, cards),
            Event::RunAgain(ref cards) => self.run_again(cards),
            Event::Act(seat, action) => Ok(self.act(seat, action)?),
            Event::Show(seat, ref cards) if !cards.is_empty() => {
                self.check_may_show(seat)?;
                let is_whole = self.cards.show(seat, cards)?;
                self.show(seat, if is_whole { Show::Shown } else { Show::Partial })
            }
            Event::Show(seat, _) => self.show(seat, Show::Partial),
            Event::ShowDealt(seat) => self.show(seat, Show::Shown),
            Event::Muck(seat) => self.show(seat, Show::Mucked(index)),
            Event::Unreadable(ref cause) => Err(RecordErrorKind::UnreadableEvent(cause.clone())),
        }
    }

    fn act(&mut self, seat: usize, action: Action) -> Result<(), BettingError> {
        let played = PlayedAction::new(&self.table, seat, action);
        self.table.act(seat, action).or_else(|error| {
            let is_allowed = matches!(error, BettingError::OutOfTurn(_))
                && self.shows[seat] == Show::NotYet
                && self.table.act_without_turn(seat, action);
            if is_allowed { Ok(()) } else { Err(error) }
        })?;
        self.actions.push(played);
        Ok(())
    }

    fn run_again(&mut self, cards: &DealtCards) -> Result<(), RecordErrorKind> {
        let dealt = self.cards.board.count;
        let shared = self
            .all_in_board
            .filter(|shared| dealt == FULL_BOARD && shared.count + cards.len() == dealt);
        // A double board shares no card, and is dealt as far as the first.
        let is_double = self.table.awaits() == Next::End && dealt > 0 && cards.len() == dealt;
        let shared = shared.or(is_double.then(PartlyKnown::default));
        self.cards.run_again(shared.ok_or(RecordErrorKind::RunAgain)?, cards)
    }

    fn deal_board(&mut self, index: usize, cards: &DealtCards) -> Result<(), RecordErrorKind> {
        if self.street_cards == self.table.street().new_cards() {
            if self.is_bomb_pot(index) {
                while let Next::Act(seat) = self.table.awaits() {
                    self.table.act(seat, Action::CheckOrCall)?;
                }
            }
            if self.table.is_betting_over() {
                self.all_in_board.get_or_insert(self.cards.board);
            }
            self.table.deal()?;
            self.street_cards = 0;
        }
        self.street_cards += cards.len();
        if self.street_cards == 0 || self.street_cards > self.table.street().new_cards() {
            return Err(self.wrong_board_size());
        }
        self.cards.deal_board(cards)
    }

    /// Whether the event with this index follows antes, no blinds, and no action.
    fn is_bomb_pot(&self, index: usize) -> bool {
        (self.table.street(), self.table.current_bet()) == (Street::Preflop, Chips::ZERO)
            && self.table.pot() > Chips::ZERO
            && self.record.events()[..index].iter().all(|event| event.actor().is_none())
    }

    /// Checks that a run of deals, which ends with the event `last`, leaves no hand or street short.
    fn count_cards(&mut self, last: usize) -> Result<(), RecordError> {
        let first = std::mem::replace(&mut self.uncounted_from, last + 1);
        for (index, event) in (first..).zip(&self.record.events()[first..=last]) {
            let counted = match *event {
                Event::DealHole(seat, _) => self.cards.finish_hole(seat),
                _ if index == last && self.street_cards < self.table.street().new_cards() => {
                    Err(self.wrong_board_size())
                }
                _ => Ok(()),
            };
            counted.map_err(|kind| self.record.error_at(index, kind))?;
        }
        Ok(())
    }

    fn wrong_board_size(&self) -> RecordErrorKind {
        RecordErrorKind::BoardSize { street: self.table.street(), found: self.street_cards }
    }

    fn check_may_show(&self, seat: usize) -> Result<(), BettingError> {
        let has_folded = !self.table.in_hand().any(|other| other == seat);
        if !self.table.is_betting_over() || has_folded && self.table.awaits() != Next::End {
            return Err(BettingError::OutOfTurn(self.table.awaits()));
        }
        Ok(())
    }

    fn show(&mut self, seat: usize, show: Show) -> Result<(), RecordErrorKind> {
        self.check_may_show(seat)?;
        if matches!(self.shows[seat], Show::NotYet | Show::Partial) {
            self.shows[seat] = show;
        }
        Ok(())
    }
}

/// The table after the forced bets.
fn start(record: &Record) -> Result<Table, RecordErrorKind> {
    let setup = record.setup();
    let mut table = Table::new(setup)?;
    record.check_seat_counts()?;
    // A record does not give the size of a small blind that nobody posted, so allow the usual one.
    if let (Limit::PotLimit { .. }, &[Chips::ZERO, big_blind, _, ..]) =
        (setup.limit(), setup.blind_amounts())
    {
        table.add_dead_small_blind(big_blind.max(Chips::ZERO) / 2);
    }
    Ok(table)
}

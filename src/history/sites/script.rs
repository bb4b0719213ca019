//! Turns a site's actions into events, and notes what the site says that each one cost.

use super::entry::Entry;
use super::posts::Posts;
use super::{Dialect, Line};
use crate::betting::{Action, Chips};
use crate::history::Event;
use crate::history::audit::Statement;
use crate::history::record::Quote;

pub struct Script {
    pub events: Vec<Event>,
    pub quotes: Vec<Option<Quote>>,
    pub statement: Statement,
    /// The most that anyone called before the first raise or the flop.
    pub limped_to: Chips,
    /// The smallest first bet of a street.
    pub smallest_bet: Option<Chips>,
    is_unraised: bool,
    /// Each seat's dead blind, until the flop.
    dead: Vec<Chips>,
    /// What each seat has bet on this street, by the site's figures.
    bets: Vec<Chips>,
    dialect: &'static Dialect,
}

impl Script {
    pub fn new(mut statement: Statement, posts: &Posts, dialect: &'static Dialect) -> Self {
        if let Some(total) = statement.total.as_mut().filter(|_| dialect.is_total_after_rake) {
            total.pot += total.fees;
        }
        let (events, quotes, limped_to, smallest_bet) = Default::default();
        let (bets, dead) = (posts.live.clone(), posts.dead.clone());
        Self {
            events,
            quotes,
            statement,
            limped_to,
            smallest_bet,
            is_unraised: true,
            dead,
            bets,
            dialect,
        }
    }

    pub fn push(&mut self, event: Event, line: Option<Line<'_>>) {
        self.events.push(event);
        self.quotes.push(line.map(Line::quote));
    }

    pub fn act(&mut self, seat: usize, entry: &Entry, line: Line<'_>) {
        let bet = self.bets[seat];
        let highest = self.bets.iter().copied().max().unwrap_or_default();
        let (action, to) = match *entry {
            Entry::Call(amount) => (Action::CheckOrCall, bet + amount),
            Entry::CallTo(to) => (Action::CheckOrCall, to),
            Entry::Bet(amount) => (Action::RaiseTo(bet + amount), bet + amount),
            // PokerNow may word a call of an all-in so.
            Entry::RaiseTo(to, _) if to <= highest => (Action::CheckOrCall, to),
            // Winamax's total takes in the raiser's dead blind.
            Entry::RaiseTo(to, Some(by)) if to == highest + by + self.dead[seat] => {
                (Action::RaiseTo(highest + by), highest + by)
            }
            Entry::RaiseTo(to, _) => (Action::RaiseTo(to), to),
            _ => (Action::Fold, bet),
        };
        self.is_unraised &= !matches!(action, Action::RaiseTo(_));
        if self.is_unraised && action == Action::CheckOrCall {
            self.limped_to = self.limped_to.max(to);
        }
        if highest == Chips::ZERO && to > Chips::ZERO {
            self.smallest_bet = Some(self.smallest_bet.map_or(to, |smallest| smallest.min(to)));
        }
        self.bets[seat] = to;
        self.statement.seats[seat].paid += to - bet;
        self.statement.amounts.push(to - bet);
        self.push(Event::Act(seat, action), Some(line));
    }

    pub fn deal(&mut self, event: Event, line: Line<'_>) {
        self.end_street();
        self.push(event, Some(line));
    }

    /// An uncalled bet that the site pays back as winnings is taken out of the pot here.
    pub fn end_street(&mut self) {
        if self.dialect.collects_uncalled_bet {
            let mut bets: Vec<(Chips, usize)> = self.bets.iter().copied().zip(0..).collect();
            bets.sort_unstable();
            if let ([.., (called, _), (highest, seat)], Some(total)) =
                (&bets[..], &mut self.statement.total)
            {
                self.statement.seats[*seat].collected -= *highest - *called;
                total.pot -= *highest - *called;
            }
        }
        self.bets.fill(Chips::ZERO);
        self.dead.fill(Chips::ZERO);
        self.is_unraised = false;
    }
}

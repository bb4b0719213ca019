//! Turns a site's actions into events, and notes what the site says that each one cost.

use smallvec::smallvec;

use super::entry::Entry;
use super::posts::Posts;
use super::{BySeat, Line, Uncalled};
use crate::betting::{Action, Chips};
use crate::history::Event;
use crate::history::audit::{Rake, Statement};
use crate::history::record::{Place, QuotedEvents};

pub struct Script {
    pub events: QuotedEvents,
    pub statement: Statement,
    /// The most that anyone called before the first raise or the flop.
    pub limped_to: Chips,
    /// The smallest first bet of a street, and the largest.
    pub smallest_bet: Option<Chips>,
    pub largest_bet: Chips,
    is_unraised: bool,
    /// Each seat's dead blind, until the flop.
    dead: BySeat<Chips>,
    /// What each seat has bet on this street, by the site's figures.
    bets: BySeat<Chips>,
    /// Whether each seat has still to act on this street, if it has not folded and is not all in.
    is_due: BySeat<bool>,
    has_folded: BySeat<bool>,
    /// The seat whose bet was not called, and how much of it.
    uncalled: Option<(usize, Chips)>,
    /// All that a player has put in when they reach the table's cap.
    pub cap: Option<Chips>,
}

impl Script {
    pub fn new(statement: Statement, posts: &Posts, events: usize) -> Self {
        let (limped_to, smallest_bet) = Default::default();
        let (bets, dead) = (posts.live.clone(), posts.dead.clone());
        Self {
            events: QuotedEvents::with_capacity(events),
            statement,
            limped_to,
            smallest_bet,
            largest_bet: Chips::ZERO,
            is_unraised: true,
            dead,
            is_due: smallvec![true; bets.len()],
            has_folded: smallvec![false; bets.len()],
            bets,
            uncalled: None,
            cap: None,
        }
    }

    pub fn push(&mut self, event: Event, line: Option<Line<'_>>) {
        self.events.push(event, line.map(|line| (Place::Line(line.number), line.text)));
    }

    pub fn act(&mut self, seat: usize, entry: &Entry, line: Line<'_>) {
        let bet = self.bets[seat];
        let highest = self.bets.iter().copied().max().unwrap_or_default();
        let (action, to) = match *entry {
            Entry::Call(amount) => (Action::CheckOrCall, bet + amount),
            Entry::CallTo(to) => (Action::CheckOrCall, to),
            Entry::Bet(amount) => (Action::RaiseTo(bet + amount), bet + amount),
            Entry::Adds(amount) | Entry::Caps(amount) if bet + amount <= highest => {
                (Action::CheckOrCall, bet + amount)
            }
            Entry::Adds(amount) | Entry::Caps(amount) => {
                (Action::RaiseTo(bet + amount), bet + amount)
            }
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
            self.largest_bet = self.largest_bet.max(to);
        }
        self.bets[seat] = to;
        self.statement.seats[seat].paid += to - bet;
        if let Entry::Caps(_) = entry {
            self.cap = Some(self.statement.seats[seat].paid);
        }
        if to > highest {
            self.is_due.fill(true);
        }
        (self.is_due[seat], self.has_folded[seat]) = (false, action == Action::Fold);
        self.statement.amounts.push(to - bet);
        self.push(Event::Act(seat, action), Some(line));
    }

    pub fn deal(&mut self, event: Event, line: Line<'_>) {
        self.end_street();
        self.push(event, Some(line));
    }

    /// Whether nobody has still to act on this street.
    pub fn is_street_over(&self, stacks: &[Chips]) -> bool {
        let is_due = |seat: usize| {
            self.is_due[seat]
                && !self.has_folded[seat]
                && self.statement.seats[seat].paid < stacks[seat]
        };
        !(0..stacks.len()).any(is_due)
    }

    pub fn end_street(&mut self) {
        let most =
            |except| self.bets.iter().copied().zip(0..).filter(|it| Some(it.1) != except).max();
        if let Some((highest, seat)) = most(None)
            && let Some((called, _)) = most(Some(seat)).filter(|it| it.0 < highest)
        {
            self.uncalled = Some((seat, highest - called));
        }
        self.bets.fill(Chips::ZERO);
        self.dead.fill(Chips::ZERO);
        self.is_due.fill(true);
        self.is_unraised = false;
    }

    /// Takes an uncalled bet out of the winnings and the stated pot, if the site has left it in them.
    pub fn return_uncalled_bet(&mut self, rule: Uncalled, house_money: Chips) {
        let Statement { seats, total, rake, .. } = &mut self.statement;
        let has_no_line =
            |it: &(usize, Chips)| seats[it.0].returned.is_none() && rule != Uncalled::Returned;
        let Some((seat, uncalled)) = self.uncalled.filter(has_no_line) else { return };
        let pot = seats.iter().map(|it| it.paid).sum::<Chips>() + house_money - uncalled;
        let unpaid = pot - seats.iter().map(|it| it.collected).sum();
        let is_in_total = total.as_ref().map(|it| (it.pot - pot - uncalled).abs() <= it.rounding);
        let is_collected = match (rule, &*total, *rake) {
            (Uncalled::Either { .. }, Some(total), Rake::Stated) => unpaid + uncalled == total.fees,
            (Uncalled::Either { .. }, Some(_), _) => is_in_total == Some(true),
            (Uncalled::Either { is_usually_collected: usual }, ..) => {
                let fits = |is_collected: bool| {
                    let back = if is_collected { uncalled } else { Chips::ZERO };
                    rake.allows(unpaid + back, pot) && seats[seat].collected >= back
                };
                // A player who loses or ties shows which it is, as the pot that they win is then known.
                let (own, others) =
                    (seats[seat].collected, seats.iter().zip(0..).filter(|it| it.1 != seat));
                let mut others = others.map(|it| it.0.collected).filter(|&it| it > Chips::ZERO);
                let shown = others.find_map(|other| match () {
                    () if own == other => Some(false),
                    () if own == uncalled
                        || (own - uncalled - other).abs()
                            <= own.unit().min(Chips::from(1) / 100) =>
                    {
                        Some(true)
                    }
                    () => None,
                });
                let likely = shown.unwrap_or(usual);
                if fits(likely) || !fits(!likely) { likely } else { !likely }
            }
            _ => true,
        };
        if let Some(total) = total.as_mut().filter(|_| is_in_total == Some(true)) {
            total.pot -= uncalled;
        }
        let account = &mut seats[seat];
        let winnings =
            if account.gives_up_pot { &mut account.cash_out } else { &mut account.collected };
        *winnings -= if is_collected { uncalled } else { Chips::ZERO };
    }
}

//! Settles a hand.

use std::iter::zip;

use super::all_in::AllIn;
use super::audit::Account;
use super::compare::Comparison;
use super::play::Play;
use super::{PlayedAction, Record, RecordError, RecordErrorKind};
use crate::betting::{Chips, NO_NAMES, Next, player_name};

/// The result of a hand.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Replay {
    /// Each seat's stack at the end, by our count, where its first one is known.
    pub finishing_stacks: Vec<Option<Chips>>,
    /// What each seat won or lost, before any rake.
    pub net: Vec<Chips>,
    /// What each seat really won or lost, after rake, cash-outs and side payments, as far as the record says.
    pub recorded_net: Vec<Chips>,
    /// What the house paid each seat for a cash-out or insurance or, below 0, charged it.
    pub cash_outs: Vec<Chips>,
    /// What each seat got from the others outside the pot, as for a 7-2 bounty, or below 0 paid them.
    pub side_payments: Vec<Chips>,
    /// All the chips played for, before any rake.
    pub pot: Chips,
    /// The forced bets and the players' actions, in order, with their amounts.
    pub actions: Vec<PlayedAction>,
    /// What the house took, if the record states it or its winnings show it. It is never a guess.
    pub rake: Option<Chips>,
    /// Where a valid record differs from our count: an odd chip, a rake, or a fold left out.
    pub notes: Vec<String>,
    /// What each seat takes from the pots by our count, before rake.
    pub(super) payouts: Vec<Chips>,
    /// What the winners get of the pot, by the record.
    paid_out: Chips,
    all_in: Option<AllIn>,
    pub(super) has_flop: bool,
}

/// What a record says of the money, once that has been checked.
pub(super) struct Recorded {
    /// What each seat takes away: from the pots, and in any other way.
    pub takings: Vec<Chips>,
    pub paid_out: Chips,
    pub rake: Option<Chips>,
    pub note: Option<String>,
}

impl Record {
    /// Checks every event, settles the showdown, and compares with any recorded results.
    pub fn verify(&self) -> Result<Replay, RecordError> {
        self.settle().map_err(|error| error.about(self))
    }

    fn settle(&self) -> Result<Replay, RecordError> {
        let play = Play::of(self)?;
        let table = &play.table;
        if table.awaits() != Next::End {
            return Err(RecordErrorKind::Unfinished(table.awaits()).into());
        }
        let (holes, boards) = (play.cards.known_holes(), play.cards.known_boards());
        let payouts = table
            .settle_among(self.game, &holes, &boards, |pot| play.contenders(pot))
            .map_err(RecordErrorKind::Showdown)?;

        let stacks = table.stacks().into_iter().zip(&payouts);
        let finishing_stacks: Vec<_> = stacks.map(|(stack, &won)| Some(stack? + won)).collect();
        let recorded = match &self.statement {
            Some(statement) => statement.audit(self, &play, &payouts)?,
            None => Comparison::new(self, table, &payouts, &finishing_stacks).recorded()?,
        };
        let folds = play.omitted_folds.iter().map(|&seat| {
            format!("the record leaves out the fold of {}", player_name(seat, NO_NAMES))
        });
        let invested = table.invested();
        let net_of = |won: &[Chips]| zip(won, &invested).map(|(&won, &paid)| won - paid).collect();
        let stated = |amount: fn(&Account) -> Chips| match &self.statement {
            Some(statement) => statement.seats.iter().map(amount).collect(),
            None => vec![Chips::ZERO; self.seats()],
        };
        Ok(Replay {
            finishing_stacks,
            net: net_of(&payouts),
            recorded_net: net_of(&recorded.takings),
            cash_outs: stated(|account| account.cash_out),
            side_payments: stated(|account| account.side_payments),
            pot: table.pot(),
            rake: recorded.rake,
            notes: folds.chain(recorded.note).collect(),
            payouts,
            paid_out: recorded.paid_out,
            all_in: AllIn::of(self, &play),
            has_flop: play.cards.board.count > 0,
            actions: play.actions,
        })
    }

    /// The forced bets and the players' actions with their amounts, in a hand that may be unfinished.
    pub fn played_actions(&self) -> Result<Vec<PlayedAction>, RecordError> {
        Ok(Play::of(self)?.actions)
    }
}

impl Replay {
    /// What each seat would have won or lost with the luck of an all-in taken out.
    ///
    /// If the betting ended before the river, and the cards of those left are known, each pot is
    /// shared by exact equity. Any other hand counts as it was played, and so does one in which a
    /// player folded after seeing cards that were dealt since an all-in.
    pub fn adjusted_net(&self) -> Vec<Chips> {
        self.adjusted(self.pot).unwrap_or_else(|| self.net.clone())
    }

    /// As [`adjusted_net`](Self::adjusted_net), but after rake. A cash-out is luck too, so it is
    /// left out of an all-in.
    pub fn adjusted_recorded_net(&self) -> Vec<Chips> {
        let Some(nets) = self.adjusted(self.paid_out) else { return self.recorded_net.clone() };
        zip(nets, &self.side_payments).map(|(net, &side)| net + side).collect()
    }

    /// The part of the [`rake`](Self::rake) that came out of this seat's winnings.
    pub fn rake_paid(&self, seat: usize) -> Chips {
        let won = self.payouts.get(seat).copied().unwrap_or_default();
        self.rake.unwrap_or_default().pro_rata(won, self.pot)
    }

    /// Whether the betting ended before the river, with the cards of those left known.
    pub fn has_all_in(&self) -> bool {
        self.all_in.is_some()
    }

    /// Each seat's result if it took its expected share of what is `paid_out`.
    fn adjusted(&self, paid_out: Chips) -> Option<Vec<Chips>> {
        let shares = self.all_in.as_ref()?.shares()?.iter();
        let invested = zip(&self.payouts, &self.net).map(|(&won, &net)| won - net);
        Some(
            zip(shares, invested)
                .map(|(won, paid)| won.pro_rata(paid_out, self.pot) - paid)
                .collect(),
        )
    }
}

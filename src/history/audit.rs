//! Checks what a site says of a hand's money against our own count. Few give finishing stacks,
//! so the checks are of each call, each uncalled bet, the pot, the rake and each player's winnings.

use std::iter::zip;

use super::RecordErrorKind::{Money, Winnings};
use super::play::Play;
use super::record::Quote;
use super::replay::Recorded;
use super::{Event, Record, RecordError};
use crate::betting::{Chips, Street};

/// A site's account of a hand's money.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Statement {
    pub seats: Vec<Account>,
    /// What each action adds to the pot, in order.
    pub amounts: Vec<Chips>,
    pub total: Option<Total>,
    pub rake: Rake,
    /// Whether the summary stops before it would give the cards of a player at the showdown.
    pub may_lack_cards: bool,
}

/// What is known of the rake.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Rake {
    /// It is in the [`Total`]. With no total, as in a tournament, there is none.
    #[default]
    Stated,
    /// It is what the winners are short by, which may be up to a tenth of the pot.
    Unstated,
}

impl Rake {
    /// Whether a hand that states no rake may have this one.
    pub fn allows(self, rake: Chips, pot: Chips) -> bool {
        rake == Chips::ZERO || self == Self::Unstated && rake > Chips::ZERO && rake * 10 <= pot
    }
}

/// One seat's part of a [`Statement`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Account {
    /// All posts and bets.
    pub paid: Chips,
    /// The uncalled bet, if the site says.
    pub returned: Option<Chips>,
    pub collected: Chips,
    /// What the house pays the player for a cash-out, or below 0 what it charges.
    pub cash_out: Chips,
    /// Whether the house keeps the player's share of the pot, in return for the cash-out.
    pub gives_up_pot: bool,
    /// What the player gets from the others outside the pot, or below 0 pays them.
    pub side_payments: Chips,
}

/// The summary's line on the pot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Total {
    /// Before rake, and without uncalled bets.
    pub pot: Chips,
    /// How far off the site's rounding may have put `pot`.
    pub rounding: Chips,
    /// The rake and every fee, with the tax.
    pub fees: Chips,
    /// The part of the fees that is not always taken from the pot, such as GGPoker's tax.
    pub tax: Chips,
    pub quote: Quote,
}

impl Total {
    pub fn new(pot: Chips, fees: Chips, quote: Quote) -> Self {
        Self { pot, rounding: Chips::ZERO, fees, tax: Chips::ZERO, quote }
    }
}

impl Statement {
    pub fn has_cash_out(&self) -> bool {
        self.seats.iter().any(|seat| seat.cash_out != Chips::ZERO || seat.gives_up_pot)
    }

    /// `payouts` is what each seat wins by the cards.
    pub fn audit(
        &self,
        record: &Record,
        play: &Play<'_>,
        payouts: &[Chips],
    ) -> Result<Recorded, RecordError> {
        let pot = play.table.pot();
        self.check_bets(record, play)?;
        let rake = self.rake(pot, payouts)?;
        self.check_winnings(play, payouts, rake)?;
        if let Some(seat) = self.seats.iter().position(|seat| seat.cash_out.abs() > pot) {
            let kind = Money {
                what: "the most for a cash-out",
                stated: self.seats[seat].cash_out.abs(),
                counted: pot,
            };
            return Err(RecordError::from(kind).at_seat(seat));
        }
        let side_payments = self.seats.iter().map(|seat| seat.side_payments);
        let stated: Chips = side_payments.clone().map(|it| it.max(Chips::ZERO)).sum();
        let counted = stated - side_payments.sum();
        if stated != counted {
            return Err(Money { what: "the side payment", stated, counted }.into());
        }
        let takings =
            self.seats.iter().map(|seat| seat.collected + seat.cash_out + seat.side_payments);
        let takings = takings.collect();
        Ok(Recorded { takings, paid_out: pot - rake, rake: Some(rake), note: None })
    }

    fn check_bets(&self, record: &Record, play: &Play<'_>) -> Result<(), RecordError> {
        let uncalled: Vec<Chips> =
            zip(&self.seats, play.table.invested()).map(|(seat, kept)| seat.paid - kept).collect();
        let indices = record.events().iter().enumerate();
        let indices = indices.filter(|(_, event)| matches!(event, Event::Act(..)));
        let actions = play.actions.iter().filter(|action| !action.kind.is_forced());
        // The reader adds one stated amount for each `Act`, and playing it adds one action.
        for (((index, _), action), &stated) in indices.zip(actions).zip(&self.amounts) {
            // Against a short big blind, a site may leave out the part of a call that would come back.
            // If a big blind of 20 is all in for 15, the small blind of 10 may be said to call 5.
            let is_enough = stated < action.amount
                && action.street == Street::Preflop
                && uncalled[action.seat] == Chips::ZERO;
            if stated != action.amount && !is_enough {
                let kind = Money { what: "the call", stated, counted: action.amount };
                return Err(record.error_at(index, kind));
            }
        }
        for (seat, (account, counted)) in zip(&self.seats, uncalled).enumerate() {
            if let Some(stated) = account.returned.filter(|&stated| stated != counted) {
                let kind = Money { what: "the uncalled bet", stated, counted };
                return Err(RecordError::from(kind).at_seat(seat));
            }
        }
        Ok(())
    }

    /// All that the house takes from the pot.
    fn rake(&self, pot: Chips, payouts: &[Chips]) -> Result<Chips, RecordError> {
        let collected: Chips = self.seats.iter().map(|seat| seat.collected).sum();
        let unstated = || {
            let kind = Money { what: "the pot", stated: collected, counted: pot };
            if self.rake.allows(pot - collected, pot) {
                Ok(pot - collected)
            } else {
                Err(kind.into())
            }
        };
        let Some(total) = &self.total else { return unstated() };
        let mismatch = |what, stated, counted| {
            RecordError::from(Money { what, stated, counted }).quoting(total.quote.clone())
        };
        if (total.pot - pot).abs() > total.rounding {
            return Err(mismatch("the pot", total.pot, pot));
        }
        if self.rake == Rake::Unstated {
            return unstated();
        }
        let unpaid = pot - collected;
        let house_wins =
            zip(&self.seats, payouts).any(|(seat, &won)| seat.gives_up_pot && won > Chips::ZERO);
        if unpaid == total.fees || (house_wins && unpaid > total.fees) {
            Ok(total.fees)
        } else if unpaid == total.fees - total.tax {
            Ok(unpaid)
        } else {
            Err(mismatch("the pot after rake", collected, pot - total.fees))
        }
    }

    /// Sites do not say which pot the rake came from, so any winner may be short by all of it.
    fn check_winnings(
        &self,
        play: &Play<'_>,
        payouts: &[Chips],
        rake: Chips,
    ) -> Result<(), RecordError> {
        // Each half of each run of each pot may leave an odd chip for each player in it.
        let claims = || play.table.pots().iter().map(|pot| pot.seats.len() - 1).sum::<usize>();
        let is_contested = play.table.in_hand().count() > 1;
        let odd_chips =
            if is_contested { 2 * play.cards.known_boards().len() * claims() } else { 0 };
        let odd_chips = play.table.unit().checked_mul(odd_chips as u32).unwrap_or_default();
        for (seat, (account, &counted)) in zip(&self.seats, payouts).enumerate() {
            let stated = account.collected;
            let agrees = if counted == Chips::ZERO || account.gives_up_pot {
                stated == Chips::ZERO
            } else {
                (counted - rake - odd_chips..=counted + odd_chips).contains(&stated)
                    && (stated > Chips::ZERO || counted <= odd_chips)
            };
            if !agrees {
                return Err(Winnings { seat, stated, counted }.into());
            }
        }
        Ok(())
    }
}

//! What a hand's lines say of one player's cards and money.

use super::Line;
use super::entry::Entry;
use crate::CardSet;
use crate::betting::Chips;
use crate::history::RecordErrorKind::{Money, WrongCardsShown};
use crate::history::audit::Account;
use crate::history::{DealtCards, Event, RecordError};

pub struct Player<'a> {
    pub number: u32,
    pub name: &'a str,
    pub stack: Chips,
    pub is_dealt_in: bool,
    /// Whether the file shows this player's cards as they are dealt.
    pub is_owner: bool,
    pub hole: DealtCards,
    /// The line that first gave some of `hole`.
    pub hole_line: Option<Line<'a>>,
    pub has_folded: bool,
    /// Whether the summary has the player's line, and another after it to show that it is whole.
    pub is_summarised: bool,
    /// What others' lines say that they pay this player outside the pot.
    pub side_payments_in: Chips,
    shown: CardSet,
    has_mucked: bool,
    account: Account,
    side_winnings: Option<(Chips, Line<'a>)>,
    /// The line that takes a cash-out or insurance, until another settles it.
    unsettled: Option<Line<'a>>,
    last_cash_out: Option<Line<'a>>,
    /// The part of the cash-outs that is below 0.
    charged: Chips,
}

impl<'a> Player<'a> {
    pub fn new(number: u32, name: &'a str, stack: Chips, cards: u8, is_dealt_in: bool) -> Self {
        Self {
            number,
            name,
            stack,
            is_dealt_in,
            is_owner: false,
            hole: DealtCards::unknown(cards),
            hole_line: None,
            has_folded: false,
            is_summarised: false,
            side_payments_in: Chips::ZERO,
            shown: CardSet::EMPTY,
            has_mucked: false,
            account: Account::default(),
            side_winnings: None,
            unsettled: None,
            last_cash_out: None,
            charged: Chips::ZERO,
        }
    }

    pub fn add(&mut self, entry: &Entry, line: Line<'a>) -> Result<(), RecordError> {
        if let Entry::Holds(cards)
        | Entry::Reveals(cards)
        | Entry::Fold(cards)
        | Entry::Show(cards)
        | Entry::Muck(cards) = entry
        {
            self.learn(cards, line)?;
        }
        self.is_dealt_in |= !matches!(entry, Entry::Notice);
        let account = &mut self.account;
        match *entry {
            Entry::Holds(ref cards) => self.is_owner |= !cards.is_empty(),
            Entry::Fold(_) => self.has_folded = true,
            Entry::Show(ref cards) => self.shown |= cards.known(),
            Entry::Muck(_) => self.has_mucked = true,
            Entry::Return(amount) => *account.returned.get_or_insert_default() += amount,
            Entry::Collect(amount) => account.collected += amount,
            Entry::Insures => self.unsettled = Some(line),
            Entry::CashOut(amount) => {
                let is_repeat =
                    |last: Line<'_>| (last.number + 1, last.text) == (line.number, line.text);
                if self.last_cash_out.replace(line).is_some_and(is_repeat) {
                    return Err(line.unreadable("this line comes twice"));
                }
                account.cash_out += amount;
                self.charged += amount.min(Chips::ZERO);
                self.unsettled = None;
            }
            Entry::CashOutForPot(amount) => {
                (account.cash_out, account.gives_up_pot) = (amount, true)
            }
            Entry::SidePayment(amount, _) => account.side_payments -= amount,
            Entry::SideWinnings(amount) => {
                let earlier = self.side_winnings.map_or(Chips::ZERO, |(earlier, _)| earlier);
                self.side_winnings = Some((earlier + amount, line));
            }
            _ => {}
        }
        Ok(())
    }

    /// Compares the lines before with what the summary says that the house paid or, below 0, charged.
    pub fn check_cash_out(&self, stated: Chips, line: Line<'_>) -> Result<(), RecordError> {
        // Insurance on two streets may both cost and pay, and the summary gives only the cost.
        let (what, all) = ("the cash-out", self.account.cash_out);
        let counted = if stated == self.charged { stated } else { all };
        if stated == counted { Ok(()) } else { Err(line.error(Money { what, stated, counted })) }
    }

    pub fn collected(&self) -> Chips {
        self.account.collected
    }

    pub fn gives_up_pot(&self) -> bool {
        self.account.gives_up_pot
    }

    /// The player's account, before any bet but the forced ones that they have `posted`.
    pub fn account(&self, posted: Chips) -> Result<Account, RecordError> {
        if let Some(line) = self.unsettled {
            return Err(line.unreadable("no later line says what this cost or paid"));
        }
        let counted = self.side_payments_in;
        let received = match self.side_winnings {
            Some((stated, line)) if counted != Chips::ZERO && stated != counted => {
                return Err(line.error(Money { what: "the side payment", stated, counted }));
            }
            stated => stated.map_or(counted, |(stated, _)| stated),
        };
        let side_payments = self.account.side_payments + received;
        Ok(Account { paid: posted, side_payments, ..self.account.clone() })
    }

    /// A player who neither shows a whole hand nor is paid has mucked, whether or not a line says so.
    pub fn showdown(&self, seat: usize, account: &Account) -> Event {
        let has_shown = self.shown.len() == self.hole.len() && !self.has_mucked;
        if has_shown || account.collected > Chips::ZERO {
            Event::Show(seat, self.hole.clone())
        } else {
            Event::Muck(seat)
        }
    }

    /// Whether a line of the summary that would give this player's cards may have been cut off.
    pub fn may_lack_cards(&self) -> bool {
        !self.is_summarised && self.hole.known().len() < self.hole.len()
    }

    fn learn(&mut self, cards: &DealtCards, line: Line<'a>) -> Result<(), RecordError> {
        if cards.is_empty() {
            return Ok(());
        }
        let size = self.hole.len();
        self.hole.reveal(cards);
        self.hole_line.get_or_insert(line);
        let fits = self.hole.len() == size && (cards.known() - self.hole.known()).is_empty();
        if fits { Ok(()) } else { Err(line.error(WrongCardsShown)) }
    }
}

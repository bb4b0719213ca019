//! One whole hand: a betting table, a deck, and the record of what happens.

use std::fmt;

use super::cards::check_deck_size;
use super::{DealtCards, Event, Record, RecordError, RecordErrorKind};
use crate::betting::{Action, BettingError, Chips, FULL_BOARD, Legal, Next, Setup, Table};
use crate::{Card, CardSet, Deck, Game, HandError};

/// A hand that deals its own cards, takes the players' actions, and settles its pots.
///
/// It knows every card. Give each player only its [`View`]. A clone has the same cards, so every
/// line of play that a search tries meets the same board. [`View::redeal`] gives other cards.
///
/// ```
/// use riverrank::Game;
/// use riverrank::betting::{Action, Limit, Setup};
/// use riverrank::history::DealtHand;
///
/// let setup = Setup::new([200; 3], Limit::NoLimit { min_bet: 2.into() }).blinds([1, 2]);
/// let mut hand = DealtHand::new(Game::Holdem, &setup, 7)?;
/// while let Some(view) = hand.turn() {
///     assert_eq!(view.hole().len(), 2);
///     hand.act(Action::CheckOrCall)?;
/// }
/// assert_eq!(hand.net(), Some(hand.record().verify()?.net));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct DealtHand {
    table: Table,
    holes: Vec<CardSet>,
    /// The whole board in order, and the part of it that is out.
    runout: [Card; FULL_BOARD],
    board: CardSet,
    /// Whether the players still in have turned their cards face up.
    is_shown_down: bool,
    record: Record,
}

impl DealtHand {
    /// Shuffles, posts the forced bets and deals. An Omaha hand is four cards.
    ///
    /// The same seed gives the same cards on every machine. See [`Deck`] for what it does not suit.
    pub fn new(game: Game, setup: &Setup, seed: u64) -> Result<Self, RecordError> {
        let fewest = game.rules().min_hole_cards;
        Self::with_cards(game, setup, seed, fewest, &[], &[])
    }

    /// As [`new`](Self::new), with `hole_size` cards each, and with some cards chosen beforehand:
    /// the `holes` of the first seats, whole or in part, and the first cards of the `board`.
    pub fn with_cards(
        game: Game,
        setup: &Setup,
        seed: u64,
        hole_size: usize,
        holes: &[CardSet],
        board: &[Card],
    ) -> Result<Self, RecordError> {
        let table = Table::new(setup).map_err(RecordErrorKind::from)?;
        let mut record = Record::new(game, setup.clone());
        game.check_hole_size(hole_size).map_err(RecordErrorKind::from)?;
        check_deck_size(game, record.seats() * hole_size + FULL_BOARD)?;
        if holes.len() > record.seats() {
            return Err(RecordErrorKind::SeatCount("hands").into());
        }
        let chosen = chosen_cards(game, hole_size, holes, board)?;
        let mut deck = Deck::new(game.deck() - chosen, seed);
        let mut next = || deck.deal().expect("the deck's size was checked before the deal");
        let holes: Vec<CardSet> = (0..record.seats())
            .map(|seat| holes.get(seat).copied().unwrap_or_default())
            .map(|hole| hole | (hole.len()..hole_size).map(|_| next()).collect())
            .collect();
        let runout = std::array::from_fn(|at| board.get(at).copied().unwrap_or_else(&mut next));
        for (seat, &hole) in holes.iter().enumerate() {
            record.push(Event::DealHole(seat, hole.into()));
        }
        let mut hand =
            Self { table, holes, runout, board: CardSet::EMPTY, is_shown_down: false, record };
        hand.deal_to_next_turn();
        Ok(hand)
    }

    /// The view of the player to act, until the hand is over.
    pub fn turn(&self) -> Option<View<'_>> {
        let Next::Act(seat) = self.table.awaits() else { return None };
        self.view(seat)
    }

    /// What this seat may see, if the table has it.
    pub fn view(&self, seat: usize) -> Option<View<'_>> {
        (seat < self.holes.len()).then_some(View { hand: self, seat })
    }

    /// Takes the action of the player to act, and deals whatever cards are then due.
    ///
    /// An illegal action is an error, and changes nothing.
    pub fn act(&mut self, action: Action) -> Result<(), BettingError> {
        let Next::Act(seat) = self.table.awaits() else {
            return Err(BettingError::OutOfTurn(self.table.awaits()));
        };
        self.table.act(seat, action)?;
        self.record.push(Event::Act(seat, action.recorded()));
        self.deal_to_next_turn();
        Ok(())
    }

    /// Every seat's hole cards, and the whole board in order, with any cards still to come.
    pub fn cards(&self) -> (&[CardSet], [Card; FULL_BOARD]) {
        (&self.holes, self.runout)
    }

    /// The betting so far.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// What each seat takes from the pots, once the hand is over.
    pub fn payouts(&self) -> Option<Vec<Chips>> {
        self.table.settle(self.record.game, &self.holes, self.board).ok()
    }

    /// What each seat has won or lost, once the hand is over.
    pub fn net(&self) -> Option<Vec<Chips>> {
        let payouts = self.payouts()?.into_iter();
        Some(payouts.zip(self.table.invested()).map(|(won, paid)| won - paid).collect())
    }

    /// The hand so far with every card, and with the finishing stacks once it is over.
    pub fn record(&self) -> Record {
        self.with_result(self.record.clone())
    }

    fn with_result(&self, record: Record) -> Record {
        let Some(payouts) = self.payouts() else { return record };
        let stacks = self.table.stacks().into_iter().zip(payouts);
        record.with_finishing_stacks(stacks.map(|(stack, won)| Some(stack? + won)))
    }

    /// Deals until someone must act or the hand ends. Hands are shown as soon as the betting is over.
    fn deal_to_next_turn(&mut self) {
        if self.table.is_betting_over() && self.table.in_hand().count() > 1 {
            self.is_shown_down = true;
            for seat in self.table.in_hand() {
                self.record.push(Event::Show(seat, self.holes[seat].into()));
            }
        }
        while let Ok(street) = self.table.deal() {
            let cards =
                self.runout[self.board.len()..][..street.new_cards()].iter().copied().collect();
            self.board |= cards;
            self.record.push(Event::DealBoard(cards.into()));
        }
    }
}

fn chosen_cards(
    game: Game,
    hole_size: usize,
    holes: &[CardSet],
    board: &[Card],
) -> Result<CardSet, RecordErrorKind> {
    if holes.iter().any(|hole| hole.len() > hole_size) {
        return Err(RecordErrorKind::UnequalHoleCards);
    }
    if board.len() > FULL_BOARD {
        return Err(HandError::BoardSize(board.len()).into());
    }
    let cards = holes.iter().flat_map(|hole| hole.iter()).chain(board.iter().copied());
    let cards = CardSet::distinct(cards).map_err(HandError::from)?;
    game.check_deck(cards)?;
    Ok(cards)
}

/// What one seat may see of a [`DealtHand`]: its own cards, the board, the betting, and shown hands.
#[derive(Clone, Copy)]
pub struct View<'a> {
    hand: &'a DealtHand,
    seat: usize,
}

impl<'a> View<'a> {
    /// Whose view it is.
    pub fn seat(&self) -> usize {
        self.seat
    }

    /// This seat's hole cards.
    pub fn hole(&self) -> CardSet {
        self.hand.holes[self.seat]
    }

    /// Any seat's hole cards, if they are this seat's own or have been shown down.
    pub fn hole_of(&self, seat: usize) -> Option<CardSet> {
        let is_shown = self.hand.is_shown_down && self.table().in_hand().any(|other| other == seat);
        (seat == self.seat || is_shown).then(|| self.hand.holes[seat])
    }

    /// The board so far.
    pub fn board(&self) -> CardSet {
        self.hand.board
    }

    /// The stacks, the pot and the bets.
    pub fn table(&self) -> &'a Table {
        &self.hand.table
    }

    /// What this seat may do besides fold, if it is its turn.
    pub fn legal_actions(&self) -> Option<Legal> {
        self.table().legal_actions().filter(|_| self.table().awaits() == Next::Act(self.seat))
    }

    /// A hand that looks the same from this seat, with every card that it cannot see dealt afresh and
    /// uniformly. A search that plays on from these, as in determinization, cannot cheat.
    pub fn redeal(&self, seed: u64) -> DealtHand {
        /// Any number will do. Without it, the seed that dealt the hand would deal much the same again.
        const OWN_STREAM: u64 = 0x5245_4445_414c_5f31;
        let seed = seed ^ OWN_STREAM;
        let DealtHand { holes, runout, board, record, .. } = self.hand;
        let seen: Vec<CardSet> =
            (0..holes.len()).map(|seat| self.hole_of(seat).unwrap_or_default()).collect();
        let (size, board) = (self.hole().len(), &runout[..board.len()]);
        let mut hand = DealtHand::with_cards(record.game, record.setup(), seed, size, &seen, board)
            .expect("this hand was dealt with that setup");
        for event in record.events() {
            if let Event::Act(_, action) = *event {
                hand.act(action).expect("no card changes what is legal");
            }
        }
        hand
    }

    /// The hand so far as this seat saw it, with the others dealt unknown cards.
    pub fn record(&self) -> Record {
        let whole = &self.hand.record;
        let events = whole.events().iter().map(|event| match *event {
            Event::DealHole(seat, ref cards) if seat != self.seat => {
                Event::DealHole(seat, DealtCards::unknown(cards.len() as u8))
            }
            _ => event.clone(),
        });
        self.hand.with_result(Record::new(whole.game, whole.setup().clone()).with_events(events))
    }
}

/// Shows only what the seat may see.
impl fmt::Debug for View<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("View")
            .field("seat", &self.seat)
            .field("hole", &self.hole())
            .field("board", &self.board())
            .field("table", self.table())
            .finish_non_exhaustive()
    }
}

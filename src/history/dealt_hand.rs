//! One whole hand: a betting table, a deck, and the record of what happens.

use std::sync::Arc;

use super::cards::check_deck_size;
use super::{Event, Record, RecordError, RecordErrorKind, Snapshot, View};
use crate::betting::{Action, BettingError, Chips, FULL_BOARD, Next, Setup, Table};
use crate::error::{Error, ensure};
use crate::range::Range;
use crate::rng::Rng;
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
    now: Snapshot,
    holes: Vec<CardSet>,
    /// The whole board in order, and the part of it that is out.
    runout: [Card; FULL_BOARD],
    board: CardSet,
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
        let seats = setup.starting_stacks().len();
        game.check_hole_size(hole_size).map_err(RecordErrorKind::from)?;
        check_deck_size(game, seats * hole_size + FULL_BOARD)?;
        if holes.len() > seats {
            return Err(RecordErrorKind::SeatCount("hands").into());
        }
        let deck = Deck::new(game.deck() - chosen_cards(game, hole_size, holes, board)?, seed);
        let holes =
            Vec::from_iter((0..seats).map(|seat| holes.get(seat).copied().unwrap_or_default()));
        let (holes, runout) =
            deal(deck, hole_size, &holes, &Vec::from_iter(board.iter().copied().map(Some)));
        let mut hand = Self::start(game, setup, table, holes, runout);
        hand.deal_to_next_turn();
        Ok(hand)
    }

    fn start(
        game: Game,
        setup: &Setup,
        table: Table,
        holes: Vec<CardSet>,
        runout: [Card; FULL_BOARD],
    ) -> Self {
        let deals =
            holes.iter().enumerate().map(|(seat, &hole)| Event::DealHole(seat, hole.into()));
        let record = Record::new(game, setup.clone()).with_events(deals).into();
        Self { now: Snapshot { record, table, so_far: None }, holes, runout, board: CardSet::EMPTY }
    }

    fn push(&mut self, event: Event) {
        Arc::make_mut(&mut self.now.record).push(event);
    }

    /// The hand as it stands. A clone keeps it so while play goes on.
    pub fn snapshot(&self) -> &Snapshot {
        &self.now
    }

    /// The view of the player to act, until the hand is over.
    pub fn turn(&self) -> Option<View<'_>> {
        self.now.turn()
    }

    /// What this seat may see, if the table has it.
    pub fn view(&self, seat: usize) -> Option<View<'_>> {
        self.now.view(seat)
    }

    /// Takes the action of the player to act, and deals whatever cards are then due.
    ///
    /// An illegal action is an error, and changes nothing.
    pub fn act(&mut self, action: Action) -> Result<(), BettingError> {
        let Next::Act(seat) = self.now.table.awaits() else {
            return Err(BettingError::OutOfTurn(self.now.table.awaits()));
        };
        self.now.table.act(seat, action)?;
        self.push(Event::Act(seat, action.recorded()));
        self.deal_to_next_turn();
        Ok(())
    }

    /// Every seat's hole cards, and the whole board in order, with any cards still to come.
    pub fn cards(&self) -> (&[CardSet], [Card; FULL_BOARD]) {
        (&self.holes, self.runout)
    }

    /// The betting so far.
    pub fn table(&self) -> &Table {
        &self.now.table
    }

    /// What each seat takes from the pots, once the hand is over.
    pub fn payouts(&self) -> Option<Vec<Chips>> {
        self.now.table.settle(self.now.record.game, &self.holes, self.board).ok()
    }

    /// What each seat has won or lost, once the hand is over.
    pub fn net(&self) -> Option<Vec<Chips>> {
        let payouts = self.payouts()?.into_iter();
        Some(payouts.zip(self.now.table.invested()).map(|(won, paid)| won - paid).collect())
    }

    /// The hand so far with every card, and with the finishing stacks once it is over.
    pub fn record(&self) -> Record {
        let record = Record::clone(&self.now.record);
        let Some(payouts) = self.payouts() else { return record };
        let stacks = self.table().stacks().into_iter().zip(payouts);
        record.with_finishing_stacks(stacks.map(|(stack, won)| Some(stack? + won)))
    }

    /// Deals until someone must act or the hand ends. Hands are shown as soon as the betting is over.
    fn deal_to_next_turn(&mut self) {
        if self.table().is_betting_over() && self.table().in_hand().count() > 1 {
            for seat in Vec::from_iter(self.table().in_hand()) {
                self.push(Event::Show(seat, self.holes[seat].into()));
            }
        }
        self.deal_due_streets();
    }

    fn deal_due_streets(&mut self) {
        while let Ok(street) = self.now.table.deal() {
            let cards =
                self.runout[self.board.len()..][..street.new_cards()].iter().copied().collect();
            self.board |= cards;
            self.push(Event::DealBoard(cards.into()));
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

impl View<'_> {
    /// A hand that looks the same from this seat, with every card that it cannot see dealt afresh and
    /// uniformly. A search that plays on from these, as in determinization, cannot cheat.
    pub fn redeal(&self, seed: u64) -> DealtHand {
        self.redeal_with(&self.holes_seen(), seed)
    }

    /// The same, where each seat that has one of these `ranges` is dealt from it. A set of hands comes in proportion to
    /// the product of their weights. The range of a seat whose cards can be seen is not used.
    pub fn redeal_from(&self, ranges: &[Option<&Range>], seed: u64) -> Result<DealtHand, Error> {
        /// Rejection sampling gives up after this many tries.
        const MAX_TRIES: usize = 1_000_000;
        let (game, mut holes) = (self.game(), self.holes_seen());
        game.require_two_cards("a Range")?;
        ensure!(ranges.len() == holes.len(), Range "ranges", "there are {} seats, and {} ranges: give one or none for each seat", holes.len(), ranges.len());
        let seen = holes.iter().fold(self.board(), |seen, &hole| seen | hole);
        let (mut rng, mut draws) = (Rng::new(seed, 1), Vec::new());
        for (seat, range) in ranges.iter().enumerate().filter_map(|(seat, it)| Some((seat, (*it)?)))
        {
            let fits =
                |it: &(CardSet, f64)| it.0 & seen == holes[seat] && it.0.is_subset(game.deck());
            if holes[seat].len() < 2 {
                let live = Range::from_combos(range.combos().filter(fits))?;
                ensure!(!live.is_empty(), Range "ranges", "no hand of seat {seat}'s range can be dealt with the cards that are seen");
                draws.push((seat, live.sample(rng.bits())));
            }
        }
        let is_dealt = (0..MAX_TRIES).any(|_| {
            draws
                .iter_mut()
                .for_each(|(seat, draw)| holes[*seat] = draw.next().unwrap_or_default());
            CardSet::distinct(holes.iter().copied().flatten()).is_ok()
        });
        ensure!(is_dealt, Range "ranges", "these ranges all but always share a card, so they cannot be dealt together");
        Ok(self.redeal_with(&holes, seed))
    }

    fn holes_seen(&self) -> Vec<CardSet> {
        (0..self.hand.record.seats()).map(|seat| self.hole_of(seat).unwrap_or_default()).collect()
    }

    fn redeal_with(&self, holes: &[CardSet], seed: u64) -> DealtHand {
        /// Any number will do. Without it, the seed that dealt the hand would deal much the same again.
        const OWN_STREAM: u64 = 0x5245_4445_414c_5f31;
        let (size, board) = (self.hand.hole_size(), Vec::from_iter(self.board_in_order().iter()));
        let known = holes.iter().fold(self.board(), |known, &hole| known | hole);
        let (holes, runout) =
            deal(Deck::new(self.game().deck() - known, seed ^ OWN_STREAM), size, holes, &board);
        let mut hand =
            DealtHand::start(self.game(), self.setup(), self.table().clone(), holes, runout);
        let mut dealt = 0;
        for event in self.hand.events() {
            match *event {
                Event::Act(..) => hand.push(event.clone()),
                Event::DealBoard(ref cards) => {
                    hand.push(Event::DealBoard(
                        runout[dealt..][..cards.len()].iter().copied().collect(),
                    ));
                    dealt += cards.len();
                }
                Event::Show(seat, _) | Event::ShowDealt(seat) => {
                    hand.push(Event::Show(seat, hand.holes[seat].into()))
                }
                _ => {}
            }
        }
        hand.board = runout[..dealt].iter().copied().collect();
        hand.deal_due_streets();
        hand
    }
}

/// Fills in the `holes`, and then the `board`.
fn deal(
    mut deck: Deck,
    hole_size: usize,
    holes: &[CardSet],
    board: &[Option<Card>],
) -> (Vec<CardSet>, [Card; FULL_BOARD]) {
    let mut next = || deck.deal().expect("the deck's size was checked before the deal");
    let holes = holes
        .iter()
        .map(|&hole| hole | (hole.len()..hole_size).map(|_| next()).collect())
        .collect();
    (holes, std::array::from_fn(|at| board.get(at).copied().flatten().unwrap_or_else(&mut next)))
}

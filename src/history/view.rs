//! A hand at one moment, and what each seat can see of it.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::cards::check_deck_size;
use super::play::Play;
use super::{ActionKind, DealtCards, Event, PlayedAction, Record, RecordError};
use crate::betting::{Action, FULL_BOARD, Legal, Next, Setup, Table};
use crate::cards::permutation::SuitPermutation;
use crate::text::joined;
use crate::{CardSet, Game};

/// A hand at one moment. It may know cards that a player may not, so give each only its [`View`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Snapshot {
    pub(super) record: Arc<Record>,
    pub(super) table: Table,
    /// How many of the record's events and of its played actions have happened, if not all.
    pub(super) so_far: Option<(usize, usize)>,
}

impl Record {
    /// The hand before each decision, and the action that was taken there, as for imitation learning.
    ///
    /// ```
    /// let text = "variant = 'NT'\nantes = [0, 0]\nblinds_or_straddles = [1, 2]\nmin_bet = 2\nstarting_stacks = [50, 80]\n\
    ///             actions = ['d dh p1 7c2d', 'd dh p2 AsKs', 'p2 cbr 6', 'p1 f']";
    /// let decisions = riverrank::history::Record::from_phh(text)?.decisions()?;
    /// let (before, action) = &decisions[1];
    /// let view = before.turn().unwrap();
    /// assert_eq!((view.hole().to_string(), view.hole_of(1)), ("7c2d".into(), None));
    /// assert_eq!((view.legal_actions().unwrap().to_call, action.name()), (4.into(), "fold"));
    /// # Ok::<(), riverrank::history::RecordError>(())
    /// ```
    pub fn decisions(&self) -> Result<Vec<(Snapshot, Action)>, RecordError> {
        let (record, mut decisions) = (self.snapshot()?.record, Vec::new());
        Play::watched(self, |index, Play { table, actions, .. }| {
            if let Event::Act(seat, action) = self.events()[index]
                && table.awaits() == Next::Act(seat)
            {
                let before = Snapshot {
                    record: record.clone(),
                    table: table.clone(),
                    so_far: Some((index, actions.len())),
                };
                decisions.extend(Action::from_betting(action, table).map(|it| (before, it)));
            }
        })?;
        Ok(decisions)
    }

    /// The hand after its last event. A bot that plays elsewhere writes down what it has seen, and takes its view of this.
    pub fn snapshot(&self) -> Result<Snapshot, RecordError> {
        let snapshot =
            Snapshot { table: Play::of(self)?.table, record: self.clone().into(), so_far: None };
        check_deck_size(self.game, self.seats() * snapshot.hole_size() + FULL_BOARD)?;
        Ok(snapshot)
    }
}

impl Snapshot {
    /// The view of the player to act, if there is one.
    pub fn turn(&self) -> Option<View<'_>> {
        let Next::Act(seat) = self.table.awaits() else { return None };
        self.view(seat)
    }

    /// What this seat may see, if the table has it.
    pub fn view(&self, seat: usize) -> Option<View<'_>> {
        (seat < self.record.seats()).then_some(View { hand: self, seat })
    }

    pub(super) fn events(&self) -> &[Event] {
        let events = self.record.events();
        &events[..self.so_far.map_or(events.len(), |it| it.0)]
    }

    pub(super) fn hole_size(&self) -> usize {
        let sizes = (0..self.record.seats()).map(|seat| self.record.hole_cards(seat).len());
        sizes.fold(self.record.game.rules().min_hole_cards, usize::max)
    }
}

/// What one seat may see of a hand: its own cards, the board, the betting, and shown hands.
///
/// Two views are equal if they show the same, whatever the hidden cards are.
#[derive(Clone, Copy)]
pub struct View<'a> {
    pub(super) hand: &'a Snapshot,
    seat: usize,
}

impl<'a> View<'a> {
    /// Whose view it is.
    pub fn seat(&self) -> usize {
        self.seat
    }

    /// The game.
    pub fn game(&self) -> Game {
        self.hand.record.game
    }

    /// The stacks at the start, the forced bets and the rules.
    pub fn setup(&self) -> &'a Setup {
        self.hand.record.setup()
    }

    /// This seat's hole cards. Those that a recorded hand never shows are left out.
    pub fn hole(&self) -> CardSet {
        self.hand.record.hole_cards(self.seat).known()
    }

    /// Any seat's hole cards, if they are this seat's own or have been shown down.
    pub fn hole_of(&self, seat: usize) -> Option<CardSet> {
        let shown = |event: &Event| match *event {
            Event::Show(shower, ref cards) if shower == seat => Some(cards.known()),
            Event::ShowDealt(shower) if shower == seat => {
                Some(self.hand.record.hole_cards(seat).known())
            }
            _ => None,
        };
        if seat == self.seat {
            Some(self.hole())
        } else {
            self.hand.events().iter().rev().find_map(shown)
        }
    }

    /// The board so far.
    pub fn board(&self) -> CardSet {
        self.board_in_order().known()
    }

    /// The same, in the order dealt.
    pub fn board_in_order(&self) -> DealtCards {
        let deals = self.hand.events().iter().filter_map(|it| {
            if let Event::DealBoard(cards) = it { Some(cards.iter()) } else { None }
        });
        deals.flatten().collect()
    }

    /// The stacks, the pot and the bets.
    pub fn table(&self) -> &'a Table {
        &self.hand.table
    }

    /// What this seat may do besides fold, if it is its turn.
    pub fn legal_actions(&self) -> Option<Legal> {
        self.table().legal_actions().filter(|_| self.table().awaits() == Next::Act(self.seat))
    }

    /// The forced bets and the actions so far.
    pub fn actions(&self) -> Vec<PlayedAction> {
        let mut actions = self.hand.record.played_actions().expect("it was played once");
        actions.truncate(self.hand.so_far.map_or(usize::MAX, |it| it.1));
        actions
    }

    /// The hand so far as this seat saw it, with the others dealt unknown cards.
    pub fn record(&self) -> Record {
        let whole = &self.hand.record;
        let hole = |seat| match seat == self.seat && !whole.hole_cards(seat).is_empty() {
            true => Event::DealHole(seat, whole.hole_cards(seat)),
            false => Event::DealHole(seat, DealtCards::unknown(self.hand.hole_size() as u8)),
        };
        let later = self.hand.events().iter().filter(|it| !matches!(it, Event::DealHole(..))).map(
            |event| match *event {
                Event::ShowDealt(seat) => Event::Show(seat, whole.hole_cards(seat)),
                _ => event.clone(),
            },
        );
        let record = Record::new(whole.game, whole.setup().clone())
            .with_events((0..whole.seats()).map(hole).chain(later));
        match (self.table().awaits() == Next::End).then(|| record.verify()) {
            Some(Ok(replay)) => record.with_finishing_stacks(replay.finishing_stacks),
            _ => record,
        }
    }

    /// The name of its *information set*, as a key for a table of strategies. Two views have one key if they are equal
    /// but for a renaming of the suits.
    ///
    /// Its parts are the game with its stacks and forced bets, the seat, the [canonical](crate::isomorphism::canonical)
    /// cards, and the actions: `holdem no-limit 200,200 1,2|0|AsQd|Ks7s2h|r6 c/x b8`.
    pub fn key(&self) -> String {
        let (setup, board) = (self.setup(), self.board_by_street());
        let holes = Vec::from_iter(
            (0..setup.starting_stacks().len()).map(|seat| self.hole_of(seat).unwrap_or_default()),
        );
        let suits = SuitPermutation::canonical(&[&board[..], &[self.hole()], &holes].concat());
        let stacks =
            setup.starting_stacks().iter().map(|it| it.map_or("?".into(), |it| it.to_string()));
        let mut key =
            format!("{} {} {}", self.game(), setup.limit().kind().name(), joined(stacks, ","));
        for amounts in [setup.blind_amounts(), setup.ante_amounts()] {
            let posted = amounts.iter().rposition(|&it| it != 0.into());
            key.extend(posted.map(|last| format!(" {}", joined(&amounts[..=last], ","))));
        }
        let mut streets = vec![Vec::new(); 1 + self.table().street() as usize];
        for PlayedAction { street, kind, .. } in self.actions() {
            let ActionKind::Chosen(action) = kind else { continue };
            let letter = if action == Action::Check { "x" } else { &action.name()[..1] };
            streets[street as usize].push(format!("{letter}{}", joined(action.amount(), "")));
        }
        let renamed = |sets: &[CardSet]| {
            joined(sets.iter().filter(|it| !it.is_empty()).map(|&it| suits.apply(it)), "/")
        };
        let actions = joined(streets.iter().map(|it| it.join(" ")), "/");
        format!("{key}|{}|{}|{}|{actions}", self.seat, renamed(&holes), renamed(&board))
    }

    fn board_by_street(&self) -> [CardSet; 3] {
        let board = self.board_in_order();
        [0..3, 3..4, 4..5].map(|it| board.iter().take(it.end).skip(it.start).flatten().collect())
    }

    fn seen(&self) -> impl Eq + Hash + use<'a> {
        let holes = Vec::from_iter((0..self.hand.record.seats()).map(|seat| self.hole_of(seat)));
        (self.game(), self.setup(), self.seat, holes, self.board_by_street(), self.actions())
    }
}

impl PartialEq for View<'_> {
    fn eq(&self, other: &Self) -> bool {
        self.seen() == other.seen()
    }
}

impl Eq for View<'_> {}

impl Hash for View<'_> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.seen().hash(state);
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

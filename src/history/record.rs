//! One hand as data, whatever format it came from.

use super::audit::Statement;
use super::{DealtCards, Event, RecordError, RecordErrorKind, Source};
use crate::betting::{Chips, NO_NAMES, Setup, Street, player_name};
use crate::{CardSet, Game};

/// One hand as it was written down, not yet checked against the rules.
///
/// ```
/// use riverrank::Game;
/// use riverrank::betting::{Action, Limit, Setup};
/// use riverrank::history::{Event, Record};
///
/// let setup = Setup::new([50, 80], Limit::NoLimit { min_bet: 2.into() }).blinds([1, 2]);
/// let record = Record::new(Game::Holdem, setup).with_players(["Alice", "Bob"]).with_events([
///     Event::DealHole(0, "AhKh".parse()?),
///     Event::DealHole(1, "????".parse()?),
///     Event::Act(1, Action::Fold),
/// ]);
/// assert_eq!(record.verify()?.net[0], 1.into());
/// assert_eq!(Record::from_phh(&record.to_phh()?)?, record);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Record {
    /// The game.
    pub game: Game,
    /// Each seat's name, or `p1`, `p2` and so on if none is given.
    pub players: Vec<String>,
    /// The `currency`, or else the `currency_symbol`.
    pub currency: Option<String>,
    /// The big blind; in a game without one, the largest forced bet or else the smallest bet.
    pub big_blind: Chips,
    /// Where the hand was played, if it comes from a poker site.
    pub source: Option<Source>,
    pub(super) statement: Option<Statement>,
    pub(super) setup: Setup,
    pub(super) events: Vec<Event>,
    finishing_stacks: Option<Vec<Option<Chips>>>,
    winnings: Option<Vec<Chips>>,
    rake: Option<Chips>,
    quotes: Quotes,
}

/// An event as its file has it, for messages.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Quote {
    pub place: Place,
    pub text: String,
}

/// Both count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Place {
    Action(usize),
    Line(u64),
}

/// The quotes of the first events. How a hand was spelt has no bearing on which hand it is.
#[derive(Clone, Debug, Default, Eq)]
struct Quotes {
    /// All of their texts, one after another.
    text: String,
    /// For each event, the place of any quote, and where it ends in `text`.
    ends: Vec<(Option<Place>, usize)>,
}

impl Quotes {
    fn get(&self, index: usize) -> Option<Quote> {
        let &(place, end) = self.ends.get(index)?;
        let start = self.ends[..index].last().map_or(0, |it| it.1);
        Some(Quote { place: place?, text: self.text[start..end].into() })
    }
}

/// The events that a reader has found, with a quote for each that has one.
pub(super) struct QuotedEvents(Vec<Event>, Quotes);

impl QuotedEvents {
    pub fn with_capacity(events: usize) -> Self {
        const USUAL_BYTES: usize = 24;
        let text = String::with_capacity(events * USUAL_BYTES);
        Self(Vec::with_capacity(events), Quotes { text, ends: Vec::with_capacity(events) })
    }

    pub fn push(&mut self, event: Event, quote: Option<(Place, &str)>) {
        let Self(events, Quotes { text, ends }) = self;
        events.push(event);
        text.push_str(quote.map_or("", |it| it.1));
        ends.push((quote.map(|it| it.0), text.len()));
    }
}

impl PartialEq for Quotes {
    fn eq(&self, _: &Self) -> bool {
        true
    }
}

impl Record {
    /// A hand with no events yet.
    pub fn new(game: Game, setup: Setup) -> Self {
        let seats = 0..setup.starting_stacks().len();
        Self::of_players(game, setup, seats.map(|seat| player_name(seat, NO_NAMES)).collect())
    }

    pub(super) fn of_players(game: Game, setup: Setup, players: Vec<String>) -> Self {
        let blinds = setup.blind_amounts();
        let smallest_bet = setup.limit().bet_size(Street::Preflop);
        let big_blind = [blinds.get(1), blinds.iter().max(), Some(&smallest_bet)]
            .into_iter()
            .flatten()
            .find(|&&blind| blind > Chips::ZERO);
        Self {
            game,
            players,
            currency: None,
            big_blind: big_blind.copied().unwrap_or(1.into()),
            source: None,
            statement: None,
            setup: setup.padded(),
            events: Vec::new(),
            finishing_stacks: None,
            winnings: None,
            rake: None,
            quotes: Quotes::default(),
        }
    }

    /// Sets each seat's name.
    #[must_use]
    pub fn with_players(self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { players: names.into_iter().map(Into::into).collect(), ..self }
    }

    /// Sets the currency, as a code such as `EUR` or as a symbol.
    #[must_use]
    pub fn with_currency(self, currency: impl Into<String>) -> Self {
        Self { currency: Some(currency.into()), ..self }
    }

    /// Adds these events after those that it has.
    #[must_use]
    pub fn with_events(mut self, events: impl IntoIterator<Item = Event>) -> Self {
        self.events.extend(events);
        self
    }

    /// Sets each seat's recorded stack at the end, where that is known.
    #[must_use]
    pub fn with_finishing_stacks(self, stacks: impl IntoIterator<Item = Option<Chips>>) -> Self {
        Self { finishing_stacks: Some(stacks.into_iter().collect()), ..self }
    }

    /// Sets what each seat is recorded to take from the pots, after rake.
    #[must_use]
    pub fn with_winnings(self, winnings: impl IntoIterator<Item = impl Into<Chips>>) -> Self {
        Self { winnings: Some(winnings.into_iter().map(Into::into).collect()), ..self }
    }

    /// Sets what the house is recorded to take from the pots.
    #[must_use]
    pub fn with_rake(self, rake: Chips) -> Self {
        Self { rake: Some(rake), ..self }
    }

    /// Adds an event. Nothing is checked until the hand is [verified](Self::verify).
    pub fn push(&mut self, event: Event) {
        self.events.push(event);
    }

    /// The stacks, the forced bets and the betting rules.
    pub fn setup(&self) -> &Setup {
        &self.setup
    }

    /// What happened, in order.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// A seat's hole cards, as far as the deal and any show make them known.
    pub fn hole_cards(&self, seat: usize) -> DealtCards {
        let mut hole = DealtCards::default();
        for event in self.events.iter().filter(|event| event.seat() == Some(seat)) {
            match event {
                Event::DealHole(_, cards) => hole.append(cards),
                Event::Show(_, cards) => hole.reveal(cards),
                _ => {}
            }
        }
        hole
    }

    /// The board, in the order dealt.
    pub fn board(&self) -> DealtCards {
        let deals = self.events.iter().filter_map(|event| match event {
            Event::DealBoard(cards) => Some(cards.iter()),
            _ => None,
        });
        deals.flatten().collect()
    }

    /// The whole board of each run after the first, or the second of a double board.
    pub fn other_boards(&self) -> Vec<DealtCards> {
        let boards = self.events.iter().filter_map(|event| {
            let Event::RunAgain(cards) = event else { return None };
            let first = self.board();
            let shared = first.iter().take(first.len().saturating_sub(cards.len()));
            Some(shared.chain(cards.iter()).collect())
        });
        boards.collect()
    }

    /// The first `count` cards of each board. Runs that share them are one.
    pub(super) fn boards_up_to(&self, count: usize) -> Vec<CardSet> {
        let boards = [self.board()].into_iter().chain(self.other_boards());
        let mut boards: Vec<_> =
            boards.map(|it| it.iter().take(count).flatten().collect()).collect();
        boards.dedup();
        boards
    }

    /// Each seat's recorded stack at the end, if the record gives them.
    pub fn finishing_stacks(&self) -> Option<&[Option<Chips>]> {
        self.finishing_stacks.as_deref()
    }

    /// What each seat is recorded to take from the pots, if the record says.
    pub fn winnings(&self) -> Option<&[Chips]> {
        self.winnings.as_deref()
    }

    /// The rake, if the record states it. See also [`Replay::rake`](super::Replay::rake).
    pub fn rake(&self) -> Option<Chips> {
        self.rake
    }

    /// Whether a site's summary stops before it would give the cards of a player at the showdown.
    #[cfg(feature = "files")]
    pub(crate) fn may_lack_cards(&self) -> bool {
        self.statement.as_ref().is_some_and(|statement| statement.may_lack_cards)
    }

    pub(super) fn seats(&self) -> usize {
        self.setup.starting_stacks().len()
    }

    pub(super) fn with_quoted(self, QuotedEvents(events, quotes): QuotedEvents) -> Self {
        Self { events, quotes, ..self }
    }

    /// An error that points at the event with this index.
    pub(super) fn error_at(&self, index: usize, kind: RecordErrorKind) -> RecordError {
        let event = &self.events[index];
        let quote = self.quotes.get(index);
        let quote = quote
            .unwrap_or_else(|| Quote { place: Place::Action(index + 1), text: event.to_string() });
        RecordError::from(kind).at_event(index, event.seat()).quoting(quote)
    }

    /// An error unless the recorded results have one entry for each seat.
    pub(super) fn check_seat_counts(&self) -> Result<(), RecordErrorKind> {
        let lengths = [
            ("players", Some(self.players.len())),
            ("finishing_stacks", self.finishing_stacks().map(<[_]>::len)),
            ("winnings", self.winnings().map(<[_]>::len)),
        ];
        let wrong = lengths.iter().find(|(_, len)| len.is_some_and(|len| len != self.seats()));
        wrong.map_or(Ok(()), |(list, _)| Err(RecordErrorKind::SeatCount(list)))
    }
}

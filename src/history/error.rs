//! Why a hand cannot be read, settled or written.

use super::record::{Place, Quote};
use super::{Record, Site, StackDifference, compare};
use crate::HandError;
use crate::betting::{
    BettingError, Chips, NO_NAMES, Next, ReconstructError, ShowdownError, Street, player_name,
};
use crate::error::QUOTED_CHARS;
use crate::text::joined;

/// What is wrong with a hand, with the seat and the event at fault. Messages call seat 0 `p1`,
/// unless the hand comes from a poker site.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{}", self.with_names(&self.context.names))]
pub struct RecordError {
    kind: Box<RecordErrorKind>,
    seat: Option<usize>,
    event: Option<usize>,
    context: Box<Context>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
struct Context {
    quote: Option<Quote>,
    id: Option<String>,
    names: Vec<String>,
}

/// The kinds of [`RecordError`].
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum RecordErrorKind {
    /// The text is not a hand, for this reason.
    Unreadable(String),
    /// Some bytes are not valid text: the encoding is another, or the file is damaged.
    Undecodable {
        /// The first line that has them.
        line: u64,
        /// How the user names an encoding, such as `--encoding`.
        option: &'static str,
    },
    /// An action's text is not an action, for this reason.
    UnreadableEvent(String),
    /// The hand is of this stud or draw game.
    UnsupportedGame(String),
    /// The text has nothing that looks like a hand.
    NoHands,
    /// The site cancelled the hand.
    Cancelled,
    /// The hand's text stops before its result.
    CutOff,
    /// The text is from this site, whose files we do not read.
    UnsupportedSite(&'static str),
    /// An amount that the site states is not the one that we count.
    Money {
        /// What the amount is, such as "the pot".
        what: &'static str,
        /// The site's figure.
        stated: Chips,
        /// Ours.
        counted: Chips,
    },
    /// The site pays a seat what it did not win, even allowing for rake and odd chips.
    Winnings {
        /// The seat.
        seat: usize,
        /// What the site pays it.
        stated: Chips,
        /// What it wins by the cards, before rake.
        counted: Chips,
    },
    /// The board is run again too early, or with the wrong number of cards.
    RunAgain,
    /// The events stop while the table waits for this.
    Unfinished(Next),
    /// The winner cannot be known.
    Showdown(ShowdownError),
    /// The setup or an action breaks a betting rule.
    Betting(BettingError),
    /// A card appears twice or is not in the game's deck, or a hand has the wrong size.
    Cards(HandError),
    /// The table does not have the seat.
    NoSuchSeat {
        /// The number of seats that it has.
        players: usize,
    },
    /// This list of the record does not have one entry for each seat.
    SeatCount(&'static str),
    /// Hole cards come after board cards.
    HoleCardsAfterFlop,
    /// The player has been dealt a whole hand before.
    AlreadyDealt,
    /// The players hold different numbers of cards.
    UnequalHoleCards,
    /// A street has the wrong number of cards.
    BoardSize {
        /// The street.
        street: Street,
        /// The number dealt for it.
        found: usize,
    },
    /// The cards shown are not those dealt.
    WrongCardsShown,
    /// The hand needs more cards than there are.
    DeckTooSmall {
        /// The hole cards of all players, and the board.
        needed: usize,
        /// The size of the deck.
        deck: usize,
    },
    /// The recorded finishing stacks are not the result, even with an odd chip or a rake.
    FinishingStacks(Vec<StackDifference>),
    /// The recorded rake, which is this, does not agree with the rest of the money.
    Rake(Chips),
    /// No legal play completes the hand.
    Reconstruct(ReconstructError),
    /// The format cannot express this part of the hand.
    Inexpressible(String),
}

impl RecordError {
    /// What is wrong.
    pub fn kind(&self) -> &RecordErrorKind {
        &self.kind
    }

    /// The seat at fault, if there is one; of several, the first.
    pub fn seat(&self) -> Option<usize> {
        self.seat
    }

    /// The index of the event at fault in [`Record::events`](super::Record::events), if there is one.
    ///
    /// The message counts differently: from 1, and with any comments of the text that was read.
    pub fn event(&self) -> Option<usize> {
        self.event
    }

    /// The line at fault in a site's file, if there is one.
    pub fn line(&self) -> Option<u64> {
        if let RecordErrorKind::Undecodable { line, .. } = *self.kind {
            return Some(line);
        }
        let Place::Line(line) = self.context.quote.as_ref()?.place else { return None };
        Some(line)
    }

    /// The site's id for the hand, if it has one that could be read.
    pub fn id(&self) -> Option<&str> {
        self.context.id.as_deref()
    }

    /// Whether no rule is broken, but the game is not one of ours or the winner cannot be known.
    pub fn is_skipped(&self) -> bool {
        use RecordErrorKind::{Cancelled, CutOff, Showdown, Unfinished, UnsupportedGame};
        matches!(self.kind(), UnsupportedGame(_) | Cancelled | CutOff | Unfinished(_) | Showdown(_))
    }

    /// The message, with these names in place of `p1`, `p2` and so on. A quoted action is unchanged.
    pub fn with_names(&self, names: &[impl AsRef<str>]) -> String {
        let cause = self.kind.with_names(names);
        let Some(Quote { place, text }) = &self.context.quote else { return cause };
        let start = |letters| text.chars().take(letters).collect::<String>();
        match place {
            Place::Action(number) => format!("action {number}, {:?}: {cause}", start(QUOTED_CHARS)),
            Place::Line(line) => format!("line {line}, {:?}: {cause}", start(2 * QUOTED_CHARS)),
        }
    }

    pub(super) fn at_event(self, index: usize, seat: Option<usize>) -> Self {
        Self { seat, event: Some(index), ..self }
    }

    pub(super) fn quoting(mut self, quote: Quote) -> Self {
        self.context.quote = Some(quote);
        self
    }

    pub(super) fn with_id(mut self, id: &str) -> Self {
        self.context.id = (!id.is_empty()).then(|| id.into());
        self
    }

    /// Adds the id and the players' names, if the hand comes from a site.
    pub(super) fn about(mut self, record: &Record) -> Self {
        let Some(source) = &record.source else { return self };
        self.context.names.clone_from(&record.players);
        self.with_id(&source.id)
    }

    pub(super) fn at_seat(self, seat: usize) -> Self {
        Self { seat: Some(seat), ..self }
    }
}

impl From<RecordErrorKind> for RecordError {
    fn from(kind: RecordErrorKind) -> Self {
        use ReconstructError::{Chips, NoSuchSeat, TooEarly};
        let seat = match &kind {
            RecordErrorKind::Unfinished(Next::Act(seat))
            | RecordErrorKind::Showdown(ShowdownError::HoleCards(seat))
            | RecordErrorKind::Winnings { seat, .. }
            | RecordErrorKind::Reconstruct(
                NoSuchSeat(seat) | TooEarly(seat) | Chips { seat, .. },
            ) => Some(*seat),
            RecordErrorKind::FinishingStacks(differences) => {
                differences.first().map(|difference| difference.seat)
            }
            _ => None,
        };
        Self { kind: Box::new(kind), seat, event: None, context: Box::default() }
    }
}

impl RecordErrorKind {
    fn with_names(&self, names: &[impl AsRef<str>]) -> String {
        match self {
            Self::Unreadable(cause) | Self::UnreadableEvent(cause) => cause.clone(),
            Self::Undecodable { line, option } => format!(
                "line {line}: some bytes are not valid text: name the file's encoding with {option}, unless it is damaged"
            ),
            Self::UnsupportedGame(game) => format!("{game} is a stud or draw game"),
            Self::NoHands => format!("it has no hands from {}, or in PHH", joined(Site::ALL, ", ")),
            Self::Cancelled => "the hand was cancelled".into(),
            Self::CutOff => {
                "the hand is cut off, or its end is not in the site's English form".into()
            }
            Self::UnsupportedSite(site) => format!(
                "{site} hand histories are not supported: only those of {} are, and PHH",
                joined(Site::ALL, ", ")
            ),
            Self::Money { what, stated, counted } => {
                format!("{what} is {counted} by our count, but {stated} by the site's")
            }
            Self::Winnings { seat, stated, counted } => format!(
                "{} wins {counted} before rake by our count, but the site pays {stated}",
                player_name(*seat, names)
            ),
            Self::RunAgain => {
                "another run must replace just the cards dealt after the betting ended".into()
            }
            Self::Unfinished(next) => format!("the hand is unfinished: {}", next.with_names(names)),
            Self::Showdown(cause) => cause.with_names(names),
            Self::Betting(cause) => cause.with_names(names),
            Self::Cards(cause) => cause.to_string(),
            Self::NoSuchSeat { players } => {
                let last = player_name(players.saturating_sub(1), NO_NAMES);
                format!("the players are p1 to {last}")
            }
            Self::SeatCount(list) => format!("{list} must have one entry for each seat"),
            Self::HoleCardsAfterFlop => "hole cards are dealt before the flop".into(),
            Self::AlreadyDealt => "this player already has cards".into(),
            Self::UnequalHoleCards => "every player must hold the same number of cards".into(),
            Self::BoardSize { street, found } => {
                format!("the {street} is {} card(s), not {found}", street.new_cards())
            }
            Self::WrongCardsShown => "these are not the cards that the player was dealt".into(),
            Self::DeckTooSmall { needed, deck } => {
                format!("the hand needs {needed} cards, but the deck has {deck}")
            }
            Self::FinishingStacks(differences) => format!(
                "finishing_stacks is not the hand's result: {}",
                compare::describe(differences, names)
            ),
            Self::Rake(rake) => {
                format!("a rake of {rake} does not agree with the pot and the recorded results")
            }
            Self::Reconstruct(cause) => cause.with_names(names),
            Self::Inexpressible(what) => format!("PHH cannot express {what}"),
        }
    }
}

impl From<BettingError> for RecordErrorKind {
    fn from(cause: BettingError) -> Self {
        Self::Betting(cause)
    }
}

impl From<HandError> for RecordErrorKind {
    fn from(cause: HandError) -> Self {
        Self::Cards(cause)
    }
}

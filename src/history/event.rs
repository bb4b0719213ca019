//! What happens in a hand.

use std::{fmt, str::FromStr};

use smallvec::SmallVec;

use super::search::Search;
use crate::betting::Action;
use crate::{Card, CardError, CardSet, parse_cards};

/// One thing that happens in a hand. It prints as a PHH action, such as `p3 cbr 600`.
///
/// Antes, blinds, returned bets and awards follow from the setup and the rules, and are not events.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Event {
    /// This seat is dealt these hole cards, which may be only some of its hand.
    DealHole(usize, DealtCards),
    /// These cards join the board. A flop may come in several events.
    DealBoard(DealtCards),
    /// The board is run again: these cards stand in for all that were dealt after the betting ended.
    /// In a double-board game they are the whole second board.
    RunAgain(DealtCards),
    /// This seat takes this action.
    Act(usize, Action),
    /// This seat shows these cards. Until all are shown, it loses to any player who shows.
    Show(usize, DealtCards),
    /// This seat shows the cards that it was dealt, without the record repeating them.
    ShowDealt(usize),
    /// This seat gives up its claim to the pot, without showing.
    Muck(usize),
    /// The text here was not an action, for this reason. Playing the hand reports it.
    Unreadable(String),
}

impl Event {
    /// The seat that the event concerns, if there is one.
    pub fn seat(&self) -> Option<usize> {
        match *self {
            Self::DealHole(seat, _) => Some(seat),
            _ => self.actor(),
        }
    }

    /// The seat that does it, unless the dealer does.
    pub(super) fn actor(&self) -> Option<usize> {
        match *self {
            Self::Act(seat, _) | Self::Show(seat, _) | Self::ShowDealt(seat) | Self::Muck(seat) => {
                Some(seat)
            }
            Self::DealHole(..) | Self::DealBoard(_) | Self::RunAgain(_) | Self::Unreadable(_) => {
                None
            }
        }
    }
}

const UNKNOWN: &str = "??";

/// Cards in the order dealt, of which some may be unknown. As text, an unknown card is `??`.
///
/// ```
/// use riverrank::history::DealtCards;
///
/// let cards: DealtCards = "??Ah".parse()?;
/// assert_eq!((cards.len(), cards.known().len()), (2, 1));
/// # Ok::<(), riverrank::CardError>(())
/// ```
#[derive(Clone, Default, PartialEq, Eq, Hash)]
pub struct DealtCards(SmallVec<[Option<Card>; 6]>);

impl DealtCards {
    /// This many unknown cards.
    pub fn unknown(count: u8) -> Self {
        Self(SmallVec::from_elem(None, count.into()))
    }

    /// The number of cards, known or not.
    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Whether there are no cards.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// Each card, or `None` where it is unknown.
    pub fn iter(&self) -> impl Iterator<Item = Option<Card>> + Clone {
        self.0.iter().copied()
    }

    /// The cards that are known.
    pub fn known(&self) -> CardSet {
        self.iter().flatten().collect()
    }

    pub(super) fn append(&mut self, more: &Self) {
        more.iter().for_each(|card| self.0.push(card));
    }

    /// Puts shown cards that were not yet known in the places of unknown ones.
    pub(super) fn reveal(&mut self, shown: &Self) {
        self.0.resize(self.len().max(shown.len()), None);
        let known = self.known();
        let revealed = shown.iter().flatten().filter(|&card| !known.contains(card));
        for (place, card) in self.0.iter_mut().filter(|place| place.is_none()).zip(revealed) {
            *place = Some(card);
        }
    }
}

impl From<CardSet> for DealtCards {
    fn from(cards: CardSet) -> Self {
        cards.iter().collect()
    }
}

/// Collects cards, or options of cards.
impl<C: Into<Option<Card>>> FromIterator<C> for DealtCards {
    fn from_iter<I: IntoIterator<Item = C>>(cards: I) -> Self {
        Self(cards.into_iter().map(Into::into).collect())
    }
}

impl FromStr for DealtCards {
    type Err = CardError;

    fn from_str(text: &str) -> Result<Self, CardError> {
        let (mut cards, mut rest) = (SmallVec::new(), text);
        loop {
            let parts = rest.around_first(UNKNOWN);
            for card in parse_cards(parts.map_or(rest, |(known, _)| known)) {
                cards.push(Some(card?));
            }
            let Some((_, after)) = parts else { return Ok(Self(cards)) };
            cards.push(None);
            rest = after;
        }
    }
}

impl fmt::Display for DealtCards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |card: Option<Card>| card.map_or(UNKNOWN.into(), |card| card.to_string());
        f.pad(&self.iter().map(text).collect::<String>())
    }
}

impl fmt::Debug for DealtCards {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "[{self}]")
    }
}

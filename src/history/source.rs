//! Where and when a hand was played.

use std::fmt;

use jiff::civil::DateTime;

use super::{Occurrence, Record, time_zone};
use crate::Game;
use crate::betting::Chips;

/// A poker site whose hand histories we read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Site {
    PokerStars,
    GGPoker,
    Winamax,
    PokerNow,
    /// The Winning Poker Network, which has Americas Cardroom.
    Wpn,
    PartyPoker,
    Poker888,
    IPoker,
    /// With Bovada and Bodog.
    Ignition,
    CoinPoker,
    /// Any site's hand, in that standard.
    OpenHandHistory,
}

impl Site {
    /// All of them.
    pub const ALL: [Self; 11] = [
        Self::PokerStars,
        Self::GGPoker,
        Self::Winamax,
        Self::PokerNow,
        Self::Wpn,
        Self::PartyPoker,
        Self::Poker888,
        Self::IPoker,
        Self::Ignition,
        Self::CoinPoker,
        Self::OpenHandHistory,
    ];

    /// The name, as the site spells it.
    pub fn name(self) -> &'static str {
        match self {
            Self::PokerStars => "PokerStars",
            Self::GGPoker => "GGPoker",
            Self::Winamax => "Winamax",
            Self::PokerNow => "PokerNow",
            Self::Wpn => "WPN",
            Self::PartyPoker => "partypoker",
            Self::Poker888 => "888poker",
            Self::IPoker => "iPoker",
            Self::Ignition => "Ignition",
            Self::CoinPoker => "CoinPoker",
            Self::OpenHandHistory => "Open Hand History",
        }
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

/// What a site says about a hand, besides the play.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Source {
    /// The site.
    pub site: Site,
    /// The site's id for the hand. On PokerNow it is only the hand's number in its game.
    pub id: String,
    /// The tournament's number or name, if the site says that the hand is from one.
    pub tournament: Option<String>,
    /// The seat of the player whose file this is.
    pub owner: Option<usize>,
    /// The zone of the [`time`](Self::time), such as `ET` or `UTC`, if the site gives one.
    pub time_zone: Option<String>,
    pub(super) clock: Option<DateTime>,
    pub(super) small_blind: Chips,
    /// For each seat, every name that its player has in the log, the latest last. It is empty unless
    /// some player has several.
    pub(super) aliases: Vec<Vec<String>>,
    /// How it stands to the hands read before it.
    pub(crate) occurrence: Occurrence,
}

impl Source {
    pub(super) fn new(site: Site, id: impl Into<String>) -> Self {
        let (tournament, owner, time_zone, clock, small_blind, aliases) = Default::default();
        let (id, occurrence) = (id.into(), Occurrence::First);
        Self { site, id, tournament, owner, time_zone, clock, small_blind, aliases, occurrence }
    }

    /// The name that each seat's player has at the end of a PokerNow log. It is empty if no name changes.
    pub fn latest_names(&self) -> Vec<String> {
        self.aliases.iter().map(|names| names.last().cloned().unwrap_or_default()).collect()
    }

    /// When the hand began, as in `2025-08-08T23:42:24`.
    pub fn time(&self) -> Option<String> {
        self.clock.map(|clock| clock.to_string())
    }

    pub(super) fn timestamp(&self) -> Option<i64> {
        time_zone::timestamp(self.clock, self.time_zone.as_deref())
    }
}

impl Record {
    /// Whether the hand was read before, from a file with another owner or none.
    pub fn is_copy(&self) -> bool {
        self.source.as_ref().is_some_and(|source| source.occurrence != Occurrence::First)
    }

    /// The table's small blind, even in a hand where nobody posted it.
    pub fn small_blind(&self) -> Chips {
        let first = self.setup.blind_amounts().first().filter(|&&blind| blind <= self.big_blind);
        let posted = first.map_or(Chips::ZERO, |&blind| blind.max(Chips::ZERO));
        self.source.as_ref().map_or(posted, |source| source.small_blind)
    }

    /// The game and its blinds, as in `no-limit holdem 0.02/0.05` or `pot-limit omaha (5 cards) 1/2`.
    pub fn stakes(&self) -> String {
        let Stakes { limit, game, cards, blinds: [small_blind, big_blind] } = Stakes::of(self);
        let cards = cards.map(|cards| format!(" ({cards} cards)")).unwrap_or_default();
        format!("{limit} {game}{cards} {small_blind}/{big_blind}")
    }
}

/// What [`Record::stakes`] says.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Stakes {
    limit: &'static str,
    game: Game,
    /// The size of a hand, if it is not the usual one.
    cards: Option<usize>,
    blinds: [Chips; 2],
}

impl Stakes {
    pub fn of(record: &Record) -> Self {
        let (limit, game) = (record.setup.limit().kind().name(), record.game);
        let cards = Some(record.hole_cards(0).len()).filter(|it| it > game.hole_cards().start());
        Self { limit, game, cards, blinds: [record.small_blind(), record.big_blind] }
    }
}

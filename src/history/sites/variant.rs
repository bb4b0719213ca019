//! A game's name, such as `5 Card Omaha Hi/Lo Pot Limit`, `PLO-5` or `No Limit Texas Hold'em`.
//!
//! Every word must be understood, since one more can change the rules: `Swap Hold'em` is not hold'em.

use smallvec::SmallVec;

use crate::Game;
use crate::betting::LimitKind::{self, FixedLimit, NoLimit, PotLimit};
use crate::betting::{Chips, Limit};
use crate::history::RecordErrorKind::{self, Unreadable, UnsupportedGame};

const STUD_AND_DRAW: [&str; 5] = ["Stud", "Razz", "Draw", "Badugi", "2-7"];

/// The game that is dealt, and its betting.
#[derive(Clone, Copy)]
pub struct Variant {
    pub game: Game,
    pub hole_cards: u8,
    pub betting: LimitKind,
}

/// What a phrase says of the game.
#[derive(Clone, Copy, PartialEq)]
enum Fact {
    Holdem,
    ShortDeck,
    Omaha,
    Cards(u8),
    Low(bool),
    Bets(LimitKind),
    /// Pot-limit before the flop, if at all. Every such bet is legal in no-limit too.
    NoLimitPostflop,
}

use Fact::{Bets, Cards, Holdem, Low, NoLimitPostflop, Omaha, ShortDeck};

static PHRASES: [(&str, &[Fact]); 40] = [
    ("holdem", &[Holdem]),
    ("texas holdem", &[Holdem]),
    ("nlh", &[Holdem, Bets(NoLimit)]),
    ("6+", &[ShortDeck]),
    ("shortdeck", &[ShortDeck]),
    ("short deck", &[ShortDeck]),
    ("omaha", &[Omaha]),
    ("omaha 5", &[Omaha, Cards(5)]),
    ("omaha 6", &[Omaha, Cards(6)]),
    ("omaha 8", &[Omaha, Low(true)]),
    ("omahahl", &[Omaha, Low(true)]),
    ("omahahilo", &[Omaha, Low(true)]),
    ("plo", &[Omaha, Bets(PotLimit)]),
    ("plo 4", &[Omaha, Bets(PotLimit), Cards(4)]),
    ("plo 5", &[Omaha, Bets(PotLimit), Cards(5)]),
    ("plo 6", &[Omaha, Bets(PotLimit), Cards(6)]),
    ("plo 8", &[Omaha, Bets(PotLimit), Low(true)]),
    ("4 card", &[Cards(4)]),
    ("5 card", &[Cards(5)]),
    ("6 card", &[Cards(6)]),
    ("5 cards", &[Cards(5)]),
    ("6 cards", &[Cards(6)]),
    ("hi", &[Low(false)]),
    ("hi lo", &[Low(true)]),
    ("hilo", &[Low(true)]),
    ("h l", &[Low(true)]),
    ("8 or better", &[Low(true)]),
    ("no limit", &[Bets(NoLimit)]),
    ("pot limit", &[Bets(PotLimit)]),
    ("limit", &[Bets(FixedLimit)]),
    ("fixed limit", &[Bets(FixedLimit)]),
    ("fix limit", &[Bets(FixedLimit)]),
    ("nl", &[Bets(NoLimit)]),
    ("pl", &[Bets(PotLimit)]),
    ("fl", &[Bets(FixedLimit)]),
    ("bombpot", &[]),
    ("jackpot table", &[]),
    ("nl postflop", &[NoLimitPostflop]),
    ("no limit post flop", &[NoLimitPostflop]),
    ("pot limit pre flop", &[Bets(PotLimit)]),
];

impl Variant {
    pub fn read(name: &str) -> Result<Self, RecordErrorKind> {
        Self::parse(name).ok_or_else(|| unknown(name))
    }

    /// Reads the game from the end of a tournament's title, as in `Omaha Night $5 Hold'em No Limit`.
    /// The word before it must be one that `may_precede`.
    pub fn read_ending(
        title: &str,
        may_precede: fn(&str) -> bool,
    ) -> Result<Self, RecordErrorKind> {
        /// More than any game's name has.
        const MOST_WORDS: usize = 12;
        let words: Vec<&str> = title.split_whitespace().collect();
        let mut starts = words.len().saturating_sub(MOST_WORDS)..words.len();
        let longest = starts.find_map(|at| Some((at, Self::parse(&words[at..].join(" "))?)));
        let known = longest.filter(|&(at, _)| at == 0 || may_precede(words[at - 1]));
        known.map(|(_, variant)| variant).ok_or_else(|| unknown(title))
    }

    fn parse(name: &str) -> Option<Self> {
        let mut facts = SmallVec::new();
        add_facts(&words(name), &mut facts).then_some(())?;
        let has = |fact| facts.contains(&fact);
        let cards = only(&facts, |fact| if let Cards(count) = fact { Some(count) } else { None })?;
        let low = only(&facts, |fact| if let Low(has_low) = fact { Some(has_low) } else { None })?;
        let betting = only(&facts, |fact| if let Bets(its) = fact { Some(its) } else { None })?;
        let (game, hole_cards) = match (has(Omaha), has(Holdem) || has(ShortDeck), low) {
            (true, false, Some(true)) => (Game::OmahaHiLo, cards.unwrap_or(4)),
            (true, false, _) => (Game::Omaha, cards.unwrap_or(4)),
            (false, true, None) if cards.is_none() && has(ShortDeck) => (Game::ShortDeck, 2),
            (false, true, None) if cards.is_none() => (Game::Holdem, 2),
            _ => return None,
        };
        let betting = if has(NoLimitPostflop) { NoLimit } else { betting? };
        Some(Self { game, hole_cards, betting })
    }

    /// Some sites do not name five-card and six-card Omaha, so the most cards that a player is dealt must tell.
    pub fn dealt(self, cards: Option<usize>) -> Self {
        let cards = cards.filter(|_| self.hole_cards > 2).map_or(0, |cards| cards.min(6) as u8);
        Self { hole_cards: self.hole_cards.max(cards), ..self }
    }

    pub fn limit(self, big_blind: Chips, big_bet: Chips) -> Limit {
        self.betting.with(big_blind, big_bet, None)
    }
}

fn unknown(name: &str) -> RecordErrorKind {
    if STUD_AND_DRAW.iter().any(|word| name.contains(word)) {
        return UnsupportedGame(name.into());
    }
    Unreadable(format!("{name:?} is not a game that riverrank plays"))
}

/// The name in lower case, with a space after each word or figure: `PLO5 Hi/Lo` is `plo 5 hi lo `.
fn words(name: &str) -> String {
    let mut words = String::with_capacity(name.len() + 2);
    for letter in name.chars().chain([' ']).filter(|letter| !matches!(letter, '\'' | '’')) {
        let is_separator = matches!(letter, ' ' | '-' | '/' | ',' | '(' | ')');
        let ends_word = is_separator || letter.is_ascii_digit();
        if ends_word && !words.is_empty() && !words.ends_with(' ') {
            words.push(' ');
        }
        if !is_separator {
            words.push(letter.to_ascii_lowercase());
        }
    }
    words
}

/// Adds what the words say, if each is part of a phrase. The longest phrase that leaves none over counts.
fn add_facts(words: &str, facts: &mut SmallVec<[Fact; 8]>) -> bool {
    /// Longer than any game's name, and a bound on the search.
    const MOST_BYTES: usize = 80;
    let Some(&first) = words.as_bytes().first().filter(|_| words.len() <= MOST_BYTES) else {
        return words.is_empty();
    };
    // A phrase is listed after any that it starts with.
    for (phrase, said) in PHRASES.iter().rev().filter(|it| it.0.as_bytes()[0] == first) {
        let later = words.strip_prefix(phrase).and_then(|rest| rest.strip_prefix(' '));
        if later.is_some_and(|later| add_facts(later, facts)) {
            facts.extend_from_slice(said);
            return true;
        }
    }
    false
}

/// The value that some facts give, if any do. It is `None` if they disagree.
fn only<T: PartialEq>(facts: &[Fact], value: fn(Fact) -> Option<T>) -> Option<Option<T>> {
    let mut values = facts.iter().copied().filter_map(value);
    let first = values.next();
    values.all(|other| Some(other) == first).then_some(first)
}

#[test]
fn a_phrase_is_listed_after_any_that_it_starts_with() {
    for (at, (phrase, _)) in PHRASES.iter().enumerate() {
        assert!(PHRASES[at + 1..].iter().all(|it| !phrase.starts_with(&format!("{} ", it.0))));
    }
}

//! One event as PHH text, such as `d db 7c8c9d` or `p3 cbr 600`.

use std::{borrow::Cow, error::Error, fmt};

use crate::betting::{Action, Chips, NO_NAMES, player_name};
use crate::history::search::Search;
use crate::history::{DealtCards, Event, RecordError, RecordErrorKind};

/// The event in an action's text, or `None` if that is blank or a comment.
pub(super) fn read_event(text: &str, players: usize) -> Option<Event> {
    let mut words = Words(text.around_first("#").map_or(text, |it| it.0));
    let event = read_words(words.next()?, words, players);
    Some(event.unwrap_or_else(|cause| Event::Unreadable(cause.to_string())))
}

/// The text that is still to be read.
struct Words<'a>(&'a str);

impl<'a> Words<'a> {
    fn next(&mut self) -> Option<&'a str> {
        let text = self.0.trim_start();
        let word;
        (word, self.0) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        (!word.is_empty()).then_some(word)
    }

    /// All that are left, run together.
    fn rest(self) -> Cow<'a, str> {
        match self.0.contains(char::is_whitespace) {
            true => self.0.split_whitespace().collect(),
            false => self.0.into(),
        }
    }
}

fn read_words(first: &str, mut words: Words<'_>, players: usize) -> Result<Event, Box<dyn Error>> {
    const NOT_AN_ACTION: &str =
        "this is not an action: use d dh, d db, or a player's f, cc, cbr or sm";
    let seat = |player: &str| {
        let number = player.strip_prefix('p').and_then(|number| number.parse::<usize>().ok());
        let seat = number.and_then(|number| number.checked_sub(1));
        seat.ok_or_else(|| RecordError::from(RecordErrorKind::NoSuchSeat { players }))
    };
    let action = match (first, words.next().ok_or(NOT_AN_ACTION)?) {
        ("d", "dh") => {
            let seat = seat(words.next().ok_or(NOT_AN_ACTION)?)?;
            return Ok(Event::DealHole(seat, words.rest().parse()?));
        }
        ("d", "db") => return Ok(Event::DealBoard(words.rest().parse()?)),
        (player, "sm") => {
            return Ok(match &*words.rest() {
                "" => Event::Muck(seat(player)?),
                "-" => Event::ShowDealt(seat(player)?),
                cards => Event::Show(seat(player)?, cards.parse::<DealtCards>()?),
            });
        }
        (_, "f") => Action::Fold,
        (_, "cc") => Action::CheckOrCall,
        (_, "cbr") => Action::RaiseTo(Chips::parse_rounding(words.next().ok_or(NOT_AN_ACTION)?)?),
        _ => return Err(NOT_AN_ACTION.into()),
    };
    match words.next() {
        Some(_) => Err(NOT_AN_ACTION.into()),
        None => Ok(Event::Act(seat(first)?, action)),
    }
}

impl fmt::Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let player = self.seat().map(|seat| player_name(seat, NO_NAMES)).unwrap_or_default();
        f.pad(&match self {
            Self::DealHole(_, cards) => format!("d dh {player} {cards}"),
            Self::DealBoard(cards) => format!("d db {cards}"),
            Self::RunAgain(cards) => format!("# run again: {cards}"),
            Self::Act(_, Action::Fold) => format!("{player} f"),
            Self::Act(_, Action::Bet(to) | Action::RaiseTo(to)) => format!("{player} cbr {to}"),
            Self::Act(..) => format!("{player} cc"),
            Self::Show(_, cards) => format!("{player} sm {cards}"),
            Self::ShowDealt(_) => format!("{player} sm -"),
            Self::Muck(_) => format!("{player} sm"),
            Self::Unreadable(cause) => format!("# unreadable: {cause}"),
        })
    }
}

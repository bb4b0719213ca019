//! Writes a record as PHH, or says what the format cannot hold.

use super::{RAKE_KEY, VARIANTS, source_keys};
use crate::betting::{Chips, Limit, RaiseRule};
use crate::history::RecordErrorKind::{self, Inexpressible};
use crate::history::audit::Statement;
use crate::history::{Event, Record, RecordError, Source};

impl Record {
    /// The text of a `.phh` file, which reads back equal to this record. A site's hand is audited
    /// first, and reads back with the same events and results.
    ///
    /// It is an error if PHH cannot express the hand: see the manual for the games and rules that
    /// it has. The events of other hands are not [verified](Self::verify).
    pub fn to_phh(&self) -> Result<String, RecordError> {
        let text = match &self.statement {
            Some(statement) => self.restated(statement).and_then(|record| record.write_phh()),
            None => self.write_phh(),
        };
        text.map_err(|error| error.about(self))
    }

    /// A site's hand with its money as PHH states it: by finishing stacks, winnings and rake.
    fn restated(&self, statement: &Statement) -> Result<Self, RecordError> {
        let (replay, house) = (self.verify()?, self.setup.house);
        let obstacles = [
            (house.money > Chips::ZERO, "money that the house adds to the pot"),
            (house.cap.is_some(), "a cap on the betting"),
            (statement.has_cash_out(), "a cash-out"),
            (replay.side_payments.iter().any(|&it| it != Chips::ZERO), "a payment between players"),
        ];
        if let Some((_, what)) = obstacles.into_iter().find(|(is_met, _)| *is_met) {
            return Err(Inexpressible(what.into()).into());
        }
        let stacks = self.setup.starting_stacks().iter().zip(&replay.recorded_net);
        let mut record = self
            .clone()
            .with_finishing_stacks(stacks.map(|(&stack, &net)| Some(stack? + net)))
            .with_winnings(statement.seats.iter().map(|seat| seat.collected))
            .with_rake(replay.rake.unwrap_or_default());
        (record.statement, record.setup.house) = (None, Default::default());
        record.verify().map_err(|error| Inexpressible(format!("this hand: {error}")))?;
        Ok(record)
    }

    fn write_phh(&self) -> Result<String, RecordError> {
        let (setup, defaults) = (self.setup(), Self::new(self.game, self.setup().clone()));
        self.check_expressible(&defaults)?;
        let mut keys = vec![
            ("variant", quoted(self.variant()?)),
            ("ante_trimming_status", setup.trims_antes().to_string()),
            ("antes", list(setup.ante_amounts(), Chips::to_string)),
            ("blinds_or_straddles", list(setup.blind_amounts(), Chips::to_string)),
        ];
        match setup.limit() {
            Limit::NoLimit { min_bet } | Limit::PotLimit { min_bet } => {
                keys.push(("min_bet", min_bet.to_string()));
            }
            Limit::FixedLimit { small_bet, big_bet, .. } => {
                keys.extend([
                    ("small_bet", small_bet.to_string()),
                    ("big_bet", big_bet.to_string()),
                ]);
            }
        }
        keys.push(("starting_stacks", list(setup.starting_stacks(), stack)));
        keys.push(("actions", list(self.events(), action)));
        if self.players != defaults.players {
            keys.push(("players", list(&self.players, |name| quoted(name))));
        }
        keys.extend(self.finishing_stacks().map(|all| ("finishing_stacks", list(all, stack))));
        keys.extend(self.winnings().map(|all| ("winnings", list(all, Chips::to_string))));
        keys.extend(self.currency.as_deref().map(|name| (currency_key(name), quoted(name))));
        keys.extend(self.rake().map(|rake| (RAKE_KEY, rake.to_string())));
        keys.extend(self.source.iter().flat_map(|source| self.source_keys(source)));
        let text: String = keys.iter().map(|(key, value)| format!("{key} = {value}\n")).collect();

        // This catches all else, such as an amount past the limit, and any field added later.
        let read_back = Self::from_phh(&text).map(|mut record| {
            for (read, written) in record.source.iter_mut().zip(&self.source) {
                read.occurrence = written.occurrence;
            }
            // PHH has one word for a check and a call, which loses nothing if the right one was used.
            for (read, written) in record.events.iter_mut().zip(self.events()) {
                if let Event::Act(seat, action) = *written
                    && *read == Event::Act(seat, action.recorded())
                    && (read == written || self.verify().is_ok())
                {
                    *read = written.clone();
                }
            }
            record
        });
        match read_back {
            Ok(read_back) if read_back == *self => Ok(text),
            Ok(_) => Err(Inexpressible("this hand: it would read back as another".into()).into()),
            Err(error) => Err(Inexpressible(format!("this hand: {error}")).into()),
        }
    }

    fn source_keys(&self, source: &Source) -> Vec<(&'static str, String)> {
        let mut keys = vec![("venue", quoted(source.site.name())), ("hand", quoted(&source.id))];
        keys.extend(source.tournament.as_deref().map(|name| ("event", quoted(name))));
        if let Some(clock) = source.clock {
            let parts = [("year", "%Y"), ("month", "%-m"), ("day", "%-d"), ("time", "%T")];
            keys.extend(parts.map(|(key, format)| (key, clock.strftime(format).to_string())));
        }
        keys.extend(
            source.time_zone.as_deref().map(|zone| ("time_zone_abbreviation", quoted(zone))),
        );
        keys.push((source_keys::SITE, quoted(source.site.name())));
        keys.extend(source.time().map(|time| (source_keys::TIME, quoted(&time))));
        let owner = source.owner.and_then(|seat| self.players.get(seat));
        keys.extend(owner.map(|name| (source_keys::OWNER, quoted(name))));
        if !source.aliases.is_empty() {
            let names = |names: &Vec<String>| list(names, |name| quoted(name));
            keys.push((source_keys::ALIASES, list(&source.aliases, names)));
        }
        keys.push((source_keys::SMALL_BLIND, source.small_blind.to_string()));
        keys.push((source_keys::BIG_BLIND, self.big_blind.to_string()));
        keys
    }

    fn variant(&self) -> Result<&'static str, RecordErrorKind> {
        if let Limit::FixedLimit { cap: Some(_), .. } = self.setup().limit() {
            return Err(Inexpressible("a cap on raises".into()));
        }
        let betting = self.setup().limit().kind();
        let variant = VARIANTS.iter().find(|&&(_, game, its)| (game, its) == (self.game, betting));
        variant
            .map(|&(code, ..)| code)
            .ok_or_else(|| Inexpressible(format!("{} {}", betting.name(), self.game)))
    }

    fn check_expressible(&self, defaults: &Self) -> Result<(), RecordError> {
        if self.setup().rule_for_raises() != RaiseRule::Casino {
            return Err(Inexpressible("betting with no minimum raise".into()).into());
        }
        if self.big_blind != defaults.big_blind && self.source.is_none() {
            return Err(Inexpressible("a big blind other than the one posted".into()).into());
        }
        if !self.other_boards().is_empty() {
            return Err(Inexpressible("a board that is run more than once".into()).into());
        }
        let hole_size = self.game.rules().min_hole_cards;
        if let Some(seat) = (0..self.seats()).find(|&seat| self.hole_cards(seat).len() > hole_size)
        {
            let what = format!("{} with more than {hole_size} hole cards", self.game);
            return Err(RecordError::from(Inexpressible(what)).at_seat(seat));
        }
        let unreadable = self.events().iter().enumerate().find_map(|(index, event)| match event {
            Event::Unreadable(cause) => Some((index, cause.clone())),
            _ => None,
        });
        unreadable.map_or(Ok(()), |(index, cause)| {
            Err(self.error_at(index, RecordErrorKind::UnreadableEvent(cause)))
        })
    }
}

/// An entry of the list of actions.
pub(super) fn action(event: &Event) -> String {
    quoted(&event.to_string())
}

fn list<T>(items: &[T], write: impl Fn(&T) -> String) -> String {
    format!("[{}]", items.iter().map(write).collect::<Vec<_>>().join(", "))
}

fn stack(stack: &Option<Chips>) -> String {
    stack.map_or("inf".into(), |stack| stack.to_string())
}

/// `currency` is for ISO 4217 codes, which are three capitals.
fn currency_key(currency: &str) -> &'static str {
    let is_code = currency.len() == 3 && currency.bytes().all(|byte| byte.is_ascii_uppercase());
    if is_code { "currency" } else { "currency_symbol" }
}

/// A TOML string. Any character that does not show as itself is escaped, so that it survives
/// editors and cannot steer a terminal.
fn quoted(text: &str) -> String {
    let mut quoted = String::from('"');
    for letter in text.chars() {
        match letter {
            '"' | '\\' => quoted.extend(['\\', letter]),
            _ if letter == '\'' || letter.escape_debug().len() == 1 => quoted.push(letter),
            _ => quoted += &format!("\\U{:08X}", u32::from(letter)),
        }
    }
    quoted + "\""
}

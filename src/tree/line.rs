//! A line of play, as the user writes it.

use std::{fmt, str::FromStr};

use super::{Size, find_seat, seat_name};
use crate::betting::{Action, Chips, Next, Table};
use crate::error::{Error, ensure, error, quoted};
use crate::{Card, CardSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Act(Action),
    /// With the amount, if the user gave it.
    AllIn(Option<Chips>),
    /// A `bet` or a `raise`, with its percentage of the pot if the user gave one.
    Sized(&'static str, Option<Chips>),
    Deal(Card),
    /// `*`, in a lock.
    AnyCard,
    /// Before the flop, folds until it is this seat's turn.
    Seat(&'static str),
    /// The first of the two to act opens, and the others fold until it is the second's turn.
    Versus([&'static str; 2]),
}

impl Step {
    pub(super) fn is_action(&self) -> bool {
        matches!(self, Self::Act(_) | Self::AllIn(_) | Self::Sized(..))
    }
}

impl FromStr for Step {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        // A label, such as `bet 66 (33%)`, reads as its action.
        let action = text.trim_end().strip_suffix(')').and_then(|it| it.split_once(" ("));
        let words = action
            .map_or(text, |it| it.0)
            .to_lowercase()
            .replace("all-in", "allin")
            .replace("all in", "allin");
        let sized = |word: &str, percent: &str| {
            let name = ["bet", "raise"].into_iter().find(|name| {
                word == &name[..1] || word.strip_suffix('s').unwrap_or(word) == *name
            })?;
            Some(Self::Sized(
                name,
                if percent.is_empty() { None } else { Some(percent.parse().ok()?) },
            ))
        };
        let step = match words.split_whitespace().collect::<Vec<_>>()[..] {
            [first, "vs" | "vs." | "v" | "against", second] => {
                seat_name(first).zip(seat_name(second)).map(|(a, b)| Self::Versus([a, b]))
            }
            [seat] if seat_name(seat).is_some() => seat_name(seat).map(Self::Seat),
            ["*"] => Some(Self::AnyCard),
            ["limp"] => Some(Self::Act(Action::Call)),
            ["open" | "3-bet" | "3bet" | "4-bet" | "4bet"] => Some(Self::Sized("raise", None)),
            ["f"] => Some(Self::Act(Action::Fold)),
            ["x"] => Some(Self::Act(Action::Check)),
            ["c"] => Some(Self::Act(Action::Call)),
            ["allin" | "jam" | "shove" | "push"] => Some(Self::AllIn(None)),
            ["allin", to] => to.parse().ok().map(|to| Self::AllIn(Some(to))),
            [word, size] if size.len() > 1 && size.ends_with('%') => {
                sized(word, &size[..size.len() - 1])
            }
            ["raise", to] => to.parse().ok().map(|to| Self::Act(Action::RaiseTo(to))),
            [word] => {
                let (name, size) =
                    word.split_at(word.find(|it: char| !it.is_alphabetic()).unwrap_or(word.len()));
                // `bet50` could be meant as chips.
                sized(name, size.trim_end_matches('%'))
                    .filter(|_| name.len() == 1 || !size.ends_with(char::is_numeric))
            }
            _ => None,
        };
        let step =
            step.or(words.parse().map(Self::Act).ok()).or(text.trim().parse().map(Self::Deal).ok());
        let advice = "write check, call, fold, bet 50, bet 33%, raise to 150, all in, 8d or a seat such as BTN, with commas between steps";
        step.ok_or_else(|| error!(Action, "{} is not an action or a card: {advice}", quoted(text)))
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Act(action) => action.fmt(f),
            Self::AllIn(None) => f.write_str("all in"),
            Self::AllIn(Some(to)) => write!(f, "all in {to}"),
            Self::Sized(name, None) => f.write_str(name),
            Self::Sized(name, Some(percent)) => write!(f, "{name} {percent}%"),
            Self::Deal(card) => card.fmt(f),
            Self::AnyCard => f.write_str("*"),
            Self::Seat(name) => f.write_str(name),
            Self::Versus([first, second]) => write!(f, "{first} vs {second}"),
        }
    }
}

/// The actions and cards that lead to a decision, such as `check, bet 73, call, 8d`.
///
/// An amount is all that the player has then put in on this street. A size may be a share of the pot,
/// as in `bet 33%`, and there are the short forms `x, b33, r60, c, f`. The default line is empty, and
/// leads to the first decision.
///
/// Before the flop, a seat's name stands for the folds up to its turn: `CO raise, BB` is the big blind's
/// decision against the cutoff's open, and so is `CO vs BB`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Line(pub(super) Vec<Step>);

impl Line {
    /// This line, and then an action.
    #[must_use]
    pub fn then(&self, action: Action) -> Self {
        Self([&self.0[..], &[Step::Act(action)]].concat())
    }

    /// This line, and then a card.
    #[must_use]
    pub fn then_card(&self, card: Card) -> Self {
        Self([&self.0[..], &[Step::Deal(card)]].concat())
    }

    /// This line, and then any card.
    pub(crate) fn then_any_card(&self) -> Self {
        Self([&self.0[..], &[Step::AnyCard]].concat())
    }

    /// An error unless each of its cards can be dealt from `deck`.
    pub(super) fn check_cards(&self, mut deck: CardSet) -> Result<(), Error> {
        let has_cards = !deck.is_empty();
        for (done, step) in self.0.iter().enumerate().filter(|_| has_cards) {
            let Step::Deal(card) = *step else { continue };
            ensure!(
                deck.contains(card),
                Action,
                "{card} is not legal {}: it is already on the board",
                self.place(done)
            );
            deck -= card.into();
        }
        Ok(())
    }

    /// Whether these cards are the line's, in which `*` is any.
    pub(crate) fn allows(&self, cards: &[Card]) -> bool {
        let deals = self.0.iter().filter(|step| matches!(step, Step::Deal(_) | Step::AnyCard));
        deals.zip(cards).all(|(&step, &card)| step == Step::AnyCard || step == Step::Deal(card))
    }

    /// The actions of a line on one street, at a table that has no tree to limit them.
    pub(crate) fn play(&self, mut table: Table, names: &[String]) -> Result<Vec<Action>, Error> {
        let mut actions = Vec::new();
        for (done, &step) in self.0.iter().enumerate() {
            let illegal = |why: &dyn fmt::Display| {
                error!(Action, "{step} is not legal {}: {why}", self.place(done))
            };
            loop {
                let (Next::Act(seat), Some(legal)) = (table.awaits(), table.legal_actions()) else {
                    return Err(illegal(&"this street's betting is over"));
                };
                let action = match step {
                    Step::Seat(name) if find_seat(names, name)? == seat => break,
                    Step::Seat(_) => Action::Fold,
                    Step::Act(action) => action,
                    Step::AllIn(Some(to)) => Action::RaiseTo(to),
                    Step::AllIn(None) => legal
                        .max_raise_to
                        .filter(|_| table.may_be_raised_by(seat))
                        .map_or(Action::Call, Action::RaiseTo),
                    Step::Sized(_, Some(percent)) => {
                        Action::RaiseTo(Size::Percent(percent).total(&table))
                    }
                    _ => {
                        return Err(illegal(&"give each action, and its size, as in raise to 2.5"));
                    }
                };
                actions.push(action.facing(table.current_bet(), legal.to_call));
                table.act(seat, action).map_err(|it| illegal(&it.with_names(names)))?;
                if !matches!(step, Step::Seat(_)) {
                    break;
                }
            }
        }
        Ok(actions)
    }

    /// Where it leads, such as `after "check"`.
    pub(crate) fn end(&self) -> String {
        self.place(self.0.len())
    }

    /// Where this many steps lead, for a message.
    pub(super) fn place(&self, steps: usize) -> String {
        match steps {
            0 => "at the start".into(),
            _ => format!("after \"{}\"", Self(self.0[..steps].into())),
        }
    }

    /// The number of its steps.
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    /// Whose turn it is, if no card has come: the two take turns.
    #[cfg(feature = "files")]
    pub(crate) fn player_on_one_street(&self) -> super::Player {
        super::Player::ALL[self.0.len() % 2]
    }

    pub(crate) fn ends_with_a_seat(&self) -> bool {
        matches!(self.0[..], [.., Step::Seat(_)])
    }

    /// Whether it ends as `BTN vs BB` does.
    pub(crate) fn ends_with_two_seats(&self) -> bool {
        matches!(self.0[..], [.., Step::Versus(_)])
    }

    /// The amounts that it names.
    pub(crate) fn amounts(&self) -> impl Iterator<Item = Chips> {
        self.0
            .iter()
            .filter_map(|step| if let Step::Act(action) = step { action.amount() } else { None })
    }

    pub(crate) fn cards(&self) -> impl Iterator<Item = Card> {
        self.0
            .iter()
            .filter_map(|step| if let Step::Deal(card) = step { Some(*card) } else { None })
    }
}

impl FromStr for Line {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let steps = items(text).flat_map(|item| match item.split_once(' ') {
            Some((seat, action)) if seat_name(seat).is_some() && item.parse::<Step>().is_err() => {
                vec![seat, action]
            }
            _ => vec![item],
        });
        steps.map(str::parse).collect::<Result<_, _>>().map(Self)
    }
}

impl fmt::Display for Line {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |(at, step): (usize, &Step)| match (&self.0[..at], step) {
            ([], _) => step.to_string(),
            ([.., Step::Seat(_)], Step::Act(_) | Step::AllIn(_) | Step::Sized(..)) => {
                format!(" {step}")
            }
            _ => format!(", {step}"),
        };
        f.pad(&self.0.iter().enumerate().map(text).collect::<String>())
    }
}

/// The parts of a list with commas, less any that are blank.
pub(crate) fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').map(str::trim).filter(|item| !item.is_empty())
}

//! A list of classes to keep, such as `top pair+, flush draw`.

use std::{fmt, str::FromStr};

use super::{Draw, Hit, MadeClass};
use crate::Game;
use crate::error::{Error, ensure, error, quoted};
use crate::text::joined;

/// Made classes and draws, of which a hand must have at least one.
///
/// It parses from names separated by commas. After a made class, `+` or `or better` adds the stronger
/// ones, and `or worse` the weaker. Case, spaces, hyphens and underscores do not matter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClassFilter {
    terms: Vec<Term>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Term {
    Made(MadeClass),
    AtLeast(MadeClass),
    AtMost(MadeClass),
    Draw(Draw),
}

fn list_of_names() -> String {
    let made: Vec<_> = MadeClass::ALL.iter().map(|class| class.name()).collect();
    let draws: Vec<_> = Draw::ALL.iter().map(|draw| draw.name()).collect();
    format!(
        "use made classes ({}) and draws ({}), separated by commas",
        made.join(", "),
        draws.join(", ")
    )
}

impl ClassFilter {
    /// Whether a hand passes, by this game's order of the classes.
    pub(crate) fn matches(&self, hit: Hit, game: Game) -> bool {
        self.terms.iter().any(|&term| match term {
            Term::Made(class) => hit.made == class,
            Term::AtLeast(class) => hit.made.weakness(game) <= class.weakness(game),
            Term::AtMost(class) => hit.made.weakness(game) >= class.weakness(game),
            Term::Draw(draw) => hit.draws.contains(draw),
        })
    }

    /// Whether a text that may also be a range has a word of some class's name.
    pub(crate) fn is_meant_by(text: &str) -> bool {
        let made = MadeClass::ALL.iter().map(|class| class.name());
        let names = made.chain(Draw::ALL.iter().map(|draw| draw.name()));
        let text = text.to_lowercase();
        names
            .flat_map(|name| name.split([' ', '-']))
            .any(|word| word.len() > 2 && text.contains(word))
    }
}

impl fmt::Display for ClassFilter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text = |term: &Term| match term {
            Term::Made(class) => class.to_string(),
            Term::AtLeast(class) => format!("{class}+"),
            Term::AtMost(class) => format!("{class} or worse"),
            Term::Draw(draw) => draw.to_string(),
        };
        f.pad(&joined(self.terms.iter().map(text), ","))
    }
}

impl FromStr for ClassFilter {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let names = text.split(',').map(str::trim).filter(|name| !name.is_empty());
        let terms: Vec<Term> = names.map(parse_term).collect::<Result<_, _>>()?;
        ensure!(!terms.is_empty(), Value, "no class is named: {}", list_of_names());
        Ok(Self { terms })
    }
}

fn parse_term(text: &str) -> Result<Term, Error> {
    fn letters(text: &str) -> impl Iterator<Item = char> {
        let is_spacing = |letter: char| letter.is_whitespace() || matches!(letter, '-' | '_');
        text.chars().filter(move |&letter| !is_spacing(letter)).flat_map(char::to_lowercase)
    }
    let lowercase = text.to_lowercase();
    let endings = [
        ("+", Term::AtLeast as fn(_) -> _),
        (" or better", Term::AtLeast),
        (" or worse", Term::AtMost),
    ];
    let ending =
        endings.into_iter().find_map(|(end, term)| Some((lowercase.strip_suffix(end)?, term)));
    let (name, term) = ending.unwrap_or((text, Term::Made));
    // A hyphen at an end is no spacing: `top pair-` may mean top pair and the weaker classes.
    let is_named = |known| letters(known).eq(letters(name)) && name.trim_matches('-') == name;
    if let Some(&class) = MadeClass::ALL.iter().find(|class| is_named(class.name())) {
        return Ok(term(class));
    }
    match Draw::ALL.iter().find(|draw| is_named(draw.name())) {
        Some(_) if ending.is_some() => Err(error!(
            Value,
            "{} has no meaning, as draws have no order: list each draw to keep",
            quoted(text)
        )),
        Some(&draw) => Ok(Term::Draw(draw)),
        None => Err(error!(Value, "{} is not a class: {}", quoted(text), list_of_names())),
    }
}

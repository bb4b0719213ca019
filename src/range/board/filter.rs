//! A list of classes to keep, such as `top pair+, flush draw`.

use std::str::FromStr;

use super::{Draw, Hit, MadeClass};
use crate::error::{Error, ensure, error, quoted};

/// Made classes and draws, of which a hand must have at least one.
///
/// It parses from names separated by commas. `+` after a made class adds the stronger ones. Case,
/// spaces, hyphens and underscores do not matter.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ClassFilter {
    terms: Vec<Term>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Term {
    Made(MadeClass),
    AtLeast(MadeClass),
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
    /// Whether a hand passes, in a game that has this order of classes.
    pub(super) fn matches(&self, hit: Hit, strongest_first: &[MadeClass]) -> bool {
        let position = |class| strongest_first.iter().position(|&other| other == class);
        self.terms.iter().any(|&term| match term {
            Term::Made(class) => hit.made == class,
            Term::AtLeast(class) => position(hit.made) <= position(class),
            Term::Draw(draw) => hit.draws.contains(draw),
        })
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
    let (name, has_plus) = text.strip_suffix('+').map_or((text, false), |name| (name, true));
    // A hyphen at an end is no spacing: `top pair-` may mean top pair and the weaker classes.
    let is_named = |known| letters(known).eq(letters(name)) && name.trim_matches('-') == name;
    if let Some(&class) = MadeClass::ALL.iter().find(|class| is_named(class.name())) {
        return Ok(if has_plus { Term::AtLeast(class) } else { Term::Made(class) });
    }
    match Draw::ALL.iter().find(|draw| is_named(draw.name())) {
        Some(&draw) if has_plus => Err(error!(
            Value,
            "\"{draw}+\" has no meaning, as draws have no order: list each draw to keep"
        )),
        Some(&draw) => Ok(Term::Draw(draw)),
        None => Err(error!(Value, "{} is not a class: {}", quoted(text), list_of_names())),
    }
}

//! Lists of bet and raise sizes, and the chips that a size comes to.

use std::{fmt, str::FromStr};

use super::line::items;
use crate::betting::{Action, Chips, Next, Street, Table};
use crate::error::{Error, ensure, error, quoted};
use crate::text::joined;

pub(crate) const MAX_SIZES: usize = 16;

/// The largest percentage or multiple.
const MAX_FACTOR: u32 = 1_000_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Size {
    /// Of the pot after calling, on top of the call.
    Percent(Chips),
    /// The bet that is faced.
    Times(Chips),
    /// The player's total on this street.
    Chips(Chips),
    AllIn,
}

impl Size {
    /// The total on this street of the player to act, before it is made legal. It is rounded to the
    /// table's unit, with halves up.
    pub fn total(self, table: &Table) -> Chips {
        let (bet, unit) = (table.current_bet(), table.unit());
        let total = match self {
            Self::Percent(percent) => {
                pot_after_call(table).scaled(percent, 100, unit).map(|it| bet + it)
            }
            Self::Times(factor) => bet.scaled(factor, 1, unit),
            Self::Chips(total) => Some(total),
            Self::AllIn => None,
        };
        total.unwrap_or(Chips::MAX)
    }
}

pub(crate) fn pot_after_call(table: &Table) -> Chips {
    table.pot() + table.legal_actions().map_or(Chips::ZERO, |legal| legal.to_call)
}

/// A bet or raise as a share of the pot: the inverse of [`Size::Percent`].
pub(crate) fn pot_share(table: &Table, action: Action) -> Option<f64> {
    Some((action.amount()? - table.current_bet()).to_f64() / pot_after_call(table).to_f64())
}

/// The actions of the player to act: check, or fold and call, and then the `sizes` in rising order,
/// each made legal. One becomes all in if, once called, it would leave less than the `threshold`
/// times the pot.
pub(crate) fn actions_with(table: &Table, sizes: &[Size], threshold: f64) -> Vec<Action> {
    let (Next::Act(seat), Some(legal)) = (table.awaits(), table.legal_actions()) else {
        return Vec::new();
    };
    let (bet, mut totals) = (table.current_bet(), Vec::new());
    if let (Some(least), Some(all_in)) = (legal.min_raise_to, legal.max_raise_to)
        && table.may_be_raised_by(seat)
    {
        totals.extend(sizes.iter().map(|size| {
            let total = size.total(table).clamp(least, all_in);
            let pot = pot_after_call(table) + (total - bet) * 2;
            if (all_in - total).to_f64() / pot.to_f64() < threshold { all_in } else { total }
        }));
    }
    totals.sort_unstable();
    totals.dedup();
    let passive = if legal.to_call == Chips::ZERO {
        &[Action::Check][..]
    } else {
        &[Action::Fold, Action::Call]
    };
    let raises = totals.into_iter().map(|to| Action::RaiseTo(to).facing(bet, legal.to_call));
    passive.iter().copied().chain(raises).collect()
}

impl FromStr for Size {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (size, text) = (text.to_lowercase(), quoted(text));
        let unknown = || {
            error!(
                Value,
                "{text} is not a size: write 75% (of the pot), 2.5x (the bet), 12c (chips) or allin"
            )
        };
        let number = |digits: &str, most: Chips| {
            let number: Chips = digits.parse().map_err(|_| unknown())?;
            ensure!(
                number > Chips::ZERO && number <= most,
                Value,
                "{text} is out of bounds: a size is above 0 and at most {most}"
            );
            Ok(number)
        };
        if let Some(digits) = size.strip_suffix('%') {
            number(digits, MAX_FACTOR.into()).map(Self::Percent)
        } else if let Some(digits) = size.strip_suffix(['x', '×']) {
            let factor = number(digits, MAX_FACTOR.into())?;
            ensure!(
                factor >= 1.into(),
                Value,
                "{text} is no raise: a multiple is the total to raise to, as in 2.5x"
            );
            Ok(Self::Times(factor))
        } else if let Some(digits) = size.strip_suffix('c') {
            number(digits, Chips::MAX).map(Self::Chips)
        } else {
            matches!(&size[..], "allin" | "all-in" | "all in")
                .then_some(Self::AllIn)
                .ok_or_else(unknown)
        }
    }
}

impl fmt::Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Percent(percent) => write!(f, "{percent}%"),
            Self::Times(factor) => write!(f, "{factor}x"),
            Self::Chips(total) => write!(f, "{total}c"),
            Self::AllIn => f.write_str("allin"),
        }
    }
}

/// One of the two players. An array with an entry for each has OOP's first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Player {
    /// Out of position: first to act on every street.
    Oop,
    /// In position.
    Ip,
}

impl Player {
    /// Both, in order.
    pub const ALL: [Self; 2] = [Self::Oop, Self::Ip];

    /// The other player.
    pub const fn opponent(self) -> Self {
        Self::ALL[1 - self as usize]
    }

    /// `oop` or `ip`. [`Display`](fmt::Display) writes it in capitals.
    pub const fn name(self) -> &'static str {
        ["oop", "ip"][self as usize]
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.name().to_uppercase())
    }
}

/// A list of sizes, such as `33%,12c,allin`, or `2.5x` for raises. It may be empty, or `none`.
///
/// It applies everywhere unless it starts with a street, a player or both, as in `river: 150%` or
/// `ip flop: 33%`. Of several lists that apply, one with both beats one with either, which beats one
/// with neither. Among equals the last counts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sizes {
    pub(crate) scope: Scope,
    pub(crate) sizes: Vec<Size>,
}

/// A street, a player, both or neither, as in `ip river`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Scope {
    pub street: Option<Street>,
    pub player: Option<Player>,
}

impl Scope {
    pub fn has(self, street: Street, player: Player) -> bool {
        self.covers(Self { street: Some(street), player: Some(player) })
    }

    /// Whether it applies wherever `other` does.
    pub fn covers(self, other: Self) -> bool {
        self.street.is_none_or(|it| other.street == Some(it))
            && self.player.is_none_or(|it| other.player == Some(it))
    }
}

impl FromStr for Scope {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let mut scope = Self::default();
        for word in text.split_whitespace() {
            let named = Player::ALL.into_iter().find(|it| it.name().eq_ignore_ascii_case(word));
            let is_new = match (named, word.parse()) {
                (Some(named), _) => scope.player.replace(named).is_none(),
                (_, Ok(named)) => named != Street::Preflop && scope.street.replace(named).is_none(),
                _ => false,
            };
            ensure!(
                is_new,
                Value,
                "{} is not a street (flop, turn or river), a player (oop or ip), or one of each",
                quoted(text)
            );
        }
        Ok(scope)
    }
}

impl fmt::Display for Scope {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let player = self.player.map(|player| player.name().to_string());
        f.pad(&joined(player.into_iter().chain(self.street.map(|it| it.to_string())), " "))
    }
}

impl Sizes {
    /// The one of `lists` that counts for this street and player.
    pub(crate) fn choose(lists: &[Self], street: Street, player: Player) -> Option<&Self> {
        let narrowness = |list: &&Self| {
            u8::from(list.scope.street.is_some()) + u8::from(list.scope.player.is_some())
        };
        lists.iter().filter(|list| list.scope.has(street, player)).max_by_key(narrowness)
    }
}

impl FromStr for Sizes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (scope, list) = text.split_once(':').unwrap_or(("", text));
        ensure!(
            !list.contains(':'),
            Value,
            "{} has two colons: give each street or player a list of its own",
            quoted(text)
        );
        let scope = scope.parse()?;
        let list = if list.trim().eq_ignore_ascii_case("none") { "" } else { list };
        let sizes: Vec<Size> = items(list).map(str::parse).collect::<Result<_, _>>()?;
        ensure!(sizes.len() <= MAX_SIZES, Value, "{} has over {MAX_SIZES} sizes", quoted(text));
        Ok(Self { scope, sizes })
    }
}

impl fmt::Display for Sizes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let scope = self.scope.to_string();
        let sizes = if self.sizes.is_empty() { "none".into() } else { joined(&self.sizes, ",") };
        f.pad(&if scope.is_empty() { sizes } else { format!("{scope}: {sizes}") })
    }
}

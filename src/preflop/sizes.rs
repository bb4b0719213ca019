//! The sizes of raises before the flop.

use std::{fmt, str::FromStr};

use crate::error::{Error, ensure, error, quoted};
use crate::text::joined;
use crate::tree::{Size, items, seat_name};

/// More would make the tree far too large.
pub(super) const MAX_SIZES: usize = 4;

/// A list of sizes: big blinds such as `2.5` or `9bb`, multiples of the bet such as `3x`, or `allin`.
///
/// It applies to every seat unless it starts with one, as in `SB: 3`, or with the raiser's position against the
/// last player in, as in `oop: 4x`. A seat's list beats a position's, and that beats one for all. Equals are joined.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Sizes {
    pub(super) scope: Scope,
    pub(super) sizes: Vec<Size>,
    /// Whether a number has no unit.
    pub(super) has_bare_number: bool,
}

/// From the widest to the narrowest.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Scope {
    All,
    InPosition(bool),
    Seat(&'static str),
}

impl FromStr for Sizes {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let (scope, list) = text.split_once(':').unwrap_or(("", text));
        let scope = match scope.trim().to_lowercase().as_str() {
            "" => Scope::All,
            "ip" => Scope::InPosition(true),
            "oop" => Scope::InPosition(false),
            name => Scope::Seat(seat_name(name).ok_or(error!(
                Value,
                "{} is not a seat such as SB, or ip or oop",
                quoted(scope)
            ))?),
        };
        let size = |text: &str| {
            let size = text.to_lowercase();
            let size = match size.trim_end_matches("bb").trim_end() {
                number if number.ends_with(char::is_numeric) => format!("{number}c").parse().ok(),
                _ => size.parse().ok().filter(|it| matches!(it, Size::Times(_) | Size::AllIn)),
            };
            size.ok_or(error!(
                Value,
                "{} is not a size: write 2.5bb (big blinds), 3x (the bet) or allin",
                quoted(text)
            ))
        };
        let sizes: Vec<Size> = items(list).map(size).collect::<Result<_, _>>()?;
        ensure!(
            (1..=MAX_SIZES).contains(&sizes.len()),
            Value,
            "{} must have from 1 to {MAX_SIZES} sizes",
            quoted(text)
        );
        Ok(Self {
            scope,
            sizes,
            has_bare_number: items(list).any(|it| it.ends_with(char::is_numeric)),
        })
    }
}

impl fmt::Display for Sizes {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let size = |size: &Size| match size {
            Size::Chips(total) => format!("{total}bb"),
            other => other.to_string(),
        };
        let sizes = joined(self.sizes.iter().map(size), ",");
        match self.scope {
            Scope::All => f.write_str(&sizes),
            Scope::InPosition(true) => write!(f, "ip: {sizes}"),
            Scope::InPosition(false) => write!(f, "oop: {sizes}"),
            Scope::Seat(name) => write!(f, "{name}: {sizes}"),
        }
    }
}

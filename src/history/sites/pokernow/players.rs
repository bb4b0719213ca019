//! Who is who in a log. `Al @ x1` and `Alice @ x1` are one player, as the id after the `@` is the
//! same. Logging in changes the id, and a notice says so.

use std::collections::{BTreeMap, BTreeSet};

use super::entries::STACKS;
use super::{Row, YOUR_HAND};
use crate::history::sites::amount::cards;

#[derive(Debug, Default, PartialEq, Eq)]
pub struct Players {
    /// From each id that was changed, to the last that it became.
    new_ids: BTreeMap<String, String>,
    /// From a player's last id to all their names, the latest last.
    names: BTreeMap<String, Vec<String>>,
    owners: BTreeSet<String>,
}

impl Players {
    pub(super) fn of(rows: &[Row], hands: &[&[Row]]) -> Self {
        let mut players = Self::default();
        for (old, new) in rows.iter().filter_map(|row| changed_id(&row.entry)) {
            players.new_ids.values_mut().filter(|id| *id == old).for_each(|id| *id = new.into());
            players.new_ids.insert(old.into(), new.into());
            players.new_ids.remove(new);
        }
        for name in seated(rows) {
            let names = players.names.entry(players.id(name).into()).or_default();
            if names.last().is_none_or(|last| last != name) {
                names.retain(|other| other != name);
                names.push(name.into());
            }
        }
        let owners = hands.iter().filter_map(|hand| proven_owner(hand));
        players.owners = owners.map(|name| players.id(name).into()).collect();
        players
    }

    fn id<'a>(&'a self, name: &'a str) -> &'a str {
        let id = name.rsplit(" @ ").next().unwrap_or(name);
        self.new_ids.get(id).map_or(id, String::as_str)
    }

    /// The owner's name in this hand.
    pub(super) fn owner_in<'a>(&self, hand: &'a [Row]) -> Option<&'a str> {
        let mut owners = seated(hand).filter(|name| self.owners.contains(self.id(name)));
        owners.next().filter(|_| owners.next().is_none())
    }

    /// All the names of each of these players, or nothing if each has just the one.
    pub fn aliases(&self, names: &[String]) -> Vec<Vec<String>> {
        let all = names.iter().map(|name| self.names.get(self.id(name)));
        if all.clone().flatten().all(|names| names.len() == 1) {
            return Vec::new();
        }
        all.map(|names| names.cloned().unwrap_or_default()).collect()
    }
}

/// Reads `The player "Al @ x2" changed the ID from x1 to x2 because authenticated login.`
fn changed_id(entry: &str) -> Option<(&str, &str)> {
    let (_, change) = entry.strip_prefix("The player ")?.rsplit_once("\" changed the ID from ")?;
    let (old, rest) = change.split_once(" to ")?;
    Some((old, rest.split([' ', '.']).next()?))
}

/// The names in these rows' lists of stacks.
fn seated(rows: &[Row]) -> impl Iterator<Item = &str> {
    let lists = rows.iter().filter_map(|row| row.entry.strip_prefix(STACKS));
    let seats = lists.flat_map(|list| list.split(") | #"));
    seats.filter_map(|seat| Some(seat.split_once(" \"")?.1.rsplit_once("\" (")?.0))
}

/// `Your hand is` does not say whose. A player who then shows those cards is the owner.
fn proven_owner(hand: &[Row]) -> Option<&str> {
    let yours = hand.iter().find_map(|row| cards(row.entry.strip_prefix(YOUR_HAND)?))?.known();
    hand.iter().find_map(|row| {
        let (name, shown) = row.entry.strip_prefix('"')?.rsplit_once("\" shows a ")?;
        (!(cards(shown.trim_end_matches('.'))?.known() & yours).is_empty()).then_some(name)
    })
}

//! Finds the hands that are in more than one file.

use std::collections::hash_map::Entry;
use std::hash::{DefaultHasher, Hash, Hasher};

use rustc_hash::FxHashMap;

use super::{Record, Replay, Site, Source};

/// The sites' hands that have been met so far, so that a hand in two files counts once.
///
/// Two hands are the same if their site, id and starting stacks are; on PokerNow, their time too.
#[derive(Clone, Debug, Default)]
pub struct SeenHands {
    /// From 96 bits of hash, which take less room than an id, to what the copies have in common.
    /// Among a billion hands, the chance that two share a key is under one in 10¹¹.
    outcomes: FxHashMap<[u32; 3], Copies>,
}

#[derive(Clone, Copy, Debug)]
struct Copies {
    /// A hash of the results.
    outcome: u16,
    /// A bit for each seat that has owned a copy.
    owners: u16,
}

/// The bit for a first copy that had no owner.
const NO_OWNER: u16 = 1 << 15;

/// How a hand stands to those before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Occurrence {
    /// It is new. A hand from no site always is.
    First,
    /// It has come before, with the same results, and tells of no new owner.
    Repeat,
    /// It has come before, but not from this owner's file.
    NewOwner {
        /// Whether the first copy had no owner, and so counted for everyone.
        was_counted: bool,
    },
    /// It has come before, with other results.
    Conflict,
}

impl SeenHands {
    /// Notes a hand and its replay, and says whether it has come before.
    pub fn insert(&mut self, record: &Record, replay: &Replay) -> Occurrence {
        let Some(Source { site, id, clock, owner, .. }) = &record.source else {
            return Occurrence::First;
        };
        let clock = clock.filter(|_| *site == Site::PokerNow);
        let mut hasher = DefaultHasher::new();
        (site, id, clock).hash(&mut hasher);
        record
            .setup
            .starting_stacks()
            .iter()
            .for_each(|it| it.unwrap_or_default().hash(&mut hasher));
        let key = [0; 3].map(|_| {
            hasher.write_u8(0);
            hasher.finish() as u32
        });
        replay.recorded_net.hash(&mut hasher);
        let outcome = hasher.finish() as u16;
        let owner = owner.filter(|&seat| seat < record.seats()).map(|seat| 1 << seat);
        let copies = match self.outcomes.entry(key) {
            Entry::Occupied(copies) => copies.into_mut(),
            Entry::Vacant(place) => {
                place.insert(Copies { outcome, owners: owner.unwrap_or(NO_OWNER) });
                return Occurrence::First;
            }
        };
        match owner {
            _ if copies.outcome != outcome => Occurrence::Conflict,
            Some(owner) if copies.owners & owner == 0 => {
                copies.owners |= owner;
                Occurrence::NewOwner { was_counted: copies.owners & NO_OWNER != 0 }
            }
            _ => Occurrence::Repeat,
        }
    }
}

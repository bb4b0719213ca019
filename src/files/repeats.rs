//! Leaves out the hands that have come before.
//!
//! A site's hand is known by its id. A PHH hand has none, and two may be alike by chance, so it is a
//! repeat only in a file that starts just as an earlier one did: a copy, or the same file grown longer.

use std::cmp::Reverse;
use std::collections::{HashMap, VecDeque};
use std::hash::{BuildHasher, RandomState};
use std::mem;
use std::sync::Arc;

use super::{FileHand, Found};
use crate::history::{Occurrence, Record, SeenHands, Tournament};
use crate::text::grouped;

const CONFLICT: &str = "an earlier copy has other results, and only it counts";

/// Two PHH files whose first hands agree for this long are copies, even if they then differ.
const SURE_MATCH: usize = 100;

#[derive(Default)]
pub struct Repeats {
    /// What is to be given before any later hand.
    pub ready: VecDeque<Found<FileHand>>,
    seen: SeenHands,
    count: u64,
    /// Hands that may be cut off in their summary. They wait to the end, in case a whole copy comes.
    doubtful: Vec<FileHand>,
    /// The hash of each start of each PHH file, and whether a file ended there.
    starts: HashMap<u64, bool>,
    hasher: RandomState,
    phh_file: Option<PhhFile>,
}

struct PhhFile {
    name: Arc<str>,
    /// The hash of its hands so far.
    start: u64,
    /// How many of them match an earlier file's.
    matched: usize,
    /// Those that may yet prove to match by chance.
    matching: Vec<FileHand>,
}

impl Repeats {
    /// Gives the hand back if it is new and may be given now, after all that is `ready`.
    pub fn admit(&mut self, hand: FileHand) -> Option<FileHand> {
        if self.phh_file.as_ref().is_some_and(|file| !Arc::ptr_eq(&file.name, &hand.file)) {
            self.end_phh_file();
        }
        match (hand.phh_hash, hand.valid()) {
            (Some(hash), _) => self.admit_phh(hand, hash),
            (_, Some((record, _))) if hand.text.ends_abruptly() && record.may_lack_cards() => {
                self.doubtful.push(hand);
                None
            }
            _ => self.admit_by_id(hand),
        }
    }

    /// Makes ready all that was waiting.
    pub fn finish(&mut self) {
        self.end_phh_file();
        let mut doubtful = mem::take(&mut self.doubtful);
        doubtful.sort_by_cached_key(|hand| Reverse(hand.record().map(known_cards)));
        for hand in doubtful {
            let hand = self.admit_by_id(hand);
            self.ready.extend(hand.map(Found::Hand));
        }
        let count = mem::take(&mut self.count);
        let note = (count > 0).then(|| format!("{} repeated hand(s) count once", grouped(count)));
        self.ready.extend(note.map(Found::Note));
    }

    fn admit_by_id(&mut self, mut hand: FileHand) -> Option<FileHand> {
        let Ok((record, replay)) = &mut hand.outcome else { return Some(hand) };
        match self.seen.insert(record, replay) {
            Occurrence::First => return Some(hand),
            Occurrence::Repeat => self.count += 1,
            Occurrence::Conflict => {
                self.ready.push_back(Found::Note(format!("{}: {CONFLICT}", hand.place())));
            }
            new_owner => {
                record.source.iter_mut().for_each(|source| source.occurrence = new_owner);
                self.ready.push_back(Found::Hand(hand));
            }
        }
        None
    }

    fn admit_phh(&mut self, hand: FileHand, hash: u64) -> Option<FileHand> {
        let file = self.phh_file.get_or_insert_with(|| PhhFile {
            name: hand.file.clone(),
            start: 0,
            matched: 0,
            matching: Vec::new(),
        });
        file.start = self.hasher.hash_one((file.start, hash));
        let Some(&has_ended) = self.starts.get(&file.start) else {
            self.starts.insert(file.start, false);
            self.ready.extend(file.matching.drain(..).map(Found::Hand));
            return Some(hand);
        };
        file.matched += 1;
        file.matching.push(hand);
        if has_ended || file.matched >= SURE_MATCH {
            self.count += file.matching.drain(..).count() as u64;
        }
        None
    }

    fn end_phh_file(&mut self) {
        if let Some(file) = self.phh_file.take() {
            self.starts.insert(file.start, true);
            self.count += file.matching.len() as u64;
        }
    }
}

fn known_cards(record: &Record) -> usize {
    (0..record.players.len()).map(|seat| record.hole_cards(seat).known().len()).sum()
}

/// Each player's tournament once, by its fullest summary: a site writes one again as the play goes on.
pub fn distinct(all: Vec<Tournament>) -> Vec<Tournament> {
    let (mut kept, mut places) = (Vec::<Tournament>::new(), HashMap::<_, Vec<usize>>::new());
    let fullness = |it: &Tournament| (it.buy_in, it.prize, it.place.is_some(), it.entrants);
    for new in all {
        let places = places.entry((new.site, new.id.clone())).or_default();
        let has_same_player = |old: &Tournament| {
            old.player.as_ref().zip(new.player.as_ref()).is_none_or(|(old, new)| old == new)
        };
        match places.iter().find(|&&at| has_same_player(&kept[at])) {
            Some(&at) if fullness(&new) > fullness(&kept[at]) => kept[at] = new,
            Some(_) => {}
            None => {
                places.push(kept.len());
                kept.push(new);
            }
        }
    }
    kept
}

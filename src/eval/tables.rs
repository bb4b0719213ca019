//! The generated tables of each ranking, and the look-ups in them.

use core::ops::Range;

use super::batch::{WideTable, index_terms};
use super::hand_key::KeyedCards;
use super::keys::{self, ROWS};
use super::rules::{self, Category, Lowball, Rules};
use super::{badugi, omaha::subsets};
use crate::{Card, CardSet, Rank, Suit};

/// Everything generated for one ranking. `docs/tables.md` describes the layout.
#[derive(Clone, Copy)]
pub struct Tables {
    pub(crate) rules: Rules,
    pub(crate) offsets: &'static [u32; ROWS],
    pub(crate) strengths: &'static [u16],
    /// By the rank bits of the flush suit; 0 for fewer than five ranks or more than seven.
    pub(crate) flushes: &'static [u16; 1 << 13],
    /// The batch kernel's tables for five, six and seven cards without a flush, and the terms
    /// whose sum is an index into them.
    pub(crate) by_sorted_ranks: [&'static [u16]; 3],
    pub(crate) index_terms: &'static [WideTable; 7],
    /// The category and the five ranks of each strength, weakest first.
    pub(crate) classes: &'static [u32],
}

/// Each table is a static of its own, so that the linker drops those that a program never reads.
macro_rules! generated {
    ($rules:expr, $file:literal) => {
        generated!($rules, $file, &generated::OFFSETS)
    };
    ($rules:expr, $file:literal, $offsets:expr) => {{
        mod generated {
            include!(concat!(env!("OUT_DIR"), $file));
        }
        Tables {
            rules: $rules,
            offsets: $offsets,
            strengths: &generated::STRENGTHS,
            flushes: &generated::FLUSHES,
            by_sorted_ranks: [&generated::SORTED_5, &generated::SORTED_6, &generated::SORTED_7],
            index_terms: &const { index_terms($rules.lowest_rank) },
            classes: &generated::CLASSES,
        }
    }};
}

pub(crate) const STANDARD: Tables = generated!(rules::STANDARD, "/standard.rs");
pub(crate) const SHORT_DECK: Tables = generated!(rules::SHORT_DECK, "/short_deck.rs");
pub(crate) const SHORT_DECK_TRIPS: Tables =
    generated!(rules::SHORT_DECK_TRIPS, "/short_deck_trips.rs");

pub(crate) const RAZZ: Tables =
    generated!(Rules::low(Lowball::AceToFive), "/razz.rs", STANDARD.offsets);
pub(crate) const DEUCE_TO_SEVEN: Tables =
    generated!(Rules::low(Lowball::DeuceToSeven), "/deuce_to_seven.rs", STANDARD.offsets);

/// Badugi has no patterns of five cards. Its `flushes` are the strengths of cards that all play.
pub(crate) const BADUGI: Tables = Tables {
    rules: Rules::low(Lowball::Badugi),
    strengths: &[],
    flushes: &badugi::generated::BY_RANKS,
    by_sorted_ranks: [&[]; 3],
    classes: &badugi::generated::CLASSES,
    ..STANDARD
};

impl Tables {
    #[inline(always)]
    pub(crate) const fn deck(&self) -> CardSet {
        CardSet::from_rank_up(self.rules.lowest_rank)
    }

    /// The strength of a pattern without a flush.
    ///
    /// # Safety
    ///
    /// `key` must be the sum of the rank keys of five to seven distinct cards of this deck.
    #[inline(always)]
    pub(crate) unsafe fn non_flush_unchecked(&self, key: u32) -> u16 {
        debug_assert_ne!(self.non_flush(key), 0);
        // SAFETY: `build.rs` stored a strength for every such key, through these same functions.
        unsafe {
            let offset = *self.offsets.get_unchecked(keys::row(key));
            *self.strengths.get_unchecked(keys::slot(key, offset))
        }
    }

    /// The strength of a pattern without a flush. A key that no hand has gives some number.
    #[inline(always)]
    pub(crate) fn non_flush(&self, key: u32) -> u16 {
        self.strengths.get(self.slot(key)).map_or(0, |&strength| strength)
    }

    /// Where a key's strength is. A key that no hand has gives some number, maybe past the end.
    #[inline(always)]
    pub(crate) fn slot(&self, key: u32) -> usize {
        self.offsets.get(keys::row(key)).map_or(usize::MAX, |&offset| keys::slot(key, offset))
    }

    /// As [`strength`](Self::strength) for any ranking, though badugi takes one to four cards.
    #[inline(always)]
    pub(crate) fn best(&self, cards: KeyedCards) -> u16 {
        match self.rules.lowball {
            Some(Lowball::Badugi) => badugi::strength(cards.set),
            Some(Lowball::AceToFive) => self.non_flush(cards.key.rank_key()),
            Some(Lowball::DeuceToSeven) if cards.key.has_flush() => self.avoiding_flush(cards.set),
            _ => self.strength(cards),
        }
    }

    /// The best low of cards that have a flush, which one card of another suit can break.
    fn avoiding_flush(&self, cards: CardSet) -> u16 {
        subsets(cards.0, 5)
            .map(|five| self.strength(KeyedCards::of(CardSet(five))))
            .fold(0, u16::max)
    }

    /// The strength of five to seven cards, where the highest hand wins.
    #[inline(always)]
    pub(crate) fn strength(&self, cards: KeyedCards) -> u16 {
        if cards.key.has_flush() {
            self.flush(cards.key.flush_ranks(cards.set))
        } else {
            self.non_flush(cards.key.rank_key())
        }
    }

    #[inline(always)]
    pub(crate) fn category(&self, strength: u16) -> Category {
        Category::ALL[(self.classes[usize::from(strength - 1)] >> keys::CATEGORY_SHIFT) as usize]
    }

    /// A strength's five ranks, in the order that breaks ties.
    pub(crate) fn ranks(&self, strength: u16) -> [Rank; 5] {
        let class = self.classes[usize::from(strength - 1)];
        [16, 12, 8, 4, 0].map(|shift| Rank::ALL[(class >> shift & 15) as usize])
    }

    /// How many cards play in a hand of this strength.
    pub(crate) fn playing(&self, strength: u16) -> usize {
        match self.rules.lowball {
            Some(Lowball::Badugi) => self.ranks(strength).chunk_by(|a, b| a == b).count(),
            _ => 5,
        }
    }

    /// The five of `cards` that make `strength`, which must be the strength of `cards`. If fewer play,
    /// the last is repeated.
    pub(crate) fn best_five(&self, strength: u16, cards: CardSet) -> [Card; 5] {
        let mut suits = Suit::ALL.into_iter().map(|suit| cards.of_suit(suit));
        let mut choices = subsets(cards.0, self.playing(strength) as u32).map(CardSet);
        let playing = match self.rules.lowball {
            None => suits.find(|suited| suited.len() >= 5),
            Some(_) => choices.find(|&it| self.best(KeyedCards::of(it)) == strength),
        };
        let (mut rest, mut last) = (playing.unwrap_or(cards), None);
        self.ranks(strength).map(|rank| {
            last = rest.of_rank(rank).iter().next().or(last);
            let card = last.expect("a hand holds its own best five");
            rest.remove(card);
            card
        })
    }

    /// The strengths of one category, which are consecutive.
    pub(crate) fn strengths_of(&self, category: Category) -> Range<u16> {
        let place =
            |category: u32| self.rules.order.iter().position(|&other| other as u32 == category);
        let below = |limit: Option<usize>| {
            self.classes.partition_point(|class| place(class >> keys::CATEGORY_SHIFT) < limit)
                as u16
        };
        let own = place(category as u32);
        1 + below(own)..1 + below(own.map(|place| place + 1))
    }

    /// The strength of the cards of one suit, or 0 if they are too few.
    #[inline(always)]
    pub(crate) fn flush(&self, ranks: u16) -> u16 {
        self.flushes[usize::from(ranks & 0x1FFF)]
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_tables_that_one_job_reads_stay_under_300_kb() {
        let Tables { offsets, strengths, flushes, by_sorted_ranks, .. } = STANDARD;
        let single_calls = size_of_val(offsets) + size_of_val(strengths) + size_of_val(flushes);
        let batches = by_sorted_ranks.map(size_of_val).iter().sum::<usize>() + size_of_val(flushes);
        for bytes in [single_calls, batches] {
            assert!(bytes < 300_000, "{bytes} bytes");
        }
    }

    #[test]
    fn the_low_games_tables_stay_under_1_mb() {
        let bytes = [RAZZ, DEUCE_TO_SEVEN, BADUGI].map(|it| {
            let sorted: usize = it.by_sorted_ranks.map(size_of_val).iter().sum();
            size_of_val(it.strengths) + size_of_val(it.flushes) + size_of_val(it.classes) + sorted
        });
        assert!(
            bytes.iter().sum::<usize>() + size_of_val(&badugi::generated::BY_PATTERN) < 1_000_000
        );
    }
}

//! The exports that are source code: each language's templates, and the values that they need.

use super::spellings;
use super::template::{fill, list, runs};
use crate::eval::keys::{LOW_RANKS, rank_key};
use crate::eval::{multisets::multisets, rules::Lowball};
use crate::{Card, CardSet, Game};

const C: Templates = Templates {
    evaluator: include_str!("templates/c/evaluator.h.in"),
    parts: &[
        include_str!("templates/c/description.h.in"),
        include_str!("templates/c/cards.h.in"),
        include_str!("templates/c/best_five.h.in"),
    ],
    lowball: include_str!("templates/c/lowball.h.in"),
    omaha: include_str!("templates/c/omaha.h.in"),
    omaha_usage: include_str!("templates/c/omaha_usage.h.in"),
};

const JS: Templates = Templates {
    evaluator: include_str!("templates/js/evaluator.mjs.in"),
    parts: &[
        include_str!("templates/js/description.mjs.in"),
        include_str!("templates/js/cards.mjs.in"),
        include_str!("templates/js/hand.mjs.in"),
        include_str!("templates/js/best_five.mjs.in"),
    ],
    lowball: include_str!("templates/js/lowball.mjs.in"),
    omaha: include_str!("templates/js/omaha.mjs.in"),
    omaha_usage: include_str!("templates/js/omaha_usage.mjs.in"),
};

pub(super) fn c(game: Game) -> String {
    /// The header explains this checksum.
    const MODULUS: u64 = 127;
    // Every byte has an entry, so that no card is out of bounds.
    let card = |index: u8| Card::from_index(index).filter(|&card| game.deck().contains(card));
    let bit = |card: Card| CardSet::from(card).0;
    let step = |index: u8| {
        let key = card(index).map_or(0, |card| rank_key(card.rank().index()).into());
        let suit_count = card(index).map_or(0, |card| 1 << (4 * card.suit().index()));
        let checksum = MODULUS - card(index).map_or(1, bit) % MODULUS;
        checksum << 48 | suit_count << 32 | key
    };
    let steps = (0..=u8::MAX).map(|index| format!("{:#x}ULL", step(index)));
    let bits = (0..=u8::MAX).map(|index| format!("{:#x}ULL", card(index).map_or(0, bit)));
    let tables = [("steps", list(steps)), ("bits", list(bits))];
    C.fill(game, &[&tables[..], &spellings::c()].concat())
}

pub(super) fn rust(game: Game) -> String {
    let by_key = "Some(STRENGTHS@_GAME@[key.wrapping_add(OFFSETS@_GAME@[(key >> 16) as usize - @first_row@]) as usize])";
    let reads =
        ["CARD_KEYS@_GAME@[usize::from(card)]", by_key, "Some(FLUSHES@_GAME@[ranks as usize])"];
    fill(
        &rust_module(include_str!("templates/tables.rs.in"), game, "/// The name of", reads),
        game,
        &[],
    )
}

pub(super) fn js(game: Game) -> String {
    JS.fill(game, &spellings::js())
}

pub(super) fn phf(game: Game) -> String {
    let tables = game.tables();
    let patterns = (5..=7).flat_map(|size| multisets(size, tables.rules.lowest_rank, 4));
    let powers =
        |base: u32, ranks: &[u8]| ranks.iter().map(|&rank| base.pow(rank.into())).sum::<u32>();
    let (mut non_flush, mut flush) = (phf_codegen::Map::new(), phf_codegen::Map::new());
    for ranks in patterns.filter(|_| !tables.strengths.is_empty()) {
        non_flush.entry(
            powers(5, &ranks),
            tables.non_flush(ranks.iter().map(|&rank| rank_key(rank)).sum()).to_string(),
        );
    }
    for (ranks, strength) in (0u32..).zip(tables.flushes).filter(|it| *it.1 > 0) {
        flush.entry(ranks, strength.to_string());
    }
    let maps = [("non_flush", non_flush.build().to_string()), ("flush", flush.build().to_string())];
    let reads = [
        "5u32.pow(u32::from(card / 4))",
        "NON_FLUSH@_GAME@.get(&key).copied()",
        "FLUSH@_GAME@.get(&ranks).copied()",
    ];
    fill(
        &rust_module(include_str!("templates/maps.rs.in"), game, "/// From the sum", reads),
        game,
        &maps,
    )
}

/// The templates of a language that has more than the evaluator.
struct Templates {
    /// The whole file, with a place for the other parts.
    evaluator: &'static str,
    parts: &'static [&'static str],
    /// The whole file of a low game, which has only the first two parts.
    lowball: &'static str,
    omaha: &'static str,
    omaha_usage: &'static str,
}

impl Templates {
    /// Omaha is built on hold'em's tables, so it is in hold'em's file.
    fn fill(&self, game: Game, more: &[(&str, String)]) -> String {
        let (games, omaha, omaha_usage) = match game {
            Game::Holdem => ("hold'em, Omaha, stud and draw", Some(self.omaha), self.omaha_usage),
            _ => (game.name(), None, ""),
        };
        let low = low_rules(self.lowball, game);
        let parts = self.parts.iter().copied().take(if low.is_some() { 2 } else { usize::MAX });
        let parts: Vec<&str> = parts.chain(omaha).collect();
        let template = low
            .as_deref()
            .unwrap_or(self.evaluator)
            .replace("@parts@", &parts.join("\n"))
            .replace("@omaha_usage@", omaha_usage);
        let (descriptions, ends) = runs(game, |it| game.description(it).to_string());
        let values = [
            ("games", games.into()),
            ("card_names", list(Card::ALL.map(|card| format!("\"{card}\"")))),
            ("descriptions", list(descriptions)),
            ("description_ends", list(ends)),
            ("wheel_high_rank", (game.tables().rules.lowest_rank + 3).to_string()),
            ("lows", list((0..=u8::MAX).map(low_number))),
        ];
        fill(&template, game, &[&values, more].concat())
    }
}

/// A low game's template, with its rules as conditions that C, JavaScript and Rust all read.
fn low_rules(template: &str, game: Game) -> Option<String> {
    let (sizes, ranks_decide, all_play) = match game.tables().rules.lowball? {
        Lowball::AceToFive => (["5", "7"], "count > 0", "count == 0"),
        Lowball::DeuceToSeven => (["5", "7"], "((suits + 0x3333) & 0x8888) == 0", "count == 5"),
        Lowball::Badugi => (["1", "4"], "count == 0", "((suits & 0xEEEE) | paired) == 0"),
    };
    let template = template.replace("@fewest@", sizes[0]).replace("@most@", sizes[1]);
    Some(template.replace("@ranks_decide@", ranks_decide).replace("@all_play@", all_play))
}

/// A Rust module. A low game has its own `evaluate`, which finds strengths by these expressions, and
/// then the `template` from its `tail` on.
fn rust_module(
    template: &str,
    game: Game,
    tail: &str,
    [key, by_key, by_ranks]: [&str; 3],
) -> String {
    let Some(low) = low_rules(include_str!("templates/lowball.rs.in"), game) else {
        return template.into();
    };
    let low = low.replace("@key@", key).replace("@by_key@", by_key).replace("@by_ranks@", by_ranks);
    low + &template[template.find(tail).expect("the template has it")..]
}

/// The number of the low with these ranks, a bit for each from the ace up, or 0 if they make none.
fn low_number(ranks: u8) -> usize {
    LOW_RANKS.iter().position(|&low| low == ranks).map_or(0, |place| place + 1)
}

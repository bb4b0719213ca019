//! Writes the tables as Rust source.

use std::fmt::Display;

use super::patterns::{Pattern, Ranked};
use super::{displace::Displaced, keys};

/// The hot-path tables and the classes of one ranking.
pub fn tables(ranked: &Ranked, displaced: &Displaced, lowest_rank: u8) -> String {
    array("OFFSETS", "u32", &displaced.offsets)
        + &without_offsets(ranked, &displaced.strengths, lowest_rank)
}

pub fn without_offsets(ranked: &Ranked, strengths: &[u16], lowest_rank: u8) -> String {
    let mut flushes = vec![0u16; 1 << 13];
    for pattern in ranked.flushes.iter().flatten() {
        flushes[pattern.ranks.iter().map(|rank| 1 << rank).sum::<usize>()] = pattern.strength;
    }
    [
        array("STRENGTHS", "u16", strengths),
        array("FLUSHES", "u16", &flushes),
        by_sorted_ranks(&ranked.non_flush[0], lowest_rank),
        by_sorted_ranks(&ranked.non_flush[1], lowest_rank),
        by_sorted_ranks(&ranked.non_flush[2], lowest_rank),
        array("CLASSES", "u32", &ranked.classes),
    ]
    .concat()
}

/// The batch kernel's table of one size of hand. It runs up to the index of a hand of aces alone,
/// which the kernel's unchecked reads rely on, and has 0 for five or more of a kind.
fn by_sorted_ranks(patterns: &[Pattern], lowest_rank: u8) -> String {
    let index = |highest_first: &[u8]| -> usize {
        let ranks = highest_first.iter().rev().enumerate();
        ranks.map(|(place, rank)| keys::multiset_term(place, rank - lowest_rank)).sum()
    };
    let size = patterns[0].ranks.len();
    let mut strengths = vec![0; index(&vec![12; size]) + 1];
    for pattern in patterns {
        strengths[index(&pattern.ranks)] = pattern.strength;
    }
    array(&format!("SORTED_{size}"), "u16", &strengths)
}

/// One map for each kind and size of pattern, so that a walk of one size reads no other.
pub fn phf_maps(ranked: &Ranked) -> String {
    let maps = |name: &str, by_size: &[Vec<Pattern>; 3]| {
        let maps = by_size.each_ref().map(|patterns| phf_map(patterns)).join(",\n");
        format!("pub static {name}: [::phf::Map<u32, u16>; 3] = [\n{maps}\n];\n")
    };
    maps("NON_FLUSH", &ranked.non_flush) + &maps("FLUSHES", &ranked.flushes)
}

fn phf_map(patterns: &[Pattern]) -> String {
    let mut map = phf_codegen::Map::new();
    for pattern in patterns {
        map.entry(keys::pack_ranks(&pattern.ranks), pattern.strength.to_string());
    }
    map.build().to_string()
}

pub fn array(name: &str, element: &str, values: &[impl Display]) -> String {
    let mut source = format!("pub static {name}: [{element}; {}] = [", values.len());
    for (index, value) in values.iter().enumerate() {
        source.push_str(if index % 16 == 0 { "\n    " } else { " " });
        source.push_str(&value.to_string());
        source.push(',');
    }
    source + "\n];\n"
}

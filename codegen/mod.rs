//! Lists the patterns, ranks them, fits the hashes and writes the tables.
//!
//! A dependent's build runs this unoptimised, so nothing here walks hands.

mod displace;
mod emit;
#[path = "../src/eval/keys.rs"]
mod keys;
mod lowball;
#[path = "../src/eval/multisets.rs"]
mod multisets;
mod omaha;
mod patterns;
#[allow(dead_code, reason = "some of a game's rules matter only in play")]
#[path = "../src/eval/rules.rs"]
mod rules;
mod score;

use std::{fs, io, path::Path};

use patterns::Ranked;
use rules::Lowball;

pub fn generate(out_dir: &Path) -> io::Result<()> {
    let standard = Ranked::new(&rules::STANDARD);
    let displaced = displace::fit(&standard.non_flush);
    fs::write(
        out_dir.join("standard.rs"),
        emit::tables(&standard, &displaced, rules::STANDARD.lowest_rank),
    )?;
    fs::write(out_dir.join("omaha.bin"), omaha::non_flush(&displaced))?;
    fs::write(out_dir.join("lows.bin"), omaha::lows())?;
    for (file, rules) in
        [("short_deck.rs", rules::SHORT_DECK), ("short_deck_trips.rs", rules::SHORT_DECK_TRIPS)]
    {
        let ranked = Ranked::new(&rules);
        fs::write(
            out_dir.join(file),
            emit::tables(&ranked, &displace::fit(&ranked.non_flush), rules.lowest_rank),
        )?;
    }
    for (file, lowball) in
        [("razz.rs", Lowball::AceToFive), ("deuce_to_seven.rs", Lowball::DeuceToSeven)]
    {
        let (ranked, strengths) = lowball::five_cards(lowball, &standard, &displaced);
        fs::write(out_dir.join(file), emit::without_offsets(&ranked, &strengths, 0))?;
    }
    let lowball::Badugi { by_ranks, by_pattern, classes } = lowball::badugi();
    let badugi = [
        emit::array("BY_RANKS", "u16", &by_ranks),
        emit::array("BY_PATTERN", "u16", &by_pattern),
        emit::array("CLASSES", "u32", &classes),
    ];
    fs::write(out_dir.join("badugi.rs"), badugi.concat())?;
    fs::write(
        out_dir.join("partial.rs"),
        emit::array("STRENGTHS", "u16", &lowball::partial_hands()),
    )?;
    fs::write(out_dir.join("pattern_maps.rs"), emit::phf_maps(&standard))
}

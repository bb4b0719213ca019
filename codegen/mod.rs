//! Lists the patterns, ranks them, fits the hashes and writes the tables.
//!
//! A dependent's build runs this unoptimised, so nothing here walks hands.

mod displace;
mod emit;
#[path = "../src/eval/keys.rs"]
mod keys;
mod patterns;
#[path = "../src/eval/rules.rs"]
mod rules;
mod score;

use std::{fs, io, path::Path};

use patterns::Ranked;

pub fn generate(out_dir: &Path) -> io::Result<()> {
    let standard = Ranked::new(&rules::STANDARD);
    fs::write(out_dir.join("standard.rs"), emit::tables(&standard))?;
    fs::write(out_dir.join("pattern_maps.rs"), emit::phf_maps(&standard))
}

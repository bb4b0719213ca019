//! Makes the baseline: one `phf` map of every pattern, keyed so that a hand needs no sorting.
//! Compiles the exported C header too.

use std::{env, fs, io, path::Path};

use riverrank::export::{Format, export};
use riverrank::{Game, Pattern};

fn main() -> io::Result<()> {
    println!("cargo::rerun-if-changed=src/header.c");
    let mut map = phf_codegen::Map::new();
    for pattern in (5..=7).flat_map(Pattern::all) {
        let sum_of_powers =
            |base: u32| pattern.ranks().map(|rank| base.pow(rank.index().into())).sum::<u32>();
        let key = if pattern.is_flush() { 1 << 31 | sum_of_powers(2) } else { sum_of_powers(5) };
        map.entry(key, pattern.strength().get().to_string());
    }
    let out_dir = env::var("OUT_DIR").map_err(io::Error::other)?;
    fs::write(
        Path::new(&out_dir).join("riverrank.h"),
        export(Format::C, Game::Holdem).map_err(io::Error::other)?,
    )?;
    cc::Build::new().file("src/header.c").include(&out_dir).compile("header");
    fs::write(
        Path::new(&out_dir).join("map.rs"),
        format!("static MAP: phf::Map<u32, u16> = {};", map.build()),
    )
}

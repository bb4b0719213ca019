//! Whatever a site hands out, as bytes: zips, summaries and hands. They may be refused, but never panic.

#![no_main]

use std::io::Cursor;

use riverrank::files::{Decoding, Found, HandFiles, TextFile};
use riverrank::request::Replay;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let file = TextFile::new("download", Cursor::new(bytes.to_vec()), Decoding::default());
    let (mut files, mut audit) = (HandFiles::new([file]), Replay::default().start().unwrap());
    for found in files.by_ref() {
        if let Found::Hand(hand) = found {
            audit.add(&hand, false);
            audit.row(&hand).to_csv();
        }
    }
    audit.add_tournaments(files.tournaments());
    audit.totals();
});

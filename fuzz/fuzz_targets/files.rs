//! The program's own readers, on bytes in any encoding: hand files, and the three judges' inputs.
//! They may refuse a file, but never panic. Pass `-close_fd_mask=3` to hide what they print.

#![no_main]
#![allow(dead_code, unused_imports, reason = "the program's other commands use the rest")]

#[path = "../../src/bin/riverrank"]
mod program {
    pub mod air_poker;
    pub mod args;
    pub mod eval;
    pub mod failure;
    pub mod input;
    pub mod judge;
    pub mod output;
    pub mod reconstruct;
    pub mod table;
    pub mod watch;
}

use std::io::Write;

use clap::Parser;
use program::*;

#[derive(Parser)]
enum Command {
    Eval(eval::Args),
    Judge(judge::Args),
}

const READERS: [&str; 5] = [
    "eval --file",
    "eval --game plo8 --file",
    "judge holdem",
    "judge air-poker",
    "judge reconstruct",
];

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut file = tempfile::NamedTempFile::new().unwrap();
    file.write_all(bytes).unwrap();
    for reader in READERS {
        let words = ["riverrank"].into_iter().chain(reader.split(' ')).chain(file.path().to_str());
        let _ = match Command::parse_from(words) {
            Command::Eval(args) => eval::run(&args, &mut output::Output::stdout()),
            Command::Judge(args) => judge::run(&args, &mut output::Output::stdout()),
        };
    }
});

//! The Winning Poker Network's hand histories.

#![no_main]

mod site;

libfuzzer_sys::fuzz_target!(|text: &str| site::check("Game ", text));

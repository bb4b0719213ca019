//! 888poker's hand histories.

#![no_main]

mod site;

libfuzzer_sys::fuzz_target!(|text: &str| site::check(
    "***** 888poker Hand History for Game ",
    text
));

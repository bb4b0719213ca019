//! Ignition's hand histories.

#![no_main]

mod site;

libfuzzer_sys::fuzz_target!(|text: &str| site::check("Ignition Hand #", text));

//! PHH files: a valid hand must conserve its chips, and have the same result once it is rewritten.

#![no_main]

use riverrank::betting::Chips;
use riverrank::history::{HandText, Reader, Record};

fn check(hand: HandText) {
    let Ok(record) = hand.read() else { return };
    let Ok(replay) = record.verify() else { return };
    assert_eq!(replay.net.iter().copied().sum::<Chips>(), Chips::ZERO);
    if let Ok(text) = record.to_phh() {
        assert_eq!(Record::from_phh(&text).unwrap().verify().unwrap().net, replay.net);
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| Reader::split(text).flatten().for_each(check));

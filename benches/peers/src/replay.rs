//! Replaying a file of hands, against parsing it with the `toml` crate alone.

use crate::race::race;
use crate::work;

pub fn run() {
    let (name, text) = work::hand_histories();
    let hands = text.parse::<toml::Table>().unwrap().len();
    race(
        &format!("{name}: {hands} hands"),
        &mut [
            ("riverrank, read, checked and settled", &mut || {
                assert_eq!(work::replay(&text), hands)
            }),
            ("toml, parsed only", &mut || {
                assert_eq!(text.parse::<toml::Table>().unwrap().len(), hands)
            }),
        ],
    );
}

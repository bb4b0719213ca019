//! Air Poker's table of all sums, against ranking every subset with our own evaluator.

use crate::race::race;
use crate::work;

pub fn run() {
    let expected = work::air_poker_by_subsets();
    race(
        "Air Poker: the best hand for every sum, from a full deck",
        &mut [
            ("riverrank", &mut || assert_eq!(work::air_poker_table(), expected)),
            ("all 2,598,960 subsets", &mut || assert_eq!(work::air_poker_by_subsets(), expected)),
        ],
    );
}

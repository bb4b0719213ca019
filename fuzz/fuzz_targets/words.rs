//! Cards, games, amounts and actions: whatever is read must print as text that reads back the same.

#![no_main]

use std::fmt::{Debug, Display};
use std::str::FromStr;

use riverrank::betting::{Chips, Street};
use riverrank::request::{Amounts, Icm};
use riverrank::solver::{Action, Betting, Spot};
use riverrank::{Card, CardSet, Game, Hand, range::HandClass};

fn reads_back<T: FromStr<Err: Display> + Display + Debug + PartialEq>(text: &str) {
    match text.parse::<T>() {
        Ok(value) => assert_eq!(value.to_string().parse().ok(), Some(value)),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    reads_back::<Card>(text);
    reads_back::<CardSet>(text);
    reads_back::<Hand>(text);
    reads_back::<HandClass>(text);
    reads_back::<Game>(text);
    reads_back::<Street>(text);
    reads_back::<Chips>(text);
    reads_back::<Action>(text);

    let [stacks, prizes] = [text, "2,1"].map(|list| Amounts(list.into()));
    if let Ok(report) = (Icm { stacks, prizes, ..Icm::default() }).run(&mut Vec::new()) {
        assert!((report.equities.iter().sum::<f64>() - 3.0).abs() < 1e-9);
    }

    let spot = Spot::new("AhKh".parse().unwrap(), "QsQd".parse().unwrap(), 2, 30);
    for betting in [Betting::Contest, Betting::FixedLimit { min_bet: 2, cap: 4 }] {
        if let Ok(actions) = spot.betting(betting).parse_actions(text) {
            let printed: Vec<String> = actions.iter().map(Action::to_string).collect();
            assert_eq!(spot.betting(betting).parse_actions(&printed.join(",")), Ok(actions));
        }
    }
});

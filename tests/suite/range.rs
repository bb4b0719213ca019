use riverrank::equity::Spot;
use riverrank::range::{HandClass, Range};

use crate::support::{read, set};

fn range(text: &str) -> Range {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

#[test]
fn no_range_text_is_dropped() {
    for (text, combos) in [
        ("22-55", 24),
        ("A5s-A2s", 16),
        ("AA, KK", 12),
        ("AJo+", 36),
        ("Ah Kh", 1),
        ("AK+", 16),
        ("AXs", 48),
        ("KX", 192),
        ("any", 1326),
        ("100%", 1326),
        ("0.5%", 6),
        ("AA,AA;AhAd,", 6),
        ("random,AA:0", 1320),
        ("A10s 1010", 10),
    ] {
        assert_eq!(range(text).len(), combos, "{text}");
    }
}

#[test]
fn different_spellings_are_one_range() {
    for (text, plainly) in [
        ("kts+", "KTs,KJs,KQs"),
        ("65s - 87s", "65s,76s,87s"),
        ("KAs", "AKs"),
        ("[33.3%]AA[/33.3%]", "AA:0.333"),
        ("A♥K♥,QQ", "AhKh QQ"),
        ("AKs@50\nAQs: 0.5", "AQs+:0.5"),
        ("[50]AKs,AQs[/50],22", "AQs+:50%,22"),
        ("AA:0.2,AA", "AA"),
    ] {
        assert_eq!(range(text), range(plainly), "{text}");
    }
    assert_eq!(range("AK:0.5,AhKh:0.25").weight(set("KhAh")), 0.25);
}

#[test]
fn doubtful_text_is_an_error_that_says_what_to_write() {
    for (text, message) in [
        ("AA,T9s+", "write T9s for that hand alone, or AKs-T9s"),
        ("AKs:50", "write :0.5 or @50"),
        ("AKs@0.5", "write :0.5"),
        ("AKs:0,75", "write AKs:0.75"),
        ("AA,KQx", "\"KQx\""),
        ("QQs", "neither suited"),
        ("AKs-Q9s", "a run keeps"),
        ("AKs-AQo", "both ends"),
        ("[50]AA", "never closed"),
        ("AA:nan", "a weight is a number"),
        ("AA:-1", "a weight is a number"),
        ("101%", "0% to 100%"),
        (" ,", "empty"),
        ("AhAh", "appears twice"),
        ("AhKhQh", "2 cards, not 3"),
        ("AX+", "X cannot"),
        ("AA -22", "\"-22\""),
        ("AKs@1", "looks like a share"),
        ("[50]AA[//50]", "brackets give"),
        ("10%-20%", "a run is of classes"),
    ] {
        let error = text.parse::<Range>().unwrap_err().to_string();
        assert!(error.contains(message), "{text}: {error}");
    }
}

#[test]
fn a_range_survives_printing_and_reading_back() {
    let mut rng = fastrand::Rng::with_seed(5);
    for round in 0..300 {
        let (mut combos, mut weight) = (Vec::new(), 1.0);
        for class in HandClass::all() {
            for (at, combo) in class.combos().enumerate() {
                if at == 0 && rng.usize(..1 + round % 20) == 0 || rng.usize(..200) == 0 {
                    weight = [0.0, 0.0, 1.0, 1.0, 0.5, rng.f64() / 1e3][rng.usize(..6)];
                }
                combos.push((combo, weight));
            }
        }
        let original = Range::from_combos(combos).unwrap();
        assert_eq!(range(&original.to_string()), original);
    }
    assert_eq!(range("22+,A2s+,KTs+,ATo+,65s").to_string(), "22+,A2s+,ATo+,KTs+,65s");
    assert!(range(&range("AA:0").to_string()).is_empty());
}

#[test]
fn the_order_behind_percentages_is_the_engines_own() {
    let mut hands = Spot::new(["random", "random"]).by_hand(true).calculate().unwrap().by_hand;
    hands.sort_by_key(|(_, equity)| std::cmp::Reverse(equity.players[0].fraction.unwrap()));
    assert!(
        hands
            .iter()
            .map(|hand| hand.0.to_string())
            .eq(read("data/preflop-order.txt").split_whitespace())
    );
}

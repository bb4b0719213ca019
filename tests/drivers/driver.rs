//! For each line of card numbers, prints each game's strength and category.

use exported::{maps, tables};

fn main() {
    type Evaluate = fn(&[u8]) -> Option<u16>;
    let games: [(Evaluate, Evaluate, fn(u16) -> Option<&'static str>); 6] = [
        (tables::evaluate, maps::evaluate, tables::category),
        (tables::evaluate_short_deck, maps::evaluate_short_deck, tables::category_short_deck),
        (tables::evaluate_short_deck_trips, maps::evaluate_short_deck_trips, tables::category_short_deck_trips),
        (tables::evaluate_razz, maps::evaluate_razz, tables::category_razz),
        (tables::evaluate_deuce_to_seven, maps::evaluate_deuce_to_seven, tables::category_deuce_to_seven),
        (tables::evaluate_badugi, maps::evaluate_badugi, tables::category_badugi),
    ];
    for line in std::io::stdin().lines() {
        let cards: Vec<u8> = line.unwrap().split_whitespace().map(|word| word.parse().unwrap()).collect();
        for (by_tables, by_maps, category) in games {
            assert_eq!(by_tables(&cards), by_maps(&cards));
            let strength = by_tables(&cards).unwrap_or(0);
            print!("{strength} {};", category(strength).unwrap_or("-"));
        }
        println!();
    }
}

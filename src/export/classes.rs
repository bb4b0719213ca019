//! Every class of hand, with how many hands have it.

use crate::eval::{hand_key::KeyedCards, tables::Tables};
use crate::{Card, Game, Strength};

pub(super) fn csv(game: Game) -> String {
    let (tables, deck): (_, Vec<Card>) = (game.tables(), game.deck().iter().collect());
    let is_badugi = tables.playing(1) < 5;
    let (sizes, names) = if is_badugi {
        (&[4][..], "four_card_hands")
    } else {
        (&[5, 7][..], "five_card_hands,seven_card_hands")
    };
    let of_size = |&size: &usize| {
        let mut counts = vec![0; tables.classes.len() + 1];
        count(tables, KeyedCards::EMPTY, size, &deck, &mut counts);
        counts
    };
    let counts: Vec<Vec<u64>> = sizes.iter().map(of_size).collect();

    let mut csv = format!("strength,cactus_kev,category,ranks,description,{names}\n");
    for number in 1..=tables.classes.len() as u16 {
        let cactus_kev = Strength::new(number).filter(|_| game == Game::Holdem);
        let cactus_kev = cactus_kev.map(|it| it.cactus_kev().to_string()).unwrap_or_default();
        let ranks: String = tables.ranks(number)[..tables.playing(number)]
            .iter()
            .map(ToString::to_string)
            .collect();
        let (category, words) = (game.category_name(number), game.description(number));
        let hands = crate::text::joined(counts.iter().map(|it| it[usize::from(number)]), ",");
        csv += &format!("{number},{cactus_kev},{category},{ranks},\"{words}\",{hands}\n");
    }
    csv
}

/// Counts each way to add `missing` of the `rest` to a hand.
fn count(tables: &Tables, hand: KeyedCards, missing: usize, rest: &[Card], counts: &mut [u64]) {
    for (at, &card) in rest.iter().enumerate() {
        match missing {
            1 => counts[usize::from(tables.best(hand.with(card)))] += 1,
            _ => count(tables, hand.with(card), missing - 1, &rest[at + 1..], counts),
        }
    }
}

use riverrank::{Card, CardError, CardSet, Rank};

use crate::support::{list, set};

#[test]
fn a_card_is_four_times_its_rank_plus_its_suit() {
    assert_eq!(
        list("2c 2d 3c As").iter().map(|card| card.index()).collect::<Vec<_>>(),
        [0, 1, 4, 51]
    );
    assert_eq!(Card::from_index(52), None);
    for card in Card::ALL {
        assert_eq!(card.to_string().parse(), Ok(card));
        assert_eq!(Card::from_index(card.index()), Some(Card::new(card.rank(), card.suit())));
    }
    assert!(CardSet::DECK.iter().eq(Card::ALL.into_iter().rev()));
}

#[test]
fn every_spelling_reads_as_the_same_cards() {
    for text in [
        "as td",
        "AS,10D",
        "A♠T♦",
        "A♤ 10♢",
        "A♠\u{FE0F}T♦\u{FE0E}",
        "[As Td]",
        "\"As;Td\"",
        "As-Td",
        "As\tTd",
    ] {
        assert_eq!(set(text).to_string(), "AsTd", "{text}");
    }
}

#[test]
fn bad_card_text_names_its_cause() {
    let error = |text: &str| text.parse::<CardSet>().unwrap_err();
    assert_eq!(error("As Kx"), CardError::BadSuit(Rank::King, 'x'));
    assert_eq!(error("As 1s"), CardError::BadRank('1'));
    assert_eq!(error("A s"), CardError::MissingSuit(Rank::Ace));
    assert_eq!(error("As as").to_string(), "As appears twice");
    assert_eq!("AsKs".parse::<Card>(), Err(CardError::NotOneCard(2)));
}

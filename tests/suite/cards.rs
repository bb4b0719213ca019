use riverrank::{Card, CardError, CardSet, Deck, Game, Hand, HandError, Rank, Strength};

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

#[test]
fn a_look_alike_letter_is_named_as_not_latin() {
    for text in ["7\u{441}Jc", "\u{410}s", "\u{FF21}s"] {
        let error = text.parse::<CardSet>().unwrap_err().to_string();
        assert!(error.contains("is not a Latin letter"), "{error}");
    }
}

#[test]
fn a_set_of_cards_behaves_as_a_plain_set_does() {
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..200 {
        let bits = [(); 2].map(|()| rng.u64(..1 << 52) & rng.u64(..) & rng.u64(..));
        let [a, b] = bits.map(|bits| CardSet::from_bits(bits).unwrap());
        let plain: Vec<Card> =
            Card::ALL.into_iter().rev().filter(|card| bits[0] >> card.index() & 1 == 1).collect();
        assert_eq!(
            (a.into_iter().collect::<Vec<_>>(), a.iter().len()),
            (plain.clone(), plain.len())
        );
        assert_eq!(a.cmp(&b), plain.cmp(&b.iter().collect()));
        assert_eq!((a ^ b).bits(), bits[0] ^ bits[1]);
        assert_eq!(a.is_disjoint(b), bits[0] & bits[1] == 0);
        assert!((a & b).is_subset(a) && !CardSet::DECK.is_subset(a));

        let (mut changed, card) = (a, Card::ALL[rng.usize(..52)]);
        assert_eq!(changed.insert(card), !plain.contains(&card));
        assert!(changed.remove(card) && !changed.remove(card));
        changed |= b;
        assert_eq!(changed.bits(), bits[0] & !(1 << card.index()) | bits[1]);
    }
    assert_eq!(CardSet::from_bits(1 << 52), None);
}

#[test]
fn width_and_alignment_are_honoured() {
    let hand = Hand::try_from(list("2c2d3h3s4c").as_slice()).unwrap();
    assert_eq!(format!("{:>12}|{hand:<11}|", hand.cards()), "  4c3s3h2d2c|4c3s3h2d2c |");
    let strength: Strength = hand.strength().unwrap();
    assert_eq!(format!("{strength:*^28}"), "*two pair, threes and twos**");
    assert_eq!(format!("{:>105}", CardSet::DECK).trim().parse(), Ok(CardSet::DECK));
    assert_eq!(format!("{:>10}", riverrank::omaha::Low::new(56).unwrap()), " 5-4-3-2-A");
    assert_eq!(format!("{:>7}", riverrank::solver::Action::Bet(5.into())), "  bet 5");
}

#[test]
fn a_hand_from_a_slice_refuses_a_repeat_and_an_eighth_card() {
    let hand = |text: &str| <Hand>::try_from(list(text).as_slice());
    assert_eq!(hand("AsKsAs").unwrap_err().to_string(), "As appears twice");
    assert_eq!(hand("2c3c4c5c6c7c8c9cTc"), Err(HandError::Size(9)));
}

#[test]
fn a_deck_deals_each_card_once_and_each_as_often() {
    let mut seen_third = [0; 52];
    for seed in 0..5200 {
        let mut deck = Deck::new(CardSet::DECK, seed);
        let hole = deck.deal_set(2).unwrap();
        let third = deck.deal().unwrap();
        seen_third[usize::from(third.index())] += 1;
        assert_eq!(deck.deal_set(50), None);
        assert_eq!(deck.deal_set(49), Some(!(hole | third.into())));
        assert_eq!(deck.deal(), None);
    }
    assert!(seen_third.iter().all(|count| (60..140).contains(count)), "{seen_third:?}");
}

#[test]
fn a_game_is_read_by_its_name_or_an_alias() {
    let aliases = [
        ("plo", Game::Omaha),
        ("PLO8", Game::OmahaHiLo),
        ("Omaha Hi/Lo", Game::OmahaHiLo),
        ("nlhe", Game::Holdem),
        ("hold'em", Game::Holdem),
        ("6+", Game::ShortDeck),
    ];
    for (text, game) in Game::ALL.iter().map(|&game| (game.name(), game)).chain(aliases) {
        assert_eq!(text.parse(), Ok(game));
    }
    let error = "snap".parse::<Game>().unwrap_err().to_string();
    assert!(error.starts_with("\"snap\" is not a game: use one of holdem, omaha"), "{error}");
    assert!("é".repeat(99).parse::<Game>().is_err());
}

#[test]
fn cards_and_games_serialise_as_their_text() {
    let value = (list("Td")[0], set("2cAs"), Game::OmahaHiLo);
    let json = serde_json::to_string(&value).unwrap();
    assert_eq!(json, r#"["Td","As2c","omaha-hi-lo"]"#);
    assert_eq!(serde_json::from_str::<(Card, CardSet, Game)>(&json).unwrap(), value);
    assert!(serde_json::from_str::<CardSet>(r#""AsAs""#).is_err());
}

/// Cargo unifies features, so these tests see `serde_json` as a dependent crate would.
#[test]
fn no_feature_of_ours_changes_how_serde_json_behaves() {
    #[derive(serde::Deserialize)]
    #[serde(tag = "kind")]
    enum Tagged {
        Bet { size: f64 },
    }
    let Tagged::Bet { size } = serde_json::from_str(r#"{"kind": "Bet", "size": 0.5}"#).unwrap();
    assert_eq!(size, 0.5);
    assert_eq!(serde_json::json!({"b": 1, "a": 2}).to_string(), r#"{"a":2,"b":1}"#);
}

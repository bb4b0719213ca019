//! Whole hands, played at random.

use riverrank::betting::{Action, Chips, Limit, Setup};
use riverrank::history::{DealtHand, Record, RecordErrorKind, View};
use riverrank::{CardSet, Game};

fn random_setup(rng: &mut fastrand::Rng) -> Setup {
    let (players, min_bet) = (rng.usize(2..=10), Chips::from(4));
    let limits = [
        Limit::NoLimit { min_bet },
        Limit::PotLimit { min_bet },
        Limit::FixedLimit { small_bet: min_bet, big_bet: min_bet * 2, cap: None },
    ];
    let (deepest, places) = ([8, 60, 600][rng.usize(..3)], rng.u32(..2));
    let stacks: Vec<Chips> =
        (0..players).map(|_| Chips::from_decimal(rng.i128(1..deepest), places).unwrap()).collect();
    let blinds = [2, 4, 8].into_iter().take(rng.usize(..=3).min(players));
    let setup = Setup::new(stacks, limits[rng.usize(..3)]).blinds(blinds);
    setup.antes(vec![rng.u32(..3); players]).ante_trimming(rng.bool())
}

fn random_action(rng: &mut fastrand::Rng, view: View<'_>) -> Action {
    let legal = view.legal_actions().unwrap();
    match rng.usize(..8) {
        0 => Action::Fold,
        1 => legal.min_raise_to.map_or(Action::CheckOrCall, Action::RaiseTo),
        2 => legal.max_raise_to.map_or(Action::CheckOrCall, Action::RaiseTo),
        _ => Action::CheckOrCall,
    }
}

/// Only a player's own cards are in view, and those of a showdown.
fn assert_views_hide_cards(hand: &DealtHand, seats: usize) {
    let in_hand: Vec<usize> = hand.table().in_hand().collect();
    let is_showdown = hand.turn().is_none() && in_hand.len() > 1;
    for view in (0..seats).map(|seat| hand.view(seat).unwrap()) {
        let seen = view.record();
        for other in 0..seats {
            let is_visible = other == view.seat() || is_showdown && in_hand.contains(&other);
            let expected = is_visible.then(|| hand.view(other).unwrap().hole());
            assert_eq!(view.hole_of(other), expected);
            assert_eq!(seen.hole_cards(other).known(), expected.unwrap_or(CardSet::EMPTY));
        }
    }
}

#[test]
fn random_hands_keep_their_chips_hide_their_cards_and_replay_to_the_same_result() {
    let (mut rng, mut written) = (fastrand::Rng::with_seed(13), 0);
    for seed in 0..2000 {
        let (game, setup) = (Game::ALL[seed % 5], random_setup(&mut rng));
        let seats = setup.starting_stacks().len();
        let mut hand = DealtHand::new(game, &setup, seed as u64).unwrap();
        assert_views_hide_cards(&hand, seats);
        while let Some(view) = hand.turn() {
            assert_eq!(hand.net(), None);
            hand.act(random_action(&mut rng, view)).unwrap();
        }
        assert_views_hide_cards(&hand, seats);
        let (net, record) = (hand.net().unwrap(), hand.record());
        assert_eq!(net.iter().copied().sum::<Chips>(), Chips::ZERO);
        for record in [&record, &hand.view(0).unwrap().record()] {
            let replay = record.verify().unwrap();
            assert_eq!((&replay.net, replay.notes), (&net, vec![]));
        }
        let has_variant = matches!(
            (game, setup.limit()),
            (Game::Holdem | Game::ShortDeck, Limit::NoLimit { .. })
                | (Game::Holdem | Game::OmahaHiLo, Limit::FixedLimit { .. })
                | (Game::Omaha, Limit::PotLimit { .. })
        );
        let read_back = record.to_phh().and_then(|text| Record::from_phh(&text));
        assert_eq!(read_back.ok(), has_variant.then_some(record));
        written += usize::from(has_variant);
    }
    assert!(written > 500);
}

#[test]
fn a_clone_plays_on_alone_and_an_illegal_action_changes_nothing() {
    let setup = Setup::new([50, 50], Limit::NoLimit { min_bet: 2.into() }).blinds([1, 2]);
    let [mut hand, same_seed, other_seed] =
        [1, 1, 2].map(|seed| DealtHand::new(Game::Holdem, &setup, seed).unwrap());
    let mut folded = hand.clone();
    folded.act(Action::Fold).unwrap();
    assert!(folded.act(Action::Fold).is_err() && hand.act(Action::RaiseTo(3.into())).is_err());
    assert!(hand == same_seed && hand.record() != other_seed.record());
    let hidden = format!("{:?}", hand.view(1).unwrap().hole());
    assert!(!format!("{:?}", hand.view(0)).contains(&hidden));
}

#[test]
fn a_deck_must_hold_every_hand_and_the_board() {
    let deal = |players| {
        let setup = Setup::new(vec![9; players], Limit::PotLimit { min_bet: 2.into() });
        DealtHand::with_cards(Game::Omaha, &setup, 1, 6, &[], &[])
    };
    assert_eq!(deal(7).unwrap().view(6).unwrap().hole().len(), 6);
    assert_eq!(
        deal(8).unwrap_err().kind(),
        &RecordErrorKind::DeckTooSmall { needed: 53, deck: 52 }
    );
}

#[test]
fn a_redeal_changes_only_what_the_seat_cannot_see() {
    let mut rng = fastrand::Rng::with_seed(3);
    let (aces, flop) = ("AsAh".parse().unwrap(), riverrank::Card::ALL[..3].to_vec());
    let mut unchanged = 0;
    for seed in 0..200 {
        let setup = random_setup(&mut rng);
        let mut hand =
            DealtHand::with_cards(Game::Holdem, &setup, seed, 2, &[aces], &flop).unwrap();
        assert_eq!((hand.cards().0[0], &hand.cards().1[..3]), (aces, &flop[..]));
        while let Some(view) = hand.turn() {
            let other = view.redeal(seed);
            assert_eq!(other.turn().unwrap().record().to_phh(), view.record().to_phh());
            let next = (view.seat() + 1) % other.cards().0.len();
            unchanged += usize::from(other.cards().0[next] == hand.cards().0[next]);
            hand.act(random_action(&mut rng, view)).unwrap();
        }
    }
    assert!(unchanged < 15, "the hand's own seed gave {unchanged} opponents their real cards");
}

//! The statistics that trackers show, each against its definition.

use riverrank::history::{Record, Session};

/// Six seats of 100 big blinds, in which p1 is the small blind and p6 the button. `/` deals a street.
fn session(hands: &[&str]) -> Session {
    let mut session = Session::new();
    for actions in hands {
        let holes = ["AsAh", "KsKh", "QsQh", "JsJh", "TsTh", "9s9h"].into_iter().zip(1..);
        let mut events: Vec<_> =
            holes.map(|(cards, seat)| format!("d dh p{seat} {cards}")).collect();
        let mut board = ["2c3d7c", "8d", "4c"].into_iter();
        events.extend(actions.split(' ').map(|word| match word.split_at(1) {
            ("/", _) => format!("d db {}", board.next().unwrap()),
            (seat, "f") => format!("p{seat} f"),
            (seat, "c") => format!("p{seat} cc"),
            (seat, to) => format!("p{seat} cbr {}", &to[1..]),
        }));
        let text = format!(
            "variant = 'NT'\nantes = {:?}\nblinds_or_straddles = [1, 2, 0, 0, 0, 0]\nmin_bet = 2\n\
             starting_stacks = {:?}\nactions = {events:?}",
            [0; 6], [200; 6]
        );
        let record = Record::from_phh(&text).unwrap();
        session.add(&record, &record.verify().unwrap());
    }
    session
}

/// Each seat that had a chance, with its times and its chances.
fn counts(actions: &str, statistic: &str) -> String {
    let session = session(&[actions]);
    let mut players = session.players("chips");
    players.sort_by_key(|it| it.0);
    let seats = players.into_iter().filter_map(|(name, totals)| {
        let its =
            totals.statistics.frequencies().into_iter().find(|it| it.0 == statistic).unwrap().2;
        (its.chances > 0).then(|| format!("{name} {}/{}", its.times, its.chances))
    });
    seats.collect::<Vec<_>>().join(", ")
}

#[test]
fn only_an_unopened_pot_can_be_raised_first_in_or_stolen() {
    let steal = "3f 4f 5f 6r5 1f 2f";
    assert_eq!(counts(steal, "raise_first_in"), "p3 0/1, p4 0/1, p5 0/1, p6 1/1");
    assert_eq!(counts(steal, "steal"), "p5 0/1, p6 1/1");
    assert_eq!(counts("3c 4f 5f 6r8 1f 2f 3f", "raise_first_in"), "p3 0/1");
    assert_eq!(
        counts("3f 4f 5f 6f 1f", "raise_first_in"),
        "p1 0/1, p3 0/1, p4 0/1, p5 0/1, p6 0/1"
    );
}

#[test]
fn a_blind_folds_to_a_steal_only_if_nobody_has_come_in() {
    assert_eq!(counts("3f 4f 5f 6r5 1f 2f", "fold_to_steal"), "p1 1/1, p2 1/1");
    assert_eq!(counts("3f 4f 5f 6r5 1r20 2f 6f", "fold_to_steal"), "p1 0/1");
    assert_eq!(counts("3f 4r5 5f 6f 1f 2f", "fold_to_steal"), "");
    assert_eq!(counts("3c 4f 5f 6r8 1f 2f 3f", "fold_to_steal"), "");
}

#[test]
fn only_the_opener_folds_to_a_three_bet_but_anyone_may_four_bet() {
    let hand = "3r5 4c 5r20 6f 1f 2f 3f 4r60 5f";
    assert_eq!(counts(hand, "fold_to_three_bet"), "p3 1/1");
    assert_eq!(counts(hand, "four_bet"), "p1 0/1, p2 0/1, p3 0/1, p4 1/1, p6 0/1");
    assert_eq!(counts("3r5 4r200 5f 6f 1f 2f 3f", "four_bet"), "");
    assert_eq!(counts("3r5 4r20 5r60 6f 1f 2f 3f 4f", "fold_to_three_bet"), "");
}

#[test]
fn a_continuation_bet_is_the_last_raisers_first_bet() {
    let hand = |flop| format!("3f 4f 5f 6r5 1c 2c / {flop}");
    let barrel = hand("1c 2c 6r9 1f 2c / 2c 6r20 2f");
    assert_eq!(counts(&barrel, "continuation_bet"), "p6 1/1");
    assert_eq!(counts(&barrel, "fold_to_continuation_bet"), "p1 1/1, p2 0/1");
    assert_eq!(counts(&barrel, "turn_continuation_bet"), "p6 1/1");
    assert_eq!(counts(&barrel, "fold_to_turn_continuation_bet"), "p2 1/1");
    assert_eq!(counts(&hand("1r9 2f 6f"), "continuation_bet"), "");
    assert_eq!(counts(&hand("1c 2c 6r9 1r30 2f 6f"), "fold_to_continuation_bet"), "p1 0/1");
    assert_eq!(counts(&hand("1c 2c 6c / 1c 2c 6r9 1f 2f"), "turn_continuation_bet"), "");
}

#[test]
fn a_check_raise_follows_a_check_on_the_same_street() {
    let hand = "3f 4f 5f 6r5 1c 2c / 1c 2c 6r9 1r30 2f 6c / 1r20 6r60 1f";
    assert_eq!(counts(hand, "check_raise"), "p1 1/1, p2 0/1");
    assert_eq!(counts(hand, "won_when_saw_flop"), "p1 0/1, p2 0/1, p6 1/1");
    let session = session(&[hand]);
    assert_eq!(session.players("chips")[0].1.statistics.aggression.factor(), Some(2.0));
}

#[test]
fn a_win_rate_has_students_interval() {
    // The big blind wins 0.5, 0.5 and -1 big blinds: a standard error of 0.5, and two degrees of freedom.
    let (walk, steal) = ("3f 4f 5f 6f 1f", "3f 4f 5f 6r5 1f 2f");
    let margin = |hands: &[&str]| {
        let session = session(hands);
        session
            .players("chips")
            .iter()
            .find(|it| it.0 == "p2")
            .unwrap()
            .1
            .recorded
            .bb_per_100_margin()
    };
    assert!((margin(&[walk, walk, steal]).unwrap() - 50.0 * 4.303).abs() < 0.01);
    // Ten times as many: a variance of 15/29, and 29 degrees of freedom.
    let expected = 100.0 * 2.0452 * (15.0f64 / 29.0 / 30.0).sqrt();
    assert!((margin(&[walk, walk, steal].repeat(10)).unwrap() - expected).abs() < 0.01);
    assert_eq!(margin(&[walk]), None);
}

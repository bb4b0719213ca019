//! Records as typed data, and as PHH.

use riverrank::Game;
use riverrank::betting::{Action, BettingError, Limit, RaiseRule, Setup, Street};
use riverrank::history::{Event, Reader, Record, RecordErrorKind, Session};

use crate::support::{corpus, read};

fn setup() -> Setup {
    Setup::new([50, 80, 60], Limit::NoLimit { min_bet: 2.into() }).blinds([1, 2])
}

fn folded_round() -> Record {
    Record::new(Game::Holdem, setup())
        .with_events([2, 0].map(|seat| Event::Act(seat, Action::Fold)))
}

fn records(text: &str) -> Vec<Record> {
    Reader::split(text).filter_map(|hand| hand.ok()?.read().ok()).collect()
}

#[track_caller]
fn assert_round_trips(record: &Record) {
    assert_eq!(&Record::from_phh(&record.to_phh().unwrap()).unwrap(), record);
}

#[test]
fn a_record_gives_its_setup_cards_and_events() {
    let text =
        read("data/session.phhs").replace("p3 AhKh", "p3 ??Kh").replace("3 sm -", "3 sm KhAh");
    let record = &records(&text)[0];
    assert_eq!(record.setup().starting_stacks()[2], Some(40.into()));
    assert_eq!(record.setup().blind_amounts()[1], 1.into());
    assert_eq!(record.events()[3], Event::Act(2, Action::RaiseTo(40.into())));
    assert_eq!(format!("{} {}", record.hole_cards(2), record.board()), "AhKh Kc8d3s5h9c");
}

#[test]
fn any_name_and_every_field_survives_phh() {
    let names = ["O'Neil \"Ace\" \\", "\n[2]\nvariant = \u{1b}\u{7f}", "Ольга\u{A0}\u{202E}🂡"];
    let record = folded_round().with_players(names).with_currency("€").with_rake(1.into());
    let record =
        record.with_winnings([0, 1, 0]).with_finishing_stacks([None, Some(80.into()), None]);
    assert_round_trips(&record);
    let text = record.to_phh().unwrap();
    assert!(text.contains("Ольга") && !text.contains(['\u{1b}', '\u{A0}', '\u{202E}']));
    assert_eq!(records(&text), [record]);
}

#[test]
fn what_phh_cannot_express_is_an_error() {
    let capped = Limit::FixedLimit { small_bet: 2.into(), big_bet: 4.into(), cap: Some(4) };
    let pot_limit = Setup::new([9, 9], Limit::PotLimit { min_bet: 2.into() });
    let five_cards = Event::DealHole(0, "AsKsQsJsTs".parse().unwrap());
    for (record, what) in [
        (Record::new(Game::Omaha, setup()), "no-limit omaha"),
        (Record::new(Game::ShortDeckTrips, setup()), "short-deck-trips"),
        (Record::new(Game::Holdem, Setup::new([9, 9], capped)), "a cap"),
        (Record::new(Game::Holdem, setup().raise_rule(RaiseRule::Free)), "no minimum raise"),
        (Record::new(Game::Omaha, pot_limit).with_events([five_cards]), "more than 4"),
        (folded_round().with_players(["Alice"]), "players has 1 entries"),
        (folded_round().with_events([Event::Show(1, Default::default())]), "read back"),
    ] {
        let error = record.to_phh().unwrap_err();
        assert!(matches!(error.kind(), RecordErrorKind::Inexpressible(_)), "{error}");
        assert!(error.to_string().contains(what), "{error}");
    }
}

#[test]
fn an_error_has_its_kind_seat_and_event_and_can_use_names() {
    let record = Record::new(Game::Holdem, setup()).with_events([Event::Act(0, Action::Fold)]);
    let error = record.verify().unwrap_err();
    assert!(matches!(error.kind(), RecordErrorKind::Betting(BettingError::OutOfTurn(_))));
    assert_eq!((error.seat(), error.event()), (Some(0), Some(0)));
    let message = "action 1, \"p1 f\": it is out of turn: p3 is to act";
    assert_eq!(error.to_string(), message);
    assert_eq!(error.with_names(&["Al", "Bo", "Cy"]), message.replace("p3", "Cy"));
    let short = folded_round().with_finishing_stacks([None]).verify().unwrap_err();
    assert_eq!(short.kind(), &RecordErrorKind::SeatCount("finishing_stacks"));
}

#[test]
fn an_unreadable_action_is_quoted_as_written_when_the_hand_is_played() {
    let text = folded_round().to_phh().unwrap().replace("\"p1 f\"", "'# Al', 'p1  folds'");
    let record = Record::from_phh(&text).unwrap();
    let error = record.verify().unwrap_err();
    assert!(error.to_string().starts_with("action 3, \"p1  folds\": this is not an action"));
    assert_eq!((error.event(), record.to_phh()), (Some(1), Err(error)));
}

#[test]
fn a_record_is_reconstructed_without_text() {
    let stacks = [49, 78, 54].map(Into::into);
    let found =
        Record::new(Game::Holdem, setup()).reconstruct(0, Street::Preflop, &stacks).unwrap();
    assert_eq!(found.len(), 1);
    assert_eq!(found[0].events()[3..], [Event::Act(2, Action::RaiseTo(6.into()))]);
}

#[test]
fn seats_of_one_hand_are_never_one_player() {
    for (names, labels) in [
        (["", " ", ""], ["p2", "p3", "p1"]),
        (["Bob", "Al", "Bob"], ["Al", "Bob (p3)", "Bob (p1)"]),
        (["", "p1", "p1 (p2)"], ["p1 (p2) (p2)", "p1 (p2) (p3)", "p1 (p1)"]),
    ] {
        let (record, mut session) = (folded_round().with_players(names), Session::new());
        session.add(&record, &record.verify().unwrap());
        let players = session.players("chips");
        assert_eq!(players.iter().map(|&(name, _)| name).collect::<Vec<_>>(), labels);
    }
}

#[test]
#[ignore = "needs RIVERRANK_CORPUS"]
fn corpus_every_hand_round_trips() {
    let files = ["pluribus", "wsop", "online-ipn", "online-ps"];
    let all = files.map(|name| records(&read(&corpus(&format!("phh/{name}.phhs"))))).concat();
    assert!(all.len() > 2000);
    all.iter().for_each(assert_round_trips);
}

#[test]
fn a_picture_makes_room_for_its_legend_and_thins_a_long_session() {
    let draw = |name: &str, hands: usize| {
        let (record, mut session) = (folded_round().with_players([name, "", ""]), Session::new());
        let replay = record.verify().unwrap();
        (0..hands).for_each(|_| session.add(&record, &replay));
        riverrank::picture::running_results(&session).unwrap()
    };
    let width = |svg: &str| svg.split('"').nth(3).unwrap().parse::<u32>().unwrap();
    let long_name = draw(&"W".repeat(99), 1);
    assert!(long_name.contains("W…") && width(&long_name) > width(&draw("Al", 1)) + 100);
    let long_session = draw("Al", 50_000);
    assert!(long_session.contains("-50000 adjusted") && long_session.len() < 100_000);
}

//! The sites that do not write as PokerStars does. Each sample's results are worked out from its money lines.

use riverrank::history::{Reader, Record, RecordError, Replay};

use crate::support::{corpus, read, run};

const SAMPLES: [(&str, &[&str]); 7] = [
    ("wpn.txt", &["WPN USD 1.1 1.35 -3", "WPN USD 2.64 -3 0"]),
    (
        "partypoker.txt",
        &[
            "partypoker USD 2.7 -3 0",
            "partypoker tournament chips 30 -30",
            "partypoker USD -2.5 2.25",
        ],
    ),
    ("888poker.txt", &["888poker USD 51.5 -40 -15", "888poker tournament chips 10 -10"]),
    ("ipoker.xml", &["iPoker EUR 2.7 -3 0"]),
    ("ignition.txt", &["Ignition USD 37 -40 0", "Ignition USD -2 1.8"]),
    ("coinpoker.txt", &["CoinPoker USDT -1 6", "CoinPoker USDT 37 -5"]),
    ("open-hand-history.ohh", &["Open Hand History EUR -0.3 0.27"]),
];

fn sample(name: &str) -> String {
    read(&format!("data/other-sites/{name}"))
}

fn audit(text: &str) -> Vec<Result<(Record, Replay), RecordError>> {
    let settle = |record: Record| record.verify().map(|replay| (record, replay));
    Reader::split(text).map(|hand| settle(hand?.read()?)).collect()
}

fn result((record, replay): &(Record, Replay)) -> String {
    let nets: Vec<String> = replay.recorded_net.iter().map(ToString::to_string).collect();
    format!("{} {} {}", record.source.as_ref().unwrap().site, record.unit(), nets.join(" "))
}

fn results(text: &str) -> Vec<String> {
    audit(text).iter().map(|hand| hand.as_ref().map_or_else(ToString::to_string, result)).collect()
}

#[test]
fn the_samples_have_these_results_alone_and_joined() {
    for (name, expected) in SAMPLES {
        assert_eq!(results(&sample(name)), expected);
        for (record, _) in audit(&sample(name)).into_iter().flatten() {
            let source = record.source.as_ref().unwrap();
            assert!(source.time().unwrap().contains("-03-0") && source.id.len() >= 3, "{source:?}");
            assert_eq!(record.hole_cards(source.owner.unwrap()).known().len(), 2);
        }
    }
    let joined: String = SAMPLES.iter().rev().map(|it| sample(it.0)).collect();
    assert_eq!(
        results(&joined),
        SAMPLES.iter().rev().flat_map(|it| it.1.iter().copied()).collect::<Vec<_>>()
    );
}

#[test]
fn a_file_that_is_cut_anywhere_or_loses_a_line_gives_no_wrong_result() {
    for (name, expected) in SAMPLES {
        let (text, nets) = (sample(name), |it: &str| {
            Vec::from_iter(
                it.split(' ')
                    .filter(|it| it.contains(char::is_numeric) && *it != "0")
                    .map(String::from),
            )
        });
        let cut = text.char_indices().map(|(at, _)| text[..at].to_string());
        let lines: Vec<&str> = text.split_inclusive('\n').collect();
        let short = (0..lines.len()).map(|at| [&lines[..at], &lines[at + 1..]].concat().concat());
        for damaged in cut.chain(short) {
            for found in audit(&damaged).iter().flatten().map(result) {
                let sorted =
                    |text: &str| nets(text).into_iter().collect::<std::collections::BTreeSet<_>>();
                assert!(
                    expected.iter().any(|it| sorted(it) == sorted(&found)),
                    "{found} from\n{damaged}"
                );
            }
        }
    }
}

#[test]
fn money_that_does_not_add_up_is_refused() {
    for (name, from, to, cause) in [
        ("wpn.txt", "Collects: 4.10", "Collects: 4.20", "the pot after rake"),
        ("partypoker.txt", "wins $9.70", "wins $9.20", "the pot"),
        ("partypoker.txt", "balance $42.25", "balance $42.15", "the balance"),
        ("888poker.txt", "[ $30 ]", "[ $29 ]", "the pot"),
        ("ipoker.xml", "bet=\"€3\"", "bet=\"€4\"", "the player's betting"),
        ("ignition.txt", "[Jh Jd", "[Ah Ad", "but the site pays"),
        ("coinpoker.txt", "collected ₮2 ", "collected ₮3 ", "the pot after rake"),
        ("open-hand-history.ohh", "\"rake\": 0.03", "\"rake\": 0.02", "the pot after rake"),
    ] {
        let found = results(&sample(name).replace(from, to));
        assert!(found.iter().any(|it| it.contains(cause)), "{name}: {found:?}");
    }
}

#[test]
fn each_site_s_habits_change_no_result() {
    for (name, from, to) in [
        ("wpn.txt", "9:5:59", "9:5:59\0"),
        ("partypoker.txt", "\nBob calls", "\n\0Bob calls"),
        ("partypoker.txt", "Player2 raises", "Zed raises"),
        ("888poker.txt", "[ $30 ]", "[ $20 ]"),
        ("888poker.txt", "1.200,50", "1 200,50"),
        ("ipoker.xml", "\n", ""),
        ("open-hand-history.ohh", "\n", ""),
    ] {
        let text = sample(name).replace(from, to);
        let text =
            if to.starts_with("Zed") { text.replace("Player2 bets", "Zed bets") } else { text };
        assert_eq!(results(&text), results(&sample(name)), "{name} with {to:?}");
    }
}

#[test]
#[ignore = "it needs the corpus"]
fn corpus_nine_tenths_of_each_site_s_hands_are_valid() {
    for site in ["wpn", "partypoker", "888", "ipoker", "ignition", "coinpoker", "ohh"] {
        let hands = crate::support::json_lines(
            &run(&format!("replay --json {}", corpus(&format!("sites/{site}"))), "").stdout,
        );
        let count = |status: &str| hands.iter().filter(|hand| hand["status"] == status).count();
        assert!(count("ok") >= 5 && count("ok") > 9 * count("invalid"), "{site}");
    }
}

#[test]
fn a_splash_goes_to_the_winner_when_the_loser_cashes_out() {
    let text = sample("coinpoker.txt");
    let hand = &text[text.find("CoinPoker Hand #1102").unwrap()..];
    let splashed = hand
        .replace("Hero: posts small", "SPLASH dropped ₮5\nHero: posts small")
        .replace("pot ₮80", "pot ₮85");
    assert_eq!(results(&splashed), ["CoinPoker USDT 42 -5"]);
    let won = "4e5f6a7b collected ₮77 from pot\n";
    assert!(audit(&hand.replace(won, &won.repeat(2)))[0].is_err());
    assert!(audit(&hand.replace(won, &won.replace("₮77", "₮7")))[0].is_err());
}

#[test]
fn a_tie_or_a_loss_shows_whether_an_uncalled_bet_is_among_the_winnings() {
    let hand = |cards: &str, bob: &str, alice: &str| {
        results(&format!(
            "***** 888poker Hand History for Game 7 *****\n$0.50/$1 Blinds No Limit Holdem - *** 01 03 2026 09:06:07\n\
             Table Lund 6 Max (Real Money)\nSeat 1 is the button\nSeat 1: Alice ( $52 )\nSeat 2: Bob ( $50 )\n\
             Alice posts small blind [$0.50]\nBob posts big blind [$1]\nAlice raises [$51.50]\nBob calls [$49]\n\
             ** Dealing flop ** [ 2c, 7d, Qh ]\n** Dealing turn ** [ 3c ]\n** Dealing river ** [ 9s ]\n** Summary **\n\
             Bob shows [ Kh, Kc ]\nAlice shows [ {cards} ]\nBob collected [ ${bob} ]\nAlice collected [ ${alice} ]\n"
        ))
    };
    assert_eq!(hand("Ks, Kd", "48", "50"), ["888poker USD -2 -2"]);
    assert_eq!(hand("Ks, Kd", "48", "48"), ["888poker USD -2 -2"]);
    assert_eq!(hand("Js, Jd", "96", "2"), ["888poker USD 46 -50"]);
}

#[test]
fn winnings_that_fall_short_of_ignitions_summary_are_no_rake() {
    assert!(
        audit(&sample("ignition.txt").replace("Hand result $77", "Hand result $73"))[0].is_err()
    );
}

#[test]
fn money_with_a_code_and_no_sign_is_not_play_money() {
    assert_eq!(
        results(&sample("888poker.txt").replace(" $", " RON"))[0],
        "888poker RON 51.5 -40 -15"
    );
}

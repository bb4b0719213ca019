//! The text of Omaha ranges, and the hands that it names.

mod equity;
mod on_board;
mod plain;

use std::collections::BTreeSet;

use riverrank::equity::{Method, Spot};
use riverrank::range::RangeErrorKind::{self, *};
use riverrank::range::omaha::OmahaRange;
use riverrank::report::OmahaRangeReport;
use riverrank::{CardSet, Game};

use crate::support::set;

#[track_caller]
fn range(text: &str) -> OmahaRange {
    OmahaRange::parse(text, 4).unwrap()
}

#[test]
fn ranges_have_their_known_sizes() {
    for (text, hole_cards, hands) in [
        ("*", 4, 270_725),
        ("xxyy", 4, 36_504),
        ("xxyz", 4, 158_184),
        ("*!RR", 4, 183_040),
        ("RRON", 4, 82_368),
        ("AAKKds", 4, 6),
        ("AAKKss", 4, 24),
        ("AA", 4, 6_961),
        ("AA$ds", 4, 864),
        ("AA,KK", 4, 13_886),
        ("AK", 4, 17_316),
        ("JT98-8765", 4, 1_024),
        ("AA", 5, 108_336),
        ("*", 6, 20_358_520),
        // Six of the 13 ranks, each in any suit.
        ("$np", 6, 1716 * 4096),
    ] {
        assert_eq!(OmahaRange::parse(text, hole_cards).unwrap().len(), hands, "{text}");
    }
}

#[test]
fn each_short_form_means_its_long_form() {
    for (short, long) in [
        ("AA-TT", "AA,KK,QQ,JJ,TT"),
        ("TT-AA", "TT+"),
        ("AK-AJ", "AK,AQ,AJ"),
        ("QJT9+", "AKQJ,KQJT,QJT9"),
        ("7654-", "7654,6543,5432"),
        ("KxQx+", "AxKx,KxQx"),
        ("JT98ds-T987ds", "(JT98,T987):xxyy"),
        ("[A-Q][2-3]", "A2,A3,K2,K3,Q2,Q3"),
        ("[A, K][4-]", "[K+][2,3,4]"),
        ("[As-Ks]h", "Ash,Ksh"),
        ("$B$M$Z", "[A-J][T-7][6-2]"),
        ("$L$Ws", "[A,2,3,4,5,6,7,8][As,2s,3s,4s,5s]"),
        ("AA$ss", "AA:xxyz"),
        ("A$np", "A!RR"),
        ("A$op", "A:RRON"),
        ("$tp", "RROO"),
        ("AA$nt$ds", "AA!AAA:xxyy"),
        ("AA!$ds", "AA!xxyy"),
        ("AA,KK:ss!Q", "AA,((KK:ss)!Q)"),
        ("ARR", "A:(22-KK)"),
        ("sxx", "s:(cc,dd,hh)"),
        ("AA:(75)", "AA75"),
        ("AA:75@50", "AA75@50"),
        ("AA:22", "AA22"),
        ("Ahh", "Ah:hh"),
        ("AKQ+", "AKQ"),
        ("KT+", "KT,AJ"),
        ("5%-15%", "15%!5%"),
        ("100%", "random"),
        ("aa**", "AA"),
        ("A♠ 10♥, kd-2c", "AsThKd2c"),
        ("AsKs,QdJd", "(QdJd),(KsAs)"),
        (" AA ,\r\nKK@50\r\n$tp\n\nQQ : ss,\n", "AA,KK@50,$tp,QQ:ss"),
    ] {
        assert_eq!(range(short), range(long), "{short}");
    }
}

#[test]
fn a_hand_that_is_named_twice_gets_the_later_weight() {
    let weighted = range("AA@25, (KK,QQ)@50%, AAA@0");
    let weights =
        ["AsAh7c2d", "AsAhKsKh", "AsAhAdKh", "AsAh"].map(|hand| weighted.weight(set(hand)));
    assert_eq!(weights, [0.25, 0.5, 0.0, 0.0]);
    assert_eq!(weighted.total_weight(), weighted.hands().map(|(_, weight)| weight).sum::<f64>());
}

#[test]
fn known_cards_remove_their_hands() {
    let (whole, known) = (range("AA,KQ@50,xxxx"), set("AsKh7d7c2s"));
    let kept = whole.hands().filter(|(hand, _)| hand.is_disjoint(known));
    assert!(whole.without_cards(known).hands().eq(kept));

    let report = OmahaRangeReport::new(&range("AA@50"), set("AsAh"));
    assert_eq!((report.combos, report.weighted_combos), (48 * 47 / 2, 564.0));
    assert_eq!((report.possible_combos, report.share), (230_300, 564.0 / 230_300.0));
    assert_eq!(report.examples.iter().filter(|hand| set("AdAc").is_subset(**hand)).count(), 5);
    assert!(OmahaRangeReport::new(&whole, CardSet::DECK).examples.is_empty());
}

#[test]
fn bad_text_is_refused_with_its_place_and_what_to_write() {
    let deep = format!("{}A{}", "(".repeat(33), ")".repeat(33));
    let long = "AA,".repeat(40_000);
    let cases: &[(&str, RangeErrorKind, &str, &str)] = &[
        ("KK,AAxx", Ambiguous, "AAxx", "write AA for any other cards, or AAyy"),
        ("AKs,QQ", Ambiguous, "AKs", "write AxKx for suited, or KsA"),
        ("AA:75,KK", Ambiguous, ":75", "write @75 for the weight, or :(75)"),
        ("AA : 33\nKK", Ambiguous, ": 33", "@33"),
        ("AA:50", Syntax, ":50", "write @50"),
        ("AAxxds", Syntax, "AAxxds", "write AA$ds"),
        ("AKQxss", Syntax, "AKQxss", "write AKQ$ss"),
        ("AKQJr", Syntax, "AKQJr", "write AKQJ:wxyz"),
        ("[A-5]K", Ambiguous, "[A-5]K", "[A,2-5]"),
        ("AA@0.5", Ambiguous, "@0.5", "@50"),
        ("AsKsQs,AhKhQh", Ambiguous, "AsKsQs,AhKhQh", "*:(AsKsQs,AhKhQh)"),
        ("AA@150", Weight, "@150", "0 to 100"),
        ("(AA@50,KK)", Weight, "@", "outside parentheses"),
        ("120%", Weight, "120%", "0% to 100%"),
        ("AA:0.5", Syntax, "0.5", "AA@50"),
        ("AA KK", Syntax, "KK", "operator is missing"),
        ("AA:", Syntax, ":", "term is missing"),
        ("20%,!AA", Syntax, "!AA", "*!AA"),
        ("(AA", Syntax, "(AA", "never closed"),
        ("AA)", Syntax, ")", "no ("),
        ("[AK", Syntax, "[AK", "needs its ]"),
        ("AA-KQ", Syntax, "AA-KQ", "same shape"),
        ("AA$q", Syntax, "AA$q", "$ds"),
        ("AKo", Syntax, "AKo", "AxKy"),
        ("AKQJT", Hand, "AKQJT", "5 cards"),
        ("KK,AsAs", Hand, "AsAs", "As appears twice"),
        (" ", Empty, " ", "write a range"),
        (&deep, Limit, "(", "at most 32"),
        (&long, Limit, &long, "at most 100000 bytes"),
    ];
    for &(text, kind, place, advice) in cases {
        let error = OmahaRange::parse(text, 4).expect_err(text);
        assert_eq!((error.kind(), &text[error.span()]), (kind, place), "{error}");
        assert!(error.to_string().contains(advice), "{error}");
    }
    for offered in ["AKQJ:wxyz", "[5+]", "AA@0.5%", "*:(AsKsQs,AhKhQh)"] {
        assert!(!range(offered).is_empty());
    }
    let message = |text: &str, size| OmahaRange::parse(text, size).unwrap_err().to_string();
    assert!(message("15%", 5).contains("four-card"));
    assert!(message("AA", 7).contains("4, 5 or 6"));
    assert_eq!(OmahaRange::parse("AA\nKK\nAKs", 4).unwrap_err().line(), 3);
}

#[test]
fn a_row_with_two_meanings_is_refused_with_a_valid_spelling_for_each() {
    for (text, spellings) in [
        ("AAxx", &["AA", "AAyy"][..]),
        ("AKs", &["AxKx", "KsA"]),
        ("AAds", &["AA$ds", "AsAd", "AA:ds", "sAAd"]),
        ("AKss", &["AK$ss", "AsKs", "AK:ss", "sAKs"]),
        ("AKhh", &["AhKh", "AK:hh", "hAKh"]),
        ("AKdd", &["AdKd", "AK:dd", "dAKd"]),
        ("AK♣\u{FE0F}♣\u{FE0F}", &["AcKc", "AK:cc", "cAKc"]),
        ("AAhh", &["AA:hh", "hAAh"]),
        ("AKQhhh", &["AhKhQh", "AKQ:hhh"]),
        ("AT+", &["AT-AK", "AT"]),
        ("Ax10x+", &["Ax10x-AxKx", "Ax10x"]),
        ("AAT+", &["AAT-AAK", "AAT"]),
        ("AQJ+", &["AQJ-AKQ", "AQJ"]),
        ("AK[2-5]9+", &["AK[2-5]9-AK[2-5]Q", "AK[2-5]9"]),
        ("AAJJds+", &["AAJJds-AAKKds", "AAJJds"]),
    ] {
        let error = OmahaRange::parse(text, 4).expect_err(text);
        let message = error.to_string();
        let meanings = message.split_once(": write ").unwrap().1.split(", or ");
        let offered: Vec<&str> = meanings.filter_map(|it| it.split(' ').next()).collect();
        assert_eq!((error.kind(), &offered[..]), (Ambiguous, spellings), "{error}");
        assert!(offered.iter().all(|spelling| !range(spelling).is_empty()), "{error}");
    }
}

#[test]
fn any_text_is_read_or_refused_with_a_place_in_it() {
    let letters: Vec<char> = "AAK21075sdhxxyrRO*[]()$,:!@%-+. \nB♠é\u{A0}".chars().collect();
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..5000 {
        let text: String = (0..rng.usize(1..8)).map(|_| rng.choice(&letters).unwrap()).collect();
        if let Err(error) = OmahaRange::parse(&text, 4) {
            assert!(text.get(error.span()).is_some_and(|place| !place.is_empty()), "{text:?}");
        }
    }
}

#[test]
fn percentages_take_whole_classes_in_order_of_equity() {
    for percent in [1, 25, 60] {
        let hands = range(&format!("{percent}%")).len() as f64;
        // A class has at most 24 hands.
        assert!((hands - 2707.25 * f64::from(percent)).abs() <= 12.0);
    }
    let best: BTreeSet<CardSet> = range("0.002%").hands().map(|(hand, _)| hand).collect();
    assert_eq!(best, range("AATTds").hands().map(|(hand, _)| hand).collect());
    assert_eq!(range("99.9997%-100%"), range("2222"));

    let equity_at = |percent: u8| {
        let (hand, _) = range(&format!("{percent}%-{percent}.1%")).hands().next().unwrap();
        let spot = Spot::new([hand.to_string(), "random".into()]).game(Game::Omaha);
        spot.method(Method::Samples(100_000)).calculate().unwrap().players[0].equity
    };
    let equities = [0, 2, 10, 25, 50, 75, 90, 99].map(equity_at);
    assert!(equities.is_sorted_by(|better, worse| better - worse > 0.015), "{equities:?}");
}

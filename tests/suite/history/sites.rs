//! A small hand for each trap in the poker sites' formats.

use riverrank::history::{Reader, Record, RecordError, RecordErrorKind, Replay};

use crate::support::read;

const STARS: &str = "PokerStars Hand #7:  Hold'em No Limit ($1/$2 USD) - 2026/01/02 3:04:05 ET";
const STARS_TOURNAMENT: &str = "PokerStars Hand #7: Tournament #8, $1+$1 USD Hold'em No Limit - Level I (10/20) - 2026/01/02 3:04:05 ET";
const GG: &str = "Poker Hand #HD7: Hold'em No Limit ($1/$2) - 2026/01/02 03:04:05";
const WINAMAX: &str =
    "Winamax Poker - CashGame - HandId: #1-2-7 - Holdem no limit (1€/2€) - 2026/01/02 03:04:05 UTC";

const THREE: &str = "A ($100 in chips); B ($100 in chips); C ($100 in chips)";
const BLINDS: &str = "A: posts small blind $1; B: posts big blind $2";
const DRY_BOARD: &str =
    "*** FLOP *** [2c 7d 9h]; *** TURN *** [2c 7d 9h] [Js]; *** RIVER *** [2c 7d 9h Js] [3c]";

/// Semicolons part the seats and the lines. The last seat has the button.
fn text(header: &str, seats: &str, play: &str, total: &str) -> String {
    let button = seats.split("; ").count();
    let seats = seats.split("; ").zip(1..).map(|(seat, number)| format!("Seat {number}: {seat}\n"));
    let (seats, play) = (seats.collect::<String>(), play.replace("; ", "\n"));
    let total = total.replace("; ", "\n");
    format!(
        "{header}\nTable 'T' 9-max Seat #{button} is the button\n{seats}{play}\n*** SUMMARY ***\nTotal pot {total}\nBoard []\n"
    )
}

fn audit(text: &str) -> Result<(Record, Replay), RecordError> {
    let [hand] = &Reader::split(text).collect::<Result<Vec<_>, _>>()?[..] else { panic!("{text}") };
    let record = hand.read()?;
    record.verify().map(|replay| (record, replay))
}

fn joined(amounts: &[impl ToString]) -> String {
    amounts.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
}

/// What each seat really won.
#[track_caller]
fn nets(header: &str, seats: &str, play: &str, total: &str) -> String {
    let hand = audit(&text(header, seats, play, total));
    joined(&hand.unwrap_or_else(|error| panic!("{error}")).1.recorded_net)
}

/// A's aces beat B's kings, all in for 100.
fn all_in(ending: &str) -> String {
    let play = "C: folds; A: raises $98 to $100 and is all-in; B: calls $98 and is all-in";
    format!("{BLINDS}; {play}; {DRY_BOARD}; A: shows [Ah As]; B: shows [Kh Ks]; {ending}")
}

#[test]
fn the_samples_have_these_results() {
    for (file, expected) in [
        ("pokerstars.txt", &["2.7 -3 0", "-0.5 39 -40", "-0.5 -1 1.5"][..]),
        ("ggpoker.txt", &["27 -20 0", "0.5 -0.5"]),
        ("winamax.txt", &["-30 28 0"]),
        ("pokernow.csv", &["40 -10 -30", "-5 20 -15 0"]),
    ] {
        let text = read(&format!("data/sites/{file}"));
        let hands =
            Reader::split(&text).map(|hand| hand.unwrap().read().unwrap().verify().unwrap());
        assert_eq!(hands.map(|hand| joined(&hand.recorded_net)).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn the_longest_name_is_matched_first() {
    let names = ["Al", "Al: folds", "[x] (3 in chips)/"];
    let seats = names.map(|name| format!("{name} ($100 in chips)")).join("; ");
    let play = "Al: posts small blind $1; Al: folds: posts big blind $2; [x] (3 in chips)/ said, \"Al: bets $5\"; \
        [x] (3 in chips)/: folds; Al: folds; Uncalled bet ($1) returned to Al: folds; Al: folds collected $2 from pot";
    let (record, replay) = audit(&text(STARS, &seats, play, "$2 | Rake $0")).unwrap();
    assert_eq!(record.players, names);
    assert_eq!(joined(&replay.recorded_net), "-1 1 0");
}

#[test]
fn a_club_or_a_player_may_be_named_like_something_else() {
    let header = STARS.replace("Hand #7: ", "Home Game Hand #7: {Studs Club}");
    let hand = text(&header, THREE, &all_in("A collected $200 from pot"), "$200 | Rake $0");
    let renamed = hand.replace("\nA", "\nTable o'A").replace(": A (", ": Table o'A (");
    assert_eq!(audit(&renamed).unwrap().0.players[0], "Table o'A");
}

#[test]
fn dead_blinds_go_to_the_pot_and_live_ones_count_toward_a_call() {
    let ending = "A: folds; B: folds; Uncalled bet ($8) returned to C";
    for (header, posts, pot) in [
        (STARS, "C: posts small & big blinds $3", 6),
        (STARS, "C: posts small blind $1", 6),
        (STARS, "C: posts big blind $2", 5),
        (GG, "C: posts missed blind $1; C: posts big blind $2", 6),
    ] {
        let play = format!(
            "{BLINDS}; {posts}; C: raises $8 to $10; {ending}; C collected ${pot} from pot"
        );
        assert_eq!(nets(header, THREE, &play, &format!("${pot} | Rake $0")), "-1 -2 3", "{posts}");
    }
    let play = "A posts small blind 1€; B posts big blind 2€; C posts small blind 1€ out of position; \
        D denies big blind; C raises 8€ to 10€; A folds; B folds; C collected 14€ from pot";
    assert_eq!(nets(WINAMAX, "A (9€); B (9€); D (9€); C (50€)", play, "14€ | No rake"), "-1 -2 3");
}

#[test]
fn a_straddle_is_a_total_and_may_be_repeated() {
    let play = format!(
        "{BLINDS}; C: straddle $4; C: straddle $8; A: folds; B: calls $6; C: checks; *** FLOP *** [2c 7d 9h]; \
        B: bets $2; C: folds; Uncalled bet ($2) returned to B; B collected $17 from pot"
    );
    assert_eq!(nets(GG, THREE, &play, "$17 | Rake $0"), "-1 9 -8");
}

#[test]
fn a_big_blind_who_is_all_in_from_the_ante_is_still_called_in_full() {
    let seats = "A (500 in chips, $1 bounty); B (3 in chips, $1 bounty) is sitting out; C (500 in chips, $1 bounty)";
    let play = "A: posts the ante 5; B: posts the ante 3 and is all-in; C: posts the ante 5; A: posts small blind 10; \
        C: calls 20; A: calls 10; B: folds; *** FLOP *** [2c 7d 9h]; A: bets 20; C: folds; Uncalled bet (20) returned to A; \
        A collected 53 from pot; A wins the $1 bounty for eliminating B; B finished the tournament in 3rd place";
    let (record, replay) = audit(&text(STARS_TOURNAMENT, seats, play, "53 | Rake 0")).unwrap();
    assert_eq!(
        (record.unit(), joined(&replay.recorded_net).as_str()),
        ("tournament chips", "28 -3 -25")
    );
}

#[test]
fn ggpokers_tournament_blinds_are_those_posted() {
    let header = "Poker Hand #TM7: Tournament #8, Omaha Special $5 Hold'em No Limit - Level3(1,000/2,000(200)) - 2026/01/02 03:04:05";
    let play = "A: posts small blind 800; B: posts big blind 1,600; C: raises 1,600 to 3,200; A: folds; B: folds; \
        Uncalled bet (1,600) returned to C; C collected 4,000 from pot";
    let (record, _) =
        audit(&text(header, &THREE.replace("$100", "9,000"), play, "4,000 | Rake 0")).unwrap();
    assert_eq!(record.stakes(), "no-limit holdem 800/1600");
}

#[test]
fn side_pots_are_collected_on_separate_lines_and_mucked_cards_are_in_the_summary() {
    let seats = "A ($10 in chips); B ($50 in chips); C ($100 in chips)";
    let play = format!(
        "{BLINDS}; C: raises $48 to $50; A: calls $9 and is all-in; B: calls $48 and is all-in; {DRY_BOARD}; \
        B: shows [Kh Ks]; C: mucks hand; B collected $78 from side pot; A: shows [Ah As]; A collected $29 from main pot"
    );
    let total = "$110 Main pot $29. Side pot $78. | Rake $3; Seat 3: C (button) mucked [Qh Qs]";
    let (record, replay) = audit(&text(STARS, seats, &play, total)).unwrap();
    assert_eq!(
        (joined(&replay.net), joined(&replay.recorded_net)),
        ("20 30 -50".into(), "19 28 -50".into())
    );
    assert_eq!(record.hole_cards(2).to_string(), "QhQs");
}

#[test]
fn a_cash_out_replaces_the_pot_on_pokerstars_and_adds_to_it_on_ggpoker() {
    let total = "$200 | Rake $3";
    let play = all_in("A cashed out the hand for $158 | Cash Out Fee $1.60");
    assert_eq!(nets(STARS, THREE, &play, total), "58 -100 0");
    let play =
        all_in("A: Pays Cashout Risk ($40); B: Receives Cashout ($35); A collected $197 from pot");
    assert_eq!(nets(GG, THREE, &play, total), "57 -65 0");
}

#[test]
fn ggpokers_tax_may_or_may_not_come_from_the_pot() {
    for (collected, expected) in [(170, "70 -100 0"), (175, "75 -100 0")] {
        let play = all_in(&format!("A collected ${collected} from pot"));
        assert_eq!(nets(GG, THREE, &play, "$200 | Rake $10 | Jackpot $15 | Tax $5"), expected);
    }
}

#[test]
fn a_hand_may_be_run_two_or_three_times() {
    let start = format!("{BLINDS}; C: folds; A: calls $1; B: checks");
    let shove = "A: bets $58; B: calls $58; A: shows [Ah As]; B: shows [Kh Ks]";
    let seats = THREE.replace("100", "60");
    let run = |name: &str, turn, river| {
        format!(
            "*** {name} TURN *** [2c 7d 9h] [{turn}]; *** {name} RIVER *** [2c 7d 9h {turn}] [{river}]"
        )
    };
    let (first, second, third) =
        (run("FIRST", "Js", "3c"), run("SECOND", "Kd", "4c"), run("THIRD", "5s", "5c"));
    let play = format!(
        "{start}; *** FLOP *** [2c 7d 9h]; {shove}; {first}; {second}; A collected $59 from pot; B collected $59 from pot"
    );
    assert_eq!(nets(STARS, &seats, &play, "$120 | Rake $2"), "-1 -1 0");
    let play = format!(
        "{start}; *** FIRST FLOP *** [2c 7d 9h]; {shove}; {first}; {second}; {third}; \
        A collected $40 from pot; B collected $40 from pot; A collected $40 from pot"
    );
    let (record, replay) = audit(&text(GG, &seats, &play, "$120 | Rake $0")).unwrap();
    assert_eq!(joined(&replay.recorded_net), "20 -20 0");
    assert_eq!(joined(&record.other_boards()), "2c7d9hKd4c 2c7d9h5s5c");
    assert!(record.to_phh().unwrap_err().to_string().contains("run more than once"));
}

#[test]
fn each_game_is_won_by_its_own_rules() {
    let blinds = "B: posts small blind $1; A: posts big blind $2; B: calls $1 and is all-in";
    for (header, game, shows, won) in [
        (
            GG,
            "PLO-5",
            "A: shows [Ac Kc Qc 4d 4h]; B: shows [Ad Ah 5s 6s Ks]",
            "A collected $4 from pot",
        ),
        (
            STARS,
            "6 Card Omaha Pot Limit",
            "A: shows [Ac Kd Qd Td 4d 4h]; B: shows [Ad Ah 5s 6s Ks Qs]",
            "B collected $4 from pot",
        ),
        (
            STARS,
            "Omaha Hi/Lo Pot Limit",
            "A: shows [Ad 4d Kh Qh]; B: shows [9d 9s Ks Qs]",
            "A collected $2 from pot; B collected $2 from pot",
        ),
    ] {
        let board = DRY_BOARD.replace("Js", "Jc");
        let hand = text(
            &header.replace("Hold'em No Limit", game),
            "A ($2 in chips); B ($2 in chips)",
            &format!("{blinds}; {board}; {shows}; {won}"),
            "$4 | Rake $0",
        );
        audit(&hand).unwrap_or_else(|error| panic!("{game}: {error}"));
    }
    // A flush beats a full house. There are antes, and only the button has a blind.
    let play = "A: posts the ante $1; B: posts the ante $1; C: posts the ante $1; C: posts button blind $1; \
        A: raises $98 to $99 and is all-in; B: folds; C: calls $98 and is all-in; *** FLOP *** [6c 6d 9c]; \
        *** TURN *** [6c 6d 9c] [Jc]; *** RIVER *** [6c 6d 9c Jc] [Kh]; A: shows [Ac 7c]; C: shows [Ks Kd]; A collected $201 from pot";
    let header = GG.replace("Hold'em No Limit ($1/$2)", "ShortDeck No Limit ($1)");
    assert_eq!(nets(&header, THREE, play, "$201 | Rake $0"), "101 -1 -100");
}

#[test]
fn a_capped_table_ends_the_betting_at_the_cap() {
    let header = STARS.replace("($1/$2 USD)", "($1/$2 - $40 Cap -  USD)");
    let play = format!(
        "{BLINDS}; C: folds; A: raises $38 to $40 and has reached the cap; B: calls $38 and has reached the cap; \
        {DRY_BOARD}; A: shows [Ah As]; B: shows [Kh Ks]; A collected $80 from pot"
    );
    assert_eq!(nets(&header, THREE, &play, "$80 | Rake $0"), "40 -40 0");
}

#[test]
fn old_files_have_no_uncalled_bet_or_round_the_total() {
    let header = "PokerStars Game #7:  Hold'em No Limit ($1/$2) - 2007/01/02 - 03:04:05 (ET)";
    let play =
        format!("{BLINDS}; C: raises $4 to $6; A: folds [Ks]; B: folds; C collected $5 from pot");
    let (record, replay) = audit(&text(header, THREE, &play, "$5 | Rake $0")).unwrap();
    assert_eq!(joined(&replay.recorded_net), "-1 -2 3");
    assert_eq!(record.hole_cards(0).to_string(), "Ks??");
    assert_eq!(record.source.unwrap().time().unwrap(), "2007-01-02T03:04:05");

    let play = "A posts small blind 1€; B posts big blind 2€; C raises 17,672€ to 17,674€; A folds; B folds; C collected 17,677€ from pot";
    assert_eq!(nets(WINAMAX, "A (9€); B (9€); C (20000€)", play, "17.68k | No rake"), "-1 -2 3");
}

#[test]
fn a_hand_that_fails_the_audit_names_its_id_its_line_and_the_cause() {
    let good = text(STARS, THREE, &all_in("A collected $197 from pot"), "$200 | Rake $3");
    audit(&good).unwrap();
    for (from, to, line, cause) in [
        ("C: folds", "B: folds", Some(8), "out of turn: C is to act"),
        ("calls $98", "calls $97", Some(10), "the call is 98 by our count, but 97"),
        ("calls $98", "calls $9,8", Some(10), "could move chips"),
        ("C: folds", "C: folds\nC tips the dealer $5", Some(9), "could move chips"),
        ("C: folds", "D: calls $2", Some(8), "has no seat"),
        ("[Kh Ks]", "[9c 9d]", None, "A wins 0 before rake by our count, but the site pays 197"),
        ("B: shows [Kh Ks]", "B: mucks hand\nDealt to B [9c 9d]", None, "A wins 0 before rake"),
        (
            "C: folds",
            "C: folds\nB: Receives Cashout ($201)",
            None,
            "the most for a cash-out is 200",
        ),
        ("Board []", "Board [2c 7d 9h Js 4c]", Some(19), "the board that was dealt is 2c7d9hJs3c"),
        ("[Kh Ks]", "[Ah Ks]", Some(15), "Ah appears twice"),
        ("pot $200", "pot $201", Some(18), "the pot is 200 by our count, but 201"),
        ("Rake $3", "Rake $2", Some(18), "the pot after rake"),
        ("[2c 7d 9h] [Js]", "[2c 7d 8h] [Js]", Some(12), "the board so far is 2c7d9h"),
        ("2026/01/02", "2026/13/02", Some(1), "no valid time"),
        ("Hold'em", "Swap Hold'em", Some(1), "not a game that riverrank plays"),
    ] {
        let error = audit(&good.replacen(from, to, 1)).unwrap_err();
        assert!(error.to_string().contains(cause) && !error.is_skipped(), "{error}");
        assert_eq!((error.id(), error.line()), (Some("7"), line), "{error}");
    }
}

#[test]
fn stud_cancelled_and_cut_off_hands_are_skipped() {
    let good = text(STARS, THREE, &all_in("A collected $197 from pot"), "$200 | Rake $3");
    for (text, reason) in [
        (good.replace("Hold'em No Limit", "7 Card Stud Limit"), "stud or draw"),
        (good.replace("C: folds", "Hand cancelled"), "cancelled"),
        (good[..good.find("$3").unwrap()].into(), "cut off"),
    ] {
        let error = audit(&text).unwrap_err();
        assert!(error.is_skipped() && error.to_string().contains(reason), "{error}");
    }
}

#[test]
fn other_sites_are_refused_by_name() {
    for (first_line, site) in [
        ("Full Tilt Poker Game #1: Table One", "Full Tilt"),
        ("***** History for hand R5-1-2 *****", "OnGame"),
        ("***** Hand History for Game 1 ***** (PokerStars)", "tracker"),
    ] {
        let error = audit(&format!("{first_line}\nSeat 1: A (5)\n")).unwrap_err();
        assert!(
            matches!(error.kind(), RecordErrorKind::UnsupportedSite(name) if name.contains(site))
        );
    }
}

#[test]
fn pokernows_owner_is_whoever_shows_your_hand() {
    let owners = |text: &str| -> Vec<_> {
        Reader::split(text)
            .map(|hand| hand.unwrap().read().unwrap().source.unwrap().owner)
            .collect()
    };
    let text = read("data/sites/pokernow.csv");
    assert_eq!(owners(&text), [Some(0), Some(3)]);
    let unshown: Vec<&str> = text.lines().filter(|line| !line.contains("shows")).collect();
    assert_eq!(owners(&unshown.join("\n")), [None, None]);
}

#[test]
fn on_pokernow_a_short_raise_is_legal_if_it_covers_every_opponent() {
    let hand = |stack: u32| {
        let entries = format!(
            "-- starting hand #1  (No Limit Texas Hold'em) (dealer: 'B') --; Player stacks: #1 'A' (500) | #2 'B' ({stack}); \
            'B' posts a small blind of 5; 'A' posts a big blind of 10; 'B' raises to 50; 'A' raises to 60 and go all in; \
            'B' folds; Uncalled bet of 10 returned to 'A'; 'A' collected 100 from pot; -- ending hand #1 --"
        );
        let quoted = entries.replace("'A'", "\"\"A\"\"").replace("'B'", "\"\"B\"\"");
        let rows: String = quoted.rsplit("; ").map(|entry| format!("\"{entry}\",,\n")).collect();
        audit(&format!("entry,at,order\n{rows}"))
    };
    assert_eq!(joined(&hand(60).unwrap().1.recorded_net), "50 -50");
    assert!(hand(61).unwrap_err().to_string().contains("must be full"));
}

#[test]
fn a_file_cut_anywhere_and_joined_to_another_loses_no_whole_hand() {
    let valid = |text: &str| -> Vec<String> {
        let hands = Reader::split(text).filter_map(|hand| hand.ok()?.read().ok());
        hands.filter_map(|record| Some(joined(&record.verify().ok()?.recorded_net))).collect()
    };
    let files = ["pokerstars.txt", "ggpoker.txt", "winamax.txt", "pokernow.csv"];
    let files = files.map(|name| read(&format!("data/sites/{name}")));
    for (at, text) in files.iter().enumerate() {
        let next = &files[(at + 1) % files.len()];
        let (whole, after) = (valid(text), valid(next));
        let mut most = 0;
        for end in (0..=text.len()).filter(|&end| text.is_char_boundary(end)) {
            let found = valid(&format!("{}{next}", &text[..end]));
            let kept = found.strip_suffix(&after[..]).unwrap_or_else(|| panic!("{}", &text[..end]));
            assert!(kept.iter().all(|hand| whole.contains(hand)));
            assert!(kept.len() >= most, "{}", &text[..end]);
            most = kept.len();
        }
        assert_eq!(most, whole.len());
    }
}

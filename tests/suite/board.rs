//! Made classes and draws, in the library and in `range` and `eval`.

mod plain;

use std::collections::HashSet;

use riverrank::isomorphism::flops;
use riverrank::range::Range;
use riverrank::range::board::{Board, ClassFilter, Draw, MadeClass};
use riverrank::{Card, CardError, CardSet, Game, HandError};
use serde_json::json;

use crate::support::{draw, for_each_subset, list, run, run_args, set};

const GAMES: [Game; 3] = [Game::Holdem, Game::ShortDeck, Game::ShortDeckTrips];

const OMAHA_DRAWS: usize = 3;

/// Boards that make a hand alone, or nearly do, which random ones seldom are.
const RARE_BOARDS: &[&str] = &[
    "9s9h9d9c",
    "9s9h9d9cKs",
    "9s9h9d9cAs",
    "9s9h9dKcKs",
    "9s9h9dTc",
    "9s9h9dTcJs",
    "9s9hTdTc",
    "9s9hTdTcAs",
    "9s8s7s6s",
    "Ts9s8s7s6s",
    "As9s8s7s6s",
    "AsKsQsJsTs",
    "AsQsTs8s7s",
    "Ts9h8d7c6s",
    "AsKhQdJc",
];

fn names(board: &Board, hole: CardSet) -> (&'static str, Vec<&'static str>) {
    let hit = board.classify(hole).unwrap();
    (hit.made.name(), hit.draws.iter().map(Draw::name).collect())
}

#[track_caller]
fn assert_classes(game: Game, cases: &[(&str, &str, &str)]) {
    for &(hole, board, expected) in cases {
        let (made, draws) = names(&Board::new(game, set(board)).unwrap(), set(hole));
        assert_eq!([vec![made], draws].concat().join(", "), expected, "{hole} on {board}");
    }
}

/// Compares every hand on a board with the reference, and returns the names that came up.
fn compare_with_reference(game: Game, cards: CardSet) -> HashSet<&'static str> {
    let (board, rules) = (Board::new(game, cards).unwrap(), plain::Rules::of(game));
    let board_cards: Vec<Card> = cards.iter().collect();
    let live: Vec<Card> = (game.deck() - cards).iter().collect();
    let mut seen = HashSet::new();
    for_each_subset(&live, 2, &mut |hole| {
        let (made, draws) = rules.classify(hole, &board_cards);
        seen.extend(draws.iter().copied().chain([made]));
        let ours = names(&board, hole.iter().copied().collect());
        assert_eq!(ours, (made, draws), "{hole:?} on {cards} in {game}");
    });
    seen
}

fn random_range(rng: &mut fastrand::Rng, game: Game) -> Range {
    let all = Range::parse("random", game).unwrap().range;
    let weighted = all.combos().map(|(combo, _)| (combo, [0.0, 1.0, rng.f64()][rng.usize(..3)]));
    Range::from_combos(weighted).unwrap()
}

#[test]
fn every_hand_on_every_flop_agrees_with_the_reference() {
    for flop in flops() {
        for game in GAMES.into_iter().filter(|game| flop.cards.is_subset(game.deck())) {
            compare_with_reference(game, flop.cards);
        }
    }
}

#[test]
fn turns_and_rivers_agree_with_the_reference() {
    let mut rng = fastrand::Rng::with_seed(1);
    for game in GAMES {
        let sizes = [4; 100].into_iter().chain([5; 30]).chain([3; 5]);
        let random = sizes.map(|size| draw(&mut rng, &mut game.deck(), size));
        let boards = random.chain(RARE_BOARDS.iter().map(|board| set(board)));
        let seen: HashSet<_> =
            boards.flat_map(|board| compare_with_reference(game, board)).collect();
        assert_eq!(
            seen.len(),
            MadeClass::ALL.len() + Draw::ALL.len() - OMAHA_DRAWS,
            "{game}: {seen:?}"
        );
    }
}

#[test]
fn the_made_classes_partition_a_range_on_every_flop() {
    let mut rng = fastrand::Rng::with_seed(2);
    for flop in flops() {
        let games = GAMES.into_iter().filter(|game| flop.cards.is_subset(game.deck()));
        for game in games {
            let range = random_range(&mut rng, game);
            let dead_count = rng.usize(..3);
            let dead = draw(&mut rng, &mut (game.deck() - flop.cards), dead_count);
            let made =
                Board::new(game, flop.cards).unwrap().breakdown(&range, dead).unwrap().made();
            let mut grouped: Vec<_> = made.iter().flat_map(|group| group.range.combos()).collect();
            grouped.sort_by_cached_key(|&(combo, _)| combo.bits());
            let live = range.combos().filter(|(combo, _)| combo.is_disjoint(flop.cards | dead));
            assert!(live.eq(grouped), "{} in {game}", flop.cards);
            assert!((made.iter().map(|group| group.share).sum::<f64>() - 1.0).abs() < 1e-12);
        }
    }
}

#[test]
fn a_hand_that_the_board_gives_is_not_the_players() {
    assert_classes(
        Game::Holdem,
        &[
            ("AsKd", "9s9h9d9c", "ace high, overcards"),
            ("AsKd", "9s9h9d9c2s", "ace high"),
            ("3s2d", "Ts9h8d7c6s", "nothing"),
            ("Js2d", "Ts9h8d7c6s", "straight"),
            ("3s2d", "AsQsTs8s4s", "nothing"),
            ("5s2d", "AsQsTs8s4s", "flush"),
            ("AsAd", "9s9h9dKcKs", "full house"),
            ("8s8d", "9s9h9dKcKs", "weak pair"),
            ("Ah7c", "KsKd7h", "second pair"),
            ("9h9c", "KsKd7h", "underpair"),
        ],
    );
}

#[test]
fn a_draw_needs_a_hole_card_and_a_hand_that_it_would_improve() {
    assert_classes(
        Game::Holdem,
        &[
            ("Qh3c", "AhKh7h", "nothing, flush draw, nut flush draw"),
            ("3c3d", "AhKh7h2h", "weak pair"),
            ("9c7d", "Jh8s5d", "nothing, open-ended"),
            ("Ac2d", "3h4sKd", "ace high, gutshot"),
            ("AcKd", "QhJs2d", "ace high, gutshot, overcards"),
            ("4c2d", "9h8s7d6c", "nothing"),
            ("Jc2d", "9h8s7d6c", "nothing, gutshot"),
            ("9h8h", "7h6h2h", "flush"),
            ("9h8h", "7h6h5c", "straight, flush draw"),
            ("9h8h", "7h6hKc", "nothing, flush draw, open-ended, combo draw"),
            ("AhKh", "7h6c2d", "ace high, overcards, backdoor flush draw"),
        ],
    );
}

#[test]
fn short_deck_has_its_own_straights_and_its_own_order() {
    assert_classes(
        Game::ShortDeck,
        &[
            ("9c8d", "7h6sKd", "nothing, open-ended"),
            ("Ac6d", "9h8s7d", "straight"),
            ("Tc9d", "9h9s8d7c", "trips, open-ended"),
        ],
    );
    assert_classes(Game::ShortDeckTrips, &[("Tc9d", "9h9s8d7c", "trips")]);

    let keep = |game, text: &str| {
        let range = Range::parse("AhKh,9s9d,Td6d,As8d", game).unwrap().range;
        let breakdown = Board::new(game, set("9h8h7h8c")).unwrap().breakdown(&range, set(""));
        breakdown.unwrap().keep(&text.parse().unwrap()).len()
    };
    assert_eq!(GAMES.map(|game| keep(game, "flush+")), [2, 1, 1]);
    assert_eq!(GAMES.map(|game| keep(game, "full house+")), [1, 2, 2]);
    assert_eq!(GAMES.map(|game| keep(game, "straight+")), [3, 3, 4]);
}

#[test]
fn what_is_kept_has_a_named_class_and_reads_back() {
    let mut rng = fastrand::Rng::with_seed(3);
    let filter: ClassFilter = " Top-Pair+ ,open ended,FLUSH_DRAW, acehigh,".parse().unwrap();
    for game in GAMES.into_iter().cycle().take(30) {
        let size = rng.usize(3..=5);
        let (range, cards) = (random_range(&mut rng, game), draw(&mut rng, &mut game.deck(), size));
        let board = Board::new(game, cards).unwrap();
        let kept = board.breakdown(&range, CardSet::EMPTY).unwrap().keep(&filter);
        let passes = |&(combo, _): &(CardSet, f64)| {
            let (made, draws) = names(&board, combo);
            !["underpair", "second pair", "weak pair", "nothing"].contains(&made)
                || draws.iter().any(|draw| ["open-ended", "flush draw"].contains(draw))
        };
        let live = range.combos().filter(|(combo, _)| combo.is_disjoint(cards));
        assert!(live.filter(passes).eq(kept.combos()), "{cards} in {game}");
        assert_eq!(Range::parse(&kept.to_string(), game).unwrap().range, kept);
    }
}

#[test]
fn bad_boards_and_hands_are_typed_errors() {
    let card = |text| list(text)[0];
    let new = |game, cards| Board::new(game, set(cards));
    assert_eq!(new(Game::Stud, "Ks7h2d").unwrap_err().field(), Some("game"));
    assert_eq!(
        new(Game::Holdem, "Ks7h").unwrap_err().to_string(),
        HandError::BoardSize(2).to_string()
    );
    assert_eq!(
        new(Game::ShortDeck, "Ks7h2d").unwrap_err().to_string(),
        HandError::NotInDeck(card("2d")).to_string()
    );

    let board = new(Game::ShortDeck, "Ks7h6d").unwrap();
    let repeated = riverrank::Error::from(CardError::Repeated(card("Ks")));
    assert_eq!(board.classify(set("AsKs")), Err(repeated.clone()));
    assert_eq!(board.classify(set("As2s")), Err(HandError::NotInDeck(card("2s")).into()));
    assert_eq!(
        board.classify(set("As")),
        Err(HandError::HoleCards { found: 1, omaha: false }.into())
    );
    assert_eq!(board.breakdown(&Range::default(), set("Ks")), Err(repeated.on("dead")));
    assert!(board.breakdown(&"55+".parse().unwrap(), set("")).is_err());
    assert!(board.breakdown(&Range::default(), set("")).unwrap().made().is_empty());
}

#[test]
fn a_dry_flop_has_the_known_counts() {
    let report = &run("range random --board Ks7h2d --json", "").json()[0];
    assert_eq!(report["combos"], 1176);
    let classes = ["set", "two pair", "overpair", "top pair", "underpair", "second pair"];
    let counts = classes.map(|class| report["made"][class]["combos"].as_u64().unwrap());
    assert_eq!(counts, [9, 27, 6, 120, 30, 120]);
}

#[test]
fn shares_are_by_weight_among_the_live_combinations() {
    let report = &run("range AA:0.5,KK,AQs --board Kh7h2c --dead Ks --json", "").json()[0];
    assert_eq!((&report["combos"], &report["weighted_combos"]), (&json!(11), &json!(8.0)));
    let overpair = json!({"combos": 6, "weighted_combos": 3.0, "share": 0.375, "range": "AA:0.5"});
    assert_eq!(report["made"]["overpair"], overpair);
    assert_eq!(report["draws"]["nut flush draw"]["range"], "AhQh");
    assert_eq!(run("range AA --board Kh7h2c3c4c --json", "").json()[0]["draws"], json!({}));
    assert_eq!(run("range AA --dead As --json", "").json()[0]["combos"], 3);
    assert!(run("range random --game 6+ --dead As", "").ok().ends_with("595 (100.00% of all)\n"));
}

#[test]
fn what_keep_prints_is_the_next_streets_range() {
    let keep = "range 15%,76s:0.5 --board Kh7h2c --keep top_pair+,flush_draw";
    let (text, report) = (run(keep, "").ok(), &run(&format!("{keep} --json"), "").json()[0]);
    assert_eq!(report["range"], text.trim_end());
    assert_eq!(&run("range @- --board Kh7h2c --json", text.clone()).json()[0], report);
    let turn = &run_args(["range", text.trim_end(), "--board", "Kh7h2c9h", "--json"], "").json()[0];
    assert_eq!(turn["made"]["flush"]["combos"], 7);
}

#[test]
fn an_omaha_range_has_its_hand_size_and_loses_the_known_cards() {
    let count = |flags| run(&format!("range AA --json {flags}"), "").json()[0]["combos"].clone();
    assert_eq!(count("--game omaha"), 6961);
    assert_eq!(count("--game omaha-hi-lo --hole-cards 5"), 108_336);
    // The two aces that are left, with two of the other 46 live cards.
    assert_eq!(count("--game omaha --board As7h2d --dead Ah"), 46 * 45 / 2);
}

#[test]
fn range_refuses_what_it_cannot_do() {
    for (arguments, message) in [
        ("AA --board Ks7h2d --keep top_pear", "\"top pear\" is not a class"),
        ("AA --board Ks7h2d --keep top_pair-", "straight flush, four of a kind"),
        ("AA --board Ks7h2d --keep +", "overcards, backdoor flush draw"),
        ("AA --board Ks7h2d --keep gutshot+", "draws have no order"),
        ("AA --board Ks7h2d --keep ,", "no class is named"),
        ("AA --board Ks7h2d --keep set", "--keep leaves nothing"),
        ("AA --keep set", "--board"),
        ("AA --board Ks7h", "3, 4 or 5 cards, not 2"),
        ("AA --board Ks7h2d --dead 2d", "2d appears twice"),
        ("AA --dead 2d --game short-deck", "2d is not in a short deck"),
        ("AA --board AsAh2d --dead Ad", "on the board or dead"),
        ("AA --board Ks7h2d --keep flush --game omaha", "--keep leaves nothing"),
        ("AA --board Ks7h --game omaha", "3, 4 or 5 cards, not 2"),
        ("AA --hole-cards 5", "choose omaha with --game"),
        ("AA --hole-cards 7 --game omaha", "from 4 to 6"),
    ] {
        run(&format!("range {arguments}"), "").fails(2, message);
    }
}

#[test]
fn eval_names_the_class_of_two_cards_on_a_flop_or_a_turn() {
    let hands = run("eval AhQh 7s7d --board Kh7h2c --json", "").json();
    assert_eq!([&hands[0]["made"], &hands[1]["made"]], ["ace high", "set"]);
    assert_eq!(hands[0]["draws"], json!(["flush draw", "nut flush draw"]));
    assert_eq!(hands[1]["draws"], json!([]));
    assert!(run("eval Ac6d --board 9h8sKdKc --game 6+", "").ok().ends_with("ace high, gutshot\n"));
    for arguments in ["AhQh --board Kh7h2c3c4c", "AhQhJh --board Kh7h2c", "AhQhKh7h2c"] {
        assert_eq!(run(&format!("eval {arguments} --json"), "").json()[0].get("made"), None);
    }
    let csv = run("eval --file - --board Kh7h2c", "AhQh\n").ok();
    assert!(csv.starts_with("cards,strength,cactus_kev,category,best,description\n"));
    assert_eq!(run("eval --file - --board Kh7h2c --json", "AhQh\n").json()[0]["made"], "ace high");
}

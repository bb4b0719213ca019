//! PokerNow's players, bomb pots, double boards and side payments.

use serde_json::json;

use super::{fault, outcomes, replay_files, totals};
use crate::support::{for_each_subset, run, set, strength};

/// A log of these entries, oldest first, in which `'A'` is a player. Semicolons separate them.
fn log(entries: &str) -> String {
    let entries = ["A", "B", "C"].iter().fold(entries.to_owned(), |text, name| {
        text.replace(&format!("'{name}'"), &format!("\"\"{name} @ {name}1\"\""))
    });
    let rows: String = entries.rsplit("; ").map(|entry| format!("\"{entry}\",,\n")).collect();
    format!("entry,at,order\n{rows}")
}

fn hand(number: u32, stacks: [u32; 2], play: &str) -> String {
    format!(
        "-- starting hand #{number} No Limit Texas Hold'em (dealer: 'B') --; \
         Player stacks: #1 'A' ({}) | #2 'B' ({}); {play}; -- ending hand #{number} --",
        stacks[0], stacks[1]
    )
}

#[test]
fn a_player_is_known_by_id_whatever_their_name() {
    let text = fault("sites/pokernow-rename.csv");
    let login = "\"The player \"\"Ana B @ n3w\"\" changed the ID from q7Lm2VxA0c to n3w because authenticated login.\",,\n";
    let new_id = text
        .replace("Ana B @ q7Lm2VxA0c", "Ana B @ n3w")
        .replace("\"The admin", &format!("{login}\"The admin"));
    let (second, first) = text.split_at(text.find("\"The admin").unwrap());
    let first = format!("entry,at,order\n{first}");
    for (files, id) in
        [(&[&*text][..], "q7Lm2VxA0c"), (&[second, &first], "q7Lm2VxA0c"), (&[&new_id], "n3w")]
    {
        for flags in ["", "--player Ana", &format!("--player {id}")] {
            assert_eq!(totals(&replay_files(files, flags).ok()), [format!("Ana B @ {id} 2 -25")]);
        }
        assert_eq!(totals(&replay_files(files, "--all-players").ok()).len(), 3);
    }
    assert_eq!(run("replay --json --player Ana", new_id).json().len(), 2);
}

#[test]
fn a_bomb_pot_has_the_tables_blinds_and_may_put_a_player_all_in() {
    let walk = "'B' posts a small blind of 1; 'A' posts a big blind of 2; 'B' folds; \
        Uncalled bet of 1 returned to 'A'; 'A' collected 2 from pot";
    let bomb = "'A' posts a bet of 10 (bomb pot bet); 'B' calls 4 and go all in (bomb pot bet); \
        Uncalled bet of 6 returned to 'A'; 'A' shows a A♠, A♦.; 'B' shows a K♠, K♦.; Flop:  [2♣, 7♦, 9♥]; \
        Turn: 2♣, 7♦, 9♥ [J♠]; River: 2♣, 7♦, 9♥, J♠ [3♣]; 'A' collected 8 from pot";
    let text = log(&format!("{}; {}", hand(1, [50, 4], bomb), hand(2, [54, 9], walk)));
    let hand = &run("replay --json", text).json()[0];
    assert_eq!([&hand["recorded_net"], &hand["stakes"]], [&json!([4, -4]), &json!([1, 2])]);
    let hand = &run("replay --json", fault("sites/pokernow-bomb-pot.csv")).json()[0];
    assert_eq!(hand["positions"], json!(["SB", "BB", "CO", "BTN"]));
}

#[test]
fn a_double_board_may_end_early_and_is_adjusted_on_both() {
    let start = "'B' posts a small blind of 1; 'A' posts a big blind of 2; 'B' calls 2; 'A' checks; \
        Flop:  [2♣, 7♦, 9♥]; Flop (second board):  [K♣, 8♦, 4♥]";
    let fold = format!(
        "{start}; 'A' bets 2; 'B' folds; Uncalled bet of 2 returned to 'A'; 'A' collected 4 from pot"
    );
    assert_eq!(
        run("replay --json", log(&hand(1, [50, 50], &fold))).json()[0]["other_boards"],
        json!(["Kc8d4h"])
    );

    let all_in = format!(
        "{start}; 'A' bets 48 and go all in; 'B' calls 48 and go all in; 'A' shows a A♠, A♦.; 'B' shows a K♠, K♦.; \
        Turn: 2♣, 7♦, 9♥ [J♠]; Turn (second board): K♣, 8♦, 4♥ [5♠]; River: 2♣, 7♦, 9♥, J♠ [3♣]; \
        River (second board): K♣, 8♦, 4♥, 5♠ [Q♣]; 'A' collected 50 from pot; 'B' collected 50 from pot"
    );
    let unseen: Vec<_> = (riverrank::CardSet::DECK - set("AsAdKsKd2c7d9hKc8d4h")).iter().collect();
    let (mut wins, mut runs) = (0.0, 0.0);
    for flop in ["2c7d9h", "Kc8d4h"] {
        for_each_subset(&unseen, 2, &mut |cards| {
            let with = |hole| strength(&format!("{hole}{flop}{}{}", cards[0], cards[1]));
            wins += f64::from(with("AsAd").cmp(&with("KsKd")) as i8 + 1) / 2.0;
            runs += 1.0;
        });
    }
    let hand = &run("replay --json --hand 1", log(&hand(1, [50, 50], &all_in))).json()[0];
    assert!(
        (hand["adjusted_net"][0].as_f64().unwrap() - (100.0 * wins / runs - 50.0)).abs() < 1e-4
    );
    assert!((hand["streets"][1]["equity"][0].as_f64().unwrap() - wins / runs).abs() < 1e-9);
}

#[test]
fn side_payments_must_add_up() {
    let text = fault("sites/pokernow-seven-deuce.csv");
    let nit_game = text.replace("the 7-2 bounty", "the Nit Game");
    assert_eq!(run("replay --json", nit_game).json()[0]["side_payments"], json!([-20, -20, 40]));
    let without = |start: &str| -> String {
        text.split_inclusive('\n').filter(|row| !row.contains(start)).collect()
    };
    assert_eq!(run("replay --json", without("collected 40")).json()[0]["recorded_net"][2], 55);
    for damaged in [without("dWsPy\"\" paid"), without(" paid ")] {
        assert!(outcomes(damaged)[0].contains("the side payment is"));
    }
}

#[test]
fn an_unknown_row_about_a_player_and_a_figure_is_no_notice() {
    let text = fault("sites/pokernow-2026-header.csv").replace("shows a A♠, J♦.", "tips 5");
    assert!(outcomes(text)[0].contains("could move chips"));
}

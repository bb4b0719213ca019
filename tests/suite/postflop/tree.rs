//! The betting tree, and the text of sizes, lines and locks.

use riverrank::betting::Chips;
use riverrank::postflop::{Action, Line, Lock, Sizes, Solver, Spot};

use super::{ANY_MEMORY, line, spot};

/// As the corpus writes an action.
pub fn name(action: Action, stack: Chips) -> String {
    match action.amount() {
        Some(total) if total == stack => format!("allin {total}"),
        Some(total) => format!("{} {total}", action.name()),
        None => action.name().into(),
    }
}

/// Every decision, as `check,bet 50 => fold,call`.
pub fn listing(solver: &Solver) -> Vec<String> {
    let spot = solver.spot();
    let cards: Vec<_> = (spot.game.deck() - spot.board).iter().collect();
    let (mut found, mut pending) =
        (Vec::new(), vec![(Line::default(), Vec::new(), 0, spot.stacks[0], Chips::ZERO)]);
    while let Some((line, names, dealt, stack, faced)) = pending.pop() {
        let Ok(actions) = solver.actions(&line) else {
            let next = line.then_card(cards[dealt]);
            if solver.actions(&next).is_ok() {
                pending.push((next, names, dealt + 1, stack - faced, Chips::ZERO));
            }
            continue;
        };
        let offered: Vec<String> = actions.iter().map(|&action| name(action, stack)).collect();
        found.push(format!("{} => {}", names.join(","), offered.join(",")));
        for (action, name) in actions.into_iter().zip(offered) {
            let names = [&names[..], &[name]].concat();
            pending.push((
                line.then(action),
                names,
                dealt,
                stack,
                action.amount().unwrap_or(faced),
            ));
        }
    }
    found
}

fn turn(stack: u32, bets: &str, raises: &str) -> Spot {
    spot("AA", "KK", "Qs9h7d4c", 50, stack, bets, raises)
}

#[track_caller]
fn assert_actions(spot: &Spot, cases: &[(&str, &str)]) {
    let solver = Solver::new(spot.clone(), ANY_MEMORY).unwrap();
    for (after, expected) in cases {
        let names = |actions: Vec<Action>| {
            actions.iter().map(Action::to_string).collect::<Vec<_>>().join(", ")
        };
        let found = solver.actions(&line(after)).map_or_else(|error| error.to_string(), names);
        assert_eq!(found, *expected, "after {after}");
    }
}

#[test]
fn sizes_round_halves_up_and_are_made_legal() {
    let mut spot = turn(100, "33%,0.1%,57%,500%,allin,33.5%", "2.5x,60%,1.1x");
    spot.max_raises = Some(2);
    assert_actions(
        &spot,
        &[
            // 57% of 50 is just under 28.5 in floating point.
            ("", "check, bet 1, bet 17, bet 29, bet 100"),
            ("bet 17", "fold, call, raise to 34, raise to 43, raise to 67"),
            ("bet 17, raise 43", "fold, call, raise to 69, raise to 100"),
            ("bet 17, raise to 43, all-in", "fold, call"),
            ("bet 17, call, 2s", "check, bet 1, bet 28, bet 48, bet 83"),
        ],
    );
}

#[test]
fn amounts_may_be_decimals_and_sizes_may_be_chips() {
    let mut spot = turn(100, "33%,1.25c", "3x,12c");
    (spot.pot, spot.stacks) = ("5.5".parse().unwrap(), ["97.5".parse().unwrap(); 2]);
    assert_actions(
        &spot,
        &[
            ("", "check, bet 1.25, bet 1.82"),
            ("bet 1.82", "fold, call, raise to 5.46, raise to 12"),
            ("x, b33", "fold, call, raise to 5.46, raise to 12"),
            ("bet 33%, raise to 12", "fold, call, raise to 22.18, raise to 36"),
        ],
    );
    assert_actions(&turn(100, "50%", "150c"), &[("bet", "fold, call, raise to 100")]);
}

#[test]
fn the_narrowest_list_counts_and_a_donk_follows_a_call() {
    let mut spot = turn(1000, "50%", "3x");
    for list in ["ip river: 10%", "river: 100%", "IP: 20%"] {
        spot.bets.insert(0, list.parse().unwrap());
    }
    spot.donks = vec!["none".parse().unwrap()];
    spot.raises.push("oop: none".parse().unwrap());
    assert_actions(
        &spot,
        &[
            ("", "check, bet 25"),
            ("check", "check, bet 10"),
            ("check, bet 10", "fold, call"),
            ("bet 25", "fold, call, raise to 75"),
            ("check, check, 2s", "check, bet 50"),
            ("check, check, 2s, check", "check, bet 5"),
            ("bet 25, call, 2s", "check, bet 100"),
            ("check, bet 10, call, 2s", "check"),
            ("bet 25, raise 75, call, 2s", "check"),
        ],
    );
}

#[test]
fn raises_are_capped_and_a_near_all_in_becomes_one() {
    let mut spot = turn(100, "50%,140%,150%", "2x");
    (spot.max_raises, spot.all_in_threshold) = (Some(1), Some(0.15));
    // Bets of 70 and 75 would leave 30 of 190 and 25 of 200.
    assert_actions(
        &spot,
        &[("", "check, bet 25, bet 70, bet 100"), ("bet 25, raise 50", "fold, call")],
    );
}

#[test]
fn an_illegal_step_is_refused_with_the_legal_ones() {
    assert_actions(
        &turn(100, "50%,allin", ""),
        &[
            (
                "check, bet 26",
                "bet 26 is not legal after \"check\": IP's actions are check, bet 25, bet 100 (all in)",
            ),
            (
                "2s",
                "2s is not legal at the start: OOP's actions are check, bet 25, bet 100 (all in)",
            ),
            ("check, check", "nobody acts after \"check, check\": a card comes next"),
            ("check, check, check", "check is not legal after \"check, check\": a card comes next"),
            (
                "check, check, Qs",
                "Qs is not legal after \"check, check\": it is already on the board",
            ),
            ("bet 25, fold", "nobody acts after \"bet 25, fold\": the hand is over"),
            ("allin, call, 2s", "nobody acts after \"all in, call, 2s\": the hand is over"),
            (
                "allin 99",
                "all in 99 is not legal at the start: OOP's actions are check, bet 25, bet 100 (all in)",
            ),
        ],
    );
}

#[test]
fn text_reads_back_or_says_what_is_wrong() {
    for text in ["33%,75.5%,allin", "none", "oop river: 2.5x"] {
        assert_eq!(text.parse::<Sizes>().unwrap().to_string(), text);
    }
    for text in [
        "check 100%",
        "ip river => fold 15 points less for top pair+,weak pair or worse,gutshot",
        "check, check, *, bet => bet for AA:0.5",
        "check, bet 73, call, 8d => all in 25.5%, check 74.5% for QQ+,AsKs",
    ] {
        assert_eq!(text.parse::<Lock>().unwrap().to_string(), text);
    }
    for (text, message) in [
        ("75", "is not a size"),
        ("0%", "out of bounds"),
        ("-5%", "out of bounds"),
        ("33% 75%", "is not a size"),
        ("preflop: 5%", "is not a street"),
        ("turn river: 5%", "is not a street"),
        ("turn: 5%, river: 6%", "two colons"),
        (&"5%,".repeat(17), "over 16 sizes"),
    ] {
        assert!(text.parse::<Sizes>().unwrap_err().to_string().contains(message), "{text}");
    }
    for (text, message) in [
        ("", "add up to 100%"),
        ("check, bet 73", "add up to 100%"),
        ("fold 150%, call -50%", "is not an action with a share"),
        ("check => 8d", "is not an action with a share"),
        ("folds 15% more", "in percentage points"),
        ("folds 150 points more", "is not a shift"),
        ("fold for secnd pair", "is not a class"),
        ("fold for gutshot or worse", "draws have no order"),
        ("check for 15%", "has a percentage"),
        ("chekc => call", "is not an action or a card"),
    ] {
        assert!(text.parse::<Lock>().unwrap_err().to_string().contains(message), "{text}");
    }
}

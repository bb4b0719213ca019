//! Hands that are in several files, and files with different owners.

use super::{fault, replay_files, totals};
use crate::support::read;

#[test]
fn a_shared_hand_counts_once_for_each_owner() {
    let [ana, ben] = [1, 2].map(|number| fault(&format!("sites/two-owners-{number}.txt")));
    let nobody = ana.replace("Dealt to Ana [As Tc]\n", "");
    for files in
        [&[&*ana, &ben][..], &[&ben, &ana, &ben], &[&nobody, &ana, &ben], &[&ana, &nobody, &ben]]
    {
        let table = replay_files(files, "").ok();
        assert_eq!(totals(&table), ["Ana 1 +1.60", "Ben 1 -1.50"]);
        assert!(table.contains("1 valid"));
        let everyone = totals(&replay_files(files, "--all-players").ok());
        assert_eq!(everyone, ["Ana 1 +1.60", "Cy 1 -0.25", "Ben 1 -1.50"]);
        assert_eq!(totals(&replay_files(files, "--player Ben").ok()), ["Ben 1 -1.50"]);
    }
    let hands = replay_files(&[&ana, &ben], "--json").json();
    assert_eq!([&hands[0]["copy"], &hands[1]["copy"]].map(|it| it.as_bool()), [None, Some(true)]);
}

#[test]
fn the_fuller_copy_is_kept_wherever_the_other_is_cut() {
    let whole = fault("damaged/copies/b-whole.txt");
    for end in (whole.find("Board").unwrap()..whole.len()).step_by(7) {
        for files in [[&whole[..end], &whole], [&whole, &whole[..end]]] {
            let hands = replay_files(&files, "--json").json();
            let valid: Vec<_> = hands.iter().filter(|hand| hand["status"] == "ok").collect();
            assert!(
                valid.len() == 1 && valid[0]["adjusted_recorded_net"][1] == -3.2131,
                "{hands:?}"
            );
        }
    }
}

#[test]
fn a_phh_file_counts_once_under_any_name_and_when_it_has_grown() {
    let text = read("data/session.phhs");
    let (first, second) = text.split_at(text.find("[2]").unwrap());
    let count = |files: &[&str]| replay_files(files, "--json").json().len();
    assert_eq!(count(&[&text, &text.replace('\n', "\r\n")]), 2);
    assert_eq!(count(&[first, &text]), 2);
    assert_eq!(count(&[&text, first]), 2);
    // These only start alike.
    assert_eq!(count(&[&text, &(first.to_owned() + &second.replace("Bob", "Dan"))]), 4);
    replay_files(&[&text, &text], "").fails(0, "2 repeated hand(s) count once");
}

#[test]
fn a_note_says_how_to_see_hands_with_no_owner() {
    let (owned, phh) = (read("data/sites/winamax.txt"), read("data/session.phhs"));
    let note = "2 hand(s) in EUR have no known owner, so their players are not shown: see them with --all-players";
    assert_eq!(
        totals(&replay_files(&[&owned, &phh], "").fails(0, note).stdout),
        ["Alice 1 -30.00"]
    );
    assert_eq!(replay_files(&[&owned, &phh], "--all-players").stderr, "");
}

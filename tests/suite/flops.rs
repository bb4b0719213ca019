//! Subsets of the flops, and reports over them.

use std::fs;

use riverrank::equity::Spot;
use riverrank::flops::{Texture, read_list, subset};
use riverrank::isomorphism;

use crate::support::{run, run_args, set};

const SPOT: &str = "flops QQ+,AKs JJ-TT,AQs --pot 100 --stack 50 --target 5%";

#[test]
fn subsets_give_the_equities_of_ranges_that_they_were_not_fitted_to() {
    let subsets = [(subset(25).unwrap(), 0.005), (subset(50).unwrap(), 0.003)];
    for ranges in [
        ["QQ+,AK", "22+,A2s+,KTs+,ATo+"],
        ["99-22,AJs-A2s,K9s+,T8s+,KJo+", "77+,A9s+,KQs,AJo+"],
        ["TT+,AQs+,A5s:0.5", "JJ-66,ATs+,KQs,JTs,98s"],
    ] {
        let exact = Spot::new(ranges).calculate().unwrap().players[0].equity;
        for (flops, bound) in &subsets {
            let (mut won, mut dealt) = (0.0, 0.0);
            for flop in flops {
                let [first, second] = ranges.map(|it| {
                    it.parse::<riverrank::range::Range>().unwrap().without_cards(flop.cards)
                });
                let pairs: f64 = first
                    .combos()
                    .map(|(combo, weight)| weight * second.without_cards(combo).total_weight())
                    .sum();
                won += flop.weight
                    * pairs
                    * Spot::new(ranges).board(flop.cards).calculate().unwrap().players[0].equity;
                dealt += flop.weight * pairs;
            }
            assert!(
                (won / dealt - exact).abs() < *bound,
                "{ranges:?}, {} flops: {} for {exact}",
                flops.len(),
                won / dealt
            );
        }
    }
}

#[test]
fn a_subset_of_any_size_has_that_many_flops_with_positive_weights() {
    for size in [10, 184, 1000, 1755] {
        let flops = subset(size).unwrap();
        assert_eq!(
            flops.iter().map(|it| it.cards).collect::<std::collections::HashSet<_>>().len(),
            size
        );
        assert!(
            flops.iter().all(|it| it.weight > 0.0)
                && (flops.iter().map(|it| it.weight).sum::<f64>() - 1.0).abs() < 1e-9
        );
    }
    assert!(subset(9).is_err() && subset(1756).is_err());
}

#[test]
fn textures_have_their_known_counts() {
    let flops = isomorphism::flops();
    let count = |texture: Texture| {
        flops.iter().filter(|it| texture.describes(it.cards)).map(|it| it.weight).sum::<u32>()
    };
    assert_eq!(
        Texture::ALL.map(count),
        [4804, 4052, 3364, 2740, 2180, 4960, 18_304, 3796, 8788, 12_168, 1144, 4096, 18_004]
    );
}

#[test]
fn a_list_reads_as_people_write_it() {
    for text in [
        "Ks7h2d 3\nAhAd4c 1",
        "flop,weight\r\nKs 7h 2d,75%\r\nAh Ad 4c,25%\r\n",
        "Ks7h2d:0.75, AhAd4c:0.25 # two",
        "{\"flop\":\"Ks7h2d\",\"weight\":3}\n{\"flop\":\"AhAd4c\",\"weight\":1}",
    ] {
        let flops: Vec<_> =
            read_list(text).unwrap().iter().map(|it| (it.cards, it.weight)).collect();
        assert_eq!(flops, [(set("Ks7h2d"), 0.75), (set("AhAd4c"), 0.25)]);
    }
    for (text, cause) in [
        ("Ks7h2d 0,5", "does not follow"),
        ("Ks7h2d 1\nAhAd4c", "only 1 of"),
        ("\nKs7h", "line 2"),
        ("Ks7h2d 2dKs7h", "twice"),
        ("", "no flops"),
    ] {
        assert!(read_list(text).unwrap_err().to_string().contains(cause), "{text}");
    }
}

#[test]
fn a_report_has_each_flops_own_solution_and_their_weighted_mean() {
    let lines = run(&format!("{SPOT} --flops Ks7h2d:3,AhAd4c:1 --after check --json"), "").json();
    let number = |line: usize, path: &str| lines[line].pointer(path).unwrap().as_f64().unwrap();
    let alone = &run(
        &format!("post{} --board Ks7h2d --after check --json", SPOT.replace("flops", "flop")),
        "",
    )
    .json()[0];
    for path in ["/ev/1", "/equity/0", "/actions/1/share"] {
        assert!((number(0, path) - alone.pointer(path).unwrap().as_f64().unwrap()).abs() < 1e-8);
        let mean = number(0, "/weight") * number(0, path) + number(1, "/weight") * number(1, path);
        assert!((number(2, path) - mean).abs() < 1e-8);
    }
    assert!(lines.len() == 3 && lines[2]["flop"].is_null());
    // Of OOP's 22 hands a king blocks 4. Each QQ and AA clashes with 2 of IP's 16, and each AKs with 1.
    let start = run(&format!("{SPOT} --flops Ks7h2d,8s7h2d --json"), "").json();
    let (blocked, free) = (18.0 * 16.0 - 27.0, 22.0 * 16.0 - 28.0);
    assert!((start[0]["weight"].as_f64().unwrap() - blocked / (blocked + free)).abs() < 1e-9);
}

#[test]
fn a_folder_resumes_and_refuses_another_spot() {
    let folder = tempfile::tempdir().unwrap();
    let (dir, file) = (folder.path().to_str().unwrap(), |name: &str| folder.path().join(name));
    let flops =
        |options: &str| run_args(format!("{SPOT} {options} --dir").split(' ').chain([dir]), "");
    let fresh = run(&format!("{SPOT} --flops Ks7h2d,AhAd4c,9s8s2s --json"), "").ok();
    flops("--flops Ks7h2d,AhAd4c").ok();
    let saved = fs::read(file("Ks7h2d.sol")).unwrap();
    fs::write(file("AhAd4c.json"), "{").unwrap();
    let resumed = flops("--flops Ks7h2d,AhAd4c,9s8s2s --json");
    assert!(resumed.stderr.contains("2 of the 3 flops are already"), "{}", resumed.stderr);
    assert_eq!(resumed.ok(), fresh);
    assert!(flops("--flops Ks7h2d --after check").stderr.contains("1 of the 1"));
    flops("--flops Ks7h2d --bets 33%").fails(2, "holds another spot");
    assert!(fs::read(file("Ks7h2d.sol")).unwrap() == saved);
}

#[test]
fn a_question_that_flops_cannot_answer_names_the_cause() {
    for (options, message) in [
        ("--flops 9", "from 10 to 1755"),
        ("--after x,x,2c", "only the flop's actions"),
        ("--after b20", "--after"),
        ("--board Ks7h2d", "no --board"),
        ("--flops none.txt", "none.txt"),
        ("--memory 1", "is allowed"),
    ] {
        run(&format!("{SPOT} {options}"), "").fails(2, message);
    }
    run("flops AhKh QQ --pot 10 --stack 10", "").fails(2, "not the same in every suit");
}

#[test]
fn a_folder_does_not_trust_the_figures_of_another_spot() {
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let report = |at: usize, stack: u32| {
        let spot = SPOT.replace("--stack 50", &format!("--stack {stack}"));
        run(&format!("{spot} --flops Ks7h2d --json --dir {}", folders[at].path().display()), "")
            .stdout
    };
    let (_, expected) = (report(0, 50), report(1, 20));
    fs::copy(folders[0].path().join("Ks7h2d.json"), folders[1].path().join("Ks7h2d.json")).unwrap();
    assert!(expected.contains("all in 20") && report(1, 20) == expected);
}

//! Tournament summaries.

use riverrank::history::Tournament;
use serde_json::{Value, json};

use crate::support::{corpus, read, run, run_args};

fn sample(site: &str) -> String {
    read(&format!("data/summaries/{site}.txt"))
}

fn figures(lines: &[Value]) -> Vec<Value> {
    let tournaments = lines.iter().filter(|it| it["kind"] == "tournament");
    let fields = ["id", "currency", "buy_in", "place", "entrants", "prize"];
    tournaments.map(|it| fields.iter().map(|field| it[field].clone()).collect()).collect()
}

#[test]
fn a_buy_in_is_all_that_was_paid_and_a_prize_has_the_bounties() {
    let hands = read("data/sites/pokerstars.txt");
    let all = [sample("pokerstars"), hands, sample("ggpoker"), sample("winamax")].join("\n");
    let lines = run("replay --json", all.repeat(2)).json();
    assert_eq!(lines.iter().filter(|it| it["kind"] == "hand").count(), 3);
    let expected = [
        json!(["71", "USD", 22, 1, 3, 30]),
        json!(["75", "USD", 11, 2, 2, 0]),
        json!(["72", "USD", 22, 7, 1310, 53]),
        json!(["74", "USD", 2, 2, 12, 0]),
        json!(["73", "EUR", 20, 7, 120, 30]),
    ];
    assert_eq!(figures(&lines), expected);
    assert_eq!(lines[6]["other_prize"], "$11 Entry");
}

#[test]
fn totals_go_by_currency_and_buy_in() {
    let table = run("replay data/summaries", "").ok();
    let rows: Vec<_> =
        table.lines().map(|it| it.split_whitespace().collect::<Vec<_>>().join(" ")).collect();
    for row in [
        "11.00 3 55.00 73.00 10.00 +28.00 +50.9% 66.7%",
        "All 1 20.00 21.00 9.00 +10.00 +50.0% 100.0%",
    ] {
        assert!(rows.iter().any(|it| it.starts_with(row)), "{table}");
    }
}

#[test]
fn filters_on_time_site_and_player_apply_to_tournaments() {
    let ids = |flags: &str| {
        let lines = run(&format!("replay data/summaries --json {flags}"), "").json();
        lines.iter().map(|it| it["id"].as_str().unwrap()).collect::<Vec<_>>().join(" ")
    };
    assert_eq!(ids("--since 2026-05-03"), "74 75");
    assert_eq!(ids("--site winamax,gg --until 2026-05-02"), "72 73");
    assert_eq!(ids("--player Alice"), "71 75 73");
    assert_eq!(ids("--format cash"), "");
}

#[test]
fn a_summary_that_is_cut_at_any_line_invents_no_money() {
    for site in ["pokerstars", "ggpoker"] {
        let text = sample(site);
        let whole: Vec<_> = Tournament::read_all(&text).into_iter().flatten().collect();
        for (end, _) in text.match_indices('\n') {
            for part in Tournament::read_all(&text[..end]).into_iter().flatten() {
                let its = whole.iter().find(|it| it.id == part.id).unwrap();
                assert!(part.prize <= its.prize && part.buy_in <= its.buy_in, "{}", &text[..end]);
            }
        }
    }
}

#[test]
fn a_figure_that_is_cut_short_or_a_lost_header_is_an_error() {
    for (site, end) in
        [("pokerstars", "USD 1"), ("ggpoker", "total of $5"), ("winamax", "You won 2")]
    {
        let text = sample(site);
        run("replay", &text[..text.find(end).unwrap() + end.len()]).fails(2, "cut off");
    }
    let text = sample("winamax");
    run("replay", text.replacen("Poker - ", "Poker – ", 1)).fails(1, "lost its first line");
    run("replay", sample("ggpoker").replace("Tournament #74", "")).fails(2, "lost its first line");
}

#[test]
fn a_part_of_an_entry_is_no_re_entry() {
    let text = sample("winamax");
    let joined = format!("{}\n{text}", &text[..text.find("You won").unwrap()]);
    assert_eq!(
        figures(&run("replay --json", joined).json()),
        [json!(["73", "EUR", 20, 7, 120, 30])]
    );
}

#[test]
fn cash_beside_a_ticket_is_money() {
    let lines =
        run("replay --json", sample("ggpoker").replace("$11 Entry", "$11 Entry + $1.5")).json();
    assert_eq!((&lines[1]["prize"], &lines[1]["other_prize"]), (&json!(1.5), &json!("$11 Entry")));
}

#[test]
fn another_language_is_named() {
    run("replay", "Tournoi PokerStars #123, No Limit Hold'em\n6 joueurs\n")
        .fails(1, "other than English");
    run("replay data/faults/sites/pokerstars-french.txt", "").fails(1, "other than English");
}

#[test]
fn an_amount_that_cannot_be_read_is_an_error() {
    run("replay", sample("ggpoker").replace("$5+$1", "$5++$1")).fails(2, "is not an amount");
}

#[test]
#[ignore = "needs RIVERRANK_CORPUS"]
fn corpus_summaries_have_the_figures_of_their_text() {
    let lines = run_args(["replay", "--json", &corpus("sites/summaries")], "").json();
    let found = figures(&lines);
    assert_eq!(found.len(), 9);
    assert!(found.contains(&json!(["3900000202", "USD", 2100, 2, 7, 2900])));
    assert!(found.contains(&json!(["1000000202", "EUR", 8, 53, 140, 0])));
    assert!(found.contains(&json!(["290000202", "USD", 16.2, 481, 2310, 3.75])));
}

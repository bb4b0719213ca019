//! Times riverrank beside its peers, and prints the ratios. Arguments pick groups by name.

mod air_poker;
mod arrays;
mod combos;
mod equity;
mod evaluator;
mod games;
mod isomorphism;
mod lowball;
mod omaha_ranges;
mod postflop;
mod preflop;
mod race;
mod replay;
mod solver;
mod tournament;
#[path = "../../work/mod.rs"]
mod work;

const GROUPS: &[(&str, fn())] = &[
    ("evaluator", evaluator::run),
    ("solver", solver::run),
    ("postflop", postflop::run),
    ("preflop", preflop::run),
    ("tournaments", tournament::run),
    ("air-poker", air_poker::run),
    ("equity", equity::run),
    ("sampling", equity::run_sampled),
    ("ranges", ranges),
    ("games", games::run),
    ("lowball", lowball::run),
    ("replay", replay::run),
    ("c", evaluator::run_c_header),
    ("arrays", arrays::run),
];

/// Range work, in units of the time that `pokers` takes for one preflop match-up.
fn ranges() {
    let unit = race::best_times(&mut [("", &mut solver::count_showdowns)])[0];
    println!("in units of pokers' {:.3} ms for AhKh against QsQd", unit * 1e3);
    combos::run(unit);
    isomorphism::run(unit);
    omaha_ranges::run(unit);
}

fn main() {
    let wanted: Vec<String> = std::env::args().skip(1).collect();
    let names: Vec<&str> = GROUPS.iter().map(|group| group.0).collect();
    if let Some(unknown) = wanted.iter().find(|name| !names.contains(&name.as_str())) {
        eprintln!("error: {unknown:?} is not a group: use any of {}", names.join(", "));
        std::process::exit(2);
    }
    println!("back end: {}", riverrank::backend());
    for (name, run) in GROUPS {
        if wanted.is_empty() || wanted.iter().any(|wanted| wanted == name) {
            work::on_threads(1, run);
        }
    }
}

//! `riverrank judge reconstruct`

use std::io::Write;

use anyhow::{Context, Result, bail, ensure};
use riverrank::betting::{
    Action, BettingError, Chips, Limit, RaiseRule, Setup, Step, Street, Table,
};

use super::Lines;
use crate::failure::Failed;
use crate::output::{Output, quote};
use crate::reconstruct::only_one;
use riverrank::request::whole;

pub fn run(mut lines: Lines, out: &mut Output) -> Result<()> {
    let [small_blind, big_blind, ante] = lines.numbers("the blinds and the ante")?;
    ensure!(
        small_blind <= big_blind,
        "{}: the small blind is larger than the big blind",
        lines.place()
    );
    let [players, dealer, hero] = lines
        .numbers("the number of players, the dealer and the hero")?
        .map(|number| number as usize);
    ensure!(
        (2..=10).contains(&players),
        "{}: a table has 2 to 10 players, not {players}",
        lines.place()
    );
    ensure!(
        [dealer, hero].iter().all(|place| (1..=players).contains(place)),
        "{}: positions run from 1 to {players}",
        lines.place()
    );
    let now = lines.list("the street", 1, |name| Ok(name.parse::<Street>()?))?[0];
    let (mut names, mut stacks) = read_players(&mut lines, players)?;
    // The engine's seats start after the dealer.
    names.rotate_left(dealer % players);
    stacks.rotate_left(dealer % players);
    let setup = Setup::new(stacks, Limit::NoLimit { min_bet: 1.into() })
        .blinds([small_blind, big_blind])
        .antes(vec![ante; players]);
    let mut table = Table::new(&setup.raise_rule(RaiseRule::Free))?;

    let [known] = lines.numbers("the number of known actions")?;
    for number in 1..=known {
        let (step, written) = lines.words(&format!("action {number}"), |words| {
            Ok((read_step(&names, words)?, words.join(" ")))
        })?;
        let fault =
            |cause: String| Failed(format!("{}: {}: {cause}", lines.place(), quote(&written)));
        let meant =
            play(&mut table, &names, step).map_err(|error| fault(error.with_names(&names)))?;
        ensure!(meant == written, fault(format!("here that action is \"{meant}\"")));
    }
    let mut stacks =
        lines.list("the stacks now", players, |word| Ok(Chips::from(whole::<u32>(word)?)))?;
    let place = lines.place();
    lines.end("the stacks")?;
    stacks.rotate_left(dealer % players);

    let histories = table.reconstruct((hero + players - 1 - dealer) % players, now, &stacks);
    let histories =
        histories.map_err(|error| Failed(format!("{place}: {}", error.with_names(&names))))?;
    for steps in &histories {
        let mut table = table.clone();
        let actions: Vec<String> =
            steps.iter().map(|&step| play(&mut table, &names, step)).collect::<Result<_, _>>()?;
        writeln!(out, "{}", actions.len())?;
        actions.iter().try_for_each(|action| writeln!(out, "{action}"))?;
    }
    only_one(histories.len())
}

fn read_players(lines: &mut Lines, count: usize) -> Result<(Vec<String>, Vec<u32>)> {
    let (mut names, mut stacks) = (Vec::<String>::new(), Vec::new());
    for number in 1..=count {
        lines.words(&format!("player {number}"), |words| {
            let &[name, stack] = words else {
                bail!("expected a name and a stack, not {}", quote(&words.join(" ")))
            };
            ensure!(
                name != "dealing" && name.chars().all(char::is_alphanumeric),
                "a name is letters and digits, and never \"dealing\""
            );
            ensure!(!names.iter().any(|other| other == name), "two players are called {name}");
            names.push(name.into());
            stacks.push(whole(stack)?);
            ensure!(!stacks.contains(&0), "a stack must be above 0");
            Ok(())
        })?;
    }
    Ok((names, stacks))
}

fn read_step(names: &[String], words: &[&str]) -> Result<Step> {
    let action = match *words {
        ["dealing", name] => return Ok(Step::Deal(name.parse()?)),
        [_, "folds"] => Action::Fold,
        [_, "checks"] | [_, "calls", _] => Action::CheckOrCall,
        [_, "bets", to] | [_, "raises", _, "to", to] => Action::RaiseTo(whole::<u32>(to)?.into()),
        _ => bail!(
            "{} is not one: write folds, checks, calls N, bets N or raises N to T after a name",
            quote(&words.join(" "))
        ),
    };
    let seat = names
        .iter()
        .position(|name| name == words[0])
        .with_context(|| format!("no player is called {}", quote(words[0])))?;
    Ok(Step::Act(seat, action))
}

/// Takes a step, and says it in the judge's words.
fn play(table: &mut Table, names: &[String], step: Step) -> Result<String, BettingError> {
    let (bet, to_call, street) = (
        table.current_bet(),
        table.legal_actions().map(|legal| legal.to_call).unwrap_or_default(),
        table.street(),
    );
    table.apply(step)?;
    Ok(match step {
        Step::Deal(street) => format!("dealing {street}"),
        Step::Act(seat, action) => match action.amount() {
            Some(to) if bet == Chips::ZERO && street != Street::Preflop => {
                format!("{} bets {to}", names[seat])
            }
            Some(to) => format!("{} raises {} to {to}", names[seat], to - bet),
            None if action == Action::Fold => format!("{} folds", names[seat]),
            None if to_call == Chips::ZERO => format!("{} checks", names[seat]),
            None => format!("{} calls {to_call}", names[seat]),
        },
    })
}

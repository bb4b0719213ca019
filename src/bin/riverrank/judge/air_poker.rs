//! `riverrank judge air-poker`

use std::io::Write;

use anyhow::{Result, bail, ensure};
use riverrank::air_poker::{BestHands, Comparison};
use riverrank::{Card, CardSet, Rank, Suit};

use super::Lines;
use crate::output::{Output, quote};

pub fn run(lines: Lines, kickers: bool, out: &mut Output) -> Result<()> {
    let comparison = if kickers { Comparison::Strength } else { Comparison::Category };
    for mo_wins in lines.cases(|lines, case| answer(lines, case, comparison))? {
        writeln!(out, "{}", if mo_wins { "YES" } else { "NO" })?;
    }
    Ok(())
}

fn answer(lines: &mut Lines, case: u32, comparison: Comparison) -> Result<bool> {
    let [count] = lines.numbers(&format!("the number of targets in case {case}"))?;
    ensure!(count > 0, "{}: each player needs at least one target", lines.place());
    let target = |word: &str| Ok(riverrank::request::AirPoker::target(word)?);
    let mo = lines.list(&format!("Mo's targets in case {case}"), count as usize, target)?;
    let larro = lines.list(&format!("Larro's targets in case {case}"), count as usize, target)?;
    let mut remaining = CardSet::EMPTY;
    for suit in Suit::ALL {
        let row =
            lines.list(&format!("deck row {} of case {case}", suit.index() + 1), 13, remains)?;
        let ace_first = Rank::ALL.into_iter().cycle().skip(12);
        let ranks = ace_first.zip(row).filter(|&(_, remains)| remains);
        remaining.extend(ranks.map(|(rank, _)| Card::new(rank, suit)));
    }
    Ok(BestHands::new(remaining).winning_target(&mo, &larro, comparison).is_some())
}

fn remains(entry: &str) -> Result<bool> {
    match entry {
        "0" | "1" => Ok(entry == "1"),
        _ => bail!("{} is not 1 (the card remains) or 0 (it is gone)", quote(entry)),
    }
}

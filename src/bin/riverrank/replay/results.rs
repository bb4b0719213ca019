//! Each player's totals, apart for each currency.

use std::collections::BTreeMap;
use std::io::{self, Write};

use riverrank::betting::Chips;
use riverrank::history::Record;

use crate::output::{Output, grouped, plain};
use crate::table::Table;

/// A running result is thinned to at most this many points, so memory does not grow with the hands.
const MAX_POINTS: usize = 1024;

#[derive(Default)]
pub struct Totals {
    pub hands: u64,
    /// Actual, then adjusted.
    pub net: [Chips; 2],
    big_blinds: [f64; 2],
    /// `net` after every `2^thinned` hands.
    points: Vec<[f32; 2]>,
    thinned: u32,
}

impl Totals {
    /// The hands played, and the actual and adjusted results by then.
    pub fn curve(&self) -> impl Iterator<Item = (f64, [f64; 2])> {
        let kept = (1u64..)
            .zip(&self.points)
            .map(|(at, point)| ((at << self.thinned) as f64, point.map(f64::from)));
        [(0.0, [0.0; 2])]
            .into_iter()
            .chain(kept)
            .chain([(self.hands as f64, self.net.map(Chips::to_f64))])
    }

    fn add_point(&mut self) {
        if self.hands.is_multiple_of(1 << self.thinned) {
            self.points.push(self.net.map(|net| net.to_f64() as f32));
        }
        if self.points.len() == MAX_POINTS {
            self.points = self.points.iter().copied().skip(1).step_by(2).collect();
            self.thinned += 1;
        }
    }
}

pub struct Results {
    pub by_currency: BTreeMap<String, BTreeMap<String, Totals>>,
    only: Option<String>,
    keeps_curves: bool,
}

impl Results {
    pub fn new(only: Option<String>, keeps_curves: bool) -> Self {
        Self { by_currency: BTreeMap::new(), only, keeps_curves }
    }

    pub fn is_empty(&self) -> bool {
        self.by_currency.is_empty()
    }

    pub fn add(&mut self, record: &Record, net: &[Chips], adjusted: &[Chips]) {
        let wanted = record
            .players
            .iter()
            .enumerate()
            .filter(|(_, name)| self.only.as_ref().is_none_or(|only| only == *name));
        for (seat, name) in wanted {
            let players = self
                .by_currency
                .entry(record.currency.clone().unwrap_or_else(|| "chips".into()))
                .or_default();
            let totals = players.entry(name.clone()).or_default();
            totals.hands += 1;
            for (kind, net) in [net[seat], adjusted[seat]].into_iter().enumerate() {
                totals.net[kind] += net;
                totals.big_blinds[kind] += net.to_f64() / record.big_blind.to_f64();
            }
            if self.keeps_curves {
                totals.add_point();
            }
        }
    }

    pub fn write(&self, out: &mut Output) -> io::Result<()> {
        for (currency, players) in &self.by_currency {
            let mut players: Vec<(&String, &Totals)> = players.iter().collect();
            players.sort_by_key(|(_, totals)| -totals.net[0]);
            let mut table = Table::new("<>>>>>");
            table.row(["Player", "Hands", "Net", "bb/100", "Adjusted", "Adj. bb/100"]);
            for (name, totals) in players {
                let [rate, adjusted_rate] = totals
                    .big_blinds
                    .map(|won| format!("{:+.1}", 100.0 * won / totals.hands as f64));
                let [net, adjusted] =
                    [totals.net[0], totals.net[1].round(2)].map(|net| format!("{net:+}"));
                table.row([name, &grouped(totals.hands), &net, &rate, &adjusted, &adjusted_rate]);
            }
            writeln!(out, "Results in {}", plain(currency))?;
            table.write(out)?;
            writeln!(out)?;
        }
        Ok(())
    }
}

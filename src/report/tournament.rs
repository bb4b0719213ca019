//! A tournament's summary, and the totals of many: more of the JSON of `replay`.

use indexmap::IndexMap;
use serde::Serialize;

use super::as_text::map;
use crate::betting::Chips;
use crate::history::{Tournament, TournamentResults, TournamentTotals};

/// A [`Tournament`], ready to serialise.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct TournamentReport {
    #[cfg_attr(test, ts(type = "\"tournament\""))]
    kind: &'static str,
    file: String,
    line: u64,
    site: &'static str,
    id: String,
    name: String,
    player: Option<String>,
    time: Option<String>,
    time_zone: Option<String>,
    currency: Option<String>,
    unit: String,
    entry_price: Chips,
    /// All that was paid, with fees and re-entries.
    buy_in: Chips,
    place: Option<u32>,
    entrants: Option<u32>,
    /// With the bounties. It is null if the summary has no result.
    prize: Option<Chips>,
    bounties: Option<Chips>,
    other_buy_in: Option<String>,
    other_prize: Option<String>,
}

impl TournamentReport {
    /// The report of one tournament.
    pub fn new(tournament: &Tournament) -> Self {
        let it = tournament.clone();
        Self {
            kind: "tournament",
            file: it.file,
            line: it.line,
            site: it.site.name(),
            id: it.id,
            name: it.name,
            player: it.player,
            time: tournament.time(),
            time_zone: it.time_zone,
            currency: it.currency,
            unit: tournament.unit().into(),
            entry_price: it.entry_price,
            buy_in: it.buy_in,
            place: it.place,
            entrants: it.entrants,
            prize: it.prize,
            bounties: it.bounties.filter(|_| it.prize.is_some()),
            other_buy_in: it.other_buy_in,
            other_prize: it.other_prize,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TournamentTotals"))]
pub(super) struct Totals {
    unit: String,
    #[serde(flatten)]
    results: Results,
    /// By the price of one entry.
    by_buy_in: IndexMap<String, Results>,
    /// The running profit: at the start, and after each tournament.
    graph: Vec<Chips>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS), ts(rename = "TournamentResults"))]
struct Results {
    played: u64,
    buy_ins: Chips,
    /// With the bounties.
    prizes: Chips,
    bounties: Chips,
    profit: Chips,
    roi: Option<f64>,
    in_the_money: Option<f64>,
    other_buy_ins: u64,
    other_prizes: u64,
}

impl Totals {
    pub fn new((unit, totals): (&str, &TournamentTotals)) -> Self {
        let by_buy_in = map(totals.by_buy_in.iter().map(|(price, its)| (price, Results::new(its))));
        Self {
            unit: unit.into(),
            results: Results::new(&totals.all),
            by_buy_in,
            graph: totals.running_profit(),
        }
    }
}

impl Results {
    fn new(results: &TournamentResults) -> Self {
        let &TournamentResults { buy_ins, prizes, bounties, other_buy_ins, other_prizes, .. } =
            results;
        let (played, profit, roi) = (results.played(), results.profit(), results.roi());
        let in_the_money = results.in_the_money.share();
        Self {
            played,
            buy_ins,
            prizes,
            bounties,
            profit,
            roi,
            in_the_money,
            other_buy_ins,
            other_prizes,
        }
    }
}

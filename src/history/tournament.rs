//! A player's results in tournaments, from the sites' summaries.

use std::collections::BTreeMap;

use jiff::civil::DateTime;

use super::{Frequency, Reader, RecordError, Site, time_zone};
use crate::betting::Chips;

/// One player's result in one tournament, over all of their entries.
///
/// ```
/// use riverrank::history::Tournament;
///
/// let text = std::fs::read_to_string("data/summaries/ggpoker.txt")?;
/// let tournament = Tournament::read_all(&text).remove(0)?;
/// assert_eq!(tournament.profit(), Some(31.into()));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tournament {
    /// The name of its file, if it is from one.
    pub file: String,
    /// The summary's first line in the file, from 1.
    pub line: u64,
    /// The site.
    pub site: Site,
    /// The site's number for it.
    pub id: String,
    /// Its title or, on PokerStars, its game.
    pub name: String,
    /// Whose summary it is, if that can be told.
    pub player: Option<String>,
    /// It is `None` for play money, and where nothing is in money.
    pub currency: Option<String>,
    /// The price of one entry, with its fee and its bounty.
    pub entry_price: Chips,
    /// All the money paid: entries, fees, rebuys and add-ons.
    pub buy_in: Chips,
    /// The finishing place, from 1.
    pub place: Option<u32>,
    /// The number of players.
    pub entrants: Option<u32>,
    /// All the money won, with the bounties. It is `None` if the summary has no result.
    pub prize: Option<Chips>,
    /// The part of the prize that is bounties. It is `None` in GGPoker's bounty events, which do not say.
    pub bounties: Option<Chips>,
    /// A buy-in that is not money in its currency, such as `100 FPP`.
    pub other_buy_in: Option<String>,
    /// A prize that is not money in its currency, such as a ticket.
    pub other_prize: Option<String>,
    /// The zone of the [`time`](Self::time), if the site gives one.
    pub time_zone: Option<String>,
    pub(crate) clock: Option<DateTime>,
}

impl Tournament {
    /// The tournaments of all the summaries in a text.
    pub fn read_all(text: &str) -> Vec<Result<Self, RecordError>> {
        let mut reader = Reader::default();
        text.lines().for_each(|line| drop(reader.push(line)));
        reader.end();
        reader.summaries.take()
    }

    /// The prize less the buy-in, if there is a result.
    pub fn profit(&self) -> Option<Chips> {
        Some(self.prize? - self.buy_in)
    }

    /// Whether its place won a prize or a ticket. Where bounties cannot be told apart, any money counts.
    pub fn is_in_the_money(&self) -> bool {
        self.prize > Some(self.bounties.unwrap_or_default()) || self.has_won_ticket()
    }

    /// Chips for the next day of an event are no prize.
    fn has_won_ticket(&self) -> bool {
        self.other_prize.as_ref().is_some_and(|prize| !prize.ends_with("chips"))
    }

    /// What its amounts are in: its currency, `play money`, or `tickets and points` if it has no amounts.
    pub fn unit(&self) -> &str {
        let has_amounts = self.buy_in > Chips::ZERO || self.prize > Some(Chips::ZERO);
        let has_others = self.other_buy_in.is_some() || self.other_prize.is_some();
        let chips = if has_others && !has_amounts { "tickets and points" } else { "play money" };
        self.currency.as_deref().unwrap_or(chips)
    }

    /// When it began, as in `2026-03-14T19:00:00`.
    pub fn time(&self) -> Option<String> {
        self.clock.map(|clock| clock.to_string())
    }
}

/// The sums of some tournaments that have results.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TournamentResults {
    /// The sum of [`Tournament::buy_in`].
    pub buy_ins: Chips,
    /// The money won, with the bounties.
    pub prizes: Chips,
    /// The part of it that is known to be bounties.
    pub bounties: Chips,
    /// Those [in the money](Tournament::is_in_the_money), out of all that were played.
    pub in_the_money: Frequency,
    /// How many had a buy-in that is not money.
    pub other_buy_ins: u64,
    /// How many had a prize that is not money.
    pub other_prizes: u64,
}

impl TournamentResults {
    /// The number of tournaments. Re-entries do not add to it.
    pub fn played(&self) -> u64 {
        self.in_the_money.chances
    }

    /// The prizes less the buy-ins.
    pub fn profit(&self) -> Chips {
        self.prizes - self.buy_ins
    }

    /// Return on investment: the profit over the buy-ins, unless nothing was paid.
    pub fn roi(&self) -> Option<f64> {
        (self.buy_ins > Chips::ZERO).then(|| self.profit().to_f64() / self.buy_ins.to_f64())
    }

    fn add(&mut self, tournament: &Tournament, prize: Chips) {
        self.buy_ins += tournament.buy_in;
        self.prizes += prize;
        self.bounties += tournament.bounties.unwrap_or_default();
        self.in_the_money.count(true, tournament.is_in_the_money());
        self.other_buy_ins += u64::from(tournament.other_buy_in.is_some());
        self.other_prizes += u64::from(tournament.has_won_ticket());
    }
}

/// The results of all the tournaments in one currency.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct TournamentTotals {
    /// Over all of them.
    pub all: TournamentResults,
    /// For each [`Tournament::entry_price`].
    pub by_buy_in: BTreeMap<Chips, TournamentResults>,
    /// The time and the profit of each.
    profits: Vec<(Option<i64>, Chips)>,
}

impl TournamentTotals {
    /// The profit so far: at the start, and after each tournament in the order that they began.
    pub fn running_profit(&self) -> Vec<Chips> {
        let (mut profits, mut total) = (self.profits.clone(), Chips::ZERO);
        profits.sort_by_key(|&(time, _)| time);
        let totals = profits.into_iter().map(|(_, profit)| {
            total += profit;
            total
        });
        [Chips::ZERO].into_iter().chain(totals).collect()
    }
}

/// Tournaments' totals by their unit, and what the totals cannot show.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Ledger {
    pub by_unit: BTreeMap<String, TournamentTotals>,
    without_result: u64,
    with_unknown_bounties: u64,
}

impl Ledger {
    pub fn add(&mut self, tournament: &Tournament) {
        let Some(prize) = tournament.prize else { return self.without_result += 1 };
        self.with_unknown_bounties += u64::from(tournament.bounties.is_none());
        let totals = self.by_unit.entry(tournament.unit().into()).or_default();
        totals.all.add(tournament, prize);
        totals.by_buy_in.entry(tournament.entry_price).or_default().add(tournament, prize);
        let time = time_zone::timestamp(tournament.clock, tournament.time_zone.as_deref());
        totals.profits.push((time, prize - tournament.buy_in));
    }

    pub fn notes(&self) -> impl Iterator<Item = String> {
        let all = || self.by_unit.values().map(|totals| totals.all);
        let notes = [
            (self.without_result, "have no result in their summaries, and are not counted"),
            (
                all().map(|it| it.other_buy_ins).sum(),
                "were paid for with tickets or points, which are not counted as money",
            ),
            (
                all().map(|it| it.other_prizes).sum(),
                "won tickets, points or another currency, which are not counted as money",
            ),
            (
                self.with_unknown_bounties,
                "do not tell bounties from prizes: all that they paid counts as a prize, and as in the money",
            ),
        ];
        let notes = notes.into_iter().filter(|&(count, _)| count > 0);
        notes.map(|(count, note)| format!("{count} tournament(s) {note}"))
    }
}

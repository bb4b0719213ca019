//! The question of `review`.

use serde::Deserialize;

use super::tournament::Lists;
use super::{Amounts, Audit, Percent, Replay};
use crate::Progress;
use crate::error::{Error, ErrorKind, ensure};
use crate::files::FileHand;
use crate::report::ReviewReport;
use crate::review::{self, Settings};
use crate::text::quote;

/// How to judge the hands that a [`Replay`] chooses.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[cfg_attr(feature = "cli", derive(clap::Args))]
#[cfg_attr(
    test,
    derive(ts_rs::TS),
    ts(rename = "ReviewRequest", rename_all = "camelCase", optional_fields)
)]
pub struct Review {
    /// Also solve this many of the largest pots that were heads-up from the flop. By default none, or with --hand, that one
    #[cfg_attr(feature = "cli", arg(long, value_name = "N", value_parser = super::whole::<usize>))]
    pub postflop: Option<usize>,
    /// Judge tournament hands by these prizes, from first place down, as in 50,30,20, or in the program @FILE
    #[cfg_attr(feature = "cli", arg(long, value_name = "LIST", allow_hyphen_values = true))]
    pub prizes: Option<Amounts>,
    /// The stacks at other tables, in chips
    #[cfg_attr(feature = "cli", arg(long, value_name = "LIST", allow_hyphen_values = true))]
    pub others: Option<Amounts>,
    /// The house's share of a pot that has a flop, as in 5%. By default it is estimated from the hands
    #[cfg_attr(feature = "cli", arg(long, value_name = "PERCENT"))]
    pub rake: Option<Percent>,
    /// The most big blinds that the house takes
    #[cfg_attr(feature = "cli", arg(long, value_name = "BB"))]
    pub rake_cap: Option<f64>,
}

/// A review that takes its hands from files.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Reviewer {
    /// The hands, and the verdicts so far.
    pub review: review::Review,
    /// The counts of all the hands read.
    pub audit: Audit,
    postflop: usize,
    /// The hands that are passed over, as nothing says whose they are.
    without_owner: u64,
}

impl Review {
    /// Checks the request, and starts a review of the hands that `audit` chooses. A solve may take this much `memory`.
    pub fn start(&self, audit: Audit, memory: u64) -> Result<Reviewer, Error> {
        let (prizes, others) = (self.prizes.as_ref(), self.others.as_ref());
        let lists = Lists { prizes, others, bounties: None, progressive: false };
        // Each hand has its own table, so this one serves only to check the lists.
        let table = [1.0; crate::preflop::SEATS];
        let tournament = lists.tournament(&table, false, &mut Vec::new())?;
        tournament.iter().try_for_each(|it| it.check(&table).map(drop))?;
        let (rake, rake_cap) = (self.rake.map(|it| it.0), self.rake_cap);
        ensure!(rake.is_none_or(|it| (0.0..=1.0).contains(&it)), Value "rake", "the rake is from 0% to 100%");
        ensure!(rake_cap.is_none_or(|it| (0.0..f64::INFINITY).contains(&it)), Value "rake_cap", "the rake's cap is a number from 0 up");
        let keeps_studies = audit.request.hand.is_some();
        let review =
            review::Review::new(Settings { tournament, rake, rake_cap, keeps_studies, memory });
        let postflop = self.postflop.unwrap_or(if keeps_studies { usize::MAX } else { 0 });
        Ok(Reviewer { review, audit, postflop, without_owner: 0 })
    }
}

impl Reviewer {
    /// Counts a hand, and keeps it if it is asked for. One that is only unfinished is kept too, unless there are filters.
    pub fn add(&mut self, hand: &FileHand) {
        self.audit.add(hand, false);
        hand.valid().inspect(|(record, replay)| self.review.add_rake(record, replay));
        let Some(record) = hand.record().filter(|_| self.audit.wants(hand)) else { return };
        let (subject, Replay { all_players, .. }) =
            (self.audit.session.subject(record), &self.audit.request);
        let seats: Vec<usize> = match &hand.outcome {
            _ if subject.is_none() && !all_players => return self.without_owner += 1,
            Ok((_, replay)) => self.audit.seats(record, replay).collect(),
            Err(error) if error.is_skipped() && self.audit.matching().is_none() => {
                subject.map_or_else(|| (0..record.players.len()).collect(), |seat| vec![seat])
            }
            Err(_) => return,
        };
        self.audit.meet(record);
        let owner = record.source.as_ref().and_then(|it| it.owner);
        for seat in seats.into_iter().filter(|&seat| !record.is_copy() || Some(seat) == owner) {
            if let Ok(kept) = self.review.add(record, seat) {
                (kept.id, kept.place) = (hand.id(), Some((hand.file.to_string(), hand.text.line)));
            }
        }
    }

    /// Once every hand is read, adds what the user should know to `notes`. It is an error if nothing can be reviewed.
    pub fn check(&self, notes: &mut Vec<String>) -> Result<(), Error> {
        self.audit.check()?;
        let (is_empty, advice) = (self.review.hands.is_empty(), "name the player with --player");
        ensure!(!is_empty || self.without_owner == 0, Value "player", "these hands do not say whose they are: {advice}");
        if let Some(id) = self.audit.request.hand.as_ref().filter(|_| is_empty) {
            return Err(Error::new(
                ErrorKind::Value,
                format!("no hand that can be reviewed has the id {}", quote(id)),
            )
            .about("hand"));
        }
        notes.extend(self.audit.notes());
        notes.extend((self.without_owner > 0).then(|| {
            format!(
                "{} hand(s) have no known owner, and are left out: {advice}",
                self.without_owner
            )
        }));
        Ok(())
    }

    /// The places of the hands to solve after the flop, the largest pot first.
    pub fn pots(&self) -> Vec<usize> {
        self.review.largest_pots(self.postflop)
    }

    /// Judges all that is asked for. If the callback stops it, the report has the verdicts so far.
    pub fn run(&mut self, progress: Progress<'_>) -> Result<ReviewReport, Error> {
        let (pots, review) = (self.pots(), &mut self.review);
        let share =
            |part: usize, done: f64| progress((part as f64 + done) / (1 + pots.len()) as f64);
        let judged = review.judge_preflop(&|done| share(0, done)).and_then(|()| {
            (1..).zip(&pots).try_for_each(|(part, &hand)| {
                review.judge_postflop(hand, &|done| share(part, done))
            })
        });
        review.give_up(&pots);
        match judged {
            Err(error) if *error.kind() != ErrorKind::Cancelled => Err(error),
            judged => Ok(ReviewReport::new(review, judged.is_err())),
        }
    }
}

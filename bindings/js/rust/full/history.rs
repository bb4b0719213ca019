//! `readHands`, `replay` and `review`. An instance holds one pass through some files.

use std::cell::RefCell;
use std::io::Write;

use riverrank::Error;
use riverrank::files::{Decoding, Found, HandFiles, TextFile};
use riverrank::history::Record;
use riverrank::report::{ReplayReport, ReviewReport};
use riverrank::request::{Audit, Replay, Review, Reviewer, Value, read};
use riverrank::text::rename_flags;
use serde::{Deserialize, Serialize};

use super::play;
use crate::host::{Stream, camel_case, noting, progress};
use crate::{Failure, Reply, refusal, reply};

/// Half of what WebAssembly can address.
const REVIEW_MEMORY: u64 = 2_000_000_000;

thread_local! {
    static READING: RefCell<Option<Reading>> = const { RefCell::new(None) };
}

pub fn answer(name: &str, fields: Value) -> Reply {
    READING.with_borrow_mut(|reading| match (name, reading.as_mut()) {
        ("openFiles", _) => reply(Reading::new(read(fields)?).map(|new| *reading = Some(new))?),
        ("nextHand", Some(reading)) => reply(reading.next()),
        ("review", Some(Reading { reviewer: Some(reviewer), .. })) => {
            if reviewer.audit.counts == [0; 3] {
                return Err(refusal("there are no hands to review"));
            }
            noting(|notes| reviewer.check(notes))?;
            let (Some(part), verdicts): (Option<[usize; 2]>, Vec<String>) = read(fields)? else {
                return reply(reviewer.run(&progress)?);
            };
            let keep = |text: String| drop(Stream::data(0).write(text.as_bytes()));
            let is_stopped = reviewer.review.judge_part(part, &keep, &progress).is_err();
            verdicts.iter().try_for_each(|text| reviewer.review.add_verdicts(text))?;
            reply(ReviewReport::new(&reviewer.review, is_stopped))
        }
        ("decisions", Some(Reading { last_record: Some(record), .. })) => {
            reply(play::decisions(record)?)
        }
        (_, Some(Reading { audit, last_notes: Some(_), .. })) => {
            audit.check().and(reply(audit.totals()))
        }
        (_, Some(reading)) => reply(reading.audit.totals()),
        (_, None) => Err(refusal("no files are open")),
    })
}

#[derive(Deserialize)]
struct Open {
    /// The name of each input, and its encoding.
    files: Vec<(String, Option<String>)>,
    request: Value,
    wants_reports: bool,
    wants_totals: bool,
    /// The request of a review.
    review: Option<Value>,
}

#[derive(Serialize)]
#[serde(rename_all = "lowercase")]
enum Step {
    Hand(Option<ReplayReport>),
    Note(String),
    Error(Failure),
}

struct Reading {
    files: HandFiles,
    audit: Audit,
    reviewer: Option<Reviewer>,
    open: Open,
    /// Once the files have ended, the notes that are still to be given.
    last_notes: Option<Vec<String>>,
    /// That of the last valid hand.
    last_record: Option<Record>,
}

impl Reading {
    fn new(open: Open) -> Result<Self, Error> {
        let mut files = Vec::new();
        for (name, label) in open.files.clone() {
            files.push((name, label.map_or(Ok(Decoding::default()), |label| label.parse())?));
        }
        let files = files.into_iter().enumerate();
        let files =
            HandFiles::new(files.map(|(at, (name, it))| TextFile::new(name, Stream::data(at), it)));
        let audit = read::<Replay>(&open.request)?.start()?;
        let review =
            open.review.as_ref().map(|it| read::<Review>(it)?.start(audit.clone(), REVIEW_MEMORY));
        Ok(Self {
            files,
            audit,
            reviewer: review.transpose()?,
            open,
            last_notes: None,
            last_record: None,
        })
    }

    fn next(&mut self) -> Option<Step> {
        let found = self.files.next().or_else(|| {
            self.reviewer.is_none().then_some(())?;
            let notes = self.last_notes.get_or_insert_with(|| {
                self.audit.add_tournaments(self.files.tournaments());
                let mut notes = self.audit.notes();
                let count = self.audit.tournaments.len();
                if count > 0 && !self.open.wants_totals {
                    notes.push(format!(
                        "{count} tournament summaries are not hands: replay() gives them"
                    ));
                }
                notes
            });
            notes.pop().map(Found::Note)
        });
        Some(match found? {
            Found::Hand(hand) => {
                self.audit.add(&hand, self.open.wants_totals);
                self.reviewer.iter_mut().for_each(|it| it.add(&hand));
                let is_wanted = self.open.wants_reports && self.audit.wants(&hand);
                let report = is_wanted.then(|| self.audit.report(&hand));
                self.last_record = hand.outcome.ok().map(|it| it.0);
                Step::Hand(report)
            }
            Found::Note(note) => Step::Note(rename_flags(&note, camel_case)),
            Found::Error(error) => Step::Error(error.into()),
        })
    }
}

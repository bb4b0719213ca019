//! The hands of many files, in order and each once.

use std::collections::VecDeque;
use std::path::{Path, PathBuf};
use std::{iter, mem};

use super::cut::{Cutter, Unread};
use super::find::Files;
use super::repeats::{self, Repeats};
use super::{Decoding, FileHand, TextFile, ordered};
use crate::Error;
use crate::Progress;
use crate::history::Tournament;

/// A hand, or a message that belongs between two hands.
#[derive(Clone, Debug)]
pub enum Found<H> {
    /// A hand, valid or not.
    Hand(H),
    /// Something that the user should know, such as that some hands were repeated.
    Note(String),
    /// A file, or a part of one, that cannot be read. The hands after it still come.
    Error(Error),
}

impl<H> Found<H> {
    fn map<T>(self, change: impl FnOnce(H) -> T) -> Found<T> {
        match self {
            Self::Hand(hand) => Found::Hand(change(hand)),
            Self::Note(note) => Found::Note(note),
            Self::Error(error) => Found::Error(error),
        }
    }
}

/// The hands of files and zip files, in any mix of formats. A hand that has come before is left out, unless it is
/// from another owner's file: see [`is_copy`](crate::history::Record::is_copy).
///
/// As an iterator it reads lazily, on the caller's thread.
pub struct HandFiles {
    cutter: Cutter,
    /// What has been cut but not yet read.
    waiting: VecDeque<Unread>,
    repeats: Repeats,
}

impl HandFiles {
    /// The hands of files, of folders with all that is under them, and of stdin for `-`.
    pub fn find(paths: &[PathBuf], decoding: Decoding) -> Self {
        let Files { found, messages, .. } = Files::find(paths);
        let cutter = Cutter::new(found, iter::empty(), decoding);
        Self { cutter, waiting: messages.into(), repeats: Repeats::default() }
    }

    /// The hands of files that are already open. Each is taken from `files` when its turn comes.
    pub fn new(files: impl IntoIterator<Item = TextFile, IntoIter: Send + 'static>) -> Self {
        let cutter = Cutter::new(Vec::new(), files.into_iter(), Decoding::default());
        Self { cutter, waiting: VecDeque::new(), repeats: Repeats::default() }
    }

    /// The paths still to be read that are surely hand histories, and must not be written over.
    #[doc(hidden)]
    pub fn expected(&self) -> impl Iterator<Item = &Path> {
        self.cutter.expected()
    }

    /// Takes the tournaments of the summaries among the files, each once. Call it after the last hand.
    pub fn tournaments(&mut self) -> Vec<Tournament> {
        repeats::distinct(mem::take(&mut self.cutter.tournaments))
    }

    /// Calls `prepare` on each hand, and then `take` on everything in order, on as many threads as the
    /// `rayon` pool has. It gives the [`tournaments`](Self::tournaments), and ends early at an error from
    /// `take`, or if `progress` asks.
    pub fn read_in_parallel<T, E: Send>(
        mut self,
        progress: Progress<'_>,
        prepare: impl Fn(&FileHand) -> T + Sync,
        mut take: impl FnMut(Found<(FileHand, T)>) -> Result<(), E> + Send,
    ) -> Result<Vec<Tournament>, E> {
        let Self { cutter, waiting, repeats } = &mut self;
        let prepared = |found: Found<FileHand>| {
            found.map(|hand| {
                let prepared = prepare(&hand);
                (hand, prepared)
            })
        };
        let work = |found: Unread| prepared(found.map(|(file, text)| FileHand::new(file, text)));
        let mut take_all = |all: Vec<Found<(FileHand, T)>>, is_last: bool| {
            for found in all {
                let found = match found {
                    Found::Hand((hand, its)) => {
                        repeats.admit(hand).map(|hand| Found::Hand((hand, its)))
                    }
                    message => Some(message),
                };
                repeats.ready.drain(..).map(prepared).try_for_each(&mut take)?;
                found.map_or(Ok(()), &mut take)?;
            }
            if is_last {
                repeats.finish();
            }
            repeats.ready.drain(..).map(prepared).try_for_each(&mut take)
        };

        take_all(waiting.drain(..).map(work).collect(), false)?;
        let next = || {
            let batch = progress(cutter.progress()).is_continue().then(|| cutter.next_batch());
            batch.filter(|batch| !batch.is_empty())
        };
        let work_all = |batch: Vec<_>| batch.into_iter().map(work).collect();
        ordered::run(rayon::current_num_threads(), next, work_all, |all| take_all(all, false))?;
        take_all(Vec::new(), true)?;
        Ok(self.tournaments())
    }
}

impl Iterator for HandFiles {
    type Item = Found<FileHand>;

    fn next(&mut self) -> Option<Self::Item> {
        while self.repeats.ready.is_empty() {
            if self.waiting.is_empty() {
                self.waiting = self.cutter.next_batch().into();
            }
            let Some(found) = self.waiting.pop_front() else {
                self.repeats.finish();
                break;
            };
            let found = match found.map(|(file, text)| FileHand::new(file, text)) {
                Found::Hand(hand) => self.repeats.admit(hand).map(Found::Hand),
                message => Some(message),
            };
            self.repeats.ready.extend(found);
        }
        self.repeats.ready.pop_front()
    }
}

//! Reads the hands of many files for `replay` and `convert`: on all cores, yet in order.

use std::ops::ControlFlow;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use riverrank::files::{FileHand, Found, HandFiles};
use riverrank::history::Tournament;

use crate::args::Threads;
use crate::input::Decoding;
use crate::output;
use crate::watch::Bar;

/// The arguments that say what to read.
#[derive(clap::Args)]
pub struct Histories {
    /// Hand history files, folders or zips of them, or - for stdin
    #[arg(value_name = "PATH", default_value = "-")]
    paths: Vec<PathBuf>,
    #[command(flatten)]
    pub decoding: Decoding,
    #[command(flatten)]
    threads: Threads,
}

/// Says something about a hand on stderr.
pub fn tell(hand: &FileHand, kind: &str, message: &str) {
    output::tell(kind, &format!("{}: {message}", hand.place()));
}

/// The number of files, or parts of them, that could not be read. Each has been reported.
#[must_use]
pub struct Unreadable(usize);

impl Unreadable {
    pub fn check(self) -> Result<()> {
        ensure!(self.0 == 0, "{} file(s) or folder(s) could not be read", self.0);
        Ok(())
    }
}

impl Histories {
    pub fn files(&self) -> HandFiles {
        HandFiles::find(&self.paths, self.decoding.chosen())
    }

    /// As [`HandFiles::read_in_parallel`], with the messages on stderr and a progress bar.
    pub fn read<T>(
        &self,
        files: HandFiles,
        prepare: impl Fn(&FileHand) -> T + Sync,
        mut take: impl FnMut(&FileHand, T) -> Result<()> + Send,
    ) -> Result<(Vec<Tournament>, Unreadable)> {
        self.threads.apply()?;
        let (bar, mut unreadable) = (Bar::new(), 0);
        let progress = |done| {
            bar.show("Reading", done);
            ControlFlow::Continue(())
        };
        let tournaments = files.read_in_parallel(&progress, prepare, |found| {
            match found {
                Found::Hand((hand, prepared)) => take(&hand, prepared)?,
                Found::Note(note) => output::note(&note),
                Found::Error(error) => {
                    output::tell("error", &error.to_string());
                    unreadable += 1;
                }
            }
            anyhow::Ok(())
        })?;
        Ok((tournaments, Unreadable(unreadable)))
    }
}

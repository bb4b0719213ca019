//! Reads a judge's input a line at a time, and says where it goes wrong.

use anyhow::{Context, Result, bail, ensure};
use riverrank::files::TextFile;

use crate::output::quote;
use riverrank::request::whole;

/// All cases are read before any is answered, so that a bad file gives no answers at all.
const MAX_CASES: usize = 100_000;

pub struct Lines(TextFile);

impl Lines {
    pub fn new(input: TextFile) -> Self {
        Self(input)
    }

    /// `FILE, line N` for the line last read.
    pub fn place(&self) -> String {
        self.0.place(self.0.line_number())
    }

    /// Reads the next line that is not blank, which holds `what`, and hands its words to `read`.
    pub fn words<T>(&mut self, what: &str, read: impl FnOnce(&[&str]) -> Result<T>) -> Result<T> {
        let Some(line) = self.next()? else {
            bail!("{}: the input ends here, before {what}", self.place());
        };
        read(&line.split_whitespace().collect::<Vec<_>>())
            .with_context(|| format!("{}: {what}", self.place()))
    }

    /// Reads a line of exactly `count` words, each with `read`.
    pub fn list<T>(
        &mut self,
        what: &str,
        count: usize,
        read: impl Fn(&str) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.words(what, |words| {
            let (found, line) = (words.len(), quote(&words.join(" ")));
            ensure!(found == count, "expected {count} value(s), but found {found} in {line}");
            words.iter().map(|word| read(word)).collect()
        })
    }

    /// Reads a line of exactly `N` whole numbers.
    pub fn numbers<const N: usize>(&mut self, what: &str) -> Result<[u32; N]> {
        let numbers = self.list(what, N, |word| Ok(whole(word)?))?;
        Ok(std::array::from_fn(|at| numbers[at]))
    }

    /// Reads the number of cases, then each case, and then expects the end.
    pub fn cases<T>(mut self, mut read: impl FnMut(&mut Self, u32) -> Result<T>) -> Result<Vec<T>> {
        let [count] = self.numbers("the number of cases")?;
        ensure!(
            count as usize <= MAX_CASES,
            "{}: {count} cases are past the limit of {MAX_CASES}",
            self.place()
        );
        let cases = (1..=count).map(|case| read(&mut self, case)).collect::<Result<_>>()?;
        self.end("the last case")?;
        Ok(cases)
    }

    pub fn end(&mut self, last: &str) -> Result<()> {
        match self.next()? {
            Some(line) => {
                bail!("{}: {} is left over after {last}", self.place(), quote(line.trim()))
            }
            None => Ok(()),
        }
    }

    fn next(&mut self) -> Result<Option<String>> {
        loop {
            match self.0.line()? {
                Some(line) if line.trim().is_empty() => {}
                line => return Ok(line),
            }
        }
    }
}

//! `riverrank replay`

mod chart;
mod results;

use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use riverrank::betting::Chips;
use riverrank::history::{HandText, HistoryError, Splitter};
use serde_json::{Value, json};
use walkdir::WalkDir;

use crate::failure::Failed;
use crate::input::Input;
use crate::output::{self, Output, grouped, quote};
use crate::watch;
use results::Results;

const EXAMPLES: &str = "\
Examples:
  riverrank replay data/session.phhs
  riverrank replay hands/ --svg results.svg --player Alice

Adjusted results share each all-in pot by exact equity, which takes out the luck of the board.";

/// Check PHH hand histories, and total each player's results
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// .phh and .phhs files, folders of them, or - for stdin
    #[arg(value_name = "PATH", default_value = "-")]
    paths: Vec<PathBuf>,
    /// Draw the running actual and adjusted results in this file
    #[arg(long, value_name = "FILE")]
    svg: Option<PathBuf>,
    /// Show and draw only this player
    #[arg(long, value_name = "NAME")]
    player: Option<String>,
    /// Print a JSON object for each hand
    #[arg(long)]
    json: bool,
}

struct Session<'a> {
    args: &'a Args,
    out: &'a mut Output,
    results: Results,
    /// The hands that are sound, skipped and invalid.
    counts: [u64; 3],
}

pub fn run(args: &Args, out: &mut Output) -> Result<()> {
    let files: Vec<Vec<PathBuf>> =
        args.paths.iter().map(|path| files_in(path)).collect::<Result<_>>()?;
    let size = |path: &PathBuf| path.metadata().map_or(0, |file| file.len()) as f64;
    let all_bytes: f64 = files.iter().flatten().map(size).sum();
    let mut session = Session {
        args,
        out,
        results: Results::new(args.player.clone(), args.svg.is_some()),
        counts: [0; 3],
    };
    let mut unreadable = 0;
    watch::with_progress(|progress| {
        let mut bytes_read = 0;
        for path in files.iter().flatten() {
            let read = session.read(path, &mut |bytes| {
                bytes_read += bytes;
                let _ = progress(bytes_read as f64 / all_bytes.max(1.0));
            });
            match read {
                Err(error) if session.out.failure().is_some() => return Err(error),
                Err(error) => {
                    output::tell("error", &format!("{error:#}"));
                    unreadable += 1;
                }
                Ok(()) => {}
            }
        }
        Ok(())
    })?;

    let Session { out, results, counts: [sound, skipped, invalid], .. } = session;
    if !args.json && sound + skipped + invalid > 0 {
        results.write(out)?;
        writeln!(
            out,
            "Hands: {} sound, {} skipped, {} invalid",
            grouped(sound),
            grouped(skipped),
            grouped(invalid)
        )?;
    }
    if let Some(name) = args.player.as_ref().filter(|_| results.is_empty()) {
        bail!("--player: no sound hand has a player called {}", quote(name));
    }
    if let Some(path) = &args.svg {
        output::save(
            path,
            chart::draw(&results)
                .ok_or(Failed("there is no sound hand to draw".into()))?
                .as_bytes(),
        )?;
    }
    ensure!(unreadable == 0, "{unreadable} file(s) could not be read");
    ensure!(invalid == 0, Failed(format!("{} hand(s) are invalid", grouped(invalid))));
    Ok(())
}

/// The path itself, or the hand histories under it in the order of their names.
fn files_in(path: &Path) -> Result<Vec<PathBuf>> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let is_history = |path: &PathBuf| {
        let is_hidden =
            path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"._"));
        let extension = path.extension().unwrap_or_default();
        ["phh", "phhs"].iter().any(|known| extension.eq_ignore_ascii_case(known))
            && !is_hidden
            && !path.is_dir()
    };
    let entries = WalkDir::new(path)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter()
        .map(|entry| entry.map(walkdir::DirEntry::into_path));
    let mut files: Vec<PathBuf> = entries
        .collect::<Result<_, _>>()
        .with_context(|| format!("cannot read {}", path.display()))?;
    files.retain(is_history);
    ensure!(!files.is_empty(), "{} has no .phh or .phhs files", path.display());
    Ok(files)
}

impl Session<'_> {
    fn read(&mut self, path: &Path, advance: &mut dyn FnMut(usize)) -> Result<()> {
        let (mut input, mut splitter, mut bytes) =
            (Input::open(Some(path))?, Splitter::default(), 0);
        while let Some(line) = input.line()? {
            bytes += line.len() + 1;
            if let Some(hand) = splitter.push(&line) {
                self.take(input.name(), &hand)?;
                advance(std::mem::take(&mut bytes));
            }
        }
        advance(bytes);
        self.take(
            input.name(),
            &splitter.finish().with_context(|| format!("{} has no hands", input.name()))?,
        )
    }

    fn take(&mut self, file: &str, hand: &HandText) -> Result<()> {
        let tell = |kind: &str, message: &str| {
            output::tell(
                kind,
                &format!("{file}, hand {} (line {}): {message}", hand.number, hand.line),
            )
        };
        let (record, replay) = match hand.parse().and_then(|record| Ok((record.replay()?, record)))
        {
            Ok((replay, record)) => (record, replay),
            Err(error) => {
                let (status, count) = if matches!(error, HistoryError::Skipped(_)) {
                    ("skipped", 1)
                } else {
                    ("invalid", 2)
                };
                self.counts[count] += 1;
                if self.args.json {
                    self.out.json(&json!({"file": file, "hand": hand.number, "status": status, "reason": error.to_string()}))?;
                }
                if !self.args.json || status == "invalid" {
                    tell(status, &error.to_string());
                }
                return Ok(());
            }
        };
        self.counts[0] += 1;
        let adjusted = replay.adjusted_net();
        if !self.args.json || self.args.svg.is_some() || self.args.player.is_some() {
            self.results.add(&record, &replay.net, &adjusted);
        }
        if !self.args.json {
            replay.notes.iter().for_each(|note| tell("note", note));
            return Ok(());
        }
        let mut object = json!({
            "file": file,
            "hand": hand.number,
            "status": "ok",
            "players": record.players,
            "currency": record.currency,
            "finishing_stacks": replay.finishing_stacks.iter().map(|stack| stack.map(number)).collect::<Value>(),
            "net": replay.net.iter().map(|&net| number(net)).collect::<Value>(),
            "adjusted_net": adjusted.iter().map(|net| number(net.round(4))).collect::<Value>(),
        });
        if !replay.notes.is_empty() {
            object["notes"] = replay.notes.into();
        }
        Ok(self.out.json(&object)?)
    }
}

/// A JSON number with exactly the amount's digits.
fn number(amount: Chips) -> Value {
    amount.to_string().parse().map_or(Value::Null, Value::Number)
}

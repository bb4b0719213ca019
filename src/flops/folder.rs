//! Keeps a study's work on disk as it goes, so that it can resume.
//!
//! `spot.txt` says which spot the folder holds. Each flop has its solution, as in `Ks7h2d.sol`, and its
//! figures, as in `Ks7h2d.json`. Every file is written whole or not at all.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use super::{FlopResult, Study};
use crate::error::{Error, ErrorKind, ensure};
use crate::postflop::Solver;
use crate::progress::Cancelled;
use crate::system::write_whole;
use crate::{CardSet, Progress};

/// A folder that holds the flops of one spot.
#[derive(Debug)]
pub struct Folder(PathBuf);

fn unwritable(path: &Path, error: &io::Error) -> Error {
    Error::new(ErrorKind::File(error.kind()), format!("cannot write {}: {error}", path.display()))
        .on("dir")
}

fn write(path: &Path, contents: impl FnOnce(&mut File) -> io::Result<()>) -> Result<(), Error> {
    write_whole(path, contents).map_err(|error| unwritable(path, &error))
}

impl Folder {
    /// Opens the study's folder, or makes it. One that holds another spot is an error.
    pub fn open(path: &Path, study: &Study) -> Result<Self, Error> {
        ensure!(!path.is_file(), Value "dir", "{} is not a folder", path.display());
        fs::create_dir_all(path).map_err(|error| unwritable(path, &error))?;
        let (name, label) = (path.display(), path.join("spot.txt"));
        // The board there is only a placeholder.
        let fields = study.spot.as_fields();
        let fields: Vec<&str> = fields.lines().filter(|line| !line.starts_with("board ")).collect();
        match fs::read(&label) {
            Ok(found) => {
                let is_same = String::from_utf8_lossy(&found).lines().eq(fields);
                ensure!(is_same, Value "dir", "{name} holds another spot, which its spot.txt describes: give each spot a --dir of its own");
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                let is_flop = |path: PathBuf| path.file_stem()?.to_str()?.parse::<CardSet>().ok();
                let mut files =
                    fs::read_dir(path).map_err(|it| Error::unreadable(&name, &it))?.flatten();
                let has_flops =
                    files.any(|file| is_flop(file.path()).is_some_and(|it| it.len() == 3));
                ensure!(!has_flops, Value "dir", "{name} has files of flops, and no spot.txt to say of which spot: give another --dir");
                write(&label, |file| writeln!(file, "{}", fields.join("\n")))?;
            }
            Err(error) => return Err(Error::unreadable(label.display(), &error)),
        }
        Ok(Self(path.into()))
    }

    /// Gives the study all the work that is here. A flop whose files are damaged is left to be solved.
    pub fn resume(
        &self,
        study: &mut Study,
        memory: u64,
        progress: Progress<'_>,
        notes: &mut Vec<String>,
    ) -> Result<(), Error> {
        let flops = study.remaining();
        for (done, &flop) in flops.iter().enumerate() {
            let progress = |_| progress(done as f64 / flops.len() as f64);
            progress(0.0).continue_value().ok_or(Cancelled)?;
            let saved = fs::read(self.file(flop, "json"))
                .ok()
                .and_then(|it| serde_json::from_slice(&it).ok());
            if saved.filter(|it: &FlopResult| it.flop == flop).is_some_and(|it| study.add(it)) {
                continue;
            }
            // Those were the figures of another decision, or there are none.
            let Ok(file) = File::open(self.file(flop, "sol")) else { continue };
            match Solver::load(file, memory).map(|solver| (solver.status(), solver)) {
                Ok((status, solver)) if solver.spot().as_fields() == study.on(flop).as_fields() => {
                    if study.is_accurate(status.exploitability, status.iterations) {
                        let result = study.result_of(&solver, &progress)?;
                        self.keep(&result, None)?;
                        study.add(result);
                    }
                }
                Ok(_) => {
                    return Err(Error::new(
                        ErrorKind::Value,
                        format!(
                            "{} is a solution of another spot: move it away",
                            self.file(flop, "sol").display()
                        ),
                    )
                    .on("dir"));
                }
                Err(error) => notes.push(format!("{flop} is solved again: {error}")),
            }
        }
        let found = flops.len() - study.remaining().len();
        notes.extend((found > 0).then(|| {
            format!("{found} of the {} flops are already in {}", flops.len(), self.0.display())
        }));
        Ok(())
    }

    /// Saves a flop's figures, and its solution if that is at hand.
    pub fn keep(&self, result: &FlopResult, solver: Option<&Solver>) -> Result<(), Error> {
        if let Some(solver) = solver {
            write(&self.file(result.flop, "sol"), |file| solver.save(file))?;
        }
        write(&self.file(result.flop, "json"), |file| file.write_all(&serde_json::to_vec(result)?))
    }

    fn file(&self, flop: CardSet, ending: &str) -> PathBuf {
        self.0.join(format!("{flop}.{ending}"))
    }
}

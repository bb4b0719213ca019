//! Turns an error into a message and an exit status.

use std::io::ErrorKind;
use std::process::ExitCode;

use crate::output::{self, Output};

/// Prints `error`. Unless it is known to be another kind, it is bad usage or unreadable input.
pub fn report(error: &anyhow::Error, out: &Output) -> ExitCode {
    let (status, message) = match out.failure() {
        Some(ErrorKind::BrokenPipe) => return ExitCode::SUCCESS,
        Some(_) => (1, format!("cannot write the output: {error:#}")),
        None => (2, format!("{error:#}")),
    };
    output::tell("error", &message);
    ExitCode::from(status)
}

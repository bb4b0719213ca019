//! The errors that have their own exit status. Any other is bad usage or unreadable input: 2.

/// The input was read but fails its check, or a file cannot be written: status 1.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Failed(pub String);

/// The user pressed Ctrl-C, or SIGTERM or SIGHUP came: status 130.
#[derive(Debug, thiserror::Error)]
#[error("interrupted")]
pub struct Interrupted;

//! Files as people really have them: text with any line ending, and folders and zips of hand histories.
//!
//! ```
//! use riverrank::files::{Decoding, Found, HandFiles};
//!
//! for found in HandFiles::find(&["data/sites".into()], Decoding::default()) {
//!     match found {
//!         Found::Hand(hand) => assert!(hand.valid().is_some(), "{}", hand.place()),
//!         Found::Note(note) => eprintln!("{note}"),
//!         Found::Error(error) => return Err(error),
//!     }
//! }
//! # Ok(())
//! ```

mod archive;
mod cut;
mod file_hand;
mod find;
mod hand_files;
mod hand_list;
mod ordered;
mod repeats;
mod text_file;

pub use file_hand::FileHand;
pub use hand_files::{Found, HandFiles};
pub use hand_list::HandList;
pub use text_file::{Decoding, TextFile};

use crate::history::{RecordError, RecordErrorKind};
use crate::{Error, ErrorKind};

/// The error for a file that is not what it should be.
fn invalid(message: String) -> Error {
    Error::new(ErrorKind::File(std::io::ErrorKind::InvalidData), message)
}

/// The error for a part of the file `name` that is no hand.
fn of_record(name: &str, error: &RecordError) -> Error {
    match error.kind() {
        RecordErrorKind::Undecodable { .. } => {
            Error::new(ErrorKind::Encoding(name.into()), format!("{name}, {error}")).on("encoding")
        }
        _ => invalid(format!("{name}: {error}")),
    }
}

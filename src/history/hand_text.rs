//! One hand's text, cut from its file but not yet read. Reading it is the slow step, and may be
//! done on any thread.

use super::RecordErrorKind::{Undecodable, Unreadable};
use super::sites::{self, ipoker, pokernow};
use super::{Record, RecordError, Site, phh};

const MAX_HAND_BYTES: usize = 1 << 20;

/// Stands for bytes that are not text. A crash leaves this character in a file, too.
pub(crate) const DAMAGE: char = '\0';
/// What a message calls the choice of an encoding, unless a front end gives its own name.
pub(crate) const ENCODING_OPTION: &str = "the encoding option";

/// The text of one hand, and where it was found.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct HandText {
    /// The number in its PHH heading, such as `[7]`; failing that, its place in the file, from 1.
    pub number: u64,
    /// Its first line in the file, from 1.
    pub line: u64,
    pub(super) text: String,
    pub(super) format: Format,
    pub(super) encoding_option: &'static str,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Format {
    Phh(phh::Framing),
    /// A site's hand that stands alone.
    Text(Site),
    IPoker(ipoker::Session),
    PokerNow(pokernow::Framing),
    /// Lines of a site's hand, without the header.
    Fragment,
}

impl HandText {
    pub(super) fn new(number: u64, line: u64, text: String, format: Format) -> Self {
        Self { number, line, text, format, encoding_option: ENCODING_OPTION }
    }

    /// A hash of a PHH hand's text, whatever its spacing.
    #[cfg(feature = "files")]
    pub(crate) fn phh_hash(&self) -> Option<u64> {
        use std::hash::{DefaultHasher, Hasher};
        matches!(self.format, Format::Phh(_)).then(|| {
            let mut hasher = DefaultHasher::new();
            self.text.lines().for_each(|line| hasher.write(line.trim().as_bytes()));
            hasher.finish()
        })
    }

    /// Whether a site's hand runs up to the end of its file or into the next hand.
    #[cfg(feature = "files")]
    pub(crate) fn ends_abruptly(&self) -> bool {
        matches!(self.format, Format::Text(site) if sites::has_cards_at_end(site))
            && !self.text.ends_with("\n\n")
    }

    /// An error if some of its bytes were not text.
    pub(super) fn check_damage(&self) -> Result<(), RecordError> {
        let Some(at) = memchr::memchr(DAMAGE as u8, self.text.as_bytes()) else { return Ok(()) };
        let before = &self.text[..at];
        let index = before.matches('\n').count();
        let (line, id) = match &self.format {
            Format::PokerNow(framing) => (framing.lines[index], pokernow::id(before)),
            Format::Text(site) => (self.line + index as u64, sites::id(*site, before)),
            Format::IPoker(_) => (self.line + index as u64, sites::id(Site::IPoker, before)),
            Format::Phh(_) | Format::Fragment => (self.line + index as u64, ""),
        };
        Err(RecordError::from(Undecodable { line, option: self.encoding_option }).with_id(id))
    }

    /// Reads the hand.
    pub fn read(&self) -> Result<Record, RecordError> {
        self.check_damage()?;
        if self.text.len() > MAX_HAND_BYTES {
            return Err(Unreadable("the hand is longer than the limit of 1 MiB".into()).into());
        }
        match &self.format {
            Format::Phh(framing) => framing.read(&self.text, self.line),
            Format::Text(site) => sites::read(*site, &self.text, self.line),
            Format::IPoker(session) => session.read(&self.text, self.line),
            Format::PokerNow(framing) => framing.read(&self.text),
            Format::Fragment => {
                let cause = match self.text.lines().any(sites::is_foreign) {
                    true => {
                        "this is in a language other than English: set the site to write its histories in English"
                    }
                    false => {
                        "this does not start with the header of a site that riverrank reads, in English: it may be \
                        from another site, or have lost its first line, which in a PokerNow log is \"entry,at,order\""
                    }
                };
                Err(Unreadable(cause.into()).into())
            }
        }
    }
}

/// Adds a line to a hand's text, unless that is already too long to be read.
pub(super) fn push_line(text: &mut String, line: &str) {
    if text.len() <= MAX_HAND_BYTES {
        text.push_str(line);
        text.push('\n');
    }
}

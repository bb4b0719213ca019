//! Writes results to stdout and notes to stderr, and keeps users' text harmless in both.

use std::io::{self, BufWriter, ErrorKind, Stdout, Write};

use riverrank::Fraction;
use riverrank::text::is_unsafe;
pub use riverrank::text::{grouped, percent, plain, quote, ratio, run_together, shorten};

/// Buffered stdout, which remembers that a write failed.
pub struct Output {
    stdout: BufWriter<Stdout>,
    failure: Option<ErrorKind>,
    colour: bool,
}

impl Output {
    pub fn stdout() -> Self {
        let colour = anstream::AutoStream::choice(&io::stdout()) != anstream::ColorChoice::Never;
        Self { stdout: BufWriter::new(io::stdout()), failure: None, colour }
    }

    pub fn is_terminal(&self) -> bool {
        io::IsTerminal::is_terminal(self.stdout.get_ref())
    }

    /// Whether stdout is a terminal that wants colour.
    pub fn has_colour(&self) -> bool {
        self.colour
    }

    pub fn failure(&self) -> Option<ErrorKind> {
        self.failure
    }

    /// Writes one JSON object on a line.
    pub fn json(&mut self, object: &impl serde::Serialize) -> io::Result<()> {
        writeln!(self, "{}", json(object)?)
    }
}

/// JSON text, in which every character that a terminal would obey is escaped.
pub fn json(object: &impl serde::Serialize) -> serde_json::Result<String> {
    let text = serde_json::to_string(object)?;
    if text.bytes().all(|byte| byte < 0x7F) {
        return Ok(text);
    }
    let escaped = |letter| {
        if is_unsafe(letter) { format!("\\u{:04x}", u32::from(letter)) } else { letter.into() }
    };
    Ok(text.chars().map(escaped).collect())
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.stdout.write(bytes).inspect_err(|error| self.failure = Some(error.kind()))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stdout.flush().inspect_err(|error| self.failure = Some(error.kind()))
    }
}

pub fn note(message: &str) {
    tell("note", message);
}

/// Runs `work`, and shows the notes that it leaves, whether or not it fails.
pub fn noting<T>(work: impl FnOnce(&mut Vec<String>) -> T) -> T {
    let mut notes = Vec::new();
    let result = work(&mut notes);
    notes.iter().for_each(|message| note(message));
    result
}

pub fn tell(kind: &str, message: &str) {
    // If stderr fails there is nowhere left to say so.
    let _ = writeln!(io::stderr(), "{kind}: {}", plain(message));
}

pub fn decimal(fraction: Fraction) -> f64 {
    *fraction.numer() as f64 / *fraction.denom() as f64
}

/// A whole number as it is, and any other as `p/q ≈ 1.234`.
pub fn readable(fraction: Fraction) -> String {
    if fraction.is_integer() {
        fraction.to_string()
    } else {
        format!("{fraction} ≈ {:.3}", decimal(fraction))
    }
}

/// Enough decimals for a hundredth of a percent of an amount, and at least two.
pub fn decimals(amount: f64) -> usize {
    (4.0 - amount.log10().floor()).clamp(2.0, 20.0) as usize
}

/// Never `-0.00`.
pub fn fixed(amount: f64, decimals: usize) -> String {
    let is_zero = amount.abs() < 0.5 / 10f64.powi(decimals as i32);
    format!("{:.decimals$}", if is_zero { 0.0 } else { amount })
}

/// A probability, as in `12.50% of the time`.
pub fn how_often(probability: f64) -> String {
    match probability {
        often @ 0.0001.. => format!("{} of the time", percent(often)),
        seldom => format!("once in {:.1e} hands", 1.0 / seldom),
    }
}

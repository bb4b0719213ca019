//! Readers for the kinds of argument that several commands share.

use anyhow::{Result, anyhow};
use clap::builder::{PossibleValuesParser, TypedValueParser};

#[derive(clap::Args)]
pub struct Threads {
    /// The most threads to use; results do not depend on it [default: all cores]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

impl Threads {
    pub fn apply(&self) -> Result<()> {
        let Some(threads) = self.threads else { return Ok(()) };
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads.into())
            .build_global()
            .map_err(|error| anyhow!("cannot start {threads} threads: {error}"))
    }
}

#[derive(clap::Args)]
pub struct Memory {
    /// The most memory to use, as in 500MB or 8GB; a plain number is in MB [default: 80% of what is free]
    #[arg(long, value_name = "SIZE", value_parser = size)]
    memory: Option<u64>,
}

impl Memory {
    pub fn bytes(&self) -> u64 {
        self.memory.unwrap_or_else(riverrank::system::default_memory)
    }
}

fn size(text: &str) -> Result<u64> {
    let megabytes = parse_size::Config::new().with_default_factor(1_000_000);
    megabytes.parse_size(text).map_err(|_| anyhow!("write a size such as 500MB or 8GB"))
}

/// Reads one of the library's named values, and lists them in the help.
pub fn one_of<T: Copy + Send + Sync>(
    all: &'static [T],
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T> {
    let find = move |text: String| {
        all.iter().copied().find(|&value| name(value) == text).ok_or("unknown name")
    };
    PossibleValuesParser::new(all.iter().copied().map(name)).try_map(find)
}

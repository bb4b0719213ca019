//! Every Rust export, side by side in one `no_std` crate.
#![no_std]
#![forbid(unsafe_code)]

pub mod tables {
    include!("holdem.rust.rs");
    include!("short-deck.rust.rs");
    include!("short-deck-trips.rust.rs");
    include!("razz.rust.rs");
    include!("deuce-to-seven.rust.rs");
    include!("badugi.rust.rs");
}

pub mod maps {
    include!("holdem.phf.rs");
    include!("short-deck.phf.rs");
    include!("short-deck-trips.phf.rs");
    include!("razz.phf.rs");
    include!("deuce-to-seven.phf.rs");
    include!("badugi.phf.rs");
}

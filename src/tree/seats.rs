//! The names of the seats before the flop.

use crate::error::{Error, error, quoted};

/// Every name. The last six count back from the big blind, and the others on from the first to act.
const NAMES: [&str; 9] = ["UTG", "UTG+1", "UTG+2", "LJ", "HJ", "CO", "BTN", "SB", "BB"];
const LOJACK: usize = 3;

/// The positions, from the first to act to the big blind.
pub(crate) fn seat_names(seats: usize) -> Vec<String> {
    let name = |seat: usize| match (seat, seat + NAMES.len() - seats) {
        (0, LOJACK) => NAMES[0],
        (_, late) if late >= LOJACK => NAMES[late],
        _ => NAMES[seat],
    };
    (0..seats).map(|seat| name(seat).into()).collect()
}

/// A seat's name at some table, in any case.
pub(crate) fn seat_name(text: &str) -> Option<&'static str> {
    NAMES.into_iter().find(|name| name.eq_ignore_ascii_case(text))
}

/// The seat that has this name. Heads-up the small blind is also the button, and of six the first is the lojack.
pub(crate) fn find_seat(names: &[String], name: &str) -> Result<usize, Error> {
    let is_first = matches!((names.len(), seat_name(name)), (2, Some("BTN")) | (6, Some("LJ")));
    let seat = names.iter().position(|it| it.eq_ignore_ascii_case(name.trim()));
    seat.or(Some(0).filter(|_| is_first && names.iter().any(|it| it == "BB"))).ok_or_else(|| {
        error!(Value, "{} is not a seat: they are {}", quoted(name), names.join(", "))
    })
}

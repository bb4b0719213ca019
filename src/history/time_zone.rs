//! The time zones that sites name, so that hands from several can be put in order.

use jiff::civil::DateTime;
use jiff::tz::{self, TimeZone};

/// The zones whose clocks have changed, by PokerStars' names for them.
static ZONES: [(&str, TimeZone); 12] = [
    ("ET", tz::get!("America/New_York")),
    ("CT", tz::get!("America/Chicago")),
    ("MT", tz::get!("America/Denver")),
    ("PT", tz::get!("America/Los_Angeles")),
    ("AT", tz::get!("America/Halifax")),
    ("BRT", tz::get!("America/Sao_Paulo")),
    ("WET", tz::get!("Europe/Lisbon")),
    ("CET", tz::get!("Europe/Paris")),
    ("EET", tz::get!("Europe/Helsinki")),
    ("MSK", tz::get!("Europe/Moscow")),
    ("AET", tz::get!("Australia/Sydney")),
    ("NZT", tz::get!("Pacific/Auckland")),
];

/// The names of one offset from UTC, in minutes.
const OFFSETS: [(&[&str], i32); 17] = [
    (&["HT", "HST"], -600),
    (&["PST"], -480),
    (&["PDT", "MST"], -420),
    (&["MDT", "CST"], -360),
    (&["CDT", "EST"], -300),
    (&["EDT", "AST"], -240),
    (&["ART", "ADT"], -180),
    (&["BST", "WEST"], 60),
    (&["CEST"], 120),
    (&["EEST"], 180),
    (&["IST"], 330),
    (&["CCT", "AWST", "HKT", "SGT"], 480),
    (&["JST", "KST"], 540),
    (&["AEST"], 600),
    (&["AEDT"], 660),
    (&["NZST"], 720),
    (&["NZDT"], 780),
];

/// Seconds since 1970, to put hands in order.
pub(super) fn timestamp(clock: Option<DateTime>, zone: Option<&str>) -> Option<i64> {
    let zone = zone.map_or(TimeZone::UTC, named);
    Some(zone.to_timestamp(clock?).ok()?.as_second())
}

/// The zone with this name. Any other is UTC.
fn named(name: &str) -> TimeZone {
    let fixed = || {
        let (_, minutes) = OFFSETS.iter().find(|(names, _)| names.contains(&name))?;
        Some(tz::Offset::from_seconds(60 * minutes).ok()?.to_time_zone())
    };
    let zone = ZONES.iter().find(|(its, _)| *its == name).map(|(_, zone)| zone.clone());
    zone.or_else(fixed).unwrap_or(TimeZone::UTC)
}

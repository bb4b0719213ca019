//! Tells a site's lines by their look, before they are read.

use super::dialect::DIALECTS;
use super::pokernow;
use crate::history::Site;

pub const SUMMARY: &str = "*** SUMMARY ***";

/// What a line may start.
#[derive(Clone, Copy)]
pub enum Start {
    Hand(Site),
    /// A hand in another language.
    Foreign,
    PokerNow(pokernow::Columns),
    Unsupported(&'static str),
}

/// How other sites' headers that have a `#` begin.
const HEADERS: [(&str, Start); 7] = [
    ("Full Tilt Poker Game #", Start::Unsupported("Full Tilt")),
    ("FullTiltPoker Game #", Start::Unsupported("Full Tilt")),
    ("Ignition Hand #", Start::Unsupported(IGNITION)),
    ("Bodog Hand #", Start::Unsupported(IGNITION)),
    ("Bovada Hand #", Start::Unsupported(IGNITION)),
    ("PPPoker Hand #", Start::Unsupported("PPPoker")),
    ("CoinPoker Hand #", Start::Unsupported("CoinPoker")),
];

const IGNITION: &str = "Ignition (Bodog, Bovada)";

/// How other sites' first lines begin.
const OTHER_SITES: [(&str, &str); 5] = [
    ("***** 888poker Hand History", "888poker"),
    ("***** Hand History for Game", "partypoker"),
    ("<session sessioncode=", "iPoker"),
    ("Game started at: ", "WPN (Winning Poker Network)"),
    ("Game Hand #", "WPN (Winning Poker Network)"),
];

/// The last thing to start on this line, and at which byte. That is not 0 if a file with no last
/// line ending was joined to another.
///
/// A header with no date was cut short, unless it `is_name`: a player may be called `Poker Hand #1`.
pub fn last_start(line: &str, is_name: impl Fn(usize, &str) -> bool) -> Option<(usize, Start)> {
    if let Some((_, site)) =
        OTHER_SITES.iter().find(|(start, _)| line.starts_with(start) && !is_name(0, start))
    {
        return Some((0, Start::Unsupported(site)));
    }
    if let Some(before) = line.trim_end().strip_suffix(pokernow::HEADER) {
        return Some((before.len(), Start::PokerNow(pokernow::Columns::USUAL)));
    }
    if let Some(columns) = pokernow::Columns::read(line) {
        return Some((0, Start::PokerNow(columns)));
    }
    if line.ends_with('"') && line.contains(" said, \"") {
        return None;
    }
    let has_id = |text: &str| {
        text.contains('#') && ["Hand #", "Game #", "HandId: #"].iter().any(|it| text.contains(it))
    };
    let known = DIALECTS.iter().map(|it| (it.opening, Start::Hand(it.site)));
    let headers = has_id(line).then(|| known.chain(HEADERS)).into_iter().flatten();
    let found = headers.filter_map(|(header, start)| {
        let (at, _) = line.rmatch_indices(header).take(2).find(|&(at, _)| has_id(&line[at..]))?;
        (has_shape(&line[at..], "0000/00/00") || !is_name(at, header))
            .then_some((at, header, start))
    });
    // `PPPoker Hand #` holds `Poker Hand #`: of two that end together, the longer counts.
    let last = found.max_by_key(|&(at, header, _)| (at + header.len(), header.len()));
    last.map(|(at, _, start)| (at, start))
        .or(is_foreign_header(line).then_some((0, Start::Foreign)))
}

/// The site whose header this is the start of, if it stops before its id.
pub fn cut_header(text: &str) -> Option<Site> {
    if text.starts_with("Winamax Poker - ") && !text.contains("summary") {
        return Some(Site::Winamax);
    }
    let starts = |header: &&str| header.starts_with(text);
    DIALECTS
        .iter()
        .find(|it| starts(&it.opening) || it.headers.iter().any(starts))
        .map(|it| it.site)
}

/// In any language a header has the site's name, a long number and the time.
fn is_foreign_header(line: &str) -> bool {
    line.len() > 60
        && line.contains('/')
        && has_shape(line, "0:00:00")
        && has_shape(line, "00000000")
        && ["PokerStars", "Winamax"].iter().any(|site| line.contains(site))
        && !line.contains(['"', '@'])
}

/// Whether some part of the text is like `shape`, in which 0 stands for any digit.
fn has_shape(text: &str, shape: &str) -> bool {
    let fits = |(&byte, its): (&u8, u8)| byte == its || its == b'0' && byte.is_ascii_digit();
    text.as_bytes().windows(shape.len()).any(|part| part.iter().zip(shape.bytes()).all(fits))
}

/// Whether the line may be part of a hand's summary.
pub fn is_summary_line(line: &str) -> bool {
    let starts = ["Seat ", "Total pot", "Board", "Hand was run ", "FIRST ", "SECOND ", "THIRD "];
    starts.iter().any(|start| line.starts_with(start))
}

/// Whether the line can only be from a hand, in whatever language.
pub fn is_hand_line(line: &str) -> bool {
    let heading = line.split_once("*** ").and_then(|(_, rest)| rest.split_once(" ***"));
    let is_capitals = |name: &str| name.contains(char::is_uppercase) && name == name.to_uppercase();
    heading.is_some_and(|(name, _)| is_capitals(name))
        || super::lines::seat_line(line).is_some()
        || ["-- starting hand #", "-- ending hand #"].iter().any(|part| line.contains(part))
}

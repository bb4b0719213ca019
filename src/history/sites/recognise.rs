//! Tells a site's lines by their look, before they are read.

use std::iter;

use super::dialect::DIALECTS;
use super::{open_hand_history, partypoker, pokernow, summary, wpn};
use crate::history::Site;
use crate::history::hand_text::DAMAGE;
use crate::history::search::Search;

pub const SUMMARY: &str = "*** SUMMARY ***";

/// What a line may start.
#[derive(Clone, Copy)]
pub enum Start {
    Hand(Site),
    /// A hand in another language.
    Foreign,
    PokerNow(pokernow::Columns),
    IPoker,
    Summary(Site),
    Unsupported(&'static str),
}

/// How the headers begin that have `Hand #` or `Game #`, besides those of the shared reader's sites.
static HEADERS: [(&str, Start); 10] = [
    ("Ignition Hand #", Start::Hand(Site::Ignition)),
    ("Bodog Hand #", Start::Hand(Site::Ignition)),
    ("Bodog.eu Hand #", Start::Hand(Site::Ignition)),
    ("Bovada Hand #", Start::Hand(Site::Ignition)),
    ("Full Tilt Poker Game #", Start::Unsupported("Full Tilt")),
    ("FullTiltPoker Game #", Start::Unsupported("Full Tilt")),
    ("PPPoker Hand #", Start::Unsupported("PPPoker")),
    ("SwCPoker Hand #", Start::Unsupported("SwC Poker")),
    ("Unibet Hand #", Start::Unsupported("Unibet")),
    ("WPT Global Hand #", Start::Unsupported("WPT Global")),
];

/// How other first lines begin.
static FIRST_LINES: [(&str, Start); 6] = [
    ("***** History for hand ", Start::Unsupported("OnGame")),
    ("***** Betfair Poker Hand History", Start::Unsupported("Betfair")),
    ("Stage #", Start::Unsupported("Absolute Poker")),
    ("<Game hhversion=", Start::Unsupported("Microgaming")),
    ("<description type=", Start::Unsupported("Merge")),
    ("Everleaf Gaming Game #", Start::Unsupported("Everleaf")),
];

/// What starts on this line, of the sites whose headers are not like PokerStars'.
fn other_start(line: &str) -> Option<(usize, Start)> {
    let known = || FIRST_LINES.iter().find(|it| line.starts_with(it.0)).map(|it| (0, it.1));
    let at = |text: &str, start: Start| Some((line.find_last(text)?, start));
    line.contains(['*', '<', '"', '/', '#']).then_some(())?;
    known()
        .or_else(|| partypoker::start(line))
        .or_else(|| Some((wpn::start(line)?, Start::Hand(Site::Wpn))))
        .or_else(|| at("<session sessioncode=", Start::IPoker))
        .or_else(|| Some((open_hand_history::start(line)?, Start::Hand(Site::OpenHandHistory))))
}

/// A line without the zeros that partypoker starts some with, or the stray byte that ends a file of WPN's.
pub fn without_padding(site: Option<Site>, line: &str) -> &str {
    let trimmed = line.trim_start_matches(DAMAGE);
    let is_partypoker = || {
        site == Some(Site::PartyPoker)
            || ["Game #", "#Game No", "***** "].iter().any(|it| trimmed.starts_with(it))
    };
    match line.strip_suffix(DAMAGE) {
        Some(rest)
            if site == Some(Site::Wpn) && (rest.is_empty() || rest.starts_with(wpn::END)) =>
        {
            rest
        }
        _ if trimmed.len() < line.len() && is_partypoker() => trimmed,
        _ => line,
    }
}

/// Whether a blank line after this one ends the hand.
pub fn starts_summary(line: &str) -> bool {
    line == SUMMARY || line.starts_with(wpn::END)
}

/// Whether a hand that is whole enough to audit may yet have lost some players' cards.
#[cfg(feature = "files")]
pub fn has_cards_at_end(site: Site) -> bool {
    matches!(site, Site::PokerStars | Site::GGPoker | Site::CoinPoker)
}

/// Whether a line within a hand can start nothing else, which spares nearly all of them the searches.
///
/// Whatever [`last_start`] finds has one of the `telling` bytes, or a star, and a test holds it to that. The weights of a
/// line's bytes are summed, so 0 means none of either, and 6 means just the six stars of `*** FLOP ***`.
pub fn is_ordinary(line: &str) -> bool {
    const WEIGHTS: [u8; 256] = {
        let (mut weights, mut telling) = ([0; 256], b"\0\t\"#,-/;<=".as_slice());
        while let [byte, rest @ ..] = telling {
            (weights[*byte as usize], telling) = (u8::MAX, rest);
        }
        weights[b'*' as usize] = 1;
        weights
    };
    let weight_of =
        |bytes: &[u8]| bytes.iter().map(|&it| u32::from(WEIGHTS[usize::from(it)])).sum::<u32>();
    // A long line may be garbled, and `[` may start a hand of PHH.
    if line.len() > 256 || line.trimmed().starts_with('[') {
        return false;
    }
    // Eight bytes at a time make a loop that is unrolled.
    let (words, rest) = line.as_bytes().as_chunks::<8>();
    let weight = words.iter().map(|it| weight_of(it)).sum::<u32>() + weight_of(rest);
    let is_street = || weight == 6 && line.starts_with("*** ");
    weight == 0 || is_street() || line.starts_with("Table '") && line.ends_with(" is the button")
}

/// The last thing to start on this line, and at which byte. That is not 0 if a file with no last
/// line ending was joined to another.
///
/// A header with no date was cut short, unless it `is_name`: a player may be called `Poker Hand #1`.
pub fn last_start(line: &str, is_name: impl Fn(usize, &str) -> bool) -> Option<(usize, Start)> {
    if let Some(before) = line.trim_end().strip_suffix(pokernow::HEADER) {
        return Some((before.len(), Start::PokerNow(pokernow::Columns::USUAL)));
    }
    if let Some(columns) = pokernow::Columns::read(line) {
        return Some((0, Start::PokerNow(columns)));
    }
    if line.ends_with('"') && line.has(" said, \"") {
        return None;
    }
    let summary = summary::start(line).map(|(at, site)| (at, Start::Summary(site)));
    if let Some(start) =
        summary.or_else(|| other_start(line)).filter(|&(at, _)| !is_name(at, &line[at..]))
    {
        return Some(start);
    }
    last_header(line, is_name).or_else(|| is_foreign_header(line).then_some((0, Start::Foreign)))
}

/// The last header that has `Hand #` or the like.
fn last_header(line: &str, is_name: impl Fn(usize, &str) -> bool) -> Option<(usize, Start)> {
    let has_id = |text: &str| text.has("Hand #") || text.has("Game #") || text.has("HandId: #");
    has_id(line).then_some(())?;
    let mut bytes = [false; 256];
    line.bytes().for_each(|byte| bytes[usize::from(byte)] = true);
    let mut last: Option<(usize, &str, Start)> = None;
    let mut look_for = |header: &'static str, start: &Start| {
        // Most headers start with a letter that the line lacks.
        header.bytes().take(6).all(|byte| bytes[usize::from(byte)]).then_some(())?;
        let places = iter::successors(line.find_last(header), |&at| line[..at].find_last(header));
        // Winamax's opening words may come again in a tournament's name, after its id.
        let at = places.take(2).find(|&at| has_id(&line[at..]))?;
        let is_ignition = matches!(start, Start::Hand(Site::Ignition));
        let date = if is_ignition { " - 0000-00-00 " } else { "0000/00/00" };
        // `PPPoker Hand #` holds `Poker Hand #`: of two that end together, the longer counts.
        let order = |at: usize, header: &str| (at + header.len(), header.len());
        let is_last = last.is_none_or(|last| order(last.0, last.1) <= order(at, header));
        if is_last && (has_shape(&line[at..], date) || !is_name(at, header)) {
            last = Some((at, header, *start));
        }
        Some(())
    };
    DIALECTS.iter().for_each(|it| _ = look_for(it.opening, &Start::Hand(it.site)));
    HEADERS.iter().for_each(|(header, start)| _ = look_for(header, start));
    last.map(|(at, _, start)| (at, start))
}

/// The site whose header this is the start of, if it stops before its id.
pub fn cut_header(text: &str) -> Option<Site> {
    if text.starts_with("Winamax Poker - ") && !text.has("summary") {
        return Some(Site::Winamax);
    }
    let starts = |header: &&str| header.starts_with(text);
    DIALECTS
        .iter()
        .find(|it| starts(&it.opening) || it.headers.iter().any(starts))
        .map(|it| it.site)
}

/// Whether a line that starts nothing in English has the look of a site's header.
pub fn is_foreign(line: &str) -> bool {
    let is_partypoker =
        line.starts_with("***** ") && line.ends_with(" *****") && has_shape(line, "000");
    is_foreign_header(line) || is_partypoker || line.has("PokerStars #") && has_shape(line, "#000")
}

/// In any language a header has the site's name, a long number and the time.
fn is_foreign_header(line: &str) -> bool {
    line.len() > 60
        && line.contains('/')
        && (line.has("PokerStars") || line.has("Winamax"))
        && has_shape(line, "0:00:00")
        && has_shape(line, "00000000")
        && !line.contains(['"', '@'])
}

/// Whether some part of the text is like `shape`, in which 0 stands for any digit.
fn has_shape(text: &str, shape: &str) -> bool {
    let fits = |(&byte, its): (&u8, u8)| byte == its || its == b'0' && byte.is_ascii_digit();
    text.as_bytes().windows(shape.len()).rev().any(|part| part.iter().zip(shape.bytes()).all(fits))
}

/// Whether the line may be part of a hand's summary.
pub fn is_summary_line(line: &str) -> bool {
    let starts = [
        "Seat ",
        "Seat+",
        "Total pot",
        "Total Pot",
        "Board",
        "Hand was run ",
        "FIRST ",
        "SECOND ",
        "THIRD ",
        "Game ended",
    ];
    starts.iter().any(|start| line.starts_with(start))
}

/// Whether the line can only be from a hand, in whatever language.
pub fn is_hand_line(line: &str) -> bool {
    let heading = line.around_first("*** ").and_then(|(_, rest)| rest.around_first(" ***"));
    let is_capitals = |name: &str| name.contains(char::is_uppercase) && name == name.to_uppercase();
    heading.is_some_and(|(name, _)| is_capitals(name))
        || super::lines::seat_line(line).is_some()
        || ["-- starting hand #", "-- ending hand #"].iter().any(|part| line.contains(part))
}

#[test]
fn no_header_is_an_ordinary_line() {
    let listed = HEADERS
        .iter()
        .chain(&FIRST_LINES)
        .map(|it| it.0)
        .chain(DIALECTS.iter().flat_map(|it| it.headers).copied());
    let others = [
        pokernow::HEADER,
        "<session sessioncode=",
        "{\"ohh\":",
        "Game started at: 2014/3/9",
        "Tournament #1, A",
    ];
    for header in listed.chain(others) {
        assert!(!is_ordinary(header), "{header}");
    }
}

//! Cuts a file of any format into its hands, a line at a time.
//!
//! A site's header starts a hand wherever it stands, so files may be joined in any mix, even where
//! one stops in mid-line. Text outside the sites' hands is taken for PHH.

use std::mem;

use super::RecordErrorKind::{NoHands, Unreadable, UnsupportedSite};
use super::hand_text::{DAMAGE, ENCODING_OPTION, Format, push_line};
use super::phh::{self, Splitter};
use super::search::Search;
use super::sites::summary::{self, Summaries};
use super::sites::{self, Start, ipoker, pokernow};
use super::{HandText, RecordError, Site};

/// A bound on the work for one line. More than two headers on it would mean several cuts.
const MAX_STARTS: usize = 8;

/// Takes the lines of a PHH file or of any [`Site`]'s, and gives its hands.
///
/// It passes over [tournaments' summaries](super::Tournament).
/// An error stands for a part of the file that is none of these. The hands after it still come.
///
/// ```
/// use riverrank::history::Reader;
///
/// let text = std::fs::read_to_string("data/sites/pokerstars.txt")?;
/// for hand in Reader::split(&text) {
///     let record = hand?.read()?;
///     assert_eq!(record.verify()?.recorded_net.len(), record.players.len());
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Reader {
    state: State,
    lines: u64,
    hands: u64,
    found: Vec<Result<HandText, RecordError>>,
    pub(crate) summaries: Summaries,
    pub(crate) encoding_option: Option<&'static str>,
}

#[derive(Clone, Debug)]
enum State {
    Other(Box<Splitter>),
    Hand(HandText, Part),
    PokerNow(pokernow::Log),
    IPoker(ipoker::Splitter),
    Summary(summary::Text),
    Unsupported(&'static str),
    /// Only between one state and the next.
    Closed,
}

impl Default for State {
    fn default() -> Self {
        Self::Other(Box::default())
    }
}

/// How far a site's hand has got.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Part {
    Play,
    Summary,
    /// A blank line has followed the summary's start. That ends the hand, unless the file has a
    /// blank after every line.
    Gap,
}

impl Part {
    fn add(&mut self, hand: &mut HandText, line: &str) {
        push_line(&mut hand.text, line);
        if sites::starts_summary(line) {
            *self = Self::Summary;
        } else if line.is_empty() && *self == Self::Summary {
            *self = Self::Gap;
        }
    }
}

impl Reader {
    /// The hands of a whole text.
    pub fn split(text: &str) -> impl Iterator<Item = Result<HandText, RecordError>> {
        let mut reader = Some(Self::default());
        let lines = text.lines().map(|line| Some(line.trim_start_matches('\u{FEFF}')));
        lines.chain([None]).flat_map(move |line| match line {
            Some(line) => reader.as_mut().map(|reader| reader.push(line)).unwrap_or_default(),
            None => reader.take().map(Self::finish).unwrap_or_default(),
        })
    }

    /// Takes the next line, without its ending, and gives any hands that are now known to be whole.
    pub fn push(&mut self, line: &str) -> Vec<Result<HandText, RecordError>> {
        self.lines += 1;
        if let State::Hand(hand, part) = &mut self.state
            && (*part == Part::Play || line.is_empty() || sites::is_summary_line(line))
            && sites::is_ordinary(line)
        {
            part.add(hand, line.trimmed());
            return Vec::new();
        }
        let line = sites::without_padding(self.site(), line);
        // What follows a damaged part may be the first line of the next hand.
        match line.around_last(DAMAGE.encode_utf8(&mut [0])) {
            Some((before, after)) if starts_phh(after.trim()) => {
                self.take(&line[..before.len() + 1]);
                self.start_other();
                self.take(after);
            }
            _ => self.take(line),
        }
        mem::take(&mut self.found)
    }

    /// Whether a hand has begun.
    #[cfg(feature = "files")]
    pub(crate) fn has_begun(&self) -> bool {
        self.hands > 0 || !matches!(self.state, State::Other(_))
    }

    /// The site whose hand is being taken.
    fn site(&self) -> Option<Site> {
        if let State::Hand(HandText { format: Format::Text(site), .. }, _) = self.state {
            Some(site)
        } else {
            None
        }
    }

    fn take(&mut self, line: &str) {
        // A PHH string or comment may quote a site's header, which then starts nothing.
        let is_phh_text = matches!(&self.state, State::Other(splitter)
            if splitter.is_in_string() || line.has(" = ") || line.trim_start().starts_with('#'));
        let follows_hand = self.hands > 0 || matches!(self.state, State::Hand(..));
        if follows_hand && !is_phh_text && is_garbled(line) {
            let cause = format!(
                "line {} is garbled: were files in different encodings joined?",
                self.lines
            );
            self.found.push(Err(Unreadable(cause).into()));
        }
        if is_phh_text {
            return self.add(line);
        }
        let (mut rest, mut starts) = (line, Vec::new());
        while starts.len() < MAX_STARTS
            && !rest.is_empty()
            && let Some((at, start)) = sites::last_start(rest, |at, it| self.is_name(line, at, it))
        {
            starts.push((start, &rest[at..]));
            rest = &rest[..at];
        }
        // Alone on its line, one word is too little to tell a header by.
        let may_be_header = !matches!(self.state, State::Hand(_, Part::Play))
            && if starts.is_empty() { rest.trim().contains(' ') } else { !rest.trim().is_empty() };
        match may_be_header.then(|| sites::cut_header(rest.trim())).flatten() {
            Some(site) => self.start(Start::Hand(site), rest),
            // PokerStars may write a stray byte before a summary.
            None if rest.len() == 1 && matches!(starts[..], [(Start::Summary(_), _)]) => {}
            None if starts.is_empty() || !rest.trim().is_empty() => self.add(rest),
            None => {}
        }
        starts.into_iter().rev().for_each(|(start, header)| self.start(start, header));
    }

    /// Whether what looks like a header, at this byte of the line, is a player's or a table's name.
    fn is_name(&self, line: &str, at: usize, header: &str) -> bool {
        match &self.state {
            State::Hand(hand, _) => {
                at > 0 && (line.starts_with("Seat ") || line.starts_with("Table"))
                    || hand.text.lines().skip(1).any(|earlier| earlier.contains(header))
            }
            State::PokerNow(_) => at > 0,
            _ => false,
        }
    }

    /// Gives the hands that remain at the end of the file. It is an error if the file had none.
    pub fn finish(mut self) -> Vec<Result<HandText, RecordError>> {
        self.end()
    }

    pub(crate) fn end(&mut self) -> Vec<Result<HandText, RecordError>> {
        let is_refused = matches!(self.state, State::Unsupported(_));
        self.close();
        if self.hands == 0 && !is_refused && self.found.is_empty() {
            self.found.push(Err(NoHands.into()));
        }
        mem::take(&mut self.found)
    }

    fn start(&mut self, start: Start, header: &str) {
        let was_refused = |site| matches!(self.state, State::Unsupported(same) if same == site);
        if matches!(start, Start::Unsupported(site) if was_refused(site)) {
            return;
        }
        self.close();
        let hand = |format| {
            /// Room for most hands, so that the text seldom moves as it grows.
            const USUAL_BYTES: usize = 1536;
            let mut text = String::with_capacity(USUAL_BYTES);
            push_line(&mut text, header);
            State::Hand(HandText::new(self.hands + 1, self.lines, text, format), Part::Play)
        };
        self.state = match start {
            Start::Hand(site) => hand(Format::Text(site)),
            Start::Foreign => hand(Format::Fragment),
            Start::PokerNow(columns) => State::PokerNow(pokernow::Log::new(columns, self.lines)),
            Start::IPoker => State::IPoker(ipoker::Splitter::default()),
            Start::Summary(site) => State::Summary(summary::Text::new(site, self.lines, header)),
            Start::Unsupported(site) => {
                self.found.push(Err(UnsupportedSite(site).into()));
                State::Unsupported(site)
            }
        };
        if let Start::IPoker = start {
            self.add(header);
        }
    }

    fn add(&mut self, line: &str) {
        let content = line.trimmed();
        let has_left_site = match self.state {
            State::Other(_) => false,
            State::Hand(_, Part::Gap) => !content.is_empty() && !sites::is_summary_line(content),
            // The zeros that a crash leaves after a whole line are no part of the hand.
            State::Hand(_, Part::Summary) if content.starts_with(DAMAGE) => {
                content.trim_matches(DAMAGE).is_empty()
            }
            State::Summary(_) => starts_phh(content) || sites::is_hand_line(content),
            _ => starts_phh(content),
        };
        if has_left_site {
            self.start_other();
        }
        match &mut self.state {
            State::Other(splitter) => {
                let finished = splitter.push(line);
                self.add_other(finished);
            }
            State::Hand(hand, part) => part.add(hand, content),
            State::Summary(text) => text.push(content),
            State::PokerNow(log) => log.push(line),
            State::IPoker(splitter) => {
                splitter.push(content, self.lines).into_iter().for_each(|it| self.add_game(it))
            }
            State::Unsupported(_) | State::Closed => {}
        }
    }

    fn start_other(&mut self) {
        self.close();
        self.state = State::Other(Splitter::after(self.lines - 1, self.hands).into());
    }

    fn close(&mut self) {
        match mem::replace(&mut self.state, State::Closed) {
            State::Other(splitter) => self.add_other(splitter.finish()),
            State::Hand(hand, _) => self.add_hand(hand),
            State::Summary(text) => {
                self.summaries.add(&text, self.encoding_option.unwrap_or(ENCODING_OPTION));
            }
            State::PokerNow(log) => {
                log.into_hands(self.hands).into_iter().for_each(|hand| self.add_hand(hand));
            }
            State::IPoker(splitter) => {
                splitter.finish().into_iter().for_each(|it| self.add_game(it))
            }
            State::Unsupported(_) | State::Closed => {}
        }
    }

    fn add_game(&mut self, game: ipoker::Game) {
        self.add_hand(HandText::new(
            self.hands + 1,
            game.line,
            game.text,
            Format::IPoker(game.session),
        ));
    }

    /// Keeps text from outside the sites' hands if it looks like all or part of a hand. What is left
    /// is an email's greeting or a note.
    fn add_other(&mut self, hand: Option<HandText>) {
        let Some(mut hand) = hand else { return };
        let has_heading = hand
            .text
            .trim_start()
            .strip_prefix('[')
            .is_some_and(|name| name.starts_with(|first: char| first.is_ascii_digit()));
        if has_heading || hand.text.lines().any(phh::has_hand_key) {
            self.add_hand(hand);
        } else if hand.text.lines().any(|it| {
            sites::is_hand_line(it) || sites::is_foreign(it) || it.starts_with(summary::STARTED)
        }) {
            self.add_hand(HandText { format: Format::Fragment, ..hand });
        } else {
            hand.encoding_option = self.encoding_option.unwrap_or(ENCODING_OPTION);
            self.found.extend(hand.check_damage().err().map(Err));
        }
    }

    fn add_hand(&mut self, mut hand: HandText) {
        hand.encoding_option = self.encoding_option.unwrap_or(ENCODING_OPTION);
        self.hands += 1;
        self.found.push(Ok(hand));
    }
}

fn starts_phh(line: &str) -> bool {
    let heading = line.strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    heading.is_some_and(|number| number.parse::<u64>().is_ok()) || line.starts_with("variant =")
}

/// Other text that is decoded as UTF-16 comes out as one long line of symbols, with no space.
fn is_garbled(line: &str) -> bool {
    line.len() > 256 && !line.contains(' ') && !line.is_ascii()
}

//! iPoker's XML: a `<session>` has its `<general>` facts, and then a `<game>` for each hand. A file often lacks its
//! closing tag or holds several sessions, so each game is cut out as text, and parsed alone.

use std::mem;
use std::sync::Arc;

use roxmltree::{Document, Node};

use super::amount::{cards, local_amount, local_stakes};
use super::entry::{Entry, Post};
use super::header::{clock, currency};
use super::variant::Variant;
use super::{Builder, Dialect, Header, Line, Site, Uncalled, id};
use crate::betting::Chips;
use crate::history::RecordErrorKind::{CutOff, Money, Unreadable};
use crate::history::hand_text::push_line;
use crate::history::{DealtCards, Record, RecordError};

const DIALECT: Dialect = Dialect::usual(Site::IPoker, "");
const GAME: &str = "<game ";
const GAME_END: &str = "</game>";

/// The day comes before the month, unless it cannot or the clock is American.
const TIMES: [&str; 10] = [
    "%m/%d/%Y %I:%M:%S %p",
    "%d/%m/%Y %I:%M:%S %p",
    "%Y-%m-%d %H:%M:%S",
    "%d-%b-%Y %H:%M:%S",
    "%d/%m/%Y %H:%M:%S",
    "%d.%m.%Y %H:%M:%S",
    "%d-%m-%Y %H:%M:%S",
    "%Y/%m/%d %H:%M:%S",
    "%m/%d/%Y %H:%M:%S",
    "%d/%m/%Y %H:%M",
];

/// Winnings have left out an uncalled bet since about this year.
const FIRST_YEAR_OF_RETURNS: i16 = 2020;

/// The text before a session's first game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Session(Arc<str>);

/// One hand's text, and the line that it starts on.
#[derive(Clone, Debug)]
pub struct Game {
    pub session: Session,
    pub text: String,
    pub line: u64,
}

/// Cuts one session into its games.
#[derive(Clone, Debug, Default)]
pub struct Splitter {
    general: String,
    session: Option<Session>,
    game: Option<Game>,
}

impl Splitter {
    /// Takes a line, and gives the games that end on it.
    pub fn push(&mut self, line: &str, number: u64) -> Vec<Game> {
        let mut games = Vec::new();
        for (at, part) in line.split(GAME).enumerate() {
            if at > 0 {
                let session = self
                    .session
                    .get_or_insert_with(|| Session(mem::take(&mut self.general).into()))
                    .clone();
                games.extend(self.game.replace(Game { session, text: GAME.into(), line: number }));
            }
            let end = part.find(GAME_END).map(|at| at + GAME_END.len());
            match &mut self.game {
                Some(game) => push_line(&mut game.text, &part[..end.unwrap_or(part.len())]),
                None if self.session.is_none() => push_line(&mut self.general, part),
                None => {}
            }
            games.extend(self.game.take_if(|_| end.is_some()));
        }
        games
    }

    /// The game that was cut off, if there is one.
    pub fn finish(self) -> Option<Game> {
        self.game
    }
}

impl Session {
    /// The text of one of its elements, unless that is missing or empty.
    fn get(&self, name: &str) -> Option<String> {
        let (start, end) = (self.0.find(&format!("<{name}>"))?, format!("</{name}>"));
        let element = &self.0[start..start + self.0[start..].find(&end)? + end.len()];
        let text = Document::parse(element).ok()?.root_element().text()?.trim().to_string();
        (!text.is_empty()).then_some(text)
    }

    pub fn read(&self, text: &str, first_line: u64) -> Result<Record, RecordError> {
        let id = id(Site::IPoker, text);
        let read = || {
            if !text.trim_end().ends_with(GAME_END) {
                return Err(CutOff.into());
            }
            let document = Document::parse(text).map_err(|it| {
                Unreadable(format!("the hand at line {first_line} is not valid XML: {it}"))
            })?;
            Reading { document: &document, first_line }.read(self, id)
        };
        read().map_err(|error: RecordError| error.with_id(id))
    }
}

struct Reading<'a> {
    document: &'a Document<'a>,
    first_line: u64,
}

/// What one player has put in: in all, on this street and as an ante.
#[derive(Clone, Copy, Default)]
struct Paid {
    all: Chips,
    street: Chips,
    ante: Chips,
}

impl<'a> Reading<'a> {
    fn all(&self, name: &'static str) -> impl Iterator<Item = Node<'a, 'a>> {
        self.document.descendants().filter(move |node| node.has_tag_name(name))
    }

    fn line(&self, node: Node<'_, '_>) -> Line<'a> {
        let (text, range) = (self.document.input_text(), node.range());
        let number = self.first_line + text[..range.start].matches('\n').count() as u64;
        Line { number, text: text[range].lines().next().unwrap_or_default() }
    }

    fn amount(&self, node: Node<'_, '_>, name: &str) -> Result<Chips, RecordError> {
        let text = node.attribute(name).filter(|it| !it.is_empty()).unwrap_or("0");
        local_amount(text)
            .ok_or_else(|| self.line(node).unreadable(format!("its {name} is not an amount")))
    }

    fn header(&self, session: &Session, id: &str) -> Result<Header, RecordError> {
        let game = session
            .get("gametype")
            .ok_or(Unreadable("the session has no <gametype> that can be read".into()))?;
        let (name, stakes) = game.split_at(
            game.find(|it: char| it.is_numeric() || "$€£".contains(it)).unwrap_or(game.len()),
        );
        let english = |word| match word {
            "L" => "FL",
            "SL" | "БЛ" => "NL",
            word => word,
        };
        let variant = Variant::read(&Vec::from_iter(name.split(' ').map(english)).join(" "))?;
        let pockets = self.all("cards").filter(|it| it.attribute("type") == Some("Pocket"));
        let most = pockets.map(|it| it.text().unwrap_or_default().split_whitespace().count()).max();

        let mut header = Header::new(Site::IPoker, id, variant.dealt(most));
        let name = session.get("tournamentname");
        header.source.tournament = name.map(|name| session.get("tournamentcode").unwrap_or(name));
        if header.source.tournament.is_none() {
            local_stakes(stakes).into_iter().for_each(|stakes| header.set_stakes(stakes));
            let signs = self.all("player").filter_map(|it| currency(it.attribute("chips")?)).next();
            header.currency = currency(stakes)
                .or(signs)
                .or_else(|| {
                    session
                        .get("mode")
                        .and(session.get("tablecurrency").or(session.get("currency")))
                })
                .filter(|_| session.get("mode").is_none_or(|it| it == "real"));
        }
        let time = self.all("startdate").next().and_then(|it| it.text());
        header.source.clock = time.and_then(|it| clock(&TIMES, it.trim())).map(|it| it.0);
        Ok(header)
    }

    fn read(&self, session: &Session, id: &str) -> Result<Record, RecordError> {
        if self.all("player").all(|player| player.attribute("win").is_none()) {
            return Err(CutOff.into());
        }
        let mut hand = Builder::new(&DIALECT, self.header(session, id)?);
        let is_recent =
            hand.header.source.clock.is_some_and(|it| it.year() >= FIRST_YEAR_OF_RETURNS);
        let is_returned =
            session.get("uncalled_bet_enabled").map_or(is_recent, |it| it == "true" || is_recent);
        hand.uncalled = Uncalled::Either { is_usually_collected: !is_returned };
        hand.expect_unstated_rake();
        for player in self.all("player") {
            let number = player.attribute("seat").and_then(|it| it.parse().ok());
            let number =
                number.ok_or_else(|| self.line(player).unreadable("this player has no seat"))?;
            hand.button =
                hand.button.or((player.attribute("dealer") == Some("1")).then_some(number));
            match (player.attribute("name").unwrap_or_default(), self.amount(player, "chips")?) {
                ("", _) | (_, Chips::ZERO) => {}
                (name, stack) => hand.seat(number, name, stack, true),
            }
        }
        let (mut paid, owner) =
            (vec![Paid::default(); hand.players().len()], session.get("nickname"));
        let number =
            |node: &Node<'_, '_>| node.attribute("no").and_then(|it| it.parse::<u32>().ok());
        let mut rounds: Vec<_> = self.all("round").collect();
        rounds.sort_by_key(number);
        for round in rounds {
            for node in round.children().filter(|it| it.has_tag_name("cards")) {
                let cards = read_cards(node.text().unwrap_or_default());
                let (cards, line) = (
                    cards.ok_or_else(|| self.line(node).unreadable("these are not cards"))?,
                    self.line(node),
                );
                let name = node.attribute("player").unwrap_or_default();
                match (node.attribute("type"), hand.named(name)) {
                    (Some("Pocket"), _) if cards.is_empty() => {}
                    (Some("Pocket"), Some(player)) if owner.as_deref() == Some(name) => {
                        hand.add(player, Entry::Holds(cards), line)?
                    }
                    (Some("Pocket"), Some(player)) => hand.add(player, Entry::Show(cards), line)?,
                    (Some("Pocket"), None) => {}
                    _ => {
                        paid.iter_mut().for_each(|paid| paid.street = Chips::ZERO);
                        hand.deal(0, &DealtCards::default(), cards, line)?;
                    }
                }
            }
            // Within a round the actions are grouped by player.
            let mut actions: Vec<_> =
                round.children().filter(|it| it.has_tag_name("action")).collect();
            actions.sort_by_key(number);
            actions
                .into_iter()
                .try_for_each(|it| self.act(&mut hand, &mut paid, it, number(&round) == Some(0)))?;
        }
        for node in self.all("player") {
            let Some(player) = hand.named(node.attribute("name").unwrap_or_default()) else {
                continue;
            };
            let (stated, counted, won) =
                (self.amount(node, "bet")?, paid[player].all, self.amount(node, "win")?);
            // An all-in can be overstated by the ante or the blind.
            let is_overstated = stated > counted && counted == hand.players()[player].stack;
            if node.has_attribute("bet") && stated != counted && !is_overstated {
                return Err(self.line(node).error(Money {
                    what: "the player's betting",
                    stated,
                    counted,
                }));
            } else if won > Chips::ZERO {
                hand.add(player, Entry::Collect(won), self.line(node))?;
            }
        }
        hand.finish()
    }

    fn act(
        &self,
        hand: &mut Builder<'a>,
        paid: &mut [Paid],
        action: Node<'a, 'a>,
        is_posting: bool,
    ) -> Result<(), RecordError> {
        let (line, kind) = (self.line(action), action.attribute("type").unwrap_or_default());
        let player = match hand.named(action.attribute("player").unwrap_or_default()) {
            // These sit out, sit in, and fold an empty seat.
            _ if matches!(kind, "8" | "9") => return Ok(()),
            None if kind == "0" => return Ok(()),
            player => player.ok_or_else(|| line.unreadable("this player has no seat"))?,
        };
        let (sum, so_far) = (self.amount(action, "sum")?, &mut paid[player]);
        let mut added = if kind == "23" { sum - so_far.street } else { sum };
        // An old all-in can be overstated by the ante.
        let excess = so_far.all + added - hand.players()[player].stack;
        if excess > Chips::ZERO && excess <= so_far.ante {
            added -= excess;
        }
        let has_posted = |post| hand.has_posted(None, post);
        let big_blind = hand.header.big_blind.unwrap_or(added);
        let post = match kind {
            "15" => Some(Post::Ante),
            "1" => Some(Post::SmallBlind),
            "2" if added > big_blind && has_posted(Post::BigBlind) => Some(Post::BothBlinds),
            "2" => Some(Post::BigBlind),
            "7" if is_posting => Some(hand.post_due(player)),
            _ => None,
        };
        so_far.all += added;
        match post {
            Some(Post::Ante) => so_far.ante += added,
            Some(Post::BothBlinds) => so_far.street += big_blind,
            Some(Post::SmallBlind) if has_posted(Post::SmallBlind) => {}
            _ => so_far.street += added,
        }
        let entry = match (post, kind) {
            (Some(post), _) => Entry::Post(post, added),
            (_, "0") if is_posting => Entry::Notice,
            (_, "0") => Entry::Fold(DealtCards::default()),
            (_, "3" | "4") => Entry::Call(added),
            (_, "5" | "6" | "7" | "23") => Entry::Adds(added),
            _ => return Err(line.unreadable("this type of action is not known")),
        };
        hand.add(player, entry, line)
    }
}

/// A card has its suit first, as in `D10`, and `X` is one that is not known.
fn read_cards(text: &str) -> Option<DealtCards> {
    let turned = |card: &str| {
        card.split_at_checked(1)
            .map(|(suit, rank)| format!("{}{} ", rank.to_uppercase(), suit.to_lowercase()))
    };
    let known = text.split_whitespace().filter(|card| !card.eq_ignore_ascii_case("X"));
    cards(&known.map(turned).collect::<Option<String>>()?)
}

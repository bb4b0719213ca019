//! Reads one PokerNow hand, from its entries in the order that they happened.

use jiff::Timestamp;
use jiff::tz::Offset;

use super::{END, Framing, START, YOUR_HAND};
use crate::betting::Chips;
use crate::history::RecordErrorKind::CutOff;
use crate::history::sites::Dialect;
use crate::history::sites::Line;
use crate::history::sites::amount::{amount, bracketed_cards, cards};
use crate::history::sites::builder::Builder;
use crate::history::sites::entry::{Entry, Post};
use crate::history::sites::header::Header;
use crate::history::sites::variant::Variant;
use crate::history::{DealtCards, Record, RecordError, Site, Source};

const DIALECT: Dialect =
    Dialect { has_effective_all_in: true, ..Dialect::usual(Site::PokerNow, "") };

pub const STACKS: &str = "Player stacks: ";

/// How the entries begin that move no chips within a hand. A change of stack waits for the next one.
const NOTICES: [&str; 7] =
    [END, YOUR_HAND, "The admin ", "The player ", "The game's ", "WARNING: ", "Undealt cards: "];

const ALL_IN: &str = " and go all in";
const BOMB_POT: &str = " (bomb pot bet)";

const POSTS: [(&str, Post); 6] = [
    ("an ante of ", Post::Ante),
    ("a small blind of ", Post::SmallBlind),
    ("a big blind of ", Post::BigBlind),
    ("a missing small blind of ", Post::Dead),
    ("a missed big blind of ", Post::Newcomer),
    ("a straddle of ", Post::Straddle),
];

impl Framing {
    pub fn read(&self, text: &str) -> Result<Record, RecordError> {
        let lines =
            self.lines.iter().zip(text.lines()).map(|(&number, text)| Line { number, text });
        let lines: Vec<Line<'_>> = lines.collect();
        let marker = |start| lines.iter().find(|line| line.text.starts_with(start));
        let id = super::id(text);
        let hand = match marker(END)
            .filter(|_| text.starts_with(START) && lines[0].text.ends_with("--"))
        {
            Some(_) => self.read_whole(id, &lines),
            None => Err(CutOff.into()),
        };
        hand.map_err(|error| error.with_id(id))
    }

    fn read_whole(&self, id: &str, lines: &[Line<'_>]) -> Result<Record, RecordError> {
        let (first, dealer) = match lines[0].text.split_once("(dealer: \"") {
            Some((before, dealer)) => (before, dealer.strip_suffix("\") --")),
            None => (lines[0].text, None),
        };
        // The game follows the number and any id of the site's own, in brackets or not.
        let name = first[START.len()..].trim_start_matches(|letter| letter != ' ').trim_start();
        let name =
            name.strip_prefix("(id: ").and_then(|it| it.split_once(')')).map_or(name, |it| it.1);
        let name = name.trim_end_matches([' ', '-']).trim_end_matches("(dead button)").trim();
        let name = name.strip_prefix('(').and_then(|it| it.strip_suffix(')')).unwrap_or(name);
        let is_bomb_pot = lines.iter().any(|line| line.text.contains(BOMB_POT));
        let blinds = self.blinds.filter(|_| is_bomb_pot);
        let time = self
            .time
            .parse::<Timestamp>()
            .and_then(|it| Timestamp::from_second(it.as_second()))
            .ok();
        let mut hand = Builder::new(
            &DIALECT,
            Header {
                source: Source {
                    time_zone: time.map(|_| "UTC".into()),
                    clock: time.map(|time| Offset::UTC.to_datetime(time)),
                    small_blind: blinds.map_or(Chips::ZERO, |[small, _]| small),
                    ..Source::new(Site::PokerNow, id)
                },
                variant: Variant::read(name).map_err(|kind| lines[0].error(kind))?,
                currency: None,
                big_blind: blinds.map(|[_, big]| big),
                big_bet: None,
                cap: None,
            },
        );
        for &line in &lines[1..] {
            match line.text.strip_prefix(STACKS) {
                Some(seats) if hand.has_no_seats() => {
                    read_seats(&mut hand, seats, dealer)
                        .ok_or_else(|| line.unreadable("these are not seats with stacks"))?;
                }
                _ => self.read_entry(&mut hand, line)?,
            }
        }
        let mut record = hand.finish()?;
        if let Some(source) = &mut record.source {
            source.aliases = self.players.aliases(&record.players);
        }
        Ok(record)
    }

    fn read_entry<'a>(&self, hand: &mut Builder<'a>, line: Line<'a>) -> Result<(), RecordError> {
        if let Some((player, entry)) = self.player_entry(hand, line.text) {
            return hand.add(player, entry, line);
        }
        if let Some((run, earlier, new)) = street(line.text) {
            return hand.deal(run, &earlier, new, line);
        }
        // Chips move only to or from a player, and cards are in brackets.
        let is_about_play = line.text.starts_with('"')
            || line.text.contains('[')
            || hand.players_quoted_in(line.text).next().is_some();
        let has_figure = line
            .text
            .split('"')
            .step_by(2)
            .any(|it| it.contains(|letter: char| letter.is_ascii_digit()));
        if !(is_about_play && has_figure)
            || NOTICES.iter().any(|start| line.text.starts_with(start))
        {
            return Ok(());
        }
        Err(line.unreadable("this line is not known, and could move chips"))
    }

    fn player_entry(&self, hand: &Builder<'_>, text: &str) -> Option<(usize, Entry)> {
        let named =
            |name| Some(hand.players_at_start_of(name).find(|(_, rest)| rest.is_empty())?.0);
        if let Some(yours) = text.strip_prefix(YOUR_HAND) {
            return Some((named(self.owner.as_deref()?)?, Entry::Holds(cards(yours)?)));
        }
        if let Some(rest) = text.strip_prefix("Uncalled bet of ") {
            let (returned, name) = rest.strip_suffix('"')?.split_once(" returned to \"")?;
            return Some((named(name)?, Entry::Return(amount(returned)?)));
        }
        let mut players =
            hand.players_at_start_of(text.trim_start_matches("The player ").strip_prefix('"')?);
        players.find_map(|(player, rest)| {
            let rest = rest.strip_prefix("\" ")?;
            let Some(paid) = rest.strip_prefix("paid ").or(rest.strip_prefix("pays ")) else {
                return Some((player, action(rest)?));
            };
            let (paid, to) =
                (amount(paid.split(' ').next()?)?, hand.players_quoted_in(paid).next());
            Some((player, Entry::SidePayment(paid, to)))
        })
    }
}

/// Reads `#2 "Al @ x1" (500) | #7 "Bo @ x2" (90)`.
fn read_seats<'a>(hand: &mut Builder<'a>, text: &'a str, dealer: Option<&str>) -> Option<()> {
    for seat in text.strip_prefix('#')?.split(") | #") {
        let (number, rest) = seat.split_once(" \"")?;
        let (number, (name, stack)) = (number.parse().ok()?, rest.rsplit_once("\" (")?);
        hand.seat(number, name, amount(stack)?, false);
        hand.button = hand.button.or((dealer == Some(name)).then_some(number));
    }
    Some(())
}

/// Reads what follows a player's name.
fn action(text: &str) -> Option<Entry> {
    let text = text.strip_suffix(ALL_IN).unwrap_or(text).trim_end();
    if let Some(bet) = text.strip_suffix(BOMB_POT) {
        let bet = bet.strip_suffix(ALL_IN).unwrap_or(bet);
        return Some(Entry::Post(Post::BombPot, amount(bet.rsplit(' ').next()?)?));
    }
    let (verb, rest) = text.split_once(' ').unwrap_or((text, ""));
    Some(match (verb, rest) {
        ("folds", "") => Entry::Fold(DealtCards::default()),
        ("checks", "") => Entry::Call(Chips::ZERO),
        ("calls", _) => Entry::CallTo(amount(rest)?),
        ("bets", _) => Entry::Bet(amount(rest)?),
        ("raises", _) => Entry::RaiseTo(amount(rest.strip_prefix("to ")?)?, None),
        ("shows", _) => Entry::Show(cards(rest.strip_prefix("a ")?.trim_end_matches('.'))?),
        ("collected", _) => match rest.split_once(" from ")? {
            (won, source) if source.starts_with("pot") => Entry::Collect(amount(won)?),
            (won, _) => Entry::SideWinnings(amount(won)?),
        },
        ("posts", _) => POSTS.iter().find_map(|&(words, post)| {
            Some(Entry::Post(post, amount(rest.strip_prefix(words)?)?))
        })?,
        _ => return None,
    })
}

/// Reads `Turn (second run): 6♥, 2♠, 8♥ [10♣]` as the run, the earlier cards and the new ones.
fn street(text: &str) -> Option<(usize, DealtCards, DealtCards)> {
    let (name, rest) = text.split_once(':')?;
    let street = [" (second run)", " (second board)"].iter().find_map(|it| name.strip_suffix(it));
    let street = street.unwrap_or(name);
    let (earlier, new) =
        rest.split_at(rest.find('[').filter(|_| matches!(street, "Flop" | "Turn" | "River"))?);
    Some((usize::from(street != name), cards(earlier)?, bracketed_cards(new)?.0))
}
